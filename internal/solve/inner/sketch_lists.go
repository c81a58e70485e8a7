package inner

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

// longestList is more than a judge's input holds. A longer state is built only to be searched.
const longestList = 20_000_000

// asList sketches a game whose state is one list.
func (s *subject) asList() (sketch, bool) {
	for _, as := range []func() (sketch, bool){s.asGrid, s.asRow, s.asPiles} {
		if k, ok := as(); ok {
			return k, true
		}
	}
	return sketch{}, false
}

// asOpeningList sketches a game in which one list gives the first state, though later ones hold more.
func (s *subject) asOpeningList() (sketch, bool) {
	var varying []int
	values := make([]string, len(s.forms))
	for item := range s.forms {
		value, fixed := s.fixed(item, s.asked)
		values[item] = value
		if !fixed {
			varying = append(varying, item)
		}
	}
	slices.SortStableFunc(varying, func(a, b int) int { return starlark.Len(s.asked[0][b]) - starlark.Len(s.asked[0][a]) })
	if len(varying) == 0 || s.forms[varying[0]].flat() {
		return sketch{}, false
	}
	shape, ok := s.askedOnly(varying).asList()
	if !ok {
		return shape, false
	}
	for i, item := range varying {
		values[item] = shape.values[i]
	}
	k := s.numbered()
	k.start = s.encoded(values)
	k.position, k.names, k.valid, k.arguments, k.shortest = shape.position, shape.names, shape.valid, shape.arguments, shape.shortest
	return k, true
}

// askedOnly returns the subject as if its state were some of its items, and no others were seen than those asked about.
func (s *subject) askedOnly(items []int) *subject {
	names := mapped(items, func(item int) string { return s.names()[item] })
	view := &subject{file: s.file, params: names[:1], inputs: names[1:], axes: s.axes, blind: s.blind}
	for _, r := range s.runs {
		asked := mapped(r.asked, func(state starlark.Tuple) starlark.Tuple {
			return mapped(items, func(item int) starlark.Value { return state[item] })
		})
		view.runs = append(view.runs, &run{Case: r.Case, sightings: sightings{tiny: r.tiny, asked: asked}})
	}
	view.findForms()
	return view
}

// listSketch begins the sketch of a game of one list. Whatever else moves reads must be a length of that list.
func (s *subject) listSketch(depth int, decode func(string) string) (k sketch, ok bool) {
	name := s.params[0]
	k = sketch{params: []string{name}, names: []string{name}, values: []string{decode(name)}}
	for item := 1; item < len(s.forms); item++ {
		level := slices.IndexFunc([]int{0, 1}[:depth], func(level int) bool { return s.isLengthAt(item, level) })
		if level < 0 || item < len(s.params) {
			return k, false
		}
		k.values = append(k.values, "len("+name+strings.Repeat("[0]", level)+")")
	}
	extent := s.extent(lengths(0, 0), asked)
	k.shortest = min(extent.low, 1)
	return k, extent.high <= longestList
}

// isCoin reports whether the values so deep within the first item of the state are of two kinds.
func (s *subject) isCoin(f *form, depth int) bool {
	return f.kind == choice && len(f.choices) == 2 || f.plain() && s.extent(integers(0, depth), seen) == interval{0, 1}
}

// coins writes a list or a word as coins, and fromCoins undoes that.
func (f *form) coins(text string) string {
	if f.of[0].plain() {
		return text
	}
	x := code.Fresh("x", text)
	return fmt.Sprintf("[%s for %s in %s]", f.of[0].encode(x)[0], x, f.elements(text))
}

func (f *form) fromCoins(text string) string {
	if f.of[0].plain() {
		return text
	}
	x := code.Fresh("x", text)
	items := fmt.Sprintf("[%s for %s in %s]", f.of[0].decode([]string{x}), x, text)
	if f.kind == word {
		return `"".join(` + items + ")"
	}
	return "tuple(" + items + ")"
}

func (f *form) elements(text string) string {
	if f.kind == word {
		return code.Tight(text) + ".elems()"
	}
	return code.Tight(text)
}

func (f *form) isSequence() bool { return f.kind == list || f.kind == word }

func (s *subject) asRow() (sketch, bool) {
	f := s.forms[0]
	if !f.isSequence() || !s.isCoin(f.of[0], 1) || isSorted(0, s.seen) {
		return sketch{}, false
	}
	k, ok := s.listSketch(1, f.fromCoins)
	k.position = fmt.Sprintf("row(max = %d)", s.extent(lengths(0, 0), asked).high)
	k.encode = func(items []string) string { return f.coins(items[0]) }
	k.arguments = []string{f.coins(s.params[0]), "1", "len(" + s.params[0] + ")"}
	return k, ok
}

func (s *subject) asGrid() (sketch, bool) {
	f := s.forms[0]
	if f.kind != list || !f.of[0].isSequence() || !s.isCoin(f.of[0].of[0], 2) || !sameLengths(0, s.seen) {
		return sketch{}, false
	}
	eachRow := func(change func(string) string) func(string) string {
		return func(board string) string {
			if line := code.Fresh("line", board); change(line) != line {
				return fmt.Sprintf("tuple([%s for %s in %s])", change(line), line, code.Tight(board))
			}
			return board
		}
	}
	k, ok := s.listSketch(2, eachRow(f.of[0].fromCoins))
	k.position = fmt.Sprintf("grid(max = %d)", s.extent(lengths(0, 0), asked).join(s.extent(lengths(0, 1), asked)).high)
	k.encode = func(items []string) string { return eachRow(f.of[0].coins)(items[0]) }
	name, line, x := s.params[0], code.Fresh("line", s.file.Text), code.Fresh("coin", s.file.Text)
	k.arguments = []string{
		fmt.Sprintf("[%s for %s in %s for %s in %s]", f.of[0].of[0].encode(x)[0], line, name, x, f.of[0].elements(line)),
		"len(" + name + ")", "len(" + name + "[0])",
	}
	return k, ok
}

func (s *subject) asPiles() (sketch, bool) {
	if f := s.forms[0]; f.kind != list || !f.of[0].plain() {
		return sketch{}, false
	}
	k, ok := s.listSketch(1, func(text string) string { return text })
	name, sizes, ordered := s.params[0], s.extent(integers(0, 1), asked), "True"
	k.encode, k.arguments = func(items []string) string { return items[0] }, []string{name}
	if ok && (isSorted(0, s.seen) || s.ignoresOrder()) {
		k.arguments, ordered = []string{"sorted(" + name + ")"}, "False"
	}
	count := s.extent(lengths(0, 0), asked)
	k.position = fmt.Sprintf("piles(min = %d, max = %d, count = %d, ordered = %s)", sizes.low, sizes.high, count.high, ordered)
	if isDistinct(0, s.seen) {
		k.valid = append(k.valid, fmt.Sprintf("len(set(%s)) == len(%[1]s)", name))
	}
	if count.low > 1 {
		k.valid = append(k.valid, fmt.Sprintf("len(%s) >= %d", name, count.low))
	}
	return k, ok
}

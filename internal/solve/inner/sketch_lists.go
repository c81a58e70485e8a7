package inner

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

const (
	// longestList is more than a judge's input holds. A longer state is built only to be searched.
	longestList = 20_000_000
	// orderTrials are enough to see whether the order of a list matters to its moves.
	orderTrials = 40
)

// within returns the values so many levels inside an item of a state.
func within(state starlark.Tuple, item, depth int) []starlark.Value {
	values := []starlark.Value{state[item]}
	for range depth {
		values = flatMap(values, itemsOf)
	}
	return values
}

func lengths(item, depth int) measure {
	return func(state starlark.Tuple) []int64 {
		return mapped(within(state, item, depth), func(v starlark.Value) int64 { return int64(starlark.Len(v)) })
	}
}

func integers(item, depth int) measure {
	return func(state starlark.Tuple) []int64 { return mapped(within(state, item, depth), problem.Clamp) }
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

// isLengthAt reports whether an item of the state is always the length of the first, or of the lists so deep in it.
func (s *subject) isLengthAt(item, depth int) bool {
	return s.forms[item].plain() && all(s.seen, func(state starlark.Tuple) bool {
		return all(lengths(0, depth)(state), func(length int64) bool { return length == problem.Clamp(state[item]) })
	})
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

// sameLengths reports whether the lists within an item are equally long, in each of some states.
func sameLengths(item int, states []starlark.Tuple) bool {
	return all(states, func(state starlark.Tuple) bool { return len(slices.Compact(lengths(item, 1)(state))) <= 1 })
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

func isSorted(item int, states []starlark.Tuple) bool {
	return all(states, func(state starlark.Tuple) bool {
		return sortedItems(state[item]).String() == starlark.Tuple(itemsOf(state[item])).String()
	})
}

func isDistinct(item int, states []starlark.Tuple) bool {
	return all(states, func(state starlark.Tuple) bool {
		return len(slices.Compact(mapped(sortedItems(state[item]), starlark.Value.String))) == starlark.Len(state[item])
	})
}

// sortedItems returns the items of a list upward, or as they are if they cannot be compared.
func sortedItems(list starlark.Value) starlark.Tuple {
	return slices.SortedStableFunc(slices.Values(itemsOf(list)), func(a, b starlark.Value) int {
		if less, _ := starlark.Compare(syntax.LT, a, b); less {
			return -1
		} else if more, _ := starlark.Compare(syntax.GT, a, b); more {
			return 1
		}
		return 0
	})
}

// ignoresOrder reports whether sorting a list leaves its moves the same, but for their order.
func (s *subject) ignoresOrder() bool {
	options := func(r *run, list starlark.Value) string {
		result := r.apply(starlark.Tuple{list})
		if _, ends := result.(builtin.Ending); ends {
			return result.String()
		}
		return setOf(mapped(s.moves(result), func(parts []starlark.Tuple) string {
			return setOf(mapped(parts, func(args starlark.Tuple) string { return sortedItems(args[0]).String() }))
		}))
	}
	return s.onWalks(orderTrials, func(r *run, args starlark.Tuple) bool { return options(r, args[0]) == options(r, sortedItems(args[0])) })
}

func setOf(texts []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(texts))), ";")
}

// onWalks reports whether something holds where the last so many walks began, and where they ended.
func (s *subject) onWalks(most int, holds func(r *run, args starlark.Tuple) bool) bool {
	walked := slices.DeleteFunc(slices.Clone(s.runs), func(r *run) bool { return len(r.steps) == 0 })
	return len(walked) > 0 && all(walked[max(0, len(walked)-most):], func(r *run) bool {
		return holds(r, r.steps[0].from) && holds(r, r.steps[len(r.steps)/2].to)
	})
}

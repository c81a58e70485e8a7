package inner

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

// encoded writes each flat item of a state as some numbers, and any other as it is.
func (s *subject) encoded(items []string) (texts []string) {
	for item, text := range items {
		if f := s.forms[item]; f.flat() {
			texts = append(texts, f.encode(text)...)
		} else {
			texts = append(texts, text)
		}
	}
	return texts
}

// numbered begins a sketch whose states are encoded.
func (s *subject) numbered() (k sketch) {
	for item, name := range s.names() {
		if f := s.forms[item]; f.flat() {
			k.params, k.values = append(k.params, f.names(name)...), append(k.values, f.decode(f.names(name)))
		} else {
			k.params, k.values = append(k.params, name), append(k.values, name)
		}
	}
	k.arguments = s.encoded(s.names())
	k.encode = func(items []string) string {
		if texts := s.encoded(items); len(texts) == 1 && s.forms[0].flat() {
			return texts[0]
		}
		return code.Tuple(s.encoded(items))
	}
	return k
}

// asNumbers sketches a game whose state is a few numbers. Every state is a position.
func (s *subject) asNumbers() (sketch, bool) {
	if !all(s.forms, (*form).flat) {
		return sketch{}, false
	}
	var list []quantity
	for item := range s.forms {
		list = append(list, s.quantities(item)...)
	}
	ranges := mapped(list, func(q quantity) interval {
		if q.follows(nil, s.asked) != q.name { // such as whose turn it is: the file asks about one value, and play meets more
			return s.rangeOf(q, seen)
		}
		return s.rangeOf(q, asked)
	})
	return s.declared(s.numbered(), list, ranges), len(list) <= mostNumbers
}

// An opening gathers the numbers that tell apart the states which the file asks about.
type opening struct {
	*subject
	free      []quantity
	arguments []string // the value of each, in terms of the subject's names
}

// asOpening sketches a game in which a few numbers give the first state, though later ones hold more.
func (s *subject) asOpening() (sketch, bool) {
	o, starts := &opening{subject: s}, make([][]string, len(s.forms))
	for _, item := range s.inputsFirst() {
		f, name := s.forms[item], s.names()[item]
		if !f.flat() {
			start, ok := o.regular(item, f, 0)
			starts[item] = []string{start}
			if !ok {
				return sketch{}, false
			}
			continue
		}
		for i, q := range s.quantities(item) {
			starts[item] = append(starts[item], o.number(q, f.encode(name)[i]))
		}
	}
	k := s.numbered()
	k.start, k.arguments = slices.Concat(starts...), o.arguments
	k = s.declared(k, o.free, mapped(o.free, func(q quantity) interval { return s.rangeOf(q, asked) }))
	holdsMore := len(k.start) > len(o.free) || !all(s.forms, (*form).flat)
	return k, holdsMore && len(o.free) > 0 && len(o.free) <= mostNumbers
}

// inputsFirst lists the items of the state so that an argument comes after the inputs on which it may depend.
func (s *subject) inputsFirst() (items []int) {
	for i := range s.forms {
		items = append(items, (i+len(s.params))%len(s.forms))
	}
	return items
}

func (o *opening) number(q quantity, argument string) string {
	value := q.follows(o.free, o.asked)
	if value == q.name {
		o.free, o.arguments = append(o.free, q), append(o.arguments, argument)
	}
	return value
}

// regular writes the values so deep in an item of the state, if their lengths settle them wherever the file asks:
// they are all the same, or lists of one thing repeated, or lists that count upward.
func (o *opening) regular(item int, f *form, depth int) (string, bool) {
	values := flatMap(o.asked, func(state starlark.Tuple) []starlark.Value { return within(state, item, depth) })
	if len(values) == 0 {
		return "", false
	}
	if first := values[0].String(); all(values, func(v starlark.Value) bool { return v.String() == first }) {
		return first, true
	}
	if !f.isSequence() || depth > 1 || depth == 1 && !sameLengths(item, o.asked) {
		return "", false
	}
	q, argument := o.lengthOf(item, depth)
	q.name = cmp.Or(o.fieldEqualTo(q), q.name)
	length := code.Tight(o.number(q, argument))
	if repeated, ok := o.regular(item, f.of[0], depth+1); ok && f.kind == word {
		return repeated + " * " + length, true
	} else if ok {
		return "(" + repeated + ",) * " + length, true
	}
	for first := range 2 {
		if all(values, func(v starlark.Value) bool { return countsFrom(first, itemsOf(v)) }) {
			return fmt.Sprintf("tuple(range(%d, %[1]d + %s))", first, length), true
		}
	}
	return "", false
}

// fieldEqualTo returns the name of the number of the input that a quantity always is where the file asks, or "".
func (s *subject) fieldEqualTo(q quantity) string {
	for i, field := range s.problem.Spec().Fields {
		isEqual := func(r *run) bool {
			return all(r.asked, func(state starlark.Tuple) bool { return r.Values[i].String() == fmt.Sprint(q.of(state)) })
		}
		if !slices.Contains(s.names(), field.Name) && all(s.runs, isEqual) {
			return field.Name
		}
	}
	return ""
}

func countsFrom(first int, items []starlark.Value) bool {
	for i, item := range items {
		if item.String() != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

// lengthOf returns the length of a list in the state, or of its first item, with an expression for it.
func (s *subject) lengthOf(item, depth int) (quantity, string) {
	name := s.names()[item]
	q := quantity{name: code.Fresh([]string{"len_", "width_"}[depth]+name, s.file.Text)}
	q.of = func(state starlark.Tuple) int64 { return append(lengths(item, depth)(state), 0)[0] }
	return q, "len(" + name + strings.Repeat("[0]", depth) + ")"
}

func namesOf(list []quantity) []string {
	return mapped(list, func(q quantity) string { return q.name })
}

// declared gives a sketch positions of some numbers, with the relations that hold among them throughout play.
func (s *subject) declared(k sketch, list []quantity, ranges []interval) sketch {
	k.names, k.valid = namesOf(list), relations(list, ranges, s.seen)
	ends := func(end func(interval) int64) string {
		if texts := mapped(ranges, func(a interval) string { return fmt.Sprint(end(a)) }); len(texts) != 1 {
			return code.Tuple(texts)
		}
		return fmt.Sprint(end(ranges[0]))
	}
	k.position = fmt.Sprintf("numbers(%s, min = %s, max = %s)", strings.Join(mapped(k.names, strconv.Quote), ", "),
		ends(func(a interval) int64 { return a.low }), ends(func(a interval) int64 { return a.high }))
	return k
}

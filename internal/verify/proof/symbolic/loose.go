package symbolic

import (
	"math"
	"math/big"
	"slices"
)

// Outside its moves, a problem file need not be read exactly, as long as the reading allows all that can happen.
// What is not known is a new variable, and no condition ever quantifies over one.

// An unknown value may be anything, even a list that has another name, so nothing may change it or call it.
type unknown struct{}

// An extent is what is known of a long list as a whole. Lists that share one have the same items in the same order.
type extent struct {
	length           term
	sorted, distinct bool
}

// isLoose reports whether the reader is in a problem file, and not within its moves.
func (r *reader) isLoose() bool { return r.program != nil && r.piles == nil }

// roughly returns the value of f, which must have no effects. Where the reader is loose and f is beyond it, that is unknown.
func (r *reader) roughly(f func() value) value {
	if !r.isLoose() {
		return f()
	}
	faults := len(r.faults)
	v, _ := r.along(r.path, f)
	if v == nil || len(r.faults) > faults {
		r.faults, v = r.faults[:faults], unknown{}
	}
	return v
}

func (r *reader) anyTruth() term { return r.Eq(r.Var(r.False.Const, r.True.Const), r.True) }

func (r *reader) anyNatural() value {
	return number{r.Var(r.False.Const, big.NewInt(math.MaxInt64))}
}

// anyWithin returns any value that a term may have, on the input in hand.
func (r *reader) anyWithin(t term) term {
	if slices.ContainsFunc(t.Vars(), func(v term) bool { return !slices.Contains(r.program.inputs, v) }) {
		return r.Var(t.Lo, t.Hi)
	}
	return t
}

// oneOf returns either of two values, of which the first may be nil.
func (r *reader) oneOf(a, b value) value {
	if a == nil {
		return b
	}
	return r.merge(r.anyTruth(), a, b)
}

// anyLike returns any value that v may be in any turn of any loop. A list is unknown, since a copy would miss its changes.
func (r *reader) anyLike(v value) value {
	switch v := v.(type) {
	case number:
		return number{r.anyWithin(v.Term)}
	case truth:
		return truth{r.anyTruth()}
	case constant:
		return v
	case either:
		return r.oneOf(r.anyLike(v.yes), r.anyLike(v.no))
	case *sequence:
		if v.kind == tuple || v.kind == word {
			return r.anySequenceLike(v)
		}
	}
	return unknown{}
}

func (r *reader) anySequenceLike(v *sequence) value {
	items := r.contents(v)
	if isOrdered(items) && !slices.ContainsFunc(items, func(it item) bool { return it.guard != r.True }) {
		return r.sequenceOf(v.kind, mapped(items, func(it item) value { return r.anyLike(it.value) })...)
	}
	s := r.newSequence(v.kind, r.blurred(items))
	if v.extent != nil {
		s.extent = &extent{r.anyWithin(v.length), v.sorted, v.distinct}
	}
	return s
}

// several returns an item that is there any number of times, or not at all.
func (r *reader) several(v value) item {
	return item{[]term{r.Var(r.False.Const, r.True.Const)}, r.True, v, anyCount}
}

// blurred returns items that stand for any choice among some, and share no variable with them.
func (r *reader) blurred(items []item) []item {
	return mapped(items, func(it item) item { return r.several(r.anyLike(it.value)) })
}

func (r *reader) anyItem(items []item) (v value) {
	for _, it := range items {
		v = r.oneOf(v, r.anyLike(it.value))
	}
	return v
}

// isBlurry reports whether the reader is loose, and cannot tell which item of a list is where.
func (r *reader) isBlurry(items []item) bool {
	return r.isLoose() && slices.ContainsFunc(items, func(it item) bool { return !r.isPlain(it) })
}

// lengthOf returns that of a range or a long list, or nil.
func (r *reader) lengthOf(v value) term {
	if s, ok := v.(span); ok && s.step == r.True {
		return r.Max(r.Sub(s.stop, s.start), r.False)
	} else if s, ok := v.(*sequence); ok && s.extent != nil {
		return s.length
	}
	return nil
}

// ofLongList returns what a built-in gives for a blurry list, or nil where there is no more to say than for any other.
func (r *reader) ofLongList(name string, args []value) value {
	s, ok := args[0].(*sequence)
	if !ok || s.kind == split || !r.isBlurry(r.contents(s)) {
		return nil
	}
	items, known := r.contents(s), extent{length: r.anyNatural().(number).Term}
	if s.extent != nil {
		known = *s.extent
	}
	made := func(k kind, items []item, e *extent) value {
		result := r.newSequence(k, items)
		result.extent = e
		return result
	}
	switch {
	case name == "replace" && len(args) == 3:
		return made(tuple, append(r.blurred(items), r.several(args[2])), &extent{length: known.length})
	case name == "without" && len(args) == 2:
		return made(tuple, r.blurred(items), &extent{r.Plus(known.length, -1), known.sorted, known.distinct})
	case len(args) > 1:
	case name == "len":
		return number{known.length}
	case name == "min" || name == "max":
		return r.anyItem(items)
	case name == "tuple":
		return made(tuple, items, s.extent)
	case name == "list" || name == "sorted" && known.sorted:
		return made(list, items, s.extent)
	case name == "sorted":
		return made(list, loosened(items, anyOrder), &extent{known.length, true, known.distinct})
	case name == "set" && known.distinct:
		return made(set, items, &extent{length: known.length})
	case name == "enumerate":
		for i, it := range items {
			place := r.Var(r.False.Const, r.Plus(known.length, -1).Hi)
			items[i].vars, items[i].standing = append(slices.Clip(it.vars), place), anyCount
			items[i].value = r.sequenceOf(tuple, number{place}, it.value)
		}
		return made(list, items, &extent{length: known.length})
	}
	return nil
}

func mapped[A, B any](items []A, change func(A) B) []B {
	result := make([]B, len(items))
	for i, it := range items {
		result[i] = change(it)
	}
	return result
}

package symbolic

import (
	"math/big"
	"slices"

	"github.com/dabiao/dabiao/internal/verify/proof/logic"
)

type kind int8

const (
	tuple kind = iota
	list
	set
	split
	word    // of the input
	numbers // a range that has been listed, or anything else that can only be looped over
)

// A standing says how much is known of an item's place in its sequence.
type standing int8

const (
	inOrder  standing = iota
	anyOrder          // it may stand anywhere
	anyCount          // and may have been dropped as a repeat, or be there many times
)

// An item is in its sequence once for each choice of its variables that meets its guard.
type item struct {
	vars  []term
	guard term
	value value
	standing
}

type sequence struct {
	kind
	items   []item
	*extent // only where the reader is loose

	path       term
	made, read int   // by the clock of loops
	growing    *loop // the last that added to it from within
	locks      int   // against change
}

// A span is a range that has not been listed.
type span struct{ start, stop, step term }

func (r *reader) newSequence(k kind, items []item) *sequence {
	r.Spend(int64(10 + 4*len(items)))
	if k == set {
		items = loosened(items, anyCount)
	}
	return &sequence{kind: k, items: slices.Clone(items), path: r.path, made: r.clock}
}

func (r *reader) sequenceOf(k kind, values ...value) *sequence {
	items := make([]item, len(values))
	for i, v := range values {
		items[i] = item{guard: r.True, value: v}
	}
	return r.newSequence(k, items)
}

func loosened(items []item, to standing) []item {
	items = slices.Clone(items)
	for i := range items {
		items[i].standing = max(items[i].standing, to)
	}
	return items
}

func (r *reader) guarded(guard term, items []item) (kept []item) {
	for _, it := range items {
		it.guard = r.And(guard, it.guard)
		if it.guard != r.False {
			kept = append(kept, it)
		}
	}
	return kept
}

// items returns those of anything that a loop can go through.
func (r *reader) items(v value) (items []item) {
	switch v := v.(type) {
	case either:
		r.do(v.test, func() { items = r.guarded(v.test, r.items(v.yes)) })
		r.do(r.Not(v.test), func() { items = append(items, r.guarded(r.Not(v.test), r.items(v.no))...) })
	case *sequence:
		if v.kind == split {
			refuse("a split has no items")
		}
		items = r.contents(v)
	case span:
		items = r.listed(v)
	case unknown:
		items = []item{r.several(v)}
	case blocks:
		items = r.blockItems(v)
	case *dict:
		items = r.sequenceOf(tuple, v.keys...).items
	default:
		items = r.pileItems(v)
	}
	return items
}

// contents is the only way to the items of a sequence, since it keeps the turns of a loop from seeing one another.
func (r *reader) contents(s *sequence) []item {
	if slices.Contains(r.loops, s.growing) {
		refuse("a loop reads the list that it adds to")
	}
	s.read = r.clock
	active := r.varsSince(0)
	r.Spend(int64(len(s.items)))
	for _, it := range s.items {
		if slices.ContainsFunc(it.vars, func(v term) bool { return slices.Contains(active, v) }) {
			if !r.isLoose() {
				refuse("a loop over a list holds another over the same")
			}
			return r.blurred(s.items)
		}
	}
	return slices.Clone(s.items)
}

// listed returns the items of a short range one by one, and one item for all those of a long one.
func (r *reader) listed(s span) (items []item) {
	const mostTurns, mostGuarded, alwaysListed = 64, 8, 4
	gap, stride := r.Sub(s.stop, s.start), s.step
	if stride.Hi.Sign() < 0 {
		gap, stride = r.Neg(gap), r.Neg(stride)
	}
	r.fault(r.Le(stride, r.False), "the step of a range may be 0, or change its sign")
	last := new(big.Int).Div(r.Plus(gap, -1).Hi, r.Max(stride, r.True).Lo) // the turns count from 0
	most, fits := last.Int64()+1, last.BitLen() < 32
	if gap.Hi.Sign() <= 0 {
		return nil
	} else if fits && (most <= alwaysListed || most <= int64(mostTurns/r.breadth) && (gap.IsConst() || most <= mostGuarded)) {
		for i := range most {
			at := r.Add(s.start, r.Mul(r.Int(i), s.step))
			items = append(items, item{guard: r.Lt(r.Mul(r.Int(i), stride), gap), value: number{at}})
		}
		return items
	}
	var n logic.Number
	var at, within term
	switch {
	case s.step == r.True:
		n = r.Fresh(s.start.Lo, r.Plus(s.stop, -1).Hi)
		at, within = n.Value, r.Between(s.start, n.Value, r.Plus(s.stop, -1))
	case s.step == r.Int(-1):
		n = r.Fresh(r.Plus(s.stop, 1).Lo, s.start.Hi)
		at, within = n.Value, r.Between(r.Plus(s.stop, 1), n.Value, s.start)
	default:
		n = r.Whole(r.False.Const, last)
		at, within = r.Add(s.start, r.Mul(s.step, n.Value)), r.Lt(r.Mul(stride, n.Value), gap)
	}
	return []item{{vars: n.Vars, guard: r.And(n.Proper, within), value: number{at}, standing: anyOrder}}
}

func (r *reader) isPlain(it item) bool {
	return len(it.vars) == 0 && it.standing == inOrder && r.holds(it.guard)
}

// values returns the items of a sequence whose length is known.
func (r *reader) values(v value) (values []value) {
	for _, it := range r.items(v) {
		if !r.isPlain(it) {
			refuse("the length of a list is not known")
		}
		values = append(values, it.value)
	}
	return values
}

// counted returns the items of a sequence, each of which is there just where its guard holds, and once.
func (r *reader) counted(v value) []item {
	items := r.items(v)
	if slices.ContainsFunc(items, func(it item) bool { return len(it.vars) > 0 || it.standing == anyCount }) {
		refuse("the items of a list are not counted")
	}
	return items
}

// some returns where any item meets a condition.
func (r *reader) some(v value, meets func(value) term) term {
	found := r.False
	r.eachOnce(r.items(v), func(it item) { found = r.Or(found, r.exists(it.vars, r.And(it.guard, meets(it.value)))) })
	return found
}

func (r *reader) exists(vars []term, condition term) term {
	if r.piles != nil && slices.ContainsFunc(vars, r.piles.isOwn) {
		refuse("a move looks at more than one pile")
	} else if slices.Contains(vars, r.blockSize) {
		refuse("a block depends on the others")
	} else if len(vars) > 0 && r.program != nil {
		return r.anyTruth()
	}
	return r.Exists(vars, condition)
}

// extend adds items to a list or a set, for each turn of the loops that began since it was made.
func (r *reader) extend(s *sequence, items []item) {
	if s.locks > 0 {
		refuse("a list cannot change here")
	}
	s.extent = nil
	for _, it := range items {
		if r.path != s.path {
			it.guard = r.And(r.path, it.guard)
		}
		if s.kind == set {
			it.standing = anyCount
		}
		it.vars = slices.Concat(r.varsSince(s.made), it.vars)
		for _, l := range slices.Backward(r.loops) {
			if l.began <= s.made {
				break
			} else if s.read >= l.began {
				refuse("a loop reads the list that it adds to")
			}
			s.growing, it.standing = l, max(it.standing, l.standing)
			l.added = append(l.added, addition{s, len(s.items)})
		}
		s.items = append(s.items, it)
	}
}

// edited returns the items of a list that is about to change in some other way than by growing.
func (r *reader) edited(v value) (*sequence, []item) {
	s, ok := v.(*sequence)
	if !ok || s.kind != list || s.locks > 0 || len(r.loops) > 0 && r.loops[len(r.loops)-1].began > s.made {
		refuse("a list cannot change here")
	}
	s.extent = nil
	return s, r.contents(s)
}

// kindOf returns that of a sequence, or of what behaves like one.
func (r *reader) kindOf(v value) kind {
	switch v := v.(type) {
	case *sequence:
		return v.kind
	case *piles:
		return tuple
	}
	return numbers
}

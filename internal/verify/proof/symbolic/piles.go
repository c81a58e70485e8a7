package symbolic

import "slices"

// piles is a list that is not empty, and whose length is not known. Outside a loop over it, it is one item: the pile
// in hand, once for each pile. Within such a loop it is three: the piles before, the pile in hand, and those after.
// Nothing else can be learned of it, so rules that are read without a fault treat all piles alike, one at a time.
//
// Several piles in a row may be in hand together. Then the length is a multiple of their count, by which a loop steps.
type piles struct {
	length term // stands in for pileCount, where that may be known
	inHand []term
	each   term    // bound by what is there once for each pile
	others [2]term // bound by what is there once for each pile before, and after; and the size of that pile

	// In a problem file, count is the length of the list at the start. It serves as len(p), if no move changes that.
	count                  term
	wasCounted, fallsApart bool
}

type (
	pileCount  struct{}             // len(p)
	place      struct{ offset int } // counted from the first pile in hand
	otherPlace struct{ side int }   // that of a pile before, or after

	// A pileView is range(0, len(p), 1 + skip), enumerate(p), or with neither, set(p).
	pileView struct {
		places, sizes bool
		skip          int
	}
)

// newPiles puts some in hand. The others lie in the same interval.
func (r *reader) newPiles(row []term) *piles {
	lo := slices.MinFunc(row, func(a, b term) int { return a.Lo.Cmp(b.Lo) }).Lo
	hi := slices.MaxFunc(row, func(a, b term) int { return a.Hi.Cmp(b.Hi) }).Hi
	return &piles{inHand: row, each: r.Var(r.False.Const, r.False.Const), others: [2]term{r.Var(lo, hi), r.Var(lo, hi)}}
}

func (r *reader) countsPiles(v value) bool {
	if r.piles != nil && v == (number{r.piles.count}) && !r.piles.count.IsConst() {
		r.piles.wasCounted = true
		return true
	}
	return v == pileCount{}
}

func (p *piles) isOwn(v term) bool { return v == p.each || v == p.others[0] || v == p.others[1] }

func (r *reader) hasPileInHand() bool {
	return r.piles != nil && slices.Contains(r.varsSince(0), r.piles.each)
}

func (r *reader) pileItems(v value) []item {
	view, ok := v.(pileView)
	if _, isPiles := v.(*piles); !ok && !isPiles {
		refuse("a loop over this is not understood")
	}
	seen := func(at value, size term) value {
		switch {
		case view.places && view.sizes:
			return r.sequenceOf(tuple, at, number{size})
		case view.places:
			return at
		}
		return number{size}
	}
	p := r.piles
	var inHand []item
	for i, size := range p.inHand {
		inHand = append(inHand, item{guard: r.True, value: seen(place{i}, size)})
	}
	if !r.hasPileInHand() {
		if view.skip != len(inHand)-1 {
			refuse("a loop takes the piles in other groups than the law")
		}
		inHand[0].vars = []term{p.each}
		if ok && !view.places { // which of the equal piles is in hand makes no difference
			inHand[0].standing = anyCount
		}
		return inHand[:1]
	}
	if ok && !view.places || view.skip > 0 || slices.ContainsFunc(r.varsSince(0), func(v term) bool { return slices.Contains(p.others[:], v) }) {
		refuse("a move looks at more than one pile")
	}
	other := func(side int) item {
		return item{vars: []term{p.others[side]}, guard: r.True, value: seen(otherPlace{side}, p.others[side])}
	}
	return slices.Concat([]item{other(0)}, inHand, []item{other(1)})
}

// ofPiles returns what a built-in gives for the piles themselves, or nil where it treats them as any other list.
func (r *reader) ofPiles(name string, x value) value {
	p, ok := x.(*piles)
	switch {
	case !ok:
		return nil
	case name == "len" && p.length != nil:
		return number{p.length}
	case name == "len":
		return pileCount{}
	case name == "enumerate":
		return pileView{places: true, sizes: true}
	case name == "set":
		return pileView{}
	case name == "tuple":
		return p
	}
	return nil
}

// locatePile returns where the pile in hand lies among some items: after one that stands for all the piles before it.
func (r *reader) locatePile(items []item, at place) int {
	if at.offset < 0 || len(items) == 0 || items[0].standing != inOrder || !r.holds(items[0].guard) ||
		!slices.Equal(items[0].vars, r.piles.others[:1]) {
		refuse("a move looks at more than one pile")
	}
	return 1 + at.offset
}

// otherPile is p[j], for the place of a pile that is not in hand.
func (r *reader) otherPile(v, index value) (value, bool) {
	p, ok := v.(*piles)
	if other, isOther := index.(otherPlace); ok && isOther {
		return number{p.others[other.side]}, true
	}
	return nil, false
}

// equalPlaces compares the place of the pile in hand with another, or the count of piles with 0.
func (r *reader) equalPlaces(x, y value) (same, ok bool) {
	for range 2 {
		_, isOther := y.(otherPlace)
		if x == (place{}) && (isOther || y == x) || x == (pileCount{}) && y == (number{r.False}) {
			return x == y, true
		}
		x, y = y, x
	}
	return false, false
}

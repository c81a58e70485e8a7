package aim

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	// Steering one position reads about fuelItems items, in minFuel to maxFuel evaluations.
	// Bisecting 64 bits takes 64 of them, and several tries should fit.
	fuelItems, minFuel, maxFuel = 100_000, 12, 600

	// The memory of losing positions is for copying their structure, which a few short ones show.
	rememberedPositions, rememberedItems = 64, 16

	scanLength = 12
)

func (a *Aimer) refuel(p game.Position) { a.fuel = max(minFuel, min(maxFuel, fuelItems/len(p.Items))) }

func (a *Aimer) burn() { a.fuel, a.tries = a.fuel-1, a.tries+1 }

func (a *Aimer) outcome(p game.Position) game.Value {
	a.burn()
	return a.law.Outcome(p)
}

func (a *Aimer) loses(p game.Position) bool { return a.outcome(p) != game.Win }

// measure evaluates e at p. A value past 64 bits keeps only its sign.
func (a *Aimer) measure(e *law.Evaluator, p game.Position) int64 {
	a.burn()
	if value, ok := e.Value(p); ok {
		return value
	}
	if value := e.BigValue(p); value != nil {
		return int64(value.Sign()) * math.MaxInt64
	}
	a.fuel = 0 // the law ran to its limit of steps, which is slow
	return 0
}

// toLoss returns a losing or drawn position made from p, or where it finds none, the last that it tried.
func (a *Aimer) toLoss(p game.Position) game.Position {
	if a.shape.IsBoard() && a.oneIn(2) {
		a.toKernel(p)
	}
	for !a.loses(p) {
		if a.fuel <= 0 {
			return p
		}
		switch roll := a.random.IntN(8); {
		case roll < 2:
			p = a.imitate(p)
		case roll < 3:
			a.scan(p, a.index(p))
		case roll < 4 || len(a.probes) == 0:
			a.redraw(p)
		default:
			a.toEdge(p, pick(a, a.probes))
		}
	}
	if len(p.Items) <= rememberedItems {
		if a.losing = append(a.losing, clone(p)); len(a.losing) > rememberedPositions {
			a.losing = slices.Delete(a.losing, 0, 1)
		}
	}
	if a.oneIn(4) {
		a.toBoundary(p)
	}
	return p
}

// scan walks item i to the nearest loss, if one is close.
func (a *Aimer) scan(p game.Position, i int) {
	from := p.Items[i]
	for step := int64(1); step <= scanLength && a.fuel > 0; step++ {
		if a.put(p, i, from+step) && a.loses(p) || a.put(p, i, from-step) && a.loses(p) {
			return
		}
	}
	p.Items[i] = from
}

// redraw tries other values for a few items. Rare losses are often numbers with some structure.
func (a *Aimer) redraw(p game.Position) {
	for tries := 0; tries < scanLength && a.fuel > 0; tries++ {
		i := a.index(p)
		low, high := a.limits(i)
		if a.oneIn(4) || !a.put(p, i, a.special(high)) {
			p.Items[i] = a.number(low, high)
		}
		if a.loses(p) {
			return
		}
	}
}

// toBoundary moves a losing p to the end of a stretch of its outcome.
func (a *Aimer) toBoundary(p game.Position) {
	i, outcome := a.index(p), a.outcome(p)
	a.bisect(p, i, func() bool { return a.outcome(p) == outcome })
}

// bisect moves item i from where holds is true to the last such value before one where it is false.
func (a *Aimer) bisect(p game.Position, i int, holds func() bool) {
	low, high := a.limits(i)
	inside, outside := p.Items[i], p.Items[i]
	ends := []int64{low, high, p.Items[a.index(p)], p.Items[a.index(p)], inside / 2, inside * 2, a.number(low, high)}
	for _, k := range a.random.Perm(len(ends)) {
		if a.fuel > 0 && a.put(p, i, ends[k]) && !holds() {
			outside = ends[k]
			break
		}
	}
	for a.fuel > 0 {
		middle := inside&outside + (inside^outside)>>1 // the mean, without overflow
		if middle == inside || middle == outside {
			break
		}
		if p.Items[i] = middle; holds() {
			inside = middle
		} else {
			outside = middle
		}
	}
	p.Items[i] = inside
}

// toEdge moves p to where the two sides of a comparison meet, or as near as it can.
func (a *Aimer) toEdge(p game.Position, pr *probe) {
	if !pr.ready() {
		a.fuel--
		return
	}
	target := pick(a, pr.targets)
	gap := func() int64 { return a.measure(pr.gap, p) }
	i, before := a.index(p), gap()
	if before == target || a.extrapolate(p, i, gap, before, target) {
		return
	}
	if len(p.Items) > 1 && a.oneIn(2) && a.descend(p, func() int64 { return a.measure(pr.xor, p) ^ target }) {
		return
	}
	side := cmp.Compare(gap(), target)
	a.bisect(p, i, func() bool { return cmp.Compare(gap(), target) == side })
	if from := p.Items[i]; !a.put(p, i, from+1) || gap() != target {
		if !a.put(p, i, from-1) || gap() != target {
			p.Items[i] = from
		}
	}
}

// extrapolate solves for item i by secants where the gap is about linear in it, as a remainder is between two wraps.
func (a *Aimer) extrapolate(p game.Position, i int, gap func() int64, before, target int64) bool {
	const secants = 6
	from, step := p.Items[i], int64(1)
	for tries := 0; tries < secants && a.fuel > 0 && a.put(p, i, p.Items[i]+step); tries++ {
		now := gap()
		switch {
		case now == target:
			return true
		case now == before:
			step *= 64 // a quotient moves only now and then
		default:
			// Clamped, since processors differ on what a float past 64 bits becomes.
			step = int64(max(-1e18, min(1e18, math.Round(float64(step)*float64(target-now)/float64(now-before)))))
		}
		before = now
	}
	p.Items[i] = from
	return false
}

// descend brings an XOR to 0, highest bit first. It works where items enter the XOR much as they are: alone,
// as remainders or as gaps.
func (a *Aimer) descend(p game.Position, xor func() int64) bool {
	left := xor()
	for misses := 0; left > 0 && misses < scanLength && a.fuel > 0; misses++ {
		i := a.index(p)
		from, bit := p.Items[i], int64(1)<<(bits.Len64(uint64(left))-1)
		for _, x := range []int64{from ^ left, from - bit, from + bit} {
			if a.put(p, i, x) {
				if now := xor(); now >= 0 && now < left {
					left, misses = now, 0
					break
				}
			}
			p.Items[i] = from
		}
	}
	return left == 0
}

// imitate gives p a structure that tends to lose: two equal halves, or that of a small losing position.
func (a *Aimer) imitate(p game.Position) game.Position {
	n := len(p.Items)
	switch {
	case a.shape.IsBoard() && a.oneIn(2):
		a.toKernel(p)
	case a.shape.IsBoard() || len(a.losing) == 0 || a.oneIn(3):
		mirrored := a.oneIn(2)
		for i := range n / 2 {
			if mirrored {
				a.put(p, n-1-i, p.Items[i])
			} else {
				a.put(p, 2*i+1, p.Items[2*i])
			}
		}
	default:
		return a.enlarge(pick(a, a.losing), p)
	}
	return p
}

// enlarge scales and shifts a losing model, and repeats its piles to about the count of p.
// It returns p if the result would pass the limits.
func (a *Aimer) enlarge(model, p game.Position) game.Position {
	if len(model.Items) > a.mostItems() && a.shape.Kind == game.Piles {
		return p
	}
	_, high := a.limits(0)
	room := max(1, high/max(1, slices.Max(model.Items)))
	factor := pick(a, []int64{1, a.logUniform(1, room), grow(1, 2, a.logUniform(1, room)), a.special(room)})
	shift := pick(a, []int64{0, 0, factor - 1, 1 - factor, a.number(0, max(high, 0))})
	q := game.Position{Items: make([]int64, max(1, len(p.Items)/len(model.Items))*len(model.Items))}
	for i := range q.Items {
		if !a.put(q, i, model.Items[i%len(model.Items)]*factor+shift) {
			return p
		}
	}
	return q
}

package verify

import (
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/dabiao/dabiao/internal/law/arith"
	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	maxRarePlaces  = 8  // conditions of the rules that are sought out
	startsPerPlace = 32 // a rare move often changes the outcome at only some of its positions
	secantSteps    = 5
	digitSteps     = 600
	digitTime      = 100 * time.Millisecond // for each condition, since the rules are interpreted there
	rareWork       = 1_500_000              // moves, for all the positions that one stage finds
)

// checkRareConditions seeks out the positions at which a condition of the rules turns, where no small position
// comes close: n % 1000003 == 777, or a - b == 54321. Neither a table nor any aim at the constants would meet those.
func (t *trial) checkRareConditions(ctx context.Context) error {
	comparer, ok := t.game.(game.Comparer)
	if !ok || t.spec.Shape.IsBoard() {
		return nil
	}
	random := rand.New(rand.NewPCG(t.seed, 2))
	anyScale := t.drawsAtAnyScale(t.seed+1<<20, random)
	budget := int64(rareWork)
	for _, place := range t.rarePlaces(ctx, comparer, anyScale) {
		began := time.Now()
		for draw := 0; draw < startsPerPlace && budget > 0 && len(t.refuted) == 0 && ctx.Err() == nil; draw++ {
			p, ok := anyScale(draw)
			if !ok {
				continue
			}
			axis := random.IntN(len(p.Items))
			margin := func(x int64) (int64, bool) {
				margin, ok := comparer.Margins(ctx, t.moved(p, axis, x))[place]
				return margin, ok
			}
			low, high := t.spec.Shape.Range(axis)
			x, ok := root(margin, p.Items[axis], low, high)
			if !ok && time.Since(began) < digitTime {
				x, ok = rootByDigits(margin, p.Items[axis], low, high, random)
			}
			for offset := int64(-1); ok && offset <= 2; offset++ {
				if err := t.probe(ctx, t.moved(p, axis, x+offset), &budget); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// rarePlaces returns the conditions whose two sides come close at no small position.
func (t *trial) rarePlaces(ctx context.Context, comparer game.Comparer, large func(int) (game.Position, bool)) []int {
	const draws, near = 24, 2
	rare, next := map[int]bool{}, t.draws(t.seed)
	note := func(p game.Position, small bool) {
		for place, margin := range comparer.Margins(ctx, p) {
			if _, met := rare[place]; !met || small && max(margin, -margin) <= near {
				rare[place] = !small || max(margin, -margin) > near
			}
		}
	}
	for p := range t.Table {
		if note(p, true); len(p.Items) > 2 || slices.Max(p.Items) > t.leastBound() {
			break
		}
	}
	for draw := range draws {
		if p, ok := next(4*t.leastBound(), draw); ok {
			note(p, true)
		}
		if p, ok := large(draw); ok {
			note(p, false)
		}
	}
	maps.DeleteFunc(rare, func(_ int, isRare bool) bool { return !isRare })
	places := slices.Sorted(maps.Keys(rare))
	return places[:min(len(places), maxRarePlaces)]
}

// moved returns p with one item changed.
func (t *trial) moved(p game.Position, axis int, x int64) game.Position {
	p = clone(p)
	if p.Items[axis] = x; t.spec.Shape.Kind == game.Piles && !t.spec.Shape.Ordered {
		slices.Sort(p.Items)
	}
	return p
}

// root looks from x for a number within limits at which f is 0 or nearly so, by the secant method.
func root(f func(int64) (int64, bool), x, low, high int64) (int64, bool) {
	before := x - 1
	if x == low {
		before = x + 1
	}
	earlier, ok := f(before)
	for step := 0; ok && step < secantSteps; step++ {
		var value int64
		if value, ok = f(x); !ok || value == 0 || value == earlier {
			return x, ok && max(value, -value) <= 1
		}
		jump := math.Round(float64(value) * float64(x-before) / float64(value-earlier))
		if jump == 0 {
			return x, true
		}
		if jump > float64(x-low) || -jump > float64(high-x) {
			break
		}
		before, earlier, x = x, value, x-int64(jump)
	}
	return 0, false
}

// rootByDigits is root for a condition on digits or bits, which has no slope. It changes them one at a time, and
// keeps each change that leaves f no further from 0.
func rootByDigits(f func(int64) (int64, bool), x, low, high int64, random *rand.Rand) (int64, bool) {
	value, ok := f(x)
	for step := 0; ok && value != 0 && step < digitSteps && x > 0; step++ {
		base, place := int64(10), int64(1)
		if random.IntN(4) == 0 {
			base = 2
		}
		for places := random.IntN(len(strconv.FormatInt(x, int(base)))); places > 0; places-- {
			place *= base
		}
		changed := x + (random.Int64N(base)-x/place%base)*place
		if changed == x || changed < max(low, 1) || changed > high {
			continue
		}
		if nearer, met := f(changed); met && arith.Magnitude(nearer) <= arith.Magnitude(value) {
			x, value = changed, nearer
		}
	}
	return x, ok && value == 0
}

// probe checks one position in whichever way the game allows, and takes the work from a budget.
func (t *trial) probe(ctx context.Context, p game.Position, budget *int64) error {
	if !t.covers(p) || t.Fitted(p) || len(t.refuted) > 0 || !t.isNew(p) {
		return nil
	}
	if !t.spec.HasStart {
		l, err := t.checkLocally(ctx, p, min(*budget, 4*workPerLook))
		*budget -= l.work
		return err
	}
	before := t.search.Work()
	actual, err := t.search.ValueWithin(ctx, p, workPerLook)
	if *budget -= t.search.Work() - before; actual != game.Unknown {
		t.compare(p, actual)
	}
	return unlessLimit(err)
}

package verify

import (
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/law/arith"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/cover"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// hitsWanted is how often a way is taken on each side of the law before it is left alone, since a rare move often
	// changes the outcome at only some of its positions.
	hitsWanted = 12
	// mostRepeats ends the steering toward a way that only a few positions take, or none.
	mostRepeats = 5

	unitsOfSteering = 400 * work.Millisecond // for all ways, in turn
	unitsOfSeeking  = 600 * work.Millisecond // more for the ways that would bar the law
)

// steer seeks out positions that take the ways which few have taken so far, as a coverage-guided fuzzer does.
func (t *trial) steer() {
	const rounds, shortDescent, longDescent = 24, 40, 500
	wantsHits := func(_ *cover.Way, way *progress) bool { return way.wants(hitsWanted) && way.repeats < mostRepeats }
	t.inRounds(rounds, unitsOfSteering, shortDescent, wantsHits)
	for _, way := range t.coverage.ways {
		way.repeats = 0
	}
	t.inRounds(rounds, unitsOfSeeking, longDescent, func(w *cover.Way, way *progress) bool {
		if taken, _ := t.coverage.Count(w); taken == 0 {
			return t.coverage.lacks(w) || w.Need == cover.Required && t.coverage.Straddled(w)
		}
		// What the short descents left rare may only be hard to find.
		return w.Need > cover.Hint && way.hits() < 2*hitsWanted && wantsHits(w, way)
	})
	t.inRounds(4*rounds, unitsOfSteering, shortDescent, func(w *cover.Way, way *progress) bool {
		return t.coverage.isNew(w) && way.wants(4*hitsWanted) && way.repeats < 4*mostRepeats
	})
	t.pursueWays()
}

// inRounds makes one descent after another toward each way that is wanted.
func (t *trial) inRounds(rounds int, units int64, steps int, wanted func(*cover.Way, *progress) bool) {
	within := t.allowance(units)
	for round := range rounds {
		for i := 0; i < len(t.recorder.Ways()) && within(); i++ { // the list grows
			w := t.recorder.Ways()[i]
			way := t.coverage.ways[w]
			if way == nil || !wanted(w, way) {
				continue
			}
			from, side := way.reaching[t.random.IntN(len(way.reaching))], losing
			if round%4 == 0 {
				from = way.nearest
			}
			if way.heldLarge[winning] < way.heldLarge[losing] {
				side = winning
			}
			way.repeats++
			if p, ok := t.descend(w, side, from, steps, units/16); ok && t.visit(w, p) {
				way.repeats = 0
			}
		}
	}
}

// A spot is a position, with how near it comes to a way.
type spot struct {
	game.Position
	distance float64
	gaps     []float64
}

// measure traces p, if steering may go there.
func (t *trial) measure(w *cover.Way, p game.Position) spot {
	const mostItems = 20_000 // the trace of a longer position would be over before it had begun
	if t.spend(int64(len(p.Items))); len(p.Items) > mostItems || !t.admits(p) {
		return spot{Position: p, distance: math.Inf(1)}
	}
	trace := t.trace(p, unitsPerTrace)
	t.count(p, trace)
	return spot{p, trace.Distance(w), trace.Gaps(w)}
}

// descend changes p, and keeps each change that leaves it no further from a way, until it takes the way and has not
// been checked before. It tries a few times for one side of the law.
func (t *trial) descend(w *cover.Way, side int, p game.Position, steps int, units int64) (hit game.Position, ok bool) {
	const mostHits = 6
	at, hits, within := t.measure(w, p), 0, t.allowance(units)
	for step := 0; step < steps && hits < mostHits && within(); step++ {
		if at.distance == 0 {
			if _, tried := t.settled[hash(t.sorted(at.Position))]; !tried {
				hit, ok = at.Position, true
			}
			if hits++; ok && sideOf(t.claimed(hit)) == side {
				break
			}
			// A step aside, from which to come down again elsewhere.
			if aside := t.measure(w, t.change(w, at)); !math.IsInf(aside.distance, 1) {
				at = aside
			}
			continue
		}
		next := t.measure(w, t.change(w, at))
		if guess, ok := t.secant(at, next); ok && next.distance > 0 {
			if solved := t.measure(w, guess); solved.distance <= next.distance {
				next = solved
			}
		}
		grows := len(next.Items) > 2*max(len(p.Items), smallPosition)
		if next.distance < at.distance || next.distance == at.distance && (!grows || step%8 == 0) {
			at = next
		}
	}
	if !ok && at.distance == 0 {
		return at.Position, true
	}
	return hit, ok
}

// change returns a position like that of a spot.
func (t *trial) change(w *cover.Way, at spot) game.Position {
	p, i := clone(at.Position), t.random.IntN(len(at.Items))
	switch roll := t.random.IntN(8); {
	case roll < 2 && len(at.gaps) > 0 && at.distance > 0 && !t.spec.Shape.IsBoard():
		// What is compared is often an item, or a few in a row, much as they are.
		sign, gaps := float64(1-2*t.random.IntN(2)), at.gaps[:min(len(at.gaps), len(p.Items))]
		for k, gap := range gaps {
			t.shift(p, min(i, len(p.Items)-len(gaps))+k, sign*gap)
		}
	case roll == 2 && t.spec.Shape.Kind == game.Numbers:
		// The positions that come to a site may all share a remainder, which a step must keep.
		var stride uint64
		for _, q := range t.coverage.ways[w].reaching {
			stride = arith.Gcd(stride, arith.Magnitude(q.Items[i]-p.Items[i]))
		}
		t.shift(p, i, float64(stride)*float64(t.random.IntN(129)-64))
	default:
		return t.aimed(func() game.Position { return t.aimer.Mutate(p) })
	}
	return p
}

// secant returns the position on the line through two spots at which their gap would close, if it is linear there.
func (t *trial) secant(from, to spot) (game.Position, bool) {
	if t.spec.Shape.IsBoard() || len(from.Items) != len(to.Items) || len(from.gaps) != len(to.gaps) {
		return game.Position{}, false
	}
	for k, gap := range from.gaps {
		if gap == to.gaps[k] || gap == 0 && len(from.gaps) > 1 {
			continue
		}
		// A strict bound is passed only a step beyond the root.
		steps := (gap + float64(t.random.IntN(5)/3)*math.Copysign(1, gap)) / (gap - to.gaps[k])
		if math.Abs(steps) > 2 {
			steps = math.Round(steps)
		}
		p := clone(from.Position)
		for i := range p.Items {
			t.shift(p, i, steps*float64(to.Items[i]-from.Items[i]))
		}
		return p, !slices.Equal(p.Items, from.Items) && !slices.Equal(p.Items, to.Items)
	}
	return game.Position{}, false
}

// shift adds to item i, and stops at its limits.
func (t *trial) shift(p game.Position, i int, by float64) {
	low, high := t.spec.Shape.Range(i)
	switch by = math.Round(by); {
	case by >= float64(high)-float64(p.Items[i]) && by > 0:
		p.Items[i] = high
	case by <= float64(low)-float64(p.Items[i]) && by < 0:
		p.Items[i] = low
	case math.Abs(by) < math.MaxInt64:
		p.Items[i] = min(max(p.Items[i]+int64(by), low), high)
	}
}

// visit checks the law at a position that takes a way, and at others like it that take the way too: plainer ones,
// where nothing else hides what the way does, and ones with the other answer. It reports whether p was new.
func (t *trial) visit(w *cover.Way, p game.Position) bool {
	const simplifications, variants, units = 24, 4, 10 * work.Millisecond
	if !t.examine(p, unitsPerLook/4) {
		return false
	}
	for _, from := range []game.Position{t.simplest(w, p, simplifications, units), p} {
		t.examine(from, unitsPerLook/4)
		for i, within := 0, t.allowance(units); i < variants && within(); i++ {
			if q := t.withOtherAnswer(from); t.measure(w, q).distance == 0 {
				t.examine(q, unitsPerLook/4)
			}
		}
	}
	return true
}

// examine tries the law at p and counts its trace. It reports whether p was new.
func (t *trial) examine(p game.Position, units int64) bool {
	_, isNew := t.try(p, units)
	if isNew {
		t.count(p, t.trace(p, unitsPerTrace))
	}
	return isNew
}

// simplest returns the lightest position that some simplifications make of p, and that still takes a way.
func (t *trial) simplest(w *cover.Way, p game.Position, tries int, units int64) game.Position {
	for i, within := 0, t.allowance(units); i < tries && within(); i++ {
		q := t.aimed(func() game.Position { return t.aimer.Simplify(p) })
		if weight(q) < weight(p) && t.measure(w, q).distance == 0 {
			p = q
		}
	}
	return p
}

// withOtherAnswer returns a position like p, for which the law has another answer if that is easy to bring about.
func (t *trial) withOtherAnswer(p game.Position) (q game.Position) {
	const tries = 8
	side := sideOf(t.claimed(p))
	if side == winning && t.random.IntN(2) == 0 {
		return t.aimed(func() game.Position { return t.aimer.Losing(p) })
	}
	for range tries {
		if q = t.aimed(func() game.Position { return t.aimer.Mutate(p) }); sideOf(t.claimed(q)) != side {
			break
		}
	}
	return q
}

// pursueWays spends more on the lightest positions that took a way and were too much work, and far more where that
// would lift the doubt from a way.
func (t *trial) pursueWays() {
	const units = 150 * work.Millisecond
	ways := slices.DeleteFunc(slices.Clone(t.recorder.Ways()), func(w *cover.Way) bool { return t.coverage.ways[w] == nil })
	slices.SortStableFunc(ways, func(a, b *cover.Way) int { return t.coverage.ways[a].hits() - t.coverage.ways[b].hits() })
	for i, within := 0, t.allowance(units); i < len(ways) && within(); i++ {
		for _, missed := range t.coverage.ways[ways[i]].missed {
			if len(missed) > 0 {
				t.retry(missed[0], units/4)
			}
		}
	}
	within := t.allowance(2 * unitsPerPursuit)
	for _, w := range ways {
		way := t.coverage.ways[w]
		for side := 0; side < 2 && w.Need > cover.Hint; side++ {
			if way.doubted(side) && within() {
				t.lighten(w, way, side)
			}
			for _, p := range slices.Clone(way.missed[side]) {
				if way.doubted(side) && within() {
					t.retry(p, unitsPerPursuit)
				}
			}
		}
	}
}

func (t *trial) retry(p game.Position, units int64) {
	if t.settle(p, units) || t.asksRules() && !t.over() && t.settleBySearch(p, units/4) {
		t.count(p, t.trace(p, unitsPerTrace))
	}
}

// lighten looks for lighter positions that take a way on one side of the law.
func (t *trial) lighten(w *cover.Way, way *progress, side int) {
	const rounds, simplifications, variants, units = 8, 60, 8, 80 * work.Millisecond
	for round, within := 0, t.allowance(units); round < rounds && way.doubted(side) && within(); round++ {
		p := t.simplest(w, way.missed[side][0], simplifications, units/rounds)
		for i := 0; i < variants && way.doubted(side); i++ {
			q := p
			if sideOf(t.claimed(p)) != side {
				q = t.withOtherAnswer(p)
			}
			if sideOf(t.claimed(q)) == side && t.measure(w, q).distance == 0 {
				t.examine(q, unitsPerGlance)
			}
		}
	}
}

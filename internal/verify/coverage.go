package verify

import (
	"cmp"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/cover"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// unitsPerTrace cuts a trace short, since the rules have shown most of their ways within some thousands of steps.
	unitsPerTrace = 3 * work.Millisecond
	// keptNear is how many positions are kept from which to steer toward one way.
	keptNear = 12
)

// coverage is what the positions so far have done in the rules.
type coverage struct {
	cover.Tally
	ways    map[*cover.Way]*progress
	counted map[uint64]bool     // by hash: whether a position was counted as one on which the law held
	tabled  map[*cover.Way]bool // by origin, for the sites that the table came to: whether it took the way
}

func newCoverage() *coverage {
	return &coverage{ways: map[*cover.Way]*progress{}, counted: map[uint64]bool{}, tabled: map[*cover.Way]bool{}}
}

// addTabled notes the ways of a trace that the table has vouched for.
func (c *coverage) addTabled(trace cover.Trace) {
	for w, distance := range trace.Each {
		c.tabled[w.Origin] = c.tabled[w.Origin] || distance == 0
	}
}

// lacks reports whether a way had to be taken by a position that confirmed the law, and was not. None is out of
// reach at a site that the table never came to, since the positions that come there are too few to show it.
// A table that lies wholly below the limits has come to no site, and so tells none apart.
func (c *coverage) lacks(w *cover.Way) bool {
	_, siteIsTabled := c.tabled[w.Origin]
	return c.Lacks(w) || !siteIsTabled && len(c.tabled) > 0 && w.Need == cover.Required && c.OutOfReach(w)
}

// isNew reports whether a way matters, and is taken only beyond the table. The fit knew nothing of such a way.
func (c *coverage) isNew(w *cover.Way) bool {
	taken, _ := c.Count(w)
	return taken > 0 && w.Need > cover.Hint && !c.tabled[w.Origin] && len(c.tabled) > 0
}

// progress is how the checks stand with one way through the rules.
type progress struct {
	reaching []game.Position // some that came to its site
	offered  int
	nearest  game.Position // of those that did not take it
	distance float64

	// The positions that took it, by the side of the law's answer.
	example   game.Position
	held      [2]int
	heldLarge [2]int      // those of them that are not among the smallest
	missed    [2]lightest // those that were too much work
	repeats   int         // descents in a row that found nothing new
}

// coverRules traces the rules on what has been checked, and then steers toward what that has left out.
func (t *trial) coverRules() {
	const units = 100 * work.Millisecond
	if !t.watch() {
		return
	}
	t.coverage = newCoverage()
	slices.SortStableFunc(t.listed.kept, lighter)
	for i, within := 0, t.allowance(units); i < len(t.listed.kept) && within(); i++ {
		if p := t.listed.kept[i]; t.covers(p) {
			t.settled[hash(p)], t.inTable[hash(p)] = true, true
			t.count(p, t.trace(p, 10*unitsPerTrace))
		}
	}
	t.coverPlay()
	t.random.Shuffle(len(t.tried.kept), func(i, j int) { t.tried.kept[i], t.tried.kept[j] = t.tried.kept[j], t.tried.kept[i] })
	for i, within := 0, t.allowance(units); i < len(t.tried.kept) && within(); i++ {
		t.count(t.tried.kept[i], t.trace(t.tried.kept[i], unitsPerTrace))
	}
	t.steer()
}

// watch loads the game with probes, and reports whether its rules can be traced.
func (t *trial) watch() bool {
	if watchable, ok := t.game.(cover.Watchable); ok && t.watched == nil {
		t.watched, t.recorder, t.err = watchable.Watch(t.budget.Context())
	}
	return t.watched != nil
}

// trace runs the rules with probes at p, and in a game with start, a few moves on.
func (t *trial) trace(p game.Position, units int64) cover.Trace {
	return t.traced(units, func() {
		if t.census != nil {
			_, _ = t.watched.Valid(t.sorted(p))
			return
		}
		start, _ := t.watched.Start(t.sorted(p))
		for _, s := range t.line(start) {
			t.traceMoves(s, units)
		}
	})
}

// traced returns the trace of some calls of the watched game. Their errors mean nothing: running out of steps is
// a usual end, and a mistake is for a real call to report.
func (t *trial) traced(units int64, calls func()) cover.Trace {
	const perTrace = 500
	rationed := t.watched.(game.Rationed)
	rationed.Ration(units)
	calls()
	t.spend(perTrace + min(max(units-rationed.Ration(0), 0), 2*units))
	return t.recorder.Take()
}

func (t *trial) traceMoves(s game.State, units int64) {
	const unitsPerItem = 4
	t.spend(unitsPerItem * int64(len(s)))
	// All of moves has run before its first move is visited, but flips is called for one coin after another.
	_, flips := t.watched.(game.Flipper)
	_, _ = t.watched.Moves(t.budget.Context(), s, func([]game.State) bool {
		units -= int64(len(s))
		return flips && units > 0
	})
}

// coverPlay traces the states that play passes through from the positions of the table, whose exact values have
// vouched for them. Some lie outside the limits, and in a game with start most are no position at all.
func (t *trial) coverPlay() {
	const units, unitsPerPly, longestGame = 100 * work.Millisecond, 3000, 400
	traced, within := map[uint64]bool{}, t.allowance(units)
	for i := 0; i < len(t.listed.kept) && within(); i++ {
		// The smallest positions take turns with the largest.
		p := t.listed.kept[[]int{i / 2, len(t.listed.kept) - 1 - i/2}[i%2]]
		for _, s := range t.firstStates(p) {
			playing := t.allowance(units / 16)
			for ply, ok := 0, true; ok && ply < longestGame && playing(); ply++ {
				q, isPosition := t.game.Position(s)
				if key := hash(game.At(s...)); !traced[key] && (!isPosition || isSmall(q) || !t.covers(q)) {
					traced[key] = true
					trace := t.traced(unitsPerTrace, func() { t.traceMoves(s, unitsPerTrace) })
					t.coverage.Add(trace, cover.Run{Confirmed: true, Extreme: t.isSmallest(p) || isPosition && isSmall(q)})
					t.coverage.addTabled(trace)
					t.countPlay(p, trace)
				}
				s, ok = t.someMove(s, unitsPerPly, nil)
			}
		}
	}
}

// countPlay makes p a place to steer from, for the sites that only later play has come to.
func (t *trial) countPlay(p game.Position, trace cover.Trace) {
	for w := range trace.Each {
		if t.coverage.ways[w] == nil {
			t.coverage.ways[w] = &progress{reaching: []game.Position{p}, nearest: p, distance: math.Inf(1)}
		}
	}
}

// count takes the trace of a valid position, whether or not the law has been tried there.
func (t *trial) count(p game.Position, trace cover.Trace) {
	key := hash(t.sorted(p))
	held, tried := t.settled[key]
	wasHeld, wasCounted := t.coverage.counted[key]
	if t.coverage.counted[key] = held; !wasCounted || held != wasHeld {
		t.coverage.Add(trace, cover.Run{Confirmed: held, Extreme: t.isSmallest(p) || t.isAtLimit(p)})
	}
	if t.inTable[key] {
		t.coverage.addTabled(trace)
	}
	side := sideOf(t.claimed(p))
	for w, distance := range trace.Each {
		if t.coverage.ways[w] == nil {
			t.coverage.ways[w] = &progress{distance: math.Inf(1)}
		}
		way := t.coverage.ways[w]
		if !wasCounted {
			way.offer(p, distance, t)
		}
		if distance == 0 && way.example.Items == nil {
			way.example = t.sorted(p)
		}
		switch {
		case distance > 0 || wasHeld:
		case held && t.isSmallest(p):
			way.held[side]++
		case held:
			way.held[side]++
			way.heldLarge[side]++
		case tried:
			way.missed[side].add(t.sorted(p))
		}
	}
}

func (way *progress) offer(p game.Position, distance float64, t *trial) {
	if distance > 0 && distance < way.distance || way.nearest.Items == nil {
		way.nearest, way.distance = p, cmp.Or(distance, math.Inf(1))
	}
	if way.offered++; len(way.reaching) < keptNear {
		way.reaching = append(way.reaching, p)
	} else if i := t.random.IntN(min(way.offered, 8*keptNear)); i < keptNear {
		way.reaching[i] = p
	}
}

func (way *progress) hits() int { return way.heldLarge[losing] + way.heldLarge[winning] }

// doubted reports whether a way is known to be taken on one side of the law, while nothing there has vouched for it.
// The smallest positions do not speak for others, since a move that is added there often changes nothing.
func (way *progress) doubted(side int) bool {
	return len(way.missed[side]) > 0 && (way.held[side] == 0 || way.hits() == 0)
}

// wants reports whether a way has been taken fewer than so many times on some side of the law, and not far more
// often on the other, as it is where it settles the answer.
func (way *progress) wants(hits int) bool {
	return min(way.heldLarge[losing], way.heldLarge[winning]) < hits && way.hits() < 4*hits
}

// isThin reports whether so few positions have taken a way that they may all be exceptions. Where others are known,
// and are only too much work, fewer will do.
func (way *progress) isThin() bool {
	if len(way.missed[losing])+len(way.missed[winning]) > 0 {
		return way.wants(1)
	}
	return way.wants(hitsWanted)
}

// uncovered returns what is to be said of the first way through the rules that bars the law, if one does.
func (t *trial) uncovered() (story.Phrase, bool) {
	if t.coverage == nil {
		return story.Phrase{}, false
	}
	for _, w := range t.recorder.Ways() {
		if t.coverage.lacks(w) {
			return w.Never(), true
		}
	}
	for _, w := range t.recorder.Ways() {
		for side, way := 0, t.coverage.ways[w]; side < 2 && way != nil && w.Need > cover.Hint; side++ {
			if way.doubted(side) {
				return story.Say("line %s: %s matters at positions such as %s, and none like it could be checked",
					w.Line, w.Text, brief(way.missed[side][0])), true
			}
		}
	}
	for _, w := range t.recorder.Ways() {
		if way := t.coverage.ways[w]; t.coverage.isNew(w) && way.isThin() {
			return story.Say("line %s: %s matters at positions such as %s, and too few like it were found",
				w.Line, w.Text, brief(way.example)), true
		}
	}
	return story.Phrase{}, false
}

// isSmallest reports whether p is small, counting from the least position.
func (t *trial) isSmallest(p game.Position) bool {
	if t.spec.Shape.IsBoard() {
		return isSmall(p)
	}
	var sum int64
	for i, x := range p.Items {
		low, _ := t.spec.Shape.Range(i)
		above := x - max(low, 0)
		if above > smallPosition || above < -smallPosition {
			return false
		}
		sum += max(above, -above)
	}
	return sum <= smallPosition && len(p.Items) <= smallPosition
}

// isAtLimit reports whether p is a corner of the limits: in its size, and in every item.
func (t *trial) isAtLimit(p game.Position) bool {
	shape := t.spec.Shape
	if shape.IsBoard() {
		return int64(p.Cols) == shape.Max[0] && (shape.Kind == game.Row || p.Rows() == p.Cols) &&
			slices.Min(p.Items) == slices.Max(p.Items)
	}
	for i, x := range p.Items {
		if low, high := shape.Range(i); x != high && x != low {
			return false
		}
	}
	return shape.Kind == game.Numbers || len(p.Items) == 1 || len(p.Items) == shape.Count
}

// lightest holds the lightest few of some positions, in order.
type lightest []game.Position

func (l *lightest) add(p game.Position) {
	const kept = 3
	if i, known := slices.BinarySearchFunc(*l, p, lighter); !known && i < kept {
		*l = slices.Insert(*l, i, p)[:min(len(*l)+1, kept)]
	}
}

// lighter orders positions by a guess at the work that they are.
func lighter(p, q game.Position) int {
	return cmp.Or(cmp.Compare(weight(p), weight(q)), slices.Compare(p.Items, q.Items))
}

func weight(p game.Position) float64 {
	sum := 1.0
	for _, x := range p.Items {
		sum += math.Abs(float64(x))
	}
	return sum * float64(len(p.Items))
}

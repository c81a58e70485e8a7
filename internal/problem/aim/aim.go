// Package aim draws the positions that are worth testing. Uniform samples nearly all win, and miss the places
// where a law or a solution goes wrong.
//
// A position starts from telling numbers (numbers.go) arranged in telling ways (fresh.go). Given a law, most are
// then steered (steer.go) to where it says lose or draw, to the edge of one of its comparisons (probe.go), or next
// to such a place. Losing boards come from linear algebra (span.go). mutate.go makes a position from another.
package aim

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
)

// A Bound narrows the limits of a shape. A field that is 0 bounds nothing, and one that the shape's least
// position would break gives way to it.
type Bound struct {
	Item  int64 // the greatest size of a number or a pile, or the longest side of a board
	Count int   // the most piles, or the most coins
}

// An Aimer is a stream of positions that depends only on its arguments and the calls made. It serves one goroutine.
type Aimer struct {
	shape     game.Shape
	random    *rand.Rand
	constants [][]int64 // of the rules, of the law and of its tables: a long table must not crowd out the others
	bound     Bound

	law    *law.Evaluator // nil without a law
	probes []*probe
	losing []game.Position // some of the small losing or drawn positions met so far
	spans  map[spanKey]*span
	fuel   int   // the evaluations left for the position in hand
	tries  int64 // the evaluations so far
}

// New returns an Aimer for the game that spec describes. The law may be nil; one that does not compile counts as nil.
func New(spec *game.Spec, l *law.Law, seed uint64) *Aimer {
	a := &Aimer{shape: spec.Shape, random: rand.New(rand.NewPCG(seed, 0)), spans: map[spanKey]*span{}}
	a.addConstants(spec.Constants)
	if l == nil {
		return a
	}
	if evaluator, err := law.Compile(l); err == nil {
		a.law, a.probes = evaluator, probesOf(l)
		plain, tabled := constantsOf(l)
		a.addConstants(plain)
		a.addConstants(tabled)
	}
	return a
}

// Next returns a new position within the shape's limits and the bound. It need not be valid.
// It costs from a microsecond to about a millisecond, or some tens of evaluations of the law where that is more.
func (a *Aimer) Next(bound Bound) game.Position {
	a.bound = bound
	p := a.fresh()
	if a.law != nil && !a.oneIn(4) {
		a.refuel(p)
		if len(a.probes) > 0 && a.oneIn(3) {
			a.toEdge(p, pick(a, a.probes))
		} else {
			p = a.toLoss(p)
		}
		if a.oneIn(3) {
			a.nudge(p)
		}
	}
	if a.sorts() {
		slices.Sort(p.Items)
	}
	return p
}

// Evaluations returns how often the law, or a part of it, has been worked out so far.
func (a *Aimer) Evaluations() int64 { return a.tries }

func (a *Aimer) sorts() bool { return a.shape.Kind == game.Piles && !a.shape.Ordered }

// limits returns the range of item i under the bound.
func (a *Aimer) limits(i int) (low, high int64) {
	if a.shape.IsBoard() {
		return 0, 1
	}
	low, high = a.shape.Range(i)
	if a.bound.Item > 0 {
		return min(max(low, -a.bound.Item), high), max(min(high, a.bound.Item), low)
	}
	return low, high
}

// mostItems returns the most piles or coins under the bound.
func (a *Aimer) mostItems() int {
	most := math.MaxInt32
	if a.shape.Kind == game.Piles {
		most = a.shape.Count
	}
	if a.bound.Count > 0 {
		most = min(most, a.bound.Count)
	}
	return most
}

// put sets item i to x if that is within its limits.
func (a *Aimer) put(p game.Position, i int, x int64) bool {
	if low, high := a.limits(i); x < low || x > high {
		return false
	}
	p.Items[i] = x
	return true
}

// nudge moves p to a neighbour.
func (a *Aimer) nudge(p game.Position) {
	i := a.index(p)
	step := int64(1)
	if !a.shape.IsBoard() && a.oneIn(3) {
		step = pick(a, []int64{2, 3, 1 << a.random.IntN(62), a.constant()})
	}
	if a.oneIn(2) {
		step = -step
	}
	if !a.put(p, i, p.Items[i]+step) {
		a.put(p, i, p.Items[i]-step)
	}
}

// index chooses an item, with a liking for the ends of a long list.
func (a *Aimer) index(p game.Position) int {
	n := len(p.Items)
	if n > 4 && a.oneIn(3) {
		return pick(a, []int{0, 1, n - 2, n - 1})
	}
	return a.random.IntN(n)
}

func (a *Aimer) oneIn(n int) bool { return a.random.IntN(n) == 0 }

func pick[T any](a *Aimer, choices []T) T { return choices[a.random.IntN(len(choices))] }

func clone(p game.Position) game.Position {
	return game.Position{Items: slices.Clone(p.Items), Cols: p.Cols}
}

package counting

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/find/counts"
	"github.com/dabiao/dabiao/internal/law/arith"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// cheap is a cost that is too small to count.
	cheap = work.Millisecond / 4
	// mostGrowth bounds how much costlier than the last a case is expected to be.
	mostGrowth = 12
	// costWeight sets the cost of a case against its size: one that takes a second waits for a cheap one of 250 by 2.
	costWeight = 64
	// fewNegative is the most negative numbers that are listed. A longer range is listed from 0.
	fewNegative = 8
	// patience is how many answers may come without a number, in a problem of counts.
	patience = 12
	// unitsPerVisit is what it takes to choose a case, even one that breaks a limit.
	unitsPerVisit = 1000
)

// An offset is how far each number of a case lies above its least.
type offset [counts.MaxArity]int64

// A gatherer asks for cases outward from the least, the cheapest first. With several numbers its cases reach far
// along each, where laws of digits show, and fill a box around the corner.
type gatherer struct {
	*draft.Table
	axes         []inputs.Axis
	modulusField int

	settled  map[offset]visit // those that have been asked, or passed over
	starts   offset           // the least of each number, where that is negative
	frontier []visit

	// Where the modulus is read: the least that it may be, and whether it must be prime.
	leastModulus int64
	primeModulus bool
}

type visit struct {
	offset
	cost   int64 // expected, until it is settled
	answer string
	flat   int // how many cases just below it have had one answer
}

// priority is low for a case that is cheap, small, and not just one more of a stretch of equal answers.
func (v visit) priority() float64 {
	size := float64(cheap)
	for _, x := range v.offset {
		size *= float64((x + 1) * (x + 1))
	}
	return (size + costWeight*float64(v.cost)) * float64(1+v.flat)
}

func newGatherer(p problem.Problem, axes []inputs.Axis, modulusField int) *gatherer {
	return &gatherer{Table: draft.NewTable(p), axes: axes, modulusField: modulusField, settled: map[offset]visit{}, frontier: []visit{{}}}
}

// gather goes on until there are so many samples, or the next is past the budget, or the answers are no numbers.
func (g *gatherer) gather(b *work.Budget, count int) {
	for len(g.Samples) < count && len(g.frontier) > 0 && g.Err == nil && b.Spend(unitsPerVisit) == nil {
		if len(g.Samples) == patience && !slices.ContainsFunc(g.Samples, func(s draft.Sample) bool { return numbersIn(s.Answer) != nil }) {
			return
		}
		next := slices.MinFunc(g.frontier, func(a, b visit) int { return cmp.Compare(a.priority(), b.priority()) })
		if next.cost > b.Left() {
			return
		}
		place, share := slices.Index(g.frontier, next), b.Share(b.Left())
		c, valid := g.build(share, next.offset)
		answer, answered := problem.Answer(nil), false
		if valid {
			answer, answered = g.Ask(share, c)
		}
		if !answered && share.Err() != nil {
			g.frontier[place].cost = max(next.cost, share.Spent())
			return
		}
		g.frontier = slices.Delete(g.frontier, place, place+1)
		if answered {
			g.settle(visit{offset: next.offset, cost: share.Spent(), answer: answer.String()})
		} else if !valid {
			g.settle(visit{offset: next.offset})
		}
	}
}

// settle records a case, and opens each next one that has no neighbour below it left.
func (g *gatherer) settle(done visit) {
	for axis := range g.axes {
		if last := g.settled[done.moved(axis, -1)]; last.answer == done.answer && done.answer != "" {
			done.flat = max(done.flat, last.flat+1)
		}
	}
	g.settled[done.offset] = done
	for axis, own := range g.axes {
		if next, ready := g.expected(done.moved(axis, 1)); ready && g.starts[axis]+next.offset[axis] <= own.Limit {
			g.frontier = append(g.frontier, next)
		}
	}
}

func (o offset) moved(axis int, by int64) offset {
	o[axis] += by
	return o
}

// expected continues the growth of the costs along each axis.
func (g *gatherer) expected(at offset) (next visit, ready bool) {
	next = visit{offset: at, flat: math.MaxInt}
	for axis := range g.axes {
		if at[axis] == 0 {
			continue
		}
		last, settled := g.settled[at.moved(axis, -1)]
		if !settled {
			return next, false
		}
		growth := min(float64(last.cost+cheap)/float64(g.settled[at.moved(axis, -2)].cost+cheap), mostGrowth)
		next.cost, next.flat = max(next.cost, int64(float64(last.cost)*max(growth, 1))), min(next.flat, last.flat)
	}
	return next, true
}

var errNoInteger = errors.New("the field is no integer")

// build makes the case at an offset, unless it breaks a limit or a promise.
func (g *gatherer) build(b *work.Budget, at offset) (problem.Case, bool) {
	axis := 0
	c, err := g.Problem.Build(b, func(field int, t problem.Type) (problem.Value, error) {
		low, high := t.Bounds()
		switch {
		case t.Kind != problem.Int:
			g.Err = errNoInteger
			return nil, errNoInteger
		case field == g.modulusField:
			return problem.Number(greatestPrime(low, high)), nil
		case low < -fewNegative && high > 0:
			low = 0
		}
		g.starts[axis] = min(low, 0)
		axis++
		return problem.Number(low + at[axis-1]), nil
	})
	if g.Problem.Spec().Cases.Named {
		c.Number = draft.CaseNumber
	}
	if err == nil && g.modulusField != noField && len(g.Samples) == 0 {
		g.probeModulus(b, c)
	}
	return c, err == nil
}

// greatestPrime returns that within some limits, or else the upper one.
func greatestPrime(low, high int64) int64 {
	for n := high; n >= max(low, 2); n-- {
		if arith.IsPrime(uint64(n)) {
			return n
		}
	}
	return high
}

// probeModulus learns what the file promises of a modulus that it reads, by trying composite ones in a valid case.
func (g *gatherer) probeModulus(b *work.Budget, c problem.Case) {
	const tries = 60
	g.primeModulus = true
	for below := range int64(tries) {
		var tried int64
		_, err := g.Problem.Build(b, func(field int, t problem.Type) (problem.Value, error) {
			if field != g.modulusField {
				return c.Values[field], nil
			}
			low, high := t.Bounds()
			g.leastModulus, tried = low, high-below
			return problem.Number(tried), nil
		})
		g.primeModulus = g.primeModulus && (err != nil || arith.IsPrime(uint64(tried)))
	}
}

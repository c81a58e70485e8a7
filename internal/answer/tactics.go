package answer

import (
	"cmp"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/aim"
	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	endTurns   = 128 // where values are periodic, a winning move lies within a period of either end
	mostGauges = 24  // of a law's comparisons; the outermost come first
	fewItems   = 64  // with more, a probe costs so much that a bisection starts from the two ends alone
)

// tactics returns the ways to steer towards a position that the law calls lost, the likeliest first.
func (m *mover) tactics() []tactic {
	var tactics []tactic
	if inverse := m.newInverse(); inverse != nil && m.states == nil {
		tactics = append(tactics, func(l *line) { l.aimAtPile(inverse) })
	}
	guide := cmp.Or(m.states, &m.oracle).law
	if guide.Value != nil {
		tactics = append(tactics, seekingZero(gauge{m.readGrundy, sharesNoHighBit}))
	}
	var differences []tactic
	for gap, xor := range aim.Comparisons(guide, mostGauges) {
		tactics = append(tactics, seekingZero(gauge{m.reader(xor), sharesNoHighBit}))
		differences = append(differences, seekingZero(gauge{m.reader(gap), changesSign}))
	}
	return slices.Concat(tactics, []tactic{(*line).tryEnds}, differences)
}

func seekingZero(g gauge) tactic { return func(l *line) { l.findZeros(g, l.marks()) } }

func (l *line) tryEnds() {
	l.scan(0, endTurns)
	l.scan(l.turns-endTurns, l.turns)
	l.scan(l.turns/2-endTurns/2, l.turns/2+endTurns/2)
}

// marks returns the turns from which a bisection starts: the ends, and every power of two away from them.
func (l *line) marks() []int64 {
	last := l.turns - 1
	marks := []int64{0, last}
	for step := int64(shortLoop); step > 0 && step < last && len(l.parts[l.index]) <= fewItems; step *= 2 {
		marks = append(marks, step, last-step)
	}
	slices.Sort(marks)
	return slices.Compact(marks)
}

// readGrundy reads the Grundy value of the whole sum.
func (m *mover) readGrundy(left []game.State) int64 {
	if w := m.ofStates(m.ctx, m.after(left), true); w.grundy != nil && w.grundy.IsInt64() {
		return w.grundy.Int64()
	}
	return math.MaxInt64
}

// reader returns what reads an expression of the law. A value past 64 bits keeps only its sign.
func (m *mover) reader(e *law.Evaluator) func([]game.State) int64 {
	return func(left []game.State) int64 {
		if len(left) != 1 {
			return math.MaxInt64
		}
		p, ok := m.positionOf(left[0])
		if !ok {
			return math.MaxInt64
		}
		if value, ok := e.Value(p); ok {
			return value
		} else if value := e.BigValue(p); value != nil && value.Sign() < 0 {
			return math.MinInt64
		}
		return math.MaxInt64
	}
}

// aimAtPile sees which pile the line lowers, and steers to each size at which that pile would cancel the others.
func (l *line) aimAtPile(inverse *inverse) {
	before := l.parts[l.index]
	piles := l.probe(l.turns/2, func(left []game.State) int64 { return loweredPile(before, left) }).readings
	total := sumOf(l.parts[l.index : l.index+1])
	change := func(left []game.State) int64 { return sumOf(left) - total }
	reach := append(l.probe(0, change).readings, l.probe(l.turns-1, change).readings...)
	if len(reach) == 0 {
		return
	}
	for _, pile := range slices.Compact(piles) {
		for _, size := range inverse.targets(l.ctx, pile) {
			if size-pile >= slices.Min(reach) && size-pile <= slices.Max(reach) {
				miss := func(left []game.State) int64 { return change(left) - (size - pile) }
				l.findZeros(gauge{miss, changesSign}, []int64{0, l.turns - 1})
			}
		}
	}
}

// loweredPile returns the last pile that a move changed. Among sorted piles that is the one which it lowered.
func loweredPile(before game.State, left []game.State) int64 {
	i := len(before) - 1
	if len(left) == 1 {
		for j := len(left[0]) - 1; i > 0 && j >= 0 && before[i] == left[0][j]; j-- {
			i--
		}
	}
	return before[i]
}

// sumOf may overflow, which does the difference of two sums no harm.
func sumOf(parts []game.State) (sum int64) {
	for _, part := range parts {
		for _, item := range part {
			sum += item
		}
	}
	return sum
}

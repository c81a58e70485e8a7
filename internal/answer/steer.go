package answer

import (
	"math/bits"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// The rules list their moves in loops, and a game.Seeker runs only those turns of a loop that it is told to.
// Whatever turn is chosen, its moves are legal. So a tactic is free to guess: a bad guess costs only time.

const (
	shortLoop  = 64   // a loop of so few turns is run whole
	firstLines = 8    // among many piles, about this many are tried first
	denser     = 16   // and then this many times as many, until all are
	zeroProbes = 4096 // a bisection through 64 bits may follow a false trail at each of them
	closeTurns = 4    // around a crossing, every turn is tried: a gauge need only be nearly monotone
)

// A line is one long loop of the rules, entered once.
type line struct {
	*mover
	turns int64
	run   func(turn int64) bool

	visit func(left []game.State) // is shown the moves of the current turn
}

// A tactic tries the turns of a line that it has hopes of.
type tactic func(*line)

// bySteering tries each tactic on a few of the piles, and then on more of them.
func (m *mover) bySteering() {
	seeker, ok := m.rules.(game.Seeker)
	if !ok || m.law == nil || m.spec.Shape.IsBoard() {
		return
	}
	tactics := m.tactics()
	for stride := int64(len(m.parts[m.index])) / firstLines; ; stride /= denser {
		for _, try := range tactics {
			if long := m.steer(seeker, stride|1, try); m.over() || !long && stride <= 1 {
				return
			}
		}
		if stride <= 1 {
			return
		}
	}
}

// steer walks the moves once, with a tactic for the loops of one item in every stride.
// It reports whether any of those loops was long.
func (m *mover) steer(seeker game.Seeker, stride int64, try tactic) (long bool) {
	state := m.parts[m.index]
	var current *line
	depth := 0
	loop := func(turns int64, run func(int64) bool) {
		l, outer := &line{mover: m, turns: turns, run: run}, current
		depth++
		switch items := int64(len(state)); {
		case depth == 1 && (turns == items || turns == items-1):
			// Presumably a loop over the piles. The last are the largest, and so the likeliest to hold a winning move.
			for turn := turns - 1; turn >= 0; turn -= stride {
				l.scan(turn, turn)
			}
		case turns <= shortLoop:
			l.scan(0, turns-1)
		default:
			current, long = l, true
			try(l)
			current = outer
		}
		depth--
	}
	m.ended(seeker.MovesAmong(m.ctx, state, loop, func(left []game.State) bool {
		if current != nil && current.visit != nil {
			current.visit(left)
		}
		return m.consider(left)
	}))
	return long
}

// scan runs the turns from first to last, as far as there are such.
func (l *line) scan(first, last int64) {
	for turn := max(0, first); turn <= min(last, l.turns-1) && !l.over(); turn++ {
		if !l.run(turn) {
			return
		}
	}
}

// A gauge measures what a move leaves. A winning move is hoped for where it reads 0.
type gauge struct {
	read func(left []game.State) int64

	// mayVanish says whether 0 can lie between two readings, if the gauge is monotone in its own sense.
	mayVanish func(a, b int64) bool
}

// changesSign suits a difference.
func changesSign(a, b int64) bool { return a < 0 != (b < 0) || a > 0 != (b > 0) }

// sharesNoHighBit suits c ^ f(turn) with f monotone: the high bits that f has at both ends, it has all along.
func sharesNoHighBit(a, b int64) bool { return a != b && a>>bits.Len64(uint64(a^b)) == 0 }

// A probe has the readings at one turn: one for each move of that turn.
type probe struct {
	turn     int64
	readings []int64
}

func (l *line) probe(turn int64, read func([]game.State) int64) probe {
	p := probe{turn: turn}
	l.visit = func(left []game.State) { p.readings = append(p.readings, read(left)) }
	l.scan(turn, turn)
	l.visit = nil
	return p
}

// findZeros looks for the zeros of a gauge between the given turns, which rise.
func (l *line) findZeros(g gauge, marks []int64) {
	fuel := zeroProbes
	var bisect func(move int, low, high probe)
	bisect = func(move int, low, high probe) {
		if move >= min(len(low.readings), len(high.readings)) || !g.mayVanish(low.readings[move], high.readings[move]) {
			return
		}
		if fuel--; fuel < 0 || high.turn-low.turn <= closeTurns {
			if fuel >= 0 {
				l.scan(low.turn-closeTurns, high.turn+closeTurns)
			}
			return
		}
		middle := l.probe(low.turn+(high.turn-low.turn)/2, g.read)
		halves := [][2]probe{{low, middle}, {middle, high}}
		if high.readings[move] < low.readings[move] {
			halves[0], halves[1] = halves[1], halves[0]
		}
		for _, half := range halves {
			bisect(move, half[0], half[1])
		}
	}
	low := l.probe(marks[0], g.read)
	for _, mark := range marks[1:] {
		high := l.probe(mark, g.read)
		for move := range low.readings {
			bisect(move, low, high)
		}
		low = high
	}
}

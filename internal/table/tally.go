package table

import (
	"math/bits"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// inPlay marks a node whose value is being worked out. A move to such a node closes a cycle.
const inPlay = game.SuddenLose - 1

// smallValues is how many Grundy numbers a tally holds.
const smallValues = 64

// A tally is the set of values that a state's moves reach, but for large Grundy numbers.
type tally struct {
	small uint64 // bit v for Grundy number v
	words uint8  // bit -v for each value v that is not a Grundy number
}

func (t *tally) add(v game.Value) {
	if v >= 0 {
		t.small |= 1 << uint64(v)
	} else {
		t.words |= 1 << uint64(-v)
	}
}

func (t tally) has(word game.Value) bool { return t.words>>uint64(-word)&1 != 0 }

func (t tally) reachesLoss() bool {
	return t.small&1 != 0 || t.has(game.Lose) || t.has(game.SuddenLose)
}

// settled reports whether further moves can change nothing that is wanted.
func (t tally) settled(exact bool) bool { return t.has(game.SuddenLose) || !exact && t.reachesLoss() }

// value returns the value of a state whose moves are all in t, or that is settled.
// It gives smallValues for a Grundy number at least that large.
func (t tally) value(exact, misere bool) game.Value {
	const bare = 1<<-game.Win | 1<<-game.Lose | 1<<-game.Draw | 1<<-inPlay
	switch {
	case misere && t == tally{}:
		return game.Win
	case t.has(game.SuddenLose) && !misere:
		return game.SuddenWin
	case exact && t.words&bare == 0:
		return game.Value(bits.TrailingZeros64(^t.small))
	case t.reachesLoss():
		return game.Win
	case t.has(game.Draw):
		return game.Draw
	case exact || misere || t.has(inPlay):
		return game.Lose
	}
	return 0 // no move reaches 0, so the mex is known though the Grundy numbers of the moves are not
}

// A valueSet is a set of Grundy numbers that empties in constant time.
type valueSet struct {
	stamps []uint64 // round+1 where a value is in the set
	round  uint64
}

func (s *valueSet) clear() { s.round++ }

func (s *valueSet) add(v game.Value) {
	if missing := int(v) + 1 - len(s.stamps); missing > 0 {
		s.stamps = append(s.stamps, make([]uint64, missing)...)
	}
	s.stamps[v] = s.round + 1
}

// leastMissing returns the least value, from the given one on, that is not in the set.
func (s *valueSet) leastMissing(from game.Value) game.Value {
	for int(from) < len(s.stamps) && s.stamps[from] == s.round+1 {
		from++
	}
	return from
}

package words

import (
	"math/big"
	"slices"

	"github.com/dabiao/dabiao/internal/verify/proof/bdd"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
)

// mostPlaces bounds the digits of a word. 64 bits take 92 Fibonacci digits.
const mostPlaces = 128

// A word is an offset plus the weights of those of its digits that are 1.
// In binary the offset is 0 or minus the top weight, so that the digits are those of two's complement, but for the top.
type word struct {
	offset    *big.Int
	weights   []*big.Int  // lowest first, and then the two that would come next
	levels    []bdd.Level // lowest first
	fibonacci bool
	within    bdd.Node // the interval, in proper spellings
}

// Small words come first in the order, where each value leads to a diagram of its own. At the end, every diagram
// above them would have to keep all their values apart.
func levelOf(number, place int, small bool) bdd.Level {
	if small {
		return bdd.At(mostPlaces-1-place, number)
	}
	return bdd.At(2*mostPlaces-1-place, number)
}

func placeOf(level bdd.Level) int { return mostPlaces - 1 - int(level/bdd.MostWords)%mostPlaces }

// word returns that of a variable.
func (s *Space) word(v *logic.Term) *word {
	if w := s.words[v]; w != nil {
		return w
	}
	w := &word{offset: new(big.Int), weights: []*big.Int{big.NewInt(1), big.NewInt(2)}, fibonacci: s.fibonacci && !v.IsSmall()}
	if v.Lo.Sign() < 0 {
		w.offset.Lsh(big.NewInt(-1), uint(max(new(big.Int).Not(v.Lo).BitLen(), v.Hi.BitLen())))
	}
	most := new(big.Int).Sub(v.Hi, w.offset)
	if v.Lo.Sign() < 0 && v.Hi.Sign() < 0 {
		most.Neg(w.offset)
	}
	for place := 0; place == 0 || w.weights[place].Cmp(most) <= 0; place++ {
		if place == mostPlaces || len(s.words) == bdd.MostWords {
			logic.Stop("there are too many digits")
		}
		next := new(big.Int).Lsh(w.weights[place+1], 1)
		if w.fibonacci {
			next.Add(w.weights[place], w.weights[place+1])
		}
		w.weights, w.levels = append(w.weights, next), append(w.levels, levelOf(len(s.words), place, v.IsSmall()))
	}
	s.words[v] = w
	above, below := linear{constant: v.Lo}, linear{constant: new(big.Int).Neg(v.Hi)}
	above.add(big.NewInt(-1), w)
	below.add(big.NewInt(1), w)
	w.within = s.And(s.spelling(w), s.And(s.atMostZero(above), s.atMostZero(below)))
	return w
}

// spelling returns where no two Fibonacci digits in a row are 1.
func (s *Space) spelling(w *word) bdd.Node {
	free, afterOne := bdd.True, bdd.True
	for i := 0; w.fibonacci && i < len(w.levels); i++ {
		free, afterOne = s.Branch(w.levels[i], free, afterOne), s.Branch(w.levels[i], free, bdd.False)
	}
	return free
}

// spelled returns where a word has the digits of a number within its interval.
func (s *Space) spelled(w *word, n *big.Int) bdd.Node {
	s.pool.Spend(int64(4 * len(w.levels)))
	rest, ones := new(big.Int).Sub(n, w.offset), make([]bool, len(w.levels))
	for place := range slices.Backward(w.levels) {
		if rest.Cmp(w.weights[place]) >= 0 {
			ones[place] = true
			rest.Sub(rest, w.weights[place])
		}
	}
	point := bdd.True
	for place, level := range w.levels {
		if ones[place] {
			point = s.Branch(level, bdd.False, point)
		} else {
			point = s.Branch(level, point, bdd.False)
		}
	}
	return point
}

// helper returns the variable that stands for a term.
func (s *Space) helper(t *logic.Term) *logic.Term {
	if t.Op == logic.Var {
		return t
	}
	if s.helpers[t] == nil {
		s.helpers[t] = s.pool.Var(t.Lo, t.Hi)
	}
	return s.helpers[t]
}

func (s *Space) wordFor(t *logic.Term) *word { return s.word(s.helper(t)) }

// bit returns where a bit of a term's two's complement is 1. Its word must be binary.
func (s *Space) bit(t *logic.Term, place int) bdd.Node {
	if t.IsConst() {
		return bdd.Node(t.Const.Bit(place))
	}
	switch w := s.wordFor(t); {
	case w.offset.Sign() < 0 && place >= len(w.levels)-1:
		return s.Not(s.Bit(w.levels[len(w.levels)-1]))
	case place < len(w.levels):
		return s.Bit(w.levels[place])
	}
	return bdd.False
}

// isBinary reports whether bit can read all of some terms.
func (s *Space) isBinary(terms ...*logic.Term) bool {
	return !s.fibonacci || !slices.ContainsFunc(terms, func(t *logic.Term) bool { return !t.IsConst() && !t.IsSmall() })
}

// steps returns the set that is leaf(i) where a word has passed i of some starts.
func (s *Space) steps(w *word, starts []int64, leaf func(i int) bdd.Node) bdd.Node {
	passed := func(n *big.Int) int {
		at, _ := slices.BinarySearchFunc(starts, n, func(start int64, n *big.Int) int {
			if big.NewInt(start).Cmp(n) <= 0 {
				return -1
			}
			return 1
		})
		return at
	}
	// The digits above a place leave the word from first to last.
	var below func(place int, first, last *big.Int) bdd.Node
	below = func(place int, first, last *big.Int) bdd.Node {
		const unitsPerNode = 40
		s.pool.Spend(unitsPerNode)
		if passed(first) == passed(last) {
			return leaf(passed(first))
		}
		middle := new(big.Int).Add(first, w.weights[place])
		if middle.Cmp(last) > 0 {
			return below(place-1, first, last)
		}
		high := below(place-1, middle, last)
		return s.If(s.Bit(w.levels[place]), high, below(place-1, first, new(big.Int).Sub(middle, big.NewInt(1))))
	}
	last := new(big.Int).Add(w.offset, w.weights[len(w.levels)])
	return below(len(w.levels)-1, w.offset, last.Sub(last, big.NewInt(1)))
}

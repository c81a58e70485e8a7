package table

import (
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// together is scratch space for parts that are searched as one state: under misère play, or among cycles.
type together struct {
	parts, others, key []int64 // refs among the parts
	stopped            bool
}

// What probe can find in a part, beside the values of endings.
const (
	spentPart game.Value = iota // it has no move, and so no bearing on the sum
	livePart
)

// findTogether returns the node for the parts with the given refs, and some more.
func (s *Search) findTogether(refs []int64, more []game.State) node {
	key := append(s.together.key[:0], refs...)
	for _, part := range more {
		s.weigh(part)
		if r := s.parts.find(part); s.parts.get(r) != spentPart {
			key = append(key, int64(r))
		}
	}
	slices.Sort(key)
	s.together.key = key
	s.work += int64(len(key) / itemsPerStep)
	return sumNode | node(s.sums.find(key))
}

// probe returns the value of a part's ending, or else says whether it has a move.
func (s *Search) probe(r ref) game.Value {
	if v := s.parts.get(r); v != game.Unknown {
		return v
	}
	v := spentPart
	s.state = s.parts.items(r, s.state)
	if ending := s.moves(s.state, func([]game.State) bool { v = livePart; return false }); ending != game.PlayOn {
		v = endingValues[ending]
	}
	if s.err == nil {
		s.parts.set(r, v)
	}
	return v
}

// scanTogether visits the moves of a sum: each is a move in one part.
func (s *Search) scanTogether() game.Ending {
	t := &s.together
	t.parts = s.sums.items(ref(s.now.node), t.parts)
	var found tally
	t.parts = slices.DeleteFunc(t.parts, func(r int64) bool {
		v := s.probe(ref(r))
		found.add(v)
		return v == spentPart
	})
	for _, ending := range []game.Ending{game.EndLose, game.EndWin, game.EndDraw} {
		if found.has(endingValues[ending]) {
			return ending
		}
	}
	t.stopped = false
	for i := 0; i < len(t.parts) && !t.stopped && s.err == nil; i++ {
		if i == 0 || t.parts[i] != t.parts[i-1] {
			t.others = append(append(t.others[:0], t.parts[:i]...), t.parts[i+1:]...)
			s.state = s.parts.items(ref(t.parts[i]), s.state)
			s.moves(s.state, s.partVisitor)
		}
	}
	return game.PlayOn
}

func (s *Search) visitInPart(parts []game.State) bool {
	goOn := s.charge(1) && (len(parts) < 2 || s.note(&s.sawSplit)) && s.reach(s.findTogether(s.together.others, parts))
	s.together.stopped = !goOn
	return goOn
}

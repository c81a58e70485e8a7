package table

import (
	"fmt"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A node names something that has a value: a cell of a table, unless one of the bits below says otherwise.
type node uint64

const (
	stateNode node = 1 << (60 + iota) // a ref among the states
	sumNode                           // a ref among the sums
)

// itemsPerStep is how many items of a state take about as long to handle as one move.
const itemsPerStep = 32

// nodes is where a search keeps values.
type nodes struct {
	store  *store // the table that is being filled, where its positions are states; or nil
	states memo   // other states
	sums   memo   // parts that are searched together, each a sorted list of refs among the parts
	parts  memo   // the states in those sums, each with what probe found
}

func (m *nodes) bytes() int64 {
	bytes := m.states.bytes() + m.sums.bytes() + m.parts.bytes()
	if m.store != nil {
		bytes += m.store.held()
	}
	return bytes
}

func (s *Search) find(state game.State) node {
	if s.store != nil {
		p, ok := game.Position{Items: state}, true
		if s.spec.Shape.Kind >= game.Row {
			p, ok = s.game.Position(state)
		}
		if i, inside := s.store.index(p); ok && inside {
			return node(i)
		}
	}
	s.weigh(state)
	return stateNode | node(s.states.find(state))
}

// weigh counts the work of a long state, and ends a search whose states grow without bound. Memory alone would end
// it too, but only after a time that goes by the square of their length.
func (s *Search) weigh(state game.State) {
	const leastLimit, bytesForAnItem, timesTheFirst = 1 << 10, 1 << 17, 4
	s.work += int64(len(state) / itemsPerStep)
	if len(state) <= leastLimit {
		return
	}
	if most := timesTheFirst*s.longestAsked + int(s.options.memory()/bytesForAnItem); len(state) > most {
		s.fail(&game.LimitError{
			What: fmt.Sprintf("a state has grown past the limit of %d items (is the game endless?)", max(most, leastLimit)),
			Flag: "--memory",
		})
		s.nextLook = 0
	}
}

func (s *Search) get(n node) game.Value {
	switch {
	case n < stateNode:
		return s.store.get(int64(n))
	case n < sumNode:
		return s.states.get(ref(n))
	}
	return s.sums.get(ref(n))
}

func (s *Search) set(n node, v game.Value) {
	switch {
	case n < stateNode:
		if err := s.store.set(int64(n), v); err != nil {
			s.store.put(int64(n), game.Unknown)
			s.fail(err)
		}
	case n < sumNode:
		s.states.set(ref(n), v)
	default:
		s.sums.set(ref(n), v)
	}
}

// stateOf returns the state of a node that is not a sum. It is valid until the next call.
func (s *Search) stateOf(n node) game.State {
	if n >= stateNode {
		s.state = s.states.items(ref(n), s.state)
		return s.state
	}
	p := s.store.position(int64(n), s.state)
	if s.state = p.Items; p.Cols == 0 {
		return s.state
	}
	parts, err := s.game.Start(p)
	if !s.fail(err) {
		return nil
	}
	return parts[0]
}

// cancelPairs drops equal parts two by two: under normal play the second player copies each move in the twin.
// That fails where a move can end the whole game, or play can cycle, which only a game that splits rules out.
func (s *Search) cancelPairs(parts []node) []node {
	if !s.spec.NoEndings || !s.sawSplit {
		return parts
	}
	slices.Sort(parts)
	kept := parts[:0]
	for _, n := range parts {
		if last := len(kept) - 1; last >= 0 && kept[last] == n {
			kept = kept[:last]
		} else {
			kept = append(kept, n)
		}
	}
	return kept
}

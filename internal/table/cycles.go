package table

import "github.com/dabiao/dabiao/internal/problem/game"

// cycles finds the strongly connected components of play as the search goes, by Gabow's path-based method.
// A node that can reach one still in play stays in play itself, until its whole component has been searched.
// So a draw is declared only where nothing is left unexplored.
type cycles struct {
	members stack[member] // the nodes in play, in the order of their frames
	path    stack[uint32] // the place among the members of each frame
	roots   stack[uint32] // the places at which components may begin
	edges   stack[edge]   // the moves between members, in the order of their components
	places  map[node]uint32
}

type member struct {
	node  node
	value int32 // once its frame is gone: its value if every move to a member reached a win
}

type edge struct{ from, to uint32 }

func (c *cycles) enter(n node) {
	place := uint32(c.members.len)
	c.members.push(member{node: n})
	c.path.push(place)
	c.roots.push(place)
	if c.places != nil {
		c.places[n] = place
	}
}

// link records a move from the top frame to a node in play.
func (s *Search) link(n node) {
	if !s.note(&s.sawCycle) {
		return
	}
	c := &s.cycles
	if c.places == nil { // games without cycles never pay for this map
		c.places = map[node]uint32{}
		for i := range c.members.len {
			c.places[c.members.at(i).node] = uint32(i)
		}
	}
	to := c.places[n]
	c.edges.push(edge{*c.path.top(), to})
	for *c.roots.top() > to {
		c.roots.len--
	}
}

// leave ends the top frame, whose moves give it the value v, and values its component if that is now whole.
func (s *Search) leave(v game.Value) {
	c := &s.cycles
	place := *c.path.top()
	c.path.len--
	c.members.at(int(place)).value = int32(v)
	if *c.roots.top() != place {
		return
	}
	c.roots.len--
	if c.edges.len > 0 && c.edges.top().from >= place {
		if !s.wantsExact() || !c.keepOnlySudden(place) {
			c.retrograde(place)
		}
	}
	for ; c.members.len > int(place); c.members.len-- {
		m := c.members.top()
		s.set(m.node, game.Value(m.value))
		if c.places != nil {
			delete(c.places, m.node)
		}
	}
}

// keepOnlySudden forgets the rest of a component in which some member ends the game by its next move, and reports
// whether it did. No cycle runs through such a member, so a second search may find Grundy numbers for the rest.
func (c *cycles) keepOnlySudden(root uint32) (found bool) {
	for i := int(root); i < c.members.len && !found; i++ {
		found = c.members.at(i).value == int32(game.SuddenWin)
	}
	for i := int(root); i < c.members.len && found; i++ {
		if m := c.members.at(i); m.value != int32(game.SuddenWin) {
			m.value = int32(game.Unknown)
		}
	}
	for found && c.edges.len > 0 && c.edges.top().from >= root {
		c.edges.len--
	}
	return found
}

// retrograde values the component that begins at root, backward from the members whose values are sure.
func (c *cycles) retrograde(root uint32) {
	count := c.members.len - int(root)
	value := func(i uint32) *int32 { return &c.members.at(int(root + i)).value }
	open, first, sources := c.takeEdges(root, count)
	var sure []uint32
	for i := range uint32(count) {
		switch v := game.Value(*value(i)).Outcome(); {
		case v == game.Win || v == game.Lose && open[i] == 0:
			open[i] = 0
			sure = append(sure, i)
		case v == game.Draw:
			open[i]++ // a move to a draw outside the component is never closed
		}
	}
	for next := 0; next < len(sure); next++ {
		i := sure[next]
		loses := game.Value(*value(i)).Outcome() == game.Lose
		for _, from := range sources[first[i]:first[i+1]] {
			if open[from] == 0 {
				continue
			}
			if open[from]--; loses {
				open[from], *value(from) = 0, int32(game.Win)
			}
			if open[from] == 0 {
				sure = append(sure, from)
			}
		}
	}
	for i, moves := range open {
		if moves > 0 {
			*value(uint32(i)) = int32(game.Draw)
		}
	}
}

// takeEdges pops the edges of a component, and numbers its members from 0. It returns how many moves each has,
// and those with a move to member i as sources[first[i]:first[i+1]].
func (c *cycles) takeEdges(root uint32, count int) (moves, first, sources []uint32) {
	moves, first = make([]uint32, count), make([]uint32, count+1)
	end := c.edges.len
	for ; c.edges.len > 0 && c.edges.top().from >= root; c.edges.len-- {
		e := c.edges.top()
		moves[e.from-root]++
		first[e.to-root]++
	}
	for i := range count {
		first[i+1] += first[i]
	}
	sources = make([]uint32, end-c.edges.len)
	for i := c.edges.len; i < end; i++ {
		e := c.edges.at(i)
		first[e.to-root]--
		sources[first[e.to-root]] = e.from - root
	}
	return moves, first, sources
}

func (c *cycles) release() {
	c.members.release()
	c.path.release()
	c.roots.release()
	c.edges.release()
	c.places = nil
}

// bytes returns the memory held, and that which retrograde will need.
func (c *cycles) bytes() int64 {
	const perPlace = 56
	return c.members.bytes() + c.path.bytes() + c.roots.bytes() + c.edges.bytes()*3/2 + perPlace*int64(len(c.places))
}

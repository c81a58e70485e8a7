package table

import (
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A scan of a state's moves tallies those whose values are known, and sets the others aside as goals. It stops at
// firstGoals of them, and each further scan of that state at 4 times as many. So a deep line of play holds few goals,
// and a state with 10^18 moves can still be settled by one of its first.
const firstGoals = 32

// A goal is a node that a frame waits for.
type goal uint64

// partGoal marks a part of a split. Its Grundy number is needed, and is no move's value by itself.
const partGoal goal = 1 << 63

// A frame is a node on the line of play.
type frame struct {
	node node
	tally
	goals uint32 // how many of the top goals are its own
	scans uint8
	exact bool // its Grundy number is wanted
	again bool // it needs another scan when its goals are met
}

// walk is the state of the depth-first search.
type walk struct {
	frames  stack[frame]
	goals   stack[goal]
	deepest int // the most frames so far
	opened  int64

	// The scan in hand.
	now     frame
	waiting []goal
	loops   []node   // the nodes in play that it has moves to
	large   valueSet // the values that its tally cannot hold

	visitor, partVisitor func([]game.State) bool // bound once, since binding allocates
	state                game.State
	unknown              []node
	together             together
}

// needs reports whether a node that holds v must be searched. Without cycles or draws, Win is a search cut short.
func (s *Search) needs(v game.Value, exact bool) bool {
	return v == game.Unknown || v == game.Win && exact && !s.sawCycle && !s.sawDraw
}

// solve returns the value of root, or Unknown with s.err set.
func (s *Search) solve(root node, exact bool) game.Value {
	for s.err == nil && s.needs(s.get(root), exact) {
		s.open(root, exact)
		for s.err == nil && s.frames.len > 0 {
			s.step()
		}
	}
	if s.err != nil {
		s.abandon()
		return game.Unknown
	}
	return s.get(root)
}

// open values n at once if its moves are known, and otherwise gives it a frame.
func (s *Search) open(n node, exact bool) {
	s.now = frame{node: n, exact: exact}
	s.opened++
	v := s.scan()
	switch {
	case s.err != nil:
	case v != game.Unknown:
		s.set(n, v)
	case len(s.waiting) == 0 && len(s.loops) == 0:
		s.set(n, s.valueOf(&s.now))
	default:
		s.set(n, inPlay)
		s.frames.push(s.now)
		s.deepest = max(s.deepest, s.frames.len)
		s.cycles.enter(n)
		s.adoptScan()
	}
}

// step advances the top frame.
func (s *Search) step() {
	f := s.frames.top()
	for f.goals > 0 && !f.settled(f.exact) {
		g := *s.goals.top()
		n, isPart := node(g&^partGoal), g&partGoal != 0
		v := s.get(n)
		if s.needs(v, f.exact || isPart) {
			s.open(n, f.exact || isPart)
			return
		}
		s.goals.len--
		f.goals--
		if v == inPlay {
			s.link(n)
		}
		if !isPart {
			f.add(v)
		}
	}
	// Large values are not kept from scan to scan, so a large mex needs a scan that waits for nothing.
	if !f.settled(f.exact) && (f.again || f.value(f.exact, s.misere) == smallValues) {
		s.now = frame{node: f.node, exact: f.exact, scans: f.scans}
		s.scan()
		*f = s.now
		if s.adoptScan(); s.err != nil || f.goals > 0 {
			return
		}
	}
	s.goals.len -= int(f.goals)
	s.frames.len--
	s.leave(s.valueOf(f))
}

// adoptScan gives the top frame what the last scan set aside.
func (s *Search) adoptScan() {
	s.frames.top().goals = uint32(len(s.waiting))
	for _, g := range slices.Backward(s.waiting) {
		s.goals.push(g)
	}
	for _, n := range s.loops {
		s.link(n)
	}
}

func (s *Search) valueOf(f *frame) game.Value {
	v := f.value(f.exact, s.misere)
	if v == smallValues {
		return s.large.leastMissing(v)
	}
	return v
}

// abandon forgets the line of play after a failure.
func (s *Search) abandon() {
	for i := range s.cycles.members.len {
		s.set(s.cycles.members.at(i).node, game.Unknown)
	}
	s.frames.release()
	s.goals.release()
	s.cycles.release()
}

// scan visits the moves of s.now. It returns Unknown, unless the rules end the game there.
func (s *Search) scan() game.Value {
	s.clearScan()
	if !s.charge(1) {
		return game.Unknown
	}
	var ending game.Ending
	if s.now.node >= sumNode {
		ending = s.scanTogether()
	} else if state := s.stateOf(s.now.node); s.err == nil {
		ending = s.moves(state, s.visitor)
	}
	s.now.scans++
	if s.now.settled(s.now.exact) {
		s.waiting, s.loops = s.waiting[:0], s.loops[:0]
	}
	if ending == game.EndDraw {
		s.note(&s.sawDraw)
	}
	return endingValues[ending]
}

func (s *Search) clearScan() {
	s.waiting, s.loops = s.waiting[:0], s.loops[:0]
	s.large.clear()
}

var endingValues = [...]game.Value{
	game.PlayOn: game.Unknown, game.EndWin: game.SuddenWin, game.EndLose: game.SuddenLose, game.EndDraw: game.Draw,
}

func (s *Search) moves(state game.State, visit func([]game.State) bool) game.Ending {
	ending, err := s.game.Moves(s.ctx, state, visit)
	s.fail(err)
	return ending
}

// visit takes one move, and reports whether the scan should go on.
func (s *Search) visit(parts []game.State) bool {
	switch {
	case !s.charge(1):
		return false
	case len(parts) == 1:
		return s.reach(s.find(parts[0]))
	case len(parts) > 1 && !s.note(&s.sawSplit):
		return false
	case s.misere:
		return s.reach(s.findTogether(nil, parts))
	}
	return s.reachSplit(parts)
}

// reach takes a move to n.
func (s *Search) reach(n node) bool {
	v := s.get(n)
	if v < 0 {
		if s.needs(v, s.now.exact) {
			s.waiting = append(s.waiting, goal(n))
			return s.hasRoom()
		}
		if v == inPlay {
			s.loops = append(s.loops, n)
		}
	}
	return s.count(v)
}

// reachSplit takes a move to parts whose values add.
func (s *Search) reachSplit(parts []game.State) bool {
	sum, unknown := game.Value(0), s.unknown[:0]
	for _, part := range parts {
		n := s.find(part)
		switch v := s.get(n); {
		case v == inPlay:
			return s.note(&s.sawCycle)
		case s.needs(v, true):
			unknown = append(unknown, n)
		default:
			sum = sum.Plus(v)
		}
	}
	if len(unknown) > 0 {
		s.unknown, unknown = unknown, s.cancelPairs(unknown)
	}
	if len(unknown) == 0 || sum == game.SuddenLose {
		return s.count(sum)
	}
	for _, n := range unknown {
		s.waiting = append(s.waiting, goal(n)|partGoal)
	}
	s.now.again = true
	return s.hasRoom()
}

func (s *Search) count(v game.Value) bool {
	if v >= smallValues {
		s.large.add(v)
		return true
	}
	s.now.add(v)
	return v > 0 || !s.now.settled(s.now.exact)
}

func (s *Search) hasRoom() bool {
	const mostScansThatGrow = 8 // after which a scan holds 2 million goals
	if len(s.waiting) < firstGoals<<(2*min(s.now.scans, mostScansThatGrow)) {
		return true
	}
	s.now.again = true
	return false
}

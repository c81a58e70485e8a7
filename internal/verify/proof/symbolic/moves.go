package symbolic

import (
	"slices"

	"go.starlark.net/resolve"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
)

// A Move is one for each choice of its variables that meets its guard.
type Move struct {
	Vars  []term
	Guard term
	Parts []Part
}

// IsWhole reports whether the move always leaves just one part.
func (m Move) IsWhole() bool {
	return len(m.Parts) == 1 && m.Parts[0].Guard.IsConst() && m.Parts[0].Guard.Const.Sign() > 0
}

// A Part is a state that a move leaves, where its guard holds.
type Part struct {
	Guard term
	State []term
}

// A Reading is what a function of the rules does, in terms of its arguments.
type Reading struct {
	Moves   []Move
	Endings map[game.Ending]term // where it returns each
	Faults  []Fault

	// Truths tells the items of a state that are truth values, as 0 and 1, from the integers.
	Truths []bool

	// In a game of piles, Drops holds where some move does away with another pile, of the size Other.
	Other, Drops term
}

// global returns what a name of the top level stands for.
func (r *reader) global(name string) value {
	if r.program == nil {
		return r.lift(r.file.Globals[name], 0)
	}
	var found value
	for _, binding := range r.file.Tree.Module.(*resolve.Module).Globals {
		if binding.First.Name == name {
			found = r.program.top.vars[binding.First]
		}
	}
	return r.narrow(found)
}

// callRule calls a function of the file, and hands its result to use.
func (r *reader) callRule(name string, args []value, use func(value)) {
	r.do(r.True, func() {
		result := r.call(r.global(name), arguments{list: args})
		r.with(result, func(v value) value { use(v); return none })
	})
}

// Valid returns where a position of numbers may be valid: where it is, or that cannot be read.
func Valid(p *logic.Pool, file File, position []term) term {
	return newReader(p, file).valid(numbersOf(position))
}

func (r *reader) valid(position []value) term {
	if r.file.Globals["valid"] == nil {
		return r.True
	}
	invalid := r.False
	r.callRule("valid", position, func(v value) { invalid = r.Or(invalid, r.And(r.path, r.Not(r.test(v)))) })
	for _, fault := range r.faults {
		invalid = r.And(invalid, r.Not(fault.Where))
	}
	return r.Not(invalid)
}

// Start reads the first states from a position of numbers, as moves of which just one is there.
func Start(p *logic.Pool, file File, position []term) Reading {
	r, reading := newReader(p, file), Reading{}
	r.callRule("start", numbersOf(position), func(v value) { r.addMove(&reading, v, r.addState) })
	reading.Faults = r.faults
	return reading
}

// Moves reads those from a state of numbers.
func Moves(p *logic.Pool, file File, state []term, truths []bool) Reading {
	r, args := newReader(p, file), numbersOf(state)
	reading := Reading{Truths: make([]bool, len(state))}
	copy(reading.Truths, truths)
	for i, isTruth := range truths {
		if isTruth {
			args[i] = truth{r.Eq(state[i], r.True)}
		}
	}
	r.readMoves(&reading, args, r.addState)
	return reading
}

// PileMoves reads the moves of a game of piles as those of a single pile, each of whose parts is a pile.
// Where it has no fault, each move from any piles at all is such a move of one pile, which leaves the others as they
// were, but for those that it Drops. The size of those lies in the same interval as that of the pile.
//
// Given several piles, it reads the game as one of such rows, each of which a move replaces by another.
func PileMoves(p *logic.Pool, file File, row []term) Reading {
	r := newReader(p, file)
	r.piles = r.newPiles(row)
	return r.pileMoves()
}

// ValidLength returns where some list of piles of a length may be valid.
func ValidLength(p *logic.Pool, file File, length term) term {
	r := newReader(p, file)
	r.piles = &piles{length: length}
	return r.valid([]value{r.piles})
}

func (r *reader) pileMoves() Reading {
	reading := Reading{Other: r.Var(r.piles.others[0].Lo, r.piles.others[0].Hi), Drops: r.False}
	if len(r.piles.inHand) == 1 {
		r.readMoves(&reading, []value{r.piles}, r.addPiles)
	} else {
		r.readMoves(&reading, []value{r.piles}, r.addRow)
	}
	return reading
}

// A stateReader adds to a move what it leaves on this path: one state, with the variables that are bound around it.
type stateReader func(reading *Reading, m *draft, state value)

// A draft is a move that is being read.
type draft struct {
	Move
	path  term
	began int
	kept  [2]int // how often it holds the piles before the one in hand, and those after
}

func (r *reader) readMoves(reading *Reading, args []value, read stateReader) {
	reading.Endings = map[game.Ending]term{game.EndWin: r.False, game.EndLose: r.False, game.EndDraw: r.False}
	r.callRule("moves", args, func(result value) {
		if c, ok := result.(constant); ok && c.Type() == "ending" && r.piles == nil {
			ending := game.Ending(c.Value.(builtin.Ending))
			reading.Endings[ending] = r.Or(reading.Endings[ending], r.path)
			return
		}
		r.eachOnce(r.items(result), func(it item) {
			r.with(it.value, func(v value) value { r.addMove(reading, v, read); return none })
		})
	})
	reading.Faults = r.faults
}

func (r *reader) addMove(reading *Reading, v value, read stateReader) {
	m := &draft{Move: Move{Vars: r.varsSince(0), Guard: r.path}, path: r.path, began: r.clock}
	r.addParts(reading, m, v, read)
	if r.piles != nil {
		at := slices.Index(m.Vars, r.piles.each)
		if at < 0 || m.kept != [2]int{1, 1} {
			refuse("a move does not leave the other piles as they were")
		}
		m.Vars = slices.Delete(m.Vars, at, at+1)
		if slices.ContainsFunc(m.Vars, r.piles.isOwn) {
			refuse("a move looks at more than one pile")
		}
	}
	reading.Moves = append(reading.Moves, m.Move)
}

func (r *reader) addParts(reading *Reading, m *draft, v value, read stateReader) {
	r.with(v, func(v value) value {
		if s, ok := v.(*sequence); ok && s.kind == split {
			if r.piles != nil {
				r.piles.fallsApart = true
			}
			r.eachOnce(r.contents(s), func(it item) { r.addParts(reading, m, it.value, read) })
		} else {
			read(reading, m, v)
		}
		return none
	})
}

// addPart adds a state that is there on this path, and must be there just once.
func (r *reader) addPart(m *draft, state []term) {
	if len(r.varsSince(m.began)) > 0 || r.mayRepeat(m) {
		refuse("the parts of a move are not counted")
	}
	guard := r.path
	if guard == m.path {
		guard = r.True
	}
	m.Parts = append(m.Parts, Part{guard, state})
}

func (r *reader) mayRepeat(m *draft) bool {
	return slices.ContainsFunc(r.loops, func(l *loop) bool { return l.began > m.began && l.standing == anyCount })
}

// itemsOfState returns those of a tuple or a list. Anything else stands for a tuple of one.
func (r *reader) itemsOfState(v value) []item {
	switch v.(type) {
	case number, truth:
		return r.sequenceOf(tuple, v).items
	}
	if r.kindOf(v) > list {
		refuse("a state is no tuple")
	}
	return r.items(v)
}

func (r *reader) addState(reading *Reading, m *draft, v value) {
	var state []term
	var truths []bool
	for _, v := range r.values(r.newSequence(tuple, r.itemsOfState(v))) {
		holds, isTruth := v.(truth)
		if isTruth {
			v = number{r.If(holds.Term, r.True, r.False)}
		}
		state, truths = append(state, r.number(v)), append(truths, isTruth)
	}
	if reading.Truths == nil {
		reading.Truths = truths
	}
	if len(state) == 0 || !slices.Equal(truths, reading.Truths) {
		refuse("states differ in their form")
	}
	r.addPart(m, state)
}

func (r *reader) addPiles(reading *Reading, m *draft, v value) {
	r.eachOnce(r.itemsOfState(v), func(it item) {
		size, vars := r.number(it.value), r.varsSince(m.began)
		side := slices.Index(r.piles.others[:], size)
		if side < 0 || !slices.Equal(vars, []term{size}) || r.mayRepeat(m) {
			r.addPart(m, []term{size})
			return
		}
		m.kept[side]++
		dropped := r.Substitute(r.And(m.path, r.Not(r.path)), vars, []term{reading.Other})
		reading.Drops = r.Or(reading.Drops, r.Exists(m.Vars, dropped))
	})
}

// addRow takes a list in which a row stands in the place of the one in hand, so that all rows stay as they were.
func (r *reader) addRow(_ *Reading, m *draft, v value) {
	items := r.itemsOfState(v)
	if len(items) != len(r.piles.inHand)+2 || len(r.loops) > 0 && r.loops[len(r.loops)-1].began > m.began {
		refuse("a move changes the count of piles")
	}
	for side, it := range []item{items[0], items[len(items)-1]} {
		other := r.piles.others[side]
		if it.standing == inOrder && it.guard == r.True && slices.Equal(it.vars, []term{other}) && it.value == (number{other}) {
			m.kept[side]++
		}
	}
	var row []term
	for _, size := range r.values(r.newSequence(tuple, items[1:len(items)-1])) {
		row = append(row, r.number(size))
	}
	r.addPart(m, row)
}

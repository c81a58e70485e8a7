package compile

import (
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// The memory of a loop over a table holds its cells, and then a lane for each machine. A lane holds, in this order,
// a header, the stamps of a mex, the piles of the current position, the output, the free memory and the constants.
const (
	cellWord   = iota // the cell that is being valued
	needWord          // the need for which the code gave up, or 0
	stampWord         // the last stamp used
	cursorWord        // the words in the output, or on the stack of a search
	usedWord          // the slots that are taken in the memo of a search
	rangeWord         // with needsRange: the number of the packing
	strayWord         // and the value that is out of its range

	headerBytes = 8 * wordBytes

	outputWords = 1 << 16

	// sweepRoomBytes is the free memory for one position. One that needs more is left to the caller.
	sweepRoomBytes = 1 << 20

	// Go cannot interrupt machine code, so a loop comes back after about pauseSteps, or after mostCellsInARun
	// that are too easy to count steps. It leaves a cell that takes more than sweepFuel to the caller.
	pauseSteps, mostCellsInARun, sweepFuel = 1 << 21, 1 << 15, 1 << 26
)

// A need is something that code with another plan would have.
type need int64

const (
	needsStamps need = iota + 1 // for Grundy numbers that outgrow the bits of a word
	needsWidth                  // in its cells
	needsRange                  // for an item of a state
	needsSlots                  // in the memo
	needsStack
	needsRoom // for longer lists
)

// A plan is what the code of a loop is made for.
type plan struct {
	game.Layout
	outcomes bool // it finds only who wins
	wide     bool // it takes the mex by stamps in memory, and not by the bits of a word
	short    bool // its lists have a fixed room, which spares registers
	shallow  bool // it writes out recursion, as far as that goes
	length   int  // the one count of piles that it is for, or 0

	headerAt, stampsAt, pilesAt, outputAt, heapAt, dataAt int64
}

func newPlan(source *Source, layout game.Layout) plan {
	spec := source.Spec
	return plan{Layout: layout, outcomes: spec.Misere || layout.OutcomesOnly && spec.NoEndings && !source.MaySplit}
}

func (p *plan) tableBytes() int64 { return max(p.Cells*int64(p.Width), (p.Cells+7)/8) }

// place lays out a lane that begins at or after an address, in lines of the processor's cache that are its own.
func (p *plan) place(address int64) {
	const line = 128
	p.wide = p.wide || p.Width > 1
	p.headerAt = (address + line - 1) / line * line
	p.stampsAt = p.headerAt + headerBytes
	p.pilesAt = p.stampsAt + stampBytes*stampCount(max(p.Width, 1))
	p.outputAt = p.pilesAt + wordBytes*int64(p.Count+1)
	p.heapAt = p.outputAt + wordBytes*outputWords
	p.dataAt = p.heapAt + sweepRoomBytes
}

// A lane runs a loop over the positions of a table.
type lane struct {
	host
	plan
	source  *Source
	piles   *pileOrder // for a game of piles
	space   *space
	number  int
	machine machine
	hasty   bool // as of a unit
}

func newLane(source *Source, layout game.Layout) lane {
	l := lane{source: source, plan: newPlan(source, layout)}
	if shape := source.Spec.Shape; shape.Kind == game.Piles && layout.Only == nil {
		l.piles = newPileOrder(layout, shape.Ordered)
	}
	return l
}

// compile gives l a machine for what body stages. Where l has no space yet, it makes one with so many lanes.
func (l *lane) compile(lanes int, body func(c *stager)) bool {
	const spareBytes = 1 << 16                     // for the constants of later plans
	const slackBytes = sweepRoomBytes + spareBytes // so that no bounds on an array in the free memory pass the end
	u := &unit{Source: l.source, mode: sweeping, hasty: l.hasty, dataAt: l.dataAt}
	result, err := u.stage(body)
	if err != nil {
		return false
	}
	bytes := l.dataAt - l.headerAt + wordBytes*int64(len(result.data))
	if l.space == nil {
		l.space = newSpace(result.main, l.headerAt, (bytes/spareBytes+2)*spareBytes, lanes, slackBytes)
	} else if bytes > l.space.laneBytes {
		return false
	}
	fresh, err := l.space.install(l.number, result.main)
	if err != nil {
		return false
	}
	l.machine, l.memory = fresh, l.space.words
	copy(l.at(l.dataAt), result.data)
	return true
}

func (l *lane) header() []int64 { return l.at(l.headerAt) }

// run runs the loop over a range of cells for a while. It returns where it stopped, and whether it gave up there.
func (l *lane) run(from, to int64) (stop int64, gaveUp bool) {
	to, count := min(to, from+mostCellsInARun), 0
	if l.piles != nil {
		count = l.piles.unrank(from, l.at(l.pilesAt))
		to = min(to, l.piles.first[count+1])
	}
	header := l.header()
	header[cellWord], header[needWord] = from, 0
	fault, err := l.machine.Run(&l.host, from, to, int64(count))
	l.endWalks()
	return header[cellWord], fault != 0 || err != nil
}

// A sweeper stages the work on the cells of a table.
type sweeper struct {
	*stager
	plan
	numbering numbering
	cell      *ir.Expr            // that is being valued
	onUnknown func(cell *ir.Expr) // what to do about a move to an unknown cell; may be nil
}

// A numbering stages the link between the positions of one shape and their cells.
type numbering interface {
	// arguments returns those of moves for a cell.
	arguments(cell *ir.Expr) form

	// cellOf returns the cell of the position with those items, and gives up if it has none.
	cellOf(items form) *ir.Expr

	// advance moves on from one cell to the next.
	advance()
}

// newSweeper begins a function of the first cell, the cell after the last, and the count of piles in each of them.
func (c *stager) newSweeper(p plan, piles *pileOrder) *sweeper {
	c.main.Params = []ir.Var{c.newVar(), c.newVar(), c.newVar()}
	s := &sweeper{stager: c, plan: p}
	c.set(c.heap, ir.Int(p.heapAt))
	c.set(c.heapEnd, ir.Int(p.dataAt))
	c.set(c.fuel, ir.Int(sweepFuel))
	if c.shallow = p.shallow; p.short {
		c.outgrow = func() { s.stopFor(needsRoom) }
	}
	switch {
	case p.Only != nil:
		s.numbering = &loneNumbering{s}
	case c.Spec.Shape.IsBoard():
		s.numbering = &boardNumbering{s}
	case piles != nil:
		count := ir.Read(c.main.Params[2])
		if p.length > 0 {
			count = ir.Int(p.length)
		}
		s.numbering = newPileNumbering(s, piles, count)
	default:
		s.numbering = &tupleNumbering{sweeper: s}
	}
	return s
}

// eachCell stages the loop. A jump to pause ends it for now, at the cell in hand.
func (s *sweeper) eachCell(body func(pause *label)) {
	from, to, counter := ir.Read(s.main.Params[0]), ir.Read(s.main.Params[1]), s.newVar()
	s.labelled(func(pause *label) {
		turn := s.turn(new(loop), func() {
			s.cell = ir.Read(counter).Within(0, s.Cells-1)
			if s.setHeader(cellWord, s.cell); s.Downward {
				s.cell = s.let(s.cell.Xor(ir.Int(s.Cells - 1)))
			}
			s.jumpIf(s.isTired(), pause)
			body(pause)
			s.numbering.advance()
		})
		s.emit(&ir.Stmt{Verb: ir.For, Var: counter, Args: []*ir.Expr{from, to}, Body: turn.statements})
		s.setHeader(cellWord, to)
	})
}

func (s *sweeper) isTired() *ir.Expr { return ir.Read(s.fuel).Less(ir.Int(sweepFuel - pauseSteps)) }

func (s *sweeper) header(i int) *ir.Expr { return s.loadFrom(ownArea, ir.Int(s.headerAt), ir.Int(i)) }

func (s *sweeper) setHeader(i int, e *ir.Expr) { s.storeIn(ownArea, ir.Int(s.headerAt), ir.Int(i), e) }

func (s *sweeper) stopFor(n need) {
	s.setHeader(needWord, ir.Int(int64(n)))
	s.mistake()
}

func (s *sweeper) address(cell *ir.Expr) *ir.Expr {
	return cell.Within(0, s.Cells-1).Times(ir.Int(s.Width))
}

// read returns what a cell holds, which is its value plus 1.
func (s *sweeper) read(op ir.Op, cell *ir.Expr) *ir.Expr {
	return s.loadBytes(cellArea, op, s.address(cell), s.Width)
}

func (s *sweeper) write(v *ir.Expr) {
	if s.Width == 0 {
		s.writeBit(v)
	} else {
		s.storeBytes(cellArea, s.address(s.cell), v.Plus(one), s.Width)
	}
}

// reach is read, for a cell that a move leads to.
func (s *sweeper) reach(op ir.Op, cell *ir.Expr) *ir.Expr {
	cell = s.let(cell)
	held := s.read(op, cell)
	if s.onUnknown != nil {
		s.rarely(ir.Not(held), func() { s.onUnknown(cell) })
	}
	return held
}

// allowParts gives up on a split that the caller does not know of.
func (s *sweeper) allowParts(count *ir.Expr) {
	s.require(ir.Bool(s.Splits).Or(count.AtMost(one)), Mistake)
}

// scan stages the moves of the cell in hand, each of which goes to a tally. The rules may end it early, by settle.
func (s *sweeper) scan(t tally, settle func(v *ir.Expr)) {
	if s.Flips != nil {
		s.scanFlips(t)
		return
	}
	s.callRules(s.Moves, s.numbering.arguments(s.cell), func(result value) {
		s.eachMove(result, func(ending *ir.Expr) {
			s.require(ending.Differs(ir.Int(int(game.EndDraw))), Mistake)
			settle(ir.Choose(ending.Equals(ir.Int(int(game.EndWin))), valueOf(game.SuddenWin), valueOf(game.SuddenLose)))
		}, t.add)
	})
}

// scanFlips stages the blocks of each T as moves. The last cell that a block turns must be that coin.
func (s *sweeper) scanFlips(t tally) {
	board, cols := s.numbering.arguments(s.cell).at(s.stager, zero), ir.Int(s.Cols)
	s.indexes(ir.Int(max(s.Rows, 1)*s.Cols), func(i *ir.Expr) {
		s.when(bitOf(s.cell, i), func() {
			coin := fixed{integer(s.let(ir.Binary(ir.Div, i, cols))), integer(s.let(ir.Binary(ir.Mod, i, cols)))}
			if s.Spec.Shape.Kind == game.Row {
				coin = fixed{integer(i)}
			}
			s.callRules(s.Flips, coin, func(blocks value) {
				s.eachMove(blocks, func(*ir.Expr) { s.mistake() }, func(block value) {
					after := s.callFlip(arguments{positional: fixed{board, tuple(s.cellsOfBlock(block))}})
					s.require(ir.Binary(ir.Shr, s.cellOfPart(after).Xor(s.cell), i).Equals(one), Mistake)
					t.add(after)
				})
			})
		})
	})
}

// evaluate hands the value of the cell in hand to use, unless isLater then holds after all its moves.
func (s *sweeper) evaluate(isLater func() *ir.Expr, use func(v *ir.Expr)) {
	s.labelled(func(done *label) {
		done.settles = true
		settle := func(v *ir.Expr) {
			use(v)
			s.jump(done)
		}
		var t tally
		if s.outcomes {
			t = s.newOutcomeTally(settle)
		} else {
			t = s.newMexTally()
		}
		s.scan(t, settle)
		s.jumpIf(isLater(), done)
		settle(t.result())
	})
}

func valueOf(v game.Value) *ir.Expr { return ir.Int(int64(v)) }

// cellOfPart returns the cell of one part of a move.
func (s *sweeper) cellOfPart(part value) *ir.Expr { return s.numbering.cellOf(s.stateItems(part)) }

func (s *sweeper) valueOfPart(part value) *ir.Expr {
	return s.let(s.reach(ir.Load, s.cellOfPart(part)).Minus(one))
}

package compile

import (
	"context"
	"os"
	"unsafe"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/backend/amd64"
	"github.com/dabiao/dabiao/internal/rules/backend/wasm"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// The memory of a sweep holds, in this order, a header, the stamps of a mex, the piles of the current position,
// the cells of the table, the free memory and the constants.
const (
	cellWord  = iota // the cell that is being valued
	splitWord        // not 0 once a move has left two parts
	wideWord         // not 0 if the code gave up because values have outgrown a word of bits
	stampWord        // the last stamp used

	stampsAt = 8 * wordBytes

	// sweepRoomBytes is the free memory for one position. One that needs more is left to the caller.
	sweepRoomBytes = 1 << 20

	// Go cannot interrupt machine code, so a sweep comes back after about pauseSteps, or after mostCellsInARun
	// that are too easy to count steps. It leaves a cell that takes more than sweepFuel to the caller.
	pauseSteps, mostCellsInARun, sweepFuel = 1 << 21, 1 << 15, 1 << 26
)

// A plan is what the code of a sweep is made for.
type plan struct {
	game.Layout
	outcomes bool // it finds only who wins
	wide     bool // it takes the mex by stamps in memory, and not by the bits of a word

	pilesAt, cellsAt, heapAt, dataAt int64
}

func (p *plan) tableBytes() int64 { return max(p.Cells*int64(p.Width), (p.Cells+7)/8) }

type sweep struct {
	host
	plan
	source  *Source
	machine machine
	piles   *pileOrder // for a game of piles
}

// NewSweep is that of game.Sweeper. The rules may split only if splits says so.
func (p *Program) NewSweep(layout game.Layout, splits bool) (game.Sweep, bool) {
	spec := p.source.Spec
	s := &sweep{source: p.source, plan: plan{Layout: layout}}
	s.outcomes = spec.Misere || layout.OutcomesOnly && spec.NoEndings && !splits
	s.pilesAt = stampsAt + stampBytes*stampCount(max(layout.Width, 1))
	s.cellsAt = s.pilesAt + wordBytes*int64(layout.Count+1)
	s.heapAt = s.cellsAt + (s.tableBytes()+wordBytes-1)/wordBytes*wordBytes
	s.dataAt = s.heapAt + sweepRoomBytes
	if spec.Shape.Kind == game.Piles {
		s.piles = newPileOrder(layout, spec.Shape.Ordered)
	}
	fits := s.outcomes && spec.NoEndings || s.Width > 0
	ok := fits && p.source.Moves != nil && p.source.Start == nil && s.dataAt < wasm.MaxBytes && s.compile()
	return s, ok
}

// compile gives s a machine for its plan, with the table of any machine that it had.
func (s *sweep) compile() bool {
	u := &unit{Source: s.source, mode: sweeping, dataAt: s.dataAt}
	result, err := u.stage(func(c *stager) { c.sweep(s.plan, s.piles) })
	if err != nil || result.unsupported() {
		return false
	}
	fresh, err := newMachine(result.main, s.dataAt+wordBytes*int64(len(result.data)))
	if err != nil {
		return false
	}
	if s.machine != nil {
		copy(fresh.Words()[s.cellsAt/wordBytes:], s.memory[s.cellsAt/wordBytes:s.heapAt/wordBytes])
	}
	s.machine, s.memory = fresh, fresh.Words()
	copy(s.at(s.dataAt), result.data)
	return true
}

// Setting names the environment variable that, set to portable, makes every processor run tables by WebAssembly.
const Setting = "DABIAO_MACHINE"

type machine interface {
	Words() []int64
	Run(host ir.Answerer, args ...int64) (ir.Fault, error)
}

func newMachine(f *ir.Func, bytes int64) (machine, error) {
	if os.Getenv(Setting) != "portable" {
		if m, err := amd64.New(f, bytes); err == nil {
			return m, nil
		}
	}
	code, err := wasm.Compile(f)
	if err != nil {
		return nil, err
	}
	return code.NewMachine(bytes)
}

// unsupported reports whether some runs would give up on what the compiler does not take. To try each cell first
// would then only be slower.
func (s *staged) unsupported() (found bool) {
	ir.Walk(s.main.Body, func(stmt *ir.Stmt) {
		found = found || stmt.Verb == ir.Bail && s.faults[stmt.Fault].Cause == Unsupported
	})
	return found
}

func (s *sweep) Cells() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&s.at(s.cellsAt)[0])), s.tableBytes())
}

func (s *sweep) Close() { s.machine, s.memory = nil, nil }

func (s *sweep) Run(ctx context.Context, from, to int64) (stop int64, split bool, err error) {
	for from < to {
		if err := ctx.Err(); err != nil {
			return from, split, err
		}
		end, count := min(to, from+mostCellsInARun), 0
		if s.piles != nil {
			count = s.piles.unrank(from, s.at(s.pilesAt))
			end = min(end, s.piles.first[count+1])
		}
		header := s.at(0)
		header[cellWord], header[wideWord] = from, 0
		fault, err := s.machine.Run(&s.host, from, end, int64(count))
		s.endWalks()
		from, split = header[cellWord], split || header[splitWord] != 0
		if header[wideWord] != 0 && !s.wide {
			if s.wide = true; s.compile() {
				continue
			}
		}
		if fault != 0 || err != nil {
			break
		}
	}
	return from, split, nil
}

// A sweeper stages the loop over a table.
type sweeper struct {
	*stager
	plan
	numbering numbering
	cell      *ir.Expr // that is being valued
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

// sweep stages a function of the first cell, the cell after the last, and the count of piles in each of them.
func (c *stager) sweep(p plan, piles *pileOrder) {
	from, to, count := c.newVar(), c.newVar(), c.newVar()
	c.main.Params = []ir.Var{from, to, count}
	s := &sweeper{stager: c, plan: p}
	c.set(c.heap, ir.Int(p.heapAt))
	c.set(c.heapEnd, ir.Int(p.dataAt))
	c.set(c.fuel, ir.Int(sweepFuel))
	switch {
	case c.Spec.Shape.IsBoard():
		s.numbering = &boardNumbering{s}
	case piles != nil:
		s.numbering = newPileNumbering(s, piles, ir.Read(count))
	default:
		s.numbering = &tupleNumbering{sweeper: s}
	}
	c.labelled(func(pause *label) {
		counter := c.newVar()
		body := c.turn(new(loop), func() {
			cell := ir.Read(counter).Within(0, p.Cells-1)
			c.store(zero, ir.Int(cellWord), cell)
			c.jumpIf(ir.Read(c.fuel).Less(ir.Int(sweepFuel-pauseSteps)), pause)
			if s.cell = cell; p.Width == 0 {
				s.fill(cell)
			} else {
				c.when(ir.Not(s.read(ir.Load, cell)), func() { s.fill(cell) })
			}
			s.numbering.advance()
		})
		c.emit(&ir.Stmt{Verb: ir.For, Var: counter, Args: []*ir.Expr{ir.Read(from), ir.Read(to)},
			Body: body.statements})
		c.store(zero, ir.Int(cellWord), ir.Read(to))
	})
}

func (s *sweeper) address(cell *ir.Expr) *ir.Expr {
	return cell.Within(0, s.Cells-1).Times(ir.Int(s.Width)).Plus(ir.Int(s.cellsAt))
}

// read returns what a cell holds, which is its value plus 1.
func (s *sweeper) read(op ir.Op, cell *ir.Expr) *ir.Expr {
	return s.let(ir.Memory(op, s.address(cell), s.Width))
}

func (s *sweeper) fill(cell *ir.Expr) {
	s.labelled(func(filled *label) {
		write := func(v *ir.Expr) {
			if s.Width == 0 {
				s.writeBit(v)
			} else {
				s.storeBytes(s.address(cell), v.Plus(one), s.Width)
			}
			s.jump(filled)
		}
		var tally tally
		if s.outcomes {
			tally = s.newOutcomeTally(write)
		} else {
			tally = s.newMexTally()
		}
		s.callRules(s.Moves, s.numbering.arguments(cell), func(result value) {
			s.eachMove(result, func(ending *ir.Expr) {
				s.require(ending.Differs(ir.Int(int(game.EndDraw))), Mistake)
				write(ir.Choose(ending.Equals(ir.Int(int(game.EndWin))),
					valueOf(game.SuddenWin), valueOf(game.SuddenLose)))
			}, tally.add)
		})
		write(tally.result())
	})
}

func valueOf(v game.Value) *ir.Expr { return ir.Int(int64(v)) }

// cellOfPart returns the cell of one part of a move.
func (s *sweeper) cellOfPart(part value) *ir.Expr { return s.numbering.cellOf(s.stateItems(part)) }

func (s *sweeper) valueOfPart(part value) *ir.Expr {
	if s.Width == 0 {
		return s.readBit(s.cellOfPart(part))
	}
	return s.let(s.read(ir.Load, s.cellOfPart(part)).Minus(one))
}

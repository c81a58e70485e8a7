package compile

import (
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// NewSieve is that of game.Sifter.
func (p *Program) NewSieve(layout game.Layout) (game.Sieve, bool) {
	layout.Width = 0
	l := newLane(p.source, layout)
	l.place(0)
	ok := l.compile(1, func(c *stager) {
		s := c.newSweeper(l.plan, l.piles)
		s.eachCell(func(*label) { s.output(s.isValid()) })
	})
	return func(from, to int64) []int64 {
		stop, _ := l.run(from, to)
		return l.at(l.outputAt)[:stop-from]
	}, ok
}

// output gives the cell in hand a word of the output.
func (s *sweeper) output(e *ir.Expr) {
	i := s.cell.Minus(ir.Read(s.main.Params[0])).Within(0, mostCellsInARun-1)
	s.storeIn(ownArea, ir.Int(s.outputAt), i, e)
}

func (s *sweeper) isValid() *ir.Expr {
	if s.Valid == nil {
		return one
	}
	valid := s.newRegister(zero)
	s.callRules(s.Valid, s.numbering.arguments(s.cell), func(result value) { valid.set(s.validity(result)) })
	return valid.get().Within(0, 1)
}

// validity returns the truth of what valid returned.
func (c *stager) validity(result value) *ir.Expr {
	if v, ok := result.(scalar); ok && v.kind == kindNone {
		c.mistake()
	} else if ok && v.kind == kindMaybe {
		c.asInt(v)
	}
	return c.truth(result)
}

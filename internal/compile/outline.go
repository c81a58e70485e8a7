package compile

import (
	"github.com/dabiao/dabiao/internal/compile/ir"
	"github.com/dabiao/dabiao/internal/game"
)

// Outline returns the moves of a game of numbers, for reading and not for running. Its parameters are the numbers,
// number i lies from low[i] to high[i], and each move is an ir.Move. It has a Bail wherever moves may fail, return an
// ending, or split into a count of parts that is not fixed, and an Expr with a Fault wherever it may overflow.
// It reports false for any other kind of game.
func (p *Program) Outline(low, high []int64) (*ir.Func, bool) {
	if p.source.Spec.Shape.Kind != game.Numbers || p.source.Start != nil {
		return nil, false
	}
	u := &unit{Source: p.source, mode: outlining, dataAt: wordBytes}
	result, err := u.stage(func(c *stager) {
		numbers := make(fixed, len(low))
		for i := range numbers {
			c.main.Params = append(c.main.Params, c.newVar())
			numbers[i] = integer(ir.Read(c.lastVar).Within(low[i], high[i]))
		}
		c.callRules(c.Moves, numbers, func(result value) {
			c.eachMove(result, func(*ir.Expr) { c.mistake() }, c.outlineMove)
		})
	})
	if err != nil {
		return nil, false
	}
	return result.main, true
}

func (c *stager) outlineMove(v value) {
	parts := fixed{v}
	if s, ok := v.(*sequence); ok && s.kind == kindSplit {
		if parts, ok = s.form.(fixed); !ok {
			c.mistake()
		}
	}
	move := &ir.Stmt{Verb: ir.Move}
	for _, part := range parts {
		var numbers []*ir.Expr
		for _, item := range c.exactly(c.stateItems(part), len(c.main.Params)) {
			numbers = append(numbers, c.asInt(item))
		}
		move.Parts = append(move.Parts, numbers)
	}
	c.emit(move)
}

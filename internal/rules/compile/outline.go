package compile

import (
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/compile/runs"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// outline returns the moves of a game of numbers without start, or else nil, in a form that is read and not run.
// Its parameters are the numbers, and each move is an ir.Move. It has a Bail wherever moves may fail, return an
// ending, or split into a count of parts that is not fixed.
func (p *Program) outline() *runs.Outline {
	shape := p.source.Spec.Shape
	if shape.Kind != game.Numbers || p.source.Start != nil {
		return nil
	}
	u := &unit{Source: p.source, mode: outlining, dataAt: wordBytes}
	result, err := u.stage(func(c *stager) {
		numbers := make(fixed, len(shape.Names))
		for i := range numbers {
			c.main.Params = append(c.main.Params, c.newVar())
			numbers[i] = integer(ir.Read(c.lastVar).Within(builtin.Escape+1, math.MaxInt64))
		}
		c.callRules(c.Moves, numbers, func(result value) {
			c.eachMove(result, func(*ir.Expr) { c.mistake() }, c.outlineMove)
		})
	})
	if err != nil {
		return nil
	}
	return runs.New(result.main, append([]int64{0}, result.data...))
}

// Runs is that of game.Runner. It reports false where it finds no runs, perhaps after some visits.
func (r *Runner) Runs(s game.State, visit func(*game.Run) bool) bool {
	return r.canRead(s) && r.reader.Runs(s, visit)
}

// Across is that of game.Shifter.
func (r *Runner) Across(s game.State, least, most int64, visit func(*game.Run) bool) bool {
	return r.canRead(s) && r.reader.Across(s, least, most, visit)
}

func (r *Runner) canRead(s game.State) bool {
	if r.reader == nil {
		outline := r.outline()
		if outline == nil {
			return false
		}
		r.reader = outline.NewReader()
	}
	return !slices.Contains(s, builtin.Escape)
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

package amd64

import (
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// An innermost loop often loads from row + i, where only i changes. An address has room for two registers, so the
// row and the start of the memory are added once, before the loop.
type rows struct {
	top     int // the step before which the loop begins
	rarity  int
	changes map[ir.Var]bool
}

func (f *flatFunc) beginRows(loop *ir.Stmt) {
	f.rows = &rows{len(f.steps), f.rarity, map[ir.Var]bool{loop.Var: true}}
	changes := f.rows.changes
	ir.Walk(loop.Body, func(s *ir.Stmt) {
		if changes[s.Var] = true; s.Verb == ir.For || s.Verb == ir.Loop || s.Verb == ir.Call {
			f.rows = nil
		}
	})
}

// indexFromRow returns the arguments of a load: its index, and then any row that it counts from.
func (f *flatFunc) indexFromRow(index *ir.Expr, scale int) []*ir.Expr {
	r := f.rows
	if r == nil || f.rarity > r.rarity || index.Op != ir.Add ||
		index.Args[0].Op != ir.Ref || r.changes[index.Args[0].Var] {
		return f.operands(index)
	}
	f.temps--
	row := step{op: opRow, result: f.temps, args: index.Args[:1], location: location{scale: scale}, rarity: r.rarity}
	f.steps = slices.Insert(f.steps, r.top, row)
	return []*ir.Expr{f.operand(index.Args[1]), ir.Read(row.result)}
}

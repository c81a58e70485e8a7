package amd64

import (
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// fuse makes one step of two where only the second reads the result of the first: a copy takes in the step that
// makes its value, and arithmetic a load of its second operand.
func (f *flatFunc) fuse() {
	uses := map[ir.Var]int{}
	for _, s := range f.steps {
		for _, arg := range s.args {
			uses[arg.Var]++
		}
	}
	fused := f.steps[:0]
	for _, s := range f.steps {
		if len(fused) > 0 {
			last := &fused[len(fused)-1]
			if last.result != 0 && uses[last.result] == 1 && last.absorb(s) {
				continue
			}
		}
		fused = append(fused, s)
	}
	f.steps = fused
}

// absorb makes s do the work of the next step as well, if it can.
func (s *step) absorb(next step) bool {
	_, isArithmetic := arithmetic[next.op]
	switch {
	case next.op == ir.Ref && next.args[0].Var == s.result && s.op != opParam:
		s.result = next.result
	case isArithmetic && !next.loads && s.op == ir.Load && s.width == 8 && next.args[1].Var == s.result:
		next.args, next.location, next.loads = slices.Concat(next.args[:1], s.args), s.location, true
		*s = next
	default:
		return false
	}
	return true
}

// leaveInMemory drops each load of a word at a fixed place, if all who read it follow before that can change.
// It returns those places as the homes of the variables, which spares registers as well.
func (f *flatFunc) leaveInMemory() map[ir.Var]operand {
	const farthest = 32
	barriers := []ir.Op{opLabel, opTop, opStore, opPoke, opTick, opCall, ir.Host}
	mentions, homes := map[ir.Var]int{}, map[ir.Var]operand{}
	for _, s := range f.steps {
		mentions[s.result]++
		for _, arg := range s.args {
			mentions[arg.Var]++
		}
	}
	for i, s := range f.steps {
		if s.op != ir.Load || s.width != 8 || len(s.args) != 1 || s.args[0].Op != ir.Const {
			continue
		}
		others := mentions[s.result] - 1
		for _, next := range f.steps[i+1 : min(i+farthest, len(f.steps))] {
			for _, arg := range next.args {
				if arg.Var == s.result {
					others--
				}
			}
			if slices.Contains(barriers, next.op) {
				break
			}
		}
		if others == 0 {
			homes[s.result] = operand{inMemory: true, base: base, register: noIndex, offset: s.offset + s.args[0].Value<<s.scale}
		}
	}
	f.steps = slices.DeleteFunc(f.steps, func(s step) bool { return homes[s.result].inMemory })
	return homes
}

func reads(e *ir.Expr, v ir.Var) bool {
	return e.Var == v || slices.ContainsFunc(e.Args, func(arg *ir.Expr) bool { return reads(arg, v) })
}

// inPlace returns the operands of e for a step that sets result. Where the first is worked out from result itself,
// and the second is not, that is done in place.
func (f *flatFunc) inPlace(result ir.Var, e *ir.Expr) []*ir.Expr {
	first := e.Args[0]
	if len(e.Args) != 2 || first.Op == ir.Ref || e.Fault != 0 || !reads(first, result) || reads(e.Args[1], result) {
		return f.operands(e.Args...)
	}
	second := f.operand(e.Args[1])
	f.compute(result, first)
	return []*ir.Expr{ir.Read(result), second}
}

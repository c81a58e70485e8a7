package native

import (
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// body compiles a function where it stands.
func (r *routine) body(f *typed.Func, around *ir.Expr, args []value) value {
	r.enclose(f, around)
	r.beginParams(f, args)
	return r.result(shapeOf(f.Result()), f.Body)
}

func (r *routine) beginParams(f *typed.Func, args []value) {
	for i, param := range f.Params {
		r.begin(param, args[i])
	}
}

// apart calls a function that is compiled on its own.
func (r *routine) apart(f *typed.Func, around *ir.Expr, args []value) value {
	result := shapeOf(f.Result())
	if around != nil {
		args = append(slices.Clone(args), integer(around))
	}
	return r.subroutine(f, r.newest.line, result, args, func(r *routine, params []value) (v value) {
		var env *ir.Expr
		if r.callee.of = f; around != nil {
			env = params[len(f.Params)].word()
		}
		does := r.reachedFrom([]*typed.Func{f})
		does.allocates = does.allocates && !result.points()
		r.scoped(does, func() { v = r.body(f, env, params) })
		return v
	})
}

func (r *routine) call(e *typed.Expr) value {
	if e.Args[0].Op == "function" {
		return r.callNamed(e.Args[0].Func, each(e.Args[1:], r.expr))
	}
	values := each(r.args(e), r.atoms)
	return r.callValue(values[0], values[1:])
}

// callNamed calls a function of the top level. Each mention has a copy of its own, unless the function is recursive.
func (r *routine) callNamed(f *typed.Func, args []value) value {
	switch {
	case f.Cached:
		return r.recall(r.memos[f], args)
	case r.isInlined(f):
		return r.body(f, nil, args)
	}
	return r.callApart(f, nil, args)
}

func (s *survey) isInlined(f *typed.Func) bool {
	return s.mentions[f] == 1 && !f.Cached && !slices.ContainsFunc(s.passed, func(e *typed.Expr) bool { return e.Func == f })
}

// callApart tries the base cases of a function in place, since most calls of a search end there.
func (r *routine) callApart(f *typed.Func, around *ir.Expr, args []value) value {
	if r.callee == nil && r.loops == 0 {
		r.write(number(0), "outermost", ir.Int(1))
		defer r.write(number(0), "outermost", ir.Int(0))
	}
	bases := r.baseCases(f)
	if len(bases) == 0 {
		return r.apart(f, around, args)
	}
	args = each(args, r.atoms)
	return r.gather(func(give func(value)) {
		r.aside(func() {
			r.findEnvs(f, around)
			r.beginParams(f, args)
			r.returns = r.jumpTo(give)
			r.statements(bases)
		})
		if !r.ended {
			give(r.apart(f, around, args))
		}
	})
}

// baseCases returns the first statements of a function, as far as each is a plain "if …: return …".
func (r *routine) baseCases(f *typed.Func) []*typed.Stmt {
	for i, s := range f.Body {
		returns := s.Kind == typed.If && len(s.Else) == 0 && len(s.Body) == 1 && s.Body[0].Kind == typed.Return
		does := r.ownEffects(f.Body[i : i+1])
		if !returns || r.envBytes[f] > 0 || !r.isSlight(f.Body[:i+1], does) || len(does.assigned)+len(does.changes) > 0 {
			return f.Body[:i]
		}
	}
	return nil
}

// isSlight reports whether a block is short, and neither calls nor makes anything.
func (r *routine) isSlight(block []*typed.Stmt, does *effects) bool {
	const mostOperations = 70
	return len(does.enters) == 0 && !does.allocates && r.bulk(block) <= mostOperations
}

// aside writes a part of another function. What is known here of variables may be of another call of theirs.
func (r *routine) aside(write func()) {
	locals, envs, rows, exits := r.locals, r.envs, r.rows, r.exits
	r.locals, r.envs, r.rows = map[*typed.Var]*local{}, map[*typed.Func]*ir.Expr{}, nil
	write()
	r.locals, r.envs, r.rows, r.exits = locals, envs, rows, exits
}

// callValue tries each function that has the type of fn.
func (r *routine) callValue(fn value, args []value) value {
	return r.gather(func(give func(value)) {
		for i, e := range r.passed {
			if shapeOf(e.Type).name != fn.name {
				continue
			}
			r.when(fn.word().Equals(ir.Int(i)), func() {
				switch e.Op {
				case "function":
					give(r.callNamed(e.Func, args))
				case "closure":
					give(r.callClosure(e.Func, fn.words[1], args))
				default:
					r.use("lend", r.memos[e].value(), integer(fn.words[1]))
					give(r.recall(r.memos[e], args))
				}
			})
		}
		if !r.ended {
			r.check(ir.Int(0))
			give(fn.parts[len(args)].zero())
		}
	})
}

// callClosure compiles a slight one in place.
func (r *routine) callClosure(f *typed.Func, around *ir.Expr, args []value) (result value) {
	if !r.isSlight(f.Body, r.own[f]) {
		return r.callApart(f, around, args)
	}
	r.aside(func() { result = r.body(f, around, args) })
	return result
}

// function returns a function as a value: its place among those that are passed, and the variables around it.
func (r *routine) function(e *typed.Expr) value {
	around := ir.Int(0)
	switch e.Op {
	case "closure":
		around = r.envs[r.parent[e.Func]]
	case "cache":
		around = r.fixed(r.use("boxed", r.expr(e.Args[0]))).word()
		r.use("hand_over", r.memos[e].value(), integer(around))
	}
	return shapeOf(e.Type).of(ir.Int(slices.Index(r.passed, e)), around)
}

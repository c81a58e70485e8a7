package native

import (
	"strings"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/dialect"
	"github.com/dabiao/dabiao/internal/rules/ir"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// An expansion is one use of a template.
type expansion struct {
	*routine
	*template
	names        map[string]value
	give, emitTo func(value)
	loopEnd      *ir.Stmt
}

func (r *routine) expand(t *template, args []value, emit func(value)) value {
	return r.gather(func(give func(value)) {
		x := &expansion{routine: r, template: t, names: map[string]value{}, give: give, emitTo: emit}
		for i, param := range t.Params {
			switch name := paramOf(param); {
			case i >= len(args):
				_, otherwise := typed.Keyword(param)
				x.define(name, x.evaluate(otherwise))
			case t.emits || t.bindings[name] > 1:
				x.define(name, args[i])
			default: // nothing can change the caller's variables before the function ends
				x.names[name] = r.atoms(args[i])
			}
		}
		if x.run(t.Body); !r.ended {
			give(nothing)
		}
	})
}

// define binds a name. One that is bound only once is no variable, so what is known of its value stays known.
func (x *expansion) define(name string, v value) {
	old, defined := x.names[name]
	switch {
	case x.bindings[name] <= 1:
		x.names[name] = x.fixed(v)
	case defined:
		x.assign(old, v)
	default:
		x.names[name] = x.variable(v)
	}
}

func (x *expansion) run(body []syntax.Stmt) {
	for i := 0; i < len(body) && !x.ended; i++ {
		switch s := body[i].(type) {
		case *syntax.ExprStmt:
			if _, isDoc := typed.Docstring(s); !isDoc {
				x.evaluate(s.X)
			}
		case *syntax.AssignStmt:
			x.assignment(s)
		case *syntax.IfStmt:
			x.branch(x.holds(s.Cond), calledBy(s.Cond) == "rare", func() { x.run(s.True) }, func() { x.run(s.False) })
		case *syntax.WhileStmt:
			x.looping(func(end *ir.Stmt) {
				x.repeat(func() {
					x.when(ir.Not(x.holds(s.Cond)), func() { x.leave(end) })
					x.run(s.Body)
				})
			})
		case *syntax.ForStmt:
			x.iterate(s)
		case *syntax.BranchStmt:
			x.leave(x.loopEnd)
		case *syntax.ReturnStmt:
			x.returns(s.Result)
		}
	}
}

func (x *expansion) returns(result syntax.Expr) {
	v := nothing
	if result != nil {
		v = x.evaluate(result)
	}
	if x.template.subroutine && x.callee.result == nil { // a function that calls itself must return before it does
		x.callee.result = v.shape
	}
	x.give(v)
}

func (x *expansion) looping(write func(end *ir.Stmt)) {
	outer := x.loopEnd
	x.block(func(end *ir.Stmt) {
		x.loopEnd = end
		write(end)
	})
	x.loopEnd = outer
}

func calledBy(e syntax.Expr) string {
	if call, ok := e.(*syntax.CallExpr); ok {
		return nameOf(call.Fn)
	}
	return ""
}

func (x *expansion) iterate(s *syntax.ForStmt) {
	turn := func(item value) {
		x.bind(s.Vars, item)
		x.run(s.Body)
	}
	name := calledBy(s.X)
	if t := theLibrary().templates[name]; name == "range" || t != nil && t.emits {
		args := each(s.X.(*syntax.CallExpr).Args, x.evaluate)
		x.looping(func(*ir.Stmt) {
			if ends := append([]value{number(0)}, args...); t == nil {
				x.count(ends[len(ends)-2].word(), ends[len(ends)-1].word(), turn)
			} else {
				x.stream(name, args, turn)
			}
		})
		return
	}
	xs := x.fixed(x.evaluate(s.X))
	if xs.is(typed.Tuple) {
		for _, item := range xs.items() {
			turn(item)
		}
		return
	}
	items := x.atoms(x.arrayOf(xs))
	x.looping(func(*ir.Stmt) {
		x.count(ir.Int(0), x.read(xs, "count").word(), func(i value) { turn(x.index(items, i.word())) })
	})
}

func (x *expansion) assignment(s *syntax.AssignStmt) {
	compute := func() value {
		if s.Op == syntax.EQ {
			return x.evaluate(s.RHS)
		}
		return x.arithmetic(strings.TrimSuffix(s.Op.String(), "="), x.evaluate(s.LHS).word(), x.evaluate(s.RHS).word())
	}
	if old, defined := x.names[nameOf(s.LHS)]; defined && x.bindings[nameOf(s.LHS)] > 1 {
		x.update(old, compute)
	} else {
		x.bind(s.LHS, compute())
	}
}

func (x *expansion) bind(target syntax.Expr, v value) {
	switch target := target.(type) {
	case *syntax.Ident:
		x.define(target.Name, v)
	case *syntax.DotExpr:
		x.write(x.evaluate(target.X), target.Name.Name, v.word())
	case *syntax.IndexExpr:
		if array, ok := target.X.(*syntax.DotExpr); ok {
			_, place, _ := locate(x.evaluate(array.X), array.Name.Name)
			x.store(ir.Store, displaced(place, 8*x.evaluate(target.Y).word().Value), v)
		} else {
			x.put(x.evaluate(target.X), x.evaluate(target.Y).word(), v)
		}
	default:
		for i, item := range x.fixed(v).items() {
			x.bind(dialect.Unpacked(target)[i], item)
		}
	}
}

func (x *expansion) holds(e syntax.Expr) *ir.Expr { return x.evaluate(e).word().Differs(ir.Int(0)) }

func (x *expansion) evaluate(e syntax.Expr) value {
	switch e := typed.Bare(e).(type) {
	case *syntax.Literal:
		if text, ok := e.Value.(string); ok {
			return x.text(text)
		}
		return number(e.Value.(int64))
	case *syntax.Ident:
		return x.lookUp(e.Name)
	case *syntax.TupleExpr:
		return tuple(each(e.List, x.evaluate)...)
	case *syntax.Comprehension:
		clause := e.Clauses[0].(*syntax.ForClause)
		return tuple(each(x.evaluate(clause.X).items(), func(item value) value {
			x.names[nameOf(clause.Vars)] = x.atoms(item)
			return x.evaluate(e.Body)
		})...)
	case *syntax.CondExpr:
		return x.choose(x.holds(e.Cond), func() value { return x.evaluate(e.True) }, func() value { return x.evaluate(e.False) })
	case *syntax.DotExpr:
		return x.read(x.evaluate(e.X), e.Name.Name)
	case *syntax.IndexExpr:
		return x.index(x.evaluate(e.X), x.evaluate(e.Y).word())
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			return truth(ir.Not(x.holds(e.X)))
		}
		return x.arithmetic("-", ir.Int(0), x.evaluate(e.X).word())
	case *syntax.BinaryExpr:
		if op, ok := logicalOps[e.Op.String()]; ok {
			return x.logical(op, x.holds(e.X), func() *ir.Expr { return x.holds(e.Y) })
		}
		return x.arithmetic(e.Op.String(), x.evaluate(e.X).word(), x.evaluate(e.Y).word())
	default:
		return x.apply(e.(*syntax.CallExpr))
	}
}

var logicalOps = map[string]ir.Op{"and": ir.Both, "or": ir.Either}

func (x *expansion) lookUp(name string) value {
	if v, ok := x.names[name]; ok {
		return v
	} else if v, ok := constants[name]; ok {
		return v
	}
	return x.evaluate(theLibrary().constants[name])
}

func (x *expansion) apply(call *syntax.CallExpr) value {
	name, written := nameOf(call.Fn), call.Args
	if name == "host" || name == "interpreted" {
		service, args := written[0].(*syntax.Literal).Value.(string), each(written[1:], x.evaluate)
		if name == "host" {
			return x.host(services[service], args...)
		}
		return x.interpreted(service, args[0].shape, args[1].items())
	}
	args := each(written, x.evaluate)
	if v, ok := x.intrinsic(name, args); ok {
		return v
	}
	return x.use(name, args...)
}

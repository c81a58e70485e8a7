package symbolic

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/verify/proof/logic"
)

// A frame holds the variables of one call, or of the top level.
type frame struct {
	vars  map[*syntax.Ident]value // by the place that first binds each
	outer *frame                  // in which the function was defined
	depth int

	path, returned term // by which the call began, and those by which it has returned
	result         value
	turn           *turn
}

func newFrame(p *logic.Pool, outer *frame, path term) *frame {
	return &frame{vars: map[*syntax.Ident]value{}, outer: outer, path: path, returned: p.False}
}

func variableOf(id *syntax.Ident) *syntax.Ident { return id.Binding.(*resolve.Binding).First }

func isBuiltin(id *syntax.Ident) bool {
	scope := id.Binding.(*resolve.Binding).Scope
	return scope == resolve.Predeclared || scope == resolve.Universal
}

// set gives a variable a value on this path, and leaves it as it was on the others.
func (r *reader) set(id *syntax.Ident, v value) {
	if old := r.frame.vars[variableOf(id)]; r.path != r.frame.path {
		v = either{r.path, v, old}
	}
	r.frame.vars[variableOf(id)] = v
}

func (r *reader) get(id *syntax.Ident) value {
	scope, holder := id.Binding.(*resolve.Binding).Scope, r.frame
	switch {
	case isBuiltin(id):
		return r.builtinNamed(id.Name)
	case scope == resolve.Global && r.program != nil:
		holder = r.program.top
	case scope == resolve.Global && r.file.Globals[id.Name] != nil:
		return r.lift(r.file.Globals[id.Name], 0)
	case scope == resolve.Free:
		for holder = holder.outer; holder.outer != nil && holder.vars[variableOf(id)] == nil; {
			holder = holder.outer
		}
	}
	return r.narrow(holder.vars[variableOf(id)])
}

// block runs statements until no path is left.
func (r *reader) block(stmts []syntax.Stmt) {
	for i := 0; i < len(stmts) && r.path != r.False; i++ {
		r.statement(stmts[i])
	}
}

func (r *reader) statement(stmt syntax.Stmt) {
	switch s := stmt.(type) {
	case *syntax.ExprStmt:
		r.expr(s.X)
	case *syntax.AssignStmt:
		r.assignment(s)
	case *syntax.DefStmt:
		r.set(s.Name, r.define(s.Function.(*resolve.Function)))
	case *syntax.IfStmt:
		r.branch(r.test(r.expr(s.Cond)), s.True, s.False)
	case *syntax.ForStmt:
		r.forLoop(s)
	case *syntax.WhileStmt:
		r.whileLoop(s)
	case *syntax.ReturnStmt:
		result := value(none)
		if s.Result != nil {
			result = r.expr(s.Result)
		}
		r.leave(result)
	case *syntax.BranchStmt:
		if s.Token == syntax.BREAK {
			r.frame.turn.broke = r.Or(r.frame.turn.broke, r.path)
		}
		if s.Token != syntax.PASS {
			r.path = r.False
		}
	default:
		refuse("a statement is not understood")
	}
}

// leave returns from the call on this path. In the end every path has, or has a fault.
func (r *reader) leave(result value) {
	if f := r.frame; r.path != r.False {
		if f.result != nil {
			result = r.merge(r.path, result, f.result)
		}
		f.result, f.returned, r.path = result, r.Or(f.returned, r.path), r.False
	}
}

func (r *reader) branch(test term, yes, no []syntax.Stmt) {
	intoYes, intoNo := r.And(r.path, test), r.And(r.path, r.Not(test))
	_, afterYes := r.along(intoYes, func() value { r.block(yes); return none })
	_, afterNo := r.along(intoNo, func() value { r.block(no); return none })
	switch {
	case afterYes == intoYes && afterNo == intoNo:
	case afterYes == r.False:
		r.path = afterNo
	case afterNo == r.False:
		r.path = afterYes
	default:
		r.path = r.And(r.path, r.Or(afterYes, afterNo))
	}
}

func (r *reader) assignment(s *syntax.AssignStmt) {
	if s.Op == syntax.EQ {
		r.assign(s.LHS, r.expr(s.RHS))
		return
	}
	var old value
	store := func(v value) { r.assign(s.LHS, v) }
	if entry, ok := s.LHS.(*syntax.IndexExpr); ok {
		list, index := r.expr(entry.X), r.expr(entry.Y)
		old, store = r.index(list, index), func(v value) { r.store(list, index, v) }
	} else {
		old = r.expr(s.LHS)
	}
	operand := r.expr(s.RHS)
	r.with(old, func(old value) value {
		_, byNumber := operand.(number)
		switch k := r.kindOf(old); {
		case k == list && s.Op == syntax.PLUS_EQ:
			r.extend(old.(*sequence), r.items(operand))
		case k == list || k == set || !byNumber && mayChange(old):
			refuse("a list cannot change here")
		default:
			store(r.binary(s.Op-syntax.PLUS_EQ+syntax.PLUS, old, operand))
		}
		return none
	})
}

// mayChange reports whether a value may be one that an operator such as |= changes in place.
func mayChange(v value) bool {
	_, isDict := v.(*dict)
	return isDict || v == unknown{}
}

// targetsIn returns those of an assignment that unpacks.
func targetsIn(e syntax.Expr) []syntax.Expr {
	switch e := e.(type) {
	case *syntax.ParenExpr:
		return []syntax.Expr{e.X}
	case *syntax.TupleExpr:
		return e.List
	case *syntax.ListExpr:
		return e.List
	}
	return nil
}

func (r *reader) assign(target syntax.Expr, v value) {
	switch target := target.(type) {
	case *syntax.Ident:
		r.set(target, v)
	case *syntax.ParenExpr:
		r.assign(target.X, v)
	case *syntax.IndexExpr:
		r.store(r.expr(target.X), r.expr(target.Y), v)
	case *syntax.TupleExpr, *syntax.ListExpr:
		r.with(v, func(v value) value {
			values := slices.Repeat([]value{v}, len(targetsIn(target)))
			if v != (unknown{}) {
				values = r.values(v)
			}
			if len(values) != len(targetsIn(target)) {
				return refuse("the counts of an assignment differ")
			}
			for i, part := range targetsIn(target) {
				r.assign(part, values[i])
			}
			return none
		})
	default:
		refuse("an assignment is not understood")
	}
}

// store is list[index] = v.
func (r *reader) store(list, index, v value) {
	r.with(list, func(list value) value {
		s, items := r.edited(list)
		return r.atIndex(items, index, func(at int) value {
			if r.path == s.path {
				s.items[at].value = v
			} else {
				s.items[at].value = r.merge(r.path, v, s.items[at].value)
			}
			return none
		})
	})
}

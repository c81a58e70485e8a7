package symbolic

import (
	"math/big"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

func (r *reader) expr(e syntax.Expr) value {
	const unitsPerNode = 30
	r.Spend(unitsPerNode)
	switch e := e.(type) {
	case *syntax.Ident:
		return r.get(e)
	case *syntax.Literal:
		return r.literal(e)
	case *syntax.ParenExpr:
		return r.expr(e.X)
	case *syntax.TupleExpr:
		return r.sequenceOf(tuple, r.exprs(e.List)...)
	case *syntax.ListExpr:
		return r.sequenceOf(list, r.exprs(e.List)...)
	case *syntax.DictExpr:
		d := &dict{}
		for _, entry := range e.List {
			entry := entry.(*syntax.DictEntry)
			d.keys, d.values = append(d.keys, r.expr(entry.Key)), append(d.values, r.expr(entry.Value))
		}
		return d
	case *syntax.Comprehension:
		if !e.Curly {
			result := r.sequenceOf(list)
			r.comprehend(e, e.Clauses, result)
			return result
		}
	case *syntax.CondExpr:
		return r.fork(r.test(r.expr(e.Cond)), func() value { return r.expr(e.True) }, func() value { return r.expr(e.False) })
	case *syntax.UnaryExpr:
		x := r.expr(e.X)
		return r.roughly(func() value { return r.unary(e.Op, x) })
	case *syntax.BinaryExpr:
		return r.operation(e)
	case *syntax.IndexExpr:
		x, y := r.expr(e.X), r.expr(e.Y)
		return r.roughly(func() value { return r.index(x, y) })
	case *syntax.SliceExpr:
		parts := r.exprs([]syntax.Expr{e.X, e.Lo, e.Hi, e.Step})
		return r.roughly(func() value { return r.stepped(parts[0], parts[1], parts[2], parts[3]) })
	case *syntax.LambdaExpr:
		return r.define(e.Function.(*resolve.Function))
	case *syntax.DotExpr:
		return method{r.expr(e.X), e.Name.Name}
	case *syntax.CallExpr:
		return r.callExpr(e)
	}
	return refuse("an expression is not understood")
}

// exprs gives nil for an expression that is left out.
func (r *reader) exprs(list []syntax.Expr) []value {
	values := make([]value, len(list))
	for i, e := range list {
		if e != nil {
			values[i] = r.expr(e)
		}
	}
	return values
}

func (r *reader) literal(e *syntax.Literal) value {
	switch v := e.Value.(type) {
	case int64:
		return number{r.Int(v)}
	case *big.Int:
		return number{r.Big(v)}
	case float64:
		return constant{starlark.Float(v)}
	case string:
		if e.Token == syntax.STRING {
			return constant{starlark.String(v)}
		}
	}
	return refuse("a literal is not understood")
}

func (r *reader) operation(e *syntax.BinaryExpr) value {
	x := r.expr(e.X)
	first, second := func() value { return x }, func() value { return r.expr(e.Y) }
	if e.Op != syntax.AND && e.Op != syntax.OR {
		return r.binary(e.Op, x, second())
	}
	if _, ok := x.(truth); ok { // which settles it where it is the result
		first = func() value { return truth{r.Bool(e.Op == syntax.OR)} }
	}
	if e.Op == syntax.AND {
		return r.fork(r.test(x), second, first)
	}
	return r.fork(r.test(x), first, second)
}

func (r *reader) comprehend(e *syntax.Comprehension, clauses []syntax.Node, result *sequence) {
	if len(clauses) == 0 {
		r.extend(result, []item{{guard: r.True, value: r.expr(e.Body)}})
		return
	}
	rest := func() { r.comprehend(e, clauses[1:], result) }
	switch clause := clauses[0].(type) {
	case *syntax.IfClause:
		r.do(r.test(r.expr(clause.Cond)), rest)
	case *syntax.ForClause:
		over := r.expr(clause.X)
		defer lock(over)()
		r.each(r.items(over), func(v value) {
			r.forgetTargets(clause.Vars)
			r.assign(clause.Vars, v)
			rest()
		})
		r.forgetTargets(clause.Vars)
		if r.isLoose() && len(e.Clauses) == 1 && r.lengthOf(over) != nil {
			result.extent = &extent{length: r.lengthOf(over)}
		}
	}
}

// forgetTargets unsets the variables of a comprehension, which a function made within it could otherwise still read.
func (r *reader) forgetTargets(target syntax.Expr) {
	if id, ok := target.(*syntax.Ident); ok {
		r.frame.vars[variableOf(id)] = unset{}
	}
	for _, part := range targetsIn(target) {
		r.forgetTargets(part)
	}
}

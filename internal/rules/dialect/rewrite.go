package dialect

import (
	"slices"

	"go.starlark.net/syntax"
)

// guardBlock puts the guards of guard.go into statements that are not yet resolved.
func guardBlock(block []syntax.Stmt) {
	for _, stmt := range block {
		switch s := stmt.(type) {
		case *syntax.AssignStmt:
			guardAssignment(s)
		case *syntax.DefStmt:
			guardEach(s.Params)
			guardBlock(s.Body)
		case *syntax.ExprStmt:
			guardAll(&s.X)
		case *syntax.ForStmt:
			guardAll(&s.X)
			guardBlock(s.Body)
		case *syntax.WhileStmt:
			guardAll(&s.Cond)
			guardBlock(s.Body)
		case *syntax.IfStmt:
			guardAll(&s.Cond)
			guardBlock(s.True)
			guardBlock(s.False)
		case *syntax.ReturnStmt:
			guardAll(&s.Result)
		}
	}
}

func guardAssignment(s *syntax.AssignStmt) {
	guardAll(&s.LHS, &s.RHS)
	switch s.Op {
	case syntax.PLUS_EQ, syntax.PIPE_EQ: // these change a list or a dict in place, so they must stay
		s.RHS = callGuard(weighName, s.OpPos, s.RHS)
	case syntax.STAR_EQ, syntax.LTLT_EQ:
		if target := reread(s.LHS); target != nil {
			s.RHS = callGuard(guardName(s.Op-syntax.PLUS_EQ+syntax.PLUS), s.OpPos, target, s.RHS)
			s.Op = syntax.EQ
		}
	}
}

// reread returns a copy of a target such as x or xs[i][0], or nil if to evaluate it twice might have an effect.
func reread(target syntax.Expr) syntax.Expr {
	switch e := target.(type) {
	case *syntax.Literal:
		return e
	case *syntax.Ident:
		return &syntax.Ident{NamePos: e.NamePos, Name: e.Name}
	case *syntax.IndexExpr:
		if x, y := reread(e.X), reread(e.Y); x != nil && y != nil {
			return &syntax.IndexExpr{X: x, Lbrack: e.Lbrack, Y: y, Rbrack: e.Rbrack}
		}
	}
	return nil
}

func guardAll(slots ...*syntax.Expr) {
	for _, slot := range slots {
		if *slot != nil {
			*slot = guarded(*slot)
		}
	}
}

func guardEach(list []syntax.Expr) {
	for i := range list {
		guardAll(&list[i])
	}
}

func guarded(expr syntax.Expr) syntax.Expr {
	switch e := expr.(type) {
	case *syntax.BinaryExpr:
		guardAll(&e.X, &e.Y)
		if guardedOperators[e.Op] != nil {
			return callGuard(guardName(e.Op), e.OpPos, e.X, e.Y)
		}
	case *syntax.UnaryExpr:
		guardAll(&e.X)
	case *syntax.SliceExpr:
		guardAll(&e.X, &e.Lo, &e.Hi, &e.Step)
		return callGuard(weighName, e.Lbrack, e)
	case *syntax.CallExpr:
		guardCall(e)
	case *syntax.Comprehension:
		guardAll(&e.Body)
		for _, clause := range e.Clauses {
			if loop, ok := clause.(*syntax.ForClause); ok {
				guardAll(&loop.X)
			} else {
				guardAll(&clause.(*syntax.IfClause).Cond)
			}
		}
	case *syntax.CondExpr:
		guardAll(&e.Cond, &e.True, &e.False)
	case *syntax.DictEntry:
		guardAll(&e.Key, &e.Value)
	case *syntax.DictExpr:
		guardEach(e.List)
	case *syntax.ListExpr:
		guardEach(e.List)
	case *syntax.TupleExpr:
		guardEach(e.List)
	case *syntax.DotExpr:
		guardAll(&e.X)
	case *syntax.IndexExpr:
		guardAll(&e.X, &e.Y)
	case *syntax.LambdaExpr:
		guardEach(e.Params)
		guardAll(&e.Body)
	case *syntax.ParenExpr:
		guardAll(&e.X)
	}
	return expr
}

func guardCall(call *syntax.CallExpr) {
	guardAll(&call.Fn)
	guardEach(call.Args)
	if method, ok := call.Fn.(*syntax.DotExpr); ok && slices.Contains(copyingMethods, method.Name.Name) {
		call.Fn = callGuard(methodName, method.Dot, method)
	}
	for _, arg := range call.Args {
		if spread, ok := arg.(*syntax.UnaryExpr); ok && (spread.Op == syntax.STAR || spread.Op == syntax.STARSTAR) {
			spread.X = callGuard(weighName, spread.OpPos, spread.X)
		}
	}
}

func callGuard(name string, at syntax.Position, args ...syntax.Expr) syntax.Expr {
	return &syntax.CallExpr{Fn: &syntax.Ident{NamePos: at, Name: name}, Lparen: at, Args: args, Rparen: at}
}

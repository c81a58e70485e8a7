package dialect

import (
	"slices"

	"go.starlark.net/syntax"
)

// guardBlock puts the guards of guard.go into statements that are not yet resolved.
func guardBlock(block []syntax.Stmt) {
	for _, stmt := range block {
		Replace(stmt, guardOperator)
		syntax.Walk(stmt, func(node syntax.Node) bool {
			if s, ok := node.(*syntax.AssignStmt); ok {
				guardAssignment(s)
			}
			_, isStmt := node.(syntax.Stmt)
			return isStmt
		})
	}
}

func guarded(e syntax.Expr) syntax.Expr {
	holder := &syntax.ExprStmt{X: e}
	Replace(holder, guardOperator)
	return holder.X
}

func guardAssignment(s *syntax.AssignStmt) {
	switch s.Op {
	case syntax.EQ:
		if item, ok := s.LHS.(*syntax.IndexExpr); ok {
			item.X = callGuard(storeName, item.Lbrack, item.X)
		}
	case syntax.PLUS_EQ: // this changes a list in place, so it must stay
		s.RHS = callGuard(weighName, s.OpPos, s.RHS)
	case syntax.PIPE_EQ, syntax.AMP_EQ, syntax.MINUS_EQ, syntax.CIRCUMFLEX_EQ:
		s.RHS = callGuard(inPlaceName, s.OpPos, s.RHS)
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

func guardOperator(expr syntax.Expr) syntax.Expr {
	switch e := expr.(type) {
	case *syntax.BinaryExpr:
		if guardedOperators[e.Op] != nil {
			return callGuard(guardName(e.Op), e.OpPos, e.X, e.Y)
		}
	case *syntax.SliceExpr:
		return callGuard(weighName, e.Lbrack, e)
	case *syntax.DictExpr:
		return callGuard(keysName, e.Lbrace, e)
	case *syntax.Comprehension:
		if e.Curly {
			return callGuard(keysName, e.Lbrack, e)
		}
	case *syntax.CallExpr:
		guardCall(e)
	}
	return expr
}

func guardCall(call *syntax.CallExpr) {
	method, ok := call.Fn.(*syntax.DotExpr)
	if ok && (slices.Contains(copyingMethods, method.Name.Name) || slices.Contains(keyedMethods, method.Name.Name)) {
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

package cover

import (
	"slices"

	"go.starlark.net/syntax"
)

// wordsAnAnswer reports whether a site only asks who won: it compares what a search returned with 0, with an ending,
// or with another such result. A brute force often has a word for a draw that never comes. That is an answer which
// no case had, and no part of the rules that was never run.
func (f siteFinder) wordsAnAnswer(operands []syntax.Expr) bool {
	return !slices.ContainsFunc(operands, func(e syntax.Expr) bool {
		switch e := e.(type) {
		case *syntax.Literal:
			return e.Raw != "0"
		case *syntax.Ident:
			return !slices.Contains([]string{"WIN", "LOSE", "DRAW"}, e.Name) && !f.holdsAnswer(e)
		}
		return !f.isSearch(e)
	})
}

// holdsAnswer reports whether a variable of the top level is first set to the result of a search.
func (f siteFinder) holdsAnswer(id *syntax.Ident) bool {
	return slices.ContainsFunc(f.file.Tree.Stmts, func(stmt syntax.Stmt) bool {
		assign, ok := stmt.(*syntax.AssignStmt)
		return ok && f.isSearch(assign.RHS) && slices.Contains(append(itemsOf(assign.LHS), assign.LHS), syntax.Expr(variableOf(id)))
	})
}

// isSearch reports a question about the game, or a call of a recursive function from outside it.
func (f siteFinder) isSearch(e syntax.Expr) bool {
	call, ok := e.(*syntax.CallExpr)
	if !ok {
		return false
	}
	id, named := call.Fn.(*syntax.Ident)
	if !named || f.functions[variableOf(id)] == nil {
		return slices.Contains([]string{"wins", "outcome", "grundy"}, builtinCalled(call))
	}
	recursive, within := false, false
	syntax.Walk(f.functions[variableOf(id)], func(node syntax.Node) bool {
		inner, isCall := node.(*syntax.CallExpr)
		if isCall {
			callee, _ := inner.Fn.(*syntax.Ident)
			recursive, within = recursive || callee != nil && callee.Name == id.Name, within || inner == call
		}
		return true
	})
	return recursive && !within
}

// optional returns the same ways, of which none need be taken until some input is known to take it.
func optional(ways []Way) []Way {
	ways = slices.Clone(ways)
	for i := range ways {
		ways[i].Need = min(ways[i].Need, IfSeen)
	}
	return ways
}

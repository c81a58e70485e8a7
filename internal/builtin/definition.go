package builtin

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Definition returns the def or lambda in a resolved file that made fn.
func Definition(tree *syntax.File, fn *starlark.Function) *resolve.Function {
	var found *resolve.Function
	syntax.Walk(tree, func(node syntax.Node) bool {
		var function any
		switch node := node.(type) {
		case *syntax.DefStmt:
			function = node.Function
		case *syntax.LambdaExpr:
			function = node.Function
		}
		if f, ok := function.(*resolve.Function); ok && f.Pos.Line == fn.Position().Line && f.Pos.Col == fn.Position().Col {
			found = f
		}
		return found == nil
	})
	return found
}

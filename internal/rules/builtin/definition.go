package builtin

import (
	"math"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Definition returns the def or lambda in a resolved file that made fn.
func Definition(tree *syntax.File, fn *starlark.Function) *resolve.Function {
	var found *resolve.Function
	at := fn.Position()
	syntax.Walk(tree, func(node syntax.Node) bool {
		var function any
		switch node := node.(type) {
		case *syntax.DefStmt:
			function = node.Function
		case *syntax.LambdaExpr:
			function = node.Function
		}
		if f, ok := function.(*resolve.Function); ok && f.Pos.Line == at.Line && f.Pos.Col == at.Col {
			found = f
		}
		return found == nil
	})
	return found
}

// Arity returns the least and the most arguments that fn takes by position.
func Arity(fn *starlark.Function) (least, most int) {
	most = fn.NumParams() - fn.NumKwonlyParams()
	for _, gathers := range []bool{fn.HasVarargs(), fn.HasKwargs()} {
		if gathers {
			most--
		}
	}
	for least < most && fn.ParamDefault(least) == nil {
		least++
	}
	if fn.HasVarargs() {
		most = math.MaxInt
	}
	return least, most
}

// ParamNames returns the names of the parameters of fn.
func ParamNames(fn *starlark.Function) []string {
	names := make([]string, fn.NumParams())
	for i := range names {
		names[i], _ = fn.Param(i)
	}
	return names
}

package typed

import (
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// A Name stands for one variable of the file: it is the identifier that first binds it.
type Name = *syntax.Ident

// NameOf returns the variable that e is, or nil.
func NameOf(e syntax.Expr) Name {
	if id, ok := e.(*syntax.Ident); ok {
		if binding, ok := id.Binding.(*resolve.Binding); ok {
			return binding.First
		}
	}
	return nil
}

func isGlobal(name Name) bool {
	return name != nil && name.Binding.(*resolve.Binding).Scope == resolve.Global
}

// Builtin returns the name of the built-in that e is, or "".
func Builtin(e syntax.Node) string {
	if id, ok := e.(*syntax.Ident); ok {
		if binding, ok := id.Binding.(*resolve.Binding); ok && binding.Scope >= resolve.Predeclared {
			return id.Name
		}
	}
	return ""
}

// BuiltinCalled returns the name of the built-in that e calls, or "".
func BuiltinCalled(e syntax.Node) string {
	if call, ok := e.(*syntax.CallExpr); ok && call != nil {
		return Builtin(call.Fn)
	}
	return ""
}

// Bare returns e without the parentheses around it.
func Bare(e syntax.Expr) syntax.Expr {
	if paren, ok := e.(*syntax.ParenExpr); ok {
		return Bare(paren.X)
	}
	return e
}

// Line returns the line on which a node begins.
func Line(node syntax.Node) int { return int(syntax.Start(node).Line) }

// Docstring returns the string that a statement consists of.
func Docstring(stmt syntax.Stmt) (string, bool) {
	if s, ok := stmt.(*syntax.ExprStmt); ok {
		return stringOf(s.X)
	}
	return "", false
}

func stringOf(e syntax.Node) (string, bool) {
	if literal, ok := e.(*syntax.Literal); ok && literal.Token == syntax.STRING {
		return literal.Value.(string), true
	}
	return "", false
}

// Cached returns f, if a statement is f = cache(f).
func Cached(stmt syntax.Stmt) Name {
	call, target := topCall(stmt)
	if BuiltinCalled(call) == "cache" && target != nil && len(call.Args) == 1 && NameOf(call.Args[0]) == NameOf(target) {
		return NameOf(target)
	}
	return nil
}

// topCall returns the call that a statement consists of, and the name that takes its result. Either may be nil.
func topCall(stmt syntax.Stmt) (call *syntax.CallExpr, target *syntax.Ident) {
	switch stmt := stmt.(type) {
	case *syntax.ExprStmt:
		call, _ = stmt.X.(*syntax.CallExpr)
	case *syntax.AssignStmt:
		if target, _ = stmt.LHS.(*syntax.Ident); target != nil && stmt.Op == syntax.EQ {
			call, _ = stmt.RHS.(*syntax.CallExpr)
		}
	}
	return call, target
}

// Keyword splits an argument or a parameter of the form name = value. For any other the name is nil.
func Keyword(e syntax.Expr) (name *syntax.Ident, value syntax.Expr) {
	if pair, ok := e.(*syntax.BinaryExpr); ok && pair.Op == syntax.EQ {
		return pair.X.(*syntax.Ident), pair.Y
	}
	return nil, e
}

// spreadOf returns xs if e is *xs, or else nil.
func spreadOf(e syntax.Expr) syntax.Expr {
	if star, ok := e.(*syntax.UnaryExpr); ok && star.Op == syntax.STAR {
		return star.X
	}
	return nil
}

func positional(call *syntax.CallExpr) []syntax.Expr {
	return slices.DeleteFunc(slices.Clone(call.Args), func(arg syntax.Expr) bool {
		name, _ := Keyword(arg)
		return name != nil
	})
}

// Argument returns what a call passes for a parameter, or nil. The params are those that may be given by position.
func Argument(call *syntax.CallExpr, params, param string) syntax.Expr {
	for i, arg := range call.Args {
		name, value := Keyword(arg)
		if name != nil && name.Name == param || name == nil && i == slices.Index(strings.Fields(params), param) {
			return value
		}
	}
	return nil
}

// itemsOf returns the items of a tuple or a list that is written out.
func itemsOf(e syntax.Expr) (items []syntax.Expr, ok bool) {
	switch e := Bare(e).(type) {
	case *syntax.TupleExpr:
		return e.List, true
	case *syntax.ListExpr:
		return e.List, true
	}
	return nil, false
}

// contains reports whether a node, or one within it, passes a test.
func contains(node syntax.Node, test func(syntax.Node) bool) (found bool) {
	syntax.Walk(node, func(inner syntax.Node) bool {
		found = found || inner != nil && test(inner)
		return !found
	})
	return found
}

// eachBinding visits the variables that a node binds, each with its value: an expression, a def, an assignment such
// as x += 1, or nil for a value that is not written there.
func eachBinding(node syntax.Node, visit func(name Name, value syntax.Node)) {
	var bind func(target syntax.Expr, value syntax.Node)
	bind = func(target syntax.Expr, value syntax.Node) {
		if name := NameOf(Bare(target)); name != nil {
			visit(name, value)
		}
		source, _ := value.(syntax.Expr)
		targets, _ := itemsOf(target)
		values, _ := itemsOf(source)
		for i, target := range targets {
			if len(values) == len(targets) {
				bind(target, values[i])
			} else {
				bind(target, nil)
			}
		}
	}
	syntax.Walk(node, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.AssignStmt:
			if node.Op == syntax.EQ {
				bind(node.LHS, node.RHS)
			} else {
				bind(node.LHS, node)
			}
		case *syntax.ForStmt:
			bind(node.Vars, nil)
		case *syntax.ForClause:
			bind(node.Vars, nil)
		case *syntax.DefStmt:
			bind(node.Name, node)
		}
		for _, param := range paramsOf(node) {
			if id := paramName(param); id != nil {
				bind(id, nil)
			}
		}
		return true
	})
}

func paramsOf(function syntax.Node) []syntax.Expr {
	switch function := function.(type) {
	case *syntax.DefStmt:
		return function.Params
	case *syntax.LambdaExpr:
		return function.Params
	}
	return nil
}

// paramName returns the name in a parameter, or nil for a lone star.
func paramName(param syntax.Expr) *syntax.Ident {
	if name, _ := Keyword(param); name != nil {
		return name
	}
	if star, ok := param.(*syntax.UnaryExpr); ok {
		param = star.X
	}
	id, _ := param.(*syntax.Ident)
	return id
}

func among(words, word string) bool { return slices.Contains(strings.Fields(words), word) }

// callOf returns a call of a built-in that the file does not spell out.
func callOf(builtin string, args ...syntax.Expr) *syntax.CallExpr {
	at := syntax.Start(args[0])
	fn := &syntax.Ident{NamePos: at, Name: builtin, Binding: &resolve.Binding{Scope: resolve.Universal}}
	return &syntax.CallExpr{Fn: fn, Lparen: at, Args: args, Rparen: at}
}

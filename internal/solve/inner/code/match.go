package code

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// Bare returns e without the brackets around it.
func Bare(e syntax.Expr) syntax.Expr {
	for {
		paren, ok := e.(*syntax.ParenExpr)
		if !ok {
			return e
		}
		e = paren.X
	}
}

// Binding returns what a name stands for, or nil if node is no variable.
func Binding(node syntax.Node) *resolve.Binding {
	if id, ok := node.(*syntax.Ident); ok {
		binding, _ := id.Binding.(*resolve.Binding)
		return binding
	}
	return nil
}

// Global returns the name of the top level that node is, or "".
func Global(node syntax.Node) string {
	if binding := Binding(node); binding != nil && binding.Scope == resolve.Global {
		return node.(*syntax.Ident).Name
	}
	return ""
}

// Builtin returns the name of the built-in that node is, or "".
func Builtin(node syntax.Node) string {
	if binding := Binding(node); binding != nil && binding.Scope > resolve.Global {
		return node.(*syntax.Ident).Name
	}
	return ""
}

// Call returns the name and the arguments where node calls one of the given built-ins without keywords.
func Call(node syntax.Node, names ...string) (name string, args []syntax.Expr) {
	call, ok := node.(*syntax.CallExpr)
	if !ok || !slices.Contains(names, Builtin(call.Fn)) || slices.ContainsFunc(call.Args, isKeyword) {
		return "", nil
	}
	return Builtin(call.Fn), call.Args
}

func isKeyword(arg syntax.Expr) bool {
	_, _, ok := Binary(arg, syntax.EQ)
	return ok
}

// Binary returns the two sides of e, if it applies op.
func Binary(e syntax.Expr, op syntax.Token) (x, y syntax.Expr, ok bool) {
	if binary, ok := Bare(e).(*syntax.BinaryExpr); ok && binary.Op == op {
		return binary.X, binary.Y, true
	}
	return nil, nil, false
}

// Unary returns the operand of e, if it applies op. A starred argument applies STAR.
func Unary(e syntax.Expr, op syntax.Token) (syntax.Expr, bool) {
	if unary, ok := Bare(e).(*syntax.UnaryExpr); ok && unary.Op == op {
		return unary.X, true
	}
	return nil, false
}

// Listed returns the items of a tuple or a list that is written out.
func Listed(e syntax.Expr) ([]syntax.Expr, bool) {
	switch e := Bare(e).(type) {
	case *syntax.TupleExpr:
		return e.List, true
	case *syntax.ListExpr:
		return e.List, true
	}
	return nil, false
}

// Comprehension returns e as a comprehension that makes a list, or nil.
func Comprehension(e syntax.Expr) *syntax.Comprehension {
	if c, ok := Bare(e).(*syntax.Comprehension); ok && !c.Curly {
		return c
	}
	return nil
}

// All returns the nodes of type T within a node, itself included.
func All[T syntax.Node](within syntax.Node) (found []T) {
	syntax.Walk(within, func(node syntax.Node) bool {
		if match, ok := node.(T); ok {
			found = append(found, match)
		}
		return true
	})
	return found
}

// Same reports whether two nodes are the same variable.
func Same(a, b syntax.Node) bool {
	x, y := Binding(a), Binding(b)
	return x != nil && y != nil && x.First != nil && x.First == y.First
}

// Uses returns the places within a node that name a variable.
func Uses(within syntax.Node, variable syntax.Node) []*syntax.Ident {
	return slices.DeleteFunc(All[*syntax.Ident](within), func(id *syntax.Ident) bool { return !Same(id, variable) })
}

// Parameters returns those of a function, unless one has a default or a star.
func Parameters(def *syntax.DefStmt) (params []*syntax.Ident, plain bool) {
	for _, param := range def.Params {
		id, ok := param.(*syntax.Ident)
		if !ok {
			return nil, false
		}
		params = append(params, id)
	}
	return params, true
}

// Returns lists a function's own return statements.
func Returns(def *syntax.DefStmt) (found []*syntax.ReturnStmt) {
	syntax.Walk(def, func(node syntax.Node) bool {
		if ret, ok := node.(*syntax.ReturnStmt); ok {
			found = append(found, ret)
		}
		inner, isDef := node.(*syntax.DefStmt)
		return !isDef || inner == def
	})
	return found
}

// Appended returns the two names in a statement of the form list.append(item).
func Appended(stmt syntax.Node) (list, item syntax.Expr, ok bool) {
	if stmt, ok := stmt.(*syntax.ExprStmt); ok {
		if call, ok := stmt.X.(*syntax.CallExpr); ok && len(call.Args) == 1 {
			if dot, ok := call.Fn.(*syntax.DotExpr); ok && dot.Name.Name == "append" {
				return dot.X, call.Args[0], true
			}
		}
	}
	return nil, nil, false
}

// IsSpread reports whether an argument has a star or a name.
func IsSpread(arg syntax.Expr) bool {
	_, starred := Unary(arg, syntax.STAR)
	return starred || isKeyword(arg)
}

// Result returns the expression of a function that does nothing but return it, or nil.
func Result(def *syntax.DefStmt) syntax.Expr {
	body := def.Body
	if doc, ok := body[0].(*syntax.ExprStmt); ok && Text(doc.X) != "" && len(body) > 1 {
		body = body[1:]
	}
	if ret, ok := body[0].(*syntax.ReturnStmt); ok {
		return ret.Result
	}
	return nil
}

// Text returns the value of a string that is written out, or "".
func Text(e syntax.Expr) (text string) {
	if literal, ok := Bare(e).(*syntax.Literal); ok {
		text, _ = literal.Value.(string)
	}
	return text
}

// Elements returns word for word.elems(), and otherwise nil.
func Elements(e syntax.Expr) syntax.Expr {
	if call, ok := Bare(e).(*syntax.CallExpr); ok {
		if dot, ok := call.Fn.(*syntax.DotExpr); ok && dot.Name.Name == "elems" {
			return dot.X
		}
	}
	return nil
}

// Repeated returns the two sides of [x, …] * times or "x" * times, in either order.
func Repeated(e syntax.Expr) (once, times syntax.Expr, ok bool) {
	once, times, ok = Binary(e, syntax.STAR)
	if !ok {
		return nil, nil, false
	}
	if _, listed := Listed(times); listed || Text(times) != "" {
		return times, once, true
	}
	_, ok = Listed(once)
	return once, times, ok || Text(once) != ""
}

// Holds reports whether a node lies within another.
func Holds(within, node syntax.Node) bool { return slices.Contains(All[syntax.Node](within), node) }

// Free returns the mentions within a node of variables that are bound outside it.
func Free(node syntax.Node) []*syntax.Ident {
	ids := All[*syntax.Ident](node)
	return slices.DeleteFunc(slices.Clone(ids), func(id *syntax.Ident) bool {
		return Binding(id) == nil || Builtin(id) != "" || Global(id) == "" && slices.Contains(ids, Binding(id).First)
	})
}

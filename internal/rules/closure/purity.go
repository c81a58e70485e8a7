package closure

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/dialect"
)

// purity tells which code can be left out unnoticed: it prints nothing, and changes only what it has just made.
type purity struct {
	sources map[*syntax.Ident][]syntax.Node // by its first binding: all that a variable is given; nil for the unknown
	moves   *syntax.Ident
}

func newPurity(tree *syntax.File) *purity {
	p := &purity{sources: map[*syntax.Ident][]syntax.Node{}}
	var give func(target syntax.Expr, source syntax.Node)
	give = func(target syntax.Expr, source syntax.Node) {
		id, isName := unparen(target).(*syntax.Ident)
		if !isName {
			for _, part := range dialect.Unpacked(target) {
				give(part, nil)
			}
			return
		}
		binding := bindingOf(id)
		p.sources[binding.First] = append(p.sources[binding.First], source)
		if binding.Scope == resolve.Global && id.Name == "moves" {
			p.moves = id
		}
	}
	parameters := func(function any) {
		fn := function.(*resolve.Function)
		for _, binding := range fn.Locals[:min(len(fn.Params), len(fn.Locals))] {
			p.sources[binding.First] = append(p.sources[binding.First], nil)
		}
	}
	syntax.Walk(tree, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.AssignStmt:
			if node.Op == syntax.EQ {
				give(node.LHS, unparen(node.RHS))
			}
		case *syntax.ForStmt:
			give(node.Vars, nil)
		case *syntax.ForClause:
			give(node.Vars, nil)
		case *syntax.DefStmt:
			give(node.Name, node)
			parameters(node.Function)
		case *syntax.LambdaExpr:
			parameters(node.Function)
		}
		return true
	})
	return p
}

func (p *purity) isPure(e syntax.Expr) bool {
	return (&inquiry{p, map[*syntax.Ident]bool{}}).pure(e, false)
}

// An inquiry follows the calls of one expression.
type inquiry struct {
	*purity
	met map[*syntax.Ident]bool
}

// pure reports on some code. If that is a whole function, then its local variables are its own to change.
func (q *inquiry) pure(code syntax.Node, ownsLocals bool) bool {
	pure := true
	mayChange := func(e syntax.Expr) bool { return ownsLocals && q.isFresh(e) }
	var mayAssign func(target syntax.Expr) bool
	mayAssign = func(target syntax.Expr) bool {
		if item, ok := unparen(target).(*syntax.IndexExpr); ok {
			return mayChange(item.X)
		}
		return !slices.ContainsFunc(dialect.Unpacked(target), func(e syntax.Expr) bool { return !mayAssign(e) })
	}
	syntax.Walk(code, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.AssignStmt:
			_, byNumber := smallLiteral(node.RHS)
			pure = pure && mayAssign(node.LHS) && (node.Op == syntax.EQ || byNumber || mayChange(node.LHS))
		case *syntax.ForStmt:
			pure = pure && mayAssign(node.Vars)
		case *syntax.ForClause:
			pure = pure && mayAssign(node.Vars)
		case *syntax.DotExpr:
			pure = pure && (!slices.Contains(dialect.ChangingMethods, node.Name.Name) || mayChange(node.X))
		case *syntax.CallExpr:
			pure = pure && q.pureToCall(node.Fn)
		case *syntax.BinaryExpr:
			if name, ok := node.X.(*syntax.Ident); ok && node.Op == syntax.EQ && name.Name == "key" {
				pure = pure && q.pureToCall(node.Y)
			}
		}
		return pure
	})
	return pure
}

func (q *inquiry) pureToCall(callee syntax.Node) bool {
	switch callee := callee.(type) {
	case *syntax.DefStmt, *syntax.LambdaExpr, *syntax.DotExpr:
		_, isDef := callee.(*syntax.DefStmt)
		return q.pure(callee, isDef)
	case *syntax.CallExpr:
		name, args := plainCall(callee)
		return name == "cache" && len(args) == 1 && q.pureToCall(args[0])
	case *syntax.Ident:
		binding := bindingOf(callee)
		switch {
		case binding.Scope >= resolve.Predeclared && dialect.Plays(callee.Name):
			return q.moves != nil && q.pureToCall(q.moves)
		case binding.Scope >= resolve.Predeclared:
			return natives[callee.Name].body != nil && callee.Name != "print"
		case q.met[binding.First]:
			return true
		}
		q.met[binding.First] = true
		return !slices.ContainsFunc(q.sources[binding.First], func(source syntax.Node) bool { return !q.pureToCall(source) })
	}
	return false
}

// isFresh reports whether e is a local variable that only ever holds what its function has made.
func (p *purity) isFresh(e syntax.Expr) bool {
	id, ok := unparen(e).(*syntax.Ident)
	if !ok || bindingOf(id).Scope != resolve.Local {
		return false
	}
	return !slices.ContainsFunc(p.sources[bindingOf(id).First], func(source syntax.Node) bool {
		switch source := source.(type) {
		case *syntax.Literal, *syntax.ListExpr, *syntax.DictExpr, *syntax.Comprehension, *syntax.SliceExpr:
			return false
		case *syntax.BinaryExpr:
			return source.Op == syntax.AND || source.Op == syntax.OR
		case *syntax.CallExpr:
			return !slices.Contains([]string{"list", "set", "dict", "sorted", "len"}, dialect.BuiltinCalled(source))
		}
		return true
	})
}

package script

import (
	"maps"
	"slices"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/dialect"
)

// A nameSet holds names of the top level.
type nameSet map[string]bool

func (s nameSet) meets(other nameSet) bool {
	for name := range s {
		if other[name] {
			return true
		}
	}
	return false
}

// The effects of some code are the top-level names that it mentions, binds, and may change in place.
type effects struct{ reads, binds, changes nameSet }

func effectsOf(node syntax.Node) effects {
	e := effects{nameSet{}, nameSet{}, nameSet{}}
	bound := map[*syntax.Ident]bool{}
	var assign func(target syntax.Expr, reads bool)
	assign = func(target syntax.Expr, reads bool) {
		switch target := target.(type) {
		case *syntax.Ident:
			if dialect.IsGlobal(target) {
				e.binds[target.Name], bound[target] = true, !reads
			}
		case *syntax.IndexExpr:
			e.change(target)
		case *syntax.ParenExpr:
			assign(target.X, reads)
		default:
			for _, item := range dialect.Unpacked(target) {
				assign(item, reads)
			}
		}
	}
	syntax.Walk(node, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.AssignStmt:
			assign(node.LHS, node.Op != syntax.EQ)
		case *syntax.ForStmt:
			assign(node.Vars, false)
		case *syntax.DefStmt:
			assign(node.Name, false)
		case *syntax.DotExpr:
			if slices.Contains(dialect.ChangingMethods, node.Name.Name) {
				e.change(node.X)
			}
		case *syntax.ExprStmt: // a call whose result is dropped is there to change its arguments
			if call, ok := node.X.(*syntax.CallExpr); ok && dialect.BuiltinCalled(call) == "" {
				for _, arg := range call.Args {
					e.change(arg)
				}
			}
		case *syntax.Ident:
			if dialect.IsGlobal(node) && !bound[node] {
				e.reads[node.Name] = true
			} else if dialect.IsBuiltin(node) && dialect.Plays(node.Name) {
				for _, name := range dialect.GameNames {
					e.reads[name] = true
				}
			}
		}
		return true
	})
	return e
}

// change notes the name within which a target such as xs[i][j] lies.
func (e effects) change(target syntax.Expr) {
	switch target := target.(type) {
	case *syntax.IndexExpr:
		e.change(target.X)
	case *syntax.Ident:
		if dialect.IsGlobal(target) {
			e.changes[target.Name] = true
		}
	}
}

// statementEffects returns the effects of running each top-level statement, those of the functions that it
// mentions included. A def only binds its name, but needs what its body reads.
func statementEffects(stmts []syntax.Stmt) []effects {
	own, functions := make([]effects, len(stmts)), map[string][]effects{}
	for i, stmt := range stmts {
		own[i] = effectsOf(stmt)
		if def, ok := stmt.(*syntax.DefStmt); ok {
			functions[def.Name.Name] = append(functions[def.Name.Name], effectsOf(stmt))
		}
	}
	for i, e := range own {
		for pending := slices.Collect(maps.Keys(e.reads)); len(pending) > 0; pending = pending[1:] {
			for _, called := range functions[pending[0]] {
				maps.Copy(e.changes, called.changes)
				for name := range called.reads {
					if !e.reads[name] {
						e.reads[name], pending = true, append(pending, name)
					}
				}
			}
		}
		if _, ok := stmts[i].(*syntax.DefStmt); ok {
			clear(e.changes)
		}
	}
	return own
}

// isConstant reports whether e is arithmetic on literals, such as 3 or pow(10, 6) + 1.
func isConstant(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Literal:
		return e.Token == syntax.INT || e.Token == syntax.FLOAT
	case *syntax.ParenExpr:
		return isConstant(e.X)
	case *syntax.BinaryExpr:
		return isConstant(e.X) && isConstant(e.Y)
	case *syntax.CallExpr:
		return dialect.BuiltinCalled(e) != "" && !slices.ContainsFunc(e.Args, func(arg syntax.Expr) bool { return !isConstant(arg) })
	}
	return false
}

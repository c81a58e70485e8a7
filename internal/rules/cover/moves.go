package cover

import "go.starlark.net/syntax"

// moveLoops returns the loops of moves and flips that do nothing but add to the list that is returned.
func moveLoops(tree *syntax.File) map[syntax.Node]bool {
	l := moveLists{map[syntax.Node]bool{}, map[*syntax.Ident]bool{}}
	for _, stmt := range tree.Stmts {
		def, ok := stmt.(*syntax.DefStmt)
		if !ok || def.Name.Name != "moves" && def.Name.Name != "flips" {
			continue
		}
		for _, result := range returned(def) {
			l.mark(result)
		}
		syntax.Walk(def, l.visit)
	}
	return l.loops
}

type moveLists struct {
	loops     map[syntax.Node]bool
	variables map[*syntax.Ident]bool
}

// mark takes an expression whose value is a list of moves.
func (l moveLists) mark(list syntax.Expr) {
	switch e := list.(type) {
	case *syntax.Ident:
		l.variables[variableOf(e)] = true
	case *syntax.ParenExpr:
		l.mark(e.X)
	case *syntax.CondExpr:
		l.mark(e.True)
		l.mark(e.False)
	case *syntax.BinaryExpr:
		if e.Op == syntax.PLUS {
			l.mark(e.X)
			l.mark(e.Y)
		}
	case *syntax.Comprehension:
		for _, clause := range e.Clauses {
			l.loops[clause] = true
		}
	}
}

func (l moveLists) isList(e syntax.Expr) bool {
	id, ok := e.(*syntax.Ident)
	return ok && l.variables[variableOf(id)]
}

func (l moveLists) visit(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.AssignStmt:
		if l.isList(n.LHS) {
			l.mark(n.RHS)
		}
	case *syntax.ForStmt:
		l.loops[n] = l.onlyLists(n)
	}
	return true
}

// onlyLists reports whether a loop changes nothing from outside itself but the list of moves, and runs to its end.
func (l moveLists) onlyLists(loop *syntax.ForStmt) bool {
	only := true
	changes := func(target syntax.Expr) {
		id, ok := target.(*syntax.Ident)
		own := ok && variableOf(id) != nil && variableOf(id).NamePos.Line >= loop.For.Line
		only = only && (own || l.isList(target) || itemsOf(target) != nil)
	}
	syntax.Walk(loop, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.AssignStmt:
			changes(n.LHS)
		case *syntax.DotExpr:
			changes(n.X)
		case *syntax.BranchStmt:
			only = only && n.Token != syntax.BREAK
		}
		return only
	})
	return only
}

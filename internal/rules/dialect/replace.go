package dialect

import "go.starlark.net/syntax"

// Replace puts change(e) in the place of each expression e below node, the innermost first.
func Replace(node syntax.Node, change func(syntax.Expr) syntax.Expr) {
	slots, nested := partsOf(node)
	for _, slot := range slots {
		if *slot != nil {
			Replace(*slot, change)
			*slot = change(*slot)
		}
	}
	for _, inner := range nested {
		Replace(inner, change)
	}
}

// partsOf returns the places of a node that hold an expression, and its statements or clauses.
func partsOf(node syntax.Node) (slots []*syntax.Expr, nested []syntax.Node) {
	type places = []*syntax.Expr
	switch n := node.(type) {
	case *syntax.File:
		return nil, nodes(n.Stmts)
	case *syntax.AssignStmt:
		return places{&n.LHS, &n.RHS}, nil
	case *syntax.DefStmt:
		return each(n.Params), nodes(n.Body)
	case *syntax.ExprStmt:
		return places{&n.X}, nil
	case *syntax.ForStmt:
		return places{&n.X}, nodes(n.Body)
	case *syntax.WhileStmt:
		return places{&n.Cond}, nodes(n.Body)
	case *syntax.IfStmt:
		return places{&n.Cond}, append(nodes(n.True), nodes(n.False)...)
	case *syntax.ReturnStmt:
		return places{&n.Result}, nil
	case *syntax.ForClause:
		return places{&n.X}, nil
	case *syntax.IfClause:
		return places{&n.Cond}, nil
	case *syntax.Comprehension:
		return places{&n.Body}, n.Clauses
	case *syntax.BinaryExpr:
		return places{&n.X, &n.Y}, nil
	case *syntax.UnaryExpr:
		return places{&n.X}, nil
	case *syntax.SliceExpr:
		return places{&n.X, &n.Lo, &n.Hi, &n.Step}, nil
	case *syntax.CallExpr:
		return append(each(n.Args), &n.Fn), nil
	case *syntax.CondExpr:
		return places{&n.Cond, &n.True, &n.False}, nil
	case *syntax.DictEntry:
		return places{&n.Key, &n.Value}, nil
	case *syntax.DictExpr:
		return each(n.List), nil
	case *syntax.ListExpr:
		return each(n.List), nil
	case *syntax.TupleExpr:
		return each(n.List), nil
	case *syntax.DotExpr:
		return places{&n.X}, nil
	case *syntax.IndexExpr:
		return places{&n.X, &n.Y}, nil
	case *syntax.LambdaExpr:
		return append(each(n.Params), &n.Body), nil
	case *syntax.ParenExpr:
		return places{&n.X}, nil
	}
	return nil, nil
}

func each(list []syntax.Expr) (slots []*syntax.Expr) {
	for i := range list {
		slots = append(slots, &list[i])
	}
	return slots
}

func nodes(block []syntax.Stmt) (list []syntax.Node) {
	for _, stmt := range block {
		list = append(list, stmt)
	}
	return list
}

package counting

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/script"
)

// uses is what a file takes remainders by, apart from its readers and promises.
type uses struct {
	file        *script.File
	statements  []syntax.Stmt
	definitions map[string]syntax.Expr // of the names that the top level sets

	divisors    []syntax.Expr // each that a remainder is taken by, unless that is only compared
	printed     []syntax.Expr // those whose remainders are printed as they are
	printsOther bool
}

func usesIn(file *script.File) *uses {
	u := &uses{file: file, definitions: map[string]syntax.Expr{}}
	for _, stmt := range file.Tree.Stmts {
		assign, isAssign := stmt.(*syntax.AssignStmt)
		if isAssign && nameOf(assign.LHS) != "" {
			if _, twice := u.definitions[nameOf(assign.LHS)]; twice {
				u.definitions[nameOf(assign.LHS)] = nil
			} else {
				u.definitions[nameOf(assign.LHS)] = assign.RHS
			}
		}
		if !isReaderOrPromise(stmt) {
			u.statements = append(u.statements, stmt)
		}
	}
	compared := map[syntax.Node]bool{}
	u.walk(func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.AssignStmt:
			if node.Op == syntax.PERCENT_EQ || node.Op == syntax.MINUS_EQ && u.isLarge(node.RHS) {
				u.divisors = append(u.divisors, node.RHS)
			}
		case *syntax.BinaryExpr:
			if node.Op == syntax.EQL || node.Op == syntax.NEQ {
				compared[node.X], compared[node.Y] = true, true
			} else if isRemainder(node) && !compared[node] {
				u.divisors = append(u.divisors, node.Y)
			}
		case *syntax.CallExpr:
			if nameOf(node.Fn) == "pow" && len(node.Args) == 3 {
				u.divisors = append(u.divisors, node.Args[2])
			} else if nameOf(node.Fn) == "print" {
				u.notePrinted(node.Args...)
			}
		}
		return true
	})
	return u
}

func (u *uses) isLarge(e syntax.Expr) bool {
	value, _ := u.constant(e)
	return value >= leastHidden
}

func (u *uses) walk(visit func(syntax.Node) bool) {
	for _, stmt := range u.statements {
		syntax.Walk(stmt, visit)
	}
}

func isReaderOrPromise(stmt syntax.Stmt) bool {
	var e syntax.Expr
	switch stmt := stmt.(type) {
	case *syntax.AssignStmt:
		e = stmt.RHS
	case *syntax.ExprStmt:
		e = stmt.X
	}
	call, ok := e.(*syntax.CallExpr)
	return ok && (strings.HasPrefix(nameOf(call.Fn), "read_") || nameOf(call.Fn) == "require" || nameOf(call.Fn) == "limit_total")
}

func nameOf(e syntax.Expr) string {
	if id, ok := e.(*syntax.Ident); ok {
		return id.Name
	}
	return ""
}

func isText(e syntax.Expr) bool {
	literal, ok := e.(*syntax.Literal)
	return ok && literal.Token == syntax.STRING
}

func isRemainder(e *syntax.BinaryExpr) bool { return e.Op == syntax.PERCENT && !isText(e.X) }

// notePrinted looks through the brackets and formats around what is printed.
func (u *uses) notePrinted(all ...syntax.Expr) {
	for _, e := range all {
		switch e := e.(type) {
		case *syntax.ParenExpr:
			u.notePrinted(e.X)
		case *syntax.TupleExpr:
			u.notePrinted(e.List...)
		case *syntax.Literal:
		case *syntax.BinaryExpr:
			switch {
			case isRemainder(e):
				u.printed = append(u.printed, e.Y)
			case isText(e.X):
				u.notePrinted(e.Y)
			default:
				u.printsOther = true
			}
		default:
			reader, _ := u.definitions[nameOf(e)].(*syntax.CallExpr)
			u.printsOther = u.printsOther || reader == nil || nameOf(reader.Fn) != "read_cases"
		}
	}
}

func (u *uses) fieldOf(e syntax.Expr) int {
	return slices.IndexFunc(u.file.Spec().Fields, func(f problem.Field) bool { return f.Name == nameOf(e) })
}

// isOnlyModulus reports whether e is a field that is used for nothing but remainders and inverses.
func (u *uses) isOnlyModulus(e syntax.Expr) bool {
	only := u.fieldOf(e) != noField
	u.walk(func(node syntax.Node) bool {
		if less, ok := node.(*syntax.BinaryExpr); ok && less.Op == syntax.MINUS && nameOf(less.X) == nameOf(e) {
			by, _ := u.constant(less.Y)
			return by != 2
		}
		if id, ok := node.(*syntax.Ident); ok && id.Name == nameOf(e) && id.Binding == e.(*syntax.Ident).Binding {
			only = only && slices.Contains(u.divisors, syntax.Expr(id))
		}
		return only
	})
	return only
}

// sitesOf returns the outermost expressions that match, in order. A name that is being set is none.
func (u *uses) sitesOf(match func(syntax.Expr) (less int64, ok bool)) (sites []site) {
	set := map[syntax.Node]bool{}
	u.walk(func(node syntax.Node) bool {
		if assign, ok := node.(*syntax.AssignStmt); ok {
			set[assign.LHS] = true
		}
		e, isExpr := node.(syntax.Expr)
		if !isExpr || set[node] {
			return true
		}
		less, ok := match(e)
		if ok {
			sites = append(sites, site{e, less})
		}
		return !ok
	})
	slices.SortFunc(sites, func(a, b site) int {
		p, q := syntax.Start(a), syntax.Start(b)
		return slices.Compare([]int32{p.Line, p.Col}, []int32{q.Line, q.Col})
	})
	return sites
}

var arithmetic = map[syntax.Token]law.Op{syntax.PLUS: law.Add, syntax.MINUS: law.Sub, syntax.STAR: law.Mul}

// constant returns the value of integer arithmetic on literals and on names that are set once.
func (u *uses) constant(e syntax.Expr) (int64, bool) {
	apply := func(op law.Op, x, y syntax.Expr) (int64, bool) {
		a, okA := u.constant(x)
		b, okB := u.constant(y)
		if value, fits := law.Binary(op)(a, b); fits && okA && okB {
			return value, true
		}
		return 0, false
	}
	switch e := e.(type) {
	case *syntax.Literal:
		if float, ok := e.Value.(float64); ok {
			return int64(float), true
		}
		value, ok := e.Value.(int64)
		return value, ok
	case *syntax.ParenExpr:
		return u.constant(e.X)
	case *syntax.Ident:
		definition := u.definitions[e.Name]
		delete(u.definitions, e.Name) // lest it be defined by itself
		defer func() { u.definitions[e.Name] = definition }()
		return u.constant(definition)
	case *syntax.BinaryExpr:
		if shift, ok := u.constant(e.Y); ok && e.Op == syntax.LTLT && shift < 63 && shift >= 0 {
			base, ok := u.constant(e.X)
			return base << shift, ok
		} else if op, known := arithmetic[e.Op]; known {
			return apply(op, e.X, e.Y)
		}
	case *syntax.CallExpr:
		if nameOf(e.Fn) == "pow" && len(e.Args) == 2 {
			return apply(law.Pow, e.Args[0], e.Args[1])
		} else if nameOf(e.Fn) == "int" && len(e.Args) == 1 {
			return u.constant(e.Args[0])
		}
	}
	return 0, false
}

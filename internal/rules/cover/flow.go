package cover

import (
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// A level says how a value depends on the input.
type level int8

const (
	constant level = iota
	// plain values come from items and lengths by sums, differences, small factors and small divisors. What a
	// comparison of such values can do, it does near the smallest inputs or on the way to a constant.
	plain
	intricate
)

// smallNumber is the largest constant that small inputs are sure to pass.
const smallNumber = 32

var plainBuiltins = strings.Fields(
	"abs enumerate int len list max min range replace reversed sorted split tuple without zip")

// A flow holds the level of each variable, over all that is ever put in it.
type flow struct {
	levels    map[*syntax.Ident]level // by the place where it is first bound
	results   map[*syntax.DefStmt]level
	functions map[*syntax.Ident]*syntax.DefStmt
	frozen    bool // the variables of the top level are constant
}

func newFlow(tree *syntax.File, frozen bool) flow {
	f := flow{map[*syntax.Ident]level{}, map[*syntax.DefStmt]level{}, map[*syntax.Ident]*syntax.DefStmt{}, frozen}
	syntax.Walk(tree, func(node syntax.Node) bool {
		if def, ok := node.(*syntax.DefStmt); ok {
			f.functions[variableOf(def.Name)] = def
		}
		return true
	})
	for before := -1; before != f.total(); {
		before = f.total()
		syntax.Walk(tree, f.visit)
	}
	return f
}

func (f flow) total() (sum int) {
	for _, l := range f.levels {
		sum += int(l)
	}
	for _, l := range f.results {
		sum += int(l)
	}
	return sum
}

func (f flow) visit(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.AssignStmt:
		l := f.of(n.RHS)
		if n.Op != syntax.EQ {
			l = intricate // it may count the turns of a loop
		}
		f.assign(n.LHS, l)
	case *syntax.ForStmt:
		f.assign(n.Vars, f.of(n.X))
	case *syntax.ForClause:
		f.assign(n.Vars, f.of(n.X))
	case *syntax.LambdaExpr:
		f.pass(n.Function.(*resolve.Function), intricate)
	case *syntax.DefStmt:
		f.pass(n.Function.(*resolve.Function), plain)
		f.results[n] = max(plain, f.of(returned(n)...))
		for _, other := range f.functions {
			if n.Name.Name == "start" && other.Name.Name == "moves" {
				f.pass(other.Function.(*resolve.Function), f.results[n])
			}
		}
	case *syntax.CallExpr:
		f.visitCall(n)
	}
	return true
}

func (f flow) visitCall(call *syntax.CallExpr) {
	switch fn := call.Fn.(type) {
	case *syntax.Ident:
		if def := f.functions[variableOf(fn)]; def != nil {
			f.pass(def.Function.(*resolve.Function), f.of(call.Args...))
		}
	case *syntax.DotExpr:
		if !slices.Contains([]string{"get", "items", "keys", "values", "index"}, fn.Name.Name) {
			f.assign(fn.X, intricate) // the method may change it
		}
	}
}

func (f flow) pass(fn *resolve.Function, l level) {
	for _, param := range fn.Locals[:min(len(fn.Params), len(fn.Locals))] {
		f.levels[param.First] = max(f.levels[param.First], l)
	}
}

func (f flow) assign(target syntax.Expr, l level) {
	switch target := target.(type) {
	case *syntax.Ident:
		variable := variableOf(target)
		if variable != target {
			l = max(l, plain) // which of its values it has depends on the input
		}
		f.levels[variable] = max(f.levels[variable], l)
	case *syntax.IndexExpr:
		f.assign(target.X, intricate)
	default:
		for _, item := range itemsOf(target) {
			f.assign(item, l)
		}
	}
}

// of returns the highest level among some expressions.
func (f flow) of(list ...syntax.Expr) (l level) {
	for _, e := range list {
		syntax.Walk(e, func(node syntax.Node) bool {
			l = max(l, f.own(node))
			return l < intricate
		})
	}
	return l
}

// own returns the level that a node has beside those of its parts.
func (f flow) own(node syntax.Node) level {
	switch n := node.(type) {
	case *syntax.Ident:
		binding, ok := n.Binding.(*resolve.Binding)
		if def := f.functions[variableOf(n)]; def != nil {
			return f.results[def]
		} else if ok && binding.Scope == resolve.Predeclared && strings.HasPrefix(n.Name, "read_") {
			return plain
		} else if ok && (binding.Scope != resolve.Global || !f.frozen) {
			return f.levels[binding.First]
		}
	case *syntax.BinaryExpr:
		if !isPlainOperator(n) && f.of(n.X, n.Y) != constant {
			return intricate
		}
	case *syntax.IndexExpr:
		if f.of(n.X) == constant && f.of(n.Y) != constant {
			return intricate // a table can hold anything
		}
	case *syntax.IfClause:
		if f.of(n.Cond) != constant {
			return intricate // the length of the list is then a count
		}
	case *syntax.CallExpr:
		name := builtinCalled(n)
		_, isMethod := n.Fn.(*syntax.DotExpr)
		known := slices.Contains(plainBuiltins, name) || strings.HasPrefix(name, "read_") || name == "" && !isMethod
		if !known && max(f.of(n.Fn), f.of(n.Args...)) != constant {
			return intricate
		}
	}
	return constant
}

func isPlainOperator(e *syntax.BinaryExpr) bool {
	switch e.Op {
	case syntax.STAR:
		return isSmall(e.X) || isSmall(e.Y)
	case syntax.SLASHSLASH, syntax.PERCENT, syntax.AMP:
		return isSmall(e.Y)
	case syntax.PLUS, syntax.MINUS, syntax.AND, syntax.OR, syntax.EQ:
		return true
	}
	return isComparison(e.Op)
}

func isSmall(e syntax.Expr) bool {
	if literal, ok := e.(*syntax.Literal); ok {
		n, ok := literal.Value.(int64)
		return ok && n <= smallNumber
	}
	return false
}

// variableOf returns the place where the variable that id names is first bound, or nil.
func variableOf(id *syntax.Ident) *syntax.Ident {
	if binding, ok := id.Binding.(*resolve.Binding); ok {
		return binding.First
	}
	return nil
}

// builtinCalled returns the name of the built-in that a call names, or "".
func builtinCalled(call *syntax.CallExpr) string {
	if id, ok := call.Fn.(*syntax.Ident); ok {
		if binding, ok := id.Binding.(*resolve.Binding); ok && binding.Scope >= resolve.Predeclared {
			return id.Name
		}
	}
	return ""
}

// itemsOf returns the items of a tuple or a list that is written out.
func itemsOf(e syntax.Expr) []syntax.Expr {
	switch e := e.(type) {
	case *syntax.TupleExpr:
		return e.List
	case *syntax.ListExpr:
		return e.List
	case *syntax.ParenExpr:
		return itemsOf(e.X)
	}
	return nil
}

func returned(def *syntax.DefStmt) (results []syntax.Expr) {
	syntax.Walk(def, func(node syntax.Node) bool {
		if s, ok := node.(*syntax.ReturnStmt); ok && s.Result != nil {
			results = append(results, s.Result)
		}
		_, isStmt := node.(syntax.Stmt)
		return isStmt
	})
	return results
}

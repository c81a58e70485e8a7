package counts

import (
	"fmt"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/law"
)

// Every table calls its numbers by these names. The last is the variable of a sum.
var names = []string{"n", "k", "x", "y", "z", "w", "i"}

// self is the name by which a relation calls the values of its own table.
const self = "f"

func variable(axis int) *law.Node { return law.Variable(names[axis]) }

func variables(arity int) (all []*law.Node) {
	for axis := range arity {
		all = append(all, variable(axis))
	}
	return all
}

// expr returns the expression that text states as Python would. The names A, B, C and so on stand for the holes,
// each a node or an integer. A call that names no operator is of a function.
func expr(text string, holes ...any) *law.Node {
	parsed, err := (&syntax.FileOptions{}).ParseExpr("", text, 0)
	if err != nil {
		panic(err)
	}
	return template(holes).node(parsed)
}

func exprs(texts ...string) (all []*law.Node) {
	for _, text := range texts {
		all = append(all, expr(text))
	}
	return all
}

type template []any

var infix = map[syntax.Token]law.Op{
	syntax.PLUS: law.Add, syntax.MINUS: law.Sub, syntax.STAR: law.Mul, syntax.SLASH: law.Over, syntax.SLASHSLASH: law.Div,
	syntax.PERCENT: law.Mod, syntax.AMP: law.BitAnd, syntax.PIPE: law.BitOr, syntax.CIRCUMFLEX: law.BitXor,
	syntax.EQL: law.Eq, syntax.LT: law.Lt, syntax.LE: law.Le, syntax.AND: law.And, syntax.OR: law.Or,
}

func (t template) node(e syntax.Expr) *law.Node {
	switch e := e.(type) {
	case *syntax.Literal:
		return law.Int(e.Value.(int64))
	case *syntax.Ident:
		return t.name(e.Name)
	case *syntax.ParenExpr:
		return t.node(e.X)
	case *syntax.UnaryExpr:
		return law.Simplify(law.Apply(law.Sub, law.Int(0), t.node(e.X)))
	case *syntax.BinaryExpr:
		return law.Apply(infix[e.Op], t.node(e.X), t.node(e.Y))
	case *syntax.CondExpr:
		return law.Apply(law.If, t.node(e.Cond), t.node(e.True), t.node(e.False))
	case *syntax.Comprehension:
		loop := e.Clauses[0].(*syntax.ForClause)
		return law.Bind(law.Map, loop.Vars.(*syntax.Ident).Name, t.node(loop.X), t.node(e.Body))
	case *syntax.CallExpr:
		call := law.Called(e.Fn.(*syntax.Ident).Name)
		if call.Op.UnmarshalText([]byte(call.Name)) == nil {
			call.Name = ""
		}
		for _, arg := range e.Args {
			call.Args = append(call.Args, t.node(arg))
		}
		return call
	}
	panic(fmt.Sprintf("a template has a %T", e))
}

func (t template) name(name string) *law.Node {
	if name[0] > 'Z' {
		return law.Variable(name)
	}
	switch hole := t[name[0]-'A'].(type) {
	case int:
		return law.Int(int64(hole))
	case int64:
		return law.Int(hole)
	default:
		return hole.(*law.Node)
	}
}

// at returns n with the numbers of its table replaced.
func at(n *law.Node, args ...*law.Node) *law.Node {
	by := map[string]*law.Node{}
	for axis, arg := range args {
		by[names[axis]] = arg
	}
	return law.Substitute(n, by)
}

// withCalls returns n with each call of the function called name replaced.
func withCalls(n *law.Node, name string, replace func(args ...*law.Node) *law.Node) *law.Node {
	if n = n.MapArgs(func(arg *law.Node) *law.Node { return withCalls(arg, name, replace) }); n.Op == law.Call && n.Name == name {
		return replace(n.Args...)
	}
	return n
}

func isRecursive(n *law.Node) (found bool) {
	law.Walk(n, func(n *law.Node) { found = found || n.Op == law.Call && n.Name == self })
	return found
}

// times returns a * b, without a factor of 1.
func times(a, b *law.Node) *law.Node {
	switch {
	case a.Is(1):
		return b
	case b.Is(1):
		return a
	case a.Op == law.Over: // with the division last, every step of a count is whole
		return a.With(times(a.Args[0], b), a.Args[1])
	case b.Op == law.Over:
		return b.With(times(a, b.Args[0]), b.Args[1])
	}
	return law.Apply(law.Mul, a, b)
}

// plus returns a + b, with any division last.
func plus(a, b *law.Node) *law.Node {
	switch {
	case a.Op == law.Over && b.Op == law.Over && law.Equal(a.Args[1], b.Args[1]):
		return a.With(plus(a.Args[0], b.Args[0]), a.Args[1])
	case a.Op == law.Over && b.Op == law.Over:
		return a.With(plus(times(b.Args[1], a.Args[0]), times(a.Args[1], b.Args[0])), times(a.Args[1], b.Args[1]))
	}
	return law.Apply(law.Add, a, b)
}

// joined returns op applied to a and b.
func joined(op law.Op, a, b *law.Node) *law.Node {
	switch op {
	case law.Add:
		return plus(a, b)
	case law.Mul:
		return times(a, b)
	}
	return law.Apply(op, a, b)
}

// products returns each of some nodes times each of some factors.
func products(nodes, factors []*law.Node) (all []*law.Node) {
	for _, n := range nodes {
		for _, factor := range factors {
			all = append(all, times(factor, n))
		}
	}
	return all
}

// monomials lists the products of some nodes up to a degree, by rising degree.
func monomials(of []*law.Node, degree int) (all []*law.Node) {
	for d := range degree + 1 {
		all = append(all, homogeneous(of, d)...)
	}
	return all
}

func homogeneous(of []*law.Node, degree int) (all []*law.Node) {
	switch {
	case degree == 0:
		return []*law.Node{law.Int(1)}
	case len(of) == 0:
		return nil
	}
	for own := degree; own >= 0; own-- {
		all = append(all, products(homogeneous(of[1:], degree-own), []*law.Node{power(of[0], int64(own))})...)
	}
	return all
}

func power(base *law.Node, exponent int64) *law.Node {
	switch exponent {
	case 0:
		return law.Int(1)
	case 1:
		return base
	}
	return law.Apply(law.Pow, base, law.Int(exponent))
}

// Package lawtest generates laws that use every operator, and positions to try them on.
package lawtest

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
)

var shapes = []game.Shape{
	{Names: []string{"n"}, Min: []int64{0}, Max: []int64{1e18}},
	{Names: []string{"x", "b"}, Min: []int64{-50, 1}, Max: []int64{50, 1e9}},
	{Names: []string{"a", "b"}, Min: []int64{math.MinInt64, -3}, Max: []int64{math.MaxInt64, 3}},
	{Kind: game.Piles, Min: []int64{0}, Max: []int64{1e18}, Count: 12},
	{Kind: game.Piles, Min: []int64{1}, Max: []int64{6}, Count: 200, Ordered: true},
	{Kind: game.Row, Min: []int64{1}, Max: []int64{20}},
	{Kind: game.Grid, Min: []int64{1}, Max: []int64{4}},
}

type generator struct {
	*rand.Rand
	scope map[string]law.Type
	calls bool // g may be called
}

// Law returns a well-formed law with a Value, whose expressions nest to some depth.
func Law(random *rand.Rand, depth int) *law.Law {
	l := &law.Law{Shape: oneOf(random, shapes...)}
	inside := generator{Rand: random, scope: map[string]law.Type{"x": law.Integer, "y": law.Integer}}
	l.Funcs = []*law.Func{{Name: "g", Params: []string{"x", "y"}, Body: inside.recursion()}}
	g := generator{Rand: random, scope: map[string]law.Type{}, calls: true}
	names, types := law.Variables(l.Shape)
	for i, name := range names {
		g.scope[name] = types[i]
	}
	l.Value = g.any(law.Integer, depth)
	return l
}

// Position returns a position within the limits, often at them or small.
func Position(random *rand.Rand, shape game.Shape) (p game.Position) {
	count := len(shape.Names)
	switch side := func() int { return 1 + random.IntN(int(shape.Max[0])) }; shape.Kind {
	case game.Piles:
		count = 1 + random.IntN(min(shape.Count, 12))
	case game.Row:
		p.Cols = side()
		count = p.Cols
	case game.Grid:
		p.Cols = side()
		count = p.Cols * side()
	}
	for i := range count {
		low, high := shape.Range(i)
		if shape.IsBoard() {
			low, high = 0, 1
		}
		anywhere := int64(random.Uint64()) >> random.IntN(64)
		item := oneOf(random, low, high, random.Int64N(9)-2, random.Int64N(4), anywhere, max(anywhere, -anywhere))
		p.Items = append(p.Items, max(low, min(item, high)))
	}
	return p
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// recursion returns the body of a function that calls itself on a smaller x.
func (g generator) recursion() *law.Node {
	x, y := law.Variable("x"), law.Variable("y")
	third := law.Apply(law.Div, x, law.Int(3))
	smaller := oneOf(g.Rand, third, law.Plus(law.Apply(law.Sub, x, third), -1),
		law.Apply(law.Sub, x, law.Apply(law.Lowbit, x)))
	op := oneOf(g.Rand, law.Add, law.Sub, law.BitXor, law.Max)
	step := oneOf(g.Rand,
		law.Called("g", smaller, law.Apply(op, y, g.any(law.Integer, 0))),
		law.Called("g", smaller, x),
		law.Apply(op, law.Called("g", smaller, y), g.any(law.Integer, 1)))
	return law.Apply(law.If, law.Apply(law.Le, x, law.Int(0)), g.any(law.Integer, 1), step)
}

func (g generator) with(name string, t law.Type) generator {
	g.scope = maps.Clone(g.scope)
	g.scope[name] = t
	return g
}

func (g generator) leaf(t law.Type) *law.Node {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(g.scope)), func(name string) bool { return g.scope[name] != t })
	switch {
	case len(names) > 0 && g.IntN(4) > 0:
		return law.Variable(oneOf(g.Rand, names...))
	case t == law.Truth:
		return law.Apply(law.Lt, g.leaf(law.Integer), g.leaf(law.Integer))
	case t == law.List:
		return law.Apply(law.Digits, g.leaf(law.Integer), law.Int(1000))
	}
	return law.Int(oneOf(g.Rand, 0, 1, 2, 3, -1, g.Int64N(40)-10, 100000, 3e9, 1e18))
}

func (g generator) any(t law.Type, depth int) *law.Node {
	if depth <= 0 {
		return g.leaf(t)
	}
	for {
		if n := g.node(law.Op(g.IntN(int(law.Fold)+1)), t, depth-1); n != nil {
			return n
		}
	}
}

// node returns an expression with op at its top, or nil where that cannot be of type t.
func (g generator) node(op law.Op, t law.Type, depth int) *law.Node {
	name := oneOf(g.Rand, "x", "i", "class")
	takes, gives := op.Signature()
	switch {
	case op == law.Let:
		bound := oneOf(g.Rand, law.Integer, law.Integer, law.Truth, law.List)
		return law.Bind(op, name, g.any(bound, depth), g.with(name, bound).any(t, depth))
	case op == law.If:
		return law.Apply(op, g.any(law.Truth, depth), g.any(t, depth), g.any(t, depth))
	case gives != t || op == law.Call && !g.calls:
		return nil
	case op == law.Const:
		return g.leaf(t)
	case op == law.Call:
		return law.Called("g", g.any(t, depth), g.any(t, depth))
	case op == law.Fold:
		return law.Folded("s", g.any(t, depth), name, g.any(law.List, depth),
			g.with(name, t).with("s", t).any(t, depth))
	case op.Binds():
		return law.Bind(op, name, g.any(law.List, depth), g.with(name, law.Integer).any(takes[1], depth))
	}
	n := law.Apply(op)
	for _, t := range takes {
		n.Args = append(n.Args, g.any(t, depth-g.IntN(2)))
	}
	return g.tamed(n)
}

// tamed fills in a table, and keeps an operator that is costly on large numbers within reach.
func (g generator) tamed(n *law.Node) *law.Node {
	modulo := func(m int64) *law.Node {
		return n.MapArgs(func(arg *law.Node) *law.Node { return law.Plus(law.Apply(law.Mod, arg, law.Int(m)), -2) })
	}
	switch n.Op {
	case law.Lookup, law.Rank, law.In:
		for item := g.Int64N(4) - 2; len(n.Table) == 0 || g.IntN(4) > 0; item += 1 + g.Int64N(3) {
			n.Table = append(n.Table, item)
		}
	case law.Recur:
		n = modulo(20)
		n.Table = []int64{g.Int64N(9) - 4, 1, g.Int64N(9) - 4, g.Int64N(9) - 4}
		n.Int = oneOf[int64](g.Rand, 0, 7, law.MaxModulus)
	case law.Pow2:
		return modulo(oneOf[int64](g.Rand, 40, 65, 66, 129, 130, 300))
	case law.Range:
		return oneOf(g.Rand, modulo(7), n.With(n.Args[0], law.Plus(n.Args[0], 3)))
	case law.PrimeCount:
		return modulo(oneOf[int64](g.Rand, 20, 1e4))
	case law.NimMul:
		return modulo(oneOf[int64](g.Rand, 20, 4e9))
	case law.Omega, law.Primes, law.LeastFactor, law.Exponents:
		return modulo(oneOf[int64](g.Rand, 1e6, 1e13, math.MaxInt64))
	}
	return n
}

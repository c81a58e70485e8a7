package law

import (
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// Simplify returns an expression that has the same value as n wherever n has one, and is tidier to read.
// A nil n stays nil.
func Simplify(n *Node) *Node {
	if n == nil {
		return nil
	}
	n = n.MapArgs(Simplify)
	for _, rule := range []func(*Node) *Node{foldConstants, tidyArithmetic, tidyRemainders, tidyTruth, tidyControl} {
		if better := rule(n); better != nil {
			return Simplify(better)
		}
	}
	return n
}

// Simplified returns l with every expression simplified, and without the functions that nothing calls.
func (l *Law) Simplified() *Law {
	tidy := *l
	tidy.Funcs, tidy.Value, tidy.Draw, tidy.Lose = nil, Simplify(l.Value), Simplify(l.Draw), Simplify(l.Lose)
	if Equal(tidy.Draw, Bool(false)) {
		tidy.Draw = nil
	}
	var keep func(*Node)
	keep = func(n *Node) {
		if n.Op != Call || tidy.Func(n.Name) != nil {
			return
		}
		if f := l.Func(n.Name); f != nil {
			body := Simplify(f.Body)
			tidy.Funcs = append(tidy.Funcs, f.With(body))
			Walk(body, keep)
		}
	}
	tidy.Walk(keep)
	return &tidy
}

// Each rule below returns a better node, or nil where it has none.

func foldConstants(n *Node) *Node {
	gives := operators[n.Op].gives
	if _, known := n.Known(); known || len(n.Args) == 0 || n.Op == Call || n.Op == Term || gives > Truth ||
		slices.ContainsFunc(n.Args, func(arg *Node) bool { return arg.Op != Const }) {
		return nil
	}
	if gives == Truth {
		r := runner[int64]{program: build(&Law{Lose: n}, narrow)}
		return Bool(r.outcome(game.At()) == game.Lose)
	}
	r := runner[int64]{program: build(&Law{Value: n}, narrow)}
	if value, ok := r.evaluate(game.At()); ok {
		return Int(value)
	}
	return nil
}

// Known reports whether n is a Bool, and which.
func (n *Node) Known() (holds, known bool) {
	return n.Op == Eq, (n.Op == Eq || n.Op == Ne) && n.Args[0].Is(0) && n.Args[1].Is(0)
}

// Offset splits n into a term and a constant that is added to it.
func Offset(n *Node) (*Node, int64) {
	switch {
	case n.Op == Add && n.Args[1].Op == Const:
		return n.Args[0], n.Args[1].Int
	case n.Op == Sub && n.Args[1].Op == Const && n.Args[1].Int != math.MinInt64:
		return n.Args[0], -n.Args[1].Int
	}
	return n, 0
}

// Plus returns n + k, written as a person would.
func Plus(n *Node, k int64) *Node {
	switch {
	case k == 0:
		return n
	case k < 0 && k != math.MinInt64:
		return Apply(Sub, n, Int(-k))
	}
	return Apply(Add, n, Int(k))
}

func tidyOffsets(n *Node) *Node {
	term, outer := Offset(n)
	term, inner := Offset(term)
	if sum, fits := add(outer, inner); fits && !Equal(Plus(term, sum), n) {
		return Plus(term, sum)
	}
	return nil
}

func tidyArithmetic(n *Node) *Node {
	if Binary(n.Op) == nil {
		return nil
	}
	a, b := n.Args[0], n.Args[1]
	is := func(ops ...Op) bool { return slices.Contains(ops, n.Op) }
	switch {
	case b.Is(0) && is(Add, Sub, BitOr, BitXor, Mod), b.Is(1) && is(Mul, Div, Over, Pow),
		is(Min, Max, BitAnd, BitOr) && Equal(a, b):
		return a
	case a.Is(0) && is(Add, BitOr, BitXor), a.Is(1) && is(Mul):
		return b
	case (a.Is(0) || b.Is(0)) && is(Mul, Div, BitAnd, NimMul), b.Is(1) && is(Mod), is(Sub, BitXor) && Equal(a, b):
		return Int(0)
	case is(Mod) && a.Op == Mod && Equal(a.Args[1], b):
		return a
	case is(Max) && a.Op == Sub && Equal(b, Apply(Sub, a.Args[1], a.Args[0])):
		return Apply(Abs, a)
	case is(Mul) && b.Op == Const && a.Op != Const:
		return n.With(b, a)
	case is(Add) && b.Op == Mul && b.Args[0].Op == Const && b.Args[0].Int < 0 && b.Args[0].Int != math.MinInt64:
		return Apply(Sub, a, b.With(Int(-b.Args[0].Int), b.Args[1]))
	case is(Add, BitAnd, BitOr, BitXor) && a.Op == Const && b.Op != Const:
		return n.With(b, a)
	}
	return tidyOffsets(n)
}

func tidyTruth(n *Node) *Node {
	switch n.Op {
	case Not:
		if opposite := Negate(n.Args[0]); !Equal(opposite, n) {
			return opposite
		}
	case In:
		if len(n.Table) == 0 {
			return Bool(false)
		}
		if len(n.Table) == 1 {
			return Apply(Eq, n.Args[0], Int(n.Table[0]))
		}
	case Eq, Ne, Lt, Le:
		return tidyComparison(n)
	case And, Or, Differ:
		for i, arg := range n.Args {
			holds, known := arg.Known()
			switch other := n.Args[1-i]; {
			case !known:
			case holds == (n.Op == And):
				return other
			case n.Op == Differ:
				return Negate(other)
			default:
				return arg
			}
		}
	}
	return nil
}

func tidyControl(n *Node) *Node {
	switch n.Op {
	case Let:
		if value, body := n.Args[0], n.Args[1]; len(value.Args) == 0 && value.Op != Call || body.Uses(n.Name) == 0 {
			return Substitute(body, map[string]*Node{n.Name: value})
		}
	case Map:
		if Equal(n.Args[1], Variable(n.Name)) {
			return n.Args[0]
		}
	case Filter:
		if Equal(n.Args[1], Bool(true)) {
			return n.Args[0]
		}
	case If:
		return tidyChoice(n.Args[0], n.Args[1], n.Args[2])
	}
	return nil
}

func tidyChoice(condition, then, otherwise *Node) *Node {
	if holds, known := condition.Known(); known && holds || Equal(then, otherwise) {
		return then
	} else if known {
		return otherwise
	}
	if holds, known := then.Known(); known && holds {
		return Apply(Or, condition, otherwise)
	} else if known {
		return Apply(And, Negate(condition), otherwise)
	}
	if _, known := otherwise.Known(); known || condition.Op == Not {
		return Apply(If, Negate(condition), otherwise, then)
	}
	return nil
}

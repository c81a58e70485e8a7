package code

import (
	"slices"
	"strconv"

	"go.starlark.net/syntax"
)

// How tightly each kind of expression holds together.
const (
	listing = iota
	choosing
	either
	both
	denying
	comparing
	bitwise
	shifting
	adding
	multiplying
	signed
	atomic
)

var levels = map[syntax.Token]int{
	syntax.OR: either, syntax.AND: both,
	syntax.EQL: comparing, syntax.NEQ: comparing, syntax.LT: comparing, syntax.LE: comparing, syntax.GT: comparing,
	syntax.GE: comparing, syntax.IN: comparing, syntax.NOT_IN: comparing,
	syntax.PIPE: bitwise, syntax.CIRCUMFLEX: bitwise, syntax.AMP: bitwise, syntax.LTLT: shifting, syntax.GTGT: shifting,
	syntax.PLUS: adding, syntax.MINUS: adding,
	syntax.STAR: multiplying, syntax.SLASH: multiplying, syntax.SLASHSLASH: multiplying, syntax.PERCENT: multiplying,
}

var opposites = map[syntax.Token]syntax.Token{
	syntax.EQL: syntax.NEQ, syntax.NEQ: syntax.EQL, syntax.LT: syntax.GE, syntax.GE: syntax.LT,
	syntax.GT: syntax.LE, syntax.LE: syntax.GT, syntax.IN: syntax.NOT_IN, syntax.NOT_IN: syntax.IN,
}

func tightness(e syntax.Expr) int {
	switch e := e.(type) {
	case *syntax.TupleExpr:
		if !e.Lparen.IsValid() {
			return listing
		}
	case *syntax.LambdaExpr:
		return listing
	case *syntax.CondExpr:
		return choosing
	case *syntax.BinaryExpr:
		return levels[e.Op]
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			return denying
		}
		return signed
	}
	return atomic
}

// needed returns how tightly an expression must hold together to stand in the place of paren. Where a reader who
// is used to C++ would miss the brackets, that is more than Starlark asks.
func (f *File) needed(paren *syntax.ParenExpr) int {
	switch parent := f.Parent(paren).(type) {
	case *syntax.BinaryExpr:
		level := levels[parent.Op]
		inner, _ := paren.X.(*syntax.BinaryExpr)
		switch chained := inner != nil && inner.Op == parent.Op; {
		case chained && slices.Contains([]syntax.Token{syntax.AND, syntax.OR, syntax.CIRCUMFLEX}, parent.Op):
			return level
		case level == either:
			return denying
		case level == comparing:
			return adding
		case level == bitwise || level == shifting:
			return signed
		case parent.X == paren:
			return max(level, choosing)
		}
		return level + 1
	case *syntax.CondExpr:
		if parent.False == paren {
			return choosing
		}
		return either
	case *syntax.ForClause, *syntax.IfClause:
		return either
	case *syntax.IndexExpr:
		return atomicIf(parent.X == paren)
	case *syntax.SliceExpr:
		return atomicIf(parent.X == paren)
	case *syntax.CallExpr:
		return atomicIf(parent.Fn == paren)
	case *syntax.UnaryExpr, *syntax.DotExpr:
		return atomic
	}
	return choosing
}

func atomicIf(applied bool) int {
	if applied {
		return atomic
	}
	return choosing
}

// shortTuple is the most items of a tuple that is a state, and no table.
const shortTuple = 6

// Tidy is the Pass that drops needless brackets, and says directly what a not or a + 0 says in a roundabout way.
func Tidy(f *File) string {
	var change Change
	change = func(node syntax.Node) (string, bool) {
		switch node := node.(type) {
		case *syntax.ParenExpr:
			if oneLine := node.Lparen.Line == node.Rparen.Line; oneLine && tightness(node.X) >= f.needed(node) {
				return f.Edit(node.X, change), true
			}
		case *syntax.IndexExpr:
			items, _ := Listed(node.X)
			if i, err := strconv.Atoi(f.Of(node.Y)); err == nil && 0 <= i && i < len(items) && len(items) <= shortTuple {
				return Tight(f.Edit(items[i], change)), true
			}
		case *syntax.UnaryExpr:
			if node.Op == syntax.NOT {
				return f.denial(Bare(node.X), change)
			}
		case *syntax.BinaryExpr:
			if slices.Contains([]syntax.Token{syntax.PLUS, syntax.MINUS, syntax.CIRCUMFLEX}, node.Op) && f.Of(node.Y) == "0" {
				return f.Edit(node.X, change), true
			}
			if (node.Op == syntax.PLUS || node.Op == syntax.CIRCUMFLEX) && f.Of(node.X) == "0" {
				return f.Edit(node.Y, change), true
			}
		}
		return "", false
	}
	return f.Rewrite(change)
}

// denial returns the opposite of e, if that takes no not.
func (f *File) denial(e syntax.Expr, change Change) (string, bool) {
	if twice, ok := Unary(e, syntax.NOT); ok && tightness(Bare(twice)) == comparing {
		return f.Edit(twice, change), true
	}
	if e, ok := e.(*syntax.BinaryExpr); ok && opposites[e.Op] != 0 {
		return "(" + f.Edit(e.X, change) + " " + opposites[e.Op].String() + " " + f.Edit(e.Y, change) + ")", true
	}
	return "", false
}

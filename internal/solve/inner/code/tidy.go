package code

import (
	"slices"
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/dialect"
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
	case *syntax.ParenExpr: // which may go at the same time
		return f.needed(parent)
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

// Tidy is the Pass that drops needless brackets, and says directly what is said in a roundabout way.
func Tidy(f *File) string {
	var change Change
	change = func(node syntax.Node) (string, bool) {
		if plain := f.plainer(node); plain != nil {
			return f.Edit(plain, change), true
		}
		switch node := node.(type) {
		case *syntax.IndexExpr:
			items, _ := Listed(node.X)
			if i, err := strconv.Atoi(f.Of(node.Y)); err == nil && 0 <= i && i < len(items) && len(items) <= shortTuple {
				return Tight(f.Edit(items[i], change)), true
			}
		case *syntax.UnaryExpr:
			if e, ok := Bare(node.X).(*syntax.BinaryExpr); ok && node.Op == syntax.NOT && opposites[e.Op] != 0 {
				return "(" + f.Edit(e.X, change) + " " + opposites[e.Op].String() + " " + f.Edit(e.Y, change) + ")", true
			}
		case *syntax.CondExpr:
			if tightness(Bare(node.Cond)) == comparing && f.Of(node.True) == "False" && f.Of(node.False) == "True" {
				return "(not " + Tight(f.Edit(node.Cond, change)) + ")", true
			}
		case *syntax.BinaryExpr:
			if levels[node.Op] == comparing && len(All[*syntax.Ident](node)) == 0 {
				if truth, err := starlark.EvalOptions(dialect.Options, &starlark.Thread{}, "", f.Of(node), nil); err == nil {
					return truth.String(), true
				}
			}
		}
		return "", false
	}
	return f.Rewrite(change)
}

// neutral gives the operand that leaves the other as it is.
var neutral = map[syntax.Token]string{
	syntax.PLUS: "0", syntax.MINUS: "0", syntax.CIRCUMFLEX: "0", syntax.STAR: "1", syntax.OR: "False", syntax.AND: "True",
}

// plainer returns a part of a node that can stand in its place, or nil.
func (f *File) plainer(node syntax.Node) syntax.Expr {
	switch node := node.(type) {
	case *syntax.ParenExpr:
		if node.Lparen.Line == node.Rparen.Line && tightness(node.X) >= f.needed(node) {
			return node.X
		}
	case *syntax.UnaryExpr:
		twice, ok := Unary(node.X, syntax.NOT)
		if ok && node.Op == syntax.NOT && (tightness(Bare(twice)) == comparing || f.isTested(node)) {
			return twice
		}
	case *syntax.CondExpr:
		if cond := f.Of(node.Cond); cond == "False" {
			return node.False
		} else if cond == "True" {
			return node.True
		} else if tightness(Bare(node.Cond)) == comparing && f.Of(node.True) == "True" && f.Of(node.False) == "False" {
			return node.Cond
		}
	case *syntax.BinaryExpr:
		if f.Of(node.X) == neutral[node.Op] && node.Op != syntax.MINUS {
			return node.Y
		} else if f.Of(node.Y) == neutral[node.Op] && levels[node.Op] > comparing {
			return node.X
		}
	}
	return nil
}

// isTested reports whether only the truth of an expression counts.
func (f *File) isTested(e syntax.Expr) bool {
	switch parent := f.Parent(e).(type) {
	case *syntax.CondExpr:
		return parent.Cond == e
	case *syntax.IfStmt, *syntax.IfClause:
		return true
	}
	return false
}

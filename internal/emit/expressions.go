package emit

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/bounds"
)

// A width is how a value is held. Of two integer widths, the later holds more.
type width uint8

const (
	small  width = iota // a literal, which C++ takes for an int of 32 bits
	narrow              // 64 bits
	wide                // __int128, or a big integer
	truth
)

// A kind is a type in the program.
type kind struct {
	width width
	list  bool
}

// A level is how tightly an expression holds together, in every one of the languages.
type level uint8

const (
	choosing level = iota
	either
	both
	negating
	comparing
	bitwise
	summing
	multiplying
	signed
	atom
)

// An expr is an expression of the program.
type expr struct {
	text string
	kind
	level level
	plain bool // a variable or a literal
}

func (e expr) at(least level) string {
	if e.level < least {
		return "(" + e.text + ")"
	}
	return e.text
}

func made(k width, holds level, format string, args ...any) expr {
	return expr{text: fmt.Sprintf(format, args...), kind: kind{width: k}, level: holds}
}

func (w *writer) widthOf(s bounds.Span) width {
	if s.Bits() > narrowBits && w.types != nil {
		return wide
	}
	return narrow
}

func (w *writer) kindOf(n *law.Node) kind {
	switch law.TypeOf(n, w.typeOfVariable) {
	case law.Truth:
		return kind{width: truth}
	case law.List:
		return kind{w.widthOf(w.Span(n)), true}
	}
	return kind{width: w.widthOf(w.Span(n))}
}

func (w *writer) typeOfVariable(name string) law.Type {
	if binder := w.Binder(name); binder != nil && binder.Op == law.Let {
		return law.TypeOf(binder.Args[0], w.typeOfVariable)
	}
	if w.variables[name].list {
		return law.List
	}
	return law.Integer
}

func (w *writer) typeName(k kind) string {
	if k.list {
		return fmt.Sprintf(w.listType, w.types[k.width])
	}
	return w.types[k.width]
}

func (w *writer) literal(n int64) expr {
	e := expr{text: strconv.FormatInt(n, 10), kind: kind{width: narrow}, level: atom, plain: true}
	switch {
	case n == math.MinInt64 && w.lang == CPP:
		e.text = "(-9223372036854775807LL - 1)"
	case w.lang == CPP && (n > math.MaxInt32 || n < -math.MaxInt32):
		e.text += "LL"
	default:
		e.width = small
	}
	if n < 0 {
		e.level = signed
	}
	return e
}

// convert returns e as a value of another kind, which must hold it.
func (w *writer) convert(e expr, to kind) expr {
	switch {
	case (e.width == wide) == (to.width == wide):
		return e
	case e.list:
		list := w.startList("items", to)
		w.eachOf(e, "x", func(item expr) { w.line(w.push, list.text, w.as(item, to.width).text) })
		return list
	case to.width != wide:
		return made(narrow, atom, w.narrowDown, e.at(map[Lang]level{Go: atom}[w.lang]))
	case w.lang == Go && e.plain && e.width == small:
		return made(wide, atom, "big.NewInt(%s)", e.text)
	}
	return made(wide, atom, w.widen, e.text)
}

func (w *writer) as(e expr, to width) expr { return w.convert(e, kind{to, e.list}) }

// exactly is as for the places where C++ would not widen an int by itself.
func (w *writer) exactly(e expr, to width) expr {
	switch {
	case w.lang != CPP || e.width != small || to != narrow:
		return w.as(e, to)
	case e.plain:
		return made(narrow, e.level, "%sLL", e.text)
	}
	return made(narrow, atom, w.narrowDown, e.text)
}

// value lowers n, after any statements that it needs.
func (w *writer) value(n *law.Node) expr {
	if holds, known := n.Known(); known {
		return made(truth, atom, "%s", w.truths[holds])
	}
	if _, _, _, ok := w.asChoice(n); ok && !w.inline(n) {
		return w.chosen(n)
	}
	e := w.operation(n)
	if e.width == wide && !e.list {
		return w.as(e, w.widthOf(w.Span(n)))
	}
	return e
}

func (w *writer) operation(n *law.Node) expr {
	switch n.Op {
	case law.Const:
		return w.literal(n.Int)
	case law.Var:
		return w.variables[n.Name]
	case law.Let:
		return w.value(w.let(n))
	case law.Range, law.Map, law.Filter:
		return w.collect(n)
	case law.SumOf, law.XorOf, law.GcdOf, law.First, law.Fold, law.Len:
		return w.reduce(n)
	}
	args := make([]expr, len(n.Args))
	for i, arg := range n.Args {
		args[i] = w.value(arg)
	}
	switch n.Op {
	case law.If:
		return w.ternary(args[0], args[1], args[2])
	case law.Call:
		return w.call(w.law.Func(n.Name), args)
	case law.Item:
		return made(args[0].width, atom, "%s[%s]", args[0].text, w.as(args[1], narrow).text)
	case law.Recur:
		return w.recurrence(n, w.as(args[0], narrow))
	case law.Lookup, law.Rank, law.In:
		return w.tabled(n, w.as(args[0], narrow))
	case law.Eq, law.Ne, law.Lt, law.Le:
		return w.comparison(n.Op, args[0], args[1])
	case law.And, law.Or, law.Not, law.Differ:
		return w.logic(n.Op, args...)
	}
	return w.arithmetic(n, args)
}

func (w *writer) ternary(condition, then, otherwise expr) expr {
	to := max(then.width, otherwise.width)
	return made(to, choosing, w.choice, condition.at(either), w.as(then, to).at(either), w.as(otherwise, to).text)
}

func (w *writer) symbol(op law.Op) string {
	if symbol, ok := w.symbols[op]; ok {
		return symbol
	}
	return op.Symbol()
}

func (w *writer) comparison(op law.Op, a, b expr) expr {
	symbol := op.Symbol()
	if a.plain && a.width == small && b.width != small {
		a, b, symbol = b, a, strings.Replace(symbol, "<", ">", 1)
	}
	switch {
	case w.lang != Go || max(a.width, b.width) != wide:
		return made(truth, comparing, "%s %s %s", a.at(summing), symbol, b.at(summing))
	case b.text == "0":
		return made(truth, comparing, "%s.Sign() %s 0", a.text, symbol)
	}
	return made(truth, comparing, "%s.Cmp(%s) %s 0", w.as(a, wide).text, w.as(b, wide).text, symbol)
}

func (w *writer) logic(op law.Op, args ...expr) expr {
	switch op {
	case law.Not:
		return made(truth, negating, "%s%s", w.symbol(op), args[0].at(atom))
	case law.Differ:
		return made(truth, comparing, "%s != %s", args[0].at(atom), args[1].at(atom))
	}
	holds := map[law.Op]level{law.And: both, law.Or: either}[op]
	texts := make([]string, len(args))
	for i, arg := range args {
		if texts[i] = arg.at(negating); arg.level == holds {
			texts[i] = arg.text
		}
	}
	return made(truth, holds, "%s", strings.Join(texts, " "+w.symbol(op)+" "))
}

func (w *writer) tabled(n *law.Node, x expr) expr {
	switch {
	case n.Op == law.Lookup:
		return made(narrow, atom, "%s[%s]", w.tableName(n), x.text)
	case n.Op == law.Rank:
		return made(narrow, atom, "%s(%s, %s)", w.helper("count_up_to", narrow), w.tableName(n), x.text)
	case len(n.Table) > spelledOut:
		return made(truth, atom, "%s(%s, %s)", w.helper("contains", narrow), w.tableName(n), x.text)
	}
	var tests []expr
	var members []string
	if w.member == "" {
		x = w.named(sharedName(n.Args[0]), x)
	}
	for _, member := range n.Table {
		tests, members = append(tests, w.comparison(law.Eq, x, w.literal(member))), append(members, fmt.Sprint(member))
	}
	if w.member == "" {
		return w.logic(law.Or, tests...)
	}
	return made(truth, comparing, w.member, x.at(summing), strings.Join(members, ", "))
}

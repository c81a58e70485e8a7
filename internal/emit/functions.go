package emit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
)

// longestBitSet is the most classes that an XOR of powers of two keeps as bits.
const longestBitSet = 1 << 16

// definition returns a function whose body write makes. The parameters are names of the law.
func (w *writer) definition(result, name string, params []string, write func()) (head, text string) {
	var declared []string
	body := w.capture(func() {
		for _, param := range params {
			v := w.variable(w.fresh(param), w.parameterKind(param))
			typeName := w.typeName(v.kind)
			if v.list && w.lang == CPP {
				typeName = "const " + typeName + "&"
			}
			w.variables[param], declared = v, append(declared, fmt.Sprintf(w.parameter, typeName, v.text))
		}
		write()
	})
	head = fmt.Sprintf(w.function, result, name, strings.Join(declared, ", "))
	var printed strings.Builder
	w.print(&printed, []statement{{text: head, block: true, body: body}}, "")
	return head, printed.String()
}

func (w *writer) parameterKind(name string) kind {
	names, types := law.Variables(w.law.Shape)
	if i := slices.Index(names, name); i >= 0 {
		return kind{narrow, types[i] == law.List}
	}
	return kind{width: w.widthOf(w.Variable(name))}
}

// position returns the parameters of the functions that take a position.
func (w *writer) position() []string {
	names, _ := law.Variables(w.law.Shape)
	if w.law.Shape.Kind == game.Row {
		return names[:1]
	}
	return names
}

func (w *writer) call(f *law.Func, args []expr) expr {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = w.convert(arg, w.parameterKind(f.Params[i])).text
	}
	return made(w.widthOf(w.Span(f.Body)), atom, "%s(%s)", w.funcNames[f], strings.Join(texts, ", "))
}

// funcs returns the law's functions, each after those that it calls, as far as that can be.
func (w *writer) funcs() (texts []string) {
	var open, done, early []*law.Func
	var visit func(*law.Node)
	visit = func(n *law.Node) {
		f := w.law.Func(n.Name)
		switch {
		case n.Op != law.Call || slices.Contains(done, f):
		case !slices.Contains(open, f):
			open = append(open, f)
			law.Walk(f.Body, visit)
			open, done = open[:len(open)-1], append(done, f)
		case f != open[len(open)-1]:
			early = append(early, f)
		}
	}
	w.law.Walk(visit)
	for _, f := range done {
		head, text := w.defined(f)
		if texts = append(texts, text); w.lang == CPP && (slices.Contains(early, f) || f.Memo != law.Afresh) {
			texts = slices.Insert(texts, 0, head+";\n")
		}
	}
	return texts
}

func (w *writer) defined(f *law.Func) (head, text string) {
	if f.Memo != law.Afresh {
		return w.keeping(f)
	}
	return w.definition(w.typeName(w.kindOf(f.Body)), w.funcNames[f], f.Params, func() { w.funcBody(f) })
}

func (w *writer) funcBody(f *law.Func) {
	if !callsLast(f, f.Body) {
		w.result(f, f.Body, w.kindOf(f.Body))
		return
	}
	w.block(w.forever, func() {
		w.result(f, f.Body, w.kindOf(f.Body))
		if last := len(w.statements) - 1; last > 0 && w.statements[last].text == "continue" {
			w.statements = w.statements[:last]
		}
	})
}

// callsLast reports whether f may end n by calling itself.
func callsLast(f *law.Func, n *law.Node) bool {
	if n.Op == law.Let || n.Op == law.If {
		return slices.ContainsFunc(n.Args[1:], func(arg *law.Node) bool { return callsLast(f, arg) })
	}
	return f != nil && n.Op == law.Call && n.Name == f.Name
}

// result writes statements that return n from the function f, which is nil for one that takes a position.
func (w *writer) result(f *law.Func, n *law.Node, k kind) {
	condition, then, otherwise, chooses := w.asChoice(n)
	switch {
	case n.Op == law.Let:
		w.result(f, w.let(n), k)
	case chooses:
		if callsLast(f, then) && !callsLast(f, otherwise) {
			condition, then, otherwise = law.Negate(condition), otherwise, then
		}
		w.branch(w.value(condition), func() { w.result(f, then, k) }, nil)
		w.result(f, otherwise, k)
	case callsLast(f, n):
		w.repeat(f, n.Args)
	default:
		w.line("return %s", w.convert(w.value(n), k).text)
	}
}

// repeat goes round a function's loop again, with new parameters.
func (w *writer) repeat(f *law.Func, args []*law.Node) {
	var names, values []string
	for i, arg := range args {
		param := w.variables[f.Params[i]]
		if value := w.convert(w.value(arg), param.kind); value.text != param.text {
			names, values = append(names, param.text), append(values, value.text)
		}
	}
	switch {
	case len(names) == 1:
		w.line("%s = %s", names[0], values[0])
	case len(names) > 1:
		w.line(w.assignAll, strings.Join(names, ", "), strings.Join(values, ", "))
	}
	w.line("continue")
}

// answers returns the functions that take a position.
func (w *writer) answers() (texts []string) {
	add := func(result, name string, write func()) {
		_, text := w.definition(result, name, w.position(), write)
		texts = append(texts, text)
	}
	returning := func(name string, n *law.Node, k kind) {
		add(w.typeName(k), name, func() { w.result(nil, n, k) })
	}
	l, isZero := w.law, "%s == 0"
	switch power := w.classOf(l.Value); {
	case l.Value == nil:
	case l.Plain:
		returning("value", l.Value, w.kindOf(l.Value))
		return texts
	case power != nil:
		classes := w.Span(power.Args[0]).Top(longestBitSet) + 1
		typeName := map[Lang]string{CPP: fmt.Sprintf("bitset<%d>", classes), Go: "*big.Int"}
		add(typeName[w.lang], "grundy", func() { w.flipClasses(typeName[w.lang], power) })
		isZero = map[Lang]string{CPP: "%s.none()", Go: "%s.Sign() == 0"}[w.lang]
	default:
		returning("grundy", l.Value, w.kindOf(l.Value))
		isZero = w.comparison(law.Eq, made(w.kindOf(l.Value).width, atom, "%%s"), w.literal(0)).text
	}
	if l.Draw != nil {
		returning("draws", l.Draw, kind{width: truth})
	}
	if l.Lose != nil {
		returning("loses", l.Lose, kind{width: truth})
		return texts
	}
	add(w.types[truth], "loses", func() {
		var args []string
		for _, name := range w.position() {
			args = append(args, w.variables[name].text)
		}
		w.line("return "+isZero, "grundy("+strings.Join(args, ", ")+")")
	})
	return texts
}

// classOf returns the Pow2 in an XOR of powers of two that passes 64 bits, and otherwise nil.
func (w *writer) classOf(value *law.Node) *law.Node {
	term := value
	for term != nil && term.Op == law.XorOf && term.Args[0].Op == law.Map {
		term = term.Args[0].Args[1]
	}
	if term == value || term.Op != law.Pow2 || w.kindOf(value).width != wide ||
		!w.Span(term.Args[0]).AtMost(longestBitSet) {
		return nil
	}
	return term
}

// flipClasses works out such an XOR as a set of bits, one for each class.
func (w *writer) flipClasses(typeName string, power *law.Node) {
	odd := w.fresh("odd")
	w.line(map[Lang]string{CPP: "%s %s", Go: "%[2]s := new(big.Int)"}[w.lang], typeName, odd)
	var loops func(sum *law.Node)
	loops = func(sum *law.Node) {
		list := sum.Args[0]
		w.each(list.Args[0], list.Name, func(item func() expr) {
			if w.bind(list, item); list.Args[1] != power {
				loops(list.Args[1])
			} else if class := w.as(w.value(power.Args[0]), narrow); w.lang == CPP {
				w.line("%s.flip(%s)", odd, class.text)
			} else {
				w.line("%[1]s.SetBit(%[1]s, %[2]s, %[1]s.Bit(%[2]s)^1)", odd, w.named("k", class).text)
			}
		})
	}
	loops(w.law.Value)
	w.line("return %s", odd)
}

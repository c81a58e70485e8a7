package emit

import (
	"fmt"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
)

// A statement is one line, or the head of a block.
type statement struct {
	text           string
	block          bool
	condition      bool // text is the condition of an if
	body, elseBody []statement
}

func (w *writer) line(format string, args ...any) {
	w.statements = append(w.statements, statement{text: fmt.Sprintf(format, args...)})
}

// capture returns the statements that write makes, as a scope of their own.
func (w *writer) capture(write func()) []statement {
	outer, taken := w.statements, len(w.taken)
	w.statements = nil
	write()
	inner := w.statements
	w.statements, w.taken = outer, w.taken[:taken]
	return inner
}

func (w *writer) block(head string, write func()) {
	body := w.capture(write)
	w.statements = append(w.statements, statement{text: head, block: true, body: body})
}

// branch writes an if. Otherwise may be nil.
func (w *writer) branch(condition expr, then, otherwise func()) {
	s := statement{text: condition.text, block: true, condition: true, body: w.capture(then)}
	if otherwise != nil {
		s.elseBody = w.capture(otherwise)
	}
	w.statements = append(w.statements, s)
}

func (w *writer) print(text *strings.Builder, statements []statement, indent string) {
	for _, s := range statements {
		head := s.text
		if s.condition {
			head = fmt.Sprintf(w.when, s.text)
		}
		switch {
		case !s.block:
			text.WriteString(indent + head + w.terminator + "\n")
		case w.lang == CPP && indent != "" && len(s.body) == 1 && !s.body[0].block && s.elseBody == nil &&
			len(indent+head+s.body[0].text) < lineWidth:
			text.WriteString(indent + head + " " + s.body[0].text + w.terminator + "\n")
		default:
			w.printBlock(text, head, s, indent)
		}
	}
}

func (w *writer) printBlock(text *strings.Builder, head string, s statement, indent string) {
	text.WriteString(indent + head + w.open + "\n")
	w.print(text, s.body, indent+w.indent)
	closing := strings.TrimLeft(w.close+" ", " ")
	switch {
	case len(s.elseBody) == 1 && s.elseBody[0].condition:
		w.printBlock(text, closing+fmt.Sprintf(w.orWhen, s.elseBody[0].text), s.elseBody[0], indent)
	case s.elseBody != nil:
		w.printBlock(text, closing+w.otherwise, statement{body: s.elseBody}, indent)
	case w.close != "":
		text.WriteString(indent + w.close + "\n")
	}
}

// define declares a variable that starts as e.
func (w *writer) define(name string, e expr) expr {
	v := w.variable(w.fresh(name), e.kind)
	w.line(w.declare, w.typeName(v.kind), v.text, e.text)
	return v
}

func (w *writer) variable(name string, k kind) expr {
	if k.width == small {
		k.width = narrow
	}
	return expr{text: name, kind: k, level: atom, plain: true}
}

// named returns e as something that costs nothing to repeat.
func (w *writer) named(name string, e expr) expr {
	if e.plain {
		return e
	}
	return w.define(name, e)
}

// let binds the variable of a Let, and returns its body.
func (w *writer) let(n *law.Node) *law.Node {
	w.wishes[n.Args[0]] = n.Name
	w.variables[n.Name] = w.named(n.Name, w.value(n.Args[0]))
	return n.Args[1]
}

// nameFor returns the name that the variable which holds n should have.
func (w *writer) nameFor(n *law.Node, usual string) string {
	if wish, ok := w.wishes[n]; ok {
		return wish
	}
	return usual
}

// asChoice returns the condition and the two results of an If, or of an And or an Or that one line cannot hold.
func (w *writer) asChoice(n *law.Node) (condition, then, otherwise *law.Node, ok bool) {
	switch {
	case n.Op == law.If:
		return n.Args[0], n.Args[1], n.Args[2], true
	case n.Op == law.And && !w.inline(n.Args[1]):
		return law.Negate(n.Args[0]), law.Bool(false), n.Args[1], true
	case n.Op == law.Or && !w.inline(n.Args[1]):
		return n.Args[0], law.Bool(true), n.Args[1], true
	}
	return nil, nil, nil, false
}

// inline reports whether n needs no statement before it.
func (w *writer) inline(n *law.Node) bool {
	inline := true
	law.Walk(n, func(n *law.Node) {
		switch n.Op {
		case law.Let, law.Range, law.Map, law.Filter, law.First, law.Fold, law.SumOf, law.XorOf, law.GcdOf:
			inline = false
		case law.If:
			inline = inline && w.choice != "" && !w.kindOf(n).list
		case law.In:
			inline = inline && (w.member != "" || len(n.Table) > spelledOut || n.Args[0].Op == law.Var)
		}
	})
	return inline
}

// assign writes statements that set a variable to n.
func (w *writer) assign(v expr, n *law.Node) {
	if n.Op == law.Let {
		w.assign(v, w.let(n))
		return
	}
	if condition, then, otherwise, ok := w.asChoice(n); ok && !w.inline(n) {
		w.branch(w.value(condition), func() { w.assign(v, then) }, func() { w.assign(v, otherwise) })
		return
	}
	w.line("%s = %s", v.text, w.convert(w.value(n), v.kind).text)
}

// chosen returns the result of a choice that takes statements.
func (w *writer) chosen(n *law.Node) expr {
	v := w.variable(w.fresh(w.nameFor(n, "t")), w.kindOf(n))
	if w.reserve != "" {
		w.line(w.reserve, w.typeName(v.kind), v.text)
	}
	w.assign(v, n)
	return v
}

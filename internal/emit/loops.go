package emit

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
)

// each writes one loop over a list, with its maps and filters inside. Name is a wish for what to call the item.
// The item is worked out only if body asks for it.
func (w *writer) each(list *law.Node, name string, body func(item func() expr)) {
	switch list.Op {
	case law.Map:
		w.each(list.Args[0], list.Name, func(source func() expr) {
			body(func() expr {
				w.bind(list, source)
				w.wishes[list.Args[1]] = name
				return w.value(list.Args[1])
			})
		})
	case law.Filter:
		w.each(list.Args[0], list.Name, func(source func() expr) {
			item := source
			if w.bind(list, source) {
				item = func() expr { return w.variables[list.Name] }
			}
			w.branch(w.value(list.Args[1]), func() { body(item) }, nil)
		})
	case law.Range:
		w.count(list, name, body)
	default:
		w.eachOf(w.value(list), name, func(item expr) { body(func() expr { return item }) })
	}
}

// bind gives the variable of a loop its item, and reports whether the loop uses it.
func (w *writer) bind(loop *law.Node, item func() expr) bool {
	used := loop.Args[len(loop.Args)-1].Uses(loop.Name) > 0
	if used {
		w.variables[loop.Name] = w.named(loop.Name, item())
	}
	return used
}

func (w *writer) count(over *law.Node, name string, body func(item func() expr)) {
	from, to := w.as(w.value(over.Args[0]), narrow), w.as(w.value(over.Args[1]), narrow)
	if term, _ := law.Offset(over.Args[1]); term.Op != law.Var && w.lang != Python {
		to = w.named(sharedName(term), to)
	}
	w.loop(name, narrow, func(item expr) { body(func() expr { return item }) }, func(item string, _ bool) string {
		if w.lang == Python && from.text == "0" {
			return fmt.Sprintf(w.forEach, "", item, "range("+to.text+")")
		}
		return fmt.Sprintf(w.forRange, item, from.text, to.at(summing))
	})
}

func (w *writer) eachOf(list expr, name string, body func(item expr)) {
	w.loop(name, list.width, body, func(item string, used bool) string {
		if !used && w.lang == Go {
			return "for range " + list.text
		}
		return fmt.Sprintf(w.forEach, w.types[list.width], item, list.text)
	})
}

// loop writes a block with a variable of its own.
func (w *writer) loop(name string, of width, body func(item expr), head func(item string, used bool) string) {
	var item expr
	statements := w.capture(func() {
		item = w.variable(w.fresh(name), kind{width: of})
		body(item)
	})
	used := mentions(statements, regexp.MustCompile(`\b`+item.text+`\b`))
	w.statements = append(w.statements, statement{text: head(item.text, used), block: true, body: statements})
}

func mentions(statements []statement, name *regexp.Regexp) bool {
	return slices.ContainsFunc(statements, func(s statement) bool {
		return name.MatchString(s.text) || mentions(s.body, name) || mentions(s.elseBody, name)
	})
}

func (w *writer) startList(name string, k kind) expr {
	list := w.variable(w.fresh(name), k)
	w.line(w.newList, w.typeName(k), list.text)
	return list
}

// collect builds a list that no loop can take item by item.
func (w *writer) collect(n *law.Node) expr {
	list := w.startList(w.nameFor(n, "items"), w.kindOf(n))
	w.each(n, "x", func(item func() expr) { w.line(w.push, list.text, w.as(item(), list.width).text) })
	return list
}

func (w *writer) startTotal(n *law.Node, usual string) expr {
	return w.define(w.nameFor(n, usual), w.as(w.literal(0), w.widthOf(w.Span(n))))
}

// reduce lowers an operator that makes an integer of a list.
func (w *writer) reduce(n *law.Node) expr {
	list := n.Args[0]
	switch {
	case n.Op == law.Fold:
		return w.fold(n)
	case n.Op == law.First:
		return w.first(n)
	case n.Op == law.Len && list.Op == law.Filter:
		count := w.define(w.nameFor(n, "count"), w.literal(0))
		w.each(list, "x", func(func() expr) { w.line(w.increment, count.text) })
		return count
	case n.Op == law.Len:
		return made(narrow, atom, w.length, w.value(list).text)
	}
	join, _ := n.Op.Reduces()
	total := w.startTotal(n, map[law.Op]string{law.Add: "sum", law.BitXor: "total", law.Gcd: "common"}[join])
	w.terms(n, func(term func() expr) { w.update(total, join, term()) })
	return total
}

// terms writes the loops of a sum. Those of a sum of sums go one inside the other.
func (w *writer) terms(sum *law.Node, body func(term func() expr)) {
	list := sum.Args[0]
	if list.Op != law.Map || list.Args[1].Op != sum.Op {
		w.each(list, "x", body)
		return
	}
	w.each(list.Args[0], list.Name, func(item func() expr) {
		w.bind(list, item)
		w.terms(list.Args[1], body)
	})
}

func (w *writer) first(n *law.Node) expr {
	index := w.define(w.nameFor(n, "first"), w.literal(0))
	w.each(n.Args[0], n.Name, func(item func() expr) {
		w.bind(n, item)
		w.branch(w.value(n.Args[1]), func() { w.line("break") }, nil)
		w.line(w.increment, index.text)
	})
	return index
}

func (w *writer) fold(n *law.Node) expr {
	acc := w.define(w.nameFor(n, n.Acc), w.as(w.value(n.Args[1]), w.widthOf(w.Span(n))))
	w.variables[n.Acc] = acc
	w.each(n.Args[0], n.Name, func(item func() expr) {
		w.bind(n, item)
		w.assign(acc, n.Args[2])
	})
	return acc
}

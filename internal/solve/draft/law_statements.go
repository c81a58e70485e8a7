package draft

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/bounds"
)

// A block is a place where part of a law is written. Every variable of an analysed law has a name of its own,
// so one map serves a whole function.
type block struct {
	*Printer
	spans  *bounds.Analysis
	called map[string]string // the names of the law's functions
	names  map[string]string // and of its variables
	fresh  func(stem string) string

	lines  *[]string // nil within an expression that is worked out only sometimes, or many times
	indent string

	self   string // the function that is being written, if it calls itself last
	params []string
}

// longestChoice is the most nodes of an If that still reads well on one line.
const longestChoice = 12

func (b block) line(format string, args ...any) {
	*b.lines = append(*b.lines, b.indent+fmt.Sprintf(format, args...))
}

func (b block) indented() block {
	b.indent += "    "
	return b
}

func (b block) bind(variable string) string {
	b.names[variable] = b.fresh(bounds.Stem(variable))
	return b.names[variable]
}

// name returns how a variable is written. One that nothing here binds is the caller's.
func (b block) name(variable string) string {
	for _, key := range []string{variable, bounds.Stem(variable)} {
		if name, ok := b.names[key]; ok {
			return name
		}
	}
	return bounds.Stem(variable)
}

// define adds a function to the definitions.
func (b block) define(name string, params []string, body *law.Node) {
	locals := map[string]bool{}
	b.names, b.lines, b.indent, b.self, b.params = map[string]string{}, new([]string), "", "", nil
	b.fresh = func(stem string) string {
		name := unused(stem, func(name string) bool { return locals[name] || b.ours[name] })
		locals[name], b.theirs[name] = true, true // so that no later function is hidden by it
		return name
	}
	for _, param := range params {
		b.params = append(b.params, b.bind(param))
	}
	b.line("def %s(%s):", name, strings.Join(b.params, ", "))
	if b = b.indented(); b.callsLast(name, body) {
		b.line("while True:")
		b = b.indented()
		b.self = name
	}
	b.result(body, true)
	b.Add(strings.Join(*b.lines, "\n"))
}

func (b block) callsLast(name string, n *law.Node) bool {
	if n.Op == law.Let || n.Op == law.If {
		return slices.ContainsFunc(n.Args[1:], func(arg *law.Node) bool { return b.callsLast(name, arg) })
	}
	return n.Op == law.Call && b.called[n.Name] == name
}

// result writes the statements that return n. Nothing follows the last of a function.
func (b block) result(n *law.Node, last bool) {
	switch {
	case n.Op == law.Let:
		b.let(n)
		b.result(n.Args[1], last)
	case n.Op == law.If && (n.Size() > longestChoice || b.callsLast(b.self, n) || needsStatements(n)):
		condition, first, second := n.Args[0], n.Args[1], n.Args[2]
		if b.callsLast(b.self, first) && !b.callsLast(b.self, second) || first.Op == law.If && second.Op != law.If {
			condition, first, second = law.Negate(condition), second, first
		}
		b.line("if %s:", b.text(condition))
		b.indented().result(first, false)
		b.result(second, last)
	case b.callsLast(b.self, n):
		b.again(n.Args)
		if !last {
			b.line("continue")
		}
	default:
		b.line("return %s", b.text(n))
	}
}

// again sets the parameters for the next turn of a function's loop.
func (b block) again(args []*law.Node) {
	var params, values []string
	for i, arg := range args {
		if value := b.text(arg); value != b.params[i] {
			params, values = append(params, b.params[i]), append(values, value)
		}
	}
	if len(params) == 0 {
		b.line("pass")
		return
	}
	b.line("%s = %s", strings.Join(params, ", "), strings.Join(values, ", "))
}

func (b block) let(n *law.Node) {
	if n.Args[0].Op == law.Fold {
		b.names[n.Name] = b.text(n.Args[0])
		return
	}
	value := b.text(n.Args[0])
	b.line("%s = %s", b.bind(n.Name), value)
}

func needsStatements(n *law.Node) (needs bool) {
	law.Walk(n, func(n *law.Node) { needs = needs || n.Op == law.Let || n.Op == law.Fold || n.Op == law.First })
	return needs
}

// stated writes a Let, a Fold or a First. Where no statement can stand, it becomes a function of its own.
func (b block) stated(n *law.Node) *law.Node {
	if b.lines == nil {
		name, params := b.Fresh("part"), free(n)
		b.define(name, params, n)
		var args []*law.Node
		for _, param := range params {
			args = append(args, atom(b.name(param)))
		}
		return law.Called(name, args...)
	}
	if n.Op == law.Let {
		b.let(n)
		return b.lower(n.Args[1])
	}
	list, inside := b.operand(n.Args[0]), b.indented()
	if n.Op == law.Fold {
		initial, result := b.text(n.Args[1]), b.bind(n.Acc)
		b.line("%s = %s", result, initial)
		b.line("for %s in %s:", b.bind(n.Name), list)
		inside.line("%s = %s", result, inside.text(n.Args[2]))
		return atom(result)
	}
	result := b.fresh("first")
	b.line("%s = 0", result)
	b.line("for %s in %s:", b.bind(n.Name), list)
	inside.line("if %s:", inside.text(n.Args[1]))
	inside.indented().line("break")
	inside.line("%s += 1", result)
	return atom(result)
}

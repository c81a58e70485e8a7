package bounds

import (
	"fmt"
	"maps"
	"math/big"

	"github.com/dabiao/dabiao/internal/law"
)

const (
	// nearEnd is the most calls, or items of a fold, that are followed one by one: two for each bit of a number.
	nearEnd = 130
	// maxVisits bounds the nodes visited in following them, at some tenths of a second.
	maxVisits = 100_000
	// patience is how often a cell grows exactly before it leaps.
	patience = 6
	// longestRun is more calls than a program makes in a minute, which bounds a value that creeps.
	longestRun = 1 << 34
)

// leaps are the bit lengths at which a growing cell tries to stop, the middle ones just short of a wider type.
var leaps = []int{0, 1, 8, 16, 31, 61, 62, 125, infiniteBits}

// A cell sums up all the values of a parameter, a function's result or a fold's accumulator.
type cell struct {
	Span
	limit   Span // known from the form of the recursion
	changes int
}

func resultCell(f *law.Func) string { return f.Name + "()" }

// grow adds s to a cell, and returns all that the cell holds.
func (a *Analysis) grow(name string, s Span) Span {
	c := a.cells[name]
	if c == nil {
		c = &cell{limit: everything}
		a.cells[name] = c
	}
	if s = s.meet(c.limit); s.within(c.Span) {
		return c.Span
	}
	s = s.join(c.Span)
	if c.changes++; c.changes > patience {
		s = between(neg(leap(neg(c.low), neg(s.low))), leap(c.high, s.high)).meet(c.limit)
	}
	c.Span, a.grew = s, true
	return s
}

// leap rounds an upper end up, if it has grown.
func leap(was, now *big.Int) *big.Int {
	for _, bits := range leaps {
		if end := less1(power(bits)); now.Cmp(was) > 0 && end.Cmp(now) >= 0 {
			return end
		}
	}
	return now
}

// settle runs the law until no cell grows.
func (a *Analysis) settle() {
	for a.grew = true; a.grew; {
		a.grew, a.visits = false, 0
		a.nodes, a.variables, a.calls = map[*law.Node]value{}, map[string]value{}, map[string]Span{}
		for _, root := range []*law.Node{a.Law.Value, a.Law.Draw, a.Law.Lose} {
			if root != nil {
				a.eval(root, position(a.Law.Shape))
			}
		}
		for _, f := range a.Law.Funcs {
			if a.cells[resultCell(f)] != nil {
				a.grow(resultCell(f), a.enter(f, func(i int) Span { return a.grow(f.Params[i], Span{}) }))
			}
		}
	}
}

func (a *Analysis) enter(f *law.Func, arg func(i int) Span) Span {
	var known *fact
	for i, param := range f.Params {
		known = a.bind(param, value{Span: arg(i)}, known)
	}
	return a.eval(f.Body, known).Span
}

func (a *Analysis) call(f *law.Func, args []value) Span {
	if !a.summed[f.Name] && (a.depth > nearEnd || a.visits > maxVisits) {
		a.summed[f.Name], a.grew = true, true
	}
	if a.summed[f.Name] {
		for i, param := range f.Params {
			a.grow(param, args[i].Span)
		}
		return a.grow(resultCell(f), Span{})
	}
	key := f.Name
	for _, arg := range args {
		key += fmt.Sprint(" ", arg.Span.low, arg.Span.high)
	}
	if _, ok := a.calls[key]; !ok {
		a.depth++
		result := a.enter(f, func(i int) Span { return args[i].Span })
		a.calls[key] = result
		a.depth--
	}
	return a.calls[key]
}

func (a *Analysis) fold(n *law.Node, known *fact) Span {
	list, all := a.eval(n.Args[0], known), a.eval(n.Args[1], known).Span
	known = a.bind(n.Name, value{Span: list.Span}, known)
	step := func(acc Span) Span { return a.eval(n.Args[2], a.bind(n.Acc, value{Span: acc}, known)).Span }
	if !list.length.AtMost(nearEnd) || a.visits > maxVisits {
		return a.grow(n.Acc, step(a.grow(n.Acc, all)))
	}
	for range max(1, list.length.Top(nearEnd)) {
		next := step(all)
		if next.within(all) {
			break
		}
		all = all.join(next)
	}
	return all
}

// capDrifts bounds each infinite cell whose value only creeps, as a counter does, and reports whether it found one.
// The cells then start again from nothing.
func (a *Analysis) capDrifts() (found bool) {
	limit := func(name string, steps Span, self func(*law.Node) bool, sources ...*law.Node) {
		c := a.cells[name]
		if c == nil || c.finite() || c.limit.finite() {
			return
		}
		if start, step, ok := a.drift(self, sources...); ok {
			size := binary(law.Add, start, binary(law.Mul, step, steps))
			c.limit = size.join(size.negated())
			found = found || c.limit.finite()
		}
	}
	named := func(op law.Op, name string) func(*law.Node) bool {
		return func(n *law.Node) bool { return n.Op == op && n.Name == name }
	}
	passed := map[string][]*law.Node{} // to each parameter
	a.Law.Walk(func(n *law.Node) {
		if n.Op == law.Fold {
			limit(n.Acc, binary(law.Add, a.Length(n.Args[0]), Between(0, 1)), named(law.Var, n.Acc), n.Args[1:]...)
		}
		if n.Op == law.Call {
			for i, param := range a.Law.Func(n.Name).Params {
				passed[param] = append(passed[param], n.Args[i])
			}
		}
	})
	for _, f := range a.Law.Funcs {
		limit(resultCell(f), Between(0, longestRun), named(law.Call, f.Name), f.Body)
		for _, param := range f.Params {
			limit(param, Between(0, longestRun), named(law.Var, param), passed[param]...)
		}
	}
	for c := range maps.Values(a.cells) {
		*c = cell{limit: c.limit}
	}
	return found
}

// drift shows, if it can, that each source is at most step larger in magnitude than self or than start.
func (a *Analysis) drift(self func(*law.Node) bool, sources ...*law.Node) (start, step Span, ok bool) {
	start, step = Between(0, 0), Between(0, 0)
	for _, n := range sources {
		if a.Span(n).finite() {
			start = start.join(a.Span(n).magnitudes())
			continue
		}
		if self(n) {
			continue
		}
		parts, added := a.driftParts(n)
		partStart, partStep, ok := a.drift(self, parts...)
		if !ok || parts == nil {
			return Span{}, Span{}, false
		}
		start, step = start.join(partStart), step.join(binary(law.Add, partStep, added.magnitudes()))
	}
	return start, step, true
}

// driftParts returns expressions, one of which is no smaller in magnitude than n once something is added to it.
func (a *Analysis) driftParts(n *law.Node) (parts []*law.Node, added Span) {
	added = Between(0, 0)
	switch n.Op {
	case law.Var:
		if definition := a.Definition(n); definition != n {
			return []*law.Node{definition}, added
		}
	case law.Let, law.If:
		return n.Args[1:], added
	case law.Min, law.Max:
		return n.Args, added
	case law.Abs, law.Div:
		return n.Args[:1], added
	case law.Add, law.Sub:
		left, right := n.Args[0], a.Definition(n.Args[1])
		switch {
		case a.Span(right).finite():
			return n.Args[:1], added.join(a.Span(right))
		case a.Span(left).finite():
			return n.Args[1:], added.join(a.Span(left))
		case n.Op == law.Sub && right.Op == law.Div && law.Equal(right.Args[0], left) &&
			a.Span(right.Args[1]).AtLeast(0):
			return n.Args[:1], added
		}
	}
	return nil, added
}

// Package bounds works out the range of every expression of a law, over all positions within its limits.
//
// It runs the law on spans in place of integers (span.go, flow.go), narrowing them by the conditions passed on
// the way (facts.go). Recursions are followed to their end where that is near, and otherwise summed up
// (recursion.go). A span may be too wide, but never too narrow.
package bounds

import (
	"maps"
	"strconv"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
)

// An Analysis holds the spans of a law.
type Analysis struct {
	// Law is a copy of the law without the branches that no position reaches. No node stands in it twice, and
	// each variable that it binds has a name of its own, which Stem turns back.
	Law *law.Law

	nodes     map[*law.Node]value
	variables map[string]value
	binders   map[string]*law.Node // the Let or the loop that binds each variable

	summed map[string]bool // the functions whose calls are too many to follow
	cells  map[string]*cell
	calls  map[string]Span
	tables map[*law.Node]Span
	depth  int
	visits int
	grew   bool
}

// A value is the span of an integer, or those of the items and the length of a list.
type value struct{ Span, length Span }

func (v value) join(w value) value { return value{v.Span.join(w.Span), v.length.join(w.length)} }

// Analyse returns the spans of a well-formed law.
func Analyse(l *law.Law) *Analysis {
	a := &Analysis{
		binders: map[string]*law.Node{}, summed: map[string]bool{},
		cells: map[string]*cell{}, tables: map[*law.Node]Span{},
	}
	a.Law = rewritten(l, a.renamed)
	for a.settle(); a.capDrifts(); {
		a.settle()
	}
	a.Law = rewritten(a.Law, func(n *law.Node, params []string) (*law.Node, []string) { return a.pruned(n), params })
	return a
}

// Span returns the span of an integer of the Law, or of the items of a list. That of a sum or a fold also holds
// each value on the way to its result.
func (a *Analysis) Span(n *law.Node) Span { return a.nodes[n].Span }

// Length returns the span of the length of a list.
func (a *Analysis) Length(n *law.Node) Span { return a.nodes[n].length }

// Variable returns the span of all that a variable is ever bound to.
func (a *Analysis) Variable(name string) Span { return a.variables[name].Span }

// Binder returns the node that binds a variable, or nil for a parameter.
func (a *Analysis) Binder(name string) *law.Node { return a.binders[name] }

// Definition returns what n stands for: itself, unless it is the variable of a Let.
func (a *Analysis) Definition(n *law.Node) *law.Node {
	if binder := a.binders[n.Name]; n.Op == law.Var && binder != nil && binder.Op == law.Let {
		return a.Definition(binder.Args[0])
	}
	return n
}

// Shallow reports whether every recursion of a function is known to end within some hundred calls.
func (a *Analysis) Shallow(name string) bool { return !a.summed[name] }

// serialMark starts the number that makes a name unique. No name in a rule file holds it.
const serialMark = "\x00"

// Stem returns the name that a variable had before the analysis.
func Stem(name string) string {
	stem, _, _ := strings.Cut(name, serialMark)
	return stem
}

// rewritten changes each expression of l. A function whose body becomes nil is dropped.
func rewritten(l *law.Law, change func(n *law.Node, params []string) (*law.Node, []string)) *law.Law {
	result := *l
	result.Funcs = nil
	for _, f := range l.Funcs {
		if body, params := change(f.Body, f.Params); body != nil {
			result.Funcs = append(result.Funcs, &law.Func{Name: f.Name, Params: params, Body: body, Memo: f.Memo})
		}
	}
	for _, root := range []**law.Node{&result.Value, &result.Draw, &result.Lose} {
		if *root != nil {
			*root, _ = change(*root, nil)
		}
	}
	return &result
}

func (a *Analysis) renamed(body *law.Node, params []string) (*law.Node, []string) {
	names, unique := map[string]string{}, make([]string, len(params))
	for i, param := range params {
		unique[i] = a.declare(param, nil, names)
	}
	return a.copied(body, names), unique
}

func (a *Analysis) declare(name string, binder *law.Node, names map[string]string) string {
	names[name] = Stem(name) + serialMark + strconv.Itoa(len(a.binders))
	a.binders[names[name]] = binder
	return names[name]
}

func (a *Analysis) copied(n *law.Node, names map[string]string) *law.Node {
	result := n.With()
	if unique, ok := names[n.Name]; ok && n.Op == law.Var {
		result.Name = unique
	}
	for i, arg := range n.Args {
		if n.Op.Binds() && i == len(n.Args)-1 {
			names = maps.Clone(names)
			result.Name = a.declare(n.Name, result, names)
			if n.Op == law.Fold {
				result.Acc = a.declare(n.Acc, result, names)
			}
		}
		result.Args = append(result.Args, a.copied(arg, names))
	}
	return result
}

// pruned drops, in place, what was never reached, and returns what stands for n.
func (a *Analysis) pruned(n *law.Node) *law.Node {
	if _, reached := a.nodes[n]; !reached {
		return nil
	}
	for i, arg := range n.Args {
		n.Args[i] = a.pruned(arg)
	}
	switch {
	case n.Op == law.If && n.Args[1] == nil:
		return n.Args[2]
	case n.Op == law.If && n.Args[2] == nil, n.Op == law.Let && n.Args[1].Uses(n.Name) == 0:
		return n.Args[1]
	case (n.Op == law.And || n.Op == law.Or) && n.Args[1] == nil:
		return law.Bool(n.Op == law.Or)
	}
	return n
}

// position returns what the limits say of the variables of a shape.
func position(shape game.Shape) (known *fact) {
	limits := func(i int) Span { return Between(shape.Range(i)) }
	switch shape.Kind {
	case game.Numbers:
		for i, name := range shape.Names {
			known = known.and(law.Variable(name), value{Span: limits(i)})
		}
		return known
	case game.Piles:
		return known.and(law.Variable(law.PilesVar), value{limits(0), Between(1, int64(shape.Count))})
	}
	rows, cols := Between(1, shape.Max[0]), Between(1, shape.Max[0])
	if shape.Kind == game.Row {
		rows = Between(1, 1)
	}
	return known.and(law.Variable(law.RowsVar), value{Span: rows}).and(law.Variable(law.ColsVar), value{Span: cols}).
		and(law.Variable(law.BoardVar), value{Between(0, 1), binary(law.Mul, rows, cols)})
}

package typed

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/script"
)

// A Refusal says what in a problem file has no translation.
type Refusal struct {
	File   string
	Line   int
	Reason string
}

func (r *Refusal) Error() string {
	return fmt.Sprintf("%s:%d: cannot translate this: %s", r.File, r.Line, r.Reason)
}

// Catch turns the panic of Outline.Refuse into an error. It must be deferred.
func Catch(err *error) {
	switch caught := recover().(type) {
	case nil:
	case *Refusal:
		*err = caught
	default:
		panic(caught)
	}
}

// An Outline is the top level of a problem file as a program for a judge runs it: without the promises and what
// only they need, and with what is the same in every case done once.
type Outline struct {
	*script.File
	*facts

	Setup  []syntax.Stmt // runs once; the whole program where there is one case
	Case   []syntax.Stmt // runs for each case
	Number *syntax.Ident // takes the number of the case, or is nil
	Count  syntax.Expr   // the number of cases, where it was read earlier

	steady map[Name]bool
}

// NewOutline arranges the top level of f: first by its text alone, and then again with what its types add.
func NewOutline(f *script.File) *Outline { return arrange(f, learn(arrange(f, hindsight{}))) }

func arrange(f *script.File, known hindsight) *Outline {
	o := &Outline{File: f, facts: findFacts(f.Tree, known)}
	block := &o.Setup
	for _, stmt := range o.needed() {
		if call, target := topCall(stmt); BuiltinCalled(call) == "read_cases" {
			o.Number, o.Count, block = target, Argument(call, "max until count", "count"), &o.Case
		} else {
			*block = append(*block, stmt)
		}
	}
	o.hoist()
	return o
}

// Refuse abandons the translation, up to the nearest Catch.
func (o *Outline) Refuse(line int, format string, args ...any) {
	panic(&Refusal{o.Name, line, fmt.Sprintf(format, args...)})
}

// HasCases reports whether the file calls read_cases.
func (o *Outline) HasCases() bool { return o.Spec().Cases.Layout != problem.Single }

// Steady reports whether a top-level name, and all that it reads if it is a function, is the same in every case.
func (o *Outline) Steady(name string) bool {
	return o.globals[name] == nil || o.steady[o.globals[name]]
}

// Remarks returns the comment above a def, and its docstring.
func (o *Outline) Remarks(def *syntax.DefStmt) (remarks []string) {
	for _, line := range slices.Backward(strings.Split(o.Text, "\n")[:def.Def.Line-1]) {
		remark, ok := strings.CutPrefix(strings.TrimSpace(line), "#")
		if !ok {
			break
		}
		remarks = slices.Insert(remarks, 0, remark)
	}
	if doc, ok := Docstring(def.Body[0]); ok {
		remarks = append(remarks, doc)
	}
	return remarks
}

// needed returns the top-level statements but for promises, and for values and functions that nothing else reads.
func (o *Outline) needed() []syntax.Stmt {
	kept, wanted := map[syntax.Stmt]bool{}, map[Name]bool{}
	for before := -1; before < len(kept); {
		before = len(kept)
		for _, stmt := range o.Tree.Stmts {
			call, _ := topCall(stmt)
			_, isDoc := Docstring(stmt)
			name := o.defined(stmt)
			if called := BuiltinCalled(call); kept[stmt] || isDoc || called == "require" || called == "limit_total" ||
				name != nil && !wanted[name] {
				continue
			}
			kept[stmt] = true
			for _, name := range o.inputs(stmt) {
				wanted[name] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(o.Tree.Stmts), func(stmt syntax.Stmt) bool { return !kept[stmt] })
}

// defined returns the name that a statement binds, if that is all that it does.
func (o *Outline) defined(stmt syntax.Stmt) Name {
	switch stmt := stmt.(type) {
	case *syntax.DefStmt:
		return NameOf(stmt.Name)
	case *syntax.AssignStmt:
		id, ok := stmt.LHS.(*syntax.Ident)
		if ok && stmt.Op == syntax.EQ && !strings.HasPrefix(BuiltinCalled(stmt.RHS), "read_") &&
			(o.Pure(stmt.RHS) || BuiltinCalled(stmt.RHS) == "cache") {
			return NameOf(id)
		}
	}
	return nil
}

// inputs returns the top-level names that a statement mentions outside the limits of a reader.
func (o *Outline) inputs(stmt syntax.Stmt) (names []Name) {
	if r := o.Reader(stmt); r != nil {
		for _, size := range r.Sizes {
			names = append(names, o.mentions(size)...)
		}
		return names
	}
	if call, _ := topCall(stmt); BuiltinCalled(call) == "read_cases" {
		return nil
	}
	return o.mentions(stmt)
}

// hoist finds the steady names, and moves their definitions out of the loop over cases.
func (o *Outline) hoist() {
	o.steady = map[Name]bool{}
	bindings := map[Name]int{}
	for _, name := range o.globals {
		o.steady[name] = true
	}
	for _, stmt := range slices.Concat(o.Setup, o.Case) {
		if Cached(stmt) == nil {
			eachBinding(stmt, func(name Name, _ syntax.Node) { bindings[name]++ })
		}
	}
	for _, stmt := range o.Case {
		eachBinding(stmt, func(name Name, _ syntax.Node) {
			o.steady[name] = o.steady[name] && bindings[name] == 1 && o.defined(stmt) == name &&
				!slices.ContainsFunc(paramsOf(stmt), o.changeableDefault)
		})
	}
	if o.Number != nil {
		o.steady[NameOf(o.Number)] = false
	}
	o.unsettleChanged()
	for settled := false; !settled; {
		settled = true
		for i, stmt := range slices.Concat(o.Setup, o.Case) {
			varies := slices.ContainsFunc(o.inputs(stmt), func(name Name) bool { return !o.steady[name] })
			eachBinding(stmt, func(name Name, value syntax.Node) {
				// A value that the setup has worked out stays, but a function reads its inputs anew.
				if varies && o.steady[name] && (i >= len(o.Setup) || !o.immutable(value)) {
					o.steady[name], settled = false, false
				}
			})
		}
	}
	o.Case = slices.DeleteFunc(o.Case, func(stmt syntax.Stmt) bool {
		if o.steady[o.defined(stmt)] {
			o.Setup = append(o.Setup, stmt)
		}
		return o.steady[o.defined(stmt)]
	})
}

// unsettleChanged marks the names whose values a case may change in place.
func (o *Outline) unsettleChanged() {
	inSetup, anything := map[Name]bool{}, false
	running := []syntax.Node{}
	for _, stmt := range o.Setup {
		eachBinding(stmt, func(name Name, _ syntax.Node) { inSetup[name] = isGlobal(name) })
	}
	for _, stmt := range o.Case {
		running = append(running, stmt)
	}
	for _, node := range append(running, o.functions...) {
		o.eachChange(node, func(owner Name) {
			o.steady[owner] = false
			anything = anything || owner == nil || inSetup[owner]
		})
	}
	for _, name := range o.globals {
		if anything && !o.known.unchanged[name] && slices.ContainsFunc(o.values[name], o.changeable) {
			o.steady[name] = false
		}
	}
}

// changeableDefault reports whether a parameter is like memo = {}, which each run of its def makes anew.
func (o *Outline) changeableDefault(param syntax.Expr) bool {
	name, value := Keyword(param)
	return name != nil && o.changeable(value)
}

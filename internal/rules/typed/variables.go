package typed

import (
	"maps"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// A stretch is a part of a function that is entered at its top: the body, a branch or a loop. Each assignment makes a
// new Var, and those that may reach one read are merged at the end. So x may be an integer here and a word there.
type stretch struct {
	outer    *stretch
	current  map[Name]*Var
	loop     bool
	atTop    map[Name]*Var   // of a loop: what a name holds when a round begins
	assigned map[Name][]*Var // here, or in a stretch within
}

func newStretch(outer *stretch, loop bool) *stretch {
	return &stretch{outer, map[Name]*Var{}, loop, map[Name]*Var{}, map[Name][]*Var{}}
}

func newVar(name Name, sources ...*Var) *Var {
	return &Var{Name: name.Name, Origin: name, cell: &cell{}, sources: sources}
}

func temporary(name string) *Var { return &Var{Name: name, cell: &cell{}} }

// find returns what a name holds at the point reached.
func (s *stretch) find(name Name) *Var {
	switch {
	case s == nil:
		return newVar(name)
	case s.current[name] != nil:
		return s.current[name]
	case s.loop:
		return s.top(name)
	}
	return s.outer.find(name)
}

func (s *stretch) top(name Name) *Var {
	if s.atTop[name] == nil {
		s.atTop[name] = newVar(name, s.outer.find(name))
	}
	return s.atTop[name]
}

// read returns the variable from which a name is read here.
func (l *lowerer) read(name Name) *Var {
	if l.captured[name] {
		return l.shared(name)
	}
	v := l.stretch.find(name)
	l.reads = append(l.reads, v)
	return v
}

// bind returns the variable that takes a new value of a name here.
func (l *lowerer) bind(name Name) *Var {
	if l.captured[name] {
		v := l.shared(name)
		v.owner = l.fn
		return v
	}
	v := newVar(name)
	l.stretch.current[name] = v
	l.stretch.assigned[name] = append(l.stretch.assigned[name], v)
	return v
}

// end hands the assignments of a stretch to the one around it, which it returns.
func (s *stretch) end() *stretch {
	for name, vars := range s.assigned {
		s.outer.assigned[name] = append(s.outer.assigned[name], vars...)
	}
	return s.outer
}

// shared returns the one variable for a name that another function reads.
func (l *lowerer) shared(name Name) *Var {
	vars := l.locals
	if isGlobal(name) {
		vars = l.globalVars
	}
	if vars[name] == nil {
		vars[name] = newVar(name)
		if vars[name].global = isGlobal(name); isGlobal(name) {
			l.program.Globals = append(l.program.Globals, vars[name])
		}
	}
	return vars[name]
}

// branches lowers the two ways of an if.
func (l *lowerer) branches(cond *Expr, yes, no func()) {
	s, outer := &Stmt{Kind: If, Value: cond}, l.stretch
	ways := []*stretch{newStretch(outer, false), newStretch(outer, false)}
	l.stretch = ways[0]
	s.Body = l.nested(yes)
	ways[0].end()
	l.stretch = ways[1]
	s.Else = l.nested(no)
	l.stretch = ways[1].end()
	meetings := map[Name]*Var{}
	for _, way := range ways {
		for name := range way.assigned {
			meetings[name] = newVar(name, ways[0].find(name), ways[1].find(name))
		}
	}
	maps.Copy(outer.current, meetings)
	l.emit(s)
}

// repeated lowers the body of a loop.
func (l *lowerer) repeated(body func()) []*Stmt {
	loop := newStretch(l.stretch, true)
	l.stretch = loop
	block := l.nested(body)
	l.stretch = loop.end()
	for name, vars := range loop.assigned {
		top := loop.top(name)
		top.sources = append(top.sources, vars...)
		loop.outer.current[name] = top
	}
	return block
}

func (v *Var) root() *Var {
	if v.merged == nil {
		return v
	}
	v.merged = v.merged.root()
	return v.merged
}

// mergeVariables makes one variable of the assignments that reach each read.
func (l *lowerer) mergeVariables() {
	seen := map[*Var]bool{}
	for pending := l.reads; len(pending) > 0; pending = pending[1:] {
		if v := pending[0]; !seen[v] {
			seen[v], pending = true, append(pending, v.sources...)
			for _, source := range v.sources {
				if a, b := v.root(), source.root(); a != b {
					a.merged = b
				}
			}
		}
	}
	settle := func(v **Var) {
		if *v != nil {
			*v = (*v).root()
		}
	}
	for _, f := range l.all {
		for i := range f.Params {
			settle(&f.Params[i])
		}
		Walk(f.Body, func(s *Stmt) { settle(&s.Var) }, func(e *Expr) { settle(&e.Var) })
	}
	slices.SortStableFunc(l.program.Globals, func(a, b *Var) int { return strings.Compare(a.Name, b.Name) })
}

// capturedNames returns the variables that a function reads from outside itself.
func (f *facts) capturedNames() map[Name]bool {
	captured := map[Name]bool{f.globals["misere"]: true}
	for _, function := range f.functions {
		syntax.Walk(function, func(node syntax.Node) bool {
			if id, ok := node.(*syntax.Ident); ok && NameOf(id) != nil {
				scope := id.Binding.(*resolve.Binding).Scope
				captured[NameOf(id)] = captured[NameOf(id)] || scope == resolve.Global || scope == resolve.Free
			}
			return true
		})
	}
	return captured
}

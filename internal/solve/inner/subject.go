package inner

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

// A subject is a function inside a file, with what was seen of it. Its state is its arguments, and then the values
// of the top level that come from the input and that it reads.
type subject struct {
	problem *script.File
	program *starlark.Program
	file    *code.File
	def     *syntax.DefStmt
	params  []string

	// unsummed is the user's file, where that was rewritten so that its game is a split into the items of a list.
	unsummed *script.File

	runs  []*run
	axes  []inputs.Axis
	blind bool // some run was cut short, so a number that never grew may yet do so

	inputs    []string      // the names of the top level that are part of the state
	derived   []syntax.Stmt // the functions and values that it needs and that are made from those, in order
	constants []syntax.Stmt // what it needs that does not depend on the input
	forms     []*form       // of each item of the state
	result    *form         // of what a cached function returns

	asked, seen []starlark.Tuple // the states that the file asked about; and those with the ones that play led to
}

// newSubject takes a function of a file for its subject. It gives nil where that is no plain function.
func newSubject(own *script.File, name string) *subject {
	file, err := code.Parse(own.Text)
	if err != nil || name == "" || file.Function(name) == nil {
		return nil
	}
	idents, plain := code.Parameters(file.Function(name))
	if !plain || len(idents) == 0 {
		return nil
	}
	s := &subject{problem: own, file: file, def: file.Function(name)}
	s.params = mapped(idents, func(id *syntax.Ident) string { return id.Name })
	if text := file.Renamed(s.clashes()...); text != own.Text {
		return rewrittenSubject(own, text, name)
	}
	s.program, err = own.Program()
	if err != nil {
		return nil
	}
	return s
}

func rewrittenSubject(own *script.File, text, name string) *subject {
	file, err := own.Rewritten(text)
	if err != nil {
		return nil
	}
	return newSubject(file, name)
}

// clashes returns the names of the top level that would hide, or be hidden by, what is written here.
func (s *subject) clashes() []string {
	names := strings.Fields("int len list max min range sorted sum tuple xor split position start valid flips")
	needed := s.file.Sources(code.Reads(s.def), func(name string) bool { return s.madeBy(name) == nil })
	for _, name := range flatMap(needed, func(stmt syntax.Stmt) []string { return code.Reads(stmt) }) {
		if slices.Contains(s.params, name) || !s.readsInput(name) && slices.Contains(shapeNames, name) {
			names = append(names, name)
		}
	}
	return names
}

// isGame tells moves from a cached function.
func (s *subject) isGame() bool { return s.def.Name.Name == "moves" }

func (s *subject) misere() bool {
	misere := s.runs[0].globals["misere"]
	return misere != nil && bool(misere.Truth())
}

// adds reports whether Grundy values are needed: the file asks for them, or about a split.
func (s *subject) adds() bool {
	return s.asks("grundy") || s.asksOfSplit()
}

func (s *subject) asksOfSplit() bool {
	return slices.ContainsFunc(s.runs, func(r *run) bool { return r.split })
}

func (s *subject) asks(name string) bool {
	return slices.ContainsFunc(s.runs, func(r *run) bool {
		return slices.ContainsFunc(r.questions, func(q question) bool { return q.name == name })
	})
}

// partisan reports whether the players seem to have different moves: each move changes some choice in the state,
// or puts what was the other player's where the mover's stood.
func (s *subject) partisan() bool {
	for item := range s.params {
		if turns := s.distinct(item); turns > 1 && turns <= mostChoices && s.everyStep(func(st step) bool { return st.changes(item) }) {
			return true
		}
		for other := range s.params {
			handsOver := func(st step) bool { return st.to[item].String() == st.from[other].String() }
			if s.everyStep(handsOver) && !s.everyStep(func(st step) bool { return !st.changes(item) }) {
				return true
			}
		}
	}
	return false
}

// distinct counts the values that an item of the state was seen to take.
func (s *subject) distinct(item int) int {
	return len(slices.Compact(slices.Sorted(slices.Values(mapped(column(s.seen, item), starlark.Value.String)))))
}

func (s *subject) names() []string { return slices.Concat(s.params, s.inputs) }

func (s *subject) readsInput(name string) bool {
	return slices.ContainsFunc(s.file.Sources([]string{name}, func(string) bool { return false }),
		func(stmt syntax.Stmt) bool { return code.Mentions(stmt, code.IsReader) })
}

// madeBy returns the def or the assignment that gives a name its value, unless a reader does.
func (s *subject) madeBy(name string) syntax.Stmt {
	if stmt := s.file.Definition(name); stmt != nil && !code.Mentions(stmt, code.IsReader) {
		return stmt
	}
	return nil
}

func (s *subject) globalForm(name string) *form {
	var values []starlark.Value
	for _, r := range s.runs {
		if r.globals[name] == nil {
			return &form{}
		}
		values = append(values, r.globals[name])
	}
	return formOf(values)
}

// findInputs works out the state, given the names that the function reads.
func (s *subject) findInputs(reads []string) {
	made := map[syntax.Stmt]bool{}
	var fixed []string
	for i := 0; i < len(reads); i++ {
		name := reads[i]
		switch stmt := s.madeBy(name); {
		case slices.Contains(reads[:i], name), name == s.def.Name.Name:
		case !s.readsInput(name):
			fixed = append(fixed, name)
		case stmt != nil && (!s.globalForm(name).flat() || s.followsFrom(stmt, reads)):
			made[stmt], reads = true, append(reads, code.Reads(stmt)...)
		default:
			s.inputs = append(s.inputs, name)
		}
	}
	slices.SortStableFunc(s.inputs, func(a, b string) int {
		return s.file.Top(s.file.Writes(a)[0]) - s.file.Top(s.file.Writes(b)[0])
	})
	s.derived = slices.DeleteFunc(slices.Clone(s.file.Tree.Stmts), func(stmt syntax.Stmt) bool { return !made[stmt] })
	s.constants = s.file.Sources(fixed, func(name string) bool { return name == s.def.Name.Name })
	for _, r := range s.runs {
		r.asked = mapped(r.roots, func(args starlark.Tuple) starlark.Tuple { return s.state(r, args) })
		r.played = mapped(r.steps, func(st step) starlark.Tuple { return s.state(r, st.to) })
	}
	s.findForms()
}

func (s *subject) findForms() {
	s.asked, s.seen = flatMap(s.runs, asked), flatMap(s.runs, seen)
	for i := range s.names() {
		s.forms = append(s.forms, formOf(column(s.seen, i)))
	}
	s.result = formOf(flatMap(s.runs, func(r *run) []starlark.Value { return r.results }))
}

// followsFrom reports whether a statement reads no input beside some names.
func (s *subject) followsFrom(stmt syntax.Stmt, names []string) bool {
	return !slices.ContainsFunc(code.Reads(stmt), func(name string) bool {
		return !slices.Contains(names, name) && s.readsInput(name)
	})
}

// state returns the state that some arguments make in a run.
func (s *subject) state(r *run, args starlark.Tuple) starlark.Tuple {
	return slices.Concat(args, mapped(s.inputs, func(name string) starlark.Value {
		if v := r.globals[name]; v != nil {
			return v
		}
		return starlark.None
	}))
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

func (s *subject) everyStep(holds func(step) bool) bool {
	return all(s.runs, func(r *run) bool { return all(r.steps, holds) })
}

// Package closure runs a problem file many times faster than the interpreter, by compiling its syntax tree to Go
// closures. That takes well under a millisecond, and counts the same units of work on every machine.
//
// The closures handle only the common operands of each operation. All others, and so all mistakes, go to the
// interpreter's own operation on copies (bridge.go), which keeps it the definition of what a file means. The one
// difference is that any, all and moves stop as soon as their result is sure, and miss a mistake in a later item.
//
//   - Data: unboxed values (value.go), sets and dicts (dict.go), and an arena for short-lived ones (arena.go).
//   - The compiler (compiler.go): statements.go, expressions.go, arithmetic.go, compare.go, index.go, calls.go and
//     functions.go. Loops (loops.go) take permutations and their kin one at a time (tuples.go), and a list that only
//     feeds a fold is never built (comprehensions.go, folds.go, purity.go).
//   - The library: builtins.go, numbers.go, sequences.go and methods.go.
//   - What is remembered: cache.go, grid.go and games.go, by state (state.go), and from case to case (memory.go).
//   - Limits and counts: meter.go.
//   - adopt.go calls the functions of a rule file, where machine code gives up.
package closure

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/dialect"
	"github.com/dabiao/dabiao/internal/work"
)

// Options adjust a Machine.
type Options struct {
	Memory  int64 // the most bytes that a run may hold
	Measure bool  // look at every value, to fill in all of Usage

	// CheckCalls, if not nil, is asked now and then whether calls may nest so deep.
	CheckCalls func(depth int) error

	// Steady, if not nil, lets results carry to a later case only if it holds of every top-level name that they read.
	Steady func(name string) bool
}

// A Machine is a compiled file with its variables. Its caller runs the top level, a statement at a time.
// It serves one goroutine at a time.
type Machine struct {
	meter
	arena
	frames slab[value]

	file        *dialect.File
	options     Options
	statements  []stmt
	top         frame // for the comprehensions of the top level
	globals     []global
	named       map[string]*global
	definitions map[int64]*definition // by their places
	adopted     map[*starlark.Function]value
	saved       []value // the globals, as Save found them

	round    int64 // counts the cases
	memories []*memory
	playing  *games    // in this case
	inUse    []*memory // in this case, if it is measured
	words    []int64
}

// A global is a variable of the top level.
type global struct {
	value
	name     string
	sealedIn int64 // the last round in which moves or a cached function has read it

	digested value // the value that digest stands for
	digest   []byte
}

// New compiles a resolved tree, whose built-ins are the file's.
func New(file *dialect.File, tree *syntax.File, options Options) *Machine {
	module := tree.Module.(*resolve.Module)
	m := &Machine{
		file: file, options: options, globals: make([]global, len(module.Globals)),
		named: map[string]*global{}, definitions: map[int64]*definition{},
	}
	for i, binding := range module.Globals {
		m.globals[i] = global{value: unbound, name: binding.First.Name}
		m.named[binding.First.Name] = &m.globals[i]
	}
	c := newCompiler(m, newPurity(tree), module.Locals, 0)
	for _, statement := range tree.Stmts {
		m.statements = append(m.statements, c.metered(func() stmt { return c.statement(statement) }))
	}
	m.top = frameOf(make([]value, c.slots))
	c.entry()(m.top)
	return m
}

// Begin starts a run that spends b. The file's built-ins, print among them, are called on the thread of host.
func (m *Machine) Begin(b *work.Budget, host *builtin.Meter) {
	m.meter.begin(b, host)
	m.frames.release(0)
	m.NextCase()
}

// NextCase lets the values change that moves and the cached functions have read.
func (m *Machine) NextCase() {
	m.usage = m.Usage()
	m.round++
	m.playing, m.inUse = nil, nil
}

// Exec runs the top-level statement with that index. After an error, only Begin and then Clear may follow.
func (m *Machine) Exec(statement int) (err error) {
	defer m.explain(&err)
	m.statements[statement](m.top)
	return nil
}

// Bind assigns to a top-level name.
func (m *Machine) Bind(name *syntax.Ident, v starlark.Value) (err error) {
	defer m.explain(&err)
	m.assignGlobal(m.named[name.Name], m.at(lineOf(name)).fromHost(v), lineOf(name))
	return nil
}

// Clear unbinds every top-level name.
func (m *Machine) Clear() {
	for i := range m.globals {
		m.globals[i].value = unbound
	}
	m.saved = nil
}

// Save notes the values of the top level.
func (m *Machine) Save() {
	m.saved = make([]value, len(m.globals))
	for i := range m.globals {
		m.saved[i] = m.globals[i].value
	}
	m.beginEra()
}

// Restore goes back to what Save noted. It reports false if there is nothing, or some part has changed in place.
func (m *Machine) Restore() bool {
	if m.saved == nil || m.changedEarlierEra() {
		return false
	}
	for i, v := range m.saved {
		m.globals[i].value = v
	}
	return true
}

func (m *Machine) assignGlobal(g *global, v value, line int) {
	if g.sealedIn == m.round {
		m.at(line).fail(builtin.Rebound(g.name))
	}
	g.value = v
}

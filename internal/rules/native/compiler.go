package native

import (
	"fmt"
	"runtime"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/backend/amd64"
	"github.com/dabiao/dabiao/internal/rules/ir"
	"github.com/dabiao/dabiao/internal/rules/ir/optimise"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// A program is a compiled file, with what its threads need to know of it.
type program struct {
	code     *amd64.Program
	bytes    int64 // of the memory of a thread
	tables   []*table
	services []service // by the number with which the code calls them
	texts    map[string][]byte
}

// A compiler holds what all functions of a file share.
type compiler struct {
	*program
	*survey
	outline *typed.Outline
	inputs  limits // on what read_int gives
	dashed  []hope
	places  map[*typed.Var]int64 // of the top-level variables in the memory of a thread; of captured ones, see envBytes
	callees map[any]*callee
	memos   map[any]*table // by the cached function, the call of cache, or for a game whether it has numbers

	envBytes map[*typed.Func]int64
	newest   *routine // its line is that of a defect
}

// A routine is an ir.Func that is being written: the top level, a subroutine, or a function that is not inlined.
type routine struct {
	builder
	*compiler
	callee *callee // nil for the top level
	serves *table  // whose function this is, or nil

	locals map[*typed.Var]*local
	envs   map[*typed.Func]*ir.Expr // where each function around keeps the variables that inner ones read
	scopes []value                  // the marks to which the arena goes back, innermost last
	rows   []row                    // of the innermost loop
	undo   []func()                 // what a jump out of each open construct must do
	stall  func()                   // leaves the loop that is skimming, or is nil
	exits
	loops int  // around this place
	split bool // one of those is shared among threads
}

func (c *compiler) newRoutine() *routine {
	return &routine{
		builder: builder{changing: map[ir.Var]bool{}, heads: map[ir.Var]map[string]value{}}, compiler: c,
		locals: map[*typed.Var]*local{}, envs: map[*typed.Func]*ir.Expr{},
	}
}

// compile returns the program of a file, or a *typed.Refusal.
func compile(f *script.File, inputs limits, dashed []hope) (_ *program, err error) {
	c := &compiler{
		program: &program{bytes: bytesOf[machine](), texts: map[string][]byte{}},
		inputs:  inputs, dashed: dashed,
		places: map[*typed.Var]int64{}, callees: map[any]*callee{}, memos: map[any]*table{}, envBytes: map[*typed.Func]int64{},
	}
	r := c.newRoutine()
	c.newest = r
	defer typed.Catch(&err)
	defer func() {
		switch caught := recover().(type) {
		case nil:
		case defect, runtime.Error: // even a bug in the compiler only makes the file slower
			err = &typed.Refusal{File: f.Name, Line: c.newest.line, Reason: fmt.Sprint(caught)}
		default:
			panic(caught)
		}
	}()
	c.outline = typed.NewOutline(f)
	c.survey = newSurvey(typed.Check(c.outline))
	c.checkCases()
	c.placeVariables()
	c.findTables()
	r.unbind(c.Globals)
	r.body(c.Main, nil, nil)
	main := &ir.Func{Body: r.out}
	optimise.InProgram(main, c.bytes)
	for _, f := range c.callees {
		optimise.InProgram(&f.Func, c.bytes)
	}
	c.code, err = amd64.Link(main)
	return c.program, err
}

// checkCases refuses a file in which a case may depend on those before it, since the closures could then not take
// over one case alone.
func (c *compiler) checkCases() {
	if c.Cases == nil {
		return
	}
	linked, changes := c.outline.Spec().Cases.Linked, c.effectsOf(c.Cases.Body).changes
	for _, v := range c.setup.assigned {
		if v.Origin != nil && c.outline.IsGlobal(v.Origin, v.Name) {
			linked = linked || !c.outline.Steady(v.Name)
		} else if c.global[v] { // the default value of a parameter
			linked = linked || shapeOf(v.Type()).has(func(s *shape) bool { return changes[s.name] || s.is(typed.Any) })
		}
	}
	if linked {
		c.outline.Refuse(c.Cases.Value.Line, "a case changes what was made before read_cases")
	}
}

// reserve returns a place in the memory of a thread.
func (p *program) reserve(bytes int64) int64 {
	p.bytes += bytes
	return p.bytes - bytes
}

// text returns a constant string.
func (p *program) text(s string) value {
	if p.texts[s] == nil {
		p.texts[s] = slices.Concat([]byte(s), blank)
	}
	return strShape.of(ir.Int(int64(addressOf(p.texts[s]))), ir.Int(len(s)))
}

// host calls a service with at most four words, or tables.
func (r *routine) host(serve service, args ...value) value {
	words := []*ir.Expr{ir.Int(len(r.services))}
	r.services = append(r.services, serve)
	for _, arg := range args {
		if arg.table != nil {
			arg = number(slices.Index(r.tables, arg.table))
		}
		words = append(words, arg.word())
	}
	return integer(r.temp(wrapping(ir.Host, words...)))
}

package compile

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// maxPasses is far above the dozen passes that a long rule file takes. It ends types that grow for ever.
const maxPasses = 300

// An effort bounds the code. Where a pass would make too much, the next effort is tried.
type effort struct {
	unrolled      int // the most turns of a loop that is written out
	maxStatements int
}

// The first effort is for tables alone: there a loop over the cells of a board is best written out, so that each
// shift is by a constant and each branch has its own history. The last allows what compiles in well under a second.
var efforts = []effort{{32, 4_000}, {maxUnrolled, 10_000}, {1, 30_000}}

// A mode says what the code is for, which decides how it keeps to the limit on steps.
type mode int8

const (
	streaming mode = iota // it asks the host for more steps
	seeking               // the same, and the host chooses the turns of independent loops
	sweeping              // it gives up when they run out
	outlining             // it is never run
)

// A unit is the making of one ir.Func, over as many passes as it takes.
type unit struct {
	*Source
	mode    mode
	hasty   bool  // the code will not run for long
	dataAt  int64 // the address of the constants
	root    site
	frozen  class // of the lists that the top level made
	mutates bool  // some list is changed in place
	effort
	pass     int
	closures map[*starlark.Function]*closure
}

// A site is a node of the syntax tree, as reached by one chain of calls. Every pass begins by assuming the best of
// each site, except for what earlier passes have noted here.
type site struct {
	children map[any]*site

	varies    bool            // the variable or result made here takes other values, so it needs a cell
	lists     bool            // that result is one of several lists
	typ       *typ            // what that cell must hold
	hoisted   []*syntax.Ident // variables that are assigned within this suite's branches and read after them
	eager     bool            // the sequence made here must be built at once
	scattered bool            // and not as a row for each turn (buildRows)
	class     class           // of the list made here
	recursive bool            // the function called here calls itself
}

func (s *site) child(key any) *site {
	if s.children[key] == nil {
		if s.children == nil {
			s.children = map[any]*site{}
		}
		s.children[key] = new(site)
	}
	return s.children[key]
}

// A stager makes one pass over the rules. It runs them on values that stand for what they will be at run time,
// and writes down what is left to do then.
type stager struct {
	*unit
	place
	staged
	stale bool // the pass has noted something that it did not assume, so there must be another

	lastVar    ir.Var
	statements int
	clock      int // orders the making of loops, cells and lists, and the uses of lists

	heap, heapEnd ir.Var // the free memory
	fuel          ir.Var // the steps that are left before the host must be asked
	depth         ir.Var // of recursive calls

	// A loop over a table may assume more (lane.go):
	outgrow func() // if not nil, it gives up on a list that is no longer short
	shallow bool   // it may give up on deep recursion

	faultCodes map[Fault]ir.Fault
	globals    map[string]value
	lazies     []*lazy
	accesses   []access
	snapshots  []access
	sieveAt    int64
}

// staged is the result of the last pass.
type staged struct {
	main   *ir.Func
	data   []int64          // the constants
	names  map[string]int64 // the address of each
	faults []Fault          // by ir.Fault
}

// A place is where staging stands.
type place struct {
	block     *block
	scope     *scope
	loops     []*loop  // around the block, the outermost first
	iterating []*class // the lists that those loops run over
	line      int
	probing   bool // what is staged will be thrown away
}

type block struct {
	statements []*ir.Stmt
	ended      bool // no run gets past the last statement
}

// A deadEnd is a panic that abandons the rest of a block, which then gives up at run time.
type deadEnd ir.Fault

// tooLarge is a panic that abandons a pass.
type tooLarge struct{}

// stage runs passes of body until one notes nothing new.
func (u *unit) stage(body func(c *stager)) (*staged, error) {
	u.frozen.frozen, u.closures = true, map[*starlark.Function]*closure{}
	left := efforts
	if u.hasty {
		left = left[len(left)-1:]
	} else if u.mode != sweeping {
		left = left[1:]
	}
	for u.pass = 1; u.pass <= maxPasses && len(left) > 0; u.pass++ {
		u.effort = left[0]
		c := &stager{unit: u, faultCodes: map[Fault]ir.Fault{}, globals: map[string]value{}}
		if !c.run(body) {
			left = left[1:]
		} else if !c.stale {
			return &c.staged, nil
		}
	}
	return nil, Fault{Cause: Unsupported, What: "code this large"}
}

func (c *stager) run(body func(c *stager)) (fits bool) {
	defer func() {
		if problem := recover(); problem != nil && problem != (tooLarge{}) {
			panic(problem)
		}
	}()
	c.main, c.names, c.faults = new(ir.Func), map[string]int64{}, make([]Fault, 1)
	c.heap, c.heapEnd, c.fuel, c.depth = c.newVar(), c.newVar(), c.newVar(), c.newVar()
	c.scope = newFrame(nil, &c.root, nil)
	c.main.Body = c.nested(func() { body(c) }).statements
	c.buildUnused()
	c.checkSnapshots()
	return true
}

// restart abandons the block, after a note that makes it wrong.
func (c *stager) restart() {
	c.stale = true
	c.mistake()
}

// unsupported leaves the runs that get here to the interpreter.
func (c *stager) unsupported(format string, args ...any) {
	panic(deadEnd(c.newFault(Fault{Cause: Unsupported, What: fmt.Sprintf(format, args...)})))
}

// mistake leaves the runs that get here to the interpreter, which will say what is wrong.
func (c *stager) mistake() { panic(deadEnd(c.fault(Mistake))) }

func (c *stager) fault(cause Cause) ir.Fault { return c.newFault(Fault{Cause: cause}) }

func (c *stager) newFault(fault Fault) ir.Fault {
	fault.Line = c.line
	if c.faultCodes[fault] == 0 {
		c.faultCodes[fault], c.faults = ir.Fault(len(c.faults)), append(c.faults, fault)
	}
	return c.faultCodes[fault]
}

func (c *stager) now() int {
	c.clock++
	return c.clock
}

func (c *stager) newVar() ir.Var {
	c.lastVar++
	return c.lastVar
}

func (c *stager) emit(s *ir.Stmt) {
	if c.statements++; c.statements > c.maxStatements {
		panic(tooLarge{})
	}
	if !c.block.ended {
		c.block.statements = append(c.block.statements, s)
		c.block.ended = s.Verb == ir.Bail || s.Verb == ir.Break
	}
}

func (c *stager) set(v ir.Var, e *ir.Expr) {
	c.emit(&ir.Stmt{Verb: ir.Set, Var: v, Args: []*ir.Expr{e}})
}

// let evaluates e now, and returns its result for use any number of times.
func (c *stager) let(e *ir.Expr) *ir.Expr {
	if e.Op == ir.Const || e.Op == ir.Ref {
		return e
	}
	return c.copyOf(e)
}

// copyOf is let for an expression whose variables may change later.
func (c *stager) copyOf(e *ir.Expr) *ir.Expr {
	v := c.newVar()
	c.set(v, e)
	return ir.Read(v).Within(e.Low, e.High)
}

// within stages body at the end of b.
func (c *stager) within(b *block, body func()) {
	outer := c.place
	defer func() {
		if c.statements > c.maxStatements {
			return // to recover and panic anew at each level would take a time that goes by the square of the depth
		}
		problem := recover()
		c.place = outer
		if fault, dead := problem.(deadEnd); dead {
			c.block = b
			c.emit(&ir.Stmt{Verb: ir.Bail, Fault: ir.Fault(fault)})
			c.block = outer.block
		} else if problem != nil {
			panic(problem)
		}
	}()
	c.block = b
	body()
}

func (c *stager) nested(body func()) *block {
	b := new(block)
	c.within(b, body)
	return b
}

// here returns next, made to see the variables of this place from wherever it is called.
func (c *stager) here(next func(value)) func(value) {
	scope, line := c.scope, c.line
	return func(v value) {
		callerScope, callerLine := c.scope, c.line
		c.scope, c.line = scope, line
		next(v)
		c.scope, c.line = callerScope, callerLine
	}
}

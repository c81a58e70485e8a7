package optimise

import (
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// emitted is what the writing of the function knows of a node.
type emitted struct {
	operation *ir.Expr // of a pinned node, whose arguments are those of its step
	uses      int
	name      ir.Var // that holds it
	home      *scope // where a pure node was given its name

	copy   *ir.Stmt // for a node that is read from a variable: a block, in which to save it if that changes too soon
	writes int      // how often the variable had been written by then
}

// A scope is a list of statements that is being written.
type scope struct {
	body   []*ir.Stmt
	closed bool
	born   int    // of the loop whose body it is, or else 0
	outer  *scope // in which that loop stands
}

type emitter struct {
	lastVar ir.Var
	scope   *scope
	loops   []*scope
	writes  map[ir.Var]int
	blocks  map[*ir.Stmt]*ir.Stmt
}

func emit(f *ir.Func, steps []*step, lastVar ir.Var) *ir.Func {
	var effects []*step
	findEffects(steps, nil, &effects)
	needEffects(effects)
	e := &emitter{lastVar: lastVar, writes: map[ir.Var]int{}, blocks: map[*ir.Stmt]*ir.Stmt{}}
	return &ir.Func{Params: f.Params, Results: f.Results, Body: withoutEmptyBlocks(e.nested(new(scope), steps))}
}

// findEffects links each step to its parent, and lists those that may matter even if nothing uses a result, with
// the loads from scratch.
func findEffects(steps []*step, parent *step, effects *[]*step) {
	for _, s := range steps {
		s.parent = parent
		if s.Stmt != nil && (s.isResult || s.Verb != ir.Set && s.Verb != ir.If && s.Verb != ir.For && s.Verb != ir.Block) {
			*effects = append(*effects, s)
		} else if s.Stmt == nil && s.pinned.operation != nil {
			if e := s.pinned.operation; e.Op == ir.Host || e.Fault != 0 || e.Area < 0 {
				*effects = append(*effects, s)
			}
		}
		findEffects(s.body, s, effects)
		findEffects(s.otherwise, s, effects)
	}
}

// needEffects marks what is needed. A store in scratch is not, unless some load from there is.
func needEffects(effects []*step) {
	isRead := map[ir.Area]bool{}
	for more := true; more; {
		more = false
		for _, s := range effects {
			if s.Stmt != nil && (s.Area >= 0 || isRead[s.Area]) || s.Stmt == nil && s.pinned.operation.Area >= 0 {
				s.need()
			}
		}
		for _, s := range effects {
			if s.Stmt == nil && s.needed && !isRead[s.pinned.operation.Area] {
				isRead[s.pinned.operation.Area], more = true, true
			}
		}
	}
}

func (s *step) need() {
	for ; s != nil && !s.needed; s = s.parent {
		s.needed = true
		for _, arg := range s.args {
			arg.use()
		}
	}
}

func (n *node) use() {
	if n.uses++; n.uses > 1 {
		return
	}
	n.step.need()
	n.source.need()
	for _, arg := range n.args {
		if arg != nil {
			arg.use()
		}
	}
}

func (s *source) need() {
	if s != nil && !s.needed {
		s.needed = true
		s.step.need()
		for _, from := range s.from {
			from.need()
		}
	}
}

func (e *emitter) newVar() ir.Var {
	e.lastVar++
	return e.lastVar
}

func (s *scope) set(v ir.Var, value *ir.Expr) {
	s.body = append(s.body, &ir.Stmt{Verb: ir.Set, Var: v, Args: []*ir.Expr{value}})
}

func (e *emitter) nested(inner *scope, steps []*step) []*ir.Stmt {
	outer := e.scope
	e.scope = inner
	for _, s := range steps {
		if s.needed && s.Stmt == nil {
			e.define(s.pinned)
		} else if s.needed {
			e.add(s)
		}
	}
	e.scope, inner.closed = outer, true
	return inner.body
}

func (e *emitter) add(s *step) {
	if s.Verb == ir.Set {
		if n := s.args[0].node; n.args[0] != nil && !n.hasName() && e.depthOf(n, len(e.loops)) == len(e.loops) {
			e.scope.set(s.Var, e.tree(n, len(e.loops), e.expr))
			e.writes[s.Var]++
			n.variable, n.home = s.Var, e.scope
			e.readFromVariable(n)
			return
		}
	}
	statement := e.statement(s) // which may first add others
	e.scope.body = append(e.scope.body, statement)
}

// readFromVariable notes that n is what its variable holds here.
func (e *emitter) readFromVariable(n *node) {
	n.name, n.copy, n.writes = 0, &ir.Stmt{Verb: ir.Block}, e.writes[n.variable]
	e.scope.body = append(e.scope.body, n.copy)
}

func (e *emitter) define(n *node) {
	if n.variable != 0 {
		e.readFromVariable(n)
		return
	}
	operation := *n.operation
	if operation.Op == ir.Load || operation.Op == ir.LoadRaw {
		operation.Args = []*ir.Expr{e.address(n.step.args[0])}
	} else if operation.Op == ir.Peek {
		operation.Args = []*ir.Expr{n.step.address(e.operands(n.step.args))}
	} else {
		operation.Args = e.operands(n.step.args)
	}
	operation.Low, operation.High = n.always.low, n.always.high
	n.name = e.newVar()
	e.scope.set(n.name, &operation)
}

func (e *emitter) statement(s *step) *ir.Stmt {
	out := &ir.Stmt{Verb: s.Verb, Var: s.Var, Width: s.Width, Area: s.Area, Fault: s.Fault, Rare: s.Rare}
	out.Target = e.blocks[s.Target]
	inner := new(scope)
	switch s.Verb {
	case ir.Set:
		out.Args = e.operands(s.args)
		e.writes[s.Var]++
	case ir.Store:
		out.Args = append([]*ir.Expr{e.address(s.args[0])}, e.operands(s.args[1:])...)
	case ir.Poke:
		args := e.operands(s.args)
		out.Args = []*ir.Expr{s.address(args), args[2]}
	case ir.Call, ir.Tick:
		out.Args, out.Func, out.Results = e.operands(s.args), s.Func, s.Results
	case ir.If:
		out.Args = []*ir.Expr{e.condition(s.args[0].node, len(e.loops))}
	case ir.Block:
		e.blocks[s.Stmt] = out
	case ir.For, ir.Loop:
		e.noteWrites(s.body)
		for _, end := range s.args { // the end is read at every turn
			out.Args = append(out.Args, e.named(end.node, len(e.loops)).Within(end.within.low, end.within.high))
		}
		inner.born, inner.outer, e.loops = s.born, e.scope, append(e.loops, inner)
		defer func() { e.loops = e.loops[:len(e.loops)-1] }()
	}
	loops := e.loops
	if s.Rare { // what seldom runs is not worth a place before a loop
		e.loops = nil
	}
	out.Body = e.nested(inner, s.body)
	e.loops = loops
	out.Else = e.nested(new(scope), s.otherwise)
	return out
}

// noteWrites counts the writes within a loop as made already, since a later turn sees them.
func (e *emitter) noteWrites(steps []*step) {
	for _, s := range steps {
		if s.needed && s.Stmt != nil {
			e.writes[s.Var]++
			e.noteWrites(s.body)
			e.noteWrites(s.otherwise)
		}
	}
}

func (e *emitter) operands(operands []operand) (list []*ir.Expr) {
	for _, o := range operands {
		list = append(list, e.expr(o.node, len(e.loops)).Within(o.within.low, o.within.high))
	}
	return list
}

// depthOf returns how many of the loops around a place n must stay within.
func (e *emitter) depthOf(n *node, depth int) int {
	for depth > 0 && e.loops[depth-1].born > n.born {
		depth--
	}
	return depth
}

func (n *node) hasName() bool { return n.op == ir.Ref || n.home != nil && !n.home.closed }

// expr returns n for a place within so many loops.
func (e *emitter) expr(n *node, depth int) *ir.Expr {
	if n.isConstant() || n.hasName() || n.uses > 1 || e.depthOf(n, depth) < depth {
		return e.named(n, depth)
	}
	return e.tree(n, depth, e.expr)
}

// tree returns the operation of n, on arguments that are written by arg.
func (e *emitter) tree(n *node, depth int, arg func(*node, int) *ir.Expr) *ir.Expr {
	tree := &ir.Expr{Op: n.op, Low: everything.low, High: everything.high}
	for i, a := range n.args {
		if a != nil && i == 0 && n.op == ir.Select {
			tree.Args = append(tree.Args, e.condition(a, depth))
		} else if a != nil {
			tree.Args = append(tree.Args, arg(a, depth))
		}
	}
	return tree
}

// named returns n as a constant or a variable.
func (e *emitter) named(n *node, depth int) *ir.Expr {
	switch {
	case n.isConstant():
		return ir.Int(n.value)
	case !n.hasName():
		e.giveName(n, e.depthOf(n, depth))
	case n.variable != 0 && n.writes == e.writes[n.variable]:
		return ir.Read(n.variable)
	case n.variable != 0 && n.name == 0:
		n.name = e.newVar()
		*n.copy = ir.Stmt{Verb: ir.Set, Var: n.name, Args: []*ir.Expr{ir.Read(n.variable)}}
	case n.op == ir.Ref && n.name == 0:
		return ir.Int(0)
	}
	return ir.Read(n.name)
}

// giveName works out a pure node, within so many loops.
func (e *emitter) giveName(n *node, depth int) {
	value, home := e.tree(n, depth, e.expr), e.scope
	if depth < len(e.loops) {
		home = e.loops[depth].outer
	}
	n.name, n.variable, n.home = e.newVar(), 0, home
	home.set(n.name, value)
}

// condition is expr, but it repeats comparisons and tests of a bit, which cost a processor nothing beside the branch.
func (e *emitter) condition(n *node, depth int) *ir.Expr {
	second := n.args[1]
	switch {
	case (n.op == ir.Both || n.op == ir.Either) && n.uses == 1,
		(n.op == ir.Equal || n.op == ir.Unequal) && second.isConstant() && second.value == 0:
		return e.tree(n, depth, e.condition)
	case n.op >= ir.Less && n.op <= ir.Below:
		return e.tree(n, depth, e.expr)
	case n.op == ir.And && second.isConstant() && second.value == 1 && n.args[0].op == ir.Shr:
		return ir.Binary(ir.And, e.tree(n.args[0], depth, e.expr), ir.Int(1))
	}
	return e.expr(n, depth)
}

// address is expr, but it repeats the scaling and the constant, which cost a processor nothing beside the access.
func (e *emitter) address(o operand) *ir.Expr {
	var write func(n *node, depth int) *ir.Expr
	write = func(n *node, depth int) *ir.Expr {
		k := n.args[1]
		scales := n.op == ir.Mul && slices.Contains([]int64{2, 4, 8}, k.value)
		if (n.op == ir.Add || scales) && k.isConstant() {
			return e.tree(n, depth, write)
		}
		return e.expr(n, depth)
	}
	return write(o.node, len(e.loops)).Within(o.within.low, o.within.high)
}

func withoutEmptyBlocks(body []*ir.Stmt) []*ir.Stmt {
	return slices.DeleteFunc(body, func(s *ir.Stmt) bool {
		s.Body, s.Else = withoutEmptyBlocks(s.Body), withoutEmptyBlocks(s.Else)
		return s.Verb == ir.Block && len(s.Body) == 0
	})
}

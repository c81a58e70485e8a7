package native

import (
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// enumerations write each of their tuples over the last.
var enumerations = setOf("permutations product subsets")

func isStream(e *typed.Expr) bool {
	return theLibrary().templates["each_"+e.Op] != nil
}

func (r *routine) loop(s *typed.Stmt) {
	outer := r.exits
	defer func() { r.exits = outer }()
	r.block(func(end *ir.Stmt) {
		r.breaks = r.jumpOutOf(end)
		switch {
		case s == r.Cases:
			r.cases(s)
		case s.Kind == typed.For:
			r.forLoop(s)
		default:
			does := r.effectsOf([]*typed.Stmt{s})
			r.compacting(does, func(tidy func()) {
				r.repeat(func() {
					tidy()
					r.turn(s, does, func() { r.when(ir.Not(r.expr(s.Value).word()), func() { r.jump(r.breaks, nothing) }) })
				})
			})
		}
	})
}

// turn writes the body of a loop, after first.
func (r *routine) turn(s *typed.Stmt, does *effects, first func()) {
	r.loops++
	r.scoped(does, func() {
		r.block(func(end *ir.Stmt) {
			r.continues = r.jumpOutOf(end)
			first()
			r.statements(s.Body)
		})
	})
	r.loops--
}

// cases writes the loop in which the thread waits for each case.
func (r *routine) cases(s *typed.Stmt) {
	r.loops--
	r.repeat(func() {
		r.host((*thread).nextCase)
		r.unbind(r.inOrder(func(v *typed.Var) bool { return !r.setup.assigns[v] }))
		for _, t := range r.tables {
			if t.forgets || slices.ContainsFunc(r.Globals, func(v *typed.Var) bool { return t.reads[v] && !r.setup.assigns[v] }) {
				r.write(t.value(), "sealed", ir.Int(0))
			}
		}
		r.turn(s, &effects{allocates: true, links: true}, func() {})
	})
}

func (r *routine) forLoop(s *typed.Stmt) {
	does := r.effectsOf(s.Body)
	if !s.Declares && !does.assigns[s.Var] {
		does.assigned = append(does.assigned, s.Var)
	}
	does.declares[s.Var], does.links = s.Declares, does.links || r.captured[s.Var]
	name, args := r.sourceOf(s)
	run := func(how int) { r.turns(s, does, name, append([]value{number(how)}, args...)) }
	how := map[bool]int{true: mayStop, false: toTheEnd}[mayLeave(s.Body, true)]
	alone := func() {
		if name != "each" || !does.changes[args[0].name] {
			run(how)
			return
		}
		xs := args[0].of(r.temp(args[0].word())) // whose head no loop has read beforehand
		r.use("lock", xs, number(1))
		r.guarded(func() { r.use("lock", xs, number(-1)) }, func() { run(how) })
	}
	if totals, ok := r.totalsOf(s, does); ok && how == toTheEnd {
		r.branch(r.wantsHelp(s, does), true, func() { r.share(totals, func() { run(shared) }) }, alone)
	} else if r.canSkim(s, does) {
		r.skim(s, does, args)
	} else {
		alone()
	}
}

// turns writes a loop over what a function of the library emits.
func (r *routine) turns(s *typed.Stmt, does *effects, stream string, args []value) {
	copies := enumerations[s.Value.Op] && (!r.isLocal(s.Var) || does.stores || len(does.carried()) > 0)
	held := shapeOf(s.Var.Type())
	does.allocates = does.allocates || copies || held.points() && !typed.Equal(s.Value.Made, s.Value.As)
	turn := func(item value) {
		r.turn(s, does, func() {
			if copies {
				item = r.use("copied", item, number(tupleForm))
			}
			r.bind(s, func() value { return r.convert(item, held) })
		})
	}
	r.withHeads(s, does, func() {
		r.compacting(does, func(tidy func()) {
			r.stream(stream, args, func(item value) {
				tidy()
				turn(item)
			})
		})
	})
}

// mostUnrolled bounds the operations in all copies of the body of a loop.
const mostUnrolled = 1000

// isWrittenOut reports whether s is a loop over items that stand there one by one, as the directions on a grid do.
func isWrittenOut(s *typed.Stmt) bool {
	if s.Kind != typed.For || s.Value.Op != "list" && s.Value.Op != "tuple" || s.Value.As.Kind != typed.List {
		return false
	}
	item := shapeOf(s.Value.As).item().name
	return len(s.Value.Args) > 0 && !slices.ContainsFunc(s.Value.Args, func(e *typed.Expr) bool { return shapeOf(e.As).name != item })
}

// unrolls reports whether a loop gets a copy of its body for each item, and so needs no list.
func (s *survey) unrolls(loop *typed.Stmt) bool {
	return isWrittenOut(loop) && len(loop.Value.Args)*s.bulk(loop.Body) <= mostUnrolled
}

// bulk returns about how many operations are written for a block.
func (s *survey) bulk(block []*typed.Stmt) (operations int) {
	walk(block, func(stmt *typed.Stmt) {
		if operations++; isWrittenOut(stmt) && operations <= mostUnrolled {
			operations += len(stmt.Value.Args) * s.bulk(stmt.Body)
		}
	}, func(e *typed.Expr) {
		if operations++; e.Op == "function" && s.isInlined(e.Func) {
			operations += s.bulk(e.Func.Body)
		}
	})
	return operations
}

// sourceOf is source, for a loop.
func (r *routine) sourceOf(s *typed.Stmt) (name string, args []value) {
	if r.unrolls(s) {
		return "each_field", []value{r.fixed(tuple(r.args(s.Value)...))}
	}
	return r.source(s.Value)
}

// source returns the function of the library that emits the items of e, and its arguments.
func (r *routine) source(e *typed.Expr) (name string, args []value) {
	switch {
	case isStream(e):
		name, args = "each_"+e.Op, each(e.Args, r.expr)
	case e.Type.Kind == typed.Set || e.Type.Kind == typed.Dict:
		name, args = "each", []value{r.unconverted(e)}
	default:
		name, args = "each", []value{r.expr(e)}
	}
	return name, each(args, r.fixed)
}

// listed builds the list of a stream.
func (r *routine) listed(e *typed.Expr) value {
	name, args := r.source(e)
	made := r.fixed(r.list(shapeOf(e.Made), nil))
	r.stream(name, append([]value{number(toTheEnd)}, args...), func(item value) {
		if enumerations[e.Op] {
			item = r.use("copied", item, number(tupleForm))
		}
		r.use("append", made, item)
	})
	if !enumerations[e.Op] {
		r.write(made, "flags", ir.Int(viewForm))
	}
	return made
}

// mayLeave reports whether a block has a return, or if breaks count, one of those.
func mayLeave(block []*typed.Stmt, breaks bool) bool {
	return slices.ContainsFunc(block, func(s *typed.Stmt) bool {
		return s.Kind == typed.Return || s.Kind == typed.Break && breaks ||
			mayLeave(s.Body, breaks && s.Kind == typed.If) || mayLeave(s.Else, breaks)
	})
}

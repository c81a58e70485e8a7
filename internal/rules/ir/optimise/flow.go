package optimise

import (
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// A walker makes one walk over the function.
type walker struct {
	*unit
	hasty bool // it assumes nothing of what loops change
	stale bool // it assumed too much

	nodes  []*node
	known  map[key]*node
	names  map[ir.Var]*node // the values of the variables that are set in one place
	facts  map[*node]interval
	learnt []lesson
	clock  int

	path
	steps  *[]*step
	around []*loop             // the outermost first
	breaks map[*ir.Stmt][]path // that lead to the end of each block

	catcher    *ir.Stmt           // the innermost block with a fault
	remainders map[*node]division // by a constant
}

// A path is what holds on one way through the function. Its slices are shared, and never changed.
type path struct {
	held     []*holding // by the number of the variable; nil where it has no value
	contents []content
	ended    bool
}

// A holding is the value of a variable that is set in several places.
type holding struct {
	operand
	source *source
}

// A source is the steps that may have given a variable its value. They are needed only if it is really read.
type source struct {
	step   *step
	from   []*source
	needed bool
}

func newWalker(u *unit, hasty bool) *walker {
	return &walker{
		unit: u, hasty: hasty, known: map[key]*node{}, names: map[ir.Var]*node{}, facts: map[*node]interval{},
		breaks: map[*ir.Stmt][]path{}, path: path{held: make([]*holding, len(u.variables))},
		remainders: map[*node]division{},
	}
}

func (w *walker) now() int {
	w.clock += 2 // with room for what is moved to just before a loop
	return w.clock
}

func (w *walker) add(s *step) { *w.steps = append(*w.steps, s) }

// nested returns the steps that body adds, and forgets what it learns.
func (w *walker) nested(body func()) (steps []*step) {
	outer, lessons := w.steps, len(w.learnt)
	w.steps = &steps
	body()
	w.steps = outer
	w.unlearn(lessons)
	return steps
}

func (w *walker) function(f *ir.Func) []*step {
	return w.nested(func() {
		for _, v := range f.Params {
			h := w.reread(v, everything, new(source))
			if i, varies := w.numbers[v]; varies {
				w.held[i] = h
			} else {
				w.names[v] = h.node
			}
		}
		w.statements(f.Body)
		for i := 0; i < len(f.Results) && !w.ended; i++ {
			w.add(&step{Stmt: &ir.Stmt{Verb: ir.Set, Var: f.Results[i]}, args: w.operands(w.read(f.Results[i])), isResult: true})
		}
	})
}

func (w *walker) read(v ir.Var) *node {
	if v < 0 {
		return w.nodes[-1-v]
	} else if i, varies := w.numbers[v]; varies && w.held[i] != nil {
		return w.learn(w.held[i].node, w.held[i].within)
	} else if w.names[v] != nil {
		return w.names[v]
	}
	return w.leaf(everything) // no run gets here, or none uses the value
}

// reread returns whatever the variable itself holds here.
func (w *walker) reread(v ir.Var, within interval, from *source) *holding {
	n := w.pin(nil, within)
	n.variable, n.source = v, from
	return &holding{operand{n, within}, from}
}

func (w *walker) statements(body []*ir.Stmt) {
	for i := 0; i < len(body) && !w.ended; i++ {
		switch s := body[i]; s.Verb {
		case ir.Set:
			w.set(s)
		case ir.Store:
			w.store(s)
		case ir.Poke:
			w.poke(s)
		case ir.Call, ir.Tick:
			w.call(s)
		case ir.If:
			w.branch(s)
		case ir.For, ir.Loop:
			w.loop(s)
		case ir.Block:
			w.block(s)
		default:
			w.breaks[s.Target] = append(w.breaks[s.Target], w.path)
			w.add(&step{Stmt: s})
			w.ended = true
		}
	}
}

func (w *walker) set(s *ir.Stmt) {
	n := w.evaluate(s.Args[0])
	i, varies := w.numbers[s.Var]
	if !varies {
		w.names[s.Var] = n
		return
	}
	set := &step{Stmt: s, args: w.operands(n)}
	w.add(set)
	w.held = slices.Clone(w.held)
	w.held[i] = &holding{set.args[0], &source{step: set}}
}

func (w *walker) block(s *ir.Stmt) {
	outer, first, lessons := w.steps, len(*w.steps), len(w.learnt)
	catcher := w.catcher
	if s.Fault != 0 {
		w.catcher = s
	}
	w.statements(s.Body)
	w.catcher = catcher
	breaks, last := w.breaks[s], len(*outer)-1
	if len(breaks) == 1 && (*outer)[last].Stmt != nil && (*outer)[last].Target == s {
		*outer, w.path = (*outer)[:last], breaks[0] // there is only one way through
	} else if len(breaks) > 0 {
		*outer = append((*outer)[:first], &step{Stmt: s, body: slices.Clone((*outer)[first:])})
		w.unlearn(lessons)
		w.join(append(breaks, w.path)...)
	}
}

func leaves(body []*ir.Stmt) bool {
	return len(body) > 0 && (body[len(body)-1].Verb == ir.Break || body[len(body)-1].Verb == ir.Bail)
}

func (w *walker) branch(s *ir.Stmt) {
	test, then, otherwise := s.Args[0], s.Body, s.Else
	if leaves(otherwise) && !s.Rare {
		test, then, otherwise = ir.Not(test), otherwise, then
	}
	condition := w.evaluate(test)
	if w.remainders[condition].of != nil {
		condition = w.truth(condition)
	}
	if condition.isConstant() && !(s.Rare && test.Is(1)) { // which only sets its body aside
		if condition.value == 0 {
			then = otherwise
		}
		w.statements(then)
		return
	}
	arm := func(truth bool, body []*ir.Stmt) {
		w.assume(condition, truth)
		w.statements(body)
	}
	b, before := &step{Stmt: s, args: w.operands(condition)}, w.path
	b.body = w.nested(func() { arm(true, then) })
	first := w.path
	if w.path = before; first.ended { // so what the other arm learns holds from here on
		w.add(b)
		arm(false, otherwise)
		w.ended = w.ended || test.Is(1)
		return
	}
	b.otherwise = w.nested(func() { arm(false, otherwise) })
	w.add(b)
	w.join(first, w.path)
}

// join goes on from where some paths meet.
func (w *walker) join(paths ...path) {
	paths = slices.DeleteFunc(paths, func(p path) bool { return p.ended })
	if w.ended = len(paths) == 0; w.ended {
		return
	}
	w.held, w.contents = slices.Clone(paths[0].held), paths[0].contents
	for _, p := range paths[1:] {
		w.forgetWhere(func(c content) bool { return !slices.Contains(p.contents, c) })
	}
	for i, h := range w.held {
		differs := false
		for _, p := range paths[1:] {
			if other := p.held[i]; h == nil {
				h = other
			} else if other != nil && other != h {
				differs = differs || other.node != h.node
				both := &source{from: []*source{h.source, other.source}}
				h = &holding{operand{h.node, h.within.hull(other.within)}, both}
			}
		}
		if w.held[i] = h; differs {
			w.held[i] = w.reread(w.variables[i], h.within, h.source)
		}
	}
}

// loopNotes are what is known of a loop from its text, and from earlier walks.
type loopNotes struct {
	sets    []int // the numbers of the variables
	stores  map[ir.Area]bool
	calls   bool             // something that may store in any area
	changes map[int]interval // of those that a turn was seen to change, the values that it may leave
}

// A loop is one that is being walked.
type loop struct {
	*loopNotes
	born   int
	before *[]*step
	loads  map[access]*node // that were moved to before it
}

func (w *walker) notesOn(s *ir.Stmt) *loopNotes {
	if w.loops[s] == nil {
		notes := &loopNotes{stores: map[ir.Area]bool{}, changes: map[int]interval{}}
		ir.Walk(s.Body, func(inner *ir.Stmt) {
			if i, varies := w.numbers[inner.Var]; varies && !slices.Contains(notes.sets, i) {
				notes.sets = append(notes.sets, i)
			}
			callsHost := inner.Verb == ir.Set && inner.Args[0].Op == ir.Host
			if inner.Verb == ir.Store || inner.Verb == ir.Poke || callsHost {
				notes.stores[inner.Area] = true
			}
			notes.calls = notes.calls || inner.Verb == ir.Call || callsHost && w.inProgram
		})
		w.loops[s] = notes
	}
	return w.loops[s]
}

func (w *walker) loop(s *ir.Stmt) {
	ends := w.evaluateAll(s.Args)
	if s.Verb == ir.For && w.binary(ir.Less, ends[0], ends[1], 0) == w.constant(0) {
		return
	}
	l := &loop{loopNotes: w.notesOn(s), born: w.now(), before: w.steps, loads: map[access]*node{}}
	b, before := &step{Stmt: s, args: w.operands(ends...), born: l.born}, w.path
	w.around = append(w.around, l)
	b.body = w.nested(func() {
		top := w.enter(l)
		if s.Verb == ir.For {
			b.pinned = w.leaf(interval{b.args[0].within.low, b.args[1].within.high - 1})
			b.pinned.name, w.names[s.Var] = s.Var, b.pinned
			w.assumeBelow(ends[0], b.pinned, 0)
			w.assumeBelow(b.pinned, ends[1], 1)
		}
		if w.statements(s.Body); !w.ended {
			w.goRound(l, top)
		}
	})
	w.around = w.around[:len(w.around)-1]
	w.lookAhead(b)
	if w.add(b); s.Verb == ir.For {
		w.join(before, w.path)
	} else {
		w.ended = true
	}
}

// enter begins a turn, and returns what the variables are taken to hold there.
func (w *walker) enter(l *loop) []*holding {
	w.forgetWhere(func(c content) bool { return l.calls || l.stores[c.area] })
	w.held = slices.Clone(w.held)
	for _, i := range l.sets {
		h := w.held[i]
		if h == nil {
			continue
		}
		from := &source{from: []*source{h.source}}
		if within, changes := l.changes[i]; w.hasty {
			w.held[i] = w.reread(w.variables[i], everything, from)
		} else if changes {
			w.held[i] = w.reread(w.variables[i], within.hull(h.within), from)
		} else {
			w.held[i] = &holding{h.operand, from}
		}
	}
	return w.held
}

// goRound ends a turn, and holds what it leaves against what was assumed at the top.
func (w *walker) goRound(l *loop, top []*holding) {
	for _, i := range l.sets {
		assumed, left := top[i], w.held[i]
		if assumed == nil {
			continue
		}
		assumed.source.from = append(assumed.source.from, left.source)
		within := left.within.meet(w.bounds(left.node))
		_, changes := l.changes[i]
		switch wider := assumed.within.hull(within); {
		case w.hasty, left.node == assumed.node, changes && wider == assumed.within:
		case changes:
			l.changes[i], w.stale = w.widened(assumed.within, wider), true
		default:
			l.changes[i], w.stale = wider, true
		}
	}
}

// widened moves each end that has grown far out, so that few walks are needed. What a table's own numbers
// bound tends to stop at 31 bits.
func (w *walker) widened(old, grown interval) interval {
	if grown.low < old.low && grown.low >= 0 {
		grown.low = 0
	} else if grown.low < old.low {
		grown.low = math.MinInt64
	}
	if grown.high > old.high && grown.high <= math.MaxInt32 && !w.inProgram {
		grown.high = math.MaxInt32
	} else if grown.high > old.high {
		grown.high = math.MaxInt64
	}
	return grown
}

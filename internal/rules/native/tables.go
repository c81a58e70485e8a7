package native

import (
	"fmt"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// A table remembers the results of a cached function, or the values of a game's states.
type table struct {
	place       int64 // of its memo, in the memory of a thread
	key, result *shape
	cellBytes   int
	numbers     bool // it has Grundy numbers, and not outcomes

	fn       *typed.Func // or nil, where the function is a value,
	function *shape      // of this shape
	reads    map[*typed.Var]bool
	forgets  bool // its results may depend on more than those, so they serve one case only
	litters  bool // to work out a result may leave something in the arena
	repeats  bool // to work out a result again does the same
}

func (t *table) value() value {
	s := newShape(tableKind)
	s.table, s.name = t, fmt.Sprint("table at ", t.place)
	return value{shape: s}
}

func (c *compiler) findTables() {
	for _, f := range c.Funcs {
		if f.Cached {
			params := each(f.Params, func(v *typed.Var) *shape { return shapeOf(v.Type()) })
			c.addTable(f, &table{key: newShape(typed.Tuple, params...), result: shapeOf(f.Result()), fn: f}, f)
		}
	}
	for _, e := range c.passed {
		if s := shapeOf(e.Type); e.Op == "cache" {
			last := len(s.parts) - 1
			t := &table{key: newShape(typed.Tuple, s.parts[:last]...), result: s.parts[last], function: s, forgets: true}
			c.addTable(e, t, c.entered(e)...)
		}
	}
	if c.Moves == nil {
		return
	}
	for _, numbers := range []bool{false, true} {
		t := &table{key: shapeOf(c.State()), result: endingShape, numbers: numbers, fn: c.Moves}
		c.addTable(numbers, t, c.Moves)
		for _, v := range c.inOrder(func(v *typed.Var) bool { return v.Name == "misere" && v.Value == nil }) {
			t.reads[v] = true
		}
	}
}

func (c *compiler) addTable(key any, t *table, funcs ...*typed.Func) {
	does := c.reachedFrom(funcs)
	t.place, t.reads = c.reserve(bytesOf[memo]()), does.reads
	t.cellBytes = c.cellBytesOf(t)
	t.litters = does.allocates || t.fn == nil || t.key.points()
	t.repeats = !does.prints && !c.rebindsCaptured()
	t.forgets = t.forgets || does.prints || slices.ContainsFunc(c.Globals, func(v *typed.Var) bool {
		return t.reads[v] && v.Type().Holds(typed.Function)
	})
	c.memos[key], c.tables = t, append(c.tables, t)
}

func (c *compiler) cellBytesOf(t *table) int {
	small, isGame := t.key.fitsBox() && !slices.Contains(c.dashed, smallCells), t.fn != nil && t.fn == c.Moves
	switch {
	case isGame && (t.numbers || !small), small && t.result.is(typed.Int):
		return 4
	case t.result.is(typed.Bool, typed.Ending):
		return 1
	}
	return 8
}

// seal comes before each use of a table from outside its own function.
func (r *routine) seal(t *table) {
	if r.serves == t {
		return
	}
	r.branch(ir.Not(r.read(t.value(), "sealed").word()), true, func() {
		r.subroutine(t, r.line, voidShape, nil, func(r *routine, _ []value) value {
			if t.fn == nil {
				r.freeze(r.functionOf(t), r.top())
			}
			return r.use("seal", t.value(), r.readBy(t, true), r.readBy(t, false))
		})
	}, func() {})
}

// readBy returns the top-level values that a table's function reads: those bound before the cases, or the others.
func (r *routine) readBy(t *table, inSetup bool) value {
	vars := r.inOrder(func(v *typed.Var) bool { return t.reads[v] && r.setup.assigns[v] == inSetup })
	return tuple(each(vars, func(v *typed.Var) value { return tuple(truth(r.isBound(v)), r.held(v)) })...)
}

func (r *routine) recall(t *table, args []value) value {
	key := r.atoms(tuple(args...))
	r.seal(t)
	return r.cast(r.use("recall", t.value(), key), t.result)
}

// functionOf returns the value that a table serves now.
func (r *routine) functionOf(t *table) value {
	return r.load(ir.Peek, t.function, r.read(t.value(), "function").word())
}

// invoke writes the function of a table, within the subroutine that fills a cell.
func (r *routine) invoke(t *table, key value) value {
	if t.key.fitsBox() {
		key = r.smallKey(key)
	}
	args := []value{key}
	if t.fn != r.Moves || t.fn == nil || len(t.fn.Params) > 1 {
		args = key.items()
	}
	if t.fn == nil {
		return r.callValue(r.functionOf(t), each(args, r.atoms))
	}
	r.serves = t
	return r.body(t.fn, nil, args)
}

// writtenParts returns the states of a split that names them one by one, and so needs no list; or nil.
func writtenParts(e *typed.Expr) []*typed.Expr {
	if e.Op != "split" || e.Args[0].Op != "list" {
		return nil
	}
	state := shapeOf(e.As).item().name
	if slices.ContainsFunc(e.Args[0].Args, func(part *typed.Expr) bool { return shapeOf(part.As).name != state }) {
		return nil
	}
	return e.Args[0].Args
}

// play compiles a question about a game, or what moves does with a move.
func (r *routine) play(e *typed.Expr) value {
	if parts := writtenParts(e.Args[0]); e.Op == "move" && parts != nil {
		states := each(parts, func(part *typed.Expr) value { return r.fixed(r.expr(part)) })
		return r.use("move_to_parts", r.serves.value(), tuple(states...))
	}
	args, t := each(r.args(e), r.atoms), r.serves
	if e.Op == "move" && r.stall != nil {
		r.branch(r.use("stalls", t.value(), args[0]).word(), true, r.stall, func() {})
		return known(false)
	}
	if questions[e.Op] {
		if r.outline.Defines("misere") && r.outline.Uses("split") {
			panic(defect("misère play of a game that splits"))
		} else if r.reachedFrom([]*typed.Func{r.Moves}).plays {
			panic(defect("a question from within moves"))
		}
		t = r.memos[e.Op == "grundy" || r.outline.Uses("split")]
		r.seal(t)
	}
	return r.use(e.Op, append([]value{t.value()}, args...)...)
}

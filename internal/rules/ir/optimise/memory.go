package optimise

import (
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

const wordBytes = 8

// mostContents is how many places in memory are remembered at a time.
const mostContents = 32

// An access is a way to read a place in memory.
type access struct {
	address *node
	op      ir.Op
	width   int64
	area    ir.Area
}

// A content is what an access would give.
type content struct {
	access
	value *node
}

func (w *walker) remember(a access, value *node) {
	w.contents = append(slices.Clip(w.contents[max(len(w.contents)-mostContents, 0):]), content{a, value})
}

func (w *walker) forgetWhere(stale func(content) bool) {
	w.contents = slices.DeleteFunc(slices.Clone(w.contents), stale)
}

func (w *walker) store(s *ir.Stmt) {
	value, address := w.evaluate(s.Args[1]), w.address(s.Args[0])
	w.add(&step{Stmt: s, args: w.operands(address, value)})
	w.overwrite(access{address, ir.Load, int64(s.Width), s.Area}, value)
}

func (w *walker) overwrite(a access, value *node) {
	w.forgetWhere(func(c content) bool { return c.area == a.area && !apart(c.address, a.address) })
	if a.width == wordBytes {
		w.remember(a, value)
	}
}

// recall returns what an access would give, or nil.
func (w *walker) recall(a access) *node {
	if i := slices.IndexFunc(w.contents, func(c content) bool { return c.access == a }); i >= 0 {
		return w.contents[i].value
	}
	return nil
}

// apart reports whether two addresses are sure to differ by a word or more.
func apart(a, b *node) bool {
	aTerms, aPlus := a.asSum()
	bTerms, bPlus := b.asSum()
	return slices.Equal(aTerms, bTerms) && (aPlus-bPlus >= wordBytes || aPlus-bPlus <= -wordBytes)
}

func (w *walker) load(e *ir.Expr, address *node) *node {
	a := access{address, e.Op, e.Value, e.Area}
	if n := w.recall(a); n != nil {
		return n
	}
	within := boundsOf(ir.Memory(e.Op, e.Args[0], int(e.Value)))
	for _, l := range w.around {
		if address.born < l.born && !l.calls && !l.stores[e.Area] {
			return w.loadBefore(l, a, e, within)
		}
	}
	n := w.pin(e, within, address)
	w.remember(a, n)
	return n
}

// loadBefore moves a load out of a loop. It may now run where it would not have, so its address is kept in memory.
func (w *walker) loadBefore(l *loop, a access, e *ir.Expr, within interval) *node {
	if l.loads[a] == nil {
		safe := operand{a.address, interval{0, w.bytes - wordBytes}}
		if !a.address.isConstant() || uint64(a.address.value) > uint64(safe.within.high) {
			inside := w.pure(ir.Below, a.address, w.constant(safe.within.high+1))
			safe.node = w.pure(ir.Select, inside, a.address, w.constant(0))
		}
		n := w.leaf(within)
		n.born, n.operation, n.step = l.born-1, e, &step{pinned: n, args: []operand{safe}}
		*l.before, l.loads[a] = append(*l.before, n.step), n
	}
	return l.loads[a]
}

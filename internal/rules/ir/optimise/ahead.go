package optimise

import (
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// mostUnwatchedTurns is the longest loop that may run without a tick.
const mostUnwatchedTurns = 1 << 22

// lookAhead does before a loop what it can of each turn's ticks and checks, if only giving up can end the loop early.
// Code that gives up leaves nothing of use behind from the case or cell in hand, so it may as well do so sooner.
func (w *walker) lookAhead(loop *step) {
	isOverCells := !w.inProgram && len(w.around) == 0
	if !isOverCells && loop.Verb == ir.For && isPlain(loop.body, nil) {
		loop.body = slices.DeleteFunc(loop.body, func(s *step) bool { return w.tickAhead(loop, s) || w.checkAhead(loop, s) })
	}
}

// isPlain reports whether steps have no loop, do not call the host, and leave only to the end of those blocks or of their own.
func isPlain(steps []*step, blocks []*ir.Stmt) bool {
	return !slices.ContainsFunc(steps, func(s *step) bool {
		return s.callsHost() || s.is(ir.For) || s.is(ir.Loop) || s.is(ir.Break) && !slices.Contains(blocks, s.Target) ||
			!isPlain(s.body, append(blocks, s.Stmt)) || !isPlain(s.otherwise, blocks)
	})
}

func (s *step) is(verb ir.Verb) bool { return s.Stmt != nil && s.Verb == verb }

func (s *step) callsHost() bool {
	return s.Stmt == nil && s.pinned.operation != nil && s.pinned.operation.Op == ir.Host
}

func (w *walker) tickAhead(loop, s *step) bool {
	first, last := loop.args[0], loop.args[1]
	if !s.is(ir.Tick) || last.within.plus(first.within.times(-1)).high > mostUnwatchedTurns {
		return false
	}
	turns := w.binary(ir.Max, w.binary(ir.Sub, last.node, first.node, 0), w.constant(0), 0)
	w.add(&step{Stmt: s.Stmt, args: w.operands(w.binary(ir.Mul, turns, s.args[0].node, 0))})
	return true
}

func (w *walker) checkAhead(loop, s *step) bool {
	if !s.is(ir.If) || len(s.body) != 1 || !s.body[0].is(ir.Bail) {
		return false
	}
	fails := s.args[0].node
	if fails.born >= loop.born {
		fails = w.failsAtAnEnd(loop, fails)
	}
	if fails == nil {
		return false
	}
	if fails = w.binary(ir.Both, w.binary(ir.Less, loop.args[0].node, loop.args[1].node, 0), w.truth(fails), 0); fails != w.constant(0) {
		w.add(&step{Stmt: s.Stmt, args: w.operands(fails), body: s.body})
	}
	return true
}

func (w *walker) truth(n *node) *node { return w.binary(ir.Unequal, n, w.constant(0), 0) }

// failsAtAnEnd takes the failure of index < count, where the index steps evenly, and returns whether that comes in the
// first turn or the last. If not, it comes in none. For any other condition it returns nil.
func (w *walker) failsAtAnEnd(loop *step, fails *node) *node {
	holds := fails.args[0]
	if fails.op != ir.Equal || fails.args[1] != w.constant(0) || holds.op != ir.Less && holds.op != ir.Below {
		return nil
	}
	index, count := holds.args[0], holds.args[1]
	terms, plus := index.asSum()
	at := slices.IndexFunc(terms, func(t term) bool { return t.node == loop.pinned })
	others := slices.DeleteFunc(slices.Clone(terms), func(t term) bool { return t.born >= loop.born })
	if at < 0 || len(others) != len(terms)-1 || count.born >= loop.born || w.boundsOfSum(terms, plus) == everything {
		return nil
	}
	failsFor := func(counter *node) *node {
		return w.binary(ir.Equal, w.binary(holds.op, w.sum(w.addUp(others, plus), terms[at].times, counter), count, 0), w.constant(0), 0)
	}
	return w.binary(ir.Either, failsFor(loop.args[0].node), failsFor(w.sum(loop.args[1].node, -1, w.constant(1))), 0)
}

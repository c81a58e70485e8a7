package runs

import (
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// mostTurnsAcross bounds the moves that Across holds until it knows their span.
const mostTurnsAcross = 1 << 16

// Across is that of game.Shifter. Here the span is of positions and not of turns: the last number has the slope,
// and every loop goes turn by turn.
func (r *Reader) Across(s game.State, least, most int64, visit func(*game.Run) bool) (ok bool) {
	if !r.begin(s, visit) {
		return false
	}
	last := r.params[len(r.params)-1]
	r.span, r.inSpan, r.leastSpan = most, true, least
	r.values[last] = r.bounded(linear{r.values[last].first, 1})
	r.run(r.body)
	return r.span >= least && r.flush()
}

// loopAcross runs a loop, and returns the target of the jump that left it, or nil.
func (r *Reader) loopAcross(s *statement) (jump *ir.Stmt) {
	counter, end := linear{}, linear{first: modest}
	if s.Verb == ir.For {
		counter, end = r.evaluate(s.Args[0]), r.evaluate(s.Args[1])
	}
	for ; jump == nil && r.less(counter, end); counter.first++ {
		if r.spans++; r.span < r.leastSpan || r.spans > mostTurnsAcross {
			r.failed = true
			return halt
		}
		r.values[s.Var] = r.bounded(counter)
		jump = r.run(s.body)
	}
	return jump
}

// holdRoot ends the span before the square root of x, which is root, rises.
func (r *Reader) holdRoot(x linear, root int64) {
	const exact = 1 << 25 // below this, a float's root has the right whole part
	if r.leastSpan > 0 && x.slope > 0 && x.first >= 0 && root < exact {
		r.narrow(((root+1)*(root+1)-1-x.first)/x.slope + 1)
	} else {
		r.flat(x)
	}
}

package answer

import (
	"context"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	mostTargets   = 2000 // sizes kept for one pile
	mostLandmarks = 4096 // numbers taken from the law's own text
)

// An inverse runs the value of one pile backwards, in a law that is an XOR over piles. It only makes guesses,
// and keeps those that the value bears out.
type inverse struct {
	name  string // the pile's variable
	law   *law.Law
	total int64 // the XOR that a move must cancel

	value     *law.Evaluator
	results   []*law.Evaluator // what the value may be, one for each of its cases
	steps     []*law.Evaluator // the smaller piles whose value it may take over
	landmarks []int64
}

// newInverse returns nil unless the part is one pile, or the law holds an XOR over its piles.
func (m *mover) newInverse() *inverse {
	inv := &inverse{law: m.law}
	var body *law.Node
	var total worth
	if names := m.spec.Shape.Names; len(names) == 1 {
		inv.name, body = names[0], m.law.Value
		total = m.ofStates(m.ctx, m.parts, true)
	} else if xor := xorOverPiles(m.law); xor != nil {
		inv.name, body = "x", law.Variable("x")
		if list := xor.Args[0]; list.Op == law.Map {
			inv.name, body = list.Name, list.Args[1]
		}
		total = m.totalOf(xor)
	}
	if body == nil || total.grundy == nil || !total.grundy.IsInt64() {
		return nil
	}
	if inv.total, inv.value = total.grundy.Int64(), inv.compile(body); inv.value == nil {
		return nil
	}
	inv.dissect(body, map[string]bool{})
	m.law.Walk(func(n *law.Node) {
		namesSizes := n.Op == law.Const || n.Op == law.Rank || n.Op == law.In
		if namesSizes && len(inv.landmarks)+len(n.Table) < mostLandmarks {
			inv.landmarks = append(append(inv.landmarks, n.Int), n.Table...)
		}
	})
	return inv
}

// totalOf returns the Grundy value of the sum, or where the law gives none, the value of an XOR inside the law.
func (m *mover) totalOf(xor *law.Node) worth {
	if total := m.ofStates(m.ctx, m.parts, true); total.grundy != nil {
		return total
	}
	e, err := law.Compile(&law.Law{Shape: m.law.Shape, Funcs: m.law.Funcs, Value: xor})
	if err != nil {
		return unknown
	}
	return worth{grundy: e.BigValue(game.At(m.parts[m.index]...))}
}

// xorOverPiles returns an XOR of the piles, or of a value of each, from anywhere in a law.
func xorOverPiles(l *law.Law) (xor *law.Node) {
	isPiles := func(n *law.Node) bool { return n.Op == law.Var && n.Name == law.PilesVar }
	l.Walk(func(n *law.Node) {
		if n.Op == law.XorOf && (isPiles(n.Args[0]) || n.Args[0].Op == law.Map && isPiles(n.Args[0].Args[0])) {
			xor = n
		}
	})
	return xor
}

// compile returns an expression of the pile alone, or nil if it needs more.
func (inv *inverse) compile(n *law.Node) *law.Evaluator {
	shape := game.Shape{Names: []string{inv.name}, Min: []int64{0}, Max: inv.law.Shape.Max[:1]}
	e, _ := law.Compile(&law.Law{Shape: shape, Funcs: inv.law.Funcs, Value: n})
	return e
}

// dissect sorts the cases of an expression into results and steps.
func (inv *inverse) dissect(n *law.Node, entered map[string]bool) {
	add := func(list *[]*law.Evaluator, n *law.Node) {
		if e := inv.compile(n); e != nil {
			*list = append(*list, e)
		}
	}
	switch {
	case n.Op == law.If:
		inv.dissect(n.Args[1], entered)
		inv.dissect(n.Args[2], entered)
	case n.Op == law.Let:
		inv.dissect(law.Substitute(n.Args[1], map[string]*law.Node{n.Name: n.Args[0]}), entered)
	case n.Op == law.Call && len(n.Args) == 1 && entered[n.Name]:
		add(&inv.steps, n.Args[0])
	case n.Op == law.Call && len(n.Args) == 1:
		entered[n.Name] = true
		callee := inv.law.Func(n.Name)
		inv.dissect(law.Substitute(callee.Body, map[string]*law.Node{callee.Params[0]: n.Args[0]}), entered)
	default:
		add(&inv.results, n)
	}
}

// targets returns sizes below pile that would bring the XOR to 0, the largest first.
func (inv *inverse) targets(ctx context.Context, pile int64) []int64 {
	want := at(inv.value, pile) ^ inv.total
	var found []int64
	tried := map[int64]bool{}
	tryAround := func(guess int64) {
		for size := max(0, guess-closeTurns); size < pile && size-closeTurns <= guess && ctx.Err() == nil; size++ {
			if !tried[size] && at(inv.value, size) == want {
				found = append(found, size)
			}
			tried[size] = true
		}
	}
	for _, guess := range inv.guesses(pile, want) {
		tryAround(guess)
	}
	for i := 0; i < len(found) && len(found) < mostTargets; i++ {
		for _, step := range inv.steps {
			tryAround(firstReaching(step, found[i], pile))
		}
	}
	slices.Sort(found)
	slices.Reverse(found)
	return found
}

// guesses returns sizes near which a pile's value may be want.
func (inv *inverse) guesses(pile, want int64) []int64 {
	guesses := slices.Clone(inv.landmarks)
	for _, result := range inv.results {
		// A result may rise all the way, or rise by ones and start again, as a remainder does.
		start := pile - at(result, pile)
		guesses = append(guesses, firstReaching(result, want, pile), start+want, start-1-at(result, start-1)+want)
	}
	for bit := int64(1); bit > 0 && bit <= pile; bit *= 2 {
		guesses = append(guesses, bit, pile&-bit, pile&-bit-bit)
	}
	return guesses
}

func at(e *law.Evaluator, size int64) int64 {
	value, _ := e.Value(game.At(size))
	return value
}

// firstReaching returns the least size up to limit at which a rising expression is at least want.
func firstReaching(e *law.Evaluator, want, limit int64) int64 {
	low, high := int64(0), limit
	for low < high {
		if middle := low + (high-low)/2; at(e, middle) < want {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

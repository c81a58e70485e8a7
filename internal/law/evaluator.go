package law

import (
	"math/big"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// An Evaluator answers positions by a law, exactly. It works on 64 bits without allocating, and only after an
// overflow starts again with big integers. It serves one goroutine at a time.
type Evaluator struct {
	narrow runner[int64]
	exact  runner[*big.Int]

	law      *Law
	rational runner[*big.Rat] // built when a fraction is first met
}

// Compile checks a law and prepares it for evaluation.
func Compile(l *Law) (*Evaluator, error) {
	if err := l.Check(); err != nil {
		return nil, err
	}
	l, err := l.reduced()
	if err != nil {
		return nil, err
	}
	e := &Evaluator{law: l}
	e.narrow.program, e.exact.program = build(l, narrow), build(l, exact)
	return e, nil
}

// Outcome returns Win, Lose or Draw for the player to move. It returns Unknown where the law runs past the limits
// of steps, depth or size, or p has another count of numbers than the shape.
func (e *Evaluator) Outcome(p game.Position) game.Value {
	outcome := e.narrow.outcome(p)
	if e.narrow.fault == overflowed {
		return e.exact.outcome(p)
	}
	return outcome
}

// Value returns the law's Value at p. It reports false where there is none, or it does not fit 64 bits.
func (e *Evaluator) Value(p game.Position) (int64, bool) {
	value, ok := e.narrow.evaluate(p)
	if !ok && e.narrow.fault == overflowed {
		if wide, ok := e.exact.evaluate(p); ok && wide.IsInt64() {
			return wide.Int64(), true
		}
	}
	return value, ok
}

// BigValue returns the law's Value at p, or nil where there is none.
func (e *Evaluator) BigValue(p game.Position) *big.Int {
	if value, ok := e.narrow.evaluate(p); ok {
		return big.NewInt(value)
	}
	if e.narrow.fault == overflowed {
		if wide, ok := e.exact.evaluate(p); ok {
			return new(big.Int).Set(wide)
		}
	}
	return nil
}

// Fraction is BigValue for a law whose value, or some step on the way to it, need not be whole.
func (e *Evaluator) Fraction(p game.Position) *big.Rat {
	if value := e.BigValue(p); value != nil {
		return new(big.Rat).SetInt(value)
	}
	if e.narrow.fault != overflowed || e.exact.fault != overflowed {
		return nil
	}
	if e.rational.program == nil {
		e.rational.program = build(e.law, rational)
	}
	if value, ok := e.rational.evaluate(p); ok {
		return new(big.Rat).Set(value)
	}
	return nil
}

// Steps returns the calls and list items of the last evaluation, weighted for big integers where it needed them.
func (e *Evaluator) Steps() int64 {
	const bigStep, bigStart = 10, 100
	steps := e.narrow.granted - e.narrow.steps
	if e.narrow.fault == overflowed {
		return bigStart + bigStep*(e.exact.granted-e.exact.steps)
	}
	return steps
}

// A program is a law as closures over the integers T. It never changes, so goroutines may share it.
type program[T any] struct {
	*domain[T]
	shape      game.Shape
	frame      int
	allowed    int64 // steps, whatever the position
	value      func(*machine[T]) T
	draw, lose func(*machine[T]) bool
}

func build[T any](l *Law, d *domain[T]) *program[T] {
	p := &program[T]{domain: d, shape: l.Shape, allowed: baseSteps}
	if slices.ContainsFunc(l.Funcs, func(f *Func) bool { return f.Memo != Afresh }) {
		p.allowed += tableSteps
	}
	c := newCompiler(l, d, &p.frame)
	names, types := Variables(l.Shape)
	for i, name := range names {
		c, _ = c.bind(name, types[i])
	}
	if l.Value != nil {
		p.value = c.integer(l.Value)
	}
	if l.Draw != nil {
		p.draw = c.truth(l.Draw)
	}
	p.lose = c.truth(l.Losing())
	return p
}

// Losing returns the condition under which the player to move loses, where the position is not drawn.
func (l *Law) Losing() *Node {
	if l.Lose != nil {
		return l.Lose
	}
	return Apply(Eq, l.Value, Int(0))
}

type runner[T any] struct {
	*program[T]
	machine[T]
	granted int64 // the steps with which the last evaluation began
}

// load starts an evaluation, with p in the slots of the shape's Variables.
func (r *runner[T]) load(p game.Position) bool {
	m := &r.machine
	m.base, m.top, m.used, m.fault = 0, 0, 0, sound
	r.granted = r.allowed + stepsPerItem*int64(len(p.Items))
	m.steps = r.granted
	m.push(r.frame)
	switch r.shape.Kind {
	case game.Numbers:
		if len(p.Items) != len(r.shape.Names) {
			return false
		}
		for i, item := range p.Items {
			m.slots[i].integer = r.of(item)
		}
	case game.Piles:
		piles := r.list(m, p.Items)
		if !r.shape.Ordered && !slices.IsSorted(p.Items) {
			piles = m.copyOf(piles)
			r.sort(piles)
		}
		m.slots[0].list = piles
	default:
		m.slots[0].list = r.list(m, p.Items)
		m.slots[1].integer, m.slots[2].integer = r.of(int64(p.Rows())), r.of(int64(p.Cols))
	}
	return true
}

func (r *runner[T]) outcome(p game.Position) game.Value {
	if !r.load(p) {
		return game.Unknown
	}
	outcome := game.Win
	if r.draw != nil && r.draw(&r.machine) {
		outcome = game.Draw
	} else if r.lose(&r.machine) {
		outcome = game.Lose
	}
	if r.fault != sound {
		return game.Unknown
	}
	return outcome
}

func (r *runner[T]) evaluate(p game.Position) (none T, ok bool) {
	if r.load(p) && r.value != nil {
		if value := r.value(&r.machine); r.fault == sound {
			return value, true
		}
	}
	return none, false
}

package proof

import (
	"math/big"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/verify/proof/bdd"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
	"github.com/dabiao/dabiao/internal/verify/proof/symbolic"
	"github.com/dabiao/dabiao/internal/verify/proof/words"
	"github.com/dabiao/dabiao/internal/work"
)

// A system is a claim as decision diagrams, in one layout.
type system struct {
	claim
	*words.Space
	pool *logic.Pool

	// A state is written in the variables of state, and the one after a move in those of after.
	// The numbers that no move changes are the same in both, and now and next hold the variables of the others.
	state, after []logic.Number
	now, next    []term
	proper       bdd.Node // the states that the layout can write
	reading      symbolic.Reading
	play         passage

	position  []logic.Number // the same as state, unless the game has a start
	asked     bdd.Node       // holds every valid position within the limits
	stated    statement      // the law, at a position
	opening   symbolic.Reading
	firstPlay passage
	seeds     bdd.Node // holds every state in which play from those begins

	left   func(values bdd.Node) words.Set // valuesLeft by the moves of play
	grundy [3]term                         // variables for a Grundy value, and for the two sides of an XOR; nil in a claim about outcomes
}

// A passage is some moves as relations to the variables in which the states that they leave are written.
type passage struct {
	to      []term
	whole   words.Set // the moves that leave just one part
	splits  []splitting
	toParts words.Set // from a state to each part of each of its moves

	// Where a number of some part is too low, and too high, to be written. Such a move is missing from the rest.
	below, above []term
}

type splitting struct {
	vars  []term
	guard words.Set
	parts []struct{ there, leads words.Set }
}

func valuesOf(numbers []logic.Number) (values []term) {
	for _, n := range numbers {
		values = append(values, n.Value)
	}
	return values
}

func varsOf(numbers []logic.Number) (vars []term) {
	for _, n := range numbers {
		vars = append(vars, n.Vars...)
	}
	return vars
}

func (c claim) newSystem(b *work.Budget, l layout) *system {
	p := logic.NewPool(b)
	s := &system{claim: c, pool: p, Space: words.New(p, l.fibonacci)}
	s.state = l.numbers(p)
	s.position = s.state
	if c.spec.HasStart {
		s.position = nil
		for _, within := range c.limits() {
			s.position = append(s.position, p.Fresh(within.lo, within.hi))
		}
		s.opening = symbolic.Start(p, c.file, valuesOf(s.position))
		if len(s.opening.Truths) != len(s.state) {
			logic.Stop("the first state is not understood")
		}
	}
	s.stated = translate(p, c.law, valuesOf(s.position))
	s.Breaks = s.stated.breaks()
	s.reading = c.moves(p, valuesOf(s.state), s.opening.Truths)
	s.declare(l)
	s.proper = s.written(s.state)
	s.asked = s.And(s.written(s.position), s.Where(p.And(s.withinLimits(), s.validity(valuesOf(s.position)))).May)
	s.seeds = s.asked
	if c.spec.HasStart {
		s.firstPlay = s.passage(s.opening.Moves, s.state, nil)
		s.seeds = s.Project(s.asked, s.firstPlay.toParts.May, varsOf(s.position)...)
	}
	s.play = s.passage(s.reading.Moves, s.after, s.state)
	s.left = remembered(func(values bdd.Node) words.Set { return s.valuesLeft(s.play, values) })
	return s
}

// numbers makes those of a state, and sets the pool's modulus.
func (l layout) numbers(p *logic.Pool) []logic.Number {
	numbers := make([]logic.Number, len(l.box))
	for i, within := range l.box {
		numbers[i] = p.Whole(within.lo, within.hi)
	}
	if l.split == nil {
		return numbers
	}
	p.Modulus = p.Linear(l.constant, l.coefs, valuesOf(numbers))
	if p.Modulus.Lo.Sign() <= 0 {
		logic.Stop("the modulus may not be positive")
	}
	for i, within := range l.box {
		if l.split[i] {
			numbers[i] = p.Fresh(within.lo, within.hi)
		}
	}
	return numbers
}

// declare makes the other variables, and gives all their places in the order of the diagrams.
func (s *system) declare(l layout) {
	p := s.pool
	if s.stated.value != nil {
		bits := p.Max(p.Plus(s.stated.value, 1), p.Int(3)).Hi.BitLen() // with room for a value that refutes the law
		for i := range s.grundy {
			s.grundy[i] = p.Var(new(big.Int), p.Plus(p.Power(big.NewInt(2), p.Int(int64(bits))), -1).Const)
		}
		s.Range(s.grundy[:]...)
	}
	s.after = slices.Clone(s.state)
	for i, moves := range changed(s.reading.Moves, valuesOf(s.state)) {
		n := s.state[i]
		if moves && l.split != nil && l.coefs[i].Sign() != 0 {
			logic.Stop("a move changes the modulus")
		}
		var copies []term
		for _, v := range n.Vars {
			s.Range(v)
			if moves {
				copies = append(copies, p.Var(v.Lo, v.Hi))
				s.Range(copies...)
			}
		}
		if moves {
			s.after[i] = logic.Number{Value: p.Substitute(n.Value, n.Vars, copies), Vars: copies, Proper: p.Substitute(n.Proper, n.Vars, copies)}
			s.now, s.next = append(s.now, n.Vars...), append(s.next, copies...)
		}
	}
}

// written returns where the variables of some numbers spell one.
func (s *system) written(numbers []logic.Number) bdd.Node {
	all := s.Range(varsOf(numbers)...)
	for _, n := range numbers {
		all = s.And(all, s.Where(n.Proper).May)
	}
	return all
}

func (s *system) withinLimits() term {
	p, position := s.pool, valuesOf(s.position)
	within := p.True
	for i, limits := range s.limits() {
		within = p.And(within, p.Between(p.Big(limits.lo), position[i], p.Big(limits.hi)))
	}
	return within
}

func (s *system) validity(position []term) term {
	if !s.whole {
		return s.pool.True
	}
	return symbolic.Valid(s.pool, s.file, position)
}

// passage writes what moves leave in the numbers to. Those that it shares with from stay as they are.
func (s *system) passage(moves []symbolic.Move, to, from []logic.Number) passage {
	p := s.pool
	result := passage{below: slices.Repeat([]term{p.False}, len(to)), above: slices.Repeat([]term{p.False}, len(to))}
	shared := func(i int) bool { return from != nil && len(to[i].Vars) > 0 && to[i].Value == from[i].Value }
	for i, n := range to {
		if !shared(i) {
			result.to = append(result.to, n.Vars...)
		}
	}
	for _, m := range moves {
		made := splitting{vars: m.Vars, guard: s.Both(words.Exactly(s.Range(m.Vars...)), s.Where(m.Guard))}
		for _, part := range m.Parts {
			leads := words.Exactly(s.Range(result.to...))
			for i, n := range to {
				if shared(i) {
					continue
				}
				spelled, lead, first := p.Spell(n, part.State[i]), part.State[i], n.Value
				if from != nil && part.State[i] == from[i].Value {
					spelled = from[i].Vars
				}
				if len(n.Vars) > 0 {
					lead, first = spelled[0], n.Vars[0] // a remainder is always within its interval
				}
				where := func(condition term) term { return p.Exists(m.Vars, p.And(m.Guard, part.Guard, condition)) }
				result.below[i] = p.Or(result.below[i], where(p.Lt(lead, p.Big(first.Lo))))
				result.above[i] = p.Or(result.above[i], where(p.Lt(p.Big(first.Hi), lead)))
				leads = s.Both(leads, s.Where(p.Equal(n.Vars, spelled)))
			}
			there := s.Where(part.Guard)
			made.parts = append(made.parts, struct{ there, leads words.Set }{there, leads})
			toPart := s.Some(s.Both(made.guard, there), leads, m.Vars...)
			result.toParts = s.Either(result.toParts, toPart)
			if m.IsWhole() {
				result.whole = s.Either(result.whole, toPart)
			}
		}
		if !m.IsWhole() {
			result.splits = append(result.splits, made)
		}
	}
	return result
}

// later returns a set of states in the variables of the state after a move.
func (s *system) later(f bdd.Node) bdd.Node { return s.Moved(f, s.now, s.next) }

// image returns the states that the moves from some states may leave.
func (s *system) image(states bdd.Node) bdd.Node {
	return s.Moved(s.Project(states, s.play.toParts.May, s.now...), s.next, s.now)
}

func (s *system) within(a, b bdd.Node) bool { return s.Minus(a, b) == bdd.False }

// pick returns the values of some numbers at one point of a set, with high as in words.Pick.
// It gives nil if there is none, or they pass 64 bits.
func (s *system) pick(set bdd.Node, numbers []logic.Number, high func(place int) bool) (values []int64) {
	if set == bdd.False {
		return nil
	}
	vars := varsOf(numbers)
	digits := s.Pick(set, vars, high)
	for _, number := range numbers {
		n, fits := s.pool.Substitute(number.Value, vars, digits).Int64()
		if !fits || n == builtin.Escape {
			return nil
		}
		values = append(values, n)
	}
	return values
}

func (s *system) point(numbers []logic.Number, values []int64) bdd.Node {
	return pointOf(s.pool, s.Space, numbers, values)
}

// pointOf returns where some numbers have given values. The modulus may depend on those that are not split.
func pointOf(p *logic.Pool, s *words.Space, numbers []logic.Number, values []int64) bdd.Node {
	modulus := p.Modulus
	for i, n := range numbers {
		if value := big.NewInt(values[i]); value.Cmp(n.Value.Lo) < 0 || value.Cmp(n.Value.Hi) > 0 {
			return bdd.False
		} else if modulus != nil && len(n.Vars) == 1 {
			modulus = p.Substitute(modulus, n.Vars, []term{p.Int(values[i])})
		}
	}
	var digits []term
	for i, n := range numbers {
		if value := p.Int(values[i]); len(n.Vars) == 2 {
			digits = append(digits, p.Div(value, modulus), p.Mod(value, modulus))
		} else if len(n.Vars) == 1 {
			digits = append(digits, value)
		}
	}
	return s.Point(varsOf(numbers), digits)
}

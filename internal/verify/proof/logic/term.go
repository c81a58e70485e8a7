// Package logic is the language of a proof: terms over exact integers, each with an interval that holds its value.
//
// A Pool (term.go) makes each term once, so equal terms are equal pointers. Its constructors simplify as they go:
// conditions in truth.go, sums and choices in linear.go, products and quotients in divide.go, and the other operators
// of a law in apply.go. They may assume that every variable lies within its interval, and nothing else.
package logic

import (
	"encoding/binary"
	"fmt"
	"math/big"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/work"
)

// An Op is a kind of Term. Below, a, b and c are its arguments.
type Op uint8

// The kinds. A condition that is settled is the constant 0 or 1.
const (
	Var     Op = iota
	Sum        // Const, plus each argument times its coefficient; a constant has no arguments
	Choice     // b if a, else c
	Applied    // the operator Law
	Steps      // Values[i], where i counts the Starts that are at most a
	Golden     // floor(a × φ), for an a that is not negative
	FibOnes    // the count of 1s among the Fibonacci digits of a, which is not negative
	Digit      // a // b % c, for constants b and c
	Call       // of Func

	AtMostZero
	IsZero
	And
	Not
	Exists // a, for some values of the other arguments, which are variables
)

// A Term is an integer or a condition. It is never changed.
type Term struct {
	Op     Op
	Args   []*Term
	Lo, Hi *big.Int

	Const          *big.Int
	Coefs          []*big.Int
	Law            law.Op
	Starts, Values []int64
	Func           *Function

	id   int
	ways int // into how many cases its wide choices fall
}

// A Function may call itself. Whoever makes one must show that it ends, within its parameters' and result's intervals.
type Function struct {
	Params       []*Term
	Result, Body *Term
}

// A Pool makes terms, and pays for the work on them.
type Pool struct {
	True, False *Term

	// Modulus, if not nil, is a positive term by which Fresh splits numbers into a quotient and a remainder.
	Modulus *Term

	// Widest is the most bits so far in a constant, or in an argument of any operator but a remainder.
	Widest int

	budget *work.Budget
	unpaid int64
	terms  map[string]*Term
	count  int
}

// NewPool returns an empty pool.
func NewPool(budget *work.Budget) *Pool {
	p := &Pool{budget: budget, terms: map[string]*Term{}}
	p.False, p.True = p.Int(0), p.Int(1)
	return p
}

// A stop ends an attempt at a proof, from any depth.
type stop struct{ error }

// Stop gives up, by a panic that Try catches.
func Stop(format string, args ...any) { panic(stop{fmt.Errorf(format, args...)}) }

// Try runs f, and returns why it was stopped, if it was.
func Try(f func()) (err error) {
	defer func() {
		if caught := recover(); caught != nil {
			stopped, ok := caught.(stop)
			if !ok {
				panic(caught)
			}
			err = stopped.error
		}
	}()
	f()
	return nil
}

// Spend counts units of work, and stops once the budget has ended.
func (p *Pool) Spend(units int64) {
	const batch = 2048
	p.unpaid += units
	if p.unpaid >= batch {
		units, p.unpaid = p.unpaid, 0
		if err := p.budget.Spend(units); err != nil {
			Stop("%w", err)
		}
	}
}

// intern returns the one term that is like t, or a constant if its interval leaves no choice.
func (p *Pool) intern(t Term) *Term {
	const unitsPerTerm, mostBits = 60, 1 << 10
	if t.Op == Sum {
		p.Widest = max(p.Widest, t.Const.BitLen())
	} else if t.Op == Applied && t.Law != law.Mod {
		p.Widest = max(p.Widest, t.Args[0].Magnitude().BitLen(), t.Args[len(t.Args)-1].Magnitude().BitLen())
	}
	if t.Lo.Cmp(t.Hi) == 0 && len(t.Args) > 0 {
		return p.Big(t.Lo)
	} else if max(t.Lo.BitLen(), t.Hi.BitLen()) > mostBits {
		Stop("a number has more than %d bits", mostBits)
	}
	key := binary.AppendUvarint([]byte{byte(t.Op), byte(t.Law)}, uint64(len(t.Args)))
	for _, arg := range t.Args {
		key = binary.AppendUvarint(key, uint64(arg.id))
	}
	for _, n := range slices.Concat(t.Starts, t.Values) {
		key = binary.AppendVarint(key, n)
	}
	if t.Op == Sum {
		for _, n := range append(slices.Clip(t.Coefs), t.Const) {
			key = append(n.Append(key, 16), ' ')
		}
	} else if t.Op == Call {
		key = binary.AppendUvarint(key, uint64(t.Func.Result.id))
	}
	p.Spend(unitsPerTerm + int64(len(key)))
	known := p.terms[string(key)]
	if known == nil {
		p.count++
		t.id, t.ways, known = p.count, max(t.ways, 1), &t
		p.terms[string(key)] = known
	}
	return known
}

// Big returns a constant.
func (p *Pool) Big(n *big.Int) *Term { return p.intern(Term{Op: Sum, Const: n, Lo: n, Hi: n}) }

// Int returns a constant.
func (p *Pool) Int(n int64) *Term { return p.Big(big.NewInt(n)) }

// Var returns a new variable.
func (p *Pool) Var(lo, hi *big.Int) *Term {
	p.count++
	return &Term{Op: Var, Lo: lo, Hi: maxOf(lo, hi), id: p.count, ways: 1}
}

// IsConst reports whether t is a constant.
func (t *Term) IsConst() bool { return t.Op == Sum && len(t.Args) == 0 }

// Int64 returns the value of a constant that fits.
func (t *Term) Int64() (int64, bool) { return t.Lo.Int64(), t.IsConst() && t.Lo.IsInt64() }

// Within reports whether the interval of t lies within another.
func (t *Term) Within(lo, hi int64) bool {
	return t.Lo.Cmp(big.NewInt(lo)) >= 0 && t.Hi.Cmp(big.NewInt(hi)) <= 0
}

// IsSmall reports whether t has so few values that they can be taken one by one.
func (t *Term) IsSmall() bool { return t.Within(0, 255) || t.Within(-128, 127) }

// Walk visits each term at or below the roots once, but not the bodies of functions.
func Walk(visit func(*Term), roots ...*Term) {
	seen := map[*Term]bool{}
	var walk func([]*Term)
	walk = func(terms []*Term) {
		for _, t := range terms {
			if !seen[t] {
				seen[t] = true
				visit(t)
				walk(t.Args)
			}
		}
	}
	walk(roots)
}

// Vars returns the variables that occur in t, free or not.
func (t *Term) Vars() (vars []*Term) {
	Walk(func(t *Term) { vars = append(vars, t) }, t)
	return slices.DeleteFunc(vars, func(t *Term) bool { return t.Op != Var })
}

// Mentions reports whether a variable occurs in t.
func (t *Term) Mentions(v *Term) bool { return slices.Contains(t.Vars(), v) }

// Substitute puts terms in the place of variables that are free in t. Each must lie within its variable's interval.
// With constants for all, it evaluates.
func (p *Pool) Substitute(t *Term, vars, by []*Term) *Term {
	done := map[*Term]*Term{}
	for i, v := range vars {
		done[v] = by[i]
	}
	var change func(*Term) *Term
	change = func(t *Term) *Term {
		if done[t] == nil {
			args := make([]*Term, len(t.Args))
			for i, arg := range t.Args {
				args[i] = change(arg)
			}
			done[t] = p.rebuild(t, args)
		}
		return done[t]
	}
	return change(t)
}

func (p *Pool) rebuild(t *Term, args []*Term) *Term {
	if slices.Equal(args, t.Args) {
		return t
	}
	switch t.Op {
	case Sum:
		return p.Linear(t.Const, t.Coefs, args)
	case Choice:
		return p.choice(args[0], args[1], args[2], t.Lo, t.Hi)
	case Applied:
		return p.Apply(t.Law, args...)
	case Steps:
		return p.Steps(args[0], t.Starts, t.Values)
	case Golden:
		return p.Golden(args[0])
	case FibOnes:
		return p.FibOnes(args[0])
	case Digit:
		return p.Digit(args[0], args[1], args[2])
	case Call:
		return p.Call(t.Func, args)
	case AtMostZero:
		return p.Le(args[0], p.False)
	case IsZero:
		return p.Eq(args[0], p.False)
	case And:
		return p.And(args...)
	case Not:
		return p.Not(args[0])
	}
	return p.Exists(args[1:], args[0])
}

func minOf(all ...*big.Int) *big.Int { return slices.MinFunc(all, (*big.Int).Cmp) }
func maxOf(all ...*big.Int) *big.Int { return slices.MaxFunc(all, (*big.Int).Cmp) }

func plus(a, b *big.Int) *big.Int  { return new(big.Int).Add(a, b) }
func times(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }
func negated(a *big.Int) *big.Int  { return new(big.Int).Neg(a) }
func floor(a, b *big.Int) *big.Int { return law.Exact(law.Div, a, b) }

// Magnitude returns the greatest absolute value in the interval of t.
func (t *Term) Magnitude() *big.Int { return maxOf(t.Hi, negated(t.Lo)) }

var zero, one, minusOne = big.NewInt(0), big.NewInt(1), big.NewInt(-1)

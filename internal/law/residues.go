package law

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/dabiao/dabiao/internal/law/arith"
)

// A Ring says how to work modulo a number.
type Ring struct {
	// Modulus is a constant or a variable. The functions of the rewritten law read such a variable too, so that law
	// can only be printed, for a program in which the variable is global.
	Modulus *Node
	Prime   bool

	// Binomials is how to work out a Comb. Only ByAddition and ByPrimes serve a modulus that is not prime.
	Binomials Binomials
}

// RingOf returns the ring of a constant modulus, for arguments of any size.
func RingOf(modulus int64) Ring {
	const mostTabled = 1 << 22 // three such tables are within the steps of an evaluation
	switch prime := arith.IsPrime(uint64(modulus)); {
	case !prime:
		return Ring{Int(modulus), prime, ByPrimes}
	case modulus <= mostTabled:
		return Ring{Int(modulus), prime, ByDigits}
	}
	return Ring{Int(modulus), true, ByFactorials}
}

// reduced returns a law that has no Modulus and no Term, and the same values as l.
func (l *Law) reduced() (*Law, error) {
	if l.Modulus != 0 {
		return l.Modulo(RingOf(l.Modulus))
	}
	return l.spelledOut(Term), nil
}

// Modulo returns a law whose Value is the remainder of that of l, and in which no step is much larger than the square of
// the modulus. Of the operators of counts it has only PowMod, except where an exact value is needed on the way.
// It fails if the law divides by what may have no inverse.
func (l *Law) Modulo(ring Ring) (*Law, error) {
	result := *l
	result.Modulus, result.Funcs = 0, slices.Clone(l.Funcs)
	r := reducer{Ring: ring, reduction: &reducing{law: &result, names: map[string]string{}}}
	result.Value = r.residue(l.Value)
	return result.spelledOut(Term).Simplified(), r.reduction.err
}

// A reducer rewrites expressions to work in one ring. A division by a constant may need a larger one for a while.
type reducer struct {
	Ring
	reduction *reducing
	enlarged  int // how many times that has happened
}

// mostEnlarged stops a recurrence that divides at each step, and so would need ever larger rings.
const mostEnlarged = 3

type reducing struct {
	law   *Law
	names map[string]string // from a function's name and a modulus, to the name of its form for that modulus
	err   error
}

func (r reducer) mod(n *Node) *Node { return Apply(Mod, n, r.Modulus) }

// mostMultiplied is the greatest constant power that is quicker written out.
const mostMultiplied = 4

// residue returns n's remainder.
func (r reducer) residue(n *Node) *Node {
	switch n.Op {
	case If:
		return n.With(n.Args[0], r.residue(n.Args[1]), r.residue(n.Args[2]))
	case Let:
		return n.With(n.Args[0], r.residue(n.Args[1]))
	case Call:
		return r.call(r.reduction.law.Func(n.Name), n.Args...)
	case Pow2:
		return Apply(If, Apply(Lt, n.Args[0], Int(0)), Int(0), Apply(PowMod, Int(2), n.Args[0], r.Modulus))
	case Pow:
		if e := n.Args[1]; e.Op == Const && 2 <= e.Int && e.Int <= mostMultiplied {
			return r.residue(Apply(Mul, Simplify(n.With(n.Args[0], Int(e.Int-1))), n.Args[0]))
		}
		return Apply(PowMod, r.factor(n.Args[0]), n.Args[1], r.Modulus)
	case Factorial:
		if r.Binomials == ByFactorials || r.Modulus.Op != Const {
			return r.factorial(n.Args[0])
		}
		return r.factorial(Apply(Min, n.Args[0], r.Modulus)) // from there on it is 0
	case Comb:
		return r.comb(n.Args[0], n.Args[1])
	case Recur, Term:
		return r.term(n)
	case Div, Over:
		return r.quotient(n)
	}
	return r.mod(r.congruent(n))
}

// congruent returns an expression with the remainder of n: a sum of a few residues, or a product of two.
func (r reducer) congruent(n *Node) *Node {
	switch {
	case n.Op == Add || n.Op == Sub:
		return n.MapArgs(r.addend)
	case n.Op == Mul:
		return n.MapArgs(r.factor)
	case n.Op == SumOf && n.Args[0].Op == Map:
		items := n.Args[0]
		return n.With(items.With(items.Args[0], r.residue(items.Args[1])))
	}
	return n
}

// smallFactor is the greatest constant that a few residues may be multiplied by, and summed, within 64 bits.
const smallFactor = 1 << 20

func (n *Node) isSmall() bool { return n.Op == Const && arith.Magnitude(n.Int) <= smallFactor }

func (r reducer) addend(n *Node) *Node {
	if n.Op == Add || n.Op == Sub || n.Op == Mul && n.Args[0].isSmall() {
		return r.congruent(n)
	}
	return r.factor(n)
}

func (r reducer) factor(n *Node) *Node {
	if n.isSmall() {
		return n
	}
	return r.residue(n)
}

// quotient reduces a Div or an Over. Without an inverse, it works modulo the product of the modulus and the divisor.
func (r reducer) quotient(n *Node) *Node {
	a, b := n.Args[0], n.Args[1]
	constant, known := b.Op == Const && b.Int > 0, r.Modulus.Op == Const
	switch {
	case n.Op == Over && constant && known && arith.Gcd(uint64(b.Int), uint64(r.Modulus.Int)) == 1:
		inverse := new(big.Int).ModInverse(big.NewInt(b.Int), big.NewInt(r.Modulus.Int))
		return r.mod(Apply(Mul, r.factor(a), Int(inverse.Int64())))
	case n.Op == Over && r.Prime && !(constant && known):
		return r.mod(Apply(Mul, r.factor(a), Apply(PowMod, r.factor(b), Int(-1), r.Modulus)))
	case constant && (n.Op == Over || a.grows()) && r.enlarged < mostEnlarged:
		larger := reducer{Ring{Simplify(Apply(Mul, b, r.Modulus)), false, max(r.Binomials, ByAddition)}, r.reduction, r.enlarged + 1}
		return n.With(larger.residue(a), b)
	case n.Op == Over:
		r.reduction.err = errors.Join(r.reduction.err, fmt.Errorf("%s may have no inverse modulo %s", b, r.Modulus))
	}
	return r.mod(n)
}

// grows reports whether n may be far larger than its variables.
func (n *Node) grows() (grows bool) {
	Walk(n, func(n *Node) {
		product := n.Op == Mul && n.Args[0].Op != Const
		grows = grows || product || n.Op >= Over || n.Op == Call || n.Op == Recur || n.Op == Pow2
	})
	return grows
}

// call calls the form of f that gives remainders. Its arguments stay exact.
func (r reducer) call(f *Func, args ...*Node) *Node {
	return r.define(f, func() *Node { return r.residue(f.Body) }, args...)
}

// define calls a function like f, but with that body, which it adds to the law unless it has done so before.
func (r reducer) define(f *Func, body func() *Node, args ...*Node) *Node {
	l, key := r.reduction.law, fmt.Sprint(f.Name, " ", r.Modulus)
	if r.reduction.names[key] == "" {
		own := f.With(nil)
		own.Name = l.freshName(f.Name + "_mod")
		l.Funcs, r.reduction.names[key] = append(l.Funcs, own), own.Name
		own.Body = body()
	}
	return Called(r.reduction.names[key], args...)
}

func (r reducer) term(n *Node) *Node {
	first, weights := n.following()
	numbers := make([]int64, 0, 2*len(first))
	for _, item := range slices.Concat(first, weights) {
		if item.Op != Const {
			item = Simplify(r.residue(item))
		}
		if item.Op == Const {
			numbers = append(numbers, item.Int)
		}
	}
	switch {
	case n.Int != 0:
		return r.mod(n)
	case r.Modulus.Op == Const && r.Modulus.Int <= MaxModulus && len(numbers) == cap(numbers):
		return Recurrence(n.Args[0], numbers[:len(first)], numbers[len(first):], r.Modulus.Int)
	}
	return r.reduction.law.halving(n, r.residue)
}

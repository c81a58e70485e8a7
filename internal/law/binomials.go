package law

// Binomials are the ways to a Comb modulo a number.
type Binomials uint8

// The ways, each with the a and b that it suits.
const (
	ByFactorials Binomials = iota // a is less than the modulus, and fits a table
	ByDigits                      // the modulus fits a table: Lucas's theorem
	ByProduct                     // b is small, and less than the modulus
	ByAddition                    // a times b fits a table: Pascal's triangle
	ByPrimes                      // a fits a sieve, and few are wanted: Legendre's formula
)

// The bodies below are in terms of these parameters.
var paramN, paramK = Variable("n"), Variable("k")

func (r reducer) times(a, b *Node) *Node { return r.mod(Apply(Mul, a, b)) }

// table calls a tabled function of n that is 1 at 0 and 1, and further on the product of two factors.
func (r reducer) table(name string, of *Node, factors func() (a, b *Node)) *Node {
	return r.define(&Func{Name: name, Params: []string{paramN.Name}, Memo: Filled}, func() *Node {
		return Apply(If, Apply(Le, paramN, Int(1)), Int(1), r.times(factors()))
	}, of)
}

func (r reducer) factorial(of *Node) *Node {
	return r.table("factorial", of, func() (a, b *Node) { return r.factorial(Plus(paramN, -1)), paramN })
}

// inverse needs a prime modulus m. It follows from m = (m // n) * n + m % n.
func (r reducer) inverse(of *Node) *Node {
	return r.table("inverse", of, func() (a, b *Node) {
		return Apply(Sub, r.Modulus, Apply(Div, r.Modulus, paramN)), r.inverse(Apply(Mod, r.Modulus, paramN))
	})
}

func (r reducer) inverseFactorial(of *Node) *Node {
	return r.table("inverse_factorial", of, func() (a, b *Node) { return r.inverseFactorial(Plus(paramN, -1)), r.inverse(paramN) })
}

func (r reducer) comb(a, b *Node) *Node {
	f := &Func{Name: "comb", Params: []string{paramN.Name, paramK.Name}}
	switch r.Binomials {
	case ByDigits:
		f.Name = "lucas"
	case ByAddition:
		f.Memo = Filled
	}
	return r.define(f, func() *Node { return withinRow(r.combWithinRow()) }, a, b)
}

// legendre calls the function that says how often a prime divides a factorial.
func (r reducer) legendre(of, prime *Node) *Node {
	return r.define(&Func{Name: "legendre", Params: []string{paramN.Name, paramK.Name}}, func() *Node {
		multiples := Apply(Div, paramN, paramK)
		return Apply(If, Apply(Lt, paramN, paramK), Int(0), Apply(Add, multiples, r.legendre(multiples, paramK)))
	}, of, prime)
}

// withinRow returns body where 0 <= k <= n, and otherwise 0.
func withinRow(body *Node) *Node {
	return Apply(If, Apply(Or, Apply(Lt, paramK, Int(0)), Apply(Lt, paramN, paramK)), Int(0), body)
}

func (r reducer) combWithinRow() *Node {
	switch r.Binomials {
	case ByAddition:
		above := Apply(Add, r.comb(Plus(paramN, -1), Plus(paramK, -1)), r.comb(Plus(paramN, -1), paramK))
		return Apply(If, Apply(Eq, paramK, Int(0)), Int(1), r.mod(above))
	case ByPrimes:
		p, product := Variable("p"), Variable("product")
		exponent := Apply(Sub, Apply(Sub, r.legendre(paramN, p), r.legendre(paramK, p)), r.legendre(Apply(Sub, paramN, paramK), p))
		step := Apply(If, Apply(Eq, Apply(LeastFactor, p), p), r.times(product, Apply(PowMod, p, exponent, r.Modulus)), product)
		return Folded(product.Name, r.mod(Int(1)), p.Name, Apply(Range, Int(2), Plus(paramN, 1)), step)
	case ByProduct:
		step := r.times(Variable("falling"), r.mod(Apply(Sub, paramN, Variable("i"))))
		return r.times(Folded("falling", Int(1), "i", Apply(Range, Int(0), paramK), step), r.inverseFactorial(paramK))
	case ByDigits:
		small := r
		small.Binomials = ByFactorials
		last, rest := small.comb(r.mod(paramN), r.mod(paramK)), r.comb(Apply(Div, paramN, r.Modulus), Apply(Div, paramK, r.Modulus))
		return Apply(If, Apply(Eq, paramK, Int(0)), Int(1), r.times(last, rest))
	}
	return r.times(r.times(r.factorial(paramN), r.inverseFactorial(paramK)), r.inverseFactorial(Apply(Sub, paramN, paramK)))
}

package law

import (
	"fmt"
	"math/big"
)

// A Type is what an expression yields.
type Type uint8

// The types.
const (
	Integer Type = iota
	Truth
	List
	anyType // in the table below: it depends on the arguments
)

func (t Type) String() string { return [...]string{"an integer", "a truth value", "a list"}[t] }

// An operator is a row of the table that drives checking, evaluating and printing.
type operator struct {
	name   string // in JSON, and in words where there is no symbol
	takes  []Type
	gives  Type
	symbol string // between the two arguments, as in Python
	binds  level

	narrow1 func(int64) (int64, bool)
	exact1  func(*big.Int) *big.Int
	narrow2 func(a, b int64) (int64, bool)
	exact2  func(a, b *big.Int) *big.Int
	reduces Op // the operator that joins the items of a list
}

func unary(name string, narrow func(int64) (int64, bool), exact func(*big.Int) *big.Int) operator {
	return operator{name: name, takes: []Type{Integer}, narrow1: narrow, exact1: exact}
}

func binary(name string, narrow func(a, b int64) (int64, bool), exact func(a, b *big.Int) *big.Int) operator {
	return operator{name: name, takes: []Type{Integer, Integer}, narrow2: narrow, exact2: exact}
}

func reduction(name string, join Op) operator {
	return operator{name: name, takes: []Type{List}, reduces: join}
}

func typed(name string, gives Type, takes ...Type) operator {
	return operator{name: name, takes: takes, gives: gives}
}

func (o operator) infix(symbol string, binds level) operator {
	o.symbol, o.binds = symbol, binds
	return o
}

var operators = [opCount]operator{
	Const: typed("const", Integer),
	Var:   typed("var", anyType),
	Let:   typed("let", anyType, anyType, anyType),
	If:    typed("if", anyType, Truth, anyType, anyType),
	Call:  typed("call", Integer),

	Add:    binary("add", add, fresh((*big.Int).Add)).infix("+", levelSum),
	Sub:    binary("sub", sub, fresh((*big.Int).Sub)).infix("-", levelSum),
	Mul:    binary("mul", mul, exactMul).infix("*", levelProduct),
	Div:    binary("div", div, exactDiv).infix("//", levelProduct),
	Mod:    binary("mod", mod, exactMod).infix("%", levelProduct),
	BitAnd: binary("bit_and", bitAnd, fresh((*big.Int).And)).infix("&", levelBits),
	BitOr:  binary("bit_or", bitOr, fresh((*big.Int).Or)).infix("|", levelBits),
	BitXor: binary("bit_xor", bitXor, fresh((*big.Int).Xor)).infix("^", levelBits),
	Min:    binary("min", lesser, exactMin),
	Max:    binary("max", greater, exactMax),
	Gcd:    binary("gcd", gcd, exactGcd),
	NimMul: binary("nim_product", nimMul, exactNimMul),

	Abs:         unary("abs", abs, exactAbs),
	Isqrt:       unary("isqrt", isqrt, exactIsqrt),
	Pow2:        unary("pow2", pow2, exactPow2),
	Ctz:         unary("ctz", ctz, exactCtz),
	Lowbit:      unary("lowbit", lowbit, exactLowbit),
	BitLen:      unary("bit_length", bitLen, exactBitLen),
	Popcount:    unary("popcount", popcount, exactPopcount),
	Omega:       factoring("count_prime_factors", omega),
	Primes:      factoring("count_distinct_primes", distinctPrimes),
	LeastFactor: factoring("least_prime_factor", leastFactor),
	PrimeCount:  factoring("count_primes_up_to", primeCount),
	DigitSum:    unary("digit_sum", digitSum, exactDigitSum),
	LowFib:      unary("least_zeckendorf_term", lowFib, exactLowFib),
	Recur:       typed("recurrence", Integer, Integer),
	Surd:        typed("surd", Integer, Integer, Integer, Integer, Integer),

	Lookup: typed("lookup", Integer, Integer),
	Rank:   typed("rank", Integer, Integer),
	In:     typed("in", Truth, Integer),

	Eq:     typed("eq", Truth, Integer, Integer).infix("==", levelCompare),
	Ne:     typed("ne", Truth, Integer, Integer).infix("!=", levelCompare),
	Lt:     typed("lt", Truth, Integer, Integer).infix("<", levelCompare),
	Le:     typed("le", Truth, Integer, Integer).infix("<=", levelCompare),
	And:    typed("and", Truth, Truth, Truth).infix("and", levelAnd),
	Or:     typed("or", Truth, Truth, Truth).infix("or", levelOr),
	Not:    typed("not", Truth, Truth),
	Differ: typed("differ", Truth, Truth, Truth).infix("!=", levelCompare),

	Range:      typed("range", List, Integer, Integer),
	Digits:     typed("digits", List, Integer, Integer),
	FibDigits:  typed("zeckendorf_digits", List, Integer),
	Exponents:  typed("prime_exponents", List, Integer),
	Sort:       typed("sorted", List, List),
	Reverse:    typed("reversed", List, List),
	Distinct:   typed("distinct", List, List),
	Tallies:    typed("multiplicities", List, List),
	RunLengths: typed("run_lengths", List, List, Integer),
	Map:        typed("map", List, List, Integer),
	Filter:     typed("filter", List, List, Truth),

	Len:   typed("len", Integer, List),
	Item:  typed("item", Integer, List, Integer),
	SumOf: reduction("sum", Add),
	XorOf: reduction("xor", BitXor),
	MinOf: reduction("min_of", Min),
	MaxOf: reduction("max_of", Max),
	GcdOf: reduction("gcd_of", Gcd),
	First: typed("first_index", Integer, List, Truth),
	Fold:  typed("fold", Integer, List, Integer, Integer),

	Over:      binary("over", over, exactOver).infix("/", levelProduct),
	Pow:       binary("pow", pow, exactPow),
	Factorial: unary("factorial", factorial, exactFactorial),
	Comb:      binary("comb", comb, exactComb),
	PowMod:    typed("pow_mod", Integer, Integer, Integer, Integer),
	Term:      typed("term", Integer),
}

// Unary returns the meaning of an operator from one integer to one, or nil for any other operator.
// The function reports false where its result does not fit 64 bits.
func Unary(op Op) func(int64) (int64, bool) { return operators[op].narrow1 }

// Binary is Unary for the operators from two integers to one.
func Binary(op Op) func(a, b int64) (int64, bool) { return operators[op].narrow2 }

// Exact applies an operator from one or two integers at any size. It returns nil for a result out of reach.
func Exact(op Op, args ...*big.Int) *big.Int {
	if len(args) == 1 {
		return operators[op].exact1(args[0])
	}
	return operators[op].exact2(args[0], args[1])
}

// Signature returns the types that op takes and gives. Those of Var, Let, If and Call depend on their use.
func (op Op) Signature() (takes []Type, gives Type) { return operators[op].takes, operators[op].gives }

// Symbol returns how Python writes op between its arguments, or "" where it does not.
func (op Op) Symbol() string { return operators[op].symbol }

// Reduces returns the operator with which op, such as SumOf, joins the items of a list.
func (op Op) Reduces() (join Op, ok bool) {
	join = operators[op].reduces
	return join, join != Const
}

// Binds reports whether op binds Name (and for Fold, Acc) in its last argument.
func (op Op) Binds() bool {
	return op == Let || op == Map || op == Filter || op == First || op == Fold
}

func (op Op) String() string { return operators[op].name }

// MarshalText writes the name of op, so that a stored law does not depend on the order of the operators.
func (op Op) MarshalText() ([]byte, error) { return []byte(op.String()), nil }

// UnmarshalText reads the name of an operator.
func (op *Op) UnmarshalText(text []byte) error {
	for candidate := range opCount {
		if candidate.String() == string(text) {
			*op = candidate
			return nil
		}
	}
	return fmt.Errorf("a law has no operator %q", text)
}

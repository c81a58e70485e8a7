// Package law is the one language in which every law is stated.
//
// A law is a tree of a few kinds of Node (node.go), over exact integers, truth values and lists of integers.
// One table gives each operator's types, spelling and meaning (operators.go), the last both on 64 bits (narrow.go)
// and at any size (exact.go). From that table a law is type-checked (check.go), evaluated (evaluator.go, by the
// closures of closures.go, lists.go, calls.go and shortcuts.go), put into words (words.go, lines.go) and simplified
// (simplify*.go, tree.go). The forms that laws of boards share are in coins.go.
//
// Laws of counts add recurrences (recur.go), powers, factorials and fractions (counting.go, rational.go), and functions
// that keep their results (memo.go). Such a law is rewritten in the other operators, to work modulo a number
// (residues.go, binomials.go) or to be printed (elementary.go).
package law

import "github.com/dabiao/dabiao/internal/problem/game"

// A Law says who wins from any position of its shape. At least one of Value and Lose is set.
//
// Its expressions see these variables: for numbers, each name of the shape; for piles, the list PilesVar,
// sorted upward unless the shape is ordered; for boards, the list BoardVar of coins in reading order,
// with RowsVar and ColsVar.
type Law struct {
	Shape game.Shape
	Funcs []*Func

	Value *Node // the Grundy value, or for a printed table of numbers, the number
	Draw  *Node // whether the position is drawn; nil for never
	Lose  *Node // whether the player to move loses, where it is not drawn; nil for Value == 0

	Plain bool `json:",omitempty"` // Value is only the number in a printed table, and says nothing of who wins

	// States, where it is known, values the states that play passes through in a game with a start function.
	States *Law `json:",omitempty"`

	// Modulus, unless it is 0, says that Value stands for its remainder. A fraction has one by the inverse of its
	// denominator.
	Modulus int64 `json:",omitempty"`
}

// The variables of a law of piles or of boards.
const (
	PilesVar = "p"
	BoardVar = "board"
	RowsVar  = "rows"
	ColsVar  = "cols"
)

// A Func is a named function from integers to an integer. It sees only its parameters, and may call any Func
// of its law, itself included. A call of itself in tail position costs no stack.
type Func struct {
	Name   string
	Params []string
	Body   *Node
	Memo   Memo `json:",omitempty"`
}

// With returns f with another body.
func (f *Func) With(body *Node) *Func {
	changed := *f
	changed.Body = body
	return &changed
}

// A Node is an expression. Nodes are never changed once built, so trees may share them.
type Node struct {
	Op    Op
	Args  []*Node `json:",omitempty"`
	Int   int64   `json:",omitempty"` // Const, and the modulus of Recur
	Name  string  `json:",omitempty"` // Var, Call, and the variable that Let or a loop binds
	Acc   string  `json:",omitempty"` // the second variable that Fold binds
	Table []int64 `json:",omitempty"` // In, Lookup, Rank, Recur
}

// An Op is a kind of Node. Below, a, b and c are its arguments in order.
// Truth values and integers do not mix: If turns the first into the second.
type Op uint8

// The operators. Every one is defined on all integers, so that a law fails to give an answer only at the
// limits of an Evaluator. Prime factors and nim products are worked out only on 64 bits.
const (
	Const Op = iota
	Var
	Let  // b, with Name bound to a, which may be a list
	If   // b if a, else c; only the chosen one is evaluated
	Call // the Func called Name

	// Integers from two integers.
	Add
	Sub
	Mul
	Div // rounds down; a // 0 is 0
	Mod // has the sign of b; a % 0 is a
	BitAnd
	BitOr
	BitXor
	Min
	Max
	Gcd
	NimMul // the nim product of |a| and |b|

	// Integers from one integer. Those that look at bits or factors take |a|.
	Abs
	Isqrt       // of |a|, rounded down
	Pow2        // 2^a; 0 for a negative a
	Ctz         // the count of trailing zero bits; 0 for 0
	Lowbit      // the lowest set bit; 0 for 0
	BitLen      // 0 for 0
	Popcount    // the count of set bits
	Omega       // the count of prime factors, with repeats; 0 for 0 and 1
	Primes      // the count of different prime factors; 0 for 0 and 1
	LeastFactor // the least prime factor; 1 for 0 and 1
	PrimeCount  // the count of primes up to |a|, or up to MostCountedPrime if that is less
	DigitSum    // in base 10
	LowFib      // the smallest term of the Zeckendorf form, from 1, 2, 3, 5, …; 0 for 0

	// Surd is floor((a + b * sqrt(c)) / d), exactly, where d is the fourth argument. It takes |c|, and is 0 if d is.
	Surd

	// Recur is term a, or term 0 for a negative a, of a linear recurrence: see Recurrence.
	Recur

	// Tables. A long one is packed when it is printed.
	Lookup // Table[a], with a clamped to the table
	Rank   // the count of items of Table, which is sorted upward, that are at most a
	In     // whether a is an item of Table, which is sorted upward

	// Truth values.
	Eq
	Ne
	Lt
	Le
	And
	Or
	Not
	Differ // exactly one of a and b holds

	// Lists.
	Range      // a, a + 1, … up to but without b
	Digits     // the digits of |a| in base max(b, 2), highest first; none for 0
	FibDigits  // the Zeckendorf digits of |a|, highest first; none for 0
	Exponents  // the exponents of the prime factors of |a|, by rising prime; none for 0 and 1
	Sort       // upward
	Reverse    // last first
	Distinct   // upward, without repeats
	Tallies    // how often each distinct item occurs, in the order of Distinct
	RunLengths // the length of each longest run of items equal to b, in order
	Map        // b for each Name in a
	Filter     // each Name in a for which b holds

	// Integers from lists.
	Len
	Item  // a[b], from 0; 0 outside the list
	SumOf // 0 for an empty list, as are the next four
	XorOf
	MinOf
	MaxOf
	GcdOf
	First // the index of the first Name in a for which b holds; the length of a if there is none
	Fold  // starting with Acc = b, Acc = c for each Name in a; the last Acc

	// Counts, whose values may be fractions. Elementary rewrites them in the operators above.
	Over      // a / b, not rounded; it has no value where b is 0
	Pow       // a to the power b
	Factorial // 0 for a negative a
	Comb      // the ways to choose b of a things; 0 unless 0 <= b <= a
	PowMod    // a to the power b, modulo c; a negative b needs an a that has an inverse
	Term      // a Recur whose first terms and weights are expressions: see Following

	opCount
)

// MostCountedPrime is as far as a sieve can count primes within a judge's time.
const MostCountedPrime = 1 << 25

// Int returns the constant n.
func Int(n int64) *Node { return &Node{Op: Const, Int: n} }

// Bool returns a truth value that is always the same.
func Bool(holds bool) *Node {
	if holds {
		return Apply(Eq, Int(0), Int(0))
	}
	return Apply(Ne, Int(0), Int(0))
}

// Variable returns the variable of that name.
func Variable(name string) *Node { return &Node{Op: Var, Name: name} }

// Apply returns op applied to args.
func Apply(op Op, args ...*Node) *Node { return &Node{Op: op, Args: args} }

// Bind returns a Let, Map, Filter or First that binds name in body.
func Bind(op Op, name string, over, body *Node) *Node {
	return &Node{Op: op, Name: name, Args: []*Node{over, body}}
}

// Folded returns a Fold over list.
func Folded(acc string, initial *Node, name string, list, step *Node) *Node {
	return &Node{Op: Fold, Name: name, Acc: acc, Args: []*Node{list, initial, step}}
}

// Tabled returns a Lookup, Rank or In of x.
func Tabled(op Op, x *Node, table []int64) *Node {
	return &Node{Op: op, Args: []*Node{x}, Table: table}
}

// Called returns a call of the Func of that name.
func Called(name string, args ...*Node) *Node { return &Node{Op: Call, Name: name, Args: args} }

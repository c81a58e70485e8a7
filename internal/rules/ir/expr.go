package ir

import (
	"math"
	"math/bits"

	"github.com/dabiao/dabiao/internal/rules/builtin"
)

// An Op is the kind of an expression.
type Op int8

// The expressions. A truth is 0 or 1.
const (
	Const Op = iota // Value
	Ref             // Var
	Add
	Sub
	Mul
	Div      // rounds down; the divisor is not 0, and the result fits
	Mod      // has the sign of the divisor
	Quotient // rounds toward 0; only Divide makes it
	Shl      // by 0 to 63 places
	Shr      // the same; rounds down
	And
	Or
	Xor
	Min
	Max
	Less
	AtMost
	Equal
	Unequal
	Below   // Less, without signs: 0 <= a < b, for b that is not negative
	Both    // of two truths
	Either  // of two truths
	Select  // Args[1] if Args[0] is true, else Args[2]
	Sqrt    // the square root, rounded down, of a number below 2^52; of a larger one, that or 1 more
	Ones    // the count of one bits
	Zeros   // the count of trailing zero bits
	Load    // the signed integer of Value bytes at an address
	LoadRaw // the same, without a sign
	Peek    // Load, at an address of the process, where a single byte has no sign; only in an amd64.Program
	High    // the high word of the product without signs; only in an amd64.Program
	Host    // the result of a call out of the machine, with HostArgs arguments
)

// HostArgs is the number of arguments of Host.
const HostArgs = 5

// An Answerer answers Host.
type Answerer interface {
	Answer(args [HostArgs]int64) int64
}

// An Expr is an expression. It has no effect and cannot fail, except that the whole right side of a Set may be
// a load, a Host, or arithmetic with a Fault.
type Expr struct {
	Op        Op
	Args      []*Expr
	Value     int64
	Var       Var
	Area      Area  // of a Load, a LoadRaw or a Peek
	Low, High int64 // bounds on the result
	Fault     Fault // Add, Sub, Mul and Shl: if not 0, the result may overflow, and the function then gives up
}

// Int returns the constant n.
func Int[T int | int64](n T) *Expr {
	return &Expr{Op: Const, Value: int64(n), Low: int64(n), High: int64(n)}
}

// Bool returns the constant truth b.
func Bool(b bool) *Expr {
	if b {
		return Int(1)
	}
	return Int(0)
}

// Read returns the value of v.
func Read(v Var) *Expr { return &Expr{Op: Ref, Var: v, Low: math.MinInt64, High: math.MaxInt64} }

// Is reports whether e is the constant n.
func (e *Expr) Is(n int64) bool { return e.Op == Const && e.Value == n }

// Within returns e with the promise that it lies between low and high.
func (e *Expr) Within(low, high int64) *Expr {
	narrow := *e
	narrow.Low, narrow.High = max(e.Low, low), min(e.High, high)
	if narrow.Low > narrow.High {
		return e // no run gets here
	}
	return &narrow
}

// Binary returns an operation on a and b, with its bounds, and simplified where that is plain.
func Binary(op Op, a, b *Expr) *Expr { return Checked(op, a, b, 0) }

// Checked is Binary, but gives up with fault if the result overflows. It has no Fault where the bounds rule that out.
func Checked(op Op, a, b *Expr, fault Fault) *Expr {
	if a.Op == Const && b.Op != Const && commutes(op) {
		a, b = b, a
	}
	if simpler := simplify(op, a, b); simpler != nil {
		return simpler
	}
	e := &Expr{Op: op, Args: []*Expr{a, b}}
	var fits bool
	if e.Low, e.High, fits = bounds(op, a, b); !fits {
		e.Fault = fault
	} else if e.Low == e.High {
		return Int(e.Low)
	}
	return e
}

func commutes(op Op) bool {
	switch op {
	case Add, Mul, And, Or, Xor, Min, Max, Equal, Unequal, Both, Either:
		return true
	}
	return false
}

func simplify(op Op, a, b *Expr) *Expr {
	switch {
	case b.Is(0) && (op == Add || op == Sub || op == Shl || op == Shr || op == Or || op == Xor || op == Either),
		b.Is(1) && (op == Mul || op == Div || op == Both),
		b.Is(0) && op == Unequal && a.isTruth(), b.Is(1) && op == Equal && a.isTruth(),
		op == Min && a.High <= b.Low, op == Max && a.Low >= b.High, op == Mod && a.Low >= 0 && a.High < b.Low:
		return a
	case op == Min && b.High <= a.Low, op == Max && b.Low >= a.High:
		return b
	case op == Xor && b.Op == Const && a.Op == Xor && a.Args[1].Op == Const:
		return Binary(Xor, a.Args[0], Int(a.Args[1].Value^b.Value))
	case op == Sub && a.Op == Ref && b.Op == Ref && a.Var == b.Var:
		return Int(0)
	}
	return nil
}

func (e *Expr) isTruth() bool { return e.Low >= 0 && e.High <= 1 }

// Not returns whether e is 0.
func Not(e *Expr) *Expr {
	switch e.Op {
	case Less:
		return Binary(AtMost, e.Args[1], e.Args[0])
	case AtMost:
		return Binary(Less, e.Args[1], e.Args[0])
	case Equal:
		return Binary(Unequal, e.Args[0], e.Args[1])
	case Unequal:
		return Binary(Equal, e.Args[0], e.Args[1])
	case Both:
		return Binary(Either, Not(e.Args[0]), Not(e.Args[1]))
	case Either:
		return Binary(Both, Not(e.Args[0]), Not(e.Args[1]))
	}
	return Binary(Equal, e, Int(0))
}

// Choose returns a if the truth when holds, and otherwise b.
func Choose(when, a, b *Expr) *Expr {
	switch {
	case when.Is(1), a == b:
		return a
	case when.Is(0):
		return b
	}
	return &Expr{Op: Select, Args: []*Expr{when, a, b}, Low: min(a.Low, b.Low), High: max(a.High, b.High)}
}

// Unary returns Sqrt, Ones or Zeros of a.
func Unary(op Op, a *Expr) *Expr {
	e := &Expr{Op: op, Args: []*Expr{a}, High: 64}
	if op == Sqrt {
		e.High = int64(math.Sqrt(float64(max(a.High, 0))))
	}
	return e
}

// Memory returns a Load or a LoadRaw of width bytes.
func Memory(op Op, address *Expr, width int) *Expr {
	e := &Expr{Op: op, Args: []*Expr{address}, Value: int64(width)}
	if e.High = math.MaxInt64 >> (64 - 8*width); op == LoadRaw {
		e.High += e.High + 1
	} else {
		e.Low = -e.High - 1
	}
	return e
}

// bounds returns bounds on an operation, cut off at the ends of 64 bits, and whether none had to be.
func bounds(op Op, a, b *Expr) (low, high int64, fits bool) {
	switch op {
	case Add, Sub, Mul, Shl, Shr, Min, Max:
		return corners(op, a, b)
	case Div:
		if b.Low > 0 {
			return corners(op, a, b)
		} else if a.Low >= 0 && b.Low == 0 {
			return 0, a.High, true
		}
	case Mod:
		if a.Op == Const && b.Op == Const && b.Value > 0 {
			rest := a.Value % b.Value
			return rest + rest>>63&b.Value, rest + rest>>63&b.Value, true
		} else if b.Low >= 0 {
			return 0, max(b.High-1, 0), true
		}
	case And, Or, Xor:
		low, high = bitBounds(op, a, b)
		return low, high, true
	default:
		always, never := decide(op, a, b)
		return Bool(always).Value, Bool(!never).Value, true
	}
	return math.MinInt64, math.MaxInt64, true
}

// corners bounds an operation that is monotonic in each argument.
func corners(op Op, a, b *Expr) (low, high int64, fits bool) {
	low, high, fits = math.MaxInt64, math.MinInt64, true
	for _, x := range [...]int64{a.Low, a.High} {
		for _, y := range [...]int64{b.Low, b.High} {
			z, ok, negative := apply(op, x, y)
			if !ok {
				if z, fits = math.MaxInt64, false; negative {
					z = math.MinInt64
				}
			}
			low, high = min(low, z), max(high, z)
		}
	}
	return low, high, fits
}

// apply returns the result, whether it fits, and if not, whether the true one is negative.
func apply(op Op, x, y int64) (z int64, fits, negative bool) {
	places := min(max(y, 0), 63)
	switch op {
	case Add:
		return x + y, (x+y > x) == (y > 0), x < 0
	case Sub:
		return x - y, (x-y < x) == (y > 0), x < 0
	case Mul:
		z, fits = builtin.Multiply(x, y)
		return z, fits, x^y < 0
	case Shl:
		return x << places, x<<places>>places == x, x < 0
	case Shr:
		return x >> places, true, false
	case Min:
		return min(x, y), true, false
	case Max:
		return max(x, y), true, false
	}
	return x/y + (x%y)>>63, true, false // Div, by a positive y
}

func bitBounds(op Op, a, b *Expr) (low, high int64) {
	if a.Op == Const && b.Op == Const {
		z := map[Op]int64{And: a.Value & b.Value, Or: a.Value | b.Value, Xor: a.Value ^ b.Value}[op]
		return z, z
	}
	switch {
	case op == And && a.Low >= 0 && b.Low >= 0:
		return 0, min(a.High, b.High)
	case op == And && a.Low >= 0:
		return 0, a.High
	case op == And && b.Low >= 0:
		return 0, b.High
	case a.Low >= 0 && b.Low >= 0:
		return 0, math.MaxInt64 >> (63 - bits.Len64(uint64(a.High|b.High)))
	}
	return math.MinInt64, math.MaxInt64
}

// decide reports whether the bounds of a and b settle a truth.
func decide(op Op, a, b *Expr) (always, never bool) {
	same, apart := a.Low == b.High && a.High == b.Low, a.High < b.Low || b.High < a.Low
	switch op {
	case Less:
		return a.High < b.Low, a.Low >= b.High
	case AtMost:
		return a.High <= b.Low, a.Low > b.High
	case Equal:
		return same, apart
	case Unequal:
		return apart, same
	case Below:
		return a.Low >= 0 && a.High < b.Low, b.Is(0) || a.Op == Const && (a.Value < 0 || a.Value >= b.High)
	case Both:
		return a.Is(1) && b.Is(1), a.Is(0) || b.Is(0)
	}
	return a.Is(1) || b.Is(1), a.Is(0) && b.Is(0) // Either
}

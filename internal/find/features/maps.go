package features

import (
	"fmt"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
)

// each returns the operator that maps every item $x, with the number $2 at hand.
func each(name, family, body string, cost int, f func(x, k int64) int64) *operator {
	return &operator{
		name: name, family: family, text: "[" + body + " for $x in $1]", cost: cost, length: sameLength,
		apply: func(out, a, b []int64) []int64 {
			var k int64
			if b != nil {
				k = b[0]
			}
			for _, x := range a {
				out = append(out, f(x, k))
			}
			return out
		},
	}
}

// eachPlace returns the operator that maps every item $x with its place $i, from 0, among n.
func eachPlace(name, family, body string, cost int, f func(x, i, n int64) int64) *operator {
	return &operator{
		name: name, family: family, text: "[" + body + " for $i, $x in enumerate($1)]", cost: cost,
		length: sameLength, ordered: true,
		apply: func(out, a, _ []int64) []int64 {
			for i, x := range a {
				out = append(out, f(x, int64(i), int64(len(a))))
			}
			return out
		},
	}
}

// eachPair returns the operator that joins the items $x and $y of two lists of one length.
func eachPair(name, body string, cost int, f func(x, y int64) int64) *operator {
	return &operator{
		name: name, text: "[" + body + " for $x, $y in zip($1, $2)]", cost: cost, length: sameLength,
		apply: func(out, a, b []int64) []int64 {
			for i, x := range a[:min(len(a), len(b))] {
				out = append(out, f(x, b[i]))
			}
			return out
		},
	}
}

func unary(op law.Op) func(x, _ int64) int64 {
	f := law.Unary(op)
	return func(x, _ int64) int64 { y, _ := f(x); return y }
}

func binary(op law.Op) func(x, y int64) int64 {
	f := law.Binary(op)
	return func(x, y int64) int64 { z, _ := f(x, y); return z }
}

var div, mod = binary(law.Div), binary(law.Mod)

func remainderIs(r, m int64, cost int) *operator {
	return each(fmt.Sprintf("%d_mod_%d", r, m), fmt.Sprint("mod", m), fmt.Sprintf("int($x %% %d == %d)", m, r), cost,
		func(x, _ int64) int64 { return truth(mod(x, m) == r) })
}

func equalTo(c int64, cost int) *operator {
	return each(fmt.Sprint("is_", c), "is", fmt.Sprintf("int($x == %d)", c), cost, func(x, _ int64) int64 { return truth(x == c) })
}

func above(c int64, cost int) *operator {
	return each(fmt.Sprint("above_", c), "above", fmt.Sprintf("int($x > %d)", c), cost, func(x, _ int64) int64 { return truth(x > c) })
}

func (o *operator) named(name string) *operator { o.name = name; return o }

func modulo(m int64, cost int) *operator {
	return each(fmt.Sprint("mod_", m), "", fmt.Sprintf("$x %% %d", m), cost, func(x, _ int64) int64 { return mod(x, m) })
}

// maps change each item by itself.
var maps = []*operator{
	each("odd", "parity", "$x % 2", 1, func(x, _ int64) int64 { return x & 1 }),
	each("even", "parity", "1 - $x % 2", 1, func(x, _ int64) int64 { return 1 - x&1 }),
	above(1, 1).named("large"), above(0, 1).named("positive"), above(2, 3),
	equalTo(0, 1).named("zeros").forMasks(), equalTo(1, 1).named("ones"), equalTo(2, 3),
	each("negative", "above", "int($x < 0)", 1, func(x, _ int64) int64 { return truth(x < 0) }),
	each("less_1", "", "$x - 1", 2, func(x, _ int64) int64 { return x - 1 }),
	each("halves", "", "$x // 2", 2, func(x, _ int64) int64 { return x >> 1 }),
	each("odds", "kept", "$x * ($x % 2)", 2, func(x, _ int64) int64 { return x * (x & 1) }),
	each("evens", "kept", "$x * (1 - $x % 2)", 2, func(x, _ int64) int64 { return x * (1 - x&1) }),
	each("sizes", "", "abs($x)", 2, unary(law.Abs)),
	each("gains", "", "max($x, 0)", 2, func(x, _ int64) int64 { return max(x, 0) }),
	modulo(3, 2), modulo(4, 3), remainderIs(0, 3, 2), remainderIs(1, 3, 2), remainderIs(2, 3, 2),
	each("twos", "", "ctz(abs($x))", 3, unary(law.Ctz)),
	each("bits", "", "popcount(abs($x))", 3, unary(law.Popcount)),
	each("widths", "", "bit_length(abs($x))", 3, unary(law.BitLen)),
	each("factors", "", "len(prime_factors(abs($x)))", 3, unary(law.Omega)),
	eachPlace("excess", "", "$x - $i", 2, func(x, i, _ int64) int64 { return x - i }),
	eachPlace("in_place", "placed", "int($x == $i + 1)", 2, func(x, i, _ int64) int64 { return truth(x == i+1) }),
	eachPlace("in_mirror_place", "placed", "int($x == len($1) - $i)", 2, func(x, i, n int64) int64 { return truth(x == n-i) }),
	eachPlace("weighted", "", "$x * $i", 3, func(x, i, _ int64) int64 { return x * i }).forMasks(),
}

// hinted returns the maps and the cuts that a constant of the rules suggests.
func hinted(c int64) []*operator {
	return []*operator{
		equalTo(c, 2), above(c, 3), above(c-1, 3), modulo(c, 3), modulo(c+1, 3), firstFew(c), allButLast(c), allButLast(c - 1),
	}
}

// mapsWithNumber change each item by a number of the input. Those that divide need it positive.
var mapsWithNumber = []*operator{
	each("more", "side", "int($x > $2)", 1, func(x, k int64) int64 { return truth(x > k) }),
	each("less", "side", "int($x < $2)", 1, func(x, k int64) int64 { return truth(x < k) }),
	each("equal", "", "int($x == $2)", 1, func(x, k int64) int64 { return truth(x == k) }),
	each("at_least", "side", "int($x >= $2)", 2, func(x, k int64) int64 { return truth(x >= k) }),
	each("remainders", "", "$x % $2", 1, mod),
	each("remainders", "next", "$x % ($2 + 1)", 1, func(x, k int64) int64 { return mod(x, k+1) }),
	each("quotients", "", "$x // $2", 1, div),
	each("capped", "", "min($x, $2)", 2, binary(law.Min)),
	each("beyond", "", "$x - $2", 2, binary(law.Sub)),
	each("holders", "", "int($x ^ $2 < $x)", 2, func(x, k int64) int64 { return truth(x^k < x) }),
}

// withNumber are the operators that take a list and a number, and joins those that take two lists.
var withNumber, joins = slices.Concat(mapsWithNumber, cuts), slices.Concat(zips, merges)

// chosen keeps the items that a mask marks.
var chosen = &operator{name: "chosen", text: "[$x for $x, $y in zip($1, $2) if $y == 1]", cost: 1,
	apply: func(out, a, b []int64) []int64 {
		for i, x := range a[:min(len(a), len(b))] {
			if b[i] == 1 {
				out = append(out, x)
			}
		}
		return out
	}}

// zips join two lists item by item.
var zips = []*operator{
	chosen,
	eachPair("differences", "$x - $y", 1, binary(law.Sub)),
	eachPair("sums", "$x + $y", 1, binary(law.Add)),
	eachPair("products", "$x * $y", 1, binary(law.Mul)),
	eachPair("alike", "int($x == $y)", 1, func(x, y int64) int64 { return truth(x == y) }),
	eachPair("ahead", "int($x > $y)", 1, func(x, y int64) int64 { return truth(x > y) }),
	eachPair("lesser", "min($x, $y)", 2, binary(law.Min)),
	eachPair("greater", "max($x, $y)", 2, binary(law.Max)),
	eachPair("xors", "$x ^ $y", 2, binary(law.BitXor)),
	eachPair("quotients", "$x // $y", 2, div),
	eachPair("remainders", "$x % $y", 2, mod),
	eachPair("remainders", "$x % ($y + 1)", 2, func(x, y int64) int64 { return mod(x, y+1) }),
}

// divides reports whether the operator divides by its second argument.
func (o *operator) divides() bool { return o.name == "remainders" || o.name == "quotients" }

func (o *operator) isMap() bool { return o.length == sameLength && o.text[0] == '[' }

package features

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
)

func fold(name, text string, cost int, f func(a []int64) int64) *operator {
	return &operator{name: name, text: text, cost: cost, apply: func(out, a, _ []int64) []int64 { return append(out, f(a)) }}
}

// reduce joins the items. Like every fold, it gives 0 where there are too few.
func reduce(op law.Op) func([]int64) int64 {
	join := binary(op)
	return func(a []int64) (result int64) {
		for i, x := range a {
			if i == 0 && op != law.Gcd {
				result = x
			} else {
				result = join(result, x)
			}
		}
		return result
	}
}

func (o *operator) inOrder() *operator { o.ordered = true; return o }

func (o *operator) forMasks() *operator { o.takesMasks = true; return o }

func (o *operator) needing(items int, guarded string) *operator {
	o.needs, o.guarded = items, guarded
	return o
}

func (o *operator) of(family string) *operator { o.family = family; return o }

func item(name, index string, cost, needs int, place func(n int) int) *operator {
	return fold(name, "$1["+index+"]", cost, func(a []int64) int64 {
		if len(a) < needs {
			return 0
		}
		return a[place(len(a))]
	}).inOrder().forMasks().needing(needs, "item_or_zero($1, "+index+")")
}

var (
	count   = fold("count", "len($1)", 1, func(a []int64) int64 { return int64(len(a)) }).forMasks()
	sum     = fold("sum", "sum($1)", 1, reduce(law.Add)).forMasks()
	xor     = fold("xor", "xor($1)", 1, reduce(law.BitXor))
	largest = fold("max", "max($1)", 1, reduce(law.Max)).needing(1, "max_or_zero($1)").of("extreme")
	least   = fold("min", "min($1)", 1, reduce(law.Min)).needing(1, "min_or_zero($1)").of("extreme").forMasks()
	gcd     = fold("gcd", "gcd_of($1)", 2, reduce(law.Gcd))
	first   = item("first", "0", 1, 1, func(int) int { return 0 }).of("end")
	last    = item("last", "-1", 1, 1, func(n int) int { return n - 1 }).of("end")
)

// folds make a number of a list.
var folds = []*operator{
	count, sum, xor, largest, least, first, last, gcd,
	fold("lead", "alternating_sum($1)", 1, alternatingSum).inOrder().forMasks(),
	fold("before", "leading_zeros($1)", 1, leadingZeros).inOrder().forMasks().of("leading"),
	fold("leading", "leading_nonzeros($1)", 1, leadingNonzeros).inOrder().forMasks(),
	fold("place_of_min", "place_of_least($1)", 2, placeOf(slices.Min)).inOrder().of("place"),
	fold("place_of_max", "place_of_greatest($1)", 2, placeOf(slices.Max)).inOrder().of("place"),
	item("second", "1", 1, 2, func(int) int { return 1 }).of("next"),
	item("second_last", "-2", 2, 2, func(n int) int { return n - 2 }).of("next"),
	item("third", "2", 2, 3, func(int) int { return 2 }),
	item("middle", "len($1) // 2", 2, 1, func(n int) int { return n / 2 }),
	fold("mex", "mex($1)", 2, func(a []int64) int64 { return mexFrom(a, 0) }),
	fold("mex", "mex([0] + list($1))", 2, func(a []int64) int64 { return mexFrom(a, 1) }),
	fold("or", "or_of($1)", 3, reduce(law.BitOr)),
	fold("inversions", "count_inversions($1)", 3, inversions).inOrder().forMasks(),
}

// ownNumbers are the folds with which a list's own items are compared.
var ownNumbers = []*operator{least, largest, xor, gcd, first}

// lookUp takes the item at a place that counts from 1, and that the limits keep within the list.
var lookUp = &operator{name: "at", text: "$1[$2 - 1]", cost: 0, ordered: true,
	apply: func(out, a, k []int64) []int64 {
		if k[0] > int64(len(a)) || len(a) == 0 {
			return append(out, 0)
		}
		return append(out, a[max(k[0], 1)-1])
	}}

// contrasts set two features that mirror each other side by side.
var contrasts = []*operator{
	difference, total, contrast("lesser", "min($1, $2)", law.Min), contrast("greater", "max($1, $2)", law.Max),
	nimSum,
}

var (
	difference = contrast("difference", "($1 - $2)", law.Sub)
	total      = contrast("total", "($1 + $2)", law.Add)
	nimSum     = contrast("nim_sum", "($1 ^ $2)", law.BitXor)
)

func contrast(name, text string, op law.Op) *operator {
	join := binary(op)
	return &operator{name: name, text: text, cost: 1, joins: op,
		apply: func(out, a, b []int64) []int64 { return append(out, join(a[0], b[0])) }}
}

func alternatingSum(a []int64) (sum int64) {
	for _, x := range slices.Backward(a) {
		sum = x - sum
	}
	return sum
}

func leadingZeros(a []int64) int64 {
	if i := slices.IndexFunc(a, func(x int64) bool { return x != 0 }); i >= 0 {
		return int64(i)
	}
	return int64(len(a))
}

func leadingNonzeros(a []int64) int64 {
	if i := slices.Index(a, 0); i >= 0 {
		return int64(i)
	}
	return int64(len(a))
}

func placeOf(extreme func([]int64) int64) func([]int64) int64 {
	return func(a []int64) int64 {
		if len(a) == 0 {
			return 0
		}
		return int64(slices.Index(a, extreme(a)))
	}
}

func mexFrom(a []int64, missing int64) int64 {
	for slices.Contains(a, missing) {
		missing++
	}
	return missing
}

func inversions(a []int64) (count int64) {
	for i, x := range a {
		for _, y := range a[:i] {
			count += truth(y > x)
		}
	}
	return count
}

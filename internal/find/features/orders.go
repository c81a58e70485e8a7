package features

import (
	"fmt"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
)

// orders rearrange, cut or condense a list.
var orders = []*operator{
	sorting("rising", "sorted($1)", slices.Sort),
	sorting("falling", "sorted($1, reverse = True)", func(xs []int64) { slices.Sort(xs); slices.Reverse(xs) }),
	{name: "reversed", text: "$1[::-1]", cost: 1, ordered: true, picks: true, permutes: true, takesMasks: true,
		length: sameLength, apply: inPlace(slices.Reverse)},
	picking("even_places", "places", "$1[::2]", 1, notEmptied, everyOther(0)),
	picking("odd_places", "places", "$1[1::2]", 1, anyLength, everyOther(1)),
	picking("from_the_end", "places", "$1[::-2]", 1, notEmptied, everyOtherFromEnd),
	picking("left", "half", "$1[:len($1) // 2]", 2, anyLength, cut(func(n int) (int, int) { return 0, n / 2 })),
	picking("right", "half", "$1[len($1) // 2:]", 2, notEmptied, cut(func(n int) (int, int) { return n / 2, n })),
	picking("middles", "", "$1[(len($1) - 1) // 2:len($1) // 2 + 1]", 2, notEmptied, cut(func(n int) (int, int) { return (n - 1) / 2, min(n/2+1, n) })),
	picking("tail", "rest", "$1[1:]", 2, anyLength, cut(func(n int) (int, int) { return min(n, 1), n })),
	picking("front", "rest", "$1[:-1]", 2, anyLength, cut(func(n int) (int, int) { return 0, max(n-1, 0) })),

	{name: "distinct", text: "distinct($1)", cost: 2, sorts: true, shortens: true, length: notEmptied, apply: distinct},
	{name: "repeats", text: "multiplicities($1)", cost: 1, sorts: true, length: notEmptied, apply: multiplicities},
	{name: "singles", text: "occurring_once($1)", cost: 2, sorts: true, apply: occurring(func(times int) bool { return times == 1 })},
	{name: "unpaired", text: "unpaired_items($1)", cost: 2, sorts: true, apply: occurring(func(times int) bool { return times%2 == 1 })},
	{name: "bit_counts", text: "counts_by_bit($1)", cost: 2, sorts: true, apply: bitCounts},
	{name: "spaces", text: "free_cells_before($1)", cost: 2, sorts: true, length: sameLength, apply: spaces},

	scanning("runs", "lengths_of_runs($1)", 2, runs).forMasks(),
	scanning("blocks", "lengths_of_blocks($1)", 1, blocks).forMasks(),
	scanning("places", "[$i for $i, $x in enumerate($1) if $x != 0]", 2, places).forMasks(),
	scanning("mismatches", "mismatches_with_reverse($1)", 1, mismatches).forMasks(),
	scanning("core", "without_matching_ends($1)", 2, core).forMasks().shortening(),
	scanning("uncancelled", "after_cancelling_pairs($1)", 2, uncancelled).forMasks().shortening(),
	scanning("spans", "[$y - $x for $x, $y in zip($1, $1[len($1) // 2:])]", 2, spans),
	scanning("gaps", "differences($1)", 1, differences).forMasks(),
	scanning("steps", "differences([0] + list($1))", 2,
		func(out, a, _ []int64) []int64 { return differences(append(out, a[:min(len(a), 1)]...), a, nil) }),
	ofNeighbours("pair_sums", "$x + $y", law.Add),
	ofNeighbours("pair_minima", "min($x, $y)", law.Min),
	ofNeighbours("pair_maxima", "max($x, $y)", law.Max),
	running("sums", 2, law.Add).forMasks(),
	running("xors", 3, law.BitXor),
	running("maxima", 3, law.Max),
	running("minima", 3, law.Min),
	records("highs", "maxima", law.Max),
	records("lows", "minima", law.Min),
}

// cuts take parts of a list, by a number.
var cuts = []*operator{
	picking("first_few", "few", "$1[:max($2, 0)]", 2, anyLength,
		func(out, a, k []int64) []int64 { return append(out, a[:within(k[0], len(a))]...) }),
	picking("past_few", "few", "$1[max($2, 0):]", 2, anyLength,
		func(out, a, k []int64) []int64 { return append(out, a[within(k[0], len(a)):]...) }),
	scanning("windows", "sums_of_windows($1, $2)", 2, windows).forMasks(),
}

// merges make one list of two, whatever their lengths.
var merges = []*operator{
	{name: "merged", text: "sorted(list($1) + list($2))", cost: 1, sorts: true, length: notEmptied,
		apply: func(out, a, b []int64) []int64 { return inPlace(slices.Sort)(out, slices.Concat(a, b), nil) }},
	{name: "common", text: "sorted(set($1) & set($2))", cost: 2, sorts: true, apply: func(out, a, b []int64) []int64 {
		return distinct(out, slices.DeleteFunc(slices.Clone(a), func(x int64) bool { return !slices.Contains(b, x) }), nil)
	}},
}

func firstFew(k int64) *operator {
	return picking("first_few", "", fmt.Sprintf("$1[:%d]", k), 2, notEmptied, cut(func(n int) (int, int) { return 0, within(k, n) }))
}

func allButLast(k int64) *operator {
	return picking("front", "", fmt.Sprintf("$1[:-%d]", k), 2, anyLength, cut(func(n int) (int, int) { return 0, n - within(k, n) }))
}

func within(k int64, n int) int { return int(min(max(k, 0), int64(n))) }

func inPlace(change func([]int64)) func(out, a, _ []int64) []int64 {
	return func(out, a, _ []int64) []int64 {
		out = append(out, a...)
		change(out[len(out)-len(a):])
		return out
	}
}

func cut(ends func(n int) (from, to int)) func(out, a, _ []int64) []int64 {
	return func(out, a, _ []int64) []int64 {
		from, to := ends(len(a))
		return append(out, a[from:to]...)
	}
}

func everyOther(from int) func(out, a, _ []int64) []int64 {
	return func(out, a, _ []int64) []int64 {
		for i := from; i < len(a); i += 2 {
			out = append(out, a[i])
		}
		return out
	}
}

func everyOtherFromEnd(out, a, _ []int64) []int64 {
	for i := len(a) - 1; i >= 0; i -= 2 {
		out = append(out, a[i])
	}
	return out
}

func (o *operator) shortening() *operator { o.shortens = true; return o }

func sorting(name, text string, sort func([]int64)) *operator {
	return &operator{name: name, family: "sorted", text: text, cost: 1, sorts: true, permutes: true, length: sameLength, apply: inPlace(sort)}
}

func picking(name, family, text string, cost int, length length, apply func(out, a, k []int64) []int64) *operator {
	o := scanning(name, text, cost, apply).of(family).forMasks()
	o.length, o.picks = length, true
	return o
}

func scanning(name, text string, cost int, apply func(out, a, k []int64) []int64) *operator {
	return &operator{name: name, text: text, cost: cost, ordered: true, apply: apply}
}

func ofNeighbours(name, body string, op law.Op) *operator {
	join := binary(op)
	return scanning(name, "["+body+" for $x, $y in zip($1, $1[1:])]", 3, func(out, a, _ []int64) []int64 {
		for i := 1; i < len(a); i++ {
			out = append(out, join(a[i-1], a[i]))
		}
		return out
	})
}

func running(name string, cost int, op law.Op) *operator {
	join := binary(op)
	o := scanning(name, "running_"+name+"($1)", cost, inPlace(func(xs []int64) {
		for i := 1; i < len(xs); i++ {
			xs[i] = join(xs[i-1], xs[i])
		}
	}))
	o.length = sameLength
	return o
}

// records marks the items that no earlier one beats.
func records(name, extremes string, op law.Op) *operator {
	join := binary(op)
	o := scanning(name, "[int($x == $y) for $x, $y in zip($1, running_"+extremes+"($1))]", 2, inPlace(func(xs []int64) {
		var best int64
		for i, x := range xs {
			if best = join(best, x); i == 0 {
				best = x
			}
			xs[i] = truth(x == best)
		}
	})).of("records")
	o.length = sameLength
	return o
}

func windows(out, a, k []int64) []int64 {
	width, sum := max(within(k[0], len(a)), 1), int64(0)
	for i, x := range a {
		if sum += x; i+1 >= width {
			out, sum = append(out, sum), sum-a[i+1-width]
		}
	}
	return out
}

func bitCounts(out, a, _ []int64) []int64 {
	from := len(out)
	for _, x := range a {
		for place, rest := from, max(x, 0); rest > 0; place, rest = place+1, rest>>1 {
			if place == len(out) {
				out = append(out, 0)
			}
			out[place] += rest & 1
		}
	}
	return out
}

// spaces takes the items for cells of a row that starts at 1, and gives the free stretch before each.
func spaces(out, a, _ []int64) []int64 {
	out, before := inPlace(slices.Sort)(out, a, nil), int64(0)
	for i := len(out) - len(a); i < len(out); i++ {
		out[i], before = out[i]-before-1, out[i]
	}
	return out
}

func distinct(out, a, _ []int64) []int64 {
	out = inPlace(slices.Sort)(out, a, nil)
	from := len(out) - len(a)
	return out[:from+len(slices.Compact(out[from:]))]
}

// occurring keeps once each value whose count is wanted, from the least up.
func occurring(wanted func(times int) bool) func(out, a, _ []int64) []int64 {
	return func(out, a, _ []int64) []int64 {
		sorted := inPlace(slices.Sort)(out, a, nil)
		out, a = sorted[:len(out)], sorted[len(out):]
		for from, to := 0, 0; from < len(a); from = to {
			for to < len(a) && a[to] == a[from] {
				to++
			}
			if wanted(to - from) {
				out = append(out, a[from])
			}
		}
		return out
	}
}

// multiplicities writes the runs over the sorted items, each of which it has read by then.
func multiplicities(out, a, _ []int64) []int64 {
	sorted := inPlace(slices.Sort)(out, a, nil)
	return runs(sorted[:len(out)], sorted[len(out):], nil)
}

func runs(out, a, _ []int64) []int64 {
	for from, to := 0, 0; from < len(a); from = to {
		for to < len(a) && a[to] == a[from] {
			to++
		}
		out = append(out, int64(to-from))
	}
	return out
}

// blocks gives the lengths of the stretches without a 0.
func blocks(out, a, _ []int64) []int64 {
	for i, x := range a {
		if x != 0 && (i == 0 || a[i-1] == 0) {
			out = append(out, 1)
		} else if x != 0 {
			out[len(out)-1]++
		}
	}
	return out
}

func differences(out, a, _ []int64) []int64 {
	for i := 1; i < len(a); i++ {
		out = append(out, a[i]-a[i-1])
	}
	return out
}

func places(out, a, _ []int64) []int64 {
	for i, x := range a {
		if x != 0 {
			out = append(out, int64(i))
		}
	}
	return out
}

func mismatches(out, a, _ []int64) []int64 {
	for i := range len(a) / 2 {
		out = append(out, truth(a[i] != a[len(a)-1-i]))
	}
	return out
}

func core(out, a, _ []int64) []int64 {
	for len(a) > 1 && a[0] == a[len(a)-1] {
		a = a[1 : len(a)-1]
	}
	return append(out, a...)
}

func uncancelled(out, a, _ []int64) []int64 {
	bottom := len(out)
	for _, x := range a {
		if len(out) > bottom && out[len(out)-1] == x {
			out = out[:len(out)-1]
		} else {
			out = append(out, x)
		}
	}
	return out
}

func spans(out, a, _ []int64) []int64 {
	for i, y := range a[len(a)/2:] {
		out = append(out, y-a[i])
	}
	return out
}

package features

import "slices"

// orders rearrange, cut or condense a list.
var orders = []*operator{
	{name: "rising", family: "sorted", text: "sorted($1)", cost: 1, sorts: true, length: sameLength, apply: inPlace(slices.Sort)},
	{name: "falling", family: "sorted", text: "sorted($1, reverse = True)", cost: 1, sorts: true, length: sameLength,
		apply: inPlace(func(xs []int64) { slices.Sort(xs); slices.Reverse(xs) })},
	{name: "reversed", text: "$1[::-1]", cost: 1, ordered: true, length: sameLength, apply: inPlace(slices.Reverse)},
	{name: "even_places", family: "places", text: "$1[::2]", cost: 1, ordered: true, length: notEmptied, apply: everyOther(0)},
	{name: "odd_places", family: "places", text: "$1[1::2]", cost: 1, ordered: true, apply: everyOther(1)},
	{name: "distinct", text: "distinct($1)", cost: 2, sorts: true, length: notEmptied, apply: distinct},
	{name: "repeats", text: "multiplicities($1)", cost: 1, sorts: true, length: notEmptied, apply: multiplicities},
	{name: "runs", text: "lengths_of_runs($1)", cost: 2, ordered: true, length: notEmptied, apply: runs},
	{name: "blocks", text: "lengths_of_blocks($1)", cost: 1, ordered: true, apply: blocks},
	{name: "gaps", text: "differences($1)", cost: 1, ordered: true, apply: differences},
	{name: "steps", text: "differences([0] + list($1))", cost: 2, ordered: true, length: sameLength,
		apply: func(out, a, _ []int64) []int64 { return differences(append(out, a[:min(len(a), 1)]...), a, nil) }},
	{name: "left", family: "half", text: "$1[:len($1) // 2]", cost: 2, ordered: true, apply: cut(func(n int) (int, int) { return 0, n / 2 })},
	{name: "right", family: "half", text: "$1[len($1) // 2:]", cost: 2, ordered: true, length: notEmptied,
		apply: cut(func(n int) (int, int) { return n / 2, n })},
	{name: "tail", family: "rest", text: "$1[1:]", cost: 2, ordered: true, apply: cut(func(n int) (int, int) { return min(n, 1), n })},
	{name: "front", family: "rest", text: "$1[:-1]", cost: 2, ordered: true, apply: cut(func(n int) (int, int) { return 0, max(n-1, 0) })},
	{name: "places", text: "[$i for $i, $x in enumerate($1) if $x != 0]", cost: 2, ordered: true, apply: places},
	{name: "mismatches", text: "mismatches_with_reverse($1)", cost: 1, ordered: true, apply: mismatches},
	{name: "core", text: "without_matching_ends($1)", cost: 2, ordered: true, apply: core},
	{name: "uncancelled", text: "after_cancelling_pairs($1)", cost: 2, ordered: true, apply: uncancelled},
	{name: "spans", text: "[$y - $x for $x, $y in zip($1, $1[len($1) // 2:])]", cost: 3, ordered: true, length: notEmptied, apply: spans},
	running("sums", 2, func(x, y int64) int64 { return x + y }),
	running("xors", 3, func(x, y int64) int64 { return x ^ y }),
	running("maxima", 3, func(x, y int64) int64 { return max(x, y) }),
	running("minima", 3, func(x, y int64) int64 { return min(x, y) }),
}

// cuts take part of a list, by a number.
var cuts = []*operator{
	{name: "first_few", family: "few", text: "$1[:max($2, 0)]", cost: 2, ordered: true,
		apply: func(out, a, k []int64) []int64 { return append(out, a[:within(k[0], len(a))]...) }},
	{name: "past_few", family: "few", text: "$1[max($2, 0):]", cost: 2, ordered: true,
		apply: func(out, a, k []int64) []int64 { return append(out, a[within(k[0], len(a)):]...) }},
}

// merges make one list of two, whatever their lengths.
var merges = []*operator{
	{name: "merged", text: "sorted(list($1) + list($2))", cost: 1, sorts: true, length: notEmptied,
		apply: func(out, a, b []int64) []int64 { return inPlace(slices.Sort)(out, slices.Concat(a, b), nil) }},
	{name: "common", text: "sorted(set($1) & set($2))", cost: 2, sorts: true, apply: func(out, a, b []int64) []int64 {
		return distinct(out, slices.DeleteFunc(slices.Clone(a), func(x int64) bool { return !slices.Contains(b, x) }), nil)
	}},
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

func running(name string, cost int, join func(x, y int64) int64) *operator {
	return &operator{
		name: name, text: "running_" + name + "($1)", cost: cost, ordered: true, length: sameLength,
		apply: inPlace(func(xs []int64) {
			for i := 1; i < len(xs); i++ {
				xs[i] = join(xs[i-1], xs[i])
			}
		}),
	}
}

func distinct(out, a, _ []int64) []int64 {
	out = inPlace(slices.Sort)(out, a, nil)
	from := len(out) - len(a)
	return out[:from+len(slices.Compact(out[from:]))]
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

package counts

import (
	"slices"
	"sync"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
)

// findStepwise finds a law for the differences or the ratios of a line, or for the line over n!.
func findStepwise(t *table, depth int) (found []formula) {
	if t.arity != 1 {
		return nil
	}
	for _, way := range []struct {
		join, undo law.Op
		with       string
		said       story.Phrase
	}{
		{law.Add, law.Sub, "f(n - 1)", story.Say("the differences of the values have a law")},
		{law.Mul, law.Over, "f(n - 1)", story.Say("the ratios of the values have a law")},
		{law.Mul, law.Over, "factorial(n)", story.Say("the values over n! have a law")},
		{law.Mul, law.Over, "n", story.Say("the values over n have a law")},
	} {
		with := expr(way.with)
		rest, ok := t.changed(func(p point, value int64) (int64, bool) {
			known, defined := t.residue(with, p)
			left, ok := t.combine(way.undo, value, known)
			return left, defined && ok
		}).best(depth)
		if !ok {
			continue
		}
		if f, ok := t.settle(told(joined(way.join, with, rest.body), story.Tell(story.Say("Transform"), way.said), rest)); ok {
			found = append(found, f)
		}
	}
	return found
}

// A transform states the values as a sum of those of another line, called self, at numbers up to their own.
type transform struct {
	sum  *law.Node
	from int64 // the least number that it reads
	said story.Phrase
	only int // the one count of numbers for which it is tried, if any
}

var transforms = sync.OnceValue(func() []transform {
	binomial := story.Say("the values are binomial sums of simpler ones")
	quotients := story.Say("the values are sums of simpler ones at n // d")
	return []transform{
		{sum: overQuotients(1, "f(A)", "A"), from: 1, said: quotients},
		{sum: overQuotients(1, "f(A)", "totient_sum(A)"), from: 1, said: quotients, only: 1},
		{sum: overQuotients(1, "f(A)", "moebius_sum(A)"), from: 1, said: quotients},
		{sum: overDivisors("f(A)"), from: 1, said: story.Say("the values are sums of simpler ones at the divisors")},
		{sum: expr("A / n", overDivisors("totient(B) * f(A)")), from: 1, said: story.Say("the values count cycles up to rotation, as in Burnside's lemma")},
		{sum: overDivisors("moebius(B) * f(A)"), from: 1, said: story.Say("the sums of the values at the divisors have a law")},
		{sum: expr("sum([comb(n, i) * f(i) for i in range(1, n + 1)])"), from: 1, said: binomial},
		{sum: expr("sum([comb(n, i) * f(i) for i in range(0, n + 1)])"), said: binomial},
		{sum: expr("sum([(1 - (n - i) % 2 * 2) * comb(n, i) * f(i) for i in range(1, n + 1)])"), from: 1,
			said: story.Say("the values come of simpler ones by inclusion and exclusion")},
		{sum: expr("sum([(1 - (n - i) % 2 * 2) * comb(n, i) * f(i) for i in range(1, n + 1)]) / factorial(n)"), from: 1,
			said: story.Say("the values come of simpler ones by inclusion and exclusion"), only: 2},
		{sum: expr("sum([f(i) for i in range(1, n + 1)])"), from: 1, said: story.Say("the differences of the values have a law"), only: 2},
	}
})

// findTransform undoes each transform along each number, and looks for a law of the result.
func findTransform(t *table, depth int) (found []formula) {
	for _, way := range transforms() {
		find := func(t *table, _ []point) (formula, bool) { return t.transformed(way, depth) }
		if t.arity == 2 {
			find = func(t *table, _ []point) (formula, bool) {
				return t.eitherWay(nil, func(t *table, _ []point) (formula, bool) { return t.transformed(way, depth) })
			}
		}
		if t.arity > 2 || t.made == byTransform || way.only == 3-t.arity || t.isContent(found) {
			continue
		}
		if f, ok := find(t, nil); ok {
			found = append(found, f)
		}
	}
	return found
}

func (t *table) transformed(way transform, depth int) (formula, bool) {
	const fewest = 5
	source := t.undone(way)
	if source.len() < fewest || t.low[0] > way.from {
		return formula{}, false
	}
	source.made = byTransform
	inner, ok := source.best(depth)
	if !ok {
		return formula{}, false
	}
	call := source.function(inner)
	body := withCalls(way.sum, self, func(args ...*law.Node) *law.Node { return call(append(args, variables(t.arity)[1:]...)...) })
	return t.settle(told(body, story.Tell(story.Say("Transform"), way.said), inner, formula{bits: choiceBits}))
}

// undone returns the table of which t is a transform. Each of its values is the one unknown in a linear equation.
// Above the diagonal of a triangle there are zeros.
func (t *table) undone(way transform) *table {
	const longest = 64
	source := t.newTable(t.arity, t.limit)
	source.low, source.triangle = point{way.from, t.low[1]}, max(t.triangle, 0)
	points := slices.DeleteFunc(slices.Clone(t.points), func(p point) bool { return p[0] < way.from || p[0] > longest })
	slices.SortStableFunc(points, func(p, q point) int { return int(p[0] - q[0]) })
	for _, p := range points {
		given := func(own int64) (int64, bool) {
			r := reader{source, p, &own}
			return r.residue(way.sum, &p)
		}
		without, defined := given(0)
		with, _ := given(1)
		if value, ok := t.over(t.sub(t.values[t.places[p]], without), t.sub(with, without)); defined && ok {
			source.put(p, value)
		}
	}
	// Back to the order of t, which has the simplest first.
	return t.changed(func(p point, _ int64) (int64, bool) { return source.value(p) })
}

package counts

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
)

const (
	// mostExceptions bounds the first values of a line that are listed, those that start a recurrence included.
	mostExceptions = 120
	// In a grid, so many rows along each low edge may have their own formulas, and so many points near the corner.
	edgeRows, mostOddPoints, cornerReach = 2, 3, 5
)

// settle turns a relation, which may call self, into a formula for all the values. That lists those before it holds.
func (t *table) settle(relation formula) (formula, bool) {
	patch := t.withEdges
	if t.arity == 1 {
		patch = t.withFirstValues
	}
	f, ok := patch(relation)
	if !ok || !isRecursive(f.body) {
		return f, ok
	}
	if t.arity == 2 {
		f.body = expr("0 if A else B", t.outside(), f.body)
	}
	f.body = t.define(names[:t.arity], f.body, memoFor(f.body))(variables(t.arity)...)
	return f, min(t.low[0], t.low[1]) >= 0
}

// memoFor says how a recurrence keeps its results: all of them, unless it only ever divides its number.
func memoFor(body *law.Node) law.Memo {
	calls, divides, loops := 0, true, false
	law.Walk(body, func(n *law.Node) {
		if loops = loops || n.Op == law.SumOf; n.Op == law.Call && n.Name == self {
			calls, divides = calls+1, divides && slices.ContainsFunc(n.Args, func(arg *law.Node) bool {
				term, _ := law.Offset(arg)
				return term.Op == law.Div
			})
		}
	})
	switch {
	case !divides:
		return law.Filled
	case calls > 1 || loops:
		return law.Cached
	}
	return law.Afresh
}

func (t *table) misfits(n *law.Node, i int) bool {
	t.budget.Spend(unitsPerTerm * 4)
	value, ok := t.residue(n, t.points[i])
	return !ok || value != t.values[i]
}

func (t *table) withFirstValues(f formula) (formula, bool) {
	const longestChecked = 256 // for a relation that reads all the values before it; the law meets the rest later
	count := t.len()
	if law.Walk(f.body, func(n *law.Node) {
		if n.Op == law.SumOf {
			count = min(count, longestChecked)
		}
	}); t.budget.Err() != nil {
		return f, false
	}
	for count > 0 && !t.misfits(f.body, count-1) {
		count--
	}
	if count == 0 {
		return f, true
	}
	end := t.points[count-1][0] + 1
	if count >= t.len()-1 || end-t.low[0] > mostExceptions || t.mayRecur(f.body, count) {
		return f, false
	}
	from, first, bits := t.low[0], []int64(nil), 0.0
	if 0 < from && from < 4 && count > 1 {
		from = 0 // a table of results is filled from there
	}
	for n := from; n < end; n++ {
		value, known := t.value(point{n})
		if first = append(first, value); known {
			bits += t.valueBits(value)
		}
	}
	if f.bits += bits; !isRecursive(f.body) {
		f.excepted += bits
	}
	index := law.Plus(variable(0), -from)
	if from > 0 {
		index = expr("max(A, 0)", index)
	}
	listed, ok := t.listed(index, first)
	f.body, f.bits = expr("A if n < B else C", listed, end, f.body), f.bits+1
	return f, ok
}

// mayRecur reports whether the misfits among the first values lie so far apart that the table may end before the next.
func (t *table) mayRecur(body *law.Node, count int) bool {
	const gapsToWait, closeGap = 8, 2
	gap, widest := 0, 0
	for i := range count {
		if gap++; t.misfits(body, i) {
			gap, widest = 0, max(widest, gap)
		}
	}
	return widest > closeGap+1 && t.len()-count < gapsToWait*widest
}

// listed returns the value at an index among some.
func (r ring) listed(index *law.Node, values []int64) (*law.Node, bool) {
	above, below, ok := r.integers(values)
	if slices.Min(above) == slices.Max(above) {
		return over(law.Int(above[0]), below), ok
	}
	return over(law.Tabled(law.Lookup, index, above), below), ok
}

func (t *table) withEdges(f formula) (formula, bool) {
	var odd []point
	for i, p := range slices.Backward(t.points) {
		if !t.misfits(f.body, i) {
			continue
		}
		if nearest, reach := t.fromEdges(p); nearest >= edgeRows && reach > cornerReach {
			return f, false
		}
		odd = append(odd, p)
	}
	for row := int64(edgeRows - 1); row >= 0 && len(odd) < t.len(); row-- {
		for axis := range t.arity {
			edge := t.low[axis] + row
			if !slices.ContainsFunc(odd, func(p point) bool { return p[axis] == edge && t.needsEdge(p, axis, odd) }) {
				continue
			}
			own, ok := t.slice(axis, edge)
			if !ok || own.bits > max(plainestBits, t.where(expr("A == B", variable(axis), edge)).bits()*3/4) {
				return f, false
			}
			odd = slices.DeleteFunc(odd, func(p point) bool { return p[axis] == edge })
			f.body, f.bits = expr("A if B == C else D", own.body, variable(axis), edge, f.body), f.bits+own.bits
		}
	}
	for _, p := range odd[:min(len(odd), mostOddPoints)] {
		value, _ := t.value(p)
		listed, ok := t.listed(nil, []int64{value})
		if !ok {
			return f, false
		}
		f.body, f.bits = expr("A if B else C", listed, t.isAt(p), f.body), f.bits+t.valueBits(value)+choiceBits
	}
	return f, len(odd) <= min(mostOddPoints, t.len()/4)
}

// needsEdge reports whether p is too far from the corner to be an exception by itself, and no lower edge holds it.
func (t *table) needsEdge(p point, axis int, odd []point) bool {
	nearest, reach := t.fromEdges(p)
	return p[axis]-t.low[axis] == nearest && (reach > cornerReach || reach > 2*nearest+1 && len(odd) > mostOddPoints)
}

// fromEdges returns how far p is from the nearest low edge, and from the corner.
func (t *table) fromEdges(p point) (nearest, reach int64) {
	nearest = mostExceptions
	for axis := range t.arity {
		nearest, reach = min(nearest, p[axis]-t.low[axis]), reach+p[axis]-t.low[axis]
	}
	return nearest, reach
}

func (t *table) isAt(p point) *law.Node {
	condition := expr("n == A", p[0])
	for axis := 1; axis < t.arity; axis++ {
		condition = expr("A and B == C", condition, variable(axis), p[axis])
	}
	return condition
}

// slice returns a formula for the values at which one number is fixed, in the other numbers.
func (t *table) slice(axis int, fixed int64) (formula, bool) {
	return t.where(expr("A == B", variable(axis), fixed)).bestIn(0, slices.Delete(variables(t.arity), axis, axis+1)...)
}

// bestIn returns the shortest formula that gives the values from some other numbers.
func (t *table) bestIn(depth int, numbers ...*law.Node) (formula, bool) {
	seen, ok := t.seenAs(numbers...)
	if !ok {
		return formula{}, false
	}
	f, ok := seen.best(depth)
	if !ok {
		return f, false
	}
	if slices.ContainsFunc(numbers, func(n *law.Node) bool { return n.Op != law.Var }) {
		f.body = seen.function(f)(numbers...)
	} else {
		f.body = at(f.body, numbers...)
	}
	return f, true
}

package features

import (
	"cmp"
	"slices"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// dearest ends the enumeration where the input is so plain that new features run out.
	dearest = 9
	// dearestMirror is the dearest number that is set beside its mirror images, and mostMirrors the most of those.
	dearestMirror, mostMirrors = 5, 5
	// mostKeptItems bounds the lists that are kept to build on: 80 MB of them.
	mostKeptItems = 10_000_000
	// itemsPerUnit is how many items an operator handles in one unit of work.
	itemsPerUnit = 3
)

// A Visitor is shown a feature with its values, which it must not keep. It returns how promising they are.
type Visitor func(*Feature, Column) float64

// An enumerator makes features in order of cost, and keeps one of those that are equal on its cases.
type enumerator struct {
	Input
	budget *work.Budget
	cases  []problem.Case
	visit  Visitor

	views          []*Feature
	parameters     []*Feature              // the numbers that the items of a list are held against
	lists, numbers [dearest + 3][]*Feature // by cost
	mirrors        map[string][]*Feature
	seen           map[uint64]bool
	kept           int
	bestPromise    float64
	scratch        [2]Column // for a number, and for the list that is being folded
}

// Enumerate visits the numbers and the lists that the cases have, cheapest first, as many as the budget allows.
// Of the lists of one cost, it builds first on those whose numbers were the most promising. With the last of the
// budget it follows those alone, whatever their cost.
func Enumerate(b *work.Budget, input Input, cases []problem.Case, visit Visitor) {
	e := &enumerator{
		Input: input, budget: b.Share(b.Left() * 3 / 4), cases: cases, visit: visit, mirrors: map[string][]*Feature{}, seen: map[uint64]bool{},
	}
	e.addViews()
	unary := slices.Concat(orders, maps)
	for _, hint := range input.Hints {
		unary = append(unary, hinted(hint)...)
	}
	e.admitViews(1, false)
	e.findParameters()
	for cost := 1; cost < dearest; cost++ {
		// A list is folded as soon as it is made, so these numbers are of the next cost.
		e.admitViews(cost+1, false)
		e.addContrasts(cost + 1)
		for _, list := range slices.Concat(e.lists[:cost]...) {
			e.addFolds(list, cost+1)
		}
		e.admitViews(cost, true)
		e.addJoins(cost)
		for _, list := range slices.Concat(e.lists[:cost]...) {
			e.addLists(list, cost, unary)
		}
		slices.SortStableFunc(e.lists[cost], byPromise)
	}
	e.budget = b
	e.followPromise(unary)
}

func byPromise(a, b *Feature) int { return cmp.Compare(b.promise, a.promise) }

// followPromise builds on the most promising list that it has not built on yet, again and again.
func (e *enumerator) followPromise(unary []*operator) {
	const mostFollowed, longestStep = 40, 2
	for range mostFollowed {
		var best *Feature
		for _, list := range slices.Concat(e.lists[:dearest]...) {
			if !list.followed && list.promise > 0 && (best == nil || list.promise > best.promise) {
				best = list
			}
		}
		if best == nil || e.budget.Err() != nil {
			return
		}
		best.followed = true
		e.addFolds(best, best.Cost+longestStep)
		for step := 1; step <= longestStep; step++ {
			e.addLists(best, best.Cost+step, unary)
		}
	}
}

func (e *enumerator) admitViews(cost int, isList bool) {
	for _, view := range e.views {
		if view.Cost == cost && view.IsList == isList {
			e.admit(view)
		}
	}
}

// findParameters takes the numbers of the input that give no length, and the sums of two of them.
func (e *enumerator) findParameters() {
	const mostSummed = 3
	plain := slices.DeleteFunc(slices.Clone(e.numbers[1]), e.givesLength)
	e.parameters = slices.Clone(plain)
	for i := 0; i < len(plain) && len(plain) <= mostSummed; i++ {
		for _, other := range plain[:i] {
			e.parameters = append(e.parameters, e.filled(derive(total, 2, false, other, plain[i])))
		}
	}
}

// addFolds makes the numbers of one cost from a list.
func (e *enumerator) addFolds(list *Feature, cost int) {
	for _, op := range folds {
		if list.Cost+op.cost == cost && op.suits(list) {
			list.promise = max(list.promise, e.admit(derive(op, cost, false, list)))
		}
	}
	if list.op.shortens && list.Cost+1 == cost {
		before, after := e.filled(derive(count, 1, false, list.args[0])), e.filled(derive(count, cost, false, list))
		list.promise = max(list.promise, e.admit(derive(difference, cost, false, before, after)))
	}
	if list.perVertex && list.Cost+1 == cost || !list.perVertex && !list.unordered && list.Cost+2 == cost {
		for _, k := range e.parameters {
			if k.Cost == 1 && list.maps == 0 && e.Fields[k.field].Uses != nil && isPlaceIn(k, list) {
				list.promise = max(list.promise, e.admit(derive(lookUp, cost, false, list, k)))
			}
		}
	}
}

// addContrasts sets each number of the cost before beside those that mirror it.
func (e *enumerator) addContrasts(cost int) {
	for _, a := range e.numbers[cost-1] {
		for _, b := range e.mirrors[a.shape] {
			for _, op := range contrasts {
				if a.IsNimber() == (op == nimSum) && (a.Cost > 1 || op == difference || op == total) {
					e.admit(derive(op, cost, false, b, a))
				}
			}
		}
		if len(e.mirrors[a.shape]) < mostMirrors && (len(a.args) == 0 || a.args[0].IsList) {
			e.mirrors[a.shape] = append(e.mirrors[a.shape], a)
		}
	}
}

// addLists makes the lists of one cost from a cheaper one.
func (e *enumerator) addLists(list *Feature, cost int, unary []*operator) {
	if e.budget.Err() != nil {
		return
	}
	for _, op := range unary {
		if list.Cost+op.cost == cost && op.suits(list) {
			e.admit(derive(op, cost, true, list))
		}
	}
	for _, op := range withNumber {
		if !op.suits(list) {
			continue
		}
		for _, k := range e.parameters {
			if list.Cost+op.cost+k.Cost-1 == cost && (!op.divides() || k.least > 0) {
				e.admit(derive(op, cost, true, list, k))
			}
		}
		for _, own := range ownNumbers {
			if list.Cost+op.cost+1 == cost && op.isMap() && list.maps == 0 && own.suits(list) && relates(op, own) &&
				(!op.divides() || list.shortest > 0 && list.least > 0) {
				e.admit(derive(op, cost, true, list, e.filled(derive(own, cost, false, list))))
			}
		}
	}
}

// addJoins makes the lists of one cost that come from two cheap lists.
func (e *enumerator) addJoins(cost int) {
	const dearestPart = 3
	for _, op := range joins {
		for left := 1; left <= dearestPart; left++ {
			right := cost - op.cost + 1 - left
			if right < 1 || right > dearestPart {
				continue
			}
			for _, a := range e.lists[left] {
				if e.budget.Spend(int64(len(e.lists[right]))) != nil {
					return
				}
				for _, b := range e.lists[right] {
					if op.suitsBoth(a, b) {
						e.admit(derive(op, cost, true, a, b))
					}
				}
			}
		}
	}
}

// filled gives a feature its values, whether or not it is new.
func (e *enumerator) filled(f *Feature) *Feature {
	f.column = f.fill(Column{}, e.cases, f.argumentColumns())
	f.least = slices.Min(f.column.items)
	return f
}

// admit visits a feature, unless it is the same on all cases or the same as an earlier one, and returns its promise.
func (e *enumerator) admit(f *Feature) float64 {
	if f.args != nil && e.budget.Err() != nil {
		return 0
	}
	args, scratch := f.argumentColumns(), &e.scratch[truth(f.IsList)]
	*scratch = f.fill(*scratch, e.cases, args)
	items := scratch.items
	e.budget.Spend(int64(len(e.cases) + (len(args[0].items)+len(items))/itemsPerUnit))
	// Of two equal lists, that with an order can give more.
	hash := scratch.hash() + uint64(truth(f.IsList)+truth(f.IsList && f.unordered))
	if e.seen[hash] || len(items) == 0 {
		return 0
	}
	f.least, f.greatest = slices.Min(items), slices.Max(items)
	if f.least == f.greatest && (f.args != nil || !f.IsList) {
		return 0
	}
	e.seen[hash], f.column = true, *scratch
	if f.args == nil {
		f.shortest = min(scratch.shortest(), f.fill(Column{}, e.Smallest, args).shortest())
	}
	promise := e.visit(f, f.column)
	if f.IsList {
		e.addFolds(f, f.Cost+1)
	}
	e.keep(f)
	return promise
}

// keep copies the values of a feature that others may be built on.
func (e *enumerator) keep(f *Feature) {
	column := f.column
	if f.column = (Column{}); e.kept > mostKeptItems && f.promise <= e.bestPromise/2 || !f.IsList && f.Cost > dearestMirror {
		return
	}
	f.column = Column{slices.Clone(column.items), slices.Clone(column.ends)}
	e.bestPromise = max(e.bestPromise, f.promise)
	if e.kept += len(column.items); f.IsList {
		e.lists[f.Cost] = append(e.lists[f.Cost], f)
	} else {
		e.numbers[f.Cost] = append(e.numbers[f.Cost], f)
	}
}

func (e *enumerator) givesLength(k *Feature) bool {
	return k.Cost == 1 && slices.ContainsFunc(e.Fields, func(f problem.Field) bool { return slices.Contains(f.Lengths, k.field) })
}

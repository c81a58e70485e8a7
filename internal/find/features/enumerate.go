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
	// mostMirrors is the most features of one shape that are set side by side.
	mostMirrors = 4
	// itemsPerUnit is how many items an operator handles in one unit of work.
	itemsPerUnit = 3
)

// An enumerator makes features in order of cost, and keeps one of those that are equal on its cases.
type enumerator struct {
	Input
	budget *work.Budget
	cases  []problem.Case

	views          []*Feature
	lists, numbers [dearest + 3][]*Feature // by cost
	mirrors        map[string][]*Feature
	seen           map[uint64]bool
	scratch        Column
}

// Enumerate returns the numbers and the lists that the cases have, cheapest first, as many as the budget allows.
func Enumerate(b *work.Budget, input Input, cases []problem.Case) (numbers, lists []*Feature) {
	e := &enumerator{Input: input, budget: b, cases: cases, mirrors: map[string][]*Feature{}, seen: map[uint64]bool{}}
	e.addViews()
	unary := slices.Concat(orders, maps)
	for _, hint := range input.Hints {
		unary = append(unary, hinted(hint)...)
	}
	for cost := 1; cost <= dearest; cost++ {
		for _, view := range e.views {
			if view.Cost == cost {
				e.admit(view)
			}
		}
		e.addFolds(cost)
		if cost < dearest {
			e.addLists(cost, unary)
		}
	}
	return slices.Concat(e.numbers[:]...), slices.Concat(e.lists[:]...)
}

func (e *enumerator) listsOf(cost int) []*Feature { return e.lists[max(cost, 0)] }

// addFolds makes the numbers of one cost.
func (e *enumerator) addFolds(cost int) {
	for _, op := range folds {
		for _, list := range e.listsOf(cost - op.cost) {
			// Vertex 1 is first whatever the order of the edges.
			if !op.ordered || !list.unordered || list.perVertex && op.family == "end" {
				e.admit(derive(op, cost, false, list))
			}
		}
	}
	for _, list := range e.listsOf(cost - 2) {
		for _, k := range e.numbers[1] {
			if !list.unordered && !list.perVertex && e.isPlaceIn(k, list) {
				e.admit(derive(lookUp, cost, false, list, k))
			}
		}
	}
	for _, list := range e.listsOf(cost - 1) {
		for _, k := range e.numbers[1] {
			if list.perVertex && e.isPlaceIn(k, list) {
				e.admit(derive(lookUp, cost, false, list, k))
			}
		}
	}
	for _, a := range e.numbers[cost-1] {
		for _, b := range e.mirrors[a.shape] {
			for _, op := range contrasts {
				if b.Cost < cost {
					e.admit(derive(op, cost, false, b, a))
				}
			}
		}
		if a.Cost > 1 && len(e.mirrors[a.shape]) < mostMirrors && (len(a.args) == 0 || a.args[0].IsList) {
			e.mirrors[a.shape] = append(e.mirrors[a.shape], a)
		}
	}
}

// addLists makes the lists of one cost.
func (e *enumerator) addLists(cost int, unary []*operator) {
	const mostMaps = 2 // in a row
	suits := func(op *operator, list *Feature) bool {
		return e.budget.Err() == nil && !(op.ordered && list.unordered) && !(op.isMap() && list.maps == mostMaps)
	}
	for _, op := range unary {
		for _, list := range e.listsOf(cost - op.cost) {
			if suits(op, list) {
				e.admit(derive(op, cost, true, list))
			}
		}
	}
	for _, op := range slices.Concat(mapsWithNumber, cuts) {
		for _, list := range e.listsOf(cost - op.cost) {
			for _, k := range e.numbers[1] {
				if suits(op, list) && !e.givesLength(k) && (!op.divides() || isPositive(k)) {
					e.admit(derive(op, cost, true, list, k))
				}
			}
		}
		for _, list := range e.listsOf(cost - op.cost - 1) {
			for _, own := range ownNumbers {
				if k := derive(own, cost, false, list); op.isMap() && list.maps == 0 && suits(op, list) && suits(own, list) &&
					relates(op, own) && (!op.divides() || list.shortest > 0 && isPositive(list)) {
					k.column = k.fill(Column{}, e.cases, [2]Column{list.column})
					e.admit(derive(op, cost, true, list, k))
				}
			}
		}
	}
	e.addJoins(cost)
}

// relates reports whether it makes sense to hold a list's items against that fold of theirs, in that way.
func relates(op, own *operator) bool {
	switch op.name {
	case "holders":
		return own == xor
	case "quotients":
		return own == gcd
	case "remainders", "capped":
		return false
	}
	return own != gcd
}

// addJoins makes the lists of one cost that come from two lists. Both are of different fields, or plain views.
func (e *enumerator) addJoins(cost int) {
	for _, op := range slices.Concat(zips, merges) {
		for left := 1; left <= min(cost-op.cost, 3); left++ {
			for _, a := range e.lists[left] {
				for _, b := range e.listsOf(cost - op.cost + 1 - left) {
					if e.budget.Err() != nil || b.Cost > 3 || a == b {
						continue
					}
					plain := a.args == nil && b.args == nil
					aligned := slices.Equal(a.column.ends, b.column.ends) &&
						(a.unordered == b.unordered && (plain || !a.unordered) || a.perVertex || b.perVertex)
					if (plain || a.field != b.field) && (op.sorts && plain || !op.sorts && aligned) && (!op.divides() || isPositive(b)) {
						e.admit(derive(op, cost, true, a, b))
					}
				}
			}
		}
	}
}

func derive(op *operator, cost int, isList bool, args ...*Feature) *Feature {
	from := args[0]
	f := &Feature{
		Cost: cost, IsList: isList, op: op, args: args, field: from.field,
		shape:     from.shape + " " + cmp.Or(op.family, op.name),
		unordered: from.unordered && !op.sorts, perVertex: from.perVertex && op.isMap(),
	}
	if op.length == sameLength {
		f.shortest = from.shortest
	} else if op.length == notEmptied {
		f.shortest = min(from.shortest, 1)
	}
	if op.isMap() {
		f.maps = from.maps + 1
	}
	return f
}

// admit keeps a feature, unless it is the same on all cases, or the same as an earlier one.
func (e *enumerator) admit(f *Feature) {
	if f.args != nil && e.budget.Err() != nil {
		return
	}
	var args [2]Column
	for i, arg := range f.args {
		args[i] = arg.column
	}
	e.scratch = f.fill(e.scratch, e.cases, args)
	e.budget.Spend(int64(len(e.cases) + (len(args[0].items)+len(e.scratch.items))/itemsPerUnit))
	// Of two equal lists, that with an order can give more.
	hash := uint64(truth(f.IsList) + truth(f.IsList && f.unordered))
	for _, x := range e.scratch.items {
		hash = hash*0x9e3779b97f4a7c15 + uint64(x)
	}
	for _, end := range e.scratch.ends {
		hash = hash*0x9e3779b97f4a7c15 + uint64(end)
	}
	items := e.scratch.items
	if e.seen[hash] || len(items) == 0 || slices.Min(items) == slices.Max(items) && (f.args != nil || !f.IsList) {
		return
	}
	e.seen[hash], f.column = true, Column{slices.Clone(items), slices.Clone(e.scratch.ends)}
	if !f.IsList {
		e.numbers[f.Cost] = append(e.numbers[f.Cost], f)
		return
	}
	e.lists[f.Cost] = append(e.lists[f.Cost], f)
	if f.args == nil {
		f.shortest = len(items)
		for i := range e.cases {
			f.shortest = min(f.shortest, len(f.column.At(i)))
		}
	}
}

func isPositive(f *Feature) bool { return slices.Min(f.column.items) > 0 }

func (e *enumerator) givesLength(k *Feature) bool {
	return slices.ContainsFunc(e.Fields, func(f problem.Field) bool { return slices.Contains(f.Lengths, k.field) })
}

// isPlaceIn reports whether k is always a place in the list, counting from 1, and not just its length.
func (e *enumerator) isPlaceIn(k, list *Feature) bool {
	for i, place := range k.column.items {
		if place < 1 || place > int64(len(list.column.At(i))) {
			return false
		}
	}
	return !e.givesLength(k)
}

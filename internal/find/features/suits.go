package features

import (
	"cmp"
	"slices"
)

// These rules pass over the features that say nothing, or that a cheaper one says too, before they are worked out.

// suits reports whether an operator is worth applying to a list.
func (o *operator) suits(list *Feature) bool {
	const mostMapsInARow = 2
	switch {
	case o.ordered && list.unordered:
		return list.perVertex && o == first // vertex 1 is first whatever the order of the edges
	case list.isMask() && !o.takesMasks:
		return false
	case o == xor && list.least < 0:
		return false // its sign would stand in for the parity of a count, and its size for nothing
	case o.isMap():
		// To map what was picked by place is to pick from what was mapped.
		return list.maps < mostMapsInARow && (o.ordered || !list.op.picks)
	case !o.ordered && list.permuted:
		return false
	case list.op.sorts && list.op.permutes && (o.family == "leading" || o.name == "leading"):
		return false // that only counts some items
	case o == count:
		return list.op.length != sameLength
	case o.needs > 0 && o.ordered:
		return list.maps == 0 || list.op.ordered // a formula can map the one item for itself
	}
	return true
}

// suitsBoth reports whether a join is worth applying to two lists.
func (o *operator) suitsBoth(a, b *Feature) bool {
	plain := a.args == nil && b.args == nil
	switch {
	case a == b, o.divides() && b.least <= 0, o == chosen && (!b.isMask() || a.isMask()):
		return false
	case o.sorts:
		return plain && !a.perVertex && !b.perVertex
	case a.perVertex && b.perVertex:
		return a.op != b.op
	case !plain && a.field == b.field && (o != chosen || a.args != nil):
		return false
	}
	inStep := a.unordered == b.unordered && (plain || !a.unordered || a.field == b.field && b.maps == b.depth())
	return (inStep || a.perVertex || b.perVertex) && slices.Equal(a.column.ends, b.column.ends)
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

// isPlaceIn reports whether k is always a place in the list, counting from 1.
func isPlaceIn(k, list *Feature) bool {
	for i, place := range k.column.items {
		if place < 1 || place > int64(len(list.column.At(i))) {
			return false
		}
	}
	return true
}

func derive(op *operator, cost int, isList bool, args ...*Feature) *Feature {
	from := args[0]
	f := &Feature{
		Cost: cost, IsList: isList, op: op, args: args, field: from.field,
		unordered: from.unordered && !op.sorts, perVertex: from.perVertex && op.isMap(),
		permuted: op.permutes || from.permuted && op.isMap() && !op.ordered && (len(args) == 1 || !args[1].IsList),
	}
	if cost <= dearestMirror {
		f.shape = from.shape + " " + cmp.Or(op.family, op.name)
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

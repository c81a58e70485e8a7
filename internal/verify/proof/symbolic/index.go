package symbolic

import "slices"

// locate returns where a constant index, or the place of a pile, lies among some items.
func (r *reader) locate(items []item, index value) int {
	at, known := 0, items
	if p, ok := index.(place); ok {
		at = r.locatePile(items, p)
		known = items[1:min(at+1, len(items))]
	} else {
		at = r.small(index)
	}
	if at < 0 {
		at += len(items)
	}
	if at < 0 || at >= len(items) || slices.ContainsFunc(known, func(it item) bool { return !r.isPlain(it) }) {
		refuse("an index is out of range, or the length of its list is not known")
	}
	return at
}

// atIndex applies f to each constant that an index into some items may be.
func (r *reader) atIndex(items []item, index value, f func(at int) value) value {
	return r.with(index, func(index value) value {
		n, ok := index.(number)
		if !ok || n.IsConst() {
			return f(r.locate(items, index))
		}
		var from func(i int) value
		from = func(i int) value {
			if i == len(items) {
				return refuse("an index is out of range")
			}
			at := r.Int(int64(i))
			return r.fork(r.Eq(n.Term, at), func() value { return f(r.locate(items, number{at})) }, func() value { return from(i + 1) })
		}
		return from(-len(items))
	})
}

func (r *reader) index(v, index value) value {
	return r.with(v, func(v value) value {
		if other, ok := r.otherPile(v, index); ok {
			return other
		}
		if d, ok := v.(*dict); ok {
			return r.lookUp(d.keys, d.values, index, nil)
		} else if r.kindOf(v) == set {
			return refuse("a set has no index")
		}
		items := r.items(v)
		if r.isBlurry(items) || len(items) > 0 && index == (unknown{}) {
			return r.anyItem(items)
		} else if entry, ok := r.entry(items, index); ok {
			return entry
		}
		return r.atIndex(items, index, func(at int) value { return items[at].value })
	})
}

// entry looks an index up in a table of integers.
func (r *reader) entry(items []item, index value) (value, bool) {
	at, ok := index.(number)
	var table []int64
	for _, it := range items {
		n, isNumber := it.value.(number)
		if !isNumber || !r.isPlain(it) {
			return nil, false
		}
		entry, fits := n.Int64()
		table, ok = append(table, entry), ok && fits
	}
	if !ok || len(table) == 0 || at.IsConst() {
		return nil, false
	}
	length := r.Int(int64(len(table)))
	r.fault(r.Not(r.Between(r.Neg(length), at.Term, r.Plus(length, -1))), "an index is out of range")
	return number{r.Lookup(r.If(r.Lt(at.Term, r.False), r.Add(at.Term, length), at.Term), table)}, true
}

// lookUp returns the value for the first key that equals x. Where none does, that is otherwise, or with nil a mistake.
func (r *reader) lookUp(keys, values []value, x, otherwise value) value {
	if len(keys) == 0 && otherwise == nil {
		return refuse("a key or an item is missing")
	} else if len(keys) == 0 {
		return otherwise
	}
	return r.fork(r.equal(x, keys[0]), func() value { return values[0] }, func() value { return r.lookUp(keys[1:], values[1:], x, otherwise) })
}

// slice takes nil for a bound that is left out.
func (r *reader) slice(v, from, to value) value {
	return r.with(v, func(v value) value {
		k, items := r.kindOf(v), r.items(v)
		if k != tuple && k != list {
			return refuse("only a tuple or a list is sliced")
		} else if r.isBlurry(items) {
			return r.newSequence(k, r.blurred(items))
		}
		cut := func(bound value, otherwise int) int {
			if bound == nil {
				return otherwise
			} else if p, ok := bound.(place); ok && p.offset > 0 {
				return r.locate(items, place{p.offset - 1}) + 1
			} else if ok {
				return r.locate(items, p)
			}
			at := r.small(bound)
			if at < 0 {
				at += len(items)
			}
			return max(0, min(at, len(r.values(v))))
		}
		first := cut(from, 0)
		return r.newSequence(k, items[first:max(first, cut(to, len(items)))])
	})
}

// stepped is slice with a step, which takes all of a list backward, or some of one whose length is known.
func (r *reader) stepped(v, from, to, step value) value {
	if step == nil {
		return r.slice(v, from, to)
	}
	return r.with(r.slice(v, from, to), func(v value) value {
		stride := r.small(step)
		if stride == -1 && from == nil && to == nil {
			return r.newSequence(r.kindOf(v), reversed(r.items(v)))
		} else if stride < 1 {
			return refuse("the step of a slice is not understood")
		}
		var taken []value
		for some := range slices.Chunk(r.values(v), stride) {
			taken = append(taken, some[0])
		}
		return r.sequenceOf(r.kindOf(v), taken...)
	})
}

func reversed(items []item) []item {
	slices.Reverse(items)
	if !isOrdered(items) {
		return loosened(items, anyOrder)
	}
	return items
}

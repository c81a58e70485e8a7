package closure

import (
	"math"
	"slices"
)

const generatorTicks = 60

// A generator gives the tuples of permutations, product or subsets, one at a time.
type generator struct {
	count float64
	next  func() []value // the items of the next tuple, which the call after it changes; nil if it declines
}

var generators = map[string]func(m *Machine, args []value, named keywords) generator{
	"permutations": (*Machine).permutations, "product": (*Machine).product, "subsets": (*Machine).subsets,
}

// listed returns the built-in that gives all the tuples of a generator.
func listed(name string) body {
	return func(m *Machine, args []value, named keywords) value {
		m.fuel -= generatorTicks
		g := generators[name](m, args, named)
		if g.next == nil {
			return declined
		}
		m.reserve(g.count * 4 * valueBytes)
		tuples := m.newItems(int(g.count))
		for i := range tuples {
			m.spend(4)
			tuples[i] = tuple(m.clone(g.next()))
		}
		return m.newList(tuples)
	}
}

// ownItems is itemsOf, with a copy where the items might change.
func (m *Machine) ownItems(v value) ([]value, bool) {
	items, ok := m.itemsOf(v)
	if v.is(kindList) {
		items = m.clone(items)
	}
	return items, ok
}

// firstPlaces returns 0 to n − 1.
func firstPlaces(n int) []int {
	places := make([]int, n)
	for i := range places {
		places[i] = i
	}
	return places
}

func (m *Machine) permutations(args []value, named keywords) generator {
	items, ok := m.ownItems(args[0])
	size := named.option("r", args, 1, integer(len(items)))
	if !ok || !size.isInt() || size.n < 0 || size.n > int64(len(items)) {
		return generator{}
	}
	r, count := int(size.n), 1.0
	for i := range r {
		count *= float64(len(items) - i)
	}
	places, current, begun := firstPlaces(len(items)), m.clone(items[:r]), false
	return generator{count, func() []value {
		if begun {
			slices.Reverse(places[r:]) // the last order of the items that are left out
			for i := nextOrder(places); i < r; i++ {
				current[i] = items[places[i]]
			}
		}
		begun = true
		return current
	}}
}

// nextOrder steps to the next permutation, which must exist, and returns the first place that has changed.
func nextOrder(p []int) int {
	i, j := len(p)-2, len(p)-1
	for p[i] > p[i+1] {
		i--
	}
	for p[j] < p[i] {
		j--
	}
	p[i], p[j] = p[j], p[i]
	slices.Reverse(p[i+1:])
	return i
}

func (m *Machine) product(args []value, named keywords) generator {
	repeat := named.option("repeat", nil, 0, integer(1))
	if !repeat.isInt() || uint64(repeat.n) > mostInChunk {
		return generator{}
	}
	lists, count := make([][]value, len(args)), 1.0
	for i, arg := range args {
		var ok bool
		if lists[i], ok = m.ownItems(arg); !ok {
			return generator{}
		}
		count = min(count*float64(len(lists[i])), math.MaxInt64)
	}
	lists = slices.Repeat(lists, int(repeat.n))
	places, current, begun := make([]int, len(lists)), m.newItems(len(lists)), false
	return generator{math.Pow(count, float64(repeat.n)), func() []value {
		from := 0
		if begun {
			for from = len(places) - 1; places[from] == len(lists[from])-1; from-- {
				places[from] = 0
			}
			places[from]++
		}
		begun = true
		for i := from; i < len(places); i++ {
			current[i] = lists[i][places[i]]
		}
		return current
	}}
}

func (m *Machine) subsets(args []value, named keywords) generator {
	items, ok := m.ownItems(args[0])
	n := len(items)
	low, high := named.option("min", args, 1, integer(0)), named.option("max", args, 2, integer(n))
	if !ok || !low.isInt() || !high.isInt() {
		return generator{}
	}
	least, most, count := int(max(low.n, 0)), int(min(high.n, int64(n))), 0.0
	for size := least; size <= most && count <= mostTurns; size++ {
		count += binomial(n, size)
	}
	places, current, begun := make([]int, 0, max(most, 0)), m.newItems(max(most, 0)), false
	return generator{count, func() []value {
		from := len(places) - 1
		for from >= 0 && places[from] == n-len(places)+from {
			from--
		}
		if from >= 0 {
			places[from]++
		} else { // on to the next size
			places, from = places[:max(len(places)+howMany(begun), least)], 0
			clear(places)
		}
		begun = true
		for i := from; i < len(places); i++ {
			if i > from {
				places[i] = places[i-1] + 1
			}
			current[i] = items[places[i]]
		}
		return current[:len(places)]
	}}
}

// binomial is exact as far as mostTurns, and past it gives some number that is too.
func binomial(n, k int) float64 {
	count := 1.0
	for i := 0; i < min(k, n-k) && count <= mostTurns; i++ {
		count = count * float64(n-i) / float64(i+1)
	}
	return count
}

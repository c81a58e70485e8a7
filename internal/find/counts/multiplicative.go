package counts

import (
	"fmt"
	"math/bits"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/arith"
	"github.com/dabiao/dabiao/internal/show/story"
)

// findMultiplicative finds values that are a product, or a sum, of one for each prime power in the number, plus a constant.
func findMultiplicative(t *table, depth int) []formula {
	found := t.overPrimes(depth)
	offset, ok := t.offset()
	added, simple := t.listed(nil, []int64{offset})
	if found != nil || !ok || !simple || offset == 0 {
		return found
	}
	found = t.changed(func(_ point, value int64) (int64, bool) { return t.sub(value, offset), true }).overPrimes(depth)
	for i, f := range found {
		found[i].body, found[i].bits = plus(f.body, added), f.bits+t.valueBits(offset)+choiceBits
	}
	return found
}

// offset returns the c for which (f(1) - c) * (f(6) - c) == (f(2) - c) * (f(3) - c).
func (t *table) offset() (int64, bool) {
	v := t.valuesAt([]point{{1}, {6}, {2}, {3}})
	return t.over(t.sub(t.mul(v[0], v[1]), t.mul(v[2], v[3])), t.sub(t.add(v[0], v[1]), t.add(v[2], v[3])))
}

func (t *table) overPrimes(depth int) (found []formula) {
	first, known := t.value(point{1})
	if t.arity != 1 || !known {
		return nil
	}
	for _, way := range [][2]law.Op{{law.Mul, law.Over}, {law.Add, law.Sub}} {
		powers, ok := t.atPrimePowers(way[0], way[1], first)
		if !ok {
			continue
		}
		own, ok := powers.best(depth)
		scale, simple := t.listed(nil, []int64{first})
		// Nearly all the points are primes, and those say nothing of higher powers.
		if !ok || !simple || own.bits > max(powers.where(expr("1 < k")).bits(), plainestBits) {
			continue
		}
		name := fmt.Sprint("#", len(t.funcs))
		whole, peel := overPrimePowers(name, name+"from", way[0], at(own.body, law.Variable("p"), law.Variable("e")))
		t.funcs[whole.Name], t.funcs[peel.Name] = whole, peel
		step := story.Tell(story.Say("Factors"), story.Say("the values at the prime powers in a number give its own"))
		if f, ok := t.settle(told(joined(way[0], scale, law.Called(name, variable(0))), step, own)); ok {
			found = append(found, f)
		}
	}
	return found
}

// atPrimePowers returns the values, apart from that at 1, by prime and exponent, if they give all the others.
func (t *table) atPrimePowers(join, undo law.Op, first int64) (*table, bool) {
	const fewestWitnesses = 3
	powers, witnesses := t.newTable(2, point{t.limit[0], int64(bits.Len64(uint64(t.limit[0])))}), 0
	for i, p := range t.points {
		if p[0] < 2 {
			continue
		}
		prime := int64(arith.AppendFactors(nil, uint64(p[0]))[0])
		exponent, rest := valuation(p[0], prime), p[0]
		for range exponent {
			rest /= prime
		}
		others, known := t.value(point{rest})
		if rest == 1 {
			own, ok := t.combine(undo, t.values[i], first)
			if powers.put(point{prime, exponent}, own); !ok {
				return nil, false
			}
		} else if own, met := powers.value(point{prime, exponent}); met && known {
			if both, _ := t.combine(join, own, others); both != t.values[i] {
				return nil, false
			}
			witnesses++
		}
	}
	return powers.closed(), witnesses >= fewestWitnesses
}

func valuation(n, prime int64) (count int64) {
	for ; n%prime == 0; n /= prime {
		count++
	}
	return count
}

// overPrimePowers returns a function that joins a term in p and e over the prime powers in n, and one that it needs.
func overPrimePowers(name, peelName string, join law.Op, term *law.Node) (whole, peel *law.Func) {
	n, p, e := variable(0), law.Variable("p"), law.Variable("e")
	neutral := map[law.Op]int{law.Add: 0, law.Mul: 1}[join]
	start := law.Called(peelName, n, law.Apply(law.LeastFactor, n), law.Int(0))
	again := law.Called(peelName, expr("n // p"), p, law.Plus(e, 1))
	return &law.Func{Name: name, Params: []string{n.Name}, Body: expr("A if n <= 1 else B", neutral, start)}, &law.Func{
		Name: peelName, Params: []string{n.Name, p.Name, e.Name},
		Body: expr("A if n % p == 0 else B", again, law.Apply(join, term, law.Called(name, n))),
	}
}

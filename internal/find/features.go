package find

import (
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/work"
)

// numberFeatures returns the features of a number that only a list of its digits or factors can state.
func numberFeatures(n *law.Node) []*law.Node {
	exponents, digits := law.Apply(law.Exponents, n), by(law.Digits, n, 10)
	return []*law.Node{
		law.Apply(law.XorOf, exponents), law.Apply(law.MaxOf, exponents), law.Apply(law.MinOf, exponents),
		law.Apply(law.Len, digits), by(law.Item, digits, 0), law.Apply(law.MaxOf, digits),
		law.Apply(law.SumOf, law.Apply(law.FibDigits, n)),
		law.Apply(law.Len, law.Apply(law.FibDigits, law.Apply(law.LowFib, n))),
	}
}

// lineAtoms returns the sequences that the values of one number often follow, but that take many operators to write.
func lineAtoms(src *Source) (atoms []Atom) {
	add := func(price int, n *law.Node) { atoms = append(atoms, idea(price, n)) }
	n := src.variable(0)
	add(3, law.Apply(law.Sub, law.Apply(law.Omega, n), law.Apply(law.Ctz, n))) // the count of odd prime factors
	if src.Shape.Max[0] <= law.MostCountedPrime {
		add(3, law.Apply(law.PrimeCount, n))
		add(3, law.Apply(law.PrimeCount, law.Apply(law.LeastFactor, n)))
	}
	// The numbers with an odd count of set bits are what a mex gives where a move leaves two smaller values at most.
	for shift := int64(0); shift <= 2 && !src.Truth; shift++ {
		k := law.Plus(n, -shift)
		add(4, law.Apply(law.Sub, linear(2, k, 1), by(law.Mod, law.Apply(law.Popcount, k), 2)))
	}
	return atoms
}

// totalAtoms returns totals of three coordinates or more, each of which would use up the search for expressions.
func totalAtoms(src *Source) (atoms []Atom) {
	if src.arity() < 3 || src.depth > 1 {
		return nil
	}
	total := func(op law.Op, shift int64) *law.Node {
		n := law.Plus(src.variable(0), shift)
		for axis := 1; axis < src.arity(); axis++ {
			n = law.Apply(op, n, law.Plus(src.variable(axis), shift))
		}
		return n
	}
	for _, op := range []law.Op{law.Add, law.BitXor, law.Min, law.Max} {
		atoms = append(atoms, idea(4, total(op, 0)))
	}
	return append(atoms, idea(5, total(law.BitXor, 1)), idea(5, total(law.BitXor, -1)))
}

// idea returns an atom that costs a reader its price, however many nodes it takes to write.
func idea(price int, n *law.Node) Atom {
	return Atom{Formula: Formula{Body: n, generated: max(0, n.Size()-price-1)}, Price: price}
}

// named returns an idea that a law defines once, under a name.
func named(price int, name string, n *law.Node) Atom {
	atom := idea(price, n)
	atom.name = name
	return atom
}

// findInFeatures searches the expressions over the features of piles or of a board.
func findInFeatures(budget *work.Budget, src *Source, effort int) []Formula {
	return Expression(budget, src, featuresOf(src), effort)
}

func featuresOf(src *Source) []Atom {
	if src.Shape.IsBoard() {
		return slices.Concat(src.Features, boardFeatures(src))
	}
	return slices.Concat(src.Features, ListFeatures(pilesVar, src.Shape.Ordered, src.Hints))
}

// ListFeatures returns the features of a list that laws tend to mention. Each takes time close to linear.
// A list that is not ordered must be sorted upward.
func ListFeatures(list *law.Node, ordered bool, hints []int64) []Atom {
	atoms := listFeatures(list, ordered, hints)
	for i := range atoms {
		atoms[i].name = "" // over a plain list, a feature reads as well as its name
	}
	return atoms
}

// listFeatures is ListFeatures with a name for each of the commonest.
func listFeatures(list *law.Node, ordered bool, hints []int64) []Atom {
	f := featureList{list: list, sorted: list}
	if ordered {
		f.sorted = law.Apply(law.Sort, list)
	}
	f.totals()
	f.counts()
	f.places(ordered)
	f.firsts(ordered)
	f.foldsOfEach(hints)
	return f.atoms
}

type featureList struct {
	list, sorted *law.Node
	atoms        []Atom
}

// The piles, and the variables that features bind: an item, an index, a list, and a number that is fixed for the whole list.
var (
	pilesVar = law.Variable(law.PilesVar)
	itemVar  = law.Variable("x")
	indexVar = law.Variable("i")
	listVar  = law.Variable("q")
	fixedVar = law.Variable("m")
)

func (f *featureList) add(price int, nodes ...*law.Node) {
	for _, n := range nodes {
		f.atoms = append(f.atoms, idea(price, n))
	}
}

func (f *featureList) name(price int, name string, n *law.Node) {
	f.atoms = append(f.atoms, named(price, name, n))
}

func length(list *law.Node) *law.Node { return law.Apply(law.Len, list) }

func countWhere(list, condition *law.Node) *law.Node {
	return length(law.Bind(law.Filter, itemVar.Name, list, condition))
}

// given returns body with fixedVar bound to value, so that a loop in body does not work it out again and again.
func given(value, body *law.Node) *law.Node { return law.Bind(law.Let, fixedVar.Name, value, body) }

// within returns the result of body for a list, which is named first unless it is a variable.
func within(list *law.Node, body func(list *law.Node) *law.Node) *law.Node {
	if list.Op == law.Var {
		return body(list)
	}
	return law.Bind(law.Let, listVar.Name, list, body(listVar))
}

func indexes(list *law.Node) *law.Node { return upTo(length(list)) }

func fromEnd(list *law.Node, back int64) *law.Node {
	return within(list, func(list *law.Node) *law.Node { return law.Apply(law.Item, list, law.Plus(length(list), -back)) })
}

func (f *featureList) totals() {
	for _, op := range []law.Op{law.Len, law.SumOf, law.XorOf, law.MinOf, law.MaxOf} {
		f.name(1, strings.TrimSuffix(op.String(), "_of"), law.Apply(op, f.list))
	}
	f.name(2, "span", law.Plus(law.Apply(law.Sub, law.Apply(law.MaxOf, f.list), law.Apply(law.MinOf, f.list)), 1))
	divisor := law.Apply(law.GcdOf, f.list)
	f.add(2, divisor, law.Apply(law.Div, law.Apply(law.MaxOf, f.list), divisor))
	bits := law.Variable("bits")
	f.add(3, law.Folded(bits.Name, law.Int(0), itemVar.Name, f.list, law.Apply(law.BitOr, bits, itemVar)),
		law.Folded(bits.Name, law.Apply(law.MaxOf, f.list), itemVar.Name, f.list, law.Apply(law.BitAnd, bits, itemVar)))
}

func (f *featureList) counts() {
	f.name(1, "ones", countWhere(f.list, by(law.Eq, itemVar, 1)))
	f.name(2, "odds", countWhere(f.list, isOdd(itemVar)))
	f.name(2, "evens", countWhere(f.list, isEven(itemVar)))
	f.name(2, "zeros", countWhere(f.list, by(law.Eq, itemVar, 0)))
	f.add(2, countWhere(f.list, law.Apply(law.Lt, law.Int(1), itemVar)), length(law.Apply(law.Distinct, f.list)))
	f.add(3, countWhere(f.list, by(law.Eq, itemVar, 2)), countWhere(f.list, by(law.Ne, itemVar, 0)))
	for _, extreme := range []law.Op{law.MinOf, law.MaxOf} {
		f.add(2, given(law.Apply(extreme, f.list), countWhere(f.list, law.Apply(law.Eq, itemVar, fixedVar))))
	}
	f.add(3, given(law.Apply(law.XorOf, f.list), countWhere(f.list, law.Apply(law.Eq, itemVar, fixedVar))))
	// The piles from which Nim has a winning move: those that hold the top bit of the XOR.
	shrinks := law.Apply(law.Lt, law.Apply(law.BitXor, itemVar, fixedVar), itemVar)
	f.add(2, given(law.Apply(law.XorOf, f.list), countWhere(f.list, shrinks)))
	tallies := law.Apply(law.Tallies, f.list)
	f.add(2, countWhere(tallies, isOdd(itemVar)))
	f.add(3, law.Apply(law.MaxOf, tallies), law.Apply(law.XorOf, tallies))
	// The sum once the piles are packed as 0, 1, 2, …, which is where games of distinct numbers end.
	packed := by(law.Div, law.Apply(law.Mul, length(f.list), law.Plus(length(f.list), -1)), 2)
	f.name(3, "slack", law.Apply(law.Sub, law.Apply(law.SumOf, f.list), packed))
}

// places adds the items at chosen places, and the totals of every other item.
func (f *featureList) places(ordered bool) {
	if ordered {
		f.name(1, "first", by(law.Item, f.list, 0))
		f.name(2, "last", fromEnd(f.list, 1))
		f.name(3, "middle", law.Apply(law.Item, f.list, by(law.Div, length(f.list), 2)))
		f.add(3, by(law.Item, f.list, 1), fromEnd(f.list, 2))
	}
	f.name(2, "second_max", fromEnd(f.sorted, 2))
	f.add(3, by(law.Item, f.sorted, 1),
		law.Apply(law.Item, f.sorted, by(law.Div, length(f.list), 2)),
		law.Apply(law.Item, f.sorted, by(law.Div, law.Plus(length(f.list), -1), 2)))
	for _, place := range []*law.Node{indexVar, law.Apply(law.Sub, length(f.list), indexVar)} {
		for parity := range int64(2) {
			chosen := law.Bind(law.Filter, indexVar.Name, indexes(f.list), by(law.Eq, by(law.Mod, place, 2), parity))
			items := each(indexVar, chosen, law.Apply(law.Item, f.list, indexVar))
			f.add(3, law.Apply(law.XorOf, items), law.Apply(law.SumOf, items))
		}
	}
}

// firsts adds the first index at which something holds, in several orders.
func (f *featureList) firsts(ordered bool) {
	first := func(list *law.Node, holds func(item *law.Node) *law.Node) *law.Node {
		return within(list, func(list *law.Node) *law.Node {
			return law.Bind(law.First, indexVar.Name, indexes(list), holds(law.Apply(law.Item, list, indexVar)))
		})
	}
	firstWhere := func(list, condition *law.Node) *law.Node { return law.Bind(law.First, itemVar.Name, list, condition) }
	if ordered {
		for price, list := range []*law.Node{f.list, law.Apply(law.Reverse, f.list)} {
			f.add(2+price, firstWhere(list, by(law.Ne, itemVar, 1)), firstWhere(list, by(law.Ne, itemVar, 0)),
				given(law.Apply(law.MinOf, f.list), firstWhere(list, law.Apply(law.Eq, itemVar, fixedVar))),
				given(law.Apply(law.MaxOf, f.list), firstWhere(list, law.Apply(law.Eq, itemVar, fixedVar))))
		}
	}
	for from := range int64(2) { // the least number that is missing, counting from 0 and from 1
		f.add(2, first(law.Apply(law.Distinct, f.list), func(item *law.Node) *law.Node {
			return law.Apply(law.Ne, item, law.Plus(indexVar, from))
		}))
	}
	// The most piles that each hold at least as many stones.
	f.add(3, first(law.Apply(law.Reverse, f.sorted), func(item *law.Node) *law.Node { return law.Apply(law.Le, item, indexVar) }))
}

// foldsOfEach adds totals of a simple function of each item, and the columns of their bits modulo a number.
func (f *featureList) foldsOfEach(hints []int64) {
	moduli := []int64{3, 4}
	for _, hint := range usefulHints(hints) {
		moduli = append(moduli, hint, hint+1)
	}
	images := []*law.Node{by(law.Div, itemVar, 2), law.Plus(itemVar, -1)}
	for _, op := range []law.Op{law.Popcount, law.Ctz, law.Omega, law.BitLen} {
		images = append(images, law.Apply(op, itemVar))
	}
	for _, modulus := range slices.Compact(slices.Sorted(slices.Values(moduli))) {
		images = append(images, by(law.Mod, itemVar, modulus), by(law.Div, itemVar, modulus))
		f.add(5, f.unevenColumns(modulus))
	}
	for _, image := range images {
		all := each(itemVar, f.list, image)
		f.add(3, law.Apply(law.XorOf, all), law.Apply(law.SumOf, all), law.Apply(law.MaxOf, all))
	}
}

// unevenColumns counts the binary places at which the count of set bits is no multiple of the modulus.
func (f *featureList) unevenColumns(modulus int64) *law.Node {
	isSet := by(law.Ne, law.Apply(law.BitAnd, itemVar, fixedVar), 0)
	column := given(law.Apply(law.Pow2, indexVar), countWhere(f.list, isSet))
	places := upTo(law.Apply(law.BitLen, law.Apply(law.MaxOf, f.list)))
	return length(law.Bind(law.Filter, indexVar.Name, places, by(law.Ne, by(law.Mod, column, modulus), 0)))
}

package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
)

// by returns x op k, for a constant k.
func by(op law.Op, x *law.Node, k int64) *law.Node { return law.Apply(op, x, law.Int(k)) }

// linear returns slope * x + offset.
func linear(slope int64, x *law.Node, offset int64) *law.Node {
	switch slope {
	case 0:
		return law.Int(offset)
	case 1:
		return law.Plus(x, offset)
	case -1:
		return law.Apply(law.Sub, law.Int(offset), x)
	}
	return law.Plus(law.Apply(law.Mul, law.Int(slope), x), offset)
}

// Variables returns the variables of some names.
func Variables(names []string) []*law.Node {
	nodes := make([]*law.Node, len(names))
	for i, name := range names {
		nodes[i] = law.Variable(name)
	}
	return nodes
}

func asNumber(condition *law.Node) *law.Node {
	return law.Apply(law.If, condition, law.Int(1), law.Int(0))
}

// among returns the condition that x is one of some numbers, which are sorted upward.
func among(x *law.Node, numbers []int64) *law.Node {
	switch len(numbers) {
	case 0:
		return law.Bool(false)
	case 1:
		return by(law.Eq, x, numbers[0])
	}
	return law.Tabled(law.In, x, numbers)
}

// choose returns "yes if condition else no", with and or or where one of them is a constant truth.
func choose(condition, yes, no *law.Node) *law.Node {
	if holds, known := yes.Known(); known {
		if holds {
			return law.Apply(law.Or, condition, no)
		}
		return law.Apply(law.And, law.Negate(condition), no)
	}
	if _, known := no.Known(); known {
		return choose(law.Negate(condition), no, yes)
	}
	return law.Apply(law.If, condition, yes, no)
}

// lookup returns values[x] as a value of s, for an x that is known to index them. Holes take a neighbour's value.
func (s *Source) lookup(x *law.Node, values []int64) *law.Node {
	values = fillHoles(values)
	if slices.Min(values) == slices.Max(values) {
		return s.literal(values[0])
	}
	if !s.Truth && isCounting(values) {
		return law.Plus(x, values[0])
	}
	table := s.fromNumber(law.Tabled(law.Lookup, x, values))
	if !s.Truth {
		return table
	}
	var places [2][]int64
	for i, value := range values {
		places[value] = append(places[value], int64(i))
	}
	set := among(x, places[1])
	if len(places[0]) < len(places[1]) {
		set = law.Negate(among(x, places[0]))
	}
	if (Formula{Body: set}).Cost() <= (Formula{Body: table}).Cost() {
		return set
	}
	return table
}

func isCounting(values []int64) bool {
	for i, value := range values {
		if value != values[0]+int64(i) {
			return false
		}
	}
	return true
}

func fillHoles(values []int64) []int64 {
	if !slices.Contains(values, Missing) {
		return values
	}
	values = slices.Clone(values)
	var last int64
	if i := slices.IndexFunc(values, func(value int64) bool { return value != Missing }); i >= 0 {
		last = values[i]
	}
	for i, value := range values {
		if value != Missing {
			last = value
		}
		values[i] = last
	}
	return values
}

// withExceptions returns general, corrected at the numbers below end where it is not the value on the line.
func (s *Source) withExceptions(general Formula, end int64) *law.Node {
	n, value := s.variable(0), evaluator(general, s.Shape, s.Truth)
	exceptions := map[int64][]int64{} // from a value to the numbers that have it unexpectedly
	var values []int64
	for i := range int(end - s.first) {
		sample := s.sample(i)
		if got, _ := value(sample.Position); sample.Value != Missing && got != sample.Value {
			if exceptions[sample.Value] == nil {
				values = append(values, sample.Value)
			}
			exceptions[sample.Value] = append(exceptions[sample.Value], sample.Items[0])
		}
	}
	if len(values) == 0 {
		return general.Body
	}
	listed := general.Body
	for _, value := range slices.Backward(values) {
		listed = choose(among(n, exceptions[value]), s.literal(value), listed)
	}
	start := s.lookup(law.Plus(n, -s.first), s.line[:end-s.first])
	tabled := choose(by(law.Lt, n, end), start, general.Body)
	const mostLists = 8 // that a reader would rather see than one table
	if len(values) > mostLists || (Formula{Body: tabled}).Cost() < (Formula{Body: listed}).Cost() {
		return tabled
	}
	return listed
}

// floorMod returns the remainder of a by a positive m that is not negative.
func floorMod(a, m int64) int64 { return (a%m + m) % m }

func floorDiv(a, m int64) int64 { return (a - floorMod(a, m)) / m }

// each returns the list of an expression for each item of a list.
func each(variable, items, body *law.Node) *law.Node {
	return law.Bind(law.Map, variable.Name, items, body)
}

func upTo(end *law.Node) *law.Node { return law.Apply(law.Range, law.Int(0), end) }

func isOdd(n *law.Node) *law.Node { return by(law.Eq, by(law.Mod, n, 2), 1) }

func isEven(n *law.Node) *law.Node { return by(law.Eq, by(law.Mod, n, 2), 0) }

// boxShape returns the shape of some numbers that share their limits.
func boxShape(low, high int64, names ...string) game.Shape {
	limits := func(limit int64) []int64 { return slices.Repeat([]int64{limit}, len(names)) }
	return game.Shape{Names: names, Min: limits(low), Max: limits(high)}
}

// magnitude returns the largest absolute value among some numbers.
func magnitude(numbers []int64) (largest int64) {
	for _, x := range numbers {
		largest = max(largest, x, -x)
	}
	return largest
}

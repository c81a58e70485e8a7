package find

import (
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
)

// A Trait is a number that can be read off a board in time close to linear, with the name that a law gives it.
type Trait struct {
	Name  string
	Price int // as for an Atom
	Node  *law.Node
}

type traitList []Trait

func (t *traitList) add(price int, name string, n *law.Node) { *t = append(*t, Trait{name, price, n}) }

func coinAt(index *law.Node) *law.Node { return law.Apply(law.Item, boardVar, index) }

func sumOver(name string, list, term *law.Node) *law.Node {
	return law.Apply(law.SumOf, law.Bind(law.Map, name, list, term))
}

func countOver(name string, list, condition *law.Node) *law.Node {
	return length(law.Bind(law.Filter, name, list, condition))
}

func isOdd(n *law.Node) *law.Node { return by(law.Eq, by(law.Mod, n, 2), 1) }

// BoardTraits returns the traits that laws of a kind of board tend to mention.
func BoardTraits(kind game.Kind) []Trait {
	var t traitList
	last := law.Plus(length(boardVar), -1)
	if t.add(1, law.ColsVar, colsVar); kind == game.Grid {
		t.add(1, law.RowsVar, rowsVar)
	}
	t.add(1, "first_coin", coinAt(law.Int(0)))
	t.add(1, "last_coin", coinAt(last))
	mirrored := law.Apply(law.Lt, coinAt(indexVar), coinAt(law.Apply(law.Sub, last, indexVar)))
	t.add(2, "unlike_mirror", countOver(indexVar.Name, indexes(boardVar), mirrored))
	t.add(2, "middle_coin", coinAt(by(law.Div, length(boardVar), 2)))
	for _, face := range faces {
		name, shows := []string{"heads", "tails"}[face], by(law.Eq, itemVar, face)
		t.add(1, name, countWhere(boardVar, shows))
		t.add(2, "before_"+name, law.Bind(law.First, itemVar.Name, boardVar, shows))
		t.add(2, "after_"+name, law.Bind(law.First, itemVar.Name, law.Apply(law.Reverse, boardVar), shows))
		if kind == game.Row {
			t.ofRuns(name, face)
			t.ofPlaces(name, face)
		} else {
			t.ofCells(name, face)
		}
	}
	if kind == game.Row {
		t.ofPatterns()
	} else {
		t.ofLines()
	}
	return t
}

// EitherFace returns the traits for a game in which H and T may be swapped: in place of a trait of each face,
// the smaller and the larger of the two.
func EitherFace(traits []Trait) (merged []Trait) {
	for _, trait := range traits {
		twin := strings.Replace(trait.Name, "tails", "heads", 1)
		other := slices.IndexFunc(traits, func(t Trait) bool { return t.Name == twin })
		switch name := strings.Replace(trait.Name, "tails", "face", 1); {
		case name != trait.Name:
			merged = append(merged,
				Trait{"min_" + name, trait.Price, law.Apply(law.Min, trait.Node, traits[other].Node)},
				Trait{"max_" + name, trait.Price, law.Apply(law.Max, trait.Node, traits[other].Node)})
		case !strings.Contains(name, "heads"):
			merged = append(merged, trait)
		}
	}
	return merged
}

func (t *traitList) ofRuns(name string, face int64) {
	runs := by(law.RunLengths, boardVar, face)
	t.add(2, "runs_of_"+name, length(runs))
	t.add(2, "longest_"+name, law.Apply(law.MaxOf, runs))
	t.add(3, "shortest_"+name, law.Apply(law.MinOf, runs))
	t.add(3, "second_longest_"+name, by(law.Item, law.Apply(law.Reverse, law.Apply(law.Sort, runs)), 1))
	t.add(3, "odd_runs_of_"+name, countWhere(runs, isOdd(itemVar)))
	t.add(3, "lone_"+name, countWhere(runs, by(law.Eq, itemVar, 1)))
	t.add(3, "xor_of_runs_of_"+name, law.Apply(law.XorOf, runs))
	t.add(3, "inner_"+name, overRuns(law.SumOf, boardVar, face, by(law.Max, law.Plus(itemVar, -2), 0)))
}

func (t *traitList) ofPlaces(name string, face int64) {
	places, fromRight := placesOf(face), law.Apply(law.Sub, law.Plus(colsVar, -1), indexVar)
	t.add(2, "sum_of_places_of_"+name, law.Apply(law.SumOf, places))
	t.add(2, "sum_from_right_of_"+name, sumOver(indexVar.Name, places, fromRight))
	t.add(3, "xor_of_places_of_"+name, law.Apply(law.XorOf, places))
	t.add(2, name+"_at_odd_places", countOver(indexVar.Name, places, isOdd(indexVar)))
	t.add(2, name+"_at_even_places", countOver(indexVar.Name, places, law.Negate(isOdd(indexVar))))
	spread := law.Apply(law.Sub, law.Apply(law.MaxOf, places), law.Apply(law.MinOf, places))
	t.add(2, "span_of_"+name, law.Plus(spread, 1))
	// The pairs of unlike coins in which this face comes second: the swaps that sort the row.
	t.add(3, "swaps_of_"+name, within(places, func(places *law.Node) *law.Node {
		return law.Apply(law.Sub, law.Apply(law.SumOf, places), law.Apply(law.SumOf, indexes(places)))
	}))
	// Those left over when each is matched, like a bracket, with a later coin of the other face.
	open := law.Variable("open")
	step := law.Apply(law.If, by(law.Eq, itemVar, face), law.Plus(open, 1), by(law.Max, law.Plus(open, -1), 0))
	t.add(3, "unmatched_"+name, law.Folded(open.Name, law.Int(0), itemVar.Name, boardVar, step))
}

func (t *traitList) ofPatterns() {
	t.add(2, "changes", law.Apply(law.SumOf, joints(law.Ne)))
	t.add(3, "longest_alternation", law.Apply(law.MaxOf, by(law.RunLengths, joints(law.Ne), 1)))
	for _, pattern := range []string{"tt", "hh", "th", "ht", "tht", "hth"} {
		matches := law.Bool(true)
		for i, letter := range pattern {
			face := int64(strings.IndexRune("ht", letter))
			matches = law.Apply(law.And, matches, by(law.Eq, coinAt(law.Plus(indexVar, int64(i))), face))
		}
		starts := upTo(law.Plus(colsVar, int64(1-len(pattern))))
		t.add(len(pattern), "count_"+pattern, countOver(indexVar.Name, starts, law.Simplify(matches)))
	}
}

var rowVar, colVar = law.Variable("r"), law.Variable("c")

func (t *traitList) ofCells(name string, face int64) {
	total := func(term *law.Node) *law.Node { return law.OverCoins(law.SumOf, game.Grid, face, term) }
	diagonal := law.Apply(law.Add, rowVar, colVar)
	t.add(2, name+"_on_odd_squares", total(by(law.Mod, diagonal, 2)))
	t.add(2, name+"_on_even_squares", total(by(law.Mod, law.Plus(diagonal, 1), 2)))
	t.add(3, "sum_of_rows_of_"+name, total(rowVar))
	t.add(3, "sum_of_cols_of_"+name, total(colVar))
	t.add(3, name+"_on_diagonal", total(asNumber(law.Apply(law.Eq, rowVar, colVar))))
	t.add(3, name+"_on_other_diagonal", total(asNumber(law.Apply(law.Eq, diagonal, law.Plus(colsVar, -1)))))
	lastRow, lastCol := law.Plus(rowsVar, -1), law.Plus(colsVar, -1)
	depth := law.Apply(law.Min, law.Apply(law.Min, rowVar, colVar),
		law.Apply(law.Min, law.Apply(law.Sub, lastRow, rowVar), law.Apply(law.Sub, lastCol, colVar)))
	t.add(3, name+"_on_border", total(asNumber(by(law.Eq, depth, 0))))
	shows := func(row, col *law.Node) *law.Node { return by(law.Eq, law.Coin(row, col), face) }
	beside := law.Apply(law.And, law.Apply(law.Lt, colVar, lastCol), shows(rowVar, law.Plus(colVar, 1)))
	below := law.Apply(law.And, law.Apply(law.Lt, rowVar, lastRow), shows(law.Plus(rowVar, 1), colVar))
	t.add(3, "neighbouring_"+name, total(law.Apply(law.Add, asNumber(beside), asNumber(below))))
}

// ofLines adds the traits of the counts of T in the rows, in the columns and along the diagonals.
func (t *traitList) ofLines() {
	t.add(2, "top_right_coin", coinAt(law.Plus(colsVar, -1)))
	t.add(2, "bottom_left_coin", law.Coin(law.Plus(rowsVar, -1), law.Int(0)))
	for _, line := range []struct {
		name         string
		counts, full *law.Node
	}{
		{"rows", lineCounts(false).node, colsVar},
		{"cols", lineCounts(true).node, rowsVar},
	} {
		t.add(2, "empty_"+line.name, countWhere(line.counts, by(law.Eq, itemVar, 0)))
		t.add(2, "used_"+line.name, countWhere(line.counts, by(law.Ne, itemVar, 0)))
		t.add(2, "full_"+line.name, countWhere(line.counts, law.Apply(law.Eq, itemVar, line.full)))
		t.add(2, "unfilled_"+line.name, countWhere(line.counts, law.Apply(law.Ne, itemVar, line.full)))
		t.add(2, "odd_"+line.name, countWhere(line.counts, isOdd(itemVar)))
		t.add(3, "xor_of_"+line.name, law.Apply(law.XorOf, line.counts))
		t.add(3, "most_in_"+line.name, law.Apply(law.MaxOf, line.counts))
		t.add(3, "least_in_"+line.name, law.Apply(law.MinOf, line.counts))
		t.add(3, "first_of_"+line.name, by(law.Item, line.counts, 0))
		t.add(3, "last_of_"+line.name, by(law.Item, law.Apply(law.Reverse, line.counts), 0))
	}
	across := law.Apply(law.Sub, law.Variable("d"), rowVar)
	onBoard := law.Apply(law.And, law.Apply(law.Le, law.Int(0), across), law.Apply(law.Lt, across, colsVar))
	along := sumOver("r", law.Bind(law.Filter, "r", upTo(rowsVar), onBoard), law.Coin(rowVar, across))
	t.add(3, "odd_diagonals", countOver("d", upTo(law.Apply(law.Add, rowsVar, colsVar)), isOdd(along)))
}

package features

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dabiao/dabiao/internal/problem"
)

// An Input describes the cases whose features are wanted.
type Input struct {
	Fields []problem.Field
	Types  []problem.Type // of any one case
	Hints  []int64        // constants of the rules
	Texts  []string       // and their strings, which may be sets of letters

	// Smallest are the first cases that there are. No list is ever shorter than it is in one of them.
	Smallest []problem.Case

	// Unordered and Ignored mark the fields whose order, or whose whole value, was seen not to matter.
	Unordered, Ignored []bool
}

// A viewer makes the views of one field.
type viewer struct {
	*enumerator
	field int
	name  string
}

func (v viewer) view(name, family, text string, cost int, isList bool, read func(problem.Value) []int64) *Feature {
	f := &Feature{
		Cost: cost, IsList: isList, op: &operator{name: name, text: text}, field: v.field, shape: family,
		unordered: v.Unordered[v.field], read: func(c problem.Case) []int64 { return read(c.Values[v.field]) },
	}
	v.views = append(v.views, f)
	return f
}

func (v viewer) number(name, family, text string, cost int, read func(problem.Value) int64) {
	v.view(name, family, text, cost, false, func(value problem.Value) []int64 { return []int64{read(value)} })
}

func (e *enumerator) addViews() {
	for field, t := range e.Types {
		v := viewer{e, field, e.Fields[field].Name}
		switch {
		case e.Ignored[field]:
		case t.Kind != problem.List:
			for _, c := range v.codings(t, v.name) {
				v.number(cmp.Or(c.name, v.name), "", c.text, 1, c.read)
			}
		case t.Has(problem.Graph):
			v.addGraph(t)
		case t.Of[0].Kind == problem.Tuple:
			for i := range t.Of[0].Of {
				v.addColumn(t.Of[0], i)
			}
		case t.Of[0].Kind == problem.List:
			v.addRows(t.Of[0])
		default:
			v.addList(t)
		}
	}
}

// A coding is a way to see an integer or a letter as an integer.
type coding struct {
	name, family, text string
	read               func(problem.Value) int64
}

// codings returns the ways to see the item that is written x.
func (v viewer) codings(t problem.Type, x string) (ways []coding) {
	const mostLetters = 5 // beyond which letters matter by their rank, and not one by one
	const mostSets = 3
	if t.Kind == problem.Int {
		return []coding{{"", "", x, problem.Clamp}}
	}
	word := problem.Word
	odd, letters := t.Words, strings.Join(t.Words, "")
	if len(t.Words) > mostLetters && len(letters) == len(t.Words) {
		// Digits count as themselves, and letters from 1. Whatever stands outside their run counts as 0.
		run := longestRun(t.Words)
		base := int64(run[0][0]) - truth(run[0][0] > '9') - (int64(run[0][0])-'0')*truth(run[0][0] >= '0' && run[0][0] <= '9')
		odd = slices.DeleteFunc(slices.Clone(t.Words), func(w string) bool { return slices.Contains(run, w) })
		text := fmt.Sprintf("ord(%s) - %d", x, base)
		if len(odd) > 0 && len(odd) <= mostLetters {
			text = fmt.Sprintf("0 if %s in %q else %s", x, strings.Join(odd, ""), text)
		} else {
			odd = nil
		}
		ways = append(ways, coding{"values", "", text, func(v problem.Value) int64 {
			return truth(!slices.Contains(odd, word(v))) * (int64(word(v)[0]) - base)
		}})
		for _, set := range v.Texts {
			if set != "" && len(ways) <= mostSets && strings.Trim(set, letters) == "" {
				ways = append(ways, coding{"among", "letter", fmt.Sprintf("int(%s in %q)", x, set),
					func(v problem.Value) int64 { return truth(strings.Contains(set, word(v))) }})
			}
		}
	} else if len(t.Words) > 2 {
		var quoted []string
		for _, w := range t.Words {
			quoted = append(quoted, strconv.Quote(w))
		}
		ways = append(ways, coding{"ranks", "", "[" + strings.Join(quoted, ", ") + "].index(" + x + ")",
			func(v problem.Value) int64 { return int64(slices.Index(t.Words, word(v))) }})
	}
	for _, w := range slices.Backward(odd) {
		ways = append(ways, coding{nameOfLetter(w), "letter", fmt.Sprintf("int(%s == %q)", x, w),
			func(v problem.Value) int64 { return truth(word(v) == w) }})
	}
	return ways
}

func longestRun(letters []string) (best []string) {
	for from, to := 0, 1; to <= len(letters); to++ {
		if to == len(letters) || letters[to][0] != letters[to-1][0]+1 {
			if to-from > len(best) {
				best = letters[from:to]
			}
			from = to
		}
	}
	return best
}

func nameOfLetter(word string) string {
	if name, ok := map[string]string{"0": "zeros", "1": "ones", ".": "dots", "?": "unknowns"}[word]; ok {
		return name
	} else if plainName.MatchString(word) {
		return word
	}
	return "marks"
}

func (c coding) each(items []problem.Value) []int64 {
	values := make([]int64, len(items))
	for i, item := range items {
		values[i] = c.read(item)
	}
	return values
}

// list writes the coded items of the list or word that is written name.
func (c coding) list(t problem.Type, name string) string {
	if t.Has(problem.Text) {
		name += ".elems()"
	} else if c.text == "$x" {
		return name
	}
	return "[" + c.text + " for $x in " + name + "]"
}

func (v viewer) addList(t problem.Type) {
	for _, c := range v.codings(t.Of[0], "$x") {
		v.view(cmp.Or(c.name, v.name), c.family, c.list(t, v.name), 1, true,
			func(list problem.Value) []int64 { return c.each(problem.Items(list)) })
	}
	if t.Has(problem.Text) {
		v.addPatterns(t.Of[0].Words)
	}
}

// addPatterns counts the short pieces of a word over few letters, overlapping ones too.
func (v viewer) addPatterns(letters []string) {
	const mostPatterns, longest = 9, 3
	patterns := letters
	for length := 2; length <= longest && len(patterns)*len(letters) <= mostPatterns; length++ {
		var longer []string
		for _, start := range patterns {
			for _, letter := range letters {
				pattern := start + letter
				longer = append(longer, pattern)
				family := fmt.Sprint("pattern", length, strings.Count(pattern, letter), strings.HasPrefix(pattern, letter))
				v.number("pieces", family, fmt.Sprintf("occurrences(%s, %q)", v.name, pattern), length+1, func(word problem.Value) (n int64) {
					for i := range problem.Word(word) {
						n += truth(strings.HasPrefix(problem.Word(word)[i:], pattern))
					}
					return n
				})
			}
		}
		patterns = longer
	}
}

func (v viewer) addColumn(row problem.Type, column int) {
	for _, c := range v.codings(row.Of[column], fmt.Sprintf("$x[%d]", column)) {
		name := cmp.Or(c.name, fmt.Sprint("column", column+1))
		v.view(name, c.family, "["+c.text+" for $x in "+v.name+"]", 1, true, func(rows problem.Value) (values []int64) {
			for _, row := range problem.Items(rows) {
				if cells := problem.Items(row); column < len(cells) { // their count may depend on the input
					values = append(values, c.read(cells[column]))
				}
			}
			return values
		})
	}
}

// addRows adds the views of a list of lists or of words: its cells, and a fold of each row and each column.
func (v viewer) addRows(row problem.Type) {
	v.addWordSets(row)
	rectangular := problem.Compare(row.Min, row.Max) == 0
	for _, c := range v.codings(row.Of[0], "$x") {
		matrix := "[" + c.list(row, "row") + " for row in " + v.name + "]"
		if c.text == "$x" {
			matrix = v.name
		}
		add := func(name, family, text string, cost int, read func(rows [][]int64) []int64) {
			v.view(strings.Trim(name+"_"+c.name, "_"), family+c.family, fmt.Sprintf(text, matrix), cost, true,
				func(value problem.Value) []int64 {
					var rows [][]int64
					for _, row := range problem.Items(value) {
						rows = append(rows, c.each(problem.Items(row)))
					}
					return read(rows)
				})
		}
		add("cells", "cells", "[$y for row in %s for $y in row]", 1, func(rows [][]int64) []int64 { return slices.Concat(rows...) })
		for _, op := range []*operator{count, sum, xor, largest, least, first, last} {
			text := strings.ReplaceAll(cmp.Or(op.guarded, op.text), "$1", "line")
			foldEach := func(lines [][]int64) (values []int64) {
				for _, line := range lines {
					values = op.apply(values, line, nil)
				}
				return values
			}
			add("row_"+op.name, op.name, "["+text+" for line in %s]", 2, foldEach)
			if rectangular {
				add("column_"+op.name, op.name, "["+text+" for line in transposed(%s)]", 2,
					func(rows [][]int64) []int64 { return foldEach(transposed(rows)) })
			}
		}
		if rectangular {
			add("diagonal_xor", "", "xors_of_antidiagonals(%s)", 2, antidiagonals)
			add("diagonal", "", "[line[$i] for $i, line in enumerate(%s) if $i < len(line)]", 2, diagonal)
			for colour := range 2 {
				add("squares", "squares", fmt.Sprintf("[$y for $i, line in enumerate(%%s) for $y in line[($i + %d) %%%% 2::2]]", colour), 2,
					func(rows [][]int64) (values []int64) {
						for i, row := range rows {
							values = everyOther((i+colour)%2)(values, row, nil)
						}
						return values
					})
			}
		}
	}
}

// addWordSets counts the different rows, and those shared with an earlier field.
func (v viewer) addWordSets(row problem.Type) {
	setOf := func(rows problem.Value) []problem.Value {
		sorted := slices.SortedFunc(slices.Values(problem.Items(rows)), problem.Compare)
		return slices.CompactFunc(sorted, func(a, b problem.Value) bool { return problem.Compare(a, b) == 0 })
	}
	v.number("different", "different", "len(set("+v.name+"))", 2, func(rows problem.Value) int64 { return int64(len(setOf(rows))) })
	for other, t := range v.Types[:v.field] {
		if t.Kind == problem.List && t.Of[0].Kind == problem.List && t.Of[0].Form == row.Form {
			f := v.view("shared", "", fmt.Sprintf("len(set(%s) & set(%s))", v.Fields[other].Name, v.name), 2, false, nil)
			f.read = func(c problem.Case) []int64 {
				a, b := setOf(c.Values[other]), setOf(c.Values[v.field])
				return []int64{int64(len(a) + len(b) - len(setOf(problem.Type{}.Make(slices.Concat(a, b)))))}
			}
		}
	}
}

func transposed(rows [][]int64) (columns [][]int64) {
	for _, row := range rows {
		for j, x := range row {
			if j == len(columns) {
				columns = append(columns, nil)
			}
			columns[j] = append(columns[j], x)
		}
	}
	return columns
}

func antidiagonals(rows [][]int64) (xors []int64) {
	for i, row := range rows {
		for j, x := range row {
			if i+j == len(xors) {
				xors = append(xors, 0)
			}
			xors[min(i+j, len(xors)-1)] ^= x
		}
	}
	return xors
}

func diagonal(rows [][]int64) (values []int64) {
	for i, row := range rows {
		if i < len(row) {
			values = append(values, row[i])
		}
	}
	return values
}

package inputs

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
)

// A maker makes values of one type, all in one style.
type maker func() problem.Value

// A pattern is a way to fill a list with items of a type.
type pattern func(p *pen, item problem.Type) func(items []problem.Value)

func (p *pen) maker(t problem.Type) maker {
	switch {
	case t.Kind == problem.Int:
		return p.integers(t, spanOf(t), pick(p.style, spreads))
	case t.Kind == problem.Choice:
		return p.letters(t)
	case t.Kind == problem.Tuple:
		return p.rows(t)
	case t.Has(problem.Graph):
		return func() problem.Value { return p.graph(t) }
	}
	length, fill, unique := p.lengths(t), p.pattern(t), p.style.IntN(4) == 0
	if unique && room(t) >= 0 {
		t.Form |= problem.Distinct
	}
	return func() problem.Value {
		items := make([]problem.Value, length())
		if len(items) > 0 {
			fill(items)
		}
		return t.Make(p.keepForm(t, items))
	}
}

func (p *pen) lengths(t problem.Type) func() int64 {
	s := spanOf(t)
	switch kind := p.style.IntN(6); {
	case p.full && kind < 4:
		s.low = s.high
	case p.full:
		s.low = s.clamp(s.high - 1)
	case kind == 0:
		s = s.near(s.any(p.chance), 0)
	}
	return uniform(p, s)
}

// letters draws from a few letters of the alphabet or from all, evenly or with a favourite.
func (p *pen) letters(t problem.Type) maker {
	letters := make([]problem.Value, len(t.Words))
	for i, word := range t.Words {
		letters[i] = starlark.String(word)
	}
	if p.style.IntN(2) == 0 {
		p.style.Shuffle(len(letters), func(i, j int) { letters[i], letters[j] = letters[j], letters[i] })
	}
	if few := 2 + p.style.IntN(6); few <= 4 {
		letters = letters[:min(few, len(letters))]
	}
	if p.style.IntN(4) == 0 {
		letters = append(letters, slices.Repeat(letters[:1], 2*len(letters))...)
	}
	return func() problem.Value { return pick(p.chance, letters) }
}

// rows draws each column in a style of its own, and in half of all styles keeps the first two apart.
func (p *pen) rows(t problem.Type) maker {
	var columns []maker
	for _, column := range t.Of {
		columns = append(columns, p.maker(column))
	}
	apart := p.style.IntN(2) == 0 && len(t.Of) > 1 && t.Of[0].Kind == problem.Int && t.Of[1].Kind == problem.Int
	return func() problem.Value {
		row := make([]problem.Value, len(columns))
		for i, column := range columns {
			row[i] = column()
		}
		for apart && problem.Compare(row[0], row[1]) == 0 && variety(t.Of[1]) > 1 {
			row[1] = p.anyValue(t.Of[1])
		}
		return t.Make(p.keepForm(t, row))
	}
}

func (p *pen) pattern(t problem.Type) func(items []problem.Value) {
	item := t.Of[0]
	patterns := []pattern{independent, independent, independent, independent,
		fewValues, runs, periodic, palindrome, paired, dominant, sorted}
	switch {
	case item.Kind == problem.Int:
		patterns = append(patterns, permutation, progression, parents, partition, echo, complement)
	case item.Kind == problem.Choice:
		patterns = append(patterns, balanced, dominant, echo)
	case item.Kind == problem.Tuple:
		patterns = append(patterns, byColumns, byColumns, byColumns, byColumns, treeRows)
	case t.Has(problem.Matrix):
		patterns = append(patterns, byCells, byCells, byCells, byCells)
	}
	return pick(p.style, patterns)(p, item)
}

// filling returns the pattern that draws independent items and then rearranges them.
func filling(p *pen, item problem.Type, rearrange func(items []problem.Value)) func([]problem.Value) {
	next := p.maker(item)
	return func(items []problem.Value) {
		for i := range items {
			items[i] = next()
		}
		rearrange(items)
	}
}

func (p *pen) shuffle(items []problem.Value) {
	p.chance.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

func independent(p *pen, item problem.Type) func([]problem.Value) {
	return filling(p, item, func([]problem.Value) {})
}

func fewValues(p *pen, item problem.Type) func([]problem.Value) {
	few := 1 + p.style.IntN(4)
	return filling(p, item, func(items []problem.Value) {
		for i := few; i < len(items); i++ {
			items[i] = pick(p.chance, items[:few])
		}
	})
}

func runs(p *pen, item problem.Type) func([]problem.Value) {
	long := p.style.IntN(2) == 0
	return filling(p, item, func(items []problem.Value) {
		mean := 2
		if long {
			mean += len(items) / 4
		}
		for i := 1; i < len(items); i++ {
			if p.chance.IntN(mean) > 0 {
				items[i] = items[i-1]
			}
		}
	})
}

func periodic(p *pen, item problem.Type) func([]problem.Value) {
	period := 2 + p.style.IntN(3)
	return filling(p, item, func(items []problem.Value) {
		for i := period; i < len(items); i++ {
			items[i] = items[i-period]
		}
	})
}

func palindrome(p *pen, item problem.Type) func([]problem.Value) {
	return filling(p, item, func(items []problem.Value) {
		for i := range len(items) / 2 {
			items[len(items)-1-i] = items[i]
		}
	})
}

// paired has every item twice, which makes XORs vanish and mirror strategies work.
func paired(p *pen, item problem.Type) func([]problem.Value) {
	fill := palindrome(p, item)
	return func(items []problem.Value) {
		fill(items)
		p.shuffle(items)
	}
}

// dominant repeats one item in all but a few places.
func dominant(p *pen, item problem.Type) func([]problem.Value) {
	next, others := p.maker(item), 1+p.style.IntN(3)
	common := next()
	if item.Kind == problem.Int && p.style.IntN(2) == 0 {
		common = origin(item)
	}
	return func(items []problem.Value) {
		for i := range items {
			items[i] = common
		}
		for range others {
			items[p.chance.IntN(len(items))] = next()
		}
	}
}

func sorted(p *pen, item problem.Type) func([]problem.Value) {
	downward := p.style.IntN(3) == 0
	return filling(p, item, func(items []problem.Value) {
		if slices.SortFunc(items, problem.Compare); downward {
			slices.Reverse(items)
		}
	})
}

// balanced uses the first two letters as brackets that match.
func balanced(p *pen, item problem.Type) func([]problem.Value) {
	opening, closing := starlark.String(item.Words[0]), starlark.String(item.Words[min(1, len(item.Words)-1)])
	return func(items []problem.Value) {
		depth := 0
		for i := range items {
			if depth == 0 || depth < len(items)-i-1 && p.chance.IntN(2) == 0 {
				items[i], depth = opening, depth+1
			} else {
				items[i], depth = closing, depth-1
			}
		}
	}
}

// byColumns fills each column of a list of rows as a list of its own.
func byColumns(p *pen, row problem.Type) func([]problem.Value) {
	var fills []func([]problem.Value)
	for _, column := range row.Of {
		fills = append(fills, p.pattern(problem.Type{Of: []problem.Type{column}}))
	}
	return func(items []problem.Value) {
		columns := make([][]problem.Value, len(fills))
		for j, fill := range fills {
			columns[j] = make([]problem.Value, len(items))
			fill(columns[j])
		}
		for i := range items {
			cells := make([]problem.Value, len(columns))
			for j := range cells {
				cells[j] = columns[j][i]
			}
			items[i] = row.Make(p.keepForm(row, cells))
		}
	}
}

// byCells fills a matrix as one list.
func byCells(p *pen, row problem.Type) func([]problem.Value) {
	fill, width := p.pattern(row), int(problem.Clamp(row.Max))
	return func(items []problem.Value) {
		cells := make([]problem.Value, len(items)*width)
		if width > 0 {
			fill(cells)
		}
		for i := range items {
			items[i] = starlark.Tuple(cells[i*width:][:width:width])
		}
	}
}

package solve

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/table"
)

const (
	// smallCells is the size up to which every board of every proportion is tabulated first.
	smallCells = 12
	// wholeCells is the most cells of a game whose every board may be tabulated. Few larger tables fit a source file.
	wholeCells = 20
	// costliestTable is the work of a table after which no larger one is made, so that search still reaches boards
	// that no fit has seen.
	costliestTable = 1_000_000
	// tablesInMemory is how many tables of boards share the memory, since there are many.
	tablesInMemory = 8
)

// A boardTable holds every board of one size.
type boardTable struct {
	*table.Table
	rows, cols int
}

// sizes returns the sizes of a level, the smallest first and among equals the squarest last. Level 0 has the
// small boards, level 1 the next few, and level 2 all within the limits.
func (b *boardSearch) sizes(level int) (sizes [][2]int) {
	side, mostRows := int(min(b.spec.Shape.Max[0], wholeCells)), 1
	if b.spec.Shape.Kind == game.Grid {
		mostRows = side
	}
	for rows := 1; rows <= mostRows; rows++ {
		for cols := 1; cols <= side; cols++ {
			next := rows == 4 && cols == 4 || mostRows == 1 && cols <= smallCells+2
			if rows*cols <= smallCells || level == 1 && next || level == 2 {
				sizes = append(sizes, [2]int{rows, cols})
			}
		}
	}
	slices.SortStableFunc(sizes, func(a, b [2]int) int {
		return cmp.Or(a[0]*a[1]-b[0]*b[1], min(a[0], a[1])-min(b[0], b[1]))
	})
	return sizes
}

// grow tabulates the sizes of a level, as far as its share of the time allows.
func (b *boardSearch) grow(ctx context.Context, level int) error {
	ctx, cancel := share(ctx, []float64{tableShare / 2, tableShare / 4, viewShare}[level])
	defer cancel()
	for _, sides := range b.sizes(level) {
		if b.tableOf(sides[0], sides[1]) != nil {
			continue
		}
		if last := len(b.tables) - 1; last >= 0 && b.tables[last].Work() > costliestTable && level < 2 {
			break
		}
		size := table.Size{int64(sides[0]), int64(sides[1])}
		if b.spec.Shape.Kind == game.Row {
			size = size[1:]
		}
		t, err := table.Fill(ctx, b.game.Fork(), size, b.options.tuning(tablesInMemory, false))
		if err != nil {
			return unlessLimit(err)
		}
		b.tables = append(b.tables, boardTable{t, sides[0], sides[1]})
		b.sawSplit, b.sawCycle = b.sawSplit || t.SawSplit(), b.sawCycle || t.SawCycle()
		for _, value := range t.All() {
			b.sawSudden = b.sawSudden || value == game.SuddenWin || value == game.SuddenLose
		}
	}
	return nil
}

func (b *boardSearch) tableOf(rows, cols int) *boardTable {
	if i := slices.IndexFunc(b.tables, func(t boardTable) bool { return t.rows == rows && t.cols == cols }); i >= 0 {
		return &b.tables[i]
	}
	return nil
}

// tabled returns the value of a board, or Unknown if no table holds it.
func (b *boardSearch) tabled(p game.Position) game.Value {
	if t := b.tableOf(p.Rows(), p.Cols); t != nil {
		return t.At(p)
	}
	return game.Unknown
}

// values yields every tabulated board that is valid. A position is overwritten by the next.
func (b *boardSearch) values() iter.Seq2[game.Position, game.Value] {
	return func(yield func(game.Position, game.Value) bool) {
		for _, t := range b.tables {
			for p, value := range t.All() {
				if !yield(p, value) {
					return
				}
			}
		}
	}
}

// ignoresFace reports whether turning over every coin leaves each tabulated board with the same value.
func (b *boardSearch) ignoresFace() bool {
	var turned game.Position
	for p, value := range b.values() {
		turned.Items, turned.Cols = turned.Items[:0], p.Cols
		for _, coin := range p.Items {
			turned.Items = append(turned.Items, 1-coin)
		}
		if b.tabled(turned) != value {
			return false
		}
	}
	return true
}

// fitted reports whether some finder may have seen a board.
func (b *boardSearch) fitted(p game.Position) bool {
	return b.tableOf(p.Rows(), p.Cols) != nil || b.sampled[p.String()]
}

// mostCells returns the size of the largest board within the limits, or wholeCells + 1 if that is less.
func (b *boardSearch) mostCells() int {
	side := int(min(b.spec.Shape.Max[0], wholeCells+1))
	if b.spec.Shape.Kind == game.Grid {
		side *= side
	}
	return min(side, wholeCells+1)
}

// whole reports whether the tables hold every board within the limits.
func (b *boardSearch) whole() bool {
	return b.mostCells() <= wholeCells && len(b.tables) == len(b.sizes(2))
}

// byWholeTable returns the law that looks a board up among all of them, where the limits are that small.
func (b *boardSearch) byWholeTable(ctx context.Context, grundy bool) (*finding, error) {
	if b.mostCells() > wholeCells {
		return nil, nil
	}
	if err := b.grow(ctx, 2); err != nil || !b.whole() {
		return nil, err
	}
	f := &finding{grundy: grundy}
	if grundy {
		f.Body = b.lookup(grundyNumber, false)
	} else {
		f.Body, f.draw = b.lookup(losesUnlessDrawn, true), b.lookup(is(game.Draw), true)
	}
	said := story.Say("no formula fits, but the limits are small enough for a table of every position")
	f.Steps = []story.Step{story.Tell(story.Say("Table"), said)}
	if !emit.Fits(f.law(b.spec.Shape)) {
		return nil, nil
	}
	if passed, err := b.try(ctx, f); !passed {
		return nil, err
	}
	return f, nil
}

// lookup numbers a board by reading, in binary, its count of rows, a 1 that marks its length, and its coins.
func (b *boardSearch) lookup(as func(game.Value) int64, truth bool) *law.Node {
	shift := b.mostCells() + 1
	number := func(p game.Position) int64 {
		n := int64(1)
		for _, coin := range p.Items {
			n = 2*n + coin
		}
		return int64(p.Rows()-1)<<shift + n
	}
	var values []int64
	usual := int64(find.Missing)
	for p, value := range b.values() {
		for int64(len(values)) <= number(p) {
			values = append(values, find.Missing)
		}
		values[number(p)], usual = as(value), max(usual, as(value))
	}
	if truth && usual <= 0 {
		return law.Bool(false)
	}
	shape := game.Shape{Names: []string{"k"}, Min: []int64{0}, Max: []int64{int64(len(values) - 1)}}
	n, coin := law.Variable("n"), law.Variable("coin")
	index := law.Folded(n.Name, law.Int(1), coin.Name, law.Variable(law.BoardVar),
		law.Apply(law.Add, law.Apply(law.Mul, law.Int(2), n), coin))
	if b.spec.Shape.Kind == game.Grid {
		height := law.Apply(law.Mul, law.Int(1<<shift), law.Plus(law.Variable(law.RowsVar), -1))
		index = law.Apply(law.Add, height, index)
	}
	return law.Bind(law.Let, "k", index, find.Packed(find.NewSource(shape, truth, nil), values).Body)
}

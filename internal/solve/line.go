package solve

import (
	"cmp"
	"context"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	shortestLine, firstLineLength = 64, 2048
	firstLineWork, lineGrowth     = 400_000, 8 // in moves
	// longestLine keeps a line, at eight bytes a value for each thing that is fitted, to a few hundred megabytes.
	longestLine = 1 << 23
)

// A line is the tabulation of a game of one number: a table that grows at its end.
type line struct {
	game    game.Game
	options table.Options
	table   *table.Table
	lengths []int64 // of each level
}

func (l *line) first() int64   { return l.game.Spec().Shape.Min[0] }
func (l *line) sawCycle() bool { return l.table != nil && l.table.SawCycle() }
func (l *line) close()         {}

// addLevel adds the length that the level's work buys, but at least half as much again as there is.
func (l *line) addLevel(budget *work.Budget) error {
	level, length := len(l.lengths), int64(shortestLine)
	if level > 0 {
		length = max(length, l.lengths[level-1]*3/2)
	}
	moves := levelWork(firstLineWork, lineGrowth, work.Second, level)
	most := min(levelWork(firstLineLength, lineGrowth, longestLine, level), longestLine)
	most = min(most-1, l.game.Spec().Shape.Max[0]-l.first()) + 1
	for length < most {
		longer := min(length+length/2, most)
		// Two neighbours, since the count of moves often depends on parity.
		allowed := 2 * moves / longer
		_, last := price(budget.Context(), l.game, game.At(l.first()+longer-1), allowed+1)
		_, before := price(budget.Context(), l.game, game.At(l.first()+longer-2), allowed+1)
		if max(last, before) > allowed {
			break
		}
		length = longer
	}
	return cmp.Or(l.extend(budget.Context(), min(length, most)), budget.Spend(moves/4)) // a table is quicker than a search
}

// extend adds a level of some length, or of as much of it as the limits allow.
func (l *line) extend(ctx context.Context, length int64) (err error) {
	size := table.Size{l.first() + length - 1}
	if l.table == nil {
		l.table, err = table.Fill(ctx, l.game, size, l.options)
	} else {
		err = l.table.Extend(ctx, size)
	}
	length = 0
	if l.table != nil {
		length = l.table.Size()[0] - l.first() + 1
	}
	l.lengths = append(l.lengths, length)
	return err
}

func (l *line) level(level int) values {
	return func(yield func(game.Position, game.Value) bool) {
		p := game.At(0)
		for i := range l.lengths[level] {
			p.Items[0] = l.first() + i
			if value := l.table.At(p); value != game.Unknown && !yield(p, value) {
				return
			}
		}
	}
}

func (l *line) source(level int, t target) *find.Source {
	numbers := slices.Repeat([]int64{find.Missing}, int(l.lengths[level]))
	for p, value := range l.level(level) {
		numbers[p.Items[0]-l.first()] = t.of(value)
	}
	return find.NewLine(l.game.Spec().Shape, t.truth, l.first(), numbers)
}

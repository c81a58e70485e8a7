package solve

import (
	"context"
	"iter"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/work"
)

// values yields positions with their exact values. A position is valid only until the next.
type values = iter.Seq2[game.Position, game.Value]

type valued struct {
	game.Position
	value game.Value
}

// A tabulation is the exact values known so far. It grows by levels, each several times the last, whose contents
// depend on the rules alone. A law is fitted to one level and first checked on the next.
type tabulation interface {
	// addLevel works out one more level. On an error that level is short, but it is there.
	addLevel(*work.Budget) error
	// level yields a level, simplest first.
	level(int) values
	source(level int, t target) *find.Source
	sawCycle() bool
	close()
}

// farFromZero is the size of a least limit past which the table starts at 0, since play tends to end there.
const farFromZero = 1000

func newTabulation(g game.Game, search *table.Search, tuning table.Options, seed uint64) tabulation {
	shape := g.Spec().Shape
	if part, ok := g.(*partGame); ok && part.flipper != nil {
		return newCoins(part.flipper, shape)
	}
	if len(shape.Names) == 1 && !g.Spec().HasStart && max(shape.Min[0], -shape.Min[0]) <= farFromZero {
		return &line{game: g.Fork(), options: tuning}
	}
	return newScatter(g, search, seed)
}

// samples hold the levels of a tabulation as one list.
type samples struct {
	shape  game.Shape
	known  []valued
	counts []int // of each level
}

func (s *samples) level(level int) values { return each(s.known[:s.counts[level]]) }

func (s *samples) source(level int, t target) *find.Source {
	return sourceOf(s.shape, s.level(level), t)
}

func each(list []valued) values {
	return func(yield func(game.Position, game.Value) bool) {
		for i := 0; i < len(list) && yield(list[i].Position, list[i].value); i++ {
		}
	}
}

// sourceOf returns some values for the finders. It keeps their positions, which must not change.
func sourceOf(shape game.Shape, all values, t target) *find.Source {
	var list []find.Sample
	for p, value := range all {
		if number := t.of(value); number != find.Missing {
			list = append(list, find.Sample{Position: p, Value: number})
		}
	}
	return find.NewSource(shape, t.truth, list)
}

// within leaves out the positions outside the limits of a shape.
func within(shape game.Shape, all values) values {
	return func(yield func(game.Position, game.Value) bool) {
		all(func(p game.Position, value game.Value) bool { return !shape.Contains(p) || yield(p, value) })
	}
}

// levelWork returns the work of a level, given that of the first and its ratio to the next. From a second or so on
// it only doubles, lest one level take all the time.
func levelWork(first, ratio, steadyFrom int64, level int) int64 {
	for range level {
		if first >= steadyFrom {
			ratio = 2
		}
		first *= ratio
	}
	return first
}

// stepsPerMove is about what plain rules spend on each move that they list.
const stepsPerMove = 12

// price counts the moves from p, and says how many moves of plain rules take as long to list. Both stop at most.
func price(ctx context.Context, g game.Game, p game.Position, most int64) (moves, cost int64) {
	if valid, err := g.Valid(p); err != nil || !valid {
		return 0, 0
	}
	parts, err := g.Start(p)
	for i := 0; i < len(parts) && err == nil; i++ {
		if pricer, ok := g.(game.Pricer); ok {
			cost += pricer.Steps(ctx, parts[i], most*stepsPerMove) / stepsPerMove
		}
		if cost >= most {
			return 0, most
		}
		_, err = g.Moves(ctx, parts[i], func([]game.State) bool {
			moves++
			return moves < most
		})
	}
	if err != nil {
		return 0, most
	}
	return moves, max(moves, cost)
}

// searchRate says how many times slower than usual a search is where the moves have that price. It spends more on
// its memory than on plain rules, and some on each position.
func searchRate(moves, cost int64) int64 { return max(1, cost/(3*max(moves, 16))) }

package solve

import (
	"context"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// A lineGame is the game that one row, or one column, of a grid plays alone.
type lineGame struct {
	game.Game
	spec   *game.Spec
	column bool
}

func newLineGame(grid game.Game, column bool) game.Game {
	spec := *grid.Spec()
	spec.Shape.Kind, spec.AllValid = game.Row, true
	return &lineGame{grid.Fork(), &spec, column}
}

func (g *lineGame) Spec() *game.Spec                  { return g.spec }
func (g *lineGame) Valid(game.Position) (bool, error) { return true, nil }
func (g *lineGame) Fork() game.Game                   { return newLineGame(g.Game, g.column) }

func (g *lineGame) Start(p game.Position) ([]game.State, error) {
	return g.Game.Start(asLine(p.Items, g.column))
}

func (g *lineGame) Position(s game.State) (game.Position, bool) {
	p, ok := g.Game.Position(s)
	return asLine(p.Items, false), ok && p.Cols == asLine(p.Items, g.column).Cols
}

func asLine(coins []int64, column bool) game.Position {
	if column {
		return game.Position{Items: coins, Cols: min(len(coins), 1)}
	}
	return game.Position{Items: coins, Cols: len(coins)}
}

// byLines looks for a law that is an XOR over the rows of a grid, or over its columns.
func (b *boardSearch) byLines(ctx context.Context) (*finding, error) {
	for _, column := range []bool{false, true} {
		outcomes, grundy := b.agreement(func(p game.Position, _ game.Value) (sum game.Value, parts int) {
			for _, line := range linesOf(p, column) {
				value := b.tabled(asLine(line, column))
				if value == game.Unknown {
					value, _ = b.search.ValueWithin(ctx, asLine(line, column), partWork)
				}
				sum, parts = sum.Plus(value), parts+1
			}
			return sum, parts
		})
		if !outcomes || b.sawSudden {
			continue
		}
		lineCtx, cancel := share(ctx, viewShare)
		line, err := newBoardSearch(newLineGame(b.game, column), b.options).run(lineCtx, true)
		if cancel(); line == nil || err != nil {
			return nil, ctx.Err() // the lines alone may be boards that the rules were never meant for
		}
		f, said := overLines(line.Formula, column)
		if f.grundy = grundy; !grundy {
			f.Body = law.Apply(law.Eq, f.Body, law.Int(0))
		}
		if err := b.check(ctx, f); err != nil {
			return nil, err
		}
		f.Steps = append([]story.Step{partsStep(said)}, line.told...)
		if b.passed(f, nil) {
			return f, nil
		}
	}
	return nil, nil
}

func linesOf(p game.Position, column bool) [][]int64 {
	if !column {
		return slices.Collect(slices.Chunk(p.Items, p.Cols))
	}
	lines := make([][]int64, p.Cols)
	for i, coin := range p.Items {
		lines[i%p.Cols] = append(lines[i%p.Cols], coin)
	}
	return lines
}

// overLines returns the XOR, over the rows or the columns of a grid, of a formula for a row of coins.
func overLines(ofLine find.Formula, column bool) (*finding, story.Phrase) {
	outer, inner, count, length := "r", "c", law.Variable(law.RowsVar), law.Variable(law.ColsVar)
	said := story.Say("each row is a game of its own")
	if column {
		outer, inner, count, length = inner, outer, length, count
		said = story.Say("each column is a game of its own")
	}
	upTo := func(end *law.Node) *law.Node { return law.Apply(law.Range, law.Int(0), end) }
	f, line := new(finding), law.Variable("line")
	value := f.Include(ofLine, map[string]*law.Node{law.BoardVar: line, law.ColsVar: length, law.RowsVar: law.Int(1)})
	coins := law.Bind(law.Map, inner, upTo(length), law.Coin(law.Variable("r"), law.Variable("c")))
	f.Body = law.Apply(law.XorOf, law.Bind(law.Map, outer, upTo(count), law.Bind(law.Let, line.Name, coins, value)))
	return f, said
}

// A plainGame is a game played to the usual end: whoever cannot move loses, and the rules declare no result.
// Its law is often all but that of the game itself.
type plainGame struct {
	game.Game
	spec *game.Spec
}

// A plainFlipper is the plainGame of a coin-turning game.
type plainFlipper struct {
	game.Flipper
	spec *game.Spec
}

func newPlainGame(g game.Game) game.Game {
	spec := *g.Spec()
	spec.Misere, spec.NoEndings = false, true
	if flipper, ok := g.Fork().(game.Flipper); ok {
		return plainFlipper{flipper, &spec}
	}
	return plainGame{g.Fork(), &spec}
}

func (g plainGame) Spec() *game.Spec    { return g.spec }
func (g plainGame) Fork() game.Game     { return newPlainGame(g.Game) }
func (g plainFlipper) Spec() *game.Spec { return g.spec }
func (g plainFlipper) Fork() game.Game  { return newPlainGame(g.Flipper) }

func (g plainGame) Moves(ctx context.Context, s game.State, visit func([]game.State) bool) (game.Ending, error) {
	_, err := g.Game.Moves(ctx, s, visit)
	return game.PlayOn, err
}

// plainTraits returns the law of the plain game as traits of a board, with the functions that they call.
func (b *boardSearch) plainTraits(ctx context.Context) ([]find.Trait, []*law.Func) {
	ctx, cancel := share(ctx, tableShare)
	defer cancel()
	plain := newBoardSearch(newPlainGame(b.game), b.options)
	if plain.grow(ctx, 0) != nil {
		return nil, nil
	}
	l, _ := plain.byParts(ctx, true) // a mistake in the rules comes to light in the game itself
	if l == nil {
		return nil, nil
	}
	above := func(k int64) *law.Node {
		return l.total(law.SumOf, func(value *law.Node) *law.Node {
			return law.Apply(law.If, law.Apply(law.Lt, law.Int(k), value), law.Int(1), law.Int(0))
		})
	}
	// Two parts whose values differ at most in the last bit all but cancel, and leave a game of parity.
	pairs := l.total(law.XorOf, func(value *law.Node) *law.Node {
		return law.Apply(law.Pow2, law.Plus(law.Apply(law.Div, value, law.Int(2)), -1))
	})
	return []find.Trait{
		{Name: "unpaired_parts", Price: 2, Node: law.Apply(law.Popcount, pairs)},
		{Name: "normal_value", Price: 1, Node: l.Body},
		{Name: "live_parts", Price: 1, Node: above(0)}, {Name: "large_parts", Price: 1, Node: above(1)},
	}, l.Funcs
}

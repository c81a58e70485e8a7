package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/cover"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/work"
)

// A CoinClaim is a law that gives each coin of a coin-turning game a value, put up for checking.
// It has been held against a table of the values of cells.
type CoinClaim struct {
	Law            *law.Law
	Fitted, Unseen []game.Cell // the cells of that table which the fit saw, and which it did not
}

// CheckCoins checks the values of single coins, from which those of boards follow by the coin-turning theorem.
// A counterexample is the row and the column of a cell.
func CheckCoins(b *work.Budget, g game.Flipper, claim CoinClaim, seed uint64) (Report, error) {
	cells := slices.Concat(claim.Fitted, claim.Unseen)
	ofCoin, ok := claim.Law.OfOneCoin()
	if !ok {
		return Report{}, errors.New("the law is no XOR over coins")
	}
	values, err := newValuer(ofCoin)
	if err != nil {
		return Report{}, err
	}
	coins := newCoinGame(g, values)
	fitted := map[game.Cell]bool{}
	for _, cell := range claim.Fitted {
		fitted[cell] = true
	}
	t, err := NewChecker(coins, table.NewSearch(coins.Fork(), table.Options{Jobs: 1}), seed).run(b, Claim{
		Law: ofCoin, Dense: true, Fitted: func(p game.Position) bool { return fitted[game.CellAt(p.Items)] },
		Table: func(yield func(game.Position, game.Value) bool) {
			for _, cell := range cells {
				p := game.At(int64(cell.Row), int64(cell.Col))
				if value, _ := values.at(p); value != game.Unknown && !yield(p, value) {
					return
				}
			}
		},
	})
	if err != nil {
		return Report{}, err
	}
	report, err := t.report()
	if report.Grade == Checked {
		report.Evidence = t.coinEvidence(claim)
		report = Prove(b, g, claim.Law).or(report)
	}
	return report, err
}

func (t *trial) coinEvidence(claim CoinClaim) (lines []story.Phrase) {
	if len(claim.Unseen) > 0 {
		lines = append(lines, story.Say("fitted on %s cells, then held on %s others, out to %s",
			len(claim.Fitted), len(claim.Unseen), farthest(claim.Law.Shape, claim.Unseen)))
	}
	if n := t.local.total(); n > 0 {
		lines = append(lines, story.Say("held against the rules, one move deep, at %s cells,", n))
		lines = append(lines, t.local.extents(t.spec.Shape)...)
	}
	return append(append(lines, t.covered()...), story.Say("Not proved beyond."))
}

// farthest names the cells that lie farthest to the right and from both edges.
func farthest(board game.Shape, cells []game.Cell) string {
	widest := slices.MaxFunc(cells, func(a, b game.Cell) int { return a.Col - b.Col })
	deepest := slices.MaxFunc(cells, func(a, b game.Cell) int { return min(a.Row, a.Col) - min(b.Row, b.Col) })
	name := func(cell game.Cell) string { return fmt.Sprintf("(%d, %d)", cell.Row, cell.Col) }
	switch {
	case board.Kind == game.Row:
		return fmt.Sprint(widest.Col)
	case widest == deepest:
		return name(widest)
	}
	return name(widest) + ", " + name(deepest)
}

// A coinGame is the game of one coin: its position is a cell, and a move splits it into the other cells of a block.
type coinGame struct {
	game.Game // the flipper, for what is the same in both
	spec      game.Spec
	values    valuer
	parts     []game.State
	items     []int64
}

func newCoinGame(g game.Game, values valuer) *coinGame {
	c := &coinGame{Game: g, spec: *g.Spec(), values: values}
	last := c.spec.Shape.Max[0] - 1
	shape := game.Shape{Kind: game.Numbers, Names: []string{"row", "column"}, Min: []int64{0, 0}, Max: []int64{last, last}}
	if c.spec.Shape.Kind == game.Row {
		shape.Max[0] = 0
	}
	c.spec.Shape, c.spec.AllValid = shape, false
	return c
}

func (c *coinGame) Spec() *game.Spec                            { return &c.spec }
func (c *coinGame) Start(p game.Position) ([]game.State, error) { return []game.State{p.Items}, nil }
func (c *coinGame) Position(s game.State) (game.Position, bool) { return game.At(s...), true }
func (c *coinGame) Format(s game.State) string                  { return game.At(s...).String() }
func (c *coinGame) Fork() game.Game                             { return newCoinGame(c.Game.Fork(), c.values) }

// Valid leaves out the cells whose values pass 64 bits, since no check can tell anything there.
func (c *coinGame) Valid(p game.Position) (bool, error) {
	if _, fits := c.values.Value(p); fits {
		return true, nil
	}
	return c.values.BigValue(p) == nil, nil
}

func (c *coinGame) Moves(ctx context.Context, s game.State, visit func([]game.State) bool) (game.Ending, error) {
	flipper, coin := c.Game.(game.Flipper), game.CellAt(s)
	if _, connected, err := flipper.Connected(ctx, coin); err != nil {
		return game.PlayOn, err
	} else if connected {
		return game.PlayOn, &game.LimitError{What: "connected blocks are too many to list"}
	}
	return game.PlayOn, flipper.Flips(ctx, coin, func(block []game.Cell) bool {
		c.parts, c.items = c.parts[:0], slices.Grow(c.items[:0], 2*len(block))
		for _, cell := range block {
			if cell != coin {
				c.items = append(c.items, int64(cell.Row), int64(cell.Col))
				c.parts = append(c.parts, c.items[len(c.items)-2:])
			}
		}
		return visit(c.parts)
	})
}

// Ration implements game.Rationed.
func (c *coinGame) Ration(steps int64) int64 {
	if rationed, ok := c.Game.(game.Rationed); ok {
		return rationed.Ration(steps)
	}
	return work.Unlimited
}

// Watch implements cover.Watchable.
func (c *coinGame) Watch(ctx context.Context) (game.Game, *cover.Recorder, error) {
	watchable, ok := c.Game.(cover.Watchable)
	if !ok {
		return nil, nil, nil
	}
	watched, recorder, err := watchable.Watch(ctx)
	if err != nil {
		return nil, nil, err
	}
	return newCoinGame(watched, c.values), recorder, nil
}

package solve

import (
	"context"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/verify"
)

// coinValuer values single coins by the coin-turning theorem.
type coinValuer struct{ *table.Coins }

func (v coinValuer) valueWithin(ctx context.Context, part []int64, work int64) (game.Value, error) {
	return v.ValueWithin(ctx, cellAt(part), work)
}

func cellAt(part []int64) game.Cell {
	if len(part) == 1 {
		return game.Cell{Col: int(part[0])}
	}
	return game.Cell{Row: int(part[0]), Col: int(part[1])}
}

func cellsAt(samples []find.Sample) []game.Cell {
	cells := make([]game.Cell, len(samples))
	for i, sample := range samples {
		cells[i] = cellAt(sample.Items)
	}
	return cells
}

// byFlips finds the law of a coin-turning game under normal play, where a theorem says that it is an XOR over coins.
func (b *boardSearch) byFlips(ctx context.Context, g game.Flipper) (*partsLaw, error) {
	view := find.CoinView(b.spec.Shape, 1, find.Corner{})
	view.Said = story.Say("as in every game of flips, each T has a value of its own")
	b.parts = newPartTable(view, coinValuer{table.NewCoins(g)}, b.spec.Constants)
	return b.parts.hunt(ctx, func(l *partsLaw) (passed, hopeless bool, err error) {
		switch whole := l.law(b.spec.Shape); {
		case !emit.Fits(whole):
			return false, false, nil
		case b.parts.complete():
			said := story.Say("by the coin-turning theorem, with all %s cells within the limits tabulated",
				len(b.parts.known))
			l.report = verify.Report{Grade: verify.Proved, Evidence: []story.Phrase{said}}
		default:
			claim := verify.CoinClaim{Law: whole, Fitted: cellsAt(l.fitted), Unseen: cellsAt(l.unseen)}
			l.report, err = verify.CheckCoins(ctx, g, claim, b.options.Seed)
		}
		return err == nil && b.passed(l.finding, b.partsSteps()), false, err
	})
}

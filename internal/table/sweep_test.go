package table

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A sweeper is a toy of one number from 0, with a loop that does the least that game.Sweep allows.
type sweeper struct {
	*toy
	filled, open int
}

type toySweep struct {
	*sweeper
	cells
	splits bool
}

func (g *sweeper) NewSweep(_ context.Context, layout game.Layout) (game.Sweep, bool) {
	g.open++
	return &toySweep{g, cells{bytes: make([]byte, layout.Cells*int64(layout.Width)), width: layout.Width}, layout.Splits}, true
}

func (s *toySweep) Cells() []byte          { return s.bytes }
func (*toySweep) Prepare(_, _ int64)       {}
func (*toySweep) Fork() (game.Sweep, bool) { return nil, false }
func (s *toySweep) Close()                 { s.open-- }

func (s *toySweep) Run(_ context.Context, from, to int64) (stop int64, err error) {
	for ; from < to; from++ {
		if s.get(from) != game.Unknown {
			continue
		}
		var seen valueSet
		moves, ending := listMoves(s.toy, game.State{from})
		for _, parts := range moves {
			var sum game.Value
			for _, part := range parts {
				if part[0] >= s.count() || !s.get(part[0]).IsGrundy() {
					return from, nil
				}
				sum ^= s.get(part[0])
			}
			seen.add(sum)
			if len(parts) > 1 && !s.splits {
				return from, nil
			}
		}
		if ending != game.PlayOn || widthFor(seen.leastMissing(0)) > s.width {
			break
		}
		s.put(from, seen.leastMissing(0))
		s.filled++
	}
	return from, nil
}

func TestSweepSharesTheWorkWithTheSearch(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	widening := &toy{spec: numbers(0), moves: func(s game.State, move func(...game.State) bool) game.Ending {
		for take := int64(1); take <= min(s[0]/50, 150); take++ {
			move(game.State{s[0] - take})
		}
		return game.PlayOn
	}}
	widening.valid = func(p game.Position) bool { return p.Items[0]%1000 != 999 }
	for i, plain := range []*toy{
		widening, randomGraph(r, 30000, graphKind{splits: true}), randomGraph(r, 30000, graphKind{endings: true}),
	} {
		g, options, size := &sweeper{toy: plain}, Options{OutcomesOnly: i == 1}, min(9000+int64(i)*20000, 29999)
		checkSame(t, i, mustExtend(t, mustFill(t, g, options, size/2), size), mustFill(t, plain, options, size))
		if g.filled == 0 || g.open != 0 {
			t.Errorf("game %d: the loop filled %d cells, and %d loops are still open", i, g.filled, g.open)
		}
	}
}

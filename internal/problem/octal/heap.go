package octal

import (
	"context"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// What a move may leave: the bits of an octal digit.
const (
	leavesNothing = 1 << iota
	leavesOne
	leavesTwo
)

// movesPerLook is how many splits of a heap are visited between two looks at the context.
const movesPerLook = 1 << 16

type rule struct {
	take   int64
	leaves int
}

// apart is the step from one split of a heap to the next.
var apart = []game.State{{1}, {-1}}

// A heapGame is played on one heap. A move that takes it all leaves the heap 0.
type heapGame struct {
	spec  *game.Spec
	rules []rule // by rising take

	parts []game.State // scratch: two heaps
	run   game.Run
}

func (g *heapGame) fork() *heapGame {
	return &heapGame{spec: g.spec, rules: g.rules, parts: []game.State{{0}, {0}}}
}

func (g *heapGame) Spec() *game.Spec                            { return g.spec }
func (g *heapGame) Valid(game.Position) (bool, error)           { return true, nil }
func (g *heapGame) Position(s game.State) (game.Position, bool) { return game.At(s...), true }
func (g *heapGame) Format(s game.State) string                  { return game.At(s...).String() }

func (g *heapGame) Start(p game.Position) ([]game.State, error) {
	return []game.State{slices.Clone(p.Items)}, nil
}

func (g *heapGame) Runs(_ context.Context, s game.State, visit func(*game.Run) bool) (game.Ending, error) {
	heap := s[0]
	for _, r := range g.rules {
		if r.take > heap {
			break
		}
		rest := heap - r.take
		if rest == 0 && r.leaves&leavesNothing != 0 || rest > 0 && r.leaves&leavesOne != 0 {
			g.parts[0][0] = rest
			if g.run = (game.Run{First: g.parts[:1], Count: 1}); !visit(&g.run) {
				break
			}
		}
		if rest >= 2 && r.leaves&leavesTwo != 0 {
			g.parts[0][0], g.parts[1][0] = 1, rest-1
			if g.run = (game.Run{First: g.parts, Step: apart, Count: rest / 2}); !visit(&g.run) {
				break
			}
		}
	}
	return game.PlayOn, nil
}

func (g *heapGame) Moves(ctx context.Context, s game.State, visit func([]game.State) bool) (game.Ending, error) {
	var err error
	ending, _ := g.Runs(ctx, s, func(run *game.Run) bool {
		for k := int64(1); visit(run.First); k++ {
			if k == run.Count {
				return true
			}
			if k%movesPerLook == 0 {
				if err = ctx.Err(); err != nil {
					break
				}
			}
			run.First[0][0]++
			run.First[1][0]--
		}
		return false
	})
	return ending, err
}

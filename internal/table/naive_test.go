package table

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A toy is a game given by a function from a state to its moves. A board's state is its width, then its coins.
type toy struct {
	spec  game.Spec
	moves func(s game.State, move func(parts ...game.State) bool) game.Ending
	valid func(p game.Position) bool
	start func(p game.Position) []game.State
}

func (g *toy) Spec() *game.Spec           { return &g.spec }
func (g *toy) Fork() game.Game            { return g }
func (g *toy) Format(s game.State) string { return fmt.Sprint(s) }

func (g *toy) Valid(p game.Position) (bool, error) { return g.valid == nil || g.valid(p), nil }

func (g *toy) Start(p game.Position) ([]game.State, error) {
	switch {
	case g.start != nil:
		return g.start(p), nil
	case g.spec.Shape.IsBoard():
		return []game.State{append(game.State{int64(p.Cols)}, p.Items...)}, nil
	}
	return []game.State{slices.Clone(p.Items)}, nil
}

func (g *toy) Position(s game.State) (game.Position, bool) {
	if g.spec.Shape.IsBoard() {
		return game.Position{Items: s[1:], Cols: int(s[0])}, g.start == nil
	}
	return game.At(s...), g.start == nil
}

func (g *toy) Moves(_ context.Context, s game.State, visit func([]game.State) bool) (game.Ending, error) {
	goOn := true
	return g.moves(s, func(parts ...game.State) bool {
		goOn = goOn && visit(parts)
		return goOn
	}), nil
}

func numbers(least ...int64) game.Spec {
	shape := game.Shape{Kind: game.Numbers, Min: least}
	for i := range least {
		shape.Names, shape.Max = append(shape.Names, string(rune('a'+i))), append(shape.Max, 1e18)
	}
	return game.Spec{Shape: shape}
}

// subtraction returns the game in which a move takes one of the given counts.
func subtraction(takes ...int64) *toy {
	return &toy{spec: numbers(0), moves: func(s game.State, move func(...game.State) bool) game.Ending {
		for _, take := range takes {
			if take <= s[0] {
				move(game.State{s[0] - take})
			}
		}
		return game.PlayOn
	}}
}

// A graphKind says what a random game may have.
type graphKind struct{ cycles, splits, endings, misere bool }

// randomGraph returns a game on the numbers below n. Its moves lead up as well as down.
func randomGraph(r *rand.Rand, n int, kind graphKind) *toy {
	order := r.Perm(n)
	moves, endings := make([][][]game.State, n), make([]game.Ending, n)
	for rank, from := range order {
		if kind.endings && r.IntN(6) == 0 {
			if endings[from] = game.Ending(1 + r.IntN(3)); kind.splits && endings[from] == game.EndDraw {
				endings[from] = game.EndLose
			}
			continue
		}
		for range r.IntN(5) {
			count, below := 1, rank
			if kind.splits {
				count = r.IntN(3)
				below = rank / max(count, 1)
			} else if kind.cycles && r.IntN(3) == 0 {
				below = n
			}
			if below > 0 {
				parts := make([]game.State, count)
				for i := range parts {
					parts[i] = game.State{int64(order[r.IntN(below)])}
				}
				moves[from] = append(moves[from], parts)
			}
		}
	}
	g := &toy{spec: numbers(0), moves: func(s game.State, move func(...game.State) bool) game.Ending {
		for _, parts := range moves[s[0]] {
			move(parts...)
		}
		return endings[s[0]]
	}}
	g.spec.Misere, g.spec.NoEndings = kind.misere, !kind.endings
	return g
}

func listMoves(g game.Game, s game.State) (moves [][]game.State, ending game.Ending) {
	ending, err := g.Moves(context.Background(), s, func(parts []game.State) bool {
		var copied []game.State
		for _, part := range parts {
			copied = append(copied, slices.Clone(part))
		}
		moves = append(moves, copied)
		return true
	})
	if err != nil {
		panic(err)
	}
	return moves, ending
}

// naiveValues returns a function that values sums by the definitions, under normal play with no cycle or draw.
func naiveValues(g game.Game) func(parts ...game.State) game.Value {
	known := map[string]game.Value{}
	var sum func(parts ...game.State) game.Value
	value := func(s game.State) game.Value {
		moves, ending := listMoves(g, s)
		if ending != game.PlayOn {
			return endingValues[ending]
		}
		seen := map[game.Value]bool{}
		for _, parts := range moves {
			seen[sum(parts...)] = true
		}
		if seen[game.SuddenLose] {
			return game.SuddenWin
		}
		mex := game.Value(0)
		for seen[mex] {
			mex++
		}
		return mex
	}
	sum = func(parts ...game.State) (total game.Value) {
		for _, s := range parts {
			key := fmt.Sprint(s)
			if _, ok := known[key]; !ok {
				known[key] = value(s)
			}
			total = total.Plus(known[key])
		}
		return total
	}
	return sum
}

// naiveOutcome plays parts together and assumes no theorem: it lists every sum that play reaches, and labels them
// until nothing changes.
func naiveOutcome(g game.Game, parts ...game.State) game.Value {
	next, outcome := map[string][]string{}, map[string]game.Value{}
	var explore func(parts []game.State) string
	explore = func(parts []game.State) string {
		slices.SortFunc(parts, slices.Compare)
		key := fmt.Sprint(parts)
		if _, ok := next[key]; ok {
			return key
		}
		next[key] = nil
		var endings []game.Ending
		for i, part := range parts {
			moves, ending := listMoves(g, part)
			endings = append(endings, ending)
			for _, left := range moves {
				to := explore(slices.Concat(parts[:i], left, parts[i+1:]))
				next[key] = append(next[key], to)
			}
		}
		if g.Spec().Misere && next[key] == nil {
			outcome[key] = game.Win
		}
		for _, ending := range []game.Ending{game.EndDraw, game.EndWin, game.EndLose} {
			if slices.Contains(endings, ending) {
				outcome[key] = endingValues[ending].Outcome()
			}
		}
		return key
	}
	root := explore(slices.Clone(parts))
	for changed := true; changed; {
		changed = false
		for key, moves := range next {
			switch {
			case outcome[key] != 0:
			case slices.ContainsFunc(moves, func(to string) bool { return outcome[to] == game.Lose }):
				outcome[key], changed = game.Win, true
			case !slices.ContainsFunc(moves, func(to string) bool { return outcome[to] != game.Win }):
				outcome[key], changed = game.Lose, true
			}
		}
	}
	if outcome[root] == 0 {
		return game.Draw
	}
	return outcome[root]
}

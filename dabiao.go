// Package dabiao tabulates a brute force or a two-player game, finds its law, checks it, and prints a solution for a judge.
//
// A Problem comes from a problem file (LoadProblem). It answers judge input, and emits a program that does.
// A Game comes from a rule file (Load) or from Go code (New). It can be tabulated, solved, or asked about a position.
// Each of them, and whatever is made from it, serves one goroutine at a time.
package dabiao

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/dabiao/dabiao/internal/answer"
	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules"
	"github.com/dabiao/dabiao/internal/rules/locate"
	"github.com/dabiao/dabiao/internal/show/render"
	"github.com/dabiao/dabiao/internal/solve"
	"github.com/dabiao/dabiao/internal/table"
)

// A Position is a question about a game.
type Position struct {
	Items []int64 // the numbers, the piles, or the coins in reading order with 0 for H and 1 for T
	Cols  int     // the width of a board, which for a row is its length; 0 for numbers and piles
}

// At returns the position of the given numbers or piles.
func At(items ...int64) Position { return Position{Items: items} }

// String writes p as the command line does: "3 5", or "THT/HHH".
func (p Position) String() string { return game.Position(p).String() }

// An Outcome is the result of perfect play, for the player to move.
type Outcome string

// The outcomes.
const (
	Win     Outcome = "win"
	Lose    Outcome = "lose"
	Draw    Outcome = "draw"
	Unknown Outcome = "unknown"
)

func outcomeOf(value game.Value) Outcome { return Outcome(value.Outcome().String()) }

// A Game is a set of rules.
type Game struct{ rules game.Game }

// Load returns the game that the command line knows by that name: a rule file, a bundled example such as "wythoff",
// "octal:0.77" or "subtract:1,3,4". Like --set, params gives other values to a rule file's params. It may be nil.
func Load(ctx context.Context, name string, params map[string]string) (*Game, error) {
	g, err := locate.Game(ctx, name, rules.Options{Set: params})
	if err != nil {
		return nil, err
	}
	return &Game{g}, nil
}

// A Table holds the exact value of every position up to a size.
type Table struct {
	table *table.Table
	shape game.Shape
}

// Tabulate returns a table of the game. The size is the largest of each number; or the most piles and the largest
// pile; or the length of a row; or the rows and columns of a grid. One too large for memory is refused at once.
func (g *Game) Tabulate(ctx context.Context, size ...int64) (*Table, error) {
	t, err := table.Fill(ctx, g.rules, size, table.Options{})
	if err != nil {
		return nil, err
	}
	return &Table{t, g.rules.Spec().Shape}, nil
}

func (t *Table) at(p Position) game.Value {
	if !isWellFormed(t.shape, p) {
		return game.Unknown
	}
	return t.table.At(game.Position(p))
}

// Outcome returns the outcome of p, or Unknown where p is not in the table.
func (t *Table) Outcome(p Position) Outcome { return outcomeOf(t.at(p)) }

// Grundy returns the Grundy number of p. It reports false where p has none, or is not in the table.
// Where the rules' start keeps whose turn it is, the numbers of two positions must not be XORed.
func (t *Table) Grundy(p Position) (int64, bool) {
	value := t.at(p)
	return int64(max(value, 0)), value.IsGrundy()
}

// All yields each position with its outcome: numbers in dictionary order, piles by their count, and boards by their
// number, in which cell i in reading order is bit i.
func (t *Table) All() iter.Seq2[Position, Outcome] {
	return func(yield func(Position, Outcome) bool) {
		for p, value := range t.table.All() {
			if !yield(Position{slices.Clone(p.Items), p.Cols}, outcomeOf(value)) {
				return
			}
		}
	}
}

// A Solution is the law of a game with its evidence, or an account of why none was found.
type Solution struct {
	rules  game.Game
	result *solve.Result
	budget time.Duration
}

// ErrNoLaw is what Emit returns where there is no law, and nothing else that is fast enough.
var ErrNoLaw = errors.New("no law was found")

// Solve looks for the game's law, and stops as soon as one has passed its checks. A budget of 0 means ten seconds.
// To find no law in that time is not an error.
func (g *Game) Solve(ctx context.Context, budget time.Duration) (*Solution, error) {
	budget = cmp.Or(budget, solve.DefaultTime)
	result, err := solve.Solve(ctx, g.rules, solve.Options{Time: budget})
	if err != nil {
		return nil, err
	}
	return &Solution{g.rules, result, budget}, nil
}

// Law returns the law in words, or "" where there is none. Its wording may change between versions.
func (s *Solution) Law() string {
	if s.result.Law == nil {
		return ""
	}
	return s.result.Law.String()
}

// Evidence returns "proved" where a table or a theorem covers every position within the limits, "checked" where
// the law held on positions that the fit never saw, and "none" where there is no law.
func (s *Solution) Evidence() string { return string(s.result.Grade) }

// String tells the way to the law, as the solve command does.
func (s *Solution) String() string {
	var style render.Style
	return style.Steps(style.Account(s.result))
}

// Ask returns the outcome of p, which must be valid and within the limits. Where there is no law it searches, with
// the budget that Solve had, and returns Unknown if that is not enough.
func (s *Solution) Ask(ctx context.Context, p Position) (Outcome, error) {
	shape := s.rules.Spec().Shape
	if !isWellFormed(shape, p) || !shape.Contains(game.Position(p)) {
		return Unknown, fmt.Errorf("%v is not a position within the limits", p.Items)
	}
	asked := game.Position{Items: slices.Clone(p.Items), Cols: p.Cols}
	if shape.Kind == game.Piles && !shape.Ordered {
		slices.Sort(asked.Items)
	}
	if err := answer.CheckValid(s.rules, asked); err != nil {
		return Unknown, err
	}
	answers, err := answer.All(ctx, s.rules, []answer.Question{{asked}}, answer.Options{
		Time: s.budget, Law: func() (*law.Law, error) { return s.result.Law, nil },
	})
	if err != nil {
		return Unknown, err
	}
	return outcomeOf(answers[0].Outcome), nil
}

// Emit returns a program in "cpp", "python" or "go" that answers judge input by the law.
func (s *Solution) Emit(language string) (string, error) {
	if s.result.Law == nil {
		return "", ErrNoLaw
	}
	return render.Solution(s.rules.Spec(), s.result, emit.Lang(language), false)
}

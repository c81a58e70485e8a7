package dabiao

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A Shape is the form of a game's positions, with the limits within which a law must hold. All are inclusive.
// A move may leave them.
type Shape struct{ shape game.Shape }

// A Number is one of the integers of a position. Its name is an identifier, since laws are written with it.
type Number struct {
	Name     string
	Min, Max int64
}

// Numbers is the shape with one integer for each Number.
func Numbers(numbers ...Number) Shape {
	var s game.Shape
	for _, n := range numbers {
		s.Names, s.Min, s.Max = append(s.Names, n.Name), append(s.Min, n.Min), append(s.Max, n.Max)
	}
	return Shape{s}
}

// Piles is the shape of 1 to count integers, whose order does not matter. Moves sees them sorted upward.
func Piles(least, most int64, count int) Shape {
	return Shape{game.Shape{Kind: game.Piles, Min: []int64{least}, Max: []int64{most}, Count: count}}
}

// OrderedPiles is Piles where their order matters.
func OrderedPiles(least, most int64, count int) Shape {
	s := Piles(least, most, count)
	s.shape.Ordered = true
	return s
}

// Row is the shape of a row of coins, of at most that length.
func Row(length int) Shape {
	return Shape{game.Shape{Kind: game.Row, Min: []int64{1}, Max: []int64{int64(length)}}}
}

// Grid is the shape of a rectangle of coins, of at most that length on a side.
func Grid(side int) Shape {
	s := Row(side)
	s.shape.Kind = game.Grid
	return s
}

// Rules state a game in Go. Their functions may be called from several goroutines at once, and must not change p.
type Rules struct {
	Shape Shape

	// Moves calls move for each move from p, with the position that it reaches, or with several where the game falls
	// apart into independent ones. Once enough moves have been seen, move does not return: it unwinds Moves by a
	// panic that must not be recovered. So a loop over 10^18 moves needs no test of its own.
	Moves func(p Position, move func(parts ...Position))

	// Valid says which positions may be asked about. If it is nil, all may.
	Valid func(p Position) bool

	// Misere says that a player with no move wins.
	Misere bool

	// Constants lists the sizes at which Moves changes its behaviour, such as the 1000 in "take 1, 2, 3 or 1000".
	// Checks aim at them. Go code cannot be read as a rule file is, so one that is left out may let a false law pass.
	Constants []int64
}

// New returns the game that rules state.
func New(rules Rules) (*Game, error) {
	shape := rules.Shape.shape
	if rules.Moves == nil {
		return nil, errors.New("the rules have no Moves")
	}
	if len(shape.Min) == 0 || shape.Kind == game.Piles && shape.Count < 1 {
		return nil, errors.New("the shape holds no position")
	}
	for i := range shape.Min {
		if shape.Min[i] > shape.Max[i] {
			return nil, fmt.Errorf("the shape's limits, %d to %d, hold no number", shape.Min[i], shape.Max[i])
		}
	}
	for i, name := range shape.Names {
		if !token.IsIdentifier(name) || slices.Contains(shape.Names[:i], name) {
			return nil, fmt.Errorf("the number %q needs an identifier of its own for a name", name)
		}
	}
	spec := &game.Spec{
		Name: "game", Shape: shape, Misere: rules.Misere, Judge: game.DefaultJudge(),
		AllValid: rules.Valid == nil, NoEndings: true,
	}
	for _, constant := range rules.Constants {
		spec.Constants = append(spec.Constants, max(constant, -constant))
	}
	slices.Sort(spec.Constants)
	spec.Constants = slices.Compact(spec.Constants)
	return &Game{goGame{rules, spec}}, nil
}

// isWellFormed reports whether p has the form of a shape, whatever its limits.
func isWellFormed(shape game.Shape, p Position) bool {
	if !shape.IsBoard() {
		return p.Cols == 0 && (shape.Kind == game.Piles || len(p.Items) == len(shape.Names))
	}
	isWhole := p.Cols == len(p.Items) || shape.Kind == game.Grid && p.Cols > 0 && len(p.Items)%p.Cols == 0
	return isWhole && !slices.ContainsFunc(p.Items, func(coin int64) bool { return coin != 0 && coin != 1 })
}

// A goGame is Rules as a game.Game. A state is the items of a position, and for a grid, its width after them.
type goGame struct {
	rules Rules
	spec  *game.Spec
}

func (g goGame) Spec() *game.Spec { return g.spec }
func (g goGame) Fork() game.Game  { return g }

func (g goGame) Valid(p game.Position) (bool, error) {
	return g.rules.Valid == nil || g.rules.Valid(Position(p)), nil
}

func (g goGame) Start(p game.Position) ([]game.State, error) {
	return []game.State{g.appendState(nil, Position(p))}, nil
}

func (g goGame) appendState(s game.State, p Position) game.State {
	switch s = append(s, p.Items...); {
	case g.spec.Shape.Kind == game.Grid:
		s = append(s, int64(p.Cols))
	case g.spec.Shape.Kind == game.Piles && !g.spec.Shape.Ordered:
		slices.Sort(s)
	}
	return s
}

func (g goGame) Position(s game.State) (game.Position, bool) {
	switch g.spec.Shape.Kind {
	case game.Grid:
		return game.Position{Items: s[:len(s)-1], Cols: int(s[len(s)-1])}, true
	case game.Row:
		return game.Position{Items: s, Cols: len(s)}, true
	}
	return game.At(s...), true
}

func (g goGame) Format(s game.State) string {
	p, _ := g.Position(s)
	return p.String()
}

// enough is the panic that unwinds a user's Moves.
type enough struct{ err error }

// movesBetweenLooks is how often Moves looks at its context, which costs more than a move.
const movesBetweenLooks = 1024

func (g goGame) Moves(ctx context.Context, s game.State, visit func([]game.State) bool) (_ game.Ending, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			stop, ours := cause.(enough)
			if !ours {
				panic(cause)
			}
			err = stop.err
		}
	}()
	from, _ := g.Position(s)
	var states []game.State
	count := 0
	g.rules.Moves(Position{slices.Clip(from.Items), from.Cols}, func(parts ...Position) {
		states = slices.Grow(states[:0], len(parts))[:len(parts)]
		for i, part := range parts {
			if !isWellFormed(g.spec.Shape, part) {
				panic(enough{fmt.Errorf("a move from %v reaches %v with Cols %d, which has another shape",
					from, part.Items, part.Cols)})
			}
			states[i] = g.appendState(states[i][:0], part)
		}
		if count++; !visit(states) {
			panic(enough{})
		} else if count%movesBetweenLooks == 0 && ctx.Err() != nil {
			panic(enough{ctx.Err()})
		}
	})
	return game.PlayOn, nil
}

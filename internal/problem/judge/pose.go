package judge

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

// A Valuer gives the value of a position, or game.Unknown.
type Valuer func(b *work.Budget, p game.Position) (game.Value, error)

// A Posed is a game as the problem that its judge sets: a case is a position, and its answer the word for the outcome.
type Posed struct {
	game    game.Game
	shape   game.Shape
	wording game.Judge
	value   Valuer
	spec    problem.Spec
}

// Pose returns the problem of a game.
func Pose(g game.Game, wording game.Judge, value Valuer) *Posed {
	p := &Posed{game: g, shape: g.Spec().Shape, wording: wording, value: value}
	if !wording.Single {
		p.spec.Cases.Layout = problem.CountFirst
	}
	switch p.shape.Kind {
	case game.Numbers:
		for _, name := range p.shape.Names {
			p.spec.Fields = append(p.spec.Fields, problem.Field{Name: name})
		}
	case game.Grid:
		p.spec.Fields = []problem.Field{{Name: "rows"}, {Name: "cols"}, {Name: "a", Uses: []int{0, 1}, Lengths: []int{0, 1}}}
	default:
		p.spec.Fields = []problem.Field{{Name: "n"}, {Name: "a", Uses: []int{0}, Lengths: []int{0}}}
	}
	return p
}

// Spec implements problem.Problem.
func (p *Posed) Spec() *problem.Spec { return &p.spec }

// Fork implements problem.Problem. All forks share one game and one Valuer, so they must take turns.
func (p *Posed) Fork() problem.Problem { return p }

// Build implements problem.Problem.
func (p *Posed) Build(_ *work.Budget, choose problem.Chooser) (c problem.Case, _ error) {
	for field, about := range p.spec.Fields {
		t := p.typeAfter(c.Values)
		v, err := choose(field, t)
		if err != nil {
			return c, err
		} else if err := t.Check(about.Name, v); err != nil {
			return c, &problem.Invalid{Field: field, Reason: err.Error()}
		}
		c.Values = append(c.Values, v)
	}
	valid, err := p.game.Valid(p.Position(c))
	if err == nil && !valid {
		err = &problem.Invalid{Field: len(c.Values) - 1, Reason: "the position is not valid", Promise: true}
	}
	return c, err
}

// typeAfter returns the type of the field that follows those values.
func (p *Posed) typeAfter(values []problem.Value) problem.Type {
	integer := func(low, high int64) problem.Type {
		return problem.Type{Kind: problem.Int, Min: problem.Number(low), Max: problem.Number(high)}
	}
	list := func(length problem.Value, item problem.Type, form problem.Form) problem.Type {
		n := length.(starlark.Int)
		return problem.Type{Kind: problem.List, Min: n, Max: n, Of: []problem.Type{item}, Form: form}
	}
	isLast, coin := len(values) == len(p.spec.Fields)-1, problem.Type{Kind: problem.Choice}
	switch coin.Words = strings.Split(p.wording.Letters, ""); {
	case p.shape.Kind == game.Numbers:
		return integer(p.shape.Range(len(values)))
	case p.shape.Kind == game.Piles && isLast:
		return list(values[0], integer(p.shape.Range(0)), 0)
	case p.shape.Kind == game.Piles:
		return integer(1, int64(p.shape.Count))
	case !isLast:
		return integer(1, p.shape.Max[0])
	case p.shape.Kind == game.Row:
		return list(values[0], coin, problem.Text)
	}
	return list(values[0], list(values[1], coin, problem.Text), 0)
}

// Answer implements problem.Problem.
func (p *Posed) Answer(b *work.Budget, c problem.Case) (problem.Answer, error) {
	v, err := p.value(b, p.Position(c))
	if err == nil && v.Outcome() == game.Unknown {
		err = &game.LimitError{What: "the outcome is unknown"}
	}
	return problem.Answer{Word(p.wording, v)}, err
}

// Position returns the position of a case.
func (p *Posed) Position(c problem.Case) (position game.Position) {
	items := c.Values
	if last := c.Values[len(c.Values)-1]; p.shape.Kind == game.Piles || p.shape.Kind == game.Grid {
		items = problem.Items(last)
	} else if p.shape.Kind == game.Row {
		items = []problem.Value{last}
	}
	heads := []rune(p.wording.Letters)[0]
	for _, item := range items {
		row, isRow := item.(starlark.String)
		if !isRow {
			position.Items = append(position.Items, problem.Clamp(item))
		}
		position.Cols = 0
		for _, letter := range string(row) {
			position.Items, position.Cols = append(position.Items, 1), position.Cols+1
			if letter == heads {
				position.Items[len(position.Items)-1] = 0
			}
		}
	}
	if p.shape.Kind == game.Piles && !p.shape.Ordered {
		slices.Sort(position.Items)
	}
	return position
}

// Values undoes Position.
func (p *Posed) Values(position game.Position) []problem.Value {
	count := starlark.MakeInt(len(position.Items))
	switch p.shape.Kind {
	case game.Numbers:
		return problem.Items(problem.Numbers(position.Items...))
	case game.Piles:
		return []problem.Value{count, problem.Numbers(position.Items...)}
	case game.Row:
		return []problem.Value{count, starlark.String(position.Format(p.wording.Letters))}
	}
	var rows starlark.Tuple
	for row := range slices.Chunk(position.Items, position.Cols) {
		rows = append(rows, starlark.String(game.Position{Items: row, Cols: len(row)}.Format(p.wording.Letters)))
	}
	return []problem.Value{starlark.MakeInt(len(rows)), starlark.MakeInt(position.Cols), rows}
}

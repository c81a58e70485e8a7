package script

import (
	"context"
	"errors"
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/dialect"
	"github.com/dabiao/dabiao/internal/table"
)

// games shows the interpreted moves of one case to the searches, which ask for nothing else.
type games struct {
	game.Game
	run       *run
	spec      game.Spec
	moves     *starlark.Function
	form      builtin.StateForm
	searches  map[bool]*table.Search // by whether they give outcomes alone
	searching bool
}

// ask is wins, outcome and grundy.
func ask(c call) (starlark.Value, error) {
	if len(c.kwargs) > 0 {
		return nil, fmt.Errorf("%s takes the items of a state by position; leave out the names", c.name)
	}
	g, err := c.games()
	if err != nil {
		return nil, err
	}
	if err := g.form.CheckQuestion(c.name, len(c.args), g.searching); err != nil {
		return nil, err
	}
	var state starlark.Value = c.args
	if len(c.args) == 1 {
		state = c.args[0]
	}
	parts, err := g.parts(state)
	if err != nil {
		return nil, err
	}
	if c.asked != nil {
		return nil, c.stop(c.asked(g, parts))
	}
	q := builtin.Questions[c.name]
	if g.searches[q.OutcomeOnly] == nil {
		options := table.Options{OutcomesOnly: q.OutcomeOnly, Jobs: 1, Memory: c.options.Memory}
		g.searches[q.OutcomeOnly] = table.NewSearch(g, options)
	}
	g.searching = true
	v, err := g.searches[q.OutcomeOnly].Sum(c.budget.Context(), parts)
	g.searching = false
	if err != nil {
		return nil, g.placed(err)
	}
	return q.Answer(v)
}

// games returns the game of this case.
func (c call) games() (*games, error) {
	if c.playing != nil {
		return c.playing, nil
	}
	globals := c.globals()
	moves := globals["moves"]
	for wrapper, ok := moves.(*cached); ok; wrapper, ok = moves.(*cached) { // a search remembers every state itself
		moves = wrapper.Callable
	}
	fn, ok := moves.(*starlark.Function)
	if !ok {
		return nil, builtin.NoMoves(c.name)
	}
	c.sealNames(dialect.GameNames, map[starlark.Value]bool{})
	c.playing = &games{
		run: c.run, moves: fn, form: builtin.FormOf(builtin.Definition(c.Tree, fn)), searches: map[bool]*table.Search{},
		spec: game.Spec{HasStart: true, Misere: globals.Has("misere") && bool(globals["misere"].Truth())},
	}
	return c.playing, nil
}

// placed puts the error of a search on the line of moves, unless it has a line or is a limit.
func (g *games) placed(err error) error {
	_, hasLine := errors.AsType[*starlark.EvalError](err)
	if _, limited := errors.AsType[*game.LimitError](err); hasLine || limited {
		return err
	}
	at := syntax.MakePosition(&g.run.Name, int32(g.form.Line), 1)
	return &starlark.EvalError{Msg: err.Error(), CallStack: starlark.CallStack{{Pos: at}}}
}

// Spec implements game.Game.
func (g *games) Spec() *game.Spec { return &g.spec }

// Moves implements game.Game.
func (g *games) Moves(_ context.Context, s game.State, visit func([]game.State) bool) (game.Ending, error) {
	meter := g.run.meter
	result, err := starlark.Call(meter.Thread, g.moves, builtin.DecodeItems(s), nil)
	if ending, ok := result.(builtin.Ending); ok || err != nil {
		return game.Ending(ending), err
	}
	list, ok := result.(starlark.Iterable)
	if !ok {
		return game.PlayOn, builtin.NoListOfMoves(result)
	}
	for move := range starlark.Elements(list) {
		parts, err := g.parts(move)
		if err != nil || !visit(parts) {
			return game.PlayOn, err
		}
	}
	return game.PlayOn, meter.Err()
}

// parts returns the states that a move leaves.
func (g *games) parts(move starlark.Value) ([]game.State, error) {
	values := starlark.Tuple{move}
	if split, ok := move.(*builtin.Split); ok {
		values = split.Parts
	}
	parts := make([]game.State, len(values))
	for i, v := range values {
		items, hasItems := starlark.Tuple{v}, true
		if g.form.Most != 1 {
			items, hasItems, _ = g.run.meter.Items(v) // the meter keeps its error
		}
		if !hasItems || len(items) < g.form.Least || len(items) > g.form.Most {
			return nil, g.form.Misfit(v)
		}
		var err error
		if parts[i], err = g.run.encode(items); err != nil {
			return nil, err
		}
	}
	return parts, g.run.meter.Spend(float64(1 + len(parts)))
}

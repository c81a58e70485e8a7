package script

import (
	"context"
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/table"
)

// games is the file's moves, as one case sees it.
type games struct {
	*memory
	searching bool
}

func wins(c call) (starlark.Value, error) {
	v, err := c.play(true)
	return starlark.Bool(v.Outcome() == game.Win), err
}

func outcome(c call) (starlark.Value, error) {
	v, err := c.play(true)
	endings := map[game.Value]game.Ending{game.Win: game.EndWin, game.Lose: game.EndLose, game.Draw: game.EndDraw}
	return builtin.Ending(endings[v.Outcome()]), err
}

func grundy(c call) (starlark.Value, error) {
	v, err := c.play(false)
	if err == nil && !v.IsGrundy() {
		err = errors.New("grundy: this state has no Grundy number, because of misere, a cycle, WIN, LOSE or DRAW; " +
			"write wins or outcome")
	}
	return starlark.MakeInt64(int64(v)), err
}

// play values the state, or the split, that a call names.
func (c call) play(outcomeOnly bool) (game.Value, error) {
	if len(c.kwargs) > 0 {
		return game.Unknown, fmt.Errorf("%s takes the items of a state by position; leave out the names", c.name)
	}
	if c.playing == nil {
		if err := c.beginPlay(); err != nil {
			return game.Unknown, err
		}
	}
	g := c.playing
	if g.searching {
		return game.Unknown, fmt.Errorf("%s cannot be called from within moves; write a recursive function with cache", c.name)
	}
	var state starlark.Value = c.args
	if len(c.args) == 1 {
		state = c.args[0]
	} else if g.rules.arity == 1 {
		return game.Unknown, fmt.Errorf("%s got %d values, and moves takes one", c.name, len(c.args))
	}
	parts, err := g.rules.parts(state)
	if err != nil {
		return game.Unknown, err
	}
	search := &g.numbers
	if outcomeOnly {
		search = &g.outcomes
	}
	if *search == nil {
		*search = table.NewSearch(g.rules, table.Options{OutcomesOnly: outcomeOnly, Jobs: 1, Memory: c.options.Memory})
	}
	g.searching = true
	defer func() { g.searching = false }()
	return (*search).Sum(c.budget.Context(), parts)
}

func (c call) beginPlay() error {
	globals := c.globals()
	moves, ok := globals["moves"].(starlark.Callable)
	fn := moves
	if wrapper, isCached := moves.(*cached); isCached {
		fn = wrapper.Callable
	}
	definition, defined := fn.(*starlark.Function)
	if !ok || !defined {
		return fmt.Errorf("%s needs the moves of the game; write def moves(…): above this line", c.name)
	}
	m := c.recall(nil, "moves", "misere")
	if m.rules == nil {
		misere := globals.Has("misere") && bool(globals["misere"].Truth())
		m.rules = &movesGame{memory: m, spec: game.Spec{Name: c.Name, HasStart: true, Misere: misere}}
	}
	m.rules.run, m.rules.moves = c.run, moves
	m.rules.least, m.rules.arity = builtin.Arity(definition)
	c.playing = &games{memory: m}
	return nil
}

// A movesGame shows a file's moves to a search, which asks it for nothing else.
type movesGame struct {
	game.Game
	spec         game.Spec
	memory       *memory
	run          *run
	moves        starlark.Callable
	least, arity int // the fewest and the most values in a state
}

func (g *movesGame) Spec() *game.Spec { return &g.spec }

func (g *movesGame) Moves(_ context.Context, s game.State, visit func([]game.State) bool) (game.Ending, error) {
	g.memory.entries++
	meter := g.run.meter
	result, err := starlark.Call(meter.Thread, g.moves, builtin.DecodeItems(s), nil)
	if ending, ok := result.(builtin.Ending); ok || err != nil {
		return game.Ending(ending), err
	}
	list, ok := result.(starlark.Iterable)
	if !ok {
		return game.PlayOn, fmt.Errorf("moves returned %v, and must return a list; for no move, write return []", result)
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
func (g *movesGame) parts(move starlark.Value) ([]game.State, error) {
	values := starlark.Tuple{move}
	if split, ok := move.(*builtin.Split); ok {
		values = split.Parts
	}
	parts := make([]game.State, len(values))
	for i, v := range values {
		items := starlark.Tuple{v}
		if g.arity != 1 {
			items, _, _ = g.run.meter.Items(v)
			if len(items) < g.least || len(items) > g.arity {
				return nil, fmt.Errorf("%v is no state: moves takes %d values, so write a tuple of that many", v, g.arity)
			}
		}
		var err error
		if parts[i], err = g.run.encode(items); err != nil {
			return nil, err
		}
	}
	return parts, g.run.meter.Spend(float64(1 + len(parts)))
}

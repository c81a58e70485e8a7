package rules

import (
	"cmp"
	"context"
	"errors"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/compile"
)

// A ruleGame plays by a rule file that defines moves. It asks the compiled rules, and where those give up, the
// interpreter. The moves that were visited before that are then visited again, which is harmless.
type ruleGame struct {
	interpreter
	compiled *compile.Runner // nil if the rules are only interpreted
}

func (f *file) newGame() game.Game {
	g := &ruleGame{interpreter: interpreter{file: f, meter: f.newMeter()}}
	if f.program != nil {
		g.compiled = f.program.NewRunner()
	}
	if f.flips != nil {
		return &flipGame{ruleGame: g}
	}
	return g
}

func (g *ruleGame) Spec() *game.Spec                            { return &g.spec }
func (g *ruleGame) Fork() game.Game                             { return g.newGame() }
func (g *ruleGame) Format(s game.State) string                  { return g.format(s) }
func (g *ruleGame) Position(s game.State) (game.Position, bool) { return g.positionOrNone(s) }

func (g *ruleGame) Valid(p game.Position) (valid bool, err error) {
	if g.valid == nil {
		return true, nil
	}
	s := g.stateOf(p)
	if g.compiled != nil {
		if valid, err = g.compiled.Valid(s); err == nil {
			return valid, nil
		}
	}
	err = g.fallBack(err, g.valid, g.arguments(s), func(args starlark.Tuple) (err error) {
		valid, err = g.isValid(args)
		return err
	})
	return valid, err
}

func (g *ruleGame) Start(p game.Position) (parts []game.State, err error) {
	s := g.stateOf(p)
	if g.start == nil {
		return []game.State{s}, nil
	}
	if g.compiled != nil {
		if parts, err = g.compiled.Start(s); err == nil {
			return parts, nil
		}
	}
	err = g.fallBack(err, g.start, g.arguments(s), func(args starlark.Tuple) (err error) {
		parts, err = g.firstStates(args)
		return err
	})
	return parts, err
}

func (g *ruleGame) Moves(ctx context.Context, s game.State, visit func([]game.State) bool) (game.Ending, error) {
	return g.MovesAmong(ctx, s, nil, visit)
}

// MovesAmong is Moves, but steer may leave out turns of the loops that make them. Under the interpreter it cannot.
func (g *ruleGame) MovesAmong(
	ctx context.Context, s game.State, steer game.Steer, visit func([]game.State) bool,
) (ending game.Ending, err error) {
	if g.compiled != nil {
		if ending, err = g.compiled.Moves(ctx, s, steer, visit); err == nil {
			return ending, nil
		}
	}
	args := builtin.DecodeItems(s)
	if g.start == nil {
		args = g.arguments(s)
	}
	err = g.fallBack(err, g.moves, args, func(args starlark.Tuple) (err error) {
		ending, err = g.eachMove(ctx, args, visit)
		return err
	})
	return ending, err
}

// fallBack finishes a call of fn that the compiled rules ended with err, or that they never began, if that is nil.
func (g *ruleGame) fallBack(
	err error, fn *starlark.Function, args starlark.Tuple, interpret func(starlark.Tuple) error,
) error {
	fault, gaveUp := errors.AsType[compile.Fault](err)
	if err != nil && !gaveUp {
		return err
	}
	line := cmp.Or(fault.Line, int(fn.Position().Line))
	switch fault.Cause {
	case compile.OutOfSteps:
		return g.PlaceLimit(g.limits.OutOfSteps(), line, describeCall(fn, args))
	case compile.OutOfMemory:
		return g.PlaceLimit(g.limits.OutOfMemory(), line, describeCall(fn, args))
	}
	err = interpret(args)
	// What looked like a mistake deserves a note only if it was none.
	if gaveUp && fault.Cause != compile.Connected && (err == nil || fault.Cause != compile.Mistake) {
		if _, noted := g.slowLines.LoadOrStore(line, true); !noted {
			g.note(line, "%v, so the interpreter takes over there; it is as exact, and far slower", fault)
		}
	}
	return err
}

// NewSweep implements game.Sweeper.
func (g *ruleGame) NewSweep(_ context.Context, layout game.Layout) (game.Sweep, bool) {
	if g.program == nil {
		return nil, false
	}
	return g.program.NewSweep(layout)
}

// NewSieve implements game.Sifter.
func (g *ruleGame) NewSieve(layout game.Layout) (game.Sieve, bool) {
	if g.program == nil {
		return nil, false
	}
	return g.program.NewSieve(layout)
}

// NewExploration implements game.Explorer.
func (g *ruleGame) NewExploration(layout game.Layout, bytes int64) (game.Exploration, bool) {
	if g.program == nil {
		return nil, false
	}
	return g.program.NewExploration(layout, bytes)
}

package builtin

import (
	"errors"
	"fmt"
	"math"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A Question is a built-in of problem files that asks about a state of their game.
type Question struct {
	OutcomeOnly bool
	Answer      func(game.Value) (starlark.Value, error)
}

// Questions holds them by name.
var Questions = map[string]Question{
	"wins": {true, func(v game.Value) (starlark.Value, error) { return starlark.Bool(v.Outcome() == game.Win), nil }},
	"outcome": {true, func(v game.Value) (starlark.Value, error) {
		switch v.Outcome() {
		case game.Win:
			return Ending(game.EndWin), nil
		case game.Lose:
			return Ending(game.EndLose), nil
		}
		return Ending(game.EndDraw), nil
	}},
	"grundy": {false, func(v game.Value) (starlark.Value, error) {
		if !v.IsGrundy() {
			return nil, errors.New("grundy: this state has no Grundy number, because of misere, a cycle, " +
				"WIN, LOSE or DRAW; write wins or outcome")
		}
		return starlark.MakeInt64(int64(v)), nil
	}},
}

// A StateForm is what the parameters of moves say about a state.
type StateForm struct {
	Least, Most int // values
	Line        int // of moves
}

// FormOf returns the form of the states that moves takes.
func FormOf(moves *resolve.Function) StateForm {
	form := StateForm{Line: int(moves.Pos.Line)}
	for _, param := range moves.Params {
		if _, starred := param.(*syntax.UnaryExpr); starred {
			break
		}
		if _, required := param.(*syntax.Ident); required {
			form.Least++
		}
		form.Most++
	}
	if moves.HasVarargs {
		form.Most = math.MaxInt
	}
	return form
}

// CheckQuestion refuses a question with the wrong count of arguments, or one that is asked during a search.
func (f StateForm) CheckQuestion(name string, args int, searching bool) error {
	switch {
	case searching:
		return fmt.Errorf("%s cannot be called from within moves; write a recursive function with cache", name)
	case f.Most == 1 && args != 1:
		return fmt.Errorf("%s got %d values, and moves on line %d takes one; write them as a tuple", name, args, f.Line)
	}
	return nil
}

// Misfit returns the error for a value that is no state.
func (f StateForm) Misfit(v starlark.Value) error {
	count := fmt.Sprint(f.Least)
	if f.Most == math.MaxInt {
		count += " or more"
	} else if f.Most > f.Least {
		count += fmt.Sprint(" to ", f.Most)
	}
	return fmt.Errorf("%s is no state: moves on line %d takes %s values, so write a tuple of that many",
		Brief(v), f.Line, count)
}

// NoMoves returns the error for a question in a file with no game.
func NoMoves(question string) error {
	return fmt.Errorf("%s needs the moves of the game; write def moves(…): above this line", question)
}

// NoListOfMoves returns the error for another result of moves.
func NoListOfMoves(result starlark.Value) error {
	if result == starlark.None {
		return errors.New("moves returned nothing; for no move, write return []")
	}
	return fmt.Errorf("moves returned %s, and must return a list; write [ ] around it", Brief(result))
}

// Rebound returns the error for a top-level name that changes too late.
func Rebound(name string) error {
	return fmt.Errorf("%s changes after moves or a cached function has read it; "+
		"make it a parameter of that function, or give this value another name", name)
}

// ErrCachedByName refuses an argument with a name.
var ErrCachedByName = errors.New("a cached function takes its arguments by position; leave out the names")

package rules

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/closure"
	"github.com/dabiao/dabiao/internal/rules/compile"
)

// An interpreter runs the functions of a file under Starlark, for one goroutine.
type interpreter struct {
	*file
	meter  *builtin.Meter
	ration *compile.Ration // nil until the game is rationed

	closures *closure.Machine // made when it is first needed
}

// call calls fn and hands its result to use. An error of either is given its place in the file.
func (in *interpreter) call(
	ctx context.Context, fn *starlark.Function, args starlark.Tuple, use func(starlark.Value) error,
) error {
	in.meter.Reset(ctx)
	if in.ration != nil {
		in.meter.Allow(min(in.limits.Steps, max(in.ration.Left, 0)))
		defer func() { in.ration.Left -= in.meter.Used() }()
	}
	result, err := in.run(ctx, fn, args)
	if err == nil && in.meter.Err() == nil {
		err = use(result)
	}
	if err == nil && in.meter.Err() == nil {
		return nil
	}
	return in.ExplainRun(in.meter, err, int(fn.Position().Line), describeCall(fn, args))
}

// run calls fn as closures, unless the interpreter is asked for, or must say where a print stands.
func (in *interpreter) run(ctx context.Context, fn *starlark.Function, args starlark.Tuple) (starlark.Value, error) {
	if in.options.Interpret || in.prints {
		return starlark.Call(in.meter.Thread, fn, args, nil)
	}
	if in.closures == nil {
		in.closures = closure.New(in.File, in.Tree, closure.Options{Memory: in.limits.Memory, CheckCalls: in.limits.CheckCalls})
	}
	return in.closures.Call(ctx, in.meter, fn, args)
}

func describeCall(fn *starlark.Function, args starlark.Tuple) string {
	text := builtin.Brief(args)
	if inner, ok := strings.CutSuffix(text, ",)"); ok {
		text = inner + ")"
	}
	return fn.Name() + text
}

func (in *interpreter) isValid(args starlark.Tuple) (valid bool, err error) {
	err = in.call(context.Background(), in.valid, args, func(result starlark.Value) error {
		if result == starlark.None {
			return errors.New("valid returned nothing; it must return True or False")
		}
		valid = bool(result.Truth())
		return nil
	})
	return valid, err
}

func (in *interpreter) firstStates(args starlark.Tuple) (parts []game.State, err error) {
	err = in.call(context.Background(), in.start, args, func(result starlark.Value) (err error) {
		if result == starlark.None {
			return errors.New("start returned nothing; it must return the first state")
		}
		parts, err = in.encodeMove(result)
		return err
	})
	return parts, err
}

func (in *interpreter) eachMove(
	ctx context.Context, args starlark.Tuple, visit func([]game.State) bool,
) (ending game.Ending, err error) {
	err = in.call(ctx, in.moves, args, func(result starlark.Value) error {
		if end, ok := result.(builtin.Ending); ok {
			ending = game.Ending(end)
			return nil
		}
		return in.eachItem("moves", result, func(move starlark.Value) (bool, error) {
			parts, err := in.encodeMove(move)
			return err == nil && visit(parts), err
		})
	})
	return ending, err
}

// eachItem calls visit with the items of the list that a function returned, until it returns false.
func (in *interpreter) eachItem(name string, result starlark.Value, visit func(starlark.Value) (bool, error)) error {
	list, ok := result.(starlark.Iterable)
	if result == starlark.None {
		return fmt.Errorf("%s returned nothing; for no move, write return []", name)
	} else if !ok {
		return fmt.Errorf("%s returned %s, and must return a list; write [ ] around it", name, builtin.Brief(result))
	}
	for item := range starlark.Elements(list) {
		if err := in.meter.Spend(1); err != nil {
			return err
		}
		if more, err := visit(item); !more {
			return err
		}
	}
	return nil
}

package rules

import (
	"errors"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/builtin"
	"github.com/dabiao/dabiao/internal/game"
)

// explainSource words an error of the parser or the resolver.
func (f *file) explainSource(err error) error {
	if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		return f.errorf(int(list[0].Pos.Line), "%s", list[0].Msg)
	}
	if e, ok := errors.AsType[syntax.Error](err); ok {
		return f.errorf(int(e.Pos.Line), "%s", e.Msg)
	}
	return err
}

// explainRun words the failure of a run. It happened within call, and on line unless Starlark knows better.
func (f *file) explainRun(meter *builtin.Meter, err error, line int, call string) error {
	if e, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range slices.Backward(e.CallStack) {
			if frame.Pos.Line > 0 {
				line = int(frame.Pos.Line)
				break
			}
		}
	}
	if limit, ok := errors.AsType[*game.LimitError](meter.Err()); ok {
		return f.placeLimit(limit, line, call)
	} else if meter.Err() != nil {
		return meter.Err()
	}
	return f.errorf(line, "%v%s", err, within(call))
}

func (f *file) placeLimit(limit *game.LimitError, line int, call string) error {
	return &game.LimitError{What: f.errorf(line, "%s%s", limit.What, within(call)).Error(), Flag: limit.Flag}
}

func within(call string) string {
	if call == "" {
		return ""
	}
	return " (in " + call + ")"
}

package inner

import (
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/solve/inner/code"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	baseSteps    = 30_000 // of one run, or of one call after it, as builtin.Limits counts them
	stepsPerItem = 200    // more for each item of the input: enough for a few passes
	runMemory    = 64 << 20
	unitsPerStep = 8    // of the interpreter
	unitsPerRun  = 2000 // to set one up
)

// A run is one execution of the file on a case, in which its questions to the subject are answered from outside.
type run struct {
	problem.Case
	globals starlark.StringDict
	printed problem.Answer
	rules   starlark.Value // moves, or the cached function without its cache

	meter  *builtin.Meter
	budget *work.Budget // pays for calls
	reply  reply

	sightings
}

// A reply answers a question.
type reply func(name string, args starlark.Tuple) (starlark.Value, error)

// giving returns a built-in that ignores its keywords.
func giving(name string, result func(args starlark.Tuple) (starlark.Value, error)) starlark.Value {
	return starlark.NewBuiltin(name, func(
		_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple,
	) (starlark.Value, error) {
		return result(args)
	})
}

// newRun returns a run whose limits allow a few passes over the case, and so many more steps.
func newRun(b *work.Budget, c problem.Case, steps int64) *run {
	limits := builtin.Limits{Steps: steps + baseSteps + stepsPerItem*inputs.Items(c), Memory: runMemory}
	r := &run{Case: c, budget: b, meter: builtin.NewMeter(limits)}
	r.meter.Thread.Print = func(_ *starlark.Thread, line string) { r.printed = append(r.printed, line) }
	r.meter.Reset(b.Context())
	return r
}

// execute runs the file, and reports whether it came to the end.
func (s *subject) execute(r *run) bool {
	names, unread := maps.Clone(s.problem.Names), r.Values
	for name := range names {
		switch {
		case name == "read_cases" || name == "require" || name == "limit_total":
			names[name] = giving(name, func(starlark.Tuple) (starlark.Value, error) { return starlark.MakeInt(max(r.Number, 1)), nil })
		case code.IsReader(name):
			names[name] = giving(name, func(starlark.Tuple) (v starlark.Value, _ error) {
				v, unread = unread[0], unread[1:]
				return v, nil
			})
		case code.Plays(name) && s.isGame():
			names[name] = giving(name, func(args starlark.Tuple) (starlark.Value, error) { return r.reply(name, args) })
		}
	}
	names["cache"] = giving("cache", func(args starlark.Tuple) (starlark.Value, error) { return s.cached(r, args), nil })
	var err error
	r.globals, err = s.program.Init(r.meter.Thread, names)
	if s.isGame() {
		r.rules = r.globals["moves"]
	}
	s.findRoots(r)
	r.budget.Spend(unitsPerRun + int64(r.meter.Thread.Steps)*unitsPerStep)
	return err == nil && r.meter.Err() == nil
}

// cached stands in for cache. The subject's calls become questions.
func (s *subject) cached(r *run, args starlark.Tuple) starlark.Value {
	if len(args) != 1 {
		return starlark.None
	}
	if fn, ok := args[0].(starlark.Callable); ok && !s.isGame() && fn.Name() == s.def.Name.Name {
		r.rules = fn
		return giving(fn.Name(), func(args starlark.Tuple) (starlark.Value, error) {
			if len(args) != len(s.params) {
				return nil, errSeenEnough
			}
			return r.reply(fn.Name(), frozen(args).(starlark.Tuple))
		})
	}
	return giving("cached", r.remembering(args[0]))
}

func (r *run) remembering(fn starlark.Value) func(starlark.Tuple) (starlark.Value, error) {
	results := map[string]starlark.Value{}
	return func(args starlark.Tuple) (starlark.Value, error) {
		args = frozen(args).(starlark.Tuple)
		key := args.String()
		err := r.meter.Charge(len(key))
		if err == nil && results[key] == nil {
			results[key], err = starlark.Call(r.meter.Thread, fn, args, nil)
		}
		return results[key], err
	}
}

// apply calls the rules after the run, within its limits. It gives nil where they fail.
func (r *run) apply(args starlark.Tuple) starlark.Value {
	if r.rules == nil {
		return nil
	}
	r.meter.Reset(r.budget.Context())
	before := r.meter.Thread.Steps
	result, err := starlark.Call(r.meter.Thread, r.rules, args, nil)
	r.budget.Spend(int64(r.meter.Thread.Steps-before) * unitsPerStep)
	if err != nil || r.meter.Err() != nil {
		return nil
	}
	return result
}

// moves returns the parts that each move leaves, given what moves returned. It is empty where that is no list.
func (s *subject) moves(result starlark.Value) [][]starlark.Tuple {
	if list, ok := result.(starlark.Iterable); ok {
		return mapped(slices.Collect(starlark.Elements(list)), s.parts)
	}
	return nil
}

// parts returns the arguments of moves for each part of a state or a split.
func (s *subject) parts(state starlark.Value) (parts []starlark.Tuple) {
	values := starlark.Tuple{state}
	if split, ok := state.(*builtin.Split); ok {
		values = split.Parts
	}
	for _, v := range values {
		v = frozen(v)
		if len(s.params) == 1 {
			parts = append(parts, starlark.Tuple{v})
		} else if args, ok := v.(starlark.Tuple); ok && len(args) == len(s.params) {
			parts = append(parts, args)
		}
	}
	return parts
}

// frozen turns lists into tuples, as they arrive at moves.
func frozen(v starlark.Value) starlark.Value {
	if items, ok := v.(starlark.Sequence); ok {
		return starlark.Tuple(mapped(slices.Collect(starlark.Elements(items)), frozen))
	}
	return v
}

package inner

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/solve/inner/code"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	mostQuestions = 12     // of one run; later ones are much like them
	baseSteps     = 30_000 // of one run, or of one move after it, as builtin.Limits counts them
	stepsPerItem  = 200    // more for each item of the input: enough for a few passes
	watchMemory   = 64 << 20
	walkLength    = 24 // moves, which is past the counters that rules keep
	movesKept     = 3  // of each state of a walk
	deepestCall   = 30 // of a cached function: deeper ones show nothing new
	unitsPerStep  = 8  // of the interpreter
)

var errSeenEnough = errors.New("enough has been seen")

// A run is what the file asks of the function inside on one case. Its questions get answers that are made up.
type run struct {
	problem.Case
	tiny    bool
	globals starlark.StringDict
	roots   []starlark.Tuple // the arguments that were asked about
	steps   []step           // on a walk from those
	summed  bool             // a split, or a Grundy value, was asked about

	questions     int
	asked, played []starlark.Tuple // the roots, and the ends of the steps, as whole states

	meter  *builtin.Meter
	budget *work.Budget // pays for calls
}

// A step leads from some arguments to others.
type step struct{ from, to starlark.Tuple }

func (st step) changes(item int) bool { return st.from[item].String() != st.to[item].String() }

// giving returns a built-in that ignores its keywords.
func giving(name string, result func(args starlark.Tuple) (starlark.Value, error)) starlark.Value {
	return starlark.NewBuiltin(name, func(
		_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple,
	) (starlark.Value, error) {
		return result(args)
	})
}

// prepare returns a run on a case, with limits that allow a few passes over it.
func (s *subject) prepare(b *work.Budget, c problem.Case) *run {
	limits := builtin.Limits{Steps: baseSteps + stepsPerItem*inputs.Items(c), Memory: watchMemory}
	r := &run{Case: c, budget: b, meter: builtin.NewMeter(limits)}
	r.meter.Thread.Print = func(*starlark.Thread, string) {}
	r.meter.Reset(b.Context())
	return r
}

// execute runs the file, with some built-ins replaced. An error only cuts the run short.
func (s *subject) execute(r *run, replaced starlark.StringDict) {
	names, unread := maps.Clone(s.problem.Names), r.Values
	for name := range names {
		if name == "read_cases" || name == "require" || name == "limit_total" {
			names[name] = giving(name, func(starlark.Tuple) (starlark.Value, error) { return problem.Number(1), nil })
		} else if code.IsReader(name) {
			names[name] = giving(name, func(starlark.Tuple) (v starlark.Value, _ error) {
				v, unread = unread[0], unread[1:]
				return v, nil
			})
		}
	}
	maps.Copy(names, replaced)
	r.globals, _ = s.program.Init(r.meter.Thread, names)
	r.budget.Spend(int64(r.meter.Thread.Steps) * unitsPerStep)
}

// call runs a function of the file within the limits of the run.
func (r *run) call(fn starlark.Value, args starlark.Tuple) (starlark.Value, bool) {
	r.meter.Reset(r.budget.Context())
	before := r.meter.Thread.Steps
	result, err := starlark.Call(r.meter.Thread, fn, args, nil)
	r.budget.Spend(int64(r.meter.Thread.Steps-before) * unitsPerStep)
	return result, err == nil && r.meter.Err() == nil
}

// watchGame notes the states that the file asks about on a case.
func (s *subject) watchGame(b *work.Budget, c problem.Case) *run {
	var roots []starlark.Tuple
	questions, summed := 0, false
	asking := func(name string, answers ...starlark.Value) starlark.Value {
		return giving(name, func(args starlark.Tuple) (starlark.Value, error) {
			asked := starlark.Value(args)
			if len(args) == 1 {
				asked = args[0]
			}
			_, isSplit := asked.(*builtin.Split)
			roots, summed = append(roots, s.parts(asked)...), summed || isSplit || name == "grundy"
			if questions++; questions == mostQuestions {
				return nil, errSeenEnough
			}
			return answers[(questions+len(s.runs))%len(answers)], nil
		})
	}
	r := s.prepare(b, c)
	s.execute(r, starlark.StringDict{
		"wins":    asking("wins", starlark.True, starlark.False),
		"outcome": asking("outcome", builtins["WIN"], builtins["LOSE"], builtins["DRAW"]),
		"grundy":  asking("grundy", problem.Number(0), problem.Number(1)),
		"cache":   giving("cache", func(args starlark.Tuple) (starlark.Value, error) { return args[0], nil }),
	})
	r.roots, r.summed, r.questions = roots, summed, questions
	return r
}

// expand returns the parts that each move from some arguments leaves, or false where moves gives no list.
func (s *subject) expand(r *run, args starlark.Tuple) ([][]starlark.Tuple, bool) {
	result, _ := r.call(r.globals["moves"], args)
	moves, ok := result.(starlark.Iterable)
	if !ok {
		return nil, false
	}
	return mapped(slices.Collect(starlark.Elements(moves)), s.parts), true
}

// watchCached notes the calls of a cached function on a case. Its answers are the true ones, while the limits last.
func (s *subject) watchCached(b *work.Budget, c problem.Case) *run {
	var roots, open []starlark.Tuple
	var steps []step
	r := s.prepare(b, c)
	remembering := func(args starlark.Tuple) (starlark.Value, error) {
		fn, results := args[0], map[string]starlark.Value{}
		named, _ := fn.(starlark.Callable)
		watched := named != nil && named.Name() == s.def.Name.Name
		return giving("cached", func(args starlark.Tuple) (_ starlark.Value, err error) {
			if args = frozen(args).(starlark.Tuple); watched && len(args) == len(s.params) {
				if len(open) == 0 {
					roots = append(roots, args)
				} else if len(steps) < walkLength {
					steps = append(steps, step{open[len(open)-1], args})
				}
				open = append(open, args)
				defer func() { open = open[:len(open)-1] }()
			}
			if len(roots) > mostQuestions || len(open) > deepestCall {
				return nil, errSeenEnough
			}
			key := args.String()
			if r.meter.Charge(len(key)); results[key] == nil {
				results[key], err = starlark.Call(r.meter.Thread, fn, args, nil)
			}
			return results[key], err
		}), nil
	}
	s.execute(r, starlark.StringDict{"cache": giving("cache", remembering)})
	r.roots, r.steps, r.questions = roots, steps, len(roots)
	return r
}

func (s *subject) watch(b *work.Budget, c problem.Case) *run {
	if s.isGame() {
		return s.watchGame(b, c)
	}
	return s.watchCached(b, c)
}

var builtins = builtin.Names()

// parts returns the arguments of moves for each part of a state or a split.
func (s *subject) parts(state starlark.Value) (parts []starlark.Tuple) {
	values := starlark.Tuple{state}
	if split, ok := state.(*builtin.Split); ok {
		values = split.Parts
	}
	for _, v := range values {
		if v = frozen(v); len(s.params) == 1 {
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

// walk plays at random from one of the roots, and notes some of the moves on the way.
func (s *subject) walk(r *run, random *rand.Rand) {
	at := r.roots[random.IntN(len(r.roots))]
	for range walkLength {
		moves, _ := s.expand(r, at)
		next := slices.Concat(moves...)
		if len(next) == 0 || r.budget.Err() != nil {
			return
		}
		random.Shuffle(len(next), func(i, j int) { next[i], next[j] = next[j], next[i] })
		for _, to := range next[:min(len(next), movesKept)] {
			r.steps = append(r.steps, step{at, to})
		}
		at = next[0]
	}
}

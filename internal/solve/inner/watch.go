package inner

import (
	"errors"
	"math/rand/v2"
	"slices"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	mostQuestions = 200 // of one run: enough for a loop over a long list to end
	questionsKept = 8
	walkLength    = 24 // moves, which is past the counters that rules keep
	movesKept     = 3  // of each state of a walk
	callsKept     = 30 // of a cached function, in one run
)

var errSeenEnough = errors.New("enough has been seen")

// The answers that each question about a game may have, or some of them.
var possible = map[string][]starlark.Value{
	"wins":    {starlark.True, starlark.False},
	"outcome": {builtin.Ending(game.EndWin), builtin.Ending(game.EndLose), builtin.Ending(game.EndDraw)},
	"grundy":  {problem.Number(1), problem.Number(0)},
}

// sightings are what was seen of the subject in one run.
type sightings struct {
	tiny      bool
	questions []question
	split     bool             // one was about a split
	roots     []starlark.Tuple // the arguments that were asked about
	steps     []step           // of play from those
	results   []starlark.Value // of a cached function

	asked, played []starlark.Tuple // the roots, and the ends of the steps, as whole states
}

// A question is one call of wins, outcome or grundy, or of the cached function from outside it.
type question struct {
	name string
	args starlark.Tuple
}

// A step leads from some arguments to others.
type step struct{ from, to starlark.Tuple }

func (st step) changes(item int) bool { return st.from[item].String() != st.to[item].String() }

// note records a question.
func (r *run) note(name string, args starlark.Tuple) error {
	r.questions = append(r.questions, question{name, args})
	if len(r.questions) == mostQuestions {
		return errSeenEnough
	}
	return nil
}

// findRoots takes the states from some of the questions of a run, the first and the last among them.
func (s *subject) findRoots(r *run) {
	kept := min(len(r.questions), questionsKept)
	for i := range kept {
		switch args := r.questions[i*(len(r.questions)-1)/max(kept-1, 1)].args; {
		case !s.isGame():
			r.roots = append(r.roots, args)
		case len(args) == 1:
			_, split := args[0].(*builtin.Split)
			r.roots, r.split = append(r.roots, s.parts(args[0])...), r.split || split
		default:
			r.roots = append(r.roots, s.parts(args)...)
		}
	}
}

// watch notes what the file asks on a case. Questions about a game get answers that are made up.
func (s *subject) watch(b *work.Budget, c problem.Case) *run {
	r := newRun(b, c, 0)
	r.reply = func(name string, args starlark.Tuple) (starlark.Value, error) {
		err := r.note(name, args)
		return possible[name][(len(r.questions)+len(s.runs))%len(possible[name])], err
	}
	if !s.isGame() {
		r.reply = s.recursing(r)
	}
	s.execute(r)
	return r
}

// recursing answers by the cached function itself, for a few calls. After those it repeats an earlier result, so
// that the file goes on to its other questions.
func (s *subject) recursing(r *run) reply {
	var open []starlark.Tuple
	return func(name string, args starlark.Tuple) (starlark.Value, error) {
		if len(open) == 0 {
			if err := r.note(name, args); err != nil {
				return nil, err
			}
		} else if len(r.steps) < callsKept {
			r.steps = append(r.steps, step{open[len(open)-1], args})
		}
		if len(r.steps) == callsKept {
			return s.anyResult(r)
		}
		open = append(open, args)
		result, err := starlark.Call(r.meter.Thread, r.rules, args, nil)
		open = open[:len(open)-1]
		if err == nil && len(r.steps) < callsKept {
			r.results = append(r.results, frozen(result))
		}
		return result, err
	}
}

func (s *subject) anyResult(r *run) (starlark.Value, error) {
	for _, earlier := range append([]*run{r}, s.runs...) {
		if len(earlier.results) > 0 {
			return earlier.results[0], nil
		}
	}
	return nil, errSeenEnough
}

// walk plays at random from one of the roots, and notes some of the moves on the way.
func (s *subject) walk(r *run, random *rand.Rand) {
	at := r.roots[random.IntN(len(r.roots))]
	for range walkLength {
		next := slices.Concat(s.moves(r.apply(at))...)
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

package inner

import (
	"slices"
	"strconv"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/work"
)

// deepestStep bounds the moves in a row through states that no case asks about.
const deepestStep = 60

var errOutOfReach = &game.LimitError{What: "one step of the rules does not settle this case"}

// A stepper is a problem whose answers come from one step of the subject's rules. A state that the step leads to
// has the value that a claimed solution gives to the case which asks about it. A true solution agrees with that
// on every case, and a step reaches far larger cases than a search does.
type stepper struct {
	problem.Problem
	*Recurrence
	claim problem.Problem
}

// Answer implements problem.Problem.
func (p *stepper) Answer(b *work.Budget, c problem.Case) (problem.Answer, error) {
	s := p.subject
	root, _ := s.supposing(b, c, nil, b.Left()/unitsPerStep)
	if len(root.questions) != 1 || len(root.roots) == 0 {
		return nil, errOutOfReach
	}
	t := &stepping{stepper: p, root: root, question: root.questions[0].name, values: map[string]starlark.Value{}}
	root.reply = func(_ string, args starlark.Tuple) (starlark.Value, error) {
		if v := t.known([]starlark.Tuple{args}); v != nil {
			return v, nil
		}
		return nil, errOutOfReach
	}
	v := t.step(root.roots)
	if v == nil {
		return nil, errOutOfReach
	}
	if t.question == "wins" {
		v = starlark.Bool(v == won)
	}
	if r, finished := s.supposing(b, c, v, 0); finished && len(r.questions) == 1 {
		return r.printed, nil
	}
	return nil, errOutOfReach
}

// supposing runs the file with one answer to every question; or with nil, up to the first question.
func (s *subject) supposing(b *work.Budget, c problem.Case, answer starlark.Value, steps int64) (r *run, finished bool) {
	r = newRun(b, c, steps)
	r.reply = func(name string, args starlark.Tuple) (starlark.Value, error) {
		if err := r.note(name, args); err != nil || answer == nil {
			return nil, errSeenEnough
		}
		return answer, nil
	}
	return r, s.execute(r)
}

var won, lost, drawn starlark.Value = builtin.Ending(game.EndWin), builtin.Ending(game.EndLose), builtin.Ending(game.EndDraw)

// A stepping is the work on one case. A position is a list of parts, and a value that is out of reach is nil.
type stepping struct {
	*stepper
	root     *run
	question string
	values   map[string]starlark.Value // of positions, and of outputs
	depth    int
}

// step values a position by the rules.
func (t *stepping) step(position []starlark.Tuple) starlark.Value {
	if t.depth++; t.depth > deepestStep || t.root.budget.Err() != nil {
		return nil
	}
	defer func() { t.depth-- }()
	if !t.subject.isGame() {
		if t.depth == 1 {
			return t.root.apply(position[0])
		}
		result, _ := starlark.Call(t.root.meter.Thread, t.root.rules, position[0], nil)
		return result
	}
	var options [][]starlark.Tuple
	for i, part := range position {
		result := t.root.apply(part)
		if _, ends := result.(builtin.Ending); result == nil || ends && (len(position) > 1 || t.question == "grundy") {
			return nil
		} else if ends {
			return result
		}
		for _, parts := range t.subject.moves(result) {
			options = append(options, slices.Concat(position[:i], parts, position[i+1:]))
		}
	}
	if t.question == "grundy" {
		return t.mex(options)
	}
	return t.best(options)
}

func (t *stepping) best(options [][]starlark.Tuple) starlark.Value {
	if len(options) == 0 && t.subject.misere() {
		return won
	}
	best := lost
	for _, option := range options {
		switch t.known(option) {
		case nil:
			return nil
		case lost:
			return won
		case drawn:
			best = drawn
		}
	}
	return best
}

func (t *stepping) mex(options [][]starlark.Tuple) starlark.Value {
	reached, least := map[int64]bool{}, int64(0)
	for _, option := range options {
		v, ok := t.known(option).(starlark.Int)
		if !ok {
			return nil
		}
		reached[problem.Clamp(v)] = true
	}
	for reached[least] {
		least++
	}
	return problem.Number(least)
}

// known values a position by the claim, if some case asks about it, and else by the rules.
func (t *stepping) known(position []starlark.Tuple) starlark.Value {
	key := keyOf(position)
	if v, met := t.values[key]; met {
		return v // nil on a cycle
	}
	t.values[key] = nil
	if c, ok := t.caseOf(t.root, position); !ok {
		t.values[key] = t.step(position)
	} else if output, err := t.claim.Answer(t.root.budget, c); err == nil {
		t.values[key] = t.meaning(c, output)
	}
	return t.values[key]
}

func keyOf(position []starlark.Tuple) string {
	return starlark.Tuple(mapped(position, func(part starlark.Tuple) starlark.Value { return part })).String()
}

// meaning returns the first answer to the file's question with which it prints an output.
func (t *stepping) meaning(c problem.Case, output problem.Answer) starlark.Value {
	key := "output " + output.String()
	if v := t.values[key]; v != nil {
		return v
	}
	for _, v := range t.guesses(output) {
		if r, finished := t.subject.supposing(t.root.budget, c, v, 0); finished && r.printed.String() == output.String() {
			t.values[key] = v
			if t.question == "wins" {
				t.values[key] = map[starlark.Value]starlark.Value{starlark.True: won, starlark.False: lost}[v]
			}
			break
		}
	}
	return t.values[key]
}

// guesses lists the answers that an output may stand for.
func (t *stepping) guesses(output problem.Answer) []starlark.Value {
	if t.question == "wins" || t.question == "outcome" {
		return possible[t.question]
	}
	var numbers starlark.Tuple
	for _, word := range output.Words() {
		if n, err := strconv.ParseInt(word, 10, 64); err == nil {
			numbers = append(numbers, problem.Number(n))
		}
	}
	negated := mapped(numbers, func(n starlark.Value) starlark.Value { return problem.Number(-problem.Clamp(n)) })
	if t.subject.result.kind == choice {
		return t.subject.result.choices
	} else if t.subject.result.kind == record {
		return []starlark.Value{numbers}
	}
	return slices.Concat(numbers, negated)
}

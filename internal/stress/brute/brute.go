// Package brute makes a problem.Problem of the user's own brute force, which is any program that speaks as a judge does.
//
// Start (survey.go) tries the program on growing cases and on batches of small ones. Later cases are run one by one
// (brute.go). What cannot be trusted is set aside, with all larger cases: a crash, or output that has overflowed
// (overflow.go).
package brute

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/stress/process"
	"github.com/dabiao/dabiao/internal/textfile"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// longestRun is the most for one input. Who has waited so long wants to hear why.
	longestRun = 20 * time.Second

	// repeatEvery is how many runs there are for each that is made twice, to see that the output does not vary.
	repeatEvery = 32

	unit = time.Second / time.Duration(work.Second)
)

// Options adjust Start.
type Options struct {
	Modulus int64        // of the outputs, or 0
	Note    func(string) // takes remarks for the user
}

// A Program is a problem whose answers come from a command.
type Program struct {
	problem.Problem // the readers
	*record
}

// A record is what all forks of a Program have learned.
type record struct {
	command []string
	options Options
	axes    []inputs.Axis
	startup time.Duration // of a run on the smallest case

	mutex   sync.Mutex
	answers map[string]problem.Answer
	runs    int
	aside   []problem.Case // the least cases that were set aside
	noted   map[string]bool
	width   width
}

// HoldsOnlyReaders reports whether a file prints nothing, and so needs a Program for its answers.
func HoldsOnlyReaders(file *script.File) bool {
	prints := false
	syntax.Walk(file.Tree, func(node syntax.Node) bool {
		name, ok := node.(*syntax.Ident)
		prints = prints || ok && name.Name == "print"
		return !prints
	})
	return !prints
}

// Fork implements problem.Problem.
func (p *Program) Fork() problem.Problem { return &Program{p.Problem.Fork(), p.record} }

var errAside = &game.LimitError{What: "the brute force cannot be trusted with a case so large"}

// Answer implements problem.Problem. A unit of the budget is 10 ns of the program's time.
func (p *Program) Answer(b *work.Budget, c problem.Case) (problem.Answer, error) {
	p.mutex.Lock()
	answer, known := p.answers[c.Key()]
	aside := p.isAside(c)
	p.runs++
	repeat := p.runs%repeatEvery == 0
	p.mutex.Unlock()
	switch {
	case aside:
		return nil, errAside
	case known:
		return answer, nil
	case b.Err() != nil:
		return nil, b.Err()
	}
	text, err := judge.NewText(work.New(b.Context(), work.Unlimited), p.Problem, c)
	if err != nil {
		return nil, &game.LimitError{What: err.Error()}
	}
	input := judge.Join(text)
	answer, err = p.run(b, input)
	if err == nil && repeat {
		err = p.checkSteady(b.Context(), input, answer)
	}
	return p.keep(c, input, answer, err)
}

// keep records the answer to a case, or sets the case aside.
func (p *Program) keep(c problem.Case, input string, answer problem.Answer, err error) (problem.Answer, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if failed, ok := errors.AsType[*failure](err); ok && len(p.answers) > 0 {
		return nil, p.setAside(c, "crash", failed.Error())
	} else if err != nil {
		return nil, err
	}
	if p.width.overflows(answer, p.options.Modulus) {
		return nil, p.setAside(c, "overflow",
			fmt.Sprintf("the brute force prints %.60q, which looks overflowed, on the input %.200q", answer, input))
	}
	p.answers[c.Key()] = answer
	return answer, nil
}

// setAside keeps a case and all larger ones from being answered. It tells the user once for each kind of reason.
func (r *record) setAside(c problem.Case, kind, reason string) error {
	if !r.noted[kind] {
		r.options.Note(reason + "; cases so large are set aside")
	}
	r.noted[kind], r.aside = true, append(r.aside, c)
	return errAside
}

func (r *record) isAside(c problem.Case) bool {
	return slices.ContainsFunc(r.aside, func(least problem.Case) bool { return inputs.Covers(r.axes, c, least) })
}

// A failure is a run that gave no answer.
type failure struct{ what, input string }

func (f *failure) Error() string {
	return fmt.Sprintf("the brute force %s on the input %.200q", f.what, f.input)
}

// run runs the program on one input, for as long as the budget lasts.
func (r *record) run(b *work.Budget, input string) (problem.Answer, error) {
	// The clock also counts the start of a process, and the waits of a busy machine.
	limit := min(2*time.Duration(min(b.Left(), int64(longestRun/unit)))*unit+4*r.startup+50*time.Millisecond, longestRun)
	result, err := process.Run(b.Context(), r.command, []byte(input), limit)
	if err != nil {
		return nil, err
	}
	output, _ := textfile.Decode(result.Output)
	switch spent := b.Spend(int64(result.Time / unit)); {
	case result.Ending == process.TimedOut && limit < longestRun:
		return nil, cmp.Or(spent, b.Spend(b.Left()+1))
	case result.Ending == process.TimedOut:
		return nil, &failure{fmt.Sprint("was stopped after ", limit), input}
	case result.Ending == process.Crashed:
		return nil, &failure{fmt.Sprintf("crashed (%s)", result.Status), input}
	case result.Ending == process.Flooded:
		return nil, &failure{fmt.Sprintf("printed more than %d MB", process.MaxOutput>>20), input}
	case strings.TrimSpace(output) == "":
		return nil, &failure{"printed nothing", input}
	}
	return strings.Split(strings.TrimSpace(output), "\n"), nil
}

// checkSteady runs an input again, and fails if the output is another.
func (r *record) checkSteady(ctx context.Context, input string, first problem.Answer) error {
	second, err := r.run(work.New(ctx, work.Unlimited), input)
	if err == nil && first.String() != second.String() {
		return fmt.Errorf("the output of the brute force varies: on the input %.200q it printed %.60q, and then %.60q; "+
			"is some variable never set?", input, first, second)
	}
	return err
}

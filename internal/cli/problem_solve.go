package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/report"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/solution"
	"github.com/dabiao/dabiao/internal/task"
)

func (a *app) solveProblem(ctx context.Context, name string, file *script.File, f *solveFlags) error {
	t, err := a.newTask(ctx, file, &f.problem, &f.search)
	if err != nil {
		return err
	}
	result, err := t.Solve(ctx)
	if err != nil {
		return err
	}
	err = a.write(f.out, func(w io.Writer) error {
		if f.json {
			return writeJSON(w, newSolutionJSON(result))
		}
		style, next := a.style(w), nextStep(name, f, task.IsSolved(result))
		return printText(style.Steps(slices.Concat(result.Steps, task.Verdict(style, result), []story.Step{next})))(w)
	})
	if err == nil && f.report.path != "" {
		err = a.writeWhole(f.report, func(w io.Writer) error { return report.WriteProblem(ctx, w, t, result, a.locale) })
	}
	if err == nil && !task.IsSolved(result) {
		return exitOpen
	}
	return err
}

// A solutionJSON is what solve prints for --json of a problem file.
type solutionJSON struct {
	lawJSON
	Cost []string `json:"cost"`
}

func newSolutionJSON(result *solution.Result) solutionJSON {
	object := solutionJSON{
		lawJSON{Evidence: result.Grade, Grounds: sentences(inEnglish(result.Evidence))}, sentences(inEnglish(result.Cost)),
	}
	if task.IsSolved(result) && result.Law == nil {
		object.Law = new("the problem file's own search")
	} else if task.IsSolved(result) {
		object.Law = new(strings.Join(result.Law, "\n"))
	}
	return object
}

func (a *app) emitProblem(ctx context.Context, file *script.File, f *emitFlags) error {
	if f.onlySearch && len(f.problem.brute) > 0 {
		return errors.New("--search prints the problem file's own search, and a file of readers has none")
	}
	if f.lang.chosen == string(emit.Go) {
		return errors.New("a problem file is not translated to Go; choose --lang cpp or --lang python")
	}
	t, err := a.newTask(ctx, file, &f.problem, &f.search)
	if err != nil {
		return err
	}
	find := t.Solution
	if f.onlySearch {
		find = t.OwnSearch
	}
	result, err := find(ctx)
	switch {
	case err != nil:
		return err
	case task.IsSolved(result):
	case result.Source != "" && f.unchecked:
		a.note(conjectureNote)
		result = task.Conjecture(result)
	default:
		a.explainNoProgram(result, f)
		return exitOpen
	}
	program, err := t.Program(result, emit.Lang(f.lang.chosen))
	if err != nil {
		return err
	}
	if f.onlySearch {
		a.tell(story.Tell(story.Say("Cost"), result.Cost...))
	}
	return a.writeText(f.out, program)
}

func (a *app) explainNoProgram(result *solution.Result, f *emitFlags) {
	a.note(fmt.Sprintf("nothing fast enough was found in %v; dabiao solve shows what was seen, and --time allows longer",
		&f.search.time))
	if result.Source != "" {
		a.note(uncheckedHint)
	}
	if len(f.problem.brute) == 0 {
		a.note("--search prints the file's own search, for partial marks")
	}
}

// tell writes steps that are no part of the result.
func (a *app) tell(steps ...story.Step) {
	fmt.Fprint(a.stderr, a.style(a.stderr).Steps(steps))
}

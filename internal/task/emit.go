package task

import (
	"context"
	"errors"
	"fmt"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/emit/translate"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/show/render"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/cost"
	"github.com/dabiao/dabiao/internal/solve/solution"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

// forEstimate is what the estimate of a file's own cost gets, where the file is printed whatever that is.
const forEstimate = 3 * work.Second

// OwnSearch returns the user's file as a solution, whether or not it is fast enough.
func (t *Task) OwnSearch(ctx context.Context) (*solution.Result, error) {
	timed, cancel := work.WithTimeout(ctx, t.time())
	defer cancel()
	estimate, err := cost.Estimate(work.New(timed, forEstimate), t.File)
	if IsStop(err) || errors.Is(err, inputs.ErrNoCase) {
		estimate.Phrases, err = []story.Phrase{story.Say("not known: it may be far too slow at the limits")}, ctx.Err()
	}
	return solution.OwnSearch(t.File, estimate), err
}

// Program prints the source of a result in a language, under a comment with its law, its evidence and its cost.
func (t *Task) Program(result *solution.Result, lang emit.Lang) (string, error) {
	file, err := t.File.Rewritten(result.Source)
	if err != nil {
		return "", fmt.Errorf("the law cannot be read, which is a bug in dabiao: %w", err)
	}
	spec := t.File.Spec()
	comment := render.Heading(spec.Name, spec.Doc, spec.Settings, Verdict(render.Style{}, result)...)
	program, err := translate.Program(file, translate.Options{Lang: lang, Comment: comment, Wide: result.Wide})
	if refusal, ok := errors.AsType[*translate.Refusal](err); ok {
		if result.Law != nil {
			refusal.File = "the law of " + refusal.File
		}
		return "", &game.LimitError{What: refusal.Error()} // the file is sound, and ask can run it
	}
	return program, err
}

// Conjecture returns a result that has a program but no grade as what it is: a guess that nothing has refuted.
func Conjecture(result *solution.Result) *solution.Result {
	guess := *result
	guess.Grade = verify.Conjecture
	return &guess
}

// Verdict returns the steps that end the story of a search: the law, its evidence and its cost.
func Verdict(style render.Style, result *solution.Result) (steps []story.Step) {
	if result.Law != nil {
		steps = append(steps, render.LawStep(result.Law))
	}
	if result.Law != nil && result.Grade == verify.None {
		steps[0].Label = story.Say("Withheld")
	}
	steps = append(steps, style.EvidenceStep(result.Grade, result.Evidence))
	if len(result.Cost) > 0 {
		steps = append(steps, story.Tell(story.Say("Cost"), result.Cost...))
	}
	return steps
}

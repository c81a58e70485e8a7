package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/guess"
	"github.com/dabiao/dabiao/internal/guess/printed"
	"github.com/dabiao/dabiao/internal/show/render"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve"
)

// writeGuess prints what the flags ask for. Where that is not the story, the story goes to standard error.
func (a *app) writeGuess(result *guess.Result, f *guessFlags) error {
	var status error
	if result.Law == nil {
		status = exitOpen
	}
	if !f.json && len(f.at) == 0 && f.emit.chosen == "" {
		return cmp.Or(a.writeSteps(f.out, a.guessSteps(result, true)), status)
	}
	if !f.json {
		fmt.Fprint(a.stderr, a.style(a.stderr).Steps(a.guessSteps(result, result.Law == nil)))
	}
	var answers []string
	for _, index := range f.at {
		if result.Law == nil {
			break
		}
		answer, err := result.At(index)
		if err != nil {
			a.note(fmt.Sprintf("--at %s: %v", indexes{index}, err))
			answer, status = "unknown", exitOpen
		}
		answers = append(answers, answer)
	}
	switch {
	case f.json:
		return cmp.Or(a.write(f.out, func(w io.Writer) error { return writeGuessJSON(w, result, answers) }), status)
	case result.Law == nil:
		return status
	case len(answers) > 0:
		return cmp.Or(a.writeText(f.out, strings.Join(answers, "\n")+"\n"), status)
	}
	grounds := strings.Join(inEnglish(result.Evidence()), " ")
	printable, err := result.Printable()
	if err != nil {
		return err
	}
	source, err := emit.Source(printable, emit.Options{
		Lang: emit.Lang(f.emit.chosen), Function: true,
		Comment: []string{fmt.Sprint("Evidence: ", result.Grade(), ": ", grounds)},
	})
	if err != nil {
		return err
	}
	return a.writeText(f.out, source)
}

// guessSteps returns how the file was read, the law and its evidence; and in full, the way there and what to do next.
func (a *app) guessSteps(result *guess.Result, full bool) []story.Step {
	steps := []story.Step{result.Reading()}
	if full {
		steps = append(steps, result.Steps()...)
	}
	if result.Law != nil {
		steps = append(steps, render.LawStep(result.Law.Lines()))
	}
	steps = append(steps, render.Style{Locale: a.locale}.EvidenceStep(result.Grade(), result.Evidence()))
	if full && !result.InDoubt {
		steps = append(steps, result.Next())
	}
	return steps
}

type guessJSON struct {
	lawJSON
	Layout   printed.Layout `json:"layout"`
	Reading  []string       `json:"reading"`
	Fitted   int            `json:"fitted,omitempty"`
	HeldBack int            `json:"held_back,omitempty"`
	Next     []guess.Test   `json:"next,omitempty"`
	Answers  []string       `json:"answers,omitempty"`
}

func writeGuessJSON(w io.Writer, result *guess.Result, answers []string) error {
	object := guessJSON{
		lawJSON: newLawJSON(&solve.Result{
			Law: result.Law, Grade: result.Grade(), Evidence: result.Evidence(),
			Period: result.Period, Preperiod: result.Preperiod,
		}),
		Layout: result.Table.Layout, Reading: inEnglish(result.Reading().Lines), Answers: answers,
	}
	if result.Law != nil {
		object.Next = result.Tests()
		object.Fitted, object.HeldBack = result.Fitted, result.HeldBack
	}
	return writeJSON(w, object)
}

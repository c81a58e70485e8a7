package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/emit/translate"
	"github.com/dabiao/dabiao/internal/guess/keyed"
	"github.com/dabiao/dabiao/internal/guess/printed"
	"github.com/dabiao/dabiao/internal/show/render"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve"
)

// guessKeyed is guess for a table of lists or words.
func (a *app) guessKeyed(ctx context.Context, table *printed.Table, f *guessFlags) error {
	if f.modulus != 0 {
		return errors.New("--mod needs a table whose indexes are numbers, and this one holds lists or words")
	}
	stop := a.showClock(story.Say("Looking for a law"), f.time)
	result, err := keyed.Guess(ctx, table, time.Duration(f.time))
	if stop(); err != nil {
		return err
	}
	reading := story.Tell(story.Say("Read"), append([]story.Phrase{table.Shape}, table.Account...)...)
	steps, status := append([]story.Step{reading}, result.Steps...), error(exitOpen)
	var answers []string
	if result.Law != nil {
		steps, status = append(steps, render.LawStep(result.Law)), nil
		for _, key := range f.keys {
			answer, err := result.At(ctx, key)
			if err != nil {
				a.note(fmt.Sprintf("--at %s: %v", key, err))
				answer, status = "unknown", exitOpen
			}
			answers = append(answers, answer)
		}
	}
	steps = append(steps, render.Style{Locale: a.locale}.EvidenceStep(result.Grade, result.Evidence))
	if f.json {
		object := guessJSON{
			lawJSON: newLawJSON(&solve.Result{Grade: result.Grade, Evidence: result.Evidence}),
			Layout:  table.Layout, Reading: inEnglish(reading.Lines),
			Fitted: result.Fitted, HeldBack: result.HeldBack, Answers: answers,
		}
		if result.Law != nil {
			object.Law = new(strings.Join(result.Law, "; "))
		}
		return cmp.Or(a.write(f.out, func(w io.Writer) error { return writeJSON(w, object) }), status)
	} else if len(f.keys) == 0 && f.emit.chosen == "" {
		return cmp.Or(a.writeSteps(f.out, steps), status)
	}
	fmt.Fprint(a.stderr, a.style(a.stderr).Steps(steps))
	if result.Law == nil {
		return status
	} else if answers != nil {
		return cmp.Or(a.writeText(f.out, strings.Join(answers, "\n")+"\n"), status)
	}
	evidence := fmt.Sprint("Evidence: ", result.Grade, ": ", strings.Join(inEnglish(result.Evidence), " "))
	source, err := translate.Program(result.Program, translate.Options{
		Lang: emit.Lang(f.emit.chosen), Comment: append(result.Law, evidence),
	})
	if err != nil {
		return err
	}
	return a.writeText(f.out, source)
}

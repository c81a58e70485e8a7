package cli

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/emit/translate"
	"github.com/dabiao/dabiao/internal/guess/keyed"
	"github.com/dabiao/dabiao/internal/guess/printed"
	"github.com/dabiao/dabiao/internal/show/report"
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
	g := report.Guess{
		Reading: story.Tell(story.Say("Read"), append([]story.Phrase{table.Shape}, table.Account...)...),
		Steps:   result.Steps, Law: result.Law, Grade: result.Grade, Evidence: result.Evidence,
		Source: func(lang emit.Lang) (string, error) {
			comment := append(slices.Clip(result.Law), evidenceComment(result.Grade, result.Evidence))
			return translate.Program(result.Program, translate.Options{Lang: lang, Comment: comment})
		},
	}
	object := guessJSON{
		lawJSON: newLawJSON(&solve.Result{Grade: result.Grade, Evidence: result.Evidence}),
		Layout:  table.Layout, Fitted: result.Fitted, HeldBack: result.HeldBack,
	}
	if result.Law != nil {
		object.Law = new(strings.Join(result.Law, "; "))
	}
	return a.printGuess(g, object, func(i int) (string, error) { return result.At(ctx, f.keys[i]) }, f)
}

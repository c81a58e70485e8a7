package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/guess"
	"github.com/dabiao/dabiao/internal/guess/printed"
	"github.com/dabiao/dabiao/internal/show/render"
	"github.com/dabiao/dabiao/internal/show/report"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve"
	"github.com/dabiao/dabiao/internal/verify"
)

func (a *app) writeGuess(result *guess.Result, f *guessFlags) error {
	g := report.Guess{
		Reading: result.Reading(), Steps: result.Steps(), Grade: result.Grade(), Evidence: result.Evidence(),
		Source: func(lang emit.Lang) (string, error) { return guessSource(result, lang) },
	}
	if result.Law != nil {
		g.Law = result.Law.Lines()
	}
	if result.Law != nil && f.report.path != "" && len(f.keys) == 0 {
		g.Far = usualFarValues(result)
	}
	// The values that would test a law can take long to work out, so they are asked for only where they are shown.
	if !result.InDoubt && (f.onlyStory() || result.Law == nil || f.report.path != "") {
		g.Next = append(g.Next, result.Next())
	}
	object := guessJSON{
		lawJSON: newLawJSON(&solve.Result{
			Law: result.Law, Grade: g.Grade, Evidence: g.Evidence, Period: result.Period, Preperiod: result.Preperiod,
		}),
		Layout: result.Table.Layout,
	}
	if result.Law != nil && f.json {
		object.Next, object.Fitted, object.HeldBack = result.Tests(), result.Fitted, result.HeldBack
	}
	return a.printGuess(g, object, func(i int) (string, error) { return result.At(f.at[i]) }, f)
}

// usualFarValues returns those that the law can give, at indexes of the sizes that judges use.
func usualFarValues(result *guess.Result) (values []report.Value) {
	plainExponent := strings.NewReplacer("e+0", "e", "e+", "e")
	for _, size := range []int64{1e3, 1e9, 1e18} {
		var index []int64
		var words []string
		for i := range result.Table.Names {
			index = append(index, size>>min(i, 3))
			words = append(words, plainExponent.Replace(fmt.Sprintf("%.6g", float64(index[i]))))
		}
		if answer, err := result.At(index); err == nil {
			values = append(values, report.Value{Index: strings.Join(words, ", "), Answer: answer})
		}
	}
	return values
}

func guessSource(result *guess.Result, lang emit.Lang) (string, error) {
	printable, err := result.Printable()
	if err != nil {
		return "", err
	}
	comment := []string{evidenceComment(result.Grade(), result.Evidence())}
	return emit.Source(printable, emit.Options{Lang: lang, Function: true, Comment: comment})
}

func evidenceComment(grade verify.Grade, evidence []story.Phrase) string {
	return fmt.Sprint("Evidence: ", grade, ": ", strings.Join(inEnglish(evidence), " "))
}

func (f *guessFlags) onlyStory() bool { return !f.json && len(f.keys) == 0 && f.emit.chosen == "" }

// printGuess prints what the flags ask for. Where that is not the story, the story goes to standard error.
// It calls at with the number of each --at.
func (a *app) printGuess(g report.Guess, object guessJSON, at func(int) (string, error), f *guessFlags) (status error) {
	if !f.json && !f.onlyStory() {
		a.tell(a.guessSteps(g, g.Law == nil)...)
	}
	if g.Law == nil {
		status = exitOpen
	} else {
		object.Answers, status = a.farAnswers(f.keys, at)
	}
	for i, answer := range object.Answers {
		g.Far = append(g.Far, report.Value{Index: f.keys[i], Answer: answer})
	}
	var err error
	switch {
	case f.onlyStory():
		err = a.writeSteps(f.out, a.guessSteps(g, true))
	case f.json:
		object.Reading = inEnglish(g.Reading.Lines)
		err = a.write(f.out, func(w io.Writer) error { return writeJSON(w, object) })
	case g.Law == nil:
	case object.Answers != nil:
		err = a.writeText(f.out, strings.Join(object.Answers, "\n")+"\n")
	default:
		var source string
		if source, err = g.Source(emit.Lang(f.emit.chosen)); err == nil {
			err = a.writeText(f.out, source)
		}
	}
	if err == nil && f.report.path != "" {
		err = a.writeWhole(f.report, func(w io.Writer) error { return report.WriteGuess(w, g, a.locale) })
	}
	return cmp.Or(err, status)
}

func (a *app) farAnswers(keys []string, at func(int) (string, error)) (answers []string, status error) {
	for i, key := range keys {
		answer, err := at(i)
		if err != nil {
			a.note(fmt.Sprintf("--at %s: %v", key, err))
			answer, status = "unknown", exitOpen
		}
		answers = append(answers, answer)
	}
	return answers, status
}

// guessSteps returns how the file was read, the law and its evidence; and in full, the way there and what to do next.
func (a *app) guessSteps(g report.Guess, full bool) []story.Step {
	var verdict []story.Step
	if g.Law != nil {
		verdict = append(verdict, render.LawStep(g.Law))
	}
	verdict = append(verdict, render.Style{Locale: a.locale}.EvidenceStep(g.Grade, g.Evidence))
	if !full {
		g.Steps, g.Next = nil, nil
	}
	return slices.Concat([]story.Step{g.Reading}, g.Steps, verdict, g.Next)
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

// Package keyed finds the law of a printed table whose rows hold a list or a word before the answer.
//
// The table becomes a problem whose answers are known for its rows only (rows.go). Guess (keyed.go) shows the smaller
// rows to the search for a problem's law, and believes a draft that predicts the others.
package keyed

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/dabiao/dabiao/internal/guess/printed"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/solve/whole"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// firstRound is what the search gets at first. Each later round has four times as much.
	firstRound, rounds = 400 * work.Millisecond, 3
	// fewestBits is what the held-back answers must carry, beside one bit for each unit of the law's length.
	fewestBits = 12
	// mostRows keeps the search quick. The rows past it are only predicted.
	mostRows = 5000
)

// A Result is what a table led to.
type Result struct {
	draft.Draft              // its Law is nil where none is believed
	Program     *script.File // a problem file that reads one list, after its length, or one word

	Grade            verify.Grade
	Evidence         []story.Phrase
	Fitted, HeldBack int

	rows *rows
}

// Guess finds the law of a table whose layout is Lists or Words. Running out of time is no error.
func Guess(ctx context.Context, t *printed.Table, limit time.Duration) (*Result, error) {
	hurried, cancel := work.WithTimeout(ctx, limit)
	defer cancel()
	rows, err := newRows(ctx, t)
	if err != nil {
		return nil, err
	}
	result := &Result{rows: rows, Evidence: []story.Phrase{story.Say("no law of the smaller rows predicted the larger ones")}}
	fitted := min(len(rows.samples)*2/3, mostRows)
	table, heldBack := draft.NewTable(rows), rows.samples[fitted:]
	for _, s := range rows.samples[:fitted] {
		table.Add(s)
	}
	proposer := whole.New(rows.header, table, 1)
	for round := range rounds {
		for d := range proposer.Propose(work.New(hurried, firstRound<<(2*round)), round) {
			program, err := rows.Rewritten(d.Source)
			switch {
			case err != nil || !predicts(work.New(hurried, work.Unlimited), program, rows.samples):
				table.Dropped = append(table.Dropped, d.Source)
			case surprise(heldBack) < float64(fewestBits+d.Length):
				result.Evidence = []story.Phrase{story.Say("a law fits, but so few rows could fit it by chance; print more")}
				return result, nil
			default:
				result.Draft, result.Program, result.Grade = d, program, verify.Conjecture
				result.Fitted, result.HeldBack = fitted, len(heldBack)
				result.Evidence = []story.Phrase{
					story.Say("fitted on the %s smallest rows; the other %s were held back, and it predicted them all.",
						fitted, len(heldBack)),
				}
				return result, nil
			}
		}
	}
	result.Steps = proposer.Seen()
	return result, ctx.Err()
}

func predicts(b *work.Budget, program *script.File, samples []draft.Sample) bool {
	return !slices.ContainsFunc(samples, func(s draft.Sample) bool {
		answer, err := program.Answer(b, s.Case)
		return err != nil || answer.String() != s.Answer.String()
	})
}

// surprise returns the bits that it takes to state the answers without a law.
func surprise(samples []draft.Sample) (bits float64) {
	counts := map[string]float64{}
	for _, s := range samples {
		counts[s.Answer.String()]++
	}
	for _, s := range samples {
		bits += math.Log2(float64(len(samples)) / counts[s.Answer.String()])
	}
	return bits
}

// At returns the law's answer for a word, or for a list with commas or spaces between its items.
func (r *Result) At(ctx context.Context, key string) (string, error) {
	b := work.New(ctx, work.Unlimited)
	c, err := r.rows.parse(b, key)
	if err != nil {
		return "", err
	}
	answer, err := r.Program.Answer(b, c)
	return answer.String(), err
}

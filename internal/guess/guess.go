// Package guess finds the law of a printed table, with no rules to check it against.
//
// Each reading of the table becomes values for the finders (data.go). They see only the first of those, and a formula
// is believed if it then predicts the rest, where that would be a surprise by chance (predict.go, surprise.go).
// Guess (guess.go) chooses among the readings. A Result answers at any index (answer.go), and tells its story, with
// the values to print next (steps.go).
package guess

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/dabiao/dabiao/internal/guess/printed"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/work"
)

// MaxIndex is the greatest index that a law is made for. The sum of two still fits 64 bits.
const MaxIndex = 4_000_000_000_000_000_000

// interleavingCost is the least that a law grows by when it must also give the indexes between its values.
// A run whose law is shorter than that has a pattern of its own.
const interleavingCost = 5

// Options tune a search.
type Options struct {
	Time    time.Duration // the most to spend
	Modulus int64         // give values modulo this, up to law.MaxModulus; 0 for as they are
}

// A Result is what one reading of a table led to.
type Result struct {
	Table  *printed.Table
	Law    *law.Law // nil where there is none, or the reading is in doubt
	Others []*Result

	// InDoubt says that the first of the Others is as plausible a reading, and disagrees.
	InDoubt bool

	Fitted, HeldBack  int   // the values that the law was fitted to, and that it then predicted
	Period, Preperiod int64 // where the values of one index repeat; otherwise 0

	search *search
}

// Guess finds the law of a table, given its plausible readings with the likeliest first.
// Running out of time leaves a Result with no law, and is no error.
func Guess(ctx context.Context, readings []*printed.Table, opts Options) (*Result, error) {
	hurried, cancel := work.WithTimeout(ctx, opts.Time)
	defer cancel()
	results := make([]*Result, len(readings))
	for i, table := range readings {
		results[i] = &Result{Table: table, search: newSearch(dataOf(table), opts.Modulus)}
	}
	if readings[0].Doubtful {
		results[0].Others, results[0].InDoubt = results[1:], len(results) > 1
		return results[0], nil
	}
	for effort := 0; effort <= mostEffort(opts.Time); effort++ {
		leader := likeliest(results)
		for _, r := range results {
			// Once a reading has a law, only its rivals for the same questions still matter.
			matters := leader.search.best == nil || len(r.Table.Names) == len(leader.Table.Names)
			if matters && (effort == 0 || !r.Table.Interleaved) {
				r.search.try(hurried, effort)
			}
		}
	}
	chosen := likeliest(results)
	for _, r := range results {
		if r.settle(); r != chosen {
			chosen.Others = append(chosen.Others, r)
		}
	}
	if rival := slices.IndexFunc(chosen.Others, chosen.contradicts); rival >= 0 {
		chosen.Others[0], chosen.Others[rival] = chosen.Others[rival], chosen.Others[0]
		chosen.InDoubt, chosen.Law = true, nil
	}
	if chosen.search.best == nil {
		chosen.search.tryZeros(hurried)
	}
	chosen.search.late = hurried.Err() != nil
	return chosen, ctx.Err()
}

// likeliest returns the reading to go by. Among those with as many indexes, it is the first that has a law.
// A block may be a matrix or one wrapped run, and then the shorter law decides.
func likeliest(results []*Result) *Result {
	best := results[0]
	for _, r := range results[1:] {
		if r.search.best == nil || r.Table.Interleaved {
			continue
		}
		indexes := len(r.Table.Names) - len(best.Table.Names)
		if best.search.best == nil || indexes != 0 && cmp.Or(r.search.best.cost-best.search.best.cost, indexes) < 0 {
			best = r
		}
	}
	return best
}

func (r *Result) settle() {
	if best := r.search.best; best != nil {
		r.Law, r.Fitted, r.HeldBack = best.law, best.fitted, r.search.count-best.fitted
		r.Period, r.Preperiod = best.formula.Period, best.formula.Preperiod
	}
}

// contradicts reports whether two readings would answer one question in two ways.
func (r *Result) contradicts(other *Result) bool {
	switch {
	case other.Law == nil || len(r.Table.Names) != len(other.Table.Names):
		return false
	case r.Law == nil:
		return other.Table.Interleaved
	case other.Table.Interleaved && other.lawLength() >= r.lawLength()+interleavingCost:
		return false
	}
	return slices.ContainsFunc(r.search.probes(), func(index []int64) bool {
		own, ownErr := r.At(index)
		theirs, theirErr := other.At(index)
		return ownErr == nil && theirErr == nil && own != theirs
	})
}

func (r *Result) lawLength() int { return r.search.best.length() }

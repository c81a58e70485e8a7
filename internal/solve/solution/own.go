package solution

import (
	"errors"

	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/solve/cost"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/verify/program"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// firstEstimate settles the cost of all but a search that is near the line.
	firstEstimate = work.Second
	// secondLook is the round from which a doubtful cost is looked into. No law of an earlier one waits for that.
	secondLook = 2
	// comfortable is a time that leaves room for a slow judge.
	comfortable = cost.JudgeSeconds / 4.0
)

// An ownSearch is the road that needs no law.
type ownSearch struct {
	file      *script.File
	estimator func(*work.Budget) (cost.Cost, error)
	cost      cost.Cost
	costed    bool
}

func newOwnSearch(file *script.File) *ownSearch {
	own := file.Fork().(*script.File)
	return &ownSearch{file: own, estimator: cost.Estimator(own)}
}

// estimate works out the cost, unless the budget is too small for that.
func (o *ownSearch) estimate(b *work.Budget) error {
	estimate, err := o.estimator(b)
	if errors.Is(err, work.ErrSpent) {
		return nil
	}
	estimate.Fits = estimate.Fits && !estimate.Blind // a law is quick by its form, but a search must be seen to be
	o.cost, o.costed = estimate, true
	return err
}

func (o *ownSearch) run(b *work.Budget, round int) (*Result, error) {
	if o.costed && !(o.cost.Doubtful && round >= secondLook) {
		return nil, nil
	}
	if err := o.estimate(b.Share(4 * firstEstimate << (2 * round))); err != nil || !o.cost.Fits {
		return nil, err
	}
	return o.result(), nil
}

func (o *ownSearch) isComfortable() bool { return o.cost.Fits && o.cost.Seconds <= comfortable }

// patience returns for how many rounds a law is worth waiting.
func (o *ownSearch) patience() int {
	switch {
	case o.isComfortable():
		return 1
	case o.cost.Fits:
		return 2
	}
	return mostRounds
}

// isBetterThan holds that only a short law is worth more to a reader than a comfortable search, which cannot be wrong.
func (o *ownSearch) isBetterThan(law *Result) bool {
	return o.cost.Fits && law == nil || o.isComfortable() && law.length > draft.ShortLaw
}

func (o *ownSearch) result() *Result { return OwnSearch(o.file, o.cost) }

// OwnSearch returns a file as its own solution.
func OwnSearch(file *script.File, estimate cost.Cost) *Result {
	source := file.Spec().Text
	report := program.ByText(file, source)
	return &Result{Source: source, Wide: estimate.Wide, Cost: estimate.Phrases, Grade: report.Grade, Evidence: report.Evidence}
}

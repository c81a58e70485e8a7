package solution

import (
	"errors"

	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/cost"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// firstEstimate settles the cost of all but a search that is near the line.
	firstEstimate = 2 * work.Second
	// comfortable is a time that leaves room for a slow judge. A search that takes longer waits a round for a law.
	comfortable = cost.JudgeSeconds / 4.0
)

// An ownSearch is the road that needs no law.
type ownSearch struct {
	file   *script.File
	cost   cost.Cost
	costed bool
}

func (o *ownSearch) run(b *work.Budget, round int) (*Result, error) {
	if !o.costed {
		estimate, err := cost.Estimate(b.Share(firstEstimate<<(2*round)), o.file)
		trace("own", estimate, err)
		if errors.Is(err, work.ErrSpent) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		o.cost, o.costed = estimate, true
	}
	if !o.cost.Fits || round == 0 && o.cost.Seconds > comfortable {
		return nil, nil
	}
	return o.result(), nil
}

func (o *ownSearch) result() *Result {
	return &Result{
		Source: o.file.Spec().Text, Wide: o.cost.Wide, Cost: o.cost.Phrases,
		Grade: verify.Proved, Evidence: []story.Phrase{story.Say("the program is the file's own search")},
	}
}

package stress

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// shrinkTime bounds the search for a smaller failure. Each try at a solution that hangs takes its whole limit.
	shrinkTime = 8 * time.Second

	// shrinkDraws is how many numbers' worth of new cases are tried below a failure that has no failing neighbour.
	shrinkDraws = 20_000

	// mostTrimmings is how many cuts of a failure are tried. The boldest come first.
	mostTrimmings = 1000
)

// shrink returns the smallest failure that it can find, starting from one.
func (c *checker) shrink(ctx context.Context, failure *Failure) (*Failure, error) {
	hurried, cancel := context.WithTimeout(ctx, c.shrinkTime)
	defer cancel()
	for {
		smaller, err := c.smallerFailure(hurried, failure)
		if errors.Is(err, context.DeadlineExceeded) || smaller == nil && err == nil {
			return failure, c.confirm(ctx, failure)
		}
		if err != nil {
			return nil, err
		}
		failure = smaller
	}
}

func (c *checker) smallerFailure(ctx context.Context, failure *Failure) (*Failure, error) {
	if n := len(failure.Cases); n > 1 {
		for at, count := range inputs.Cuts(n, 1) {
			fewer, _, err := c.run(ctx, slices.Delete(slices.Clone(failure.Cases), at, at+count))
			if fewer != nil || err != nil {
				return fewer, err
			}
		}
		return nil, nil
	}
	failed := failure.Cases[0]
	for _, candidates := range []func(context.Context, problem.Case) ([]Case, error){c.trimmings, c.samplesBelow} {
		cases, err := candidates(ctx, failed.Case)
		if err != nil {
			return nil, err
		}
		cases = slices.DeleteFunc(cases, func(c Case) bool { return compare(c, failed) >= 0 })
		if smaller, err := c.firstFailure(ctx, cases); err != nil || smaller != nil && len(smaller.Cases) == 1 {
			return smaller, err
		}
	}
	return nil, nil
}

// trimmings returns the cases that one cut makes of a case, smallest first.
func (s *Source) trimmings(ctx context.Context, c problem.Case) ([]Case, error) {
	b := work.New(ctx, work.Unlimited)
	value := func(smaller problem.Case) (Case, bool, error) { return s.valueLarge(b, smaller) }
	return s.gather(s.inputs.Smaller(b, c), value, mostTrimmings)
}

// samplesBelow draws new cases no larger than c. Where failures are sparse, no small change to one leads to another.
func (s *Source) samplesBelow(ctx context.Context, c problem.Case) ([]Case, error) {
	size := s.sizeBy(func(axis inputs.Axis) int64 { return axis.Of(c) })
	return s.sample(ctx, size, int(max(shrinkDraws/max(inputs.Items(c), 1), batchCases)))
}

// errFalseLaw says that a search refuted the law, so that the answers taken from it cannot be trusted.
var errFalseLaw = errors.New("a search contradicts the law that dabiao found, which is a bug in dabiao")

// confirm has a search answer the cases of a failure, where it can.
func (c *checker) confirm(ctx context.Context, failure *Failure) error {
	ctx, cancel := context.WithTimeout(ctx, c.shrinkTime/4)
	defer cancel()
	for i, doubted := range failure.Cases {
		if !doubted.ByLaw || i > 0 && c.rules.Spec().Cases.Linked {
			continue
		}
		doubted.Number = i + 1
		searched, ok, err := answer(work.New(ctx, secondLook/int64(len(failure.Cases))), c.rules, doubted.Case)
		switch {
		case errors.Is(err, context.DeadlineExceeded):
			return nil
		case err != nil:
			return err
		case ok && searched.String() != doubted.Want.String():
			return errFalseLaw
		}
		failure.Cases[i].ByLaw = !ok
	}
	return nil
}

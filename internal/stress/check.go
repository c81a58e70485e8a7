package stress

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/stress/process"
	"github.com/dabiao/dabiao/internal/textfile"
)

const (
	// A judge of one case an input needs a process for each, so it gets fewer.
	smallCases, largeCases             = 6000, 4000
	smallSingleCases, largeSingleCases = 200, 300

	// One input stays near what real judges give, since solutions size their arrays by that.
	batchCases, batchItems = 100, 200_000

	// Large cases come in stages of growing size, so that a failure is first met where it is small.
	stages = 8

	// stageItems ends a stage of long positions early: each costs milliseconds.
	stageItems = 400_000
)

// A Solution runs a user's program on one judge input.
type Solution func(ctx context.Context, input []byte) (process.Result, error)

// A Report says how a solution did.
type Report struct {
	Searched, ByLaw int // the cases passed, by where their answers came from
	Losing          int // how many of them lose or draw
	Largest         game.Position
	Failure         *Failure // nil if it passed them all
}

// A Failure is an input on which a solution fails.
type Failure struct {
	Cases File // one, unless the solution passes each of them alone
	Input string
	Run   process.Result
	Got   string // its output, as text
}

type checker struct {
	*Source
	spec     *game.Spec // with the judge's wording
	solution Solution
	batch    int // the most cases in the next input
	most     int // that batch may grow to
	report   Report
}

// Check runs a solution on every small position and then on large ones, until it fails.
// It calls progress now and then with the part that is done.
func (s *Source) Check(
	ctx context.Context, wording game.Judge, solution Solution, progress func(float64),
) (Report, error) {
	c := &checker{Source: s, spec: &game.Spec{Shape: s.shape, Judge: wording}, solution: solution}
	c.batch, c.most = 1, batchCases
	for stage := 0; stage <= stages; stage++ {
		progress(float64(stage) / (stages + 1))
		cases, err := c.stage(ctx, stage)
		if err != nil {
			return c.report, err
		}
		failure, err := c.firstFailure(ctx, cases)
		if failure != nil && err == nil {
			c.report.Failure, err = c.shrink(ctx, failure)
		}
		if failure != nil || err != nil {
			return c.report, err
		}
		c.report.count(cases)
	}
	if c.report.Searched+c.report.ByLaw == 0 {
		return c.report, errNoCases
	}
	return c.report, nil
}

var errNoCases = &game.LimitError{What: "no position was found that is valid and that a law or a search can value"}

// stage returns the small cases for stage 0, and larger ones for each after it.
func (c *checker) stage(ctx context.Context, stage int) ([]Case, error) {
	small, large := smallCases, largeCases
	if c.spec.Judge.Single {
		small, large = smallSingleCases, largeSingleCases
	}
	if stage == 0 {
		return c.small(ctx, small)
	}
	// The last stages all reach the limits, where most mistakes are.
	cases, err := c.sample(ctx, c.boundAt(float64(stage)/(stages-2)), large/stages)
	if err == nil && stage == stages {
		var extremes []Case
		extremes, err = c.extremes(ctx)
		cases = append(cases, extremes...)
	}
	return cases, err
}

func (r *Report) count(cases []Case) {
	for _, c := range cases {
		if c.ByLaw {
			r.ByLaw++
		} else {
			r.Searched++
		}
		if c.Want != game.Win {
			r.Losing++
		}
		if compareSizes(c.Position, r.Largest) > 0 {
			r.Largest = c.Position
		}
	}
}

// firstFailure runs cases in order, in inputs that grow, so that a solution which always hangs does so only once.
func (c *checker) firstFailure(ctx context.Context, cases []Case) (*Failure, error) {
	for len(cases) > 0 {
		n, items := 1, len(cases[0].Items)
		for n < min(len(cases), c.batch) && !c.spec.Judge.Single && items+len(cases[n].Items) <= batchItems {
			n, items = n+1, items+len(cases[n].Items)
		}
		if failure, err := c.narrow(ctx, cases[:n]); failure != nil || err != nil {
			return failure, err
		}
		cases, c.batch = cases[n:], min(c.most, 4*c.batch)
	}
	return nil, nil
}

// narrow runs one input. If that fails, it looks for the case to blame.
func (c *checker) narrow(ctx context.Context, cases []Case) (*Failure, error) {
	failure, suspect, err := c.run(ctx, cases)
	if failure == nil || err != nil || len(cases) == 1 {
		return failure, err
	}
	parts := [][]Case{cases[:len(cases)/2], cases[len(cases)/2:]}
	if failure.Run.Ending != process.Finished || suspect == len(cases) {
		suspect = len(cases) - 1 // output may have been lost in a buffer, so the largest case is the best guess
	}
	parts = slices.Insert(parts, 0, cases[suspect:suspect+1])
	for _, part := range parts {
		if smaller, err := c.narrow(ctx, part); smaller != nil || err != nil {
			return smaller, err
		}
	}
	if failure.Run.Ending == process.TimedOut {
		c.most = max(1, len(cases)/2) // it is right on both halves, and only slow on so many
		return nil, nil
	}
	return failure, nil
}

// run runs one input. With a failure, it also returns the first case whose answer is not there.
func (c *checker) run(ctx context.Context, cases []Case) (failure *Failure, suspect int, err error) {
	var input bytes.Buffer
	if err := File(cases).WriteInput(&input, c.spec); err != nil {
		return nil, 0, err
	}
	result, err := c.solution(ctx, input.Bytes())
	if err != nil {
		return nil, 0, err
	}
	got, err := textfile.Decode(result.Output)
	if err != nil {
		got = string(result.Output)
	}
	rest := squeeze(got)
	for ; suspect < len(cases); suspect++ {
		var found bool
		if rest, found = strings.CutPrefix(rest, squeeze(judge.Word(c.spec.Judge, cases[suspect].Want))); !found {
			break
		}
	}
	if result.Ending == process.Finished && suspect == len(cases) && rest == "" {
		return nil, 0, nil
	}
	return &Failure{Cases: slices.Clone(cases), Input: input.String(), Run: result, Got: got}, suspect, nil
}

// squeeze drops what a comparison passes over: white space and letter case.
func squeeze(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), "")) }

// errFalseLaw says that a search refuted the law, so that the answers taken from it cannot be trusted.
var errFalseLaw = errors.New("a search contradicts the law that dabiao found, which is a bug in dabiao")

// confirm has a search value the cases of a failure, where it can.
func (c *checker) confirm(ctx context.Context, failure *Failure) error {
	ctx, cancel := context.WithTimeout(ctx, c.shrinkTime/4)
	defer cancel()
	for i, doubted := range failure.Cases {
		searched, err := c.value(ctx, doubted.Position, secondLook/int64(len(failure.Cases)))
		if errors.Is(err, context.DeadlineExceeded) {
			break
		}
		if err != nil || searched.Want != doubted.Want {
			return cmp.Or(err, errFalseLaw)
		}
		failure.Cases[i] = searched
	}
	return nil
}

package stress

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/stress/process"
	"github.com/dabiao/dabiao/internal/textfile"
)

const (
	// A judge of one case an input needs a process for each, so it gets fewer.
	smallCases, largeCases             = 6000, 4000
	smallSingleCases, largeSingleCases = 200, 300

	// Unless the limits say more, one input stays near what real judges give: solutions size their arrays by that.
	batchCases, batchItems = 100, 200_000

	// Large cases come in stages of growing size, so that a failure is first met where it is small.
	stages = 8
)

// A Solution runs a user's program on one judge input.
type Solution func(ctx context.Context, input []byte) (process.Result, error)

// A Report says how a solution did.
type Report struct {
	Tally            // of the cases that it passed
	Failure *Failure // nil if it passed them all
}

// A Failure is an input on which a solution fails.
type Failure struct {
	Cases  File   // one, unless the solution passes each of them alone
	Sample string // the name of the judge's sample, if it is one
	Input  string
	Run    process.Result
	Got    string // its output, as text
}

type checker struct {
	*Source
	solution Solution
	batch    int // the most cases in the next input
	most     int // that batch may grow to
}

// Check runs a solution on every small case and then on large ones, until it fails.
// It calls progress now and then with the part that is done.
func (s *Source) Check(ctx context.Context, solution Solution, progress func(float64)) (report Report, _ error) {
	c := &checker{Source: s, solution: solution, batch: 1, most: batchCases}
	if stated := s.rules.Spec().Cases.Max; stated > 0 {
		c.most = int(min(stated, smallCases))
	}
	for stage := 0; stage <= stages; stage++ {
		progress(float64(stage) / (stages + 1))
		cases, err := c.stage(ctx, stage)
		if err != nil {
			return report, err
		}
		failure, err := c.firstFailure(ctx, cases)
		if failure != nil && err == nil {
			report.Failure, err = c.shrink(ctx, failure)
		}
		if failure != nil || err != nil {
			return report, err
		}
		report.count(cases)
	}
	if report.Searched+report.ByLaw == 0 {
		return report, errNoCases
	}
	return report, nil
}

var errNoCases = &game.LimitError{What: "no case was found that is valid and that a law or a search can answer"}

// CheckSample runs a solution on an input whose output is known. It returns nil if the solution passes.
func (s *Source) CheckSample(ctx context.Context, solution Solution, name, input, output string) (*Failure, error) {
	c := &checker{Source: s, solution: solution}
	failure, _, err := c.runOn(ctx, input, File{{Want: strings.Split(strings.TrimSpace(output), "\n")}})
	if failure != nil {
		failure.Sample = name
	}
	return failure, err
}

// stage returns the small cases for stage 0, and larger ones for each after it.
func (c *checker) stage(ctx context.Context, stage int) ([]Case, error) {
	small, large := smallCases, largeCases
	if layout := c.rules.Spec().Cases; layout.Layout == problem.Single || layout.Shared > 0 || c.most < batchCases/4 {
		small, large = smallSingleCases, largeSingleCases
	}
	if stage == 0 {
		return c.small(ctx, small)
	}
	// The last stages all reach the limits, where most mistakes are.
	cases, err := c.sample(ctx, c.sizeAt(float64(stage)/(stages-2)), large/stages)
	if err == nil && stage == stages {
		var extremes []Case
		extremes, err = c.extremes(ctx)
		cases = append(cases, extremes...)
	}
	return cases, err
}

// firstFailure runs cases in order, in inputs that grow, so that a solution which always hangs does so only once.
func (c *checker) firstFailure(ctx context.Context, cases []Case) (*Failure, error) {
	for len(cases) > 0 {
		var input judge.Batch
		n, items := 0, int64(0)
		for ; n < min(len(cases), c.batch); n++ {
			if items += inputs.Items(cases[n].Case); n > 0 && items > batchItems || !input.Add(cases[n].Text) {
				break
			}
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
	if failure.Run.Ending == process.TimedOut && c.rules.Spec().Cases.Max == 0 {
		c.most = max(1, len(cases)/2) // it is only slow on so many, and nothing says that a judge would give them
		return nil, nil
	}
	return failure, nil
}

// run runs one input. With a failure, it also returns the first case whose answer is not there.
func (c *checker) run(ctx context.Context, cases []Case) (failure *Failure, suspect int, err error) {
	file, err := c.inOrder(ctx, cases)
	if err != nil {
		return nil, 0, err
	}
	return c.runOn(ctx, file.Input(), file)
}

func (c *checker) runOn(ctx context.Context, input string, file File) (failure *Failure, suspect int, err error) {
	result, err := c.solution(ctx, []byte(input))
	if err != nil {
		return nil, 0, err
	}
	got, err := textfile.Decode(result.Output)
	if err != nil {
		got = string(result.Output)
	}
	suspect, right := c.compare(got, file)
	if !right { // some words in GBK, such as 赢, are valid UTF-8 too
		chinese, _ := simplifiedchinese.GB18030.NewDecoder().Bytes(result.Output)
		if further, same := c.compare(string(chinese), file); same || further > suspect {
			got, suspect, right = string(chinese), further, same
		}
	}
	if right && result.Ending == process.Finished {
		return nil, 0, nil
	}
	return &Failure{Cases: file, Input: input, Run: result, Got: got}, suspect, nil
}

// compare returns how many cases have their answers in an output, and whether it is just those of all.
func (c *checker) compare(output string, file File) (agreed int, right bool) {
	rest := c.squeeze(output)
	for i, each := range file {
		var found bool
		if rest, found = strings.CutPrefix(rest, c.squeeze(each.Want.String())); !found {
			return i, false
		}
	}
	return len(file), rest == ""
}

// byWords squeezes an output to its words in lower case, each with a space after it.
func byWords(output string) string {
	return strings.ToLower(strings.Join(append(strings.Fields(output), ""), " "))
}

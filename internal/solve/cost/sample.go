package cost

import (
	"errors"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/work"
)

// The cases that are drawn at one scale, each in a style of its own: at least, and where they are cheap.
const fewStyles, manyStyles = 4, 48

// A sampler runs a file on drawn inputs.
type sampler struct {
	file   *script.File
	source *inputs.Source
	budget *work.Budget
}

// A sample is what the costliest of some inputs of one scale took.
type sample struct {
	scale, seconds, bytes, bits float64

	effort  int64 // the units that one of those inputs took here
	cut     bool  // an input did not end within its allowance, so the truth is higher
	refused bool  // and what ended it was a limit that no larger allowance lifts
}

// sample runs inputs of one scale, each within an allowance of units. It goes on to more styles while they are cheap.
func (s *sampler) sample(c corner, scale float64, allowance int64) (sample, error) {
	worst, began := sample{scale: scale}, s.budget.Spent()
	enough := leastEffort
	if scale >= 1 {
		enough = firstAllowance
	}
	for drawn := 0; !worst.cut && (drawn < fewStyles || drawn < manyStyles && s.budget.Spent()-began < enough); {
		next, cases, err := s.run(s.budget.Share(allowance), c, scale)
		if err != nil {
			return worst, err
		}
		next.scale, next.effort = max(next.scale, worst.scale), max(next.effort, worst.effort)
		next.seconds, next.bytes = max(next.seconds, worst.seconds), max(next.bytes, worst.bytes)
		next.bits = max(next.bits, worst.bits)
		worst, drawn = next, drawn+max(cases, 1)
	}
	return worst, nil
}

// An input is one whole input of a scale.
type input struct {
	cases          []problem.Case
	items, largest int64   // the integers and letters of all cases, and of one
	scale          float64 // higher than was asked for where one case alone takes a total further
}

// draw returns as many cases as the scale allows, by their count and by each total.
func (s *sampler) draw(b *work.Budget, c corner, scale float64) (input, error) {
	in, size, sums := input{scale: scale}, c.size(scale), make([]int64, len(s.file.Spec().Totals))
	for full := false; !full; {
		next, err := s.source.Draw(b, size)
		if err != nil {
			return in, err
		}
		size.Fixed = map[int]problem.Value{}
		for field, v := range next.Values[:s.file.Spec().Cases.Shared] {
			size.Fixed[field] = v
		}
		next.Number = len(in.cases) + 1
		items := inputs.Items(next)
		in.cases, in.items, in.largest = append(in.cases, next), in.items+items, max(in.largest, items)
		full = int64(len(in.cases)) >= scaled(c.cases, scale)
		for i, share := range next.Shares {
			sums[i] += share.Amount
			full = full || sums[i]+share.Amount/2 > scaled(share.Max, scale)
			if share.Amount > 1 {
				in.scale = max(in.scale, math.Log(float64(share.Amount))/math.Log(float64(share.Max)))
			}
		}
	}
	return in, nil
}

// run draws an input and prices it. It returns the count of its cases too.
func (s *sampler) run(b *work.Budget, c corner, scale float64) (sample, int, error) {
	var usage script.Usage
	in, err := s.draw(b, c, scale)
	if err == nil {
		usage, err = s.measure(b, in.cases)
	}
	got := sample{
		scale: in.scale, effort: b.Spent(),
		seconds: seconds(usage, in.items), bytes: bytes(usage, in.largest), bits: float64(usage.Bits),
	}
	if _, limited := errors.AsType[*game.LimitError](err); limited || errors.Is(err, work.ErrSpent) {
		got.cut, got.refused, err = true, b.Left() > b.Spent()/100, s.budget.Err()
	}
	return got, len(in.cases), err
}

// measure runs the cases. Where one stands out, a judge's input might repeat it throughout, and what it takes a second
// time is the part of its cost that no other case shares.
func (s *sampler) measure(b *work.Budget, cases []problem.Case) (script.Usage, error) {
	usage, err := s.file.Measure(b, cases...)
	if err != nil || len(cases) == 1 {
		return usage, err
	}
	later, count := usage.CaseSteps[1:], int64(len(cases))
	highest := slices.Max(later)
	if highest*count < 3*usage.Steps/2 {
		return usage, nil
	}
	costliest := cases[1+slices.Index(later, highest)]
	twice, err := s.file.Measure(b, costliest, costliest)
	if err == nil {
		usage.Steps = max(usage.Steps, twice.Steps+(count-2)*twice.CaseSteps[1])
	}
	return usage, err
}

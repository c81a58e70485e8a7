package cost

import (
	"errors"
	"fmt"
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

// Past longSample, one more style is not worth the wait.
const longSample = 400 * work.Millisecond

// unitsPerDraw is what it takes to make a case, beside its items.
const unitsPerDraw = 300

// A sampler runs a file on drawn inputs.
type sampler struct {
	file   *script.File
	source *inputs.Source
	budget *work.Budget
	steady func(name string) bool
	draws  int
	taken  map[string]sample // by the arguments of sample

	asked, drawn map[int]int64 // by axis: the greatest length that was wanted, and the greatest that a case had

	// levelsOff says that the largest numbers have proved cheap, so a steep growth among small ones may well end.
	levelsOff bool
	// thorough follows a steep growth as if it might, and enough is what one input may take to sharpen a forecast.
	thorough bool
	enough   int64
}

// A sample is what the costliest of some inputs of one scale took.
type sample struct {
	scale, seconds, bytes, bits float64

	searches bool  // the file looked states up
	effort   int64 // the units that one of those inputs took here
	cut      bool  // an input did not end within its allowance, so the truth is higher
	refused  bool  // and what ended it was a limit that no larger allowance lifts
	mistake  error // or this, which among huge numbers is a limit too, such as that of a range
}

// sample runs inputs of one scale, each within an allowance of units. It goes on to more styles until they have taken
// enough units together.
func (s *sampler) sample(c corner, scale float64, allowance, enough int64) (sample, error) {
	key := fmt.Sprint(c.paths, scale, allowance, enough)
	if known, ok := s.taken[key]; ok {
		return known, nil
	}
	worst, began := sample{scale: scale}, s.budget.Spent()
	wants := func(drawn int) bool {
		spent := s.budget.Spent() - began
		return drawn < fewStyles && spent < longSample || drawn < manyStyles && spent < enough
	}
	for drawn := 0; !worst.cut && wants(drawn); {
		next, in, _, err := s.run(s.budget.Share(allowance), c, scale, math.MaxInt)
		if err != nil {
			return worst, err
		}
		next.scale, next.effort = max(next.scale, worst.scale), max(next.effort, worst.effort)
		next.seconds, next.bytes = max(next.seconds, worst.seconds), max(next.bytes, worst.bytes)
		next.bits, next.searches = max(next.bits, worst.bits), next.searches || worst.searches
		worst, drawn = next, drawn+max(len(in.cases), 1)
	}
	s.taken[key] = worst
	return worst, nil
}

// An input is one whole input of a scale.
type input struct {
	cases          []problem.Case
	items, largest int64   // the integers and letters of all cases, and of one
	room           float64 // how many such cases the limits allow
	scale          float64 // higher than was asked for where one case alone takes a total further
}

// draw returns as many cases as the scale allows, by their count and by each total.
func (s *sampler) draw(b *work.Budget, c corner, scale float64, most int) (input, error) {
	in, shared, sums := input{scale: scale}, map[int]problem.Value{}, make([]int64, len(s.file.Spec().Totals))
	for full := false; !full; {
		size := c.size(scale, s.draws)
		size.Fixed = shared
		s.draws++
		b.Spend(unitsPerDraw)
		next, err := s.source.Draw(b, size)
		if err != nil {
			return in, err
		}
		for field, v := range next.Values[:s.file.Spec().Cases.Shared] {
			shared[field] = v
		}
		for i, a := range c.axes {
			if a.IsLength {
				s.asked[i], s.drawn[i] = max(s.asked[i], c.along(i, scale)), max(s.drawn[i], a.Of(next))
			}
		}
		next.Number = len(in.cases) + 1
		items := inputs.Items(next)
		in.cases, in.items, in.largest = append(in.cases, next), in.items+items, max(in.largest, items)
		full = int64(len(in.cases)) >= scaled(c.cases, scale) || len(in.cases) == most
		in.room = float64(c.cases)
		for i, share := range next.Shares {
			sums[i] += share.Amount
			in.room = min(in.room, float64(share.Max)/float64(max(sums[i], 1))*float64(len(in.cases)))
			full = full || sums[i]+share.Amount/2 > scaled(share.Max, scale)
			if share.Amount > 1 {
				in.scale = max(in.scale, math.Log(float64(share.Amount))/math.Log(float64(share.Max)))
			}
		}
	}
	return in, nil
}

// run draws an input of at most so many cases, and prices it.
func (s *sampler) run(b *work.Budget, c corner, scale float64, most int) (got sample, in input, usage script.Usage, err error) {
	if in, err = s.draw(b, c, scale, most); err == nil {
		usage, err = s.measure(b, in.cases)
	}
	got = sample{
		scale: in.scale, effort: b.Spent(), searches: usage.Lookups > 0,
		seconds: seconds(usage, in.items), bytes: bytes(usage, in.largest), bits: float64(usage.Bits),
	}
	if err == nil || errors.Is(err, inputs.ErrNoCase) {
		return got, in, usage, err
	}
	got.cut, got.refused = true, !errors.Is(err, work.ErrSpent)
	if _, limited := errors.AsType[*game.LimitError](err); got.refused && !limited {
		got.mistake = err
	}
	return got, in, usage, s.budget.Err()
}

// measure runs the cases. Where one stands out, a judge's input might repeat it throughout, and what it takes each
// further time is the part of its cost that no other case shares.
func (s *sampler) measure(b *work.Budget, cases []problem.Case) (script.Usage, error) {
	usage, err := s.file.Measure(b, s.steady, cases...)
	if err != nil || len(cases) == 1 {
		return usage, err
	}
	later, count := usage.CaseSteps[1:], int64(len(cases))
	highest := slices.Max(later)
	if highest*count < 3*usage.Steps/2 || usage.CaseSteps[0] > longSample {
		return usage, nil
	}
	costliest := cases[1+slices.Index(later, highest)]
	thrice, err := s.file.Measure(b, s.steady, costliest, costliest, costliest) // the second clears up after the first
	if err == nil {
		usage.Steps = max(usage.Steps, thrice.Steps+(count-3)*thrice.CaseSteps[2])
	}
	return usage, err
}

// Package cost estimates what a problem file would take on a judge, once it is translated to C++.
//
// The costliest inputs lie in the corners of the limits. For each corner (corner.go) the file is run on whole inputs
// that grow towards it (sample.go), what the runs count is turned into seconds and bytes (price.go), and their growth
// is continued to the limits (climb.go, forecast.go, stand.go).
// story.go puts the result into words.
package cost

import (
	"errors"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/rules/typed"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

// What a usual judge allows for one input.
const (
	JudgeSeconds = 2
	JudgeBytes   = 256 << 20
)

// A Cost is an estimate for the costliest whole input that the limits allow.
type Cost struct {
	Seconds, Bytes float64 // rough where they are far past what a judge allows, and never infinite
	Fits           bool    // both are within what a judge allows
	Wide           bool    // some integer passes 64 bits
	Blind          bool    // only short cases could be drawn, so the figures show little
	Doubtful       bool    // it does not fit, but by a forecast that larger samples might overturn

	// Phrases give the cost in words, and where it does not fit, about how far the program reaches.
	Phrases []story.Phrase
}

// Estimate returns the cost of f. The same file always gets the same estimate, unless the budget runs out.
// It fails with the budget's error, with inputs.ErrNoCase, or with a mistake in the file.
func Estimate(b *work.Budget, f *script.File) (Cost, error) { return Estimator(f)(b) }

// Estimator returns Estimate for one file. Where a budget runs out, the next call goes on from the samples so far.
// After a doubtful cost, it goes on to larger ones.
func Estimator(f *script.File) func(*work.Budget) (Cost, error) {
	s := newSampler(f, false)
	return func(b *work.Budget) (Cost, error) {
		cost, err := s.estimate(b)
		if cost.Doubtful {
			s.thorough, s.enough = true, stride*s.enough
		}
		return cost, err
	}
}

// EstimateLaw is Estimate for a law. It follows a steep growth further, since a table that ends at a modulus levels off.
func EstimateLaw(b *work.Budget, f *script.File) (Cost, error) {
	return newSampler(f, true).estimate(b)
}

func newSampler(f *script.File, thorough bool) *sampler {
	return &sampler{
		file: f, source: inputs.New(f, 1), steady: steadyNames(f), thorough: thorough, enough: enoughEffort,
		taken: map[string]sample{}, asked: map[int]int64{}, drawn: map[int]int64{},
	}
}

func (s *sampler) estimate(b *work.Budget) (Cost, error) {
	s.budget, s.levelsOff = b, false
	axes, err := s.source.Axes(b)
	if err != nil {
		return Cost{}, err
	}
	forecasts, err := s.visit(axes)
	if err != nil {
		return Cost{}, err
	}
	var cost Cost
	worst := forecasts[0]
	for _, f := range forecasts {
		cost.Seconds, cost.Bytes = max(cost.Seconds, f.seconds), max(cost.Bytes, f.bytes)
		// A width that was seen with the largest numbers says more than one that was foreseen from small ones.
		cost.Wide = cost.Wide || f.last().bits > longestInteger || f.wide() && (f == forecasts[0] || !s.levelsOff)
		if f.load() > worst.load() || !f.fits() {
			worst = f
		}
	}
	cost.Fits = worst.fits()
	cost.Doubtful = !cost.Fits && worst.isDoubtful() && s.enough < lastAllowance/stride
	cost.Phrases = cost.describe(worst)
	if axis := s.unreached(len(axes)); cost.Fits && axis >= 0 {
		cost.Blind = true
		cost.Phrases = []story.Phrase{
			story.Say("No valid case with %s near %s could be drawn, so its cost at the limits is not known.", axes[axis].Name, s.asked[axis]),
		}
	}
	return cost, nil
}

// unreached returns a length that stayed far short of what was wanted, or -1. A promise that bounds a length leaves
// room for long cases all the same, where one that is hard to keep is kept by short ones only.
func (s *sampler) unreached(axes int) int {
	const shortfall, lucky = 2, 200
	for i := range axes {
		if s.drawn[i]*shortfall < s.asked[i] && s.drawn[i] < lucky {
			return i
		}
	}
	return -1
}

// steadyNames tells the names whose values the translation knows to be the same in every case. It forgets all results
// that depend on another. Where there is no translation, it returns nil.
func steadyNames(f *script.File) func(string) bool {
	var refusal error
	defer typed.Catch(&refusal)
	if f.Spec().Cases.Layout == problem.Single {
		return nil
	}
	return typed.NewOutline(f).Steady
}

// visit returns a forecast for each corner, up to the first that does not fit.
func (s *sampler) visit(axes []inputs.Axis) (forecasts []*forecast, err error) {
	all, affordable := corners(axes, s.file.Spec()), int64(0)
	for i := 0; i < len(all); i++ {
		// Most laws take the largest numbers at once, and most searches cannot. So those get a short try first.
		isTrial := i == 0 && len(all) > 1 && all[i].startsHigh()
		f, err := s.climb(all[i], isTrial, affordable)
		switch {
		case errors.Is(err, inputs.ErrNoCase) && (len(forecasts) > 0 || i+1 < len(all)):
			continue // a promise rules this corner out
		case err != nil:
			return nil, err
		case isTrial && !f.fits() && len(f.samples) == 1:
			continue
		case f.last().mistake != nil && (len(f.samples) == 1 || f.samples[len(f.samples)-2].effort < leastEffort):
			return nil, f.last().mistake
		}
		s.levelsOff = s.levelsOff || isTrial
		if forecasts, affordable = append(forecasts, f), f.effortAtLimits(); !f.fits() {
			break
		}
		// Where lengths share a bound, the last of them gets room only while the others are short.
		if axis := s.unreached(len(axes)); axis >= 0 && i == len(all)-1 {
			all = withCorner(all, axes, all[i].cases, alone(axes[axis]))
		}
	}
	return forecasts, nil
}

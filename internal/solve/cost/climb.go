package cost

import (
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/work"
)

// The units that one input may take: at first, in a trial, and where nothing less settles the matter.
const (
	firstAllowance = 10 * work.Millisecond
	trialAllowance = 40 * work.Millisecond
	lastAllowance  = 8 * work.Second
)

const (
	// leastEffort is what an input must take before its growth is believed. Below it, lower terms still prevail.
	leastEffort = 2 * work.Millisecond
	// shortEffort is the same along a short axis, where a growth may quicken or slacken late.
	shortEffort = 25 * work.Millisecond
	// enoughEffort is the most that is at first spent to sharpen a forecast that lies near the judge's limits.
	enoughEffort = 250 * work.Millisecond
	// wideSample is what many styles of input may take together.
	wideSample = 150 * work.Millisecond
	// stride is the factor by which each sample should cost more than the one before.
	stride = 4
	// longestStep keeps a flat start from sending the next sample far past a steep rise.
	longestStep = 0.2
	// nearLimits is the scale from which a steep rise is looked into: it may be that of one unlucky input.
	nearLimits = 0.6
	// finestStep ends the search for the place of a sudden rise.
	finestStep = 0.005
)

// settled reports whether larger samples are unlikely to carry a forecast across the judge's limits.
func (s *sampler) settled(f *forecast) bool {
	last := f.last()
	switch {
	case last.refused:
		return false
	case last.scale >= 1 && !last.cut, last.seconds > JudgeSeconds:
		return true
	case !f.grounded() || last.effort < leastEffort || f.corner.short() > 0 && last.effort < shortEffort:
		return false
	case f.load() > 1:
		mayLevelOff := s.thorough || s.levelsOff && !slices.Contains(f.corner.paths, staysLow)
		return f.leastLoad() > f.margin(f.leastLoad()) && !mayLevelOff && last.scale < nearLimits || last.effort > s.enough
	}
	return !last.cut && (f.seconds*f.margin(f.seconds/JudgeSeconds) < JudgeSeconds || last.effort > enoughEffort)
}

// climb samples ever larger inputs on the way to a corner, until the forecast is settled or they take too long.
// A trial ends if the smallest of them is not quick. Where the limits of another corner took a known effort, the
// climb starts at the top.
func (s *sampler) climb(c corner, isTrial bool, known int64) (*forecast, error) {
	if !c.grows() && !isTrial {
		return s.stand(c)
	}
	var done []sample
	scale, allowance := c.step(0, 0), firstAllowance
	if isTrial {
		allowance = trialAllowance
	} else if known > 0 {
		scale, allowance = 1, min(max(allowance, stride*known), lastAllowance)
	}
	for {
		f, err := s.extend(c, done, scale, allowance)
		if err != nil {
			return nil, err
		}
		next, lower := f.last(), retreat(c, done, scale)
		switch {
		case next.cut && lower < scale && len(done) > 0 && done[len(done)-1].effort < leastEffort:
			scale = lower // the verdict may be clear, but not yet how far the program reaches
		case s.settled(f), next.cut && isTrial && done == nil:
			return f, nil
		case !next.cut:
			done, allowance = f.samples, min(max(allowance, 2*stride*next.effort), lastAllowance)
			scale = c.step(scale, min(math.Log(stride)/f.slope(effortOf), longestStep))
		case lower < scale:
			scale = lower
		case next.refused || allowance == lastAllowance:
			return f, nil
		default:
			allowance = min(allowance*stride, lastAllowance)
		}
	}
}

// extend returns the forecast with one more sample. A search stops at its first win, and so may be long on few inputs:
// before it is said to fit, it meets many more.
func (s *sampler) extend(c corner, done []sample, scale float64, allowance int64) (*forecast, error) {
	next, err := s.sample(c, scale, allowance, leastEffort)
	f := newForecast(c, append(slices.Clip(done), next))
	if err != nil || !next.searches || !s.settled(f) || !f.fits() {
		return f, err
	}
	wider, err := s.sample(c, scale, allowance, wideSample)
	if wider.cut || wider.seconds > next.seconds {
		f = newForecast(c, append(slices.Clip(done), wider))
	}
	return f, err
}

// retreat returns a scale about halfway back to the last sample that ended, or scale itself if there is none between.
func retreat(c corner, done []sample, scale float64) float64 {
	var below sample
	if len(done) > 0 {
		below = done[len(done)-1]
	}
	half := (scale - below.scale) / 2
	for _, lower := range []float64{c.step(below.scale, half), stepOn(c.longest(), below.scale, half)} {
		if lower < scale && half > finestStep {
			return lower
		}
	}
	return scale
}

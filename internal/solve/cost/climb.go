package cost

import (
	"math"

	"github.com/dabiao/dabiao/internal/work"
)

const (
	// The units that one input may take: at first, and where nothing less settles the matter.
	firstAllowance, lastAllowance = 10 * work.Millisecond, work.Second
	// leastEffort is what an input must take before its growth is believed. Below it, lower terms still prevail.
	leastEffort = work.Millisecond
	// shortEffort is the same along a short axis, where a growth may quicken late.
	shortEffort = 10 * work.Millisecond
	// stride is the factor by which each sample should cost more than the one before.
	stride = 4
	// longestStep keeps a flat start from sending the next sample far past a steep rise.
	longestStep = 0.2
	// finestStep ends the search for the place of a sudden rise.
	finestStep = 0.005
	// doubt is the exponent of a forecast's error: one that multiplies a sample by 1000 may be off by a factor of 8.
	doubt = 0.3
	// endless stands for any count of seconds or bytes that is larger.
	endless = 1e30
)

// A forecast continues the samples of a corner to the limits.
type forecast struct {
	corner         corner
	samples        []sample // upward; only the last may be cut
	seconds, bytes float64
	wide           bool
}

func (f *forecast) last() sample { return f.samples[len(f.samples)-1] }

// load returns the larger share of the judge's time and memory.
func (f *forecast) load() float64 { return max(f.seconds/JudgeSeconds, f.bytes/JudgeBytes) }

// grounded reports whether there are samples enough for a forecast.
func (f *forecast) grounded() bool { return len(f.samples) >= 3 || f.last().scale >= 1 }

func (f *forecast) fits() bool { return f.grounded() && !f.last().cut && f.load() <= 1 }

// settled reports whether larger samples are unlikely to carry the forecast across the judge's limits.
func (f *forecast) settled() bool {
	last := f.last()
	margin := math.Pow(f.seconds/last.seconds, doubt)
	switch {
	case last.scale >= 1 && !last.cut, last.seconds > JudgeSeconds:
		return true
	case last.effort < leastEffort || !f.grounded():
		return false
	case f.load() > 1:
		return f.load() > margin
	case f.corner.short() > 0 && last.effort < shortEffort:
		return false
	}
	return !last.cut && f.seconds*margin < JudgeSeconds
}

// climb samples ever larger inputs on the way to a corner, until the forecast is settled or they take too long.
func (s *sampler) climb(c corner) (*forecast, error) {
	var done []sample
	scale, allowance := c.step(0, 0), firstAllowance
	for {
		next, err := s.sample(c, scale, allowance)
		if err != nil {
			return nil, err
		}
		f := newForecast(c, append(done[:len(done):len(done)], next))
		if f.settled() || next.refused || next.cut && allowance >= lastAllowance {
			return f, nil
		}
		if next.cut {
			scale, allowance = retreat(c, done, scale, allowance)
			continue
		}
		if next.effort*stride > lastAllowance {
			return f, nil
		}
		done, allowance = f.samples, min(max(allowance, 2*stride*next.effort), lastAllowance)
		scale = c.step(scale, min(math.Log(stride)/f.slope(effortOf), longestStep))
	}
}

// retreat chooses what to try after a sample was cut: a scale halfway back, or if that would tell nothing new, more units.
func retreat(c corner, done []sample, scale float64, allowance int64) (float64, int64) {
	var below sample
	if len(done) > 0 {
		below = done[len(done)-1]
	}
	half := (scale - below.scale) / 2
	for _, lower := range []float64{c.step(below.scale, half), stepOn(c.longest(), below.scale, half)} {
		if lower < scale && half > finestStep {
			return lower, allowance
		}
	}
	return scale, min(allowance*stride, lastAllowance)
}

func secondsOf(s sample) float64 { return math.Log(s.seconds) }
func bytesOf(s sample) float64   { return math.Log(s.bytes) }
func effortOf(s sample) float64  { return math.Log(float64(s.effort)) }
func bitsOf(s sample) float64    { return s.bits }

func newForecast(c corner, samples []sample) *forecast {
	f := &forecast{corner: c, samples: samples}
	last := &samples[len(samples)-1]
	last.seconds, last.bytes = max(last.seconds, stepSeconds), max(last.bytes, 1)
	f.seconds, f.bytes = min(math.Exp(f.at(secondsOf, 1)), endless), min(math.Exp(f.at(bytesOf, 1)), endless)
	if last.refused {
		f.bytes = endless
	}
	f.wide = f.at(bitsOf, 1) > longestInteger
	return f
}

// slope returns how fast a measure rises with the scale, by least squares over the last three samples.
func (f *forecast) slope(measure func(sample) float64) float64 {
	recent := f.samples[max(len(f.samples)-3, 0):]
	var n, x, y, xx, xy float64
	for _, s := range recent {
		n, x, y, xx, xy = n+1, x+s.scale, y+measure(s), xx+s.scale*s.scale, xy+s.scale*measure(s)
	}
	if n*xx-x*x < 1e-12 {
		return 0
	}
	return max((n*xy-x*y)/(n*xx-x*x), 0)
}

// at continues a measure from the last sample to a scale. Where its rise has quickened, the latest rise counts, and
// along a short axis it goes on quickening.
func (f *forecast) at(measure func(sample) float64, scale float64) float64 {
	last, slope, bend := f.last(), f.slope(measure), 0.0
	if n := len(f.samples); n >= 3 {
		first, middle := f.samples[n-3], f.samples[n-2]
		if latest := rise(measure, middle, last); latest > slope {
			slope = latest
			if f.corner.short() > 0 {
				bend = max(latest-rise(measure, first, middle), 0) / (last.scale - first.scale)
			}
		}
	}
	rest := scale - last.scale
	return measure(last) + slope*rest + bend*rest*rest
}

func rise(measure func(sample) float64, from, to sample) float64 {
	if to.scale <= from.scale {
		return 0
	}
	return (measure(to) - measure(from)) / (to.scale - from.scale)
}

package cost

import "math"

const (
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
}

func (f *forecast) last() sample { return f.samples[len(f.samples)-1] }

// load returns the larger share of the judge's time and memory.
func (f *forecast) load() float64 { return max(f.seconds/JudgeSeconds, f.bytes/JudgeBytes) }

// grounded reports whether there are samples enough for a forecast.
func (f *forecast) grounded() bool { return len(f.samples) >= 3 || f.last().scale >= 1 }

func (f *forecast) fits() bool { return f.grounded() && !f.last().cut && f.load() <= 1 }

// isDoubtful reports whether a forecast past the judge's limits rests on a short growth, continued a long way.
func (f *forecast) isDoubtful() bool {
	last := f.last()
	return !last.refused && last.scale < 1 && last.seconds < JudgeSeconds && f.load() < hopeless
}

// effortAtLimits returns what one input takes there, if the samples have shown that, and otherwise 0.
func (f *forecast) effortAtLimits() (most int64) {
	if f.slope(effortOf)*(1-f.last().scale) > math.Ln2 {
		return 0
	}
	for _, s := range f.samples {
		most = max(most, s.effort)
	}
	return most
}

// margin returns the factor by which a forecast of that load may be off.
func (f *forecast) margin(load float64) float64 {
	return math.Pow(max(load*JudgeSeconds/f.last().seconds, 1), doubt)
}

// wide reports whether integers will pass 64 bits. More cases alone make them no wider.
func (f *forecast) wide() bool {
	last := f.last()
	return f.corner.grows() && last.bits+f.slope(bitsOf)*(1-last.scale) > longestInteger+0.5
}

func secondsOf(s sample) float64 { return math.Log(s.seconds) }
func bytesOf(s sample) float64   { return math.Log(s.bytes) }
func effortOf(s sample) float64  { return math.Log(float64(s.effort)) }
func bitsOf(s sample) float64    { return s.bits }

func newForecast(c corner, samples []sample) *forecast {
	f := &forecast{corner: c, samples: samples}
	last := &samples[len(samples)-1]
	last.seconds, last.bytes = max(last.seconds, stepSeconds), max(last.bytes, 1)
	f.seconds = min(math.Exp(f.at(secondsOf, 1, c.short())), endless)
	f.bytes = min(math.Exp(f.at(bytesOf, 1, c.short())), endless)
	for _, s := range samples { // where lengths share a bound, the costliest inputs lie halfway
		f.seconds, f.bytes = max(f.seconds, s.seconds), max(f.bytes, s.bytes)
	}
	if last.refused {
		f.bytes = endless
	}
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

// at continues a measure from the last sample to a scale. Where its rise has quickened, the latest rise counts. If it
// bends, it goes on quickening, but no faster than an exponential along an axis with that limit.
func (f *forecast) at(measure func(sample) float64, scale float64, bends int64) float64 {
	last, slope, bend := f.last(), f.slope(measure), 0.0
	if n := len(f.samples); n >= 3 {
		first, middle := f.samples[n-3], f.samples[n-2]
		if latest := rise(measure, middle, last); latest > slope {
			slope, bend = latest, max(latest-rise(measure, first, middle), 0)/(last.scale-first.scale)
		}
	}
	rest := max(scale-last.scale, 0)
	return measure(last) + slope*rest + min(bend, slope*math.Log(float64(max(bends, 1)))/2)*rest*rest
}

// leastLoad is the load if the growth goes on only as it has on the whole.
func (f *forecast) leastLoad() float64 {
	last := f.last()
	steady := func(measure func(sample) float64) float64 {
		return math.Exp(measure(last) + f.slope(measure)*(1-last.scale))
	}
	return max(steady(secondsOf)/JudgeSeconds, steady(bytesOf)/JudgeBytes)
}

func rise(measure func(sample) float64, from, to sample) float64 {
	if to.scale <= from.scale {
		return 0
	}
	return (measure(to) - measure(from)) / (to.scale - from.scale)
}

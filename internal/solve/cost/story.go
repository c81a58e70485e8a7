package cost

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dabiao/dabiao/internal/show/story"
)

// hopeless is the load past which a figure would say nothing more.
const hopeless = 1000

// describe words a cost, whose costliest corner has that forecast.
func (c Cost) describe(f *forecast) []story.Phrase {
	time, memory := rounded(max(c.Seconds, 0.01)), rounded(max(c.Bytes/(1<<20), 1))
	var verdict story.Phrase
	switch {
	case c.Fits:
		return []story.Phrase{story.Say("As C++ it takes an estimated %s s and %s MB at the limits.", time, memory)}
	case f.load() > hopeless:
		verdict = story.Say("As C++ it is far too slow or too large for the limits.")
	case f.load() > 1:
		verdict = story.Say("As C++ it takes an estimated %s s and %s MB at the limits, where a judge allows %s s and %s MB.",
			time, memory, JudgeSeconds, JudgeBytes>>20)
	default:
		return []story.Phrase{story.Say("It runs too long here to tell what it takes at the limits as C++.")}
	}
	if reach := f.reach(); reach != "" {
		return []story.Phrase{verdict, story.Say("It reaches about %s.", reach)}
	}
	return []story.Phrase{verdict}
}

// reach returns the sizes at which the forecast meets the judge's limits, as in "n = 20, a[i] = 300".
func (f *forecast) reach() string {
	const grain = 1.0 / 512
	top := 1.0
	if f.last().cut && len(f.samples) > 1 && f.last().seconds < JudgeSeconds {
		// A run that was cut shows too slow a growth.
		whole := newForecast(f.corner, f.samples[:len(f.samples)-1])
		if f.last().refused {
			top = f.last().scale
		}
		if f.last().refused || whole.grounded() && whole.seconds > f.seconds {
			f = whole
		}
	}
	scale := f.last().scale
	within := func(measure func(sample) float64, limit float64) bool {
		return f.at(measure, scale, f.corner.longest()) < math.Log(limit)
	}
	for scale < top && within(secondsOf, JudgeSeconds) && within(bytesOf, JudgeBytes) {
		scale += grain
	}
	var sizes []string
	for i, a := range f.corner.axes {
		if size := f.corner.along(i, scale); f.corner.paths[i] == rises && size > a.Least {
			sizes = append(sizes, a.Name+" = "+rounded(float64(size)))
		}
	}
	return strings.Join(sizes, ", ")
}

// rounded writes x with two significant digits.
func rounded(x float64) string {
	x, _ = strconv.ParseFloat(fmt.Sprintf("%.2g", x), 64) // what fmt writes always parses
	return strconv.FormatFloat(x, 'f', -1, 64)
}

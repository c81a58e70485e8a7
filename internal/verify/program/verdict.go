package program

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// fewestBits is what the unseen answers must have carried: a false law passes them once in 10^6.
	fewestBits = 20
	// leastReach is how far every axis must be confirmed. Below it, a parity cannot be told from a list of exceptions.
	leastReach = 5
	// farReach is the same for a law by which all large cases have one answer. The other may just need more room.
	farReach = 12
	// mostLabels is as many answers as win, lose and draw.
	mostLabels = 3
)

// verdict grades a draft that nothing has refuted.
func (t *trial) verdict(b *work.Budget, inner *verify.Report) Report {
	oneSided := inner == nil && t.isOneSided()
	if oneSided {
		if lack, ok := t.probeFar(b); !ok {
			return withheld(lack)
		}
	}
	unseen := slices.DeleteFunc(slices.Clone(t.explorer.Samples), func(s draft.Sample) bool { return t.fitted.Has(s.Case) })
	if inner != nil {
		return Report{Grade: verify.Checked, Evidence: append(slices.Clip(inner.Evidence),
			story.Say("That is the law within. The whole program agreed with the brute force on %s cases.", len(unseen)+len(t.fitted.Samples)))}
	}
	if information(unseen) < fewestBits && !(oneSided && len(unseen) >= fewestBits) {
		return withheld(story.Say("the brute force reached only %s cases that the fit had not seen, too few to rule out chance", len(unseen)))
	}
	var reaches []string
	for _, axis := range t.explorer.Axes {
		reach := reachOf(axis, t.explorer.Samples, oneSided)
		if reach < min(leastReach, axis.Limit) {
			return withheld(story.Say("the brute force confirmed it only as far as %s = %s", axis.Name, reach))
		}
		reaches = append(reaches, fmt.Sprintf("%s = %d", axis.Name, reach))
	}
	return Report{Grade: verify.Checked, Reach: strings.Join(reaches, ", "), Evidence: []story.Phrase{
		story.Say("fitted on %s cases, then held on %s others", len(t.fitted.Samples), len(unseen)),
		story.Say("One at a time, they went out to %s. Not proved beyond.", strings.Join(reaches, ", ")),
	}}
}

func withheld(lack story.Phrase) Report {
	return Report{Grade: verify.None, Evidence: []story.Phrase{lack}}
}

// information returns the bits that it takes to state the answers without a law.
func information(samples []draft.Sample) (bits float64) {
	const bitsPerDigit, mostPerAnswer = 3, 24
	classes := byAnswer(samples)
	for _, class := range classes {
		bits += float64(len(class)) * math.Log2(float64(len(samples))/float64(len(class)))
		if text := class[0].Answer.String(); strings.ContainsAny(text, "23456789") {
			bits += float64(min(bitsPerDigit*len(strings.Trim(text, "- ")), mostPerAnswer))
		}
	}
	return bits
}

// reachOf returns how far along an axis the samples go: with two different answers, unless one is all there is.
func reachOf(axis inputs.Axis, samples []draft.Sample, oneSided bool) int64 {
	first, second := farthestTwo(samples, func(s draft.Sample) int64 { return axis.Of(s.Case) })
	if oneSided || len(byAnswer(samples)) > mostLabels {
		return first
	}
	return second
}

// farthestTwo returns the greatest measure of the samples, and the greatest of those with another answer.
func farthestTwo(samples []draft.Sample, measure func(draft.Sample) int64) (first, second int64) {
	var answer string
	for _, s := range samples {
		switch far := measure(s); {
		case far > first && s.Answer.String() == answer:
			first = far
		case far > first:
			first, second, answer = far, first, s.Answer.String()
		case far > second && s.Answer.String() != answer:
			second = far
		}
	}
	return first, second
}

// isOneSided reports whether the cases that are large on every axis at once all have the same answer.
func (t *trial) isOneSided() bool {
	first, second := farthestTwo(slices.Concat(t.fitted.Samples, t.explorer.Samples), func(s draft.Sample) int64 {
		joint := int64(farReach)
		for _, axis := range t.explorer.Axes {
			if axis.Limit >= farReach {
				joint = min(joint, axis.Of(s.Case))
			}
		}
		return joint
	})
	return second < 2 || 2*second <= first
}

// probeFar asks for cases with large numbers, and for long ones. Nearly all must be finished: a brute force is
// quick where a player wins at once, so those that it finishes say nothing of the rest.
func (t *trial) probeFar(b *work.Budget) (lack story.Phrase, ok bool) {
	const draws, mostFailures, small, long = 24, 2, 2, 7
	each := b.Left() / 6
	for _, size := range []inputs.Size{{Length: small, Magnitude: farReach, Full: true}, {Length: long, Magnitude: small, Full: true}} {
		failures := 0
		for range draws {
			c, err := t.explorer.Source.Draw(b, size)
			if err == nil {
				_, ok = t.explorer.Try(b, c, each)
			}
			if err != nil || !ok {
				failures++
			}
			if failures > mostFailures {
				return story.Say("it gives all large cases one answer, and the brute force cannot finish those with numbers near %s and lengths near %s",
					size.Magnitude, size.Length), false
			}
		}
	}
	return story.Phrase{}, true
}

package program

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// fewestBits is what the unseen answers must have carried, beside one bit for each unit of the law's length.
	// Fewer laws are that long than there are ways to answer, by a thousand times.
	fewestBits = 10
	// fewestWhole is on how many cases a program must be run whose law within has had checks of its own.
	fewestWhole = 8
	// leastReach is how far every axis must be confirmed. Below it, a parity cannot be told from a list of exceptions.
	leastReach = 5
	// fewestValues is the same for each variable of the law.
	fewestValues = 4
	// farReach is the same for a law by which all large cases have one answer. The other may just need more room.
	farReach = 12
)

// verdict grades a draft that nothing has refuted.
func (t *trial) verdict(b *work.Budget) Report {
	if !t.ignoresCaseNumber(b) {
		return withheld(story.Say("the answers depend on the number of the case"))
	}
	if t.Inner != nil && len(t.explorer.Samples) < fewestWhole {
		return withheld(story.Say("the brute force reached only %s cases that the fit had not seen, too few to rule out chance", len(t.explorer.Samples)))
	} else if t.Inner != nil {
		return t.byLawWithin()
	}
	oneSided := t.isOneSided() && !t.countsFar(b)
	if oneSided {
		if lack, ok := t.probeFar(b.Share(b.Left() / 2)); !ok {
			return withheld(lack)
		}
	}
	if t.rules != nil {
		if way := t.missingWay(b.Share(b.Left() / 4)); way != nil {
			return withheld(way.Never())
		}
	}
	unseen := slices.DeleteFunc(slices.Clone(t.explorer.Samples), func(s draft.Sample) bool { return t.seen[s.Key()] })
	if needed := float64(fewestBits + t.Length); information(unseen) < needed && !(oneSided && float64(len(unseen)) >= needed) {
		return scant(story.Say("the brute force reached only %s cases that the fit had not seen, too few to rule out chance", len(unseen)))
	}
	if lack, ok := t.coversQuantities(b); !ok {
		return scant(lack)
	}
	var reaches []string
	farthest, limit := int64(0), int64(0)
	for _, axis := range t.explorer.Axes {
		reach := reachOf(axis, t.explorer.Samples, oneSided)
		if reach < min(leastReach, axis.Limit) {
			return withheld(story.Say("the brute force confirmed it only as far as %s = %s", axis.Name, reach))
		}
		reaches = append(reaches, fmt.Sprintf("%s = %d", axis.Name, reach))
		farthest, limit = max(farthest, reachOf(axis, t.explorer.Samples, true)), max(limit, axis.Limit)
	}
	// Where answers change at ever greater distances, the next change may lie as far off as the square of the last.
	if t.LastChange > farReach && farthest < min(t.LastChange*t.LastChange, limit/2) {
		return withheld(story.Say("the answers last change near %s, and the brute force got only to %s", t.LastChange, farthest))
	}
	reach := strings.Join(reaches, ", ")
	return Report{Grade: verify.Checked, reach: reach, depths: depths(t.explorer.Axes, unseen, oneSided), Evidence: []story.Phrase{
		story.Say("fitted on %s cases, then held on %s others", len(t.seen), len(unseen)),
		story.Say("One at a time, they went out to %s. Not proved beyond.", reach),
	}}
}

// byLawWithin grades a draft that is the user's file, with a law in the place of its game.
func (t *trial) byLawWithin() Report {
	report := Report{Grade: verify.Checked, Evidence: append(slices.Clip(t.Inner.Evidence),
		story.Say("That is the law within. The whole program agreed with the brute force on %s cases.", len(t.explorer.Samples)))}
	switch {
	case t.Inner.Grade == verify.Proved && t.Covered:
		report.Grade, report.Evidence = verify.Proved, append(report.Evidence,
			story.Say("No input asks about a state beyond that law: that is proved too. The rewriting is trusted."))
	case t.Inner.Grade == verify.Proved:
		report.Evidence = slices.Insert(report.Evidence, 0, story.Say("the law within is proved, but not that it answers every input:"))
	}
	return report
}

// ignoresCaseNumber reports whether the draft is still right on some cases when they come early in an input.
func (t *trial) ignoresCaseNumber(b *work.Budget) bool {
	const tries = 24
	rules := t.explorer.Problem
	for i, s := range draft.Spaced(t.explorer.Samples, tries) {
		if s.Number = i + 1; !rules.Spec().Cases.Named {
			break
		}
		if answer, err := rules.Answer(b.Share(b.Left()/tries), s.Case); err == nil && !t.agrees(draft.Sample{Case: s.Case, Answer: answer}) {
			return false
		}
	}
	return true
}

// coversQuantities holds the checked cases against some that are too large to check. Where those give a variable of
// the law many values, the checked ones must have too. A long law must have met enough combinations of them that
// were new to it.
func (t *trial) coversQuantities(b *work.Budget) (lack story.Phrase, ok bool) {
	const farDraws, farLength, farMagnitude = 60, 19, 100
	if t.Quantities == nil {
		return story.Phrase{}, true
	}
	samples := slices.DeleteFunc(slices.Clone(t.explorer.Samples), func(s draft.Sample) bool { return !draft.IsModest(s.Case) })
	var cases []problem.Case
	for _, s := range samples {
		cases = append(cases, s.Case)
	}
	for range farDraws {
		if c, err := t.explorer.Source.Draw(b, inputs.Size{Length: farLength, Magnitude: farMagnitude}); err == nil {
			cases = append(cases, c)
		}
	}
	variables, _ := t.Quantities(b, cases)
	for _, column := range variables {
		if checked := variety(column[:len(samples)]); checked < fewestValues && variety(column) > checked {
			return story.Say("a number in it took only %s values in the cases that the brute force reached, and takes more beyond", checked), false
		}
	}
	keys, fitted := make([]string, len(cases)), map[string]bool{}
	for i := range cases {
		for _, column := range variables {
			keys[i] += strconv.FormatInt(column[i], 10) + " "
		}
		fitted[keys[i]] = fitted[keys[i]] || i < len(samples) && t.seen[cases[i].Key()]
	}
	var news []draft.Sample
	for i, s := range samples {
		if !fitted[keys[i]] {
			fitted[keys[i]], news = true, append(news, s)
		}
	}
	complete := !slices.ContainsFunc(keys, func(key string) bool { return !fitted[key] })
	// Where one answer is rare the new cases carry few bits, so they count by their number, once they have both answers.
	bits := information(news)
	if bits >= fewestBits {
		bits = max(bits, float64(len(news)))
	}
	if t.Length > draft.ShortLaw && !complete && bits < float64(fewestBits+t.Length) {
		return story.Say("it is long, and only %s cases gave it numbers that it was not fitted to", len(news)), false
	}
	return story.Phrase{}, true
}

func variety(values []int64) int { return len(slices.Compact(slices.Sorted(slices.Values(values)))) }

func withheld(lack story.Phrase) Report {
	return Report{Grade: verify.None, Evidence: []story.Phrase{lack}}
}

func scant(lack story.Phrase) Report {
	report := withheld(lack)
	report.Scant = true
	return report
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
	if oneSided || len(byAnswer(samples)) > draft.MostLabels {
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
	first, second := farthestTwo(t.explorer.Samples, func(s draft.Sample) int64 {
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

// countsFar reports whether the answers are counts, which by the draft still differ among large cases. The brute force
// may finish only the large ones with nothing to count, such as k things out of fewer.
func (t *trial) countsFar(b *work.Budget) bool {
	const draws, manyAnswers = 40, 30
	if len(byAnswer(t.explorer.Samples)) < manyAnswers {
		return false
	}
	answers := map[string]bool{}
	for range draws {
		if c, err := t.explorer.Source.Draw(b, inputs.Size{Length: farReach, Magnitude: 8 * farReach}); err == nil {
			answer, _ := t.predict(c)
			answers[answer] = true
		}
	}
	return len(answers) >= draws/4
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

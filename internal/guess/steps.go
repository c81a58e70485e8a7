package guess

import (
	"fmt"
	"strings"

	"github.com/dabiao/dabiao/internal/guess/printed"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/verify"
)

// Grade returns the strength of the evidence.
func (r *Result) Grade() verify.Grade {
	if r.Law == nil {
		return verify.None
	}
	return verify.Conjecture
}

// Reading says how the file was read, and how else it might be.
func (r *Result) Reading() story.Step {
	step := story.Tell(story.Say("Read"), append([]story.Phrase{r.Table.Shape}, r.Table.Account...)...)
	if r.search.mirrored {
		step.Lines = append(step.Lines,
			story.Say("Every position is listed in order, so the order of its numbers is taken not to matter."))
	}
	for _, other := range r.Others {
		if !r.InDoubt && other.Table.Layout != r.Table.Layout {
			step.Lines = append(step.Lines, story.Say("It can also be read with %s.", flagFor(other.Table.Layout)))
		}
	}
	return step
}

func flagFor(layout printed.Layout) string {
	if layout == printed.Losing {
		return "--lists-losing"
	}
	return "--read-as " + string(layout)
}

// Steps tells the way to the law, or else what was seen all the same.
func (r *Result) Steps() []story.Step {
	s := r.search
	switch {
	case r.InDoubt:
		return []story.Step{r.choice(), r.Others[0].choice()}
	case r.Law != nil:
		return s.best.formula.Steps
	}
	var seen []story.Phrase
	if s.zeros != nil {
		seen = append(seen, story.Say("The places of the zeros do follow a law: %s", s.zeros.law))
	}
	if s.meagre != nil {
		seen = append(seen, story.Say("This fits, but has predicted too little to be believed: %s", s.meagre.law))
	} else if s.miss != nil {
		seen = append(seen, story.Say("This holds for %s values, but fails at %s: %s",
			s.miss.fitted+s.miss.predicted, s.name(s.miss.broken), s.miss.law))
	}
	if seen == nil {
		return nil
	}
	return []story.Step{story.Tell(story.Say("Seen"), seen...)}
}

// choice tells one of two readings, under the flag that picks it.
func (r *Result) choice() story.Step {
	step := story.Tell(story.Say("%s", flagFor(r.Table.Layout)), r.Table.Shape)
	if best := r.search.best; best != nil {
		step.Lines = append(step.Lines, story.Say("%s", best.law))
	}
	return step
}

// Evidence says what the law predicted, or why there is none.
func (r *Result) Evidence() []story.Phrase {
	const few = 30
	switch s := r.search; {
	case r.InDoubt:
		return []story.Phrase{story.Say("two readings are plausible, and they disagree; add the flag for yours")}
	case r.Law != nil:
		return []story.Phrase{
			story.Say("fitted on %s values; the other %s were held back, and it predicted them all.",
				r.Fitted, r.HeldBack),
			story.Say("With no rules to check against, it may still fail beyond the table."),
		}
	case s.late:
		return []story.Phrase{story.Say("time ran out before a formula predicted the table; --time allows longer")}
	case s.count < few || s.meagre != nil:
		return []story.Phrase{story.Say("too little data: no formula could be tested well on %s values", s.count)}
	}
	return []story.Phrase{story.Say("no formula that fits the first values predicts the rest"),
		story.Say("Tried: periods, digits, slopes, cases, polynomials, recurrences, products, sums and transforms.")}
}

// ampleCounts is as many terms of a growing sequence as the longest recurrence that is tried needs.
const ampleCounts = 250

// Next says which values to print to test the law, or to find one.
func (r *Result) Next() story.Step {
	const longer = 4
	var ends []string
	for k, name := range r.Table.Names {
		_, high := r.Table.Range(k)
		ends = append(ends, fmt.Sprintf("%s = %d", name, min(max(high, 10), MaxIndex/longer)*longer))
	}
	switch s := r.search; {
	case r.Law != nil:
	case s.meagre != nil:
		return story.Tell(story.Say("Next"), story.Say("About %s more values would settle it.", s.lacking(s.meagre)))
	case s.count >= mostForEffort || s.table.Exact != nil && s.count >= ampleCounts:
		return story.Tell(story.Say("Next"), story.Say("More values would not help. Write the rules for dabiao solve."))
	default:
		return story.Tell(story.Say("Next"),
			story.Say("Print the table up to %s, or write the rules for dabiao solve.", strings.Join(ends, ", ")))
	}
	step := story.Tell(story.Say("Next"), story.Say("To test it, print the table up to %s.", strings.Join(ends, ", ")))
	for _, test := range r.Tests() {
		step.Lines = append(step.Lines, story.Say("At %s it predicts %s.", r.search.name(test.Index), test.Predicted))
	}
	return step
}

// name writes an index as "n = 5" or "(a, b) = (3, 5)".
func (d *data) name(index []int64) string {
	names, numbers := strings.Join(d.shape.Names, ", "), strings.ReplaceAll(game.At(index...).String(), " ", ", ")
	if len(index) == 1 {
		return names + " = " + numbers
	}
	return "(" + names + ") = (" + numbers + ")"
}

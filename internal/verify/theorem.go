package verify

import (
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// A Theorem reports whether the Grundy values of the heaps from 0 up prove that a period holds for ever from start on.
type Theorem func(values []int64, start, period int) (Report, bool)

// TheoremFor returns the theorem of periodicity that applies to g, or nil.
func TheoremFor(g game.Game) Theorem {
	if subtraction, ok := g.(game.Subtraction); ok {
		return repeatedWindow(int(slices.Max(subtraction.Takes())))
	}
	if octal, ok := g.(game.Octal); ok {
		return guySmith(len(octal.Digits()) - 1)
	}
	return nil
}

// repeatedWindow: a value depends only on the last few, so once so many repeat, all later ones do.
func repeatedWindow(largestTake int) Theorem {
	return func(values []int64, start, period int) (Report, bool) {
		said := story.Say("a window of %s values, as long as the largest move, repeats %s later", largestTake, period)
		return byTheorem(said, repeats(values, start, start+largestTake, period))
	}
}

// guySmith: far enough out, every split has a part past the preperiod, and that part can lend or borrow a period.
// The parts of a split are not empty, so a preperiod of 0 must count as 1.
func guySmith(largestTake int) Theorem {
	return func(values []int64, start, period int) (Report, bool) {
		end := 2*max(start, 1) + period + largestTake
		said := story.Say("by the theorem of Guy and Smith, since the period holds up to heap %s", end+period-1)
		return byTheorem(said, repeats(values, start, end, period))
	}
}

func byTheorem(said story.Phrase, holds bool) (Report, bool) {
	if !holds {
		return Report{Grade: None}, false
	}
	return Report{Grade: Proved, Evidence: []story.Phrase{said}}, true
}

// repeats reports whether each value from start up to but without end comes again a period later.
func repeats(values []int64, start, end, period int) bool {
	return period > 0 && end+period <= len(values) && slices.Equal(values[start:end], values[start+period:end+period])
}

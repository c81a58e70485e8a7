// Package draft holds what the searches for a problem's law share.
//
// The solution of a problem file is another problem file, with the same readers, that is fast. So one interpreter
// runs both, one comparison checks it, one estimate costs it, and one translator prints it.
// A Proposer (draft.go) writes such Drafts from the answers in a Table (table.go), which an Explorer fills with the
// smallest cases (list.go), with cases of every size (explore.go), and with those that are unlike the rest (roam.go).
// A Printer (law.go) writes laws for them, with the helpers of the library (law_library.go).
package draft

import (
	"iter"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

// ShortLaw is the greatest Length of a law that is read at a glance, and that cannot have learned its answers by heart.
const ShortLaw = 16

// A Draft is a problem file that may print what the user's does.
type Draft struct {
	Source string       // the whole file
	Law    []string     // the law alone, in lines for a person
	Steps  []story.Step // the way to the law

	// Inner is verify's report on the law of the game or the cached function inside, where the draft is the user's
	// file with only that replaced. It is nil for a law of the whole output.
	Inner *verify.Report

	// Covered says that the file is proved to ask only about states for which Inner speaks.
	Covered bool

	// Length is the cost of the formula, in which a variable or a common operator counts 1. A longer one needs
	// more evidence.
	Length int

	// Provisional marks a long law of round 0. Even if it passes, round 1 is made at once: that may well find a shorter.
	Provisional bool

	// LastChange is the largest number that the law took from the table as a place where the answers change.
	LastChange int64

	// Unseen are right answers that the fit was never given, whether or not they are in the table.
	Unseen []Sample

	// Quantities, if not nil, lets a check look for cases that are new to the law.
	Quantities Quantities
}

// Quantities works out the numbers that a law is made of on some cases, a column for each. Its variables are what it
// reads of a case. Its margins are the left side less the right of each comparison that it makes.
type Quantities func(b *work.Budget, cases []problem.Case) (variables, margins [][]int64)

// A Proposer looks for laws of one kind. It keeps what it has learned from one round to the next.
type Proposer interface {
	// Propose yields drafts that agree with every answer in the table, plainest first. Rounds count from 0, and each
	// has some four times the budget of the last. A draft that is refuted adds a counterexample to the table.
	// The same round may be asked for again after that.
	Propose(b *work.Budget, round int) iter.Seq[Draft]

	// Seen tells what was noticed, for the account of a search that found no law.
	Seen() []story.Step
}

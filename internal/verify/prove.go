package verify

import (
	"errors"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/verify/proof"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// proofUnits is the most that the proof of a checked law may take. Most that succeed, or fail, take a twentieth of it.
	proofUnits = 5 * work.Second / 4
	// spareUnits is what one game may spend in all on proofs of other laws: those withheld, and rivals of a checked one.
	spareUnits = work.Second / 2
)

// Prove reports on a proof of a law as it will be printed. Where there is none, the report has no grade, and a
// counterexample if the attempt found one.
func Prove(b *work.Budget, g game.Game, l *law.Law) Report {
	printed := l.Simplified()
	printed.States = l.States
	report := Report{Grade: Proved}
	err := proof.Safely(func() (err error) {
		report.Evidence, err = proof.Prove(b.Share(proofUnits), g, printed)
		return err
	})
	if err == nil {
		return report
	}
	report = Report{Grade: None}
	if bug, ok := errors.AsType[*proof.Bug](err); ok {
		report.Evidence = []story.Phrase{story.Say("The prover failed, which is a bug in dabiao: %s", bug)}
	}
	if wrong, ok := errors.AsType[*proof.Refutation](err); ok && refutes(g, l, wrong) {
		report.Refuted = []Counterexample{{Position: wrong.Position, Value: wrong.Value, Exact: true}}
	}
	return report
}

// refutes reports whether a position may be asked about, and the law itself then gives another value.
func refutes(g game.Game, l *law.Law, wrong *proof.Refutation) bool {
	evaluator, err := law.Compile(l)
	if err != nil || !g.Spec().Shape.Contains(wrong.Position) {
		return false
	}
	if valid, err := g.Fork().Valid(wrong.Position); !valid || err != nil {
		return false
	}
	if value, ok := evaluator.Value(wrong.Position); ok && wrong.Value.IsGrundy() {
		return game.Value(value) != wrong.Value
	}
	return evaluator.Outcome(wrong.Position) != wrong.Value.Outcome()
}

// Prove goes on from the report of a check, if that has neither proved a law nor refuted it.
func (c *Checker) Prove(b *work.Budget, l *law.Law, report Report) Report {
	if report.Grade == Proved || report.Refuted != nil {
		return report
	} else if report.Grade == None {
		return c.onSpare(b, l).or(report)
	}
	return Prove(b, c.game, l).or(report)
}

// Provable reports whether a law can be proved with what the checker has to spare.
func (c *Checker) Provable(b *work.Budget, l *law.Law) bool { return c.onSpare(b, l).Grade == Proved }

func (c *Checker) onSpare(b *work.Budget, l *law.Law) Report {
	if c.spared >= spareUnits {
		return Report{Grade: None}
	}
	spare := b.Share(spareUnits - c.spared)
	defer func() { c.spared += spare.Spent() }()
	return Prove(spare, c.game, l)
}

// or returns the report of a proof, or that of the checks where the attempt settled nothing.
func (r Report) or(checked Report) Report {
	if r.Grade == None && r.Refuted == nil {
		checked.Evidence = slices.Concat(checked.Evidence, r.Evidence)
		return checked
	}
	r.Local, r.StatesRefuted = checked.Local, checked.StatesRefuted
	return r
}

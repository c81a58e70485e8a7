package solution

import (
	"cmp"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/native"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/cost"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/solve/inner"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/verify/program"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// firstRound is what a proposer may spend in round 0. Each later round has four times as much.
	firstRound = 400 * work.Millisecond
	// firstCheck is what the brute force gets to refute a draft of round 0, and checkPerLength what it gets besides
	// for each unit of the law's length. Each later round adds half as much.
	firstCheck, checkPerLength = 600 * work.Millisecond, 50 * work.Millisecond
	// scantGrowth is how much longer a check goes on that found no fault, but too few cases. That is cheaper than
	// the next round's search, which would most likely end with the same draft.
	scantGrowth = 3
	// outlast is how many times longer than any false draft a long one is hunted. Where a fault took long to find,
	// the draft that mends it often has a rarer one.
	outlast = 3
	// costing is ample to see that a law is near-linear.
	costing = 3 * work.Second
	// mostDrafts bounds those of one round. A proposer that needs more is fitting noise.
	mostDrafts = 5
)

// A lane is one proposer with its own copy of the problem, so that what it finds does not depend on the others.
type lane struct {
	file       *script.File
	table      *draft.Table
	proposer   draft.Proposer
	checker    *program.Checker
	recurrence *inner.Recurrence

	tried    map[string]int64 // the units with which each draft has been checked
	refuted  int
	latest   int64   // the most units that a check took to refute one
	withheld *Result // the last draft that nothing refuted
}

func newLane(file *script.File, options Options, propose func(*script.File, *draft.Table) draft.Proposer) *lane {
	l := &lane{file: file.Fork().(*script.File), tried: map[string]int64{}}
	var brute problem.Problem = l.file
	if options.Brute != nil {
		brute = options.Brute.Fork()
	}
	l.table = draft.NewTable(brute)
	for _, s := range options.Samples {
		l.table.Add(s)
	}
	l.proposer, l.checker = propose(l.file, l.table), program.New(l.table, options.Seed)
	l.recurrence = inner.NewRecurrence(l.file, l.table, options.Seed)
	return l
}

// run makes one round. After a counterexample the proposer is asked again, with what is left of its budget.
func (l *lane) run(b *work.Budget, round int) (*Result, error) {
	proposing, drafts := b.Share(firstRound<<(2*round)), 0
	for again := true; again && drafts < mostDrafts; {
		again = false
		for d := range l.proposer.Propose(proposing, round) {
			refuted := l.refuted
			if result, err := l.try(b, (firstCheck+checkPerLength*int64(d.Length))*int64(2+round)/2, d); result != nil || err != nil {
				return result, err
			}
			if drafts++; l.refuted > refuted || drafts == mostDrafts {
				again = true
				break
			}
		}
		// A refuted draft shows that the proposer is on to something.
		proposing = b.Share(max(proposing.Left(), firstRound<<(2*round)/3))
	}
	return nil, cmp.Or(l.table.Err, b.Err())
}

// try checks and costs one draft. It returns a result if the draft passes both.
func (l *lane) try(b *work.Budget, units int64, d draft.Draft) (*Result, error) {
	if l.tried[d.Source] >= units {
		return nil, nil
	}
	l.tried[d.Source] = units
	candidate, err := l.file.Rewritten(d.Source)
	if err != nil {
		return nil, nil // the proposer's fault, and none of the user's
	}
	checking := b.Share(b.Left())
	report, contradicted, err := l.check(checking, units, d, candidate)
	if err != nil {
		return nil, err
	}
	if contradicted {
		l.refute(d, report.Refuted, min(checking.Spent(), units))
		return nil, nil
	}
	result := &Result{Source: d.Source, Law: d.Law, Grade: report.Grade, Evidence: report.Evidence, Steps: d.Steps, length: d.Length}
	switch {
	case report.Grade == verify.None:
		l.withheld = result
		return nil, nil
	case d.Provisional:
		l.withhold(result, story.Say("it is long, and the search for a shorter one had not ended"))
		if shorter, err := l.run(b, 1); shorter != nil || err != nil {
			return shorter, err
		}
		d.Provisional, l.tried[d.Source] = false, 0 // it must also stand the cases that have come since
		return l.try(b, units, d)
	}
	estimate, err := cost.EstimateLaw(b.Share(costing), candidate.Fork().(*script.File))
	if err != nil || !estimate.Fits {
		l.withhold(result, story.Say("the law would take too long at the limits"))
		l.drop(d.Source)
		return nil, b.Err()
	}
	counterexamples := l.hunt(b, units/4, d, candidate)
	if err := b.Context().Err(); err != nil { // a draft that is cut off gives no answer, which is no wrong one
		l.withhold(result, story.Say("the time ran out before its checks had ended"))
		return nil, err
	} else if counterexamples != nil {
		l.refute(d, counterexamples, units)
		return nil, nil
	}
	result.Wide, result.Cost = estimate.Wide, estimate.Phrases
	return result, nil
}

func (l *lane) withhold(result *Result, reason story.Phrase) {
	result.Grade, result.Evidence, l.withheld = verify.None, []story.Phrase{reason}, result
}

// hunt holds a law of the whole output against the brute force as machine code, which gets some ten times as far.
// Without machine code, only a long law is worth that.
func (l *lane) hunt(b *work.Budget, units int64, d draft.Draft, candidate problem.Problem) []draft.Sample {
	if d.Inner != nil || l.table.Problem != problem.Problem(l.file) {
		return nil
	}
	silent, err := l.file.Rewritten(l.file.Spec().Text)
	if err != nil {
		return nil
	}
	quick := native.New(silent, 1)
	if d.Length > draft.ShortLaw {
		units = max(units, outlast*l.latest)
	} else if !quick.Compiles() {
		return nil
	}
	return l.checker.Hunt(b.Context(), units, d, candidate, quick)
}

// check holds a draft against the brute force, and then against one step of the rules at sizes beyond its reach.
// A step can contradict a draft and leave no counterexample, where the brute force reaches none.
func (l *lane) check(
	b *work.Budget, units int64, d draft.Draft, candidate problem.Problem,
) (report program.Report, contradicted bool, err error) {
	report, err = l.checker.Check(b, units, d, candidate)
	if err == nil && report.Scant {
		report, err = l.checker.Check(b, scantGrowth*units, d, candidate)
	}
	if err != nil || report.Grade == verify.None || d.Inner != nil && d.Inner.Local {
		return report, report.Refuted != nil, err
	}
	step := l.recurrence.Check(b, units/2, candidate)
	report.Refuted = step.Refuted
	if !step.Contradicted {
		report = report.Deepened(d.Length, step.Held)
	}
	return report, step.Contradicted, b.Context().Err()
}

// drop tells the proposer to give up a draft that no case refutes.
func (l *lane) drop(source string) {
	l.tried[source], l.table.Dropped = work.Unlimited, append(l.table.Dropped, source)
}

// refute tells the proposer that a draft is false, which took so many units to show.
func (l *lane) refute(d draft.Draft, counterexamples []draft.Sample, units int64) {
	l.latest = max(l.latest, units)
	l.tried[d.Source], l.refuted, l.withheld = work.Unlimited, l.refuted+1, nil
	if counterexamples == nil {
		l.drop(d.Source)
		return
	}
	for _, s := range counterexamples {
		l.table.Add(s)
	}
	l.table.Refuted = append(l.table.Refuted, counterexamples[0])
}

package solve

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// leastClasses is the fewest different powers of two that are better told as classes.
	leastClasses = 3
	// ampleParts is as many values of two numbers or more as a formula is fitted to. The rest only test it.
	ampleParts = 4000
)

// partsRounds gives the work that goes into the table before each fit, and that fit's effort. Much comes before the
// first, about a second of compiled rules, since a whole table is the best evidence.
var partsRounds = []struct {
	work      int64
	timeShare float64
	effort    int
}{{40_000_000, 0.4, 0}, {0, 0, 1}, {1 << 50, 0.7, 1}, {1 << 50, 0.5, 2}, {0, 0, 3}}

// hasClasses reports whether the values are powers of two, so that parts cancel only against their own class.
func (t *partTable) hasClasses() bool {
	var all uint64
	for _, sample := range t.known {
		if all |= uint64(sample.Value); bits.OnesCount64(uint64(sample.Value)) != 1 {
			return false
		}
	}
	return bits.OnesCount64(all) >= leastClasses
}

// source returns some of the known parts for the finders: with their classes, if they have classes.
func (t *partTable) source(samples []find.Sample) *find.Source {
	samples = slices.Clone(samples)
	if t.hasClasses() {
		for i := range samples {
			samples[i].Value = int64(bits.TrailingZeros64(uint64(samples[i].Value)))
		}
	}
	src := find.NewSource(t.Part, false, samples)
	src.Hints = t.hints
	return src
}

// holdBack parts the known values into those for the fit, and the costliest third for checking it.
// Nothing is held back where nothing is left to guess: in a whole table, or on a whole line through its pivot.
func (t *partTable) holdBack() (fitted, unseen []find.Sample) {
	if t.complete() {
		return t.known, nil
	}
	pivot := find.NewSource(t.Part, false, t.known).Pivot()
	var whole [2]bool
	for axis, x := range pivot {
		whole[axis] = !t.clipped && !slices.ContainsFunc(t.waiting, func(part []int64) bool { return part[axis] == x })
	}
	for _, sample := range t.known {
		if whole[0] && sample.Items[0] == pivot[0] || whole[1] && sample.Items[1] == pivot[1] {
			fitted = append(fitted, sample)
		} else {
			unseen = append(unseen, sample)
		}
	}
	kept := max(min(len(unseen)*2/3, len(unseen)-leastUnseenParts), len(unseen)/3)
	return append(fitted, unseen[:kept]...), unseen[kept:]
}

// A partsLaw is a law of boards that is the XOR of a value over parts.
type partsLaw struct {
	*finding
	fitted, unseen []find.Sample
	// total builds the SumOf or the XorOf, over the parts, of a term made from the value of one.
	total func(op law.Op, term func(value *law.Node) *law.Node) *law.Node
}

// lawOf returns the law in which a formula gives the value, or the class, of a part.
func (t *partTable) lawOf(formula find.Formula) *partsLaw {
	l := &partsLaw{finding: &finding{grundy: true}}
	classes, name := t.hasClasses(), "g"
	if classes {
		name = "class"
	}
	value := l.Function(name, t.Part.Names, formula)
	l.total = func(op law.Op, term func(*law.Node) *law.Node) *law.Node {
		return t.Total(op, func(part ...*law.Node) *law.Node {
			if classes {
				return term(law.Apply(law.Pow2, value(part...)))
			}
			return term(value(part...))
		})
	}
	l.Body = law.Simplify(l.total(law.XorOf, func(value *law.Node) *law.Node { return value }))
	return l
}

// laws returns those whose formulas, fitted to some of the table, hold on the rest.
func (t *partTable) laws(ctx context.Context, effort int) (laws []*partsLaw) {
	fitted, unseen := t.holdBack()
	src, all := t.source(fitted), t.source(t.known)
	var formulas []find.Formula
	product, ok := find.Product(work.New(ctx, work.Unlimited), src, effort)
	if ok {
		formulas, effort = append(formulas, product), 0
	}
	if len(t.Part.Names) > 1 {
		src = t.source(fitted[:min(len(fitted), ampleParts)])
	}
	formulas = append(formulas, find.Propose(work.New(ctx, work.Unlimited), src, effort)...)
	if apart, ok := find.EdgesApart(work.New(ctx, work.Unlimited), src, min(effort, 1)); ok {
		formulas = append(formulas, apart)
	}
	slices.SortStableFunc(formulas, func(a, b find.Formula) int { return cmp.Compare(a.Cost(), b.Cost()) })
	for _, formula := range formulas {
		if len(laws) < maxCandidates && all.Fits(formula) {
			l := t.lawOf(formula)
			l.fitted, l.unseen, laws = fitted, unseen, append(laws, l)
		}
	}
	return laws
}

// tabled returns the law that looks each part up in the whole table.
func (t *partTable) tabled(ctx context.Context) *partsLaw {
	formula := find.Tabled(work.New(ctx, work.Unlimited), t.source(t.known))
	said := story.Say("no short formula fits, but the limits are small enough for a table of every value")
	formula.Steps = append(formula.Steps, story.Tell(story.Say("Table"), said))
	return t.lawOf(formula)
}

// candidates returns the laws to check at some effort. A whole table is a law already, so the search for a formula
// that reads better is brief, unless the table has been tried.
func (t *partTable) candidates(ctx context.Context, effort int) []*partsLaw {
	const briefShare, patientShare = 0.1, 0.5
	if !t.complete() || t.tried {
		timeShare := patientShare
		if effort < quickRounds && !t.clipped && len(t.known) > len(t.waiting) { // the whole table is the better hope
			timeShare = briefShare
		}
		ctx, cancel := share(ctx, timeShare)
		defer cancel()
		return t.laws(ctx, effort)
	}
	t.tried = true
	brief, cancel := share(ctx, briefShare)
	defer cancel()
	laws := t.laws(brief, 0)
	if len(laws) == 0 && len(t.known) <= ampleParts {
		laws = t.laws(brief, 1)
	}
	return append(laws, t.tabled(ctx))
}

// hunt grows the table and fits it by turns, and returns the first law that passes a check.
// It gives up at once when check says that the view itself is wrong.
func (t *partTable) hunt(ctx context.Context, check func(*partsLaw) (passed, hopeless bool, err error)) (
	*partsLaw, error) {
	for _, round := range partsRounds {
		if err := t.grow(ctx, round.work, round.timeShare); err != nil || ctx.Err() != nil {
			return nil, err
		}
		for _, l := range t.candidates(ctx, round.effort) {
			passed, hopeless, err := check(l)
			if passed {
				return l, nil
			} else if hopeless || err != nil {
				return nil, err
			}
		}
	}
	return nil, nil
}

package solve

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/game"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/story"
)

const (
	// mostParts bounds the parts of boards that a table lists; the limits of the rest are left to a formula.
	mostParts = 1 << 20
	// ampleParts is as many values of two numbers or more as a formula is fitted to, in a whole table.
	ampleParts = 4000
	// A pass over the parts gives each at most so much work, and the next pass passRatio times more.
	firstPassWork, passRatio = 5_000, 8
	// costliestPart is the share of a table's work that one part may take.
	costliestPart = 12
	// leastClasses is the fewest different powers of two that are better told as classes.
	leastClasses = 3
)

// partsRounds gives the work that goes into the table before each fit, and that fit's effort. Much comes before the
// first, about a second of compiled rules, since a whole table is the best evidence.
var partsRounds = []struct {
	work      int64
	timeShare float64
	effort    int
}{{40_000_000, 0.3, 0}, {0, 0, 1}, {1 << 50, 0.6, 1}, {0, 0, 2}, {0, 0, 3}}

// A valuer works out the values of parts, counting its work as a table.Search does.
type valuer interface {
	// valueWithin gives Unknown where so much work is not enough. Any other value that is no Grundy number says
	// that the part is on no board where its value matters.
	valueWithin(ctx context.Context, part []int64, work int64) (game.Value, error)
	Work() int64
}

// A partTable holds the values of the parts of boards under one view.
type partTable struct {
	find.BoardView
	valuer
	hints []int64

	waiting [][]int64     // the smallest first
	known   []find.Sample // in the order in which they were found, and so the cheapest first
	clipped bool          // some parts within the limits were never listed
	tried   bool          // the whole table has been offered as a law
}

// listedLimits returns the largest part that a table lists.
func listedLimits(part game.Shape) []int64 {
	for side := int64(mostParts); ; side -= side/16 + 1 {
		limits, count := slices.Clone(part.Max), 1.0
		for axis := range limits {
			limits[axis] = min(limits[axis], side)
			count *= float64(limits[axis] - part.Min[axis] + 1)
		}
		if count <= float64(int(mostParts)>>(2*max(len(limits)-2, 0))) { // parts of more numbers need larger boards
			return limits
		}
	}
}

func newPartTable(view find.BoardView, v valuer, hints []int64) *partTable {
	limits := listedLimits(view.Part)
	t := &partTable{BoardView: view, valuer: v, hints: hints, clipped: !slices.Equal(limits, view.Part.Max)}
	eachInBox(view.Part.Min, limits, func(part []int64) bool {
		t.waiting = append(t.waiting, slices.Clone(part))
		return true
	})
	volume := func(part []int64) int64 {
		product := int64(1)
		for _, x := range part {
			product *= x + 1
		}
		return product
	}
	slices.SortFunc(t.waiting, func(a, b []int64) int {
		if order := cmp.Compare(volume(a), volume(b)); order != 0 {
			return order
		}
		return slices.Compare(a, b)
	})
	return t
}

func (t *partTable) complete() bool { return len(t.waiting) == 0 && !t.clipped }

// grow values parts, the cheap ones first, until it has done so much more work or had its share of the time.
func (t *partTable) grow(ctx context.Context, work int64, timeShare float64) error {
	ctx, cancel := share(ctx, timeShare)
	defer cancel()
	until := t.Work() + work
	for each := int64(firstPassWork); len(t.waiting) > 0 && each <= work/costliestPart; each *= passRatio {
		if err := t.pass(ctx, each, until); err != nil || ctx.Err() != nil {
			return unlessLimit(err)
		}
	}
	return nil
}

// pass tries each waiting part with so much work, unless a part that is nowhere larger has proved too much.
func (t *partTable) pass(ctx context.Context, each, until int64) (err error) {
	var tooCostly [][]int64
	t.waiting = slices.DeleteFunc(t.waiting, func(part []int64) bool {
		if err != nil || t.Work() >= until || slices.ContainsFunc(tooCostly, func(low []int64) bool { return nowhereLarger(low, part) }) {
			return false
		}
		var value game.Value
		if value, err = t.valueWithin(ctx, part, each); value == game.Unknown || err != nil {
			tooCostly = append(tooCostly, part)
			return false
		}
		if value.IsGrundy() {
			t.known = append(t.known, find.Sample{Position: game.At(part...), Value: int64(value)})
		}
		return true
	})
	return err
}

func nowhereLarger(a, b []int64) bool {
	for i := range a {
		if a[i] > b[i] {
			return false
		}
	}
	return true
}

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
	onWholeLine := func([]int64) bool { return false }
	if pivot != nil && !t.clipped {
		var whole [2]bool
		for axis := range whole {
			whole[axis] = !slices.ContainsFunc(t.waiting, func(part []int64) bool { return part[axis] == pivot[axis] })
		}
		onWholeLine = func(part []int64) bool { return whole[0] && part[0] == pivot[0] || whole[1] && part[1] == pivot[1] }
	}
	for _, sample := range t.known {
		if onWholeLine(sample.Items) {
			fitted = append(fitted, sample)
		} else {
			unseen = append(unseen, sample)
		}
	}
	kept := len(unseen) * 2 / 3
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
	product, ok := find.Product(ctx, src, effort)
	if ok {
		formulas, effort = append(formulas, product), 0
	}
	if t.complete() && len(t.Part.Names) > 1 {
		src = t.source(fitted[:min(len(fitted), ampleParts)])
	}
	formulas = append(formulas, find.Propose(ctx, src, effort)...)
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
	formula := find.Tabled(ctx, t.source(t.known))
	said := story.Say("no short formula fits, but the limits are small enough for a table of every value")
	formula.Steps = append(formula.Steps, story.Tell(story.Say("Table"), said))
	return t.lawOf(formula)
}

// candidates returns the laws to check at some effort. A whole table is a law already, so the search for a formula
// that reads better is brief, unless the table has been tried.
func (t *partTable) candidates(ctx context.Context, effort int) []*partsLaw {
	const briefShare, patientShare = 0.15, 0.5
	if !t.complete() || t.tried {
		ctx, cancel := share(ctx, patientShare)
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

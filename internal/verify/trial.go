package verify

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/aim"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// maxMisfits is how many exact counterexamples one check hands back: enough to steer the next fit.
	maxMisfits = 12
	// keptSamples is how many positions of the table, and how many drawn ones, are kept for tracing the rules.
	keptSamples = 300
)

// A trial is the checking of one claim.
type trial struct {
	*Checker
	Claim
	budget *work.Budget
	spec   *game.Spec
	random *rand.Rand
	aimer  *aim.Aimer
	law    valuer
	states *states // nil unless the game has start, and the law has States

	spent, unpaid int64
	err           error
	refuted       []Counterexample
	statesRefuted bool
	outside       extension
	seen          []bool // scratch space for a mex

	tabulated     int
	exact, local  tally               // the unseen positions on which the law held
	grundyValues  map[game.Value]bool // the first few among those
	settled       map[uint64]bool     // by hash: whether the law held at a position that was tried
	inTable       map[uint64]bool     // by hash: the first positions of the table, and those that were traced
	frontier      int64               // the size up to which exact search settled nearly all that it was given
	listed, tried reservoir           // from the table, and from the draws
	losses        reservoir           // those that the rules have confirmed
	stubborn      lightest            // the wins for which no move turned up
	branches      *branches
	coverage      *coverage // nil unless the rules can be traced
	census        *census   // nil unless only valid is being traced
}

func (c *Checker) newTrial(b *work.Budget, claim Claim) (t *trial, err error) {
	t = &trial{
		Checker: c, Claim: claim, budget: b, spec: c.game.Spec(), random: rand.New(rand.NewPCG(c.seed, 1)),
		aimer: aim.New(c.game.Spec(), claim.Law, c.seed), outside: asItStands,
		settled: map[uint64]bool{}, inTable: map[uint64]bool{}, grundyValues: map[game.Value]bool{},
	}
	if t.law, err = newValuer(claim.Law); err != nil {
		return nil, err
	}
	t.branches, err = newBranches(claim.Law)
	return t, err
}

// over reports whether there is no more to do.
func (t *trial) over() bool {
	return t.err != nil || len(t.refuted) > 0 || t.states != nil && t.states.refuted
}

// spend is called for each move and each value of a law, so it pays the budget in batches.
func (t *trial) spend(units int64) {
	const batch = 1 << 12
	t.spent += units
	t.unpaid += units
	if t.unpaid >= batch {
		t.pay()
	}
}

func (t *trial) pay() {
	t.fail(t.budget.Spend(t.unpaid))
	t.unpaid = 0
}

// fail ends the trial with an error, unless that only says that one position was too much work.
func (t *trial) fail(err error) {
	if err == nil || t.err != nil {
		return
	}
	if _, limited := errors.AsType[*game.LimitError](err); !limited {
		t.err = err
	}
}

// allowance returns a function that reports whether work may go on, until that many more units are spent.
func (t *trial) allowance(units int64) func() bool {
	until := t.spent + units
	return func() bool { return t.spent < until && !t.over() }
}

// A valuer gives the values that a law claims.
type valuer struct {
	*law.Evaluator
	grundy bool
	price  int64 // of one evaluation, beside its loops and calls
}

func newValuer(l *law.Law) (v valuer, err error) {
	const factoring = 100
	l.Walk(func(n *law.Node) {
		if v.price++; slices.Contains([]law.Op{law.Omega, law.Primes, law.LeastFactor, law.Exponents}, n.Op) {
			v.price += factoring
		}
	})
	v.Evaluator, err = law.Compile(l)
	v.grundy, v.price = l.Value != nil, 2+v.price/4
	return v, err
}

// at returns the value of p, or Unknown where there is none, and the units that this took.
func (v valuer) at(p game.Position) (value game.Value, units int64) {
	value = game.Unknown
	if !v.grundy {
		value = v.Outcome(p)
	} else if number, ok := v.Value(p); ok && number >= 0 {
		value = game.Value(number)
	}
	return value, v.price + v.Steps() + int64(len(p.Items)/2)
}

func (v valuer) agrees(claimed, actual game.Value) bool {
	if !v.grundy {
		actual = actual.Outcome()
	}
	return claimed == actual
}

func (t *trial) claimed(p game.Position) game.Value {
	value, units := t.law.at(p)
	t.spend(units)
	return value
}

// compare holds the law against an exact value.
func (t *trial) compare(p game.Position, actual game.Value) (held bool) {
	if !t.law.agrees(t.claimed(p), actual) {
		t.refuted = append(t.refuted, Counterexample{clone(p), actual, true})
		return false
	}
	if !t.Whole && !t.Fitted(p) {
		t.confirm(&t.exact, p, actual)
	}
	return true
}

func (t *trial) confirm(kind *tally, p game.Position, value game.Value) {
	kind.add(t.spec.Shape, p, value)
	if kind == &t.local && sideOf(value) == losing {
		t.losses.offer(p, t.random)
	}
	t.branches.confirm(p)
	if t.law.grundy && len(t.grundyValues) < leastGrundyValues {
		t.grundyValues[value] = true
	}
}

func (t *trial) checkTable() {
	for p, value := range t.Table {
		t.compare(p, value)
		t.listed.offer(p, t.random)
		if t.tabulated < mostScarce {
			t.inTable[hash(p)] = true
		}
		if t.tabulated < mostScarce && !t.spec.AllValid {
			t.settled[hash(p)] = true
		}
		if t.tabulated++; len(t.refuted) == maxMisfits || t.err != nil {
			return
		}
	}
}

// asksRules reports whether the rules can confirm the law one move deep.
func (t *trial) asksRules() bool { return !t.spec.HasStart || t.states != nil }

func (t *trial) isCyclic() bool { return t.Cyclic || t.search.SawCycle() }

// settle tests the law at a valid position with about so many units, in whichever way the game allows, and reports
// whether it held. Among cycles false laws pass the one-move check too, so there it can only refute.
func (t *trial) settle(p game.Position, units int64) bool {
	key := hash(p)
	if t.settled[key] || t.over() {
		return t.settled[key]
	}
	if t.asksRules() && t.holdsLocally(p, units) && !t.isCyclic() {
		t.settled[key] = true
		if !t.Fitted(p) {
			t.confirm(&t.local, p, t.claimed(p))
		}
		return true
	}
	t.settled[key] = false
	if t.asksRules() && !t.isCyclic() && t.claimed(p).Outcome() == game.Win {
		t.stubborn.add(clone(p))
	}
	return (!t.asksRules() || t.isCyclic() && t.coverage != nil) && t.settleBySearch(p, units)
}

// try is settle for a position that may be invalid or known already. It keeps some for tracing.
func (t *trial) try(p game.Position, units int64) (held, isNew bool) {
	p = t.sorted(p)
	if held, known := t.settled[hash(p)]; known || !t.covers(p) {
		return held, false
	}
	t.tried.offer(p, t.random)
	return t.settle(p, units), true
}

func (t *trial) checkSuspects() {
	for _, p := range t.suspects {
		if t.asksRules() {
			t.settle(p, unitsPerPursuit)
		}
	}
}

// pursueWins spends more on the lightest wins for which no move turned up, since that is just how a false one looks.
func (t *trial) pursueWins() {
	const units = 100 * work.Millisecond
	within := t.allowance(units)
	for _, p := range slices.Clone(t.stubborn) {
		if within() {
			t.settle(p, units)
		}
	}
}

// covers reports whether the law must hold at p.
func (t *trial) covers(p game.Position) bool {
	if !t.spec.Shape.Contains(p) {
		return false
	}
	valid, err := t.valid.Valid(p)
	return valid && err == nil
}

func (t *trial) sorted(p game.Position) game.Position {
	if t.spec.Shape.Kind == game.Piles && !t.spec.Shape.Ordered && !slices.IsSorted(p.Items) {
		p = clone(p)
		slices.Sort(p.Items)
	}
	return p
}

func clone(p game.Position) game.Position {
	p.Items = slices.Clone(p.Items)
	return p
}

// hash is the same on every run, so that a verdict is too.
func hash(p game.Position) uint64 {
	const odd = 0x9e3779b97f4a7c15
	h := uint64(p.Cols)
	for _, x := range p.Items {
		h = (h + uint64(x) + 1) * odd
		h ^= h >> 29
	}
	return h
}

// A reservoir keeps the first positions of a stream, and a fair sample of the rest.
type reservoir struct {
	kept    []game.Position
	offered int
}

func (r *reservoir) offer(p game.Position, random *rand.Rand) {
	if r.offered++; len(r.kept) < keptSamples {
		r.kept = append(r.kept, clone(p))
	} else if i := random.IntN(r.offered); i >= keptSamples/4 && i < keptSamples {
		r.kept[i] = clone(p)
	}
}

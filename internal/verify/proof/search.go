package proof

import (
	"math/big"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/verify/proof/bdd"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
	"github.com/dabiao/dabiao/internal/verify/proof/words"
	"github.com/dabiao/dabiao/internal/work"
)

// proveIn looks for a certificate in one layout, whose box it widens until play stays inside.
func (c claim) proveIn(b *work.Budget, l layout) account {
	const mostWidenings = 4
	var s *system
	var domain bdd.Node
	for widenings := 0; l.box != nil && widenings <= mostWidenings; widenings++ {
		s = c.newSystem(b, l)
		domain = s.seeds
		if s.widened(l.box, domain) == nil {
			domain = s.findDomain()
		}
		l.box = s.widened(l.box, domain)
	}
	if err := s.checkDomain(domain); err != nil {
		logic.Stop("%w", err)
	}
	step := remembered(s.step)
	found := certificate{domain: domain, values: s.findValues(domain, step)}
	found.ranks = s.findRanks(found)
	if s.ranksLeave(found) != bdd.False {
		found.decisive, found.ranks = true, nil
		found.ranks = s.findRanks(found)
	}
	if err := s.check(found, step); err != nil {
		s.refute(found, step(found.values))
		logic.Stop("%w", err)
	}
	if !c.unaudited {
		s.audit(found)
	}
	return s.account(found)
}

func remembered[K comparable, V any](f func(K) V) func(K) V {
	known := map[K]V{}
	return func(key K) V {
		if _, ok := known[key]; !ok {
			known[key] = f(key)
		}
		return known[key]
	}
}

// findDomain begins with many conditions that the first states meet, and drops each that some move breaks.
func (s *system) findDomain() bdd.Node {
	if s.within(s.image(s.seeds), s.seeds) {
		return s.seeds
	}
	kept := s.conditions()
	for reached := s.seeds; ; {
		count, domain := len(kept), s.proper
		kept = slices.DeleteFunc(kept, func(f bdd.Node) bool { return !s.within(reached, f) })
		for _, f := range kept {
			domain = s.And(domain, f)
		}
		if len(kept) == count && reached != s.seeds {
			return domain
		}
		reached = s.image(domain)
		if reached == s.seeds {
			return domain
		}
	}
}

func (s *system) conditions() (sets []bdd.Node) {
	const mostConstants = 8
	p, state := s.pool, valuesOf(s.state)
	sets = []bdd.Node{s.Project(s.seeds, bdd.True, s.now...)}
	var conditions []term
	total := p.False
	for i, x := range state {
		if !s.spec.HasStart {
			total = p.Plus(total, s.shape.Max[i])
		}
		if s.after[i].Value == x {
			continue
		}
		sets = append(sets, s.Project(s.seeds, bdd.True, s.state[i].Vars...))
		conditions = append(conditions, p.Le(p.False, x), p.Le(p.True, x))
		for _, most := range slices.Concat(s.shape.Max, s.spec.Constants[:min(len(s.spec.Constants), mostConstants)]) {
			if x.IsSmall() || slices.Contains(s.shape.Max, most) {
				conditions = append(conditions, p.Le(x, p.Int(most)))
			}
		}
		for _, least := range s.shape.Min {
			conditions = append(conditions, p.Le(p.Int(least), x))
		}
		for _, y := range state {
			conditions = append(conditions, p.Le(x, y), p.Le(y, x), p.Not(p.Eq(x, y)))
		}
		conditions = append(conditions, s.drifts(i)...)
	}
	if !s.spec.HasStart && len(state) > 1 {
		conditions = append(conditions, p.Le(p.Add(state...), total), s.validity(state))
	}
	for _, condition := range conditions {
		sets = append(sets, s.Where(condition).May)
	}
	return sets
}

// drifts say that a number strays from its first values by no more than a small counter has counted, up or down.
func (s *system) drifts(i int) (conditions []term) {
	p, first := s.pool, s.limits()
	if s.spec.HasStart {
		first = hull(p, s.opening)
	}
	for j, counter := range s.state {
		if j == i || !counter.Value.IsSmall() || s.after[j].Value == counter.Value {
			continue
		}
		for _, counted := range []term{p.Sub(counter.Value, p.Big(first[j].lo)), p.Sub(p.Big(first[j].hi), counter.Value)} {
			x := s.state[i].Value
			conditions = append(conditions, p.Le(p.Big(first[i].lo), p.Add(x, counted)), p.Le(p.Sub(x, counted), p.Big(first[i].hi)))
		}
	}
	return conditions
}

// widened returns a box with more room where a move from the domain may leave this one, or nil if none does.
func (s *system) widened(box []interval, domain bdd.Node) (wider []interval) {
	ample := big.NewInt(1 << 10)
	for _, within := range s.limits() {
		ample.Add(ample, new(big.Int).Lsh(s.pool.Var(within.lo, within.hi).Magnitude(), 1))
	}
	beyond := func(end *big.Int, sign int, stops ...int64) *big.Int {
		for _, stop := range stops {
			if big.NewInt(stop).Cmp(end) == sign {
				return big.NewInt(stop)
			}
		}
		return new(big.Int).Mul(ample, big.NewInt(int64(sign)))
	}
	wider = slices.Clone(box)
	for i, within := range box {
		if s.Possible(domain, s.play.below[i]) {
			wider[i].lo = beyond(within.lo, -1, 0, -128)
		}
		if s.Possible(domain, s.play.above[i]) {
			wider[i].hi = beyond(within.hi, 1, 1, 127)
		}
		if wider[i].lo.Cmp(within.lo) > 0 || wider[i].hi.Cmp(within.hi) < 0 {
			return nil
		}
	}
	if slices.EqualFunc(box, wider, func(a, b interval) bool { return a.lo.Cmp(b.lo) == 0 && a.hi.Cmp(b.hi) == 0 }) {
		return nil
	}
	return wider
}

// guess returns what a law says of the states, and those in which it need not be right.
// With a start but no law of states, the law of positions speaks for the first states alone.
func (s *system) guess(domain bdd.Node) (v valuation[bdd.Node], free bdd.Node) {
	said, free := s.valued(s.stated), s.Minus(domain, s.seeds)
	for i, set := range said {
		v[i] = set.Sure
		if !s.within(s.And(s.asked, set.May), set.Sure) {
			logic.Stop("the law is beyond the prover")
		} else if s.spec.HasStart {
			v[i] = s.Project(s.And(s.asked, set.Sure), s.firstPlay.whole.Sure, varsOf(s.position)...)
		}
	}
	if states := s.law.States; s.spec.HasStart && states != nil && (states.Value != nil || !s.ofValues()) {
		for i, set := range s.valued(translate(s.pool, states, valuesOf(s.state))) {
			v[i], free = set.Sure, domain
		}
	}
	return v, free
}

// findValues lets the rules mend a guess, one move deeper in each round.
func (s *system) findValues(domain bdd.Node, step func(valuation[bdd.Node]) valuation[words.Set]) valuation[bdd.Node] {
	const mostRounds = 12
	v, free := s.guess(domain)
	for range mostRounds {
		mended := v
		for i, set := range step(v) {
			if s.And(free, s.Xor(set.Sure, v[i])) != bdd.False {
				mended[i] = s.If(free, set.Sure, v[i])
			}
		}
		if mended == v {
			break
		}
		v = mended
	}
	return v
}

// findRanks takes any rank that no move raises and some move lowers, and goes on with the moves that keep it.
func (s *system) findRanks(c certificate) (ranks []rank) {
	left := s.ranksLeave(c)
	for progress := true; progress; {
		progress = false
		for _, r := range s.candidateRanks() {
			if left == bdd.False {
				return ranks
			} else if fewer, rises := s.lower(left, r); !rises && fewer != left {
				left, ranks, progress = fewer, append(ranks, r), true
			}
		}
	}
	return ranks
}

func (s *system) candidateRanks() (ranks []rank) {
	p, names := s.pool, s.shape.Names
	if s.spec.HasStart {
		names = s.game.StateNames()
	}
	var moving []int
	for i := range s.state {
		if s.after[i].Value != s.state[i].Value && i < len(names) {
			moving = append(moving, i)
		}
	}
	sum := func(places ...int) rank {
		return rank{strings.Join(pick(names, places), " + "), func(state []term) term { return p.Add(pick(state, places)...) }}
	}
	ranks = []rank{sum(moving...)}
	var mixed []rank
	for at, i := range moving {
		ranks = append(ranks, sum(i))
		for _, j := range moving[:at] {
			mixed = append(mixed, sum(j, i), sum(j, j, i), sum(j, i, i),
				rank{names[j] + " - " + names[i], func(state []term) term { return p.Sub(state[j], state[i]) }},
				rank{"max(" + names[j] + ", " + names[i] + ")", func(state []term) term { return p.Max(state[j], state[i]) }},
				rank{"abs(" + names[j] + " - " + names[i] + ")", func(state []term) term { return p.Abs(p.Sub(state[j], state[i])) }})
		}
	}
	negated := func(ranks []rank) (negated []rank) {
		for _, r := range ranks {
			negated = append(negated, rank{"-(" + r.name + ")", func(state []term) term { return p.Neg(r.of(state)) }})
		}
		return negated
	}
	return slices.Concat(ranks, negated(ranks), mixed, negated(mixed)) // the mixed ones are far dearer
}

func pick[T any](items []T, places []int) (picked []T) {
	for _, place := range places {
		picked = append(picked, items[place])
	}
	return picked
}

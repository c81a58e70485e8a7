package guess

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/arith"
	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	// plainCost is the cost of a formula so short that no shorter one is worth looking for.
	plainCost = 9
	// shortTable is the most values that a needlessly long formula may still predict by chance.
	shortTable = 1000
	// firstFit is the most values that the first fit sees. Most laws show in far fewer.
	firstFit = 4096
	// mostForEffort bounds the values of a fit at more than the least effort, whose finders sample them in any case.
	mostForEffort = 1 << 16
)

// contestPrimes are the moduli that are tried unasked.
var contestPrimes = []int64{1_000_000_007, 998_244_353}

// mostEffort returns the effort that suits a budget. The greatest takes ten seconds for each fit.
func mostEffort(budget time.Duration) int {
	if budget >= time.Minute {
		return find.MaxEffort
	}
	return find.MaxEffort - 1
}

// A search is the hunt for the law of one reading.
type search struct {
	*data
	modulus int64
	primes  []int64

	best   *candidate
	rivals []*candidate // longer laws that predicted as well
	miss   *candidate   // the formula that predicted the most before it failed
	meagre *candidate   // one that predicted all, but so little that it may be chance
	zeros  *candidate   // a law of where the values are 0, if they have none themselves
	late   bool         // time ran out

	strides []int64 // of each index, once an answer is wanted
	side    int     // -1 or 1 where a table of two indexes has only a <= b, or only a >= b
}

// A candidate is a formula that was fitted to the first values.
type candidate struct {
	formula   find.Formula
	law       *law.Law
	evaluator *law.Evaluator // of the law, once an answer is wanted
	cost      int
	reduced   bool // it works modulo a prime that nobody asked for
	fitted    int
	predicted int
	broken    []int64 // the index at which it failed, if it did
}

// beats reports whether c is the better law. Values that all lie below a prime fit an exact law modulo that prime
// too, so a modulus is believed only where no exact law will do.
func (c *candidate) beats(other *candidate) bool {
	if c.reduced != other.reduced {
		return other.reduced
	}
	return c.cost < other.cost
}

func newSearch(d *data, modulus int64) *search {
	s := &search{data: d, modulus: modulus}
	if d.truth || d.table.Outcomes {
		return s
	}
	primes, largest := contestPrimes, d.pair[0]
	if modulus != 0 {
		primes = []int64{modulus}
	}
	for _, prime := range primes {
		// Unasked, a modulus is worth a try only if some value comes near it.
		if d.pair[1] >= 0 && largest < prime && (modulus != 0 || largest > prime/100) && arith.IsPrime(uint64(prime)) {
			s.primes = append(s.primes, prime)
		}
	}
	return s
}

// try fits longer and longer beginnings of the values, with some effort.
func (s *search) try(ctx context.Context, effort int) {
	for _, count := range s.cuts(effort) {
		if ctx.Err() != nil || s.isContent(effort) {
			return
		}
		for _, formula := range find.Conjectures(ctx, s.source(count), effort, s.primes) {
			c := &candidate{formula: formula, law: s.lawOf(formula), cost: s.costOf(formula), fitted: count}
			c.reduced = s.modulus == 0 && slices.ContainsFunc(s.primes, c.worksModulo)
			if s.best == nil || s.count <= shortTable || c.beats(s.best) {
				s.judge(ctx, c)
			}
		}
	}
}

func (c *candidate) worksModulo(prime int64) (found bool) {
	c.law.Walk(func(n *law.Node) {
		found = found || n.Op == law.Recur && n.Int == prime || n.Op == law.Mod && n.Args[1].Int == prime
	})
	return found
}

// isContent reports whether the law in hand makes a search for a shorter one, at that effort, a waste of time.
func (s *search) isContent(effort int) bool {
	if s.best == nil || s.best.reduced && effort == 0 { // an exact law may need more values to show
		return false
	}
	return s.best.cost <= plainCost || s.count > shortTable || effort > 1 || effort > 0 && s.best.formula.Period > 0
}

// cuts returns the counts of values to fit, upward. They hold back a half, a quarter and an eighth of the places
// where the value changes, since in a table of rare events only those can surprise.
func (s *search) cuts(effort int) []int {
	changes := 0
	for range s.changes {
		changes++
	}
	cuts, passed, eighths := []int{(s.fittable() + 1) / 2}, 0, 4
	for i := range s.changes {
		for ; eighths > 0 && passed == changes*(8-eighths)/8; eighths /= 2 {
			cuts = append(cuts, i)
		}
		passed++
	}
	for count := firstFit; 2*count < cuts[0]; count *= 16 {
		cuts = append(cuts, count)
	}
	if s.count > s.fittable() {
		cuts = append(cuts, s.fittable())
	}
	slices.Sort(cuts)
	cuts = slices.CompactFunc(cuts, func(later, earlier int) bool { return later-earlier <= later/16 })
	cuts = slices.DeleteFunc(cuts, func(count int) bool { return effort > 0 && count > mostForEffort })
	if effort > 1 { // each fit now takes seconds, and finds more in more values
		return cuts[max(0, len(cuts)-1):]
	}
	return cuts
}

// judge tests a candidate on the values that it has not seen, and keeps it as what it turns out to be.
func (s *search) judge(ctx context.Context, c *candidate) {
	s.predict(ctx, c)
	switch {
	case c.broken == nil && c.fitted+c.predicted < s.count: // time ran out
	case c.broken != nil:
		farthest := s.miss == nil || c.fitted+c.predicted > s.miss.fitted+s.miss.predicted
		if farthest && c.predicted >= leastMiss && c.cost <= longestMiss {
			s.miss = c
		}
	case !s.convincing(c):
		if s.meagre == nil || c.cost < s.meagre.cost {
			s.meagre = c
		}
	default:
		s.believe(c)
	}
}

// A formula that fails is worth showing if it is short, and held for a while.
const leastMiss, longestMiss = 8, 30

func (s *search) believe(c *candidate) {
	c.law = modulo(c.law, s.modulus)
	if _, err := c.at(s.shape.Max); err != nil {
		c.cost += plainCost // 2^n is short, but only its recurrence gives a remainder at 10^18
	}
	if s.best != nil && !c.beats(s.best) {
		s.rivals = append(s.rivals, c)
		return
	}
	if s.best != nil {
		s.rivals = append(s.rivals, s.best)
	}
	s.best = c
}

// modulo returns a law of numbers with its values reduced, unless the modulus is 0.
func modulo(l *law.Law, modulus int64) *law.Law {
	if modulus == 0 {
		return l
	}
	reduced := *l
	if reduced.Value = law.Apply(law.Mod, l.Value, law.Int(modulus)); l.Value.Op == law.Recur {
		first, weights := l.Value.Recurrent()
		reduced.Value = law.Recurrence(l.Value.Args[0], first, weights, modulus)
	}
	return reduced.Simplified()
}

// predict counts the values that c predicts, up to the first that it gets wrong.
func (s *search) predict(ctx context.Context, c *candidate) {
	const betweenLooks = 1 << 12
	code, stop := s.predictor(c)
	defer stop()
	for index, want := range s.from(c.fitted) {
		if got, ok := code(index); !ok || got != want {
			c.broken = slices.Clone(index)
			return
		}
		if c.predicted++; c.predicted%betweenLooks == 0 && ctx.Err() != nil {
			return
		}
	}
}

// predictor returns the code that c gives each index. Along a line, it must be asked for each index in turn.
func (s *search) predictor(c *candidate) (code func(index []int64) (int64, bool), stop func()) {
	body := c.formula.Body
	if body.Op == law.Recur && s.line != nil {
		next, stop := iter.Pull(body.Terms())
		for range c.fitted {
			next()
		}
		return func([]int64) (int64, bool) { return next() }, stop
	}
	if s.truth {
		body = law.Apply(law.If, body, law.Int(1), law.Int(0))
	}
	evaluator, err := law.Compile(&law.Law{Shape: s.shape, Funcs: c.formula.Funcs, Value: body})
	return func(index []int64) (int64, bool) {
		if err != nil {
			return 0, false
		}
		return evaluator.Value(game.At(index...))
	}, func() {}
}

// tryZeros looks for a law of the places of the zeros, which in a game is often plain where the values are not.
func (s *search) tryZeros(ctx context.Context) {
	if s.table.Outcomes || s.truth || s.pair[1] != 0 {
		return
	}
	zeros := newSearch(dataOf(s.table.Zeros()), 0)
	for effort := range 2 {
		zeros.try(ctx, effort)
	}
	if zeros.best != nil && !zeros.settles(zeros.best) {
		s.zeros = zeros.best
	}
}

package guess

import (
	"context"
	"slices"
	"time"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/find/counts"
	"github.com/dabiao/dabiao/internal/law"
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
	counted   *counts.Conjecture // where the finders of counts made it
	isSet     bool               // the formula tests for a member of a sequence that they found
	reduced   bool               // it works modulo a prime that nobody asked for
	slow      bool               // it gives no value at the greatest index
	fitted    int
	predicted int
	broken    []int64 // the index at which it failed, if it did
}

// length is the cost of a law, whatever its speed.
func (c *candidate) length() int {
	if c.slow {
		return c.cost - plainCost
	}
	return c.cost
}

// beats reports whether c is the better law. Values that all lie below a prime fit an exact law modulo that prime
// too, so a modulus is believed only where no exact law will do.
func (c *candidate) beats(other *candidate) bool {
	if c.reduced != other.reduced {
		return other.reduced
	}
	if c.formula.Period > 0 && other.counted != nil { // a recurrence may say the same, but less plainly
		return c.cost < other.cost+plainCost
	}
	return c.cost < other.cost
}

func newSearch(d *data, modulus int64) *search { return &search{data: d, modulus: modulus} }

// try runs all the finders that suit the values, with some effort.
func (s *search) try(ctx context.Context, effort int) {
	if s.truth {
		s.trySets(ctx, effort)
	} else if !s.table.Outcomes {
		s.tryCounts(ctx, effort)
	}
	if s.table.Exact == nil {
		s.tryGames(ctx, effort)
	}
}

// tryGames fits longer and longer beginnings of the values, with the finders for games.
func (s *search) tryGames(ctx context.Context, effort int) {
	for i, count := range s.cuts(effort) {
		if ctx.Err() != nil || s.isContent(effort) && (effort > 0 || i > 0) { // a period may say it more plainly
			return
		}
		for _, formula := range find.Conjectures(ctx, s.source(count), effort) {
			c := &candidate{formula: formula, law: s.lawOf(formula), cost: s.costOf(formula), fitted: count}
			if s.best == nil || s.count <= shortTable || c.beats(s.best) {
				s.judge(ctx, c)
			}
		}
	}
}

// isContent reports whether the law in hand makes a search for a shorter one, at that effort, a waste of time.
func (s *search) isContent(effort int) bool {
	if s.best == nil || effort == 0 && (s.best.reduced || s.best.counted != nil && s.isBounded()) {
		return false // an exact law, or a period, may need more values to show
	}
	return s.best.cost <= plainCost || s.count > shortTable || effort > 1 || effort > 0 && (s.best.formula.Period > 0 || s.best.counted != nil)
}

// isBounded reports whether the values are so close together that most are repeats.
func (s *search) isBounded() bool { return uint64(s.pair[0]-s.pair[1]) < uint64(s.count/4) }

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
		if c.isWorthShowing() && (s.meagre == nil || c.cost < s.meagre.cost) {
			s.meagre = c
		}
	default:
		s.believe(c)
	}
}

// A formula that fails is worth showing if it is short, and held for a while.
const leastMiss, longestMiss = 8, 30

func (s *search) believe(c *candidate) {
	c.law = s.modulo(c.law)
	if c.slow = !c.reaches(s.shape.Max); c.slow {
		c.cost += plainCost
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

// reaches reports whether a law gives a value at an index, or at least a remainder if it were asked for one.
func (c *candidate) reaches(index []int64) bool {
	if _, err := c.at(index); err == nil || !c.law.Plain || c.law.Modulus != 0 {
		return err == nil
	}
	reduced := *c.law
	reduced.Modulus = contestPrimes[0]
	_, err := (&candidate{law: &reduced}).at(index)
	return err == nil
}

// predict counts the values that c predicts, up to the first that it gets wrong.
func (s *search) predict(ctx context.Context, c *candidate) {
	const betweenLooks = 1 << 12
	gives, stop := s.predictor(c)
	defer stop()
	for index, want := range s.from(c.fitted) {
		if !gives(index, want) {
			c.broken = slices.Clone(index)
			return
		}
		if c.predicted++; c.predicted%betweenLooks == 0 && ctx.Err() != nil {
			return
		}
	}
}

// predictor reports whether c gives an index some code.
func (s *search) predictor(c *candidate) (gives func(index []int64, code int64) bool, stop func()) {
	if c.counted != nil {
		return s.countPredictor(c)
	}
	body := c.formula.Body
	if s.truth {
		body = law.Apply(law.If, body, law.Int(1), law.Int(0))
	}
	evaluator, err := law.Compile(&law.Law{Shape: s.shape, Funcs: c.formula.Funcs, Value: body})
	return func(index []int64, code int64) bool {
		if err != nil {
			return false
		}
		got, ok := evaluator.Value(game.At(index...))
		return ok && got == code
	}, func() {}
}

// tryZeros looks for a law of the places of the zeros, which in a game is often plain where the values are not.
func (s *search) tryZeros(ctx context.Context) {
	if s.table.Outcomes || s.truth || s.table.Exact != nil || s.pair[1] != 0 {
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

package guess

import (
	"context"
	"iter"
	"math/big"
	"slices"
	"sort"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/find/counts"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/arith"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// countingUnits is what the finders of counts get at the least effort. Each further step has four times as much.
	countingUnits = 400 * work.Millisecond
	// mostCounted is how many of their laws are judged for one modulus. Later ones are longer, and only rivals.
	mostCounted = 3
)

// contestPrimes are the moduli that are tried unasked.
var contestPrimes = []int64{1_000_000_007, 998_244_353}

// moduli returns 0, for exact values, and each number of which the values may be remainders.
func (s *search) moduli() []int64 {
	all, candidates, largest := []int64{0}, contestPrimes, s.pair[0]
	if s.modulus != 0 {
		candidates = []int64{s.modulus}
	}
	for _, m := range candidates {
		// Unasked, a modulus is worth a try only if some value comes near it.
		if !s.truth && s.table.Exact == nil && s.pair[1] >= 0 && largest < m && (s.modulus != 0 || largest > m/100) {
			all = append(all, m)
		}
	}
	return all
}

// exact returns the value at an index, given its code.
func (d *data) exact(index []int64, code int64) *big.Rat {
	if t := d.table; t.Exact != nil {
		return t.Exact[sort.Search(len(t.Exact), func(i int) bool { return slices.Compare(t.Index(i), index) >= 0 })]
	}
	return big.NewRat(code, 1)
}

// counted returns the first values as the finders of counts want them.
func (d *data) counted(modulus int64) counts.Table {
	table := counts.Table{Shape: d.shape, Modulus: modulus}
	for index, code := range d.from(0) {
		if len(table.Points) == min(counts.MaxPoints, d.fittable()) {
			break
		}
		table.Points = append(table.Points, counts.Point{At: slices.Clone(index), Value: d.exact(index, code)})
	}
	return table
}

// tryCounts runs the finders of counts on a table of numbers.
func (s *search) tryCounts(ctx context.Context, effort int) {
	for _, modulus := range s.moduli() {
		if s.best != nil && (modulus != 0 && !s.best.reduced || effort > 0 && !(s.best.slow && s.best.fills()) || effort > 1) {
			return
		}
		judged := 0
		for found := range counts.Conjectures(work.New(ctx, countingUnits<<(2*effort)), s.counted(modulus), min(effort, counts.MaxDepth)) {
			c := &candidate{
				formula: find.Formula{Body: found.Law.Value, Funcs: found.Law.Funcs, Steps: found.Steps}, law: found.Law, counted: &found,
				cost: int(found.Bits/bitsPerNode) + 1, fitted: found.Fitted, reduced: modulus != 0 && s.modulus == 0,
			}
			s.judge(ctx, c)
			if judged++; judged == mostCounted || s.best != nil && (!s.best.slow || !s.best.fills()) {
				break
			}
		}
	}
}

// fills reports whether a law needs all the values before the one that it gives, as a closed form would not.
func (c *candidate) fills() bool {
	return slices.ContainsFunc(c.law.Funcs, func(f *law.Func) bool { return f.Memo == law.Filled })
}

// countPredictor reports whether a law of counts gives a value. Along a line, it must be asked for each index in turn.
func (s *search) countPredictor(c *candidate) (gives func(index []int64, code int64) bool, stop func()) {
	if body := *c.law.Value; body.Op == law.Recur && s.line != nil && s.table.Exact == nil {
		body.Int = c.law.Modulus
		next, stop := iter.Pull(body.Terms()) // far quicker than a jump to each
		for range c.fitted {
			next()
		}
		return func(_ []int64, code int64) bool {
			term, ok := next()
			return ok && term == code
		}, stop
	}
	evaluator, err := law.Compile(c.law)
	return func(index []int64, code int64) bool {
		if err != nil {
			return false
		}
		if value, ok := evaluator.Value(game.At(index...)); ok && s.table.Exact == nil {
			return value == code
		}
		value := evaluator.Fraction(game.At(index...))
		return value != nil && value.Cmp(s.exact(index, code)) == 0
	}, func() {}
}

// modulo returns a law of numbers with its values reduced, unless the modulus is 0. One that divides by what may
// well be a multiple of the modulus is worked out exactly first, if its values are whole.
func (s *search) modulo(l *law.Law) *law.Law {
	const seldomMet = 1 << 24 // a larger prime is beyond the tables of factorials
	if s.modulus == 0 || l.Modulus != 0 {
		return l
	}
	reduced, divides := *l, false
	l.Walk(func(n *law.Node) { divides = divides || n.Op == law.Over && n.Args[1].Op != law.Const })
	reduced.Modulus = s.modulus
	_, err := law.Compile(&reduced)
	whole := !slices.ContainsFunc(s.table.Exact, func(value *big.Rat) bool { return !value.IsInt() })
	if whole && (err != nil || divides && (s.modulus < seldomMet || !arith.IsPrime(uint64(s.modulus)))) {
		reduced.Value, reduced.Modulus = law.Apply(law.Mod, l.Value, law.Int(s.modulus)), 0
	}
	return &reduced
}

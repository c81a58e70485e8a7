package counts

import (
	"iter"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

// The finders try too many terms to compile each, and their terms may read the table. So sums and products are worked
// out here, and only what is left by package law.

// The units that one term takes at one point: worked out here, by package law with each step there, and to
// compile it for that.
const unitsPerTerm, unitsPerCall, unitsPerStep, unitsToCompile = 15, 100, 4, 10_000

// integer returns the value of plain arithmetic on the numbers of a point, if every step fits 64 bits.
func integer(n *law.Node, p *point) (int64, bool) {
	switch n.Op {
	case law.Const:
		return n.Int, true
	case law.Var:
		for axis, name := range names {
			if name == n.Name {
				return p[axis], true
			}
		}
	case law.If:
		return integer(branch(n, p), p)
	case law.Lookup:
		i, ok := integer(n.Args[0], p)
		return n.Table[min(max(i, 0), int64(len(n.Table)-1))], ok
	}
	if unary := law.Unary(n.Op); unary != nil {
		if a, ok := integer(n.Args[0], p); ok {
			return unary(a)
		}
	} else if binary := law.Binary(n.Op); binary != nil {
		a, okA := integer(n.Args[0], p)
		if b, okB := integer(n.Args[1], p); okA && okB {
			return binary(a, b)
		}
	}
	return 0, false
}

func holds(condition *law.Node, p *point) bool {
	switch condition.Op {
	case law.And:
		return holds(condition.Args[0], p) && holds(condition.Args[1], p)
	case law.Or:
		return holds(condition.Args[0], p) || holds(condition.Args[1], p)
	}
	a, _ := integer(condition.Args[0], p)
	b, _ := integer(condition.Args[1], p)
	if a == b {
		return condition.Op == law.Eq || condition.Op == law.Le
	}
	return condition.Op == law.Ne || a < b && condition.Op != law.Eq
}

func branch(choice *law.Node, p *point) *law.Node {
	if holds(choice.Args[0], p) {
		return choice.Args[1]
	}
	return choice.Args[2]
}

// A reader works out the terms of a relation at one point, where only earlier values of the table may be read.
type reader struct {
	*table
	at  point
	own *int64 // the value at that point itself, where it is being solved for
}

func (t *table) residue(n *law.Node, p point) (int64, bool) {
	r := reader{table: t, at: p}
	return r.residue(n, &p)
}

// read returns the value that a call of self means. Beyond the low edges and the diagonal of a grid, that is 0.
func (r *reader) read(q point) (int64, bool) {
	switch {
	case q == r.at && r.own != nil:
		return *r.own, true
	case r.arity == 2 && (q[0] < r.low[0] || q[1] < r.low[1] || int64(r.triangle)*(q[1]-q[0]) > 0):
		return 0, true
	}
	value, known := r.value(q)
	return value, known && q[0] <= r.at[0] && q[1] <= r.at[1] && q != r.at
}

// outside returns the condition under which a relation of a grid reads 0.
func (t *table) outside() *law.Node {
	return expr([]string{"n < A or k < B or k < n", "n < A or k < B", "n < A or k < B or n < k"}[t.triangle+1], t.low[0], t.low[1])
}

func (r *reader) residue(n *law.Node, p *point) (int64, bool) {
	switch {
	case n.Op == law.Add || n.Op == law.Sub || n.Op == law.Mul || n.Op == law.Over:
		a, okA := r.residue(n.Args[0], p)
		b, okB := r.residue(n.Args[1], p)
		value, ok := r.combine(n.Op, a, b)
		return value, ok && okA && okB
	case n.Op == law.Pow:
		base, okBase := r.residue(n.Args[0], p)
		exponent, okExponent := integer(n.Args[1], p)
		value, ok := r.pow(base, exponent)
		return value, ok && okBase && okExponent
	case n.Op == law.If:
		return r.residue(branch(n, p), p)
	case n.Op == law.Call && n.Name == self:
		q := r.at
		for axis, arg := range n.Args {
			q[axis], _ = integer(arg, p)
		}
		return r.read(q)
	case n.Op == law.SumOf && isRecursive(n):
		return r.sum(n.Args[0], *p)
	}
	if value, ok := integer(n, p); ok {
		return r.of(value), true
	}
	if r.compiled[n] == nil {
		r.compiled[n] = r.compile(n)
	}
	return r.compiled[n](*p)
}

func (r ring) combine(op law.Op, a, b int64) (int64, bool) {
	switch op {
	case law.Add:
		return r.add(a, b), true
	case law.Sub:
		return r.sub(a, b), true
	case law.Mul:
		return r.mul(a, b), true
	case law.BitXor:
		return r.of(a ^ b), r.exact()
	}
	return r.over(a, b)
}

func (r *reader) sum(items *law.Node, p point) (total int64, ok bool) {
	const longest = 300 // the first values will do for a relation that reads them all
	from, _ := integer(items.Args[0].Args[0], &p)
	end, _ := integer(items.Args[0].Args[1], &p)
	if end-from > longest {
		return 0, false
	}
	r.budget.Spend(max(end-from, 0) * unitsPerTerm)
	for p[MaxArity] = from; p[MaxArity] < end; p[MaxArity]++ {
		item, ok := r.residue(items.Args[1], &p)
		if !ok {
			return 0, false
		}
		total = r.add(total, item)
	}
	return total, true
}

// compile returns an expression that does not call self as a function, which keeps its results.
func (s *search) compile(n *law.Node) func(point) (int64, bool) {
	const none = -1
	l := &law.Law{Shape: game.Shape{Names: names}, Value: n, Funcs: s.calledBy(n), Modulus: s.modulus}
	evaluator, err := law.Compile(l)
	s.budget.Spend(unitsToCompile)
	workOut := func(p point) (int64, bool) {
		value := evaluator.Fraction(game.At(p[:]...))
		if s.budget.Spend(unitsPerCall); value == nil {
			return 0, false
		}
		s.budget.Spend(min(unitsPerStep*evaluator.Steps(), work.Millisecond) + unitsPerCall*int64(len(value.Num().Bits())))
		return s.ofRat(value)
	}
	results := map[point]int64{}
	return func(p point) (int64, bool) {
		if _, known := results[p]; !known {
			if results[p] = none; err != nil {
				return 0, false
			} else if value, ok := workOut(p); ok {
				results[p] = value
			}
		}
		return max(results[p], 0), results[p] != none
	}
}

// columns yields each atom that has a value at some points, with those values.
func (t *table) columns(atoms []atom, points []point) iter.Seq2[atom, []int64] {
	const farthestTabled = 150 // beyond that, the tables of the classic counts have too many digits
	far := slices.ContainsFunc(points, func(p point) bool { return slices.Max(p[:]) > farthestTabled })
	return func(yield func(atom, []int64) bool) {
		for _, a := range atoms {
			if far && slices.ContainsFunc(t.calledBy(a.Node), func(f *law.Func) bool { return f.Memo == law.Filled }) {
				continue
			}
			if column, ok := t.column(a.Node, points); ok && !yield(a, column) {
				return
			}
		}
	}
}

// column returns the values of a term at some points, if it has one at each.
func (t *table) column(term *law.Node, points []point) ([]int64, bool) {
	column := make([]int64, len(points))
	for i, p := range points {
		value, ok := t.residue(term, p)
		if column[i] = value; !ok {
			return nil, false
		}
	}
	return column, t.budget.Spend(int64(len(points))*unitsPerTerm) == nil
}

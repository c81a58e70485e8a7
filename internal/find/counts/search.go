package counts

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"maps"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// plainestBits is the length of a formula that may stand for any few values. A longer one must be shorter than they are.
	plainestBits = 10
	// plainBits is the length of a formula that is too short to be a patchwork.
	plainBits = 40
	// choiceBits is what it takes to say which of a handful of ways was taken.
	choiceBits = 3
	// slowBits is how much longer a formula may be than another, and still be preferred for reaching the limits.
	slowBits = 40
)

// A formula gives the values of a table from its numbers.
type formula struct {
	body     *law.Node
	bits     float64
	excepted float64 // those of the bits that list exceptions, on which no later value depends
	steps    []story.Step
	finder   int
	delay    float64
}

func (f formula) rank() float64 { return f.bits + f.delay }

// told returns a formula that is made of some parts, by one more choice and one more step.
func told(body *law.Node, step story.Step, parts ...formula) formula {
	f := formula{body: body, bits: choiceBits, steps: []story.Step{step}}
	for _, part := range parts {
		f.bits, f.excepted, f.steps = f.bits+part.bits, f.excepted+part.excepted, append(f.steps, part.steps...)
	}
	return f
}

// A finder returns formulas that give all the values of a table. It may reduce the table depth times more.
type finder struct {
	find func(t *table, depth int) []formula
	kind kind
}

type kind int

const (
	plain   kind = iota // it reduces nothing
	guarded             // it reduces only a table that passes a test, which is so rare that it costs no depth
	blind               // it reduces every table
)

// finders lists them all. Those whose laws are quicker to work out come first.
func finders() []finder {
	return []finder{
		{late(findPolynomial), plain}, {findCoordinates, guarded}, {direct(findProduct), plain},
		{late(findQuasiPolynomial), plain}, {direct(findRational), plain}, {direct(findInSteps), plain},
		{direct(findShortSum), plain}, {findCoefficients, guarded}, {late(findConstantRecurrence), plain}, {findSeparable, guarded},
		{findMultiplicative, guarded}, {findCofactor, guarded}, {direct(findDigitRecurrence), plain}, {findInverse, guarded},
		{direct(findPolynomialRecurrence), plain}, {direct(findGridRecurrence), plain},
		{findStepwise, blind}, {findCases, blind}, {findTransform, blind}, {findMultisets, blind},
	}
}

// direct returns a finder that tries for a relation at all the points, and then without those that may be exceptions.
func direct(find func(t *table, points []point) (formula, bool)) func(*table, int) []formula {
	return func(t *table, _ int) []formula { return t.within(t.margins(), find) }
}

// late is direct for the plainest relations, which may set in only far into the table that was given.
func late(find func(t *table, points []point) (formula, bool)) func(*table, int) []formula {
	return func(t *table, _ int) []formula {
		margins, length := t.margins(), min(int64(t.len()), mostExceptions)
		for _, margin := range [][]int64{{length / 2, length * 3 / 4}, {edgeRows}}[min(t.arity-1, 1)] {
			if t.root && margin > slices.Max(margins) {
				margins = append(margins, margin)
			}
		}
		return t.within(margins, find)
	}
}

// margins lists how far from the low edges exceptions may lie.
func (t *table) margins() []int64 {
	const long, widest = 24, 12
	switch {
	case t.arity == 1 && t.len() < long:
		return []int64{0, 1, 2, 3}
	case t.arity == 1:
		return []int64{0, min(int64(t.len())/5, widest)}
	case len(t.inner(2)) >= long:
		return []int64{1}
	}
	return []int64{0, 1}
}

// within runs a finder within each margin, until its formula saves much.
func (t *table) within(margins []int64, find func(*table, []point) (formula, bool)) (found []formula) {
	for _, margin := range margins {
		if points := t.inner(margin); len(points) > 0 && t.budget.Err() == nil {
			if f, ok := find(t, points); ok && f.bits < t.bits()/2 {
				return append(found, f)
			} else if ok {
				found = append(found, f)
			}
		}
	}
	return found
}

// A search is what the tables that derive from one source share.
type search struct {
	ring
	modulus  int64 // as a law states it
	budget   *work.Budget
	funcs    map[string]*law.Func
	compiled map[*law.Node]func(point) (int64, bool)
	found    map[attempt][]formula
	seed     maphash.Seed
}

// An attempt is one run of a finder.
type attempt struct {
	table         uint64
	finder, depth int
}

func newSearch(b *work.Budget, modulus int64) *search {
	return &search{
		ring: ringOf(modulus), modulus: modulus, budget: b, funcs: maps.Clone(helpers()), seed: maphash.MakeSeed(),
		compiled: map[*law.Node]func(point) (int64, bool){}, found: map[attempt][]formula{},
	}
}

func byLength(a, b formula) int { return cmp.Compare(a.rank(), b.rank()) }

// formulas returns those that take up to depth reductions, shortest first.
func (t *table) formulas(depth int) (found []formula) {
	for i := range finders() {
		if t.len() > 0 && !t.isContent(found) {
			found = append(found, t.foundBy(i, depth)...)
		}
	}
	slices.SortStableFunc(found, byLength)
	return found
}

// isContent reports whether the search may stop: the budget is spent, or a formula is short and plainly right.
func (t *table) isContent(found []formula) bool {
	return t.budget.Err() != nil || !t.thorough && slices.ContainsFunc(found, func(f formula) bool {
		return f.rank() <= plainBits && t.bits() > 4*f.bits
	})
}

func (t *table) foundBy(number, depth int) []formula {
	f := finders()[number]
	switch {
	case f.kind == plain:
		depth = 0
	case f.kind == blind && depth == 0:
		return nil
	case f.kind == blind:
		depth--
	}
	key := attempt{t.digest(), number, depth}
	found, known := t.found[key]
	if !known {
		for _, formula := range f.find(t, depth) {
			if formula.bits < t.longest() && (t.arity == 1 || formula.bits <= longestInGrid) {
				formula.finder, formula.delay = number, t.delayOf(formula)
				found = append(found, formula)
			}
		}
		t.found[key] = found
	}
	return found
}

// longest returns the bits of the longest formula that is worth keeping. That of the source has more values to explain.
func (t *table) longest() float64 {
	if t.root {
		return max(t.bits(), 2*plainestBits)
	}
	return max(t.bits(), plainestBits)
}

// delayOf returns the bits by which a formula that fills a table ranks lower: a few, or many where that is too large.
func (t *table) delayOf(f formula) (bits float64) {
	law.Walk(f.body, func(n *law.Node) {
		if (n.Op == law.Factorial || n.Op == law.Comb) && n.Uses(names[MaxArity]) == 0 && t.greatest(n.Args[0]) > MaxCells {
			bits = slowBits
		}
	})
	for _, fn := range t.calledBy(f.body) {
		cells := float64(slices.Max(t.limit[:]))
		if len(fn.Params) == 2 {
			cells = float64(t.limit[0]) * float64(t.limit[1])
		}
		if fn.Memo == law.Filled && cells > MaxCells/4 {
			return slowBits
		} else if fn.Memo == law.Filled {
			bits = max(bits, choiceBits)
		}
	}
	return bits
}

func (t *table) digest() uint64 {
	var hash maphash.Hash
	hash.SetSeed(t.seed)
	for i, p := range t.points {
		p[MaxArity] = t.values[i]
		maphash.WriteComparable(&hash, p)
	}
	maphash.WriteComparable(&hash, t.limit)
	return hash.Sum64() + uint64(t.arity)
}

// best returns the shortest formula of a part. It reduces the part further only while no formula saves much.
func (t *table) best(depth int) (formula, bool) {
	var found []formula
	for level := 0; level <= depth && (len(found) == 0 || 2*found[0].bits > t.bits()+plainestBits); level++ {
		found = t.formulas(level)
	}
	if len(found) == 0 {
		return formula{}, false
	}
	return t.quickened(found[0]), true
}

// define makes body a function, in which a call of self is one of that function, and returns a way to call it.
func (s *search) define(params []string, body *law.Node, memo law.Memo) func(args ...*law.Node) *law.Node {
	name := fmt.Sprint("#", len(s.funcs))
	call := func(args ...*law.Node) *law.Node { return law.Called(name, args...) }
	s.funcs[name] = &law.Func{Name: name, Params: params, Body: withCalls(body, self, call), Memo: memo}
	return call
}

// function returns a way to apply a formula to other numbers. A long one is stated only once.
func (t *table) function(f formula) func(args ...*law.Node) *law.Node {
	const longestInline = 9
	if f.body.Size() > longestInline {
		return t.define(names[:t.arity], f.body, law.Afresh)
	}
	return func(args ...*law.Node) *law.Node { return at(f.body, args...) }
}

// calledBy returns the functions that n needs, in the order in which a reader meets them.
func (s *search) calledBy(n *law.Node) (funcs []*law.Func) {
	var visit func(*law.Node)
	visit = func(n *law.Node) {
		if f := s.funcs[n.Name]; n.Op == law.Call && f != nil && !slices.Contains(funcs, f) {
			funcs = append(funcs, f)
			law.Walk(f.Body, visit)
		}
	}
	law.Walk(n, visit)
	return funcs
}

// lawOf returns a formula in the names of a shape, with its functions called f, g, h and so on.
func (s *search) lawOf(f formula, shape game.Shape) *law.Law {
	var numbers []*law.Node
	for _, name := range shape.Names {
		numbers = append(numbers, law.Variable(name))
	}
	l := &law.Law{Shape: shape, Value: at(f.body, numbers...), Funcs: s.calledBy(f.body), Plain: true, Modulus: s.modulus}
	count := 0
	for i, fn := range l.Funcs {
		if fn.Name[0] != '#' {
			continue
		}
		name := fmt.Sprint("f", count)
		if letters := "fgh"; count < len(letters) && !slices.Contains(shape.Names, letters[count:count+1]) {
			name = letters[count : count+1]
		}
		call := func(args ...*law.Node) *law.Node { return law.Called(name, args...) }
		l = l.Map(func(n *law.Node) *law.Node { return withCalls(n, fn.Name, call) })
		l.Funcs[i].Name = name
		count++
	}
	return l.Simplified()
}

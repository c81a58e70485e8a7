package find

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

// boardsPerKey is how many boards, on average, must share the values of some traits before those are taken to
// settle who wins. Traits that tell nearly all boards apart settle anything.
const boardsPerKey = 4

// longestBoardLaw bounds the nodes of a formula over traits. Traits are so many that some longer one fits any sample.
const longestBoardLaw = 40

// Glance is the effort below 0, at which a TraitTable looks only for one or two traits that settle the value.
const Glance = -1

// traitEfforts gives, for each effort, the most traits in a set and how many sets of each size are followed.
var traitEfforts = [MaxEffort + 1]struct{ size, sets int }{{2, 2}, {3, 2}, {4, 2}, {4, 3}}

// A TraitTable holds the traits of some boards, so that many searches can share them.
type TraitTable struct {
	shape      game.Shape
	traits     []Trait
	funcs      []*law.Func
	evaluators []func(game.Position) (int64, bool)
	boards     []game.Position
	rows       [][]int64
}

// NewTraitTable returns a table without boards. The traits may call the given functions.
func NewTraitTable(shape game.Shape, traits []Trait, funcs []*law.Func) *TraitTable {
	t := &TraitTable{shape: shape, traits: traits, funcs: funcs}
	for _, trait := range traits {
		t.evaluators = append(t.evaluators, evaluator(Formula{Body: trait.Node, Funcs: funcs}, shape, false))
	}
	return t
}

// Add takes in one more board.
func (t *TraitTable) Add(p game.Position) {
	row := make([]int64, len(t.traits))
	for i, value := range t.evaluators {
		row[i], _ = value(p)
	}
	p.Items = slices.Clone(p.Items)
	t.boards, t.rows = append(t.boards, p), append(t.rows, row)
}

// Propose returns formulas over the traits that give the values, one for each board in order, shortest first.
func (t *TraitTable) Propose(budget *work.Budget, values []int64, truth bool, hints []int64, effort int) []Formula {
	src, boards := &Source{Truth: truth, Hints: hints}, &Source{Shape: t.shape, Truth: truth, Hints: hints}
	var atoms []Atom
	for _, trait := range t.traits {
		src.Shape.Names = append(src.Shape.Names, trait.Name)
		atoms = append(atoms, Atom{Formula: Formula{Body: law.Variable(trait.Name)}, Price: trait.Price})
	}
	for i, value := range values {
		if value != Missing {
			src.samples = append(src.samples, Sample{game.At(t.rows[i]...), value})
			boards.samples = append(boards.samples, Sample{t.boards[i], value})
		}
	}
	if value, ok := src.constant(); ok {
		return []Formula{{Body: src.literal(value)}}
	}
	found := throughSettlingSets(budget, src, atoms, max(effort, 0))
	if effort != Glance && (len(found) == 0 || found[0].Cost() > obviousCost) {
		found = append(found, Expression(budget, src, atoms, effort)...)
	}
	for i := range found {
		found[i] = t.defined(found[i])
	}
	if effort != Glance {
		limits := game.Shape{Max: t.shape.Max, Count: int(t.shape.Max[0]), Ordered: true}
		found = append(found, throughLists(budget, boards, boardLists(t.shape), limits, max(effort-1, 0))...)
	}
	found = slices.DeleteFunc(found, func(f Formula) bool { return f.Cost() > longestBoardLaw })
	slices.SortStableFunc(found, func(a, b Formula) int { return cmp.Compare(a.Cost(), b.Cost()) })
	return found
}

// defined binds the traits that a formula names.
func (t *TraitTable) defined(part Formula) Formula {
	f, price := Formula{Funcs: t.funcs}, part.Cost()
	f.Body = f.Include(part, nil)
	for _, trait := range slices.Backward(t.traits) {
		if f.Body.Uses(trait.Name) > 0 {
			f.Body, price = law.Bind(law.Let, trait.Name, trait.Node, f.Body), price+trait.Price-1
		}
	}
	f = f.simplified()
	f.generated += f.Cost() - price // a trait is one idea, however many nodes it takes to write
	return f
}

// throughSettlingSets finds a few traits that settle the value, and hands those to the finders for numbers.
func throughSettlingSets(budget *work.Budget, src *Source, atoms []Atom, effort int) (found []Formula) {
	const slack = 20 // nodes, for a law of traits that take few values
	s := newSettler(src)
	for size := 1; size <= traitEfforts[effort].size && len(found) == 0; size++ {
		s.best = ranking[[]int]{size: traitEfforts[effort].sets}
		s.extend(budget, nil, make([]uint64, len(s.values)), size, atoms)
		for _, c := range s.best.choices {
			s.settling = append(s.settling, c.choice)
			few := src.onAxes(c.choice)
			if f, ok := shortest(budget, few, min(effort, 2)); ok && f.Cost() <= slack+few.Len()/2 {
				said := story.Say("who wins depends only on %s", strings.Join(few.Shape.Names, ", "))
				f.Steps, f.Period, f.Preperiod = []story.Step{story.Tell(story.Say("Traits"), said)}, 0, 0
				found = append(found, f)
			}
		}
	}
	return found
}

// onAxes returns s as a function of some of its numbers, which settle it.
func (s *Source) onAxes(axes []int) *Source {
	samples, _ := s.merged(func(items []int64) (kept []int64) {
		for _, axis := range axes {
			kept = append(kept, items[axis])
		}
		return kept
	})
	slices.SortStableFunc(samples, func(a, b Sample) int { return int(slices.Max(a.Items) - slices.Max(b.Items)) })
	var shape game.Shape
	for i, axis := range axes {
		low, high := int64(0), int64(1)
		for _, sample := range samples {
			if low = min(low, sample.Items[i]); sample.Items[i] > 1 {
				high = unbounded
			}
		}
		shape.Names = append(shape.Names, s.Shape.Names[axis])
		shape.Min, shape.Max = append(shape.Min, low), append(shape.Max, high)
	}
	return s.derive(shape, s.Truth, samples)
}

// A settler looks through the sets of axes of a source for those that settle its value.
type settler struct {
	axes     []int      // those that vary, and differ from the ones before
	columns  [][]uint64 // for each of them, a hash of its value in each sample; the samples are shuffled
	values   []int64
	slots    []settlerSlot
	round    int
	settling [][]int // sets already followed, which larger ones need not hold
	best     ranking[[]int]
}

type settlerSlot struct {
	key   uint64
	value int64
	round int
}

func newSettler(src *Source) *settler {
	order := rand.New(rand.NewPCG(1, 2)).Perm(len(src.samples))
	s, seen := &settler{slots: make([]settlerSlot, 2*len(order)+1)}, map[uint64]bool{}
	for _, i := range order {
		s.values = append(s.values, src.samples[i].Value)
	}
	for axis := range src.arity() {
		var column []uint64
		var raw []int64
		for _, i := range order {
			x := src.samples[i].Items[axis]
			raw, column = append(raw, x), append(column, hashOf([]int64{int64(axis), x, 1}))
		}
		if len(raw) > 0 && slices.Min(raw) < slices.Max(raw) && !seen[hashOf(raw)] {
			s.axes, s.columns, seen[hashOf(raw)] = append(s.axes, axis), append(s.columns, column), true
		}
	}
	return s
}

// extend tries the sets of a size that start with some axes, whose hashes add up to keys.
func (s *settler) extend(budget *work.Budget, set []int, keys []uint64, size int, atoms []Atom) {
	next := make([]uint64, len(keys))
	for i, axis := range s.axes {
		grown := append(slices.Clip(set), axis)
		holdsOne := slices.ContainsFunc(s.settling, func(other []int) bool {
			return !slices.ContainsFunc(other, func(a int) bool { return !slices.Contains(grown, a) })
		})
		switch {
		case len(set) > 0 && axis <= set[len(set)-1] || holdsOne || budget.Err() != nil:
		case len(grown) < size:
			for j, key := range keys {
				next[j] = key + s.columns[i][j]
			}
			s.extend(budget, grown, next, size, atoms)
		default:
			if distinct, ok := s.settles(keys, s.columns[i]); ok {
				for _, axis := range grown {
					distinct += distinct * atoms[axis].Price / 2
				}
				s.best.offer(grown, -float64(distinct))
			}
		}
	}
}

// settles reports whether samples with the same sum of two hashes have the same value, and counts the sums.
func (s *settler) settles(keys, more []uint64) (distinct int, ok bool) {
	s.round++
	for j, value := range s.values {
		key := keys[j] + more[j]
		at := int((key >> 32) * uint64(len(s.slots)) >> 32)
		for s.slots[at].round == s.round && s.slots[at].key != key {
			at = (at + 1) % len(s.slots)
		}
		if slot := &s.slots[at]; slot.round != s.round {
			*slot = settlerSlot{key, value, s.round}
			distinct++
		} else if slot.value != value {
			return 0, false
		}
	}
	return distinct, distinct*boardsPerKey <= len(s.values)
}

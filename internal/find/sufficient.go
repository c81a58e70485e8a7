package find

import (
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// summarySamples is how many samples a set of features must settle before it meets the rest.
	summarySamples = 2000
	// samplesPerKey is how many samples, on average, must share the values of some features before those are taken to
	// settle the value. Features that tell nearly all positions apart settle anything.
	samplesPerKey = 4
	// tellingSamples is how many samples two features must agree on to count as one.
	tellingSamples = 200
	// dearestOfPiles keeps the many dear features of piles out of the sets.
	dearestOfPiles = 2
)

// summarySizes gives, for each effort, the most features in a set.
var summarySizes = [MaxEffort + 1]int{2, 3, 3, 4}

// findSummary finds the fewest features of piles or of a board that settle the value, and hands those to the finders
// for numbers.
func findSummary(budget *work.Budget, src *Source, effort int) (found []Formula) {
	atoms, inner := featuresOf(src), effort
	if src.Shape.Kind == game.Piles {
		atoms = slices.DeleteFunc(atoms, func(atom Atom) bool { return atom.Price > dearestOfPiles })
		inner = max(0, effort-1)
	}
	s := newSummariser(budget, src, atoms)
	for size := 1; size <= summarySizes[effort] && len(found) == 0; size++ {
		s.best = ranking[[]*column]{size: maxKeys}
		s.extend(nil, s.columns, size)
		for _, c := range s.best.choices {
			var keys []Atom
			for _, feature := range c.choice {
				keys = append(keys, feature.Atom)
			}
			s.followed = append(s.followed, c.choice)
			found = append(found, throughKeys(budget, src, keys, min(inner, MaxEffort-1))...)
		}
	}
	return found
}

// A summariser looks through the sets of some features for those that settle the value.
type summariser struct {
	budget   *work.Budget
	samples  []Sample // shuffled, so that most sets fail within the first few dozen
	columns  []*column
	followed [][]*column // larger sets need not hold these
	best     ranking[[]*column]

	slots []slot // a hash table that round empties at no cost
	round int
}

// A column holds a hash of a feature's value in each sample, as far as any set has needed it.
type column struct {
	Atom
	hashes []uint64
}

type slot struct {
	key   uint64
	value int64
	round int
}

func newSummariser(budget *work.Budget, src *Source, atoms []Atom) *summariser {
	s := &summariser{budget: budget, samples: src.fairShare(summarySamples), slots: make([]slot, 4*summarySamples)}
	seen := map[uint64]bool{}
	for _, atom := range atoms {
		atom.value = evaluator(atom.Formula, src.Shape, false)
		var values []int64
		for _, sample := range s.samples[:min(len(s.samples), tellingSamples)] {
			value, _ := atom.value(sample.Position)
			values = append(values, value)
		}
		if slices.Min(values) < slices.Max(values) && !seen[hashOf(values)] {
			s.columns, seen[hashOf(values)] = append(s.columns, &column{Atom: atom}), true
		}
	}
	return s
}

// fairShare returns about so many samples, shuffled, among which rare values have as large a share as they can.
// The last of the source are always there, since those are counterexamples.
func (s *Source) fairShare(count int) (samples []Sample) {
	const classes, last = 4, 50
	var counts [classes]int
	for _, sample := range s.samples {
		counts[min(uint64(sample.Value), classes-1)]++
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i, sample := range s.samples {
		if class := min(uint64(sample.Value), classes-1); random.IntN(counts[class]) < count/2 || i+last >= len(s.samples) {
			samples = append(samples, sample)
		}
	}
	random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
	return samples[:min(len(samples), 3*count/2)]
}

// extend tries the sets of a size that add some of the later columns to a set.
func (s *summariser) extend(set, later []*column, size int) {
	holds := func(other []*column) bool {
		return !slices.ContainsFunc(other, func(c *column) bool { return !slices.Contains(set, c) })
	}
	if slices.ContainsFunc(s.followed, holds) {
		return
	}
	for i := 0; i < len(later) && len(set) < size && s.budget.Err() == nil; i++ {
		s.extend(append(set, later[i]), later[i+1:], size)
	}
	if len(set) < size {
		return
	}
	if keys, ok := s.settles(set); ok {
		for _, c := range set {
			keys += keys * c.Price / 2
		}
		s.best.offer(slices.Clone(set), -float64(keys))
	}
}

// settles reports whether samples that agree on a set of features have the same value, and counts the different keys.
func (s *summariser) settles(set []*column) (keys int, ok bool) {
	s.round++
	defer func() { s.budget.Spend(int64(2 * keys)) }()
	for j, sample := range s.samples {
		var key uint64
		for _, c := range set {
			if j == len(c.hashes) {
				value, _ := c.value(sample.Position)
				c.hashes = append(c.hashes, hashOf([]int64{value, 1}))
				s.budget.Spend(unitsPerSample + 4*int64(len(sample.Items)))
			}
			key = 3*key + c.hashes[j]
		}
		at := int((key >> 32) * uint64(len(s.slots)) >> 32)
		for s.slots[at].round == s.round && s.slots[at].key != key {
			at = (at + 1) % len(s.slots)
		}
		if s.slots[at].round != s.round {
			s.slots[at] = slot{key, sample.Value, s.round}
			keys++
		}
		if s.slots[at].value != sample.Value || keys*samplesPerKey > len(s.samples) {
			return keys, false
		}
	}
	return keys, true
}

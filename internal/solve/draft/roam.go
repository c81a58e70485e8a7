package draft

import (
	"cmp"
	"slices"

	"github.com/dabiao/dabiao/internal/find/features"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// Of each litter of mutants, the most novel few go to the brute force.
	litterSize, askedPerLitter = 96, 24
	// mostTraits is how many of the plainest features tell cases apart, and traitCases how many cases choose them.
	mostTraits, traitCases = 150, 64
	// MostLabels is as many answers as win, lose and draw. Any more are taken for numbers.
	MostLabels = 3
	// foundingCases bounds the samples that are looked over at the start of a roam.
	foundingCases = 1000
	// unitsPerItem stands in for what those took, so that small ones have the first turns.
	unitsPerItem = 1000
)

// A roamer is a novelty search. Random cases are much alike, and a false law hides in the cases that are not: with
// three long runs, or two shared words. Each case gets marks from its features and from the law that is being
// checked, and mutants with the rarest marks become the parents of the next.
type roamer struct {
	*Explorer
	law     Quantities
	parents []parent
	labels  map[string]uint64
	counts  [1 << 18]uint8 // by the hash of a mark
}

type parent struct {
	problem.Case
	label uint64
	spent int64 // on it and its mutants
}

// A mutant has the label of its parent until the brute force has answered it.
type mutant struct {
	parent
	from          int
	traits, marks []uint64 // from features and from the law
	novelty       float64
}

// Roam adds up to so many cases that are unlike those in the table. The law may be nil.
func (e *Explorer) Roam(b *work.Budget, count int, law Quantities) {
	r := e.newRoamer(b, law)
	if r == nil {
		return
	}
	goal, each := len(e.Samples)+count, max(b.Left()/int64(count+1)*16, b.Left()/64)
	for litter := 0; len(e.Samples) < goal && litter*askedPerLitter < 3*count && b.Err() == nil && e.Err == nil; litter++ {
		mutants := r.breed(b)
		r.mark(b, mutants)
		byLaw := law != nil && litter%3 > 0
		for i := range mutants {
			mutants[i].novelty = r.novelty(&mutants[i], byLaw)
		}
		slices.SortStableFunc(mutants, func(x, y mutant) int { return cmp.Compare(y.novelty, x.novelty) })
		for _, m := range mutants[:min(len(mutants), askedPerLitter)] {
			share := b.Share(each)
			if s, ok := e.Try(share, m.Case, each); ok {
				m.label, m.spent = r.labelOf(s), share.Spent()
				r.adopt(m, r.novelty(&m, byLaw) >= 1)
			}
			r.parents[m.from].spent += share.Spent()
		}
	}
}

func (e *Explorer) newRoamer(b *work.Budget, law Quantities) *roamer {
	modest := slices.DeleteFunc(slices.Clone(e.Samples), func(s Sample) bool { return !IsModest(s.Case) })
	if len(modest) == 0 {
		return nil
	}
	r := &roamer{Explorer: e, law: law, labels: map[string]uint64{}}
	if input, ok := e.Input(b); ok && e.traits == nil && len(modest) >= traitCases {
		var cases []problem.Case
		for _, s := range Spaced(modest, traitCases) {
			cases = append(cases, s.Case)
		}
		features.Enumerate(b.Share(5*work.Millisecond), input, cases, func(f *features.Feature, _ features.Column) float64 {
			if !f.IsList && len(e.traits) < mostTraits {
				e.traits = append(e.traits, f)
			}
			return 0
		})
	}
	var known []mutant
	for _, s := range Spaced(modest, foundingCases) {
		items, _ := Measure(s.Values)
		known = append(known, mutant{parent: parent{s.Case, r.labelOf(s), int64(items) * unitsPerItem}})
	}
	r.mark(b, known)
	slices.SortStableFunc(known, func(x, y mutant) int { return cmp.Compare(x.spent, y.spent) })
	for _, m := range known {
		r.adopt(m, len(r.parents) == 0 || max(r.novelty(&m, false), r.novelty(&m, true)) >= 1)
	}
	return r
}

// Spaced returns at most so many items, evenly spaced.
func Spaced[T any](items []T, most int) (some []T) {
	count := min(len(items), most)
	for i := range count {
		some = append(some, items[i*len(items)/count])
	}
	return some
}

func (r *roamer) labelOf(s Sample) uint64 {
	answer := s.Answer.String()
	if _, met := r.labels[answer]; !met && len(r.labels) < MostLabels {
		r.labels[answer] = uint64(len(r.labels) + 1)
	}
	return r.labels[answer]
}

// breed makes a litter. Parents take turns by what has been spent on them, and each label has as many turns.
func (r *roamer) breed(b *work.Budget) (mutants []mutant) {
	const contestants, mostSteps = 12, 3
	for range litterSize {
		label, from := uint64(r.random.IntN(len(r.labels)+1)), r.random.IntN(len(r.parents))
		for range contestants {
			other := r.random.IntN(len(r.parents))
			if x, y := r.parents[other], r.parents[from]; x.label == y.label && x.spent < y.spent || x.label == label && y.label != label {
				from = other
			}
		}
		m, before := mutant{parent: r.parents[from], from: from}, b.Spent()
		for step := 0; step < mostSteps && (step == 0 || r.random.IntN(2) == 0); step++ {
			if next, err := r.Source.Mutate(b, m.Case); err == nil {
				m.Case = next
			}
		}
		if r.parents[from].spent += b.Spent() - before; IsModest(m.Case) && !r.Has(m.Case) {
			mutants = append(mutants, m)
		}
	}
	return mutants
}

// mark gives each mutant a mark for the value of every trait. From the law it gets one for every quantity together
// with the way that the law takes, and one for all the variables at once.
func (r *roamer) mark(b *work.Budget, mutants []mutant) {
	var cases []problem.Case
	for _, m := range mutants {
		cases = append(cases, m.Case)
	}
	batch := features.On(b, cases)
	for t, trait := range r.traits {
		for i, x := range batch.Column(trait).Items() {
			mutants[i].traits = append(mutants[i].traits, mixed(uint64(t), coarse(x)))
		}
	}
	if r.law == nil {
		return
	}
	variables, margins := r.law(b, cases)
	for i := range mutants {
		way, all := uint64(1), uint64(2)
		for _, margin := range margins {
			way = mixed(way, uint64(cmp.Compare(margin[i], 0)))
		}
		for q, column := range slices.Concat(variables, margins) {
			mutants[i].marks = append(mutants[i].marks, mixed(mixed(way, uint64(q)), coarse(column[i])))
			if q < len(variables) {
				all = mixed(all, coarse(column[i]))
			}
		}
		mutants[i].marks = append(mutants[i].marks, all)
	}
}

// coarse keeps a small number as it is, and of others only the sign, the parity and whether they are far off.
func coarse(x int64) uint64 {
	const small, near = 7, 15
	size := max(x, -x)
	if size > near {
		size = near + 1 + size&1
	} else if size > small {
		size = small + 1 + size&1
	}
	return uint64(size * int64(cmp.Compare(x, 0)))
}

func mixed(hash, x uint64) uint64 {
	hash = (hash*31 + x + 1) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}

func (r *roamer) count(mark, label uint64) *uint8 {
	return &r.counts[mixed(mark, label)%uint64(len(r.counts))]
}

// novelty is at least 1 for a mutant with a new mark.
func (r *roamer) novelty(m *mutant, byLaw bool) (novelty float64) {
	marks, label := m.traits, m.label
	if byLaw {
		marks, label = m.marks, 0
	}
	for _, mark := range marks {
		seen := 1 + float64(*r.count(mark, label))
		novelty += 1 / (seen * seen)
	}
	return novelty
}

// adopt counts the marks of a case that has been answered.
func (r *roamer) adopt(m mutant, asParent bool) {
	const most = 255
	add := func(marks []uint64, label uint64) {
		for _, mark := range marks {
			if count := r.count(mark, label); *count < most {
				*count++
			}
		}
	}
	add(m.traits, m.label)
	if add(m.marks, 0); asParent {
		r.parents = append(r.parents, m.parent)
	}
}

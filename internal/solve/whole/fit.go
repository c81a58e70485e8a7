package whole

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/find/decide"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// firstEffort finds the plainest laws. Each later try gets four times as much.
	firstEffort = 40 * work.Millisecond
	// plainLaw is the most that a law may cost at that effort, and lengthPerDoubling what twice the effort adds.
	// Long formulas fit by chance, so they count only once the search has gone deep enough to find a short one.
	plainLaw, lengthPerDoubling = 14, 5
	// mostRetries is how often a fit starts again with the rows that its formula got wrong.
	mostRetries = 5
	// nearlyRight is a formula that is wrong on less than one row in so many.
	nearlyRight = 40
)

// A fitter looks for the formula of one part, and keeps what it has learned between rounds.
type fitter struct {
	*Proposer
	*part
	found    *formula
	foundIn  int             // the round
	banned   []string        // the keys of features
	hard     map[rowKey]bool // the rows that some formula got wrong
	effort   int64           // of the last attempt
	dearest  int             // the longest formula that it allows
	cheapest []atom
	leads    []atom          // the atoms that seem to matter
	left     map[rowKey]bool // the rows that the best start of a formula does not settle
}

type rowKey struct{ sample, item int }

func (r row) key() rowKey { return rowKey{r.sample, r.item} }

// fit returns a formula that is right on every row, or nil.
func (f *fitter) fit(b *work.Budget, part *part) *formula {
	f.part = part
	if !slices.ContainsFunc(f.rows, func(r row) bool { return r.value != f.rows[0].value }) {
		f.workingRows()
		return &formula{List: decide.List{Rules: []decide.Rule{{Then: law.Int(f.rows[0].value)}}}, given: f.given}
	}
	longest := math.MaxInt
	standing := f.found
	if f.found = nil; standing != nil && !f.holds(b, standing) {
		f.leads, standing = slices.Clone(standing.atoms), nil
	} else if standing != nil && (standing.Cost <= plainLaw || f.foundIn == f.round) {
		f.found = standing
	} else if standing != nil {
		longest = standing.Cost - 1 // it was not believed in an earlier round, as a shorter one may be
	}
	for effort, last := max(firstEffort, f.effort/2), false; f.found == nil && !last && b.Err() == nil; effort *= 4 {
		if last = effort > b.Left()/3; last {
			effort = b.Left()
		}
		if effort < max(f.effort/4, firstEffort/2) {
			break
		}
		f.effort = effort
		f.dearest = min(longest, plainLaw+int(lengthPerDoubling*math.Log2(float64(effort)/float64(firstEffort))))
		if found := f.attempt(b.Share(effort)); found != nil && found.Cost <= longest {
			f.found = f.homelier(work.New(b.Context(), max(effort/8, 2*firstEffort)), found)
			f.found.given = maps.Clone(f.given)
		}
	}
	f.found, f.foundIn = cmp.Or(f.found, standing), f.round
	return f.found
}

// drop gives up a formula that no row refutes. Without its dearest atom it cannot be found again.
func (f *fitter) drop() {
	if f.found != nil && len(f.found.atoms) > 0 {
		dearest := slices.MaxFunc(f.found.atoms, func(a, b atom) int { return cmp.Compare(a.cost(), b.cost()) })
		if dearest.cost() > 1 {
			f.found, f.banned = nil, append(f.banned, dearest.Key())
			f.leads = slices.DeleteFunc(f.leads, f.isBanned)
		}
	}
}

func (f *fitter) isBanned(a atom) bool {
	return f.banned != nil && slices.Contains(f.banned, a.key())
}

// attempt searches all the plain features, then more deeply the few that settle the answer or that seem to matter.
func (f *fitter) attempt(b *work.Budget) *formula {
	effort := b.Left()
	plain, telling := f.gatherAtoms(b.Share(effort * 35 / 100))
	all := distinct(slices.Concat(plain, telling))
	share := b.Left() * 2 / 5
	if len(all) <= mostLeads {
		share = b.Left() * 2 / 3
	}
	found, partial := f.over(b.Share(share), anyStyle, all, atom.cost)
	if found == nil {
		f.leads = f.chooseLeads(b, plain, partial, telling)
		f.settled = f.summarize(b.Share(b.Left()/6), distinct(slices.Concat(f.leads, plain)))
		found = f.throughSummary(b.Share(b.Left()*2/3), f.settled)
	}
	if found == nil && len(all) > mostLeads {
		found, _ = f.over(b, anyStyle, f.leads, discounted)
	}
	if found != nil && found.Cost > plainLaw {
		found = f.shorter(b, found)
	}
	return found
}

// shorter returns a cheaper formula over the atoms of a long one, if there is one.
func (f *fitter) shorter(b *work.Budget, found *formula) *formula {
	f.dearest = found.Cost - 1
	other, _ := f.over(b, anyStyle, distinct(slices.Concat(f.numbers(), found.atoms)), asNumber)
	return cmp.Or(other, found)
}

// A style says what a formula may be made of.
type style int8

const (
	anyStyle style = iota
	homely
)

// The ways to charge for an atom, beside its cost. The cheaper it is, the deeper the terms that are built on it.
func asNumber(atom) int     { return 1 }
func discounted(a atom) int { return min(a.cost(), 2) }

// over fits a formula to some atoms. With none, it returns the atoms of the most promising start of one.
func (f *fitter) over(b *work.Budget, style style, atoms []atom, charge func(atom) int) (found *formula, partial []atom) {
	const keptAtoms = 150 // at each end: the plainest, and the most telling
	units := b.Left() * 3 / 4
	for retry := 0; retry < mostRetries && len(atoms) > 0 && units > 0 && b.Context().Err() == nil; retry++ {
		own := work.New(b.Context(), units)
		found, start := f.decide(own, style, atoms, charge)
		if b.Spend(own.Spent()); found == nil {
			return nil, distinct(slices.Concat(partial, start.atoms))
		}
		wrong := f.misfits(b, found)
		if wrong == 0 && found.Cost <= f.dearest {
			return found, nil
		}
		if partial = found.atoms; found.Cost > f.dearest {
			break
		}
		// A formula that is all but right lacks only a rare case, so it earns another try even with the budget spent.
		if units = max(b.Left()*3/4, truth(wrong*nearlyRight < len(f.rows))*units/2); len(atoms) > 2*keptAtoms {
			atoms = distinct(slices.Concat(atoms[:keptAtoms], partial, atoms[len(atoms)-keptAtoms:]))
		}
	}
	return nil, partial
}

// decide returns a formula that is right on the working rows, or else the most promising start of one.
func (f *fitter) decide(b *work.Budget, style style, atoms []atom, charge func(atom) int) (found, start *formula) {
	rows := f.workingRows()
	task := decide.Task{Labels: f.labels, Hints: f.input.Hints, Dearest: f.dearest, Homely: style == homely}
	for _, r := range rows {
		task.Target = append(task.Target, r.value)
	}
	for i, column := range f.columns(b, atoms, rows) {
		task.Atoms = append(task.Atoms, decide.Atom{Cost: charge(atoms[i]), Values: column, Nimber: atoms[i].isNimber()})
	}
	list, first := decide.Fit(b, task)
	if list.Rules != nil {
		return newFormula(list, atoms, charge), nil
	}
	if first.Rules != nil {
		f.noteLeft(rows, first)
	}
	return nil, newFormula(first.List, atoms, charge)
}

func (f *fitter) noteLeft(rows []row, start decide.Start) {
	f.left = map[rowKey]bool{}
	for _, i := range start.Left {
		f.left[rows[i].key()] = true
	}
}

// workingRows returns the rows for a search: the hard ones, the smallest, and a spread of each answer. Where rows
// are scarce it keeps most of them back, for a check to count.
func (f *fitter) workingRows() (rows []row) {
	const smallest, fewest, scarce, keptBack, shortCase = 64, 4, 12, 3, 36
	room := min(decide.MaxSamples, max(fewest, (len(f.rows)-scarce)/keptBack)+len(f.hard))
	byValue := map[int64][]row{}
	for i, r := range f.rows {
		if i < min(smallest, room-len(f.hard)) || len(rows) < decide.MaxSamples*2/3 && f.hard[r.key()] {
			rows = append(rows, r)
		} else if f.lengths[r.sample] > shortCase+f.lengths[0] {
			continue // it would teach no more than a short one, and cost more
		} else if f.labels {
			byValue[r.value] = append(byValue[r.value], r)
		} else {
			byValue[min(max(r.value, -1), 1)] = append(byValue[min(max(r.value, -1), 1)], r)
		}
	}
	classes := slices.SortedFunc(maps.Values(byValue), func(a, b []row) int {
		return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a[0].value, b[0].value))
	})
	for i, class := range classes {
		rows = append(rows, draft.Spaced(class, (room-len(rows))/(len(classes)-i))...)
	}
	// The search tells early that a test is impure if each word of a set has all kinds of rows.
	const golden = 2654435769
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(uint32(a.sample+1)*golden, uint32(b.sample+1)*golden) })
	for _, r := range rows {
		f.given[f.keys[r.sample]] = true
	}
	return rows
}

func (f *fitter) holds(b *work.Budget, found *formula) bool { return f.misfits(b, found) == 0 }

// misfits counts the rows on which a formula is wrong, and notes some of them.
func (f *fitter) misfits(b *work.Budget, found *formula) int {
	const mostNoted = 24
	columns := f.columns(b, found.atoms, f.rows)
	found.least = nil
	for _, column := range columns {
		found.least = append(found.least, slices.Min(column))
	}
	values, known := found.evaluate(b, found.Node(), columns, len(f.rows))
	var wrong []row
	for i, r := range f.rows {
		if !known[i] || values[i] != r.value {
			wrong = append(wrong, r)
		}
	}
	if f.hard == nil {
		f.hard = map[rowKey]bool{}
	}
	for _, r := range draft.Spaced(wrong, min(mostNoted, 1+len(f.rows)/mostNoted)) {
		f.hard[r.key()] = true
	}
	return len(wrong)
}

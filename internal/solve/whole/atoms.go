package whole

import (
	"cmp"
	"slices"

	"github.com/dabiao/dabiao/internal/find/features"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// probedRows tell features apart, and tell which are worth a place in the search.
	probedRows = 128
	// unitsPerPlain sets how many of the cheapest features are taken unseen: a parity may say nothing by itself.
	unitsPerPlain = work.Millisecond / 12
	// mostTelling is how many dearer ones are taken for what they say, and mostLeads how many get a deep search.
	mostTelling, mostLeads = 60, 14
)

// An atom is a number that a row has: a feature of its case, its own item of a list, or with no feature its place.
type atom struct{ *features.Feature }

func (a atom) cost() int {
	if a.Feature == nil {
		return 1
	}
	return a.Cost
}

func (a atom) isNimber() bool { return a.Feature != nil && a.IsNimber() }

func (a atom) key() string {
	if a.Feature == nil {
		return ""
	}
	return a.Key()
}

func (a atom) name() string {
	if a.Feature == nil {
		return "i"
	}
	return a.Name()
}

func distinct(atoms []atom) []atom {
	seen := map[string]bool{}
	return slices.DeleteFunc(atoms, func(a atom) bool {
		key := a.key()
		met := seen[key]
		seen[key] = true
		return met
	})
}

// gatherAtoms returns the cheapest atoms, and those that say most about the rows, the best first.
func (f *fitter) gatherAtoms(b *work.Budget) (plain, telling []atom) {
	type rated struct {
		atom
		score float64
	}
	rows := f.probeRows()
	cases, places := f.casesOf(rows)
	screen, room := f.newScreen(b, rows), max(int(b.Left()/unitsPerPlain), mostLeads)
	if f.items != nil {
		plain = []atom{{}}
	}
	var best []rated
	values, told := make([]int64, len(rows)), map[float64]bool{}
	features.Enumerate(b, f.input, cases, func(feature *features.Feature, column features.Column) float64 {
		if feature.IsList && !f.isAligned(column, cases) || f.isBanned(atom{feature}) {
			return 0
		}
		bits := screen.score(b, pick(values, feature, column, rows, places))
		score := bits - bitsPerCost*float64(feature.Cost)
		if len(plain) < room {
			plain = append(plain, atom{feature})
		}
		// Those that tell exactly as much mostly tell the same.
		if (len(best) < mostTelling || score > best[mostTelling-1].score) && !told[bits] {
			told[bits] = true
			at, _ := slices.BinarySearchFunc(best, score, func(r rated, score float64) int { return cmp.Or(cmp.Compare(score, r.score), -1) })
			best = slices.Insert(best, at, rated{atom{feature}, score})
			best = best[:min(len(best), mostTelling)]
		}
		return score
	})
	for _, r := range best {
		telling = append(telling, r.atom)
	}
	f.cheapest = plain
	return plain, telling
}

// probeRows picks some of the working rows, and of the hard ones more than their share.
func (f *fitter) probeRows() []row {
	var hard, easy []row
	for _, r := range f.workingRows() {
		if f.hard[r.key()] || f.left[r.key()] {
			hard = append(hard, r)
		} else {
			easy = append(easy, r)
		}
	}
	hard = draft.Spaced(hard, max(probedRows*2/3, probedRows-len(easy)))
	return append(hard, draft.Spaced(easy, probedRows-len(hard))...)
}

// isAligned reports whether a list has an item for each piece of the output.
func (f *fitter) isAligned(column features.Column, cases []problem.Case) bool {
	for i, c := range cases {
		if f.items == nil || len(column.At(i)) != f.items.count(c) {
			return false
		}
	}
	return true
}

// numbers returns the atoms that are numbers of the input.
func (f *fitter) numbers() []atom {
	return slices.DeleteFunc(slices.Clone(f.cheapest[:min(len(f.cheapest), mostLeads)]), func(a atom) bool { return a.cost() > 1 })
}

// chooseLeads returns the numbers of the input, the atoms of the best start of a formula, and the telling atoms that
// add most to those.
func (f *fitter) chooseLeads(b *work.Budget, plain, partial, telling []atom) []atom {
	const plainLeads = 60
	rows := f.workingRows()
	candidates := distinct(slices.Concat(telling, plain[:min(len(plain), plainLeads)]))
	leads := slices.Concat(f.numbers(), partial[:min(len(partial), mostLeads/2)], telling[:min(len(telling), 2)])
	columns := f.columns(b, candidates, rows)
	var chosen []atom
	for range mostLeads / 3 {
		screen, best, bestScore := f.screenGiven(b, rows, chosen, nil), -1, 0.0
		for i, column := range columns {
			if score := screen.score(b, column) - bitsPerCost*float64(candidates[i].cost()); score > bestScore {
				best, bestScore = i, score
			}
		}
		if best >= 0 {
			chosen = append(chosen, candidates[best])
		}
	}
	leads = distinct(slices.Concat(chosen, leads, telling))
	return leads[:min(len(leads), max(mostLeads, len(f.numbers())+len(chosen)))]
}

// casesOf returns the cases of some rows, and for each row the place of its case.
func (f *fitter) casesOf(rows []row) (cases []problem.Case, places []int) {
	for i, r := range rows {
		if i == 0 || r.sample != rows[i-1].sample {
			cases = append(cases, f.samples[r.sample].Case)
		}
		places = append(places, len(cases)-1)
	}
	return cases, places
}

// columns returns the values of each atom on some rows.
func (f *fitter) columns(b *work.Budget, atoms []atom, rows []row) (columns [][]int64) {
	cases, places := f.casesOf(rows)
	batch := features.On(b, cases)
	for _, a := range atoms {
		values := make([]int64, len(rows))
		if a.Feature != nil {
			pick(values, a.Feature, batch.Column(a.Feature), rows, places)
		}
		for i := 0; a.Feature == nil && i < len(rows); i++ {
			values[i] = int64(rows[i].item)
		}
		columns = append(columns, values)
	}
	return columns
}

// pick fills values with those of a feature on some rows.
func pick(values []int64, feature *features.Feature, column features.Column, rows []row, places []int) []int64 {
	for i, r := range rows {
		if !feature.IsList {
			values[i] = column.Items()[places[i]]
		} else if items := column.At(places[i]); r.item < len(items) {
			values[i] = items[r.item]
		}
	}
	return values
}

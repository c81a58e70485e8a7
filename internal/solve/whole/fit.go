package whole

import (
	"cmp"
	"maps"
	"slices"

	"github.com/dabiao/dabiao/internal/find/decide"
	"github.com/dabiao/dabiao/internal/find/features"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// firstEffort finds the plainest laws. Each later try gets four times as much.
	firstEffort = 40 * work.Millisecond
	// mostRetries is how often a fit starts again with the rows that its formula got wrong.
	mostRetries = 6
)

// An atom is a number that a row has: a feature of its case, its own item of a list, or with no feature its place.
type atom struct{ *features.Feature }

// A formula gives the values of a part.
type formula struct {
	decide.List
	funcs []*law.Func
	atoms map[int]atom
	least map[int]int64 // of each atom's values
	steps []story.Step
}

// A fitter looks for the formula of one part, and keeps what it has learned between rounds.
type fitter struct {
	*Proposer
	*part
	found  *formula
	hard   map[rowKey]bool // the rows that some formula got wrong
	effort int64           // with which the last formula was found
}

type rowKey struct {
	input string
	item  int
}

func (f *fitter) key(r row) rowKey { return rowKey{f.samples[r.sample].Key(), r.item} }

// fit returns a formula that is right on every row, or nil.
func (f *fitter) fit(b *work.Budget, part *part) *formula {
	f.part = part
	if !slices.ContainsFunc(f.rows, func(r row) bool { return r.value != f.rows[0].value }) {
		return &formula{List: decide.List{Rules: []decide.Rule{{Then: law.Int(f.rows[0].value)}}}}
	}
	if f.found != nil && f.holds(b, f.found) {
		return f.found
	}
	f.found = nil
	for effort := max(firstEffort, f.effort/4); f.found == nil && b.Err() == nil && b.Left() >= effort/4; effort *= 4 {
		if f.found = f.attempt(b, min(effort, b.Left()*2/3)); f.found != nil {
			f.effort = effort
		}
	}
	return f.found
}

// attempt searches all features at one effort, and then more deeply the few that seem to matter.
func (f *fitter) attempt(b *work.Budget, effort int64) *formula {
	var atoms []atom
	var promising []int
	for range mostRetries {
		rows := f.workingRows()
		var task decide.Task
		atoms, task = f.task(b.Share(effort/3), rows)
		list, partial := decide.Fit(b.Share(effort*2/3), task)
		if promising = partial; list.Rules == nil {
			break
		}
		if found := newFormula(list, atoms); f.holds(b, found) {
			return f.plainer(b.Share(effort/2), found)
		}
		promising = list.Atoms()
	}
	if b.Err() != nil {
		return nil
	}
	f.settled = f.summarize(b.Share(effort/4), atoms)
	if found := f.throughSummary(b.Share(effort), f.settled); found != nil {
		return found
	}
	var few []atom
	for _, i := range promising {
		few = append(few, atoms[i])
	}
	return f.within(b.Share(effort/3), few)
}

// plainer returns a cheaper formula over the atoms of a long one, if there is one. Most long ones fit by chance.
func (f *fitter) plainer(b *work.Budget, found *formula) *formula {
	const shortEnough = 14
	if found.Cost <= shortEnough {
		return found
	}
	var atoms []atom
	for _, i := range found.Atoms() {
		atoms = append(atoms, found.atoms[i])
	}
	if other := f.within(b, atoms); other != nil && other.Node().Size() < found.Node().Size() {
		return other
	}
	return found
}

// within fits a formula to a few atoms, as if each were a number of the input.
func (f *fitter) within(b *work.Budget, atoms []atom) *formula {
	for retry := 0; retry < mostRetries && len(atoms) > 0 && b.Err() == nil; retry++ {
		rows := f.workingRows()
		task := f.emptyTask(rows)
		for _, a := range atoms {
			task.Atoms = append(task.Atoms, decide.Atom{Cost: 1, Values: f.valuesOf(b, a, rows)})
		}
		list, _ := decide.Fit(b.Share(b.Left()*2/3), task)
		if list.Rules == nil {
			break
		}
		if found := newFormula(list, atoms); f.holds(b, found) {
			return found
		}
	}
	return nil
}

func newFormula(list decide.List, atoms []atom) *formula {
	f := &formula{List: list, atoms: map[int]atom{}, least: map[int]int64{}}
	for _, i := range list.Atoms() {
		f.atoms[i] = atoms[i]
	}
	return f
}

// workingRows returns as many rows as a search takes: the hard ones, the smallest, and a spread of each answer.
func (f *fitter) workingRows() (rows []row) {
	const smallest = 64
	byValue := map[int64][]row{}
	for i, r := range f.rows {
		if i < smallest || len(f.hard) > 0 && len(rows) < decide.MaxSamples/2 && f.hard[f.key(r)] {
			rows = append(rows, r)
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
		count := min(len(class), (decide.MaxSamples-len(rows))/(len(classes)-i))
		for j := range count {
			rows = append(rows, class[j*len(class)/count])
		}
	}
	// The search tells early that a test is impure if each word of a set has all kinds of rows.
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(uint32(a.sample+1)*2654435769, uint32(b.sample+1)*2654435769) })
	return rows
}

func (f *fitter) emptyTask(rows []row) decide.Task {
	task := decide.Task{Labels: f.labels, Hints: f.input.Hints}
	for _, r := range rows {
		task.Target = append(task.Target, r.value)
	}
	return task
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

// task enumerates the atoms of some rows.
func (f *fitter) task(b *work.Budget, rows []row) (atoms []atom, task decide.Task) {
	task = f.emptyTask(rows)
	cases, places := f.casesOf(rows)
	numbers, lists := features.Enumerate(b, f.input, cases)
	if f.items != nil {
		atoms, task.Atoms = []atom{{}}, []decide.Atom{{Cost: 1, Values: f.valuesOf(b, atom{}, rows)}}
		for _, list := range lists {
			aligned := true
			for i := 0; i < len(cases) && aligned; i++ {
				aligned = len(list.Column().At(i)) == f.items.count(cases[i])
			}
			if aligned {
				numbers = append(numbers, list)
			}
		}
		slices.SortStableFunc(numbers, func(a, b *features.Feature) int { return cmp.Compare(a.Cost, b.Cost) })
	}
	for _, feature := range numbers {
		atoms = append(atoms, atom{feature})
		task.Atoms = append(task.Atoms, decide.Atom{Cost: feature.Cost, Values: pick(feature, feature.Column(), rows, places)})
	}
	return atoms, task
}

func pick(feature *features.Feature, column features.Column, rows []row, places []int) []int64 {
	values := make([]int64, len(rows))
	for i, r := range rows {
		if items := column.At(places[i]); !feature.IsList {
			values[i] = items[0]
		} else if r.item < len(items) {
			values[i] = items[r.item]
		}
	}
	return values
}

func (f *fitter) valuesOf(b *work.Budget, a atom, rows []row) (values []int64) {
	const unitsPerRow = 6
	if a.Feature == nil {
		for _, r := range rows {
			values = append(values, int64(r.item))
		}
		return values
	}
	b.Spend(int64(len(rows) * unitsPerRow))
	cases, places := f.casesOf(rows)
	return pick(a.Feature, a.On(cases), rows, places)
}

// holds reports whether a formula is right on every row, and notes some where it is not.
func (f *fitter) holds(b *work.Budget, found *formula) bool {
	const mostNoted = 24
	var shape game.Shape
	var columns [][]int64
	for _, i := range found.Atoms() {
		columns = append(columns, f.valuesOf(b, found.atoms[i], f.rows))
		found.least[i] = slices.Min(columns[len(columns)-1])
		shape.Names = append(shape.Names, decide.Variable(i))
		shape.Min, shape.Max = append(shape.Min, found.least[i]), append(shape.Max, unbounded)
	}
	compiled, err := law.Compile(&law.Law{Shape: shape, Funcs: found.funcs, Value: found.Node()})
	if err != nil {
		return false
	}
	var wrong []row
	items := make([]int64, len(columns))
	for i, r := range f.rows {
		for j, column := range columns {
			items[j] = column[i]
		}
		if got, ok := compiled.Value(game.At(items...)); !ok || got != r.value {
			wrong = append(wrong, r)
		}
	}
	if f.hard == nil {
		f.hard = map[rowKey]bool{}
	}
	for i := range min(len(wrong), mostNoted) {
		f.hard[f.key(wrong[i*len(wrong)/min(len(wrong), mostNoted)])] = true
	}
	return len(wrong) == 0
}

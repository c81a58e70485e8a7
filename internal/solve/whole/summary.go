package whole

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/find/decide"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

// A summary is a few atoms such that no two rows agree on them and differ in their value.
type summary struct {
	atoms   []atom
	samples []find.Sample // one for each combination of the atoms' values, simplest first
	part    *part
}

// A partition divides the rows by the values of some atoms.
type partition struct {
	chosen []int
	cells  []uint64 // of each row
	bits   float64  // what it takes to state the values, cell by cell
	pure   bool
}

// summarize looks for a summary among the cheapest atoms, by beam search. It returns nil if there is none.
func (f *fitter) summarize(b *work.Budget, atoms []atom) *summary {
	const mostRows, mostAtoms, width, bitsPerCost = 1500, 4, 4, 6
	rows := draft.Spaced(f.rows, mostRows)
	atoms = atoms[:min(len(atoms), max(mostLeads, int(b.Left())/len(rows)/(width*mostAtoms)))]
	columns := f.columns(b, atoms, rows)
	var best *partition
	beam := []*partition{{cells: make([]uint64, len(rows))}}
	for range mostAtoms {
		var next []*partition
		for _, p := range beam {
			for i, column := range columns {
				if !slices.Contains(p.chosen, i) && b.Spend(int64(len(rows))) == nil {
					finer := p.refined(i, column, rows)
					for _, chosen := range finer.chosen {
						finer.bits += bitsPerCost * float64(atoms[chosen].cost())
					}
					next = append(next, finer)
				}
			}
		}
		slices.SortStableFunc(next, func(a, b *partition) int { return cmp.Compare(a.bits, b.bits) })
		if at := slices.IndexFunc(next, func(p *partition) bool { return p.pure }); at >= 0 && (best == nil || next[at].bits < best.bits) {
			best = next[at]
		}
		next = slices.CompactFunc(next, func(a, b *partition) bool { return math.Abs(a.bits-b.bits) < 1e-6 })
		next = slices.DeleteFunc(next, func(p *partition) bool { return p.pure })
		beam = next[:min(len(next), width)]
	}
	if best == nil {
		for field, t := range f.input.Types {
			if t.Kind == problem.List && !f.input.Ignored[field] {
				return nil
			}
		}
		return f.summaryBy(b, f.numbers())
	}
	var chosen []atom
	for _, i := range slices.Sorted(slices.Values(best.chosen)) {
		chosen = append(chosen, atoms[i])
	}
	return f.summaryBy(b, chosen)
}

// refined divides the cells by one more atom. It counts as pure only where enough rows share a cell to show that.
func (p *partition) refined(atom int, column []int64, rows []row) *partition {
	type cell struct {
		hash        uint64
		value       int64
		size, other int // other counts the rows whose value is not the first
	}
	const bitsPerCell = 2
	finer := &partition{chosen: append(slices.Clip(p.chosen), atom), cells: make([]uint64, len(rows)), pure: true}
	var places [1 << 12]uint16 // an open table of the cells, in which 0 is none
	cells := make([]cell, 1, len(rows)+1)
	for i, r := range rows {
		finer.cells[i] = (p.cells[i] ^ uint64(column[i]) + 1) * 0x9e3779b97f4a7c15
		finer.cells[i] ^= finer.cells[i] >> 29
		at := finer.cells[i] % uint64(len(places))
		for places[at] != 0 && cells[places[at]].hash != finer.cells[i] {
			at = (at + 1) % uint64(len(places))
		}
		if places[at] == 0 {
			places[at], cells = uint16(len(cells)), append(cells, cell{hash: finer.cells[i], value: r.value})
		}
		if c := &cells[places[at]]; r.value != c.value {
			c.size, c.other = c.size+1, c.other+1
		} else {
			c.size++
		}
	}
	for _, c := range cells[1:] {
		if finer.bits += bitsPerCell; c.other > 0 {
			share := float64(c.other) / float64(c.size)
			finer.bits -= float64(c.size) * (share*math.Log2(share) + (1-share)*math.Log2(1-share))
			finer.pure = false
		}
	}
	finer.pure = finer.pure && 3*len(cells) <= 2*len(rows)
	return finer
}

// summaryBy returns the summary of those atoms, or nil if they do not settle every row.
func (f *fitter) summaryBy(b *work.Budget, atoms []atom) *summary {
	if len(atoms) == 0 {
		return nil
	}
	s, values := &summary{atoms: atoms, part: f.part}, map[string]int64{}
	columns := f.columns(b, atoms, f.rows)
	for i, r := range f.rows {
		var at game.Position
		for _, column := range columns {
			at.Items = append(at.Items, column[i])
		}
		if value, met := values[at.String()]; !met {
			values[at.String()], s.samples = r.value, append(s.samples, find.Sample{Position: at, Value: r.value})
		} else if value != r.value {
			return nil
		}
	}
	slices.SortFunc(s.samples, func(a, b find.Sample) int {
		return cmp.Or(cmp.Compare(slices.Max(a.Items), slices.Max(b.Items)), slices.Compare(a.Items, b.Items))
	})
	return s
}

// throughSummary hands the table of a summary to the finders of numbers.
func (f *fitter) throughSummary(b *work.Budget, s *summary) *formula {
	const mostNumbers = 3
	if s == nil {
		return nil
	}
	if slices.ContainsFunc(s.atoms, func(a atom) bool { return a.cost() > 1 }) {
		f.dearest += plainLaw // with the atoms known to be the right ones, a long law is seldom chance
		found, _ := f.over(b.Share(b.Left()*3/4), anyStyle, s.atoms, asNumber)
		if f.dearest -= plainLaw; found != nil {
			return found
		}
	}
	var shape game.Shape
	variables := map[string]*law.Node{}
	for i, a := range s.atoms {
		least := slices.MinFunc(s.samples, func(x, y find.Sample) int { return cmp.Compare(x.Items[i], y.Items[i]) }).Items[i]
		name := a.name()
		if slices.Contains(shape.Names, name) {
			name += fmt.Sprint(i + 1)
		}
		shape.Names, shape.Min, shape.Max = append(shape.Names, name), append(shape.Min, least), append(shape.Max, unbounded)
		variables[name] = law.Variable(decide.Variable(i))
	}
	if len(s.atoms) > mostNumbers || slices.Min(shape.Min) < 0 {
		return nil
	}
	isTruth := f.labels && !slices.ContainsFunc(s.samples, func(s find.Sample) bool { return s.Value > 1 })
	source := find.NewSource(shape, isTruth, s.samples)
	source.Hints = f.input.Hints
	effort := 0
	for units := 20 * work.Millisecond * 8; units < b.Left() && effort < find.MaxEffort; units *= 8 {
		effort++
	}
	for _, proposed := range find.Propose(b, source, effort) {
		body := law.Substitute(proposed.Body, variables)
		rules := []decide.Rule{{Then: body}}
		if isTruth {
			rules = []decide.Rule{{When: body, Then: law.Int(1)}, {Then: law.Int(0)}}
		}
		found := newFormula(decide.List{Rules: rules, Cost: proposed.Cost()}, s.atoms, asNumber)
		if found.funcs, found.steps = proposed.Funcs, proposed.Steps; found.Cost <= f.dearest+plainLaw && f.holds(b, found) {
			for _, key := range f.keys {
				f.given[key] = true
			}
			return found
		}
	}
	return nil
}

package inputs

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
)

// These are the patterns in which an item depends on its place, or on earlier fields.

// number returns the integer of t that is nearest to n.
func number(t problem.Type, n int64) problem.Value { return clampInt(t, problem.Number(n)) }

// permutation shuffles consecutive integers.
func permutation(p *pen, item problem.Type) func([]problem.Value) {
	s := spanOf(item)
	return func(items []problem.Value) {
		for i := range items {
			items[i] = number(item, s.low+int64(i)%(s.high-s.low+1))
		}
		p.shuffle(items)
	}
}

func progression(p *pen, item problem.Type) func([]problem.Value) {
	s, unit := spanOf(item), p.style.IntN(2) == 0
	return func(items []problem.Value) {
		gaps := int64(max(len(items)-1, 1))
		step := p.chance.Int64N((s.high-s.low)/gaps + 1)
		if unit {
			step = 1
		}
		first := span{s.low, s.clamp(s.high - step*gaps)}.any(p.chance)
		for i := range items {
			items[i] = number(item, first+step*int64(i))
		}
	}
}

// parents gives each item at most its place, as in a tree that is read as a plain list.
func parents(p *pen, item problem.Type) func([]problem.Value) {
	parent, first := pick(p.style, treeShapes), spanOf(item).clamp(0)
	return func(items []problem.Value) {
		for i := range items {
			items[i] = number(item, first+int64(parent(p.chance, i+1, len(items)+1)))
		}
	}
}

// treeRows makes the first two columns the edges of a tree.
func treeRows(p *pen, row problem.Type) func([]problem.Value) {
	parent := pick(p.style, treeShapes)
	return filling(p, row, func(items []problem.Value) {
		if len(row.Of) < 2 || row.Of[0].Kind != problem.Int || row.Of[1].Kind != problem.Int {
			return
		}
		first := spanOf(row.Of[0]).clamp(0)
		for i, item := range items {
			cells := item.(starlark.Tuple)
			cells[0] = number(row.Of[0], first+int64(parent(p.chance, i+1, len(items)+1)))
			cells[1] = number(row.Of[1], first+int64(i+1))
			p.keepForm(row, cells)
		}
	})
}

// partition makes the items add up to an earlier field.
func partition(p *pen, item problem.Type) func([]problem.Value) {
	s := spanOf(item)
	return func(items []problem.Value) {
		left := s.any(p.chance)
		if len(p.earlier) > 0 {
			left = min(abs(sumOf(pick(p.chance, p.earlier))), widest/2)
		}
		for i := range items {
			share := left / int64(len(items)-i)
			if i < len(items)-1 {
				share = s.near(share, max(min(share-s.clamp(0), left-share), 0)).any(p.chance)
			}
			items[i], left = number(item, share), max(left-share, 0)
		}
		p.shuffle(items)
	}
}

// lastList returns the items of the last earlier field that has items of that kind.
func (p *pen) lastList(item problem.Type) []problem.Value {
	for _, v := range slices.Backward(p.earlier) {
		if starlark.Len(v) <= 0 {
			continue
		}
		if items := problem.Items(v); items[0].Type() == least(item).Type() {
			return items
		}
	}
	return nil
}

// echo repeats an earlier list: shuffled, or with one item changed.
func echo(p *pen, item problem.Type) func([]problem.Value) {
	shuffled, model := p.style.IntN(2) == 0, p.lastList(item)
	return filling(p, item, func(items []problem.Value) {
		spared := p.chance.IntN(len(items) + 1)
		for i := range min(len(items), len(model)) {
			if shuffled || i != spared {
				items[i] = p.fit(item, model[i])
			}
		}
		if shuffled {
			p.shuffle(items)
		}
	})
}

// complement takes the least integers that an earlier list has left.
func complement(p *pen, item problem.Type) func([]problem.Value) {
	used, s := map[int64]bool{}, spanOf(item)
	for _, v := range p.lastList(item) {
		used[problem.Clamp(v)] = true
	}
	return filling(p, item, func(items []problem.Value) {
		for i, n := 0, s.low; len(used) > 0 && i < len(items) && n <= s.high; n++ {
			if !used[n] {
				items[i], i = number(item, n), i+1
			}
		}
		p.shuffle(items)
	})
}

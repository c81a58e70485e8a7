package solve

import (
	"cmp"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

// A law of states is fitted to at most so many, which so many moves of search must value.
const mostStates, statesWork = 12_000, 600_000

// lawOfStates returns a law for the states of a game with a start function, if they are a few numbers and have one.
// With it, verify can hold a law of positions against the rules at any size. Each effort is tried once.
func (f *fitter) lawOfStates(budget *work.Budget, effort int) *law.Law {
	numbered, ok := f.game.(game.Numbered)
	if !ok || !f.spec.HasStart || f.whole != nil || f.states != nil || effort < f.statesEffort {
		return f.states
	}
	f.statesEffort = effort + 1
	known := f.statesInPlay(budget, numbered)
	shape := game.Shape{Names: numbered.StateNames()}
	if _, err := law.Compile(&law.Law{Shape: shape, Value: law.Int(0)}); err != nil || len(known) == 0 {
		return nil
	}
	for axis := range shape.Names {
		byAxis := func(a, b valued) int { return cmp.Compare(a.Items[axis], b.Items[axis]) }
		low, high := slices.MinFunc(known, byAxis).Items[axis], slices.MaxFunc(known, byAxis).Items[axis]
		if high-low > 2 { // otherwise it is a turn or the like, whose cases may be taken apart
			high = max(high, slices.Max(f.spec.Shape.Max))
		}
		shape.Min, shape.Max = append(shape.Min, low), append(shape.Max, high)
	}
	slices.SortStableFunc(known, func(a, b valued) int { return cmp.Compare(weight(a.Position), weight(b.Position)) })
	src := sourceOf(shape, each(known), f.target())
	src.Hints = f.spec.Constants
	if found := find.Propose(budget.Share(fitUnits[0]/2<<effort), src, effort); len(found) > 0 {
		f.states = found[0].Law(shape, !f.grundy)
	}
	return f.states
}

// statesInPlay returns the states that play reaches from the first positions, as numbers and with their values.
// It returns none where some state is not numbers, or has a value that this fitter's laws cannot give.
func (f *fitter) statesInPlay(budget *work.Budget, numbered game.Numbered) (known []valued) {
	var waiting []game.State
	seen, moves := map[string]bool{}, int64(0)
	add := func(parts []game.State) bool {
		for _, state := range parts {
			if key := keyOf(game.At(state...)); !seen[key] {
				seen[key], waiting = true, append(waiting, slices.Clone(state))
			}
		}
		moves++
		return moves < statesWork
	}
	defer func() { budget.Spend(moves * unitsPerSearchedMove) }()
	for p := range f.table.level(0) {
		start, _ := f.game.Start(p) // the table has met any mistake in the rules
		for add(start); len(waiting) > 0; waiting = waiting[1:] {
			before := f.search.Work()
			value, _ := f.search.SumWithin(budget.Context(), waiting[:1], statesWork)
			moves += f.search.Work() - before
			if value == game.Unknown || moves >= statesWork || len(known) == mostStates {
				return known
			}
			numbers, ok := numbered.Numbers(waiting[0])
			if !ok || f.target().of(value) == find.Missing {
				return nil
			}
			known = append(known, valued{game.At(slices.Clone(numbers)...), value})
			if _, err := f.game.Moves(budget.Context(), waiting[0], add); err != nil {
				return known
			}
		}
	}
	return known
}

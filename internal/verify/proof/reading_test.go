package proof

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/slow"
	"github.com/dabiao/dabiao/internal/verify/proof/bdd"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
	"github.com/dabiao/dabiao/internal/verify/proof/symbolic"
	"github.com/dabiao/dabiao/internal/verify/proof/words"
	"github.com/dabiao/dabiao/internal/work"
)

const mostListed = 40

// A reading is that of one game, with what it takes to list its moves.
type reading struct {
	*logic.Pool
	*words.Space
	symbolic.Reading
	state []term
}

func (r reading) at(t term, vars []term, values []int64) term {
	var constants []term
	for _, n := range values {
		constants = append(constants, r.Int(n))
	}
	return r.Substitute(t, vars, constants)
}

func (r reading) holds(t term, state []int64) bool {
	return r.Possible(bdd.True, r.at(t, r.state, state))
}

// movesFrom lists the parts that each move leaves. It stops where they are too many, or not known exactly.
func (r reading) movesFrom(state []int64) (moves [][][]int64) {
	for _, m := range r.Moves {
		guard := r.Where(r.at(m.Guard, r.state, state))
		for left := r.Space.And(guard.May, r.Range(m.Vars...)); left != bdd.False; {
			choice := r.Least(left, m.Vars)
			point := r.Point(m.Vars, choice)
			left = r.Minus(left, point)
			if len(moves) == mostListed || r.Minus(point, guard.Sure) != bdd.False {
				logic.Stop("the moves cannot be listed")
			}
			var parts [][]int64
			for _, part := range m.Parts {
				var items []int64
				for _, t := range part.State {
					items = append(items, r.valueOf(r.Substitute(r.at(t, r.state, state), m.Vars, choice)))
				}
				if r.holds(r.Substitute(part.Guard, m.Vars, choice), state) {
					parts = append(parts, items)
				}
			}
			moves = append(moves, parts)
		}
	}
	return moves
}

// valueOf settles a term that has no free variables, but may still quantify.
func (r reading) valueOf(t term) int64 {
	v := r.Var(t.Lo, t.Hi)
	set := r.Where(r.Eq(v, t))
	n, fits := r.Least(r.Space.And(r.Range(v), set.May), []term{v})[0].Int64()
	if !fits || set.Sure != set.May {
		logic.Stop("a number is out of reach")
	}
	return n
}

// expected returns what the reading says of a position: for piles, the moves of each beside those others that stay.
func (r reading) expected(position []int64, isPiles bool) (moves []string) {
	if !isPiles {
		for _, parts := range r.movesFrom(position) {
			moves = append(moves, spell(parts))
		}
		return moves
	}
	for i, x := range position {
		var others [][]int64
		for _, other := range slices.Delete(slices.Clone(position), i, i+1) {
			if r.holds(r.at(r.Drops, []term{r.Other}, []int64{other}), []int64{x}) {
				logic.Stop("a pile may be dropped")
			}
			others = append(others, []int64{other})
		}
		for _, parts := range r.movesFrom([]int64{x}) {
			moves = append(moves, spell(append(parts, others...)))
		}
	}
	return moves
}

func spell(parts [][]int64) string {
	return fmt.Sprint(slices.SortedFunc(slices.Values(parts), slices.Compare))
}

// compareReading reports how many positions it compared, and whether it met a fault.
func compareReading(t *testing.T, s sample, g game.Game, positions int) (compared int, faulty bool) {
	isPiles, random := g.Spec().Shape.Kind == game.Piles, generator{rand.New(rand.NewPCG(1, 2))}
	file, globals := g.(written).Source()
	p, huge := logic.NewPool(work.New(t.Context(), work.Second)), interval{new(big.Int), big.NewInt(1e17)}
	r := reading{Pool: p, Space: words.New(p, false), state: variables(p, []interval{huge, huge})}
	if isPiles {
		r.state = r.state[:1]
		r.Reading = symbolic.PileMoves(p, symbolic.File{File: file, Globals: globals}, r.state)
	} else {
		r.Reading = symbolic.Moves(p, symbolic.File{File: file, Globals: globals}, r.state, nil)
	}
	for range positions {
		position := make([]int64, 2)
		if isPiles {
			position = make([]int64, 1+random.IntN(3))
		}
		for i := range position {
			position[i] = among(random, random.Int64N(6), random.Int64N(14), random.Int64N(14), random.point(huge))
		}
		_ = logic.Try(func() {
			for state := range slices.Chunk(position, len(r.state)) {
				if slices.ContainsFunc(r.Faults, func(f symbolic.Fault) bool { return r.holds(f.Where, state) }) {
					faulty = true
					return
				}
			}
			want, wantEnding := r.expected(position, isPiles), game.PlayOn
			for ending, where := range r.Endings {
				if !isPiles && r.holds(where, position) {
					wantEnding = ending
				}
			}
			got, ending, err := interpreted(t, g, position)
			if _, tooLong := err.(*game.LimitError); tooLong || err != nil && strings.Contains(err.Error(), "limit") {
				return
			}
			got, want = slices.Compact(slices.Sorted(slices.Values(got))), slices.Compact(slices.Sorted(slices.Values(want)))
			compared++
			if err != nil || ending != wantEnding || !slices.Equal(got, want) {
				t.Errorf("%s\nfrom %v has %v, %v (%v), but is read as %v, %v", s.rules, position, got, ending, err, want, wantEnding)
			}
		})
	}
	return compared, faulty
}

func interpreted(t *testing.T, g game.Game, position []int64) (moves []string, ending game.Ending, err error) {
	start, _ := g.Start(game.At(position...))
	ending, err = g.Moves(t.Context(), start[0], func(states []game.State) bool {
		var parts [][]int64
		for _, state := range states {
			if g.Spec().Shape.Kind == game.Piles {
				parts = slices.AppendSeq(parts, slices.Chunk([]int64(state), 1))
			} else {
				parts = append(parts, state)
			}
		}
		moves = append(moves, spell(parts))
		return true
	})
	return moves, ending, err
}

func TestRulesAreReadAsTheyRun(t *testing.T) {
	const positions = 30
	for _, s := range samplesIn(t, "testdata/idioms.txt") {
		g, err := s.load(t)
		if err != nil {
			t.Fatal(err)
		}
		if compared, faulty := compareReading(t, s, g, positions); faulty || compared < positions/4 {
			t.Errorf("%s: %d positions were compared, and a fault was met: %v", s.name, compared, faulty)
		}
	}
}

func TestMutantsAreReadAsTheyRun(t *testing.T) {
	stride, tried, compared := 97, 0, 0
	if slow.Enabled {
		stride = 7
	}
	for _, s := range samplesIn(t, "testdata/idioms.txt") {
		for i, m := range mutantsOf(s) {
			if g, err := m.load(t); err == nil && i%stride == 0 {
				_ = logic.Try(func() {
					count, _ := compareReading(t, m, g, 8)
					tried, compared = tried+1, compared+count
				})
			}
		}
	}
	if t.Logf("%d mutants were compared at %d positions", tried, compared); compared < 2*tried || tried == 0 {
		t.Error("too few were compared to test anything")
	}
}

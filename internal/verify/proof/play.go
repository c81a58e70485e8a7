package proof

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/work"
)

// A sighting is what the rules did when they were run on one state.
type sighting struct {
	moves  [][][]int64 // the parts that each leaves, as the claim writes states
	ending game.Ending
	isAll  bool
}

// try runs the rules on a state. Of a long loop it takes the two ends and a few turns between.
func (s *system) try(state []int64, random *rand.Rand) sighting {
	const mostMoves, mostTurns, steps = 48, 24, 1 << 15
	seen := sighting{isAll: true}
	steer := func(turns int64, run func(int64) bool) {
		seen.isAll = seen.isAll && turns <= mostTurns
		if turns > mostTurns {
			_ = run(0) && run(turns-1) && run(random.Int64N(turns)) && run(random.Int64N(turns))
			return
		}
		for turn := int64(0); turn < turns && run(turn); {
			turn++
		}
	}
	visit := func(states []game.State) bool {
		parts, ok := s.partsOf(states)
		if ok && (len(s.others) == 0 || slices.Equal(pick(parts[0], s.others), pick(state, s.others))) {
			seen.moves = append(seen.moves, parts)
		}
		seen.isAll = seen.isAll && ok && len(seen.moves) < mostMoves
		return len(seen.moves) < mostMoves
	}
	var err error
	s.pool.Spend(s.rationed(steps, func() {
		seen.ending, err = s.game.MovesAmong(s.budget.Context(), s.stateOf(state), steer, visit)
	}))
	seen.isAll = s.finished(err) && seen.isAll
	return seen
}

// rationed lets the rules take so many steps within a call, and returns how many they took.
func (p *prover) rationed(steps int64, call func()) int64 {
	p.game.Ration(steps)
	call()
	return steps - max(p.game.Ration(work.Unlimited), 0)
}

// finished reports whether a run of the rules ended within its limits. By the proof, it can have made no mistake.
func (p *prover) finished(err error) bool {
	_, isLimit := errors.AsType[*game.LimitError](err)
	expect(err == nil || isLimit || p.budget.Err() != nil)
	return err == nil
}

func (s *system) stateOf(numbers []int64) (state game.State) {
	for i, n := range numbers {
		if s.spec.HasStart && s.opening.Truths[i] {
			state, n = append(state, builtin.Escape), builtin.Header(builtin.TagBool, int(n))
		}
		state = append(state, n)
	}
	return state
}

// partsOf undoes stateOf, and cuts lists of piles into rows. It fails where a number passes 64 bits.
func (s *system) partsOf(states []game.State) (parts [][]int64, ok bool) {
	for _, state := range states {
		numbers, fits := []int64(state), !slices.Contains(state, builtin.Escape)
		if s.spec.HasStart {
			numbers, fits = s.game.Numbers(state)
		}
		if !fits {
			return nil, false
		}
		expect(len(numbers)%len(s.state) == 0)
		parts = slices.AppendSeq(parts, slices.Chunk(slices.Clone(numbers), len(s.state)))
	}
	return parts, true
}

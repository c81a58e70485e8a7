package verify

import (
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

// fewValues is the most values that a trait can take and still be a habit of the rules, and no measure of size.
const fewValues = 4

// changesHabit bars a law that only search has confirmed, if play begins in another way at some far position than at
// any that was searched. Arithmetic can bring that about with no condition, as in most = 3 + popcount(n) * 2 // 63.
func (t *trial) changesHabit() (story.Phrase, bool) {
	const draws, units = 2000, 60 * work.Millisecond
	if _, numbered := t.game.(game.Numbered); !numbered || !t.spec.HasStart || t.local.total() > 0 {
		return story.Phrase{}, false
	}
	habits := map[int][]int64{}
	learn := func(p game.Position) {
		for i, trait := range t.traits(p) {
			if len(habits[i]) <= fewValues && !slices.Contains(habits[i], trait) {
				habits[i] = append(habits[i], trait)
			}
		}
	}
	for _, p := range slices.Concat(t.listed.kept, t.tried.kept) {
		if t.settled[hash(p)] {
			learn(p)
		}
	}
	for draw, within := 0, t.allowance(units); draw < draws && within(); draw++ {
		p := t.drawAtAnyScale(draw)
		for i, trait := range t.traits(p) {
			if known := habits[i]; len(known) == 0 || len(known) > fewValues || slices.Contains(known, trait) {
				continue
			}
			if !t.settle(p, unitsPerLook) {
				return story.Say("play begins in a new way at %s, which no search could reach", brief(p)), true
			}
			learn(p)
		}
	}
	return story.Phrase{}, false
}

// traits returns numbers that say how play begins at p: the items of the first state, and if its moves are few,
// their count and how much they change each item in all. It returns none where states are not numbers.
func (t *trial) traits(p game.Position) []int64 {
	const units = 500
	numbered, start := t.game.(game.Numbered), t.firstStates(p)
	if len(start) != 1 {
		return nil
	}
	first, ok := numbered.Numbers(start[0])
	if !ok {
		return nil
	}
	changes := make([]int64, len(first)+1)
	ending, complete := t.eachMove(start[0], units, func(parts []game.State) bool {
		changes[len(first)]++
		for _, part := range parts {
			next, _ := numbered.Numbers(part)
			for i := range next {
				changes[i] += next[i] - first[i]
			}
		}
		return true
	})
	if !complete {
		return first
	}
	return slices.Concat(first, changes, []int64{int64(ending)})
}

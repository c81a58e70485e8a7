package verify

import (
	"context"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

const (
	leastUnseen       = 12 // positions that the fit never saw
	leastOfEach       = 2  // of them that win, and that lose
	leastGrundyValues = 4
	limitDraws        = 240
	limitItems        = 1_500_000 // of all those draws
)

// A reach is how far some positions go: in each number, or in the size and the count of piles.
type reach []int64

func (r *reach) add(shape game.Shape, p game.Position) {
	sizes := p.Items
	if shape.Kind == game.Piles {
		sizes = []int64{slices.Max(p.Items), int64(len(p.Items))}
	}
	if shape.IsBoard() {
		sizes = []int64{int64(p.Rows()), int64(p.Cols)}
	}
	if *r == nil {
		*r = make(reach, len(sizes))
	}
	for i, size := range sizes {
		(*r)[i] = max((*r)[i], size, -size)
	}
}

func (r reach) at(i int) int64 {
	if r == nil {
		return 0
	}
	return r[i]
}

// A tally counts positions, and keeps their reach, for wins and for the other outcomes.
type tally struct {
	counts [2]int
	reach  [2]reach
}

func (t *tally) add(shape game.Shape, p game.Position, value game.Value) {
	t.counts[sideOf(value)]++
	t.reach[sideOf(value)].add(shape, p)
}

func sideOf(value game.Value) int {
	if value.Outcome() == game.Win {
		return 1
	}
	return 0
}

func (t *tally) total() int { return t.counts[0] + t.counts[1] }

// extents say how far the positions went. One move shows a win, while a loss takes all of them,
// so where the losses stopped far short, that is said too.
func (t *tally) extents(shape game.Shape) []story.Phrase {
	const farShort = 8
	far, short := make(reach, max(len(t.reach[0]), len(t.reach[1]))), false
	for i := range far {
		far[i] = max(t.reach[0].at(i), t.reach[1].at(i))
		short = short || t.counts[0] > 0 && t.reach[0].at(i) < far[i]/farShort
	}
	if short {
		return []story.Phrase{far.extent(shape), story.Say("  but for those that do not win, only"), t.reach[0].extent(shape)}
	}
	return []story.Phrase{far.extent(shape)}
}

func (r reach) extent(shape game.Shape) story.Phrase {
	if shape.IsBoard() {
		return boardExtent(shape, r[0], r[1])
	}
	if shape.Kind == game.Piles {
		return story.Say("  with up to %s piles, and piles of up to %s", r[1], r[0])
	}
	return story.Say("  out to %s", shape.Assign(r))
}

// verdict says whether a law that was not refuted has been tested enough.
func (t *trial) verdict(ctx context.Context) (Report, error) {
	lacking := func(said story.Phrase) (Report, error) {
		return Report{Grade: None, Evidence: []story.Phrase{said}}, ctx.Err()
	}
	others, wins := t.exact.counts[0]+t.local.counts[0], t.exact.counts[1]+t.local.counts[1]
	if others+wins < leastUnseen {
		return lacking(story.Say("too few new positions were within reach"))
	}
	// Losing positions are often rare, so a table without them shows nothing. The rules can: each win needs a move.
	// So can Grundy values that keep changing as the law says.
	if others < leastOfEach && t.local.counts[1] < leastUnseen && len(t.grundyValues) < leastGrundyValues {
		return lacking(story.Say("it says that all large positions win, which no table can show"))
	}
	var asked tally
	next, bound, items := t.draws(t.seed<<32), int64(0), 0
	for draw := 0; draw < limitDraws && ctx.Err() == nil; draw++ {
		p, ok := next(bound, draw)
		if !ok {
			continue
		}
		if items += len(p.Items); items > limitItems {
			bound = widestEndgame // only boards get here, and the largest have had their turn
		}
		value := t.claimed(p)
		if value == game.Unknown {
			return lacking(story.Say("it takes too long to work out at %s", p))
		}
		if !t.branches.confirmed(p) {
			return lacking(story.Say("no check reached its case for %s", p))
		}
		asked.add(t.spec.Shape, p, value)
	}
	for _, demand := range append(t.constantDemands(asked), t.changeDemands()...) {
		if err := t.pursue(ctx, demand); err != nil || len(t.refuted) > 0 {
			return Report{Grade: None, Refuted: t.refuted}, err
		}
		if !t.meets(demand) {
			return lacking(demand.unmet)
		}
	}
	return Report{Grade: Checked, Evidence: t.evidence(), Local: t.local.total() > 0}, ctx.Err()
}

func (t *trial) evidence() []story.Phrase {
	var lines []story.Phrase
	if n := t.exact.total(); n > 0 {
		lines = append(lines,
			story.Say("held on %s positions that the fit never saw, %s of them wins,", n, t.exact.counts[1]))
		lines = append(lines, t.exact.extents(t.spec.Shape)...)
	}
	if n := t.local.total(); n > 0 {
		lines = append(lines,
			story.Say("held against the rules, one move deep, at %s positions, %s of them wins,", n, t.local.counts[1]))
		lines = append(lines, t.local.extents(t.spec.Shape)...)
	}
	return append(lines, story.Say("Not proved beyond."))
}

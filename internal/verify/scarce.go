package verify

import (
	"slices"

	"github.com/dabiao/dabiao/internal/problem/aim"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// mostScarce is the most valid positions that count as few, and are remembered one by one.
const mostScarce = 100_000

// A census looks for valid positions beyond the table.
type census struct{ invalid, strangers int }

// byCensus returns the evidence for a law whose table seems to hold every valid position, however wide the limits are.
// The conditions of valid are then what must be covered, and no other position may pass them.
func (t *trial) byCensus() ([]story.Phrase, bool) {
	const draws = 3000
	if t.spec.AllValid || t.tabulated > mostScarce || t.watched == nil {
		return nil, false
	}
	t.census, t.coverage = &census{}, newCoverage()
	for _, p := range t.listed.kept {
		t.count(p, t.trace(p, unitsPerTrace))
	}
	for draw := 0; draw < draws && t.census.strangers == 0 && !t.over(); draw++ {
		bound := aim.Bound{Item: max(t.leastBound(), t.topBound()>>(draw%64)), Count: t.countFor(draw)}
		if p := t.aimed(func() game.Position { return t.aimer.Next(bound) }); t.admits(p) {
			t.count(p, t.trace(p, unitsPerTrace))
		}
	}
	if t.census.strangers == 0 {
		t.steer()
	}
	lacks := slices.ContainsFunc(t.recorder.Ways(), t.coverage.Lacks)
	return []story.Phrase{
		story.Say("the table holds every valid position that was found, %s in all", t.tabulated),
		story.Say("%s other positions, drawn and steered across the limits, were not valid", t.census.invalid),
		story.Say("Not proved beyond."),
	}, !lacks && t.census.strangers == 0 && !t.over()
}

// admits reports whether steering may go to p: if it is valid, or during a census, if it is within the limits.
func (t *trial) admits(p game.Position) bool {
	p = t.sorted(p)
	if t.census == nil || !t.spec.Shape.Contains(p) {
		return t.covers(p)
	}
	if key := hash(p); !t.settled[key] && t.covers(p) {
		t.census.strangers++
	} else if !t.settled[key] {
		t.settled[key] = true // the law holds there, since it says nothing
		t.census.invalid++
	}
	return true
}

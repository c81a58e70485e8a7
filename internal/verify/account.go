package verify

import (
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/cover"
	"github.com/dabiao/dabiao/internal/show/story"
)

// evidence says what a law that passed has held against.
func (t *trial) evidence() []story.Phrase {
	var lines []story.Phrase
	if n := t.exact.total(); n > 0 {
		lines = append(lines,
			story.Say("held on %s positions that the fit never saw, %s of them wins,", n, t.exact.counts[winning]))
		lines = append(lines, t.exact.extents(t.spec.Shape)...)
	}
	if n := t.local.total(); n > 0 {
		lines = append(lines,
			story.Say("held against the rules, one move deep, at %s positions, %s of them wins,", n, t.local.counts[winning]))
		lines = append(lines, t.local.extents(t.spec.Shape)...)
	}
	return append(append(lines, t.covered()...), story.Say("Not proved beyond."))
}

// AddPart adds the evidence for the law of one part to that of a law which is checked, before its last words.
func (r *Report) AddPart(part Report) {
	lines := append([]story.Phrase{story.Say("For one part:")}, part.Evidence...)
	if part.Grade == Checked {
		lines = lines[:len(lines)-1]
	}
	r.Evidence = slices.Insert(r.Evidence, len(r.Evidence)-1, lines...)
}

// covered says which ways through the rules the checks took, and names those that seem out of reach.
func (t *trial) covered() (lines []story.Phrase) {
	if t.coverage == nil {
		return nil
	}
	var taken int
	for _, w := range t.recorder.Ways() {
		_, confirmed := t.coverage.Count(w)
		switch {
		case w.Need != cover.Required:
		case confirmed > 0:
			taken++
		case t.coverage.OutOfReach(w):
			lines = append(lines, w.Never(), story.Say("  and none came any nearer to it, so it is taken to be out of reach"))
		}
	}
	switch {
	case taken == 0:
		return lines
	case len(lines) == 0:
		return []story.Phrase{story.Say("the checks went every way through the rules")}
	}
	return append(lines, story.Say("the checks went every other way through the rules"))
}

// extents say how far both answers were confirmed. One move shows a win, while a loss takes all of them, so one
// answer often goes much further, which is said apart.
func (t *tally) extents(shape game.Shape) []story.Phrase {
	const farShort = 8
	if min(t.counts[losing], t.counts[winning]) == 0 {
		return []story.Phrase{append(t.reach[losing], t.reach[winning]...).extent(shape)}
	}
	both := make(reach, len(t.reach[losing]))
	var further [2]bool
	for i := range both {
		both[i] = min(t.reach[losing][i], t.reach[winning][i])
		for side := range further {
			further[side] = further[side] || t.reach[side][i]/farShort > both[i]
		}
	}
	lines := []story.Phrase{both.extent(shape)}
	if further[winning] {
		lines = append(lines, story.Say("  and for wins alone,"), t.reach[winning].extent(shape))
	}
	if further[losing] && t.hasDraws {
		lines = append(lines, story.Say("  and for those that do not win alone,"), t.reach[losing].extent(shape))
	} else if further[losing] {
		lines = append(lines, story.Say("  and for losses alone,"), t.reach[losing].extent(shape))
	}
	return lines
}

func (r reach) extent(shape game.Shape) story.Phrase {
	switch shape.Kind {
	case game.Row:
		return story.Say("  on rows of up to %s coins", r[1])
	case game.Grid:
		return story.Say("  on boards of up to %s rows, and of up to %s columns", r[0], r[1])
	case game.Piles:
		return story.Say("  with up to %s piles, and piles of up to %s", r[1], r[0])
	}
	return story.Say("  out to %s", shape.Assign(r))
}

// brief writes a position short enough for one line.
func brief(p game.Position) string {
	const longest = 60
	if text := p.String(); len(text) > longest {
		return text[:longest] + "…"
	}
	return p.String()
}

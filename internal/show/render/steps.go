package render

import (
	"strings"

	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/verify"
)

const (
	labelGap      = 2
	hangingIndent = "  " // marks a line that goes on from the one above
	leastColumns  = 30   // prose is never wrapped more narrowly, however narrow the terminal
)

// Steps lays out a story: each label in a margin, with its lines and then its figure beside it.
func (s Style) Steps(steps []story.Step) string {
	margin := 0
	for _, step := range steps {
		margin = max(margin, columns(step.Label.In(s.Locale))+labelGap)
	}
	var text strings.Builder
	for _, step := range steps {
		label := step.Label.In(s.Locale)
		for _, line := range s.stepLines(step, max(leastColumns, s.width()-margin)) {
			text.WriteString(strings.TrimRight(s.paint(bold, label)+padding(label, margin)+line, " ") + "\n")
			label = ""
		}
	}
	return text.String()
}

func (s Style) stepLines(step story.Step, limit int) []string {
	var lines []string
	for _, phrase := range step.Lines {
		for line := range strings.SplitSeq(phrase.In(s.Locale), "\n") {
			for i, piece := range wrap(line, limit-len(hangingIndent)) {
				if i > 0 {
					piece = hangingIndent + piece
				}
				lines = append(lines, piece)
			}
		}
	}
	if step.Figure != nil {
		lines = append(lines, s.figureLines(step.Figure)...)
	}
	return lines
}

// LawStep returns the step that states a law, given as its lines.
func LawStep(lines []string) story.Step {
	step := story.Tell(story.Say("Law"))
	for _, line := range lines {
		step.Lines = append(step.Lines, story.Laws.Phrase(line))
	}
	return step
}

// EvidenceStep returns the step that gives a grade and its grounds, already translated.
func (s Style) EvidenceStep(grade verify.Grade, grounds []story.Phrase) story.Step {
	first := gradeName(grade)
	if len(grounds) > 0 {
		first, grounds = story.Say("%s: %s", first.In(s.Locale), grounds[0].In(s.Locale)), grounds[1:]
	}
	return story.Tell(story.Say("Evidence"), append([]story.Phrase{first}, grounds...)...)
}

func gradeName(grade verify.Grade) story.Phrase {
	switch grade {
	case verify.Proved:
		return story.Say("proved")
	case verify.Checked:
		return story.Say("checked")
	case verify.Conjecture:
		return story.Say("conjecture")
	}
	return story.Say("none")
}

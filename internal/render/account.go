package render

import (
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/game"
	"github.com/dabiao/dabiao/internal/solve"
	"github.com/dabiao/dabiao/internal/story"
)

// Account returns the whole story of a search: the way to the law, the law, and its evidence.
func (s Style) Account(result *solve.Result) []story.Step {
	steps := slices.Clone(result.Steps)
	if result.Law != nil {
		steps = append(steps, LawStep(result.Law.Lines()))
	}
	return append(steps, s.EvidenceStep(result.Grade, result.Evidence))
}

// Comment returns the lines that head a game's solution: what the game is, and the evidence for its law.
// They are in English, like the code below them.
func Comment(spec *game.Spec, result *solve.Result) []string {
	const width = 110
	title, _, _ := strings.Cut(strings.TrimSpace(spec.Doc), "\n\n")
	if title == "" {
		title = spec.Name
	}
	lines, lead := wrap(strings.Join(strings.Fields(title), " "), width), "Evidence: "
	for _, phrase := range (Style{}).EvidenceStep(result.Grade, result.Evidence).Lines {
		lines, lead = append(lines, wrap(lead+phrase.String(), width)...), "  "
	}
	return lines
}

package render

import (
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve"
)

// Account returns the whole story of a search: the way to the law, the law, and its evidence.
func (s Style) Account(result *solve.Result) []story.Step {
	steps := slices.Clone(result.Steps)
	if result.Law != nil {
		steps = append(steps, LawStep(result.Law.Lines()))
	}
	return append(steps, s.EvidenceStep(result.Grade, result.Evidence))
}

// Solution returns the source code of a result's law: a whole program, or only its functions.
func Solution(spec *game.Spec, result *solve.Result, lang emit.Lang, function bool) (string, error) {
	options := emit.Options{Lang: lang, Function: function, Judge: spec.Judge, Comment: comment(spec, result)}
	return emit.Source(result.Law, options)
}

// comment returns the lines that head a game's solution: what the game is, and the evidence for its law.
// They are in English, like the code below them.
func comment(spec *game.Spec, result *solve.Result) []string {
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

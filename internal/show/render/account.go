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
	evidence := Style{}.EvidenceStep(result.Grade, result.Evidence)
	options := emit.Options{Lang: lang, Function: function, Judge: spec.Judge, Comment: Heading(spec.Name, spec.Doc, evidence)}
	return emit.Source(result.Law, options)
}

// Heading returns the lines of the comment that heads a solution: what the problem is, and then the steps.
// They are in English, like the code below them.
func Heading(name, doc string, steps ...story.Step) []string {
	const width = 110
	title, _, _ := strings.Cut(strings.TrimSpace(doc), "\n\n")
	if title == "" {
		title = name
	}
	lines := wrap(strings.Join(strings.Fields(title), " "), width)
	for _, step := range steps {
		lead := step.Label.String() + ": "
		for _, phrase := range step.Lines {
			lines, lead = append(lines, wrap(lead+phrase.String(), width)...), "  "
		}
	}
	return lines
}

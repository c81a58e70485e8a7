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

// TurnsWarning goes with the Grundy values of a game that has start.
const TurnsWarning = "these Grundy values add up only if each part of a sum has a state of its own; " +
	"if start keeps whose turn it is, or anything else that the parts share, do not XOR them"

const commentWidth = 110

// Solution returns the source code of a result's law: a whole program, or only its functions.
func Solution(spec *game.Spec, result *solve.Result, lang emit.Lang, function bool) (string, error) {
	evidence := Style{}.EvidenceStep(result.Grade, result.Evidence)
	comment := Heading(spec.Name, spec.Doc, spec.Settings, evidence)
	options := emit.Options{Lang: lang, Function: function, Judge: spec.Judge, Comment: comment}
	if function && spec.HasStart && result.Law.Value != nil {
		options.Comment = append(options.Comment, wrap("Note: "+TurnsWarning+".", commentWidth)...)
	}
	return emit.Source(result.Law, options)
}

// Heading returns the lines of the comment that heads a solution: what the problem is, the values that --set
// gave it, and then the steps. They are in English, like the code below them.
func Heading(name, doc string, settings []string, steps ...story.Step) []string {
	title, _, _ := strings.Cut(strings.TrimSpace(doc), "\n\n")
	if title == "" {
		title = name
	}
	lines := wrap(strings.Join(strings.Fields(title), " "), commentWidth)
	if len(settings) > 0 {
		lines = append(lines, wrap(Settings(settings).String(), commentWidth)...)
	}
	for _, step := range steps {
		lead := step.Label.String() + ": "
		for _, phrase := range step.Lines {
			lines, lead = append(lines, wrap(lead+phrase.String(), commentWidth)...), "  "
		}
	}
	return lines
}

// Settings returns the sentence that names the values given by --set.
func Settings(settings []string) story.Phrase {
	return story.Say("With %s, as given by --set.", strings.Join(settings, ", "))
}

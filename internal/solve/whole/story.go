package whole

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/find/features"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

// shownRows and shownColumns bound a table in the story.
const shownRows, shownColumns = 12, 12

// Seen implements draft.Proposer.
func (p *Proposer) Seen() []story.Step {
	p.input.Fields = p.table.Problem.Spec().Fields // the first round may not have got so far
	if p.collect(); len(p.samples) == 0 {
		return nil
	}
	return append(p.opening(), p.reduced(p.settled))
}

// told returns the way to the law of an output.
func (p *Proposer) told(b *work.Budget, o *output) []story.Step {
	var steps []story.Step
	main := slices.MaxFunc(o.parts, func(a, b *part) int { return cmp.Compare(a.formula.Cost, b.formula.Cost) })
	for _, part := range o.parts {
		steps = append(steps, part.formula.steps...)
	}
	summary := p.fits[main.name].summaryBy(b, main.formula.atoms)
	if main.formula.Node().Op == law.Var {
		summary = nil // its table would set the answer beside itself
	}
	return slices.Concat(p.opening(), []story.Step{p.reduced(summary)}, steps)
}

func (p *Proposer) opening() []story.Step {
	steps := []story.Step{story.Tell(story.Say("Tabulated"), story.Say("%s small cases, by the brute force", len(p.samples)))}
	var lines []story.Phrase
	for _, s := range p.sameness {
		lines = append(lines, s.say(p.input.Fields[s.field].Name))
	}
	if lines != nil {
		steps = append(steps, story.Tell(story.Say("Sameness"), lines...))
	}
	return steps
}

// reduced shows the answers by their summary, or with none, by the smallest cases that really differ.
func (p *Proposer) reduced(s *summary) story.Step {
	if s == nil {
		step := story.Tell(story.Say("Table"), story.Say("the smallest cases, and their answers:"))
		step.Figure = p.smallest()
		return step
	}
	var names []string
	var lines []story.Phrase
	w := features.NewWriter(p.input.Fields, func(stem string) string { return stem })
	for _, a := range s.atoms {
		name := a.name()
		if a.Feature != nil {
			name = w.Operand(a.Feature)
		}
		names = append(names, name)
	}
	lines = append(lines, story.Say("cases that agree on %s have the same answer", strings.Join(names, ", ")))
	for _, line := range w.Lines {
		lines = append(lines, story.Phrase{Format: "%s", Args: []string{line}})
	}
	step := story.Tell(story.Say("Summary"), lines...)
	step.Figure = s.figure(names)
	return step
}

func (p *Proposer) smallest() *story.Figure {
	figure, seen := &story.Figure{}, map[string]bool{}
	for _, field := range p.input.Fields {
		figure.ColHead = append(figure.ColHead, field.Name)
	}
	figure.ColHead = append(figure.ColHead, "→")
	samples := slices.Clone(p.samples)
	slices.SortStableFunc(samples, func(a, b draft.Sample) int {
		itemsA, largestA := draft.Measure(a.Values)
		itemsB, largestB := draft.Measure(b.Values)
		return cmp.Compare(int64(itemsA)+largestA, int64(itemsB)+largestB)
	})
	for _, sample := range samples {
		values := sample.Values
		for _, s := range p.sameness {
			values = s.apply(p.input.Types, values)
		}
		if key := (problem.Case{Values: values}).Key(); !seen[key] && len(seen) < shownRows {
			seen[key] = true
			var cells []story.Cell
			for _, v := range sample.Values {
				cells = append(cells, story.Cell{Text: strings.NewReplacer(",)", ")", `"`, "").Replace(v.String())})
			}
			figure.Cells = append(figure.Cells, append(cells, story.Cell{Text: strings.ReplaceAll(textOf(sample), "\n", " ")}))
		}
	}
	return figure
}

// figure lays out a summary with its last atom across, and the others down.
func (s *summary) figure(names []string) *story.Figure {
	last := len(names) - 1
	across, down, cells := map[int64]bool{}, [][]int64(nil), map[string]string{}
	for _, sample := range s.samples[:min(len(s.samples), shownRows*shownColumns)] {
		across[sample.Items[last]], cells[fmt.Sprint(sample.Items)] = true, s.word(sample)
		down = append(down, slices.Clip(sample.Items[:last]))
	}
	slices.SortFunc(down, slices.Compare)
	down = slices.CompactFunc(down, slices.Equal)
	columns := slices.Sorted(maps.Keys(across))
	if len(down)*len(columns) > 3*len(cells) {
		return s.listing(names)
	}
	figure := &story.Figure{Corner: strings.TrimPrefix(strings.Join(names[:last], " ")+`\`+names[last], `\`)}
	for _, x := range columns[:min(len(columns), shownColumns)] {
		figure.ColHead = append(figure.ColHead, fmt.Sprint(x))
	}
	for _, head := range down[:min(len(down), shownRows)] {
		var line []story.Cell
		for _, x := range columns[:len(figure.ColHead)] {
			line = append(line, story.Cell{Text: cells[fmt.Sprint(append(head, x))]})
		}
		figure.RowHead, figure.Cells = append(figure.RowHead, strings.Trim(fmt.Sprint(head), "[]")), append(figure.Cells, line)
	}
	return figure
}

// listing lays out a summary whose atoms hang together, so that a grid would be mostly empty.
func (s *summary) listing(names []string) *story.Figure {
	figure := &story.Figure{ColHead: append(slices.Clone(names), "→")}
	for _, sample := range s.samples[:min(len(s.samples), shownRows)] {
		var line []story.Cell
		for _, x := range sample.Items {
			line = append(line, story.Cell{Text: fmt.Sprint(x)})
		}
		figure.Cells = append(figure.Cells, append(line, story.Cell{Text: s.word(sample)}))
	}
	return figure
}

// word writes the value of a sample. Of a label, it leaves out the words that all the labels begin with.
func (s *summary) word(sample find.Sample) string {
	if !s.part.labels {
		return fmt.Sprint(sample.Value)
	}
	words := strings.Fields(s.part.forms[sample.Value])
	isOwn := func(n int) bool {
		return slices.ContainsFunc(s.part.forms, func(form string) bool {
			return !slices.Equal(strings.Fields(form)[:min(n, len(strings.Fields(form)))], words[:n])
		})
	}
	shared := 0
	for shared+1 < len(words) && !isOwn(shared+1) {
		shared++
	}
	return strings.NewReplacer(slot, "…", numberSlot, "…").Replace(strings.Join(words[shared:], " "))
}

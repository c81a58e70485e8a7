package stress

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/stress/process"
	"github.com/dabiao/dabiao/internal/verify"
)

// The most of an input, and of an output, that a report shows.
const inputLines, outputLines, shownColumns = 30, 8, 200

// A Tally sums up some cases.
type Tally struct {
	Searched, ByLaw int            // the cases, by where their answers came from
	Outputs         map[string]int // how many have each
	Largest         Case
}

func (t *Tally) count(cases []Case) {
	for _, c := range cases {
		if t.Outputs == nil {
			t.Outputs, t.Largest = map[string]int{}, c
		}
		if t.Outputs[c.Want.String()]++; c.ByLaw {
			t.ByLaw++
		} else {
			t.Searched++
		}
		if compare(c, t.Largest) > 0 {
			t.Largest = c
		}
	}
}

// tell puts a tally into words, after a lead.
func (t Tally) tell(lead string) story.Phrase {
	const longestVerdict = 20
	var verdicts []string
	for _, output := range slices.Sorted(maps.Keys(t.Outputs)) {
		if len(output) <= longestVerdict {
			verdicts = append(verdicts, fmt.Sprintf("%s ×%d", strings.Map(visible, output), t.Outputs[output]))
		}
	}
	if len(t.Outputs) > fewOutputs || len(verdicts) < len(t.Outputs) {
		return story.Say("%s%s cases with %s different outputs; the largest is %s",
			lead, t.Searched+t.ByLaw, len(t.Outputs), outline(t.Largest))
	}
	return story.Say("%s%s cases: %s; the largest is %s",
		lead, t.Searched+t.ByLaw, strings.Join(verdicts, ", "), outline(t.Largest))
}

// Steps tells a report. The grade is that of the law, and limit the time that one run was given.
func (s *Source) Steps(r Report, grade verify.Grade, limit time.Duration) []story.Step {
	if r.Failure != nil {
		return r.Failure.steps(grade, limit)
	}
	return []story.Step{story.Tell(story.Say("Passed"), r.tell("")), s.origins(r.Tally, grade)}
}

func (s *Source) origins(t Tally, grade verify.Grade) story.Step {
	said := story.Say("%s by search, and %s by a law that was checked but not proved", t.Searched, t.ByLaw)
	switch {
	case s.law == nil && grade == verify.None && s.FallsShort():
		return story.Tell(story.Say("Answers"),
			story.Say("all by search. No law was found, so larger cases are left out; --time allows longer"))
	case s.law == nil:
		said = story.Say("all by search")
	case grade == verify.Proved:
		said = story.Say("%s by search, and %s by a proved law", t.Searched, t.ByLaw)
	}
	step := story.Tell(story.Say("Answers"), said)
	if s.FallsShort() {
		step.Lines = append(step.Lines, story.Say("The largest cases took too long to answer, and are left out."))
	}
	return step
}

func (f *Failure) steps(grade verify.Grade, limit time.Duration) []story.Step {
	failed := story.Tell(story.Say("Failed"), f.what(limit))
	if len(f.Cases) > 1 && f.Run.Ending != process.TimedOut {
		failed.Lines = append(failed.Lines,
			story.Say("It passes these cases one at a time: is anything left over from one to the next?"))
	}
	input, whole := excerpt(f.Input, inputLines)
	if !whole {
		input = append(input, story.Say("--save FILE writes all of it."))
	}
	want, _ := excerpt(f.Cases.Output(), outputLines)
	got, _ := excerpt(f.Got, outputLines)
	steps := []story.Step{
		failed,
		story.Tell(story.Say("Input"), input...),
		story.Tell(story.Say("Expected"), append(want, f.origin(grade))...),
		story.Tell(story.Say("Got"), got...),
	}
	if errs := strings.Split(strings.TrimSpace(string(f.Run.Errors)), "\n"); errs[0] != "" {
		last, _ := excerpt(strings.Join(errs[max(0, len(errs)-outputLines):], "\n"), outputLines)
		steps = append(steps, story.Tell(story.Say("Its errors"), last...))
	}
	return steps
}

func (f *Failure) what(limit time.Duration) story.Phrase {
	switch f.Run.Ending {
	case process.Crashed:
		return story.Say("the solution crashed (%s)", f.Run.Status).With(story.Messages)
	case process.TimedOut:
		return story.Say("the solution was stopped after %s; --timeout allows longer", limit)
	case process.Flooded:
		return story.Say("the solution was stopped after more than %s MB of output", process.MaxOutput>>20)
	}
	return story.Say("wrong answer")
}

func (f *Failure) origin(grade verify.Grade) story.Phrase {
	switch {
	case f.Sample != "":
		return story.Say("by the sample %s", f.Sample)
	case !slices.ContainsFunc(f.Cases, func(c Case) bool { return c.ByLaw }):
		return story.Say("by a full search of the rules")
	case grade == verify.Proved:
		return story.Say("by a proved law; dabiao solve shows it")
	}
	return story.Say("by a law that was checked but not proved: this case is too large to search")
}

// excerpt returns the first lines of a text, safe for a terminal, and whether they are all of it.
func excerpt(text string, most int) (lines []story.Phrase, whole bool) {
	whole = true
	for line := range strings.Lines(strings.TrimSpace(text)) {
		if len(lines) == most {
			return append(lines, story.Say("%s", "…")), false
		}
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		if short := fmt.Sprintf("%.*s", shownColumns, line); short != line {
			line, whole = short+"…", false
		}
		lines = append(lines, story.Say("%s", strings.Map(visible, line)))
	}
	if len(lines) == 0 {
		return []story.Phrase{story.Say("(nothing)")}, true
	}
	return lines, whole
}

func visible(r rune) rune {
	if unicode.IsControl(r) && r != '\t' {
		return unicode.ReplacementChar
	}
	return r
}

// outline writes a case on one short line, with only the beginning of a long field.
func outline(c Case) string {
	const mostWords, mostLetters = 6, 20
	var fields []string
	for _, field := range c.Text.Fields {
		words := strings.Fields(fmt.Sprintf("%.*s", shownColumns, field))
		if len(words) > mostWords || len(field) > shownColumns/2 {
			field = fmt.Sprintf("%.*s…", mostLetters, strings.Join(words[:min(len(words), mostWords/2)], " "))
		}
		fields = append(fields, strings.Map(visible, strings.ReplaceAll(field, "\n", "/")))
	}
	return strings.Join(fields, " ")
}

// FileSteps tells what each file holds, under its name.
func (s *Source) FileSteps(files []File, name func(i int) string, grade verify.Grade) []story.Step {
	var all Tally
	wrote := story.Tell(story.Say("Wrote"))
	for i, file := range files {
		var one Tally
		one.count(file)
		all.count(file)
		wrote.Lines = append(wrote.Lines, one.tell(name(i)+".in, .out: "))
	}
	return []story.Step{wrote, s.origins(all, grade)}
}

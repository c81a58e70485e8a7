package stress

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/stress/process"
	"github.com/dabiao/dabiao/internal/verify"
)

// The most of an input, and of an output, that a report shows.
const inputLines, outputLines, shownColumns = 30, 8, 200

// Steps tells the report. The grade is that of the law, and limit the time that one run was given.
func (r Report) Steps(wording game.Judge, grade verify.Grade, limit time.Duration) []story.Step {
	if r.Failure != nil {
		return r.Failure.steps(wording, grade, limit)
	}
	return []story.Step{
		story.Tell(story.Say("Passed"), story.Say("%s cases, of which %s lose or draw; the largest is %s",
			r.Searched+r.ByLaw, r.Losing, outline(r.Largest))),
		origins(r.Searched, r.ByLaw, grade),
	}
}

func origins(searched, byLaw int, grade verify.Grade) story.Step {
	said := story.Say("%s by search, and %s by a law that was checked but not proved", searched, byLaw)
	switch grade {
	case verify.Proved:
		said = story.Say("%s by search, and %s by a proved law", searched, byLaw)
	case verify.None:
		said = story.Say("all by search. No law was found, so larger positions are left out; --time allows longer")
	}
	return story.Tell(story.Say("Answers"), said)
}

func (f *Failure) steps(wording game.Judge, grade verify.Grade, limit time.Duration) []story.Step {
	failed := story.Tell(story.Say("Failed"), f.what(limit))
	if len(f.Cases) > 1 {
		failed.Lines = append(failed.Lines,
			story.Say("It passes these cases one at a time: is anything left over from one to the next?"))
	}
	input, whole := excerpt(f.Input, inputLines)
	if !whole {
		input = append(input, story.Say("--save FILE writes all of it."))
	}
	var words []string
	for _, c := range f.Cases {
		words = append(words, judge.Word(wording, c.Want))
	}
	got, _ := excerpt(f.Got, outputLines)
	steps := []story.Step{
		failed,
		story.Tell(story.Say("Input"), input...),
		story.Tell(story.Say("Expected"), story.Say("%s", strings.Join(words, " ")), f.origin(grade)),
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
		return story.Say("the solution crashed (%s)", f.Run.Status)
	case process.TimedOut:
		return story.Say("the solution was stopped after %s; --timeout allows longer", limit)
	case process.Flooded:
		return story.Say("the solution was stopped after more than %s MB of output", process.MaxOutput>>20)
	}
	return story.Say("wrong answer")
}

func (f *Failure) origin(grade verify.Grade) story.Phrase {
	switch {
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

// outline writes a position, or for a long one, its size.
func outline(p game.Position) string {
	const longest = 6
	switch n := len(p.Items); {
	case n <= longest:
		return p.String()
	case p.Cols > 0:
		return fmt.Sprintf("%d×%d", p.Rows(), p.Cols)
	default:
		return fmt.Sprintf("%d … %d (%d)", p.Items[0], p.Items[n-1], n)
	}
}

// FileSteps tells what each file holds, under its name.
func FileSteps(files []File, name func(i int) string, grade verify.Grade) []story.Step {
	var all Report
	wrote := story.Tell(story.Say("Wrote"))
	for i, file := range files {
		var one Report
		one.count(file)
		all.count(file)
		wrote.Lines = append(wrote.Lines, story.Say("%s.in and .out: cases %s, losing or drawn %s, largest %s",
			name(i), len(file), one.Losing, outline(one.Largest)))
	}
	return []story.Step{wrote, origins(all.Searched, all.ByLaw, grade)}
}

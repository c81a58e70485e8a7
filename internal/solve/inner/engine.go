package inner

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

// callBytes holds the moves of any state that a search can finish. With more, a far position would take seconds to refuse.
const callBytes = 64 << 20

// A ruled road hands the game to the search for the laws of rule files.
type ruled struct {
	*subject
	sketch
	source string
	seed   uint64
	game   game.Game
	result *solve.Result // of the last search
}

func (r *ruled) text() string { return r.source }

func (r *ruled) search(b *work.Budget, _ int) (_ *draft.Draft, ended bool) {
	var err error
	if r.game == nil {
		r.game, err = rules.Load(b.Context(), "inner.star", []byte(r.text()), rules.Options{Memory: callBytes})
		if err != nil {
			return nil, true
		}
	}
	options := solve.Options{Jobs: 1, Seed: r.seed, Grundy: r.adds(), OutcomesOnly: !r.adds() && r.partisan()}
	result, err := solve.Search(b, r.game, options)
	if err != nil {
		return nil, b.Err() == nil // the sketch allows states that the rules do not
	}
	r.result = result
	if result.Law == nil {
		return nil, false
	}
	found := &finding{
		subject: r.subject, write: r.write, law: r.inOwnWords(result.Law), steps: r.seen(),
		report: &verify.Report{Grade: result.Grade, Evidence: result.Evidence, Local: r.start == nil},
	}
	d := found.draft()
	if d != nil && result.Grade == verify.Proved {
		d.Covered = r.covers(b)
	}
	return d, true
}

// inOwnWords returns the lines of a law, with the file's name for its list of piles unless the law has another use for that.
func (r *ruled) inOwnWords(l *law.Law) []string {
	lines, name := l.Lines(), r.sketch.names[0]
	if l.Shape.Kind != game.Piles || slices.ContainsFunc(lines, wholeWord(name).MatchString) {
		return lines
	}
	return mapped(lines, func(line string) string { return wholeWord(law.PilesVar).ReplaceAllLiteralString(line, name) })
}

func (r *ruled) seen() []story.Step {
	if r.result == nil {
		return nil
	}
	return append([]story.Step{r.introduce(story.Say("its positions are %s", r.position))}, r.result.Steps...)
}

func (r *ruled) write(p *draft.Printer) (c calls) {
	l := r.result.Law
	define := func(stem string, body *law.Node) string {
		if body == nil {
			return ""
		}
		name := p.Define(stem, body, l.Funcs, r.variables(l.Shape)...)
		c.functions = append(c.functions, name)
		return call(name, r.arguments)
	}
	c.value, c.draws, c.loses = define("grundy_of", l.Value), define("draws", l.Draw), define("loses", l.Losing())
	return c
}

func (k sketch) variables(shape game.Shape) (variables []draft.Variable) {
	low, high := shape.Range(0)
	switch shape.Kind {
	case game.Piles:
		return []draft.Variable{
			{Name: law.PilesVar, Min: low, Max: high, List: true, Shortest: k.shortest, Longest: int64(shape.Count)},
		}
	case game.Row, game.Grid:
		return []draft.Variable{
			{Name: law.BoardVar, Max: 1, List: true, Shortest: k.shortest, Longest: high * high},
			{Name: law.RowsVar, Min: 1, Max: high}, {Name: law.ColsVar, Min: k.shortest, Max: high},
		}
	}
	for i, name := range shape.Names {
		variables = append(variables, draft.Variable{Name: name, Min: shape.Min[i], Max: shape.Max[i]})
	}
	return variables
}

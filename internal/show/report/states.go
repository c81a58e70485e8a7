package report

import (
	"cmp"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/show/story"
)

// nothing stands for a position with no parts or no piles, as in the output of ask --move.
const nothing = "-"

// sumText writes a sum of states, with each row of a grid on a line of its own.
func sumText(g game.Game, parts []game.State) string {
	texts, plus := make([]string, len(parts)), " + "
	for i, part := range parts {
		texts[i] = stateText(g, part)
		if strings.Contains(texts[i], "\n") {
			plus = "\n+\n"
		} else if len(parts) > 1 && strings.Contains(texts[i], " ") && texts[i][0] != '(' {
			texts[i] = "(" + texts[i] + ")"
		}
	}
	return cmp.Or(strings.Join(texts, plus), nothing)
}

func stateText(g game.Game, s game.State) string {
	spec := g.Spec()
	if spec.HasStart {
		var texts []string
		for _, item := range builtin.DecodeItems(s) {
			texts = append(texts, itemText(spec, item))
		}
		return cmp.Or(named(spec.StateNames, texts), nothing)
	}
	p, ok := g.Position(s)
	switch {
	case !ok || len(p.Items) == 0:
		return g.Format(s)
	case spec.Shape.IsBoard():
		return boardText(spec, p)
	}
	return positionText(spec, p)
}

// named gives each of several values its name.
func named(names, values []string) string {
	if len(values) > 1 && len(names) == len(values) {
		for i, name := range names {
			if strings.Contains(values[i], "\n") {
				values[i] = name + " =\n" + values[i]
			} else {
				values[i] = name + " = " + values[i]
			}
		}
	}
	if slices.ContainsFunc(values, func(text string) bool { return strings.Contains(text, "\n") }) {
		return strings.Join(values, "\n")
	}
	return strings.Join(values, ", ")
}

func positionText(spec *game.Spec, p game.Position) string {
	if len(spec.Shape.Names) > 1 {
		return spec.Shape.Assign(p.Items)
	}
	return p.Format(spec.Judge.Letters)
}

func boardText(spec *game.Spec, p game.Position) string {
	var rows []string
	for row := range slices.Chunk(p.Items, p.Cols) {
		rows = append(rows, game.Position{Items: row, Cols: len(row)}.Format(spec.Judge.Letters))
	}
	return strings.Join(rows, "\n")
}

// itemText writes one value of a state. In a game of coins, what looks like a board has the judge's letters.
func itemText(spec *game.Spec, item starlark.Value) string {
	if p, ok := asBoard(item); ok && spec.Shape.IsBoard() {
		return boardText(spec, p)
	}
	return valueText(item)
}

func valueText(v starlark.Value) string {
	if word, ok := v.(starlark.String); ok && word != "" && !strings.ContainsAny(string(word), " \n") && word != nothing {
		return string(word)
	}
	return v.String()
}

// asBoard reads a sequence of coins, or of such rows of one length.
func asBoard(v starlark.Value) (p game.Position, ok bool) {
	items, ok := v.(starlark.Indexable)
	if _, isText := v.(starlark.String); !ok || isText || items.Len() == 0 {
		return p, false
	}
	for i := range items.Len() {
		row, isRow := asBoard(items.Index(i))
		if coin, err := starlark.AsInt32(items.Index(i)); err == nil && coin&^1 == 0 {
			row = game.Position{Items: []int64{int64(coin)}, Cols: items.Len()}
		} else if !isRow {
			return p, false
		}
		if i > 0 && row.Cols != p.Cols {
			return p, false
		}
		p.Items, p.Cols = append(p.Items, row.Items...), row.Cols
	}
	return p, true
}

// inputText writes a case with the names of its fields.
func inputText(spec *problem.Spec, c problem.Case) string {
	var fields []string
	for i, field := range spec.Fields {
		if spec.Cases.Layout != problem.CountInField || i != spec.Cases.Count {
			fields = append(fields, field.Name+" = "+valueText(c.Values[i]))
		}
	}
	return strings.Join(fields, ", ")
}

// explain says how to read the positions, and who wins.
func (g *graph) explain() (notes []story.Phrase) {
	spec := g.game.Spec()
	switch {
	case spec.HasStart:
		notes = append(notes, story.Say("A position shows what the rules pass to moves(%s).", strings.Join(spec.StateNames, ", ")))
	case spec.Shape.Kind == game.Piles:
		notes = append(notes, story.Say("A position lists the sizes of the piles."))
	case len(spec.Shape.Names) == 1:
		notes = append(notes, story.Say("A position is the number %s.", spec.Shape.Names[0]))
	}
	if letters := strings.Split(spec.Judge.Letters, ""); spec.Shape.IsBoard() {
		notes = append(notes, story.Say("On a board, %s is 0 in the rules, and %s is 1.", letters[0], letters[1]))
	}
	if slices.ContainsFunc(g.Nodes, func(n node) bool { return len(n.parts) > 1 }) {
		notes = append(notes, story.Say("Parts joined by + are separate games, and a move is made in any one of them. "+
			"A part with no move left, such as 0, is dropped at the next move."))
	}
	if slices.ContainsFunc(g.Nodes, func(n node) bool { return n.Text == nothing }) {
		notes = append(notes, story.Say("The sign %s means that nothing is left.", nothing))
	}
	if spec.Misere {
		return append(notes, story.Say("You move first. Whoever cannot move wins, unless the rules say otherwise."))
	}
	return append(notes, story.Say("You move first. Whoever cannot move loses, unless the rules say otherwise."))
}

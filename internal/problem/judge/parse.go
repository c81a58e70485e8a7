package judge

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// offsetPower matches a word such as 1e9+7, whose plus sign does not join two parts.
var offsetPower = regexp.MustCompile(`^\d+[eE^]\d+\+\d+$`)

// ParsePosition reads a position as typed on a command line: "3 5", "HHH/TTH", or a sum such as "5 + 7 + 11".
// It returns the parts of the sum, each within the limits and with its piles sorted unless their order matters.
func ParsePosition(args []string, spec *game.Spec) ([]game.Position, error) {
	parts := [][]string{nil}
	for word := range strings.FieldsSeq(strings.ReplaceAll(strings.Join(args, " "), ",", " ")) {
		pieces := []string{word}
		if !offsetPower.MatchString(word) {
			pieces = strings.Split(word, "+")
		}
		for i, piece := range pieces {
			if i > 0 {
				parts = append(parts, nil)
			}
			if piece != "" {
				parts[len(parts)-1] = append(parts[len(parts)-1], piece)
			}
		}
	}
	positions := make([]game.Position, len(parts))
	for i, part := range parts {
		var err error
		positions[i], err = parsePart(part, spec)
		if err != nil && len(parts) > 1 {
			return nil, fmt.Errorf("part %d of the sum: %w", i+1, err)
		} else if err != nil {
			return nil, err
		}
	}
	return positions, nil
}

func parsePart(part []string, spec *game.Spec) (game.Position, error) {
	shape := spec.Shape
	switch {
	case len(part) == 0:
		return game.Position{}, errors.New("the position is empty")
	case shape.IsBoard():
		return parseBoard(part, spec)
	case shape.Kind == game.Numbers && len(part) != len(shape.Names):
		return game.Position{}, fmt.Errorf("a position is %s (%s), not %d",
			counted(len(shape.Names), "number"), strings.Join(shape.Names, " "), len(part))
	case shape.Kind == game.Piles && len(part) > shape.Count:
		return game.Position{}, fmt.Errorf("%d piles are past the limit of %d", len(part), shape.Count)
	}
	in := &reader{words: newWords(strings.Join(part, " ")), shape: shape}
	return in.items(len(part))
}

func parseBoard(part []string, spec *game.Spec) (game.Position, error) {
	rows := strings.Split(strings.Trim(strings.Join(part, ""), "/"), "/")
	if spec.Shape.Kind == game.Grid && len(rows) == 1 && slices.ContainsFunc(part, isLongWord) {
		rows = part // "HHH TTH", as in judge input
	}
	if spec.Shape.Kind == game.Row && len(rows) > 1 {
		return game.Position{}, errors.New("this game is played on one row, so its positions hold no /")
	}
	faces := newFaces(spec.Judge.Letters)
	var p game.Position
	for r, row := range rows {
		coins, err := faces.appendCoins(nil, row)
		switch {
		case err != nil:
			return p, err
		case len(coins) == 0:
			return p, fmt.Errorf("row %d has no coins", r+1)
		case r > 0 && len(coins) != p.Cols:
			return p, fmt.Errorf("row %d has %s, but row 1 has %d", r+1, counted(len(coins), "coin"), p.Cols)
		}
		p = game.Position{Items: append(p.Items, coins...), Cols: len(coins)}
	}
	if !spec.Shape.Contains(p) {
		return p, fmt.Errorf("the board is %d×%d, past the limit of %d on a side", p.Rows(), p.Cols, spec.Shape.Max[0])
	}
	return p, nil
}

func isLongWord(word string) bool { return len([]rune(word)) > 1 }

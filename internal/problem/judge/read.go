// Package judge speaks a contest judge's language.
//
// For a problem it reads judge input (input.go), field by field (fields.go), and writes it (text.go).
// For a game it reads judge input (read.go) and positions as typed on a command line (parse.go), whose items are
// checked alike (items.go), and it writes judge input (write.go). Pose (pose.go) makes a problem of a game.
package judge

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/textfile"
)

// MaxInputBytes bounds judge input, which is held in memory. A real judge's largest files are a tenth of it.
const MaxInputBytes = 256 << 20

// A Case is one position of judge input.
type Case struct {
	game.Position
	Line int // where it begins, from 1
}

// ReadCases reads judge input, and checks it against the limits but not against the game's valid.
// Piles come back sorted unless their order matters. An error in the text begins with "line N: ".
func ReadCases(r io.Reader, spec *game.Spec) ([]Case, error) {
	text, err := textfile.Read(r, MaxInputBytes)
	if err != nil {
		return nil, err
	}
	in := &reader{words: newWords(text), shape: spec.Shape, faces: newFaces(spec.Judge.Letters)}
	cases, err := in.cases(spec.Judge.Single)
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", in.line, err)
	}
	return cases, nil
}

type reader struct {
	*words
	shape game.Shape
	faces faces
}

func (in *reader) cases(single bool) ([]Case, error) {
	count, err := int64(1), error(nil)
	if !in.more() {
		return nil, errors.New("the input is empty")
	}
	if !single {
		if count, err = in.integer("the number of cases", 0, math.MaxInt64); err != nil {
			return nil, err
		}
	}
	const hint = "; if the input is one case with no count before it, use --single"
	var cases []Case
	for i := int64(1); i <= count; i++ {
		if !in.more() {
			return nil, fmt.Errorf("the input ends after %d of its %d cases", i-1, count)
		}
		line := in.nextLine
		p, err := in.position()
		if err != nil && !single && i == 1 && errors.Is(err, errEnded) {
			return nil, fmt.Errorf("case 1: %w%s", err, hint)
		} else if err != nil {
			return nil, fmt.Errorf("case %d: %w", i, err)
		}
		cases = append(cases, Case{p, line})
	}
	switch {
	case in.more() && single:
		return nil, fmt.Errorf("%s follows the only case: this judge's input has no count of cases", quote(in.next()))
	case in.more():
		return nil, fmt.Errorf("%s follows the last case: the count of cases is %d", quote(in.next()), count)
	}
	return cases, nil
}

func (in *reader) position() (game.Position, error) {
	switch in.shape.Kind {
	case game.Numbers:
		return in.items(len(in.shape.Names))
	case game.Piles:
		count, err := in.integer("the count of piles", 1, int64(in.shape.Count))
		if err != nil {
			return game.Position{}, err
		}
		return in.items(int(count))
	case game.Row:
		length, err := in.integer("the length of the row", 1, in.shape.Max[0])
		if err != nil {
			return game.Position{}, err
		}
		return in.board(1, int(length))
	}
	rows, err := in.integer("the number of rows", 1, in.shape.Max[0])
	if err != nil {
		return game.Position{}, err
	}
	cols, err := in.integer("the number of columns", 1, in.shape.Max[0])
	if err != nil {
		return game.Position{}, err
	}
	return in.board(int(rows), int(cols))
}

var errEnded = errors.New("the input ends")

func (in *reader) integer(what string, low, high int64) (int64, error) {
	if !in.more() {
		return 0, fmt.Errorf("%w before %s", errEnded, what)
	}
	n, err := integerWithin(in.next(), low, high)
	if err != nil {
		return 0, fmt.Errorf("%s %w", what, err)
	}
	return n, nil
}

// items reads count numbers or piles.
func (in *reader) items(count int) (game.Position, error) {
	items := make([]int64, 0, min(count, len(in.rest)))
	for i := range count {
		if !in.more() {
			return game.Position{}, fmt.Errorf("%w before %s", errEnded, itemName(in.shape, i))
		}
		low, high := in.shape.Range(i)
		n, err := integerWithin(in.next(), low, high)
		if err != nil {
			return game.Position{}, fmt.Errorf("%s %w", itemName(in.shape, i), err)
		}
		items = append(items, n)
	}
	if in.shape.Kind == game.Piles && !in.shape.Ordered {
		slices.Sort(items)
	}
	return game.Position{Items: items}, nil
}

// board reads rows of coins. Spaces may split a row but a line end may not, so that a short row is seen as one.
func (in *reader) board(rows, cols int) (game.Position, error) {
	var coins []int64
	for r := 1; r <= rows; r++ {
		if !in.more() {
			return game.Position{}, fmt.Errorf("%w before row %d of %d", errEnded, r, rows)
		}
		begin := len(coins)
		for len(coins) == begin || len(coins)-begin < cols && in.more() && in.nextLine == in.line {
			var err error
			if coins, err = in.faces.appendCoins(coins, in.next()); err != nil {
				return game.Position{}, fmt.Errorf("row %d of %d: %w", r, rows, err)
			}
		}
		if got := len(coins) - begin; got != cols {
			return game.Position{}, fmt.Errorf("row %d has %s, not %d", r, counted(got, "coin"), cols)
		}
	}
	return game.Position{Items: coins, Cols: cols}, nil
}

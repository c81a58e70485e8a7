package rules

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
)

// A state is its items as builtin.AppendItem writes them. Without a start function these are the numbers, the piles
// or the coins of a row; a grid is its coins in reading order, and then its width.

// stateOf returns the state that stands for p in a game without start.
func (f *file) stateOf(p game.Position) game.State {
	s := make(game.State, len(p.Items), len(p.Items)+1)
	copy(s, p.Items)
	if shape := f.spec.Shape; shape.Kind == game.Grid {
		s = append(s, int64(p.Cols))
	} else if shape.Kind == game.Piles && !shape.Ordered {
		slices.Sort(s)
	}
	return s
}

// positionOf undoes stateOf.
func (f *file) positionOf(s game.State) (game.Position, bool) {
	switch f.spec.Shape.Kind {
	case game.Row:
		return game.Position{Items: s, Cols: len(s)}, true
	case game.Grid:
		return game.Position{Items: s[:len(s)-1], Cols: int(s[len(s)-1])}, true
	}
	return game.Position{Items: s}, !slices.Contains(s, builtin.Escape)
}

// arguments returns what a function of a position takes for the state that stands for it.
func (f *file) arguments(s game.State) starlark.Tuple {
	switch f.spec.Shape.Kind {
	case game.Numbers:
		return builtin.DecodeItems(s)
	case game.Grid:
		p, _ := f.positionOf(s)
		rows := make(starlark.Tuple, p.Rows())
		for r := range rows {
			rows[r] = builtin.DecodeItems(p.Items[r*p.Cols : (r+1)*p.Cols])
		}
		return starlark.Tuple{rows}
	}
	return starlark.Tuple{builtin.DecodeItems(s)}
}

func (f *file) format(s game.State) string {
	if p, ok := f.positionOrNone(s); ok && len(p.Items) > 0 {
		return p.Format(f.spec.Judge.Letters)
	} else if ok || len(s) == 0 {
		return "-"
	}
	var words []string
	for _, item := range builtin.DecodeItems(s) {
		words = append(words, item.String())
	}
	return strings.Join(words, " ")
}

// positionOrNone is positionOf for any game.
func (f *file) positionOrNone(s game.State) (game.Position, bool) {
	if f.start != nil {
		return game.Position{}, false
	}
	return f.positionOf(s)
}

// encodeMove returns the parts that a move leaves.
func (in *interpreter) encodeMove(move starlark.Value) ([]game.State, error) {
	values := starlark.Tuple{move}
	if split, ok := move.(*builtin.Split); ok {
		values = split.Parts
	}
	parts := make([]game.State, len(values))
	for i, value := range values {
		var err error
		if parts[i], err = in.encodeState(value); err != nil {
			return nil, err
		}
	}
	return parts, nil
}

func (in *interpreter) encodeState(v starlark.Value) (game.State, error) {
	items, err := in.itemsOf(v)
	if err != nil {
		return nil, err
	}
	if in.start != nil {
		if !accepts(in.moves, len(items)) {
			return nil, fmt.Errorf("the state %v has %d items, which do not fit the parameters of moves; "+
				"a state of one tuple is written (xs,)", builtin.Brief(v), len(items))
		}
		return in.encodeItems(items)
	}
	shape := in.spec.Shape
	if shape.Kind == game.Grid {
		return in.encodeGrid(items)
	}
	if shape.Kind == game.Row {
		return appendCoins(nil, items)
	}
	if shape.Kind == game.Numbers && len(items) != len(shape.Names) {
		return nil, fmt.Errorf("%s is no position: want (%s)", builtin.Brief(v), in.parameters("moves"))
	}
	for _, item := range items {
		if _, ok := item.(starlark.Int); !ok {
			return nil, fmt.Errorf("%s is no position: %s", builtin.Brief(v), wantInteger(item))
		}
	}
	if shape.Kind == game.Piles && !shape.Ordered {
		slices.SortFunc(items, func(a, b starlark.Value) int {
			order, _ := a.(starlark.Int).Cmp(b, 1) // integers always compare
			return order
		})
	}
	return in.encodeItems(items)
}

func wantInteger(item starlark.Value) string {
	switch item.(type) {
	case starlark.Float:
		return fmt.Sprintf("%v is a float; to divide, write //", item)
	case starlark.Bool:
		return fmt.Sprintf("%v is a boolean; write int(…) around it", item)
	}
	return fmt.Sprintf("%s is not an integer", builtin.Brief(item))
}

// itemsOf returns a copy of the items of a tuple or a list. Anything else stands for a tuple of one.
func (in *interpreter) itemsOf(v starlark.Value) (starlark.Tuple, error) {
	switch v.(type) {
	case builtin.Ending:
		return nil, fmt.Errorf("%v is no position; return it from moves in place of the list, and not inside it", v)
	case *starlark.Set, *starlark.Dict:
		return nil, fmt.Errorf("a %s is no position; write sorted(…) around it", v.Type())
	}
	items, ok, err := in.meter.Items(v)
	if !ok {
		items = starlark.Tuple{v}
	}
	return items, err
}

func (in *interpreter) encodeItems(items starlark.Tuple) (s game.State, err error) {
	s = make(game.State, 0, len(items))
	for i := 0; err == nil && i < len(items); i++ {
		s, err = in.meter.AppendItem(s, items[i])
	}
	return s, err
}

func (in *interpreter) encodeGrid(rows starlark.Tuple) (s game.State, err error) {
	cols := 0
	for r, row := range rows {
		coins, ok, err := in.meter.Items(row)
		switch {
		case err != nil:
			return nil, err
		case !ok:
			return nil, fmt.Errorf("%s is no grid: want a tuple of rows", builtin.Brief(rows))
		case r > 0 && len(coins) != cols:
			return nil, fmt.Errorf("%s is no grid: its rows differ in length", builtin.Brief(rows))
		}
		if s, err = appendCoins(s, coins); err != nil {
			return nil, err
		}
		cols = len(coins)
	}
	return append(s, int64(cols)), nil
}

func appendCoins(s game.State, coins starlark.Tuple) (game.State, error) {
	for _, coin := range coins {
		if _, ok := coin.(starlark.Int); !ok {
			return nil, fmt.Errorf("%s is no row of coins: %s", builtin.Brief(coins), wantInteger(coin))
		}
		face, err := starlark.AsInt32(coin)
		if err != nil || face&^1 != 0 {
			return nil, fmt.Errorf("%s is no row of coins: a coin is 0 or 1", builtin.Brief(coins))
		}
		s = append(s, int64(face))
	}
	return s, nil
}

package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/compile"
)

// blocksBetweenChecks is how many blocks are listed between two looks at the context.
const blocksBetweenChecks = 1 << 12

// A flipGame plays by a rule file that defines flips.
type flipGame struct {
	*ruleGame
	block []game.Cell   // the block being visited
	after [1]game.State // the board being visited
}

func (g *flipGame) Moves(ctx context.Context, s game.State, visit func([]game.State) bool) (game.Ending, error) {
	board, _ := g.positionOf(s)
	more := true
	var offBoard error
	for i := 0; more && i < len(board.Items); i++ {
		if board.Items[i] == 0 {
			continue
		}
		coin := game.Cell{Row: i / board.Cols, Col: i % board.Cols}
		err := g.Flips(ctx, coin, func(block []game.Cell) bool {
			g.after[0] = append(g.after[0][:0], s...)
			for _, cell := range block {
				if cell.Col >= board.Cols {
					offBoard = g.Errorf(int(g.flips.Position().Line),
						"a block holds %v, which is off a board of %d columns (in %s)",
						g.cellValue(cell), board.Cols, describeCall(g.flips, g.coinArguments(coin)))
					return false
				}
				g.after[0][cell.Row*board.Cols+cell.Col] ^= 1
			}
			more = visit(g.after[:])
			return more
		})
		if err := cmp.Or(err, offBoard); err != nil {
			return game.PlayOn, err
		}
	}
	return game.PlayOn, nil
}

// MovesAmong is Moves, since the blocks of a coin are few enough to list.
func (g *flipGame) MovesAmong(
	ctx context.Context, s game.State, _ game.Steer, visit func([]game.State) bool,
) (game.Ending, error) {
	return g.Moves(ctx, s, visit)
}

func (g *flipGame) Flips(ctx context.Context, coin game.Cell, visit func([]game.Cell) bool) (err error) {
	if g.compiled != nil {
		if err = g.compiledBlocks(ctx, coin, visit); err == nil {
			return nil
		}
	}
	return g.fallBack(err, g.flips, g.coinArguments(coin), func(args starlark.Tuple) error {
		return g.interpretedBlocks(ctx, coin, args, visit)
	})
}

func (g *flipGame) compiledBlocks(ctx context.Context, coin game.Cell, visit func([]game.Cell) bool) error {
	args := game.State{int64(coin.Row), int64(coin.Col)}
	if !g.isGrid() {
		args = args[1:]
	}
	var broken error
	err := g.compiled.Flips(ctx, args, func(parts []game.State) bool {
		g.block = g.block[:0]
		for i := 0; i < len(parts[0]); i += 2 {
			g.block = append(g.block, game.Cell{Row: int(parts[0][i]), Col: int(parts[0][i+1])})
		}
		if g.block = cancelPairs(g.block); g.checkBlock(g.block, coin) != nil {
			broken = compile.Fault{Cause: compile.Mistake}
		}
		return broken == nil && visit(g.block)
	})
	return cmp.Or(broken, err)
}

func (g *flipGame) interpretedBlocks(
	ctx context.Context, coin game.Cell, args starlark.Tuple, visit func([]game.Cell) bool,
) error {
	var cells []game.Cell
	err := g.call(ctx, g.flips, args, func(result starlark.Value) error {
		if cells = g.connectedCells(result, coin); cells != nil {
			return nil
		}
		return g.eachItem("flips", result, func(block starlark.Value) (bool, error) {
			err := g.readBlock(block, coin)
			return err == nil && visit(g.block), err
		})
	})
	if err != nil || cells == nil {
		return err
	}
	count := 0
	builtin.EachConnected(cells, coin, func(subset []int) bool {
		if count++; count%blocksBetweenChecks == 0 {
			err = ctx.Err()
		}
		g.block = g.block[:0]
		for _, i := range subset {
			g.block = append(g.block, cells[i])
		}
		return err == nil && visit(g.block)
	})
	return err
}

func (g *flipGame) Connected(ctx context.Context, coin game.Cell) (cells []game.Cell, ok bool, err error) {
	if !g.usesConnected {
		return nil, false, nil
	}
	// The interpreter would list all the blocks of any other result, only to say no.
	if g.compiled != nil && g.compiledBlocks(ctx, coin, func([]game.Cell) bool { return false }) == nil {
		return nil, false, nil
	}
	err = g.call(ctx, g.flips, g.coinArguments(coin), func(result starlark.Value) error {
		cells = g.connectedCells(result, coin)
		return nil
	})
	return cells, cells != nil, err
}

// connectedCells returns, in reading order, the cells whose connected subsets around coin are the result of flips.
// It returns nil for any other result, and where a cell is not allowed: listing the blocks will then tell.
func (g *flipGame) connectedCells(result starlark.Value, coin game.Cell) []game.Cell {
	blocks, ok := result.(*builtin.Blocks)
	if !ok || !blocks.Untouched() || blocks.Containing != coin || blocks.Grid != g.isGrid() {
		return nil
	}
	cells := slices.Compact(slices.SortedFunc(slices.Values(blocks.Cells), readingOrder))
	if g.checkBlock(cells, coin) != nil {
		return nil
	}
	return cells
}

// readBlock sets g.block to the cells that v turns.
func (g *flipGame) readBlock(v starlark.Value, coin game.Cell) error {
	items, ok, err := g.meter.Items(v)
	if err != nil {
		return err
	} else if !ok {
		items = starlark.Tuple{v}
	}
	g.block = g.block[:0]
	for _, item := range items {
		cell, err := builtin.CellOf(item, g.isGrid())
		if err != nil {
			return fmt.Errorf("flips returned the block %s, but %w; a block is a list of cells", builtin.Brief(v), err)
		}
		g.block = append(g.block, cell)
	}
	g.block = cancelPairs(g.block)
	if err := g.checkBlock(g.block, coin); err != nil {
		return fmt.Errorf("flips returned the block %s, %w", builtin.Brief(v), err)
	}
	return nil
}

// cancelPairs sorts a block into reading order and drops the cells that are turned an even number of times.
func cancelPairs(block []game.Cell) []game.Cell {
	inOrder := true
	for i := 1; i < len(block) && inOrder; i++ {
		inOrder = readingOrder(block[i-1], block[i]) < 0
	}
	if inOrder {
		return block
	}
	slices.SortFunc(block, readingOrder)
	kept := block[:0]
	for _, cell := range block {
		if last := len(kept) - 1; last >= 0 && kept[last] == cell {
			kept = kept[:last]
		} else {
			kept = append(kept, cell)
		}
	}
	return kept
}

// checkBlock holds a block in reading order to the rule for flips.
func (g *flipGame) checkBlock(block []game.Cell, coin game.Cell) error {
	for _, cell := range block {
		if cell.Row < 0 || cell.Col < 0 {
			return fmt.Errorf("whose cell %v is off the board", g.cellValue(cell))
		}
	}
	switch last := len(block) - 1; {
	case last >= 0 && readingOrder(block[last], coin) > 0:
		return fmt.Errorf("whose cell %v comes after the coin %v in reading order; for such a game, define moves",
			g.cellValue(block[last]), g.cellValue(coin))
	case last < 0 || block[last] != coin:
		return errors.New("which does not turn the coin itself; each block must hold it, once")
	}
	return nil
}

func readingOrder(a, b game.Cell) int {
	if a.Row != b.Row {
		return cmp.Compare(a.Row, b.Row)
	}
	return cmp.Compare(a.Col, b.Col)
}

func (g *flipGame) isGrid() bool { return g.spec.Shape.Kind == game.Grid }

func (g *flipGame) coinArguments(coin game.Cell) starlark.Tuple {
	if g.isGrid() {
		return starlark.Tuple{starlark.MakeInt(coin.Row), starlark.MakeInt(coin.Col)}
	}
	return starlark.Tuple{starlark.MakeInt(coin.Col)}
}

// cellValue returns a cell as the rules write it.
func (g *flipGame) cellValue(cell game.Cell) starlark.Value {
	if g.isGrid() {
		return g.coinArguments(cell)
	}
	return starlark.MakeInt(cell.Col)
}

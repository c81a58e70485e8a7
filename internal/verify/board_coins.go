package verify

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/arith"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// The work of the local check on single coins, in cells of blocks.
const (
	workPerCoin = 12_000_000
	workOnCoins = 40_000_000
	// blockOverhead is the cells that take as long to add up as one block takes to make.
	blockOverhead = 8
)

// A CoinClaim is a law that gives each coin of a coin-turning game a value, put up for checking.
// It has been held against a table that does not reach every cell.
type CoinClaim struct {
	Law            *law.Law
	Fitted, Unseen []game.Cell // the cells of that table which the fit saw, and which it did not
}

// CheckCoins holds a claim against the rules at cells beyond the table: each value must be the mex over the blocks.
func CheckCoins(ctx context.Context, g game.Flipper, claim CoinClaim, seed uint64) (Report, error) {
	ofCoin, ok := claim.Law.OfOneCoin()
	if !ok {
		return Report{}, errors.New("the law is no XOR over coins")
	}
	evaluator, err := law.Compile(ofCoin)
	if err != nil {
		return Report{}, err
	}
	t := &coinTrial{game: g, spec: g.Spec(), law: evaluator, values: map[int][]game.Value{}}
	tabulated := slices.Concat(claim.Fitted, claim.Unseen)
	for _, cell := range t.farCells(tabulated, seed) {
		if err := t.check(ctx, cell); err != nil || t.refuted != nil {
			return Report{Grade: None, Refuted: t.refuted}, err
		}
	}
	lacking := func(said story.Phrase) (Report, error) {
		return Report{Grade: None, Evidence: []story.Phrase{said}}, nil
	}
	if len(claim.Unseen) < leastUnseen {
		return lacking(story.Say("too few new positions were within reach"))
	}
	if constant, ok := t.unreachedConstant(append(tabulated, t.held...)); ok {
		return lacking(story.Say("no check reached the constant %s in the rules", constant))
	}
	return Report{Grade: Checked, Evidence: t.evidence(claim), Local: len(t.held) > 0}, nil
}

type coinTrial struct {
	game   game.Flipper
	spec   *game.Spec
	law    *law.Evaluator
	values map[int][]game.Value // the law's, by row

	work         int64
	held, tooFar []game.Cell
	refuted      []Counterexample
}

// farCells returns cells beyond the table, the smallest first: of all proportions, and around each constant.
func (t *coinTrial) farCells(tabulated []game.Cell, seed uint64) (cells []game.Cell) {
	const draws = 48
	side, random := int(t.spec.Shape.Max[0]), rand.New(rand.NewPCG(seed, 1))
	add := func(row, col int) {
		if t.spec.Shape.Kind == game.Row {
			row = 0
		}
		cell := game.Cell{Row: row, Col: col}
		if max(row, col) < side && !slices.Contains(cells, cell) && !slices.Contains(tabulated, cell) {
			cells = append(cells, cell)
		}
	}
	places := []int{side - 1}
	for _, base := range []int{2, 3} { // where a value that depends on digits first turns up
		for power := base; power <= side; power *= base {
			places = append(places, power-1, power, 2*power-1, 2*power)
		}
	}
	for _, constant := range t.spec.Constants {
		k, root := int(min(constant, int64(side))), int(min(arith.Isqrt(uint64(constant)), uint64(side)))
		places = append(places, max(k-1, 0), k, k+1, 2*k+1, root)
	}
	for _, place := range places {
		add(place, place)
		add(random.IntN(place+1), place)
		add(place, random.IntN(place+1))
	}
	for range draws {
		add(random.IntN(side)>>random.IntN(4), random.IntN(side)>>random.IntN(4))
	}
	slices.SortStableFunc(cells, func(a, b game.Cell) int { return area(a) - area(b) })
	return cells
}

func area(cell game.Cell) int { return (cell.Row + 1) * (cell.Col + 1) }

func (t *coinTrial) value(cell game.Cell) game.Value {
	const keptCols = 1 << 12 // farther cells lie on long rows, where few blocks share them
	evaluate := func(col int) game.Value {
		if value, ok := t.law.Value(game.At(int64(cell.Row), int64(col))); ok && value >= 0 {
			return game.Value(value)
		}
		return game.Unknown
	}
	if cell.Col >= keptCols {
		return evaluate(cell.Col)
	}
	row := t.values[cell.Row]
	for len(row) <= cell.Col {
		row = append(row, evaluate(len(row)))
		t.values[cell.Row] = row
	}
	return row[cell.Col]
}

func (t *coinTrial) check(ctx context.Context, coin game.Cell) error {
	beyond := func(far game.Cell) bool { return coin.Row >= far.Row && coin.Col >= far.Col }
	if t.work > workOnCoins || slices.ContainsFunc(t.tooFar, beyond) {
		return nil
	}
	// Connected blocks that the table could not walk as bit masks are far too many to list.
	if _, connected, err := t.game.Connected(ctx, coin); connected || err != nil {
		return unlessLimit(err)
	}
	call, cancel := context.WithTimeout(ctx, slowCall)
	defer cancel()
	claimed, until, sums, complete := t.value(coin), t.work+workPerCoin, map[game.Value]bool{}, true
	err := t.game.Flips(call, coin, func(block []game.Cell) bool {
		var sum game.Value
		for _, cell := range block {
			sum = sum.Plus(t.value(cell))
		}
		t.work += blockOverhead + int64(len(block))
		sums[sum.Plus(claimed)], complete = true, sum != game.Unknown && t.work < until && call.Err() == nil
		return complete
	})
	mex := game.Value(0)
	for sums[mex] {
		mex++
	}
	switch complete = complete && err == nil; {
	case claimed != game.Unknown && sums[claimed] || complete && mex != claimed:
		t.refuted = []Counterexample{{Position: game.At(int64(coin.Row), int64(coin.Col)), Value: game.Unknown}}
	case complete:
		t.held = append(t.held, coin)
	default:
		t.tooFar = append(t.tooFar, coin)
	}
	return errors.Join(unlessLimit(err), ctx.Err())
}

// unreachedConstant returns a constant of the rules that could be a side, or else an area, that no cell has passed.
func (t *coinTrial) unreachedConstant(cells []game.Cell) (int64, bool) {
	side, most := t.spec.Shape.Max[0], t.spec.Shape.Max[0]
	var reachedSide, reachedArea int64
	for _, cell := range cells {
		if t.spec.Shape.Kind == game.Grid {
			most, reachedSide = side*side, max(reachedSide, int64(min(cell.Row, cell.Col)+1))
		} else {
			reachedSide = max(reachedSide, int64(cell.Col+1))
		}
		reachedArea = max(reachedArea, int64(area(cell)))
	}
	for _, constant := range t.spec.Constants {
		if constant < side && reachedSide <= constant || constant < most && reachedArea <= constant {
			return constant, true
		}
	}
	return 0, false
}

func (t *coinTrial) evidence(claim CoinClaim) []story.Phrase {
	lines := []story.Phrase{story.Say("fitted on %s cells, then held on %s others, out to %s",
		len(claim.Fitted), len(claim.Unseen), t.farthest(claim.Unseen))}
	if len(t.held) > 0 {
		lines = append(lines, story.Say("held against the rules, one move deep, at %s cells beyond, out to %s",
			len(t.held), t.farthest(t.held)))
	}
	return append(lines, story.Say("Not proved beyond."))
}

// farthest names the cells that lie farthest to the right and from both edges.
func (t *coinTrial) farthest(cells []game.Cell) string {
	widest := slices.MaxFunc(cells, func(a, b game.Cell) int { return a.Col - b.Col })
	deepest := slices.MaxFunc(cells, func(a, b game.Cell) int { return min(a.Row, a.Col) - min(b.Row, b.Col) })
	name := func(cell game.Cell) string { return fmt.Sprintf("(%d, %d)", cell.Row, cell.Col) }
	switch {
	case t.spec.Shape.Kind == game.Row:
		return fmt.Sprint(widest.Col)
	case widest == deepest:
		return name(widest)
	}
	return name(widest) + ", " + name(deepest)
}

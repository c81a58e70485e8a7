package solve

import (
	"context"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/table"
)

const (
	// coinsPerWork is how many coins of a board take about as long to handle as one move.
	coinsPerWork = 8
	// inProgress marks a part whose value is being worked out.
	inProgress = game.Draw
	// absent is the value of a part that is on no board, or only on boards that the rules are about to end.
	absent = game.SuddenWin
)

// A viewValuer values each part on a board of its own: from the tables where that is small, and otherwise as the mex
// over its moves, taking the view at its word for the boards that they leave. Where that goes round in a circle,
// it searches.
type viewValuer struct {
	find.BoardView
	game   game.Game
	search *table.Search
	tabled func(game.Position) game.Value
	sudden func(game.Position) bool // whether play from a board ends by WIN or LOSE, whatever its parts

	limits []int64
	values []game.Value // by place; Unknown where not worked out
	work   int64

	numbers []int64
	needed  [][]int64 // the parts that the last sums lacked
	stuck   bool      // they met a part that the view cannot value before the one in hand
}

func (b *boardSearch) newViewValuer(view find.BoardView) *viewValuer {
	return &viewValuer{
		BoardView: view, game: b.game.Fork(), search: b.search, tabled: b.tabled,
		sudden: func(game.Position) bool { return false },
		limits: listedLimits(view.Part),
	}
}

func (v *viewValuer) Work() int64 { return v.work }

// place numbers a part, or returns -1 for one past the table.
func (v *viewValuer) place(part []int64) (at int64) {
	for axis, x := range part {
		if x > v.limits[axis] {
			return -1
		}
		at = at*(v.limits[axis]+1) + x
	}
	return at
}

func (v *viewValuer) at(part []int64) game.Value {
	if place := v.place(part); place >= 0 && place < int64(len(v.values)) {
		return v.values[place]
	}
	return game.Unknown
}

func (v *viewValuer) set(part []int64, value game.Value) {
	place := v.place(part)
	for int64(len(v.values)) <= place {
		v.values = append(v.values, game.Unknown)
	}
	if place >= 0 {
		v.values[place] = value
	}
}

// sum returns the XOR of the known values of a board's parts, but for one, and notes the others as needed.
func (v *viewValuer) sum(p game.Position, except []int64) (sum game.Value) {
	v.numbers = v.Split(v.numbers[:0], p)
	v.work += 1 + int64(len(p.Items)/coinsPerWork+len(v.numbers)/2)
	for size, i := len(v.limits), 0; i < len(v.numbers); i += size {
		part := v.numbers[i : i+size]
		switch value := v.at(part); {
		case value.IsGrundy():
			sum ^= value
		case slices.Equal(part, except):
		case value != game.Unknown || v.place(part) < 0:
			v.stuck = true
		default:
			v.needed = append(v.needed, slices.Clone(part))
		}
	}
	return sum
}

func (v *viewValuer) valueWithin(ctx context.Context, part []int64, work int64) (game.Value, error) {
	goals, until := [][]int64{part}, v.work+work
	defer func() {
		for _, goal := range goals {
			if v.at(goal) == inProgress {
				v.set(goal, game.Unknown)
			}
		}
	}()
	for len(goals) > 0 && v.place(part) >= 0 {
		goal := goals[len(goals)-1]
		if value := v.at(goal); value != game.Unknown && value != inProgress {
			if goals = goals[:len(goals)-1]; len(goals) == 0 {
				return value, nil
			}
			continue
		}
		v.set(goal, inProgress)
		value, err := v.try(ctx, goal, until)
		switch {
		case err != nil || value == game.Unknown:
			return game.Unknown, ctx.Err() // the board may be one that the rules were never meant for
		case len(v.needed) > 0:
			goals = append(goals, v.needed...)
		default:
			v.set(goal, value)
		}
	}
	return game.Unknown, nil
}

// try values a part, unless it leaves others as needed first.
func (v *viewValuer) try(ctx context.Context, part []int64, until int64) (value game.Value, err error) {
	v.needed, v.stuck = nil, false
	board, exists := v.Alone(part)
	if !exists || v.sudden(board) {
		return absent, nil
	}
	others := v.sum(board, part)
	if len(v.needed) > 0 || v.stuck {
		return map[bool]game.Value{true: game.Unknown}[v.stuck], nil
	}
	if value = v.tabled(board); value == game.Unknown {
		if v.stuck = v.game.Spec().HasStart; !v.stuck {
			value, err = v.mex(ctx, board, until)
		}
	}
	if v.stuck && err == nil {
		before := v.search.Work()
		value, err = v.search.ValueWithin(ctx, board, max(until-v.work, 1))
		v.work, v.needed = v.work+v.search.Work()-before, nil
	}
	if value == game.SuddenWin || value == game.SuddenLose {
		return absent, err
	}
	return value.Plus(others), err
}

func (v *viewValuer) mex(ctx context.Context, board game.Position, until int64) (game.Value, error) {
	start, err := v.game.Start(board)
	if err != nil {
		return game.Unknown, err
	}
	seen := map[game.Value]bool{}
	ending, err := v.game.Moves(ctx, start[0], func(states []game.State) bool {
		var sum game.Value
		for _, state := range states {
			p, ok := v.game.Position(state)
			if v.stuck = v.stuck || !ok; ok && v.sudden(p) {
				return true
			}
			sum ^= v.sum(p, nil)
		}
		seen[sum] = true
		return !v.stuck && v.work < until
	})
	if v.stuck = v.stuck || ending != game.PlayOn; v.work >= until {
		return game.Unknown, err
	}
	var mex game.Value
	for seen[mex] {
		mex++
	}
	return mex, err
}

// smallSum returns the XOR of the parts of a tabulated board, and their count. A part whose own board is not valid
// may behave oddly there, so it takes its value from the first board on which it is the only such part.
func (v *viewValuer) smallSum(ctx context.Context, p game.Position, actual game.Value) (sum game.Value, parts int) {
	var untaught [][]int64
	for part := range slices.Chunk(v.Split(nil, p), len(v.limits)) {
		if v.at(part) == game.Unknown && !v.isValidAlone(part) {
			untaught = append(untaught, part)
			continue
		}
		value, _ := v.valueWithin(ctx, part, partWork)
		sum, parts = sum.Plus(value), parts+1
	}
	if len(untaught) == 0 || !sum.IsGrundy() {
		return sum, parts
	}
	if len(untaught) == 1 && actual.IsGrundy() {
		v.set(untaught[0], sum^actual)
	}
	return actual, 0
}

func (v *viewValuer) isValidAlone(part []int64) bool {
	board, exists := v.Alone(part)
	valid, err := v.game.Valid(board)
	return !exists || valid && err == nil
}

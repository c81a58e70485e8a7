package solve

import (
	"context"
	"slices"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/game"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/story"
	"github.com/dabiao/dabiao/internal/table"
)

const (
	// viewShare is the part of the remaining time that one view may take, once the small boards agree with it.
	viewShare = 0.7
	// leastUnseenParts is how many values a formula must predict, where it also speaks for parts beyond the table.
	leastUnseenParts = 12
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
	values map[int64]game.Value
	work   int64

	numbers []int64
	needed  [][]int64 // the parts that the last sums lacked
	stuck   bool      // they met a part that the view cannot value before the one in hand
}

func (b *boardSearch) newViewValuer(view find.BoardView) *viewValuer {
	return &viewValuer{
		BoardView: view, game: b.game.Fork(), search: b.search, tabled: b.tabled,
		sudden: func(game.Position) bool { return false },
		limits: listedLimits(view.Part), values: map[int64]game.Value{},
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

// sum returns the XOR of the known values of a board's parts, but for one, and notes the others as needed.
func (v *viewValuer) sum(p game.Position, except []int64) (sum game.Value) {
	v.numbers = v.Split(v.numbers[:0], p)
	v.work += 1 + int64(len(p.Items)/coinsPerWork+len(v.numbers)/2)
	for size, i := len(v.limits), 0; i < len(v.numbers); i += size {
		part := v.numbers[i : i+size]
		switch value, known := v.values[v.place(part)]; {
		case value.IsGrundy() && known:
			sum ^= value
		case slices.Equal(part, except):
		case known || v.place(part) < 0:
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
			if v.values[v.place(goal)] == inProgress {
				delete(v.values, v.place(goal))
			}
		}
	}()
	for len(goals) > 0 && v.place(part) >= 0 {
		goal := goals[len(goals)-1]
		if value, known := v.values[v.place(goal)]; known && value != inProgress {
			if goals = goals[:len(goals)-1]; len(goals) == 0 {
				return value, nil
			}
			continue
		}
		v.values[v.place(goal)] = inProgress
		value, err := v.try(ctx, goal, until)
		switch {
		case err != nil || value == game.Unknown:
			return game.Unknown, ctx.Err() // the board may be one that the rules were never meant for
		case len(v.needed) > 0:
			goals = append(goals, v.needed...)
		default:
			v.values[v.place(goal)] = value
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
		if _, known := v.values[v.place(part)]; !known && !v.isValidAlone(part) {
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
		v.values[v.place(untaught[0])] = sum ^ actual
	}
	return actual, 0
}

func (v *viewValuer) isValidAlone(part []int64) bool {
	board, exists := v.Alone(part)
	valid, err := v.game.Valid(board)
	return !exists || valid && err == nil
}

// agreement reports whether the XOR of some parts gives the outcome of each small board that has a Grundy value,
// and whether it gives that value too.
func (b *boardSearch) agreement(xor func(p game.Position, actual game.Value) (sum game.Value, parts int)) (outcomes, grundy bool) {
	grundy, sums := true, 0
	for p, actual := range b.values() {
		if actual == game.SuddenWin || actual == game.SuddenLose {
			grundy = false
			continue
		}
		sum, parts := xor(p, actual)
		if sum.Outcome() != actual.Outcome() {
			return false, false
		}
		if grundy = grundy && sum == actual; parts > 1 {
			sums++
		}
	}
	return sums >= leastSums, grundy
}

// byViews looks for a law that is an XOR over the parts of a board.
func (b *boardSearch) byViews(ctx context.Context, needGrundy bool) (*partsLaw, error) {
	for _, view := range find.BoardViews(b.spec.Shape) {
		v := b.newViewValuer(view)
		outcomes, grundy := b.agreement(func(p game.Position, actual game.Value) (game.Value, int) {
			return v.smallSum(ctx, p, actual)
		})
		if !outcomes || needGrundy && !grundy {
			continue
		}
		viewCtx, cancel := share(ctx, viewShare)
		l, err := b.byView(viewCtx, v, grundy)
		if cancel(); l != nil || unlessLimit(err) != nil {
			return l, err
		}
	}
	return nil, ctx.Err()
}

func (b *boardSearch) byView(ctx context.Context, v *viewValuer, grundy bool) (*partsLaw, error) {
	endings, ok := b.suddenEndings(ctx, v)
	if !ok {
		return nil, nil
	}
	b.parts = newPartTable(v.BoardView, v, b.spec.Constants)
	return b.parts.hunt(ctx, func(l *partsLaw) (passed, hopeless bool, err error) {
		if !grundy {
			l.grundy, l.Body = false, law.Apply(law.Eq, l.Body, law.Int(0))
		}
		if endings != nil {
			sudden, lost := l.Include(endings[0], nil), l.Include(endings[1], nil)
			l.Body = law.Simplify(law.Apply(law.If, sudden, lost, l.Body))
		}
		if !b.parts.complete() && len(l.unseen) < leastUnseenParts || !emit.Fits(l.law(b.spec.Shape)) {
			return false, false, nil
		}
		if err := b.check(ctx, l.finding); err != nil {
			return false, false, err
		}
		return b.passed(l.finding, b.partsSteps()), b.parts.complete() && len(l.report.Refuted) > 0, nil
	})
}

// suddenEndings returns, where the rules end play by WIN or LOSE, the conditions under which that settles a board
// and under which it is then lost. It teaches the first to the valuer.
func (b *boardSearch) suddenEndings(ctx context.Context, v *viewValuer) (conditions []find.Formula, ok bool) {
	if !b.sawSudden {
		return nil, true
	}
	isSudden := func(value game.Value) int64 {
		return map[game.Value]int64{game.SuddenWin: 1, game.SuddenLose: 1}[value]
	}
	lostIfSudden := func(value game.Value) int64 {
		if isSudden(value) == 0 {
			return find.Missing
		}
		return is(game.Lose)(value)
	}
	traits := b.usualTraits()
	for _, as := range []func(game.Value) int64{isSudden, lostIfSudden} {
		var found []find.Formula
		for effort := 0; effort < quickRounds && len(found) == 0; effort++ {
			found = traits.propose(ctx, as, true, effort)
		}
		if len(found) == 0 {
			return nil, false
		}
		found[0].Steps, conditions = nil, append(conditions, found[0])
	}
	said := story.Say("on some boards the game ends at once, or in one move; the parts settle the others")
	conditions[0].Steps = []story.Step{story.Tell(story.Say("Endings"), said)}
	sudden, err := law.Compile(conditions[0].Law(b.spec.Shape, true))
	v.sudden = func(p game.Position) bool { return sudden.Outcome(p) == game.Lose }
	return conditions, err == nil
}

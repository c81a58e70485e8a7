package verify

import (
	"context"
	"errors"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/aim"
	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	// smallPosition is the sum of items, or the count of coins, up to which a position outside the limits is simply searched.
	smallPosition = 12
	// outsideWork is the search that one position outside the limits is worth.
	outsideWork = 2000
)

// An extension says how a law values the positions that it does not cover, but that moves reach.
// Any one will do for the local check, provided that it is true on the small positions.
type extension int8

const (
	withoutEmptyPiles extension = iota
	asItStands
	bySearchOnly
)

func (e extension) apply(p game.Position) game.Position {
	if e == withoutEmptyPiles && slices.Contains(p.Items, 0) {
		p.Items = slices.DeleteFunc(slices.Clone(p.Items), func(x int64) bool { return x == 0 })
	}
	return p
}

func (t *trial) covers(p game.Position) bool {
	if !t.spec.Shape.Contains(p) {
		return false
	}
	valid, err := t.valid.Valid(p)
	return valid && err == nil
}

func isSmall(p game.Position) bool {
	if p.Cols > 0 {
		return len(p.Items) <= smallPosition
	}
	var sum int64
	for _, x := range p.Items {
		if sum += min(max(x, -x), smallPosition+1); sum > smallPosition {
			return false
		}
	}
	return true
}

// calibrate chooses the first extension that agrees with search on the uncovered successors of modest positions.
func (t *trial) calibrate(ctx context.Context) error {
	const draws, movesEach, work = 120, 300, 300_000
	if t.spec.HasStart {
		return nil
	}
	var uncovered []game.Position
	aimer := aim.New(t.spec, t.Law, t.seed)
	for i := range draws {
		bound := aim.Bound{Item: t.leastBound() + int64(i%4*8), Count: 2 + i%5}
		if t.spec.Shape.IsBoard() {
			bound.Count += 2 * smallPosition
		}
		p := aimer.Next(bound)
		if !t.covers(p) {
			continue
		}
		_, _, err := t.eachMove(ctx, p, movesEach, func(parts []game.State) bool {
			for _, part := range parts {
				if q, ok := t.game.Position(part); ok && !isSmall(q) && !t.covers(q) {
					uncovered = append(uncovered, clone(q))
				}
			}
			return true
		})
		if err != nil {
			return err
		}
	}
	wrong := [bySearchOnly + 1]bool{withoutEmptyPiles: t.spec.Shape.Kind != game.Piles || t.spec.Shape.Min[0] <= 0}
	for i, until := 0, t.search.Work()+work; i < len(uncovered) && t.search.Work() < until; i++ {
		actual, err := t.search.ValueWithin(ctx, uncovered[i], 10*outsideWork)
		if unlessLimit(err) != nil {
			return err
		}
		for e := range bySearchOnly {
			wrong[e] = wrong[e] || actual != game.Unknown && !t.agrees(t.claimed(e.apply(uncovered[i])), actual)
		}
	}
	t.outside = extension(slices.Index(wrong[:], false))
	return nil
}

// eachMove visits at most so many moves from p. It reports whether that was all of them.
func (t *trial) eachMove(ctx context.Context, p game.Position, most int64, visit func([]game.State) bool) (
	ending game.Ending, complete bool, err error) {
	start, err := t.game.Start(p)
	if err != nil || len(start) != 1 {
		return game.PlayOn, false, err
	}
	call, cancel := context.WithTimeout(ctx, t.stalls.patience(t.spec.Shape, p))
	defer cancel()
	complete = true
	ending, err = t.game.Moves(call, start[0], func(parts []game.State) bool {
		most--
		complete = most >= 0 && visit(parts) && (most%256 != 0 || call.Err() == nil)
		return complete
	})
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		t.stalls.add(t.spec.Shape, p)
	}
	return ending, complete && err == nil, unlessLimit(err)
}

// A look is what the moves from one position say, when the law values where they lead.
type look struct {
	implied  game.Value // Unknown where the moves were too many, or some had no value
	refutes  bool
	work     int64
	searches int // how many more successors may be searched
}

// look tests the law at p with one call of moves, of which it visits at most so much work.
func (t *trial) look(ctx context.Context, p game.Position, work int64) (look, error) {
	const searches = 16
	l := look{implied: game.Unknown, searches: searches}
	claimed := t.claimed(p)
	var anyMove, anyDraw, anyUnknown bool
	t.seen = t.seen[:0]
	ending, complete, err := t.eachMove(ctx, p, work, func(parts []game.State) bool {
		anyMove = true
		switch value := t.successor(ctx, parts, &l); {
		case value == game.Unknown:
			anyUnknown = true
		case value == game.SuddenLose && t.wantsGrundy():
			l.implied = game.SuddenWin
		case t.wantsGrundy():
			t.see(value, work)
			l.refutes = l.refutes || value == claimed
		case value.Outcome() == game.Lose:
			l.implied = game.Win
		case value == game.Draw:
			anyDraw = true
		}
		return l.implied == game.Unknown && l.work < work
	})
	switch {
	case ending != game.PlayOn:
		l.implied = [...]game.Value{game.EndWin: game.SuddenWin, game.EndLose: game.SuddenLose, game.EndDraw: game.Draw}[ending]
	case !complete || anyUnknown:
	case t.wantsGrundy():
		l.implied = game.Value(slices.Index(append(t.seen, false), false))
	case anyDraw:
		l.implied = game.Draw
	case !anyMove && t.spec.Misere:
		l.implied = game.Win
	default:
		l.implied = game.Lose
	}
	l.refutes = l.refutes || claimed == game.Unknown || l.implied != game.Unknown && !t.agrees(claimed, l.implied)
	return l, err
}

// see notes a successor's Grundy value. One above the count of moves cannot affect their mex.
func (t *trial) see(value game.Value, moves int64) {
	if value.IsGrundy() && int64(value) <= moves {
		if missing := int(value) + 1 - len(t.seen); missing > 0 {
			t.seen = append(t.seen, make([]bool, missing)...)
		}
		t.seen[value] = true
	}
}

// successor returns the value of what a move leaves. Outcomes do not add, so without Grundy values a split has none.
func (t *trial) successor(ctx context.Context, parts []game.State, l *look) game.Value {
	l.work++
	switch {
	case len(parts) == 1:
		return t.partValue(ctx, parts[0], l)
	case len(parts) == 0 && t.spec.Misere:
		return game.Win
	case len(parts) > 0 && !t.wantsGrundy():
		return game.Unknown
	}
	var sum game.Value
	for _, part := range parts {
		sum = sum.Plus(t.partValue(ctx, part, l))
	}
	return sum
}

func (t *trial) partValue(ctx context.Context, state game.State, l *look) game.Value {
	const itemsPerWork = 4
	l.work += int64(len(state) / itemsPerWork)
	p, ok := t.game.Position(state)
	if !ok {
		return game.Unknown
	}
	small := isSmall(p)
	if !small && t.outside != bySearchOnly || t.covers(p) {
		return t.claimed(t.outside.apply(p))
	}
	if l.searches == 0 {
		return game.Unknown
	}
	before := t.search.Work()
	value, err := t.search.SumWithin(ctx, []game.State{state}, outsideWork)
	if l.work += t.search.Work() - before; err != nil || value == game.Unknown {
		l.searches--
		return game.Unknown
	}
	return value
}

package answer

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/problem/blocks"
	"github.com/dabiao/dabiao/internal/problem/game"
)

// A mover looks for a winning move in one part of a sum.
type mover struct {
	*asker
	ctx   context.Context
	rules game.Game // a fork, whose moves may be visited while the search calls the game itself
	parts []game.State
	index int // of the part in which to move

	sawMove bool
	found   string
	err     error
}

// winningMove returns what a winning move from parts leaves, or "" if it finds none.
func (a *asker) winningMove(ctx context.Context, parts []game.State) (string, error) {
	if len(parts) == 0 {
		return NothingLeft, nil
	}
	if a.fork == nil {
		a.fork = a.game.Fork()
	}
	m := &mover{asker: a, ctx: ctx, rules: a.fork, parts: parts}
	ways := []func(){m.bySearch}
	if (a.law != nil || a.table != nil) && !a.spec.HasStart {
		ways = []func(){m.byCoins, m.bySteering, m.byOracle, m.bySearch}
	} else if a.states != nil {
		ways = []func(){m.bySteering, m.byOracle, m.bySearch}
	}
	for _, way := range ways {
		for m.index = range parts {
			if way(); m.over() {
				return m.found, m.failure()
			}
		}
	}
	return "", nil
}

func (m *mover) over() bool { return m.found != "" || m.failure() != nil }

func (m *mover) failure() error {
	if m.found != "" {
		return nil
	}
	return cmp.Or(m.err, m.ctx.Err())
}

// after returns the whole sum once the part has been replaced by what a move leaves of it.
func (m *mover) after(left []game.State) []game.State {
	if len(m.parts) == 1 {
		return left
	}
	return slices.Concat(m.parts[:m.index], left, m.parts[m.index+1:])
}

// take keeps a move if its outcome for the opponent is a loss, and reports whether to look further.
func (m *mover) take(sum []game.State, outcome game.Value) bool {
	if outcome == game.Lose {
		var texts []string
		for _, part := range sum {
			if text := m.game.Format(part); text != NothingLeft {
				texts = append(texts, text)
			}
		}
		m.found = cmp.Or(strings.Join(texts, " + "), NothingLeft)
	}
	return !m.over()
}

// consider asks the oracle about a move that leaves these parts, and reports whether to look further.
func (m *mover) consider(left []game.State) bool {
	sum := m.after(left)
	return m.take(sum, m.ofStates(m.ctx, sum, false).outcome)
}

// ended takes note of how a walk over the moves ended.
func (m *mover) ended(ending game.Ending, err error) {
	if m.err = cmp.Or(m.err, err); ending == game.EndWin {
		m.found = NothingLeft
	}
}

// byCoins picks a block by the values of its coins, on one board of a coin-turning game.
func (m *mover) byCoins() {
	flipper, isFlipper := m.rules.(game.Flipper)
	board, isBoard := m.game.Position(m.parts[m.index])
	if !isFlipper || !isBoard || m.law == nil || len(m.parts) > 1 {
		return
	}
	var left []game.State
	after, found, err := blocks.WinningMove(m.ctx, flipper, m.law, board)
	if found && err == nil {
		left, err = m.game.Start(after)
	}
	if m.ended(game.PlayOn, err); found && err == nil {
		m.consider(left)
	}
}

func (m *mover) byOracle() { m.ended(m.rules.Moves(m.ctx, m.parts[m.index], m.consider)) }

func (m *mover) bySearch() {
	m.ended(m.rules.Moves(m.ctx, m.parts[m.index], func(left []game.State) bool {
		m.sawMove = true
		sum := m.after(left)
		var value game.Value
		value, m.err = m.search.Sum(m.ctx, sum)
		return m.err == nil && m.take(sum, value.Outcome())
	}))
	if m.index == len(m.parts)-1 && !m.sawMove && !m.over() {
		m.found = NothingLeft // a win with no move, under misère play
	}
}

package table

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A Search values positions by memoised depth-first search. It serves one goroutine at a time.
type Search struct {
	game    game.Game
	spec    *game.Spec
	options Options
	misere  bool

	meter
	nodes
	walk
	cycles cycles
	coins  *Coins // where the coin-turning theorem holds

	sawSplit, sawCycle, sawDraw bool
	longestAsked                int // the most items in a state from which play began
}

// NewSearch returns a search that knows nothing yet.
func NewSearch(g game.Game, options Options) *Search {
	s := &Search{game: g, spec: g.Spec(), options: options, misere: g.Spec().Misere}
	s.visitor, s.partVisitor, s.watch = s.visit, s.visitInPart, s.watchAlone
	if flipper, ok := g.(game.Flipper); ok && !s.misere && !s.spec.HasStart {
		s.coins = &Coins{Jobs: options.Jobs, meter: &s.meter, game: flipper}
	}
	return s
}

// SawSplit reports whether a move, or the start of play, left two parts or more.
func (s *Search) SawSplit() bool { return s.sawSplit }

// SawCycle reports whether play was seen to return to a state.
func (s *Search) SawCycle() bool { return s.sawCycle }

// Held is the size of what a search has met.
type Held struct {
	States, Items int64
	Depth         int64 // the longest line of play
}

// Held returns the size of what the search has met so far.
func (s *Search) Held() Held {
	return Held{int64(s.states.used + s.sums.used), s.states.words + s.sums.words, int64(s.deepest)}
}

// Value returns the value of p. It fails with a game.LimitError when memory runs out, and with the context's error
// when that ends. Either way the search keeps what it finished, and may be used again.
func (s *Search) Value(ctx context.Context, p game.Position) (game.Value, error) {
	return s.ValueWithin(ctx, p, math.MaxInt64)
}

// ValueWithin is Value, but gives Unknown and no error where so much work is not enough.
func (s *Search) ValueWithin(ctx context.Context, p game.Position, work int64) (game.Value, error) {
	s.begin(ctx, work)
	return s.end(s.report(s.valueOfPosition(p)))
}

// Sum returns the value of independent parts that are played together.
func (s *Search) Sum(ctx context.Context, parts []game.State) (game.Value, error) {
	return s.SumWithin(ctx, parts, math.MaxInt64)
}

// SumWithin is Sum, but gives Unknown and no error where so much work is not enough.
func (s *Search) SumWithin(ctx context.Context, parts []game.State, work int64) (game.Value, error) {
	s.begin(ctx, work)
	return s.end(s.report(s.valueOfSum(parts)))
}

// report hides what was found beyond what was asked, since that depends on the order of the questions.
func (s *Search) report(v game.Value) game.Value {
	if s.options.OutcomesOnly || s.misere {
		return v.Outcome()
	}
	return v
}

func (s *Search) wantsExact() bool { return !s.options.OutcomesOnly && !s.misere }

// fillsExact reports whether a table's cells need Grundy numbers. Where parts are added, any cell may be one.
func (s *Search) fillsExact() bool { return s.wantsExact() || s.sawSplit && !s.misere }

func (s *Search) valueOfPosition(p game.Position) game.Value {
	parts, err := s.game.Start(p)
	if !s.fail(err) || len(parts) > 1 && !s.note(&s.sawSplit) {
		return game.Unknown
	}
	return s.valueOfSum(parts)
}

func (s *Search) valueOfSum(parts []game.State) game.Value {
	for _, part := range parts {
		s.longestAsked = max(s.longestAsked, len(part))
	}
	if v, ok := s.valueByCoins(parts); ok {
		return v
	}
	if len(parts) == 1 {
		return s.solve(s.find(parts[0]), s.wantsExact())
	}
	if !s.misere {
		var nodes []node
		for _, part := range parts {
			nodes = append(nodes, s.find(part))
		}
		sum, adds := game.Value(0), true
		for _, n := range s.cancelPairs(nodes) {
			v := s.solve(n, true)
			sum, adds = sum.Plus(v), adds && v != v.Outcome()
		}
		if adds {
			return sum
		}
	}
	return s.solve(s.findTogether(nil, parts), s.wantsExact())
}

func (s *Search) valueByCoins(parts []game.State) (sum game.Value, ok bool) {
	if s.coins == nil {
		return game.Unknown, false
	}
	for _, part := range parts {
		board, isBoard := s.game.Position(part)
		v, fits := s.coins.ofBoard(board)
		if !isBoard || !fits {
			return game.Unknown, false
		}
		sum ^= v
	}
	return sum, true
}

// note records a split, a cycle or a draw, and reports whether the rules are still sound.
func (s *Search) note(seen *bool) bool {
	*seen = true
	if !s.sawSplit || !s.sawCycle && !s.sawDraw {
		return true
	}
	fault := "end in DRAW"
	if s.sawCycle {
		fault = "go round in a cycle"
	}
	return s.fail(fmt.Errorf("%s: play can %s, which a game that splits must not: "+
		"keep the parts in one position in place of split(…)", cmp.Or(s.spec.Name, "the rules"), fault))
}

// watchAlone is the watch of a search that fills no table.
func (s *Search) watchAlone() error {
	if s.options.Progress != nil {
		s.options.Progress(s.work, 0)
	}
	return s.checkMemory()
}

func (s *Search) checkMemory() error {
	limit := s.options.memory()
	states := s.states.used + s.sums.used
	if max(s.states.held, s.sums.held, s.parts.held) > mostMemoBytes {
		return &game.LimitError{What: fmt.Sprintf("the search has met %d states, and can hold no more", states)}
	}
	if s.nodes.bytes()+s.frames.bytes()+s.goals.bytes()+s.cycles.bytes() <= limit {
		return nil
	}
	return &game.LimitError{
		What: fmt.Sprintf("the search has used its %s of memory, on %d states and a line of play %d moves long "+
			"(is the game endless?)", formatBytes(float64(limit)), states, s.frames.len),
		Flag: "--memory",
	}
}

package solve

import (
	"cmp"
	"context"
	"encoding/binary"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// The work of the first level, in moves, and the work from which levels only double. A search visits some ten
	// million moves in a second.
	firstScatterWork, steadyScatterWork = 300_000, 5_000_000
	unitsPerSearchedMove                = 8
	// boardWork is how many times that work boards get, since even the small ones are many.
	boardWork = 4

	mostPositions, mostBoards = 500_000, 150_000
	// invalidPerValid is how many positions that are not valid a family may pass over for each one that it may take.
	invalidPerValid = 30
	// workPerDrawn is the search that one position of a random family is worth.
	workPerDrawn = 10_000
)

// A scatter is the tabulation of any game: a search along families of positions, which share the work equally.
type scatter struct {
	samples
	game    game.Game
	search  *table.Search
	cursors []*cursor
	seen    map[string]bool
	spent   int64 // in moves of plain rules
}

// A cursor is a place in a family.
type cursor struct {
	family
	next    func() (game.Position, bool)
	stop    func()
	pending *game.Position // which was too much work for the last level

	taken int   // positions, of which ever fewer are priced
	price int64 // of one move there, in moves of plain rules
}

func newScatter(g game.Game, search *table.Search, seed uint64) *scatter {
	s := &scatter{game: g.Fork(), search: search, seen: map[string]bool{}}
	s.shape = g.Spec().Shape
	if s.shape.Kind == game.Numbers && slices.Max(s.shape.Min) > farFromZero && !s.settles(game.At(s.shape.Min...)) {
		s.shape.Min = slices.Clone(s.shape.Min)
		for axis, low := range s.shape.Min {
			if low > farFromZero {
				s.shape.Min[axis] = 0
			}
		}
	}
	for _, f := range familiesOf(s.shape, seed) {
		next, stop := iter.Pull(f.positions)
		s.cursors = append(s.cursors, &cursor{family: f, next: next, stop: stop, price: 1})
	}
	return s
}

// settles reports whether a short search values p.
func (s *scatter) settles(p game.Position) bool {
	value, _ := s.search.ValueWithin(context.Background(), p, workPerDrawn)
	return value != game.Unknown
}

func (s *scatter) sawCycle() bool { return s.search.SawCycle() }

func (s *scatter) close() {
	for _, c := range s.cursors {
		c.stop()
	}
}

func (s *scatter) addLevel(budget *work.Budget) (err error) {
	level, before := len(s.counts), len(s.known)
	moves, room := levelWork(firstScatterWork, 5, steadyScatterWork, level), mostPositions-before
	if s.shape.IsBoard() {
		moves, room = levelWork(boardWork*firstScatterWork, 3, steadyScatterWork, level), mostBoards-before
	}
	for i := 0; i < len(s.cursors) && unlessLimit(err) == nil && (err == nil || len(s.known) > 0); i++ {
		c := s.cursors[i]
		count := min(c.count<<(2*level), room/len(s.cursors))
		err = cmp.Or(s.advance(budget, c, moves/int64(len(s.cursors)), count), err)
	}
	if stuck := s.cursors[0].pending; len(s.known) == 0 && stuck != nil && err == nil {
		// Not even the first position came out. The game may be endless, which only a full search can tell.
		_, err = s.search.Value(budget.Context(), *stuck)
	}
	slices.SortStableFunc(s.known[before:], func(a, b valued) int { return cmp.Compare(weight(a.Position), weight(b.Position)) })
	s.counts = append(s.counts, len(s.known))
	return err
}

// weight orders positions from simple to complex.
func weight(p game.Position) int64 {
	sum := int64(len(p.Items))
	for i := 0; i < len(p.Items) && p.Cols == 0; i++ {
		sum += min(max(p.Items[i], -p.Items[i]), math.MaxInt64-sum)
	}
	return sum
}

// advance takes positions from one family until it has spent its work or has enough of them.
func (s *scatter) advance(budget *work.Budget, c *cursor, moves int64, count int) error {
	for tries := count * invalidPerValid; count > 0 && tries > 0 && moves > 0; tries-- {
		if c.pending == nil {
			p, ok := c.next()
			if !ok {
				return nil
			}
			if valid, err := s.game.Valid(p); err != nil {
				return err
			} else if !valid || s.seen[keyOf(p)] {
				continue
			}
			c.pending = &game.Position{Items: slices.Clone(p.Items), Cols: p.Cols}
		}
		p, allowed := *c.pending, moves
		if c.random {
			allowed, c.pending = workPerDrawn, nil
		}
		value, spent, err := s.value(budget, c, p, allowed)
		moves -= spent
		if err != nil || value == game.Unknown && !c.random {
			return err
		}
		if key := keyOf(p); value != game.Unknown && !s.seen[key] {
			s.seen[key], s.known = true, append(s.known, valued{p, value})
			count--
		}
		c.pending = nil
	}
	return nil
}

// value searches p with so much work, and says how much it took.
func (s *scatter) value(budget *work.Budget, c *cursor, p game.Position, allowed int64) (game.Value, int64, error) {
	const mostPriced = 100_000 // moves of one position
	value, spent := game.Unknown, min(allowed, mostPriced)
	var err error
	c.taken++
	affordable := true
	if c.random || bits.OnesCount(uint(c.taken)) <= 2 {
		moves, cost := price(budget.Context(), s.game, p, spent)
		affordable = cost < allowed || !c.random
		c.price = searchRate(moves, cost)
	}
	if affordable {
		before := s.search.Work()
		value, err = s.search.ValueWithin(budget.Context(), p, max(1, allowed/c.price))
		spent = (s.search.Work() - before + 1) * c.price
	}
	s.spent += spent
	return value, spent, cmp.Or(err, budget.Spend(spent*unitsPerSearchedMove))
}

func keyOf(p game.Position) string {
	key := binary.AppendVarint(make([]byte, 0, 32), int64(p.Cols))
	for _, x := range p.Items {
		key = binary.AppendVarint(key, x)
	}
	return string(key)
}

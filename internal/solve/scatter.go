package solve

import (
	"cmp"
	"context"
	"encoding/binary"
	"iter"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/table"
)

const (
	firstScatterWork      = 300_000
	firstScatterPositions = 4000
	mostScatterPositions  = 500_000
	// invalidPerValid is how many positions that are not valid a lane may pass over for each one that it may take.
	invalidPerValid = 30
)

// A scatterSurvey is the survey of any game of numbers or piles: a search along lanes, which share the work equally.
type scatterSurvey struct {
	limitKeeper
	game    game.Game
	search  *table.Search
	cursors []*cursor
	known   map[string]struct{}
	samples []valued
	counts  []int // of the samples in each level
}

type valued struct {
	game.Position
	value game.Value
}

// A cursor is a place in a lane.
type cursor struct {
	next    func() ([]int64, bool)
	stop    func()
	pending []int64 // a position that was too much work for the last level
}

func newScatterSurvey(g game.Game, search *table.Search) *scatterSurvey {
	s := &scatterSurvey{game: g.Fork(), search: search, known: map[string]struct{}{}}
	for _, lane := range lanesFor(g.Spec().Shape) {
		next, stop := iter.Pull(lane)
		s.cursors = append(s.cursors, &cursor{next: next, stop: stop})
	}
	return s
}

func (s *scatterSurvey) close() {
	for _, c := range s.cursors {
		c.stop()
	}
}

func (s *scatterSurvey) grow(ctx context.Context, level int) error {
	for len(s.counts) <= level {
		work, positions := int64(firstScatterWork), firstScatterPositions
		for range min(len(s.counts), 8) {
			work, positions = work*5, positions*4
		}
		positions = min(positions, mostScatterPositions-len(s.samples))
		before := len(s.samples)
		for i, c := range s.cursors {
			turn, cancel := share(ctx, 2/float64(len(s.cursors)-i+1))
			err := s.advance(turn, c, work/int64(len(s.cursors)), positions/len(s.cursors))
			cancel()
			if s.keep(err) != nil {
				return err
			}
			if s.limit != nil && len(s.samples) < fewestUseful {
				break // the other lanes would only meet it again
			}
		}
		if stuck := s.cursors[0].pending; len(s.samples) == 0 && stuck != nil && s.limit == nil {
			// Not even the first position came out. The game may be endless, which only a full search can tell.
			if _, err := s.search.Value(ctx, game.At(stuck...)); s.keep(firstTooSlow(err)) != nil {
				return err
			}
		}
		slices.SortStableFunc(s.samples[before:], func(a, b valued) int { return cmp.Compare(weight(a), weight(b)) })
		s.counts = append(s.counts, len(s.samples))
	}
	return nil
}

// weight orders positions from simple to complex.
func weight(sample valued) int64 {
	sum := int64(len(sample.Items))
	for _, x := range sample.Items {
		sum += max(x, -x)
	}
	return sum
}

// advance takes positions from one lane until it has spent its work or has enough of them.
func (s *scatterSurvey) advance(ctx context.Context, c *cursor, work int64, positions int) error {
	until := s.search.Work() + work
	for passes := positions * invalidPerValid; positions > 0 && passes > 0 && ctx.Err() == nil; passes-- {
		if c.pending == nil {
			items, ok := c.next()
			if !ok {
				return nil
			}
			if valid, err := s.game.Valid(game.At(items...)); err != nil {
				return err
			} else if _, known := s.known[keyOf(items)]; known || !valid {
				continue
			}
			c.pending = slices.Clone(items)
		}
		if s.search.Work() >= until {
			return nil
		}
		p := game.At(c.pending...)
		value, err := s.search.ValueWithin(ctx, p, until-s.search.Work())
		if err != nil || value == game.Unknown {
			return err
		}
		if _, known := s.known[keyOf(p.Items)]; !known {
			s.known[keyOf(p.Items)] = struct{}{}
			s.samples = append(s.samples, valued{p, value})
		}
		c.pending = nil
		positions--
	}
	return nil
}

func keyOf(items []int64) string {
	key := make([]byte, 0, 32)
	for _, x := range items {
		key = binary.AppendVarint(key, x)
	}
	return string(key)
}

func (s *scatterSurvey) values(level int) iter.Seq2[game.Position, game.Value] {
	return func(yield func(game.Position, game.Value) bool) {
		for _, sample := range s.samples[:s.counts[level]] {
			if !yield(sample.Position, sample.value) {
				return
			}
		}
	}
}

func (s *scatterSurvey) source(level int, truth bool, as func(game.Value) int64) *find.Source {
	samples := make([]find.Sample, 0, s.counts[level])
	for p, value := range s.values(level) {
		if number := as(value); number != find.Missing {
			samples = append(samples, find.Sample{Position: p, Value: number})
		}
	}
	return find.NewSource(s.game.Spec().Shape, truth, samples)
}

func (s *scatterSurvey) describe(level int) story.Phrase {
	shape := s.game.Spec().Shape
	far, count := slices.Clone(shape.Min), 0
	for p := range s.values(level) {
		count = max(count, len(p.Items))
		for i, x := range p.Items {
			far[i%len(far)] = max(far[i%len(far)], x)
		}
	}
	if shape.Kind == game.Piles {
		return story.Say("%s positions, with up to %s piles, and piles of up to %s", s.counts[level], count, far[0])
	}
	return story.Say("%s positions, out to %s", s.counts[level], shape.Assign(far))
}

func (s *scatterSurvey) cyclic() bool { return s.search.SawCycle() }

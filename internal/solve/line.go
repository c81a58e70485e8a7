package solve

import (
	"context"
	"errors"
	"iter"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/table"
)

const (
	firstLineLength = 2048
	firstLineWork   = 400_000 // moves
	lineGrowth      = 8
	// starvedShare is the part of its time that a level gets once time has cut one short, since it would add little.
	starvedShare = 0.3
	// longestLine keeps a line, at eight bytes a value for each thing that is fitted, to a few hundred megabytes.
	longestLine = 1 << 23
)

// A lineSurvey is the survey of a game of one number: a table that grows at its end.
type lineSurvey struct {
	limitKeeper
	game    game.Game
	options table.Options
	table   *table.Table
	lengths []int64 // of each level
	starved bool    // the last level ran out of time
}

func (s *lineSurvey) first() int64 { return s.game.Spec().Shape.Min[0] }

func (s *lineSurvey) grow(ctx context.Context, level int) error {
	for len(s.lengths) <= level {
		if err := s.extend(ctx, s.plan(ctx, len(s.lengths))); err != nil {
			return err
		}
	}
	return nil
}

// extend adds a level of some length, or of as much of it as time and memory allow.
func (s *lineSurvey) extend(ctx context.Context, length int64) (err error) {
	size := table.Size{s.first() + length - 1}
	if s.starved {
		var cancel func()
		ctx, cancel = share(ctx, starvedShare)
		defer cancel()
	}
	if s.table == nil {
		s.table, err = table.Fill(ctx, s.game, size, s.options)
	} else {
		err = s.table.Extend(ctx, size)
	}
	if length = 0; s.table != nil {
		length = s.table.Size()[0] - s.first() + 1
	}
	s.starved = errors.Is(err, context.DeadlineExceeded)
	if s.lengths = append(s.lengths, length); length == 0 {
		err = firstTooSlow(err)
	}
	return s.keep(err)
}

// plan returns the length of a level: what its work buys, but at least twice the level before.
func (s *lineSurvey) plan(ctx context.Context, level int) int64 {
	most, work, length := int64(firstLineLength), int64(firstLineWork), int64(64)
	for range min(level, 8) {
		most, work = most*lineGrowth, work*lineGrowth
	}
	if level > 0 {
		length = max(length, 2*s.lengths[level-1])
	}
	most = min(most, longestLine)
	if low, high := s.game.Spec().Shape.Range(0); high < low+most {
		most = high - low + 1
	}
	for length < most {
		longer := length + length/2
		// Two neighbours, since the count of moves often depends on parity.
		last := s.first() + min(longer, most) - 1
		moves := max(countMoves(ctx, s.game, game.At(last), work), countMoves(ctx, s.game, game.At(last-1), work))
		if longer*moves/2 > work {
			break
		}
		length = longer
	}
	return min(length, most)
}

func (s *lineSurvey) values(level int) iter.Seq2[game.Position, game.Value] {
	return func(yield func(game.Position, game.Value) bool) {
		p := game.At(0)
		for i := range s.lengths[level] {
			p.Items[0] = s.first() + i
			if value := s.table.At(p); value != game.Unknown && !yield(p, value) {
				return
			}
		}
	}
}

func (s *lineSurvey) source(level int, truth bool, as func(game.Value) int64) *find.Source {
	line := make([]int64, s.lengths[level])
	for i := range line {
		line[i] = find.Missing
	}
	for p, value := range s.values(level) {
		line[p.Items[0]-s.first()] = as(value)
	}
	return find.NewLine(s.game.Spec().Shape, truth, s.first(), line)
}

func (s *lineSurvey) describe(level int) story.Phrase {
	return story.Say("%s from %s to %s", s.game.Spec().Shape.Names[0], s.first(), s.first()+s.lengths[level]-1)
}

func (s *lineSurvey) cyclic() bool { return s.table != nil && s.table.SawCycle() }

package solve

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	// mostParts bounds the parts of boards that a table lists; the limits of the rest are left to a formula.
	mostParts = 1 << 20
	// A pass over the parts gives each at most so much work, and the next pass passRatio times more.
	firstPassWork, passRatio = 5_000, 8
	// costliestPart is the share of a table's work that one part may take.
	costliestPart = 12
)

// A valuer works out the values of parts, counting its work as a table.Search does.
type valuer interface {
	// valueWithin gives Unknown where so much work is not enough. Any other value that is no Grundy number says
	// that the part is on no board where its value matters.
	valueWithin(ctx context.Context, part []int64, work int64) (game.Value, error)
	Work() int64
}

// A partTable holds the values of the parts of boards under one view.
type partTable struct {
	find.BoardView
	valuer
	hints []int64

	waiting [][]int64     // the smallest first
	known   []find.Sample // in the order in which they were found, and so the cheapest first
	clipped bool          // some parts within the limits were never listed
	tried   bool          // the whole table has been offered as a law
}

// listedLimits returns the largest part that a table lists.
func listedLimits(part game.Shape) []int64 {
	for side := int64(mostParts); ; side -= side/16 + 1 {
		limits, count := slices.Clone(part.Max), 1.0
		for axis := range limits {
			limits[axis] = min(limits[axis], side)
			count *= float64(limits[axis] - part.Min[axis] + 1)
		}
		if count <= float64(int(mostParts)>>(2*max(len(limits)-2, 0))) { // parts of more numbers need larger boards
			return limits
		}
	}
}

func newPartTable(view find.BoardView, v valuer, hints []int64) *partTable {
	limits := listedLimits(view.Part)
	t := &partTable{BoardView: view, valuer: v, hints: hints, clipped: !slices.Equal(limits, view.Part.Max)}
	eachInBox(view.Part.Min, limits, func(part []int64) bool {
		t.waiting = append(t.waiting, slices.Clone(part))
		return true
	})
	volume := func(part []int64) int64 {
		product := int64(1)
		for _, x := range part {
			product *= x + 1
		}
		return product
	}
	slices.SortFunc(t.waiting, func(a, b []int64) int {
		if order := cmp.Compare(volume(a), volume(b)); order != 0 {
			return order
		}
		return slices.Compare(a, b)
	})
	return t
}

func (t *partTable) complete() bool { return len(t.waiting) == 0 && !t.clipped }

// grow values parts, the cheap ones first, until it has done so much more work or had its share of the time.
func (t *partTable) grow(ctx context.Context, work int64, timeShare float64) error {
	ctx, cancel := share(ctx, timeShare)
	defer cancel()
	until := t.Work() + work
	for each := int64(firstPassWork); len(t.waiting) > 0 && each <= work/costliestPart; each *= passRatio {
		if err := t.pass(ctx, each, until); err != nil || ctx.Err() != nil {
			return unlessLimit(err)
		}
	}
	return nil
}

// pass tries each waiting part with so much work, unless a part that is nowhere larger has proved too much.
func (t *partTable) pass(ctx context.Context, each, until int64) (err error) {
	var tooCostly [][]int64
	t.waiting = slices.DeleteFunc(t.waiting, func(part []int64) bool {
		below := func(other []int64) bool { return nowhereLarger(other, part) }
		if err != nil || t.Work() >= until || slices.ContainsFunc(tooCostly, below) {
			return false
		}
		var value game.Value
		if value, err = t.valueInTime(ctx, part, each); value == game.Unknown || err != nil {
			tooCostly = append(tooCostly, part)
			return false
		}
		if value.IsGrundy() {
			t.known = append(t.known, find.Sample{Position: game.At(part...), Value: int64(value)})
		}
		return true
	})
	return err
}

// valueInTime is valueWithin, but also gives up on rules that take long to list the moves which they count.
func (t *partTable) valueInTime(ctx context.Context, part []int64, work int64) (game.Value, error) {
	const leastTime, timePerWork, mostTimedWork = 100 * time.Millisecond, 100 * time.Nanosecond, 1 << 32
	call, cancel := context.WithTimeout(ctx, leastTime+time.Duration(min(work, mostTimedWork))*timePerWork)
	defer cancel()
	value, err := t.valueWithin(call, part, work)
	if errors.Is(err, context.DeadlineExceeded) {
		return game.Unknown, ctx.Err()
	}
	return value, err
}

func nowhereLarger(a, b []int64) bool {
	for i := range a {
		if a[i] > b[i] {
			return false
		}
	}
	return true
}

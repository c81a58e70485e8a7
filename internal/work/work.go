// Package work counts what a search spends, so that its result does not depend on the machine or the clock.
// context.go makes the contexts that hold the clock.
package work

import (
	"context"
	"errors"
	"math"
	"sync/atomic"
)

// A unit is one move visited, one node of a formula evaluated, or one step of compiled rules: some 10 ns.
// These are the units that an ordinary core spends in about that time.
const (
	Millisecond int64 = 100_000
	Second            = 1000 * Millisecond
	Unlimited   int64 = math.MaxInt64 / 2
)

// ErrSpent says that a budget's units are used up. Unlike the end of its context, that happens at the same point
// on every run, so a verdict may rest on it.
var ErrSpent = errors.New("the budget of work is spent")

// A Budget is a count of units, and a context whose end stops all work with no verdict.
// Goroutines may share one, but then the point at which it runs out is no longer repeatable: give each its own Share.
type Budget struct {
	ctx    context.Context
	parent *Budget
	units  int64
	spent  atomic.Int64
}

// New returns a budget of that many units.
func New(ctx context.Context, units int64) *Budget { return &Budget{ctx: ctx, units: units} }

// Share returns a budget of that many units, or of all that are left if that is fewer. What it spends, b spends.
func (b *Budget) Share(units int64) *Budget {
	return &Budget{ctx: b.ctx, parent: b, units: min(units, b.Left())}
}

// Spend counts units, and returns Err. It takes some 20 ns, so call it for a batch of small steps.
func (b *Budget) Spend(units int64) error {
	for payer := b; payer != nil; payer = payer.parent {
		payer.spent.Add(units)
	}
	return b.Err()
}

// Err returns the context's error, or ErrSpent, or nil while work may go on.
func (b *Budget) Err() error {
	if err := b.ctx.Err(); err != nil {
		return err
	}
	if b.Spent() > b.units {
		return ErrSpent
	}
	return nil
}

// Spent returns the units counted so far.
func (b *Budget) Spent() int64 { return b.spent.Load() }

// Left returns the units that remain.
func (b *Budget) Left() int64 { return max(b.units-b.Spent(), 0) }

// Context returns the context that holds the clock.
func (b *Budget) Context() context.Context { return b.ctx }

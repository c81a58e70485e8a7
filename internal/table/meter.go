package table

import (
	"context"
	"errors"
	"math"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// lookEvery is the work between two looks at the limits: well under a millisecond of it.
const lookEvery = 1 << 11

var errOutOfWork = errors.New("out of work")

// A meter counts work, and holds the limits and the first error of the question in hand.
type meter struct {
	ctx                      context.Context
	work, lastWork, nextLook int64
	err                      error
	watch                    func() error // called at each look, if it is set
}

// Work returns the moves visited and the states opened so far. A long state or block counts as several.
func (m *meter) Work() int64 { return m.work }

func (m *meter) begin(ctx context.Context, work int64) {
	m.ctx, m.err = ctx, ctx.Err()
	m.lastWork = m.work + min(work, math.MaxInt64-1-m.work)
	m.nextLook = min(m.nextLook, m.lastWork+1)
}

// end returns the answer to a question: v, unless work stopped early.
func (m *meter) end(v game.Value) (game.Value, error) {
	switch m.err {
	case nil:
		return v, nil
	case errOutOfWork:
		return game.Unknown, nil
	}
	return game.Unknown, m.err
}

// fail records the first error of a question, if err is one, and reports whether all is well.
func (m *meter) fail(err error) bool {
	if m.err == nil {
		m.err = err
	}
	return m.err == nil
}

// charge counts work, and reports whether more may be done.
func (m *meter) charge(work int64) bool {
	m.work += work
	return m.work < m.nextLook || m.look()
}

// look checks the limits.
func (m *meter) look() bool {
	if m.work > m.lastWork {
		return m.fail(errOutOfWork)
	}
	if !m.fail(m.ctx.Err()) || m.watch != nil && !m.fail(m.watch()) {
		return false
	}
	m.nextLook = min(m.work+lookEvery, m.lastWork+1)
	return true
}

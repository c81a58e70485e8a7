package work

import (
	"context"
	"time"
)

// WithTimeout is context.WithTimeout for work that computes without a pause. In a browser there is one thread and
// nothing preempts it, so a timer fires, and another goroutine runs, only when the context is asked for its Err.
func WithTimeout(parent context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(parent, limit)
	return polite(ctx), cancel
}

// WithCancel is context.WithCancel, in the same way.
func WithCancel(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(parent)
	return polite(ctx), cancel
}

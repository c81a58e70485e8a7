package work

import (
	"context"
	"runtime"
	"time"
)

const (
	turn           = 4 * time.Millisecond // how long a goroutine keeps the thread
	pollsInAGlance = 16                   // the clock is a call into JavaScript, and costs as much as many polls
)

// There is one thread, so these need no lock.
var (
	polls     int
	turnBegan time.Time
)

type politeContext struct{ context.Context }

func polite(ctx context.Context) context.Context { return politeContext{ctx} }

func (c politeContext) Err() error {
	if polls++; polls%pollsInAGlance == 0 && time.Since(turnBegan) > turn {
		turnBegan = time.Now()
		runtime.Gosched()
	}
	return c.Context.Err()
}

// Unwind is for code that may recurse deeply. A browser's own stack holds a few thousand calls, but Go needs it only
// for those made since the goroutine last gave way.
func Unwind() { runtime.Gosched() }

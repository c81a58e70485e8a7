//go:build !js

package work

import "context"

func polite(ctx context.Context) context.Context { return ctx }

// Unwind does nothing: it is for a browser, whose own stack is small.
func Unwind() {}

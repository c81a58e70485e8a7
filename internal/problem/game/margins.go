package game

import "context"

// A Comparer is a Game that can show how near its own conditions come to turning, so that a checker can seek out
// the positions at which a rare one does.
type Comparer interface {
	// Margins runs the start of the rules at p. For each place in them that compared two integers, it returns
	// the left minus the right, for the time when they were closest.
	Margins(ctx context.Context, p Position) map[int]int64
}

package game

import "context"

// A Seeker can visit a few chosen moves from among more than could ever be listed.
type Seeker interface {
	Game

	// MovesAmong is Moves, but hands steer each loop of the rules whose turns do not depend on one another.
	// Every move that it visits is one that Moves would.
	MovesAmong(ctx context.Context, s State, steer Steer, visit func(parts []State) bool) (Ending, error)
}

// A Steer runs those of a loop's turns that it chooses, counted from 0, in any order.
// Running a turn visits its moves at once, and reports false when the walk is over.
type Steer = func(turns int64, run func(turn int64) bool)

package game

import "context"

// A Numbered is a Game with a start function whose states may be a few numbers, which a law can then value.
type Numbered interface {
	// StateNames returns a name for each item of a state.
	StateNames() []string
	// Numbers returns the items of s, with 0 and 1 for truth values. It fails unless there is one for each name, and
	// each is an integer of 64 bits. The result may share memory with s.
	Numbers(s State) ([]int64, bool)
}

// A Pricer is a Game that can say what its rules cost to run, alike on every machine and back end.
type Pricer interface {
	// Steps returns the interpreter's steps for listing the moves from s, or most if that is fewer.
	Steps(ctx context.Context, s State, most int64) int64
}

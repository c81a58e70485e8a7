package game

import "context"

// A Run is Count moves in arithmetic progression: move k, from 0, leaves the parts First[i] + k*Step[i], item by item.
// Where Count is 1, Step may be nil.
type Run struct {
	First, Step []State
	Count       int64
}

// A Runner is a Game of numbers that can give many of its moves at once, which kernels then handle at once.
type Runner interface {
	// Runs is Moves, with the same moves gathered into runs. A run is valid only during its visit, and is not empty.
	Runs(ctx context.Context, s State, visit func(run *Run) bool) (Ending, error)
}

// A Shifter is a Game of numbers that can give the moves of many neighbouring positions at once.
type Shifter interface {
	// Across visits runs of one Count, from least to most. Move k of each is from s with k added to its last number,
	// and that position has no other. It reports false where it has no such runs, or visit has returned false.
	Across(s State, least, most int64, visit func(run *Run) bool) bool
}

// An Octal is a Game of one heap that is exactly the take-and-break game of an octal code, under normal play.
type Octal interface {
	// Digits returns the code. Digit t is for taking t counters, and the last is not 0 unless it is the only one.
	// Its bit i allows the move to leave i heaps, none empty. Digit 0, before the point, is 0 or 4.
	Digits() []int
}

// A Subtraction is a Game of one heap whose moves are exactly the taking of certain counts, under normal play.
type Subtraction interface {
	// Takes returns the counts, upward and without repeats.
	Takes() []int64
}

package game

import "context"

// A Layout numbers the cells of a dense table, one for each position, from 0.
//
//   - Numbers: item i runs from Low[i] to High[i], and the last item varies fastest.
//   - Piles: every pile runs from Low[0] to High[0]. The empty list comes first, then the lists of one pile, and so on
//     up to Count. Ordered lists of one length are numbered like numbers. Among sorted lists of one length, p has
//     rank Σ C(p[i] - Low[0] + i, i + 1).
//   - Boards: coin (r, c) is bit r*Cols + c of the number.
//
// A cell is a signed little-endian integer of Width bytes that holds its Value plus 1, so 0 is Unknown.
// With a Width of 0, cell i is bit i%8 of byte i/8, which is 1 for a loss and 0 for a win. The cells before the one
// that is being valued are then known, and no others are.
type Layout struct {
	Low, High  []int64
	Count      int
	Rows, Cols int
	Cells      int64
	Width      int       // 0, 1, 2 or 4
	Only       *Position // for an Explorer: if not nil, this is the one cell
	Task
}

// A Task is what a loop over a table is to do there.
type Task struct {
	// OutcomesOnly lets a cell hold Win in place of a positive Grundy number, which its first winning move settles.
	// Under misère play a cell always holds Win or Lose, unless the rules end the game there.
	OutcomesOnly bool

	Splits   bool // a move is known to leave two parts or more; otherwise such a move is left to the caller
	Margin   bool // the positions below the least of the shape are wanted too
	Downward bool // of boards: the loop takes index i for the board whose coins are all the other way up
	Threads  int  // the most that will work on the table at once
}

// A Sweeper is a Game, with no start function, that can run the loop over a table itself.
type Sweeper interface {
	// NewSweep returns a loop over a table of unknown cells, or false where it has none for that layout.
	NewSweep(ctx context.Context, layout Layout) (Sweep, bool)
}

// A Sweep owns the cells of a table, and fills those that are easy.
type Sweep interface {
	// Cells returns the table, aligned to its width. The caller may read and write it until the next Run,
	// and keeps it after Close.
	Cells() []byte

	// Run values each unknown cell from index from up to, but not including, to. It returns to, or else the first
	// cell that it leaves to the caller: one with a move to an unknown cell or out of the table, with a value too
	// wide for a cell, with a mistake in the rules, or with anything else that the loop does not handle.
	// Where it needs the Grundy number of a cell, Win, Lose and Draw count as unknown.
	// It may pass over cells that are not valid, or not wanted. It fails only when ctx ends.
	Run(ctx context.Context, from, to int64) (stop int64, err error)

	// Prepare does what it can for the next Run, of that range, while cells before it are still unknown.
	Prepare(from, to int64)

	// Fork returns a loop over the same cells for another goroutine, which must be given other ranges.
	// It returns false where there can be no more.
	Fork() (Sweep, bool)

	// Close releases the loop.
	Close()
}

// A Sifter is a Game that can run the loop over a table that tells which positions are valid.
type Sifter interface {
	// NewSieve returns that loop, or false where it has none. The layout's width does not matter.
	NewSieve(layout Layout) (Sieve, bool)
}

// A Sieve returns 1 for each valid cell of a range and 0 for any other, until its next call. It may stop anywhere.
type Sieve func(from, to int64) []int64

// An Explorer is a Game that can run a search itself.
type Explorer interface {
	// NewExploration returns a search for the positions of a table, or false where it has none.
	// It holds at most so many bytes. The layout's width does not matter.
	NewExploration(layout Layout, bytes int64) (Exploration, bool)
}

// An Exploration values positions wherever play leads from them, and remembers the states that it meets.
type Exploration interface {
	// Values sets the values of the cells from index from on, and returns how many it found. Fewer than all
	// mean that it is of no more use: it has met a cycle, a mistake, or more than it can hold.
	// It fails only when ctx ends.
	Values(ctx context.Context, from int64, values []Value) (count int, err error)
}

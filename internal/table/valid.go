package table

import "github.com/dabiao/dabiao/internal/problem/game"

// sifting is what a filler knows of the game's own loop for telling which cells are valid.
type sifting struct {
	sifter   game.Sifter // until it has been asked for that
	sieve    game.Sieve
	sifted   []int64
	siftedAt int64 // the first cell of those
}

// firstInvalid finds and remembers the first cell in a range that is not valid. With none, it returns the range's end.
func (f *filler) firstInvalid(from, to int64) int64 {
	if f.search.spec.AllValid {
		return to
	}
	for i := from; i < to; i++ {
		if valid := f.isValid(i); f.search.err != nil {
			return i
		} else if !valid {
			f.omitted.add(i)
			return i
		}
	}
	return to
}

func (f *filler) isValid(i int64) bool {
	if uint64(i-f.siftedAt) < uint64(len(f.sifted)) || f.sift(i) {
		return f.sifted[i-f.siftedAt] != 0
	}
	if f.at = f.store.position(i, f.at.Items); f.known.covers(f.shape, f.at) {
		return !f.omitted.has(i)
	}
	valid, err := f.game.Valid(f.at)
	return f.search.fail(err) && f.search.charge(1) && valid
}

// sift runs the game's own loop from a cell on, once that is due, and reports whether it got past that cell.
func (f *filler) sift(from int64) bool {
	if f.sifter != nil && f.search.work >= f.sweepAt {
		if sieve, ok := f.sifter.NewSieve(f.store.describe()); ok {
			f.sieve = sieve
		}
		f.sifter = nil
	}
	if f.sieve != nil {
		f.sifted, f.siftedAt = f.sieve(from, f.store.count()), from
	}
	return len(f.sifted) > 0
}

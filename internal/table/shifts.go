package table

import (
	"bytes"
	"runtime"
	"slices"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	// The kernel pays from so many moves, and so many cells over which to spread the listing of those.
	fewestShifts, shortestShifted = 128, 256

	// So many moves are too few for tiles. But their values fit the bits of a word, and listing them once still pays.
	fewestInAWord, mostInAWord = 24, 62

	// A stretch keeps at most mostMarks, and is shared among threads if it has shiftsForThreads moves in all.
	mostMarks, shiftsForThreads = 1 << 20, 1 << 18

	// A tile is the cells that are valued in one pass over the moves.
	tileCells = 8
)

// shifts values a stretch of cells whose moves all go back by the same distances, as in taking a square. What a move
// reaches from the cells of a tile then lies side by side, so it costs a load and a store for each.
type shifts struct {
	shifter   game.Shifter
	box       *box
	distances []int64 // upward
	at        game.Position

	fewest  int // moves for which it is used
	threads int
	job     atomic.Pointer[func(*tileMarks)] // the latest for the others
	awake   [mostThreads]atomic.Bool
	marks   []*tileMarks // for each of those, with a 1 at what a cell holds for each value reached
	width   int          // how many marks of a row count
	far     []byte       // those for each cell of the stretch, of the moves that lead to before it
}

// tileMarks has a row for each cell, which takes any 16 bits. The padding starts each in another set of the cache.
type tileMarks [tileCells][1<<16 + 512]byte

// newShifts returns nil where the game cannot show such moves.
func newShifts(g game.Game, l layout, threads int) *shifts {
	shifter, ok := g.(game.Shifter)
	if b, isBox := l.(*box); ok && isBox {
		return &shifts{shifter: shifter, box: b, fewest: fewestShifts, threads: threads, width: smallValues}
	}
	return nil
}

// fill gives Grundy numbers to cells from one on, within its row, and returns how many.
func (k *shifts) fill(c *cells, from int64) int64 {
	if c.width != 1 && c.width != 2 {
		return 0
	}
	rowEnd := nextMultiple(from, int64(k.box.extents[len(k.box.extents)-1]))
	count := k.findDistances(from, min(rowEnd-from, int64(mostMarks/k.width)))
	if moves := len(k.distances); c.width == 1 && moves >= fewestInAWord && moves <= mostInAWord {
		return fillByWords(c.bytes, k.distances, from, from+count) - from
	} else if count == 0 || moves < k.fewest {
		return 0
	}
	for len(k.marks) < k.threads {
		k.marks = append(k.marks, new(tileMarks))
	}
	if c.width == 1 {
		return fillStretch(k, c.bytes, from, from+count) - from
	}
	return fillStretch(k, unsafe.Slice((*uint16)(unsafe.Pointer(&c.bytes[0])), c.count()), from, from+count) - from
}

// findDistances returns for how many cells they hold, or 0.
func (k *shifts) findDistances(cell, most int64) (count int64) {
	k.distances, k.at = k.distances[:0], k.box.position(cell, k.at.Items)
	ok := k.shifter.Across(k.at.Items, tileCells, most, func(run *game.Run) bool {
		if len(run.First) != 1 {
			return false
		}
		reached, ok := k.box.progression(run.First[0], run.Step[0], run.Count)
		k.distances, count = append(k.distances, cell-reached.first), run.Count
		return ok && reached.stride == 1 && run.Step[0][len(run.Step[0])-1] == 1 && reached.first < cell
	})
	if !ok {
		return 0
	}
	slices.Sort(k.distances)
	return count
}

// A stretchOf is the cells in hand, within all that the table holds.
type stretchOf[T uint8 | uint16] struct {
	*shifts
	held     []T
	from, to int64

	claimed, marked atomic.Int64 // tiles
}

// fillStretch returns the first cell that it leaves: one with a move to no Grundy number, or with too large a value.
// The moves that lead to before the stretch come first, on all threads, since they need none of its values.
func fillStretch[T uint8 | uint16](k *shifts, held []T, from, to int64) int64 {
	s, tiles := &stretchOf[T]{shifts: k, held: held, from: from, to: to}, (to-from+tileCells-1)/tileCells
	k.far = resized(k.far, int(tiles)*tileCells*k.width)
	if tiles*tileCells*int64(len(k.distances)) >= shiftsForThreads {
		k.share(func(marks *tileMarks) { s.markFar(marks, tiles) })
	}
	s.markFar(k.marks[0], tiles)
	for s.marked.Load() < tiles { // a thread that has yet to start is not waited for, and will find nothing to do
		runtime.Gosched()
	}
	for first := from; first < to; first += tileCells {
		if stop := s.finishTile(k.marks[0], first); stop < min(first+tileCells, to) {
			return stop
		}
	}
	return to
}

// share offers a job to the other threads. They stay awake for the next, which comes sooner than they could wake.
func (k *shifts) share(job func(*tileMarks)) {
	const patience = time.Millisecond
	k.job.Store(&job)
	for i, marks := range k.marks {
		if i == 0 || k.awake[i].Swap(true) {
			continue
		}
		go func() {
			defer k.awake[i].Store(false)
			var done *func(*tileMarks)
			for idle := time.Now(); time.Since(idle) < patience; runtime.Gosched() {
				if job := k.job.Load(); job != done {
					(*job)(marks)
					done, idle = job, time.Now()
				}
			}
		}()
	}
}

// near returns how many distances may lead from the tile that begins at a cell into the stretch.
func (s *stretchOf[T]) near(first int64) int {
	count, _ := slices.BinarySearch(s.distances, first+tileCells-s.from)
	return count
}

func (s *stretchOf[T]) farOf(cell int64) []byte { return s.far[int(cell-s.from)*s.width:][:s.width] }

// foldWords moves the marks of the values that are no Grundy number, which a cell holds as the highest, to Unknown's.
func (s *stretchOf[T]) foldWords(row []byte) {
	end := int(^T(0)) + 1
	if words := row[end+int(inPlay) : end]; bytes.IndexByte(words, 1) >= 0 {
		clear(words)
		row[0] = 1
	}
}

func (s *stretchOf[T]) markFar(marks *tileMarks, tiles int64) {
	for tile := s.claimed.Add(1) - 1; tile < tiles; tile = s.claimed.Add(1) - 1 {
		first := s.from + tile*tileCells
		for i := range marks {
			clear(marks[i][:s.width])
		}
		markTile(marks, s.held, first, s.distances[s.near(first):])
		for i := range marks {
			s.foldWords(marks[i][:])
			copy(s.farOf(first+int64(i)), marks[i][:])
		}
		s.marked.Add(1)
	}
}

// finishTile values the cells of a tile, and returns the first that it leaves.
func (s *stretchOf[T]) finishTile(marks *tileMarks, first int64) int64 {
	for i := range marks {
		copy(marks[i][:], s.farOf(first+int64(i)))
	}
	within := s.near(s.from)
	markTile(marks, s.held, first, s.distances[within:s.near(first)])
	for cell := first; cell < min(first+tileCells, s.to); cell++ {
		row, most := marks[cell-first][:], int(^T(0)/2)
		for _, distance := range s.distances[:within] {
			row[s.held[cell-distance]] = 1
		}
		s.foldWords(row)
		least := 1 + bytes.IndexByte(row[1:s.width], 0)
		if least == 0 && s.width <= most {
			s.width *= 2
		}
		if row[0] != 0 || least == 0 || least > most {
			return cell
		}
		s.held[cell] = T(least)
	}
	return first + tileCells
}

func markTile[T uint8 | uint16](seen *tileMarks, held []T, first int64, distances []int64) {
	for _, distance := range distances {
		reached := (*[tileCells]T)(held[first-distance:])
		seen[0][reached[0]], seen[1][reached[1]], seen[2][reached[2]], seen[3][reached[3]] = 1, 1, 1, 1
		seen[4][reached[4]], seen[5][reached[5]], seen[6][reached[6]], seen[7][reached[7]] = 1, 1, 1, 1
	}
}

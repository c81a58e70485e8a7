package table

import (
	"context"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	// maskBits is the most cells whose subsets are walked as bit masks.
	maskBits = 64

	// Among threadedCells cells or more, the walk is first cut into about so many branches, for the threads to share.
	threadedCells, threadedBranches = 20, 1 << 10

	// blocksPerLook is how many blocks a thread walks between two looks at the limits.
	blocksPerLook = 1 << 14
)

// A branch is the blocks that extend one block, whose values add up to sum, by cells of its border and beyond.
// Of the cells met, only those of the border may still be taken.
type branch struct{ border, met, sum uint64 }

// A blockWalk visits each connected set of cells that holds a given one, once.
type blockWalk struct {
	neighbours [maskBits]uint64
	values     [maskBits]uint64
	seen       bitset

	ctx       context.Context
	work      *atomic.Int64 // of all the threads
	lastWork  int64
	uncounted int
}

// walkConnected adds to c.seen the sum of each connected subset of cells that holds last.
func (c *Coins) walkConnected(last game.Cell, cells []game.Cell) {
	first := c.newWalk(last, cells)
	branches, jobs := []branch{{1 << slices.Index(cells, last), 1 << slices.Index(cells, last), 0}}, 1
	if len(cells) >= threadedCells {
		branches, jobs = first.cut(branches), Options{Jobs: c.Jobs}.jobs()
	}
	walks := []*blockWalk{first}
	for len(walks) < min(jobs, len(branches)) {
		other := *first
		other.seen, other.uncounted = slices.Clone(first.seen), 0
		walks = append(walks, &other)
	}
	var group sync.WaitGroup
	var next atomic.Int64
	for _, w := range walks[1:] {
		group.Go(func() { w.share(branches, &next) })
	}
	first.share(branches, &next)
	group.Wait()
	for _, w := range walks {
		for i, word := range w.seen {
			first.seen[i] |= word
		}
	}
	// How far past the limit the threads ran is a matter of chance, which must not show.
	c.seen, c.work = first.seen, min(first.work.Load(), c.lastWork+1)
	c.look()
}

func (c *Coins) newWalk(last game.Cell, cells []game.Cell) *blockWalk {
	w := &blockWalk{ctx: c.ctx, work: new(atomic.Int64), lastWork: c.lastWork}
	w.work.Store(c.work)
	var anyBits uint64
	for i, a := range cells {
		if a != last {
			w.values[i] = uint64(c.Known(a))
			anyBits |= w.values[i]
		}
		for j, b := range cells {
			if rows, cols := a.Row-b.Row, a.Col-b.Col; rows*rows+cols*cols == 1 {
				w.neighbours[i] |= 1 << j
			}
		}
	}
	w.seen = make(bitset, anyBits/64+1)
	return w
}

// cut walks the smallest blocks breadth first, and returns the branches that are left.
func (w *blockWalk) cut(branches []branch) []branch {
	for ; len(branches) > 0 && len(branches) < threadedBranches; branches = branches[1:] {
		for b := branches[0]; b.border != 0; w.uncounted++ {
			branches = append(branches, w.take(&b))
		}
	}
	return branches
}

// share walks branches until none is left for any thread.
func (w *blockWalk) share(branches []branch, next *atomic.Int64) {
	for w.count() {
		i := next.Add(1) - 1
		if i >= int64(len(branches)) {
			return
		}
		w.walk(branches[i])
	}
}

// take removes a cell from the border of b, and returns the branch of the block that has that cell too.
func (w *blockWalk) take(b *branch) branch {
	i := bits.TrailingZeros64(b.border) % maskBits
	b.border &= b.border - 1
	sum, fresh := b.sum^w.values[i], w.neighbours[i]&^b.met
	w.seen[sum/64] |= 1 << (sum % 64)
	return branch{b.border | fresh, b.met | fresh, sum}
}

// walk visits the blocks of a branch, and reports whether it finished.
func (w *blockWalk) walk(b branch) bool {
	if w.uncounted += bits.OnesCount64(b.border); w.uncounted >= blocksPerLook && !w.count() {
		return false
	}
	for b.border != 0 {
		if grown := w.take(&b); grown.border != 0 && !w.walk(grown) {
			return false
		}
	}
	return true
}

// count adds this thread's work to that of all, and reports whether more may be done.
func (w *blockWalk) count() bool {
	work := w.work.Add(int64(w.uncounted))
	w.uncounted = 0
	return work <= w.lastWork && w.ctx.Err() == nil
}

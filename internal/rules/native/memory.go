package native

import (
	"sync/atomic"
	"unsafe"
)

const (
	// slack follows all memory, since the library reads and writes whole words, and a few at once.
	slack = 64

	// commitStep is how far the arena or the stack grows at the least.
	commitStep = 2 << 20

	// smallBlock is the most that comes from Go's heap. A larger block is mapped, so that it can be freed at once.
	smallBlock = 256 << 10
)

// An account holds the memory of some threads to a limit.
type account struct {
	limit int64
	used  atomic.Int64
	cases atomic.Int64 // that are being answered
}

func (a *account) charge(bytes int64) {
	if a.used.Add(bytes) > a.limit {
		a.used.Add(-bytes)
		panic(gaveUp{})
	}
}

// A block is memory that was all zero, and stays in its place.
type block []byte

func (a *account) newBlock(bytes int64) block {
	a.charge(bytes + slack)
	if bytes+slack <= smallBlock {
		words := make([]int64, (bytes+slack+7)/8)
		return unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), bytes+slack)
	}
	mapped, err := reservePages(bytes + slack)
	if err == nil {
		if err = commitPages(mapped); err == nil {
			return mapped
		}
		releasePages(mapped)
	}
	a.used.Add(-bytes - slack)
	panic(gaveUp{})
}

// discard is told of each part of a block that has been copied, in order, so that the two need not both take memory.
func (b block) discard(first, last int) {
	if first, last = first/commitStep*commitStep, last/commitStep*commitStep; first < last {
		discardPages(b[first:last])
	}
}

func (a *account) free(blocks ...block) {
	for _, b := range blocks {
		if a.used.Add(-int64(len(b))); len(b) > smallBlock {
			releasePages(b)
		}
	}
}

// A space has the arena at its bottom and the stack at its top. Each takes memory as it grows toward the other.
type space struct {
	*account
	pages        []byte
	arena, stack int64 // the bytes that each has
}

func (a *account) newSpace() (*space, error) {
	const mostBytes = 1 << 36
	pages, err := reservePages(min(a.limit, mostBytes)/commitStep*commitStep + commitStep)
	return &space{account: a, pages: pages}, err
}

func (s *space) bottom() address { return addressOf(s.pages) }
func (s *space) top() address    { return s.bottom() + address(len(s.pages)) }

// widen sees to it that the arena and the stack have that many bytes.
func (s *space) widen(arena, stack int64) {
	size := int64(len(s.pages))
	commit := func(has *int64, needs int64, pages func(from, to int64) []byte) {
		if needs <= *has {
			return
		}
		more := (max(min(needs, size)-*has, *has/8) + commitStep - 1) / commitStep * commitStep
		if s.arena+s.stack+more > size || needs > size {
			panic(gaveUp{})
		}
		s.charge(more)
		if *has += more; commitPages(pages(*has-more, *has)) != nil {
			panic(gaveUp{})
		}
	}
	commit(&s.arena, arena, func(from, to int64) []byte { return s.pages[from:to] })
	commit(&s.stack, stack, func(from, to int64) []byte { return s.pages[size-to : size-from] })
}

func (s *space) close() {
	s.used.Add(-s.arena - s.stack)
	releasePages(s.pages)
}

package table

import "unsafe"

// chunkLen is the items in one piece of a stack.
const chunkLen = 1 << 14

// A stack grows in chunks, so that a deep one is never copied and its memory is what it seems.
type stack[T any] struct {
	chunks [][]T
	len    int
}

func (s *stack[T]) at(i int) *T { return &s.chunks[uint(i)/chunkLen][uint(i)%chunkLen] }

func (s *stack[T]) top() *T { return s.at(s.len - 1) }

func (s *stack[T]) push(item T) {
	chunk, offset := uint(s.len)/chunkLen, uint(s.len)%chunkLen
	if chunk == uint(len(s.chunks)) {
		// The first chunk starts empty, to keep a small search small.
		s.chunks = append(s.chunks, make([]T, 0, min(chunk, 1)*chunkLen))
	}
	s.chunks[chunk] = append(s.chunks[chunk][:offset], item)
	s.len++
}

// release empties the stack, and gives back the memory of a deep one.
func (s *stack[T]) release() {
	if len(s.chunks) > 1 {
		s.chunks = [][]T{s.chunks[0]}
	}
	s.len = 0
}

func (s *stack[T]) bytes() int64 {
	var item T
	return int64(max(s.len, (len(s.chunks)-1)*chunkLen)) * int64(unsafe.Sizeof(item))
}

package native

import "github.com/dabiao/dabiao/internal/problem/game"

// settle values the states that wait for each other, backward from those that are known. The rest are draws.
func (s *store) settle() {
	const play, win, lose, draw = int32(game.PlayOn), int32(game.EndWin), int32(game.EndLose), int32(game.EndDraw)
	values, edges := span[int32](s.open.start, s.open.used)[s.settled:], span[[2]int32](s.edges.start, s.edges.used/2)
	index := func(cell int32) int32 { return firstOpen - cell - int32(s.settled) }
	n := len(values)
	scratch := s.newBlock(4 * int64(3*n+1+len(edges)))
	defer s.free(scratch)
	words := span[int32](addressOf(scratch), 3*n+1+len(edges))
	unsettled, starts, queue, parents := words[:n], words[n:2*n+1], words[2*n+1:2*n+1:3*n+1], words[3*n+1:]
	for _, edge := range edges { // each is a move's state, or a draw, and then the state that waits for it
		if unsettled[index(edge[1])]++; edge[0] != draw {
			starts[index(edge[0])]++
		}
	}
	for i := range n {
		if starts[i+1] += starts[i]; values[i] == win || values[i] == lose {
			queue = append(queue, int32(i))
		}
	}
	for _, edge := range edges {
		if edge[0] != draw {
			starts[index(edge[0])]--
			parents[starts[index(edge[0])]] = index(edge[1])
		}
	}
	for i := 0; i < len(queue); i++ {
		done := queue[i]
		for _, parent := range parents[starts[done]:starts[done+1]] {
			if unsettled[parent]--; values[parent] == play && (values[done] == lose || unsettled[parent] == 0) {
				values[parent], queue = win+lose-values[done], append(queue, parent)
			}
		}
	}
	for i, v := range values {
		if v == play {
			values[i] = draw
		}
	}
	s.settled, s.edges.used = s.open.used, 0
}

package table

import (
	"fmt"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A Summary counts the values in a table.
type Summary struct {
	Positions, Losing, Draws int64
	Grundy                   bool // every position has a Grundy number, so the next two have a meaning
	MaxGrundy, SumGrundy     int64
}

// Summary counts the table's values.
func (t *Table) Summary() Summary {
	s := Summary{Grundy: t.search.wantsExact()}
	var bytes byteCounts
	for from, to := range t.store.runs(t.size) {
		if t.store.width == 1 && t.omitted == nil {
			bytes.add(t.store.bytes[from:to])
			continue
		}
		for first, values := range t.store.chunks(from, to) {
			for i, v := range values {
				switch {
				case t.omitted.has(first + int64(i)):
				case widthFor(v) == 1:
					bytes[i%4][byte(v+1)]++
				default:
					s.add(v, 1)
				}
			}
		}
	}
	for held := range bytes[0] {
		s.add(game.Value(int8(held))-1, bytes[0][held]+bytes[1][held]+bytes[2][held]+bytes[3][held])
	}
	if !s.Grundy {
		s.MaxGrundy, s.SumGrundy = 0, 0
	}
	return s
}

// byteCounts counts the values that fit a byte, by what a cell holds for them, in four tables by turns,
// so that equal neighbours do not wait for each other.
type byteCounts [4][1 << 8]int64

func (c *byteCounts) add(bytes []byte) {
	for i, b := range bytes {
		c[i%4][b]++
	}
}

// add counts so many positions with a value.
func (s *Summary) add(v game.Value, count int64) {
	switch s.Positions += count; v.Outcome() {
	case game.Lose:
		s.Losing += count
	case game.Draw:
		s.Draws += count
	}
	if count > 0 {
		s.Grundy = s.Grundy && v.IsGrundy()
		s.MaxGrundy, s.SumGrundy = max(s.MaxGrundy, int64(v)), s.SumGrundy+int64(v)*count
	}
}

// String returns the line that the table command prints for --summary.
func (s Summary) String() string {
	if !s.Grundy {
		return fmt.Sprintf("positions=%d losing=%d draws=%d", s.Positions, s.Losing, s.Draws)
	}
	return fmt.Sprintf("positions=%d losing=%d max_grundy=%d sum_grundy=%d",
		s.Positions, s.Losing, s.MaxGrundy, s.SumGrundy)
}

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
	for from, to := range t.store.runs(t.size) {
		for first, values := range t.store.chunks(from, to) {
			s.add(t.onlyValid(first, values))
		}
	}
	if !s.Grundy {
		s.MaxGrundy, s.SumGrundy = 0, 0
	}
	return s
}

// onlyValid drops the values of omitted cells from a chunk.
func (t *Table) onlyValid(first int64, values []game.Value) []game.Value {
	if t.omitted == nil {
		return values
	}
	kept := values[:0]
	for i, v := range values {
		if !t.omitted.has(first + int64(i)) {
			kept = append(kept, v)
		}
	}
	return kept
}

func (s *Summary) add(values []game.Value) {
	var most, sum, zeros game.Value
	for _, v := range values {
		if v >= 0 {
			most, sum, zeros = max(most, v), sum+v, zeros-(v-1)>>63
			continue
		}
		switch s.Grundy = false; v.Outcome() {
		case game.Lose:
			s.Losing++
		case game.Draw:
			s.Draws++
		}
	}
	s.Positions, s.Losing = s.Positions+int64(len(values)), s.Losing+int64(zeros)
	s.MaxGrundy, s.SumGrundy = max(s.MaxGrundy, int64(most)), s.SumGrundy+int64(sum)
}

// String returns the line that the table command prints for --summary.
func (s Summary) String() string {
	if !s.Grundy {
		return fmt.Sprintf("positions=%d losing=%d draws=%d", s.Positions, s.Losing, s.Draws)
	}
	return fmt.Sprintf("positions=%d losing=%d max_grundy=%d sum_grundy=%d",
		s.Positions, s.Losing, s.MaxGrundy, s.SumGrundy)
}

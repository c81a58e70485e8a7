package table

import (
	"fmt"
	"math"

	"github.com/dabiao/dabiao/internal/game"
)

// A store is the cells of a table with their layout. It widens them when a value does not fit.
type store struct {
	layout
	cells
	memory int64
}

// newStore returns unknown cells for a size, or refuses a size that is too large.
func newStore(shape game.Shape, size Size, width int, memory int64) (*store, error) {
	if bytes := size.Positions(withMargin(shape, size)) * float64(width); bytes > float64(memory) {
		what := fmt.Sprintf("a table of size %v has %s positions", size, formatCount(size.Positions(shape)))
		return nil, tooLarge(what, bytes, memory)
	}
	s := &store{layout: newLayout(shape, size), memory: memory}
	s.cells = cells{make([]byte, s.describe().Cells*int64(width)), width}
	return s, nil
}

func (s *store) set(i int64, v game.Value) error {
	err := s.makeRoom(v)
	if err == nil {
		s.put(i, v)
	}
	return err
}

// makeRoom widens the cells if they cannot hold v.
func (s *store) makeRoom(v game.Value) error {
	if width := widthFor(v); width > s.width {
		return s.widen(width)
	}
	return nil
}

func (s *store) widen(width int) error {
	bytes := s.count() * int64(width)
	if width > 4 {
		return &game.LimitError{What: "a Grundy number is too large for a table, which holds 31 bits"}
	}
	if bytes > s.memory {
		return tooLarge(fmt.Sprintf("the table's values have grown to %d bytes each", width), float64(bytes), s.memory)
	}
	wider := cells{make([]byte, bytes), width}
	wider.copyFrom(s.cells)
	s.cells = wider
	return nil
}

// beyondAnyMachine is a count of bytes for which it is idle to suggest a higher limit.
const beyondAnyMachine = 1 << 46

func tooLarge(what string, bytes float64, memory int64) error {
	if bytes > beyondAnyMachine {
		return &game.LimitError{What: what + ", too many for any memory; choose a smaller size"}
	}
	return &game.LimitError{
		What: fmt.Sprintf("%s: it needs %s of memory, and the limit is %s",
			what, formatBytes(bytes), formatBytes(float64(memory))),
		Flag: "--memory",
	}
}

func formatCount(n float64) string {
	switch {
	case n < 1e15:
		return fmt.Sprintf("%.0f", n)
	case math.IsInf(n, 1):
		return "more than 1e+308"
	}
	return fmt.Sprintf("about %.2g", n)
}

func formatBytes(n float64) string {
	units := []string{"bytes", "KB", "MB", "GB", "TB"}
	for ; n >= 1024 && len(units) > 1; n /= 1024 {
		units = units[1:]
	}
	return fmt.Sprintf("%.4g %s", n, units[0])
}

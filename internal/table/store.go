package table

import (
	"fmt"
	"math"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A table of outcomes starts in bits, unless it has fewer cells than fewestBits. It changes to bytes, which are then
// quicker, once more than mostOthers cells do not fit a bit, if there is the memory for that.
const fewestBits, mostOthers = 1 << 20, 1 << 10

// A store is the cells of a table with their layout. It widens them when a value does not fit.
type store struct {
	layout
	cells
	memory int64
	misere bool

	// While a compiled loop fills the table, the cells lie in that loop's memory.
	newSweep func(game.Layout) (game.Sweep, bool)
	sweep    game.Sweep
}

// newStore returns unknown cells of at least a width, or refuses a size that is too large.
func newStore(s *Search, size Size, width int) (*store, error) {
	shape, memory := s.spec.Shape, s.options.memory()
	count := size.Positions(withMargin(shape, size))
	switch tight := count > float64(memory/2); {
	case s.fillsExact() || s.coins != nil || count < fewestBits && !tight:
		width = max(width, 1)
	case tight && width == 1:
		width = 0
	}
	bytes := count * max(float64(width), 1.0/8)
	if bytes > float64(memory) {
		what := fmt.Sprintf("a table of size %v has %s positions", size, formatCount(size.Positions(shape)))
		return nil, tooLarge(what, bytes, memory)
	}
	if shape.Kind == game.Piles && size[0] > mostPiles {
		return nil, &game.LimitError{What: fmt.Sprintf("a table holds lists of at most %d piles", mostPiles)}
	}
	made := &store{layout: newLayout(shape, size), memory: memory, misere: s.misere}
	return made, made.reallocate(width)
}

func (s *store) set(i int64, v game.Value) error {
	err := s.makeRoom(v)
	if err == nil {
		s.put(i, v)
	}
	return err
}

// makeRoom widens the cells if they cannot hold v, or if bits no longer pay.
func (s *store) makeRoom(v game.Value) error {
	width := widthFor(v)
	if width <= s.width || s.width == 0 && width == 1 && s.bitsPay() {
		return nil
	}
	return s.reallocate(width)
}

func (s *store) bitsPay() bool {
	if s.bytesFit() {
		return len(s.bits.others) <= mostOthers
	}
	return s.held() <= min(s.count(), s.memory)
}

// bytesFit reports whether a byte for each cell would leave memory enough for a search.
func (s *store) bytesFit() bool { return s.count() <= s.memory/2 }

// reallocate moves the values to cells of a width.
func (s *store) reallocate(width int) error {
	layout := s.describe()
	layout.Width = width
	bytes := max(layout.Cells*int64(width), (layout.Cells+7)/8)
	if width > 4 {
		return &game.LimitError{What: "a Grundy number is too large for a table, which holds 31 bits"}
	}
	if bytes > s.memory {
		what := fmt.Sprintf("the table's %d values have outgrown their cells", layout.Cells)
		return tooLarge(what, float64(bytes), s.memory)
	}
	moved := cells{width: width}
	if width == 0 {
		moved.bits = &outcomeBits{length: layout.Cells, others: map[int64]game.Value{}}
		if s.misere {
			moved.bits.loss = game.Lose
		}
	}
	if s.closeSweep(); s.newSweep != nil {
		if sweep, ok := s.newSweep(layout); ok {
			s.sweep, moved.bytes = sweep, sweep.Cells()
		}
	}
	if s.sweep == nil {
		moved.bytes = make([]byte, bytes)
	}
	if s.bytes != nil {
		moved.copyFrom(s.cells)
	}
	s.cells = moved
	return nil
}

func (s *store) closeSweep() {
	if s.sweep != nil {
		s.sweep.Close()
		s.sweep = nil
	}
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

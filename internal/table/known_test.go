package table

import (
	"math/bits"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// known returns the rows of a file of published values, without its comments and its header.
func known(t *testing.T, name string) (rows [][]string) {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name + ".tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if !strings.HasPrefix(line, "#") {
			rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
		}
	}
	return rows[1:]
}

func number(word string) int {
	n, err := strconv.Atoi(word)
	if err != nil {
		panic(err)
	}
	return n
}

func checkMatrix(t *testing.T, name string, value func(row, col int) game.Value) {
	t.Helper()
	for r, row := range known(t, name) {
		for c, want := range row[1:] {
			if got := value(r, c); got.String() != want {
				t.Fatalf("%s (%d, %d) is %v; want %s", name, r, c, got, want)
			}
		}
	}
}

// cram is played on the bits of a number, in rows of a width. It falls apart into its connected regions.
func cram(width int) *toy {
	var firstColumn uint64
	for cell := 0; cell < 64; cell += width {
		firstColumn |= 1 << cell
	}
	regions := func(cells uint64) (parts []game.State) {
		for cells != 0 {
			region := cells & -cells
			for before := uint64(0); region != before; {
				before = region
				region |= cells & (region<<1&^firstColumn | region&^firstColumn>>1 | region<<width | region>>width)
			}
			cells &^= region
			parts = append(parts, game.State{int64(region >> (bits.TrailingZeros64(region) / width * width))})
		}
		return parts
	}
	g := &toy{spec: numbers(0), moves: func(s game.State, move func(...game.State) bool) game.Ending {
		cells := uint64(s[0])
		for rest := cells; rest != 0; rest &= rest - 1 {
			cell := rest & -rest
			for _, other := range []uint64{cell << 1 &^ firstColumn, cell << width} {
				if cells&other != 0 {
					move(regions(cells &^ cell &^ other)...)
				}
			}
		}
		return game.PlayOn
	}}
	g.spec.NoEndings = true
	return g
}

func TestKnownCram(t *testing.T) {
	for _, row := range known(t, "cram") {
		width, cells := number(row[0]), number(row[0])*number(row[1])
		if cells > 24 || testing.Short() && cells > 16 {
			continue
		}
		v, err := NewSearch(cram(width), Options{}).Value(t.Context(), game.At(1<<cells-1))
		if v.String() != row[2] {
			t.Errorf("%v: got %v, %v", row, v, err)
		}
	}
}

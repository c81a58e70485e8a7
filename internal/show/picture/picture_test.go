package picture

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/png"
	"io"
	"slices"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

func nim(a, b int64) game.Value { return game.Value(a ^ b) }

func pixels(t *testing.T, p Picture) *image.Paletted {
	t.Helper()
	var file bytes.Buffer
	if _, err := p.WritePNG(&file); err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	return decoded.(*image.Paletted)
}

func TestTicks(t *testing.T) {
	for _, test := range []struct {
		axis Axis
		most int
		want []int64
	}{
		{Axis{Low: 0, High: 3}, 10, []int64{0, 1, 2, 3}},
		{Axis{Low: 1, High: 100}, 5, []int64{20, 40, 60, 80, 100}},
		{Axis{Low: -12, High: 12}, 5, []int64{-10, -5, 0, 5, 10}},
		{Axis{Low: 7, High: 7}, 0, []int64{7}},
	} {
		if got := ticks(test.axis, test.most); !slices.Equal(got, test.want) {
			t.Errorf("ticks(%v, %d) = %v, want %v", test.axis, test.most, got, test.want)
		}
	}
}

// However the table is scaled to the picture, each losing position shows, and one far from any does not.
func TestHeatMapMarksLosingPositions(t *testing.T) {
	for _, size := range [][2]int64{{8, 8}, {300, 300}, {9, 10000}, {30, 5000}} {
		rows, cols := Axis{High: size[0]}, Axis{High: size[1]}
		bitmap, grid := pixels(t, Wide.HeatMap("nim", rows, cols, nim)), Wide.newLattice(rows, cols)
		inkAt := func(row, col int64) ink {
			corner := grid.cell(row, col).Min
			return ink(bitmap.ColorIndexAt(corner.X, corner.Y))
		}
		for n := range size[0] + 1 {
			if inkAt(n, n) != losingInk {
				t.Errorf("%v: (%d, %[2]d) is not marked", size, n)
			}
		}
		if inkAt(0, size[1]) == losingInk {
			t.Errorf("%v: a winning position is marked", size)
		}
	}
}

func TestPlotPutsEachValueAtItsLevel(t *testing.T) {
	axis, at := Axis{Name: "n", Low: 1, High: 40}, func(n int64) game.Value { return game.Value(n % 4) }
	bitmap, layout := pixels(t, Wide.Plot("bash", axis, at)), Wide.newPlot(axis, &spread{largest: 3})
	for n := axis.Low; n <= axis.High; n++ {
		for level := range int64(4) {
			want := white
			if level == n%4 {
				want = []ink{losingInk, winningInk}[min(level, 1)]
			}
			if got := ink(bitmap.ColorIndexAt(layout.x(n), layout.y(level))); got != want {
				t.Errorf("n = %d, level %d has ink %d, want %d", n, level, got, want)
			}
		}
	}
}

func TestPNGLeavesOutWhatItsFontLacks(t *testing.T) {
	titled := func(title string) []uint8 { return pixels(t, Wide.Board(title, 1, []int{0})).Pix }
	if !slices.Equal(titled("石子"), titled("")) || slices.Equal(titled("misère"), titled("")) {
		t.Error("a Chinese title should be left out, and a French one drawn")
	}
}

func TestSVGKeepsTextAsText(t *testing.T) {
	const name = `"><script>甲 & 乙</script>`
	for _, picture := range []Picture{
		Wide.HeatMap(name, Axis{Name: name, High: 3}, Axis{Name: name, High: 3}, nim),
		Wide.HeatMap(name, Axis{Name: name, High: 99}, Axis{Name: name, High: 99}, nim),
		Wide.Plot(name, Axis{Name: name, High: 9}, func(int64) game.Value { return game.Draw }),
		Wide.Board(name, 2, []int{0, 1, 1, 2}),
	} {
		var file bytes.Buffer
		if err := picture.WriteSVG(&file, story.Chinese); err != nil {
			t.Fatal(err)
		}
		var parsed struct {
			Label   string   `xml:"aria-label,attr"`
			Texts   []string `xml:"text"`
			Scripts []string `xml:"script"`
		}
		if err := xml.Unmarshal(file.Bytes(), &parsed); err != nil {
			t.Fatal(err)
		}
		if parsed.Label != name || parsed.Texts[0] != name || len(parsed.Scripts) > 0 {
			t.Errorf("read back %+v", parsed)
		}
	}
}

// A phone of 390 pixels leaves this much to a picture, and one that is wider is shrunk with its labels.
func TestNarrowPicturesFitAPhone(t *testing.T) {
	const room = 358
	long := Axis{Name: "n", Low: 100, High: 999}
	for name, p := range map[string]Picture{
		"values":   Narrow.Plot("", long, func(n int64) game.Value { return game.Value(n) }),
		"outcomes": Narrow.Plot("", long, func(int64) game.Value { return game.Draw }),
		"heat map": Narrow.HeatMap("", long, long, nim),
		"row":      Narrow.Board("", 16, make([]int, 16)),
	} {
		if p.size.X > room {
			t.Errorf("the picture of %s is %d pixels wide", name, p.size.X)
		}
	}
}

func BenchmarkHeatMap(b *testing.B) {
	for b.Loop() {
		if _, err := Wide.HeatMap("nim", Axis{High: 2000}, Axis{High: 2000}, nim).WritePNG(io.Discard); err != nil {
			b.Fatal(err)
		}
	}
}

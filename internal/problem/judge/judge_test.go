package judge

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
)

func specOf(shape game.Shape) *game.Spec { return &game.Spec{Shape: shape, Judge: game.DefaultJudge()} }

func withJudge(spec *game.Spec, single bool, letters string) *game.Spec {
	return &game.Spec{Shape: spec.Shape, Judge: game.Judge{Single: single, Letters: letters}}
}

var (
	pair = specOf(game.Shape{Names: []string{"a", "b"}, Min: []int64{0, -5}, Max: []int64{1e18, 100}})
	nim  = specOf(game.Shape{Kind: game.Piles, Min: []int64{1}, Max: []int64{1e9 + 7}, Count: 4})
	row  = specOf(game.Shape{Kind: game.Row, Min: []int64{1}, Max: []int64{5}})
	grid = specOf(game.Shape{Kind: game.Grid, Min: []int64{1}, Max: []int64{3}})
)

var inputs = []struct {
	spec        *game.Spec
	input, want string
}{
	{grid, "3\n2 3\nHHH\nHHH\n2 3 HHH TTH\n2 1\nT\nH\n", "[HHH/HHH HHH/TTH T/H]"},
	{grid, "\ufeff1\r\n2 3\r\nh t h\r\n\r\n1 0\u00a01\r\n", "[HTH/THT]"},
	{grid, "\xff\xfe1\x00 \x001\x00 \x001\x00 \x00T\x00", "[T]"},
	{withJudge(row, true, "WB"), "3 bWT", "[THT]"},
	{withJudge(row, true, "10"), "3 110", "[HHT]"},
	{nim, "2\n3\n5 1 3\n1 7", "[1 3 5 7]"},
	{pair, "1\n1e18 -5", "[1000000000000000000 -5]"},
	{pair, "0", "[]"},

	{grid, " \n", "line 1: the input is empty"},
	{grid, "1\n2 3\nHH\nHHH\n", "line 3: case 1: row 1 has 2 coins, not 3"},
	{grid, "1\n2 3\nHHH\nHHHT\n", "line 4: case 1: row 2 has 4 coins, not 3"},
	{grid, "1\n1 3\nHXH\n", `line 3: case 1: row 1 of 1: 'X' in "HXH" is not a coin: write H or T`},
	{grid, "2\n1 1\nH\n\n", "line 3: the input ends after 1 of its 2 cases"},
	{grid, "2\n1 1\nH\n2 1\nH", "line 5: case 2: the input ends before row 2 of 2"},
	{grid, "1\n4 1\n", "line 2: case 1: the number of rows is 4, outside the limits of 1 to 3"},
	{nim, "1\n2\n1 x", `line 3: case 1: pile 2 should be an integer, not "x"`},
	{nim, "1\n5\n", "line 2: case 1: the count of piles is 5, outside the limits of 1 to 4"},
	{pair, "1\n1 99999999999999999999", "line 2: case 1: b is 99999999999999999999, outside the limits of -5 to 100"},
	{pair, "1\n1 2\n3 4", `line 3: "3" follows the last case: the count of cases is 1`},
	{
		pair,
		"3 5",
		"line 1: case 1: the input ends before b; if the input is one case with no count before it, use --single",
	},
}

func TestReadCases(t *testing.T) {
	for _, test := range inputs {
		cases, err := ReadCases(strings.NewReader(test.input), test.spec)
		if got := describe(cases, err); got != test.want {
			t.Errorf("%q:\n got %s\nwant %s", test.input, got, test.want)
		}
	}
}

func describe(result any, err error) string {
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(result)
}

func TestParsePosition(t *testing.T) {
	for _, test := range []struct {
		spec        *game.Spec
		typed, want string
	}{
		{pair, "10^18 -3", `["1000000000000000000 -3"]`},
		{pair, "3,5", `["3 5"]`},
		{nim, "7 5 + 11+2", `["5 7" "11" "2"]`},
		{nim, "1e9+7", `["1000000007"]`},
		{grid, "hhh/TTH + 1", `["HHH/TTH" "T"]`},
		{grid, "HH TH", `["HH/TH"]`},
		{grid, "H H / T H", `["HH/TH"]`},
		{row, "H T H", `["HTH"]`},

		{pair, "3", "a position is 2 numbers (a b), not 1"},
		{nim, "5 +", "part 2 of the sum: the position is empty"},
		{nim, "1 1 1 1 1", "5 piles are past the limit of 4"},
		{nim, "10^30", "pile 1 is 10^30, outside the limits of 1 to 1000000007"},
		{grid, "HH/T", "row 2 has 1 coin, but row 1 has 2"},
		{grid, "/", "row 1 has no coins"},
		{grid, "HHHH", "the board is 1×4, past the limit of 3 on a side"},
		{row, "H/T", "this game is played on one row, so its positions hold no /"},
	} {
		parts, err := ParsePosition(strings.Fields(test.typed), test.spec)
		if got := describe(fmt.Sprintf("%q", parts), err); got != test.want {
			t.Errorf("%q:\n got %s\nwant %s", test.typed, got, test.want)
		}
	}
}

// Whatever is read lies within the limits, and reads the same after it is written.
func FuzzReadCases(f *testing.F) {
	for _, test := range inputs {
		f.Add(test.input)
	}
	f.Fuzz(func(t *testing.T, input string) {
		for _, spec := range []*game.Spec{pair, nim, row, grid, withJudge(grid, true, "./")} {
			typed, _ := ParsePosition([]string{input}, spec)
			positions, err := readPositions(input, spec)
			for _, p := range append(typed, positions...) {
				if !spec.Shape.Contains(p) {
					t.Fatalf("%v is outside the limits", p)
				}
			}
			if err != nil {
				continue
			}
			var written strings.Builder
			if err := WriteCases(&written, spec, positions); err != nil {
				t.Fatal(err)
			}
			if again, err := readPositions(written.String(), spec); !reflect.DeepEqual(again, positions) {
				t.Fatalf("%v came back as %v, %v", positions, again, err)
			}
		}
	})
}

func readPositions(input string, spec *game.Spec) (positions []game.Position, err error) {
	cases, err := ReadCases(strings.NewReader(input), spec)
	for _, c := range cases {
		positions = append(positions, c.Position)
	}
	return positions, err
}

func BenchmarkReadPiles(b *testing.B) {
	spec := specOf(game.Shape{Kind: game.Piles, Min: []int64{1}, Max: []int64{1e9}, Count: 1e5})
	input := "1\n100000\n" + strings.Repeat("987654321 123456789 ", 50000)
	b.SetBytes(int64(len(input)))
	for b.Loop() {
		if _, err := ReadCases(strings.NewReader(input), spec); err != nil {
			b.Fatal(err)
		}
	}
}

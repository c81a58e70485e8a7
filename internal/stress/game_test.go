package stress

import (
	"bytes"
	"context"
	"errors"
	"math/bits"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/rules"
	"github.com/dabiao/dabiao/internal/rules/locate"
	"github.com/dabiao/dabiao/internal/stress/process"
	"github.com/dabiao/dabiao/internal/table"
)

var op, num, v = law.Apply, law.Int, law.Variable

func knownLaw(name string, shape game.Shape) *law.Law {
	switch name {
	case "wythoff":
		gap := op(law.Abs, op(law.Sub, v("a"), v("b")))
		return &law.Law{
			Shape: shape,
			Lose:  op(law.Eq, op(law.Min, v("a"), v("b")), op(law.Surd, gap, gap, num(5), num(2))),
		}
	case "nim":
		return &law.Law{Shape: shape, Value: op(law.XorOf, v(law.PilesVar))}
	case "colouring":
		board, i := v(law.BoardVar), v("i")
		r, c := op(law.Div, i, v(law.ColsVar)), op(law.Mod, i, v(law.ColsVar))
		sum := op(law.Add, r, c)
		value := op(law.If, op(law.Eq, op(law.Min, r, c), num(0)), op(law.Lowbit, law.Plus(sum, 1)), op(law.Pow2, sum))
		tails := law.Bind(
			law.Filter,
			"i",
			op(law.Range, num(0), op(law.Len, board)),
			op(law.Eq, op(law.Item, board, i), num(1)),
		)
		return &law.Law{Shape: shape, Value: op(law.XorOf, law.Bind(law.Map, "i", tails, value))}
	}
	return nil
}

func load(t *testing.T, name string, single bool) (game.Game, *game.Spec) {
	g, err := locate.Game(t.Context(), name, rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	spec := *g.Spec()
	spec.Judge.Single = single
	return g, &spec
}

func sourceOf(t *testing.T, name string, single bool, seed uint64) (*Source, *game.Spec) {
	g, spec := load(t, name, single)
	source, err := GameSource(t.Context(), g, spec.Judge, knownLaw(name, spec.Shape), seed, table.Options{})
	if err != nil {
		t.Fatal(err)
	}
	source.shrinkTime = time.Hour // so that a loaded machine shrinks as far
	return source, spec
}

func largest(c Case) int64 { return max(problem.Clamp(c.Values[0]), problem.Clamp(c.Values[1])) }

// A player is a solution that says whether each position loses. It is told how many came before in its input.
type player func(p game.Position, earlier int) (loses bool)

func (play player) solution(spec *game.Spec) Solution {
	return func(_ context.Context, input []byte) (result process.Result, err error) {
		cases, err := judge.ReadCases(bytes.NewReader(input), spec)
		for i, c := range cases {
			word := map[bool]string{true: spec.Judge.Lose, false: spec.Judge.Win}[play(c.Position, i)]
			result.Output = append(result.Output, " "+strings.ToUpper(word)+"\r\n"...)
		}
		return result, err
	}
}

func check(t *testing.T, name string, single bool, play player) Report {
	source, spec := sourceOf(t, name, single, 1)
	report, err := source.Check(t.Context(), play.solution(spec), func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func wythoff(phi float64) player {
	return func(p game.Position, _ int) bool {
		low, high := slices.Min(p.Items), slices.Max(p.Items)
		return low == int64(float64(high-low)*phi)
	}
}

// colouring takes the class of a coin on an edge from r + c + shift.
func colouring(shift int) player {
	return func(p game.Position, _ int) bool {
		var odd [256]bool
		for i, coin := range p.Items {
			class := i/p.Cols + i%p.Cols
			if i < p.Cols || i%p.Cols == 0 {
				class = bits.TrailingZeros(uint(class + shift))
			}
			odd[class] = odd[class] != (coin == 1)
		}
		return odd == [256]bool{}
	}
}

func nim(mask int64) player {
	return func(p game.Position, _ int) bool {
		sum := int64(0)
		for _, pile := range p.Items {
			sum ^= pile & mask
		}
		return sum == 0
	}
}

func TestARightSolutionPasses(t *testing.T) {
	if testing.Short() {
		t.Skip("runs thousands of large cases")
	}
	r := check(t, "nim", false, nim(-1))
	if r.Failure != nil || r.Searched < 1000 || r.ByLaw < 1000 || r.Outputs["lose"] < 500 ||
		inputs.Items(r.Largest.Case) < 10_000 {
		t.Errorf("%d searched, %d by law, %v, %v", r.Searched, r.ByLaw, r.Outputs, r.Failure)
	}
}

func TestCatchesPhiCutToSixDecimals(t *testing.T) {
	for phi, below := range map[float64]int64{1.618033: 20_000, 1.618034: 200_000} {
		for _, single := range []bool{false, true} {
			failure := check(t, "wythoff", single, wythoff(phi)).Failure
			if failure == nil || largest(failure.Cases[0]) > below {
				t.Errorf("phi = %v, single = %v: %v", phi, single, failure)
			}
		}
	}
}

func TestShrinksToTheSmallestFailure(t *testing.T) {
	for _, test := range []struct {
		name  string
		play  player
		input string
	}{
		{"colouring", colouring(-1), "1\n1 6\nHTHHHT\n"},
		{"nim", nim(1<<20 - 1), "1\n1\n1048576\n"},
		{"nim", func(p game.Position, i int) bool { return nim(-1)(p, i) != (len(p.Items) > 20) }, "1\n21\n"},
		{"nim", func(p game.Position, i int) bool { return nim(-1)(p, i) != (i == 2) }, "3\n"},
	} {
		failure := check(t, test.name, false, test.play).Failure
		if failure == nil || !strings.HasPrefix(failure.Input, test.input) ||
			failure.Cases[0].ByLaw && len(failure.Input) < 12 {
			t.Errorf("%s: got %+v, want the input %q", test.name, failure, test.input)
		}
	}
}

func TestSlowOnManyCasesIsNoFailure(t *testing.T) {
	source, spec := sourceOf(t, "nim", false, 1)
	c := &checker{
		Source: source,
		batch:  1,
		most:   batchCases,
		solution: func(ctx context.Context, in []byte) (process.Result, error) {
			if bytes.Count(in, []byte("\n")) > 20 {
				return process.Result{Ending: process.TimedOut}, nil
			}
			return nim(-1).solution(spec)(ctx, in)
		},
	}
	cases, _ := source.small(t.Context(), 500)
	if failure, err := c.firstFailure(t.Context(), cases); len(cases) < 100 || failure != nil || err != nil {
		t.Error(len(cases), failure, err)
	}
}

func TestAFalseLawIsNotBlamedOnTheSolution(t *testing.T) {
	g, spec := load(t, "nim", false)
	source, _ := GameSource(t.Context(), g, spec.Judge, &law.Law{Shape: spec.Shape, Value: num(1)}, 1, table.Options{})
	if _, err := source.Check(t.Context(), nim(-1).solution(spec), func(float64) {}); !errors.Is(err, errFalseLaw) {
		t.Error(err)
	}
}

func TestFiles(t *testing.T) {
	files := func(seed uint64) []File {
		source, _ := sourceOf(t, "wythoff", false, seed)
		files, err := source.Files(t.Context(), 6, 20, seed)
		if err != nil {
			t.Fatal(err)
		}
		return files
	}
	first, same := files(1), func(a, b File) bool { return a.Input() == b.Input() }
	if !slices.EqualFunc(first, files(1), same) || slices.EqualFunc(first, files(2), same) {
		t.Error("the files do not follow the seed")
	}
	_, spec := load(t, "wythoff", false)
	limit := problem.Numbers(spec.Shape.Max...).String()
	for i, file := range first {
		var r Report
		r.count(file)
		atLimit := slices.ContainsFunc(file, func(c Case) bool { return c.Key() == limit })
		if len(file) != 20 || r.Outputs["lose"] < 7 || r.Outputs["lose"] > 13 || i == 0 && largest(r.Largest) > 20 ||
			i == 5 && !atLimit {
			t.Errorf("file %d: %v", i+1, file.Input())
		}
	}
}

func TestFilesOfOneCaseDiffer(t *testing.T) {
	source, _ := sourceOf(t, "wythoff", true, 1)
	files, err := source.Files(t.Context(), 10, 1, 1)
	if err != nil {
		t.Fatal(err)
	}
	for i, file := range files {
		if slices.ContainsFunc(files[:i], func(earlier File) bool { return earlier.Input() == file.Input() }) {
			t.Errorf("file %d repeats %s", i+1, file.Input())
		}
	}
}

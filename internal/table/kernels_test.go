package table

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/octal"
)

// A runner is a toy whose moves are given as runs. Its toy alone gives the same moves one by one.
type runner struct {
	toy
	runs func(s game.State) ([]game.Run, game.Ending)
}

func newRunner(spec game.Spec, runs func(s game.State) ([]game.Run, game.Ending)) *runner {
	return &runner{toy{spec: spec, moves: func(s game.State, move func(...game.State) bool) game.Ending {
		list, ending := runs(s)
		for _, run := range list {
			for range run.Count {
				move(run.First...)
				for i, part := range run.First {
					for j := range part {
						part[j] += run.Step[i][j]
					}
				}
			}
		}
		return ending
	}}, runs}
}

func (g *runner) Runs(_ context.Context, s game.State, visit func(*game.Run) bool) (game.Ending, error) {
	list, ending := g.runs(s)
	for _, run := range list {
		if run.Count > 0 && !visit(&run) {
			break
		}
	}
	return ending, nil
}

// randomRuns returns a game whose moves slide along random lines, and perhaps split a heap.
// A run covers the turns from near to far, each a fraction of the most that fit, or a constant.
func randomRuns(r *rand.Rand, dimensions int, split bool) *runner {
	spec := numbers(slices.Repeat([]int64{r.Int64N(3)}, dimensions)...)
	spec.Misere = !split && r.IntN(4) == 0
	bound := func() func(most int64) int64 {
		constant, quarters := r.Int64N(40), r.Int64N(5)
		if r.IntN(2) == 0 {
			return func(most int64) int64 { return min(constant, most) }
		}
		return func(most int64) int64 { return most * quarters / 4 }
	}
	var makers []func(s game.State) game.Run
	for range 1 + r.IntN(3) {
		step := make(game.State, dimensions)
		for i := range step {
			step[i] = r.Int64N(3)
		}
		step[r.IntN(dimensions)] = 1 + r.Int64N(2)
		near, far, backward, splits := bound(), bound(), r.IntN(2) == 0, split && r.IntN(4) > 0
		taken, gap := r.Int64N(4), 2+r.Int64N(30)
		makers = append(makers, func(s game.State) game.Run {
			most := int64(1e9)
			for i, d := range step {
				if d > 0 {
					most = min(most, s[i]/d)
				}
			}
			if splits {
				most = max(s[0]-taken-1, 0)
			}
			from, to := min(near(most), far(most))+1, max(near(most), far(most))
			run, turn, sign := game.Run{Count: to - from + 1}, from, int64(1)
			if backward {
				turn, sign = to, -1
			}
			if s[0]%gap == 0 {
				run.Count = 0
			}
			if splits {
				run.First, run.Step = []game.State{{turn}, {s[0] - taken - turn}}, []game.State{{sign}, {-sign}}
				return run
			}
			run.First, run.Step = []game.State{nil}, []game.State{nil}
			for i, d := range step {
				run.First[0], run.Step[0] = append(run.First[0], s[i]-turn*d), append(run.Step[0], -sign*d)
			}
			return run
		})
	}
	ends, ending := r.Int64N(60), game.Ending(r.IntN(3))
	return newRunner(spec, func(s game.State) (runs []game.Run, _ game.Ending) {
		if s[0] == ends && ending != game.PlayOn {
			return nil, ending
		}
		for _, maker := range makers {
			runs = append(runs, maker(s))
		}
		return runs, game.PlayOn
	})
}

func checkSame(t *testing.T, what any, got, want *Table) {
	t.Helper()
	for p, v := range want.All() {
		if got.At(p) != v {
			t.Fatalf("%v: %v is %v; want %v", what, p, got.At(p), v)
		}
	}
	if got.Summary() != want.Summary() {
		t.Fatalf("%v: got %v; want %v", what, got.Summary(), want.Summary())
	}
}

// fillByKernels offers every cell to the kernels, whether they pay or not. It also returns how many they valued.
func fillByKernels(t *testing.T, g game.Game, options Options, size Size) (table *Table, valued int) {
	t.Helper()
	table, err := newTable(g, options).grownTo(size)
	if err != nil {
		t.Fatal(err)
	}
	f := newFiller(t.Context(), table, nil)
	defer f.kernels.stopReadingAhead()
	for from, to := range table.store.runs(size) {
		for i := from; i < to; i++ {
			if f.kernels.fill(i); table.store.get(i) != game.Unknown {
				valued++
			} else if !f.solve(i) {
				t.Fatal(f.search.err)
			}
		}
	}
	return table, valued
}

func TestKernelsAgreeWithAPlainSearch(t *testing.T) {
	rounds, cells, byKernels := uint64(160), 0, 0
	if testing.Short() {
		rounds = 24
	}
	for seed := range rounds {
		r := rand.New(rand.NewPCG(seed, 1))
		size := []Size{{900}, {900}, {90, 70}, {70, 4, 5}}[seed%4]
		g, options := randomRuns(r, len(size), seed%4 == 0), Options{OutcomesOnly: r.IntN(4) == 0}
		plain := mustFill(t, &g.toy, options, size...)
		checkSame(t, seed, mustExtend(t, mustFill(t, g, options, 3), size...), plain)
		forced, valued := fillByKernels(t, g, options, size)
		checkSame(t, seed, forced, plain)
		cells, byKernels = cells+int(plain.Summary().Positions), byKernels+valued
	}
	if byKernels < cells*3/4 {
		t.Errorf("the kernels valued only %d of %d cells", byKernels, cells)
	}
}

func mustParse(t testing.TB, code string) game.Game {
	t.Helper()
	g, err := octal.Parse(code)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// naiveOctal takes a mex over every move of every heap.
func naiveOctal(digits []int, count int) []game.Value {
	values := make([]game.Value, count)
	var seen valueSet
	for n := range values {
		seen.clear()
		for take, digit := range digits[:min(len(digits), n+1)] {
			if rest := n - take; rest == 0 && digit&1 != 0 || rest > 0 && digit&2 != 0 {
				seen.add(values[rest])
			}
			for a := 1; digit&4 != 0 && 2*a <= n-take; a++ {
				seen.add(values[a] ^ values[n-take-a])
			}
		}
		values[n] = seen.leastMissing(0)
	}
	return values
}

func TestHeapKernelAgreesWithANaiveOne(t *testing.T) {
	// Sparse, sparse by parity, dense, and with values that grow as fast as the heaps.
	sizes := map[string]int{"0.6": 30000, "0.106": 9000, "0.104": 9000, "0.007": 15000, "0.3737": 12000, "0.205": 12000,
		"4.3333333333333333333": 3000}
	r := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		sizes[fmt.Sprintf("%d.%03o", 4*r.IntN(2), r.IntN(512))] = 2500
	}
	for code, size := range sizes {
		if testing.Short() && code == "0.6" {
			size = 7000 // enough for threads
		} else if testing.Short() {
			size /= 10
		}
		g := mustParse(t, "octal:"+code)
		table := mustFill(t, g, Options{Jobs: 1 + size%7}, int64(size))
		for n, want := range naiveOctal(g.(game.Octal).Digits(), size+1) {
			if got := table.At(game.At(int64(n))); got != want {
				t.Fatalf("%s: heap %d is %v; want %v", code, n, got, want)
			}
		}
	}
}

func TestKnownOctalGames(t *testing.T) {
	for _, row := range known(t, "octal_periods") {
		period, preperiod := int64(number(row[1])), int64(number(row[2]))
		if preperiod > 400000 || testing.Short() && preperiod > 10000 {
			continue
		}
		last := 2*preperiod + 2*period + 10
		table := mustFill(t, mustParse(t, "octal:"+row[0]), Options{}, last)
		start := last - period + 1
		for start > 0 && table.At(game.At(start-1)) == table.At(game.At(start-1+period)) {
			start--
		}
		if most := table.Summary().MaxGrundy; start != preperiod || most != int64(number(row[3])) {
			t.Errorf("%v: the period starts at %d, and the largest value is %d", row, start, most)
		}
	}
}

func wythoff() *runner {
	return newRunner(numbers(0, 0), func(s game.State) ([]game.Run, game.Ending) {
		run := func(da, db, count int64) game.Run {
			return game.Run{First: []game.State{{s[0] + da, s[1] + db}}, Step: []game.State{{da, db}}, Count: count}
		}
		return []game.Run{run(-1, 0, s[0]), run(0, -1, s[1]), run(-1, -1, min(s[0], s[1]))}, game.PlayOn
	})
}

func TestKnownWythoff(t *testing.T) {
	for _, g := range []game.Game{wythoff(), &wythoff().toy} {
		table := mustFill(t, g, Options{}, 40)
		checkMatrix(t, "wythoff", func(a, b int) game.Value { return table.At(game.At(int64(a), int64(b))) })
	}
}

func BenchmarkOctal(b *testing.B) {
	for code, size := range map[string]int64{"0.6": 1e6, "0.354": 2e6, "0.007": 1e5} {
		b.Run(code, func(b *testing.B) {
			for b.Loop() {
				mustFill(b, mustParse(b, "octal:"+code), Options{}, size)
			}
		})
	}
}

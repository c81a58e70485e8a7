package find

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dabiao/dabiao/internal/law/arith"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

func truthOf(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

func lineOf(truth bool, length int, f func(n int64) int64) *Source {
	values := make([]int64, length)
	for n := range values {
		values[n] = f(int64(n))
	}
	return NewLine(oneNumber("n", 0, 1e18), truth, 0, values)
}

func squareOf(truth bool, side int64, f func(a, b int64) int64) *Source {
	var samples []Sample
	for a := range side {
		for b := range side {
			samples = append(samples, Sample{game.At(a, b), f(a, b)})
		}
	}
	slices.SortStableFunc(samples, func(x, y Sample) int { return int(x.Items[0] + x.Items[1] - y.Items[0] - y.Items[1]) })
	shape := game.Shape{Names: []string{"a", "b"}, Min: []int64{0, 0}, Max: []int64{1e9, 1e9}}
	return NewSource(shape, truth, samples)
}

// predicts fits the small source, and demands that the best formula gives the large one too.
func predicts(t *testing.T, small, large *Source, words string) {
	t.Helper()
	found := Propose(work.New(t.Context(), work.Unlimited), small, 1)
	if len(found) == 0 {
		t.Fatal("no formula")
	}
	for _, misfit := range large.Misfits(found[0]) {
		t.Fatalf("%s is wrong at %s", found[0].Body, misfit.Position)
	}
	if got := found[0].Body.String(); words != "" && got != words {
		t.Errorf("found %s, want %s", got, words)
	}
}

func halving(n int64) int64 {
	if n%2 == 0 {
		return n / 2
	}
	return halving(n / 2)
}

func fibonacciDigits(n int64) (ones int64) {
	for ; n > 0; ones++ {
		a, b := int64(1), int64(2)
		for b <= n {
			a, b = b, a+b
		}
		n -= a
	}
	return ones
}

func floorOf(slope float64, n int64) int64 { return int64(slope * float64(n)) }

func TestFormulasOfOneNumber(t *testing.T) {
	for _, c := range []struct {
		name  string
		truth bool
		f     func(n int64) int64
		words string
	}{
		{"period", true, func(n int64) int64 { return truthOf(n%7 == 0 || n%7 == 2) }, "n % 7 in (0, 2)"},
		{"exception", true, func(n int64) int64 { return truthOf(n%9 == 4 || n == 15) }, "n == 15 or n % 9 == 4"},
		{"long period", false, func(n int64) int64 { return n % 301 % 4 }, "n % 301 % 4"},
		{"constant step", false, func(n int64) int64 { return n + []int64{-1, 0, 0, 1}[n%4] }, ""},
		{"halving", false, halving, ""},
		{"ruler", false, func(n int64) int64 { return n & -n }, ""},
		{"ternary digits", true, func(n int64) int64 {
			twos := 0
			for ; n > 0; n /= 3 {
				twos += int(n % 3 / 2)
			}
			return truthOf(twos%2 == 0)
		}, ""},
		{"Zeckendorf digits", false, func(n int64) int64 { return fibonacciDigits(n) % 3 }, ""},
		{"growing ranges", true, func(n int64) int64 { return truthOf(n > 0 && bits.Len64(uint64(3*n))%2 == 0) }, ""},
		{"triangular numbers", false, func(n int64) int64 { return (int64(arith.Isqrt(uint64(8*n+1))) - 1) / 2 }, ""},
		{"slope", false, func(n int64) int64 { return floorOf(1+math.Sqrt(3), n) }, ""},
		{"Beatty set", true, func(n int64) int64 { return floorOf(1/math.Sqrt2, n+1) - floorOf(1/math.Sqrt2, n) }, ""},
		{"prime factors", true, func(n int64) int64 {
			return truthOf(n > 0 && len(arith.AppendFactors(nil, uint64(n))) == 2)
		}, "count_prime_factors(n) == 2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			predicts(t, lineOf(c.truth, 2000, c.f), lineOf(c.truth, 60000, c.f), c.words)
		})
	}
}

func TestFormulasOfTwoNumbers(t *testing.T) {
	for _, c := range []struct {
		name  string
		truth bool
		f     func(a, b int64) int64
		words string
	}{
		{"one matters", true, func(_, b int64) int64 { return truthOf(b%5 == 1) }, "b % 5 == 1"},
		{"period from the other", true, func(a, b int64) int64 { return truthOf(a%(b+1) == 0) }, "a % (b + 1) == 0"},
		{"key", true, func(a, b int64) int64 { return truthOf((a+b)%11 == 3 || (a+b)%11 == 7) }, "(a + b) % 11 in (3, 7)"},
		{"tile", false, func(a, b int64) int64 { return (a%3*5 + b%4*b%4*3) % 7 }, ""},
		{"pairs on a slope", true, func(a, b int64) int64 {
			return truthOf(min(a, b) == floorOf(math.Sqrt2, max(a-b, b-a)))
		}, ""},
		{"cases", false, func(a, b int64) int64 {
			if a == 0 || b == 0 {
				return int64(bits.TrailingZeros64(uint64(a + b + 1)))
			}
			return a + b
		}, ""},
		{"chosen columns", false, func(a, b int64) int64 { return a * truthOf(b%6 == 1 || b%6 > 3) }, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			predicts(t, squareOf(c.truth, 60, c.f), squareOf(c.truth, 250, c.f), c.words)
		})
	}
}

func TestNoFormulaForNoise(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for _, src := range []*Source{
		lineOf(true, 300, func(int64) int64 { return random.Int64N(2) }),
		lineOf(false, 100, func(int64) int64 { return random.Int64N(6) }),
		squareOf(true, 20, func(_, _ int64) int64 { return random.Int64N(2) }),
	} {
		if found := Propose(work.New(t.Context(), work.Unlimited), src, 1); len(found) > 0 {
			t.Errorf("noise has the formula %s", found[0].Body)
		}
	}
}

func TestLeastCycleAgainstNaive(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		values := make([]int64, random.IntN(40))
		start, period := random.IntN(12), 1+random.IntN(8)
		for i := range values {
			if values[i] = random.Int64N(2); i >= start+period {
				values[i] = values[i-period]
			}
		}
		var want Cycle
		for p := 1; p < len(values); p++ {
			c := Cycle{0, p}
			for !slices.Equal(values[c.Start:len(values)-p], values[c.Start+p:]) {
				c.Start++
			}
			if c.credible(len(values)) && (want.Period == 0 || c.Start+p < want.Start+want.Period) {
				want = c
			}
		}
		if got, _ := LeastCycle(values); got != want {
			t.Fatalf("LeastCycle(%v) = %v, want %v", values, got, want)
		}
	}
}

func TestViewsSplitWhatTheyHoldAlone(t *testing.T) {
	for _, shape := range []game.Shape{pilesShape(1, 100, true), rowShape, gridShape} {
		for _, view := range Views(shape) {
			part := []int64{7, 1, 9, 4}[:len(view.Part.Names)]
			if view.Part.Min[len(part)-1] == 1 && len(part) == 2 { // a coin, and the length of its row
				part = []int64{1, 7}
			}
			alone, _ := view.Alone(part)
			if got, ok := view.Splitter(shape)(nil, alone); !ok || !slices.Equal(got, part) {
				t.Errorf("%s: %v alone splits into %v", view.Said, part, got)
			}
		}
	}
}

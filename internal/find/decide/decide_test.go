package decide

import (
	"math/rand/v2"
	"testing"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

func truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

// Each law is hidden among six numbers, fitted on small ones, and must hold on large ones.
func TestFitFindsPlantedLaws(t *testing.T) {
	for _, test := range []struct {
		name   string
		labels bool
		target func(x []int64) int64
	}{
		{"any of three", true, func(x []int64) int64 { return truth(x[0] <= x[1] || 2*x[1] >= x[2] || x[3]%2 == 0) }},
		{"cases", true, func(x []int64) int64 { return truth(x[0]%2 == 0 && x[1] < x[2] || x[0]%2 == 1 && x[3]%3 == 0) }},
		{"parity of a sum", true, func(x []int64) int64 { return (x[0] + x[1]/2 + min(x[2], x[3])) % 2 }},
		{"three labels", true, func(x []int64) int64 { return truth(x[0]+x[1] > x[2]) + truth(x[0]+x[1] >= x[2]) }},
		{"linear", false, func(x []int64) int64 { return 3*x[0] - 2*min(x[1], x[2]) + x[5] + 7 }},
		{"the best of three", false, func(x []int64) int64 { return max(x[0]+x[1]-x[2], min(2*x[3]-x[4], x[5]+x[0])) }},
		{"linear by cases", false, func(x []int64) int64 { return x[0] + x[1]%2*(x[2]-2*x[3]) }},
	} {
		random := rand.New(rand.NewPCG(1, 1))
		draw := func(most int64) []int64 {
			x := make([]int64, 6)
			for i := range x {
				x[i] = 1 + random.Int64N(most)
			}
			return x
		}
		task, shape := Task{Atoms: make([]Atom, 6), Labels: test.labels, Dearest: 40}, game.Shape{}
		for range MaxSamples {
			x := draw(20)
			task.Target = append(task.Target, test.target(x))
			for i := range x {
				task.Atoms[i] = Atom{Cost: 1, Values: append(task.Atoms[i].Values, x[i])}
			}
		}
		list, _ := Fit(work.New(t.Context(), 200*work.Millisecond), task)
		if list.Rules == nil {
			t.Errorf("%s: no list", test.name)
			continue
		}
		for i := range task.Atoms {
			shape.Names, shape.Min, shape.Max = append(shape.Names, Variable(i)), append(shape.Min, 1), append(shape.Max, 99)
		}
		compiled, err := law.Compile(&law.Law{Shape: shape, Value: list.Node()})
		if err != nil {
			t.Fatal(err)
		}
		t.Log(list.Node())
		for range 2000 {
			x := draw(99)
			if got, _ := compiled.Value(game.At(x...)); got != test.target(x) {
				t.Errorf("%s: %v is wrong at %v", test.name, list.Node(), x)
				break
			}
		}
	}
}

func TestFitFindsNothingInNoise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	task := Task{Atoms: make([]Atom, 3), Labels: true, Dearest: 70}
	for range MaxSamples {
		task.Target = append(task.Target, random.Int64N(2))
		for i := range task.Atoms {
			task.Atoms[i] = Atom{Cost: 1, Values: append(task.Atoms[i].Values, random.Int64N(100))}
		}
	}
	if list, _ := Fit(work.New(t.Context(), 100*work.Millisecond), task); list.Rules != nil {
		t.Errorf("got %v", list.Node())
	}
}

package dabiao_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/dabiao/dabiao"
)

func ExampleLoadProblem() {
	ctx := context.Background()
	problem, err := dabiao.LoadProblem(ctx, "derangements", nil, 0)
	if err != nil {
		log.Fatal(err)
	}
	output, err := problem.Ask(ctx, "5")
	fmt.Printf("%q %v\n", output, err)
	_, err = problem.Ask(ctx, "0")
	fmt.Println(err)
	// Output:
	// "44\n" <nil>
	// line 1: n is 0, and must be from 1 to 1000000 (line 3 of the rules)
}

// A game written in Go: take 1, 3 or 4 stones from a pile.
func Example() {
	takes := []int64{1, 3, 4}
	game, err := dabiao.New(dabiao.Rules{
		Shape:     dabiao.Numbers(dabiao.Number{Name: "n", Max: 1e18}),
		Constants: takes,
		Moves: func(p dabiao.Position, move func(...dabiao.Position)) {
			for _, take := range takes {
				if n := p.Items[0]; take <= n {
					move(dabiao.At(n - take))
				}
			}
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	solution, err := game.Solve(context.Background(), time.Minute)
	if err != nil {
		log.Fatal(err)
	}
	first, _, _ := strings.Cut(solution.Law(), ";")
	fmt.Println(solution.Evidence(), "-", first)
	fmt.Println(solution.Ask(context.Background(), dabiao.At(1e18-1)))
	// Output:
	// checked - lose iff n % 7 in (0, 2)
	// lose <nil>
}

func ExampleGame_Tabulate() {
	wythoff, err := dabiao.Load(context.Background(), "wythoff", nil)
	if err != nil {
		log.Fatal(err)
	}
	table, err := wythoff.Tabulate(context.Background(), 5, 10)
	if err != nil {
		log.Fatal(err)
	}
	for p, outcome := range table.All() {
		if outcome == dabiao.Lose {
			fmt.Println(p)
		}
	}
	fmt.Println(table.Grundy(dabiao.At(3, 8)))
	// Output:
	// 0 0
	// 1 2
	// 2 1
	// 3 5
	// 4 7
	// 5 3
	// 10 true
}

func ExampleSolution_Emit() {
	bash, err := dabiao.Load(context.Background(), "bash", map[string]string{"k": "5"})
	if err != nil {
		log.Fatal(err)
	}
	solution, err := bash.Solve(context.Background(), time.Minute)
	if err != nil {
		log.Fatal(err)
	}
	source, err := solution.Emit("python")
	fmt.Println(strings.Contains(source, "n % 6"), err)
	// Output: true <nil>
}

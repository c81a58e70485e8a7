package verify

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	mostCountedPiles    = 40 // up to which every count is tried
	mostAffordablePiles = 2000
)

// checkCounts tries every count of piles, made of one or two small sizes. A law that first fails at
// fifteen piles tends to fail there, and only there, on piles that are all alike.
func (t *trial) checkCounts(ctx context.Context) error {
	const sizes = 4
	if t.spec.Shape.Kind != game.Piles {
		return nil
	}
	low, budget := max(1, t.spec.Shape.Min[0]), int64(2*rareWork)
	for _, count := range t.tellingCounts() {
		if count > mostCountedPiles {
			budget = max(budget, rareWork/4) // the smaller counts may have spent it all
		}
		for x := low; x < low+sizes && budget > 0 && ctx.Err() == nil; x++ {
			alike := game.At(slices.Repeat([]int64{x}, count)...)
			for _, p := range []game.Position{alike, t.moved(alike, 0, x+1), t.moved(alike, 0, x-1)} {
				if err := t.probe(ctx, p, &budget); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// tellingCounts returns every small count of piles, and those around the largest constant that could be a count.
func (t *trial) tellingCounts() (counts []int) {
	for count := 1; count <= mostCountedPiles; count++ {
		counts = append(counts, count)
	}
	constant := int(t.largestConstant(min(int64(t.spec.Shape.Count), mostAffordablePiles)))
	for count := max(constant, mostCountedPiles+1); count <= constant+2; count++ {
		counts = append(counts, count)
	}
	return counts
}

// checkMixtures tries more piles than any table holds, of two or three small sizes in any proportion.
// A law that was bent to fit piles that are all alike fails there.
func (t *trial) checkMixtures(ctx context.Context) error {
	const draws, fewestPiles, mostPiles, sizes = 300, 6, 24, 6
	if t.spec.Shape.Kind != game.Piles {
		return nil
	}
	random, budget := rand.New(rand.NewPCG(t.seed, 4)), int64(rareWork)
	for draw := 0; draw < draws && budget > 0 && ctx.Err() == nil; draw++ {
		kinds := make([]int64, 2+draw%2)
		for i := range kinds {
			kinds[i] = t.spec.Shape.Min[0] + random.Int64N(2+random.Int64N(sizes))
		}
		piles := make([]int64, fewestPiles+random.IntN(mostPiles-fewestPiles))
		for i := range piles {
			piles[i] = kinds[random.IntN(1+random.IntN(len(kinds)))]
		}
		if !t.spec.Shape.Ordered {
			slices.Sort(piles)
		}
		if err := t.probe(ctx, game.At(piles...), &budget); err != nil {
			return err
		}
	}
	return nil
}

// checkRunMixtures is checkMixtures for a row, whose piles are its runs of one face.
func (t *trial) checkRunMixtures(ctx context.Context) error {
	const draws, mostRuns, longestRun = 600, 7, 9
	if t.spec.Shape.Kind != game.Row {
		return nil
	}
	random, budget, began := rand.New(rand.NewPCG(t.seed, 4)), int64(rareWork), time.Now()
	for draw := 0; draw < draws && budget > 0 && time.Since(began) < endgameTime && ctx.Err() == nil; draw++ {
		face, usual := int64(draw%2), 1+random.IntN(longestRun/2+1)
		var coins []int64
		for range 2 + random.IntN(mostRuns-1) {
			run := usual
			if random.IntN(4) == 0 {
				run = 1 + random.IntN(longestRun)
			}
			coins = append(append(coins, 1-face), slices.Repeat([]int64{face}, run)...)
		}
		if random.IntN(2) == 0 {
			coins = coins[1:]
		} else {
			coins = append(coins, 1-face)
		}
		call, cancel := context.WithTimeout(ctx, endgameTime/10)
		err := t.probe(call, game.Position{Items: coins, Cols: len(coins)}, &budget)
		if cancel(); unlessLimit(err) != nil {
			return err
		}
	}
	return nil
}

// Package cost estimates what a problem file would take on a judge, once it is translated to C++.
//
// The costliest inputs lie in the corners of the limits. For each corner (corner.go) the file is run on whole inputs
// that grow towards it (sample.go), what the runs count is turned into seconds and bytes (price.go), and their growth
// is continued to the limits (climb.go). story.go puts the result into words.
package cost

import (
	"errors"

	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

// What a usual judge allows for one input.
const (
	JudgeSeconds = 2
	JudgeBytes   = 256 << 20
)

// A Cost is an estimate for the costliest whole input that the limits allow.
type Cost struct {
	Seconds, Bytes float64 // rough where they are far past what a judge allows, and never infinite
	Fits           bool    // both are within what a judge allows
	Wide           bool    // some integer passes 64 bits

	// Phrases give the cost in words, and where it does not fit, about how far the program reaches.
	Phrases []story.Phrase
}

// Estimate returns the cost of f. The same file always gets the same estimate, unless the budget runs out.
// It fails with the budget's error, with inputs.ErrNoCase, or with a mistake in the file.
func Estimate(b *work.Budget, f *script.File) (Cost, error) {
	s := &sampler{file: f, source: inputs.New(f, 1), budget: b}
	axes, err := s.source.Axes(b)
	if err != nil {
		return Cost{}, err
	}
	var worst *forecast
	var cost Cost
	for i, c := range corners(axes, f.Spec()) {
		next, err := s.climb(c)
		if errors.Is(err, inputs.ErrNoCase) && i > 0 {
			continue // a promise rules this corner out
		} else if err != nil {
			return Cost{}, err
		}
		cost.Seconds, cost.Bytes = max(cost.Seconds, next.seconds), max(cost.Bytes, next.bytes)
		cost.Wide = cost.Wide || next.wide
		if worst == nil || next.load() > worst.load() {
			worst = next
		}
		if !next.fits() {
			worst = next
			break
		}
	}
	cost.Fits = worst.fits()
	cost.Phrases = cost.describe(worst)
	return cost, nil
}

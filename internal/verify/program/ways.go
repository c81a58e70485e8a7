package program

import (
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/cover"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// smallestTraced and spreadTraced are how many samples are run again with probes, before any steering.
	smallestTraced, spreadTraced = 40, 40
	// mostClimbs is how many mutants may be tried for one way.
	mostClimbs = 100
	// largestShift keeps a step within 64 bits, and longestShift keeps a list short enough to run.
	largestShift, longestShift = 1e18, 1e4
)

// A coverage records which ways through the user's file the checked cases have taken. It outlasts a draft, since
// every later one is held against the same cases.
type coverage struct {
	recorder *cover.Recorder
	watched  *script.File
	tally    cover.Tally
	nearest  map[*cover.Way]approach
}

// An approach is the case that came nearest to a way.
type approach struct {
	problem.Case
	distance float64
	gaps     []float64
}

// missingWay steers cases to every way through the file, and returns one that none has taken, or nil.
func (t *trial) missingWay(b *work.Budget) *cover.Way {
	if t.ways == nil {
		recorder := cover.New(t.rules.File, cover.Options{})
		watched, err := t.rules.Watched(recorder.Rewrite, recorder.Probes())
		if err != nil {
			t.explorer.Err = err
			return nil
		}
		t.ways = &coverage{recorder: recorder, watched: watched, nearest: map[*cover.Way]approach{}}
	}
	sorted, first := bySize(t.explorer.Samples), b.Share(b.Left()/2)
	for i := 0; i < len(sorted) && i < smallestTraced+spreadTraced; i++ {
		at := i
		if i >= smallestTraced {
			at += t.random.IntN(len(sorted) - i)
		}
		t.trace(first.Share(first.Left()/16), sorted[at].Case, i < smallestTraced)
	}
	for tried := map[*cover.Way]bool{}; ; {
		ways := slices.DeleteFunc(t.untaken(), func(w *cover.Way) bool { return tried[w] })
		if len(ways) == 0 {
			return t.lacking()
		}
		tried[ways[0]] = true
		t.climb(b.Share(b.Left()/int64(len(ways)+1)), ways[0])
	}
}

func (t *trial) untaken() []*cover.Way {
	return slices.DeleteFunc(slices.Clone(t.ways.recorder.Ways()), func(w *cover.Way) bool {
		_, confirmed := t.ways.tally.Count(w)
		return confirmed > 0 || w.Need == cover.Hint
	})
}

func (t *trial) lacking() *cover.Way {
	ways := t.ways.recorder.Ways()
	if at := slices.IndexFunc(ways, t.ways.tally.Lacks); at >= 0 {
		return ways[at]
	}
	return nil
}

// trace runs a case with probes, from an empty memory. The ways that it takes are confirmed if the brute force
// finishes it, with probes or without.
func (t *trial) trace(b *work.Budget, c problem.Case, isSmallest bool) cover.Trace {
	v := t.ways
	v.watched.Fork().Answer(b.Share(b.Left()/2), c) // a run that is cut short still leaves a trace
	trace := v.recorder.Take()
	for w, distance := range trace.Each {
		if known, met := v.nearest[w]; !met || distance <= known.distance {
			v.nearest[w] = approach{c, distance, trace.Gaps(w)}
		}
	}
	_, finished := t.explorer.Try(b, c, b.Left())
	v.tally.Add(trace, cover.Run{Confirmed: finished, Extreme: isSmallest})
	return trace
}

// climb changes the case that came nearest to a way: at random, or by a step of the secant method on one integer.
func (t *trial) climb(b *work.Budget, w *cover.Way) {
	each, source := b.Left()/8, t.explorer.Source
	isLength, _ := source.Lengths(b) // the explorer has found them already
	for step := 0; step < mostClimbs && b.Err() == nil; step++ {
		from := t.ways.nearest[w]
		if _, confirmed := t.ways.tally.Count(w); confirmed > 0 || from.Values == nil {
			return
		}
		field, seed := t.random.IntN(len(from.Values)), t.random.Uint64()
		try := func(shift int64) (gaps []float64) {
			values := slices.Clone(from.Values)
			values[field] = shifted(values[field], shift, seed)
			if c, err := source.Fit(b, values); err == nil {
				gaps = t.trace(b.Share(each), c, false).Gaps(w)
			}
			return gaps
		}
		if step%3 == 2 || len(from.gaps) == 0 {
			if c, err := source.Mutate(b, from.Case); err == nil {
				t.trace(b.Share(each), c, false)
			}
			continue
		}
		nudge := 1 + t.random.Int64N(6) // a test of parity or the like may stand before the site
		gaps, at := try(nudge), t.random.IntN(len(from.gaps))
		if len(gaps) != len(from.gaps) || gaps[at] == from.gaps[at] {
			continue
		}
		shift := math.Round(float64(nudge) * from.gaps[at] / (from.gaps[at] - gaps[at]))
		if math.Abs(shift) < largestShift && (!isLength[field] || shift < longestShift) {
			try(int64(shift))
			try(int64(shift + math.Copysign(1, shift))) // for a strict comparison
		}
	}
}

// shifted adds to the integer of a value that a seed picks.
func shifted(v problem.Value, shift int64, seed uint64) problem.Value {
	if v.Type() == "int" {
		return problem.Number(problem.Clamp(v)).Add(problem.Number(shift))
	}
	items := slices.Clone(problem.Items(v))
	if v.Type() == "string" || len(items) == 0 {
		return v
	}
	at := seed % uint64(len(items))
	items[at] = shifted(items[at], shift, seed/uint64(len(items)))
	return problem.Type{}.Make(items)
}

package script

import (
	"maps"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/work"
)

// Usage is what a run took. Its counts are the same on every machine.
type Usage struct {
	Steps      int64 // in units of work
	States     int64 // remembered by the searches and the cached functions
	StateItems int64 // the integers and letters in those states, and in the remembered results
	Depth      int64 // the most calls within each other
	Longest    int64 // the most items in one list, string, set or dict
	Bits       int   // of the widest integer

	CaseSteps []int64 // the part of Steps that each case took; the first one also pays for what comes before it
}

// Measure answers the cases of one input, from an empty memory, and returns what that took, even after an error.
func (f *File) Measure(b *work.Budget, cases ...problem.Case) (usage Usage, err error) {
	fresh, before := &File{source: f.source}, b.Spent()
	paid := before
	for _, err = range fresh.Answers(b, slices.Values(cases)) {
		usage.CaseSteps, paid = append(usage.CaseSteps, b.Spent()-paid), b.Spent()
	}
	for _, m := range fresh.memories.kept {
		usage.States += m.entries
	}
	usage.Steps = b.Spent() - before
	return usage, err
}

// Watched returns the file with probes in it. Rewrite puts calls of the given names into a fresh tree, not yet
// resolved, from which cases are answered. It must leave the number and order of the top-level statements alone.
func (f *File) Watched(rewrite func(*syntax.File), probes starlark.StringDict) (*File, error) {
	s, parsed := *f.source, *f.source.File
	parsed.Names = maps.Clone(parsed.Names)
	maps.Copy(parsed.Names, probes)
	s.File = &parsed
	var err error
	s.answering, err = s.Program(rewrite, s.keepAnswering)
	return &File{source: &s}, err
}

package script

import (
	"maps"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/closure"
	"github.com/dabiao/dabiao/internal/work"
)

// Usage is what a run of the compiled file took.
type Usage struct {
	closure.Usage
	CaseSteps []int64 // the part of Steps that each case took; the first one also pays for what comes before it
}

// Measure answers the cases of one input, from an empty memory, and returns what that took, even after an error.
// For steady, which may be nil, see closure.Options.
func (f *File) Measure(b *work.Budget, steady func(name string) bool, cases ...problem.Case) (usage Usage, err error) {
	s := *f.source
	s.options.Interpret = false
	machine := closure.New(s.File, s.probed, closure.Options{Memory: s.options.Memory, Measure: true, Steady: steady})
	fresh, paid := &File{source: &s, answering: compiled{Machine: machine}}, b.Spent()
	for _, err = range fresh.Answers(b, slices.Values(cases)) {
		usage.CaseSteps, paid = append(usage.CaseSteps, b.Spent()-paid), b.Spent()
	}
	usage.Usage = machine.Usage()
	return usage, err
}

// Watched returns the file with probes in it. Rewrite puts calls of the given names into a fresh tree, not yet
// resolved, from which cases are answered. It must leave the number and order of the top-level statements alone.
// A probe gets copies of its arguments, and cannot see where it is called.
func (f *File) Watched(rewrite func(*syntax.File), probes starlark.StringDict) (*File, error) {
	s, parsed := *f.source, *f.source.File
	parsed.Names = maps.Clone(parsed.Names)
	maps.Copy(parsed.Names, probes)
	s.File, s.probe = &parsed, rewrite
	var err error
	s.probed, err = s.Resolved(rewrite)
	return &File{source: &s}, err
}

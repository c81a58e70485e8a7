// Package verify decides whether a proposed law deserves belief. It knows the rules, and nothing of how the law was found.
package verify

// A Grade is the strength of the evidence for a law.
type Grade string

// The grades, strongest first.
const (
	Proved     Grade = "proved"     // a table covers the limits, or a named theorem does
	Checked    Grade = "checked"    // held on positions that the fit never saw, and against the rules
	Conjecture Grade = "conjecture" // fitted to a printed table, with no rules to check against
	None       Grade = "none"       // there is no law
)

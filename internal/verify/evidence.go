// Package verify decides whether a proposed law deserves belief. It knows the rules, and nothing of how the law
// was found.
//
// A Checker (checker.go) holds a law against a table and exact search (search.go), and against the rules one move deep
// (local.go), on a ladder of sizes (ladder.go) and where the rules do something rare (rare.go, counts.go, sweep.go),
// without waiting long for slow rules (stalls.go). A law that survives must still have been tested enough
// (verdict.go): in each of its cases (branches.go), and far enough (demands.go).
// bisect.go finds where a law starts to fail, theorem.go proves periods, and board*.go hold what is peculiar to coins.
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

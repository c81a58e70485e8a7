// Package verify decides whether a proposed law deserves belief, and alone gives it a grade. It knows the rules,
// and nothing of how the law was found.
//
// A Checker (checker.go) runs a table of stages on a trial (trial.go). A position is settled by exact search
// (search.go), or by the rules one move deep (local.go, outside.go), which in a game with start takes a law of states (states.go).
// Positions are drawn along every axis of the limits (ladder.go), and steered (steer.go) toward the ways through the
// rules that they have not yet taken (coverage.go). A law that survives must still have been tested enough
// (verdict.go): on every way through the rules, in each of its own cases (branches.go), and far enough (reach.go,
// habits.go).
// The account of that is in account.go.
//
// bisect.go finds where a law starts to fail. theorem.go, coins.go and match.go grade laws that rest on a theory,
// and scarce.go those of games with few valid positions.
// prove.go has package proof try to make a law certain, once nothing has refuted it.
// Package program does the same work for problem files.
package verify

// A Grade is the strength of the evidence for a law.
type Grade string

// The grades, strongest first.
const (
	Proved     Grade = "proved"     // a table covers the limits, or a named theorem or a proof does
	Checked    Grade = "checked"    // held on positions that the fit never saw, and against the rules
	Conjecture Grade = "conjecture" // fitted to a printed table, with no rules to check against
	None       Grade = "none"       // there is no law
)

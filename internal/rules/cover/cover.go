// Package cover records which ways a Starlark file takes at its conditions, and how near it comes to the others.
//
// A Recorder finds the sites at which a file decides something (sites.go, answers.go), and puts probes there (probes.go). Every
// site compares two values, so a run leaves a Trace of the distances between them (trace.go, distance.go,
// tables.go). Rules that list many moves are traced at the ends of their loops only (loops.go, moves.go).
// A Tally adds up traces and names the ways that are missing (tally.go). It excuses a way as out of reach only on
// evidence, which counts for more where the operands are plain arithmetic (flow.go).
package cover

import (
	"context"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/dialect"
	"github.com/dabiao/dabiao/internal/show/story"
)

// Options say how a file is run.
type Options struct {
	// Rules says that the file is a rule file: its top level is constant, and moves and flips return lists of moves.
	// The probes then run only the ends of a long loop, so the file's results are good for nothing but the trace.
	// They begin to do so after the first Take, which belongs after the top level.
	Rules bool
}

// A Watchable is a Game that is written in Starlark.
type Watchable interface {
	// Watch returns the same game with probes in its rules, and the recorder to which they report.
	Watch(ctx context.Context) (game.Game, *Recorder, error)
}

// A Recorder watches the runs of one file, on one goroutine at a time.
type Recorder struct {
	file    *dialect.File
	options Options
	sites   []*site
	at      map[syntax.Expr][]*site // by the node of the resolved tree that is rewritten

	playing bool // the top level of a rule file has run, so its loops may be thinned
	ways    []*Way
	visited []*spot        // in the run that is going on
	context starlark.Value // the large constant that the innermost loop over constants has come to, or nil
}

// New finds the sites of a file. Compile the file with Rewrite and Probes, and call Take after each run.
func New(file *dialect.File, options Options) *Recorder {
	r := &Recorder{file: file, options: options, at: map[syntax.Expr][]*site{}}
	r.findSites()
	return r
}

// Ways returns the ways of the sites that runs have come to so far. Later runs only add to the list.
// A site that no run comes to lies behind one of these.
func (r *Recorder) Ways() []*Way { return r.ways }

// A Need says when a way must have been taken.
type Need int8

// The needs, weakest first.
const (
	Hint     Need = iota // never, but it is an edge that is worth a visit
	IfSeen               // once some input is known to take it
	Required             // always, unless it is out of reach
)

// A Way is one outcome at one site, such as that n > 5 holds, or that the first argument of a min is the least.
type Way struct {
	Line int
	Text string // of the expression
	Need Need

	// Origin is the same for the ways that differ only in the constant for which their site is run.
	Origin *Way

	spot   *spot
	orders orders
	event  event
}

// An event is what it means for a way to be taken.
type event int8

const (
	holds event = iota
	fails
	touches
	loopRuns
	loopIsEmpty
	isChosen
	cuts
	isRead
	isZero
	isNotZero
	isLong
)

// Never says that no check has seen the way taken.
func (w *Way) Never() story.Phrase {
	text := w.Text
	if label := w.spot.label; label != "" {
		text += " (" + label + ")"
	}
	switch w.event {
	case fails:
		return story.Say("line %s: no check reached a case where %s is false", w.Line, text)
	case loopRuns:
		return story.Say("line %s: no check reached a case where the loop over %s runs", w.Line, text)
	case loopIsEmpty:
		return story.Say("line %s: no check reached a case where %s is empty", w.Line, text)
	case isChosen:
		return story.Say("line %s: no check reached a case where %s is decided by %s", w.Line, text, w.spot.site.argument)
	case cuts:
		return story.Say("line %s: no check reached a case where the bound in %s matters", w.Line, text)
	case isRead:
		return story.Say("line %s: no check reached a case where the entry %s is read", w.Line, text)
	case isLong:
		return story.Say("line %s: no check reached a case where %s has more than one", w.Line, text)
	case isZero:
		return story.Say("line %s: no check reached a case where %s is 0", w.Line, text)
	case isNotZero:
		return story.Say("line %s: no check reached a case where %s is not 0", w.Line, text)
	}
	return story.Say("line %s: no check reached a case where %s is true", w.Line, text)
}

package inner

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/solve/inner/code"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

// mostTabulated is about as many states as a judge's time allows.
const mostTabulated = 50_000_000

// A tabulated road needs no formula. It makes the inputs that the subject reads part of its state, so that the
// results of one case serve all later ones.
type tabulated struct{ *subject }

// sharesATable reports whether the file has many cases, and few enough states in all of them together.
func (s *subject) sharesATable() bool {
	if len(s.inputs) == 0 || !all(s.forms, (*form).flat) || s.problem.Spec().Cases.Layout == problem.Single ||
		s.isGame() && len(code.Uses(s.file.Tree, s.def.Name)) > 1 {
		return false
	}
	states := 1.0
	for item := range s.forms {
		for _, q := range s.quantities(item) {
			extent := s.rangeOf(q, asked)
			states *= float64(extent.high-extent.low) + 1
		}
	}
	return states <= mostTabulated
}

func (t tabulated) search(_ *work.Budget, round int) (_ *draft.Draft, ended bool) {
	if round == 0 { // a formula that is found at once is the better law
		return nil, false
	}
	source, err := code.Settle(t.text(), code.Prune, code.Tidy)
	if err != nil {
		return nil, true
	}
	said := story.Say("it is the file's own search, with one table for all cases")
	return &draft.Draft{
		Source: source, Law: []string{call(t.def.Name.Name, t.names())}, Steps: []story.Step{t.introduce(said)},
		Inner: &verify.Report{Evidence: []story.Phrase{said}, Local: true},
	}, true
}

func (t tabulated) seen() []story.Step { return nil }

func (t tabulated) text() string {
	name, prologue := t.def.Name.Name, t.texts(t.derived)
	widened := func(state string) string { return code.Tuple(t.items(state)) }
	var change code.Change
	change = func(node syntax.Node) (string, bool) {
		question, calls := node.(*syntax.CallExpr)
		switch {
		case node == syntax.Node(t.def) && t.isGame():
			return strings.TrimSpace(t.carried(name, t.names(), prologue, widened)), true
		case node == syntax.Node(t.def):
			body := t.withCalls(func(args []string) string { return call(name, slices.Concat(args, t.inputs)) })
			return fmt.Sprintf("def %s:\n%s", call(name, t.names()), t.after(prologue, body)), true
		case !calls || !t.isQuestion(question):
			return "", false
		}
		if parts, _ := code.Call(code.Bare(question.Args[0]), "split"); parts != "" {
			return call(t.file.Of(question.Fn), []string{t.carrier(widened).move(question.Args[0])}), true
		}
		args := mapped(question.Args, func(arg syntax.Expr) string { return t.file.Edit(arg, change) })
		return call(t.file.Of(question.Fn), t.items(t.stateOf(args))), true
	}
	return t.file.Rewrite(change)
}

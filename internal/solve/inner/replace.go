package inner

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/solve/inner/code"
	"github.com/dabiao/dabiao/internal/solve/inner/folds"
	"github.com/dabiao/dabiao/internal/verify"
)

// A finding is a checked law of a subject.
type finding struct {
	*subject
	write  func(*draft.Printer) calls // defines the functions that the law needs
	law    []string
	steps  []story.Step
	report *verify.Report // nil where the draft must stand on its own checks
}

// calls are expressions over the subject's names. One that the law does not give is "".
type calls struct {
	value        string   // the Grundy value, or what a cached function returns
	loses, draws string   // the first counts only where the second is false
	functions    []string // those that were defined for them

	setUp  string // a statement that they need, for the top level
	player string // a function that they need, to stand where the subject does
}

func call(name string, args []string) string { return name + "(" + strings.Join(args, ", ") + ")" }

// draft returns the user's file with the law in place of the search; or nil, where the file is written in a way that
// defeats that.
func (f *finding) draft() *draft.Draft {
	opened, err := folds.Open(f.file.Text, f.isQuestion)
	if err != nil {
		return nil
	}
	file, _ := code.Parse(opened) // Open has parsed it
	p := draft.NewPrinter(opened)
	p.Often = f.problem.Spec().Cases.Max >= 1e5 || f.adds() || f.askedOften()
	w := &replacer{subject: f.subject, file: file, calls: f.write(p), item: f.params[0]}
	if len(f.params) > 1 {
		w.item = p.Fresh("part")
	}
	source, err := p.Finish(file.Rewrite(w.change))
	if err == nil {
		source, err = folds.Speed(source, w.functions)
	}
	if err == nil {
		source, err = draft.Link(source)
	}
	if err != nil {
		return nil
	}
	return &draft.Draft{Source: source, Law: f.lines(), Steps: f.steps, Inner: f.report}
}

// lines states the law. Where it is that of one part of a split, they begin with how the parts add up.
func (f *finding) lines() []string {
	if !f.asksOfSplit() {
		return f.law
	}
	ofPart := slices.DeleteFunc(slices.Clone(f.law), func(line string) bool { return strings.HasPrefix(line, "lose iff ") })
	return slices.Insert(ofPart, 0, "lose iff the XOR of grundy over all parts is 0")
}

// askedOften reports whether a case may hold more than a couple of questions.
func (s *subject) askedOften() bool {
	return slices.ContainsFunc(s.runs, func(r *run) bool { return len(r.questions) > 2 })
}

func (s *subject) isQuestion(call *syntax.CallExpr) bool {
	if s.isGame() {
		return code.Plays(code.Builtin(call.Fn))
	}
	return code.Global(call.Fn) == s.def.Name.Name
}

// A replacer writes each question that the file asks as a use of the law.
type replacer struct {
	*subject
	calls
	file *code.File
	item string // a name for one part of a split
}

func (w *replacer) change(node syntax.Node) (string, bool) {
	if w.player != "" && node == syntax.Node(w.file.Function(w.def.Name.Name)) {
		return w.file.Of(node) + "\n\n" + w.player, true
	}
	if w.setUp != "" && node == w.lastInput() {
		return w.file.Of(node) + "\n" + w.setUp, true
	}
	question, ok := node.(*syntax.CallExpr)
	if !ok || !w.isQuestion(question) {
		return "", false
	}
	name, args := code.Builtin(question.Fn), question.Args
	c := w.ofState(args)
	if parts, ok := w.splitIn(args); ok {
		c = calls{value: w.sum(parts)}
		c.loses = code.Format("(%s == 0)", c.value)
	}
	switch {
	case name == "grundy" || !w.isGame():
		return c.value, c.value != ""
	case name == "wins" && c.draws == "":
		return code.Format("(not %s)", c.loses), true
	case name == "wins":
		return code.Format("(not %s and not %s)", c.draws, c.loses), true
	case c.draws == "":
		return code.Format("(LOSE if %s else WIN)", c.loses), true
	}
	return code.Format("(DRAW if %s else LOSE if %s else WIN)", c.draws, c.loses), true
}

// lastInput returns the statement after which all the subject's inputs have their values.
func (w *replacer) lastInput() syntax.Node {
	stmts := w.file.Sources(w.inputs, func(string) bool { return false })
	return stmts[len(stmts)-1]
}

func (w *replacer) text(e syntax.Expr) string { return w.file.Edit(e, w.change) }

// at returns one of the calls at a state.
func (w *replacer) at(expr, state string) string {
	if expr == "" {
		return ""
	}
	values := map[string]string{}
	for i, item := range w.items(state) {
		values[w.names()[i]] = item
	}
	return code.Tight(code.Substitute(expr, values))
}

func (w *replacer) ofState(args []syntax.Expr) calls {
	state := w.stateOf(mapped(args, w.text))
	return calls{value: w.at(w.value, state), loses: w.at(w.loses, state), draws: w.at(w.draws, state)}
}

// splitIn returns the arguments of the split that a question names, outright or by a variable.
func (w *replacer) splitIn(args []syntax.Expr) ([]syntax.Expr, bool) {
	if len(args) != 1 || w.value == "" {
		return nil, false
	}
	e := code.Bare(args[0])
	if assign, ok := w.file.Definition(code.Global(e)).(*syntax.AssignStmt); ok && assign.Op == syntax.EQ {
		e = code.Bare(assign.RHS)
	}
	name, parts := code.Call(e, "split")
	return parts, name != ""
}

// sum returns the Grundy value of the arguments of a split.
func (w *replacer) sum(parts []syntax.Expr) string {
	terms := []string{"0"}
	for _, part := range parts {
		if list, starred := code.Unary(part, syntax.STAR); starred {
			terms = append(terms, fmt.Sprintf("xor([%s for %s in %s])", w.at(w.value, w.item), w.item, code.Tight(w.text(list))))
		} else if inner, ok := w.splitIn([]syntax.Expr{part}); ok {
			terms = append(terms, w.sum(inner))
		} else {
			terms = append(terms, w.at(w.value, w.text(part)))
		}
	}
	return "(" + strings.Join(terms, " ^ ") + ")"
}

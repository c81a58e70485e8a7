package inner

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/solve/inner/code"
	"github.com/dabiao/dabiao/internal/work"
)

// A Search makes one round of the search for a law of a file's whole output. It returns a draft that has passed
// its checks, with their report in Inner; or nil.
type Search func(b *work.Budget, round int) (*draft.Draft, error)

// A posed problem is a file of its own that asks for something of the subject.
type posed struct {
	lines  []string
	fields []string
	// arguments gives the value of each field in terms of the subject's names, where the problem reads a state.
	arguments []string
	listed    bool         // it prints a value on each of many lines
	told      story.Phrase // what it asks for
	// use answers the subject's questions, given the function of the fields that returns what the problem prints.
	use func(p *draft.Printer, function string) calls
	// indirect says that the problem's answers are not the subject's values, so its checks do not speak for those.
	indirect bool
}

func (p *posed) add(format string, args ...any) {
	p.lines = append(p.lines, fmt.Sprintf(format, args...))
}

// A nested road solves a posed problem, and makes a function of its solution.
type nested struct {
	*subject
	*posed
	open  func(*script.File) Search
	run   Search
	delay int // the rounds that it leaves to a likelier road
}

func (n *nested) text() string { return strings.Join(n.lines, "\n") + "\n" }

func (n *nested) search(b *work.Budget, round int) (_ *draft.Draft, ended bool) {
	if round < n.delay {
		return nil, false
	}
	if n.run == nil {
		file, err := n.problem.Rewritten(n.text())
		if err != nil {
			return nil, true
		}
		n.run = n.open(file)
	}
	d, err := n.run(b, round-n.delay)
	if d == nil {
		return nil, err != nil // the readers allow states that the rules do not
	}
	solution, err := code.Parse(d.Source)
	if err != nil {
		return nil, true
	}
	found := &finding{
		subject: n.subject, law: n.worded(d.Law), steps: append([]story.Step{n.introduce(n.told)}, d.Steps...),
		write: func(p *draft.Printer) calls {
			function := n.define(p, solution)
			c := n.use(p, function)
			c.functions = append(c.functions, function)
			return c
		},
	}
	if !n.indirect {
		found.report = d.Inner
	}
	return found.draft(), true
}

var (
	printed      = regexp.MustCompile(`^(\s*)print\((.*)\)$`)
	quotedNumber = regexp.MustCompile(`^"(-?\d+)"|(else )"(-?\d+)"`)
)

func wholeWord(name string) *regexp.Regexp {
	return regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\b`)
}

// worded shows what a solution prints as the answer to the subject's question, in the subject's own names.
func (n *nested) worded(lines []string) []string {
	asked := call(n.question(), n.params)
	if n.indirect {
		asked = "best_move(" + strings.Join(n.params, ", ") + ")"
	}
	return mapped(lines, func(line string) string {
		for i, argument := range n.arguments {
			line = wholeWord(n.fields[i]).ReplaceAllLiteralString(line, code.Tight(argument))
		}
		parts := printed.FindStringSubmatch(line)
		if parts == nil {
			return line
		}
		return parts[1] + asked + " = " + quotedNumber.ReplaceAllString(parts[2], "$1$2$3")
	})
}

func (n *nested) seen() []story.Step { return nil }

// opens reports whether a statement is a reader or a promise.
func opens(stmt syntax.Stmt) bool {
	return code.Mentions(stmt, func(name string) bool { return code.IsReader(name) || name == "require" })
}

// define adds a function that returns what a solution prints, and gives its name.
func (n *nested) define(p *draft.Printer, solution *code.File) string {
	stmts := solution.Tree.Stmts
	from, to := slices.IndexFunc(stmts, opens), len(stmts)
	for !opens(stmts[to-1]) {
		to--
	}
	renamed := map[string]string{}
	for _, stmt := range stmts[:from] {
		if name := code.Defined(stmt); name != "" && renamed[name] == "" && !draft.IsHelper(name) {
			renamed[name] = p.Fresh(name)
		}
	}
	values := code.Fresh("values", solution.Text)
	var change code.Change
	change = func(node syntax.Node) (string, bool) {
		if name, args := code.Call(node, "print"); name != "" && n.listed {
			return values + ".append(" + returned(solution, args, change) + ")", true
		} else if name != "" {
			return "return " + returned(solution, args, change), true
		}
		if name := code.Builtin(node) + code.Global(node); code.Builtin(node) != "" || draft.IsHelper(name) {
			return p.Builtin(name), true
		}
		name, ok := renamed[code.Global(node)]
		return name, ok
	}
	edited := func(stmt syntax.Stmt) string { return solution.Edit(stmt, change) }
	for _, stmt := range stmts[:from] {
		if renamed[code.Defined(stmt)] != "" {
			p.Add(edited(stmt))
		}
	}
	name, body := p.Fresh("law"), mapped(stmts[to:], edited)
	if n.listed {
		body = slices.Concat([]string{values + " = []"}, body, []string{"return " + values})
	}
	p.Add(fmt.Sprintf("def %s:\n%s", call(name, n.fields), code.Indented("    ", body...)))
	return name
}

// returned writes the value that stands behind the arguments of a print: a word or a number, or a tuple of them.
func returned(f *code.File, args []syntax.Expr, change code.Change) string {
	if choice, ok := code.Bare(args[0]).(*syntax.CondExpr); ok && len(args) == 1 {
		return code.Format("%s if %s else %s", returned(f, []syntax.Expr{choice.True}, change), f.Edit(choice.Cond, change),
			returned(f, []syntax.Expr{choice.False}, change))
	}
	items := strings.Fields(code.Text(args[0]))
	if len(items) == 0 {
		items = mapped(args, func(arg syntax.Expr) string { return f.Edit(arg, change) })
	}
	return code.Tupled(items)
}

// question returns the one question whose answer settles all that the file asks.
func (s *subject) question() string {
	switch {
	case !s.isGame():
		return s.def.Name.Name
	case s.adds():
		return "grundy"
	case s.asks("outcome"):
		return "outcome"
	}
	return "wins"
}

// printing writes the statement that prints the answer to that question at some arguments.
func (s *subject) printing(args []string) string {
	asking := call(s.question(), args)
	switch s.result.kind {
	case record:
		asking = "*" + asking
	case choice:
		asking = s.result.encode(asking)[0]
	}
	return "print(" + asking + ")"
}

// answeredBy undoes printing, given an expression for what was printed.
func (s *subject) answeredBy(value string) calls {
	switch {
	case !s.isGame() && s.result.kind == choice:
		return calls{value: s.result.decode([]string{value})}
	case s.question() == "wins":
		return calls{loses: "not " + value}
	case s.question() == "outcome":
		return calls{loses: value + " == LOSE", draws: value + " == DRAW"}
	}
	return calls{value: value, loses: value + " == 0"}
}

// definition returns the statements that define the subject, given its inputs, and those among others for which
// also holds, in the order of the file.
func (s *subject) definition(also func(syntax.Stmt) bool) (lines []string) {
	if s.misere() {
		lines = append(lines, "misere = True")
	}
	for _, stmt := range s.file.Tree.Stmts {
		made := stmt
		if name := code.Cached(stmt); name != "" {
			made = s.file.Definition(name)
		}
		if made == syntax.Stmt(s.def) || slices.Contains(s.constants, made) || slices.Contains(s.derived, made) || also(stmt) {
			lines = append(lines, s.file.Of(stmt))
		}
	}
	return lines
}

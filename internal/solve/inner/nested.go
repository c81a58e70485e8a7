package inner

import (
	"fmt"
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

// A nested road poses the subject as a problem of its own, and makes a function of that problem's solution.
type nested struct {
	*posing
	open  func(*script.File) Search
	run   Search
	delay int // the rounds that it leaves to a likelier road
}

func (n *nested) text() string { return strings.Join(n.lines, "\n") + "\n" }

func (n *nested) search(b *work.Budget, round int) (_ *finding, hopeless bool) {
	if round < n.delay {
		return nil, false
	}
	if n.run == nil {
		file, err := n.problem.Rewritten(n.text())
		if trace(n.text(), err); err != nil {
			return nil, true
		}
		n.run = n.open(file)
	}
	d, err := n.run(b, round-n.delay)
	if d == nil {
		trace(err)
		return nil, err != nil // the readers allow states that the rules do not
	}
	solution, err := code.Parse(d.Source)
	if err != nil {
		return nil, true
	}
	told := n.introduce(story.Say("below, it is a problem that reads %s and ends in %s", strings.Join(n.fields, ", "), n.lines[len(n.lines)-1]))
	return &finding{
		subject: n.subject, law: d.Law, steps: append([]story.Step{told}, d.Steps...), report: *d.Inner,
		write: func(p *draft.Printer) calls { return n.write(p, solution) },
	}, false
}

func (n *nested) seen() []story.Step { return nil }

// write defines a function that returns what a solution prints.
func (n *nested) write(p *draft.Printer, solution *code.File) calls {
	stmts := solution.Tree.Stmts
	opens := func(stmt syntax.Stmt) bool {
		return code.Mentions(stmt, func(name string) bool { return code.IsReader(name) || name == "require" })
	}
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
	var change code.Change
	change = func(node syntax.Node) (string, bool) {
		if name, args := code.Call(node, "print"); name != "" {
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
	name := p.Fresh("law")
	p.Add(fmt.Sprintf("def %s:\n%s", call(name, n.fields), code.Indented("    ", mapped(stmts[to:], edited)...)))
	return n.callsOf(name)
}

// returned writes the value that stands behind the arguments of a print: a number, or a tuple of them.
func returned(f *code.File, args []syntax.Expr, change code.Change) string {
	if choice, ok := code.Bare(args[0]).(*syntax.CondExpr); ok && len(args) == 1 {
		return code.Format("%s if %s else %s", returned(f, []syntax.Expr{choice.True}, change), f.Edit(choice.Cond, change),
			returned(f, []syntax.Expr{choice.False}, change))
	}
	items := strings.Fields(code.Text(args[0]))
	if len(items) == 0 {
		items = mapped(args, func(arg syntax.Expr) string { return f.Edit(arg, change) })
	}
	if len(items) == 1 {
		return items[0]
	}
	return code.Tuple(items)
}

func (n *nested) callsOf(function string) calls {
	c := calls{functions: []string{function}}
	value := call(function, n.arguments)
	switch n.question() {
	case "wins":
		c.loses = "not " + value
	case "outcome":
		c.loses, c.draws = value+" == LOSE", value+" == DRAW"
	case "grundy":
		c.value, c.loses = value, value+" == 0"
	default:
		if c.value = value; n.result.kind == choice {
			c.value = n.result.decode([]string{value})
		}
	}
	return c
}

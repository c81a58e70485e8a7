package draft

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/bounds"
)

// A Variable is an integer, or a list of integers, that a law reads. Its limits decide which guards are written.
type Variable = emit.Variable

// Unlimited returns an integer variable of which nothing is known.
func Unlimited(name string) Variable {
	return Variable{Name: name, Min: math.MinInt64, Max: math.MaxInt64}
}

// A Printer writes laws as Starlark for one draft. It gathers the functions and tables that they need, and Finish
// adds those to the draft.
type Printer struct {
	// Often says that the laws are worked out some 10^5 times or more, so that a sieve pays.
	Often bool

	theirs      map[string]bool // the names in the text around the laws
	ours        map[string]bool // those given out here at the top level
	tables      map[string]string
	functions   map[string]map[string]string // by the words of a law's functions, their names here
	definitions []string
}

var identifier = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// NewPrinter returns a printer whose names clash with none in source.
func NewPrinter(source string) *Printer {
	return &Printer{
		theirs: namesIn(source), ours: map[string]bool{},
		tables: map[string]string{}, functions: map[string]map[string]string{},
	}
}

// Fresh returns a name like stem that nothing else has, and keeps it.
func (p *Printer) Fresh(stem string) string {
	name := unused(stem, func(name string) bool { return p.theirs[name] || p.ours[name] })
	p.ours[name] = true
	return name
}

// unused returns a name like stem that is not taken, and is no word of the language or the library.
func unused(stem string, taken func(string) bool) string {
	if stem = identifier.FindString(stem); stem == "" {
		stem = "t"
	}
	name := stem
	for i := 2; taken(name) || isReserved(name); i++ {
		name = stem + strconv.Itoa(i)
	}
	return name
}

// Builtin returns how to write a built-in or a helper of the library, even where the source has taken its name.
func (p *Printer) Builtin(name string) string {
	if p.theirs[name] {
		return hiddenPrefix + name
	}
	return name
}

// Inline returns an expression for body, and the statements that must run just before it, each on its own line.
// The variables are written by their names. The statements are for the top level, or for any function.
func (p *Printer) Inline(body *law.Node, funcs []*law.Func, variables ...Variable) (before []string, expr string) {
	b, body := p.begin(body, funcs, variables)
	b.fresh = p.Fresh
	expr = b.text(body)
	return *b.lines, expr
}

// Verbatim is Inline for an expression that needs no guards. Its calls and its variables are written as they are,
// whatever they name, and no variable may hide another.
func (p *Printer) Verbatim(body *law.Node) (before []string, expr string) {
	b := p.verbatim(body)
	expr = b.text(body)
	return *b.lines, expr
}

// AddVerbatim adds a function, written as by Verbatim, under its own name.
func (p *Printer) AddVerbatim(f *law.Func) {
	p.ours[f.Name] = true
	p.verbatim(f.Body).define(f.Name, f.Params, f.Body)
}

func (p *Printer) verbatim(body *law.Node) block {
	b := block{Printer: p, spans: &bounds.Analysis{}, lines: new([]string), fresh: p.Fresh}
	b.names, b.called = map[string]string{}, map[string]string{}
	law.Walk(body, func(n *law.Node) {
		if n.Op == law.Call {
			b.called[n.Name] = n.Name
		}
	})
	return b
}

// Define adds a function of the variables that returns body. Its name, which is like stem, is the result.
func (p *Printer) Define(stem string, body *law.Node, funcs []*law.Func, variables ...Variable) string {
	name := p.Fresh(stem)
	b, body := p.begin(body, funcs, variables)
	var params []string
	for _, v := range variables {
		params = append(params, v.Name)
	}
	b.define(name, params, body)
	return name
}

// Add adds a definition that reads nothing of the input.
func (p *Printer) Add(definition string) {
	p.definitions = append(p.definitions, strings.TrimSpace(definition))
}

// Definitions returns the lines of the functions and tables that the laws need, but for the library's.
func (p *Printer) Definitions() []string {
	return strings.FieldsFunc(strings.Join(p.definitions, "\n"), func(r rune) bool { return r == '\n' })
}

// Finish returns the draft with the definitions, and the helpers of the library that it calls, after its docstring.
func (p *Printer) Finish(source string) (string, error) {
	source, err := prepend(source, p.definitions)
	if err != nil {
		return "", err
	}
	return Link(source)
}

// begin defines the functions that body calls, and returns an empty block in which to write it.
func (p *Printer) begin(body *law.Node, funcs []*law.Func, variables []Variable) (block, *law.Node) {
	analysis := emit.Plain(body, funcs, variables)
	b := block{Printer: p, spans: analysis, lines: new([]string), names: map[string]string{}}
	var key strings.Builder
	for _, f := range analysis.Law.Funcs {
		fmt.Fprintln(&key, f)
		law.Walk(f.Body, func(n *law.Node) { fmt.Fprint(&key, n.Table) })
	}
	if b.called = p.functions[key.String()]; b.called == nil {
		b.called = map[string]string{}
		p.functions[key.String()] = b.called
		for _, f := range analysis.Law.Funcs {
			b.called[f.Name] = p.Fresh(f.Name)
		}
		for _, f := range analysis.Law.Funcs {
			b.define(b.called[f.Name], f.Params, f.Body)
		}
	}
	return b, analysis.Law.Value
}

// table returns the name of a constant of the top level that holds some text.
func (p *Printer) table(text string) string {
	if p.tables[text] == "" {
		p.tables[text] = p.Fresh("TABLE")
		p.Add(p.tables[text] + " = " + text)
	}
	return p.tables[text]
}

// lineWidth is where a table is broken.
const lineWidth = 100

// tuple writes the items of a table.
func tuple(table []int64) string {
	lines := []string{""}
	for _, item := range table {
		if len(lines[len(lines)-1]) > lineWidth {
			lines = append(lines, "")
		}
		lines[len(lines)-1] += fmt.Sprintf(" %d,", item)
	}
	switch {
	case len(lines) > 1:
		return "(\n   " + strings.Join(lines, "\n   ") + "\n)"
	case len(table) > 1:
		return "(" + strings.Trim(lines[0], " ,") + ")"
	}
	return "(" + strings.TrimSpace(lines[0]) + ")"
}

// free returns the variables that n reads from outside.
func free(n *law.Node) []string {
	names := map[string]bool{}
	law.Walk(n, func(inner *law.Node) {
		if inner.Op == law.Var && !names[inner.Name] && n.Uses(inner.Name) > 0 {
			names[inner.Name] = true
		}
	})
	return slices.Sorted(maps.Keys(names))
}

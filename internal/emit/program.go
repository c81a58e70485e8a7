package emit

import (
	"cmp"
	"go/format"
	"slices"
	"strings"
	"text/template"
	"unicode"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/bounds"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/judge"
)

// int128Bits is the most bits of magnitude that C++'s __int128 holds.
const int128Bits = 127

// A writer lowers one prepared law to one language.
type writer struct {
	*dialect
	*bounds.Analysis
	law *law.Law

	tables     []table
	funcNames  map[*law.Func]string
	variables  map[string]expr      // by their names in the law
	wishes     map[*law.Node]string // names for the variables that may hold these
	taken      []string             // the names in scope
	statements []statement          // of the block being written
	conditions map[string]bool      // that choose between helpers
	err        error
}

// write returns the source file for a law, given its prepared form.
func write(original *law.Law, prepared *bounds.Analysis, opts Options) (string, error) {
	w := &writer{
		dialect: dialects()[opts.Lang], Analysis: prepared, law: prepared.Law,
		funcNames: map[*law.Func]string{}, variables: map[string]expr{}, wishes: map[*law.Node]string{},
		conditions: map[string]bool{},
	}
	w.law.Walk(func(n *law.Node) { w.conditions["huge"] = w.conditions["huge"] || w.Span(n).Bits() > int128Bits })
	w.nameGlobals()
	parts := slices.Concat([]string{w.tableDefinitions()}, w.funcs(), w.answers())
	frame, err := w.frame(opts)
	if err != nil || w.err != nil {
		return "", cmp.Or(w.err, err)
	}
	parts = append(parts, frame)
	imports, helpers := w.support(strings.Join(parts, "\n")+w.wanted(opts), w.conditions)
	lines := slices.Concat(original.Lines(), opts.Comment, []string{"Cost: " + cost(prepared) + " for one case."})
	return w.file(Comment(w.commentMark, lines), imports, append(helpers, parts...))
}

// nameGlobals names the tables and the functions, leaving the names of the position free.
func (w *writer) nameGlobals() {
	w.taken = slices.Clone(w.position())
	w.nameTables()
	for _, f := range w.law.Funcs {
		w.funcNames[f] = w.fresh(functionName(f.Name))
	}
	w.taken = w.taken[len(w.position()):]
}

// wanted names the helpers that only the user's own code will call.
func (w *writer) wanted(opts Options) string {
	v := w.law.Value
	if opts.Function && v != nil && w.kindOf(v).width == wide && (w.law.Plain || w.classOf(v) == nil) {
		return " decimal"
	}
	return ""
}

func (w *writer) file(heading string, imports, parts []string) (string, error) {
	preamble, gap := strings.Join(imports, "\n"), "\n\n"
	switch w.lang {
	case CPP:
		if len(imports) > 0 {
			preamble += "\nusing namespace std;"
		}
	case Python:
		gap = "\n\n\n"
	case Go:
		if len(imports) > 0 {
			preamble = "import (\n" + preamble + "\n)"
		}
		preamble = "package main\n\n" + preamble
	}
	parts = append([]string{preamble}, parts...)
	for i, part := range parts {
		parts[i] = strings.TrimSpace(part)
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	source := heading + "\n" + strings.Join(parts, gap) + "\n"
	if w.lang != Go {
		return source, nil
	}
	formatted, err := format.Source([]byte(source))
	return string(formatted), err
}

// frame returns the reading and printing, from the template "main" of the dialect.
func (w *writer) frame(opts Options) (string, error) {
	wording := game.DefaultJudge()
	if opts.Judge != (game.Judge{}) {
		wording = opts.Judge
	}
	heads, tails := judge.Faces(wording.Letters)
	shape := w.law.Shape
	beyondASCII := func(text string) bool {
		return strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
	}
	main, err := template.New("main").Funcs(template.FuncMap{"join": strings.Join, "quote": w.quote}).Parse(w.main)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = main.Execute(&text, map[string]any{
		"Program": !opts.Function, "Judge": wording, "Heads": heads, "Tails": tails, "Names": w.position(),
		"Args": strings.Join(w.position(), ", "), "Draws": w.law.Draw != nil,
		"Numbers": shape.Kind == game.Numbers, "Piles": shape.Kind == game.Piles,
		"Board": shape.IsBoard(), "Grid": shape.Kind == game.Grid,
		"WideLetters": beyondASCII(wording.Letters),
		"WideWords":   beyondASCII(wording.Win + wording.Lose + wording.Draw),
		"Deep":        slices.ContainsFunc(w.law.Funcs, func(f *law.Func) bool { return !w.Shallow(f.Name) }),
		"Depth":       2 * law.MaxDepth,
	})
	return text.String(), err
}

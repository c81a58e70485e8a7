// Package emit writes a law as a program for a judge, in C++14, Python or Go.
//
// The law is first rewritten, still as a law and alike for every language: long tables become short ones (pack.go),
// the odd cases of operators become conditions where package bounds cannot rule them out (explicit.go), and repeated
// expressions get names (share.go). It is then lowered to expressions (expressions.go) and to statements and loops
// (statements.go, loops.go, functions.go), each integer as wide as its span needs. A dialect holds the spelling of
// a language (dialect.go), and a file in runtime/ holds its helpers and its main.
package emit

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/bounds"
	"github.com/dabiao/dabiao/internal/problem/game"
)

// MaxBytes is the longest source file that most judges take.
const MaxBytes = 64 << 10

// commentRoom is what Fits leaves for the caller's comment and the judge's words.
const commentRoom = 1500

// A Lang is a language to write in.
type Lang string

// The languages.
const (
	CPP    Lang = "cpp"
	Python Lang = "python"
	Go     Lang = "go"
)

// Langs lists the languages, the default first.
var Langs = []Lang{CPP, Python, Go}

// Options shape the source file. The zero value gives a whole C++ program with the default wording.
type Options struct {
	Lang     Lang
	Function bool       // leave out the reading and printing, as for any Plain law
	Judge    game.Judge // the wording of the input and the output
	Comment  []string   // lines to follow the words of the law in its comment, such as its evidence
}

// Source returns a source file that answers by a law, exactly, at every position within its limits.
// The file defines loses, with draws where the law has any, and grundy where it is needed or Function is set.
// For a Plain law it defines only value.
func Source(l *law.Law, opts Options) (string, error) {
	if opts.Lang == "" {
		opts.Lang = CPP
	}
	if !slices.Contains(Langs, opts.Lang) {
		return "", fmt.Errorf("there is no language %q: choose cpp, python or go", opts.Lang)
	}
	if err := l.Check(); err != nil {
		return "", err
	}
	opts.Function = opts.Function || l.Plain && l.Value != nil
	elementary, err := l.Elementary()
	if err != nil {
		return "", err
	}
	source, err := write(l, prepare(elementary, opts.Function), opts)
	if err == nil && len(source) > MaxBytes {
		what := fmt.Sprintf("the source takes %d bytes, past a judge's %d", len(source), MaxBytes)
		return "", &game.LimitError{What: what}
	}
	return source, err
}

// Fits reports whether a law can be written within MaxBytes in every language, as a program and as a function.
func Fits(l *law.Law) bool {
	if l.Check() != nil {
		return false
	}
	analysis := prepare(l, true) // this keeps the most of the law
	return !slices.ContainsFunc(Langs, func(lang Lang) bool {
		source, err := write(l, analysis, Options{Lang: lang, Function: l.Plain})
		return err != nil || len(source) > MaxBytes-commentRoom
	})
}

// prepare rewrites a law until each of its operators has a plain counterpart in every language.
func prepare(original *law.Law, function bool) *bounds.Analysis {
	l := *original
	if l.Lose != nil && !function {
		l.Value = nil
	}
	if function && !l.Shape.IsBoard() { // the user's own parts may be smaller than any position
		l.Shape.Min = slices.Clone(l.Shape.Min)
		for i, low := range l.Shape.Min {
			l.Shape.Min[i] = min(low, 0)
		}
	}
	analysis := bounds.Analyse(packTables(withParameters(&l).Simplified()))
	guarded := analysis.Law.Map(func(n *law.Node) *law.Node { return explicit(analysis, n) })
	for _, f := range guarded.Funcs {
		f.Params = stems(f.Params)
	}
	return bounds.Analyse(guarded.Simplified().Map(share))
}

// withParameters restates a law in terms of what its functions will be given.
func withParameters(l *law.Law) *law.Law {
	result, by := *l, map[string]*law.Node{}
	switch l.Shape.Kind {
	case game.Numbers:
		result.Shape.Names = parameterNames(l.Shape.Names)
		for i, name := range l.Shape.Names {
			by[name] = law.Variable(result.Shape.Names[i])
		}
	case game.Row:
		by[law.RowsVar], by[law.ColsVar] = law.Int(1), law.Apply(law.Len, law.Variable(law.BoardVar))
	}
	for _, root := range []**law.Node{&result.Value, &result.Draw, &result.Lose} {
		*root = law.Substitute(*root, by)
		if l.Shape.Kind == game.Piles && !l.Shape.Ordered && *root != nil && seesOrder(*root, false) {
			*root = law.Bind(law.Let, law.PilesVar, law.Apply(law.Sort, law.Variable(law.PilesVar)), *root)
		}
	}
	return &result
}

// seesOrder reports whether the order of the piles can change n, which need not keep its own order if shuffled.
func seesOrder(n *law.Node, shuffled bool) bool {
	if n.Op == law.Var {
		return n.Name == law.PilesVar && !shuffled
	}
	_, reduces := n.Op.Reduces()
	shuffled = reduces || slices.Contains([]law.Op{law.Len, law.Sort, law.Distinct, law.Tallies}, n.Op) ||
		shuffled && (n.Op == law.Map || n.Op == law.Filter)
	for i, arg := range n.Args {
		if seesOrder(arg, shuffled && i == 0) {
			return true
		}
	}
	return false
}

// commentWidth is where a long line of a comment is broken, in bytes.
const commentWidth = 110

// Comment returns lines as a comment that no text in them can end, continue, or turn into a directive.
func Comment(mark string, lines []string) string {
	var text strings.Builder
	isGap := func(r rune) bool { return !unicode.IsPrint(r) || r == ' ' }
	for _, line := range strings.Split(strings.Join(lines, "\n"), "\n") {
		words := strings.FieldsFunc(strings.ToValidUTF8(line, "?"), isGap)
		for start := mark + " "; len(words) > 0; start = mark + "     " {
			count, width := 1, len(words[0])
			for ; count < len(words) && width+1+len(words[count]) <= commentWidth; count++ {
				width += 1 + len(words[count])
			}
			text.WriteString(start + harmless(strings.Join(words[:count], " ")) + "\n")
			words = words[count:]
		}
	}
	return text.String()
}

// harmless guards the ends of a line of comment, in ways that leave a law as it reads. A backslash or its trigraph
// would join the next line on, even after a space; under a Windows code page, the last byte of a Chinese character
// may swallow the byte after it; +build is an order to Go, and coding: to Python.
func harmless(line string) string {
	switch {
	case strings.HasSuffix(line, `\`), strings.HasSuffix(line, "??/"):
		line += " ."
	case line[len(line)-1] > unicode.MaxASCII:
		line += " "
	}
	if strings.HasPrefix(line, "+build") {
		line = "." + line
	}
	return strings.NewReplacer("coding:", "coding :", "coding=", "coding =").Replace(line)
}

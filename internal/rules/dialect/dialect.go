// Package dialect is the Starlark in which rule files and problem files are written.
//
// Parse (dialect.go) reads a file. Its Program runs with guards around the operators (guard.go, sets.go), which
// rewrite.go puts in by way of replace.go, and errors are put in plain words for someone who knows Python (mistakes.go, hints.go).
// mentions.go answers questions about a resolved tree, freeze.go about values, and params.go reads the values of --set.
package dialect

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/textfile"
)

// MaxBytes is far past any file that a person writes, and keeps a wrong file from being parsed for long.
const MaxBytes = 4 << 20

// Options switch on what a contestant expects of Python.
var Options = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}

// A File is source text that has been parsed.
type File struct {
	Name, Text string
	Tree       *syntax.File        // resolved, and without guards
	Names      starlark.StringDict // the built-ins
}

// Parse reads a file that may use the given names beside the common built-ins.
func Parse(name string, src []byte, names starlark.StringDict) (*File, error) {
	if len(src) > MaxBytes {
		return nil, fmt.Errorf("%s: a rule file may have at most %d MB", name, MaxBytes>>20)
	}
	text, err := textfile.Decode(src)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	f := &File{Name: name, Text: text, Names: builtin.Names()}
	maps.Copy(f.Names, guards())
	maps.Copy(f.Names, names)
	if f.Tree, _, err = starlark.SourceProgramOptions(Options, name, text, f.Names.Has); err != nil {
		return nil, f.explainSource(err)
	}
	return f, cmp.Or(f.checkMethods(), f.checkCarets())
}

// Program compiles the file for the interpreter. Each rewrite may first change a fresh tree, not yet resolved.
func (f *File) Program(rewrites ...func(*syntax.File)) (*starlark.Program, error) {
	tree, err := Options.Parse(f.Name, f.Text, 0)
	if err != nil {
		return nil, err
	}
	for _, rewrite := range rewrites {
		rewrite(tree)
	}
	guardBlock(tree.Stmts)
	return starlark.FileProgram(tree, f.Names.Has)
}

// Resolved returns a fresh tree, without guards, that a rewrite has changed before it was resolved.
func (f *File) Resolved(rewrite func(*syntax.File)) (*syntax.File, error) {
	tree, err := Options.Parse(f.Name, f.Text, 0)
	if err != nil {
		return nil, err
	}
	rewrite(tree)
	return tree, resolve.File(tree, f.Names.Has, starlark.Universe.Has)
}

// Eval works out one expression, which it changes on the way.
func Eval(meter *builtin.Meter, e syntax.Expr, scope starlark.StringDict) (starlark.Value, error) {
	return starlark.EvalExprOptions(Options, meter.Thread, guarded(e), scope)
}

// Doc returns the file's docstring.
func (f *File) Doc() string {
	if len(f.Tree.Stmts) > 0 {
		if first, ok := f.Tree.Stmts[0].(*syntax.ExprStmt); ok {
			if literal, ok := first.X.(*syntax.Literal); ok && literal.Token == syntax.STRING {
				return strings.TrimSpace(literal.Value.(string))
			}
		}
	}
	return ""
}

// Errorf returns an error about a line, or about the whole file if line is 0.
func (f *File) Errorf(line int, format string, args ...any) error {
	if line == 0 {
		return fmt.Errorf("%s: %s", f.Name, fmt.Sprintf(format, args...))
	}
	return fmt.Errorf("%s:%d: %s", f.Name, line, fmt.Sprintf(format, args...))
}

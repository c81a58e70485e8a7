// Package translate prints a problem file as a program for a judge, in C++14 or Python 3.6.
//
// Python is close enough to Starlark to be printed from the syntax tree (python.go, python_calls.go). C++ is
// printed from a typed.Program (cpp.go, cpp_statements.go, cpp_expressions.go). The helpers that a program uses come
// from runtime/, and the file's own names are kept clear of them (link.go).
package translate

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// Options shape the program. The zero value gives C++ with integers of 64 bits.
type Options struct {
	Lang    emit.Lang
	Comment []string // the lines of the comment at its top
	Wide    bool     // integers of any size; without it, C++ stops with status 3 where they pass 64 bits
}

// A Refusal is the error for a file that has no translation. It names the line.
type Refusal = typed.Refusal

// Program returns a source file that prints what f does, for every input within its limits.
func Program(f *script.File, options Options) (source string, err error) {
	defer typed.Catch(&err)
	switch lang := cmp.Or(options.Lang, emit.CPP); lang {
	case emit.CPP:
		return join(emit.Comment("//", options.Comment), cpp(typed.NewOutline(f), options.Wide)), nil
	case emit.Python:
		return join(emit.Comment("#", options.Comment), python(typed.NewOutline(f))), nil
	default:
		return "", fmt.Errorf("a problem file is not translated to %s; choose cpp or python", lang)
	}
}

// searchClass names the helper that plays a file's game, in either language.
func searchClass(o *typed.Outline) string {
	switch {
	case o.Defines("misere") && o.Uses("split"):
		return "MisereGame"
	case o.Uses("split grundy"):
		return "SumGame"
	}
	return "Game"
}

// join puts an empty line between the parts that are not empty.
func join(parts ...string) string {
	var text strings.Builder
	for _, part := range parts {
		if part = strings.Trim(part, "\n"); part != "" {
			text.WriteString("\n" + part + "\n")
		}
	}
	return strings.TrimPrefix(text.String(), "\n")
}

const indentation = "    "

func indent(text string) string {
	var indented strings.Builder
	for line := range strings.Lines(text) {
		if line != "\n" {
			indented.WriteString(indentation)
		}
		indented.WriteString(line)
	}
	return indented.String()
}

func each[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

func commas(items []string) string { return strings.Join(items, ", ") }

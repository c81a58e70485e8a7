// Package script turns a problem file, which is a contestant's brute force, into a problem.Problem.
//
// Load (script.go) fills in the params (params.go), and finds the readers and promises among the top-level
// statements (outline.go), and what each statement reads and changes (effects.go). Build (build.go) runs only the
// statements that the readers (readers.go) and the promises need, and Answer (run.go) runs the rest. Both run on
// package closure (compiled.go). The interpreter defines what they must give (interpret.go, cache.go, games.go).
// watch.go lets a caller measure a run, or put probes in it, and play.go take the game out of a case.
package script

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/dialect"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/textfile"
)

// Options adjust Load. The zero value is the default.
type Options struct {
	Set       map[string]string // values for param, as typed after --set
	Interpret bool              // do not compile the file, nor carry results from case to case
	Note      func(string)      // takes remarks for the user
	Memory    int64             // the most bytes for one case
}

// A File is a problem file. It serves one goroutine at a time.
type File struct {
	*source
	building, answering compiled
	readings            []reading // by field
}

// A source is what all forks of a File share.
type source struct {
	*dialect.File
	options Options
	spec    problem.Spec
	outline

	probe  func(*syntax.File) // puts in the probes of Watched
	probed *syntax.File       // Tree, with them
}

var (
	callsReader  = regexp.MustCompile(`(?m)^[^#\n]*\bread_[a-z]+\s*\(`)
	setsPosition = regexp.MustCompile(`(?m)^position\s*=\s*[^r\s]|\bposition\s*=\s*(numbers|piles|row|grid)\b`)
)

// IsProblem tells a problem file from a rule file. It does not parse, so that it can place a file with mistakes.
func IsProblem(src []byte) bool {
	text, err := textfile.Decode(src)
	return err == nil && callsReader.MatchString(text) && !setsPosition.MatchString(text)
}

// Load reads the problem file src.
func Load(ctx context.Context, name string, src []byte, options Options) (*File, error) {
	options.Memory = cmp.Or(options.Memory, table.DefaultMemory)
	parsed, err := dialect.Parse(name, src, builtins())
	if err != nil {
		return nil, err
	}
	s := &source{File: parsed, options: options, probe: func(*syntax.File) {}}
	if err := s.fillInParams(ctx); err != nil {
		return nil, err
	}
	if err := s.findOutline(); err != nil {
		return nil, err
	}
	s.probed = s.Tree
	s.describe(ctx)
	f := &File{source: s}
	return f, f.findLayout(ctx)
}

func builtins() starlark.StringDict {
	names := starlark.StringDict{"param": starlark.None} // which is gone before the file runs
	for _, group := range []map[string]function{buildFunctions(), runFunctions()} {
		for name, body := range group {
			names[name] = starlark.NewBuiltin(name, func(
				thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
			) (starlark.Value, error) {
				r, ok := thread.Local(runKey).(*run)
				if !ok {
					return nil, fmt.Errorf("%s is not a constant", name)
				}
				return body(call{r, name, args, kwargs})
			})
		}
	}
	return names
}

// A function is the body of a built-in.
type function func(c call) (starlark.Value, error)

// A call is one use of a built-in.
type call struct {
	*run
	name   string
	args   starlark.Tuple
	kwargs []starlark.Tuple
}

func (c call) unpack(pairs ...any) error {
	return starlark.UnpackArgs(c.name, c.args, c.kwargs, pairs...)
}

func (s *source) describe(ctx context.Context) {
	s.spec.Name = strings.TrimSuffix(filepath.Base(s.Name), ".star")
	s.spec.Text, s.spec.Doc = s.Text, s.Doc()
	s.spec.Digest = fmt.Sprintf("%x", sha256.Sum256([]byte(s.Text)))
	s.spec.Constants, s.spec.Texts = s.constants(ctx), s.texts()
}

// constants returns the integers that the file names, or works out from such integers alone, outside its limits.
func (s *source) constants(ctx context.Context) []int64 {
	found := map[int64]bool{}
	for i, stmt := range s.Tree.Stmts {
		if s.roles[i] != plain {
			continue
		}
		syntax.Walk(stmt, func(node syntax.Node) bool {
			if e, ok := node.(syntax.Expr); ok && isConstant(e) {
				if n, err := wholeNumber(s.evaluate(ctx, e)); err == nil {
					found[problem.Clamp(n.Mul(starlark.MakeInt(n.Sign())))] = true
				}
			}
			return true
		})
	}
	return slices.Sorted(maps.Keys(found))
}

// texts returns problem.Spec.Texts.
func (s *source) texts() (texts []string) {
	for i, stmt := range s.Tree.Stmts {
		syntax.Walk(stmt, func(node syntax.Node) bool {
			if literal, ok := node.(*syntax.Literal); ok && literal.Token == syntax.STRING {
				texts = append(texts, literal.Value.(string))
			}
			_, standsAlone := node.(*syntax.ExprStmt) // a docstring or a print
			return s.roles[i] == plain && !standsAlone
		})
	}
	return slices.Compact(slices.Sorted(slices.Values(texts)))
}

// evaluate returns the value of an expression that uses none of the file's names, or nil.
func (s *source) evaluate(ctx context.Context, e syntax.Expr) starlark.Value {
	if literal, ok := e.(*syntax.Literal); ok {
		if n, small := literal.Value.(int64); small {
			return problem.Number(n)
		}
	}
	const steps = 100_000 // what takes longer is a list, and no constant
	meter := builtin.NewMeter(builtin.Limits{Steps: steps, Memory: s.options.Memory})
	meter.Thread.Print = func(*starlark.Thread, string) {}
	meter.Reset(ctx)
	copied, err := dialect.Options.ParseExpr(s.Name, "("+s.Excerpt(e)+")", 0)
	if err != nil {
		return nil
	}
	v, _ := dialect.Eval(meter, copied, s.Names)
	return v
}

// Spec implements problem.Problem.
func (f *File) Spec() *problem.Spec { return &f.spec }

// Options returns those with which the file was loaded.
func (f *File) Options() Options { return f.options }

// Fork implements problem.Problem. The result is a *File that remembers nothing.
func (f *File) Fork() problem.Problem { return &File{source: f.source} }

// Rewritten loads another text as if it were this file.
func (f *File) Rewritten(text string) (*File, error) {
	options := f.options
	options.Note, options.Set = nil, nil
	return Load(context.Background(), f.Name, []byte(text), options)
}

// Header returns the readers and the promises, with the statements that they need: how every draft begins.
func (f *File) Header() string {
	var header strings.Builder
	for i, stmt := range f.Tree.Stmts {
		if f.builds[i] {
			header.WriteString(f.Excerpt(stmt) + "\n")
		}
	}
	return header.String()
}

// Excerpt returns the text of a node of the file's tree.
func (s *source) Excerpt(node syntax.Node) string {
	start, end := node.Span()
	// Span leaves out the closing bracket of an index or a slice.
	syntax.Walk(node, func(inner syntax.Node) bool {
		switch inner := inner.(type) {
		case *syntax.IndexExpr:
			end = later(end, inner.Rbrack)
		case *syntax.SliceExpr:
			end = later(end, inner.Rbrack)
		}
		return true
	})
	return s.Text[s.offset(start):s.offset(end)]
}

// later returns end, or the place after a bracket if that is later.
func later(end, bracket syntax.Position) syntax.Position {
	if bracket.Col++; cmp.Or(cmp.Compare(bracket.Line, end.Line), cmp.Compare(bracket.Col, end.Col)) > 0 {
		return bracket
	}
	return end
}

func (s *source) offset(at syntax.Position) int {
	line, col := s.lineStarts[at.Line-1], at.Col
	for i := range s.Text[line:] {
		if col--; col == 0 {
			return line + i
		}
	}
	return len(s.Text)
}

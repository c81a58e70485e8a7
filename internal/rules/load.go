// Package rules turns a rule file into a game.Game.
//
// Load (load.go) parses the file, runs its top level with the calls that declare the game (declare.go), and checks
// the reserved names (names.go). The interpreter (interpret.go) defines what the rules mean. It runs them with guards
// around the operators (guard.go, rewrite.go) and encodes what they return (codec.go). The game (game.go, flips.go)
// asks the compiled rules first, and the interpreter wherever those give up. Errors are put in plain words in
// mistakes.go, and constants.go lists the integers that the rules can see.
package rules

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/compile"
	"github.com/dabiao/dabiao/internal/textfile"
)

// The limits on one call of a rule function, where Options gives none.
const (
	DefaultSteps  = 200_000_000 // a few seconds
	DefaultMemory = 1280 << 20  // with the garbage that goes with it, under 2 GB
)

// maxFileBytes is far past any file that a person writes, and keeps a wrong file from being parsed for long.
const maxFileBytes = 4 << 20

// Options adjust Load. The zero value is the default.
type Options struct {
	Set       map[string]string // values for param, as typed after --set
	Interpret bool              // do not compile the rules
	Note      func(string)      // takes remarks for the user, and what the rules print; one call at a time
	Steps     int64             // the most steps in one call of a rule function
	Memory    int64             // the most bytes for one call of a rule function
}

var dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}

// A file is a rule file whose top level has run. All forks of a game share it.
type file struct {
	name    string
	text    string
	options Options
	limits  builtin.Limits

	spec    game.Spec
	tree    *syntax.File        // resolved, and without guards
	names   starlark.StringDict // the built-ins
	globals starlark.StringDict

	moves, flips, start, valid *starlark.Function // nil where the file has none

	usesConnected bool
	program       *compile.Program // nil if the rules are only interpreted

	noting    sync.Mutex
	slowLines sync.Map // the lines at which the interpreter has had to take over
}

// Load reads the rule file src. The result is a game.Flipper exactly when the file defines flips.
func Load(ctx context.Context, filename string, src []byte, options Options) (game.Game, error) {
	if len(src) > maxFileBytes {
		return nil, fmt.Errorf("%s: a rule file may have at most %d MB", filename, maxFileBytes>>20)
	}
	text, err := textfile.Decode(src)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filename, err)
	}
	f := &file{name: filename, text: text, options: options, limits: builtin.Limits{
		Steps:  cmp.Or(options.Steps, DefaultSteps),
		Memory: cmp.Or(options.Memory, DefaultMemory),
	}}
	declared := newDeclarations(f)
	if err := f.run(ctx, declared); err != nil {
		return nil, err
	}
	if err := f.bindNames(declared); err != nil {
		return nil, err
	}
	f.describe(declared)
	if f.spec.Constants, err = f.constants(ctx); err != nil {
		return nil, err
	}
	if !options.Interpret {
		f.program = compile.New(&compile.Source{
			Tree: f.tree, Globals: f.globals, Builtins: f.names, Spec: &f.spec, Limits: f.limits,
			Moves: f.moves, Flips: f.flips, Start: f.start, Valid: f.valid,
		})
	}
	return f.newGame(), nil
}

// run executes the top level.
func (f *file) run(ctx context.Context, declared *declarations) error {
	f.names = builtin.Names()
	maps.Copy(f.names, declared.builtins())
	maps.Copy(f.names, guards())
	var err error
	if f.tree, _, err = starlark.SourceProgramOptions(dialect, f.name, f.text, f.names.Has); err != nil {
		return f.explainSource(err)
	}
	if err := cmp.Or(f.checkMethods(), f.checkCarets()); err != nil {
		return err
	}
	guarded, err := dialect.Parse(f.name, f.text, 0)
	if err != nil {
		return err
	}
	guardBlock(guarded.Stmts)
	program, err := starlark.FileProgram(guarded, f.names.Has)
	if err != nil {
		return err
	}
	meter := f.newMeter()
	meter.Reset(ctx)
	if f.globals, err = program.Init(meter.Thread, f.names); err == nil {
		f.globals.Freeze()
	}
	declared.closed = true
	if err != nil || meter.Err() != nil {
		return f.explainRun(meter, err, 0, "")
	}
	return nil
}

// describe fills in the parts of the spec that are for people and for caches.
func (f *file) describe(declared *declarations) {
	f.spec.Name = strings.TrimSuffix(filepath.Base(f.name), ".star")
	f.spec.Text = f.text
	if len(f.tree.Stmts) > 0 {
		if first, ok := f.tree.Stmts[0].(*syntax.ExprStmt); ok {
			if literal, ok := first.X.(*syntax.Literal); ok && literal.Token == syntax.STRING {
				f.spec.Doc = strings.TrimSpace(literal.Value.(string))
			}
		}
	}
	digest := fmt.Appendf(nil, "%q", f.text)
	for _, name := range slices.Sorted(maps.Keys(declared.params)) {
		digest = fmt.Appendf(digest, " %q=%s", name, declared.params[name])
	}
	f.spec.Digest = fmt.Sprintf("%x", sha256.Sum256(digest))
}

func (f *file) newMeter() *builtin.Meter {
	meter := builtin.NewMeter(f.limits)
	meter.Thread.Print = func(thread *starlark.Thread, text string) {
		f.note(int(thread.CallFrame(1).Pos.Line), "%s", text)
	}
	return meter
}

// note passes a remark about a line to the user.
func (f *file) note(line int, format string, args ...any) {
	if f.options.Note != nil {
		f.noting.Lock()
		defer f.noting.Unlock()
		f.options.Note(f.errorf(line, format, args...).Error())
	}
}

// errorf returns an error about a line, or about the whole file if line is 0.
func (f *file) errorf(line int, format string, args ...any) error {
	if line == 0 {
		return fmt.Errorf("%s: %s", f.name, fmt.Sprintf(format, args...))
	}
	return fmt.Errorf("%s:%d: %s", f.name, line, fmt.Sprintf(format, args...))
}

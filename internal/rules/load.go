// Package rules turns a rule file into a game.Game.
//
// Load (load.go) parses the file, runs its top level with the calls that declare the game (declare.go), and checks
// the reserved names (names.go). The interpreter (interpret.go) defines what the rules mean. It runs them in
// package dialect's Starlark, and encodes what they return (codec.go). The game (game.go, flips.go)
// asks the compiled rules first, and the interpreter wherever those give up.
// constants.go lists the integers that the rules can see, and watch.go lets a check meter and trace them.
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
	"github.com/dabiao/dabiao/internal/rules/backend/amd64"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/compile"
	"github.com/dabiao/dabiao/internal/rules/dialect"
)

// The limits on one call of a rule function, where Options gives none.
const (
	DefaultSteps  = 200_000_000 // a few seconds
	DefaultMemory = 1280 << 20  // with the garbage that goes with it, under 2 GB
)

// Options adjust Load. The zero value is the default.
type Options struct {
	Set       map[string]string // values for param, as typed after --set
	Interpret bool              // do not compile the rules
	Note      func(string)      // takes remarks for the user, and what the rules print; one call at a time
	Steps     int64             // the most steps in one call of a rule function
	Memory    int64             // the most bytes for one call of a rule function
}

// A file is a rule file whose top level has run. All forks of a game share it.
type file struct {
	*dialect.File
	options Options
	limits  builtin.Limits

	spec    game.Spec
	globals starlark.StringDict

	moves, flips, start, valid *starlark.Function // nil where the file has none

	usesConnected, prints bool
	program               *compile.Program // nil if the rules are only interpreted

	noting    sync.Mutex
	slowLines sync.Map // the lines at which the interpreter has had to take over
}

// Load reads the rule file src. The result is a game.Flipper exactly when the file defines flips.
func Load(ctx context.Context, filename string, src []byte, options Options) (game.Game, error) {
	f, declared, err := parse(filename, src, options)
	if err != nil {
		return nil, err
	}
	if err := f.run(ctx, declared); err != nil {
		return nil, err
	}
	f.describe(declared)
	if f.spec.Constants, err = f.constants(ctx); err != nil {
		return nil, err
	}
	if !options.Interpret {
		if err := amd64.Denied(); err != nil {
			f.note(0, "this system denies machine code (%v), so tables are as exact, and far slower", err)
		}
		f.program = compile.New(&compile.Source{
			Tree: f.Tree, Globals: f.globals, Builtins: f.Names, Spec: &f.spec, Limits: f.limits,
			Moves: f.moves, Flips: f.flips, Start: f.start, Valid: f.valid, MaySplit: f.uses("split"),
		})
	}
	return f.newGame(), nil
}

func parse(filename string, src []byte, options Options) (f *file, declared *declarations, err error) {
	f = &file{options: options, limits: builtin.Limits{
		Steps:  cmp.Or(options.Steps, DefaultSteps),
		Memory: cmp.Or(options.Memory, DefaultMemory),
	}}
	declared = newDeclarations(f)
	f.File, err = dialect.Parse(filename, src, declared.builtins())
	return f, declared, err
}

// run executes the top level, and takes the reserved names from it.
func (f *file) run(ctx context.Context, declared *declarations, rewrites ...func(*syntax.File)) error {
	program, err := f.Program(rewrites...)
	if err != nil {
		return err
	}
	meter := f.newMeter()
	meter.Reset(ctx)
	if f.globals, err = program.Init(meter.Thread, f.Names); err == nil {
		for _, v := range f.globals {
			dialect.Freeze(v)
		}
	}
	declared.closed = true
	if err != nil || meter.Err() != nil {
		return f.ExplainRun(meter, err, 0, "")
	}
	return f.bindNames(declared)
}

// describe fills in the parts of the spec that are for people and for caches.
func (f *file) describe(declared *declarations) {
	f.spec.Name = strings.TrimSuffix(filepath.Base(f.Name), ".star")
	f.spec.Text, f.spec.Doc = f.Text, f.Doc()
	digest := fmt.Appendf(nil, "%q", f.Text)
	for _, name := range slices.Sorted(maps.Keys(declared.params)) {
		digest = fmt.Appendf(digest, " %q=%s", name, declared.params[name])
		if _, isSet := f.options.Set[name]; isSet {
			f.spec.Settings = append(f.spec.Settings, name+" = "+declared.params[name].String())
		}
	}
	if f.start != nil {
		f.spec.StateNames = builtin.ParamNames(f.moves)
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
		f.options.Note(f.Errorf(line, format, args...).Error())
	}
}

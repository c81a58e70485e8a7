package rules

import (
	"maps"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/dialect"
)

var reservedNames = []string{"position", "moves", "flips", "start", "valid", "misere"}

// bindNames reads the reserved names, and checks that they make a game.
func (f *file) bindNames(declared *declarations) error {
	for _, check := range []func() error{f.checkNearMisses, f.bindShape, f.bindFunctions, f.checkParameters} {
		if err := check(); err != nil {
			return err
		}
	}
	if value, ok := f.globals["misere"]; ok {
		misere, ok := value.(starlark.Bool)
		if !ok {
			return f.Errorf(f.lineOf("misere"),
				"misere is a reserved name; write misere = True, or choose another name")
		}
		f.spec.Misere = bool(misere)
	}
	f.spec.Judge, f.spec.HasStart = declared.judge, f.start != nil
	f.spec.AllValid, f.spec.NoEndings = f.valid == nil, !f.uses("WIN", "LOSE", "DRAW")
	f.usesConnected, f.prints = f.uses("connected"), f.uses("print")
	return f.CheckSettings(f.options.Set, slices.Sorted(maps.Keys(declared.params)))
}

func (f *file) bindShape() error {
	s, ok := f.globals["position"].(*shape)
	if !ok {
		return f.Errorf(max(f.lineOf("position"), 1),
			`the file must give the shape of a position; write position = numbers("n"), piles(), row() or grid()`)
	}
	f.spec.Shape = s.Shape
	return nil
}

func (f *file) bindFunctions() error {
	for i, slot := range []**starlark.Function{&f.moves, &f.flips, &f.start, &f.valid} {
		name := reservedNames[1+i]
		if value, ok := f.globals[name]; ok {
			if *slot, ok = value.(*starlark.Function); !ok {
				return f.Errorf(f.lineOf(name), "%s is a reserved name for a function; write def %[1]s(…):, "+
					"or choose another name for this %s", name, value.Type())
			}
		}
	}
	switch {
	case f.moves == nil && f.flips == nil:
		return f.Errorf(f.lineOf("position"), "the file must give the moves; write def moves(%s):",
			f.parameters("moves"))
	case f.flips == nil:
		return nil
	case f.moves != nil:
		return f.Errorf(f.lineOf("flips"), "the file defines both moves and flips; keep one")
	case !f.spec.Shape.IsBoard():
		return f.Errorf(f.lineOf("flips"), "flips needs position = row() or grid(); for this shape, define moves")
	case f.start != nil:
		return f.Errorf(f.lineOf("start"), "a game with start must define moves, and not flips")
	}
	return nil
}

// parameters returns those that a function of a position should have, as they are written.
func (f *file) parameters(function string) string {
	switch kind := f.spec.Shape.Kind; {
	case kind == game.Numbers:
		return strings.Join(f.spec.Shape.Names, ", ")
	case kind == game.Piles:
		return "p"
	case function != "flips":
		return "board"
	case kind == game.Row:
		return "i"
	}
	return "r, c"
}

func (f *file) checkParameters() error {
	for _, name := range []string{"moves", "flips", "start", "valid"} {
		fn, ok := f.globals[name].(*starlark.Function)
		if !ok || name == "moves" && f.start != nil {
			continue
		}
		want := f.parameters(name)
		count := strings.Count(want, ",") + 1
		if f.spec.Shape.Kind == game.Numbers {
			count = len(f.spec.Shape.Names)
		}
		if !accepts(fn, count) {
			return f.Errorf(f.lineOf(name),
				"the parameters of %s do not fit the position; write def %[1]s(%s):", name, want)
		}
	}
	return nil
}

// accepts reports whether fn can be called with n arguments.
func accepts(fn *starlark.Function, n int) bool {
	least, most := builtin.Arity(fn)
	return least <= n && n <= most
}

// uses reports whether the file names any of these built-ins.
func (f *file) uses(names ...string) (found bool) {
	syntax.Walk(f.Tree, func(node syntax.Node) bool {
		if id, ok := node.(*syntax.Ident); ok && slices.Contains(names, id.Name) {
			binding, ok := id.Binding.(*resolve.Binding)
			found = found || ok && binding.Scope == resolve.Predeclared
		}
		return !found
	})
	return found
}

// lineOf returns the line that first binds a global, or 0.
func (f *file) lineOf(name string) int {
	for _, global := range f.Tree.Module.(*resolve.Module).Globals {
		if global.First.Name == name {
			return int(global.First.NamePos.Line)
		}
	}
	return 0
}

// checkNearMisses refuses a global that nothing uses and that looks meant for a reserved name which is missing.
func (f *file) checkNearMisses() error {
	mentions := map[*syntax.Ident]int{}
	syntax.Walk(f.Tree, func(node syntax.Node) bool {
		if id, ok := node.(*syntax.Ident); ok {
			if binding, ok := id.Binding.(*resolve.Binding); ok {
				mentions[binding.First]++
			}
		}
		return true
	})
	for _, global := range f.Tree.Module.(*resolve.Module).Globals {
		name := global.First.Name
		if mentions[global.First] > 1 || slices.Contains(reservedNames, name) {
			continue
		}
		for _, reserved := range reservedNames {
			if !f.globals.Has(reserved) && dialect.Resembles(name, reserved) {
				return f.Errorf(f.lineOf(name), "nothing uses %s; write %s if that is what you mean, or else remove it",
					name, reserved)
			}
		}
	}
	return nil
}

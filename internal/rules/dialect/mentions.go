package dialect

import (
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/builtin"
)

// ChangingMethods are those that change their receiver.
var ChangingMethods = strings.Fields("add append clear discard extend insert pop popitem remove setdefault update")

// GameNames are the top-level names that wins, outcome and grundy read.
var GameNames = []string{"misere", "moves"}

// Plays reports whether a built-in reads GameNames.
func Plays(name string) bool { return builtin.Questions[name].Answer != nil }

// Mentions are what the body of a function refers to outside itself.
type Mentions struct {
	Globals []string // sorted
	Prints  bool
}

// MentionsOf returns those of a resolved function.
func MentionsOf(fn *resolve.Function) *Mentions {
	m := new(Mentions)
	for _, stmt := range fn.Body {
		syntax.Walk(stmt, func(node syntax.Node) bool {
			switch id, _ := node.(*syntax.Ident); {
			case id == nil:
			case IsGlobal(id):
				m.Globals = append(m.Globals, id.Name)
			case IsBuiltin(id) && Plays(id.Name):
				m.Globals = append(m.Globals, GameNames...)
			case IsBuiltin(id) && id.Name == "print":
				m.Prints = true
			}
			return true
		})
	}
	slices.Sort(m.Globals)
	m.Globals = slices.Compact(m.Globals)
	return m
}

// IsGlobal reports whether a name of a resolved tree is a variable of the top level.
func IsGlobal(id *syntax.Ident) bool {
	binding, ok := id.Binding.(*resolve.Binding)
	return ok && binding.Scope == resolve.Global
}

// IsBuiltin reports whether a name of a resolved tree is a built-in.
func IsBuiltin(id *syntax.Ident) bool {
	binding, ok := id.Binding.(*resolve.Binding)
	return ok && binding.Scope >= resolve.Predeclared
}

// BuiltinCalled returns the name of the built-in that e calls, or "".
func BuiltinCalled(e syntax.Expr) string {
	if call, ok := e.(*syntax.CallExpr); ok {
		if id, ok := call.Fn.(*syntax.Ident); ok && IsBuiltin(id) {
			return id.Name
		}
	}
	return ""
}

// Unpacked returns the items of a tuple or a list that is written out, as in a target that unpacks.
func Unpacked(e syntax.Expr) []syntax.Expr {
	switch e := e.(type) {
	case *syntax.TupleExpr:
		return e.List
	case *syntax.ListExpr:
		return e.List
	case *syntax.ParenExpr:
		return Unpacked(e.X)
	}
	return nil
}

package inner

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/solve/inner/code"
	"github.com/dabiao/dabiao/internal/solve/inner/folds"
)

// asSum returns the file rewritten so that its game is a split into the items of a list, or "" unless the text of
// moves shows that each move looks at one item and changes only that. Such a game needs the Grundy values of one item.
func (s *subject) asSum() string {
	if !s.isGame() || len(s.params) != 1 || s.forms[0].kind != list || s.misere() || s.adds() ||
		code.Mentions(s.def, func(name string) bool { return slices.Contains([]string{"WIN", "LOSE", "DRAW", "split"}, name) }) {
		return ""
	}
	loops := s.itemLoops()
	if len(loops) == 0 || !s.looksAtOneItem(loops) {
		return ""
	}
	opened, err := folds.Open(s.file.Text, s.isQuestion)
	file, _ := code.Parse(opened)
	if err != nil || len(code.Uses(file.Tree, file.Function("moves").Name)) > 1 {
		return ""
	}
	name, item := s.params[0], code.Fresh("x", append(s.file.Reach("moves"), s.params...)...)
	moves := s.carried("moves", []string{item}, []string{fmt.Sprintf("%s = (%s,)", name, item)}, onlyItem)
	return file.Rewrite(func(node syntax.Node) (string, bool) {
		if question, ok := node.(*syntax.CallExpr); ok && s.isQuestion(question) && len(question.Args) == 1 {
			return fmt.Sprintf("%s(split(*%s))", file.Of(question.Fn), code.Tight(file.Of(question.Args[0]))), true
		}
		if node != syntax.Node(file.Function("moves")) {
			return "", false
		}
		// Where the places were counted by a name of the input, there is now just one.
		for _, loop := range loops {
			if name, _ := code.Call(code.Bare(loop.list), "range"); name != "" {
				moves = strings.ReplaceAll(moves, " in "+s.file.Of(loop.list), " in range(1)")
			}
		}
		return strings.TrimSpace(moves), true
	})
}

// onlyItem writes what a move leaves of a list of one item.
func onlyItem(state string) string {
	f, e := code.Expression(state)
	switch name, args := code.Call(e, "sorted", "tuple", "list", "replace"); {
	case name == "replace":
		return f.Of(args[2])
	case len(args) == 1:
		return onlyItem(f.Of(args[0]))
	}
	return "split(*" + code.Tight(state) + ")"
}

// An itemLoop goes through the places of the list.
type itemLoop struct {
	place *syntax.Ident
	list  syntax.Expr
	scope syntax.Node
}

func (s *subject) itemLoops() (loops []itemLoop) {
	add := func(vars, list syntax.Expr, scope syntax.Node) {
		pair, _ := code.Listed(vars)
		switch name, args := code.Call(code.Bare(list), "enumerate", "range"); {
		case len(args) != 1:
		case name == "enumerate" && len(pair) == 2 && code.Same(args[0], s.def.Params[0]) && code.Binding(pair[0]) != nil:
			loops = append(loops, itemLoop{pair[0].(*syntax.Ident), list, scope})
		case name == "range" && code.Binding(vars) != nil && s.isLength(args[0], 0):
			loops = append(loops, itemLoop{vars.(*syntax.Ident), list, scope})
		}
	}
	for _, loop := range code.All[*syntax.ForStmt](s.def) {
		add(loop.Vars, loop.X, loop)
	}
	for _, loop := range code.All[*syntax.ForClause](s.def) {
		add(loop.Vars, loop.X, s.file.Parent(loop))
	}
	return loops
}

// isLength reports whether an expression is always the length of the list, or of the lists so deep within it.
func (s *subject) isLength(e syntax.Expr, depth int) bool {
	item := slices.Index(s.inputs, code.Global(e))
	_, written := s.lengthOf(0, depth)
	return s.file.Of(e) == written || item >= 0 && s.isLengthAt(len(s.params)+item, depth)
}

// looksAtOneItem reports whether the list and the places are used only to read one item and to put others for it.
func (s *subject) looksAtOneItem(loops []itemLoop) bool {
	list, allowed, cuts := s.def.Params[0], map[syntax.Node]bool{}, 0
	isPlace := func(e syntax.Expr) bool {
		return slices.ContainsFunc(loops, func(loop itemLoop) bool { return code.Same(e, loop.place) })
	}
	allow := func(node syntax.Node) {
		for _, id := range code.All[*syntax.Ident](node) {
			allowed[id] = true
		}
	}
	for i, loop := range loops {
		if slices.ContainsFunc(loops[i+1:], func(other itemLoop) bool {
			return code.Holds(loop.scope, other.scope) || code.Holds(other.scope, loop.scope)
		}) {
			return false
		}
		allow(loop.list)
		allow(loop.place)
	}
	for _, use := range code.Uses(s.def, list) {
		switch parent := s.file.Parent(use).(type) {
		case *syntax.IndexExpr:
			if isPlace(parent.Y) {
				allow(parent)
			}
		case *syntax.SliceExpr:
			place, one, ok := code.Binary(parent.Lo, syntax.PLUS)
			if ok && parent.Hi == nil && isPlace(place) && s.file.Of(one) == "1" && s.passesOn(parent) {
				allow(parent)
				cuts--
			} else if parent.Lo == nil && isPlace(parent.Hi) && s.passesOn(parent) {
				allow(parent)
				cuts++
			}
		case *syntax.CallExpr:
			_, args := code.Call(parent, "replace", "without")
			if len(args) > 1 && args[0] == use && isPlace(args[1]) && s.passesOn(parent) {
				allow(use)
				allow(args[1])
			}
		}
	}
	return cuts == 0 && all(code.All[*syntax.Ident](s.def), func(id *syntax.Ident) bool {
		return allowed[id] || id == list || !code.Same(id, list) && !isPlace(id)
	})
}

// passesOn reports whether a list goes into a move as it is: joined to others, sorted or thinned, but not looked at.
func (s *subject) passesOn(list syntax.Node) bool {
	switch parent := s.file.Parent(list).(type) {
	case *syntax.ParenExpr:
		return s.passesOn(parent)
	case *syntax.BinaryExpr:
		return parent.Op == syntax.PLUS && s.passesOn(parent)
	case *syntax.CondExpr:
		return parent.Cond != list && s.passesOn(parent)
	case *syntax.CallExpr:
		name, _ := code.Call(parent, "sorted", "tuple", "list")
		_, _, appends := code.Appended(s.file.Parent(parent))
		return appends || name != "" && s.passesOn(parent)
	case *syntax.ForClause:
		thinned := s.file.Parent(parent).(*syntax.Comprehension)
		return code.Same(thinned.Body, parent.Vars) && s.passesOn(thinned)
	case *syntax.Comprehension, *syntax.ListExpr:
		return true
	}
	return false
}

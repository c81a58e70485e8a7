package translate

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/typed"
)

func among(words, word string) bool { return slices.Contains(strings.Fields(words), word) }

const (
	// lazyInPython are the built-ins and methods that give a list in Starlark, and only an iterator in Python.
	lazyInPython = "enumerate zip reversed permutations product subsets keys values items"
	// readOnce are the built-ins that go through their one argument once.
	readOnce = "all any list max min set sorted sum tuple xor mex dict"
)

func (w *pythonWriter) builtin(id *syntax.Ident) string {
	switch name := id.Name; {
	case among("bytes dir getattr hasattr hash repr", name):
		w.Refuse(typed.Line(id), "Python's %s is not Starlark's", name)
	case among("wins outcome grundy", name):
		return "game." + name
	case name == "set" && !w.plainSets:
		return "OrderedSet"
	case name == "type":
		return "type_name"
	}
	return id.Name
}

// calledName returns the name of the built-in or the method that e calls, or "".
func calledName(e syntax.Expr) string {
	if call, ok := e.(*syntax.CallExpr); ok {
		if method, ok := call.Fn.(*syntax.DotExpr); ok {
			return method.Name.Name
		}
	}
	return typed.BuiltinCalled(e)
}

// items returns e for a loop that goes through it once. Only a loop that changes nothing may see a list as it is now,
// in place of a copy.
func (w *pythonWriter) items(e syntax.Expr, pure bool) string {
	name := calledName(e)
	if among(lazyInPython, name) && (pure || among("permutations product subsets", name)) {
		return w.lazyCall(e.(*syntax.CallExpr))
	}
	return w.expr(e)
}

func (w *pythonWriter) call(e *syntax.CallExpr) string {
	if among(lazyInPython, calledName(e)) {
		return "list(" + w.lazyCall(e) + ")"
	}
	return w.lazyCall(e)
}

func (w *pythonWriter) lazyCall(e *syntax.CallExpr) string {
	name, fn := calledName(e), w.expr(e.Fn)
	args := each(e.Args, func(arg syntax.Expr) string {
		keyword, value := typed.Keyword(arg)
		if keyword != nil && name != "" {
			return keyword.Name + "=" + w.expr(value)
		}
		return w.param(arg)
	})
	if method, ok := e.Fn.(*syntax.DotExpr); ok {
		switch receiver := w.expr(method.X); name {
		case "elems", "codepoints":
			return receiver
		case "elem_ords", "codepoint_ords":
			return "list(map(ord, " + receiver + "))"
		case "popitem", "removeprefix", "removesuffix":
			fn, args = name, slices.Insert(args, 0, receiver)
		}
	}
	if name == "pow" && len(args) == 3 {
		fn = "pow_mod"
	}
	if name == "reversed" && len(args) == 1 {
		fn = "backward"
	}
	if len(e.Args) == 1 {
		c, ok := e.Args[0].(*syntax.Comprehension)
		switch once := among(readOnce, name); {
		case ok && !c.Curly && name == "len":
			return "sum(1 for _ in (" + w.generator(c) + "))"
		case ok && !c.Curly && once && w.Pure(c):
			args[0] = w.generator(c)
		case once && among(lazyInPython, calledName(e.Args[0])):
			args[0] = w.items(e.Args[0], true)
		}
	}
	return fn + "(" + commas(args) + ")"
}

// setOrderShows reports whether the order in which a set was filled, which Starlark keeps, may matter. It does not
// where each set is only counted, sorted, searched or added to.
func setOrderShows(tree *syntax.File) (shows bool) {
	blind, sets := map[syntax.Node]bool{}, map[typed.Name]bool{}
	syntax.Walk(tree, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.AssignStmt:
			if call, target := assignedCall(n); typed.BuiltinCalled(call) == "set" && n.Op == syntax.EQ {
				blind[call], blind[target], sets[typed.NameOf(target)] = true, true, true
			}
		case *syntax.CallExpr:
			if among("len sorted sum min max mex xor", typed.BuiltinCalled(n)) && len(n.Args) == 1 {
				blind[n.Args[0]] = true
			}
		case *syntax.BinaryExpr:
			blind[n.Y] = n.Op == syntax.IN || n.Op == syntax.NOT_IN
		case *syntax.DotExpr:
			blind[n.X] = among("add discard remove", n.Name.Name)
		}
		return true
	})
	syntax.Walk(tree, func(node syntax.Node) bool {
		id, _ := node.(*syntax.Ident)
		shows = shows || !blind[node] && (typed.BuiltinCalled(node) == "set" || id != nil && sets[typed.NameOf(id)])
		return true
	})
	return shows
}

package translate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/rules/typed"
)

func (w *cppWriter) block(stmts []*typed.Stmt) string {
	outer := len(w.visible)
	text := strings.Join(each(stmts, w.stmt), "")
	w.visible = w.visible[:outer]
	return text
}

func (w *cppWriter) stmt(s *typed.Stmt) string {
	switch s.Kind {
	case typed.Declare:
		return varType(s.Var) + " " + w.name(s.Var) + map[bool]string{true: " = false"}[s.Var.Type().Kind == typed.Bool] + ";\n"
	case typed.Assign:
		if !s.Declares || w.reuse(s.Var) {
			return w.assignment(w.varNames[s.Var], s.Value) + ";\n"
		}
		// The name is taken first, since C++ sees it within its own value.
		declared := varType(s.Var) + " " + w.name(s.Var)
		if value := w.expr(s.Value).text; value != varType(s.Var)+"()" {
			return declared + " = " + value + ";\n"
		}
		return declared + ";\n"
	case typed.If:
		return w.branch(s)
	case typed.While:
		return fmt.Sprintf("while (%s) %s\n", w.expr(s.Value).text, braces(w.block(s.Body)))
	case typed.For:
		return w.loop(s)
	case typed.Return:
		if s.Value == nil {
			return "return;\n"
		}
		return "return " + w.expr(s.Value).text + ";\n"
	case typed.Break:
		return "break;\n"
	case typed.Continue:
		return "continue;\n"
	}
	return w.expr(s.Value).text + ";\n"
}

// reuse gives v the place of a variable that is the same in the file and has its type, if one is visible.
func (w *cppWriter) reuse(v *typed.Var) bool {
	at := slices.IndexFunc(w.visible, func(other *typed.Var) bool {
		return v.Origin != nil && other.Origin == v.Origin && typed.Equal(other.Type(), v.Type())
	})
	if at >= 0 {
		w.varNames[v] = w.varNames[w.visible[at]]
	}
	return at >= 0
}

// assignment writes x = x + y as x += y, where that means the same.
func (w *cppWriter) assignment(target string, value *typed.Expr) string {
	kind, op := value.Type.Kind, cppOperators[value.Op].symbol
	updates := kind == typed.Int && among("+ - * / % ^", op) || kind == typed.Str && op == "+" || changesInPlace(value)
	if updates && typed.Equal(value.Type, value.As) && w.expr(value.Args[0]).text == target {
		return fmt.Sprintf("%s %s= %s", target, op, w.expr(value.Args[1]).text)
	}
	return target + " = " + w.expr(value).text
}

func changesInPlace(e *typed.Expr) bool {
	return among("+= -= &= |= ^=", e.Op) && e.Type.Kind >= typed.List
}

func (w *cppWriter) branch(s *typed.Stmt) string {
	head, body := "if ("+w.expr(s.Value).text+") ", w.block(s.Body)
	switch short := len(s.Body) == 1 && strings.Count(head+body, "\n") == 1 && s.Body[0].Kind != typed.If; {
	case len(s.Else) == 0 && short && !s.Body[0].Declares:
		return head + body
	case len(s.Else) == 0:
		return head + braces(body) + "\n"
	case len(s.Else) == 1 && s.Else[0].Kind == typed.If:
		return head + braces(body) + " else " + w.branch(s.Else[0])
	}
	return head + braces(body) + " else " + braces(w.block(s.Else)) + "\n"
}

// lazyOps give their items one at a time, and are made into a list only where one is needed.
const lazyOps = "range permutations subsets product"

func (w *cppWriter) loop(s *typed.Stmt) string {
	outer, list := len(w.visible), s.Value
	item := list.As.Parts()[0]
	var items string
	switch {
	case among(lazyOps, list.Op):
		items, item = w.helper(list).text, list.Made.Parts()[0]
	case among("list tuple", list.Op) && len(list.Args) > 0:
		items = "{" + commas(each(list.Args, func(arg *typed.Expr) string { return w.typedAs(arg, item).exact().text })) + "}"
	case w.members(list) != nil:
		items = "{" + commas(each(w.members(list), func(item code) string { return item.text })) + "}"
	default:
		items = w.kept(list).text
	}
	var head, first string
	if s.Declares && typed.Equal(item, s.Var.Type()) {
		head = varType(s.Var) + " " + w.name(s.Var)
	} else {
		name := w.name(&typed.Var{Name: "each"})
		if s.Declares {
			first = varType(s.Var) + " "
			w.name(s.Var)
		}
		head = cppType(item) + " " + name
		first += w.varNames[s.Var] + " = " + w.convert(primary(name), item, s.Var.Type(), list.Line).text + ";\n"
	}
	body := first + w.block(s.Body)
	w.visible = w.visible[:outer]
	return fmt.Sprintf("for (%s : %s) %s\n", head, items, braces(body))
}

// kept returns a list that lives as long as a loop over it, which an item of a passing value does not.
func (w *cppWriter) kept(list *typed.Expr) code {
	root := list
	for among("index item", root.Op) && typed.Equal(root.Args[0].Type, root.Args[0].As) {
		root = root.Args[0]
	}
	if among("index item if += |= -= &= ^= or and", root.Op) || root != list && root.Op != "variable" {
		return call(cppType(list.As), w.expr(list))
	}
	return w.expr(list)
}

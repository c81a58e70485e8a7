package folds

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

// Open returns a file in which a loop that asks about each state of a list loops as that list does. Then
// the question shows how each state was made:
//
//	[q for q in moves(a) if not wins(q)]  →  [… for i in range(n) if not wins(without(a, i))]
func Open(source string, isQuestion func(*syntax.CallExpr) bool) (string, error) {
	return code.Settle(source, func(f *code.File) string {
		for _, question := range code.All[*syntax.CallExpr](f.Tree) {
			if !isQuestion(question) || len(question.Args) != 1 {
				continue
			}
			state := question.Args[0]
			if items, starred := code.Unary(state, syntax.STAR); starred {
				state = items
			}
			if text := openedFor(f, question, state); text != "" {
				return text
			}
		}
		return f.Text
	})
}

// openedFor returns the file with the loop that binds the state of a question opened up, or "".
func openedFor(f *code.File, question syntax.Node, state syntax.Expr) string {
	for around := question; around != nil; around = f.Parent(around) {
		switch around := around.(type) {
		case *syntax.ForStmt:
			if code.Same(around.Vars, state) {
				return openedStatement(f, around)
			}
		case *syntax.Comprehension:
			for _, clause := range around.Clauses {
				if loop, ok := clause.(*syntax.ForClause); ok && code.Same(loop.Vars, state) {
					return opened(f, loop)
				}
			}
		}
	}
	return ""
}

// openedStatement is opened for a loop that runs to its end, and whose variable is used only within it.
func openedStatement(f *code.File, loop *syntax.ForStmt) string {
	g, e := code.Expression(code.Apart(expanded(f, loop.X), f.Text))
	inner, uses := code.Comprehension(e), code.Uses(loop, loop.Vars)
	if inner == nil || len(uses) < len(code.Uses(f.Tree, loop.Vars)) ||
		slices.ContainsFunc(uses[1:], func(use *syntax.Ident) bool { return f.Written(use) != nil }) ||
		slices.ContainsFunc(code.All[*syntax.BranchStmt](loop), func(b *syntax.BranchStmt) bool { return b.Token == syntax.BREAK }) {
		return ""
	}
	texts := map[syntax.Node]string{}
	for _, use := range uses {
		texts[use] = code.Tight(g.Of(inner.Body))
	}
	var lines []string
	for i, clause := range inner.Clauses {
		lines = append(lines, f.Indent(loop)+strings.Repeat("    ", i)+g.Of(clause)+":")
	}
	lines = append(lines, code.Indented(strings.Repeat("    ", len(inner.Clauses)), f.Block(loop.Body, code.Replacing(texts))))
	return replacing(f, loop, strings.TrimSpace(strings.Join(lines, "\n")))
}

// opened returns the file with one loop of a comprehension opened up, or "".
func opened(f *code.File, loop *syntax.ForClause) string {
	outer := f.Parent(loop).(*syntax.Comprehension)
	list := code.Apart(expanded(f, loop.X), f.Of(outer))
	g, e := code.Expression(list)
	if x, y, ok := code.Binary(e, syntax.PLUS); ok && outer.Clauses[0] == loop && !outer.Curly {
		half := func(list syntax.Expr) string {
			return f.Edit(outer, code.Replacing(map[syntax.Node]string{loop.X: code.Tight(g.Of(list))}))
		}
		return replacing(f, outer, "("+half(x)+" + "+half(y)+")")
	}
	inner := code.Comprehension(e)
	if inner == nil {
		return ""
	}
	texts := map[syntax.Node]string{loop: g.Between(inner.Clauses[0], inner.Clauses[len(inner.Clauses)-1])}
	for _, use := range code.Uses(outer, loop.Vars) {
		texts[use] = code.Tight(g.Of(inner.Body))
	}
	if code.Same(outer.Body, loop.Vars) && onlyCounted(f, outer) {
		texts[outer.Body] = "1"
	}
	return f.Rewrite(code.Replacing(texts))
}

// expanded returns the text of a list, with a call of a function of one expression written out.
func expanded(f *code.File, list syntax.Expr) string {
	call, ok := code.Bare(list).(*syntax.CallExpr)
	if !ok {
		return f.Of(list)
	}
	def := f.Function(code.Global(call.Fn))
	if def == nil || code.Result(def) == nil || !slices.Contains(callsOf(f, def), call) {
		return f.Of(list)
	}
	values := map[string]string{}
	for i, param := range def.Params {
		values[f.Of(param)] = f.Of(call.Args[i])
		if !isCheap(call.Args[i]) && len(code.Uses(def, param)) > 2 {
			return f.Of(list)
		}
	}
	return code.Substitute(f.Of(code.Result(def)), values)
}

// onlyCounted reports whether nothing but the length of a list is looked at.
func onlyCounted(f *code.File, list syntax.Node) bool {
	switch parent := f.Parent(list).(type) {
	case *syntax.ParenExpr:
		return onlyCounted(f, parent)
	case *syntax.BinaryExpr:
		return parent.Op == syntax.PLUS && onlyCounted(f, parent)
	case *syntax.AssignStmt:
		return parent.RHS == list && code.Binding(parent.LHS) != nil && !slices.ContainsFunc(code.Uses(f.Tree, parent.LHS),
			func(use *syntax.Ident) bool { return use != parent.LHS && !onlyCounted(f, use) })
	}
	name, _ := code.Call(f.Parent(list), "len")
	return name != ""
}

package folds

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

// Open returns a file in which a comprehension that asks about each state of a list loops as that list does. Then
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
			if binding := code.Binding(state); binding != nil && binding.First != nil {
				if loop, ok := f.Parent(binding.First).(*syntax.ForClause); ok && loop.Vars == binding.First {
					if text := opened(f, loop); text != "" {
						return text
					}
				}
			}
		}
		return f.Text
	})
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
		if values[f.Of(param)] = f.Of(call.Args[i]); !isCheap(call.Args[i]) && len(code.Uses(def, param)) > 2 {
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

// solveLoop is the pass that goes straight to the one turn of a loop over a range in which an equation holds:
//
//	for y in range(x) if t ^ y == 0  →  for y in [t] if 0 <= y and y < x
func solveLoop(f *code.File) string {
	for _, c := range code.All[*syntax.Comprehension](f.Tree) {
		for i, clause := range c.Clauses[:len(c.Clauses)-1] {
			loop, loops := clause.(*syntax.ForClause)
			test, tests := c.Clauses[i+1].(*syntax.IfClause)
			if !loops || !tests || len(code.Uses(test, loop.Vars)) != 1 {
				continue
			}
			_, ends := code.Call(code.Bare(loop.X), "range")
			x, y, equates := code.Binary(test.Cond, syntax.EQL)
			if !equates || len(ends) != 1 && len(ends) != 2 {
				continue
			}
			if len(code.Uses(y, loop.Vars)) > 0 {
				x, y = y, x
			}
			low, name := "0", f.Of(loop.Vars)
			if len(ends) == 2 {
				low = f.Of(ends[0])
			}
			if root := solved(f, x, f.Of(y), loop.Vars); root != "" {
				return f.Rewrite(code.Replacing(map[syntax.Node]string{
					loop.X:    "[" + root + "]",
					test.Cond: code.Format("%s <= %s and %[2]s < %s", low, name, f.Of(ends[len(ends)-1])),
				}))
			}
		}
	}
	return f.Text
}

// solved returns the value of a variable at which e, which holds it once, has some value; or "".
func solved(f *code.File, e syntax.Expr, value string, variable syntax.Expr) string {
	if code.Same(code.Bare(e), variable) {
		return value
	}
	binary, ok := code.Bare(e).(*syntax.BinaryExpr)
	if !ok {
		return ""
	}
	// How to undo an operator, where the variable is on its left and on its right.
	undo, ok := map[syntax.Token][2]string{
		syntax.CIRCUMFLEX: {"%s ^ %s", "%s ^ %s"}, syntax.PLUS: {"%s - %s", "%s - %s"}, syntax.MINUS: {"%s + %s", "%[2]s - %[1]s"},
	}[binary.Op]
	switch {
	case !ok:
		return ""
	case len(code.Uses(binary.X, variable)) > 0:
		return solved(f, binary.X, code.Format(undo[0], value, f.Of(binary.Y)), variable)
	}
	return solved(f, binary.Y, code.Format(undo[1], value, f.Of(binary.X)), variable)
}

package folds

import (
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

// solveLoop is the pass that goes straight to the one turn of a loop over a range in which an equation holds:
//
//	for y in range(x) if t ^ y == 0  →  for y in [t] if 0 <= y and y < x
func solveLoop(f *code.File) string {
	for _, c := range code.All[*syntax.Comprehension](f.Tree) {
		for i, clause := range c.Clauses[:len(c.Clauses)-1] {
			loop, loops := clause.(*syntax.ForClause)
			if test, tests := c.Clauses[i+1].(*syntax.IfClause); loops && tests {
				if texts := oneTurn(f, loop.Vars, loop.X, test.Cond); texts != nil {
					return f.Rewrite(code.Replacing(texts))
				}
			}
		}
	}
	for _, loop := range code.All[*syntax.ForStmt](f.Tree) {
		if test, tests := loop.Body[0].(*syntax.IfStmt); tests && len(loop.Body) == 1 && test.False == nil {
			if texts := oneTurn(f, loop.Vars, loop.X, test.Cond); texts != nil {
				return f.Rewrite(code.Replacing(texts))
			}
		}
	}
	return f.Text
}

// oneTurn returns new texts for the list and the condition of a loop, or nil.
func oneTurn(f *code.File, variable, list, condition syntax.Expr) map[syntax.Node]string {
	_, ends := code.Call(code.Bare(list), "range")
	x, y, equates := code.Binary(condition, syntax.EQL)
	if !equates || len(ends) != 1 && len(ends) != 2 || len(code.Uses(condition, variable)) != 1 {
		return nil
	}
	if len(code.Uses(y, variable)) > 0 {
		x, y = y, x
	}
	root, low := solved(f, x, f.Of(y), variable), "0"
	if root == "" {
		return nil
	}
	if len(ends) == 2 {
		low = f.Of(ends[0])
	}
	return map[syntax.Node]string{
		list:      "[" + root + "]",
		condition: code.Format("%s <= %s and %[2]s < %s", low, f.Of(variable), f.Of(ends[len(ends)-1])),
	}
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

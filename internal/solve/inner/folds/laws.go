package folds

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

// longestInline is the most letters of a law that reads better in place than as a function.
const longestInline = 48

// inline puts a short law in place of its calls.
func inline(f *code.File, def *syntax.DefStmt) (string, bool) {
	result := code.Result(def)
	if result == nil || len(f.Of(result)) > longestInline {
		return "", false
	}
	for _, call := range callsOf(f, def) {
		values := map[string]string{}
		for i, param := range def.Params {
			uses := code.Uses(result, param)
			once := len(uses) == 0 || len(uses) == 1 && !loopsOver(f, result, uses[0])
			if once || isCheap(call.Args[i]) {
				values[f.Of(param)] = f.Of(call.Args[i])
			}
		}
		if len(values) == len(def.Params) {
			return replacing(f, call, code.Tight(code.Substitute(f.Of(result), values))), true
		}
	}
	return "", false
}

// loopsOver reports whether one evaluation of e may work out a node within it many times.
func loopsOver(f *code.File, e syntax.Expr, node syntax.Node) bool {
	return slices.ContainsFunc(code.All[*syntax.Comprehension](e), func(c *syntax.Comprehension) bool {
		return code.Holds(c, node) && !code.Holds(c.Clauses[0], node)
	})
}

func isCheap(e syntax.Expr) bool {
	switch e := code.Bare(e).(type) {
	case *syntax.Ident, *syntax.Literal:
		return true
	case *syntax.IndexExpr:
		return isCheap(e.X) && isCheap(e.Y)
	}
	return false
}

func askedOften(f *code.File, def *syntax.DefStmt) bool {
	return slices.ContainsFunc(callsOf(f, def), func(call *syntax.CallExpr) bool { return repeats(f, call) })
}

// unname puts a parameter, or a list that a law makes from one item by item, in place of the variable that holds it.
func unname(f *code.File, def *syntax.DefStmt) (string, bool) {
	for _, stmt := range def.Body {
		assign, ok := stmt.(*syntax.AssignStmt)
		if !ok || assign.Op != syntax.EQ || code.Binding(assign.LHS) == nil {
			continue
		}
		list := fold{file: f, list: assign.RHS}.through().list
		uses, rebinds := code.Uses(def, assign.LHS), func(use *syntax.Ident) bool { return f.Written(use) != nil }
		if !isParameter(def, list) || list != assign.RHS && !askedOften(f, def) ||
			slices.ContainsFunc(uses[1:], rebinds) || slices.ContainsFunc(code.Uses(def, list), rebinds) {
			continue
		}
		texts := map[syntax.Node]string{}
		for _, use := range uses {
			texts[use] = code.Tight(f.Of(assign.RHS))
		}
		return f.Without(assign, texts), true
	}
	return "", false
}

func isParameter(def *syntax.DefStmt, node syntax.Node) bool {
	return slices.ContainsFunc(def.Params, func(param syntax.Expr) bool { return code.Same(param, node) })
}

// summarise hands a law the folds of a list in place of the list, if those are all that it looks at.
func summarise(f *code.File, def *syntax.DefStmt) (string, bool) {
	if !askedOften(f, def) {
		return "", false
	}
	for place, param := range def.Params {
		calls := foldsOver(f, def, param)
		if len(calls) == 0 {
			continue
		}
		var folded, names []string
		texts := map[syntax.Node]string{}
		for _, call := range calls {
			if !slices.Contains(folded, f.Of(call)) {
				fo, _ := foldAt(f, call)
				folded, names = append(folded, f.Of(call)), append(names, code.Fresh(fo.noun, append(names, f.Text)...))
			}
			texts[call] = names[slices.Index(folded, f.Of(call))]
		}
		texts[param] = strings.Join(names, ", ")
		for _, call := range callsOf(f, def) {
			values := map[string]string{}
			for i, param := range def.Params {
				values[f.Of(param)] = f.Of(call.Args[i])
			}
			var args []string
			for _, text := range folded {
				args = append(args, code.Substitute(text, values))
			}
			texts[call.Args[place]] = strings.Join(args, ", ")
		}
		return f.Rewrite(code.Replacing(texts)), true
	}
	return "", false
}

// foldsOver returns the folds of a parameter that need only the parameters, if they hold every use of it.
func foldsOver(f *code.File, def *syntax.DefStmt, param syntax.Expr) (calls []*syntax.CallExpr) {
	for _, call := range code.All[*syntax.CallExpr](def) {
		fo, ok := foldAt(f, call)
		if ok && code.Same(fo.list, param) && len(code.Uses(call, param)) == 1 &&
			!slices.ContainsFunc(code.Free(call), func(id *syntax.Ident) bool { return code.Global(id) == "" && !isParameter(def, id) }) {
			calls = append(calls, call)
		}
	}
	if len(calls) != len(code.Uses(def, param))-1 {
		return nil
	}
	return calls
}

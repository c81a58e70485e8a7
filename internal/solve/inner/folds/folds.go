// Package folds makes a law cheap to ask again and again: for each prefix, range, update or first move.
//
// It rewrites the text of a draft, and keeps its meaning. Speed (folds.go) brings the folds of a law out to where it
// is asked (laws.go), reads each as a join of one term for each item (fold.go), and takes it apart along the slices
// and replacements that made its list (apart.go). What remains is kept in a total or a table (keep.go). moves.go
// opens up a loop over first moves, and solves for the one that wins.
package folds

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

// Speed returns a draft in which the functions named in laws are cheap to ask, without what it no longer needs.
// The result may call helpers of the library.
func Speed(source string, laws []string) (string, error) {
	withLaws := func(pass func(*code.File, *syntax.DefStmt) (string, bool)) code.Pass {
		return func(f *code.File) string {
			for _, name := range laws {
				if def := f.Function(name); def != nil {
					if text, changed := pass(f, def); changed {
						return text
					}
				}
			}
			return f.Text
		}
	}
	return code.Settle(source, code.Prune, code.Tidy,
		withLaws(inline), withLaws(unname), withLaws(summarise), takeApart, keep, solveLoop)
}

// repeats reports whether a node may be worked out many times in one case.
func repeats(f *code.File, node syntax.Node) bool {
	for ; node != nil; node = f.Parent(node) {
		switch parent := f.Parent(node).(type) {
		case *syntax.ForClause:
			if c := f.Parent(parent).(*syntax.Comprehension); c.Clauses[0] == parent && parent.X == node {
				return repeats(f, c)
			}
		case *syntax.ForStmt:
			if parent.X != node {
				return true
			}
		case *syntax.Comprehension, *syntax.WhileStmt, *syntax.DefStmt, *syntax.LambdaExpr:
			return true
		}
	}
	return false
}

// callsOf returns the calls of a function from outside it, unless it is used in some other way too.
func callsOf(f *code.File, def *syntax.DefStmt) (calls []*syntax.CallExpr) {
	for _, use := range code.Uses(f.Tree, def.Name) {
		if use == def.Name {
			continue
		}
		call, ok := f.Parent(use).(*syntax.CallExpr)
		if !ok || call.Fn != use || len(call.Args) != len(def.Params) || f.Tree.Stmts[f.Top(use)] == def ||
			slices.ContainsFunc(call.Args, code.IsSpread) {
			return nil
		}
		calls = append(calls, call)
	}
	return calls
}

// replacing returns the text of a file with one node replaced.
func replacing(f *code.File, node syntax.Node, text string) string {
	return f.Rewrite(code.Replacing(map[syntax.Node]string{node: text}))
}

package folds

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

// keep is the pass that answers a fold which is worked out many times from a total or a table, made once.
func keep(f *code.File) string {
	for _, call := range code.All[*syntax.CallExpr](f.Tree) {
		fo, ok := foldAt(f, call)
		if !ok || fo.counts() && code.Binding(fo.list) != nil {
			continue
		}
		k := &keeper{fold: fo, call: call, texts: map[syntax.Node]string{}, after: -1}
		k.texts[call] = k.answer()
		if k.texts[call] == "" {
			continue
		}
		if len(k.made) > 0 {
			stmt := f.Tree.Stmts[k.after]
			k.texts[stmt] = f.Edit(stmt, code.Replacing(k.texts)) + "\n" + strings.Join(k.made, "\n")
		}
		return f.Rewrite(code.Replacing(k.texts))
	}
	return f.Text
}

// A keeper rewrites one fold.
type keeper struct {
	fold
	call  *syntax.CallExpr
	texts map[syntax.Node]string
	made  []string // statements for the top level
	after int      // the place of the statement that they follow
}

func (k *keeper) answer() string {
	if k.plus == "" {
		if short := k.shortened(k.list); short != "" && len(k.made) > 0 {
			return k.name + "(" + short + ")"
		}
		return ""
	}
	list, low, high, sliced := k.slice(k.list)
	switch {
	case !sliced && k.settled(list, k.isUpdate):
		total := k.hold(k.noun, k.whole(k.file.Of(list)))
		k.update(total)
		return total
	case !sliced || !k.settled(list, nil):
		return ""
	case k.counts():
		return fmt.Sprintf("slice_length(len(%s), %s, %s)", k.file.Of(list), low, high)
	}
	table := k.hold("prefixes", fmt.Sprintf("%s([0] + list(%s))", k.running, k.terms(k.file.Of(list))))
	return fmt.Sprintf("%s_between(%s, %s, %s)", k.name, table, low, high)
}

// slice returns the list that e is a slice of, and the two ends; or e itself.
func (k *keeper) slice(e syntax.Expr) (list syntax.Expr, low, high string, ok bool) {
	cut, ok := code.Bare(e).(*syntax.SliceExpr)
	if !ok || cut.Step != nil {
		return e, "0", "len(" + k.file.Of(e) + ")", false
	}
	low, high = "0", "len("+k.file.Of(cut.X)+")"
	if cut.Lo != nil {
		low = k.file.Of(cut.Lo)
	}
	if cut.Hi != nil {
		high = k.file.Of(cut.Hi)
	}
	return code.Bare(cut.X), low, high, true
}

// shortened writes a short list with the same extreme as the terms of a list, or gives "".
func (k *keeper) shortened(list syntax.Expr) string {
	f := k.file
	between := func(list syntax.Expr, low, high string) string {
		if !k.settled(list, nil) {
			return ""
		}
		signed := k.fold
		signed.term = k.sign + code.Tight(k.term)
		tree := k.hold(k.noun+"_tree", "tree_of_maxima("+signed.terms(f.Of(list))+")")
		return fmt.Sprintf("%s_between(%s, %s, %s)", map[string]string{"": "maximum", "-": "minimum"}[k.sign], tree, low, high)
	}
	var pieces []string
	if x, y, ok := code.Binary(list, syntax.PLUS); ok {
		pieces = []string{k.shortened(x), k.shortened(y)}
	} else if name, args := code.Call(code.Bare(list), "replace", "without"); name != "" {
		at, end := f.Of(args[1]), "len("+f.Of(args[0])+")"
		pieces = []string{between(args[0], "0", at), between(args[0], code.Format("%s + 1", at), end)}
		if name == "replace" {
			pieces = append(pieces, "["+k.of(f.Of(args[2]))+"]")
		}
	} else if _, listed := code.Listed(list); listed {
		pieces = []string{"list(" + k.terms(f.Of(list)) + ")"}
	} else {
		whole, low, high, _ := k.slice(list)
		pieces = []string{between(whole, low, high)}
	}
	if slices.Contains(pieces, "") {
		return ""
	}
	return strings.Join(pieces, " + ")
}

// hold returns the name of a variable of the top level that has some value.
func (k *keeper) hold(stem, value string) string {
	for _, line := range k.made {
		if name, held, _ := strings.Cut(line, " = "); held == value {
			return name
		}
	}
	name := code.Fresh(stem, append(slices.Clip(k.made), k.file.Text)...)
	k.made = append(k.made, name+" = "+value)
	return name
}

// settled reports whether a list is a variable that, like all that the term reads, gets its value before the loop
// that holds the fold. Within the loop it may change by the writes that allowed takes.
func (k *keeper) settled(list syntax.Expr, allowed func(syntax.Stmt) bool) bool {
	f, top := k.file, k.file.Top(k.call)
	_, term := code.Expression(k.of(hole))
	if code.Global(list) == "" {
		return false
	}
	names := []string{code.Global(list)}
	for _, id := range code.Free(k.call) {
		if slices.ContainsFunc(code.All[*syntax.Ident](term), func(own *syntax.Ident) bool { return own.Name == id.Name }) {
			if code.Global(id) == "" || id.Name == names[0] && allowed != nil {
				return false
			}
			names = append(names, f.Reach(id.Name)...)
		}
	}
	_, inFunction := f.Tree.Stmts[top].(*syntax.DefStmt)
	for i, name := range names {
		for _, write := range f.Writes(name) {
			switch at := f.Top(write); {
			case at == top && (i > 0 || allowed == nil || inFunction || !allowed(write)):
				return false
			case at != top && f.Function(name) == nil && f.InFunction(write):
				return false
			case at < top || at > top && inFunction:
				k.after = max(k.after, at)
			}
		}
	}
	casesAt := slices.IndexFunc(f.Tree.Stmts, func(stmt syntax.Stmt) bool {
		return code.Mentions(stmt, func(name string) bool { return name == "read_cases" })
	})
	return k.after >= 0 && (repeats(f, k.call) || k.after < casesAt && casesAt < top && k.writes() == nil)
}

// writes returns the statements that change the list within the loop.
func (k *keeper) writes() (stmts []syntax.Stmt) {
	for _, write := range k.file.Writes(code.Global(k.list)) {
		if k.file.Top(write) == k.file.Top(k.call) {
			stmts = append(stmts, write)
		}
	}
	return stmts
}

func (k *keeper) isUpdate(write syntax.Stmt) bool {
	_, ok := k.changed(write)
	return ok
}

// changed returns the one item of the list that a statement sets. It is nil where the statement appends one.
func (k *keeper) changed(write syntax.Stmt) (*syntax.IndexExpr, bool) {
	if list, _, appends := code.Appended(write); appends {
		return nil, code.Same(list, k.list)
	}
	assign, ok := write.(*syntax.AssignStmt)
	if !ok {
		return nil, false
	}
	item, ok := assign.LHS.(*syntax.IndexExpr)
	return item, ok && code.Same(item.X, k.list) && len(code.Uses(item.Y, k.list)) == 0
}

// update keeps a total in step with each change to the list.
func (k *keeper) update(total string) {
	f := k.file
	for _, write := range k.writes() {
		item, _ := k.changed(write)
		lines, place := []string{f.Of(write)}, f.Of(k.list)+"[-1]"
		if item != nil {
			place = f.Of(item)
			lines = slices.Insert(lines, 0, fmt.Sprintf("%s %s= %s", total, k.undo, k.of(place)))
		}
		lines = append(lines, fmt.Sprintf("%s %s= %s", total, k.plus, k.of(place)))
		k.texts[write] = strings.Join(lines, "\n"+cmp.Or(f.Indent(write), "    "))
	}
}

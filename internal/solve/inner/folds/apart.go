package folds

import (
	"fmt"
	"strings"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

// takeApart is the pass that folds the pieces of a list, and so never builds it.
func takeApart(f *code.File) string {
	for _, call := range code.All[*syntax.CallExpr](f.Tree) {
		fo, ok := foldAt(f, call)
		if !ok {
			continue
		}
		if text := fo.apart(repeats(f, call)); text != "" {
			return replacing(f, call, "("+text+")")
		}
		if _, args := code.Call(code.Bare(call.Args[0]), "sorted"); len(args) == 1 {
			return replacing(f, call.Args[0], f.Of(args[0]))
		}
		if c := code.Comprehension(call.Args[0]); c != nil && fo.list != c {
			if _, args := code.Call(code.Bare(c.Clauses[0].(*syntax.ForClause).X), "sorted"); len(args) == 1 {
				return replacing(f, c.Clauses[0].(*syntax.ForClause).X, code.Tight(f.Of(args[0])))
			}
		}
	}
	return f.Text
}

// apart writes a fold in terms of the pieces of its list, or gives "". Only a repeated list is worth that
// where the fold is worked out just once.
func (fo fold) apart(often bool) string {
	f := fo.file
	if once, times, ok := code.Repeated(fo.list); ok {
		switch count := f.Of(times); fo.plus {
		case "+":
			return code.Format("%s * max(%s, 0)", fo.whole(f.Of(once)), count)
		case "^":
			return code.Format("%s * (max(%s, 0) %% 2)", fo.whole(f.Of(once)), count)
		}
	}
	if fo.plus == "" {
		return ""
	}
	if items, ok := code.Listed(fo.list); ok && len(items) <= 2 && !fo.letters {
		terms := []string{"0"}
		for _, item := range items {
			terms = append(terms, fo.of(f.Of(item)))
		}
		return strings.Join(terms, " "+fo.plus+" ")
	}
	if x, y, ok := code.Binary(fo.list, syntax.PLUS); ok && (often || hasRepeats(fo.list)) {
		return fmt.Sprintf("%s %s %s", fo.whole(f.Of(x)), fo.plus, fo.whole(f.Of(y)))
	}
	name, args := code.Call(fo.list, "replace", "without")
	if name == "" || !often {
		return ""
	}
	text := fmt.Sprintf("%s %s %s", fo.whole(f.Of(args[0])), fo.undo, fo.of(itemOf(f, args[0], f.Of(args[1]))))
	if name == "replace" {
		text += " " + fo.plus + " " + fo.of(f.Of(args[2]))
	}
	return text
}

func hasRepeats(list syntax.Expr) bool {
	if x, y, ok := code.Binary(list, syntax.PLUS); ok {
		return hasRepeats(x) || hasRepeats(y)
	}
	_, _, repeated := code.Repeated(list)
	return repeated
}

// itemOf writes an item of a list, at an index that is not negative, without building the list.
func itemOf(f *code.File, list syntax.Expr, index string) string {
	switch name, args := code.Call(code.Bare(list), "replace", "without"); name {
	case "replace":
		return code.Format("(%s if %s == %s else %s)", f.Of(args[2]), index, f.Of(args[1]), itemOf(f, args[0], index))
	case "without":
		return itemOf(f, args[0], code.Format("%[1]s + int(%[1]s >= %s)", index, f.Of(args[1])))
	}
	return code.Tight(f.Of(list)) + "[" + index + "]"
}

package folds

import (
	"fmt"
	"maps"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

// A join is a way to make one number of many, in any order.
type join struct {
	noun       string
	name       string // the function that does it
	plus, undo string // the operators that take a term in and out; none for an extreme
	running    string // the helper that gives it for each prefix
	sign       string // what makes an extreme a maximum
}

var (
	sums  = join{noun: "total", name: "sum", plus: "+", undo: "-", running: "running_sums"}
	joins = map[string]join{
		"sum": sums, "len": sums,
		"xor":         {noun: "nim_sum", name: "xor", plus: "^", undo: "^", running: "running_xors"},
		"max":         {noun: "largest", name: "max"},
		"max_or_zero": {noun: "largest", name: "max_or_zero"},
		"min":         {noun: "least", name: "min", sign: "-"},
		"min_or_zero": {noun: "least", name: "min_or_zero", sign: "-"},
	}
)

// hole stands for the item in the term of a fold.
const hole = "item__"

// A fold joins a term for each item of a list, or letter of a word, that meets a condition.
type fold struct {
	join
	file       *code.File
	list       syntax.Expr
	letters    bool
	term, when string // over the hole; the second may be ""
}

// foldAt reads a call as a fold.
func foldAt(f *code.File, call *syntax.CallExpr) (fold, bool) {
	if len(call.Args) != 1 || code.IsSpread(call.Args[0]) {
		return fold{}, false
	}
	if dot, ok := call.Fn.(*syntax.DotExpr); ok {
		letter := code.Text(call.Args[0])
		term := fmt.Sprintf("int(%s == %q)", hole, letter)
		fo := fold{join: sums, file: f, list: code.Bare(dot.X), letters: true, term: term}
		return fo, dot.Name.Name == "count" && len(letter) == 1
	}
	j, ok := joins[f.Of(call.Fn)]
	fo := fold{join: j, file: f, list: call.Args[0], term: hole}
	if f.Of(call.Fn) == "len" {
		fo.term = "1"
	}
	fo = fo.through()
	return fo, ok && (j.plus != "" || fo.when == "")
}

// through goes behind what only reorders the list, or works on each item by itself.
func (fo fold) through() fold {
	fo.list = code.Bare(fo.list)
	if _, args := code.Call(fo.list, "sorted", "reversed", "list", "tuple"); len(args) == 1 && !code.IsSpread(args[0]) {
		return fo.over(args[0]).through()
	}
	if word := code.Elements(fo.list); word != nil {
		fo.list, fo.letters = code.Bare(word), true
	}
	c := code.Comprehension(fo.list)
	if c == nil {
		return fo
	}
	loop := c.Clauses[0].(*syntax.ForClause)
	values, ok := code.Bind(loop.Vars, hole)
	inner := func(e syntax.Expr) string { return code.Substitute(fo.file.Of(e), maps.Clone(values)) }
	next, conditions := fo.over(loop.X), ""
	for _, clause := range c.Clauses[1:] {
		test, isTest := clause.(*syntax.IfClause)
		if !isTest {
			return fo
		}
		conditions = both(conditions, inner(test.Cond))
	}
	if !ok {
		return fo
	}
	next.term, next.when = fill(fo.term, inner(c.Body)), both(conditions, fill(fo.when, inner(c.Body)))
	return next.through()
}

func (fo fold) over(list syntax.Expr) fold {
	fo.list = list
	return fo
}

func fill(text, item string) string {
	if text == "" {
		return ""
	}
	return code.Substitute(text, map[string]string{hole: item})
}

func both(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return code.Format("%s and %s", a, b)
}

// of writes what one item adds.
func (fo fold) of(item string) string {
	if fo.when == "" {
		return code.Tight(fill(fo.term, item))
	}
	return code.Format("(%s if %s else 0)", fill(fo.term, item), fill(fo.when, item))
}

// terms writes the list of what each item of some other list adds.
func (fo fold) terms(list string) string {
	if fo.letters {
		list = code.Tight(list) + ".elems()"
	}
	x := code.Fresh("x", list, fo.term, fo.when)
	if fo.of(x) == x {
		return list
	}
	return fmt.Sprintf("[%s for %s in %s]", fo.of(x), x, code.Tight(list))
}

// whole writes the fold over some other list.
func (fo fold) whole(list string) string {
	if fo.counts() {
		return "len(" + list + ")"
	}
	return fo.name + "(" + fo.terms(list) + ")"
}

// counts reports whether the fold is only a length.
func (fo fold) counts() bool { return fo.join == sums && fo.of(hole) == "1" }

package script

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
)

// A reader makes the type of a field from the arguments of its call.
type reader struct {
	params  []string // as far as they can be given by position
	lengths []string // those that give the value's lengths, outermost first
	read    func(a *arguments) problem.Type
}

func newReader(params, lengths string, read func(a *arguments) problem.Type) reader {
	r := reader{params: strings.Fields(params), read: read}
	r.lengths = append(r.lengths, strings.Fields(lengths)...)
	return r
}

var readers = map[string]reader{
	"read_int": newReader("min max total", "", func(a *arguments) problem.Type { return a.integer() }),
	"read_ints": newReader("count min max sorted distinct", "count", func(a *arguments) problem.Type {
		return a.list("count", a.integer(), a.form("sorted", problem.Sorted)|a.form("distinct", problem.Distinct))
	}),
	"read_rows": newReader("count", "count", func(a *arguments) problem.Type {
		row := problem.Type{Kind: problem.Tuple, Form: a.form("sorted", problem.Sorted)}
		for _, column := range a.rest("a column, such as (1, 100)") {
			row.Of = append(row.Of, a.column(column))
		}
		return a.list("count", row, a.form("distinct", problem.Distinct))
	}),
	"read_lists": newReader("count length min max", "count length", func(a *arguments) problem.Type {
		return a.list("count", a.list("length", a.integer(), problem.Counted), 0)
	}),
	"read_matrix": newReader("rows cols min max distinct", "rows cols", func(a *arguments) problem.Type {
		return a.list("rows", a.list("cols", a.integer(), 0), problem.Matrix|a.form("distinct", problem.Distinct))
	}),
	"read_word": newReader("letters length total", "length", func(a *arguments) problem.Type { return a.word() }),
	"read_words": newReader("count letters length distinct", "count length", func(a *arguments) problem.Type {
		return a.list("count", a.word(), a.form("distinct", problem.Distinct))
	}),
	"read_choice": newReader("", "", func(a *arguments) problem.Type {
		t := problem.Type{Kind: problem.Choice}
		for _, v := range a.rest(`a word, such as "YES"`) {
			word, _ := starlark.AsString(v)
			if word == "" || strings.ContainsFunc(word, unicode.IsSpace) {
				a.fail("%v is no word; give a string without spaces", v)
			}
			t.Words = append(t.Words, word)
		}
		return t
	}),
	"read_tree": newReader("n weight", "n", func(a *arguments) problem.Type { return a.tree(problem.Tree) }),
	"read_parents": newReader("n weight", "n", func(a *arguments) problem.Type {
		return a.tree(problem.Tree | problem.Parents)
	}),
	"read_graph": newReader("n m directed acyclic connected simple weight", "m n", func(a *arguments) problem.Type {
		form := a.form("directed", problem.Directed) | a.form("acyclic", problem.Acyclic) |
			a.form("connected", problem.Connected)
		if simple := a.optional("simple"); simple == nil || simple.Truth() {
			form |= problem.Simple
		}
		edges := a.number("m", a.required("m"))
		return a.edges(edges, problem.Graph|form)
	}),
}

// arguments are those of one call of a reader. They keep the first mistake, so that a reader need not look for any.
type arguments struct {
	reader string
	named  map[string]starlark.Value // those that nothing has taken yet
	extra  starlark.Tuple
	err    error
}

// typeOf returns the type that a call describes, and its total if it has one.
func (r reader) typeOf(c call) (t problem.Type, total starlark.Value, err error) {
	a := &arguments{reader: c.name, named: map[string]starlark.Value{}, extra: c.args[min(len(r.params), len(c.args)):]}
	for i, arg := range c.args[:len(c.args)-len(a.extra)] {
		a.named[r.params[i]] = arg
	}
	for _, pair := range c.kwargs {
		name := string(pair[0].(starlark.String))
		if a.named[name] != nil {
			a.fail("%s is given twice", name)
		}
		a.named[name] = pair[1]
	}
	t = r.read(a)
	if slices.Contains(r.params, "total") {
		total = a.named["total"]
		delete(a.named, "total")
	}
	for name := range a.named {
		a.fail("it takes no %s; its arguments are %s", name, strings.Join(r.params, ", "))
	}
	if len(a.extra) > 0 {
		a.fail("too many arguments; they are %s", strings.Join(r.params, ", "))
	}
	return t, total, a.err
}

func (a *arguments) fail(format string, args ...any) {
	if a.err == nil {
		a.err = fmt.Errorf("%s: %s", a.reader, fmt.Sprintf(format, args...))
	}
}

// optional takes an argument. It gives nil for one that is left out or None.
func (a *arguments) optional(name string) starlark.Value {
	v := a.named[name]
	delete(a.named, name)
	if v == starlark.None {
		return nil
	}
	return v
}

func (a *arguments) required(name string) starlark.Value {
	v := a.optional(name)
	if v == nil {
		a.fail("%s is missing", name)
		return problem.Number(0)
	}
	return v
}

// rest takes the arguments past the named ones, of which there must be one.
func (a *arguments) rest(example string) (rest starlark.Tuple) {
	if len(a.extra) == 0 {
		a.fail("give at least %s", example)
	}
	rest, a.extra = a.extra, nil
	return rest
}

func (a *arguments) form(name string, form problem.Form) problem.Form {
	if v := a.optional(name); v == nil || !v.Truth() {
		return 0
	}
	return form
}

func (a *arguments) number(name string, v starlark.Value) starlark.Int {
	n, err := wholeNumber(v)
	if err != nil {
		a.fail("%s %v", name, err)
	}
	return n
}

// wholeNumber reads an integer, or a whole float by its decimal digits, so that 1e23 is 10^23.
func wholeNumber(v starlark.Value) (starlark.Int, error) {
	switch v := v.(type) {
	case starlark.Int:
		return v, nil
	case starlark.Float:
		if x := float64(v); math.Abs(x) < 1<<53 && x == math.Trunc(x) {
			return problem.Number(int64(x)), nil
		}
		if x, ok := new(big.Rat).SetString(v.String()); ok && x.IsInt() {
			return starlark.MakeBigInt(x.Num()), nil
		}
	}
	return problem.Number(0), fmt.Errorf("is %v, and must be a whole number", v)
}

func (a *arguments) integer() problem.Type {
	return problem.Type{Min: a.number("min", a.required("min")), Max: a.number("max", a.required("max"))}
}

// span reads (min, max), or one number for both.
func (a *arguments) span(name string, v starlark.Value) (low, high starlark.Int) {
	if pair, ok := v.(starlark.Indexable); ok && pair.Len() == 2 {
		return a.number(name, pair.Index(0)), a.number(name, pair.Index(1))
	}
	return a.number(name, v), a.number(name, v)
}

func (a *arguments) list(length string, item problem.Type, form problem.Form) problem.Type {
	v := a.required(length)
	t := problem.Type{Kind: problem.List, Of: []problem.Type{item}, Form: form}
	if length == "length" {
		t.Min, t.Max = a.span(length, v)
	} else {
		t.Min = a.number(length, v)
		t.Max = t.Min
	}
	if t.Min.Sign() < 0 {
		a.fail("%s is %v, and must not be negative", length, t.Min)
	}
	return t
}

func (a *arguments) column(v starlark.Value) (t problem.Type) {
	if _, ok := v.(starlark.String); ok {
		return a.letters(v)
	}
	if starlark.Len(v) != 2 {
		a.fail(`%v is no column; write (min, max) for an integer, or letters such as "LR"`, v)
	}
	t.Min, t.Max = a.span("a column's limit", v)
	return t
}

func (a *arguments) word() problem.Type {
	return a.list("length", a.letters(a.required("letters")), problem.Text)
}

// letters reads an alphabet such as "01" or "a-z?".
func (a *arguments) letters(v starlark.Value) problem.Type {
	text, _ := starlark.AsString(v)
	if text == "" || strings.ContainsFunc(text, unicode.IsSpace) {
		a.fail(`the letters are %v; give a string without spaces, such as "01" or "a-z"`, v)
	}
	t := problem.Type{Kind: problem.Choice}
	for rest := []rune(text); len(rest) > 0; rest = rest[1:] {
		first := rest[0]
		if len(rest) > 2 && rest[1] == '-' {
			rest = rest[2:]
		}
		if first > rest[0] {
			a.fail("the letters %c-%c run backward; a - stands for itself only first or last", first, rest[0])
		}
		for letter := first; letter <= rest[0]; letter++ {
			if !slices.Contains(t.Words, string(letter)) {
				t.Words = append(t.Words, string(letter))
			}
		}
	}
	return t
}

func (a *arguments) tree(form problem.Form) problem.Type {
	t := a.edges(problem.Number(0), form)
	t.Min = problem.Number(int64(max(t.Vertices-1, 0)))
	t.Max = t.Min
	return t
}

func (a *arguments) edges(count starlark.Int, form problem.Form) problem.Type {
	vertex := problem.Type{Min: problem.Number(1), Max: a.number("n", a.required("n"))}
	edge := problem.Type{Kind: problem.Tuple, Of: []problem.Type{vertex, vertex}}
	if weight := a.optional("weight"); weight != nil {
		edge.Of = append(edge.Of, a.column(weight))
	}
	return problem.Type{
		Kind: problem.List, Min: count, Max: count, Of: []problem.Type{edge}, Form: form,
		Vertices: int(max(problem.Clamp(vertex.Max), 0)),
	}
}

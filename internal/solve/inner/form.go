package inner

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

// A form is what all the values seen in one place have in common.
type form struct {
	kind     kind
	of       []*form          // record: each item. list, word: any item
	choices  []starlark.Value // choice: upward
	optional bool             // number: it may be None, which counts as -1
}

type kind int8

const (
	other  kind = iota
	number      // an integer of 64 bits
	choice      // one of a few booleans or strings, which counts as its place among them
	record      // a short tuple of a fixed length
	list
	word
)

const (
	mostChoices = 4 // more strings than this are words
	mostNumbers = 6 // no finder copes with a game of more
)

// formOf infers the form of some values.
func formOf(values []starlark.Value) *form {
	types, lengths, strs := map[string]bool{}, map[int]bool{}, map[string]starlark.Value{}
	fits, signed := true, false
	for _, v := range values {
		types[v.Type()], lengths[starlark.Len(v)] = true, true
		switch v := v.(type) {
		case starlark.Int:
			_, small := v.Int64()
			fits, signed = fits && small, signed || v.Sign() < 0
		case starlark.Bool, starlark.String, starlark.NoneType:
			if len(strs) <= mostChoices {
				strs[v.String()] = v
			}
		}
	}
	switch names := strings.Join(slices.Sorted(maps.Keys(types)), " "); {
	case names == "int" && fits, names == "NoneType int" && fits && !signed:
		return &form{kind: number, optional: types["NoneType"]}
	case len(strs) > 0 && len(strs) <= mostChoices && !types["int"] && !types["tuple"] && !types["list"]:
		if names == "bool" {
			return choiceOf([]starlark.Value{starlark.False, starlark.True})
		}
		return choiceOf(values)
	case names == "string":
		return &form{kind: word, of: []*form{choiceOf(flatMap(values, itemsOf))}}
	case names != "tuple" && names != "list" && names != "list tuple":
		return &form{}
	case len(lengths) > 1 || starlark.Len(values[0]) > mostNumbers:
		return &form{kind: list, of: []*form{formOf(flatMap(values, itemsOf))}}
	}
	f := &form{kind: record}
	for i := range starlark.Len(values[0]) {
		f.of = append(f.of, formOf(column(values, i)))
	}
	return f
}

func choiceOf(values []starlark.Value) *form {
	byText := map[string]starlark.Value{}
	for _, v := range values {
		byText[v.String()] = v
	}
	texts := slices.Sorted(maps.Keys(byText))
	return &form{kind: choice, choices: mapped(texts, func(text string) starlark.Value { return byText[text] })}
}

func itemsOf(v starlark.Value) []starlark.Value {
	if list, ok := v.(*starlark.List); ok {
		return slices.Collect(list.Elements())
	}
	return problem.Items(v)
}

func column[T starlark.Value](rows []T, i int) []starlark.Value {
	return mapped(rows, func(row T) starlark.Value { return starlark.Value(row).(starlark.Indexable).Index(i) })
}

func mapped[A, B any](items []A, change func(A) B) []B {
	result := make([]B, len(items))
	for i, item := range items {
		result[i] = change(item)
	}
	return result
}

func flatMap[A, B any](items []A, expand func(A) []B) []B {
	return slices.Concat(mapped(items, expand)...)
}

// flat reports whether a fixed count of numbers stands for a value.
func (f *form) flat() bool {
	return f.kind == number || f.kind == choice ||
		f.kind == record && !slices.ContainsFunc(f.of, func(item *form) bool { return !item.flat() })
}

// plain reports whether a value is just an integer.
func (f *form) plain() bool { return f.kind == number && !f.optional }

// The rest is for flat forms.

// names returns a name for each number of a value.
func (f *form) names(stem string) (names []string) {
	if f.kind != record {
		return []string{stem}
	}
	for i, item := range f.of {
		names = append(names, item.names(stem+"_"+strconv.Itoa(i))...)
	}
	return names
}

// leaves returns the form of each number of a value.
func (f *form) leaves() []*form {
	if f.kind != record {
		return []*form{f}
	}
	return flatMap(f.of, (*form).leaves)
}

// numbers returns the numbers that stand for a value.
func (f *form) numbers(v starlark.Value) (numbers []int64) {
	switch {
	case f.kind == choice:
		return []int64{int64(slices.Index(f.choices, v))}
	case v == starlark.None:
		return []int64{-1}
	case f.kind == number:
		return []int64{problem.Clamp(v)}
	}
	for i, item := range itemsOf(v) {
		numbers = append(numbers, f.of[i].numbers(item)...)
	}
	return numbers
}

// encode is numbers in Starlark: it returns expressions for those of an expression.
func (f *form) encode(text string) (numbers []string) {
	switch {
	case f.plain():
		return []string{text}
	case f.kind == number:
		return []string{code.Format("(-1 if %[1]s == None else %[1]s)", text)}
	case f.kind == choice:
		if i := slices.Index(mapped(f.choices, starlark.Value.String), text); i >= 0 {
			return []string{strconv.Itoa(i)}
		} else if f.isTruth() {
			return []string{"int(" + text + ")"}
		}
		return []string{f.listed() + ".index(" + text + ")"} // which fails on a value that was never seen
	}
	for i, item := range code.Items(text, len(f.of)) {
		numbers = append(numbers, f.of[i].encode(item)...)
	}
	return numbers
}

// decode undoes encode.
func (f *form) decode(numbers []string) string {
	switch {
	case f.plain():
		return numbers[0]
	case f.kind == number:
		return fmt.Sprintf("(None if %[1]s == -1 else %[1]s)", numbers[0])
	case f.isTruth():
		return code.Format("(%s == 1)", numbers[0])
	case f.kind == choice:
		return f.listed() + "[" + numbers[0] + "]"
	}
	var items []string
	for _, item := range f.of {
		count := len(item.leaves())
		items, numbers = append(items, item.decode(numbers[:count])), numbers[count:]
	}
	return code.Tuple(items)
}

func (f *form) listed() string { return starlark.NewList(f.choices).String() }

func (f *form) isTruth() bool { return f.listed() == "[False, True]" }

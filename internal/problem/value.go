package problem

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"go.starlark.net/starlark"
)

// A Value is what the rules get from a reader: an integer of any size, a string, or a tuple of values.
// It is never changed once made.
type Value = starlark.Value

// Number returns the value of an integer.
func Number(n int64) starlark.Int { return starlark.MakeInt64(n) }

// Numbers returns the value of a list of integers.
func Numbers(ns ...int64) Value {
	items := make(starlark.Tuple, len(ns))
	for i, n := range ns {
		items[i] = Number(n)
	}
	return items
}

// Clamp returns an integer value, or the nearest one that has 64 bits.
func Clamp(v Value) int64 {
	n := v.(starlark.Int)
	if small, fits := n.Int64(); fits {
		return small
	} else if n.Sign() < 0 {
		return math.MinInt64
	}
	return math.MaxInt64
}

// Items returns the items of a tuple, or the letters of a string. The caller must not change them.
func Items(v Value) []Value {
	word, ok := v.(starlark.String)
	if !ok {
		return v.(starlark.Tuple)
	}
	letters := make([]Value, 0, len(word))
	for _, letter := range string(word) {
		if letter < utf8.RuneSelf {
			letters = append(letters, ascii[letter])
		} else {
			letters = append(letters, starlark.String(letter))
		}
	}
	return letters
}

// ascii spares Items two allocations for each letter.
var ascii = func() (letters [utf8.RuneSelf]Value) {
	for letter := range rune(len(letters)) {
		letters[letter] = starlark.String(letter)
	}
	return letters
}()

// Make undoes Items, for a List or a Tuple.
func (t Type) Make(items []Value) Value {
	if !t.Has(Text) {
		return starlark.Tuple(items)
	}
	var word []byte
	for _, letter := range items {
		word = append(word, letter.(starlark.String)...)
	}
	return starlark.String(word)
}

// Compare orders two values of one type: integers by size, and strings and tuples as in a dictionary.
func Compare(a, b Value) int {
	switch a := a.(type) {
	case starlark.Int:
		order, _ := a.Cmp(b, 1) // integers always compare
		return order
	case starlark.String:
		return cmp.Compare(a, b.(starlark.String))
	}
	return slices.CompareFunc(Items(a), Items(b), Compare)
}

// Word returns a string value.
func Word(v Value) string { return string(v.(starlark.String)) }

// OfWord undoes Word.
func OfWord(word string) Value { return starlark.String(word) }

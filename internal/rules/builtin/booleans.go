package builtin

import (
	"errors"

	"go.starlark.net/starlark"
)

// ErrBoolWithInt is the mistake that MixesBoolWithInt finds.
var ErrBoolWithInt = errors.New("this compares a boolean with an integer, which are never equal in Starlark; " +
	"write int(…) around the boolean")

// MixesBoolWithInt reports whether comparing x with y comes to comparing a boolean with an integer.
func MixesBoolWithInt(x, y starlark.Value) bool { return mixesBoolWithInt(x, y, 0) }

func mixesBoolWithInt(x, y starlark.Value, depth int) bool {
	switch x := x.(type) {
	case starlark.Bool:
		_, mixed := y.(starlark.Int)
		return mixed
	case starlark.Int:
		_, mixed := y.(starlark.Bool)
		return mixed
	case starlark.Tuple, *starlark.List:
		if depth >= starlark.CompareLimit || x.Type() != y.Type() || starlark.Len(x) != starlark.Len(y) {
			return false
		}
		for i := range starlark.Len(x) {
			if mixesBoolWithInt(x.(starlark.Indexable).Index(i), y.(starlark.Indexable).Index(i), depth+1) {
				return true
			}
		}
	}
	return false
}

package dialect

import (
	"slices"

	"go.starlark.net/starlark"
)

// Within returns the values that v holds itself. A function holds its defaults and the variables that it captured.
func Within(v starlark.Value) (parts []starlark.Value) {
	switch v := v.(type) {
	case *starlark.Function:
		for i := range v.NumFreeVars() {
			_, free := v.FreeVar(i)
			parts = append(parts, free)
		}
		for i := range v.NumParams() {
			parts = append(parts, v.ParamDefault(i))
		}
	case *starlark.Dict:
		for key, item := range v.Entries() {
			parts = append(parts, key, item)
		}
	case starlark.Tuple, *starlark.List, *starlark.Set:
		parts = slices.Collect(starlark.Elements(v.(starlark.Iterable)))
	}
	return slices.DeleteFunc(parts, func(part starlark.Value) bool { return part == nil })
}

// Freeze is Starlark's, which overflows the stack on an inner function that calls itself. So this one passes over
// the values that lead to such a function, and freezes all else within them.
func Freeze(v starlark.Value) { freeze(v, map[starlark.Value]bool{}) }

func freeze(v starlark.Value, passed map[starlark.Value]bool) {
	if !leadsBack(v, map[*starlark.Function]bool{}, map[starlark.Value]bool{}) {
		v.Freeze()
	} else if IsNew(v, passed) {
		for _, part := range Within(v) {
			freeze(part, passed)
		}
	}
}

// leadsBack reports whether v leads to a function that holds itself.
func leadsBack(v starlark.Value, open map[*starlark.Function]bool, seen map[starlark.Value]bool) bool {
	if fn, ok := v.(*starlark.Function); ok {
		if open[fn] {
			return true
		}
		open[fn] = true
		defer delete(open, fn)
	}
	return IsNew(v, seen) && slices.ContainsFunc(Within(v), func(part starlark.Value) bool {
		return leadsBack(part, open, seen)
	})
}

// IsNew notes a value that may lead to itself, and reports false if it was noted before.
func IsNew(v starlark.Value, seen map[starlark.Value]bool) bool {
	switch v.(type) {
	case *starlark.Function, *starlark.List, *starlark.Dict:
		if seen[v] {
			return false
		}
		seen[v] = true
	}
	return true
}

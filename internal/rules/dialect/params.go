package dialect

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"go.starlark.net/starlark"
)

// Setting returns the value that --set gives a param, or else its default.
func Setting(set map[string]string, name string, value starlark.Value) (starlark.Value, error) {
	text, isSet := set[name]
	if !isSet {
		return value, nil
	}
	given, ok := parseLike(value, strings.TrimSpace(text))
	if !ok {
		return nil, fmt.Errorf("--set %s=%s: want a value like the default, %v", name, text, value)
	}
	return given, nil
}

// CheckSettings refuses a --set that names none of the file's params.
func (f *File) CheckSettings(set map[string]string, params []string) error {
	for _, name := range slices.Sorted(maps.Keys(set)) {
		if len(params) == 0 {
			return f.Errorf(0, "--set %s: these rules have no param", name)
		} else if !slices.Contains(params, name) {
			return f.Errorf(0, "--set %s: no such param; there is %s", name, strings.Join(params, ", "))
		}
	}
	return nil
}

// parseLike reads text as a value of the same type as model. Lists are of integers: "1,3,4" or "(1, 3, 4)".
func parseLike(model starlark.Value, text string) (starlark.Value, bool) {
	switch model.(type) {
	case starlark.String:
		return starlark.String(text), true
	case starlark.Bool:
		at := slices.Index([]string{"false", "true", "0", "1"}, strings.ToLower(text))
		return starlark.Bool(at%2 == 1), at >= 0
	case starlark.Tuple, *starlark.List:
		var items starlark.Tuple
		for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("()[], ", r) }) {
			n, ok := ParseInteger(field)
			if !ok {
				return nil, false
			}
			items = append(items, n)
		}
		if _, list := model.(*starlark.List); list {
			return starlark.NewList(items), true
		}
		return items, true
	}
	return ParseInteger(text)
}

// ParseInteger reads "12", "-3" or "2e9" exactly.
func ParseInteger(text string) (starlark.Int, bool) {
	const longestExponent = len("e+308")
	if at := strings.IndexAny(text, "eEpP"); at >= 0 && len(text)-at > longestExponent || strings.Contains(text, "/") {
		return starlark.Int{}, false
	}
	x, ok := new(big.Rat).SetString(text)
	if !ok || !x.IsInt() {
		return starlark.Int{}, false
	}
	return starlark.MakeBigInt(x.Num()), true
}

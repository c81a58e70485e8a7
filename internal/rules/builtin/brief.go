package builtin

import "go.starlark.net/starlark"

// Brief writes v short enough for a message, and looks at no more of it than it writes.
func Brief(v starlark.Value) string {
	const longest = 80
	text := appendBrief(nil, v, longest)
	if len(text) > longest {
		return string(text[:longest]) + "…"
	}
	return string(text)
}

func appendBrief(text []rune, v starlark.Value, longest int) []rune {
	brackets, ok := map[string]string{"tuple": "()", "list": "[]"}[v.Type()]
	if !ok {
		return append(text, []rune(v.String())...)
	}
	items := v.(starlark.Indexable)
	text = append(text, rune(brackets[0]))
	for i := 0; i < items.Len() && len(text) <= longest; i++ {
		if i > 0 {
			text = append(text, ',', ' ')
		}
		text = appendBrief(text, items.Index(i), longest)
	}
	if items.Len() == 1 && v.Type() == "tuple" {
		text = append(text, ',')
	}
	return append(text, rune(brackets[1]))
}

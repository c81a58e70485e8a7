package code

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/syntax"
)

// Expression parses the text of one expression. Where that fails, the result is a name that stands for the text.
func Expression(text string) (*File, syntax.Expr) {
	f, err := Parse("(" + text + ")")
	if err != nil {
		f, _ = Parse("(unreadable)")
	}
	return f, Bare(f.Tree.Stmts[0].(*syntax.ExprStmt).X)
}

// Tight returns an expression in brackets, unless it needs none anywhere.
func Tight(text string) string {
	if f, e := Expression(text); tightness(e) == atomic {
		return f.Of(e)
	}
	return "(" + text + ")"
}

// Format is fmt.Sprintf for expressions: each argument is made Tight. Tidy drops the brackets that are not needed.
func Format(format string, args ...string) string {
	tight := make([]any, len(args))
	for i, arg := range args {
		tight[i] = Tight(arg)
	}
	return fmt.Sprintf(format, tight...)
}

// Items returns an expression for each of the items of a tuple that has so many.
func Items(text string, count int) []string {
	f, e := Expression(text)
	listed, _ := Listed(e)
	items := make([]string, count)
	for i := range items {
		if len(listed) == count {
			items[i] = f.Of(listed[i])
		} else {
			items[i] = Tight(text) + "[" + strconv.Itoa(i) + "]"
		}
	}
	return items
}

// Tuple returns the tuple of some expressions.
func Tuple(items []string) string {
	if len(items) == 1 {
		return "(" + items[0] + ",)"
	}
	return "(" + strings.Join(items, ", ") + ")"
}

var word = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// Fresh returns a name like stem that is no word of the texts.
func Fresh(stem string, texts ...string) string {
	words, name := word.FindAllString(strings.Join(texts, " "), -1), stem
	for i := 2; slices.Contains(words, name); i++ {
		name = stem + strconv.Itoa(i)
	}
	return name
}

// Substitute puts expressions in place of the free names of an expression, all at once. It renames a variable of
// the expression's own that would capture a name of theirs.
func Substitute(text string, values map[string]string) string {
	f, e := Expression(text)
	var incoming []string
	for _, id := range All[*syntax.Ident](e) {
		if value, ok := values[Builtin(id)]; ok {
			incoming = append(incoming, value)
		}
	}
	return f.Edit(e, func(node syntax.Node) (string, bool) {
		if value, ok := values[Builtin(node)]; ok {
			return Tight(value), true
		}
		if Binding(node) != nil && Builtin(node) == "" && Fresh(f.Of(node), incoming...) != f.Of(node) {
			return Fresh(f.Of(node), append(slices.Clip(incoming), text)...), true
		}
		return "", false
	})
}

// Indented returns lines of code, each moved to the right.
func Indented(indent string, lines ...string) string {
	var text strings.Builder
	for line := range strings.Lines(strings.Join(lines, "\n")) {
		text.WriteString(indent + line)
	}
	return text.String()
}

// Apart renames the variables of an expression's own that are words of another text.
func Apart(text, other string) string {
	f, e := Expression(text)
	return f.Edit(e, func(node syntax.Node) (string, bool) {
		if Binding(node) != nil && Builtin(node) == "" && Fresh(f.Of(node), other) != f.Of(node) {
			return Fresh(f.Of(node), other, text), true
		}
		return "", false
	})
}

// Bind returns the value of each name in the target of a loop, when that takes the value of an expression.
func Bind(target syntax.Expr, value string) (map[string]string, bool) {
	if id, ok := Bare(target).(*syntax.Ident); ok {
		return map[string]string{id.Name: value}, true
	}
	parts, ok := Listed(target)
	values := map[string]string{}
	for i, item := range Items(value, len(parts)) {
		inner, plain := Bind(parts[i], item)
		maps.Copy(values, inner)
		ok = ok && plain
	}
	return values, ok
}

// Tupled is Tuple, but leaves a single item as it is.
func Tupled(items []string) string {
	if len(items) == 1 {
		return items[0]
	}
	return Tuple(items)
}

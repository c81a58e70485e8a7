package features

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/problem"
)

// longestInline is the longest expression that reads better in a formula than behind a name.
const longestInline = 24

// A Writer prints features as Starlark.
type Writer struct {
	Lines []string // the statements that its expressions need, in order

	fresh func(stem string) string
	loops *strings.Replacer
	names map[string]string // by the text of a feature
}

var plainName = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)

// idioms say what a person would write for a fold of a list that was made for it alone.
var idioms = []struct {
	pattern *regexp.Regexp
	text    string
}{
	{regexp.MustCompile(`^sum\(\[int\(\$x == ("[^"]+")\) for \$x in (\w+)\.elems\(\)\]\)$`), "$2.count($1)"},
	{regexp.MustCompile(`^sum\(\[int\(\$x == (\w+)\) for \$x in (\w+)\]\)$`), "count($2, $1)"},
	{regexp.MustCompile(`^len\(\[[^][]+ for \$x in (\w+)(\.elems\(\))?\]\)$`), "len($1)"},
	{regexp.MustCompile(`^\[int\(\$x == ("[^"]+")\) for \$x in (\w+)\.elems\(\)\](\[-?\d\])$`), "int($2$3 == $1)"},
	{regexp.MustCompile(`^\[ord\(\$x\) - (\d+) for \$x in (\w+)\.elems\(\)\](\[-?\d\])$`), "(ord($2$3) - $1)"},
}

// NewWriter returns a writer that gets the names of new variables from fresh.
func NewWriter(fields []problem.Field, fresh func(stem string) string) *Writer {
	var loops []string
	for _, name := range []string{"x", "y", "i"} {
		loop := name
		for slices.ContainsFunc(fields, func(f problem.Field) bool { return f.Name == loop }) {
			loop += name
		}
		loops = append(loops, "$"+name, loop)
	}
	return &Writer{fresh: fresh, loops: strings.NewReplacer(loops...), names: map[string]string{}}
}

// Operand returns a short expression for f, which binds as tightly as a name.
func (w *Writer) Operand(f *Feature) string {
	if text := w.text(f); w.names[text] == "" && len(text) <= longestInline && !strings.Contains(text, "$") {
		return text
	}
	return w.Variable(f)
}

// Variable returns a variable that holds f.
func (w *Writer) Variable(f *Feature) string { return w.named(f, w.text(f)) }

func (w *Writer) named(f *Feature, text string) string {
	if plainName.MatchString(text) {
		return text
	}
	if w.names[text] == "" {
		value := text
		if strings.HasPrefix(text, "(") {
			value = text[1 : len(text)-1]
		}
		w.names[text] = w.fresh(f.Name())
		w.Lines = append(w.Lines, w.names[text]+" = "+w.loops.Replace(value))
	}
	return w.names[text]
}

// Name returns a name for f, which others may have too.
func (f *Feature) Name() string {
	name := f.op.name
	if name[0] <= '9' {
		name = "is_" + name
	}
	if f.IsList || len(f.args) == 0 || !f.args[0].IsList {
		return name
	}
	if f.op == sum && f.args[0].isMask() {
		name = "count"
	}
	return name + "_" + strings.TrimPrefix(f.args[0].Name(), "is_")
}

// text writes f with its loop variables still open. An argument gets a name where it would be worked out twice, or
// where it would put one comprehension within another.
func (w *Writer) text(f *Feature) string {
	text := f.op.text
	if len(f.args) > 0 && f.args[0].shortest < f.op.needs {
		text = f.op.guarded
	}
	var filled []string
	for i, arg := range f.args {
		hole, inner := []string{"$1", "$2"}[i], w.text(arg)
		isNested := strings.Contains(inner, "$") && (f.IsList || len(inner) > 2*longestInline)
		if w.names[inner] != "" || strings.Count(text, hole) > 1 || isNested || !arg.IsList && (f.IsList || len(inner) > longestInline) {
			inner = w.named(arg, inner)
		}
		filled = append(filled, hole, inner)
	}
	text = strings.NewReplacer(filled...).Replace(text)
	for _, idiom := range idioms {
		text = idiom.pattern.ReplaceAllString(text, idiom.text)
	}
	return text
}

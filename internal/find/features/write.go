package features

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/problem"
)

// A Writer prints features as Starlark.
type Writer struct {
	Lines []string // the statements that its expressions need, in order

	fresh func(stem string) string
	loops *strings.Replacer
	names map[*Feature]string
}

var (
	plainName = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)
	// A count of letters reads better, and runs faster, as the method.
	letterCount = regexp.MustCompile(`^sum\(\[int\(\ == ("[^"]+")\) for \ in (\w+)\.elems\(\)\]\)$`)
)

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
	return &Writer{fresh: fresh, loops: strings.NewReplacer(loops...), names: map[*Feature]string{}}
}

// Operand returns a short expression for f, which binds as tightly as a name.
func (w *Writer) Operand(f *Feature) string {
	const longestInline = 14
	if text := w.text(f); len(text) <= longestInline && !strings.Contains(text, " ") {
		return text
	}
	return w.Variable(f)
}

// Text returns f as one expression, but for the parts that it would work out twice.
func (w *Writer) Text(f *Feature) string { return w.loops.Replace(w.text(f)) }

// Variable returns a variable that holds f.
func (w *Writer) Variable(f *Feature) string {
	text := w.text(f)
	if plainName.MatchString(text) {
		return text
	}
	if strings.HasPrefix(text, "(") {
		text = text[1 : len(text)-1]
	}
	w.names[f] = w.fresh(f.Name())
	w.Lines = append(w.Lines, w.names[f]+" = "+w.loops.Replace(text))
	return w.names[f]
}

// Name returns a name for f, which others may have too.
func (f *Feature) Name() string {
	name := f.op.name
	if name[0] <= '9' {
		name = "is_" + name
	}
	if !f.IsList && len(f.args) > 0 && f.args[0].IsList {
		return name + "_" + strings.TrimPrefix(f.args[0].Name(), "is_")
	}
	return name
}

// text writes f with its loop variables still open. An argument gets a name where it would be worked out twice.
func (w *Writer) text(f *Feature) string {
	if name, ok := w.names[f]; ok {
		return name
	}
	text := f.op.text
	if len(f.args) > 0 && f.args[0].shortest < f.op.needs {
		text = f.op.guarded
	}
	var filled []string
	for i, arg := range f.args {
		hole := []string{"$1", "$2"}[i]
		if strings.Count(text, hole) > 1 || !arg.IsList || arg.op.isMap() && f.op.isMap() {
			filled = append(filled, hole, w.Variable(arg))
		} else {
			filled = append(filled, hole, w.text(arg))
		}
	}
	return letterCount.ReplaceAllString(strings.NewReplacer(filled...).Replace(text), "$2.count($1)")
}

package inner

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

// A posing is a problem file that reads a state which the file may ask about, and prints its value.
type posing struct {
	*subject
	lines     []string
	fields    []string
	arguments []string // for each field, its value in terms of the subject's names

	numbers []quantity // the fields that are integers
	ranges  []interval
}

// pose writes the subject as a problem file. It gives nil where no readers describe the state.
func (s *subject) pose() *posing {
	p := &posing{subject: s}
	values := make([]string, len(s.forms))
	for i := range values {
		item := (i + len(s.params)) % len(values) // the inputs come first, as an argument may depend on them
		value, ok := p.read(item)
		if values[item] = value; !ok {
			return nil
		}
	}
	if len(p.fields) == 0 || len(p.numbers) > mostNumbers+len(p.fields)-len(p.numbers) {
		return nil
	}
	for _, relation := range relations(p.numbers, p.ranges, s.asked) {
		p.add("require(%s)", relation)
	}
	for i, name := range s.inputs {
		if value := values[len(s.params)+i]; value != name {
			p.add("%s = %s", name, value)
		}
	}
	if s.misere() {
		p.add("misere = True")
	}
	for _, stmt := range s.file.Tree.Stmts {
		if s.needs(stmt) {
			p.add("%s", s.file.Of(stmt))
		}
	}
	asking := call(s.question(), values[:len(s.params)])
	switch {
	case s.result.kind == record:
		asking = "*" + asking
	case s.result.kind == choice:
		asking = s.result.encode("result")[0]
		p.add("result = %s", call(s.question(), values[:len(s.params)]))
	}
	p.add("print(%s)", asking)
	return p
}

func (p *posing) add(format string, args ...any) {
	p.lines = append(p.lines, fmt.Sprintf(format, args...))
}

// needs reports whether a statement goes to define the subject.
func (s *subject) needs(stmt syntax.Stmt) bool {
	if name := code.Cached(stmt); name != "" {
		stmt = s.file.Definition(name)
	}
	return stmt == syntax.Stmt(s.def) || slices.Contains(s.constants, stmt) || slices.Contains(s.derived, stmt)
}

// question returns the one question whose answer settles all that the file asks.
func (s *subject) question() string {
	switch {
	case !s.isGame():
		return s.def.Name.Name
	case s.adds():
		return "grundy"
	case s.asks("outcome"):
		return "outcome"
	}
	return "wins"
}

func (p *posing) field(name, argument, reader string, args ...any) string {
	p.fields, p.arguments = append(p.fields, name), append(p.arguments, argument)
	p.add("%s = %s", name, fmt.Sprintf(reader, args...))
	return name
}

// number returns an expression for a quantity, with a reader unless it is a constant or follows from another.
func (p *posing) number(q quantity, argument string) string {
	if value := p.follows(q, p.numbers); value != q.name {
		return strings.TrimSuffix(value, " + 0")
	}
	extent := p.rangeOf(q, asked)
	p.numbers, p.ranges = append(p.numbers, q), append(p.ranges, extent)
	return p.field(q.name, argument, "read_int(%d, %d)", extent.low, extent.high)
}

// length reads the length of a list, or of its first item. It takes the name of an input that is always the same.
func (p *posing) length(item, depth int) string {
	name := p.names()[item]
	q := quantity{name: code.Fresh([]string{"len_", "width_"}[depth]+name, p.file.Text), of: func(state starlark.Tuple) int64 {
		return append(lengths(item, depth)(state), 0)[0]
	}}
	return p.number(q, "len("+name+strings.Repeat("[0]", depth)+")")
}

// read adds the readers of one item of the state, and returns its value.
func (p *posing) read(item int) (value string, ok bool) {
	f, name := p.forms[item], p.names()[item]
	if value, fixed := p.fixed(item); fixed {
		return value, true
	}
	if f.flat() {
		var numbers []string
		for i, q := range p.quantities(item) {
			if !f.plain() && q.name == name {
				q.name = code.Fresh(name+"_index", p.file.Text)
			}
			numbers = append(numbers, p.number(q, f.encode(name)[i]))
		}
		return f.decode(numbers), true
	}
	if !f.isSequence() || p.extent(lengths(item, 0), asked).high > longestList {
		return "", false
	}
	switch of := f.of[0]; {
	case f.kind == word:
		p.field(name, name, "read_word(%s, %s)", p.letters(of), p.length(item, 0))
	case of.plain():
		sizes := p.extent(integers(item, 1), asked)
		p.field(name, name, "read_ints(%s, %d, %d, sorted = %s, distinct = %s)", p.length(item, 0), sizes.low, sizes.high,
			starlark.Bool(isSorted(item, p.asked)), starlark.Bool(isDistinct(item, p.asked)))
	case of.kind == word && p.rectangular(item):
		p.field(name, name, "read_words(%s, %s, %s)", p.length(item, 0), p.letters(of.of[0]), p.length(item, 1))
	case of.kind == list && of.of[0].plain() && p.rectangular(item):
		sizes := p.extent(integers(item, 2), asked)
		p.field(name, name, "read_matrix(%s, %s, %d, %d)", p.length(item, 0), p.length(item, 1), sizes.low, sizes.high)
	case of.kind == record && all(of.of, (*form).plain) && !p.readsGraph():
		p.field(name, name, "read_rows(%s, %s)", p.length(item, 0), p.columns(item))
	default:
		return "", false
	}
	return name, true
}

// fixed writes the value of an item that is the same wherever the file asks.
func (s *subject) fixed(item int) (string, bool) {
	value := s.asked[0][item].String()
	return value, all(s.asked, func(state starlark.Tuple) bool { return state[item].String() == value })
}

func (s *subject) readsGraph() bool {
	return code.Mentions(s.file.Tree, func(name string) bool {
		return name == "read_tree" || name == "read_parents" || name == "read_graph"
	})
}

// letters writes an alphabet for a reader, with any hyphen last.
func (p *posing) letters(f *form) string {
	letters := strings.Join(mapped(f.choices, problem.Word), "")
	if strings.Contains(letters, "-") {
		letters = strings.ReplaceAll(letters, "-", "") + "-"
	}
	return starlark.String(letters).String()
}

// columns writes those of a list of rows.
func (p *posing) columns(item int) string {
	var texts []string
	for i := range p.forms[item].of[0].of {
		sizes := p.extent(func(state starlark.Tuple) []int64 { return mapped(column(within(state, item, 1), i), problem.Clamp) }, asked)
		texts = append(texts, fmt.Sprintf("(%d, %d)", sizes.low, sizes.high))
	}
	if all(p.asked, func(state starlark.Tuple) bool { return isSorted(0, mapped(within(state, item, 1), alone)) }) {
		texts = append(texts, "sorted = True")
	}
	if isDistinct(item, p.asked) {
		texts = append(texts, "distinct = True")
	}
	return strings.Join(texts, ", ")
}

func alone(v starlark.Value) starlark.Tuple { return starlark.Tuple{v} }

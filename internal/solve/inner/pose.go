package inner

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

// A posing is a posed problem that reads a state of the subject.
type posing struct {
	*subject
	*posed
	which  func(*run) []starlark.Tuple // the states that it must cover
	states []starlark.Tuple
	values []string // for each item of the state, its value in terms of the fields

	numbers []quantity // the fields that are integers
	ranges  []interval
}

// byState poses the value of any state that the file may ask about. It gives nil where no readers describe those.
func (s *subject) byState() *posed {
	p := s.readers(asked)
	if p == nil {
		return nil
	}
	p.add("%s", s.printing(p.values[:len(s.params)]))
	p.told = story.Say("below, it is a problem that reads %s and ends in %s", strings.Join(p.fields, ", "), p.lines[len(p.lines)-1])
	p.use = func(_ *draft.Printer, function string) calls { return s.answeredBy(call(function, p.arguments)) }
	return p.posed
}

// readers begins a problem with the readers of a state, and the definition of the subject; or gives nil.
func (s *subject) readers(which func(*run) []starlark.Tuple) *posing {
	p := &posing{subject: s, posed: &posed{}, which: which, states: flatMap(s.runs, which), values: make([]string, len(s.forms))}
	for _, item := range s.inputsFirst() {
		value, ok := p.read(item)
		p.values[item] = value
		if !ok {
			return nil
		}
	}
	if len(p.fields) == 0 || len(p.numbers) > mostNumbers {
		return nil
	}
	for _, relation := range relations(p.numbers, p.ranges, s.seen) {
		p.add("require(%s)", relation)
	}
	for i, name := range s.inputs {
		if value := p.values[len(s.params)+i]; value != name {
			p.add("%s = %s", name, value)
		}
	}
	p.lines = append(p.lines, s.definition(func(syntax.Stmt) bool { return false })...)
	return p
}

func (p *posing) field(name, argument, reader string, args ...any) string {
	p.fields, p.arguments = append(p.fields, name), append(p.arguments, argument)
	p.add("%s = %s", name, fmt.Sprintf(reader, args...))
	return name
}

// number returns an expression for a quantity, with a reader unless it is a constant or follows from another.
func (p *posing) number(q quantity, argument string) string {
	if value := q.follows(p.numbers, p.states); value != q.name {
		return value
	}
	extent := p.rangeOf(q, p.which)
	p.numbers, p.ranges = append(p.numbers, q), append(p.ranges, extent)
	return p.field(q.name, argument, "read_int(%d, %d)", extent.low, extent.high)
}

func (p *posing) length(item, depth int) string { return p.number(p.lengthOf(item, depth)) }

// read adds the readers of one item of the state, and returns its value.
func (p *posing) read(item int) (value string, ok bool) {
	f, name := p.forms[item], p.names()[item]
	if value, fixed := p.fixed(item, p.states); fixed {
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
	if !f.isSequence() || p.extent(lengths(item, 0), p.which).high > longestList {
		return "", false
	}
	switch of := f.of[0]; {
	case f.kind == word:
		p.field(name, name, "read_word(%s, %s)", p.letters(of), p.length(item, 0))
	case of.plain():
		sizes := p.extent(integers(item, 1), p.which)
		p.field(name, name, "read_ints(%s, %d, %d, sorted = %s, distinct = %s)", p.length(item, 0), sizes.low, sizes.high,
			starlark.Bool(isSorted(item, p.states)), starlark.Bool(isDistinct(item, p.states)))
	case of.kind == word && sameLengths(item, p.states):
		p.field(name, name, "read_words(%s, %s, %s)", p.length(item, 0), p.letters(of.of[0]), p.length(item, 1))
	case of.kind == list && of.of[0].plain() && sameLengths(item, p.states):
		sizes := p.extent(integers(item, 2), p.which)
		p.field(name, name, "read_matrix(%s, %s, %d, %d)", p.length(item, 0), p.length(item, 1), sizes.low, sizes.high)
	case of.kind == record && all(of.of, (*form).plain) && !p.readsGraph():
		p.field(name, name, "read_rows(%s, %s)", p.length(item, 0), p.columns(item))
	default:
		return "", false
	}
	return name, true
}

// fixed writes the value of an item that is the same in all of some states.
func (s *subject) fixed(item int, states []starlark.Tuple) (string, bool) {
	value := states[0][item].String()
	return value, all(states, func(state starlark.Tuple) bool { return state[item].String() == value })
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
		cells := func(state starlark.Tuple) []int64 { return mapped(column(within(state, item, 1), i), problem.Clamp) }
		sizes := p.extent(cells, p.which)
		texts = append(texts, fmt.Sprintf("(%d, %d)", sizes.low, sizes.high))
	}
	if all(p.states, func(state starlark.Tuple) bool { return isSorted(0, mapped(within(state, item, 1), alone)) }) {
		texts = append(texts, "sorted = True")
	}
	if isDistinct(item, p.states) {
		texts = append(texts, "distinct = True")
	}
	return strings.Join(texts, ", ")
}

func alone(v starlark.Value) starlark.Tuple { return starlark.Tuple{v} }

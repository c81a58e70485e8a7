package inner

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

// shapeNames are the built-ins with which a rule file declares its positions.
var shapeNames = []string{"numbers", "piles", "row", "grid"}

// A sketch is a rule file that plays the subject's game.
type sketch struct {
	position string
	names    []string // of a position's parts, as valid and start take them
	valid    []string // conditions on those
	start    []string // the first state in terms of those; nil where a position is a state
	params   []string // of moves
	values   []string // for each item of the subject's state, its value in terms of the params

	// encode turns the items of one of the subject's states into a state of the rule file.
	encode func(items []string) string
	// arguments gives the variables of a law, in terms of the subject's names.
	arguments []string
	shortest  int64 // of a list. The empty one is no position, so only the check of the whole draft speaks for it
}

// sketches returns the rule files that can stand for the subject's game.
func (s *subject) sketches() []sketch {
	if all(s.forms, (*form).flat) {
		return s.asNumbers()
	}
	for _, as := range []func() (sketch, bool){s.asGrid, s.asRow, s.asPiles} {
		if k, ok := as(); ok {
			return []sketch{k}
		}
	}
	return nil
}

// rules writes the rule file.
func (s *subject) rules(k sketch) string {
	lines := append(s.texts(s.constants), "position = "+k.position)
	if s.misere() {
		lines = append(lines, "misere = True")
	}
	if len(k.valid) > 0 {
		lines = append(lines, define("valid", k.names, strings.Join(k.valid, " and ")))
	}
	if k.start != nil {
		lines = append(lines, define("start", k.names, code.Tuple(k.start)))
	}
	var prologue []string
	for i, name := range s.names() {
		if k.values[i] != name && (i < len(s.params) || k.values[i] != "") {
			prologue = append(prologue, name+" = "+k.values[i])
		}
	}
	moves := s.carried("moves", k.params, slices.Concat(prologue, s.texts(s.derived)),
		func(state string) string { return k.encode(s.items(state)) })
	text, _ := code.Settle(strings.Join(append(lines, moves), "\n"), code.Tidy) // a fault shows when it is loaded
	return text
}

func (s *subject) texts(stmts []syntax.Stmt) []string {
	return mapped(stmts, func(stmt syntax.Stmt) string { return s.file.Of(stmt) })
}

// carried writes moves with other parameters, some statements before its own, and each state that it returns changed.
func (s *subject) carried(name string, params, prologue []string, change func(state string) string) string {
	c := carrier{File: s.file, def: s.def, adds: !s.misere(), state: change}
	return fmt.Sprintf("def %s(%s):\n%s\n%s\n", name, strings.Join(params, ", "),
		code.Indented(s.file.Indent(s.def.Body[0]), prologue...), c.body())
}

func define(name string, params []string, result string) string {
	return fmt.Sprintf("def %s(%s):\n    return %s", name, strings.Join(params, ", "), result)
}

// items returns expressions for the items of the state that an expression names.
func (s *subject) items(state string) []string {
	if len(s.params) == 1 {
		return slices.Concat([]string{state}, s.inputs)
	}
	return slices.Concat(code.Items(state, len(s.params)), s.inputs)
}

// asNumbers sketches a game whose state is a few numbers. Where the file asks only about some of its states, such
// as those with the first player to move, a second sketch has just those for its positions.
func (s *subject) asNumbers() (sketches []sketch) {
	var list []quantity
	var k sketch
	for item, f := range s.forms {
		list = append(list, s.quantities(item)...)
		k.values = append(k.values, f.decode(f.names(s.names()[item])))
	}
	numbers := func(items []string) (texts []string) {
		for item, f := range s.forms {
			texts = append(texts, f.encode(items[item])...)
		}
		return texts
	}
	k.params, k.arguments = namesOf(list), numbers(s.names())
	k.encode = func(items []string) string {
		if texts := numbers(items); len(texts) > 1 {
			return code.Tuple(texts)
		}
		return numbers(items)[0]
	}
	opening := k
	var free []quantity
	opening.arguments = nil
	for i, q := range list {
		value := s.follows(q, free)
		if value == q.name {
			free, opening.arguments = append(free, q), append(opening.arguments, k.arguments[i])
		}
		opening.start = append(opening.start, value)
	}
	if len(list) <= mostNumbers {
		sketches = append(sketches, s.declared(k, list, func(q quantity) interval {
			if slices.Contains(namesOf(free), q.name) {
				return s.rangeOf(q, asked)
			}
			return s.rangeOf(q, seen)
		}))
	}
	if len(free) > 0 && len(free) < len(list) && len(free) <= mostNumbers {
		sketches = append(sketches, s.declared(opening, free, func(q quantity) interval { return s.rangeOf(q, asked) }))
	}
	return sketches
}

func namesOf(list []quantity) []string {
	return mapped(list, func(q quantity) string { return q.name })
}

// follows writes a quantity as a constant or in terms of another, if it is that wherever the file asks.
func (s *subject) follows(q quantity, others []quantity) string {
	zero := quantity{of: func(starlark.Tuple) int64 { return 0 }}
	if value, fixed := offset(q, zero, s.asked); fixed {
		return strconv.FormatInt(value, 10)
	}
	for _, other := range others {
		if gap, fixed := offset(q, other, s.asked); fixed {
			return fmt.Sprintf("%s + %d", other.name, gap)
		}
	}
	return q.name
}

// declared gives a sketch positions of some numbers, with the relations that hold among them throughout play.
func (s *subject) declared(k sketch, list []quantity, extent func(quantity) interval) sketch {
	ranges := mapped(list, extent)
	k.names, k.valid = namesOf(list), relations(list, ranges, s.seen)
	k.position = fmt.Sprintf("numbers(%s, min = %s, max = %s)", strings.Join(mapped(k.names, strconv.Quote), ", "),
		code.Tuple(mapped(ranges, func(a interval) string { return fmt.Sprint(a.low) })),
		code.Tuple(mapped(ranges, func(a interval) string { return fmt.Sprint(a.high) })))
	return k
}

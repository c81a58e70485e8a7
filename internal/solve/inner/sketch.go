package inner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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
	flips    string   // the function that stands in place of moves, if any
	params   []string // of moves
	values   []string // for each item of the subject's state, its value in terms of the params

	// encode turns the items of one of the subject's states into a state of the rule file.
	encode func(items []string) string
	// arguments gives the variables of a law, in terms of the subject's names.
	arguments []string
	shortest  int64 // of a list. The empty one is no position, so only the check of the whole draft speaks for it
}

// sketches returns the rule files that can stand for the subject's game.
func (s *subject) sketches() (list []sketch) {
	if k, ok := s.asNumbers(); ok {
		list = append(list, k)
	}
	if k, ok := s.asOpening(); ok {
		return append(list, k)
	}
	for _, as := range []func() (sketch, bool){s.asList, s.asOpeningList} {
		if k, ok := as(); ok {
			return []sketch{k}
		}
	}
	return list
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
		if k.values[i] != name {
			prologue = append(prologue, name+" = "+k.values[i])
		}
	}
	moves := s.carried("moves", k.params, slices.Concat(prologue, s.texts(s.derived)),
		func(state string) string { return k.encode(s.items(state)) })
	text, _ := code.Settle(strings.Join(append(lines, cmp.Or(k.flips, moves)), "\n"), code.Tidy) // a fault shows when it is loaded
	return text
}

func (s *subject) texts(stmts []syntax.Stmt) []string {
	return mapped(stmts, func(stmt syntax.Stmt) string { return s.file.Of(stmt) })
}

// carried writes moves with other parameters, some statements before its own, and each state that it returns changed.
func (s *subject) carried(name string, params, prologue []string, change func(state string) string) string {
	return fmt.Sprintf("def %s:\n%s\n", call(name, params), s.after(prologue, s.carrier(change).body()))
}

func (s *subject) carrier(change func(state string) string) carrier {
	return carrier{File: s.file, def: s.def, adds: !s.misere(), state: change}
}

// after puts some statements before a body that is indented like the subject's.
func (s *subject) after(prologue []string, body string) string {
	if len(prologue) == 0 {
		return body
	}
	return code.Indented(s.file.Indent(s.def.Body[0]), prologue...) + "\n" + body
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

// stateOf returns the one expression for the state that the arguments of a question name.
func (s *subject) stateOf(args []string) string {
	items, starred := strings.CutPrefix(args[0], "*")
	switch {
	case len(args) > 1:
		return code.Tuple(args)
	case starred && len(s.params) == 1:
		return code.Items(items, 1)[0]
	}
	return items
}

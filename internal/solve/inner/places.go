package inner

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

// byPlaces poses a subject that is asked about the vertices of a graph, or the places of a list, that it reads.
// The problem reads that much of the input, and prints the value of each. It gives nil for other subjects.
func (s *subject) byPlaces() *posed {
	args, place := make([]string, len(s.params)), -1
	for item := range s.params {
		value, fixed := s.fixed(item, s.asked)
		args[item] = value
		if !fixed && (place >= 0 || !s.forms[item].plain()) {
			return nil
		} else if !fixed {
			place = item
		}
	}
	if place < 0 || s.askedOnce() && !s.adds() || all(s.forms[len(s.params):], (*form).flat) {
		return nil
	}
	needed := s.file.Sources(s.inputs, func(string) bool { return false })
	p := &posed{listed: true}
	for _, stmt := range needed {
		if name := code.Defined(stmt); name != "" && opens(stmt) {
			p.fields = append(p.fields, name)
		}
	}
	first := s.quantities(place)[0].extremes(s.asked).low
	count := slices.IndexFunc(p.fields, func(name string) bool { return s.countsPlaces(name, place, first) })
	if count < 0 {
		return nil
	}
	p.lines = s.definition(func(stmt syntax.Stmt) bool {
		promised := s.file.Sources(code.Reads(stmt), func(name string) bool { return slices.Contains(p.fields, name) })
		isPromise := code.Mentions(stmt, func(name string) bool { return name == "require" })
		return slices.Contains(needed, stmt) || isPromise && !slices.ContainsFunc(promised, opens)
	})
	name := code.Fresh("at", s.file.Text)
	args[place] = name
	p.add("for %s in range(%d, %s + %[2]d):\n    %[4]s", name, first, p.fields[count], s.printing(args))
	p.told = story.Say("below, it is a problem that prints %s for each %s", s.question(), s.params[place])
	p.use = func(printer *draft.Printer, function string) calls {
		values := printer.Fresh("values")
		c := s.answeredBy(fmt.Sprintf("%s[%s - %d]", values, s.params[place], first))
		c.setUp = values + " = " + call(function, p.fields)
		return c
	}
	return p
}

// countsPlaces reports whether an input is the count of the values, from first on, that an argument ranges over.
func (s *subject) countsPlaces(name string, item int, first int64) bool {
	reached := 0
	for _, r := range s.runs {
		count, ok := r.globals[name].(starlark.Int)
		last := s.quantities(item)[0].extremes(r.asked).high
		if !ok || last-first >= problem.Clamp(count) {
			return false
		}
		if last-first == problem.Clamp(count)-1 {
			reached++
		}
	}
	return reached > 0 && first >= 0 && first <= 1
}

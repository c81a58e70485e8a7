package script

import (
	"maps"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/dialect"
)

// A role is what a top-level statement is for.
type role int8

const (
	plain      role = iota
	readsField      // NAME = read_…(…)
	readsCases      // read_cases(…)
	promises        // require(…) or limit_total(…)
)

// An outline is what a file's top level is made of. Its slices have an entry for each statement.
type outline struct {
	roles      []role
	effects    []effects
	builds     []bool // Build runs it
	promiseAt  []int  // the statements that are promises
	casesAt    int    // the statement of read_cases, or -1
	lineStarts []int
}

func roleOf(name string) role {
	switch _, isReader := readers[name]; {
	case isReader:
		return readsField
	case name == "read_cases":
		return readsCases
	case name == "require" || name == "limit_total":
		return promises
	}
	return plain
}

// topCall returns the call that a statement consists of, and the name that takes its result. Either may be nil.
func topCall(stmt syntax.Stmt) (call *syntax.CallExpr, target *syntax.Ident) {
	switch stmt := stmt.(type) {
	case *syntax.ExprStmt:
		call, _ = stmt.X.(*syntax.CallExpr)
	case *syntax.AssignStmt:
		if target, _ = stmt.LHS.(*syntax.Ident); target != nil && stmt.Op == syntax.EQ {
			call, _ = stmt.RHS.(*syntax.CallExpr)
		}
	}
	return call, target
}

func (s *source) findLines() {
	s.lineStarts = []int{0}
	for line := range strings.Lines(s.Text) {
		s.lineStarts = append(s.lineStarts, s.lineStarts[len(s.lineStarts)-1]+len(line))
	}
}

func (s *source) findOutline() error {
	s.roles, s.effects, s.casesAt = make([]role, len(s.Tree.Stmts)), statementEffects(s.Tree.Stmts), -1
	placed := map[syntax.Node]bool{}
	for i, stmt := range s.Tree.Stmts {
		call, target := topCall(stmt)
		if call == nil {
			continue
		}
		switch role := roleOf(dialect.BuiltinCalled(call)); {
		case role == readsCases && s.casesAt >= 0:
			return s.Errorf(lineOf(stmt), "read_cases is called twice; a file has one loop over cases")
		case role == readsCases:
			s.casesAt, s.roles[i], placed[call.Fn] = i, role, true
		case role == readsField && target != nil, role == promises && target == nil:
			s.roles[i], placed[call.Fn] = role, true
		}
	}
	if err := s.checkPlaces(placed); err != nil {
		return err
	}
	s.findFields()
	if len(s.spec.Fields) == 0 {
		return s.Errorf(0, "the file reads nothing; write n = read_int(1, 100), or another reader")
	}
	s.findBuilding()
	return nil
}

// checkPlaces refuses a reader or a promise that does not stand alone at the top level.
func (s *source) checkPlaces(placed map[syntax.Node]bool) (err error) {
	for i, stmt := range s.Tree.Stmts {
		syntax.Walk(stmt, func(node syntax.Node) bool {
			id, ok := node.(*syntax.Ident)
			switch {
			case err != nil || !ok || !dialect.IsBuiltin(id) || placed[id]:
			case roleOf(id.Name) == readsField:
				err = s.Errorf(lineOf(id), "a reader stands alone at the top level, outside any def, if or loop; "+
					"write NAME = %s(…) on a line of its own, and read_ints or read_rows for many values", id.Name)
			case roleOf(id.Name) != plain:
				err = s.Errorf(lineOf(id), "%s(…) stands alone at the top level, outside any def, if or loop", id.Name)
			case id.Name == "print" && i < s.casesAt && !isDef(stmt):
				err = s.Errorf(lineOf(id), "nothing may be printed before read_cases; move this line below it")
			}
			return err == nil
		})
	}
	return err
}

// findFields fills in the fields and the totals of the spec.
func (s *source) findFields() {
	sources := map[string][]int{} // the fields from which each name's value is made
	fieldOf := map[string]int{}   // the names that are just a field
	for i, stmt := range s.Tree.Stmts {
		var uses []int
		for name := range s.effects[i].reads {
			uses = append(uses, sources[name]...)
		}
		slices.Sort(uses)
		uses = slices.Compact(uses)
		for _, written := range []nameSet{s.effects[i].binds, s.effects[i].changes} {
			for name := range written {
				sources[name] = append(sources[name], uses...)
				delete(fieldOf, name)
			}
		}
		call, target := topCall(stmt)
		switch s.roles[i] {
		case readsCases:
			s.findCases(i, call, target, fieldOf)
		case promises:
			s.promiseAt = append(s.promiseAt, i)
			if dialect.BuiltinCalled(call) == "limit_total" && len(call.Args) > 0 {
				s.spec.Totals = append(s.spec.Totals, problem.Total{Text: s.Excerpt(call.Args[0]), Line: lineOf(stmt)})
			}
		case readsField:
			field, reader := problem.Field{Name: target.Name, Line: lineOf(stmt), Uses: uses}, readers[dialect.BuiltinCalled(call)]
			for _, param := range reader.lengths {
				field.Lengths = append(field.Lengths, fieldNamed(argument(call, reader.params, param), fieldOf))
			}
			if argument(call, reader.params, "total") != nil {
				text := map[bool]string{false: target.Name, true: "len(" + target.Name + ")"}[reader.lengths != nil]
				s.spec.Totals = append(s.spec.Totals, problem.Total{Text: text, Line: field.Line})
			}
			fieldOf[target.Name], sources[target.Name] = len(s.spec.Fields), []int{len(s.spec.Fields)}
			s.spec.Fields = append(s.spec.Fields, field)
		}
	}
}

// findCases fills in what the text alone says of the cases.
func (s *source) findCases(at int, call *syntax.CallExpr, number *syntax.Ident, fieldOf map[string]int) {
	cases := &s.spec.Cases
	cases.Shared = len(s.spec.Fields)
	cases.Count = fieldNamed(argument(call, []string{"max", "until", "count"}, "count"), fieldOf)
	before := nameSet{}
	for _, e := range s.effects[:at] {
		maps.Copy(before, e.binds)
	}
	for _, e := range s.effects[at+1:] {
		cases.Named = cases.Named || number != nil && e.reads[number.Name]
		cases.Linked = cases.Linked || before.meets(e.changes)
		for name := range e.binds {
			cases.Linked = cases.Linked || before[name] && e.reads[name] && !s.defines(name)
			delete(before, name)
		}
	}
}

func (s *source) defines(name string) bool {
	return slices.ContainsFunc(s.Tree.Stmts, func(stmt syntax.Stmt) bool {
		def, ok := stmt.(*syntax.DefStmt)
		return ok && def.Name.Name == name
	})
}

// findBuilding slices the file backward from its readers and promises.
func (s *source) findBuilding() {
	s.builds = make([]bool, len(s.roles))
	needed := nameSet{}
	for i, e := range slices.Backward(s.effects) {
		if s.roles[i] != plain || needed.meets(e.binds) || needed.meets(e.changes) {
			s.builds[i] = true
			maps.Copy(needed, e.reads)
		}
	}
}

// argument returns what a call passes for one of the function's parameters, or nil.
func argument(call *syntax.CallExpr, params []string, name string) syntax.Expr {
	for i, arg := range call.Args {
		if keyword, ok := arg.(*syntax.BinaryExpr); ok && keyword.Op == syntax.EQ {
			if keyword.X.(*syntax.Ident).Name == name {
				return keyword.Y
			}
		} else if i < len(params) && params[i] == name {
			return arg
		}
	}
	return nil
}

// fieldNamed returns the field whose name e is, or -1.
func fieldNamed(e syntax.Expr, fieldOf map[string]int) int {
	if id, ok := e.(*syntax.Ident); ok {
		if field, ok := fieldOf[id.Name]; ok {
			return field
		}
	}
	return -1
}

func isDef(stmt syntax.Stmt) bool {
	_, ok := stmt.(*syntax.DefStmt)
	return ok
}

func lineOf(node syntax.Node) int { return int(syntax.Start(node).Line) }

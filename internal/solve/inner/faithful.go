package inner

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

// isFaithful reports whether the text of the file shows that the sketch plays its game, on any input. The sketch
// was written for what the file was seen to do, and a proof must not rest on that.
func (r *ruled) isFaithful() bool {
	adds := func(stmt syntax.Stmt) bool {
		return stmt != r.def && code.Mentions(stmt, func(name string) bool { return name == "grundy" || name == "split" })
	}
	if !r.adds() && slices.ContainsFunc(r.file.Tree.Stmts, adds) || r.hidesInput() || !r.needsAreSettled() {
		return false
	} else if r.game.Spec().Shape.Kind == game.Numbers {
		return all(r.forms, (*form).flat) && r.everyState(r.keepsForms)
	}
	// Any other input is a length of the list, which only a move that turns coins is sure to keep.
	coins := r.forms[0]
	for coins.isSequence() {
		coins = coins.of[0]
	}
	return r.start == nil && (len(r.inputs) == 0 || r.flips != "") && !coins.isTruth()
}

// everyState reports whether something holds of the text of each state that moves makes.
func (s *subject) everyState(holds func(state string) bool) bool {
	always := true
	s.carrier(func(state string) string { always = always && holds(state); return state }).body()
	return always
}

func (s *subject) sortsMoves() bool {
	return s.everyState(func(state string) bool {
		_, e := code.Expression(state)
		if _, args := code.Call(e, "tuple"); len(args) == 1 {
			e = args[0]
		}
		_, args := code.Call(e, "sorted")
		return len(args) == 1 && len(s.file.Writes("sorted")) == 0
	})
}

func (s *subject) keepsForms(state string) bool {
	for item, text := range s.items(state)[:len(s.params)] {
		if !s.hasForm(text, s.forms[item]) {
			return false
		}
	}
	return true
}

// hasForm reports whether encode gives the value of an expression numbers of its own, or else fails.
func (s *subject) hasForm(text string, f *form) bool {
	file, e := code.Expression(text)
	e = code.Bare(e)
	if param := slices.Index(s.params, file.Of(e)); param >= 0 && !s.isHidden(s.def, s.params[param]) {
		return s.forms[param].decode(s.forms[param].names("x")) == f.decode(f.names("x"))
	}
	items, _ := code.Listed(e)
	switch {
	case f.kind == record:
		return slices.EqualFunc(items, f.of, func(item syntax.Expr, f *form) bool { return s.hasForm(file.Of(item), f) })
	case f.isTruth():
		_, negates := code.Unary(e, syntax.NOT)
		binary, ok := e.(*syntax.BinaryExpr)
		return negates || file.Of(e) == "True" || file.Of(e) == "False" || ok && slices.Contains(comparisons, binary.Op)
	}
	return !f.optional || file.Of(e) == "None"
}

var comparisons = []syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE, syntax.IN, syntax.NOT_IN}

// isHidden reports whether a name is bound within a statement, other than as a parameter of the subject.
func (s *subject) isHidden(stmt syntax.Stmt, name string) bool {
	return slices.ContainsFunc(code.All[*syntax.Ident](stmt), func(id *syntax.Ident) bool {
		if id.Name != name || code.Binding(id) == nil || code.Global(id) != "" {
			return false
		}
		return s.file.Written(id) != nil || !slices.ContainsFunc(s.def.Params, func(p syntax.Expr) bool { return code.Same(p, id) })
	})
}

// hidesInput reports whether the name of an input means something else where a state is made or asked about.
func (s *subject) hidesInput() bool {
	return slices.ContainsFunc(s.file.Tree.Stmts, func(stmt syntax.Stmt) bool {
		return (stmt == s.def || code.Mentions(stmt, code.Plays)) && !all(s.inputs, func(name string) bool { return !s.isHidden(stmt, name) })
	})
}

// needsAreSettled reports whether all that moves needs has, at each question, the value that the sketch works out:
// it is made before any is asked, from names that have one value, and the rest of the file cannot change it in place.
func (s *subject) needsAreSettled() bool {
	own, asked := slices.Concat(s.constants, s.derived), false
	needed := flatMap(append(own, s.def), func(stmt syntax.Stmt) []string { return code.Reads(stmt) })
	isExposed := func(name string) bool {
		return slices.Contains(needed, name) && !slices.Contains(s.inputs, name) && !isImmutable(s.runs[0].globals[name])
	}
	for _, stmt := range s.file.Tree.Stmts {
		reached := flatMap(code.Reads(stmt), s.file.Reach)
		switch _, isDef := stmt.(*syntax.DefStmt); {
		case isDef && (!asked || !slices.Contains(own, stmt)):
		case !slices.Contains(own, stmt):
			asks := func(name string) bool {
				return s.file.Function(name) != nil && code.Mentions(s.file.Function(name), code.Plays)
			}
			asked = asked || code.Mentions(stmt, code.Plays) || slices.ContainsFunc(reached, asks)
			if slices.ContainsFunc(reached, isExposed) {
				return false
			}
		case asked, slices.Contains(s.derived, stmt) && !all(reached, func(name string) bool { return s.file.Definition(name) != nil }):
			return false
		}
	}
	return true
}

func isImmutable(v starlark.Value) bool {
	if v == nil {
		return false
	}
	_, err := v.Hash()
	return err == nil
}

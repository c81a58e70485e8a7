package script

import (
	"errors"
	"maps"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/dialect"
)

// The interpreter answers the file in this form, whose names no file can spell:
//
//	n = read_int(1, 9)      →  n = «field»(0)
//	i = read_cases(5); …    →  for i in «cases»(): …
//	k = 2                   →  k = 2; «rebound»("k")    where some function reads k
const (
	fieldName   = "«field»"
	casesName   = "«cases»"
	reboundName = "«rebound»"
)

// An interpretation is the part of a run that only the interpreter needs.
type interpretation struct {
	charged uint64 // the steps that the budget has paid for
	round   int    // counts the cases

	// These last for one case.
	sealed  nameSet // what moves or a cached function has read
	playing *games

	asked func(*games, []game.State) error // if set, ends the run at its first question about a game
}

// interpret runs the file as the rewrites leave it, and keeps that program for the next run.
func (r *run) interpret(kept *compiled, rewrites ...func(*syntax.File)) (err error) {
	if kept.program == nil {
		if kept.program, err = r.Program(rewrites...); err != nil {
			return err
		}
	}
	r.sealed = nameSet{}
	_, err = kept.program.Init(r.meter.Thread, r.Names)
	spent := r.charge()
	switch limit, limited := errors.AsType[*game.LimitError](err); {
	case r.stopped != nil:
		return r.stopped
	case spent != nil:
		return spent
	case limited && r.meter.Err() == nil:
		return r.PlaceLimit(limit, 0, "")
	case err != nil || r.meter.Err() != nil:
		return r.ExplainRun(r.meter, err, 0, "")
	}
	return nil
}

func (r *run) charge() error {
	steps := r.meter.Thread.Steps - r.charged
	r.charged = r.meter.Thread.Steps
	return r.budget.Spend(int64(steps) * builtin.UnitsPerStep)
}

// keepBuilding drops the statements that Build does not need.
func (s *source) keepBuilding(tree *syntax.File) {
	var kept []syntax.Stmt
	for i, stmt := range tree.Stmts {
		if s.builds[i] {
			kept = append(kept, stmt)
		}
	}
	tree.Stmts = kept
}

// keepAnswering rewrites the file for cases that are built already.
func (s *source) keepAnswering(tree *syntax.File) {
	watched := nameSet{"moves": true, "misere": true}
	syntax.Walk(s.Tree, func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.DefStmt, *syntax.LambdaExpr:
			maps.Copy(watched, effectsOf(node).reads)
			return false
		}
		return true
	})
	stmts, fields := tree.Stmts, 0
	tree.Stmts = nil
	block := &tree.Stmts
	for i, stmt := range stmts {
		at := syntax.Start(stmt)
		switch _, target := topCall(stmt); s.roles[i] {
		case readsField:
			stmt.(*syntax.AssignStmt).RHS = hiddenCall(fieldName, at, syntax.INT, int64(fields))
			fields++
			fallthrough
		case plain:
			*block = append(*block, watchBindings([]syntax.Stmt{stmt}, watched)...)
		case readsCases:
			if target == nil {
				target = &syntax.Ident{NamePos: at, Name: "«number»"}
			}
			loop := &syntax.ForStmt{For: at, Vars: target, X: hiddenCall(casesName, at, syntax.INT, int64(0))}
			loop.Body = []syntax.Stmt{&syntax.BranchStmt{Token: syntax.PASS, TokenPos: at}}
			*block, block = append(*block, loop), &loop.Body
		}
	}
}

// watchBindings returns a block of the top level in which each binding of a watched name is reported.
func watchBindings(block []syntax.Stmt, watched nameSet) (out []syntax.Stmt) {
	var reports func(target syntax.Expr) []syntax.Stmt
	reports = func(target syntax.Expr) (stmts []syntax.Stmt) {
		if id, ok := target.(*syntax.Ident); ok && watched[id.Name] {
			return []syntax.Stmt{&syntax.ExprStmt{X: hiddenCall(reboundName, id.NamePos, syntax.STRING, id.Name)}}
		}
		for _, item := range dialect.Unpacked(target) {
			stmts = append(stmts, reports(item)...)
		}
		return stmts
	}
	for _, stmt := range block {
		out = append(out, stmt)
		switch stmt := stmt.(type) {
		case *syntax.AssignStmt:
			out = append(out, reports(stmt.LHS)...)
		case *syntax.DefStmt:
			out = append(out, reports(stmt.Name)...)
		case *syntax.ForStmt:
			stmt.Body = append(reports(stmt.Vars), watchBindings(stmt.Body, watched)...)
		case *syntax.WhileStmt:
			stmt.Body = watchBindings(stmt.Body, watched)
		case *syntax.IfStmt:
			stmt.True, stmt.False = watchBindings(stmt.True, watched), watchBindings(stmt.False, watched)
		}
	}
	return out
}

func hiddenCall(name string, at syntax.Position, token syntax.Token, arg any) *syntax.CallExpr {
	return &syntax.CallExpr{
		Fn: &syntax.Ident{NamePos: at, Name: name}, Lparen: at, Rparen: at,
		Args: []syntax.Expr{&syntax.Literal{Token: token, TokenPos: at, Value: arg}},
	}
}

func runFunctions() map[string]function {
	return map[string]function{
		"wins": ask, "outcome": ask, "grundy": ask, "cache": cache,
		fieldName: func(c call) (starlark.Value, error) { return c.current.Values[problem.Clamp(c.args[0])], nil },
		casesName: func(c call) (starlark.Value, error) { return &caseLoop{run: c.run}, nil },
		reboundName: func(c call) (starlark.Value, error) {
			if name := string(c.args[0].(starlark.String)); c.sealed[name] {
				return nil, builtin.Rebound(name)
			}
			return starlark.None, nil
		},
	}
}

// A caseLoop gives the number of each case in turn.
type caseLoop struct {
	starlark.NoneType
	run   *run
	begun bool
}

func (l *caseLoop) Iterate() starlark.Iterator { return l }
func (l *caseLoop) Done()                      {}

func (l *caseLoop) Next(number *starlark.Value) bool {
	r := l.run
	if l.begun && (r.meter.Err() != nil || r.charge() != nil || !r.advance()) {
		return false
	}
	l.begun, r.sealed, r.playing = true, nameSet{}, nil
	r.round++
	*number = r.caseNumber()
	return true
}

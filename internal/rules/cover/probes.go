package cover

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/dialect"
)

// Each probe takes the number of its site first. No file can spell their names.
//
//	a < b      →  «operate»(7, a, b)        if xs:   →  if «see»(7, xs):
//	min(a, b)  →  «choose»(7, a, b)         xs[:9]   →  «hold»(7, xs)[:«see»(7, 9)]
const operateName, chooseName, holdName, seeName = "«operate»", "«choose»", "«hold»", "«see»"

// Rewrite puts the probes into a fresh tree of the file, before any other change to it.
func (r *Recorder) Rewrite(tree *syntax.File) {
	resolved, sites := expressions(r.file.Tree), map[syntax.Expr][]*site{}
	for i, e := range expressions(tree) {
		sites[e] = r.at[resolved[i]]
	}
	dialect.Replace(tree, func(e syntax.Expr) syntax.Expr {
		// The sites that watch the value as a whole were found first, and must stand outermost.
		for _, s := range slices.Backward(sites[e]) {
			e = s.probe(e)
		}
		return e
	})
}

func expressions(tree *syntax.File) (list []syntax.Expr) {
	syntax.Walk(tree, func(node syntax.Node) bool {
		if e, ok := node.(syntax.Expr); ok {
			list = append(list, e)
		}
		return true
	})
	return list
}

// probe returns e with the probes of the site.
func (s *site) probe(e syntax.Expr) syntax.Expr {
	at := syntax.Start(e)
	call := func(name string, args ...syntax.Expr) syntax.Expr {
		id := &syntax.Literal{Token: syntax.INT, TokenPos: at, Value: int64(s.id)}
		fn := &syntax.Ident{NamePos: at, Name: name}
		return &syntax.CallExpr{Fn: fn, Lparen: at, Rparen: at, Args: append([]syntax.Expr{id}, args...)}
	}
	pair := func(held, seen *syntax.Expr) { *held, *seen = call(holdName, *held), call(seeName, *seen) }
	if s.kind == truth || s.kind == loop || s.kind == figures {
		return call(seeName, e)
	}
	switch e := e.(type) {
	case *syntax.BinaryExpr:
		return call(operateName, e.X, e.Y)
	case *syntax.IndexExpr:
		pair(&e.X, &e.Y)
	case *syntax.SliceExpr:
		pair(&e.X, []*syntax.Expr{&e.Lo, &e.Hi}[s.index])
	case *syntax.CallExpr:
		switch {
		case s.kind == extreme && s.index == 0:
			return call(chooseName, e.Args...)
		case s.kind == every:
			e.Args[0] = call(seeName, e.Args[0])
		case s.kind == lookup:
			pair(&e.Fn.(*syntax.DotExpr).X, &e.Args[0])
		case s.kind == bound:
			_, limit := argumentAt(e, s.index)
			pair(&e.Args[0], limit)
		}
	}
	return e
}

// Probes returns the functions that the rewritten file calls.
func (r *Recorder) Probes() starlark.StringDict {
	probes := starlark.StringDict{}
	for name, probe := range map[string]func(*starlark.Thread, *site, starlark.Tuple) (starlark.Value, error){
		operateName: r.operate, chooseName: r.choose, holdName: r.hold, seeName: r.see,
	} {
		probes[name] = starlark.NewBuiltin(name, func(
			thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple,
		) (starlark.Value, error) {
			id, _ := args[0].(starlark.Int).Int64()
			return probe(thread, r.sites[id], args[1:])
		})
	}
	return probes
}

func (r *Recorder) operate(thread *starlark.Thread, s *site, args starlark.Tuple) (starlark.Value, error) {
	x, y, meter := args[0], args[1], builtin.MeterOf(thread)
	result, err := dialect.Operate(meter, s.op, x, y)
	if err != nil {
		return nil, err
	}
	switch s.op {
	case syntax.IN, syntax.NOT_IN:
		thread.Steps += r.search(s, x, y, bool(result.Truth()) == (s.op == syntax.IN))
	case syntax.SLASHSLASH:
		if a, ok := x.(starlark.Int); ok && a.Sign() < 0 {
			r.visit(s).note(0) // such a quotient rounds away from 0
		} else if gap, ok := difference(x, y); ok {
			r.visit(s).note(gap)
		}
	case syntax.GTGT:
		size, _ := starlark.AsFloat(x)
		places, _ := starlark.AsFloat(y)
		if result.Truth() {
			r.visit(s).note(max(math.Abs(size)-math.Exp2(places), 0))
		} else {
			r.visit(s).note(min(size-math.Exp2(places), -1))
		}
	case syntax.AMP:
		r.seeTruth(s, result)
	case syntax.PERCENT:
		if gap, ok := difference(result, starlark.MakeInt(0)); ok {
			r.visit(s).note(gap)
		}
	default:
		thread.Steps += r.visit(s).compare(x, y)
	}
	return result, nil
}

func (r *Recorder) choose(thread *starlark.Thread, first *site, args starlark.Tuple) (starlark.Value, error) {
	name, rivals := "min", args
	if first.op == syntax.GT {
		name = "max"
	}
	if len(args) == 1 {
		rivals = slices.Collect(starlark.Elements(args[0].(starlark.Iterable)))
	}
	for i, x := range rivals {
		var best starlark.Value
		for j, other := range rivals {
			if j != i && (best == nil || isOrdered(first.op, other, best)) {
				best = other
			}
		}
		r.visit(r.sites[first.id+i]).compare(x, best)
	}
	return starlark.Call(thread, r.file.Names[name], args, nil)
}

func (r *Recorder) hold(_ *starlark.Thread, s *site, args starlark.Tuple) (starlark.Value, error) {
	s.held = args[0]
	return args[0], nil
}

func (r *Recorder) see(thread *starlark.Thread, s *site, args starlark.Tuple) (starlark.Value, error) {
	v := args[0]
	switch s.kind {
	case truth:
		r.seeTruth(s, v)
	case loop:
		return r.seeLoop(s, v), nil
	case bound:
		if limit, ok := difference(v, starlark.MakeInt(0)); ok {
			r.visit(s).note(float64(starlark.Len(s.held)) - math.Abs(limit))
		}
	case lookup:
		if table, ok := s.held.(starlark.Mapping); ok {
			_, found, _ := table.Get(v) // a key that cannot be one fails in the call itself
			thread.Steps += r.search(s, v, table, found)
		} else if table, ok := s.held.(starlark.Indexable); ok {
			thread.Steps += r.seeIndex(s, table, v)
		}
	case figures:
		r.visit(s).note(float64(starlark.Len(v) - 1))
	case every:
		if items, ok := v.(starlark.Iterable); ok {
			var falses float64
			for item := range starlark.Elements(items) {
				if !item.Truth() {
					falses++
				}
			}
			r.visit(s).note(falses)
		}
	}
	return v, nil
}

func (r *Recorder) seeTruth(s *site, v starlark.Value) {
	switch gap, isNumber := difference(v, starlark.MakeInt(0)); {
	case isNumber:
		r.visit(s).note(gap)
	case starlark.Len(v) >= 0:
		r.visit(s).note(float64(starlark.Len(v)))
	default:
		r.visit(s).noteBare(map[starlark.Bool]order{false: equal, true: above}[v.Truth()])
	}
}

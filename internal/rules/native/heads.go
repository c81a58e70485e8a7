package native

import (
	"maps"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// A row is a list within a list, as it was found before a loop: 0 if there is no such item.
type row struct {
	*typed.Expr
	list value
}

// withHeads writes an innermost loop, before which the heads are read of the lists that it indexes and leaves as long.
// Those are variables, and their rows at indexes that the loop does not change.
func (r *routine) withHeads(s *typed.Stmt, does *effects, loop func()) {
	var indexings []*typed.Expr
	innermost := true
	walk(s.Body, func(inner *typed.Stmt) {
		innermost = innermost && inner.Kind != typed.For && inner.Kind != typed.While
	}, func(e *typed.Expr) {
		if e.Op == "index" || e.Op == "store" {
			indexings = append(indexings, e)
		}
	})
	if !innermost {
		loop()
		return
	}
	stays := func(v *typed.Var) bool { return v != s.Var && !does.assigns[v] && !does.declares[v] }
	staysAsLong := func(t typed.Type) bool { return t.Kind == typed.List && !does.resizes[shapeOf(t).name] }
	locals, rows, seen := maps.Clone(r.locals), r.rows, map[*typed.Var]bool{}
	for _, e := range indexings {
		v := e.Args[0].Var
		if e.Args[0].Op != "variable" || !stays(v) || !staysAsLong(v.Type()) {
			continue
		}
		if !seen[v] {
			xs := r.withHead(r.held(v), r.unsure[v], does)
			seen[v], r.locals[v] = true, &local{value: xs, bound: truth(xs.word().Differs(ir.Int(0)))}
		}
		xs := r.held(v)
		if e.Op == "index" && e.Unpacks == 0 && !does.changes[xs.name] && staysAsLong(v.Type().Parts()[0]) && typed.Equal(v.Type(), e.Args[0].As) &&
			r.isSteady(e.Args[1], stays) && r.rowOf(e).shape == nil {
			r.rows = append(r.rows, row{e, r.withHead(r.use("row_or_none", xs, r.expr(e.Args[1])), true, does)})
		}
	}
	loop()
	r.locals, r.rows = locals, rows
}

// withHead returns a list as a new variable, whose head has been read.
func (r *routine) withHead(xs value, mayLack bool, does *effects) value {
	xs = xs.of(r.temp(xs.word())) // which nothing reads after the loop
	fields := []string{"data", "count", "flags"}
	if does.remembers || len(does.enters) > 0 { // a function may freeze it, or go through it
		fields = fields[:2]
	}
	read := func() value { return tuple(each(fields, func(name string) value { return r.read(xs, name) })...) }
	none := func() value { return tuple(slices.Repeat([]value{number(0)}, len(fields))...) }
	head := map[string]value{}
	for i, field := range r.choose(ir.Bool(!mayLack).Or(xs.word().Differs(ir.Int(0))), read, none).items() {
		head[fields[i]] = field
	}
	r.heads[xs.word().Var] = head
	return xs
}

// isSteady reports whether e is a sum or a difference of numbers, and of integers that are bound and stay as they are.
func (r *routine) isSteady(e *typed.Expr, stays func(*typed.Var) bool) bool {
	if e.Made.Kind != typed.Int {
		return false
	} else if e.Op == "+" || e.Op == "-" {
		return r.isSteady(e.Args[0], stays) && r.isSteady(e.Args[1], stays)
	}
	return e.Op == "number" || e.Op == "variable" && stays(e.Var) && !r.unsure[e.Var] && !r.captured[e.Var]
}

// rowOf returns the row that e gives, if that has been found before the loop.
func (r *routine) rowOf(e *typed.Expr) value {
	if i := slices.IndexFunc(r.rows, func(found row) bool { return isWrittenAlike(found.Expr, e) }); i >= 0 {
		return r.rows[i].list
	}
	return value{}
}

func isWrittenAlike(a, b *typed.Expr) bool {
	if len(a.Args) == 0 {
		return isSame(a, b)
	}
	return a.Op == b.Op && a.Unpacks == b.Unpacks && slices.EqualFunc(a.Args, b.Args, isWrittenAlike)
}

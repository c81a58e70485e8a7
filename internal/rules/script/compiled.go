package script

import (
	"cmp"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/closure"
)

// A compiled file is kept from run to run. Where the shared fields are the same again, so is the result of the
// statements before read_cases, and the machine goes on from there.
type compiled struct {
	*closure.Machine
	prelude *builder // what had been read at read_cases; nil if that cannot be used again

	program *starlark.Program // in place of those, for the interpreter
}

// borrow takes the file out of its place, so that a run within this one compiles its own. The result puts it back.
func (r *run) borrow(place *compiled, tree *syntax.File) (c *compiled, giveBack func()) {
	c, *place = new(*place), compiled{}
	if c.Machine == nil {
		c.Machine = closure.New(r.source.File, tree, closure.Options{Memory: r.options.Memory})
	}
	c.Begin(r.budget, r.meter)
	return c, func() { *place = *c }
}

// endPrelude is called at read_cases.
func (r *run) endPrelude(c *compiled, read builder) {
	if !r.spec.Cases.Linked && read.layout == nil {
		c.Save()
		read.made.Values, read.made.Shares = slices.Clone(read.made.Values), slices.Clone(read.made.Shares)
		c.prelude = &read
	}
}

func (c *compiled) restart() {
	c.Clear()
	c.prelude = nil
}

// IsSame reports whether two values are surely equal, without a look at their items.
func IsSame(a, b problem.Value) bool {
	xs, isTuple := a.(starlark.Tuple)
	ys, bothTuples := b.(starlark.Tuple)
	if !isTuple || !bothTuples {
		return isTuple == bothTuples && a == b
	}
	return len(xs) == len(ys) && (len(xs) == 0 || &xs[0] == &ys[0])
}

func (r *run) buildCompiled() error {
	c, giveBack := r.borrow(&r.building, r.Tree)
	defer giveBack()
	first, err := r.resumeBuilding(c)
	for i := first; err == nil && i < len(r.builds); i++ {
		if i == r.casesAt && first == 0 {
			r.endPrelude(c, *r.builder)
			c.NextCase()
		}
		if r.builds[i] {
			err = c.Exec(i)
		}
	}
	return cmp.Or(r.stopped, err, c.Settle())
}

// resumeBuilding asks for the shared fields as long as they are those of the last case. It returns the statement
// from which the run must go on.
func (r *run) resumeBuilding(c *compiled) (statement int, err error) {
	var chosen []problem.Value
	choose, same := r.choose, c.prelude != nil
	for field := 0; same && field < len(c.prelude.types); field++ {
		v, err := choose(field, c.prelude.types[field])
		if err != nil {
			return 0, err
		}
		chosen, same = append(chosen, v), IsSame(v, c.prelude.made.Values[field])
	}
	if same && c.Restore() {
		r.made = problem.Case{Values: chosen, Shares: slices.Clone(c.prelude.made.Shares)}
		r.promised = c.prelude.promised
		return r.casesAt, nil
	}
	c.restart()
	r.choose = func(field int, t problem.Type) (problem.Value, error) {
		if field < len(chosen) {
			return chosen[field], nil
		}
		return choose(field, t)
	}
	return 0, nil
}

func (r *run) answerCompiled() error {
	c, giveBack := r.borrow(&r.answering, r.probed)
	defer giveBack()
	shared := r.current.Values[:r.spec.Cases.Shared]
	if c.prelude == nil || !slices.EqualFunc(shared, c.prelude.made.Values, IsSame) || !c.Restore() {
		c.restart()
		if r.casesAt < 0 {
			return r.answerPart(c, 0, len(r.roles), 0)
		}
		if err := r.answerPart(c, 0, r.casesAt, 0); err != nil {
			return err
		}
		r.endPrelude(c, builder{made: problem.Case{Values: shared}})
	}
	for {
		c.NextCase()
		if err := r.answerPart(c, r.casesAt, len(r.roles), len(shared)); err != nil || !r.advance() {
			return err
		}
	}
}

// answerPart runs some statements, the first reader among which is that of the given field.
func (r *run) answerPart(c *compiled, from, to, field int) (err error) {
	for i := from; err == nil && i < to; i++ {
		switch _, target := topCall(r.Tree.Stmts[i]); {
		case r.roles[i] == plain:
			err = c.Exec(i)
		case r.roles[i] == readsField:
			err = c.Bind(target, r.current.Values[field])
			field++
		case r.roles[i] == readsCases && target != nil:
			err = c.Bind(target, r.caseNumber())
		}
	}
	return cmp.Or(err, c.Settle())
}

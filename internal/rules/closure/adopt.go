package closure

import (
	"context"
	"errors"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/work"
)

// Call does what starlark.Call does on the thread of host, and within its limits. The function must be from the
// machine's file, whose top level the interpreter has run and frozen.
func (m *Machine) Call(
	ctx context.Context, host *builtin.Meter, fn *starlark.Function, args starlark.Tuple,
) (result starlark.Value, err error) {
	if m.adopted == nil {
		if err := m.adoptGlobals(ctx, host, fn.Globals()); err != nil {
			return nil, err
		}
	}
	budget, used := work.New(ctx, host.Left()), host.Thread.Steps
	m.Begin(budget, host)
	defer func() {
		failed := caught(recover())
		_ = m.Settle()           // the host finds out for itself, below
		host.Thread.Steps = used // the budget has counted the interpreter's steps too
		_ = host.Spend(float64(budget.Spent()/builtin.UnitsPerStep + 1))
		err = m.toHostError(failed)
	}()
	var s scope
	m.open(&s)
	result = m.toHost(m.call(m.fromHost(fn), m.fromHost(args).tuple(), nil))
	m.sweep(&s)
	return result, nil
}

// toHostError gives a failure the form in which the interpreter reports one.
func (m *Machine) toHostError(err error) error {
	if err == nil {
		return nil
	}
	if _, limited := errors.AsType[*game.LimitError](err); limited || m.budget.Context().Err() != nil {
		m.host.Stop(err)
	} else if errors.Is(err, work.ErrSpent) {
		m.host.Stop(m.host.OutOfSteps())
	}
	at := syntax.MakePosition(&m.file.Name, int32(m.line), 1)
	return &starlark.EvalError{Msg: err.Error(), CallStack: starlark.CallStack{{Pos: at}}}
}

// adoptGlobals copies the values of the top level. That is done once, and so is no part of any call's steps.
func (m *Machine) adoptGlobals(ctx context.Context, host *builtin.Meter, globals starlark.StringDict) (err error) {
	m.Begin(work.New(ctx, work.Unlimited), host)
	defer func() {
		err = m.toHostError(caught(recover()))
		if err != nil {
			m.adopted = nil
		}
	}()
	m.adopted = map[*starlark.Function]value{}
	b := bridge{Machine: m}
	for name, v := range globals {
		m.named[name].value = b.in(v)
	}
	for i := range m.globals {
		m.freeze(m.globals[i].value)
	}
	return nil
}

// adopt returns the compiled form of one of the interpreter's functions.
func (b *bridge) adopt(from *starlark.Function) value {
	if known, ok := b.adopted[from]; ok {
		return known
	}
	fn := &function{definition: b.definitions[placeOf(from.Position())]}
	b.adopted[from] = boxed(kindFunction, fn)
	orUnbound := func(v starlark.Value) value {
		if v == nil {
			return unbound
		}
		return b.in(v)
	}
	for i := range from.NumParams() - howMany(from.HasVarargs(), from.HasKwargs()) {
		fn.defaults = append(fn.defaults, orUnbound(from.ParamDefault(i)))
	}
	for i := range from.NumFreeVars() {
		_, free := from.FreeVar(i)
		fn.cells = append(fn.cells, boxed(kindInternal, &cell{value: orUnbound(free)}))
	}
	return b.adopted[from]
}

package script

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/dialect"
)

// A cached function of the interpreter remembers its results for one case.
type cached struct {
	starlark.Callable
	run     *run
	results map[string]starlark.Value
	round   int
	frozen  bool
}

// Freeze ends where a nested function leads back to itself.
func (c *cached) Freeze() {
	if !c.frozen {
		c.frozen = true
		dialect.Freeze(c.Callable)
	}
}

func cache(c call) (starlark.Value, error) {
	var fn starlark.Callable
	err := c.unpack("f", &fn)
	return &cached{Callable: fn, run: c.run}, err
}

func (c *cached) CallInternal(
	thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	if len(kwargs) > 0 {
		return nil, builtin.ErrCachedByName
	}
	if c.results == nil || c.round != c.run.round {
		c.results, c.round = map[string]starlark.Value{}, c.run.round
		dialect.Freeze(c.Callable)
		c.run.seal(c.Callable, map[starlark.Value]bool{})
	}
	state, err := c.run.encode(args)
	if err != nil {
		return nil, err
	}
	key := fmt.Sprint(state)
	if result, ok := c.results[key]; ok {
		return result, nil
	}
	result, err := starlark.Call(thread, c.Callable, builtin.DecodeItems(state), nil) // lists arrive as tuples
	if err != nil {
		return nil, err
	}
	dialect.Freeze(result)
	c.results[key] = result
	return result, nil
}

func (r *run) encode(items starlark.Tuple) (s game.State, err error) {
	s = make(game.State, 0, len(items))
	for i := 0; err == nil && i < len(items); i++ {
		s, err = r.meter.AppendItem(s, items[i])
	}
	return s, err
}

// globals returns the values of the top level as they stand.
func (r *run) globals() starlark.StringDict {
	thread := r.meter.Thread
	return thread.DebugFrame(thread.CallStackDepth() - 1).Callable().(*starlark.Function).Globals()
}

// seal freezes the top-level values that v leads to, and keeps their names from being bound again in this case.
func (r *run) seal(v starlark.Value, seen map[starlark.Value]bool) {
	if !dialect.IsNew(v, seen) {
		return
	}
	switch v := v.(type) {
	case *cached:
		r.seal(v.Callable, seen)
	case *starlark.Function:
		r.sealNames(dialect.MentionsOf(builtin.Definition(r.Tree, v)).Globals, seen)
	}
	for _, part := range dialect.Within(v) {
		r.seal(part, seen)
	}
}

func (r *run) sealNames(names []string, seen map[starlark.Value]bool) {
	globals := r.globals()
	for _, name := range names {
		r.sealed[name] = true
		if v := globals[name]; v != nil {
			dialect.Freeze(v)
			r.seal(v, seen)
		}
	}
}

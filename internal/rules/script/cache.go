package script

import (
	"fmt"
	"slices"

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
		c.Callable.Freeze()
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
	result.Freeze()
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

// seal freezes all that a value leads to, and keeps the names on the way from being bound again in this case.
func (r *run) seal(v starlark.Value, seen map[starlark.Value]bool) {
	switch v.(type) {
	case nil:
		return
	case *starlark.Function, *starlark.List, *starlark.Dict: // which may lead to themselves
		if seen[v] {
			return
		}
		seen[v] = true
	}
	v.Freeze()
	var within []starlark.Value
	switch v := v.(type) {
	case *cached:
		within = append(within, v.Callable)
	case *starlark.Function:
		for i := range v.NumFreeVars() {
			_, free := v.FreeVar(i)
			within = append(within, free)
		}
		for i := range v.NumParams() {
			if given := v.ParamDefault(i); given != nil {
				within = append(within, given)
			}
		}
		r.sealNames(dialect.MentionsOf(builtin.Definition(r.Tree, v)).Globals, seen)
	case *starlark.Dict:
		for _, entry := range v.Items() {
			within = append(within, entry)
		}
	case starlark.Tuple, *starlark.List, *starlark.Set:
		within = slices.Collect(starlark.Elements(v.(starlark.Iterable)))
	}
	for _, item := range within {
		r.seal(item, seen)
	}
}

func (r *run) sealNames(names []string, seen map[starlark.Value]bool) {
	globals := r.globals()
	for _, name := range names {
		r.sealed[name] = true
		r.seal(globals[name], seen)
	}
}

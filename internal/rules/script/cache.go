package script

import (
	"errors"
	"slices"
	"unsafe"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
)

// A cached function remembers its results.
type cached struct {
	starlark.Callable
	run    *run
	memory *memory
	round  int // the case for which memory was recalled
}

func cache(c call) (starlark.Value, error) {
	var fn starlark.Callable
	err := c.unpack("f", &fn)
	return &cached{Callable: fn, run: c.run}, err
}

func (c *cached) CallInternal(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if len(kwargs) > 0 {
		return nil, errors.New("a cached function takes its arguments by position; leave out the names")
	}
	if c.memory == nil || c.round != c.run.round {
		c.memory, c.round = c.run.recall(c.Callable), c.run.round
	}
	state, err := c.run.encode(args)
	if err != nil {
		return nil, err
	}
	key := unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(state))), 8*len(state))
	if result, ok := c.memory.results[key]; ok {
		return result, nil
	}
	if slices.Contains(state, builtin.Escape) {
		args = builtin.DecodeItems(state) // lists arrive as tuples
	}
	result, err := starlark.Call(thread, c.Callable, args, nil)
	if err != nil || c.run.meter.Err() != nil {
		return result, err
	}
	if c.memory.results == nil {
		c.memory.results = map[string]starlark.Value{}
	}
	result.Freeze() // later cases get the same value
	c.memory.results[key] = result
	c.memory.entries++
	return result, nil
}

func (r *run) encode(items starlark.Tuple) (s game.State, err error) {
	s = make(game.State, 0, len(items))
	for i := 0; err == nil && i < len(items); i++ {
		s, err = r.meter.AppendItem(s, items[i])
	}
	return s, err
}

// Package builtin holds what the rule language adds to Starlark, for the interpreter and the compiler alike.
//
// Names gives the functions as Starlark sees them: on integers (integers.go, counting.go), on sequences and graphs
// (sequences.go) and on boards (boards.go). Their arithmetic on 64 bits (arithmetic.go) and the walk over connected
// blocks (connected.go) are plain Go, which compiled rules call too. A Meter stops rules that run away (meter.go), and
// state.go turns Starlark values into a game.State and back. booleans.go catches a habit from Python.
// questions.go has what a problem file may ask about its game.
package builtin

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A function is the body of a built-in.
type function func(c call) (starlark.Value, error)

// Names returns the built-ins that rules may use in play.
func Names() starlark.StringDict {
	names := starlark.StringDict{
		"WIN":  Ending(game.EndWin),
		"LOSE": Ending(game.EndLose),
		"DRAW": Ending(game.EndDraw),
	}
	for name, body := range map[string]function{
		"sum": sum, "xor": xor, "pow": pow, "gcd": gcd, "isqrt": isqrt, "popcount": popcount,
		"is_prime": isPrime, "divisors": divisors, "digits": digits, "comb": comb, "factorial": factorial, "lcm": lcm,
		"permutations": permutations, "count": count, "mex": mex, "neighbours": neighbours,
		"replace": replace, "without": without, "subsets": subsets, "product": product, "split": split,
		"flip": flip, "rectangle": rectangle, "connected": connected,
	} {
		names[name] = define(name, body)
	}
	return names
}

func define(name string, body function) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(
		thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
	) (starlark.Value, error) {
		return body(call{MeterOf(thread), name, args, kwargs})
	})
}

// A call is one use of a built-in.
type call struct {
	*Meter
	name   string
	args   starlark.Tuple
	kwargs []starlark.Tuple
}

func (c call) unpack(pairs ...any) error {
	return starlark.UnpackArgs(c.name, c.args, c.kwargs, pairs...)
}

func (c call) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %s", c.name, fmt.Sprintf(format, args...))
}

// items returns a copy of the items of xs, and charges for them.
func (c call) items(xs starlark.Value) (starlark.Tuple, error) {
	items, ok, err := c.Items(xs)
	if err == nil && !ok {
		err = c.errorf("got %s, want a list or a tuple", xs.Type())
	}
	return items, err
}

// An Ending is WIN, LOSE or DRAW.
type Ending game.Ending

func (e Ending) String() string { return [...]string{"", "WIN", "LOSE", "DRAW"}[e] }

// Type implements starlark.Value.
func (Ending) Type() string { return "ending" }

// Freeze implements starlark.Value.
func (Ending) Freeze() {}

// Truth implements starlark.Value.
func (Ending) Truth() starlark.Bool { return true }

// Hash implements starlark.Value.
func (e Ending) Hash() (uint32, error) { return uint32(e), nil }

// A Split is a move after which the game falls apart into independent parts. No part is itself a Split.
type Split struct{ Parts starlark.Tuple }

func split(c call) (starlark.Value, error) {
	if len(c.kwargs) > 0 {
		return nil, c.errorf("unexpected keyword argument %s", c.kwargs[0][0])
	}
	parts := make(starlark.Tuple, 0, len(c.args))
	for _, part := range c.args {
		if inner, ok := part.(*Split); ok {
			parts = append(parts, inner.Parts...)
		} else {
			parts = append(parts, part)
		}
	}
	return &Split{parts}, c.Charge(len(parts))
}

func (s *Split) String() string {
	parts := make([]string, len(s.Parts))
	for i, part := range s.Parts {
		parts[i] = part.String()
	}
	return "split(" + strings.Join(parts, ", ") + ")"
}

// Type implements starlark.Value.
func (*Split) Type() string { return "split" }

// Freeze implements starlark.Value.
func (s *Split) Freeze() { s.Parts.Freeze() }

// Truth implements starlark.Value.
func (*Split) Truth() starlark.Bool { return true }

// Hash implements starlark.Value.
func (s *Split) Hash() (uint32, error) { return s.Parts.Hash() }

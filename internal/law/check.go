package law

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// Variables returns the names that a law of that shape sees, and their types.
func Variables(shape game.Shape) ([]string, []Type) {
	switch shape.Kind {
	case game.Numbers:
		return shape.Names, make([]Type, len(shape.Names))
	case game.Piles:
		return []string{PilesVar}, []Type{List}
	}
	return []string{BoardVar, RowsVar, ColsVar}, []Type{List, Integer, Integer}
}

// Func returns the function of that name, or nil.
func (l *Law) Func(name string) *Func {
	for _, f := range l.Funcs {
		if f.Name == name {
			return f
		}
	}
	return nil
}

// Check reports the first fault in the form of a law, such as one read from a damaged file.
func (l *Law) Check() error {
	if l.Value == nil && l.Lose == nil {
		return errors.New("a law needs a value or a condition for losing")
	}
	if l.Modulus < 0 || l.Modulus > MaxModulus || l.Modulus != 0 && l.Value == nil {
		return fmt.Errorf("a law cannot be taken modulo %d", l.Modulus)
	}
	if slices.Contains(l.Funcs, nil) {
		return errors.New("a law has an empty function")
	}
	for _, f := range l.Funcs {
		if l.Func(f.Name) != f {
			return fmt.Errorf("a law has two functions called %s", f.Name)
		}
		if f.Memo != Afresh && (len(f.Params) == 0 || len(f.Params) > mostKeys) {
			return fmt.Errorf("the function %s of a law keeps its results by %d parameters", f.Name, len(f.Params))
		}
		if err := l.expect(f.Body, Integer, declare(f.Params, make([]Type, len(f.Params)))); err != nil {
			return fmt.Errorf("in the function %s of a law: %w", f.Name, err)
		}
	}
	types := declare(Variables(l.Shape))
	for i, root := range []*Node{l.Value, l.Draw, l.Lose} {
		if root == nil {
			continue
		}
		if err := l.expect(root, []Type{Integer, Truth, Truth}[i], types); err != nil {
			return fmt.Errorf("in a law: %w", err)
		}
	}
	return nil
}

func declare(names []string, types []Type) map[string]Type {
	declared := map[string]Type{}
	for i, name := range names {
		declared[name] = types[i]
	}
	return declared
}

func (l *Law) expect(n *Node, want Type, types map[string]Type) error {
	got, err := l.infer(n, types)
	if err == nil && got != want {
		return fmt.Errorf("%s is %s, where %s belongs", n, got, want)
	}
	return err
}

func (l *Law) infer(n *Node, types map[string]Type) (Type, error) {
	takes, err := l.signature(n)
	if err != nil {
		return 0, err
	}
	switch n.Op {
	case Var:
		if t, ok := types[n.Name]; ok {
			return t, nil
		}
		return 0, fmt.Errorf("there is no variable %s", n.Name)
	case Let:
		bound, err := l.infer(n.Args[0], types)
		if err != nil {
			return 0, err
		}
		types = maps.Clone(types)
		types[n.Name] = bound
		return l.infer(n.Args[1], types)
	case If:
		t, err := l.infer(n.Args[1], types)
		if err != nil {
			return 0, err
		}
		return t, errors.Join(l.expect(n.Args[0], Truth, types), l.expect(n.Args[2], t, types))
	}
	for i, arg := range n.Args {
		if n.Op.Binds() && i == len(n.Args)-1 {
			types = maps.Clone(types)
			for _, name := range n.Bound() {
				types[name] = Integer
			}
		}
		if err := l.expect(arg, takes[i], types); err != nil {
			return 0, err
		}
	}
	return operators[n.Op].gives, nil
}

// signature returns the types of the arguments of n, having checked all that n shows by itself.
func (l *Law) signature(n *Node) ([]Type, error) {
	if n == nil || n.Op >= opCount {
		return nil, errors.New("an expression is missing")
	}
	takes := operators[n.Op].takes
	if n.Op == Call {
		f := l.Func(n.Name)
		if f == nil {
			return nil, fmt.Errorf("there is no function %s", n.Name)
		}
		takes = make([]Type, len(f.Params))
	}
	if n.Op == Term {
		takes = make([]Type, max(len(n.Args)|1, 3))
	}
	switch {
	case len(n.Args) != len(takes):
		return nil, fmt.Errorf("%s takes %d arguments, not %d", n.Op, len(takes), len(n.Args))
	case n.Op == Lookup && len(n.Table) == 0:
		return nil, errors.New("a table to look up is empty")
	case (n.Op == In || n.Op == Rank) && !slices.IsSorted(n.Table):
		return nil, fmt.Errorf("the table of %s is not sorted", n.Op)
	case n.Op == Recur:
		return takes, n.checkRecur()
	case n.Op == Fold && n.Name == n.Acc:
		return nil, fmt.Errorf("a fold binds %s twice", n.Name)
	}
	return takes, nil
}

// TypeOf returns the type of a well-formed expression, given the types of its variables.
func TypeOf(n *Node, variable func(name string) Type) Type {
	switch n.Op {
	case Var:
		return variable(n.Name)
	case If:
		return TypeOf(n.Args[2], variable)
	case Let:
		return TypeOf(n.Args[1], func(name string) Type {
			if name == n.Name {
				return TypeOf(n.Args[0], variable)
			}
			return variable(name)
		})
	}
	return operators[n.Op].gives
}

package law

import (
	"maps"
	"slices"
	"strconv"
)

// Walk visits n and then every node below it. A nil n has no nodes.
func Walk(n *Node, visit func(*Node)) {
	if n == nil {
		return
	}
	visit(n)
	for _, arg := range n.Args {
		Walk(arg, visit)
	}
}

// Walk visits every node of a law, those of its functions included.
func (l *Law) Walk(visit func(*Node)) {
	for _, f := range l.Funcs {
		Walk(f.Body, visit)
	}
	for _, root := range []*Node{l.Value, l.Draw, l.Lose} {
		Walk(root, visit)
	}
}

// Size measures how much n says: one for each node, and one for each item of a table.
func (n *Node) Size() (size int) {
	Walk(n, func(n *Node) { size += 1 + len(n.Table) })
	return size
}

// Size is the sum of the sizes of a law's expressions.
func (l *Law) Size() (size int) {
	l.Walk(func(n *Node) { size += 1 + len(n.Table) })
	return size
}

// Equal reports whether two expressions are written alike.
func Equal(a, b *Node) bool {
	return a == b || a != nil && b != nil && a.Op == b.Op && a.Int == b.Int && a.Name == b.Name && a.Acc == b.Acc &&
		slices.Equal(a.Table, b.Table) && slices.EqualFunc(a.Args, b.Args, Equal)
}

// Is reports whether n is the given constant.
func (n *Node) Is(constant int64) bool { return n.Op == Const && n.Int == constant }

// With returns n with other arguments.
func (n *Node) With(args ...*Node) *Node {
	changed := *n
	changed.Args = args
	return &changed
}

// MapArgs returns n with change applied to each argument.
func (n *Node) MapArgs(change func(*Node) *Node) *Node {
	if len(n.Args) == 0 {
		return n
	}
	args := make([]*Node, len(n.Args))
	for i, arg := range n.Args {
		args[i] = change(arg)
	}
	return n.With(args...)
}

// Bound returns the names that n binds in its last argument.
func (n *Node) Bound() []string {
	switch {
	case n.Op == Fold:
		return []string{n.Name, n.Acc}
	case n.Op.Binds():
		return []string{n.Name}
	}
	return nil
}

// Uses counts the places where n reads the variable of that name from outside.
func (n *Node) Uses(name string) int {
	if n.Op == Var && n.Name == name {
		return 1
	}
	args, uses := n.Args, 0
	if slices.Contains(n.Bound(), name) {
		args = args[:len(args)-1]
	}
	for _, arg := range args {
		uses += arg.Uses(name)
	}
	return uses
}

// Substitute replaces variables by expressions, all at once. It renames a bound variable that would capture one
// of theirs. A nil n stays nil.
func Substitute(n *Node, by map[string]*Node) *Node {
	if n == nil || len(by) == 0 {
		return n
	}
	if replacement, ok := by[n.Name]; ok && n.Op == Var {
		return replacement
	}
	if !n.Op.Binds() {
		return n.MapArgs(func(arg *Node) *Node { return Substitute(arg, by) })
	}
	last := len(n.Args) - 1
	result := n.With(n.Args[:last]...).MapArgs(func(arg *Node) *Node { return Substitute(arg, by) })
	body, inner := n.Args[last], maps.Clone(by)
	maps.DeleteFunc(inner, func(name string, _ *Node) bool {
		return slices.Contains(n.Bound(), name) || body.Uses(name) == 0
	})
	result.Name = avoidCapture(n, n.Name, inner)
	if n.Op == Fold {
		result.Acc = avoidCapture(n, n.Acc, inner)
	}
	result.Args = append(result.Args, Substitute(body, inner))
	return result
}

// avoidCapture returns a safe name for a variable that binder binds, and adds any renaming to by.
func avoidCapture(binder *Node, name string, by map[string]*Node) string {
	captures := func(name string) bool {
		return slices.ContainsFunc(slices.Collect(maps.Values(by)), func(n *Node) bool { return n.Uses(name) > 0 })
	}
	if !captures(name) {
		return name
	}
	body := binder.Args[len(binder.Args)-1]
	for i := 2; ; i++ {
		other := name + strconv.Itoa(i)
		if !captures(other) && body.Uses(other) == 0 && !slices.Contains(binder.Bound(), other) {
			by[name] = Variable(other)
			return other
		}
	}
}

// Map returns l with change applied to each of its expressions, the bodies of its functions included.
func (l *Law) Map(change func(*Node) *Node) *Law {
	result := *l
	result.Funcs = nil
	for _, f := range l.Funcs {
		result.Funcs = append(result.Funcs, f.With(change(f.Body)))
	}
	for _, root := range []**Node{&result.Value, &result.Draw, &result.Lose} {
		if *root != nil {
			*root = change(*root)
		}
	}
	return &result
}

package verify

import (
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
)

// branches records which ways through a law's cases have been taken by a position on which the law held.
type branches struct {
	roots      []*law.Node
	conditions map[*law.Node]*law.Evaluator
	taken      map[uint64]bool
}

func newBranches(l *law.Law) (*branches, error) {
	b := &branches{conditions: map[*law.Node]*law.Evaluator{}, taken: map[uint64]bool{}}
	var err error
	var prepare func(n *law.Node, truth bool)
	prepare = func(n *law.Node, truth bool) {
		switch {
		case isBranching(n):
			for i, arg := range n.Args {
				prepare(arg, truth || n.Op != law.If || i == 0)
			}
		case truth && err == nil:
			b.conditions[n], err = law.Compile(&law.Law{Shape: l.Shape, Funcs: l.Funcs, Lose: n})
		}
	}
	for _, root := range []*law.Node{l.Value, l.Draw, l.Lose} {
		if inlined := withoutLets(root); root != nil && isBranching(inlined) {
			b.roots = append(b.roots, inlined)
			prepare(inlined, root != l.Value)
		}
	}
	return b, err
}

// withoutLets writes out the names that stand between a root and its cases.
func withoutLets(n *law.Node) *law.Node {
	switch {
	case n == nil:
	case n.Op == law.Let:
		return withoutLets(law.Substitute(n.Args[1], map[string]*law.Node{n.Name: n.Args[0]}))
	case isBranching(n):
		return n.MapArgs(withoutLets)
	}
	return n
}

func isBranching(n *law.Node) bool {
	return n.Op == law.If || n.Op == law.And || n.Op == law.Or || n.Op == law.Not
}

func (b *branches) confirm(p game.Position) {
	for i, root := range b.roots {
		path := uint64(i + 1)
		b.follow(root, p, &path)
		b.taken[path] = true
	}
}

func (b *branches) confirmed(p game.Position) bool {
	for i, root := range b.roots {
		path := uint64(i + 1)
		if b.follow(root, p, &path); !b.taken[path] {
			return false
		}
	}
	return true
}

// follow evaluates a condition at p, and appends the answer of each comparison that it meets to path.
func (b *branches) follow(n *law.Node, p game.Position, path *uint64) bool {
	switch n.Op {
	case law.If:
		if b.follow(n.Args[0], p, path) {
			return b.follow(n.Args[1], p, path)
		}
		return b.follow(n.Args[2], p, path)
	case law.And:
		return b.follow(n.Args[0], p, path) && b.follow(n.Args[1], p, path)
	case law.Or:
		return b.follow(n.Args[0], p, path) || b.follow(n.Args[1], p, path)
	case law.Not:
		return !b.follow(n.Args[0], p, path)
	}
	condition := b.conditions[n]
	holds := condition != nil && condition.Outcome(p) == game.Lose
	if *path *= 3; holds {
		*path++
	}
	return holds
}

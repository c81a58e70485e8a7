package emit

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/dabiao/dabiao/internal/law"
)

// share names each expression that stands more than once in n. A name is given only where the expression is sure to
// be worked out anyway, so that it never leaves the condition that makes it safe.
func share(n *law.Node) *law.Node {
	candidates := certain(n, nil)
	slices.SortStableFunc(candidates, func(a, b *law.Node) int { return cmp.Compare(b.Size(), a.Size()) })
	for _, candidate := range candidates {
		name := unusedName(n, sharedName(candidate))
		if body := replace(n, candidate, law.Variable(name)); body.Uses(name) > 1 {
			return share(law.Bind(law.Let, name, candidate, body))
		}
	}
	return n.MapArgs(share)
}

// certain appends the expressions below n that every evaluation of n works out, and that deserve a name.
func certain(n *law.Node, found []*law.Node) []*law.Node {
	args := n.Args
	switch {
	case n.Op == law.If:
		otherwise := certain(args[2], nil)
		for _, candidate := range certain(args[1], nil) {
			if slices.ContainsFunc(otherwise, func(other *law.Node) bool { return law.Equal(candidate, other) }) {
				found = append(found, candidate)
			}
		}
		args = args[:1]
	case n.Op == law.And || n.Op == law.Or:
		args = args[:1]
	case n.Op.Binds():
		args = args[:len(args)-1]
	}
	for _, arg := range args {
		if term, _ := law.Offset(arg); len(term.Args) > 0 && arg.Op != law.Range && sharedName(arg) != "" {
			found = append(found, arg)
		}
		found = certain(arg, found)
	}
	return found
}

// sharedName returns what a contestant would call n, or nothing where n is better left in place.
func sharedName(n *law.Node) string {
	switch n.Op {
	case law.Eq, law.Ne, law.Lt, law.Le, law.Not:
		return ""
	case law.Mod:
		return "r"
	case law.Div:
		return "q"
	case law.Sub, law.Abs:
		return "d"
	case law.Min, law.MinOf:
		return "low"
	case law.Max, law.MaxOf:
		return "high"
	case law.Len:
		return "n"
	case law.XorOf, law.SumOf:
		return "total"
	case law.Gcd, law.GcdOf:
		return "common"
	}
	return "t"
}

func unusedName(n *law.Node, stem string) string {
	used := map[string]bool{}
	law.Walk(n, func(n *law.Node) { used[n.Name], used[n.Acc] = true, true })
	name := stem
	for i := 2; used[name]; i++ {
		name = stem + strconv.Itoa(i)
	}
	return name
}

// replace puts by in each place where old stands and means the same as it does outside n.
func replace(n, old, by *law.Node) *law.Node {
	if law.Equal(n, old) {
		return by
	}
	result := n.MapArgs(func(arg *law.Node) *law.Node { return replace(arg, old, by) })
	if slices.ContainsFunc(n.Bound(), func(name string) bool { return old.Uses(name) > 0 }) {
		result.Args[len(n.Args)-1] = n.Args[len(n.Args)-1]
	}
	return result
}

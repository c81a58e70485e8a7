package aim

import (
	"iter"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
)

// maxProbes bounds the comparisons taken from one law, since each is compiled on its own.
const maxProbes = 200

// A probe is a comparison inside a law, lifted out so that both sides can be evaluated at any position.
type probe struct {
	gapLaw, xorLaw *law.Law       // left - right, and left ^ right
	gap, xor       *law.Evaluator // compiled on first use
	targets        []int64        // the gaps at which the law changes its mind
}

// ready compiles the probe, and reports whether it can be used.
func (pr *probe) ready() bool {
	if pr.gapLaw != nil {
		pr.gap, _ = law.Compile(pr.gapLaw) // a probe that does not compile is passed over
		pr.xor, _ = law.Compile(pr.xorLaw)
		pr.gapLaw, pr.xorLaw = nil, nil
	}
	return pr.gap != nil && pr.xor != nil
}

// Comparisons yields, for up to so many comparisons inside l, the difference of its two sides and their XOR.
func Comparisons(l *law.Law, most int) iter.Seq2[*law.Evaluator, *law.Evaluator] {
	return func(yield func(gap, xor *law.Evaluator) bool) {
		for i, pr := range probesOf(l) {
			if i == most || pr.ready() && !yield(pr.gap, pr.xor) {
				return
			}
		}
	}
}

// A scope gives an expression from deep in a law the bindings that it needs to stand alone.
type scope func(*law.Node) *law.Node

type prober struct {
	law     *law.Law
	probes  []*probe
	seen    map[*law.Node]bool
	calling []string
}

// probesOf returns the comparisons of l. Where it has a Value, the first compares that with 0.
func probesOf(l *law.Law) []*probe {
	pr := &prober{law: l, seen: map[*law.Node]bool{}}
	top := func(n *law.Node) *law.Node { return n }
	if l.Value != nil {
		pr.add(top, l.Value, law.Int(0), 0)
	}
	for _, root := range []*law.Node{l.Lose, l.Draw, l.Value} {
		if root != nil {
			pr.visit(root, top)
		}
	}
	return pr.probes
}

func (pr *prober) add(in scope, left, right *law.Node, targets ...int64) {
	if len(targets) == 0 {
		return
	}
	lift := func(op law.Op) *law.Law {
		return &law.Law{Shape: pr.law.Shape, Funcs: pr.law.Funcs, Value: in(law.Apply(op, left, right))}
	}
	pr.probes = append(pr.probes, &probe{gapLaw: lift(law.Sub), xorLaw: lift(law.BitXor), targets: targets})
}

func (pr *prober) visit(n *law.Node, in scope) {
	if pr.seen[n] || len(pr.probes) >= maxProbes {
		return
	}
	pr.seen[n] = true
	switch n.Op {
	case law.Eq, law.Ne, law.Lt, law.Le, law.Min, law.Max:
		pr.add(in, n.Args[0], n.Args[1], 0)
	case law.Abs:
		pr.add(in, n.Args[0], law.Int(0), 0)
	case law.Mod:
		pr.add(in, n, law.Int(0), 0)
	case law.In, law.Rank:
		pr.add(in, n.Args[0], law.Int(0), n.Table...)
	case law.Lookup:
		pr.add(in, n.Args[0], law.Int(0), lookupTargets(n.Table)...)
	case law.Call:
		pr.visitCall(n, in)
	}
	for i, arg := range n.Args {
		if i == len(n.Args)-1 {
			pr.visit(arg, bodyScope(n, in))
		} else {
			pr.visit(arg, in)
		}
	}
}

// lookupTargets returns the ends of a table and the places of its zeros.
func lookupTargets(table []int64) []int64 {
	targets := []int64{0, int64(len(table) - 1)}
	for i, x := range table {
		if x == 0 {
			targets = append(targets, int64(i))
		}
	}
	return targets
}

// bodyScope returns the scope of the last argument of n. The largest item of a list stands in for a loop over it.
func bodyScope(n *law.Node, in scope) scope {
	return func(body *law.Node) *law.Node {
		switch n.Op {
		case law.Let:
			body = law.Bind(law.Let, n.Name, n.Args[0], body)
		case law.Fold:
			body = law.Bind(law.Let, n.Acc, n.Args[1], body)
			fallthrough
		case law.Map, law.Filter, law.First:
			body = law.Bind(law.Let, n.Name, law.Apply(law.MaxOf, n.Args[0]), body)
		}
		return in(body)
	}
}

// visitCall looks into a called function, though not into its calls of itself.
func (pr *prober) visitCall(call *law.Node, in scope) {
	if slices.Contains(pr.calling, call.Name) {
		return
	}
	callee := pr.law.Func(call.Name)
	pr.calling = append(pr.calling, call.Name)
	args := map[string]*law.Node{}
	for i, param := range callee.Params {
		args[param] = call.Args[i]
	}
	pr.visit(callee.Body, func(body *law.Node) *law.Node { return in(law.Substitute(body, args)) })
	pr.calling = pr.calling[:len(pr.calling)-1]
}

// constantsOf returns the sizes of the numbers written in l, and of those in its tables.
func constantsOf(l *law.Law) (plain, tabled []int64) {
	l.Walk(func(n *law.Node) {
		plain = append(plain, max(n.Int, -n.Int), int64(len(n.Table)))
		tabled = append(tabled, n.Table...)
	})
	return plain, tabled
}

package emit

import (
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/bounds"
	"github.com/dabiao/dabiao/internal/problem/game"
)

// A Variable is an integer, or a list of integers, that an expression reads.
type Variable struct {
	Name              string
	Min, Max          int64 // of the integer, or of each item; an end of the range of int64 stands for no limit
	List              bool
	Shortest, Longest int64 // of a list
}

// Plain rewrites an expression over some variables as Source does a law: no operator is left with an odd case,
// and repeated expressions have names. The expression is the Value of the result's Law, whatever its type.
func Plain(body *law.Node, funcs []*law.Func, variables []Variable) *bounds.Analysis {
	analysis := analyseWithin(packTables((&law.Law{Value: body, Funcs: funcs}).Simplified()), variables)
	guarded := analysis.Law.Map(func(n *law.Node) *law.Node { return explicit(analysis, n) })
	for _, f := range guarded.Funcs {
		f.Params = stems(f.Params)
	}
	return analyseWithin(guarded.Simplified().Map(share), variables)
}

// analyseWithin states the variables in terms of a shape of numbers, which is all that package bounds takes.
func analyseWithin(original *law.Law, variables []Variable) *bounds.Analysis {
	l := *original
	l.Shape = game.Shape{}
	number := func(name string, low, high int64) *law.Node {
		l.Shape.Names = append(l.Shape.Names, name)
		l.Shape.Min, l.Shape.Max = append(l.Shape.Min, low), append(l.Shape.Max, high)
		return law.Variable(name)
	}
	for _, v := range variables {
		limited := v.Min > math.MinInt64 && v.Max < math.MaxInt64
		if limited && !v.List {
			number(v.Name, v.Min, v.Max)
			continue
		}
		value := number("#"+v.Name, v.Min, v.Max)
		if !limited {
			value = law.Apply(law.Mul, value, law.Apply(law.Pow2, number("#bits of "+v.Name, 0, 1000)))
		}
		if v.List {
			length := number("#length of "+v.Name, v.Shortest, v.Longest)
			value = law.Bind(law.Map, "#", law.Apply(law.Range, law.Int(0), length), value)
		}
		l.Value = law.Bind(law.Let, v.Name, value, l.Value)
	}
	analysis := bounds.Analyse(&l)
	for isStandIn(analysis.Law.Value, l.Shape.Names) {
		analysis.Law.Value = analysis.Law.Value.Args[1]
	}
	return analysis
}

func isStandIn(n *law.Node, names []string) bool {
	return n.Op == law.Let && slices.ContainsFunc(names, func(name string) bool {
		return name[0] == '#' && n.Args[0].Uses(name) > 0
	})
}

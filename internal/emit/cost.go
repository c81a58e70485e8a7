package emit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/bounds"
	"github.com/dabiao/dabiao/internal/problem/game"
)

// A work is the leading term of a cost: a product, with its size at the limits.
type work struct {
	factors []string
	steps   float64
}

func (w work) times(v work) work { return work{slices.Concat(w.factors, v.factors), w.steps * v.steps} }

func factor(text string, steps int64) work { return work{[]string{text}, float64(max(steps, 2))} }

var constantWork = work{steps: 1}

// cost puts the time for one case in words.
func cost(a *bounds.Analysis) string {
	m := &meter{Analysis: a, open: map[string]bool{}, funcs: map[string]work{}}
	total := constantWork
	if a.Law.Shape.Kind != game.Numbers {
		total = m.position()
	}
	for _, root := range []*law.Node{a.Law.Value, a.Law.Draw, a.Law.Lose} {
		if root != nil {
			total = costliest(total, m.of(root))
		}
	}
	if total.factors == nil {
		return "O(1)"
	}
	return "O(" + strings.Join(total.factors, " * ") + ")"
}

func costliest(works ...work) work {
	return slices.MaxFunc(works, func(a, b work) int { return cmp.Compare(a.steps, b.steps) })
}

type meter struct {
	*bounds.Analysis
	open  map[string]bool // functions being measured, and whether each has called itself
	funcs map[string]work
}

func (m *meter) position() work {
	switch shape := m.Law.Shape; shape.Kind {
	case game.Piles:
		return factor("piles", int64(shape.Count))
	case game.Row:
		return factor("coins", shape.Max[0])
	default:
		return factor("rows * cols", shape.Max[0]*shape.Max[0])
	}
}

func (m *meter) of(n *law.Node) work {
	works := []work{m.own(n)}
	for i, arg := range n.Args {
		if n.Op.Binds() && n.Op != law.Let && i == len(n.Args)-1 {
			works = append(works, m.length(n.Args[0]).times(m.of(arg)))
		} else {
			works = append(works, m.of(arg))
		}
	}
	return costliest(works...)
}

// own returns the work of an operator itself, apart from its arguments.
func (m *meter) own(n *law.Node) work {
	switch n.Op {
	case law.Call:
		return m.call(m.Law.Func(n.Name))
	case law.Omega, law.Primes, law.LeastFactor, law.Exponents:
		return factor("factoring", 1<<(min(m.Span(n.Args[0]).Bits(), narrowBits)/4))
	case law.PrimeCount:
		return factor("log(max), after one sieve", narrowBits)
	case law.Gcd, law.NimMul, law.Isqrt, law.Ctz, law.BitLen, law.Popcount, law.DigitSum, law.LowFib,
		law.Digits, law.FibDigits:
		return m.digits(n.Args[0])
	case law.Recur:
		order := factor(fmt.Sprint(len(n.Table)/2), int64(len(n.Table)/2))
		if n.Int == 0 {
			return order.times(factor("index operations on big integers", 1<<62))
		}
		return order.times(order).times(m.digits(n.Args[0]))
	case law.Rank, law.In:
		if len(n.Table) > shortTable {
			return factor("log(table)", 20)
		}
	case law.Sort, law.Distinct, law.Tallies:
		items := m.length(n.Args[0])
		return items.times(factor("log("+cmp.Or(strings.Join(items.factors, " * "), "max")+")", 20))
	case law.SumOf, law.XorOf, law.MinOf, law.MaxOf, law.GcdOf, law.Reverse, law.RunLengths:
		return m.length(n.Args[0])
	}
	return constantWork
}

// digits is the work of walking the digits of n, which for a small n is as good as one step.
func (m *meter) digits(n *law.Node) work {
	const fewBits = 10
	if bits := m.Span(n).Bits(); bits > fewBits {
		return factor("log(max)", int64(bits))
	}
	return constantWork
}

func (m *meter) length(list *law.Node) work {
	switch list = m.Definition(list); list.Op {
	case law.Var:
		return m.position()
	case law.Digits, law.FibDigits, law.Exponents:
		return m.digits(list.Args[0])
	case law.Let, law.If:
		return costliest(m.length(list.Args[1]), m.length(list.Args[len(list.Args)-1]))
	case law.Range:
		return m.extent(list)
	}
	return m.length(list.Args[0])
}

// extent names the length of a Range by the list or the side that ends it.
func (m *meter) extent(list *law.Node) work {
	end := m.Definition(list.Args[1])
	for end.Op == law.Add || end.Op == law.Sub || end.Op == law.Div {
		end = m.Definition(end.Args[0])
	}
	switch steps := m.Length(list).Top(1 << 62); {
	case end.Op == law.Len:
		return m.length(end.Args[0])
	case end.Op == law.Var:
		return factor(bounds.Stem(end.Name), steps)
	case steps <= shortTable:
		return constantWork
	default:
		return factor("max", steps)
	}
}

func (m *meter) call(f *law.Func) work {
	if known, ok := m.funcs[f.Name]; ok {
		return known
	}
	if _, ok := m.open[f.Name]; ok {
		m.open[f.Name] = true
		return constantWork
	}
	m.open[f.Name] = false
	body := m.of(f.Body)
	if m.open[f.Name] {
		body = body.times(factor("calls of "+functionName(f.Name), shortTable))
	}
	m.funcs[f.Name] = body
	return body
}

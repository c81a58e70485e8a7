package draft

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/bounds"
)

// calls gives the built-in or the helper for each operator that is just a call, once it has no odd cases.
var calls = map[law.Op]string{
	law.Min: "min", law.Max: "max", law.Gcd: "gcd", law.NimMul: "nim_product", law.Abs: "abs", law.Isqrt: "isqrt",
	law.Ctz: "ctz", law.Lowbit: "lowbit", law.BitLen: "bit_length", law.Popcount: "popcount",
	law.PrimeCount: "count_primes_up_to", law.DigitSum: "digit_sum", law.LowFib: "least_zeckendorf_term",
	law.FibDigits: "zeckendorf_digits", law.Sort: "sorted", law.Reverse: "reversed", law.Distinct: "distinct",
	law.Tallies: "multiplicities", law.RunLengths: "run_lengths", law.Len: "len", law.SumOf: "sum", law.XorOf: "xor",
	law.GcdOf: "gcd_of", law.MinOf: "min", law.MaxOf: "max", law.Digits: "digits", law.Range: "range",
}

// ofFactors gives the calls that make each operator from the list of prime factors, the innermost first.
var ofFactors = map[law.Op][]string{
	law.Omega: {"len"}, law.Primes: {"distinct", "len"}, law.LeastFactor: {"first_or_one"},
	law.Exponents: {"multiplicities"},
}

const (
	// largestSieved is as far as a sieve of least factors stays within a judge's memory.
	largestSieved = 1<<24 - 1
	// shortTable is the most items that are written where they are used.
	shortTable = 12
)

// atom returns text that needs no brackets.
func atom(text string) *law.Node { return law.Variable(text) }

func (b block) text(n *law.Node) string { return b.lower(n).String() }

// operand is text for a place where a conditional expression needs brackets.
func (b block) operand(n *law.Node) string {
	if n = b.lower(n); n.Op == law.If {
		return "(" + n.String() + ")"
	}
	return n.String()
}

func (b block) call(name string, args ...*law.Node) *law.Node {
	return law.Called(b.Builtin(name), args...)
}

// lower returns n as operators that Starlark writes as package law does, over calls and atoms.
func (b block) lower(n *law.Node) *law.Node {
	sometimes := b
	sometimes.lines = nil
	switch n.Op {
	case law.Const:
		return n
	case law.Var:
		return atom(b.name(n.Name))
	case law.Let, law.Fold, law.First:
		return b.stated(n)
	case law.If:
		return b.choice(b.lower(n.Args[0]), sometimes.lower(n.Args[1]), sometimes.lower(n.Args[2]))
	case law.And, law.Or:
		return n.With(b.lower(n.Args[0]), sometimes.lower(n.Args[1]))
	case law.Map, law.Filter:
		loop, item := b.loop(n, n), atom(b.name(n.Name))
		if n.Op == law.Map {
			item = sometimes.lower(n.Args[1])
		}
		return atom("[" + item.String() + loop + "]")
	case law.Item:
		return b.item(n.Args[0], n.Args[1])
	}
	return b.applied(n, n.MapArgs(b.lower).Args)
}

func (b block) choice(condition, yes, no *law.Node) *law.Node {
	switch {
	case yes.Is(1) && no.Is(0):
		return b.call("int", condition)
	case yes.Is(0) && no.Is(1):
		return b.call("int", law.Negate(condition))
	}
	return law.Apply(law.If, condition, yes, no)
}

// loop returns the " for x in p if …" of a Map or a Filter that is part of a whole comprehension.
func (b block) loop(n, whole *law.Node) (text string) {
	if list := n.Args[0]; list.Op == law.Filter {
		text = b.loop(list, whole)
		b.names[n.Name] = b.names[list.Name]
	} else {
		source := b.operand(list)
		// The variable lives only within the brackets, so it need only differ from what is read there.
		var read []string
		for _, variable := range free(whole) {
			read = append(read, b.name(variable))
		}
		b.names[n.Name] = unused(bounds.Stem(n.Name), func(name string) bool {
			return b.ours[name] || slices.Contains(read, name)
		})
		b.theirs[b.names[n.Name]] = true
		text = fmt.Sprintf(" for %s in %s", b.names[n.Name], source)
	}
	if b.lines = nil; n.Op == law.Filter {
		text += " if " + b.operand(n.Args[1])
	}
	return text
}

func (b block) item(list, index *law.Node) *law.Node {
	if term, k := law.Offset(index); k < 0 && law.Equal(term, law.Apply(law.Len, list)) {
		index = law.Int(k)
	}
	return atom(b.operand(list) + "[" + b.text(index) + "]")
}

// applied returns n, whose arguments are always worked out, given those.
func (b block) applied(n *law.Node, args []*law.Node) *law.Node {
	switch {
	case n.Op == law.Call:
		return law.Called(b.called[n.Name], args...)
	case n.Op == law.Not, n.Op.Symbol() != "":
		return n.With(args...)
	case n.Op == law.Pow2:
		return b.call("pow", law.Int(2), args[0])
	case n.Op == law.Recur:
		first, weights := n.Recurrent()
		return b.call("recurrence_term", atom(tuple(first)), atom(tuple(weights)), args[0], law.Int(n.Int))
	case n.Op == law.Lookup, n.Op == law.Rank, n.Op == law.In:
		return b.tabled(n, args[0])
	case n.Op == law.Range && args[0].Is(0):
		return b.call("range", args[1])
	case n.Op == law.Digits && !b.spans.Span(n.Args[0]).AtLeast(1):
		return b.call("digits_or_none", args...)
	case (n.Op == law.MinOf || n.Op == law.MaxOf) && !b.spans.Length(n.Args[0]).AtLeast(1):
		return b.call(calls[n.Op]+"_or_zero", args...)
	case ofFactors[n.Op] != nil:
		result := b.call("prime_factors", args...)
		if b.Often && b.spans.Span(n.Args[0]).AtMost(largestSieved) {
			result = b.call("sieved_factors", args...)
		}
		for _, name := range ofFactors[n.Op] {
			result = b.call(name, result)
		}
		return result
	}
	return b.call(calls[n.Op], args...)
}

func (b block) tabled(n, x *law.Node) *law.Node {
	short := len(n.Table) <= shortTable
	if n.Op == law.In && short && len(n.Table) > 0 {
		return n.With(x)
	}
	if n.Op == law.Lookup && !short && slices.Min(n.Table) >= 0 && slices.Max(n.Table) <= 9 {
		digits := strings.NewReplacer(" ", "", "[", `"`, "]", `"`).Replace(fmt.Sprint(n.Table))
		return b.call("int", atom(b.table(digits)+"["+x.String()+"]"))
	}
	table := tuple(n.Table)
	if !short {
		table = b.table(table)
	}
	switch n.Op {
	case law.Lookup:
		return atom(table + "[" + x.String() + "]")
	case law.Rank:
		return b.call("count_up_to", atom(table), x)
	}
	return b.call("contains", atom(table), x)
}

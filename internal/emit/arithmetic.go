package emit

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
)

// trialBits is the most for trial division. At 30 bits, 10^5 numbers take it 2.6 s, and Pollard's rho 0.4 s.
const trialBits = 20

// helperNames are the helpers whose names differ from the words of their operators.
var helperNames = map[law.Op]string{law.Div: "floor_div", law.Mod: "floor_mod", law.Reverse: "backwards"}

var underscored = regexp.MustCompile(`_.`)

// helper returns the name of a helper for integers of some width.
func (w *writer) helper(name string, of width) string {
	if of == wide {
		name += "_wide"
	}
	if w.lang == Go {
		return underscored.ReplaceAllStringFunc(name, func(pair string) string { return strings.ToUpper(pair[1:]) })
	}
	return name
}

// arithmetic lowers an operator that is a symbol or a helper. It works at a width that holds its arguments and result.
func (w *writer) arithmetic(n *law.Node, args []expr) expr {
	at, natural := w.widthOf(w.Span(n)), true
	for i, arg := range args {
		at, natural = max(at, arg.width, w.widthOf(w.Span(n.Args[i]))), natural && w.Span(n.Args[i]).AtLeast(0)
	}
	switch n.Op {
	case law.Pow2:
		return w.power(w.as(args[0], narrow), at)
	case law.Omega, law.Primes, law.LeastFactor, law.Exponents, law.NimMul:
		w.needNarrow(n)
		at = narrow
	case law.PrimeCount:
		at = narrow
	case law.Div, law.Mod:
		if natural || w.lang == Python {
			return w.infix(n.Op, args[0], args[1], at)
		}
	default:
		if n.Op.Symbol() != "" {
			return w.infix(n.Op, args[0], args[1], at)
		}
	}
	e := w.helped(n.Op, at, args...)
	e.list = w.kindOf(n).list
	return e
}

// needNarrow refuses a law that would factor, or take a nim product, past 64 bits, and picks a way to factor.
func (w *writer) needNarrow(n *law.Node) {
	const nimBits = 32 // the largest field of nimbers that is narrow
	bits := max(w.Span(n.Args[0]).Bits(), w.Span(n.Args[len(n.Args)-1]).Bits())
	if bits > narrowBits || n.Op == law.NimMul && bits > nimBits {
		w.err = fmt.Errorf("the law cannot be written exactly: %s may pass 64 bits", n.Op)
	}
	if n.Op != law.NimMul && bits > trialBits {
		w.conditions["large"] = true
	}
}

func (w *writer) helped(op law.Op, at width, args ...expr) expr {
	name, texts := helperNames[op], make([]string, len(args))
	if name == "" {
		name = op.String()
	}
	for i, arg := range args {
		if texts[i] = w.as(arg, at).text; op == law.Min || op == law.Max {
			texts[i] = w.exactly(arg, at).text
		}
	}
	return made(at, atom, "%s(%s)", w.helper(name, at), strings.Join(texts, ", "))
}

func (w *writer) power(exponent expr, at width) expr {
	if at == wide && w.lang == Go {
		return made(wide, atom, "%s(%s)", w.helper("pow2", wide), exponent.text)
	}
	return made(at, bitwise, "%s << %s", w.exactly(w.literal(1), at).text, exponent.at(atom))
}

func (w *writer) infix(op law.Op, a, b expr, at width) expr {
	if at == wide && w.lang == Go {
		return made(wide, atom, "new(big.Int).%s(%s, %s)", w.wideMethods[op], w.as(a, wide).text, w.as(b, wide).text)
	}
	if max(a.width, b.width) < at {
		a = w.exactly(a, at)
	}
	holds, left, right := bitwise, signed, signed // the languages disagree on how tightly bitwise operators bind
	switch op {
	case law.Add, law.Sub:
		holds, left, right = summing, summing, multiplying
	case law.Mul, law.Div, law.Mod:
		holds, left = multiplying, multiplying
	}
	if op == law.Sub && a.text == "0" {
		return made(at, signed, "-%s", b.at(atom))
	}
	return made(at, holds, "%s %s %s", a.at(left), w.symbol(op), b.at(right))
}

// update writes total = total op x.
func (w *writer) update(total expr, op law.Op, x expr) {
	switch {
	case op == law.Gcd:
		w.line("%s = %s", total.text, w.helped(op, total.width, total, x).text)
	case total.width == wide:
		w.line("%s = %s", total.text, w.infix(op, total, x, wide).text)
	default:
		w.line("%s %s= %s", total.text, op.Symbol(), w.as(x, narrow).text)
	}
}

// recurrence lowers term k of a Recur.
func (w *writer) recurrence(n *law.Node, k expr) expr {
	first, weights := n.Recurrent()
	args := fmt.Sprintf("%s, %s, %s", w.plainTable(first), w.plainTable(weights), k.text)
	if n.Int == 0 {
		return made(w.widthOf(w.Span(n)), atom, "%s(%s)", w.helper("exact_term", narrow), args)
	}
	return made(narrow, atom, "%s(%s, %d)", w.helper("term_modulo", narrow), args, n.Int)
}

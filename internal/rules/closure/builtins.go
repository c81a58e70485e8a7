package closure

import (
	"math"
	"slices"
	"strconv"

	"github.com/dabiao/dabiao/internal/rules/builtin"
)

// A native is the fast path of a built-in.
type native struct {
	least, most int      // arguments by position
	names       []string // of the arguments after the least, or else of those that only have a name
	body        body
}

// A body may decline.
type body func(m *Machine, args []value, named keywords) value

const many = math.MaxInt

var natives map[string]native

func init() { // a literal would refer to itself
	with := func(least, most int, body body, names ...string) native { return native{least, most, names, body} }
	natives = map[string]native{
		"len": with(1, 1, length), "bool": with(1, 1, truth), "int": with(1, 1, toInt), "str": with(1, 1, toText),
		"ord": with(1, 1, ord), "chr": with(1, 1, chr), "print": with(0, many, printLine), "range": with(1, 3, toRange),

		"abs": with(1, 1, onInts(abs)), "gcd": with(0, many, onInts(gcd)), "lcm": with(0, many, onInts(lcm)),
		"pow": with(2, 3, onInts(pow)), "isqrt": with(1, 1, onInts(isqrt)), "popcount": with(1, 1, onInts(popcount)),
		"is_prime": with(1, 1, onInts(isPrime)), "divisors": with(1, 1, onInts(divisors)),
		"digits": with(1, 2, digits, "base"), "comb": with(2, 2, onInts(comb)), "factorial": with(1, 1, onInts(factorial)),

		"list": with(0, 1, toList), "tuple": with(0, 1, toTuple), "set": with(0, 1, toSet), "dict": with(0, 1, toDict),
		"sum": with(1, 1, total("sum")), "xor": with(1, 1, total("xor")), "mex": with(1, 1, mex), "count": with(2, 2, count),
		"any": with(1, 1, quantifier(true)), "all": with(1, 1, quantifier(false)),
		"min": with(1, many, extreme(less), "key"), "max": with(1, many, extreme(greater), "key"),
		"sorted": with(1, 3, sorted, "key", "reverse"), "reversed": with(1, 1, reversed),
		"enumerate": with(1, 2, enumerate), "zip": with(1, many, zip), "split": with(0, many, split),
		"replace": with(3, 3, replace), "without": with(2, 2, without), "neighbours": with(2, 3, neighbours, "directed"),

		"permutations": with(1, 2, listed("permutations"), "r"), "product": with(0, many, listed("product"), "repeat"),
		"subsets": with(1, 3, listed("subsets"), "min", "max"),

		"cache": with(1, 1, cache, "f"),
	}
	for name := range builtin.Questions {
		natives[name] = with(0, many, question(name))
	}
}

func (n *native) takes(args []value, named keywords) bool {
	for _, k := range named {
		if at := slices.Index(n.names, k.name); at < 0 || n.most != many && n.least+at < len(args) {
			return false
		}
	}
	return n.body != nil && len(args) >= n.least && len(args) <= n.most
}

func length(_ *Machine, args []value, _ keywords) value {
	if n := args[0].length(); n >= 0 {
		return integer(n)
	}
	return declined
}

func truth(_ *Machine, args []value, _ keywords) value { return boolean(args[0].truth()) }

func toInt(m *Machine, args []value, _ keywords) value {
	switch v := args[0]; v.kind() {
	case kindInt, kindBig:
		return v
	case kindBool:
		return integer(v.size())
	case kindText:
		m.fuel -= int64(4 + v.size())
		if n, err := strconv.ParseUint(v.text(), 10, 63); err == nil {
			return integer(int64(n))
		}
	}
	return declined
}

// appendPlain appends what str gives for an integer of 64 bits or a string.
func appendPlain(out []byte, v value) ([]byte, bool) {
	if v.isInt() {
		return strconv.AppendInt(out, v.n, 10), true
	} else if v.is(kindText) {
		return append(out, v.text()...), true
	}
	return out, false
}

func toText(m *Machine, args []value, _ keywords) value {
	const mostDigits = 20
	if !args[0].isInt() {
		return declined
	}
	m.fuel -= 8
	return textOf(strconv.AppendInt(m.newBytes(mostDigits)[:0], args[0].n, 10))
}

func printLine(m *Machine, args []value, _ keywords) value {
	var line []byte
	for i, arg := range args {
		var plain bool
		if line, plain = appendPlain(append(line, " "[:min(i, 1)]...), arg); !plain {
			return declined
		}
	}
	m.spend(30 + 8*len(args) + len(line)/4)
	m.host.Thread.Print(m.host.Thread, textOf(line).text())
	return none
}

func ord(_ *Machine, args []value, _ keywords) value {
	if v := args[0]; v.is(kindText) && v.size() == 1 && v.text()[0] < 0x80 {
		return integer(int(v.text()[0]))
	}
	return declined
}

func chr(m *Machine, args []value, _ keywords) value {
	if v := args[0]; v.isInt() && uint64(v.n) < 0x80 {
		return textOf(append(m.newBytes(1)[:0], byte(v.n)))
	}
	return declined
}

func toRange(m *Machine, args []value, _ keywords) value {
	given := [3]value{integer(0), integer(0), integer(1)}
	copy(given[howMany(len(args) == 1):], args)
	if s, ok := spanOf(given[0], given[1], given[2]); ok {
		return m.newRange(s)
	}
	return declined
}

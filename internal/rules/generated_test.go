package rules

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/table"
)

// An author writes random rule files from a grammar. In its templates, I is an integer, S a small one, B a truth,
// T a tuple and L a list of integers, W a string, C one of a letter or two, and D a dict; i, t, l, w and d are
// variables of those types, and v is the variable of a loop.
type author struct {
	*rand.Rand
	loops int // around this place
	large bool
	words bool // it writes strings and dicts too
}

var grammar = map[rune][]string{
	'I': {
		"(‹I› + ‹I›)", "(‹I› - ‹I›)", "(‹I› * ‹I›)", "(‹I› // (‹I› or 3))", "(‹I› % (‹I› or -2))", "(‹I› // 7)",
		"(‹I› % 10)",
		"(‹I› ^ +‹I›)", "(‹I› & ‹I›)", "(‹I› | ‹I›)", "(‹I› >> ‹S›)", "(‹I› << ‹S›)", "(-‹I›)", "(~‹I›)", "abs(‹I›)",
		"min(‹I›, ‹I›)", "max(‹I›, *‹T›)", "max(‹L› + [0])", "(‹I› if ‹B› else ‹I›)", "int(‹B›)", "len(‹L›)",
		"sum(‹T›)",
		"xor(‹L›)", "(‹T› + (‹I›,))[‹S› % 2 - 1]", "gcd(‹I›, ‹I›)", "isqrt(abs(‹I›))", "popcount(abs(‹I›))",
		"pow(‹I›, ‹S›)",
		"helper(‹I›, ‹L›)", "fall(‹S›, ‹I›)", "len(set(‹T›))", "(‹I› and ‹I›)", "grow(‹l›, ‹I›)",
		"min(‹T› + (1,), key = lambda x: x % 3)",
	},
	'S': {"(‹I› % 5)", "(‹I› & 3)", "min(len(‹T›), 4)"},
	'B': {
		"(‹I› < ‹I›)", "(‹I› >= ‹I›)", "(‹I› == ‹I›)", "(‹I› * ‹I› * ‹I› <= ‹I›)", "(pow(‹I›, ‹S›) > ‹I› * ‹I›)",
		"(‹B› and ‹B›)", "(‹B› or ‹B›)", "(not ‹L›)", "(‹I› in ‹T›)",
		"(‹I› not in range(‹I› % 9, -4, -3))", "(‹T› == ‹T›)", "(‹L› <= ‹L›)", "any(‹L›)", "all(‹T›)", "is_prime(‹I›)",
	},
	'T': {
		"(‹I›, ‹I›)", "(‹I›,)", "(‹T› + ‹T›)[:6]", "tuple(‹L›)", "‹T›[‹S›:]", "‹T›[-‹S›:‹S›]", "‹T›[::-1]",
		"(‹T›[:2] * ‹S›)",
		"replace(‹T› + (0,), -1, ‹I›)", "without((1,) + ‹T›, ‹S› // 4 * -1)", "(‹T› if ‹B› else ‹T›)",
	},
	'L': {
		"[‹I›, ‹I›]", "[]", "list(‹T›)", "(‹L› + ‹L›)[:7]", "(‹L› + [‹I›])", "sorted(‹T›)", "reversed(‹L›)",
		"list(range(‹S›))",
		"[‹+›‹I›‹-› for ‹v› in ‹T›]", "[‹+›‹I›‹-› for ‹v› in range(‹S›, 6, 2) if ‹+›‹B›‹-›]",
		"[‹+›‹I›‹-› for _, ‹v› in enumerate(‹L›)]",
		"[sum(s) for s in subsets(‹T›[:3])]", "digits(abs(‹I›) % 1000)", "list(set(‹L›))", "evens(‹T›)",
		"(‹L› if ‹B› else ‹L›)", "rising(‹L›)", "chain(‹S›, ‹I›)", "unique(‹T›)", "sorted(unique(‹L›))", "halves(‹S› * 9)",
		"either(‹l›, ‹I›)",
	},
}

// wordGrammar is what an author of strings and dicts picks from half the time. Its s are statements.
var wordGrammar = map[rune][]string{
	'I': {
		"len(‹W›)", "int(str(‹I›)[:5])", "int(‹W›.strip('ab-')[:1] or '7')", "ord((‹W› + 'z')[‹S› // 4])", "‹W›.count(‹C›)",
		"‹W›.find(‹W›)", "‹W›.find(‹C›, ‹S› - 2)", "‹W›.rfind(‹C›)", "(‹W› + 'a').index('a')", "int('1' + '0' * ‹S›, 2)",
		"‹D›.get(‹C›, ‹I›)", "len(‹D›)", "d.pop(‹C›, ‹I›)", "d.setdefault(‹C›, ‹I›)", "mex(‹L›)", "comb(‹S› + 3, ‹S›)",
		"factorial(‹S›)",
	},
	'B': {
		"(‹W› == ‹W›)", "(‹C› != ‹C›)", "(‹W› < ‹W›)", "(‹C› in ‹W›)", "(‹W› not in ‹W›)", "(not ‹W›)", "(‹C› in ‹D›)",
		"‹W›.startswith(‹C›)", "‹W›.endswith(‹W›)", "‹W›.isdigit()", "‹W›.isalpha()", "(‹W› in ('ab', 'a', ''))",
		"(set(‹T›) == set(‹L›))", "set(‹T›).issubset(‹L›)", "((‹C›, ‹I›) < (‹C›, ‹I›))",
	},
	'L': {
		"[ord(x) for x in ‹W›.elems()]", "[len(x) for x in ‹W›.split(‹C›)]", "‹D›.values()", "[len(k) for k in ‹D›]",
		"[int(x) for x in str(abs(‹I›) % 999).elems()]", "[x[0] - x[1] for x in permutations(‹T›[:3], 2)]",
	},
	'W': {
		"str(‹I›)", "(‹W› + ‹W›)[:9]", "‹W›[‹S›:]", "‹W›[::-1]", "(‹C› * ‹S›)", "(‹W› if ‹B› else ‹W›)", "‹C›",
		"‹W›.replace(‹C›, ‹C›)[:9]", "‹W›.replace(‹C›, '', ‹S›)", "‹W›.upper()", "‹W›.lower()", "‹W›.lstrip(‹C›)",
		"''.join(sorted(‹W›.elems()))", "‹C›.join([str(x) for x in ‹T›[:2]])", "''.join(reversed(‹W›.elems()))",
		"('%d-%s' % (‹S›, ‹W›))[:9]", "max(‹W›, ‹W›)", "(‹W› or ‹C›)", "['ab', 'b1', ''][‹S› % 3]",
	},
	'C': {"(‹W› + 'a')[0]", "chr(97 + ‹S›)", "('a' if ‹B› else 'ab')", "str(‹S›)"},
	'D': {"{x: ‹I› for x in ‹W›.elems()}", "dict(‹D›)", "dict(zip(‹W›.elems(), ‹T›))", "{'a': ‹I›, 'ab': ‹I›}"},
	's': {
		"w = ‹W›", "w += ‹C›", "d[‹C›] = ‹I›", "d.update(‹D›)", "d = ‹D›", "if ‹B›:\n    d.clear()", "out.append(‹L›)",
		"for x in ‹W›.elems():\n    d[x] = d.get(x, 0) + 1",
	},
}

var leaves = map[rune][]string{
	'I': {"‹i›", "‹i›", "‹i›", "0", "1", "2", "-3", "11"}, 'S': {"0", "1", "2", "(‹i› % 4)"},
	'B': {"(‹i› < ‹i›)", "True"},
	'T': {"‹t›", "‹t›", "()", "(a, b)", "TABLE"}, 'L': {"‹l›", "‹l›", "[a]"},
	'i': {"a", "b", "c"}, 't': {"t", "u"}, 'l': {"l", "m"},
	'W': {"w", "w", "''", "'ab1a'", "'B'"}, 'C': {"'a'", "'1'", "'ab'"}, 'D': {"d"},
}

var statements = []string{
	"‹i› = ‹I›", "‹i› += ‹I›", "a, c = ‹I›, ‹I›", "‹t› = ‹T›", "‹l› = ‹L›", "‹l› = list(‹T› + (1, 2))\n‹l›[0] = 1",
	"m = l", "for x in set(‹T›):\n    out.append([x, ‹I›])", "for x in unique(‹L›):\n    c += x\n    out.append([c])",
	"out.append(list(‹T›))", "out.append(‹L›)", "out += [‹L›, ‹L›]", "out.extend([‹+›‹L›‹-› for ‹v› in ‹L›])",
	"‹l›.append(‹I›)", "if l:\n    l[-1] = ‹I›", "if len(m) > 1:\n    c = m.pop(0)", "‹l› += ‹T›",
	"m = list(t + (0, 1))\nm[‹S› % 2] -= ‹I›\nif ‹B›:\n    m[-1] = ‹I›\nout.append(m)", "if ‹B›:\n    return out",
}

const helpers = `
TABLE = (3, 1, 4, 1, 5, 9, 2, 6, 5, 3)
def helper(x, xs):
    for y in xs:
        if y > x:
            return y
    return x - 1
def fall(n, x):
    return x if n == 0 else fall(n - 1, x + n) - 1
def grow(xs, x):
    if len(xs) < 5:
        xs.append(x)
    return len(xs)
def rising(xs):
    out = []
    for x in xs:
        if not out or x > out[-1] + len(out):
            out.append(x)
    return out
def chain(n, x):
    out = [1, x % 5]
    while len(out) < n + 2:
        out += [out[-1] + out[-2] + k for k in range(1 + out[-1] % 2)]
    return out
def unique(xs):
    out = []
    for x in xs:
        if x and x % 3 not in out:
            out.append(x % 3)
    return out
def either(xs, x):
    if x % 3 == 0:
        return xs
    return [grow(xs, x)] if x % 2 else []
def halves(n):
    return [n] + halves(n // 2) if n else []
def evens(xs):
    out = []
    for x in xs:
        if x % 2 == 0:
            out.append(x)
    return out
`

func (a *author) pick(list []string) string { return list[a.IntN(len(list))] }

// expand fills in a template. Between ‹+› and ‹-›, the variable of the template's own loop may be used.
func (a *author) expand(template string, depth int) string {
	var text strings.Builder
	for i, piece := range strings.Split(template, "‹") {
		if i > 0 {
			var symbol string
			symbol, piece, _ = strings.Cut(piece, "›")
			text.WriteString(a.symbol(rune(symbol[0]), depth))
		}
		text.WriteString(piece)
	}
	return text.String()
}

func (a *author) symbol(symbol rune, depth int) string {
	switch {
	case symbol == '+':
		a.loops++
	case symbol == '-':
		a.loops--
	case symbol == 'v':
		return fmt.Sprint("v", a.loops)
	case symbol == 'I' && a.loops > 0 && a.IntN(4) == 0:
		return fmt.Sprint("v", a.IntN(a.loops))
	case symbol == 'I' && a.large && a.IntN(12) == 0:
		return a.pick([]string{"9223372036854775807", "(-9223372036854775807 - 1)", "3037000500", "(1 << 62)",
			"4294967296"})
	case a.words && wordGrammar[symbol] != nil && depth > 0 && (grammar[symbol] == nil || a.IntN(2) == 0):
		return a.expand(a.pick(wordGrammar[symbol]), depth-1)
	case grammar[symbol] != nil && depth > 0 && a.IntN(5) > 0:
		return a.expand(a.pick(grammar[symbol]), depth-1)
	default:
		return a.expand(a.pick(leaves[symbol]), 0)
	}
	return ""
}

func (a *author) suite(depth int, inLoop bool) string {
	var lines []string
	for range 1 + a.IntN(3) {
		lines = append(lines, a.statement(depth, inLoop))
	}
	return strings.ReplaceAll("\n"+strings.Join(lines, "\n"), "\n", "\n    ")
}

func (a *author) statement(depth int, inLoop bool) string {
	switch choice := a.IntN(12); {
	case depth > 0 && choice < 2:
		return a.expand("if ‹B›:", 2) + a.suite(depth-1, inLoop) + "\nelse:" + a.suite(depth-1, inLoop)
	case depth > 0 && choice < 5:
		head := a.expand(a.pick([]string{
			"for ‹v› in ‹T›:", "for ‹v› in range(‹S›):", "for ‹v› in [‹+›‹I›‹-› for ‹v› in ‹T›[:3]]:",
			"for ‹v› in ‹L›[:4]:",
			"‹v› = ‹S›\nwhile ‹v› > 0:\n    ‹v› -= 1",
		}), 1)
		a.loops++
		defer func() { a.loops-- }()
		return head + a.suite(depth-1, true)
	case inLoop && choice == 5:
		return a.expand("if ‹B›:\n    ", 1) + a.pick([]string{"break", "continue"})
	case a.words && choice%2 == 0:
		return a.expand(a.pick(wordGrammar['s']), 3)
	}
	return a.expand(a.pick(statements), 2)
}

// body returns statements over the integers a and b that leave moves in out.
func (a *author) body() string {
	const numbers = "\n    c, t, u, l, m = a - b, (a, b, 4), (b,) * (a % 3), [b], [a, 2]\n    out = []"
	if !a.words {
		return numbers + a.suite(2, false) + a.suite(2, false)
	}
	return "\n    w, d = 'ab' * (b % 3) + str(a), {'a': b}" + numbers + a.suite(1, false) + a.suite(1, false) +
		"\n    out.append([ord(x) for x in (w + ''.join(d)).elems()] + d.values())"
}

// seeds returns the seeds of a test that has time for about that many.
func seeds(count int) []uint64 {
	if testing.Short() {
		count /= 5
	}
	var list []uint64
	for seed := range uint64(count) {
		list = append(list, seed)
	}
	return list
}

func TestGeneratedRulesAgree(t *testing.T) {
	compared, compiled := 0, 0
	list := seeds(170)
	for _, seed := range list {
		a := &author{Rand: rand.New(rand.NewPCG(seed, 1)), large: seed%3 == 0, words: seed%4 == 1}
		p := loadPair(t, "position = piles(min = -5, ordered = True)"+helpers+
			"def moves(p):\n    a, b = (p + (1, 2))[:2]"+a.body()+
			"\n    out.append(list(t + u) + [a, b, c])\n    return out + [l, m]\n")
		for range 4 {
			compared += p.play(t, randomPosition(p.compiled.Spec().Shape, a.Rand), a.Rand)
		}
		if !slices.ContainsFunc(p.notes, func(note string) bool { return !strings.Contains(note, "64 bits") }) {
			compiled++
		}
	}
	if compared < 8*len(list) || 10*compiled < 9*len(list) {
		t.Errorf("of %d files, %d compiled, and %d states were compared", len(list), compiled, compared)
	}
}

// Here the generated code decides which moves there are, and the loop over a table runs it.
func TestGeneratedRulesSweep(t *testing.T) {
	swept, list := 0.0, seeds(20)
	for _, seed := range list {
		a := &author{Rand: rand.New(rand.NewPCG(seed, 2)), words: seed%4 == 1}
		text := `position = numbers("a", "b")` + helpers + "def digest(a, b):" +
			strings.ReplaceAll(a.body(), "return out", "return a") + `
    return a + 3 * b + 5 * c + sum(t + u) + 7 * xor(l + m) + sum([sum(move) for move in out])
def moves(a, b):
    return [(digest(a, b) % a, b)] + [(a, y) for y in range(max(b - 30, 0), b)] if a else []
`
		swept += sweepAgrees(t, text, table.Size{50, 50}, false)
	}
	if swept < 0.2*float64(len(list)) {
		t.Errorf("the loop filled only %.1f of %d tables", swept, len(list))
	}
}

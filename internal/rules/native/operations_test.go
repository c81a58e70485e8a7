package native_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/work"
)

// operands are the values of each type.
var operands = map[rune]string{
	'i': "0, 1, 2, 3, -1, -2, 5, -7, 12, 63, 64, 1000003, 1 << 31, -(1 << 31), 3037000500, 1 << 62, (1 << 63) - 1, -(1 << 63)",
	'k': "0, 1, 2, 3, 4, -1, -2, -3, 7, -9",
	's': `"", "a", "b", "ab", "aaab", "abcabcabca", "abcabcabcb", "12", "-3", " a b", "é", "abcabcab"`,
	'l': "[], [1], [2, 1], [1, 2], [0, 3, 1, 1], [0, 3, 1], [-1, 1 << 40], [x * 7 % 11 for x in range(60)]",
	't': "(), (1,), (2, 1), (1, 2), (3, 1, 2, 1), [1, 2], range(4)",
	'p': `(1, "a"), (1, "b"), (0, "b"), (1, "")`,
	'm': `[], [(1, 2), (0, 1)], [(1, 2), (1, 0), (0, 0)], [(2, 2)]`,
	'n': `[[2], [1]], [[1, 2], [3, 4], [0, 0]], [[]], []`,
	'e': "set(), set([1]), set([3, 1, 2]), set([2, 1]), set(range(12))",
	'd': "{}, {1: 2}, {2: 1, 1: 0}, {1: 0, 2: 1}, {i: i for i in range(12)}",
	'a': `None, 0, 1, 2, True, "a", "", "ab", (1, "a"), (1, "b"), [1, None], [], WIN`,
}

// operations give the types of x, y and z, and statements that may set r.
const operations = `
iii: r = x + y; r = x - y; r = x * y; r = x // y, x % y; r = x & y, x | y, x ^ y, ~x; r = x << y; r = x >> y; r = -x, abs(y)
iii: r = x // 3, x % 7, x // 8, x % 4, x // 1000000007, x % 4611686018427387905, x // -3, x % -3, x // 1; r = x or y, x and y
iii: r = x * y % z; r = (x * y + x) % z; r = (x - y * y) % 1000000007; r = gcd(x, y); r = lcm(x, y); r = isqrt(x), popcount(x)
iii: r = pow(x, y, z); r = pow(x, -1, y); r = str(x), "%d,%x" % (x, y); r = digits(x, y); r = is_prime(x), divisors(x % 9999)
ikk: r = pow(x, y); r = comb(x, y); r = factorial(x % 23), factorial(y) % z; r = chr(x % 128); r = x < y, x >= y, max(x, y, z)
kkk: r = [v for v in range(x, y, z)], list(range(x, y)), x in range(y, 9, 2); r = rectangle(x, y)
lkk: r = x[y]; r = x[y:z], x[y:], x[:z]; r = x[y::z], x[:y:z], x[::-1]; r = x * y, y * x; r = replace(x, y, z), without(x, y)
lkk: x[y] = z; x[y] += z; x.insert(y, z); r = x.pop(y); r = x.pop(0), x.append(y), x.pop(); x.remove(y); r = x.index(y); x.clear()
lkk: r = y in x, count(x, y), sum(x), xor(x), mex(x), gcd(*x), any(x), all(x); r = max(x), min(x), max(x, key = lambda v: v % 3)
lkk: r = sorted(x), sorted(x, reverse = y > 0), sorted(x, key = lambda v: v % 3, reverse = y > 0), reversed(x); y, z = x
lkk: r = permutations(x[:4]), permutations(x[:4], y); r = subsets(x[:4], y, z), subsets(x[:3]); r = product(x[:3], repeat = y % 4)
llk: r = x + y, x == y, x < y, x >= y, x or y, zip(x, y), product(x[:3], y[:2]); x += y; x.extend(x); r = enumerate(x, z)
ttk: r = x + y; r = x == y; r = x < y; x += y; x.append(z); r = x[z:], tuple(x), list(x); r = {x: 1}.get(y); r = x * z
skk: r = x[y]; r = x[y:z], x[y::z], x[::-1], x * y; r = int(x); r = ord(x); r = list(x.elems()), list(x.elem_ords()), x.split()
sss: r = x + y, x == y, x < y, x in y, x.find(y), x.startswith(y), x.endswith(y), x.join([y, z, x]), bool(x); r = x.index(y)
sss: r = x.count(y); r = x.replace(y, z), x.upper(), x.strip(y), x.isdigit(), x.rfind(y); r = {x: 1, y + "!": 2}.get(z); x += y
ppk: r = x == y, x < y, max(x, y), sorted([x, y]), x in [y], x[z % 2], len(x); r = {x: z}.get(y, 9); x, y = y, x
lnk: r = flip([v % 3 for v in x], [z, 0, 0]); r = flip([[v % 2 for v in row] for row in y], [(z, 0), (0, z)])
mnk: r = sorted(x), dict(x), neighbours(2, x), [a * b for a, b in x]; r = sorted(y), zip(*y), product(*y), y + y[:1], [z] in y
eek: r = [list(s) for s in (x | y, x & y, x - y, x ^ y, x.union([z]))], x == y, x <= y, x > y, z in x, len(x), x.issubset(y)
eek: x |= y; x &= y; x -= y; x ^= y; x.add(z); x.remove(z); x.discard(z); r = x.pop(), x.add(z); x.clear(); x.update([z, 9])
ddk: r = x[z]; x[z] = 5; x[z] += 1; r = x.get(z), x.get(z, 7), z in x, x == y, x | y, x.keys(), x.values(), x.items(), sorted(x)
ddk: r = x.pop(z); r = x.pop(z, None), x.setdefault(z, 4); r = x.popitem(); x.update(y); x |= y; r = dict(x), [k for k in x]
aak: r = x == y; r = x < y; r = x + y; r = x or y, x == None, not x, str(x), type(x); r = len(x); r = x[z]; r = x[z:]; r = y in x
aak: r = x * z; x += y; r = {x: 1}.get(y); r = cache(lambda v: [v, v])(x); r = x - z; r = [v for v in x]; r = int(x)`

func TestOperationsAgreeWithTheInterpreter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for line := range strings.Lines(strings.TrimSpace(operations)) {
		types, statements, _ := strings.Cut(strings.TrimSpace(line), ": ")
		var head string
		for i, of := range types {
			head += fmt.Sprintf("i%d = read_int(0, 1e9)\nall%[1]d = [%s]\n%c = all%[1]d[i%[1]d %% len(all%[1]d)]\n", i, operands[of], 'x'+i)
		}
		for statement := range strings.SplitSeq(statements, "; ") {
			p := newPair(t, head+"r = 0\n"+statement+"\nprint(r, x, y, z)", script.Options{Interpret: true})
			p.units = work.Millisecond
			answered, why := 0, error(nil)
			for range triesOfAnOperation {
				if gaveUp, _ := p.compare(t, numbers(random.Int64N(1e9), random.Int64N(1e9), random.Int64N(1e9))); gaveUp == nil {
					answered++
				} else {
					why = gaveUp
				}
			}
			if answered == 0 {
				t.Errorf("%s: %s never ran: %v", types, statement, why)
			}
		}
	}
}

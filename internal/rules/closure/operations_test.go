package closure_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/work"
)

// A pair is one file, compiled and interpreted.
type pair struct{ compiled, interpreted *script.File }

func load(t testing.TB, text string) pair {
	t.Helper()
	options := script.Options{Memory: 1 << 28}
	compiled, err := script.Load(t.Context(), "p.star", []byte(text), options)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	options.Interpret = true
	interpreted, err := script.Load(t.Context(), "p.star", []byte(text), options)
	if err != nil {
		t.Fatal(err)
	}
	return pair{compiled, interpreted}
}

// answer returns what a file prints, or its mistake. It reports false where the run met a limit.
func answer(t testing.TB, f *script.File, c problem.Case) (string, bool) {
	printed, err := f.Answer(work.New(t.Context(), 20*work.Millisecond), c)
	if _, limited := errors.AsType[*game.LimitError](err); limited || errors.Is(err, work.ErrSpent) {
		return "", false
	} else if err != nil {
		return "error: " + err.Error(), true
	}
	return strings.Join(printed, "\n"), true
}

func numbers(ns ...int64) problem.Case {
	return problem.Case{Values: problem.Items(problem.Numbers(ns...))}
}

// operands come in families. An operation is tried on all alike, and more often within one.
var operands = [][]string{
	strings.Split("0; 1; 2; 3; -1; -2; 5; 7; -7; 20; 63; 64; 1000003; 1 << 31; -(1 << 31); 1 << 32; 3037000500; "+
		"1 << 62; (1 << 63) - 1; -(1 << 63); 1 - (1 << 63); 1 << 63; -(1 << 64) - 1; pow(10, 30)", "; "),
	strings.Split("0; 1; 2; 3; 4; -1; -2; -5; None", "; "),
	strings.Split(`""; "a"; "b"; "ab"; "abcabcabca"; "12"; "é"; "%d"; ["a", "bc"]; "ba".elems(); b"a"`, "; "),
	strings.Split("(); (1,); (2, 1); (1, 2); (3, 1, 2, 1); ((1, 2), (0, 1)); (1, (2, [3])); (True, False); (1 << 70, 0); "+
		"[]; [1]; [2, 1]; [0, 3, 1, 1]; [[2], [1]]; [(1, 2), (1, 0)]; range(0); range(4); range(9, -3, -4)", "; "),
	strings.Split(`set(); set([1]); set([3, 1, 2]); set([True]); set([(1, 2)]); set(range(12)); {}; {1: 2}; `+
		`{2: [1], 1: 0}; {"a": 1}; {(1, 2): 3}; {i: i for i in range(12)}; 1; 2; (1, 2)`, "; "),
	strings.Split("True; False; None; 1.0; 2.5; WIN; LOSE; split(1, 2); len; lambda v: -v; 0; 1", "; "),
}

// operations are statements on x, y and z, which may set r.
var operations = strings.Split(strings.TrimSpace(`
r = x + y; r = x - y; r = x * y; r = x // y; r = x % y; r = x / y; r = x & y; r = x | y; r = x ^ y; r = x << y
r = x >> y; r = x + 1; r = x - 3; r = x % 4; r = x // 8; r = x // 3; r = -x; r = +x; r = ~x; r = not x; r = x or y
x += y; x -= y; x *= y; x |= y; x &= y; x ^= y; x //= y; x += x; x -= x; x[y] = z; x[y] += z; r, x = x; [r] = x; x.f = y
r = x < y; r = x <= y; r = x > y; r = x >= 1; r = x == y; r = x != y; r = x == 1; r = x in y; r = x not in y
r = x[y]; r = x[y:]; r = x[:y]; r = x[y:z]; r = x[::y]; r = x[y::z]; r = x[y:z:-1]; r = {x: 1, y: 2}; r = x(y)
r = [v for v in x]; r = [(i, v) for i, v in enumerate(x)]; r = [u for u, v in x]; r = {v: y for v in x}
r = [v for v in range(x, y, z)[:3]]; r = [v for v in range(x % 9, y % 7, z)]; r = x in range(y, 9, z); r = len(range(x, y, z))
r = [x.append(v) for v in x]; r = [x.pop() for i, v in enumerate(x)]; r = [x.clear() for v in permutations(x, 1)]
r = len(x); r = bool(x); r = int(x); r = str(x); r = ord(x); r = chr(x); r = abs(x); r = type(x); r = gcd(x, y)
r = lcm(x, y); r = pow(x, y % 70); r = pow(x, y, z); r = isqrt(x); r = popcount(x); r = is_prime(x); r = divisors(x % 999)
r = digits(x); r = digits(x, base = y); r = comb(x, y % 40); r = factorial(x % 23); r = list(x); r = tuple(x); r = set(x)
r = dict(x); r = sum(x); r = xor(x); r = mex(x); r = count(x, y); r = any(x); r = all(x); r = min(x); r = max(x, y)
r = min(x, y, z); r = max(x, key = y); r = min(x, key = lambda v: -v); r = sorted(x); r = sorted(x, reverse = y)
r = sorted(x, key = lambda v: v % 2, reverse = True); r = reversed(x); r = enumerate(x, y); r = zip(x, y); r = split(x, y)
r = sum([x, y]); r = xor([x, y]); r = min([x, y]); r = max([v for v in x]); r = len([v for v in x] + [y]); r = all([x, y])
r = replace(x, y, z); r = without(x, y); r = neighbours(y % 5, x); r = neighbours(3, x, directed = y); r = gcd(*x)
r = permutations(x, y % 4); r = [p for p in permutations(x, r = y % 3)]; r = product(x, y); r = product(x, repeat = y % 3)
r = [p for p in product(*x)]; r = subsets(x, y, 2); r = [s for s in subsets(x, max = y % 4)]; r = dict(**x)
x.append(y); x.extend(y); x.insert(y, z); r = x.pop(); r = x.pop(y); r = x.pop(y, z); r = x.index(y); x.remove(y); x.clear()
x.add(y); x.discard(y); x.update(y); r = x.get(y); r = x.get(y, z); r = x.setdefault(y, z); r = x.keys(); r = x.values()
r = x.items(); r = x.popitem(); r = x.union(y); r = x.join(y); r = x.count(y); r = x.find(y); r = x.rfind(y); r = x.upper()
r = x.startswith(y); r = x.endswith(y); r = [c for c in x.elems()]; r = max(y, key = x.get); print(x, y)
r = cache(lambda a, b: (a, b))(x, y); r = cache(lambda: x)(); r = cache(x)(y); r = (lambda a, b = 2, *c: (a, b, c))(*x)
r = (lambda a, *, b: (a, b))(b = y, *x); r = (lambda b, **k: (b, k))(1, **x); r = (lambda a: a)(x, y); r = (lambda a: a)(a = x)
`), "\n")

func TestOperationsAreTheInterpreters(t *testing.T) {
	var makers []string
	var families [][2]int
	for _, family := range operands {
		families = append(families, [2]int{len(makers), len(family)})
		makers = append(makers, family...)
	}
	header := "i = read_int(0, 999)\nj = read_int(0, 999)\nk = read_int(0, 999)\ndef make(n):\n"
	for n, maker := range makers {
		header += fmt.Sprintf("  if n == %d: return %s\n", n, maker)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for operation := range strings.SplitSeq(strings.Join(operations, "; "), "; ") {
		files := load(t, header+"def f(x, y, z):\n  r, kept = None, x\n  "+operation+"\n  print([r, kept, x, y])\n"+
			"f(make(i), make(j), make(k))")
		failures := 0
		for try := 0; try < triesOfEachOperation && failures < 3; try++ {
			var picks []int64
			for family := families[random.IntN(len(families))]; len(picks) < 3; {
				picks = append(picks, int64(family[0]+random.IntN(family[1])))
				family = [][2]int{family, families[1], families[random.IntN(len(families))]}[random.IntN(3)]
			}
			got, ended := answer(t, files.compiled, numbers(picks...))
			if !ended {
				continue
			}
			if want, ended := answer(t, files.interpreted, numbers(picks...)); ended && got != want {
				failures++
				t.Errorf("%s with x = %s, y = %s, z = %s\n got %.200s\nwant %.200s",
					operation, makers[picks[0]], makers[picks[1]], makers[picks[2]], got, want)
			}
		}
	}
}

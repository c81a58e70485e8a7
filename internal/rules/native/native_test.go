package native_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/backend/amd64"
	"github.com/dabiao/dabiao/internal/rules/native"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/work"
)

func load(t *testing.T, text string, options script.Options) *script.File {
	t.Helper()
	if err := amd64.Available(); err != nil {
		t.Skip(err)
	}
	f, err := script.Load(t.Context(), "p.star", []byte(text), options)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return f
}

func numbers(ns ...int64) problem.Case {
	return problem.Case{Values: problem.Items(problem.Numbers(ns...))}
}

func unlimited(t *testing.T) *work.Budget { return work.New(t.Context(), work.Unlimited) }

// A pair is one file, as machine code and as the definition has it.
type pair struct {
	text       string
	code       *native.File
	definition *script.File
	units      int64 // for the definition
}

func newPair(t *testing.T, text string, options script.Options) pair {
	return pair{text, native.New(load(t, text, script.Options{}), 3), load(t, text, options), work.Second}
}

// compare fails where machine code gives an answer that the definition does not. It returns why either gave none.
func (p pair) compare(t *testing.T, c problem.Case) (gaveUp, mistake error) {
	t.Helper()
	want, mistake := p.definition.Answer(work.New(t.Context(), p.units), c)
	if errors.Is(mistake, work.ErrSpent) {
		return mistake, mistake
	}
	got, gaveUp := p.code.Run(unlimited(t), c)
	if gaveUp == nil && (mistake != nil || !slices.Equal(got, want)) {
		t.Fatalf("case %v of\n%s\n got %q\nwant %q, %v", c.Values, p.text, got, want, mistake)
	}
	return gaveUp, mistake
}

// Each of these files reads n, and must never give up. They take the ways that only a long run does, and so are held
// against the closures.
var longRuns = map[string]string{
	"a box that spreads both ways": `
def f(a, b):
    return a * b if abs(a) + abs(b) > n else (f(a - 1, b + 2) + f(a + 2, b + 1) + f(a, b + 3) if b < 9 else f(a - 2, b + 1) - a) % 1000003
f = cache(f)
print(f(0, -n // 2), f(3, 0))`,
	"results that outgrow their cells": `
def f(a, b):
    return a - b if a * b == 0 else (f(a - 1, b) + f(a, b - 1) * 2) // 3 - int(a * b > 2000) * a * 99999999
f = cache(f)
print(f(n, n), f(5, 7), sum([f(k, n) * f(n, k) for k in range(n)]) % (n + 1), (f(n, n) * n - f(n, 9) * f(n, n)) % 1000003)`,
	"scattered keys and wide results": `
def f(x, odd):
    return (x << 20, "ab"[:x % 3], [x]) if x < 9 else (f(x // 2, not odd)[0] + f(x // 3 - 1, odd)[0], f(x // 5, odd)[1], f(x // 7, odd)[2] + [1])
f = cache(f)
g = cache(lambda x: {x % 7: set([x, 2])})
print(f(n * 1000003, True), [list(g(x % 9)[x % 9 % 7]) for x in range(20)])`,
	"cycles and draws": `
def moves(at, turn):
    return [] if at == 0 else DRAW if at == 37 else [((at * k + turn + 3) % (5 * n), 1 - turn) for k in (1, 2, 7)[turn:]]
print([outcome(at, at % 2) for at in range(5 * n)])`,
	"misère": `
misere = n % 2 == 0
def moves(p):
    return [sorted(replace(p, i, y)) for i, x in enumerate(p) for y in range(x)]
print([wins([a, b, 1]) for a in range(n // 9) for b in range(3)])`,
	"splits, endings and large numbers": `
def moves(x):
    return LOSE if x == -1 else [-1] if x == -2 else list(range(x)) + [split(x // 2, x // 3)] * int(x > 0) + [-2]
print([grundy(split(x, 3)) for x in range(n)], wins(split(-2, 0)), outcome(split(-2, -1)))`,
	"numbers that outgrow their marks, from the top down": `
def moves(a, b):
    return [(a - k, b) for k in range(a, 0, -1)] + [split((a // 2, b - 1), (k, 0), (1, 0)) for k in range(b)]
print(grundy(3 * n, 3), [grundy(a, a % 5) for a in range(n)], wins(split((n, 1), (n, 2))))`,
	"splits that end the game": `
def moves(x):
    return LOSE if x == 7 else [split(k, x - k - 1) for k in range(x % 9, x, 9)] + [split(x // 2) for _ in range(min(x, 1))]
print([outcome(x) for x in range(n)])`,
	"a late cycle, and keys that grow large": `
def moves(x):
    return [x + 1, x - 2] if x == 99 else [x - k for k in (1, 3, 4) if k <= x]
f = cache(lambda x, y: (x * x + y) % 1009)
print([outcome(x) for x in range(n)], [f(k << k // 4, 60 - k) for k in range(n // 2)], f(1 << 31, (1 << 31) - 1))`,
	"loops of moves that stall": `
def moves(a, b):
    return [(k, b) for k in range(a - 1, a // 3, -2)] + [(a - k, b + k // 9) for k in range(1, a, 1 + b % 3) if k % 4] + [(a, k) for k in range(b)]
print([(wins(a, a % 7), grundy(a, 3)) for a in range(n // 2, 0, -1)])`,
	"states of strings and None": `
def moves(s, last):
    return [(s[:i] + s[i + 1:], s[i]) for i in range(len(s)) if s[i] != last]
print([(wins(s, None), grundy(s, None)) for s in [str(7 * k * k * k)[:7] for k in range(n)]])`,
	"loops that threads share": `
k = 5 + n // 40
print(len([p for p in permutations(range(k)) if p[0] + p[2] < p[-1]]), xor([sum(p) * p[1] for p in permutations(range(k + 1), 5)]))
print(max([sum(p) % 17 - p[0] for p in product(range(4), repeat = k)]), min([xor(s) - len(s) for s in subsets(range(2 * k), 3)]))
print(sum([x * x * n for x in range(n * 999, 0, -3)]) % 1000000007)
total = 5
for x in [str(i) for i in range(n * 200)]:
    digits = sorted(x.elems())
    digits.append("1")
    total = (total + int("".join(digits))) % 1009
print(total)
def ways(placed):
    return sum(placed) if len(placed) == k + 1 else sum([ways(placed + [c]) for c in range(k + 1) if c not in placed])
print(ways([]), ways([1]))`,
	"what outlives its turn": `
best, rows, seen, word = (), [], {}, ""
for p in product(range(3), repeat = 6):
    best = max(best, p[::-1] + (sum(p),))
    for i in range(n // 30):
        row = [p[:i], (i,)]
        if sum(p) == 11:
            rows.append(row)
            rows[0].append(p)
        seen[str(p[:i])] = seen.get(str(p[:i]), 0) + 1
        word = word[-5:] + str(i) if p[0] else word
    seen.pop(str(p[:2]), 0)
print(best, rows, seen, word, sorted(seen.items(), key = lambda e: e[1] % 3, reverse = True))`,
	"what is handed from turn to turn": `
row, ways, word, mixed, kept = [1] * 500, {(0, ""): [1]}, "", None, [[0]]
for k in range(2):
    for i in range(n):
        row = [(x * 3 + i) % 101 for x in row]
        same, fresh = row, {}
        for key, value in ways.items():
            for step in (1, 2):
                fresh[((key[0] + step) % 9, word[-1:])] = value[:2] + [i]
        ways, word, mixed = fresh, word[-30:] + str(i), [row, word + "!", (i, None)]
        if i % 50 == 7:
            pair = [row, row]
    same[0] += 1
    pair[0][1] += 1
    while len(kept) < n:
        kept = [xs + [k] for xs in kept] + [row[:2]]
    print(row[:3], pair[1][:3], ways, word, mixed[1:], mixed[0][0], sum([sum(xs) for xs in kept]))`,
	"a large dict of joined tuples": `
seen, p = {}, tuple(range(5))
for i in range(140000 if n == 121 else n):
    p = p[1:3][::-1] + (i,) + p[3:][:2]
    seen[p[:2] + (p[2], 7)[:1 + i % 2]] = i
print(len(seen), sum([k[0] * v + len(k) for k, v in seen.items()]), seen.get((2, 1, 0)), p)`,
	"sets that are never listed": `
seen, kept = set(), set([n, 300])
def some(k):
    return set([k * i - 70 for i in range(n)])
def free(k):
    return 0 if k in kept else 1
some, free = cache(some), cache(free)
for i in range(40 * n):
    x = i * i % 331 - 100
    if x in seen:
        seen.remove(x)
    else:
        seen.add(x)
    seen.discard(i % 300 - 80)
    if i % n == 0:
        print(len(seen), not seen, [y for y in range(-110, 240) if y in seen], x in some(i % 5), len(some(i % 7)))
last = set()
for i in range(90 * n):
    last = set([i % 200, i, len(last) - int(i - 1 in last)])
print([free(k) for k in (20, 60, 121, 300)], len(last), 1 in last, [len(set([k, 63, 0, k % 3])) for k in (-1, 0, 63, 64, 127)])`,
	"loops that are written out": `
def walks(x, y, left, seen):
    if left == 0:
        return [x, y]
    if x > 1:
        return seen
    best = []
    for dx, dy, name in [(0, 1, "u"), (1, 0, str(x)), (-1, y % 2, "l" * left)]:
        if (x + dx) * 9 + y + dy in seen:
            continue
        for far in (walks(x + dx, y + dy, left - 1, seen + [x * 9 + y]), [len(name), n]):
            best = max(best, far)
            x += 1 - len(far) % 2
        if best[0] == n % 7:
            break
    return best + [dx, len(name)]
print(walks(0, 0, 6, []), walks(-3, n, 5, [1]))
total = 0
for step in [1, n, 7]:
    total += len([1 for x in range(n * 2000) if x * step % 11 < 4])
print(total, [len(product([1, 2][:a], repeat = b)) + len(permutations(range(a + b))) for a in range(3) for b in range(3)])
print([x for x in list(range(-3, n)) + list(range(1048560, 1048590)) if is_prime(x)])`,
	"functions within functions": `
def solve(a, depth):
    marks = []
    def best(i):
        return 0 if i >= len(a) else max(a[i] + best(i + 2), best(i + 1))
    def note(x):
        marks.append(twice(lambda y: y + x + depth, x))
    best = cache(best)
    inner = solve(a[1:], depth + 1) if depth < 3 else []
    note(best(0))
    return marks + inner
def twice(f, x):
    return f(f(x))
print(solve([i * i % 11 for i in range(n)], 0))`,
}

func TestLongRunsAgreeWithTheClosures(t *testing.T) {
	for name, text := range longRuns {
		t.Run(name, func(t *testing.T) {
			for _, head := range []string{"", "read_cases(9)\n"} {
				p := newPair(t, head+"n = read_int(1, 999)"+text, script.Options{})
				for _, n := range []int64{20, 121, 20, 60} {
					if gaveUp, mistake := p.compare(t, numbers(n)); gaveUp != nil {
						t.Fatalf("for %d: %#v, and the closures say %v", n, gaveUp, mistake)
					}
				}
			}
		})
	}
}

func TestMistakesAreLeftToTheClosures(t *testing.T) {
	const cached = "xs = [1]\ndef f(x):\n return xs + [x, n]\nf = cache(f)\n"
	const nested = "def g():\n xs = [[n]]\n"
	for _, text := range []string{
		cached + "print(f(1))\nxs.append(2)", cached + "print(f(1))\nxs = [2]\nprint(f(1))", cached + "f(1).append(2)",
		"if n > 5:\n x = [1]\nprint(x)", "def f():\n return len(x)\nif n > 5:\n x = [1]\nprint(f())",
		"def f():\n for i in range(n - 1):\n  x = i\n return x\nprint(f())", "a, b = [n, 2, 3]\nprint(a)",
		"xs = [1, 2]\nfor x in xs:\n xs[0] = 3", "d = {1: 2}\nfor k in d:\n d.pop(k)\n break", "print(pow(2, n - 2) % 7)",
		"def moves(x):\n return [1 - x]\nprint(grundy(n))", "def moves(x):\n return WIN\nprint(grundy(n))",
		"print(max([x for x in range(n - 1)]))", "print({n: 1, 1: 2})", "print([n] in set([(1,)]))", "fail(n)",
		"print(product([1, 2], repeat = -n))", "print(len([p for p in product([1], [2], repeat = n - 2)]))",
		"def f(ys):\n for y in ys:\n  ys[0] = sum([k for k in range(y)])\nxs = [1, 2]\nfor i in range(n):\n xs[i] = 3\n f(xs)",
		"s = set([2])\ns.remove(n)", "s = set([2])\nf = cache(lambda x: x in s)\nf(1)\ns.add(n)",
		nested + " def h():\n  return k\n if n > 5:\n  k = 1\n return h()\nprint(g())",
		nested + " def h():\n  return later()\n h()\n def later():\n  return 1\ng()",
		nested + " f = cache(lambda x: xs[x][0])\n f(0)\n xs.append([2])\ng()",
		nested + " def h(x):\n  return h(x - 1) if x else len(xs)\n f = cache(lambda x: h(x))\n f(1)\n xs[0].append(2)\ng()",
		nested + " return xs, lambda x: len(xs)\nys, h = g()\nf = cache(lambda x: h(x))\nf(1)\nys.pop()",
	} {
		if _, mistake := newPair(t, "n = read_int(1, 9)\n"+text, script.Options{Interpret: true}).compare(t, numbers(1)); mistake == nil {
			t.Errorf("no mistake in\n%s", text)
		}
	}
}

// Checks are dropped where bounds settle them, or made before their loop. So each of these loops runs at the edge of an
// index or of 64 bits, and must give up just where the interpreter has a mistake or a larger number.
func TestLoopsAtTheirEdges(t *testing.T) {
	const head = "a = read_int(-1e18, 1e18)\nb = read_int(-1e18, 1e18)\nxs = [3, 1, 4, 1, 5]\nys = xs\nt = 0\n" +
		"m = [xs, [2, 7], ys, [1, 8, 2, 8]]\n"
	small := []int64{0, 1, 2, 4, 5, 6, -1, -5, -6}
	large := []int64{0, 7, 1 << 20, 1<<20 + 1, 3 << 20, 1<<31 - 1, 1 << 31, 3037000500, -7, 999999999999999999}
	for text, inputs := range map[string][]int64{
		"for i in range(a, b):\n xs[i] += ys[i - 1]":                                      small,
		"for i in range(a):\n t += xs[i + b]":                                             small,
		"for i in range(a, b, -1):\n xs[i] = xs[4 - i] + t\n t = ys[b]":                   small,
		"for i in range(a):\n t += xs[2 * i] if i < b else 1":                             small,
		"for i in range(a):\n if i == b:\n  break\n t += xs[i]":                           small,
		"for i in range(a):\n if i >= b:\n  continue\n t += xs[i]":                        small,
		"for i in range(a):\n t += xs[i] + len(xs)\n ys.pop() if i < b else ys.append(i)": small,
		"for i in range(a):\n xs = [xs[j] + ys[-1] for j in range(b)]\n ys.append(xs[0])": small,
		"for i in range(a):\n m[b][i] += m[b - 1][i - 1] + m[0][i]":                       small,
		"for i in range(3):\n t += m[a][i] if i < b else len(m[-1])":                      small,
		"for i in range(a):\n t += m[b][0]\n m[i] = [i, t]":                               small,
		"for i in range(a):\n t += m[b][-1]\n ys.append(t)":                               small,
		"for i in range(a):\n row = m[b]\n t += len(row) + row[0]\n b += 1":               small,
		"if a > 1:\n w = m\nfor i in range(b):\n t += w[1][i]":                            small,
		"def f(k, g):\n w = [[k, a]]\n h = lambda i: w[0][i]\n" +
			" return [w[0][i] * 9 + g(i) for i in range(b)] + (f(k + 1, h) if k < 2 else [])\nprint(f(0, lambda i: i))": small,
		"def f():\n g = lambda: [w[i] for i in range(b)]\n if a > 1:\n  w = xs\n return g()\nprint(f())": small,
		"s = set([3, a, 1, b])\ns.add(-2)\nprint([x for x in s], s, [s] == [set([a])])":                  small,
		"for i in range(a):\n if i < b:\n  t += 1\n if t > b:\n  b = i\nt += b":                          small,
		"for x in xs:\n for i in range(a, b):\n  ys[i] = 0":                                              small,
		"for i in range(a):\n t += ord('abcde'[i + 1]) // (i - b)":                                       small,
		"for i in range(a, a + 3):\n t += int(i * b % 7 == 0) + int(i % 15 != 0) + i * i // 1000003":     large,
		"for i in range(a + 4, a, -2):\n t = t * b - i * i * i":                                          large,
		"for i in range(3):\n t += (a * a * b + i) % 1000000007 + (i - a * b) % 9":                       large,
	} {
		p := newPair(t, head+text+"\nprint(t, xs, ys, m)", script.Options{Interpret: true})
		for most := range inputs { // in this order, so that each set of limits on the input is met
			for other := range 2*most + 1 {
				a, b := inputs[min(other, most)], inputs[min(2*most-other, most)]
				if gaveUp, mistake := p.compare(t, numbers(a, b)); gaveUp != nil && mistake == nil && max(a, b) < 1<<20 {
					t.Errorf("gave up for %d and %d:\n%s", a, b, text)
				}
			}
		}
	}
}

func TestCachesThatTakeTurnsDoNothingTwice(t *testing.T) {
	for _, text := range []string{
		"def say(x):\n print(x)\n return x\nfs = [cache(lambda x: say(x)) for _ in range(2)]\nprint(fs[0](n), fs[1](n), fs[0](n))",
		"def g():\n fs = []\n for k in range(3):\n  fs.append(cache(lambda x: x + k))\n  print(fs[0](n), fs[-1](n))\ng()",
	} {
		if _, mistake := newPair(t, "n = read_int(1, 9)\n"+text, script.Options{Interpret: true}).compare(t, numbers(1)); mistake != nil {
			t.Error(mistake)
		}
	}
}

func TestSharedFieldsAndTablesFollowTheCases(t *testing.T) {
	p := newPair(t, `k = read_int(1, 9)
def f(x):
    return [k] if x == 0 else f(x - 1) + [x]
f = cache(f)
first = f(2)
case = read_cases(9)
m = read_int(1, 9)
def moves(x):
    return [x - d for d in range(1, m + k) if d <= x]
print(case, first, f(m), [grundy(x) for x in range(20)])`, script.Options{Interpret: true})
	for i := range int64(12) {
		c := numbers(1+i/5, 1+i/2%3)
		c.Number = int(i)
		if gaveUp, _ := p.compare(t, c); gaveUp != nil {
			t.Fatal(gaveUp)
		}
	}
}

func TestTablesWaitForTheirValuesToComeAgain(t *testing.T) {
	f := native.New(load(t, "read_cases(99)\nk = read_int(1, 3)\ndef moves(x):\n"+
		" return [x - d for d in range(1, k + 1) if d <= x]\nprint(grundy(9001))", script.Options{}), 1)
	for i := range int64(9) {
		b, k := unlimited(t), 1+i%3
		if got, err := f.Run(b, numbers(k)); got.String() != fmt.Sprint(9001%(k+1)) || i >= 3 && b.Spent() > 100 {
			t.Errorf("case %d: got %v, %v for %d units", i, got, err, b.Spent())
		}
	}
}

func TestCasesSideBySide(t *testing.T) {
	f := load(t, "read_cases(99)\nn = read_int(0, 99)\nprint(sum([x * x for x in range(60000)]) << n % 40 // 39 * 70, 7 // (70 - n))", script.Options{})
	for _, first := range []int64{0, 40} { // a case with large numbers ends the team, and one with a mistake the input
		cases := func(yield func(problem.Case) bool) {
			for n := first; yield(numbers(n)); n++ {
			}
		}
		done := int64(0)
		for got, err := range native.New(f, 3).Answers(unlimited(t), cases) {
			want, mistake := f.Fork().Answer(unlimited(t), numbers(first+done))
			if done++; !slices.Equal(got, want) || fmt.Sprint(err) != fmt.Sprint(mistake) {
				t.Fatalf("case %d: got %v, %v, want %v, %v", first+done-1, got, err, want, mistake)
			}
		}
		if first+done != 71 {
			t.Errorf("from %d on, %d cases were answered", first, done)
		}
	}
}

func TestLimits(t *testing.T) {
	const deep = "n = read_int(0, 1e18)\ndef f(x):\n return 0 if x == 0 else f(x - 1) + 1\nprint(f(n))"
	if got, err := native.New(load(t, deep, script.Options{}), 1).Run(unlimited(t), numbers(1e6)); got.String() != "1000000" {
		t.Errorf("a million calls deep: %v, %v", got, err)
	}
	_, err := native.New(load(t, deep, script.Options{Memory: 16 << 20}), 1).Answer(unlimited(t), numbers(1e18))
	if limit, ok := errors.AsType[*game.LimitError](err); !ok || limit.Flag != "--memory" {
		t.Errorf("calls without end: %v", err)
	}
	endless := native.New(load(t, "n = read_int(0, 1e18)\nprint(sum([x * x % 7 for x in range(n)]))", script.Options{}), 2)
	if _, err := endless.Answer(work.New(t.Context(), 9*work.Millisecond), numbers(3e9)); !errors.Is(err, work.ErrSpent) {
		t.Errorf("past the budget: %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := endless.Answer(work.New(ctx, work.Unlimited), numbers(3e9)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("past the time: %v", err)
	}
}

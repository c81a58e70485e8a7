package translate_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/emit/emittest"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/rules/backend/amd64"
	"github.com/dabiao/dabiao/internal/rules/native"
	"github.com/dabiao/dabiao/internal/work"
)

// grammar gives the forms of an integer, a boolean, a list, a tuple, a string, a value that may be None, a pair, the
// clauses of a comprehension and a statement, and after the bar those that end the growth. No form can fail.
var grammar = map[string]string{
	"I": `($I + $I); ($I - $I); ($I * $I % 101); ($I // (abs($I) + 1)); ($I % -7); ($I ^ $I); min($I, $I); -$I; len($L)
		len($S); sum($L); sum($T); max($L + [0]); min($L or [$I]); ($I if $B else $I); ($I or $I); ($I and $I); mex($T)
		len([1 $C]); count($T, $I); int($B); $P[0]; $P[-1]; max($P); d.get($I, $I); ($N or 0); ([0] + $L).pop(); len(e)
		twist($I % 5, $T); note($I); max($L + [1], key = lambda v: v % 3); ($L + [3])[-1]; len(set($L)); xor($L)
		| x; y; n; 0; 1; 2; -3; 7`,
	"B": `($I < $I); ($I == $I); ($B and $B); ($B or $B); (not $L); ($I in $L); (x in ($I, $I)); ($S < $S); ($S in $S)
		($T == $T); ($L < $L); ($P <= $P); ($N == None); ($N != $N); any([$B $C]); all([$B $C]); ($I in d); ($P in e)
		($P == $T); ($I * $I >= $I); bool($S); wins($I % 6, $I % 3) | True; (x < y); (n == 2)`,
	"L": `[$I $C]; [$I $C]; [$I, $I]; ($L + $L)[:5]; sorted($T); reversed($L); list($P); $L[1:]; $L[::-2]; ($L or $L)
		($L if $B else $L); list(range($I % 4)); d.values()[:4]; [v for v, w in zip($L, $T)]; list(set($L)); same($L)
		| xs[:4]; list(a); []; [y]`,
	"T": `tuple($L); ($T + $T)[:5]; $P; ($I,); without($T + (0,), 0); replace((0,) + $T, -1, $I); same($T) | a; t; ()`,
	"S": `str($I); ($S + $S)[:6]; $S[::-1]; $S[1:]; ("%d-%s" % ($I, $S)); "".join([str($I) $C])[:6]; same($S) | s; "ab"; ""`,
	"N": `($I if $B else None); d.get($I); $I | m; None`,
	"P": `($I, $I); min($P, $P); ($P if $B else $P) | p; (x, 1)`,
	"C": `for x in $L; for y in $T if $B; for x, y in enumerate($T); for y in $P for x in range(y % 3); for p in [$P, $P]
		for x, y in product($P, a); for t in subsets(a, 2) | for x in a`,
	"X": `x = $I % 50; y += $I % 9; x, y = $I % 50, $I % 50; y, x = $P; p = $P; t = $T; t += (x,); s = $S; m = $N; xs = $L
		xs.append($I); xs += $L; xs[:0].append(note(1)); d[$I % 5] = $I; e.add($P); print($I, $B, $L, $S); print($T, $N, $P)
		if $B:>$X<else:>$X<; if $B:>$X~$X<; for y in $T:>$X~$X<; for x, y in enumerate($L):>if $B:>continue<$X<
		for x in range(3):>$X~if $B:>break<< | print(x, y, t); print(xs, p, m, s)`,
}

const generatedHead = `read_cases(20)
n = read_int(1, 3)
a = read_ints(n, -5, 9)
def same(v):
    return v
def note(v):
    print(v)
    return v
def twist(k, items):
    return sum(items) + n if k == 0 else twist(k - 1, items[1:]) - k
twist = cache(twist)
def moves(k, most):
    return [(k - j, j) for j in range(1, most + 2) if j <= k]
`

func grow(random *rand.Rand, symbol string, depth int) string {
	growing, final, _ := strings.Cut(grammar[symbol], "|")
	forms := strings.FieldsFunc(map[bool]string{true: growing, false: final}[depth > random.IntN(2)], func(r rune) bool {
		return r == ';' || r == '\n'
	})
	form := strings.TrimSpace(forms[random.IntN(len(forms))])
	if form == "" {
		return grow(random, symbol, depth)
	}
	if symbol == "X" {
		form = strings.NewReplacer(":>", ":\n»\n", "<", "\n«\n", "~", "\n").Replace(form)
	}
	return regexp.MustCompile(`\$[A-Z]`).ReplaceAllStringFunc(form, func(hole string) string {
		return grow(random, hole[1:], depth-1)
	})
}

// generate returns a problem file with that many random statements in a function, and as many at the top level.
func generate(seed uint64, statements int) string {
	random := rand.New(rand.NewPCG(seed, 0))
	block := func() string {
		text := `x, y, p, t, s, m, xs, d, e = n, 0, (1, 2), a, "b", None, [1], {}, set()` + "\n"
		for range statements {
			text += grow(random, "X", 4) + "\n"
		}
		return text + "print(x, y, p, t, s, m, xs, d.items(), list(e))\n"
	}
	file, depth := generatedHead, 0
	for line := range strings.Lines("def run():\n»\n" + block() + "«\nrun()\n" + block()) {
		if step := map[string]int{"»\n": 1, "«\n": -1}[line]; step != 0 {
			depth += step
		} else {
			file += strings.Repeat("    ", depth) + line
		}
	}
	return file
}

func agreeOnGenerated(t *testing.T, seed uint64) {
	text := generate(seed, 25)
	for _, lang := range []emit.Lang{emit.CPP, emit.Python} {
		if !t.Run(fmt.Sprint(lang, seed), func(t *testing.T) { agree(t, load(t, text), emittest.Usual(lang), seed%4 == 3) }) {
			t.Log(text)
		}
	}
}

func TestGeneratedFile(t *testing.T) { agreeOnGenerated(t, 0) }

// agreeAsMachineCode tries the other user of the same types.
func agreeAsMachineCode(t *testing.T, first, last uint64) {
	if err := amd64.Available(); err != nil {
		t.Skip(err)
	}
	for seed := first; seed < last; seed++ {
		f, b := load(t, generate(seed, 5)), work.New(t.Context(), work.Unlimited)
		code, source := native.New(f, 1), inputs.New(f, seed)
		for range 4 {
			c := must(source.Draw(b, inputs.Limits()))
			if got, err := code.Run(b, c); !slices.Equal(got, must(f.Answer(b, c))) {
				t.Fatalf("seed %d, case %v:\n%s\n got %q, %#v\nwant %q", seed, c.Values, f.Text, got, err, must(f.Answer(b, c)))
			}
		}
	}
}

func TestGeneratedFilesAsMachineCode(t *testing.T) { agreeAsMachineCode(t, 0, 10) }

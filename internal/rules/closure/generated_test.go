package closure_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/rules/backend/amd64"
	"github.com/dabiao/dabiao/internal/rules/native"
	"github.com/dabiao/dabiao/internal/work"
)

// In this grammar I is an integer, B a truth, T a tuple, L a list, W a word and S a statement. Its files keep what
// they make in lists, dicts and caches, which is what the arena must not take back.
var grammar = map[string][]string{
	"I": {
		"(‹I› + ‹I›)", "(‹I› - ‹I›)", "(‹I› * ‹I› % 1000003)", "(‹I› * 3037000500 * ‹I›)", "(‹I› // 3)", "(‹I› ^ ‹I›)",
		"(‹I› if ‹B› else ‹I›)", "len(‹W›)", "sum(‹T›)", "sum([‹I› for b in ‹T›])", "max([‹I› for a in ‹L›] + [0])",
		"len([‹T› for a in range(‹I› % 4) for b in ‹T› if ‹B›])", "len(set(‹L›))", "plain(‹I› % 4, ‹T›)",
		"remembered(‹I› % 5, ‹L›)[0]", "dense(‹I› % 7 - 1, ‹B›)", "grundy(‹I› % 4, ‹T›[:2])", "keep(bag, ‹T›)",
		"(lambda a: ‹I›)(‹I›)", "len([p for p in permutations(‹T›[:3]) if p < ‹T›])",
	},
	"B": {
		"(‹I› < ‹I›)", "(‹I› % 2 == 0)", "(‹T› <= ‹T›)", "(‹W› in ‹W›)", "(‹I› in ‹L›)", "(‹B› and not ‹B›)", "(‹T› in box)",
		"any([‹B› for a in ‹T›])", "all([‹I› % 3 for b in ‹L›])", "wins(split((‹I› % 3, ()), (2, ‹T›[:1])))",
	},
	"T": {
		"(‹I›, ‹I›)", "(‹T› + ‹T›)[-5:]", "tuple(‹L›)", "‹T›[::-1]", "replace(‹T› + (0,), 0, ‹I›)", "bag[‹I› % len(bag)]",
		"max([‹T› for a in ‹L›] + [()])", "([‹T› for b in ‹T›] + [t])[0]", "box.get(‹T›, t)", "box.setdefault(‹T›, ‹T›)",
		"remembered(‹I› % 5, ‹T›)[1]", "subsets(‹T›[:3])[-1]", "{a: ‹T› for a in (1, 2)}[1]",
	},
	"L": {
		"[‹I›, ‹I›]", "sorted(‹T›)", "(‹L› + ‹L›)[:5]", "[‹I› for a in ‹T› if ‹B›]", "list(set(‹T›))", "(‹L› * 90)[-3:]",
		"[len(s) for s in subsets(‹T›[:2])]", "sorted(‹L›, key = lambda b: ‹I›)", "[b for a, b in zip(‹T›, ‹L›)]",
	},
	"W": {"(‹W› + ‹W›)[-9:]", "str(‹I›)", "‹W›[::-1]", `"".join([‹W› for a in ‹T›])`, "min([‹W› for b in (1, 2)])", "echo(‹W›)"},
	"S": {
		"a = ‹I› % 100", "b += ‹I› % 7", "t = ‹T›", "l = ‹L›", "w = ‹W›", "a, b = b, ‹I› % 9", "l += ‹T›[:1]", "box[‹T›] = ‹T›",
		"[bag.append(‹T›) for a in ‹T›[:2]]", "if ‹B›: t = ‹T›", "for a in ‹T›: bag.append(‹T›)", "print(‹I›, ‹T›, ‹W›)",
	},
}

var leaves = map[string][]string{
	"I": {"a", "b", "k", "2", "-3"}, "B": {"(a < b)", "True"}, "T": {"t", "(a, k)", "()"}, "L": {"list(l)", "[b]"},
	"W": {"w", `"ab"`},
}

const template = `k = read_int(0, 9)
read_cases(9)
n = read_int(0, 99)
def plain(n, t):
    return len(t) if n == 0 else sum([plain(n - 1, t + (i,)) for i in range(n)])
def remembered(n, t):
    return (k, t) if n == 0 else (remembered(n - 1, t[1:])[0] + 1, remembered(n // 2, t + (n,))[1])
def dense(n, flag):
    return k if n < 1 else dense(n - 1, not flag) + dense(n // 2, flag) + int(flag)
remembered, dense, echo = cache(remembered), cache(dense), cache(lambda w: w + w[:k])
def moves(n, t):
    return [(m, t[m:]) for m in range(n)] + ([split((n, t[1:]), (k % 2, ()))] if t else [])
def keep(bag, t):
    bag.append(t)
    return len(bag)
def main(a, b, t, l, w, bag, box):
    ‹S›
    ‹S›
    ‹S›
    ‹S›
    ‹S›
    print(a, b, t, l, w, bag, box)
main(n, n // 7, (n % 3, 5, k), [n, 1], "xy", [(n,)], {})
`

var hole = regexp.MustCompile("‹.›")

func expand(random *rand.Rand, text string, depth int) string {
	return hole.ReplaceAllStringFunc(text, func(found string) string {
		symbol := strings.Trim(found, "‹›")
		choices := grammar[symbol]
		if leaves[symbol] != nil && random.IntN(depth+1) == 0 {
			choices = leaves[symbol]
		}
		return expand(random, choices[random.IntN(len(choices))], depth-1)
	})
}

func TestGeneratedFilesAgreeWithTheInterpreter(t *testing.T) {
	compared, asCode := 0, 0
	for seed := range uint64(generatedFiles) {
		random := rand.New(rand.NewPCG(seed, 3))
		text := expand(random, template, 4)
		files := load(t, text)
		code := native.New(files.compiled, 1)
		for range 4 {
			c := numbers(random.Int64N(2), random.Int64N(100))
			got, gotEnded := answer(t, files.compiled, c)
			want, wantEnded := answer(t, files.interpreted, c)
			if !gotEnded || !wantEnded {
				continue
			}
			if got != want {
				t.Fatalf("seed %d, case %s:\n%s\n got %s\nwant %s", seed, c.Key(), text, got, want)
			}
			if !strings.HasPrefix(got, "error") {
				compared++
			}
			if seed%4 != 0 { // machine code takes longer to compile
				continue
			}
			if printed, err := code.Run(work.New(t.Context(), work.Second), c); err == nil {
				if asCode++; strings.Join(printed, "\n") != want {
					t.Fatalf("seed %d, case %s:\n%s\nmachine code gives %s\nwant %s", seed, c.Key(), text, printed, want)
				}
			}
		}
	}
	if compared < 3*generatedFiles {
		t.Errorf("only %d cases ended well", compared)
	}
	if asCode < compared/5 && amd64.Available() == nil {
		t.Errorf("machine code answered only %d of %d cases", asCode, compared)
	}
}

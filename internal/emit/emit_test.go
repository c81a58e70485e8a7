package emit_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/emit/emittest"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
)

var v, num, op = law.Variable, law.Int, law.Apply

func numbers(most int64, names ...string) game.Shape {
	shape := game.Shape{Names: names}
	for range names {
		shape.Min, shape.Max = append(shape.Min, 0), append(shape.Max, most)
	}
	return shape
}

func wythoff(most int64, a, b string) *law.Law {
	gap := op(law.Abs, op(law.Sub, v(a), v(b)))
	return &law.Law{
		Shape: numbers(most, a, b),
		Lose:  op(law.Eq, op(law.Min, v(a), v(b)), op(law.Surd, gap, gap, num(5), num(2))),
	}
}

func diagonals() *law.Law {
	r, c := v("r"), v("c")
	tails := law.Bind(law.Filter, "c", op(law.Range, num(0), v(law.ColsVar)), op(law.Eq, law.Coin(r, c), num(1)))
	row := op(law.XorOf, law.Bind(law.Map, "c", tails, op(law.Pow2, law.Called("class", r, c))))
	return &law.Law{
		Shape: game.Shape{Kind: game.Grid, Min: []int64{1}, Max: []int64{100}},
		Funcs: []*law.Func{{Name: "class", Params: []string{"r", "c"}, Body: op(law.Add, r, c)}},
		Value: op(law.XorOf, law.Bind(law.Map, "r", op(law.Range, num(0), v(law.RowsVar)), row)),
	}
}

func TestProgramsReadAndAnswer(t *testing.T) {
	piles := v(law.PilesVar)
	for name, c := range map[string]struct {
		law         *law.Law
		judge       game.Judge
		input, want string
	}{
		"hostile names and words": {
			wythoff(1e18, "class", "石子\\"),
			game.Judge{Win: `必胜"\n%s??/`, Lose: "big.Int{{.}}`", Letters: "HT"},
			"3\r\n3 5\r\n420196140727489673 679891637638612258\r\n420196140727489673 679891637638612257\r\n",
			"big.Int{{.}}`\nbig.Int{{.}}`\n必胜\"\\n%s??/\n",
		},
		"many piles, in any order": {
			&law.Law{
				Shape: game.Shape{Kind: game.Piles, Min: []int64{0}, Max: []int64{1e18}, Count: 1e5},
				Draw:  op(law.Eq, op(law.Item, piles, num(0)), num(7)),
				Lose:  op(law.Lt, num(9e18), op(law.SumOf, piles)),
			},
			game.Judge{},
			"3 2 9 7 2 7 3 100000 " + strings.Repeat("1000000000000000000 ", 1e5), "draw\nwin\nlose\n",
		},
		"a grid with classes past 64 bits": {
			diagonals(), game.Judge{},
			"4\n2 2\nht\nTH\n2 2\n0 1\n0 0\n100 100\n" +
				strings.Repeat("H", 9899) + "T" + strings.Repeat("H", 98) + "TH\n" +
				"100 100\n" + strings.Repeat("H", 9999) + "T\n",
			"lose\nwin\nlose\nwin\n",
		},
		"one row in the judge's letters": {
			&law.Law{
				Shape: game.Shape{Kind: game.Row, Min: []int64{1}, Max: []int64{9}},
				Lose:  op(law.Eq, op(law.SumOf, v(law.BoardVar)), law.Plus(v(law.ColsVar), -2)),
			},
			game.Judge{Win: "Alice", Lose: "Bob", Single: true, Letters: "○●"}, "5\n●○ ●\n○t", "Bob\n",
		},
	} {
		for _, judge := range emittest.Judges() {
			t.Run(name+"/"+judge.Name, func(t *testing.T) {
				notes := []string{"+build ignore", "coding: utf-16", "ends in \\", "??/", "*/ \x00\u202e\r#error"}
				source, err := emit.Source(c.law, emit.Options{Lang: judge.Lang, Judge: c.judge, Comment: notes})
				if err != nil {
					t.Fatal(err)
				}
				if got := emittest.RunOn(t, judge, source, c.input); got != c.want {
					t.Errorf("got %q, want %q from\n%s", got, c.want, source)
				}
			})
		}
	}
}

func TestProgramsStopAtAnotherLayout(t *testing.T) {
	row := &law.Law{
		Shape: game.Shape{Kind: game.Row, Min: []int64{1}, Max: []int64{9}},
		Lose:  op(law.Eq, op(law.SumOf, v(law.BoardVar)), num(1)),
	}
	for l, inputs := range map[*law.Law][]string{
		wythoff(9, "a", "b"): {"2\n3 5\n4\n", "1\n3 x\n", ""},
		row:                  {"2\nHTH\nTT\n", "1\n3\nHxH\n", "1\n3\nHT\n"},
	} {
		for _, lang := range emit.Langs {
			source, err := emit.Source(l, emit.Options{Lang: lang})
			if err != nil {
				t.Fatal(err)
			}
			program := emittest.Build(t, emittest.Usual(lang), source)
			for _, input := range inputs {
				if output, err := program.Run(input); err == nil {
					t.Errorf("%s: %q got the answers %q", lang, input, output)
				}
			}
		}
	}
}

func TestCodeReadsPlainly(t *testing.T) {
	for _, c := range []struct {
		law  *law.Law
		lang emit.Lang
		want string
	}{
		{wythoff(1e9, "a", "b"), emit.CPP, `
bool loses(ll a, ll b) {
    ll d = abs(a - b);
    return min(a, b) == (d + isqrt(5 * (d * d))) / 2;
}`},
		{diagonals(), emit.CPP, `
bitset<199> grundy(const vector<ll>& board, ll rows, ll cols) {
    bitset<199> odd;
    for (ll r = 0; r < rows; r++) {
        for (ll c = 0; c < cols; c++) {
            if (board[r * cols + c] == 1) odd.flip(class_of(r, c));
        }
    }
    return odd;
}`},
		{
			&law.Law{Shape: numbers(1e18, "n"), Lose: law.Tabled(law.In, op(law.Mod, v("n"), num(7)), []int64{0, 2})},
			emit.Python,
			"# lose iff n % 7 in (0, 2)\n# Cost: O(1) for one case.\n\ndef loses(n):\n    return n % 7 in (0, 2)\n",
		},
		{
			&law.Law{Shape: numbers(9, "a", "b"), Lose: op(law.Eq, op(law.Mod, v("a"), v("b")), num(1))},
			emit.Python, "# lose iff a % b == 1\n# x % 0 stands for x\n",
		},
	} {
		source, err := emit.Source(c.law, emit.Options{Lang: c.lang, Function: true})
		if err != nil || !strings.Contains(source, c.want) || strings.Contains(source, "main") {
			t.Errorf("got (%v)\n%s\nwant in it\n%s", err, source, c.want)
		}
	}
}

func TestALineOfCommentMayEndInADivision(t *testing.T) {
	if got := emit.Comment("//", []string{"a //", "(b + c) /"}); got != "// a //\n// (b + c) /\n" {
		t.Errorf("got %q", got)
	}
}

func TestManyCasesStayCheap(t *testing.T) {
	for _, c := range []struct {
		feature law.Op
		lang    emit.Lang
		want    string
	}{
		{law.Omega, emit.CPP, "Pollard"},
		{law.LowFib, emit.CPP, "static vector<ll> terms"},
		{law.Popcount, emit.Python, "re.finditer("},
	} {
		source, err := emit.Source(&law.Law{Shape: numbers(1e9, "n"), Value: op(c.feature, v("n"))}, emit.Options{Lang: c.lang})
		if err != nil || !strings.Contains(source, c.want) {
			t.Errorf("got (%v)\n%s\nwant in it %s", err, source, c.want)
		}
	}
}

func TestHardFactorsAndDeepRecursion(t *testing.T) {
	n, x := v("n"), v("x")
	counting := func(name, other string) *law.Func {
		step := law.Plus(law.Called(other, law.Plus(x, -1)), int64(len(name)))
		body := op(law.If, op(law.Eq, x, num(0)), num(0), step)
		return &law.Func{Name: name, Params: []string{"x"}, Body: body}
	}
	factoring := newTrial(t,
		&law.Law{Shape: numbers(9e18, "n"), Value: op(law.Mul, op(law.Omega, n), op(law.LeastFactor, n))},
		game.At(999999937*999999929), game.At(999999937*999999937), game.At(3825123056546413051), game.At(101*101*101),
		game.At(1e18+3), game.At(0))
	runTrials(t, []trial{factoring, newTrial(t, &law.Law{
		Shape: numbers(4000, "n"), Funcs: []*law.Func{counting("rank", "f"), counting("f", "rank")},
		Value: law.Called("f", n),
	}, game.At(4000), game.At(7))})
}

func lookup(length int, item func(table []int64, i int) int64) *law.Law {
	table := make([]int64, length)
	for i := range table {
		table[i] = item(table, i)
	}
	return &law.Law{Shape: numbers(int64(length)+5, "n"), Value: law.Tabled(law.Lookup, v("n"), table), Plain: true}
}

func TestWhatCannotBeWrittenIsRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for want, l := range map[string]*law.Law{
		"past a judge's":   lookup(5e5, func([]int64, int) int64 { return random.Int64N(2) }),
		"may pass 64 bits": {Shape: numbers(1e18, "n"), Value: op(law.Omega, op(law.Mul, v("n"), v("n")))},
	} {
		_, err := emit.Source(l, emit.Options{})
		if emit.Fits(l) || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

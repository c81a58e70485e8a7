package whole

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	list = "n = read_int(1, 1e5)\na = read_ints(n, 1, 1e9)\n"
	word = "s = read_word('01', (1, 1e5))\n"
)

// propose returns the first draft for a file, and the proposer that made it.
func propose(t *testing.T, text string) (*script.File, *Proposer, *draft.Draft) {
	t.Helper()
	file, err := script.Load(t.Context(), "f.star", []byte(text+"\n"), script.Options{})
	if err != nil {
		t.Fatal(err)
	}
	p := New(file.Header(), draft.NewTable(file), 0)
	for d := range p.Propose(work.New(t.Context(), 300*work.Millisecond), 0) {
		return file, p, &d
	}
	return file, p, nil
}

// The proposer sees only answers, so each of these files is as hard for it as a brute force would be.
func TestFindsLaws(t *testing.T) {
	for _, text := range []string{
		list + "print('A' if 2 * max(a) > sum(a) or sum(a) % 2 else 'B')",
		list + "b = sorted(a)[::-1]\nprint(sum(b[::2]), sum(b[1::2]))",
		list + "for i in range(n):\n    print('odd' if sum(a[:i + 1]) % 2 else 'even')",
		"i = read_cases(9)\n" + word + "print('Case %d:' % i, ['Draw', 'One', 'Zero'][int(2 * s.count('1') > len(s)) - int(2 * s.count('1') < len(s))])",
		"n = read_int(1, 1e9)\nk = read_int(1, 1e9)\nprint('lose' if n % (k + 1) == 0 else 'win')",
		"m = read_int(1, 9)\nn = read_int(1, 1e4)\nrows = read_rows(n, *[(1, 1e9)] * m)\nprint(max([row[0] for row in rows]))",
		"n = read_int(2, 1e5)\nedges = read_tree(n)\nprint(len([v for v in neighbours(n, edges) if len(v) == 1]))",
	} {
		file, _, d := propose(t, text)
		if d == nil {
			t.Errorf("no draft for\n%s", text)
			continue
		}
		written, err := file.Rewritten(d.Source)
		if err != nil {
			t.Fatal(err)
		}
		b, source := work.New(t.Context(), work.Unlimited), inputs.New(file, 9)
		for i := range int64(100) {
			c, _ := source.Draw(b, inputs.Size{Length: 1 + i/2, Magnitude: 2 + i*i})
			want, _ := file.Answer(b, c)
			if got, err := written.Answer(b, c); err != nil || got.String() != want.String() {
				t.Errorf("%q gives %v, %v on %s; want %v", d.Law, got, err, c.Key(), want)
				break
			}
		}
	}
}

func TestTheScreenSeesWhatIsLargeForItsCase(t *testing.T) {
	var sizes, column []int64
	s := &labelScreen{}
	for i := range int64(probedRows) {
		n, x := 5+i%8, i/8
		sizes, column, s.labels = append(sizes, n), append(column, 20*n+x), append(s.labels, uint8(x/8))
	}
	s.bySize = s.newContext(func(i int) int64 { return sizes[i] })
	b := work.New(t.Context(), work.Unlimited)
	if telling, mute := s.score(b, column), s.score(b, sizes); telling < probedRows/2 || mute > 0 {
		t.Errorf("got %v bits, and %v for the size itself", telling, mute)
	}
}

func TestPrefersTestsToTricks(t *testing.T) {
	for text, want := range map[string]string{
		"n = read_int(1, 1e9)\nk = read_int(1, 10)\nprint('A' if n <= k or k == 1 and n % 2 else 'B')":        `k [!=]= 1`,
		word + "require('0' in s)\nzeros = s.count('0')\nprint('A' if zeros == 1 or zeros % 2 == 0 else 'B')": `zeros [!=]= 1`,
	} {
		if _, _, d := propose(t, text); d == nil || !regexp.MustCompile(want).MatchString(strings.Join(d.Law, "\n")) {
			t.Errorf("got %+v, want a law with %s, for\n%s", d, want, text)
		}
	}
}

func TestTellsWhatDoesNotMatterWhereThereIsNoLaw(t *testing.T) {
	_, p, d := propose(t, list+"print(pow(1000 + len([x for x in a if x % 2]), 1000 + n, 1009) % 2)")
	told := fmt.Sprint(p.Seen())
	if d != nil || !strings.Contains(told, "the order of a does not matter") || !strings.Contains(told, "only the parity matters") {
		t.Errorf("got the draft %v, and the story %s", d, told)
	}
}

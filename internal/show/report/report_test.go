package report

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/examples"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules"
	"github.com/dabiao/dabiao/internal/rules/locate"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve"
	"github.com/dabiao/dabiao/internal/solve/solution"
	"github.com/dabiao/dabiao/internal/task"
	"github.com/dabiao/dabiao/internal/verify"
)

const chomp = `position = numbers("r", "c", min = 1, max = 12)
def start(r, c): return (tuple([c] * r),)
def moves(rows):
    return [(tuple([min(w, x) if j >= y else w for j, w in enumerate(rows)]),)
            for y in range(len(rows)) for x in range(rows[y]) if x + y > 0]
`

// open loads an example, a code, or the text of a file.
func open(t *testing.T, name string, set map[string]string) (opened locate.Rules) {
	t.Helper()
	var err error
	switch {
	case script.IsProblem([]byte(name)):
		opened.File, err = script.Load(t.Context(), "problem.star", []byte(name), script.Options{Set: set})
	case strings.Contains(name, "\n"):
		opened.Game = load(t, name)
	default:
		opened, err = locate.Open(t.Context(), name, rules.Options{Set: set})
	}
	if err != nil {
		t.Fatal(err)
	}
	return opened
}

func pageOf(t *testing.T, g game.Game, result *solve.Result, locale story.Locale) string {
	t.Helper()
	var page strings.Builder
	if err := Write(t.Context(), &page, g, result, locale); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

// ownPage returns the page of a problem file whose solution is its own search.
func ownPage(t *testing.T, file *script.File, locale story.Locale) string {
	t.Helper()
	var page strings.Builder
	result := &solution.Result{Source: file.Spec().Text, Grade: verify.Proved}
	if err := WriteProblem(t.Context(), &page, &task.Task{File: file}, result, locale); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func playOfRules(t *testing.T, name string) *play {
	opened := open(t, name, nil)
	if opened.File != nil {
		return playOf(t.Context(), opened.File)
	}
	return newPlay(t.Context(), smallPositions(opened.Game))
}

func TestStartsHoldWinsAndLosses(t *testing.T) {
	for _, name := range []string{
		"wythoff", "nim", "fibonacci_nim", "colouring", "subtract:25,31", "subtract:500,900",
		"position = numbers('n')\ndef moves(n): return [n - 1] if n % 200 == 1 else [0] if n % 200 else [n - 1][:n]",
		"take_up_to_k", "token_on_a_graph", "ring_of_coins",
	} {
		p := playOfRules(t, name)
		if p.counts[game.Win] == 0 || p.counts[game.Lose] == 0 {
			t.Errorf("the starts of %s are %v", name, p.counts)
		} else if first := p.Nodes[p.Starts[p.Suggested].Node]; first.value != game.Win {
			t.Errorf("%s begins at %s, a %v", name, first.Text, first.value)
		} else if last := p.Starts[len(p.Starts)-1].Text; len(last) > longestText {
			t.Errorf("%s offers a start that nobody could read: %s", name, last)
		}
	}
}

func TestPositionsAreExplained(t *testing.T) {
	for _, c := range []struct{ rules, position, note string }{
		{"fibonacci_nim", "n = 22, most = 21", "moves(n, most)"},
		{"kayles", "0 + 0", "Parts joined by +"},
		{"wythoff", "a = 3, b = 5", "cannot move loses"},
		{"misere_nim", "1 2", "cannot move wins"},
		{"lasker", "-", "nothing is left"},
		{chomp, "(3, 2, 2)", "is a losing one"},
		{"position = grid()\njudge(letters = '/#')\ndef flips(r, c): return [[(r, c)]]", "/#\n#/", "/ is 0"},
		{"position = row()\njudge(letters = '.#')\ndef start(b): return (b, 0)\n" +
			"def moves(b, turn): return [(flip(b, [i]), 1 - turn) for i in range(len(b)) if b[i]]", "b = #.#, turn = 1", "# is 1"},
		{"ring_of_coins", "length = 4, is_ring = True", "the first state that the file asks about"},
		{"unlike_neighbours", "01", "moves(word)"},
		{"position = numbers('n', max = 9)\ndef moves(n): return []", "", "have no move"},
		{"josephus", "", "that takes a file that defines moves"},
		{"position = numbers('n', min = 500)\ndef moves(n): return range(n)", "", "too much play"},
	} {
		p := playOfRules(t, c.rules)
		if shown := slices.ContainsFunc(p.Nodes, func(n node) bool { return n.Text == c.position }); shown != (c.position != "") {
			t.Errorf("%s: the position %q is shown: %v", c.rules, c.position, shown)
		}
		if !slices.ContainsFunc(p.Notes, func(note story.Phrase) bool { return strings.Contains(note.String(), c.note) }) {
			t.Errorf("%s: no note says %q: %v", c.rules, c.note, p.Notes)
		}
	}
}

func TestClassesThatDoNotDecideAreWarnedOf(t *testing.T) {
	for name, want := range map[string]bool{"cram": true, "turning_corners": true, "colouring": false, "wythoff": false} {
		view, err := drawTable(t.Context(), open(t, name, nil).Game, story.English)
		if err != nil || len(view.Warnings) > 0 != want {
			t.Errorf("%s has the warnings %v (%v)", name, view.Warnings, err)
		}
	}
}

func TestSettingsAreOnThePageAndInEachProgram(t *testing.T) {
	set := map[string]string{"k": "5"}
	bash := open(t, "bash", set).Game
	result := &solve.Result{Law: &law.Law{Shape: bash.Spec().Shape, Value: law.Apply(law.Mod, law.Variable("n"), law.Int(6))}}
	for page, programs := range map[string]int{
		pageOf(t, bash, result, story.English):                                                       3,
		ownPage(t, open(t, "n = read_int(1, 9)\nprint(n % param('k', 3))", set).File, story.English): 2,
	} {
		if got := strings.Count(page, "With k = 5, as given by --set."); got != 1+programs {
			t.Errorf("a page with %d programs names the setting %d times", programs, got)
		}
	}
}

var (
	code  = regexp.MustCompile(`(?s)<(style|script|h1|option|head|summary)\b.*?</(style|script|h1|option|head|summary)>|<pre[^>]+>.*?</pre>|<[^>]*>`)
	prose = regexp.MustCompile(`[A-Za-z]{2,} [a-z]{2,}|\b(win|lose|draw|grundy =)\b`)
)

func TestChinesePagesHaveNoEnglish(t *testing.T) {
	pages := []string{ownPage(t, open(t, "ends_of_a_row", nil).File, story.Chinese)}
	for _, name := range []string{"octal:0.137", "subtract:2,5", "fibonacci_nim", "misere_nim", "mock_turtles"} {
		g := open(t, name, nil).Game
		pages = append(pages, pageOf(t, g, &solve.Result{Law: &law.Law{Shape: g.Spec().Shape, Value: law.Int(0)}}, story.Chinese))
	}
	for _, page := range pages {
		if found := prose.FindAllString(html.UnescapeString(code.ReplaceAllString(page, "\n")), -1); found != nil {
			t.Errorf("a Chinese page says %q", found)
		}
	}
	for _, name := range slices.Concat(examples.Names(), examples.Problems()) {
		source, _ := examples.Source(name)
		if doc := story.Descriptions.Translate(strings.Split(string(source), `"""`)[1], story.Chinese); prose.MatchString(doc) {
			t.Errorf("%s is described as %s", name, doc)
		}
	}
}

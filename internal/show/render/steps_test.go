package render

import (
	"slices"
	"testing"

	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/verify"
)

func TestWrap(t *testing.T) {
	for _, test := range []struct {
		text  string
		limit int
		want  []string
	}{
		{"one two three", 7, []string{"one two", "three"}},
		{"unbreakable word", 5, []string{"unbreakable", "word"}},
		{"  kept  apart", 20, []string{"  kept  apart"}},
		{"先手必败，后手必胜", 8, []string{"先手必", "败，后手", "必胜"}},
		{"", 5, []string{""}},
	} {
		if got := wrap(test.text, test.limit); !slices.Equal(got, test.want) {
			t.Errorf("wrap(%q, %d) = %q, want %q", test.text, test.limit, got, test.want)
		}
	}
}

func TestStepsStayAlignedInEachLocale(t *testing.T) {
	figure := &story.Figure{
		Corner: `甲\b`, ColHead: []string{"0", "10"}, RowHead: []string{"0", "1"},
		Cells: [][]story.Cell{{{Text: "0", Losing: true}, {Text: "1"}}, {{Text: "必胜"}, {Text: "2", Class: 1}}},
	}
	for style, want := range map[Style]string{
		{}: "" +
			"Law       lose iff a == b\n" +
			"          甲\\b |    0 10\n" +
			"             0 |    0  1\n" +
			"             1 | 必胜  2\n" +
			"Evidence  proved: 7\n",
		{Locale: story.Chinese}: "" +
			"规律  必败态当且仅当 a == b\n" +
			"      甲\\b |    0 10\n" +
			"         0 |    0  1\n" +
			"         1 | 必胜  2\n" +
			"依据  已证明：7\n",
	} {
		law := LawStep([]string{"lose iff a == b"})
		law.Figure = figure
		got := style.Steps([]story.Step{law, style.EvidenceStep(verify.Proved, []story.Phrase{story.Say("%s", 7)})})
		if got != want {
			t.Errorf("%+v gives\n%swant\n%s", style, got, want)
		}
	}
}

func TestColourMarksLosingPositionsAndClasses(t *testing.T) {
	figure := &story.Figure{Cells: [][]story.Cell{{{Text: "0", Losing: true}, {Text: "1"}, {Text: "2", Class: 2}}}}
	want := []string{"\x1b[1;7m0\x1b[0m 1 \x1b[1;38;5;74m2\x1b[0m"}
	if got := (Style{Colour: true}).figureLines(figure); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

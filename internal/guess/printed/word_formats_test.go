package printed

import (
	"fmt"
	"strings"
)

// wordFormats are tables whose values are words that the package does not know.
func wordFormats() (all []format) {
	add := func(want string, texts ...string) {
		for _, text := range texts {
			all = append(all, format{text: text, want: want})
		}
	}
	for words, meant := range map[string]string{
		"A/B": "win/lose", "F/S": "win/lose", "TAK/NIE": "", "Takahashi/Aoki": "", "^_^/-_-": "", "甲/乙": "", "O/X": "",
		"Stan wins/Ollie wins": "", "possible/not possible": "", ":)/:(": "", "可以/不行": "", "+/-": "", "Yes/Impossible": "",
		"Wonderful!/Pity": "", "YES!/NO!": "win/lose",
	} {
		if meant == "" {
			meant = strings.ToLower(words)
		}
		want := loop(0, 39, " ", 0, said("%d=%s", meant))
		add(want, each(0, 39, said("%d %s", words)), each(0, 39, said("n = %d: %s", words)),
			"n,answer\n"+each(0, 39, said("%d,%s", words)), each(0, 39, said("| %d | %s |", words)),
			each(0, 39, said("f(%d) = %s", words)))
		if !strings.ContainsAny(words, " :可") {
			word := said("%[2]s", words)
			add(want, each(0, 39, word), loop(0, 39, " ", 0, word), loop(0, 39, ", ", 12, word),
				loop(0, 39, "  ", 6, said("%d:%s", words)), each(0, 39, said("%[2]s %[1]d", words)),
				"n "+loop(0, 39, " ", 0, index("%d"))+"\n  "+loop(0, 39, " ", 0, word))
		}
		if len(words) == len("A/B") && words != "+/-" {
			add(want, loop(0, 39, "", 0, said("%[2]s", words)))
		}
	}
	add(loop(0, 39, " ", 0, said("%d=%s", "kiki/cici")), each(0, 39, said("n = %d: %s", "Kiki/Cici")))
	three := func(pattern string) func(int) string {
		return func(n int) string { return fmt.Sprintf(pattern, n, []string{"alice", "bob", "deal"}[sg(n)%3]) }
	}
	add(loop(0, 39, " ", 0, three("%d=%s")), each(0, 39, three("%d %s")))
	for _, word := range []string{"impossible", "no", "no solution", "无解"} {
		mixed := func(pattern string) func(int) string {
			return func(n int) string { return fmt.Sprintf(pattern, n, wordFor(sg(n), fmt.Sprint(sg(n), "/", word))) }
		}
		want := loop(0, 39, " ", 0, mixed("%d=%s"))
		add(want, each(0, 39, mixed("%d %s")), each(0, 39, mixed("f[%d] = %s")), each(0, 39, mixed("%[2]s")))
		if isLetter(word[0]) && !strings.Contains(word, " ") {
			add(want, loop(0, 39, " ", 0, mixed("%[2]s")))
		}
	}
	want := loop(0, 39, " ", 0, both("%d=%d"))
	add(want, each(0, 39, both("// %d => %d")), each(0, 39, both("| $%d$ | $%d$ |")),
		"| $n$ | "+loop(0, 39, " | ", 0, index("$%d$"))+" |\n|:-:|:-:|\n| $sg_n$ | "+loop(0, 39, " | ", 0, value("**%d**")))
	return all
}

// blockFormats are tables with a block for each value of a parameter.
func blockFormats() (all []format) {
	cells := func(a int, separator, pattern string) string {
		return loop(0, 11, separator, 0, func(b int) string { return fmt.Sprintf(pattern, a, b, sg2(a, b)) })
	}
	want := loop(2, 7, " ", 0, func(a int) string { return cells(a, " ", "%d,%d=%d") })
	for _, heading := range []string{"k = %d\n", "k=%d:\n", "--- m = %d, n up to 11 ---\n", "## k = %d\n", "当k=%d时\n"} {
		for _, body := range [][2]string{{"\n", "%[2]d %[3]d"}, {" ", "%[3]d"}, {" ", "sg[%[2]d]=%[3]d"}, {"\n", "%[3]d"}} {
			text := each(2, 7, func(a int) string { return fmt.Sprintf(heading, a) + cells(a, body[0], body[1]) })
			all = append(all, format{text: text, want: want})
		}
	}
	return all
}

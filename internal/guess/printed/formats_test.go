package printed

import (
	"fmt"
	"strings"
)

// A format is a table as some program prints it, with what it must be read as.
type format struct {
	text   string
	want   string // as describe writes it
	second bool   // another reading comes first, and only the laws can tell them apart
}

func sg(n int) int     { return []int{0, 1, 0, 1, 2, 3, 2}[n%7] + n/20*10 }
func sg2(a, b int) int { return (a*a + 3*b + 5) % 13 }

func wordFor(value int, words string) string {
	win, lose, _ := strings.Cut(words, "/")
	if value == 0 {
		return lose
	}
	return win
}

// loop joins item(i) for i from first to last, with a line end in the place of every perLine-th separator.
func loop(first, last int, separator string, perLine int, item func(i int) string) string {
	var text strings.Builder
	for i := first; i <= last; i++ {
		if i > first && perLine > 0 && (i-first)%perLine == 0 {
			text.WriteString(strings.TrimRight(separator, " \t") + "\n")
		} else if i > first {
			text.WriteString(separator)
		}
		text.WriteString(item(i))
	}
	return text.String()
}

func each(first, last int, item func(i int) string) string {
	return loop(first, last, "", 1, item) + "\n"
}

func index(pattern string) func(int) string {
	return func(n int) string { return fmt.Sprintf(pattern, n) }
}
func value(pattern string) func(int) string {
	return func(n int) string { return fmt.Sprintf(pattern, sg(n)) }
}
func both(pattern string) func(int) string {
	return func(n int) string { return fmt.Sprintf(pattern, n, sg(n)) }
}
func said(pattern, words string) func(int) string {
	return func(n int) string { return fmt.Sprintf(pattern, n, wordFor(sg(n), words)) }
}

func lineFormats() []format {
	var all []format
	add := func(first int, outcomes bool, texts ...string) {
		want := loop(first, 39, " ", 0, both("%d=%d"))
		if outcomes {
			want = loop(first, 39, " ", 0, said("%d=%s", "win/lose"))
		}
		for _, text := range texts {
			all = append(all, format{text: text, want: want})
		}
	}
	for _, pattern := range []string{
		"sg[%d]=%d", "SG(%d) = %d", "%d: %d", "%d %d", "%4d %4d", "%d\t%d", "%d,%d", "%d;%d", `"%d","%d"`, "%d -> %d",
		"%d - %d", "%d => %d", "n=%d sg=%d", "n = %d, sg = %d", "i=%d,sg[i]=%d",
		"(%d, %d)", "| %d | %d |", "sg1[%d] = %d;",
		"Case #%d: %d", "k=3 n=%d ans=%d", "第%d堆的SG值为%d", "ｓｇ【%d】＝%d", "%d.0,%d.0", "%d & %d \\\\", "a%d = %d",
		"%d,%d,checked", "%d,%d,,", "%[2]d,%[1]d", "%d) %d", "%d. %d", "%d stones: %d", "x = %d y = %d", "sg %d = %d",
	} {
		add(1, false, each(1, 39, both(pattern)))
	}
	for _, pattern := range []string{"sg[%d]=%d", "%3d:%3d", "G(%5d)=%3d", "(%d,%d)", "n=%d sg=%d", "%d->%d", "%d,%d"} {
		add(
			0,
			false,
			loop(0, 39, " ", 7, both(pattern)),
			loop(0, 39, "; ", 0, both(pattern)),
			loop(0, 39, "\t", 3, both(pattern)),
		)
	}
	for _, words := range []string{
		"win/lose", "First/Second", "YES/NO", "True/False", "N/P", "W/L", "Y/N", "T/F",
		"必胜/必败", "先手必胜/后手必胜", "Alice/Bob",
		"先手胜/先手败", "first player wins/second player wins", "N-position/P-position",
		"必胜态/必败态", "Second loses/First loses",
	} {
		add(
			1,
			true,
			each(1, 39, said("%d %s", words)),
			each(1, 39, said("n=%d: %s", words)),
			each(1, 39, said("n %d %s", words)),
			loop(
				1,
				39,
				"  ",
				6,
				said("%d:%s", words),
			),
			loop(1, 39, " ", 8, said("%d %s", words)),
			each(1, 39, said("%[2]s %[1]d", words)),
		)
	}
	for _, words := range []string{"win/lose", "N/P", "First/Second", "胜/负", "'N'/'P'"} {
		word := said("%[2]s", words)
		add(
			0,
			true,
			loop(0, 39, " ", 0, word),
			each(0, 39, word),
			"["+loop(0, 39, ", ", 0, word)+"]",
			loop(0, 39, " ", 12, word),
			"n "+loop(0, 39, " ", 0, index("%d"))+"\n  "+loop(0, 39, " ", 0, word),
		)
	}
	add(0, true, loop(0, 39, "", 0, said("%[2]s", "N/P")), loop(0, 39, "", 16, said("%[2]s", "W/L")),
		"outcomes: "+loop(0, 39, "", 0, said("%[2]s", "N/P")))
	row := func(separator string, perLine int) string { return loop(0, 39, separator, perLine, value("%d")) }
	add(
		0,
		false,
		row(" ", 0),
		row(",", 0)+",",
		row("\t", 0),
		row("", 1),
		row(" ", 15),
		row(", ", 12),
		"["+row(", ", 0)+"]",
		"sg = ["+row(", ", 15)+"]",
		"int sg[40] = {"+row(",", 0)+"};",
		"const int SG[N + 5] = {\n"+row(", ", 12)+"\n};",
		"static long long a[40]={"+row(
			",",
			3,
		)+"};",
		"array(["+row(", ", 18)+"])",
		"sg[0..39]: "+row(" ", 25),
		row(" ", 0)+" ...",
		"Out[3]: ["+row(
			", ",
			0,
		)+"]",
		"40\n"+row(" ", 0),
		"moves: 1 3 4\n"+row(" ", 0),
		"S = {1, 3, 4, 7, 9}\n"+row(" ", 12),
		each(
			0,
			39,
			value("ans = %d"),
		),
		"sg\n"+row("", 1),
		"{"+loop(0, 39, ", ", 0, both("%d: %d"))+"}",
		"["+row(" ", 18)+"]",
		each(0, 39, func(n int) string { return both("%d %d ")(n) + wordFor(sg(n), "N/P") }),
		each(0, 39, func(n int) string { return both("%d %d")(n) + wordFor(sg(n), "/ *") }),
		each(0, 39, func(n int) string { return both("sg[%d] = %d")(n) + wordFor(sg(n), "/  <- losing") }),
		each(0, 3, func(i int) string { return fmt.Sprintf("%3d: ", 10*i) + loop(10*i, 10*i+9, " ", 0, value("%d")) }),
		each(0, 3, func(i int) string {
			return fmt.Sprintf("%d-%d: ", 10*i, 10*i+9) + loop(10*i, 10*i+9, " ", 0, value("%d"))
		}),
		"    "+loop(0, 9, "", 0, index("%3d"))+"\n"+
			each(
				0,
				3,
				func(i int) string { return fmt.Sprintf("%3d ", 10*i) + loop(10*i, 10*i+9, "", 0, value("%3d")) },
			),
	)
	above := func(first, last int, name, title, separator string) string {
		return name + loop(
			first,
			last,
			separator,
			0,
			index("%2d"),
		) + "\n" + title + loop(
			first,
			last,
			separator,
			0,
			value("%2d"),
		) + "\n"
	}
	add(
		1,
		false,
		above(1, 39, "", "", " "),
		above(1, 39, "n:  ", "sg: ", " "),
		above(1, 39, "x,", "sg(x),", ","),
		above(
			1,
			39,
			"| n | ",
			"|---|---|\n| g | ",
			" | ",
		),
		above(1, 20, "i  ", "SG ", " ")+"\n"+above(21, 39, "i  ", "SG ", " "),
		above(
			1,
			19,
			"",
			"",
			" ",
		)+above(
			20,
			38,
			"",
			"",
			" ",
		)+above(
			39,
			39,
			"",
			"",
			" ",
		),
		above(1, 39, "石子数 ", "SG值 ", "\t"),
		"n = 1..39\n"+loop(
			1,
			39,
			" ",
			0,
			value("%d"),
		),
		"n,sg\n"+each(1, 39, both("%d,%d")),
		"39\n"+each(1, 39, both("%d %d")),
		loop(1, 39, "    ", 4, both("%d %d")),
		each(1, 39, func(n int) string { return both("%d %d")(40 - n) }),
	)
	return all
}

package printed

import (
	"fmt"
	"strings"

	"github.com/dabiao/dabiao/internal/game"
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
		"%d - %d", "%d => %d", "n=%d sg=%d", "n = %d, sg = %d", "i=%d,sg[i]=%d", "(%d, %d)", "| %d | %d |", "sg1[%d] = %d;",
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
		"win/lose", "First/Second", "YES/NO", "True/False", "N/P", "W/L", "Y/N", "T/F", "必胜/必败", "先手必胜/后手必胜", "Alice/Bob",
		"先手胜/先手败", "first player wins/second player wins", "N-position/P-position", "必胜态/必败态", "Second loses/First loses",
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

func matrixFormats() []format {
	var all []format
	type region func(a, b int) bool
	whole, upper, lower := func(a, b int) bool { return true }, func(a, b int) bool { return a <= b }, func(a, b int) bool { return a >= b }
	cells := func(first int, in region, separator string, perLine int, item func(a, b int) string) string {
		var items []string
		for a := first; a <= 8; a++ {
			for b := first; b <= 8; b++ {
				if in(a, b) {
					items = append(items, item(a, b))
				}
			}
		}
		return loop(0, len(items)-1, separator, perLine, func(i int) string { return items[i] })
	}
	numbered := func(pattern string) func(a, b int) string {
		return func(a, b int) string { return fmt.Sprintf(pattern, a, b, sg2(a, b)) }
	}
	worded := func(pattern, words string) func(a, b int) string {
		return func(a, b int) string { return fmt.Sprintf(pattern, a, b, wordFor(sg2(a, b)%3, words)) }
	}
	add := func(first int, in region, want func(a, b int) string, texts ...string) {
		for _, text := range texts {
			all = append(all, format{text: text, want: cells(first, in, " ", 0, want)})
		}
	}
	rows := func(first int, in region, label string, item func(a, b int) string, blank, end string) string {
		return each(first, 8, func(a int) string {
			return strings.Split(fmt.Sprintf(label+"\x00", a), "\x00")[0] + loop(first, 8, "", 0, func(b int) string {
				if in(a, b) {
					return item(a, b)
				}
				return blank
			}) + end
		})
	}
	numbers, outcomes := numbered("%d,%d=%d"), worded("%d,%d=%s", "win/lose")
	header := func(corner, pattern string) string { return corner + loop(1, 8, "", 0, index(pattern)) + "\n" }
	for _, in := range []region{whole, upper, lower} {
		for _, pattern := range []string{"sg[%d][%d]=%d", "%d %d %d", "SG(%d, %d) = %d", "%d,%d,%d", "a=%d b=%d sg=%d", "(%d,%d): %d"} {
			add(1, in, numbers, cells(1, in, "", 1, numbered(pattern)))
		}
		add(
			1,
			in,
			numbers,
			cells(1, in, " ", 5, numbered("sg[%d][%d]=%d")),
			cells(1, in, "  ", 4, numbered("%d %d %d")),
			"{"+cells(1, in, ", ", 0, numbered("(%d, %d): %d"))+"}",
		)
		add(
			1,
			in,
			outcomes,
			cells(1, in, "", 1, worded("%d %d %s", "win/lose")),
			cells(1, in, " ", 4, worded("(%d,%d):%s", "N/P")),
			cells(1, in, "", 1, worded("n=%d, m=%d %s", "Yes/No")),
			header("  ", "%2d")+rows(1, in, "%2d", worded(" %[3]s", "N/P"), "  ", ""),
		)
		wide, comma := numbered("%3[3]d"), numbered(",%[3]d")
		add(
			1,
			in,
			numbers,
			header("   ", "%3d")+rows(1, in, "%3d", wide, "   ", ""),
			header("   ", "%3d")+rows(1, in, "%3d", wide, "  X", ""),
			header(
				"a\\b|",
				"%3d",
			)+"---+--------\n"+rows(
				1,
				in,
				"%3d|",
				wide,
				"  .",
				"",
			),
			header("", ",%d")+rows(1, in, "%d", comma, ",", ""),
			header(
				"i/j",
				"\t%d",
			)+rows(
				1,
				in,
				"%d",
				numbered("\t%[3]d"),
				"\t",
				"",
			),
			header("    ", "%3d")+rows(1, in, "%3d:", wide, "   ", ""),
			header("| x |", " %d |")+"|---|---|\n"+rows(1, in, "| %d |", numbered(" %[3]d |"), " |", ""),
			header("    ", " j=%d")+rows(1, in, "i=%d ", numbered("%4[3]d"), "   -", ""),
		)
		add(
			0,
			in,
			numbers,
			rows(0, in, "", wide, "   ", ""),
			rows(0, in, "", wide, "  -", ""),
			rows(0, in, "%d:", wide, "   ", ""),
			rows(0, in, "", numbered("%[3]d,"), ",", ""),
			rows(0, in, "i=%d ", wide, "  x", ""),
		)
	}
	spaced, listed := numbered("%[3]d "), numbered("%[3]d, ")
	add(
		0,
		whole,
		numbers,
		rows(0, whole, "", spaced, "", ""),
		rows(0, whole, "[", listed, "", "]"),
		"["+strings.ReplaceAll(
			rows(0, whole, "[", listed, "", "],"),
			"\n",
			" ",
		)+"]",
		"["+rows(0, whole, " [", spaced, "", "]")+"]",
		"int sg[9][9] = {\n"+rows(0, whole, "  {", listed, "", "},")+"};",
		"8 8\n"+rows(0, whole, "", spaced, "", ""),
		"sg = ["+rows(
			0,
			whole,
			"[",
			listed,
			"",
			"],",
		)+"]",
		rows(0, whole, "sg[%d] = [", listed, "", "]"),
		rows(0, whole, "", spaced, "", "...")+"...",
	)
	add(0, lower, numbers, rows(0, lower, "", spaced, "", ""), rows(0, lower, "[", listed, "", "]"))
	add(
		0,
		whole,
		outcomes,
		rows(0, whole, "", worded("%[3]s", "N/P"), "", ""),
		rows(0, whole, "", worded("%[3]s ", "W/L"), "", ""),
	)
	add(1, whole, numbers, header("  0", "%3d")+rows(1, whole, "%3d", numbered("%3[3]d"), "", ""))
	all[len(all)-1].second = true
	add(0, upper, numbers, rows(0, upper, "", spaced, "", ""))
	all[len(all)-1].second = true
	return all
}

func listFormats() []format {
	var all []format
	add := func(want string, texts ...string) {
		for _, text := range texts {
			all = append(all, format{text: text, want: want})
		}
	}
	single := func(pattern string) func(int) string {
		return func(i int) string { return fmt.Sprintf(pattern, i*i+2) }
	}
	add(
		loop(0, 19, " ", 0, single("%d=lose")),
		"必败态：\n"+loop(0, 19, " ", 0, single("%d")),
		"必败态："+loop(0, 19, "，", 8, single("%d")),
		"Losing positions up to 400:\n"+each(
			0,
			19,
			single("%d"),
		),
		"P-positions: "+loop(0, 19, ", ", 0, single("%d"))+", ...",
		"lose = ["+loop(
			0,
			19,
			", ",
			0,
			single("%d"),
		)+"]",
		each(0, 19, single("%d lose")),
		each(0, 19, single("n=%d 先手必败")),
		"# second player wins at\n"+loop(
			0,
			19,
			" ",
			5,
			single("%d"),
		),
		"P: "+loop(0, 19, " ", 0, single("%d")),
		each(0, 19, single("lose: %d")),
	)
	add(loop(0, 19, " ", 0, single("%d=win")), "先手必胜的n：\n"+loop(0, 19, " ", 0, single("%d")))
	pair := func(pattern string) func(int) string {
		return func(i int) string { return fmt.Sprintf(pattern, i*1618/1000, i*2618/1000) }
	}
	add(
		loop(0, 19, " ", 0, pair("%d,%d=lose")),
		loop(0, 19, ",", 0, pair("(%d,%d)")),
		loop(0, 19, " ", 6, pair("(%d, %d)")),
		"["+loop(
			0,
			19,
			", ",
			0,
			pair("(%d, %d)"),
		)+"]",
		"{"+loop(0, 19, ",", 4, pair("{%d,%d}"))+"}",
		each(0, 19, pair("（%d，%d）")),
		"cold pairs\n"+each(
			0,
			19,
			pair("%d %d"),
		),
		each(0, 19, pair("%d %d lose")),
		"必败点："+loop(0, 19, " ", 7, pair("(%d,%d)")),
		"losing\n"+loop(0, 19, " ", 0, pair("%d,%d")),
		loop(0, 19, ", ", 0, pair("(%d, %d)"))+", ...",
		"P positions\n"+each(0, 19, func(i int) string { return fmt.Sprint(i, ": ") + pair("(%d, %d)")(i) }),
	)
	for _, text := range []string{each(0, 19, pair("%d %d")), each(0, 19, pair("a=%d b=%d"))} {
		all = append(all, format{text: text, want: all[len(all)-1].want, second: true})
	}
	return all
}

func boardFormats() []format {
	var all []format
	add := func(rows int, pattern, rowEnd string, boardsPerLine int) {
		picture := func(i int) string {
			p := game.Position{Items: make([]int64, 4*rows), Cols: 4}
			p.Items[i] = 1
			return fmt.Sprintf(pattern, strings.ReplaceAll(p.String(), "/", rowEnd), sg2(i/4, i%4), i)
		}
		all = append(
			all,
			format{
				text: loop(0, 4*rows-1, "  ", boardsPerLine, picture),
				want: loop(0, 4*rows-1, " ", 0, func(i int) string {
					return strings.TrimPrefix(
						fmt.Sprintf("%d,%d=%d", i/4, i%4, sg2(i/4, i%4)),
						map[int]string{1: "0,"}[rows],
					)
				}),
			},
		)
	}
	for _, pattern := range []string{"%s\n=%[2]d\n", "%s\nsg = %[2]d", "%s %[2]d", "sg=%[2]d\n%[1]s\n", "Case %[3]d:\n%[1]s\nSG: %[2]d", "%s\n%[2]d"} {
		add(3, pattern, "\n", 1)
		add(1, pattern, "\n", 1)
	}
	add(3, "%s,%[2]d", "/", 1)
	add(3, "%s -> %[2]d", " ", 1)
	add(2, "sg(%s)=%[2]d", "/", 3)
	all = append(all, format{text: strings.NewReplacer("H", "H ", "T", "T ").Replace(all[0].text), want: all[0].want})
	return all
}

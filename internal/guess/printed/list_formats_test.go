package printed

import (
	"fmt"
	"strings"

	"github.com/dabiao/dabiao/internal/problem/game"
)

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
	for _, pattern := range []string{
		"%s\n=%[2]d\n", "%s\nsg = %[2]d", "%s %[2]d", "sg=%[2]d\n%[1]s\n", "Case %[3]d:\n%[1]s\nSG: %[2]d", "%s\n%[2]d",
	} {
		add(3, pattern, "\n", 1)
		add(1, pattern, "\n", 1)
	}
	add(3, "%s,%[2]d", "/", 1)
	add(3, "%s -> %[2]d", " ", 1)
	add(2, "sg(%s)=%[2]d", "/", 3)
	all = append(all, format{text: strings.NewReplacer("H", "H ", "T", "T ").Replace(all[0].text), want: all[0].want})
	return all
}

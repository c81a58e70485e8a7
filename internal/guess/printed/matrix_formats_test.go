package printed

import (
	"fmt"
	"strings"
)

func matrixFormats() []format {
	var all []format
	type region func(a, b int) bool
	whole := func(a, b int) bool { return true }
	upper := func(a, b int) bool { return a <= b }
	lower := func(a, b int) bool { return a >= b }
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
		for _, pattern := range []string{
			"sg[%d][%d]=%d", "%d %d %d", "SG(%d, %d) = %d", "%d,%d,%d", "a=%d b=%d sg=%d", "(%d,%d): %d",
		} {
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

// digitFormats are matrices with nothing between their digits.
func digitFormats() (all []format) {
	for _, last := range []int{3, 11, 17, 23} {
		rows := func(separator, pattern string) func(int) string {
			return func(a int) string {
				return loop(0, last, separator, 0, func(b int) string { return fmt.Sprintf(pattern, a, b, sg2(a, b)%5) })
			}
		}
		want, digits := loop(0, last, " ", 0, rows(" ", "%d,%d=%d")), rows("", "%[3]d")
		all = append(all, format{text: each(0, last, digits), want: want},
			format{text: each(0, last, func(a int) string { return fmt.Sprint(a, ": ", digits(a)) }), want: want})
	}
	return all
}

package printed

import "fmt"

// pairFormats are tables whose indexes stand among other numbers.
func pairFormats() (all []format) {
	add := func(texts ...string) {
		for _, text := range texts {
			all = append(all, format{text: text, want: loop(1, 39, " ", 0, both("%d=%d"))})
		}
	}
	for _, perLine := range []int{0, 2, 3, 10} {
		add(loop(1, 39, " ", perLine, both("%d %d")), loop(1, 39, ",", perLine, both("%d,%d")))
	}
	blocks := func(height int, pattern, between string) string {
		return each(1, height, func(top int) string {
			return loop(0, (39-top)/height, between, 0, func(i int) string { return both(pattern)(top + i*height) })
		})
	}
	add(blocks(20, "%d\t%d", "\t"), blocks(13, "%d %d", " | "), "n,sg,,n,sg,,n,sg,,n,sg\n"+blocks(10, "%d,%d", ",,"))
	add(each(1, 13, func(top int) string {
		return loop(0, 2, "  ", 0, func(i int) string { return both("%d %d ")(top+13*i) + wordFor(sg(top+13*i), "N/P") })
	}))
	numbered := func(pattern string) string {
		return each(1, 39, func(n int) string { return fmt.Sprintf(pattern, n-1, n, sg(n)) })
	}
	add(",n,sg\n"+numbered("%d,%d,%d"), "id,n,sg\n"+numbered("%d,%d,%d"), ",stones,value\n"+numbered("%d,%d,%d"),
		",Unnamed: 0,n,sg\n"+numbered("%[1]d,%[1]d,%d,%d"), "     n  sg\n"+numbered("%-3d%3d%4d"),
		"n,sg,is_losing\n"+each(1, 39, func(n int) string { return fmt.Sprintf("%d,%d,%t", n, sg(n), sg(n) == 0) }))
	return all
}

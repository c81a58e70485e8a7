package printed

import "fmt"

// labelFormats are tables of yes and no, whose label says which of them loses.
func labelFormats() (all []format) {
	add := func(texts ...string) {
		for _, text := range texts {
			all = append(all, format{text: text, want: loop(0, 39, " ", 0, said("%d=%s", "win/lose"))})
		}
	}
	for _, words := range []string{"False/True", "no/yes", "否/是"} {
		for _, pattern := range []string{
			"lose[%d]=%s", "isLosing(%d): %s", "%d 必败: %s", "必败[%d]=%s", "n=%d is_lose: %s", "second_wins[%d]=%s",
			"cannot_win[%d]=%s", "dp_lose[%d] = %s", "%d 后手必胜 %s",
		} {
			add(each(0, 39, said(pattern, words)))
		}
		for _, header := range []string{"n,is_losing", "n,是否必败", "Does Bob win?", "true = lose; false = win"} {
			add(header + "\n" + each(0, 39, said("%d,%s", words)))
		}
		run := loop(0, 39, ", ", 0, said("%[2]s", words))
		add("lose = ["+run+"]", "bool lose[40] = {"+run+"};", "lose\n"+each(0, 39, said("%[2]s", words)),
			"n, "+loop(0, 39, ", ", 0, index("%d"))+"\nlose, "+run)
	}
	add(each(0, 39, said("lose[%d]=%s", "F/T")))
	for _, pattern := range []string{"win[%d]=%s", "%d 必胜: %s", "not_losing[%d]=%s", "后手必败[%d]=%s"} {
		add(each(0, 39, said(pattern, "yes/no")))
	}
	for _, title := range []string{"Whoever takes the last stone loses", "last stone loses", "No means lose"} {
		add(title + "\n" + each(0, 39, said("%d %s", "yes/no")))
	}
	add("n,lose,win\n" + each(0, 39, func(n int) string { return fmt.Sprintf("%d,%t,%t", n, sg(n) == 0, sg(n) != 0) }))
	return all
}

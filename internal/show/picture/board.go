package picture

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/dabiao/dabiao/internal/show/story"
)

// Board draws a board whose cells, given in reading order, have the colour and the label of their class.
// Classes count from 0.
func (l Layout) Board(title string, cols int, classes []int) Picture {
	grid := l.newLattice(Axis{Name: "r", High: int64(len(classes)/cols - 1)}, Axis{Name: "c", High: int64(cols - 1)})
	members := map[int]int{}
	for _, class := range classes {
		members[class]++
	}
	return grid.picture(title, func(c canvas) {
		marks(c, grid.data, grid.count(), func(c canvas, tips bool) {
			grid.each(func(row, col int64) {
				class, cell := classes[int(row)*cols+int(col)], grid.cell(row, col)
				ink := classInk(class)
				if members[class] == 1 {
					ink = lightGrey
				}
				if cell.Dx() > fontSize {
					cell = cell.Inset(1)
				}
				c.fill(cell, ink)
				label(c, cell, ink, strconv.Itoa(class))
				if tips {
					c.tip(cell, fmt.Sprintf("r = %d, c = %d", row, col), plain(class))
				}
			})
		})
		grid.axes(c)
		keys := grid.legend(c)
		keys.key(classInk(0), story.Say("a class, by its label"))
		if slices.ContainsFunc(classes, func(class int) bool { return members[class] == 1 }) {
			keys.mayBreak()
			keys.key(lightGrey, story.Say("alone in its class"))
		}
	})
}

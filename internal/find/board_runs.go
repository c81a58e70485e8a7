package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// longestStair is the longest cycle with which the value of a run may depend on its place among the runs.
const longestStair = 3

// runViews returns the ways to see a row as stretches of coins.
func runViews(shape game.Shape) (views []BoardView) {
	for _, face := range faces {
		views = append(views, runView(shape, face), ringView(shape, face))
	}
	views = append(views, stretchView(shape, law.Eq), stretchView(shape, law.Ne))
	for _, face := range faces {
		views = append(views, gapView(shape, face, byEdges(face)))
	}
	for _, face := range faces {
		views = append(views, pairedView(shape, face, Corner{}), pairedView(shape, face, Corner{Right: true}))
	}
	for cycle := int64(2); cycle <= longestStair; cycle++ {
		for _, face := range faces {
			views = append(views, gapView(shape, face, byStairs(face, cycle, true)),
				gapView(shape, face, byStairs(face, cycle, false)))
		}
	}
	return views
}

// appendGaps appends the length of each run of a face, with 0 wherever two other coins, or one and an end, meet.
func appendGaps(gaps, coins []int64, face int64) []int64 {
	gaps = append(gaps, 0)
	for _, coin := range coins {
		if coin == face {
			gaps[len(gaps)-1]++
		} else {
			gaps = append(gaps, 0)
		}
	}
	return gaps
}

func appendRuns(numbers, coins []int64, face int64) []int64 {
	from := len(numbers)
	numbers = appendGaps(numbers, coins, face)
	return numbers[:from+len(slices.DeleteFunc(numbers[from:], func(x int64) bool { return x == 0 }))]
}

// fenced returns a row that holds one run of a face, with some other coins before and after it.
func fenced(face, before, run, after int64) game.Position {
	p := blank(1, before+run+after, face)
	for i := range run {
		p.Items[before+i] = face
	}
	return p
}

func overRuns(op law.Op, coins *law.Node, face int64, term *law.Node) *law.Node {
	return law.Apply(op, law.Bind(law.Map, itemVar.Name, by(law.RunLengths, coins, face), term))
}

// sortedShape returns the shape of a part that is a length within a row, and one of a few sorts.
func sortedShape(row game.Shape, length string, least int64, sort string, sorts int64) game.Shape {
	return game.Shape{Names: []string{length, sort}, Min: []int64{least, 0}, Max: []int64{row.Max[0], sorts - 1}}
}

func runView(shape game.Shape, face int64) BoardView {
	return BoardView{
		Said:  story.Say("each run of %s is a game of its own", faceName(face)),
		Part:  boxShape(1, shape.Max[0], "x"),
		Split: func(numbers []int64, p game.Position) []int64 { return appendRuns(numbers, p.Items, face) },
		Alone: func(part []int64) (game.Position, bool) { return fenced(face, 0, part[0], 0), true },
		Total: func(op law.Op, term func(...*law.Node) *law.Node) *law.Node {
			return overRuns(op, boardVar, face, term(itemVar))
		},
	}
}

// ringView joins the ends of the row. A run that goes all the way round is a part of another kind.
func ringView(shape game.Shape, face int64) BoardView {
	return BoardView{
		Said: story.Say("with the row bent into a ring, each run of %s is a game of its own", faceName(face)),
		Part: sortedShape(shape, "x", 1, "closed", 2),
		Split: func(numbers []int64, p game.Position) []int64 {
			cut := slices.Index(p.Items, 1-face)
			if cut < 0 && p.Cols > 0 {
				return append(numbers, int64(p.Cols), 1)
			}
			for _, run := range appendRuns(nil, slices.Concat(p.Items[max(cut, 0):], p.Items[:max(cut, 0)]), face) {
				numbers = append(numbers, run, 0)
			}
			return numbers
		},
		Alone: func(part []int64) (game.Position, bool) {
			return fenced(face, 0, part[0], 1-part[1]), part[0]+1-part[1] <= shape.Max[0]
		},
		Total: func(op law.Op, term func(...*law.Node) *law.Node) *law.Node {
			cut := law.Variable("cut")
			coin := coinAt(law.Apply(law.Mod, law.Apply(law.Add, cut, indexVar), colsVar))
			turned := law.Bind(law.Map, indexVar.Name, upTo(colsVar), coin)
			open := overRuns(op, turned, face, term(itemVar, law.Int(0)))
			return law.Bind(law.Let, cut.Name, law.Bind(law.First, itemVar.Name, boardVar, by(law.Ne, itemVar, face)),
				law.Apply(law.If, law.Apply(law.Eq, cut, colsVar), term(colsVar, law.Int(1)), open))
		},
	}
}

// joints returns 1 for each two neighbours of a row that compare so, and 0 for the others.
func joints(compare law.Op) *law.Node {
	joined := law.Apply(compare, coinAt(law.Plus(indexVar, -1)), coinAt(indexVar))
	return law.Bind(law.Map, indexVar.Name, law.Apply(law.Range, law.Int(1), colsVar), asNumber(joined))
}

// stretchView sees each stretch of equal coins, or of alternating ones, as a part. A lone coin is none.
func stretchView(shape game.Shape, compare law.Op) BoardView {
	said, step := story.Say("each run of equal coins is a game of its own"), int64(0)
	if compare == law.Ne {
		said, step = story.Say("each stretch of alternating coins is a game of its own"), 1
	}
	return BoardView{
		Said: said, Part: boxShape(2, max(shape.Max[0], 2), "x"),
		Split: func(numbers []int64, p game.Position) []int64 {
			for i, joined := 1, false; i < len(p.Items); i++ {
				was := joined
				if joined = p.Items[i]^p.Items[i-1] == step; joined && was {
					numbers[len(numbers)-1]++
				} else if joined {
					numbers = append(numbers, 2)
				}
			}
			return numbers
		},
		Alone: func(part []int64) (game.Position, bool) {
			p := blank(1, part[0], 1)
			for i := range p.Items {
				p.Items[i] = int64(i) & step
			}
			return p, true
		},
		Total: func(op law.Op, term func(...*law.Node) *law.Node) *law.Node {
			return overRuns(op, joints(compare), 1, term(law.Plus(itemVar, 1)))
		},
	}
}

// A gapKind sorts the runs of a row by how many other coins stand before and after each.
type gapKind struct {
	said    story.Phrase
	name    string
	kinds   int64
	of      func(before, after int64) int64
	node    func(before, after *law.Node) *law.Node
	example func(kind int64) (before, after int64)
}

func byEdges(face int64) gapKind {
	return gapKind{
		said: story.Say("each run of %s is a game of its own, which differs at the ends of the row", faceName(face)),
		name: "walls", kinds: 4,
		of: func(before, after int64) int64 { return min(before, 1) + 2*min(after, 1) },
		node: func(before, after *law.Node) *law.Node {
			return law.Apply(law.Add, by(law.Min, before, 1), linear(2, by(law.Min, after, 1), 0))
		},
		example: func(kind int64) (before, after int64) { return kind % 2, kind / 2 },
	}
}

// byStairs suits men that slide along a strip, which pass the gaps between them on like stones down a staircase.
func byStairs(face, cycle int64, fromRight bool) gapKind {
	k := gapKind{
		said: story.Say("each run of %s has a value that depends on the count of %s to its left, modulo %s",
			faceName(face), faceName(1-face), cycle),
		name: "step", kinds: cycle,
		of:      func(before, _ int64) int64 { return before % cycle },
		node:    func(before, _ *law.Node) *law.Node { return by(law.Mod, before, cycle) },
		example: func(kind int64) (before, after int64) { return kind, 0 },
	}
	if fromRight {
		k.said = story.Say("each run of %s has a value that depends on the count of %s to its right, modulo %s",
			faceName(face), faceName(1-face), cycle)
		k.of = func(_, after int64) int64 { return after % cycle }
		k.node = func(_, after *law.Node) *law.Node { return by(law.Mod, after, cycle) }
		k.example = func(kind int64) (before, after int64) { return 0, kind }
	}
	return k
}

func gapView(shape game.Shape, face int64, kind gapKind) BoardView {
	return BoardView{
		Said: kind.said,
		Part: sortedShape(shape, "x", 1, kind.name, kind.kinds),
		Split: func(numbers []int64, p game.Position) []int64 {
			gaps := appendGaps(nil, p.Items, face)
			for i, gap := range gaps {
				if gap > 0 {
					numbers = append(numbers, gap, kind.of(int64(i), int64(len(gaps)-1-i)))
				}
			}
			return numbers
		},
		Alone: func(part []int64) (game.Position, bool) {
			before, after := kind.example(part[1])
			return fenced(face, before, part[0], after), before+part[0]+after <= shape.Max[0]
		},
		Total: func(op law.Op, term func(...*law.Node) *law.Node) *law.Node {
			posts, k := law.Variable("posts"), law.Variable("k") // the other coins, and one beyond each end
			outside := law.Apply(law.Or, by(law.Lt, indexVar, 0), law.Apply(law.Eq, indexVar, colsVar))
			isPost := law.Apply(law.Or, outside, by(law.Ne, law.Apply(law.Item, boardVar, indexVar), face))
			left, right := law.Apply(law.Item, posts, k), law.Apply(law.Item, posts, law.Plus(k, 1))
			gap := law.Plus(law.Apply(law.Sub, right, left), -1)
			runs := law.Bind(law.Filter, k.Name, upTo(law.Plus(length(posts), -1)), law.Apply(law.Lt, law.Int(0), gap))
			value := term(gap, kind.node(k, law.Apply(law.Sub, law.Plus(length(posts), -2), k)))
			return law.Bind(law.Let, posts.Name,
				law.Bind(law.Filter, indexVar.Name, law.Apply(law.Range, law.Int(-1), law.Plus(colsVar, 1)), isPost),
				law.Apply(op, law.Bind(law.Map, k.Name, runs, value)))
		},
	}
}

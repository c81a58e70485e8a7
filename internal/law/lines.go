package law

import (
	"fmt"
	"slices"
	"strings"
)

// Lines puts a law into words that read like Python: who loses first, and then the functions that it calls.
func (l *Law) Lines() []string {
	var lines []string
	l, definitions := l.withoutOuterLets()
	if l.Draw != nil {
		lines = append(lines, "draw iff "+l.Draw.String())
	}
	if l.Plain && l.Value != nil {
		lines = append(lines, "value = "+l.Value.String())
	} else {
		lines = append(lines, l.losingWords())
		if l.Value != nil {
			lines = append(lines, "grundy = "+l.Value.String())
		}
	}
	for _, d := range definitions {
		lines = append(lines, d.Name+" = "+d.Args[0].String())
	}
	for _, f := range l.Funcs {
		lines = append(lines, f.String())
	}
	return lines
}

func (l *Law) losingWords() string {
	text := "lose iff grundy == 0"
	if l.Lose != nil {
		text = "lose iff " + l.Lose.String()
		if holds, known := l.Lose.Known(); known {
			text = map[bool]string{true: "always lose", false: "always win"}[holds]
		}
	}
	if l.Draw != nil {
		return "otherwise " + text
	}
	return text
}

// String returns the Lines of a law as one.
func (l *Law) String() string { return strings.Join(l.Lines(), "; ") }

func (f *Func) String() string {
	return fmt.Sprintf("%s(%s) = %s", f.Name, strings.Join(f.Params, ", "), f.Body)
}

// withoutOuterLets takes out the Lets that stand outside every loop, so that each name can have a line of its own.
// It leaves one whose name already means something else.
func (l *Law) withoutOuterLets() (*Law, []*Node) {
	var lets []*Node
	taken, _ := Variables(l.Shape)
	var strip func(n *Node) *Node
	strip = func(n *Node) *Node {
		if !n.Op.Binds() {
			return n.MapArgs(strip)
		}
		i := slices.IndexFunc(lets, func(other *Node) bool { return other.Name == n.Name })
		if n.Op != Let || slices.Contains(taken, n.Name) || i >= 0 && !Equal(lets[i].Args[0], n.Args[0]) {
			return n
		}
		if i < 0 {
			lets = append(lets, n)
		}
		return strip(n.Args[1])
	}
	stripped := *l
	for _, root := range []**Node{&stripped.Draw, &stripped.Lose, &stripped.Value} {
		if *root != nil {
			*root = strip(*root)
		}
	}
	return &stripped, lets
}

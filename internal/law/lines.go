package law

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// Lines puts a law into words that read like Python: who loses first, and then the functions that it calls.
func (l *Law) Lines() []string {
	var lines []string
	l, definitions := l.withoutOuterLets()
	byZero := l.dividesByZero()
	if l.Draw != nil {
		lines = append(lines, "draw iff "+l.Draw.String())
	}
	if l.Plain && l.Value != nil {
		lines = append(lines, "value = "+l.Value.String())
		if l.Modulus != 0 {
			lines[len(lines)-1] += fmt.Sprintf("  (mod %d)", l.Modulus)
		}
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
	lines = append(lines, byZero...)
	return lines
}

// dividesByZero says what % and // give for a divisor of 0, if the law has a divisor that is 0 at some small
// position. Python, which the words follow, would stop there.
func (l *Law) dividesByZero() (lines []string) {
	for op, said := range map[Op]string{Mod: "x % 0 stands for x", Div: "x // 0 stands for 0"} {
		// The law with that operator made strict has no value just where it meets such a divisor.
		var strict func(n *Node) *Node
		varies := false
		strict = func(n *Node) *Node {
			if n = n.MapArgs(strict); n.Op != op || n.Args[1].Op == Const && !n.Args[1].Is(0) {
				return n
			}
			varies = true
			return Apply(If, Apply(Eq, n.Args[1], Int(0)), Apply(Over, Int(1), Int(0)), n)
		}
		if strictLaw := l.Map(strict); varies && l.answersMoreThan(strictLaw) {
			lines = append(lines, said)
		}
	}
	slices.Sort(lines)
	return lines
}

// answersMoreThan reports whether l answers a position of a few small items that other does not.
func (l *Law) answersMoreThan(other *Law) bool {
	const positions, side, mostItems = 512, 8, 3
	own, err := Compile(l)
	theirs, theirErr := Compile(other)
	if err != nil || theirErr != nil || l.Shape.IsBoard() || len(l.Shape.Min) == 0 {
		return false
	}
	for code := range int64(positions) {
		items := make([]int64, cmp.Or(len(l.Shape.Names), int(1+code%mostItems)))
		for i, rest := 0, code; i < len(items); i, rest = i+1, rest/side {
			items[i] = l.Shape.Min[min(i, len(l.Shape.Min)-1)] + rest%side
		}
		p := game.At(items...)
		if theirs.Outcome(p) == game.Unknown && own.Outcome(p) != game.Unknown {
			return true
		}
	}
	return false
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

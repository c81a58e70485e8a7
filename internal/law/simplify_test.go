package law

import (
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
)

func modulo(term *Node, modulus int64) *Node { return Apply(Mod, term, Int(modulus)) }

func TestSimplifyWritesAsAPersonWould(t *testing.T) {
	isOdd := func(term *Node) *Node { return remainderIs(term, 2, 1) }
	for want, node := range map[string]*Node{
		"n % 2 == 0":                Apply(Eq, modulo(Plus(n, -1), 2), Int(1)),
		"(n + 1) % 2":               Tabled(Lookup, modulo(n, 2), []int64{1, 0}),
		"x % 2 == 0":                Apply(Ne, Tabled(Lookup, modulo(x, 2), []int64{2, 0}), Int(0)),
		"n % 5 in (1, 3)":           Apply(Eq, Tabled(Lookup, modulo(Plus(n, -1), 5), []int64{0, 1, 0, 1, 2}), Int(0)),
		"(n + x) % 2":               modulo(Apply(Abs, Apply(Sub, n, x)), 2),
		"(n + x) % 2 == 1":          Apply(If, isOdd(x), Negate(isOdd(n)), isOdd(n)),
		"n % 2 == 0 and x % 2 == 0": remainderIs(Apply(BitOr, n, x), 2, 0),
		"abs(n - x)":                Apply(Max, Apply(Sub, n, x), Apply(Sub, x, n)),
		"n <= 4":                    Apply(Le, Apply(Div, Plus(n, -1), Int(2)), Int(1)),
		"n < x":                     Apply(Le, Plus(n, 1), x),
	} {
		if got := Simplify(node).String(); got != want {
			t.Errorf("%s became %s, want %s", node, got, want)
		}
	}
}

// Random laws seldom have the forms that these rules look for.
func TestSimplifyKeepsTestsOfRemaindersAndBounds(t *testing.T) {
	terms := []*Node{
		Apply(Sub, n, x), Plus(x, 2), Apply(Div, Plus(n, -1), Int(3)), modulo(Plus(n, -4), 3), modulo(n, -2),
		modulo(n, 2), modulo(Plus(n, 1), 2), modulo(x, 2), modulo(Plus(Apply(Abs, Apply(Sub, n, x)), 1), 2),
		modulo(Apply(BitOr, n, x), 2), modulo(Apply(BitAnd, n, x), 2),
		Tabled(Lookup, modulo(Plus(n, -1), 3), []int64{2, 0, 1}), Tabled(Lookup, modulo(Plus(n, 5), 4), []int64{1, 0, 1, 1}),
		Tabled(Lookup, modulo(n, 3), []int64{1, 0}),
	}
	var tests, parities []*Node
	for _, term := range terms {
		for _, op := range []Op{Eq, Ne, Lt, Le} {
			for c := int64(-1); c <= 2; c++ {
				tests = append(tests, Apply(op, term, Int(c)), Apply(op, Int(c), term), Apply(op, Plus(term, c), x))
			}
		}
	}
	for _, term := range terms[5:8] {
		parities = append(parities, Apply(Eq, term, Int(0)), Apply(Eq, term, Int(1)))
	}
	for _, a := range parities {
		terms = append(terms, Apply(If, a, terms[5], terms[6]), Apply(If, a, terms[6], terms[5]))
		for _, b := range parities {
			tests = append(tests, Apply(Not, Apply(Differ, a, b)), Apply(Not, Apply(And, a, b)), Apply(Not, Apply(Or, a, b)))
			for _, c := range parities {
				tests = append(tests, Apply(If, a, b, c))
			}
		}
	}
	for _, test := range tests {
		terms = append(terms, Apply(If, test, Int(7), n))
	}
	shape := game.Shape{Names: []string{n.Name, x.Name}, Min: []int64{-6, -6}, Max: []int64{6, 6}}
	for _, term := range terms {
		before, after := compiled(t, &Law{Shape: shape, Value: term}), compiled(t, &Law{Shape: shape, Value: Simplify(term)})
		for i := range int64(13 * 13) {
			at := game.At(i/13-6, i%13-6)
			if want, got := before.BigValue(at), after.BigValue(at); want.Cmp(got) != 0 {
				t.Fatalf("%s is %v at %v, but %s is %v", term, want, at, Simplify(term), got)
			}
		}
	}
}

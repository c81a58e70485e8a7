package law

import (
	"math/rand/v2"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
)

func recurrenceAt(t *testing.T, n *Node, k int64) string {
	evaluator, err := Compile(&Law{Shape: game.Shape{Names: []string{"n"}}, Value: n})
	if err != nil {
		t.Fatal(err)
	}
	return evaluator.BigValue(game.At(k)).String()
}

func TestFibonacciAsARecurrence(t *testing.T) {
	for _, test := range []struct {
		k, modulus int64
		want       string
	}{{-5, 0, "0"}, {100, 0, "354224848179261915075"}, {1e18, 1e9 + 7, "209783453"}, {1e18, 0, "<nil>"}} {
		got := recurrenceAt(t, Recurrence(Variable("n"), []int64{0, 1}, []int64{1, 1}, test.modulus), test.k)
		if got != test.want {
			t.Errorf("term %d modulo %d is %s, want %s", test.k, test.modulus, got, test.want)
		}
	}
	const want = "a[n], where a starts from a[0] with 0, 1, and then a[i] = (3 * a[i - 1] - a[i - 2]) % 7"
	if got := Recurrence(Variable("n"), []int64{0, 1}, []int64{3, -1}, 7).String(); got != want {
		t.Error(got)
	}
}

func TestARecurrenceJumpsToWhereItSteps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		table := make([]int64, 2*(1+random.IntN(5)))
		for i := range table {
			table[i] = random.Int64N(41) - 20
		}
		n := &Node{Op: Recur, Args: []*Node{Variable("n")}, Table: table,
			Int: []int64{0, 1, 10, MaxModulus}[random.IntN(4)]}
		k := int64(0)
		for term := range n.Terms() {
			if got := recurrenceAt(t, n, k); got != Int(term).String() {
				t.Fatalf("%s: term %d is %d, not %s", n, k, term, got)
			}
			if k++; k == 40 {
				break
			}
		}
	}
}

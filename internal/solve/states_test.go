package solve

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/dabiao/dabiao/internal/rules"
)

const takeNoMore = `position = numbers("n", min = 2, max = 1e9)
def start(n):
    return (n, n - 1)
def moves(n, most):
    return [(n - t, t) for t in range(1, min(n, most) + 1)]`

func TestALawOfStatesGivesTheOneMoveCheck(t *testing.T) {
	result := resultOf(t, gameOf(t, takeNoMore), outcomesOnly)
	if result.Law == nil || result.Law.States == nil || result.Law.States.Lines()[0] != "lose iff n == 0 or most < lowbit(n)" {
		t.Fatalf("got %+v", result.Law)
	}
	if told := fmt.Sprint(result.Evidence); !strings.Contains(told, "one move deep") {
		t.Errorf("the evidence is %s", told)
	}
}

// The interpreter on one thread is some fifty times slower, as if the clock ran that much faster.
func TestTheResultDoesNotDependOnTheClock(t *testing.T) {
	const text = `position = numbers("n", max = 1e12)
def moves(n):
    return [n - t for t in (1, 3, 4) if t <= n]`
	slow, err := rules.Load(t.Context(), "game.star", []byte(text), rules.Options{Interpret: true})
	if err != nil {
		t.Fatal(err)
	}
	want := resultOf(t, gameOf(t, text), Options{Time: 1000 * time.Hour})
	if got := resultOf(t, slow, Options{Time: 5 * time.Minute, Jobs: 1}); want.Law == nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

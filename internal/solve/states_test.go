package solve

import (
	"context"
	"fmt"
	"math/bits"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dabiao/dabiao/internal/work"
)

const takeNoMore = `position = numbers("n", min = 2, max = 1e9)
def start(n):
    return (n, n - 1)
def moves(n, most):
    return [(n - t, t) for t in range(1, min(n, most) + 1)]`

func TestALawOfStatesGivesTheOneMoveCheck(t *testing.T) {
	result := resultOf(t, gameOf(t, takeNoMore), outcomesOnly)
	if result.Law == nil || result.Law.States == nil || result.Law.String() != "lose iff lowbit(n) == n" {
		t.Fatalf("got %+v", result.Law)
	}
	if told := fmt.Sprint(result.Evidence); !strings.Contains(told, "one move deep") {
		t.Errorf("the evidence is %s", told)
	}
}

// A lateClock always says that the time is all but up, and holds up some of those who ask.
type lateClock struct {
	context.Context
	asked atomic.Int64
}

func (c *lateClock) Deadline() (time.Time, bool) { return time.Now().Add(time.Millisecond), true }

func (c *lateClock) Err() error {
	if bits.OnesCount64(uint64(c.asked.Add(1))) == 1 {
		time.Sleep(20 * time.Millisecond)
	}
	return c.Context.Err()
}

func TestTheResultDoesNotDependOnTheClockOrThreads(t *testing.T) {
	g := gameOf(t, `position = numbers("n", max = 1e12)
def moves(n):
    return [n - t for t in (1, 3, 4) if t <= n]`)
	want := resultOf(t, g, unhurried)
	got, err := Search(work.New(&lateClock{Context: t.Context()}, work.Unlimited), g, Options{Jobs: 1})
	if err != nil || want.Law == nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
}

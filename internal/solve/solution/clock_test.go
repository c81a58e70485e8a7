package solution

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/dabiao/dabiao/internal/solve/cost"
	"github.com/dabiao/dabiao/internal/work"
)

// A countdown is a clock that runs out once it has been looked at so often.
type countdown struct {
	context.Context
	left *atomic.Int64
}

func (c countdown) Err() error {
	if c.left.Add(-1) < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

// The clock may end a round at any point, after one that went well, and what was seen must still be told.
func TestASearchThatIsCutOffStillGivesItsAccount(t *testing.T) {
	for _, text := range []string{
		"n = read_int(1, 1e5)\na = read_ints(n, 1, 1e9)\ndef moves(p):\n    return [p[:-1], [x - 1 for x in p if x > 1]] if p else WIN\n" +
			"print(wins(sorted(a)))",
		"n = read_int(1, 1e9)\nprint(len([x for x in range(n) if is_prime(x * x + 1)]))",
	} {
		for _, l := range newLanes(load(t, text+"\n"), Options{}) {
			for round, looks := range []int64{work.Unlimited, 0, 3, 30, 300, 1000, 3000, 10000, 30000} {
				clock := countdown{t.Context(), new(atomic.Int64)}
				clock.left.Store(looks)
				if result, _ := l.run(work.New(clock, 100*work.Millisecond), round); result != nil {
					t.Fatalf("got %+v", result)
				}
				if told := account([]*lane{l}, cost.Cost{}); len(told.Evidence) == 0 {
					t.Errorf("round %d: got %+v", round, told)
				}
			}
		}
	}
}

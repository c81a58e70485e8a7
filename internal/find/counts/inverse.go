package counts

import (
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
)

// findInverse finds, for a line that rises slowly, a law of the number at which it first reaches each value.
func findInverse(t *table, depth int) []formula {
	const fewestSteps = 5
	first, last := t.signed(t.values[0]), t.signed(t.values[t.len()-1])
	if t.arity != 1 || t.made == byInverse || first < 0 || last-first < fewestSteps || last-first > int64(t.len())*3/4 {
		return nil
	}
	starts := t.newTable(1, t.limit)
	for i := 1; i < t.len(); i++ {
		if t.values[i] < t.values[i-1] || t.points[i][0] != t.points[i-1][0]+1 {
			return nil
		}
		for value := t.values[i-1] + 1; value <= min(t.values[i], last); value++ {
			starts.put(point{value}, t.of(t.points[i][0]))
		}
	}
	starts.made, starts.root = byInverse, t.root
	start, ok := starts.closed().best(depth)
	if !ok {
		return nil
	}
	// The stride doubles until it would pass n, and then halves.
	reaches := t.define(names[:1], start.body, law.Afresh)(expr("height + stride"))
	climb := t.define([]string{"n", "height", "stride"},
		expr("f(n, height + stride, 2 * stride) if A <= n else height if stride == 1 else f(n, height, stride // 2)", reaches), law.Afresh)
	step := story.Tell(story.Say("Steps"), story.Say("the values rise slowly, and the places where they do have a law"))
	return []formula{told(climb(variable(0), law.Int(first), law.Int(1)), step, start)}
}

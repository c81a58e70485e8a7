package cover

// leastRuns must have come to a site before their agreement says anything about a way that none of them took.
const leastRuns = 12

// manyVisits to a site, with no approach since the smallest input, show as much as runs that all press against it.
const manyVisits = 1000

// A Run says what became of the input of a trace.
type Run struct {
	Confirmed bool // the law held on it
	Extreme   bool // it is among the smallest inputs, or lies at the limits
}

// A Tally adds up the traces of one Recorder. The zero value is empty.
type Tally struct{ records map[*Way]*record }

type record struct {
	runs, taken, confirmed   int
	touches                  int // the runs that missed it by 1
	nearest, nearestAtEnds   float64
	visits, stalls           int // the latter are the runs that came just as near as the first
	firstDistance, firstSize float64
	varies                   bool
	fellShort, wentPast      bool // the left value was seen below the right one, and above it
}

// Add counts the trace of an input that was not counted before.
func (t *Tally) Add(trace Trace, run Run) {
	if t.records == nil {
		t.records = map[*Way]*record{}
	}
	for i, s := range trace.spots {
		for _, w := range s.ways {
			if t.records[w] == nil {
				t.records[w] = &record{nearest: far, nearestAtEnds: far, firstSize: trace.readings[i].size}
				t.records[w].firstDistance = trace.readings[i].distance(w)
			}
			t.records[w].add(trace.readings[i], w, run)
		}
	}
}

func (r *record) add(seen reading, w *Way, run Run) {
	distance := seen.distance(w)
	r.runs, r.visits = r.runs+1, r.visits+seen.visits
	if distance == r.firstDistance {
		r.stalls++
	}
	r.nearest, r.varies = min(r.nearest, distance), r.varies || seen.size != r.firstSize
	r.fellShort, r.wentPast = r.fellShort || seen.distances[below] == 0, r.wentPast || seen.distances[above] == 0
	if run.Extreme {
		r.nearestAtEnds = min(r.nearestAtEnds, distance)
	}
	switch {
	case distance == 0 && run.Confirmed:
		r.taken, r.confirmed = r.taken+1, r.confirmed+1
	case distance == 0:
		r.taken++
	case distance == 1:
		r.touches++
	}
}

// Count returns how many runs took a way, and on how many of those the law held.
func (t *Tally) Count(w *Way) (taken, confirmed int) {
	if r := t.records[w]; r != nil {
		return r.taken, r.confirmed
	}
	return 0, 0
}

// Straddled reports whether runs have passed a way on both sides, so that some input between may well take it.
func (t *Tally) Straddled(w *Way) bool {
	r := t.records[w]
	return r != nil && r.fellShort && r.wentPast
}

// OutOfReach reports whether the runs show that no input takes a way. Ask only after steering toward it has failed.
//
// Plain arithmetic comes nearest to a bound at the ends of its range, so such a way is out of reach if no input came
// nearer than the smallest or the largest did. Of other arithmetic, only a bound is believed that every run presses
// against and none passes, as in d <= n for the divisors d of n. A brute force that counts comes to a site
// thousands of times, and there a bound or a letter is believed that it misses narrowly, and at every size alike.
func (t *Tally) OutOfReach(w *Way) bool {
	r := t.records[w]
	if r == nil || r.taken > 0 || r.runs < leastRuns {
		return false
	}
	if w.spot.site.plain {
		return r.nearestAtEnds <= r.nearest
	}
	const narrowly = 2 // the distance of a < c, where a is greater and the two are never equal
	isBound, isLetter := w.orders != eq && r.varies, w.orders == eq && w.spot.site.kind == operator && r.firstSize == 0 && !r.varies
	stalled := r.visits >= manyVisits && r.nearest == r.firstDistance && r.nearest <= narrowly && 2*r.stalls > r.runs
	return isBound && r.touches == r.runs || (isBound || isLetter) && stalled
}

// Lacks reports whether a way bars a law: no run that confirmed it took the way, though one had to.
func (t *Tally) Lacks(w *Way) bool {
	r := t.records[w]
	if r == nil || r.confirmed > 0 {
		return false
	}
	return w.Need == Required && !t.OutOfReach(w) || w.Need == IfSeen && r.taken > 0
}

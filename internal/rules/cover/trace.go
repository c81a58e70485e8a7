package cover

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
)

// mostSpots bounds the constants that one site tells apart.
const mostSpots = 2 * mostMembers

// A spot is a site, or a site together with one of the large constants that it is run for.
type spot struct {
	site  *site
	label string // the constant
	ways  []*Way

	reading
	active  bool // the run that is going on has come to it
	scratch []float64
}

// A reading is what one run did at a spot.
type reading struct {
	distances [3]float64 // from each order, at the nearest; 0 if it was taken
	gaps      []float64  // left minus right, item by item, when they were nearest to equal
	visits    int
	size      float64 // the largest gap between two numbers; 0 if none were compared
}

var far = math.Inf(1)

func (r *Recorder) visit(s *site) *spot {
	if r.context != nil {
		return r.visitFor(s, r.context)
	}
	return r.visitFirst(s)
}

func (r *Recorder) visitFirst(s *site) *spot {
	if s.first == nil {
		s.first = r.newSpot(s, "")
	}
	return r.activate(s.first)
}

func (r *Recorder) visitFor(s *site, constant starlark.Value) *spot {
	key, err := constant.Hash()
	if s.spots[key] == nil {
		if err != nil || len(s.spots) == mostSpots {
			return r.visitFirst(s)
		}
		if s.spots == nil {
			s.spots = map[uint32]*spot{}
		}
		label := []rune(constant.String())
		s.spots[key] = r.newSpot(s, string(label[:min(len(label), 40)]))
	}
	return r.activate(s.spots[key])
}

func (r *Recorder) newSpot(s *site, label string) *spot {
	made := &spot{site: s, label: label}
	for i, w := range s.ways {
		w.Line, w.Text, w.Origin, w.spot = s.line, s.text, &s.ways[i], made
		// A condition need not go both ways for each constant, but what is named must have been met.
		if label != "" && w.orders != eq {
			w.Need = min(w.Need, IfSeen)
		}
		made.ways, r.ways = append(made.ways, &w), append(r.ways, &w)
	}
	return made
}

func (r *Recorder) activate(s *spot) *spot {
	if !s.active {
		s.active, s.reading, r.visited = true, reading{distances: [3]float64{far, far, far}}, append(r.visited, s)
	}
	s.visits++
	return s
}

// note takes the left number minus the right one.
func (s *spot) note(gap float64) {
	d := &s.distances
	if math.Abs(gap) < d[equal] {
		d[equal], s.gaps = math.Abs(gap), append(s.gaps[:0], gap)
	}
	s.size = max(s.size, math.Abs(gap))
	switch {
	case gap < 0:
		d[below], d[above] = 0, min(d[above], 1-gap)
	case gap > 0:
		d[below], d[above] = min(d[below], 1+gap), 0
	default:
		d[below], d[above] = min(d[below], 1), min(d[above], 1)
	}
}

// unmeasured is the distance from an order where nothing says how far it is.
const unmeasured = 1 << 100

// noteBare takes an order that comes with no distances.
func (s *spot) noteBare(taken order) {
	for o := range s.distances {
		s.distances[o] = min(s.distances[o], unmeasured)
	}
	s.distances[taken] = 0
}

// A Trace is what one run did.
type Trace struct {
	spots    []*spot
	readings []reading
}

// Take returns the trace of all that has run since the last call.
func (r *Recorder) Take() Trace {
	t := Trace{spots: r.visited, readings: make([]reading, len(r.visited))}
	for i, s := range r.visited {
		t.readings[i], s.active = s.reading, false
	}
	r.visited, r.context, r.playing = nil, nil, r.options.Rules
	return t
}

func (r reading) distance(w *Way) float64 {
	nearest := far
	for o, d := range r.distances {
		if w.orders.has(order(o)) {
			nearest = min(nearest, d)
		}
	}
	return nearest
}

// Distance returns how near the run came to a way: 0 if it took it, and infinity if it never came to its site.
// Between numbers, it is how much one of them would have to change.
func (t Trace) Distance(w *Way) float64 {
	if i := slices.Index(t.spots, w.spot); i >= 0 {
		return t.readings[i].distance(w)
	}
	return far
}

// Gaps returns the left value at the site of a way minus the right one, item by item, from when they were nearest.
func (t Trace) Gaps(w *Way) []float64 {
	if i := slices.Index(t.spots, w.spot); i >= 0 {
		return t.readings[i].gaps
	}
	return nil
}

// Each yields the ways of the sites that the run came to, with their distances.
func (t Trace) Each(yield func(*Way, float64) bool) {
	for i, s := range t.spots {
		for _, w := range s.ways {
			if !yield(w, t.readings[i].distance(w)) {
				return
			}
		}
	}
}

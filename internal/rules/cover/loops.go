package cover

import (
	"strconv"
	"strings"

	"go.starlark.net/starlark"
)

// A trace of rules runs only the ends of a long loop. That is soon where its turns only list moves, and otherwise
// where the trace would have run out of steps.
const (
	longestMoveLoop, longestLoop = 48, 1500
	turnsAtEachEnd               = 12
)

// seeLoop notes the count of a loop's turns, and returns what to loop over.
func (r *Recorder) seeLoop(s *site, over starlark.Value) starlark.Value {
	turns := starlark.Len(over)
	switch {
	case s.constants:
	case turns == 0 && over.Type() == "range":
		r.visit(s).note(-shortfall(over))
	case turns >= 0:
		r.visit(s).note(float64(turns))
	}
	items, ok := over.(starlark.Indexable)
	if _, loops := over.(starlark.Iterable); !ok || !loops || !r.playing {
		return over
	}
	walk := &turnWalk{Indexable: items, recorder: r, outer: r.context, names: s.constants && over.Type() != "range"}
	walk.thinned = !walk.names && (turns > longestLoop || turns > longestMoveLoop && s.listsMoves)
	if !walk.names && !walk.thinned {
		return over
	}
	return walk
}

// shortfall returns how far the end of an empty range lies before its start. A range shows them only in its text.
func shortfall(empty starlark.Value) float64 {
	bounds := []float64{0}
	for text := range strings.SplitSeq(strings.Trim(empty.String(), "range()"), ", ") {
		n, _ := strconv.ParseFloat(text, 64)
		bounds = append(bounds, n)
	}
	if len(bounds) > 2 {
		bounds = bounds[1:]
	}
	return max(bounds[0]-bounds[1], bounds[1]-bounds[0])
}

// A turnWalk stands for a sequence in one loop.
type turnWalk struct {
	starlark.Indexable
	recorder *Recorder
	outer    starlark.Value // the context around the loop
	names    bool           // each large item is a context of its own for the sites within
	thinned  bool
	next     int
}

func (w *turnWalk) Iterate() starlark.Iterator { return w }
func (w *turnWalk) Done()                      { w.recorder.context = w.outer }

func (w *turnWalk) Next(item *starlark.Value) bool {
	if w.thinned && w.next == turnsAtEachEnd {
		w.next = w.Len() - turnsAtEachEnd
	}
	if w.next >= w.Len() {
		return false
	}
	*item = w.Index(w.next)
	w.next++
	w.recorder.context = w.outer
	if w.names && isLarge(*item) {
		w.recorder.context = *item
	}
	return true
}

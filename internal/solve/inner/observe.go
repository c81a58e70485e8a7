package inner

import (
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/solve/inner/code"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	smallestCases = 24 // show the lower ends of the state's ranges
	fewestRuns    = 16 // in which the function is asked: what holds in fewer may be chance
	drawsPerSize  = 8
	tinyScale     = 4  // up to which a case counts as tiny
	walkedScale   = 40 // up to which play is followed
	longList      = 70 // has more items than an integer has bits
	walkUnits     = work.Millisecond / 2
)

// subjectOf returns the game of a file, or else the cached function that it asks, once observed; or nil.
func subjectOf(b *work.Budget, file *script.File, seed uint64, known []problem.Case) *subject {
	parsed, err := code.Parse(file.Text)
	if err != nil {
		return nil
	}
	names := mapped(parsed.Tree.Stmts, code.Cached)
	if code.Mentions(parsed.Tree, code.Plays) {
		names = []string{"moves"}
	}
	for _, name := range slices.Backward(names) {
		if s := newSubject(file, name); s != nil && s.observe(b, seed, known) {
			return s
		}
	}
	return nil
}

// observe runs the file on cases of all proportions, and works out the function's state from what it asks.
// It reports whether the function was seen enough.
func (s *subject) observe(b *work.Budget, seed uint64, known []problem.Case) bool {
	source, random := inputs.New(s.problem, seed), rand.New(rand.NewPCG(seed, 4))
	s.axes, _ = source.Axes(b) // a mistake in the rules shows again at the first answer
	watch := func(c problem.Case, scale int64) {
		r := s.watch(b, c)
		s.blind = s.blind || r.meter.Err() != nil || len(r.questions) == mostQuestions
		if len(r.roots) == 0 {
			return
		}
		r.tiny = scale <= tinyScale
		if scale <= walkedScale && s.isGame() {
			r.budget = b.Share(walkUnits)
			s.walk(r, random)
			r.budget = b
		}
		s.runs = append(s.runs, r)
	}
	listed := 0
	for c, err := range source.List(b, inputs.Size{Length: 2, Magnitude: 2}) {
		if listed++; err != nil || listed > smallestCases {
			break
		}
		watch(c, 0)
	}
	for _, c := range known {
		watch(c, walkedScale)
	}
	for _, plan := range s.plan() {
		for i := range plan.draws {
			plan.Full = plan.Full || i >= plan.draws/2
			if c, err := source.Draw(b, plan.Size); err == nil {
				watch(c, plan.scale)
			}
		}
	}
	if len(s.runs) < fewestRuns || b.Err() != nil {
		return false
	}
	s.findInputs(code.Reads(s.def))
	return true
}

// A drawing is a size at which some cases are drawn, half of them at its full extent.
type drawing struct {
	inputs.Size
	scale int64
	draws int
}

// plan lists the sizes to watch: even ones, each axis far ahead of the rest, and lengths past the file's constants.
func (s *subject) plan() (plan []drawing) {
	for _, size := range [][2]int64{{3, 2}, {3, 4}, {4, 4}, {8, 3}, {5, 12}, {3, walkedScale}, {3, 1000}, {3, inputs.Limit}} {
		plan = append(plan, drawing{inputs.Size{Length: size[0], Magnitude: size[1]}, max(size[0], size[1]), drawsPerSize})
	}
	ahead := func(axis inputs.Axis, far int64, draws int) drawing {
		near := inputs.Size{Length: 3, Magnitude: 3}
		own := near
		if axis.IsLength {
			own.Length = far
		} else {
			own.Magnitude = far
		}
		near.Fields = map[int]inputs.Size{axis.Field: own}
		return drawing{near, far, draws}
	}
	for _, axis := range s.axes {
		if !axis.IsLength {
			plan = append(plan, ahead(axis, inputs.Limit, 2))
			continue
		}
		plan = append(plan, ahead(axis, longList, 2))
		within := slices.DeleteFunc(slices.Clone(s.problem.Spec().Constants), func(c int64) bool { return c >= axis.Limit })
		if len(within) > 0 && slices.Max(within) >= longList {
			plan = append(plan, ahead(axis, slices.Max(within)+1, 1))
		}
	}
	return plan
}

package find

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

// findLandmarks finds tables in which little happens: the few true positions, or the few places where the value
// changes, follow a rule of growth. It lists them up to the limit.
func findLandmarks(budget *work.Budget, src *Source, _ int) []Formula {
	if hole := slices.Index(src.line, Missing); hole >= 0 {
		src = src.Prefix(hole)
	}
	n := src.variable(0)
	var found []Formula
	for value := int64(1); src.Truth && value >= 0; value-- {
		places := src.places(func(i int) bool { return src.line[i] == value })
		if all, seeds, rule, ok := src.extend(places); ok {
			body := law.Tabled(law.In, n, all)
			if value == 0 {
				body = law.Negate(body)
			}
			step := story.Tell(story.Say("Sequence"), story.Say("the rare positions %s follow %s", listed(places), rule))
			found = append(found, Formula{Body: body, Steps: []story.Step{step}, generated: len(all) - seeds - growthCost})
		}
	}
	changes, runs := src.runs()
	if len(changes) == 0 {
		return found
	}
	if few := len(changes) <= maxBase && changes[len(changes)-1] < src.End()/2; few {
		found = append(found, stepwise(src, changes, runs))
	}
	if f, ok := src.growingRanges(budget, changes, runs); ok {
		found = append(found, f)
	}
	return found
}

// growingRanges returns the formula of ranges whose ends and whose values both follow a rule.
func (s *Source) growingRanges(budget *work.Budget, changes, runs []int64) (f Formula, ok bool) {
	run, ok := s.runNumber(changes, &f)
	if !ok {
		return f, false
	}
	byRun, ok := shortest(budget, s.deriveLine("run", s.Truth, 0, unbounded, runs), 0)
	if ok {
		byRun.Steps = nil
		f.Body = f.Include(byRun, map[string]*law.Node{"run": run})
	}
	return f, ok
}

// stepwise returns the formula of one number that has the value runs[i] once it has reached i of the changes.
func stepwise(src *Source, changes, runs []int64) Formula {
	said := story.Say("the value changes only at %s", listed(changes))
	return Formula{
		Body:  src.lookup(law.Tabled(law.Rank, src.variable(0), changes), runs),
		Steps: []story.Step{story.Tell(story.Say("Ranges"), said)},
	}
}

// runs returns the numbers at which the value on the line changes, and the value before the first and from each.
// It returns nothing where the changes are too many to be landmarks.
func (s *Source) runs() (changes, runs []int64) {
	if len(s.line) == 0 || slices.Contains(s.line, Missing) {
		return nil, nil
	}
	changes = s.places(func(i int) bool { return i > 0 && s.line[i] != s.line[i-1] })
	if changes == nil && slices.Min(s.line) != slices.Max(s.line) {
		return nil, nil
	}
	runs = []int64{s.line[0]}
	for _, change := range changes {
		runs = append(runs, s.onLine(change))
	}
	return changes, runs
}

// places returns the numbers on the line whose index is wanted, or nil if they are too many to be landmarks.
func (s *Source) places(wanted func(i int) bool) []int64 {
	var places []int64
	for i := range s.line {
		if wanted(i) {
			if places = append(places, s.first+int64(i)); len(places) > min(maxLandmarks, len(s.line)*2/3) {
				return nil
			}
		}
	}
	return places
}

// runNumber returns the expression that counts the changes up to n, and records in f how it was found.
func (s *Source) runNumber(changes []int64, f *Formula) (*law.Node, bool) {
	if count, ok := countQuadratics(changes, s.variable(0)); ok {
		said := story.Say("the value changes at %s, whose gaps grow by a constant", listed(changes))
		f.Steps = []story.Step{story.Tell(story.Say("Ranges"), said)}
		return count, true
	}
	all, seeds, rule, ok := s.extend(changes)
	if !ok {
		return nil, false
	}
	said := story.Say("the value changes at %s, which follow %s", listed(changes), rule)
	f.Steps, f.generated = []story.Step{story.Tell(story.Say("Ranges"), said)}, len(all)-seeds-growthCost
	return law.Tabled(law.Rank, s.variable(0), all), true
}

// countQuadratics is countQuadratic for one such sequence of marks, or for two that take turns.
func countQuadratics(marks []int64, n *law.Node) (*law.Node, bool) {
	if count, ok := countQuadratic(marks, n); ok {
		return count, true
	}
	var turns [2][]int64
	for i, mark := range marks {
		turns[i%2] = append(turns[i%2], mark)
	}
	first, firstOK := countQuadratic(turns[0], n)
	second, secondOK := countQuadratic(turns[1], n)
	return law.Apply(law.Add, first, second), firstOK && secondOK
}

// countQuadratic counts the marks up to n, where their second differences are one positive constant.
func countQuadratic(marks []int64, n *law.Node) (*law.Node, bool) {
	if len(marks) < 3+minConfirmations {
		return nil, false
	}
	bend := marks[2] - 2*marks[1] + marks[0]
	for i := 2; i < len(marks); i++ {
		if bend <= 0 || marks[i]-2*marks[i-1]+marks[i-2] != bend {
			return nil, false
		}
	}
	// Mark k, from 1, is (bend k² + b k + c) / 2. The count is the larger root of that = n, rounded down.
	b := 2*(marks[1]-marks[0]) - 3*bend
	c := 2*marks[0] - bend - b
	root := law.Apply(law.Surd, law.Int(-b), law.Int(1), linear(8*bend, n, b*b-4*bend*c), law.Int(2*bend))
	return law.Apply(law.If, by(law.Lt, n, marks[0]), law.Int(0), root), true
}

func listed(numbers []int64) string {
	const most = 12
	words := make([]string, min(len(numbers), most))
	for i := range words {
		words[i] = fmt.Sprint(numbers[i])
	}
	if len(numbers) > most {
		words = append(words, "…")
	}
	return strings.Join(words, ", ")
}

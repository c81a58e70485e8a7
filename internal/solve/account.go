package solve

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

// accountUnits is what the account of a failed search may spend, after its time is up.
const accountUnits = 150 * work.Millisecond

// tabulated tells what a law was fitted to, and shows the start of it.
func (f *fitter) tabulated(level int, period int64) []story.Step {
	if f.spec.Shape.IsBoard() {
		return append(tabulated(f.spec.Shape, f.table.level(level), 0), f.smallBoards()...)
	}
	known := f.table.level(level)
	if f.whole != nil {
		known = f.whole
	}
	return tabulated(f.spec.Shape, known, period)
}

func tabulated(shape game.Shape, known values, period int64) []story.Step {
	const listed = 12
	step := story.Tell(story.Say("Tabulated"), extent(shape, known))
	step.Figure = corner(shape, known, period)
	if step.Figure != nil && hasClasses(known) {
		step.Label = story.Say("Classes")
		step.Lines = append(step.Lines, story.Say("the values are all powers of two; their exponents are the classes"),
			story.Say("so a position loses exactly when each class occurs an even number of times"))
	}
	var losers []string
	for p, value := range known {
		if len(losers) == listed || shape.IsBoard() {
			break
		} else if loses(value) {
			losers = append(losers, written(p))
		}
	}
	if len(losers) == listed {
		losers = append(losers, "…")
	} else if losers == nil {
		return []story.Step{step}
	}
	return []story.Step{step, story.Tell(story.Say("Losing"), story.Say("%s", strings.Join(losers, ", ")))}
}

// extent says how many positions there are, and how far they go.
func extent(shape game.Shape, known values) story.Phrase {
	count, longest, least := 0, 0, int64(math.MaxInt64)
	far := slices.Repeat([]int64{math.MinInt64}, len(shape.Min))
	for p := range known {
		count, longest = count+1, max(longest, len(p.Items))
		for i, x := range p.Items {
			least, far[i%len(far)] = min(least, x), max(far[i%len(far)], x)
		}
	}
	switch {
	case count == 0:
		return story.Say("no position")
	case shape.IsBoard():
		return story.Say("%s boards, of up to %s coins", count, longest)
	case shape.Kind == game.Piles:
		return story.Say("%s positions, with up to %s piles, and piles of up to %s", count, longest, far[0])
	case len(far) == 1:
		return story.Say("%s from %s to %s", shape.Names[0], least, far[0])
	}
	return story.Say("%s positions, out to %s", count, shape.Assign(far))
}

func written(p game.Position) string {
	const widestBoard = 200 // coins
	if p.Cols > 0 && len(p.Items) > widestBoard {
		return fmt.Sprintf("(%.*s…, %d×%d)", widestBoard, p.String(), p.Rows(), p.Cols)
	}
	if len(p.Items) == 1 {
		return p.String()
	}
	return "(" + p.String() + ")"
}

// failure tells what a search without a law saw all the same.
func (s *search) failure() *Result {
	f := s.fitters()[0]
	result := &Result{Grade: verify.None, Evidence: []story.Phrase{
		story.Say("no law passed its checks. Tried: periods, recurrences, digits, slopes, formulas with cases, and parts"),
	}}
	if f.limit != nil {
		result.Evidence = append(result.Evidence, story.Say("the table stopped at a limit: %s", f.limit))
	}
	result.Steps = f.tabulated(f.grown, 0)
	withheld := s.withheld()
	for _, d := range s.decompositions {
		if len(d.searches) == 1 && len(d.games) == 1 {
			part := d.searches[0].grundy
			shown := &finding{Formula: find.Formula{Body: law.Int(0)}, told: part.tabulated(part.grown, 0)}
			result.Steps = append(result.Steps, d.compose(shown).Steps...)
			break
		}
	}
	if withheld != nil {
		result.Conjecture, result.Lacking = withheld.law(s.spec.Shape).Simplified(), withheld.report.Evidence
		lines := append([]story.Phrase{story.Say("%s", result.Conjecture), story.Say("nothing refuted it, but:")}, result.Lacking...)
		result.Steps = append(result.Steps, story.Tell(story.Say("Withheld"), lines...))
	} else if miss, at := f.nearMiss(); miss != nil {
		fault := story.Say("contradicts the rules at %s", written(at.Position))
		if at.Exact {
			fault = story.Say("is wrong at %s", written(at.Position))
		}
		result.Steps = append(result.Steps, story.Tell(story.Say("Near miss"), story.Say("%s", miss.law(s.spec.Shape)), fault))
	}
	return result
}

// withheld returns the shortest law that no check refuted and no known value contradicts, but that got no grade.
func (s *search) withheld() (best *finding) {
	var all []*finding
	for _, f := range s.fitters() {
		all = append(all, f.rejected...)
	}
	for _, d := range s.decompositions {
		if len(d.games) == 1 && len(d.searches) == 1 && len(d.laws) == 0 {
			if part := d.searches[0].withheld(); part != nil {
				all = append(all, d.compose(part))
				all[len(all)-1].report = part.report
			}
		}
	}
	for _, f := range all {
		open := len(f.report.Refuted) == 0 && len(f.report.Evidence) > 0
		if open && (best == nil || f.Cost() < best.Cost()) && !s.contradicts(f) {
			best = f
		}
	}
	return best
}

// contradicts reports whether a value that was found since a law's check is against it.
func (s *search) contradicts(candidate *finding) bool {
	const mostLooked = 200_000
	evaluator, err := law.Compile(candidate.law(s.spec.Shape))
	for _, f := range s.fitters() {
		if err != nil || f.grown < 0 {
			break
		}
		for _, known := range []values{each(f.counterexamples), f.table.level(f.grown)} {
			looked := 0
			for p, value := range within(s.spec.Shape, known) {
				looked++
				if evaluator.Outcome(p) != value.Outcome() {
					return true
				} else if looked == mostLooked {
					break
				}
			}
		}
	}
	return err != nil
}

// nearMiss returns the short law that held longest. Where none was ever proposed, it fits the first few positions.
func (f *fitter) nearMiss() (best *finding, at verify.Counterexample) {
	const readable = 30 // nodes
	for _, miss := range f.rejected {
		refuted := miss.report.Refuted
		if len(refuted) > 0 && miss.Cost() <= readable && (best == nil || weight(refuted[0].Position) > weight(at.Position)) {
			best, at = miss, refuted[0]
		}
	}
	src, budget := f.source(0, is(game.Lose)), work.New(context.Background(), accountUnits)
	for count := 256; best == nil && count >= 4; count /= 2 {
		for _, formula := range find.Propose(budget, src.Prefix(count), 0) {
			if formula.Cost() > readable {
				break
			}
			for _, misfit := range src.Misfits(formula) {
				return &finding{Formula: formula}, verify.Counterexample{Position: misfit.Position, Exact: true}
			}
		}
	}
	return best, at
}

// coinWords matches the faces of coins where a phrase names one, or shows a board.
var coinWords = regexp.MustCompile(`\b[HT]+\b`)

// polished returns a result that tells no step twice, and shows coins by the game's own letters.
func polished(result *Result, spec *game.Spec) *Result {
	var steps []story.Step
	for _, step := range result.Steps {
		if !slices.ContainsFunc(steps, func(told story.Step) bool { return reflect.DeepEqual(told, step) }) {
			steps = append(steps, step)
		}
	}
	result.Steps = steps
	faces := []rune(spec.Judge.Letters)
	if !spec.Shape.IsBoard() || len(faces) != 2 {
		return result
	}
	letters := strings.NewReplacer("H", string(faces[0]), "T", string(faces[1]))
	respell := func(phrases []story.Phrase) {
		for i := range phrases {
			phrases[i].Args = slices.Clone(phrases[i].Args)
			for j, arg := range phrases[i].Args {
				phrases[i].Args[j] = coinWords.ReplaceAllStringFunc(arg, letters.Replace)
			}
		}
	}
	respell(result.Evidence)
	respell(result.Lacking)
	for _, step := range steps {
		respell(step.Lines)
		for i := 0; step.Figure != nil && i < len(step.Figure.Cells); i++ {
			for j, cell := range step.Figure.Cells[i] {
				step.Figure.Cells[i][j].Text = letters.Replace(cell.Text)
			}
		}
	}
	return result
}

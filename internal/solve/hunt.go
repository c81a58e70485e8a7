package solve

import (
	"context"
	"fmt"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	maxCandidates = 3 // of one fit that get checked
	maxRefits     = 3 // on one level, with the counterexamples added
	// fewestUseful is the count of positions below which a table that met a limit is not worth a search.
	fewestUseful = 16
	// tableShare is the part of the remaining time that one level of a survey may take.
	tableShare = 0.35
	// hurriedShare is the part of it for which the fits of one level may hold up the table of everything.
	hurriedShare = 0.25
)

// A hunter looks for one kind of law of one game: of its Grundy values, or of its outcomes.
type hunter struct {
	spec    *game.Spec
	grundy  bool
	survey  survey
	grown   int // the highest level of the survey, or -1
	checker *verify.Checker
	whole   *table.Table // of every position within the limits, once there is one
	hurried bool         // that table is possible, and has not been started

	searched        []string // the table and the effort of each hunt
	counterexamples []valued
	rejected        []*finding // in order; the last is the best near miss
}

// newHunter returns a hunter, and the function that frees it.
func newHunter(g game.Game, grundy bool, options Options) (*hunter, func()) {
	spec := g.Spec()
	tuning := options.tuning(3, !grundy)
	search := table.NewSearch(g.Fork(), tuning)
	h := &hunter{spec: spec, grundy: grundy, grown: -1, checker: verify.NewChecker(g, search, options.Seed)}
	if len(spec.Shape.Names) == 1 && !spec.HasStart {
		h.survey = &lineSurvey{game: g.Fork(), options: tuning}
		return h, func() {}
	}
	scatter := newScatterSurvey(g, search)
	h.survey = scatter
	return h, scatter.close
}

func (h *hunter) grow(ctx context.Context, level int) error {
	ctx, cancel := share(ctx, tableShare)
	defer cancel()
	if err := h.survey.grow(ctx, level); err != nil {
		return err
	}
	h.grown = max(h.grown, level)
	return nil
}

// blocked returns the limit that stopped the survey before it held anything of use, as an endless loop does.
func (h *hunter) blocked() error {
	limit, count := h.survey.obstacle(), 0
	if limit == nil || h.grown < 0 {
		return nil
	}
	for range h.survey.values(h.grown) {
		if count++; count == fewestUseful {
			return nil
		}
	}
	return limit
}

// hunt fits laws to a level of the survey, and returns the first that passes its checks, if one does.
func (h *hunter) hunt(ctx context.Context, level, effort int) (*finding, error) {
	if err := h.grow(ctx, level); err != nil || h.grundy && !h.hasGrundyValues(level) {
		return nil, err
	}
	search := fmt.Sprint(h.survey.describe(level), effort, h.whole != nil)
	if slices.Contains(h.searched, search) {
		return nil, ctx.Err() // the table has stopped growing, and the same search would end the same way
	}
	h.searched = append(h.searched, search)
	fitting := ctx
	if h.hurried {
		var cancel func()
		fitting, cancel = share(ctx, hurriedShare)
		defer cancel()
	}
	for range max(1, maxRefits-effort) {
		known := len(h.counterexamples)
		candidates, src := h.propose(fitting, level, effort)
		for _, candidate := range candidates[:min(len(candidates), maxCandidates)] {
			found, err := h.try(ctx, candidate, src, level)
			if found != nil || err != nil {
				return found, err
			}
		}
		if len(h.counterexamples) == known {
			break
		}
	}
	return h.followRanges(ctx, level)
}

func (h *hunter) hasGrundyValues(level int) bool {
	for _, value := range h.survey.values(level) {
		if !value.IsGrundy() {
			return false
		}
	}
	return !slices.ContainsFunc(h.counterexamples, func(c valued) bool { return !c.value.IsGrundy() })
}

// is returns the function that turns a value into 1 if it has an outcome, and 0 if not.
func is(outcome game.Value) func(game.Value) int64 {
	return func(value game.Value) int64 {
		if value.Outcome() == outcome {
			return 1
		}
		return 0
	}
}

func grundyNumber(value game.Value) int64 {
	if !value.IsGrundy() {
		return find.Missing
	}
	return int64(value)
}

func losesUnlessDrawn(value game.Value) int64 {
	if value == game.Draw {
		return find.Missing
	}
	return is(game.Lose)(value)
}

func (h *hunter) source(level int, as func(game.Value) int64) *find.Source {
	src := h.survey.source(level, !h.grundy, as)
	src.Hints = h.spec.Constants
	for _, c := range h.counterexamples {
		if value := as(c.value); value != find.Missing {
			src.Add(find.Sample{Position: c.Position, Value: value})
		}
	}
	return src
}

// propose returns the laws that fit a level, and a source of all the positions that they were fitted to.
func (h *hunter) propose(ctx context.Context, level, effort int) ([]*finding, *find.Source) {
	var candidates []*finding
	if h.grundy {
		src := h.source(level, grundyNumber)
		for _, f := range find.Propose(work.New(ctx, work.Unlimited), src, effort) {
			candidates = append(candidates, &finding{Formula: f, grundy: true})
		}
		return candidates, src
	}
	drawSource := h.source(level, is(game.Draw))
	draws := find.Propose(work.New(ctx, work.Unlimited), drawSource, effort)
	if len(draws) == 0 {
		return nil, drawSource
	}
	draws[0].Steps = nil // beside those of the losses, they would seem to contradict them
	src := h.source(level, losesUnlessDrawn)
	for _, f := range find.Propose(work.New(ctx, work.Unlimited), src, effort) {
		candidate := &finding{Formula: f}
		if holds, known := draws[0].Body.Known(); holds || !known {
			candidate.draw = candidate.Include(draws[0], nil)
		}
		candidates = append(candidates, candidate)
	}
	if holds, known := draws[0].Body.Known(); holds || !known {
		return candidates, drawSource
	}
	return candidates, src
}

// try checks a candidate, and then whatever can be made of its failures far out.
func (h *hunter) try(ctx context.Context, candidate *finding, src *find.Source, level int) (*finding, error) {
	for _, earlier := range h.rejected {
		if len(earlier.report.Refuted) > 0 && sameLaw(earlier, candidate) {
			return nil, nil
		}
	}
	if err := h.check(ctx, candidate, src, level); err != nil {
		return nil, err
	}
	if candidate.report.Grade != verify.None {
		return candidate, nil
	}
	return h.startOver(ctx, candidate, src, level)
}

func sameLaw(a, b *finding) bool { return a.Equal(b.Formula) && law.Equal(a.draw, b.draw) }

// check fills in the report of a candidate that was fitted to src, and keeps its counterexamples.
func (h *hunter) check(ctx context.Context, candidate *finding, src *find.Source, level int) (err error) {
	claim := h.claim(candidate, src)
	_, claim.Dense = h.survey.(*lineSurvey)
	// Without the rules' own word at large positions, a table has to speak for them, so it is grown once more.
	for unseen := level + 1; unseen <= level+2; unseen++ {
		if h.whole != nil {
			claim.Table, claim.Whole = h.whole.All(), true
		} else if err := h.grow(ctx, unseen); err != nil {
			return err
		} else {
			claim.Table, claim.Cyclic = h.survey.values(unseen), h.survey.cyclic()
		}
		if candidate.report, err = h.checker.Check(ctx, claim); err != nil {
			return err
		}
		if candidate.report.Grade != verify.Checked || candidate.report.Local || !claim.Dense {
			break
		}
	}
	candidate.doubt(h.spec)
	for _, c := range candidate.report.Refuted {
		if c.Exact {
			h.counterexamples = append(h.counterexamples, valued{c.Position, c.Value})
		}
	}
	if candidate.report.Grade == verify.None {
		h.rejected = append(h.rejected, candidate)
	} else {
		candidate.told = append(tabulated(h.survey, h.spec.Shape, level, candidate.Period), candidate.Steps...)
	}
	return nil
}

func (h *hunter) claim(candidate *finding, src *find.Source) verify.Claim {
	return verify.Claim{Law: candidate.law(h.spec.Shape), Fitted: func(p game.Position) bool {
		_, known := src.At(p)
		return known
	}}
}

package solve

import (
	"context"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

const (
	// viewShare is the part of the remaining time that one view may take, once the small boards agree with it.
	viewShare = 0.9
	// leastUnseenParts is how many values a formula must predict, where it also speaks for parts beyond the table.
	leastUnseenParts = 12
)

// agreement reports whether the XOR of some parts gives the outcome of each small board that has a Grundy value,
// and whether it gives that value too.
func (b *boardSearch) agreement(xor func(p game.Position, actual game.Value) (sum game.Value, parts int)) (
	outcomes, grundy bool) {
	grundy, sums := true, 0
	for p, actual := range b.values() {
		if actual == game.SuddenWin || actual == game.SuddenLose {
			grundy = false
			continue
		}
		sum, parts := xor(p, actual)
		if sum.Outcome() != actual.Outcome() {
			return false, false
		}
		if grundy = grundy && sum == actual; parts > 1 {
			sums++
		}
	}
	return sums >= leastSums, grundy
}

// byViews looks for a law that is an XOR over the parts of a board.
func (b *boardSearch) byViews(ctx context.Context, needGrundy bool) (*partsLaw, error) {
	for _, view := range find.BoardViews(b.spec.Shape) {
		v := b.newViewValuer(view)
		outcomes, grundy := b.agreement(func(p game.Position, actual game.Value) (game.Value, int) {
			return v.smallSum(ctx, p, actual)
		})
		if !outcomes || needGrundy && !grundy {
			continue
		}
		viewCtx, cancel := share(ctx, viewShare)
		l, err := b.byView(viewCtx, v, grundy)
		if cancel(); l != nil || unlessLimit(err) != nil {
			return l, err
		}
	}
	return nil, ctx.Err()
}

func (b *boardSearch) byView(ctx context.Context, v *viewValuer, grundy bool) (*partsLaw, error) {
	endings, ok := b.suddenEndings(ctx, v)
	if !ok {
		return nil, nil
	}
	b.parts = newPartTable(v.BoardView, v, b.spec.Constants)
	return b.parts.hunt(ctx, func(l *partsLaw) (passed, hopeless bool, err error) {
		if !grundy {
			l.grundy, l.Body = false, law.Apply(law.Eq, l.Body, law.Int(0))
		}
		if endings != nil {
			sudden, lost := l.Include(endings[0], nil), l.Include(endings[1], nil)
			l.Body = law.Simplify(law.Apply(law.If, sudden, lost, l.Body))
		}
		if !b.parts.complete() && len(l.unseen) < leastUnseenParts || !emit.Fits(l.law(b.spec.Shape)) {
			return false, false, nil
		}
		if err := b.check(ctx, l.finding); err != nil {
			return false, false, err
		}
		return b.passed(l.finding, b.partsSteps()), b.parts.complete() && len(l.report.Refuted) > 0, nil
	})
}

// suddenEndings returns, where the rules end play by WIN or LOSE, the conditions under which that settles a board
// and under which it is then lost. It teaches the first to the valuer.
func (b *boardSearch) suddenEndings(ctx context.Context, v *viewValuer) (conditions []find.Formula, ok bool) {
	if !b.sawSudden {
		return nil, true
	}
	isSudden := func(value game.Value) int64 {
		return map[game.Value]int64{game.SuddenWin: 1, game.SuddenLose: 1}[value]
	}
	lostIfSudden := func(value game.Value) int64 {
		if isSudden(value) == 0 {
			return find.Missing
		}
		return is(game.Lose)(value)
	}
	traits := b.usualTraits()
	for _, as := range []func(game.Value) int64{isSudden, lostIfSudden} {
		var found []find.Formula
		for effort := 0; effort < quickRounds && len(found) == 0; effort++ {
			found = traits.propose(ctx, as, true, effort)
		}
		if len(found) == 0 {
			return nil, false
		}
		found[0].Steps, conditions = nil, append(conditions, found[0])
	}
	said := story.Say("on some boards the game ends at once, or in one move; the parts settle the others")
	conditions[0].Steps = []story.Step{story.Tell(story.Say("Endings"), said)}
	sudden, err := law.Compile(conditions[0].Law(b.spec.Shape, true))
	v.sudden = func(p game.Position) bool { return sudden.Outcome(p) == game.Lose }
	return conditions, err == nil
}

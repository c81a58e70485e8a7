package solve

import (
	"context"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/verify"
)

const (
	partsShare = 0.75    // of the remaining time; the rest is for a law that needs no parts
	partWork   = 200_000 // for the value of one small part
	// leastSums is how many positions of several parts must agree with a decomposition before it is followed.
	leastSums = 20
)

// A decomposition is the hypothesis that a position's Grundy value is the XOR of the values of its parts.
type decomposition struct {
	said  story.Phrase
	games []game.Game // one for each kind of part
	// parts returns the parts of a position, for each of the games.
	parts func(p game.Position) ([][]game.Position, bool)
	// total builds the XOR, given the function that builds the value of a part of each game.
	total func(values []func(part ...*law.Node) *law.Node) *law.Node
}

// decompose looks for a law through the parts of a position.
func (s *search) decompose(ctx context.Context) (findings, error) {
	if s.grundy == nil || len(s.game.Spec().Shape.Names) == 1 {
		return findings{}, nil
	}
	if err := s.grundy.grow(ctx, 0); err != nil {
		return findings{}, err
	}
	for _, d := range s.decompositions(ctx) {
		outcomes, grundy := s.holds(ctx, d)
		if !outcomes || !grundy && s.outcomes == nil {
			continue
		}
		found, err := s.compose(ctx, d, grundy)
		if found.any() || err != nil {
			return found, err
		}
	}
	return findings{}, nil
}

func (s *search) decompositions(ctx context.Context) []decomposition {
	spec := s.game.Spec()
	if spec.Shape.Kind == game.Numbers {
		return s.byCoordinates(ctx)
	}
	var all []decomposition
	for _, view := range find.Views(spec.Shape) {
		all = append(all, decomposition{
			said:  view.Said,
			games: []game.Game{newPartGame(s.game, view)},
			parts: func(p game.Position) ([][]game.Position, bool) {
				numbers, ok := view.Split(nil, p.Items)
				var parts []game.Position
				for part := range slices.Chunk(numbers, len(view.Part.Names)) {
					parts = append(parts, game.At(part...))
				}
				return [][]game.Position{parts}, ok
			},
			total: func(values []func(...*law.Node) *law.Node) *law.Node { return view.Total(values[0]) },
		})
	}
	return all
}

// byCoordinates returns the decomposition into groups of coordinates that no move changes together, if there are
// several. A coordinate that never changes goes with each group whose moves depend on it.
func (s *search) byCoordinates(ctx context.Context) []decomposition {
	shape := s.game.Spec().Shape
	groups := independentGroups(ctx, s.game, s.grundy.survey.values(0))
	if len(groups) < 2 {
		return nil
	}
	var names []string
	d := decomposition{
		parts: func(p game.Position) (parts [][]game.Position, ok bool) {
			for _, axes := range groups {
				parts = append(parts, []game.Position{game.At(pick(p.Items, axes)...)})
			}
			return parts, true
		},
		total: func(values []func(...*law.Node) *law.Node) *law.Node {
			total := law.Int(0)
			for i, axes := range groups {
				total = law.Apply(law.BitXor, total, values[i](find.Variables(pick(shape.Names, axes))...))
			}
			return total
		},
	}
	for _, axes := range groups {
		d.games = append(d.games, newGroupGame(s.game, axes, shape.Min))
		names = append(names, "("+strings.Join(pick(shape.Names, axes), ", ")+")")
	}
	d.said = story.Say("each of %s is a game of its own", strings.Join(names, ", "))
	return []decomposition{d}
}

// holds reports whether the XOR of the parts gives the outcomes of the first level, and its Grundy values too.
// Any error in the rules counts against the hypothesis, which asks them about positions that may not be valid.
func (s *search) holds(ctx context.Context, d decomposition) (outcomes, grundy bool) {
	ctx, cancel := share(ctx, tableShare)
	defer cancel()
	var searches []*table.Search
	for _, g := range d.games {
		searches = append(searches, table.NewSearch(g, s.options.tuning(8, false)))
	}
	grundy, sums := true, 0
	for p, actual := range s.grundy.survey.values(0) {
		parts, ok := d.parts(p)
		var sum game.Value
		for i := 0; ok && i < len(parts); i++ {
			for _, part := range parts[i] {
				value, err := searches[i].ValueWithin(ctx, part, partWork)
				sum, ok = sum.Plus(value), ok && err == nil && value.IsGrundy()
			}
		}
		if !ok || sum.Outcome() != actual.Outcome() {
			return false, false
		}
		grundy = grundy && sum == actual
		if len(slices.Concat(parts...)) > 1 {
			sums++
		}
	}
	return sums >= leastSums, grundy
}

// compose finds the law of each kind of part, and checks their XOR as a law of the whole game.
func (s *search) compose(ctx context.Context, d decomposition, grundy bool) (findings, error) {
	partsCtx, cancel := share(ctx, partsShare)
	defer cancel()
	f := &finding{grundy: grundy}
	f.Steps = []story.Step{story.Tell(story.Say("Parts"), d.said, story.Say("and a position's value is the XOR of theirs"))}
	var values []func(...*law.Node) *law.Node
	var evidence []story.Phrase
	for _, g := range d.games {
		part, err := solveNumbers(partsCtx, g, s.options)
		if part == nil || err != nil {
			return findings{}, ctx.Err()
		}
		part.Steps = part.told
		values = append(values, f.Function("g", g.Spec().Shape.Names, part.Formula))
		evidence = append(append(evidence, story.Say("For one part:")), part.report.Evidence...)
	}
	f.Body = law.Simplify(d.total(values))
	h := s.grundy
	if !grundy {
		h, f.Body = s.outcomes, law.Apply(law.Eq, f.Body, law.Int(0))
	}
	if err := h.grow(ctx, 0); err != nil {
		return findings{}, err
	}
	if err := h.check(ctx, f, h.source(0, is(game.Lose)), 0); err != nil || f.report.Grade == verify.None {
		return findings{}, err
	}
	if f.report.Grade == verify.Checked {
		last := len(f.report.Evidence) - 1
		f.report.Evidence = append(f.report.Evidence[:last], evidence...)
	}
	if grundy {
		return findings{grundy: f}, nil
	}
	return findings{outcomes: f}, nil
}

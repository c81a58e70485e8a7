package solve

import (
	"cmp"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	partWork = 200_000 // moves, for the value of one small part
	// leastSums is how many positions of several parts must agree with a decomposition before it is followed.
	leastSums = 20
)

// A decomposition is the hypothesis that a position's Grundy value is the XOR of the values of its parts.
type decomposition struct {
	games   []*partGame    // one for each kind of part
	grundy  bool           // otherwise the XOR only tells who wins
	endings []find.Formula // where the rules settle a position at once, and where it is then lost; or nil

	searches []*search  // for the law of each kind
	laws     []*finding // those found so far
	dead     bool
}

func (d *decomposition) close() {
	for _, s := range d.searches {
		s.close()
	}
}

// flipper returns the game if the coin-turning theorem holds for it, and otherwise nil.
func (s *search) flipper() game.Flipper {
	g := s.game
	if normal, ok := g.(normalGame); ok {
		g = normal.Game
	}
	if flipper, ok := g.(game.Flipper); ok && !s.spec.Misere && !s.spec.HasStart {
		return flipper
	}
	return nil
}

// byParts looks for a law that is an XOR over parts, each of which is a game of numbers.
func (s *search) byParts() (findings, error) {
	if s.stage == 0 && s.grundy != nil && len(s.spec.Shape.Names) != 1 {
		if err := s.decompose(); err != nil {
			return findings{}, err
		}
	}
	for _, d := range s.decompositions {
		if found, err := s.follow(d); found != nil || err != nil {
			return only(found), err
		}
	}
	return findings{}, nil
}

// decompose keeps the decompositions that the first table agrees with. In a game of flips, a theorem gives one.
func (s *search) decompose() error {
	shape := s.spec.Shape
	if flipper := s.flipper(); flipper != nil {
		coin := newPartGame(s.game, find.CoinView(shape), nil)
		coin.flipper = flipper
		s.decompositions = []*decomposition{{games: []*partGame{coin}, grundy: true}}
		return nil
	}
	if err := s.grundy.grow(s.budget, 0); err != nil {
		return err
	}
	var kinds [][]find.View
	if shape.Kind == game.Numbers {
		kinds = independentAxes(s.budget.Context(), s.game, s.grundy.table.level(0))
	} else {
		for _, view := range find.Views(shape) {
			kinds = append(kinds, []find.View{view})
		}
	}
	endings := s.suddenEndings()
	var sudden *law.Law
	if endings != nil {
		sudden = endings[0].Law(shape, true)
	}
	for _, views := range kinds {
		d := &decomposition{endings: endings}
		for _, view := range views {
			d.games = append(d.games, newPartGame(s.game, view, sudden))
		}
		if s.holds(d) && (d.grundy || s.outcomes != nil) {
			s.decompositions = append(s.decompositions, d)
		}
	}
	return nil
}

// suddenEndings returns, where the rules end play on a board by WIN or LOSE, the conditions under which that settles
// it and under which it is then lost.
func (s *search) suddenEndings() (conditions []find.Formula) {
	if !s.spec.Shape.IsBoard() || !s.grundy.has(0, isSudden) || !s.grundy.has(0, game.Value.IsGrundy) {
		return nil
	}
	for _, t := range []target{condition(isSudden, nil), condition(loses, isSudden)} {
		var found []find.Formula
		for effort := 0; effort < quickLevels && len(found) == 0; effort++ {
			found = s.grundy.propose(s.budget, 0, effort, t)
		}
		if len(found) == 0 {
			return nil
		}
		found[0].Steps = nil
		conditions = append(conditions, found[0])
	}
	said := story.Say("on some boards the game ends at once, or in one move; the parts settle the others")
	conditions[0].Steps = []story.Step{story.Tell(story.Say("Endings"), said)}
	return conditions
}

// holds reports whether the XOR of the parts gives the outcomes of the first table, and notes whether it gives its
// Grundy values too. Any error in the rules counts against it, since it asks about positions that may not be valid.
func (s *search) holds(d *decomposition) bool {
	var searches []*table.Search
	for _, g := range d.games {
		searches = append(searches, table.NewSearch(g.Fork(), s.options.tuning(8, false)))
	}
	d.grundy = d.endings == nil
	sums := 0
	for p, actual := range s.grundy.table.level(0) {
		if d.endings != nil && isSudden(actual) {
			continue
		}
		sum, parts := game.Value(0), 0
		for i, g := range d.games {
			numbers, ok := g.split(nil, p)
			for part := range slices.Chunk(numbers, len(g.spec.Shape.Names)) {
				before := searches[i].Work()
				value, err := searches[i].ValueWithin(s.budget.Context(), game.At(part...), partWork)
				spent := s.budget.Spend((searches[i].Work() - before + 1) * unitsPerSearchedMove)
				if !value.IsGrundy() || cmp.Or(err, spent) != nil {
					return false
				}
				sum, parts = sum^value, parts+1
			}
			if !ok {
				return false
			}
		}
		if sum.Outcome() != actual.Outcome() {
			return false
		}
		d.grundy = d.grundy && sum == actual
		sums += min(1, max(0, parts-1))
	}
	return sums >= leastSums
}

// follow searches for the law of each kind of part through the stage in hand, and checks their XOR.
func (s *search) follow(d *decomposition) (*finding, error) {
	for i := len(d.laws); i < len(d.games) && !d.dead; i++ {
		if i == len(d.searches) {
			d.searches = append(d.searches, s.searchFor(d, d.games[i]))
		}
		found, err := d.searches[i].run(s.stage)
		d.dead = err != nil // a part may be a position that the rules were never meant for
		if found.grundy == nil {
			return nil, s.budget.Err()
		}
		d.laws = append(d.laws, found.grundy)
	}
	if d.dead {
		return nil, nil
	}
	d.dead = true
	whole := d.compose(d.laws...)
	if s.spec.Shape.IsBoard() { // whose parts were judged as whole boards
		whole.report, whole.told = d.laws[0].report, append(s.fitters()[0].tabulated(0, 0), whole.Steps...)
		return whole, nil
	}
	found, err := s.fitterOf(d).firstToPass(s.budget, 0, whole)
	if found != nil && found.report.Grade == verify.Checked {
		for _, part := range d.laws {
			found.report.AddPart(part.report)
		}
	}
	return found, err
}

// fitterOf returns the fitter that checks the law of a decomposition.
func (s *search) fitterOf(d *decomposition) *fitter {
	if d.grundy {
		return s.grundy
	}
	return s.outcomes
}

// searchFor returns the search for the law of a part.
func (s *search) searchFor(d *decomposition, g *partGame) *search {
	part := s.ofGrundyValues(s.budget, g)
	if !s.spec.Shape.IsBoard() {
		return part
	}
	part.grundy.judge = func(budget *work.Budget, f *finding, fitted, unseen []game.Position) (verify.Report, error) {
		whole := d.compose(f)
		if g.flipper != nil {
			return s.checkCoins(budget, whole.law(s.spec.Shape), fitted, unseen)
		}
		whole.report.Grade = verify.None
		_, err := s.fitterOf(d).firstToPass(budget, 0, whole)
		return whole.report, err
	}
	return part
}

// compose returns the law of whole positions, given that of each kind of part.
func (d *decomposition) compose(parts ...*finding) *finding {
	whole, total := &finding{grundy: d.grundy}, law.Int(0)
	step := story.Tell(story.Say("Parts"))
	for _, g := range d.games {
		step.Lines = append(step.Lines, g.view.Said...)
	}
	step.Lines = append(step.Lines, story.Say("and a position's value is the XOR of theirs"))
	whole.Steps = []story.Step{step}
	for i, part := range parts {
		told := part.Formula
		told.Steps = part.told
		total = law.Apply(law.BitXor, total, d.games[i].view.Total(whole.PartValue(d.games[i].spec.Shape.Names, told)))
	}
	if !d.grundy {
		total = law.Apply(law.Eq, total, law.Int(0))
	}
	if d.endings != nil {
		total = law.Apply(law.If, whole.Include(d.endings[0], nil), whole.Include(d.endings[1], nil), total)
	}
	whole.Body = law.Simplify(total)
	return whole
}

// learnNormalPlay gives the finders the values that the parts have under normal play, where the game itself ends
// otherwise. Its law is often all but the same, as in misère Nim.
func (s *search) learnNormalPlay() (findings, error) {
	endsOtherwise := s.spec.Misere || s.grundy != nil && s.spec.Shape.IsBoard() && s.grundy.has(s.grundy.grown, isSudden)
	if !endsOtherwise || s.options.OutcomesOnly || s.outcomes == nil || s.spec.Shape.Kind == game.Numbers {
		return findings{}, nil
	}
	normal := s.ofGrundyValues(s.budget.Share(2*work.Second), newNormalGame(s.game))
	defer normal.close()
	// A mistake in the rules comes to light in the game itself.
	if normal.grundy.grow(normal.budget, 0) != nil || normal.decompose() != nil {
		return findings{}, nil
	}
	for _, d := range normal.decompositions {
		if found, _ := normal.follow(d); found != nil {
			s.outcomes.features = d.games[0].view.Features(d.laws[0].Formula)
			break
		}
	}
	return findings{}, nil
}

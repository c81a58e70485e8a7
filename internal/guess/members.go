package guess

import (
	"context"
	"math/big"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/find/counts"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// mostListed is the most members that a law lists. Those of a slower sequence are found by bisection.
	mostListed = 2500
	// mostSearched bounds that bisection. So slow a rise is a period, or a fall.
	mostSearched = 1 << 40
	// setCost is what a formula takes to say that it gives a set.
	setCost = 4
)

// trySets looks at a line of two values as a set: its members may be a sequence of counts, or its mark a product over primes.
func (s *search) trySets(ctx context.Context, effort int) {
	if s.line == nil || slices.Contains(s.line, find.Missing) || effort > 0 {
		return
	}
	for code := range int64(2) {
		members := counts.Table{Shape: game.Shape{Names: []string{"k"}, Min: []int64{0}, Max: []int64{MaxIndex}}}
		marks := counts.Table{Shape: s.shape}
		var places []int
		for i, value := range s.line {
			n := s.shape.Min[0] + int64(i)
			if value == code && len(places) < counts.MaxPoints {
				members.Points = append(members.Points, counts.Point{At: []int64{int64(len(places))}, Value: big.NewRat(n, 1)})
				places = append(places, i)
			}
			if i < min(counts.MaxPoints, len(s.line)*2/3) {
				marks.Points = append(marks.Points, counts.Point{At: []int64{n}, Value: big.NewRat(1-(value^code), 1)})
			}
		}
		for found := range counts.Conjectures(work.New(ctx, countingUnits), members, 0) {
			if condition, ok := s.among(found.Law); ok && found.Saved > found.Bits {
				condition.Steps = []story.Step{story.Tell(story.Say("Sequence"), story.Say("rare position k, from 0, is %s", found.Law.Value))}
				s.judgeSet(ctx, condition, code, found, places[found.Fitted-1]+1)
			}
			break
		}
		if found, ok := counts.OverPrimes(work.New(ctx, countingUnits), marks); ok {
			condition := find.Formula{Body: law.Apply(law.Eq, found.Law.Value, law.Int(1)), Funcs: found.Law.Funcs, Steps: found.Steps}
			s.judgeSet(ctx, condition, code, found, len(marks.Points))
		}
	}
}

// judgeSet judges the condition under which the values have some code.
func (s *search) judgeSet(ctx context.Context, condition find.Formula, code int64, found counts.Conjecture, fitted int) {
	if code == 0 {
		condition.Body = law.Negate(condition.Body)
	}
	s.judge(ctx, &candidate{formula: condition, law: s.lawOf(condition), cost: int(found.Bits/bitsPerNode) + setCost, fitted: fitted, isSet: true})
}

// among returns the condition that the index is a value of a sequence, if that rises.
func (s *search) among(sequence *law.Law) (find.Formula, bool) {
	evaluator, err := law.Compile(sequence)
	if err != nil {
		return find.Formula{}, false
	}
	n := law.Variable(s.shape.Names[0])
	passes := func(k int64) (member int64, beyond bool) {
		member, fits := evaluator.Value(game.At(k))
		return member, member > s.shape.Max[0] || !fits && evaluator.BigValue(game.At(k)) != nil
	}
	var listed []int64
	for k := range int64(mostListed) {
		member, beyond := passes(k)
		if beyond {
			return find.Formula{Body: law.Tabled(law.In, n, listed)}, true
		}
		if listed = append(listed, member); k > 0 && member <= listed[k-1] {
			return find.Formula{}, false
		}
	}
	for end := int64(mostListed); end <= mostSearched && len(sequence.Funcs) == 0; end *= 2 {
		if _, beyond := passes(end); beyond {
			return bisection(n, sequence.Value, end), true
		}
	}
	return find.Formula{}, false
}

// bisection returns the condition that n is a value of a rising formula of k, with k up to end.
func bisection(n, member *law.Node, end int64) find.Formula {
	low, high, middle := law.Variable("low"), law.Variable("high"), law.Variable("middle")
	halve := law.Apply(law.If, law.Apply(law.Lt, law.Called("member", middle), n),
		law.Called("first_from", n, law.Plus(middle, 1), high), law.Called("first_from", n, low, middle))
	search := law.Apply(law.If, law.Apply(law.Le, high, low), law.Called("member", low),
		law.Bind(law.Let, middle.Name, law.Apply(law.Div, law.Apply(law.Add, low, high), law.Int(2)), halve))
	return find.Formula{
		Body: law.Apply(law.Eq, law.Called("first_from", n, law.Int(0), law.Int(end)), n),
		Funcs: []*law.Func{
			{Name: "member", Params: []string{"k"}, Body: member},
			{Name: "first_from", Params: []string{n.Name, low.Name, high.Name}, Body: search},
		},
	}
}

package find

import (
	"cmp"
	"context"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

// Conjectures is Propose for a printed table, which need not come from a game. It adds polynomials and linear
// recurrences, exact or modulo one of some primes. It keeps long formulas too: a table may be too small to pay for
// its law, so the caller must judge them by what they predict.
func Conjectures(ctx context.Context, src *Source, effort int, primes []int64) []Formula {
	bold := *src
	bold.bold = true
	found := fitting(work.New(ctx, work.Unlimited), &bold, effort)
	if _, constant := src.constant(); !constant && src.Len() > 0 {
		found = append(found, algebraic(src, primes)...)
	}
	slices.SortStableFunc(found, func(a, b Formula) int { return cmp.Compare(a.Cost(), b.Cost()) })
	return found
}

func algebraic(src *Source, primes []int64) (found []Formula) {
	if src.Truth {
		return slices.DeleteFunc(rarePositions(src), func(f Formula) bool { return !src.Fits(f) })
	}
	for _, prime := range append([]int64{0}, primes...) {
		f, ok := findPolynomial(src, prime)
		if ok {
			found = append(found, f)
		}
		if recurrence, holds := findLinearRecurrence(src, prime); holds {
			if ok { // a polynomial's recurrence is shorter, but tells less
				recurrence.generated = min(0, recurrence.Cost()-f.Cost()-1)
			}
			found = append(found, recurrence)
		}
	}
	return found
}

// rarePositions finds a set whose members, in order, are a polynomial or a linear recurrence.
func rarePositions(src *Source) (found []Formula) {
	if src.arity() != 1 || slices.Contains(src.line, Missing) {
		return nil
	}
	for value := range int64(2) {
		places := src.places(func(i int) bool { return src.line[i] == value })
		members := src.deriveLine("k", false, 0, unbounded, places)
		f, ok := findPolynomial(members, 0)
		if ok {
			f, ok = src.searchedMembers(f)
		} else if f, ok = findLinearRecurrence(members, 0); ok {
			f, ok = src.listedMembers(f)
		}
		if !ok {
			continue
		}
		if value == 0 {
			f.Body = law.Negate(f.Body)
		}
		found = append(found, f.simplified())
	}
	return found
}

// searchedMembers returns the condition that the number is a value of a rising formula of k, found by bisection.
func (s *Source) searchedMembers(member Formula) (Formula, bool) {
	const searchCost = 30 // what the bisection would cost, though it says nothing of this table
	value := evaluator(member, oneNumber("k", 0, unbounded), false)
	end := int64(1)
	for x, ok := value(game.At(end)); ok && x <= s.Shape.Max[0]; x, ok = value(game.At(end)) {
		if end *= 2; end > 1<<40 { // so slow a rise is a period, or a fall
			return Formula{}, false
		}
	}
	n, low, high, middle := s.variable(0), law.Variable("low"), law.Variable("high"), law.Variable("middle")
	halve := law.Apply(law.If, law.Apply(law.Lt, law.Called("member", middle), n),
		law.Called("first_from", n, law.Plus(middle, 1), high), law.Called("first_from", n, low, middle))
	search := law.Apply(law.If, law.Apply(law.Le, high, low), law.Called("member", low),
		law.Bind(law.Let, middle.Name, by(law.Div, law.Apply(law.Add, low, high), 2), halve))
	return Formula{
		Body: law.Apply(law.Eq, law.Called("first_from", n, law.Int(0), law.Int(end)), n),
		Funcs: []*law.Func{
			{Name: "member", Params: []string{"k"}, Body: member.Body},
			{Name: "first_from", Params: []string{n.Name, low.Name, high.Name}, Body: search},
		},
		Steps:     rareSteps(member),
		generated: searchCost,
	}, true
}

// listedMembers returns the condition that the number is a term of a recurrence, which must rise fast enough to list.
func (s *Source) listedMembers(member Formula) (Formula, bool) {
	var all []int64
	for term := range member.Body.Terms() {
		if len(all) == maxLandmarks || len(all) > 0 && term <= all[len(all)-1] {
			return Formula{}, false
		}
		if term > s.Shape.Max[0] {
			break
		}
		all = append(all, term)
	}
	return Formula{Body: among(s.variable(0), all), Steps: rareSteps(member), generated: len(all) - member.Cost()}, true
}

func rareSteps(member Formula) []story.Step {
	return []story.Step{story.Tell(story.Say("Sequence"), story.Say("rare position k, from 0, is %s", member.Body))}
}

// enough returns how many witnesses a rule needs, given the usual count.
func (s *Source) enough(usual int) int {
	if s.bold {
		return usual * 2 / 3
	}
	return usual
}

package solve

import (
	"slices"
	"testing"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

const takeOne = `position = numbers("n", min = 1)
def moves(n):
    return [n - 1] if n > 0 else []`

func losingWhere(condition *law.Node) *finding {
	return &finding{Formula: find.Formula{Body: condition}}
}

func evenAnd(condition *law.Node) *law.Node {
	return law.Apply(law.And, law.Apply(law.Eq, law.Apply(law.Mod, law.Variable("n"), law.Int(2)), law.Int(0)), condition)
}

func TestALawThatCanBeProvedIsPreferred(t *testing.T) {
	f, budget := newFitter(gameOf(t, takeOne), false, unhurried), work.New(t.Context(), work.Unlimited)
	defer f.table.close()
	byFactors := losingWhere(law.Apply(law.Eq, law.Apply(law.Gcd, law.Variable("n"), law.Int(2)), law.Int(2)))
	checked, err := f.firstToPass(budget, 0, byFactors)
	if err != nil || checked == nil || checked.report.Grade != verify.Checked {
		t.Fatalf("got %v, %v", checked, err)
	}
	rivals := []*finding{losingWhere(law.Bool(true)), losingWhere(evenAnd(law.Bool(true)))}
	if got := f.preferProved(budget, 0, checked, rivals); got != rivals[1] || got.report.Grade != verify.Proved {
		t.Errorf("got %v, which is %s", got.Body, got.report.Grade)
	}
}

// The checks aim at constants, so the law hides its exception from them behind an XOR.
func TestAFailedProofGivesTheFindersACounterexample(t *testing.T) {
	const wrongAt = 1_000_003 * 123_456_788
	f := newFitter(gameOf(t, takeOne), false, unhurried)
	defer f.table.close()
	n := law.Variable("n")
	exception := law.Apply(law.Ne, law.Apply(law.BitXor, n, law.Int(987_654_321_987)), law.Int(wrongAt^987_654_321_987))
	found, err := f.firstToPass(work.New(t.Context(), work.Unlimited), 0, losingWhere(evenAnd(exception)))
	if found != nil || err != nil || !slices.ContainsFunc(f.counterexamples, func(c valued) bool { return c.Items[0] == wrongAt && c.value == game.Lose }) {
		t.Errorf("got %v, %v, with the counterexamples %v", found, err, f.counterexamples)
	}
}

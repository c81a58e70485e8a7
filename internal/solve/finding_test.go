package solve

import (
	"errors"
	"testing"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/verify"
)

func TestSearchAloneDoesNotVouchForALongLaw(t *testing.T) {
	spec := gameOf(t, "position = numbers('n')\ndef start(n):\n    return (n,)\ndef moves(n):\n    return []").Spec()
	anyOf := func(x *law.Node, count int64) *law.Node {
		body := law.Apply(law.Eq, x, law.Int(0))
		for k := int64(1); k < count; k++ {
			body = law.Apply(law.Or, body, law.Apply(law.Eq, x, law.Int(k*k)))
		}
		return body
	}
	n := law.Variable("n")
	factors := law.Apply(law.Omega, n)
	for _, c := range []struct {
		formula find.Formula
		local   bool
		want    verify.Grade
	}{
		{find.Formula{Body: anyOf(factors, 2)}, false, verify.Checked},
		{find.Formula{Body: anyOf(factors, 4)}, false, verify.None},
		{find.Formula{Body: anyOf(factors, 4)}, true, verify.Checked},
		{find.Formula{Body: anyOf(n, 4)}, false, verify.Checked},
		{find.Formula{Body: anyOf(n, 1), States: 4}, false, verify.Checked},
		{find.Formula{Body: anyOf(n, 1), States: 61}, false, verify.None},
	} {
		f := &finding{Formula: c.formula, report: verify.Report{Grade: verify.Checked, Local: c.local}}
		if f.doubt(spec); f.report.Grade != c.want {
			t.Errorf("%s, with %d states and local %t: got %s", f.Body, f.States, c.local, f.report.Grade)
		}
	}
}

func TestALawOfRunsIsHeldAgainstManyShortRuns(t *testing.T) {
	g := gameOf(t, `position = row(max = 100)
def start(board):
    return (board, 3)
def moves(board, k):
    return [(flip(board, range(i, i + k)), 5 - k) for i in range(len(board) - k + 1) if 0 not in board[i:i + k]]`)
	// This holds on every row of up to 16 coins, and fails on five runs of three.
	runs, x := law.Apply(law.RunLengths, law.Variable(law.BoardVar), law.Int(1)), law.Variable("x")
	total := func(term *law.Node) *law.Node { return law.Apply(law.SumOf, law.Bind(law.Map, x.Name, runs, term)) }
	halves, thirds := total(law.Apply(law.Div, x, law.Int(2))), total(law.Apply(law.Div, x, law.Int(3)))
	pairs := law.Apply(law.Len, law.Bind(law.Filter, x.Name, runs, law.Apply(law.Eq, x, law.Int(2))))
	f := &finding{Formula: find.Formula{Body: law.Apply(law.Or, law.Apply(law.Ne, pairs, law.Int(0)),
		law.Apply(law.If, law.Apply(law.Eq, thirds, law.Int(3)),
			law.Apply(law.Lt, law.Int(4), halves), law.Apply(law.Ne, thirds, law.Int(1))))}}
	b := newBoardSearch(g, unhurried)
	if err := errors.Join(b.grow(t.Context(), 0), b.check(t.Context(), f)); err != nil {
		t.Fatal(err)
	}
	if refuted := f.report.Refuted; len(refuted) == 0 || len(refuted[0].Items) <= 16 {
		t.Errorf("got %+v, want a counterexample beyond the tables", f.report)
	}
}

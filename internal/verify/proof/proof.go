// Package proof shows that a law holds at every position within the limits, from the text of the rules.
//
// Prove (proof.go) brings a game down to claims about a few numbers: one of piles (sums.go) or of separate groups of
// numbers (groups.go) to its parts, and one of connected blocks to its coins (coins.go, regions.go, package spines). For a claim,
// package symbolic reads the moves as terms of package logic, laws.go does the same for the law, and package words
// turns both into decision diagrams (system.go, package bdd), in a way of writing numbers that suits them (layout.go).
//
// search.go then looks for a certificate: a set of states that play never leaves, a value for each, and ranks that fall.
// Only check.go, with the one-move rule in step.go, says whether that is a proof. Where it is not, refute.go may find
// the first position at which the law is wrong. account.go tells what was proved, and forever.go adds what a period
// shows beyond the limits. questions.go carries a proof over to a problem file.
//
// No proof stands until audit.go has held its diagrams against the rules and the law as they run (play.go).
// The prover gives up by logic.Stop, where its budget ends or it cannot read something. Any other panic is a bug (bug.go).
package proof

import (
	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/dialect"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
	"github.com/dabiao/dabiao/internal/verify/proof/symbolic"
	"github.com/dabiao/dabiao/internal/work"
)

type term = *logic.Term

// A Refutation is a position at which a law is wrong, with its true value.
// It may lie within the limits and yet not be valid.
type Refutation struct {
	Position game.Position
	Value    game.Value
}

func (r *Refutation) Error() string { return "the law is wrong at " + r.Position.String() }

// A written game is that of a rule file.
type written interface {
	game.Seeker
	game.Rationed
	game.Numbered
	Source() (*dialect.File, starlark.StringDict)
}

// Prove proves all that l says of g, and returns the account of that. Otherwise its error says why it gave up,
// which is a *Refutation where it found the law to be wrong.
func Prove(b *work.Budget, g game.Game, l *law.Law) (evidence []story.Phrase, err error) {
	err = logic.Try(func() {
		rules, ok := g.Fork().(written)
		if !ok || l.Check() != nil || l.Plain || l.Modulus != 0 {
			logic.Stop("only the law of a rule file can be proved")
		}
		file, globals := rules.Source()
		p := &prover{budget: b, game: rules, law: l, spec: g.Spec(), file: symbolic.File{File: file, Globals: globals}}
		if l.Value != nil && (p.spec.Misere || l.Draw != nil) {
			logic.Stop("the game has no Grundy values")
		}
		switch p.spec.Shape.Kind {
		case game.Numbers:
			evidence = p.numbers(l)
		case game.Piles:
			evidence = p.piles(l)
		default:
			evidence = p.coins(l)
		}
	})
	return evidence, err
}

type prover struct {
	budget *work.Budget
	game   written
	law    *law.Law
	spec   *game.Spec
	file   symbolic.File
}

// A claim is that a law holds in a game of numbers, within the limits of a shape.
// If the law has a Value, that is claimed to be the Grundy value.
type claim struct {
	*prover
	law   *law.Law
	shape game.Shape
	moves func(p *logic.Pool, state []term, truths []bool) symbolic.Reading

	whole     bool  // it is the game of the file itself, with its valid
	others    []int // the places of other groups' numbers, whose moves are left out
	unaudited bool  // it is one of many alike
}

func (p *prover) numbers(l *law.Law) []story.Phrase {
	c := claim{prover: p, law: l, shape: p.spec.Shape, whole: true}
	c.moves = func(pool *logic.Pool, state []term, truths []bool) symbolic.Reading {
		return symbolic.Moves(pool, p.file, state, truths)
	}
	if parts := c.groups(); parts != nil {
		return c.proveGroups(parts)
	}
	proved := c.prove(p.budget)
	return append(proved.tell(c), c.forever(proved)...)
}

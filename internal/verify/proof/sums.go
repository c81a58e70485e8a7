package proof

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
	"github.com/dabiao/dabiao/internal/verify/proof/symbolic"
)

// pileName is the size of one pile, in a claim about it.
const pileName = "x"

// piles proves a law that is an XOR over the piles, where the rules treat each pile as a game of its own.
func (p *prover) piles(l *law.Law) []story.Phrase {
	if p.spec.Misere || p.spec.HasStart || l.Draw != nil {
		logic.Stop("the piles are no sum of games")
	}
	moves := false
	if ending, err := p.game.Moves(p.budget.Context(), game.State{}, func([]game.State) bool { moves = true; return false }); moves || ending != game.PlayOn || err != nil {
		logic.Stop("the game without piles is not simply lost")
	}
	c := claim{prover: p, law: ofOnePile(l), shape: game.Shape{Names: []string{pileName}, Min: p.spec.Shape.Min, Max: p.spec.Shape.Max}}
	c.moves = func(pool *logic.Pool, state []term, _ []bool) symbolic.Reading {
		return symbolic.PileMoves(pool, p.file, state[0])
	}
	proved := c.prove(p.budget)
	return slices.Concat([]story.Phrase{
		story.Say("each move changes one pile and looks at no other, so the values of piles add by XOR"),
		story.Say("For one pile, with %s, by induction:", c.ranges()),
	}, proved.induction(p), proved.method())
}

// ofOnePile returns the law of a pile's value, where l is the XOR of those, and loses just where that is 0.
func ofOnePile(l *law.Law) *law.Law {
	one := &law.Law{Shape: game.Shape{Names: []string{pileName}}, Funcs: l.Funcs}
	losing := perPile(zeroAt(l.Losing()))
	if one.Value = losing; l.Value != nil {
		one.Value = perPile(l.Value)
	}
	if one.Value == nil || losing == nil || !law.Equal(law.Simplify(one.Value), law.Simplify(losing)) {
		logic.Stop("the law is no XOR over the piles")
	}
	return one
}

// zeroAt returns an integer that is 0 just where a condition holds, or nil.
func zeroAt(n *law.Node) *law.Node {
	switch {
	case n.Op == law.Eq && n.Args[1].Is(0):
		return n.Args[0]
	case n.Op == law.Eq:
		return law.Apply(law.BitXor, n.Args[0], n.Args[1])
	case n.Op == law.Ne && n.Args[1].Is(1) && n.Args[0].Op == law.Mod && n.Args[0].Args[1].Is(2):
		return n.Args[0]
	}
	return nil
}

// perPile returns the term for one pile, where n is the XOR of that over the piles. Otherwise it gives nil.
func perPile(n *law.Node) *law.Node {
	switch {
	case n == nil:
	case n.Op == law.XorOf:
		return itemOf(n.Args[0], nil)
	case n.Op == law.BitXor:
		return joined(perPile(n.Args[0]), perPile(n.Args[1]))
	case n.Op == law.Mod && n.Args[1].Is(2):
		if bit := parityPerPile(n.Args[0]); bit != nil {
			return n.With(bit, n.Args[1])
		}
	}
	return nil
}

// parityPerPile is perPile for the lowest bit alone, in which sums and differences are XORs too.
func parityPerPile(n *law.Node) *law.Node {
	switch n.Op {
	case law.SumOf, law.XorOf:
		return itemOf(n.Args[0], nil)
	case law.Len:
		return itemOf(n.Args[0], law.Int(1))
	case law.Add, law.Sub, law.BitXor:
		return joined(parityPerPile(n.Args[0]), parityPerPile(n.Args[1]))
	}
	return nil
}

func joined(a, b *law.Node) *law.Node {
	if a == nil || b == nil {
		return nil
	}
	return law.Apply(law.BitXor, a, b)
}

// itemOf returns what one pile puts in a list: 0 if nothing, and otherwise its item, or instead of that a given term.
func itemOf(list, instead *law.Node) *law.Node {
	item, there := law.Variable(pileName), law.Bool(true)
	var follow func(*law.Node) bool
	follow = func(list *law.Node) bool {
		if list.Op != law.Map && list.Op != law.Filter {
			return list.Op == law.Var && list.Name == law.PilesVar
		}
		ok := list.Args[1].Uses(law.PilesVar) == 0 && follow(list.Args[0])
		body := law.Substitute(list.Args[1], map[string]*law.Node{list.Name: item})
		if list.Op == law.Map {
			item = body
		} else {
			there = law.Apply(law.And, there, body)
		}
		return ok
	}
	if !follow(list) {
		return nil
	} else if instead != nil {
		item = instead
	}
	return law.Apply(law.If, there, item, law.Int(0))
}

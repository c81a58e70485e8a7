package proof

import (
	"math/big"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/verify/proof/bdd"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
	"github.com/dabiao/dabiao/internal/verify/proof/symbolic"
	"github.com/dabiao/dabiao/internal/verify/proof/words"
)

// pileName is the size of one pile, in a claim about it.
const pileName = "x"

// piles proves a law that is an XOR over the piles, where the rules treat each pile as a game of its own,
// or each group of a few in a row.
func (p *prover) piles(l *law.Law) []story.Phrase {
	if p.spec.Misere || p.spec.HasStart || l.Draw != nil {
		logic.Stop("the piles are no sum of games")
	}
	moves := false
	ending, err := p.game.Moves(p.budget.Context(), game.State{}, func([]game.State) bool { moves = true; return false })
	if moves || ending != game.PlayOn || err != nil {
		logic.Stop("the game without piles is not simply lost")
	}
	c := claim{prover: p, law: ofOneRow(l)}
	said := story.Say("each move changes one pile and looks at no other, so the values of piles add by XOR")
	if c.law == nil {
		c.law = ofOnePile(l)
	} else {
		p.checkRows(len(c.law.Shape.Names))
		said = story.Say("each move is within one group of %s piles in a row, so the values of those add by XOR", len(c.law.Shape.Names))
	}
	c.shape = c.law.Shape
	c.shape.Min, c.shape.Max = slices.Repeat(p.spec.Shape.Min, len(c.shape.Names)), slices.Repeat(p.spec.Shape.Max, len(c.shape.Names))
	c.moves = func(pool *logic.Pool, state []term, _ []bool) symbolic.Reading {
		return symbolic.PileMoves(pool, p.file, state)
	}
	proved := c.prove(p.budget)
	return append(proved.tellSum(c, said), c.forever(proved)...)
}

// checkRows shows that every position is some whole rows of a width.
func (p *prover) checkRows(width int) {
	pool := logic.NewPool(p.budget)
	length := pool.Var(big.NewInt(1), big.NewInt(int64(p.spec.Shape.Count)))
	ragged := pool.And(symbolic.ValidLength(pool, p.file, length), pool.Not(pool.Eq(pool.Mod(length, pool.Int(int64(width))), pool.False)))
	if !p.spec.Shape.Ordered || words.New(pool, false).Possible(bdd.True, ragged) {
		logic.Stop("the piles may not fall into whole rows")
	}
}

// ofOneRow returns the law of some piles in a row, where l is the XOR of that over all such rows; or nil.
func ofOneRow(l *law.Law) *law.Law {
	if l.Lose != nil || l.Value.Op != law.XorOf || l.Value.Args[0].Op != law.Map {
		return nil
	}
	rows, piles := l.Value.Args[0], law.Variable(law.PilesVar)
	for _, names := range [][]string{{"x", "y"}, {"x", "y", "z"}} {
		width := law.Int(int64(len(names)))
		var named func(n *law.Node) *law.Node
		named = func(n *law.Node) *law.Node {
			for i, name := range names {
				if law.Equal(n, law.Apply(law.Item, piles, law.Plus(law.Apply(law.Mul, width, law.Variable(rows.Name)), int64(i)))) {
					return law.Variable(name)
				}
			}
			if n.Op.Binds() {
				return n
			}
			return n.MapArgs(named)
		}
		body, every := named(rows.Args[1]), law.Apply(law.Range, law.Int(0), law.Apply(law.Div, law.Apply(law.Len, piles), width))
		if law.Equal(rows.Args[0], every) && !slices.Contains(names, rows.Name) { // any other use of the list fails the law's check
			return &law.Law{Shape: game.Shape{Names: names}, Funcs: l.Funcs, Value: body}
		}
	}
	return nil
}

// ofOnePile returns the law of a pile's value, where l is the XOR of those, and loses just where that is 0.
func ofOnePile(l *law.Law) *law.Law {
	one := &law.Law{Shape: game.Shape{Names: []string{pileName}}, Funcs: l.Funcs}
	losing := perPile(zeroAt(inlined(l.Losing())))
	one.Value = losing
	if l.Value != nil {
		one.Value = perPile(inlined(l.Value))
	}
	if one.Value == nil || losing == nil || !law.Equal(law.Simplify(one.Value), law.Simplify(losing)) {
		logic.Stop("the law is no XOR over the piles")
	}
	return one
}

// inlined puts in the place of each name that an expression binds by Let what it stands for.
func inlined(n *law.Node) *law.Node {
	if n.Op == law.Let {
		return inlined(law.Substitute(n.Args[1], map[string]*law.Node{n.Name: n.Args[0]}))
	}
	return n.MapArgs(inlined)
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
	case n.Op == law.Mod && n.Args[1].Op == law.Const && n.Args[1].Int > 0 && n.Args[1].Int&(n.Args[1].Int-1) == 0:
		if whole := perPile(n.Args[0]); whole != nil {
			return n.With(whole, n.Args[1])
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

package proof

import (
	"math/big"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
	"github.com/dabiao/dabiao/internal/verify/proof/symbolic"
)

// A group is the places of some numbers that make a game of their own, with the law's terms for them.
type group struct {
	places []int
	value  *law.Node
}

// groups returns two or more if each move, and each term of the law's XOR, has to do with the numbers of just one.
// Those that no move changes are open to all. The moves are read on more numbers than any layout can write.
func (c claim) groups() (groups []group) {
	terms := xorTerms(c.law.Value)
	if len(terms) < 2 || len(c.shape.Names) < 2 || c.law.Lose != nil || c.spec.HasStart || !c.spec.NoEndings {
		return nil
	}
	p, vast := logic.NewPool(c.budget), new(big.Int).Lsh(big.NewInt(1), 128)
	state := variables(p, slices.Repeat([]interval{{new(big.Int).Neg(vast), vast}}, len(c.shape.Names)))
	reading := c.moves(p, state, nil)
	moving := changed(reading.Moves, state)
	join := func(value *law.Node, touches func(i int) bool) bool {
		merged := group{value: value}
		for i := range state {
			if moving[i] && touches(i) {
				merged.places = append(merged.places, i)
			}
		}
		groups = slices.DeleteFunc(groups, func(g group) bool {
			meets := slices.ContainsFunc(g.places, touches)
			if meets {
				merged = group{append(merged.places, g.places...), law.Apply(law.BitXor, g.value, merged.value)}
			}
			return meets
		})
		groups = append(groups, group{slices.Compact(slices.Sorted(slices.Values(merged.places))), merged.value})
		return merged.places != nil
	}
	for _, m := range reading.Moves {
		if len(reading.Faults) > 0 || !m.IsWhole() || !join(law.Int(0), func(i int) bool { return touches(m, state, i) }) {
			return nil
		}
	}
	for _, t := range terms {
		if !join(t, func(i int) bool { return t.Uses(c.shape.Names[i]) > 0 }) {
			return nil
		}
	}
	if len(groups) < 2 {
		return nil
	}
	return groups
}

func xorTerms(n *law.Node) []*law.Node {
	if n != nil && n.Op == law.BitXor {
		return append(xorTerms(n.Args[0]), xorTerms(n.Args[1])...)
	}
	return []*law.Node{n}
}

// touches reports whether a move that leaves one part changes a number, or depends on it.
func touches(m symbolic.Move, state []term, i int) bool {
	for j, t := range m.Parts[0].State {
		if t != state[j] && (i == j || t.Mentions(state[i])) {
			return true
		}
	}
	return m.Guard.Mentions(state[i])
}

func (c claim) proveGroups(groups []group) []story.Phrase {
	var proved account
	var names []string
	for i, g := range groups {
		part := c
		part.whole, part.law = false, &law.Law{Shape: c.law.Shape, Funcs: c.law.Funcs, Value: law.Simplify(g.value)}
		for _, other := range slices.Delete(slices.Clone(groups), i, i+1) {
			for _, at := range other.places {
				part = part.fixing(at, c.shape.Min[at])
				part.others = append(part.others, at)
			}
		}
		part.moves = func(p *logic.Pool, state []term, _ []bool) symbolic.Reading {
			reading := c.moves(p, state, nil)
			reading.Moves = slices.DeleteFunc(reading.Moves, func(m symbolic.Move) bool {
				changes := changed([]symbolic.Move{m}, state)
				return slices.Contains(changes, true) && !slices.Contains(pick(changes, g.places), true)
			})
			return reading
		}
		if err := logic.Try(func() { proved.join(part.prove(c.budget)) }); err != nil {
			logic.Stop("%v", err) // a term may be wrong where the XOR is right, so this refutes nothing
		}
		names = append(names, "("+strings.Join(pick(c.shape.Names, g.places), ", ")+")")
	}
	return proved.tellSum(c, story.Say("each move is within one of %s, so their values add by XOR", strings.Join(names, ", ")))
}

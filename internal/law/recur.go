package law

import (
	"errors"
	"fmt"
	"iter"
	"math/big"
	"slices"
)

// MaxModulus keeps the product of two remainders within 64 bits, in every language that a law is written in.
const MaxModulus = 1<<31 - 1

// Recurrence returns term k, from 0, of the sequence that begins with first and goes on by
// a[i] = weights[0] * a[i-1] + weights[1] * a[i-2] + …, modulo a modulus unless that is 0.
func Recurrence(k *Node, first, weights []int64, modulus int64) *Node {
	return &Node{Op: Recur, Args: []*Node{k}, Table: slices.Concat(first, weights), Int: modulus}
}

// Recurrent returns the first terms and the weights of a Recur.
func (n *Node) Recurrent() (first, weights []int64) {
	return n.Table[:len(n.Table)/2], n.Table[len(n.Table)/2:]
}

func (n *Node) checkRecur() error {
	switch {
	case len(n.Table) == 0 || len(n.Table)%2 != 0:
		return errors.New("a recurrence needs as many first terms as weights")
	case n.Int < 0 || n.Int > MaxModulus:
		return fmt.Errorf("the modulus of a recurrence is %d, outside 0 to %d", n.Int, MaxModulus)
	}
	return nil
}

// Terms yields the terms of a Recur in turn, for as long as they fit 64 bits. That is far quicker than evaluating each.
func (n *Node) Terms() iter.Seq[int64] {
	first, weights := n.Recurrent()
	return func(yield func(int64) bool) {
		last, modulus := slices.Clone(first), big.NewInt(n.Int)
		var next, product, factor big.Int
		for {
			if term, _ := mod(last[0], n.Int); !yield(term) {
				return
			}
			next.SetInt64(0)
			for i, weight := range weights {
				next.Add(&next, product.Mul(product.SetInt64(weight), factor.SetInt64(last[len(last)-1-i])))
			}
			if n.Int != 0 {
				next.Mod(&next, modulus)
			}
			if last = append(last[:0], last[1:]...); next.IsInt64() {
				last = append(last, next.Int64())
				continue
			}
			for _, term := range last {
				if !yield(term) {
					break
				}
			}
			return
		}
	}
}

// term returns term k of a Recur, or nil where it is too large. It reduces x^k by the recurrence, which leaves the
// weight of each first term, in O(order² log k) operations.
func (n *Node) term(k int64) *big.Int {
	first, weights := n.Recurrent()
	order := len(first)
	power := zeros(order)
	power[0].SetInt64(1)
	for bit := big.NewInt(max(k, 0)).BitLen() - 1; bit >= 0; bit-- {
		square, product := zeros(2*order), new(big.Int)
		for i, a := range power {
			for j, b := range power {
				place := square[i+j+int(k>>bit&1)]
				place.Add(place, product.Mul(a, b))
			}
		}
		for i := len(square) - 1; i >= 0; i-- {
			if n.Int != 0 {
				square[i].Mod(square[i], big.NewInt(n.Int))
			}
			if square[i].BitLen() > maxBits {
				return nil
			}
			for j := 0; j < order && i >= order; j++ {
				square[i-1-j].Add(square[i-1-j], product.Mul(square[i], big.NewInt(weights[j])))
			}
		}
		power = square[:order]
	}
	sum := new(big.Int)
	for i, weight := range power {
		sum.Add(sum, weight.Mul(weight, big.NewInt(first[i])))
	}
	return Exact(Mod, sum, big.NewInt(n.Int))
}

func zeros(count int) []*big.Int {
	list := make([]*big.Int, count)
	for i := range list {
		list[i] = new(big.Int)
	}
	return list
}

func (c compiler[T]) recur(n *Node) func(*machine[T]) T {
	index := c.integer(n.Args[0])
	return func(m *machine[T]) T {
		k, fits := c.clamp(index(m))
		if term := n.term(k); term != nil && (fits || k < 0) {
			return m.fitting(c.ofBig(term))
		}
		m.fail(exhausted)
		return c.of(0)
	}
}

// Following returns a Term: term k, from 0, of the sequence that Recurrence would make of those expressions.
func Following(k *Node, first, weights []*Node) *Node {
	return Apply(Term, slices.Concat([]*Node{k}, first, weights)...)
}

// following returns the first terms and the weights of a Term or a Recur.
func (n *Node) following() (first, weights []*Node) {
	all := slices.Clip(n.Args[1:])
	for _, item := range n.Table {
		all = append(all, Int(item))
	}
	return all[:len(all)/2], all[len(all)/2:]
}

// recurWords writes a Recur or a Term as "a[n], where a starts from a[0] with 0, 1, and then a[i] = …".
func (n *Node) recurWords() string {
	first, weights := n.following()
	sum := Int(0)
	for i, weight := range weights {
		earlier := Variable(fmt.Sprintf("a[i - %d]", i+1))
		if weight.Op == Const && weight.Int < 0 {
			sum = Apply(Sub, sum, Apply(Mul, Int(-weight.Int), earlier))
		} else {
			sum = Apply(Add, sum, Apply(Mul, weight, earlier))
		}
	}
	if sum = Simplify(sum); n.Int != 0 {
		sum = Apply(Mod, sum, Int(n.Int))
	}
	text := fmt.Sprintf("a[%s], where a starts from a[0] with ", n.Args[0])
	for _, term := range first {
		text += term.at(levelIf) + ", "
	}
	return text + "and then a[i] = " + sum.String()
}

package law

import (
	"fmt"
	"slices"
)

// Elementary returns a law with the values of l that has no Modulus and no operator of counts, save those in keep.
// Unless l has a Modulus, every step of it must be an integer.
func (l *Law) Elementary(keep ...Op) (*Law, error) {
	reduced, err := l.reduced()
	if err != nil {
		return nil, err
	}
	ops := slices.DeleteFunc([]Op{Over, Pow, Factorial, Comb, PowMod}, func(op Op) bool { return slices.Contains(keep, op) })
	return reduced.spelledOut(ops...), nil
}

// spelledOut returns l with some operators of counts replaced by functions.
func (l *Law) spelledOut(ops ...Op) *Law {
	used := false
	if l.Walk(func(n *Node) { used = used || slices.Contains(ops, n.Op) }); !used {
		return l
	}
	added, names := &Law{Funcs: slices.Clone(l.Funcs)}, map[Op]string{}
	var spell func(n *Node) *Node
	spell = func(n *Node) *Node {
		switch n = n.MapArgs(spell); {
		case !slices.Contains(ops, n.Op):
			return n
		case n.Op == Over:
			return Apply(Div, n.Args...)
		case n.Op == Term:
			return added.halving(n, func(n *Node) *Node { return n })
		case names[n.Op] == "":
			names[n.Op] = added.freshName(n.Op.String() + "_of")
			added.Funcs = append(added.Funcs, definition(n.Op, names[n.Op]))
		}
		if n.Op == PowMod && n.Args[1].Is(-1) { // Modulo asks for an inverse only modulo a prime
			return Called(names[n.Op], n.Args[0], Simplify(Plus(n.Args[2], -2)), n.Args[2])
		}
		return Called(names[n.Op], n.Args...)
	}
	result := l.Map(spell)
	result.Funcs = append(result.Funcs, added.Funcs[len(l.Funcs):]...)
	return result
}

// definition returns a function that does what an operator of counts does, where that gives an integer.
func definition(op Op, name string) *Func {
	n, k, m, i, product := paramN, paramK, Variable("m"), Variable("i"), Variable("product")
	upTo := func(end, step *Node) *Node {
		return Folded(product.Name, Int(1), i.Name, Apply(Range, Int(0), end), step)
	}
	f := &Func{Name: name, Params: []string{n.Name, k.Name}}
	switch op {
	case Factorial:
		f.Params, f.Body = f.Params[:1], Apply(If, Apply(Lt, n, Int(0)), Int(0), upTo(n, Apply(Mul, product, Plus(i, 1))))
	case Comb:
		step := Apply(Div, Apply(Mul, product, Apply(Sub, n, i)), Plus(i, 1))
		f.Body = withinRow(upTo(Apply(Min, k, Apply(Sub, n, k)), step))
	case Pow:
		f.Body = bySquaring(func(n *Node) *Node { return n }, func(a, b *Node) *Node { return Called(name, a, b) })
	case PowMod:
		f.Params = append(f.Params, m.Name)
		f.Body = bySquaring(func(n *Node) *Node { return Apply(Mod, n, m) },
			func(a, b *Node) *Node { return Called(name, a, b, m) })
	}
	return f
}

// bySquaring returns the body of n to the power k, given how to reduce a product and how to recurse.
func bySquaring(reduce func(*Node) *Node, self func(a, b *Node) *Node) *Node {
	half := Variable("half")
	square := reduce(Apply(Mul, half, half))
	even := Apply(If, Apply(Eq, Apply(Mod, paramK, Int(2)), Int(0)), square, reduce(Apply(Mul, square, paramN)))
	return Apply(If, Apply(Le, paramK, Int(0)), Int(1), Bind(Let, half.Name, self(paramN, Apply(Div, paramK, Int(2))), even))
}

// freshName returns a name like the given one that no function of l has.
func (l *Law) freshName(like string) string {
	name := like
	for i := 2; l.Func(name) != nil; i++ {
		name = fmt.Sprint(like, i)
	}
	return name
}

// halving adds a function for a Term or a Recur to l, and returns its call. By the method of Bostan and Mori, term k of
// the series P(x) / Q(x) is term k // 2 of another, made of every other coefficient of P(x) Q(-x) and Q(x) Q(-x).
func (l *Law) halving(term *Node, reduce func(*Node) *Node) *Node {
	first, weights := term.following()
	order, f := len(first), &Func{Name: l.freshName("coefficient"), Params: []string{paramK.Name}}
	p, q, givenQ := make([]*Node, order), []*Node{Int(1)}, []*Node{Int(1)}
	for i := range order {
		p[i], q = Variable(fmt.Sprint("p", i)), append(q, Variable(fmt.Sprint("q", i+1)))
		givenQ = append(givenQ, Apply(Sub, Int(0), weights[i]))
	}
	for _, param := range slices.Concat(p, q[1:]) {
		f.Params = append(f.Params, param.Name)
	}
	// product returns one coefficient of a(x) b(x), or of a(x) b(-x) if odd powers are to be subtracted.
	product := func(a, b []*Node, power int, odd Op) *Node {
		sum := Int(0)
		for j := max(0, power-len(a)+1); j <= min(power, len(b)-1); j++ {
			sum = Apply([]Op{Add, odd}[j%2], sum, Apply(Mul, a[power-j], b[j]))
		}
		return reduce(Simplify(sum))
	}
	again := func(parity int) *Node {
		args := make([]*Node, 2*order)
		for i := range order {
			args[i], args[order+i] = product(p, q, 2*i+parity, Sub), product(q, q, 2*i+2, Sub)
		}
		return Called(f.Name, append([]*Node{Apply(Div, paramK, Int(2))}, args...)...)
	}
	f.Body = Apply(If, Apply(Le, paramK, Int(0)), p[0],
		Apply(If, Apply(Eq, Apply(Mod, paramK, Int(2)), Int(0)), again(0), again(1)))
	l.Funcs = append(l.Funcs, f)
	args := make([]*Node, 2*order)
	for i := range order {
		args[i], args[order+i] = product(first, givenQ, i, Add), reduce(Simplify(givenQ[i+1]))
	}
	return Called(f.Name, append([]*Node{term.Args[0]}, args...)...)
}

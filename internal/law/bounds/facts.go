package bounds

import "github.com/dabiao/dabiao/internal/law"

// A fact is what is known of an expression, and leads on to the older facts. Nil knows nothing.
type fact struct {
	node *law.Node
	value
	older *fact
}

func (f *fact) and(n *law.Node, v value) *fact { return &fact{n, v, f} }

func (f *fact) about(n *law.Node) *fact {
	for f != nil && !law.Equal(f.node, n) {
		f = f.older
	}
	return f
}

// A side is one way that a condition can go.
type side struct {
	known   *fact
	reached bool
}

// narrowed adds that n lies in a span, and what follows for x where n is x + 1 or the like.
func (s side) narrowed(n *law.Node, to Span) side {
	if about := s.known.about(n); about != nil {
		to = to.meet(about.Span)
	}
	if !s.reached || to.empty() {
		return side{}
	}
	s.known = s.known.and(n, value{Span: to})
	if term, k := law.Offset(n); k != 0 {
		return s.narrowed(term, binary(law.Sub, to, Between(k, k)))
	}
	return s
}

// split visits a condition, and returns what is known where it holds and where it does not.
func (a *Analysis) split(n *law.Node, known *fact) [2]side {
	either := side{known, true}
	a.nodes[n] = value{}
	switch n.Op {
	case law.Not:
		sides := a.split(n.Args[0], known)
		return [2]side{sides[1], sides[0]}
	case law.And, law.Or:
		return a.splitBoth(n, known)
	case law.Eq, law.Ne, law.Lt, law.Le:
		return a.splitComparison(n, known)
	}
	a.eval(n, known)
	return [2]side{either, either}
}

func (a *Analysis) splitBoth(n *law.Node, known *fact) [2]side {
	on, settled := 0, 1 // the side of the first argument on which the second is asked, and the other
	if n.Op == law.Or {
		on, settled = 1, 0
	}
	first := a.split(n.Args[0], known)
	if !first[on].reached {
		return first
	}
	sides := a.split(n.Args[1], first[on].known)
	if first[settled].reached {
		sides[settled] = side{known, true}
	}
	return sides
}

func (a *Analysis) splitComparison(n *law.Node, known *fact) [2]side {
	left, right, either := n.Args[0], n.Args[1], side{known, true}
	x, y := a.eval(left, known).Span, a.eval(right, known).Span
	if x.empty() || y.empty() { // a call that has not yet been seen to return
		return [2]side{either, either}
	}
	// exceeds is the side on which high - low is at least gap.
	exceeds := func(high, low *law.Node, highs, lows Span, gap int64) side {
		by := Between(gap, gap)
		return either.narrowed(high, highs.meet(binary(law.Add, lows, by).upward())).
			narrowed(low, lows.meet(binary(law.Sub, highs, by).downward())).
			narrowed(law.Apply(law.Sub, high, low), by.upward())
	}
	switch n.Op {
	case law.Lt:
		return [2]side{exceeds(right, left, y, x, 1), exceeds(left, right, x, y, 0)}
	case law.Le:
		return [2]side{exceeds(right, left, y, x, 0), exceeds(left, right, x, y, 1)}
	}
	equal := either.narrowed(left, x.meet(y)).narrowed(right, x.meet(y))
	unequal := either.narrowed(left, x.without(y)).narrowed(right, y.without(x))
	if n.Op == law.Eq {
		return [2]side{equal, unequal}
	}
	return [2]side{unequal, equal}
}

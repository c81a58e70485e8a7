package closure

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// inline compiles the calls of built-ins that need no list of arguments, or no list at all. It gives nil for others.
func (c *compiler) inline(call *syntax.CallExpr) expr {
	m, line := c.m, int(call.Lparen.Line)
	switch name, args := plainCall(call); {
	case len(args) == 1 && isList(args[0]):
		return c.fold(name, args[0], line)
	case len(args) == 1 && name == "len":
		x := c.operand(args[0])
		return func(f frame) value {
			v := x.get(f)
			if n := v.length(); n >= 0 {
				return integer(n)
			}
			return m.at(line).slow("len(x)", v)
		}
	case len(args) == 1 && name == "abs":
		x := c.operand(args[0])
		return func(f frame) value {
			v := x.get(f)
			if size := max(v.n, -v.n); v.isInt() && size >= 0 {
				return integer(size)
			}
			return m.at(line).slow("abs(x)", v)
		}
	case len(args) == 2 && extremes[name] != 0:
		x, y, wanted := c.operand(args[0]), c.operand(args[1]), extremes[name]
		return func(f frame) value {
			a, b := x.get(f), y.get(f)
			if m.beats(b, a, wanted, line) {
				return b
			}
			return a
		}
	}
	return nil
}

var extremes = map[string]order{"min": less, "max": greater}

// beats reports whether x takes the place of the best so far, in min or max.
func (m *Machine) beats(x, best value, wanted order, line int) bool {
	if x.isInt() && best.isInt() {
		return orderOf(x.n, best.n) == wanted
	}
	if o := m.at(line).compare(x, best, true, starlark.CompareLimit); o != unsure {
		return o == wanted
	}
	if wanted == less {
		return m.slow("min(y, x) != y", x, best).truth()
	}
	return m.slow("max(y, x) != y", x, best).truth()
}

// A fold is a built-in of a list that is never built.
type fold struct {
	m        *Machine
	operator // of sum and xor
	name     string
	first    value
	slot     int // of the result. The next one holds its birth, as if it were a container
	wanted   order
	fill     stmt
}

// fold compiles one, or returns nil.
func (c *compiler) fold(name string, list syntax.Expr, line int) expr {
	d := &fold{m: c.m, operator: operator{token: totals[name], line: line}, name: name, slot: c.temporaries(2)}
	var to sink
	switch name {
	case "len":
		to.take = func(item syntax.Expr) stmt { return d.counting(c.operand(item)) }
	case "sum", "xor":
		to.take = func(item syntax.Expr) stmt { return d.adding(c.expr(item)) }
	case "min", "max":
		d.first, d.wanted = unbound, extremes[name]
		to.take = func(item syntax.Expr) stmt { return d.choosing(c.expr(item)) }
	case "any", "all":
		d.first, to.stops = boolean(name == "all"), c.purity.isPure(list)
		to.take = func(item syntax.Expr) stmt { return d.seeking(c.test(item), name == "any", to.stops) }
	default:
		return nil
	}
	d.fill = c.eachItem(list, to)
	return func(f frame) value {
		*f.at(d.slot), *f.at(d.slot + 1) = d.first, integer(d.m.clock)
		d.fill(f)
		if f.at(d.slot).missing() {
			d.refuseEmpty()
		}
		return *f.at(d.slot)
	}
}

func (d *fold) refuseEmpty() { d.m.at(d.line).slow(d.name+"([])", none) }

func (d *fold) counting(item operand) stmt {
	return func(f frame) flow {
		item.get(f)
		f.at(d.slot).n++
		return onward
	}
}

func (d *fold) adding(item expr) stmt {
	return func(f frame) flow {
		v, total := item(f), f.at(d.slot)
		if sum := total.n + v.n; d.token == syntax.PLUS && total.isInt() && v.isInt() && (sum^total.n)&(sum^v.n) >= 0 {
			total.n = sum
		} else {
			*total = d.m.accumulate(d.operator, *total, v)
		}
		return onward
	}
}

func (d *fold) choosing(item expr) stmt {
	return func(f frame) flow {
		switch v, best := item(f), f.at(d.slot); {
		case v.isInt() && best.isInt():
			if orderOf(v.n, best.n) == d.wanted {
				best.n = v.n
			}
		case best.missing() || d.m.beats(v, *best, d.wanted, d.line):
			*best = v
			d.m.touch(f.at(d.slot + 1).n)
		}
		return onward
	}
}

func (d *fold) seeking(holds test, decides, stops bool) stmt {
	ended := map[bool]flow{false: onward, true: returned}[stops]
	return func(f frame) flow {
		if holds(f) != decides {
			return onward
		}
		*f.at(d.slot) = boolean(decides)
		return ended
	}
}

var totals = map[string]syntax.Token{"sum": syntax.PLUS, "xor": syntax.CIRCUMFLEX}

// accumulate is a step of sum or xor from 0, whose total is always a number.
func (m *Machine) accumulate(op operator, total, v value) value {
	if n, fits := onWords(op.token, total.n, v.n); fits && total.isInt() && v.isInt() {
		return integer(n)
	}
	return m.calculate(op, total, v)
}

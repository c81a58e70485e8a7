package optimise

import "github.com/dabiao/dabiao/internal/rules/ir"

// mostVariables bounds the time of a walk, which grows with their square.
const mostVariables = 1000

// InProgram improves, in place, a function of an amd64.Program with a memory of that many bytes. There a call, of
// the host too, may change any area, and no function reads the variables of another.
func InProgram(f *ir.Func, bytes int64) {
	u := newUnit(bytes)
	u.inProgram = true
	if u.numberVariables(f); len(u.variables) <= mostVariables {
		*f = *u.improve(f)
	}
}

// call walks a Call or a Tick.
func (w *walker) call(s *ir.Stmt) {
	w.add(&step{Stmt: s, args: w.operands(w.evaluateAll(s.Args)...)})
	if s.Verb == ir.Call {
		w.contents = nil
	}
	for _, v := range s.Results {
		w.names[v] = w.leaf(everything)
		w.names[v].name = v
	}
}

// A reach makes an address of the process from the first two arguments of a step, a base and an index.
type reach struct{ scale, offset int64 }

func (r reach) address(args []*ir.Expr) *ir.Expr {
	whole := func(op ir.Op, a, b *ir.Expr) *ir.Expr {
		return &ir.Expr{Op: op, Args: []*ir.Expr{a, b}, Low: everything.low, High: everything.high}
	}
	return whole(ir.Add, whole(ir.Add, args[0], whole(ir.Mul, args[1], ir.Int(r.scale))), ir.Int(r.offset))
}

// split takes apart the address of an item of that many bytes. The base has all that the loop in hand leaves alone.
func (w *walker) split(address *node, width int64) (base, index *node, r reach) {
	terms, plus := address.asSum()
	var fixed, scaled []term
	for i, t := range terms {
		newest := terms[len(terms)-1]
		steady := len(w.around) > 0 && t.born < w.around[len(w.around)-1].born && newest.times%width == 0
		if t.times%width == 0 && (i == len(terms)-1 || width > 1 && !steady) {
			scaled = append(scaled, term{t.node, t.times / width})
		} else {
			fixed = append(fixed, t)
		}
	}
	if len(fixed) == 0 || plus != int64(int32(plus)) {
		return w.addUp(fixed, plus), w.addUp(scaled, 0), reach{width, 0}
	}
	return w.addUp(fixed, 0), w.addUp(scaled, 0), reach{width, plus}
}

// peek is load, but it stays where it is: only there is its address known to be good.
func (w *walker) peek(e *ir.Expr) *node {
	a := access{w.evaluate(e.Args[0]), e.Op, e.Value, e.Area}
	n := w.recall(a)
	if n == nil {
		base, index, r := w.split(a.address, a.width)
		n = w.pin(e, boundsOf(e), base, index)
		n.step.reach = r
		w.remember(a, n)
	}
	return n
}

func (w *walker) poke(s *ir.Stmt) {
	value, a := w.evaluate(s.Args[1]), access{w.evaluate(s.Args[0]), ir.Peek, int64(s.Width), s.Area}
	base, index, r := w.split(a.address, a.width)
	w.add(&step{Stmt: s, args: w.operands(base, index, value), reach: r})
	w.overwrite(a, value)
}

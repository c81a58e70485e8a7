package native

import (
	"math/big"
	"strings"

	"github.com/dabiao/dabiao/internal/rules/ir"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// operatorNames are those of the library's functions for operators on values that are not both integers.
var operatorNames = map[string]string{
	"+": "plus", "-": "minus", "*": "times", "&": "both", "|": "either", "^": "just_one", "~": "inverted",
	"+=": "plus_in_place", "-=": "minus_in_place", "&=": "both_in_place", "|=": "either_in_place", "^=": "just_one_in_place",
	"==": "equal", "!=": "unequal", "<": "less", "<=": "at_most", ">": "greater", ">=": "at_least",
}

// expr returns the value of e in the shape that its user takes.
func (r *routine) expr(e *typed.Expr) value {
	if e.Op == "omitted" {
		return nothing
	}
	return r.convert(r.unconverted(e), shapeOf(e.As))
}

func (r *routine) unconverted(e *typed.Expr) value { return r.convert(r.operation(e), shapeOf(e.Type)) }

func (r *routine) convert(v value, to *shape) value {
	switch {
	case v.name == to.name:
		return v
	case v.is(typed.Void):
		return r.convert(anyShape.zero(), to)
	}
	return r.cast(r.use("convert", v, to.zero()), to)
}

// cast gives a result of the library the shape that the types promise. The library keeps no scalars apart.
func (r *routine) cast(v value, to *shape) value {
	if !v.is(typed.List) || !to.is(typed.Split) {
		mustBeAlike(v.shape, to)
	}
	return to.of(v.words...)
}

func (r *routine) args(e *typed.Expr) []value { return each(e.Args, r.expr) }

// operation returns the value of e as it is made.
func (r *routine) operation(e *typed.Expr) value {
	outer, newest := r.line, r.newest
	r.line, r.newest = e.Line, r
	v := r.made(e)
	r.line, r.newest = outer, newest
	return v
}

func (r *routine) made(e *typed.Expr) value {
	made := shapeOf(e.Made)
	arg := func(i int) func() value { return func() value { return r.expr(e.Args[i]) } }
	switch e.Op {
	case "number":
		return r.literal(e.Number)
	case "string":
		return r.text(e.Text)
	case "constant":
		return constants[e.Text]
	case "variable":
		return r.get(e.Var)
	case "block":
		return r.result(made, e.Body)
	case "tuple":
		return tuple(r.args(e)...)
	case "list":
		return r.list(made, r.args(e))
	case "dict":
		return r.dict(made, r.args(e))
	case "item", "index":
		return r.item(e)
	case "if":
		return r.choose(arg(0)().word(), arg(1), arg(2))
	case "truth":
		return r.truth(arg(0)())
	case "add_mod", "sub_mod", "mul_mod":
		return r.modular(e)
	case "%":
		return r.modulo(e, r.atoms(arg(0)()), arg(1)())
	case "not":
		return truth(ir.Not(arg(0)().word()))
	case "and", "or":
		return r.either(e)
	case "keep_max", "keep_min":
		return r.keep(e)
	case "function", "closure", "cache":
		return r.function(e)
	case "call":
		return r.call(e)
	case "move", "offer", "wins", "outcome", "grundy":
		return r.cast(r.play(e), made)
	case "fail":
		r.check(ir.Int(0))
		return nothing
	case "forget", "trim": // a table is held against the values that it reads
		return nothing
	}
	return r.applied(e, made)
}

// applied hands an operation to the processor, the library or the host, whichever is the first to have it.
func (r *routine) applied(e *typed.Expr, made *shape) value {
	switch {
	case strings.HasPrefix(e.Op, "read_"):
		v := r.load(ir.Peek, made, r.host(func(t *thread, _ args) int64 { return t.read(made) }).word())
		if v.is(typed.Int) {
			return r.inputs.on(v.word())
		}
		return v
	case r.leavesLitter(e):
		mark := r.top()
		return r.use("slid", r.use("plus", r.args(e)...), mark)
	case r.collects(e):
		return r.use("collect", r.args(e)...)
	case e.Op == "*" && e.Text == "repeat":
		return r.cast(r.use("repeated", r.args(e)...), made)
	case isStream(e):
		return r.listed(e)
	case e.Op == "len" && e.Args[0].Type.Kind == typed.Tuple:
		return number(len(r.unconverted(e.Args[0]).parts))
	case e.Op == "len" && e.Args[0].Op == "to_set":
		return r.use("distinct", r.args(e.Args[0])...)
	case e.Op == "print":
		return r.print(e)
	case isInterpreted(e):
		return r.interpreted(interpretedOps[e.Op], made, each(e.Args, r.unconverted))
	}
	args, name := r.args(e), e.Op
	if operatorNames[name] != "" || integerOps[name] != 0 {
		if len(args) == 2 && args[0].is(typed.Int) && args[1].is(typed.Int) {
			if changers[name] {
				name = strings.TrimSuffix(name, "=")
			}
			return r.arithmetic(name, args[0].word(), args[1].word())
		}
		name = operatorNames[name]
	}
	if v := r.use(name, args...); !made.is(typed.Void) {
		return r.cast(v, made)
	}
	return nothing
}

func isInterpreted(e *typed.Expr) bool {
	example := func(arg *typed.Expr) value { return shapeOf(arg.As).zero() }
	return interpretedOps[e.Op] != "" && theLibrary().find(e.Op, each(e.Args, example)) == nil
}

func (r *routine) literal(n *big.Int) value {
	r.check(ir.Bool(n.IsInt64()))
	return number(n.Int64())
}

func (r *routine) list(s *shape, items []value) value {
	if len(items) == 0 {
		return r.use("empty_list", s.item().zero())
	}
	made := r.fixed(r.use("new_list", s.item().zero(), number(len(items)), number(listForm)))
	array := r.use("items_of", made)
	for i, item := range items {
		r.put(array, ir.Int(i), item)
	}
	return made
}

func (r *routine) dict(s *shape, entries []value) value {
	entries = each(entries, r.fixed)
	made := r.fixed(r.use("new_dict", s.zero()))
	for i := 0; i < len(entries); i += 2 {
		r.use("store", made, entries[i], entries[i+1])
	}
	r.check(r.use("len", made).word().Equals(ir.Int(len(entries) / 2))) // a key may be written only once
	return made
}

func (r *routine) item(e *typed.Expr) value {
	if found := r.rowOf(e); found.shape != nil {
		r.check(found.word().Differs(ir.Int(0)))
		return found
	}
	whole := r.atoms(r.expr(e.Args[0]))
	if e.Unpacks > 0 {
		r.use("unpacked", whole, number(e.Unpacks))
	} else {
		r.check(ir.Bool(e.Args[0].Type.Kind != typed.Set))
	}
	if e.Op == "item" {
		return whole.items()[e.Number.Int64()]
	}
	return r.use("index", whole, r.expr(e.Args[1]))
}

func (r *routine) truth(v value) value {
	if v.is(typed.Bool, typed.Int) {
		return truth(v.word().Differs(ir.Int(0)))
	}
	return r.use("truth", v)
}

// either is and, or or.
func (r *routine) either(e *typed.Expr) value {
	first, second := r.expr(e.Args[0]), func() value { return r.expr(e.Args[1]) }
	if first.is(typed.Bool) {
		return r.logical(logicalOps[e.Op], first.word(), func() *ir.Expr { return second().word() })
	}
	first = r.atoms(first)
	stops := r.truth(first).word()
	if e.Op == "and" {
		stops = ir.Not(stops)
	}
	return r.choose(stops, func() value { return first }, second)
}

// keep returns the better of the best so far, if there is one, and an item. It notes that there is one now.
func (r *routine) keep(e *typed.Expr) value {
	args, op := each(r.args(e), r.atoms), strings.TrimPrefix(e.Op, "keep_")
	found := args[0].word()
	if r.extremeOf(e.Args[1].Var) != "" { // it began as the worst integer
		found = ir.Int(1)
	}
	best := r.choose(found, func() value { return r.use(op, args[1], args[2]) }, func() value { return args[2] })
	if found.Op != ir.Const {
		best = r.fixed(best)
	}
	r.assign(args[0], known(true))
	return best
}

func (r *routine) print(e *typed.Expr) value {
	spread := each(e.Args, func(arg *typed.Expr) bool { return arg.Op == "spread" })
	values := each(e.Args, func(arg *typed.Expr) value {
		if arg.Op == "spread" {
			return r.expr(arg.Args[0])
		}
		return r.expr(arg)
	})
	all := tuple(values...)
	r.host(func(t *thread, a args) int64 { return t.print(all.shape, spread, address(a[0])) }, r.use("boxed", all))
	return nothing
}

// interpreted has the host call a built-in of the interpreter, or with a dot before its name a method.
func (r *routine) interpreted(name string, result *shape, arguments []value) value {
	all := tuple(arguments...)
	line := r.newest.line
	serve := func(t *thread, a args) int64 {
		before := *t.Fuel()
		made := t.interpret(name, all.shape, address(a[0]), result)
		t.detours = detours{line, t.detours.ticks + before - *t.Fuel()}
		return made
	}
	return r.load(ir.Peek, result, r.host(serve, r.use("boxed", all)).word())
}

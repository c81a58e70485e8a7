package typed

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"

	"go.starlark.net/syntax"
)

// longestTuple is the most items of a tuple whose items each keep their own type.
const longestTuple = 10

func (l *lowerer) number(n int) *Expr {
	return &Expr{Op: "number", Number: big.NewInt(int64(n)), Line: l.line}
}

func (l *lowerer) text(s string) *Expr     { return &Expr{Op: "string", Text: s, Line: l.line} }
func (l *lowerer) constant(s string) *Expr { return &Expr{Op: "constant", Text: s, Line: l.line} }
func (l *lowerer) use(v *Var) *Expr        { return &Expr{Op: "variable", Var: v, Line: l.line} }

// op applies an operation. C++ works out arguments in any order, so where that matters they get names first.
func (l *lowerer) op(name string, args ...*Expr) *Expr {
	e := &Expr{Op: name, Args: args, Line: l.line}
	e.effect = slices.ContainsFunc(args, func(arg *Expr) bool { return arg.effect })
	busy := func(arg *Expr) bool { return len(arg.Args) > 0 && arg.Op != "omitted" || arg.Body != nil }
	// A value that is only shown or compared is looked at after all the arguments are worked out, in either language.
	if !e.effect || among("and or if list dict", name) || len(slices.DeleteFunc(slices.Clone(args), func(arg *Expr) bool {
		return !busy(arg)
	})) < 2 {
		return e
	}
	return l.block(func() *Expr {
		for i, arg := range args {
			if arg.Op == "spread" {
				arg.Args[0] = l.hold("value", l.op("to_list", arg.Args[0]))()
			} else if busy(arg) {
				args[i] = l.hold("value", arg)()
			}
		}
		return e
	})
}

// block returns an expression that first runs the statements which lower emits.
func (l *lowerer) block(lower func() *Expr) *Expr {
	e := &Expr{Op: "block", Line: l.line}
	e.Body = l.nested(func() { l.yield(lower()) })
	if len(e.Body) == 1 {
		return e.Body[0].Value
	}
	Walk(e.Body, func(*Stmt) {}, func(inner *Expr) { e.effect = e.effect || inner.effect })
	return e
}

func (l *lowerer) expr(e syntax.Expr) *Expr {
	if line := Line(e); line > 0 {
		l.line = line
	}
	lowered := l.value(Bare(e))
	if _, isCall := Bare(e).(*syntax.CallExpr); isCall && !lowered.effect {
		lowered.effect = !l.Pure(e)
		if lowered.Op == "block" {
			lowered.Body[len(lowered.Body)-1].Value.effect = lowered.effect
		}
	}
	return lowered
}

func (l *lowerer) value(expr syntax.Expr) *Expr {
	isFloat := func(n syntax.Node) bool {
		literal, ok := n.(*syntax.Literal)
		return ok && literal.Token == syntax.FLOAT
	}
	if n := Constant(expr); n != nil && !contains(expr, isFloat) {
		return &Expr{Op: "number", Number: n, Line: l.line}
	}
	switch e := expr.(type) {
	case *syntax.Ident:
		return l.name(e)
	case *syntax.Literal:
		if text, ok := stringOf(e); ok {
			return l.text(text)
		}
		l.Refuse(l.line, "%s is a float or bytes; write an integer, as in pow(10, 18), or choose Python", e.Raw)
	case *syntax.TupleExpr:
		return l.tuple(each(e.List, l.expr)...)
	case *syntax.ListExpr:
		return l.op("list", each(e.List, l.expr)...)
	case *syntax.DictExpr:
		var entries []*Expr
		for _, entry := range e.List {
			entries = append(entries, l.expr(entry.(*syntax.DictEntry).Key), l.expr(entry.(*syntax.DictEntry).Value))
		}
		return l.op("dict", entries...)
	case *syntax.Comprehension:
		return l.collect(e)
	case *syntax.CondExpr:
		return l.op("if", l.cond(e.Cond), l.expr(e.True), l.expr(e.False))
	case *syntax.LambdaExpr:
		return l.closure("lambda", e, func() { l.result(e.Body) })
	case *syntax.IndexExpr:
		return l.op("index", l.expr(e.X), l.expr(e.Y))
	case *syntax.SliceExpr:
		return l.op("slice", l.expr(e.X), l.optional(e.Lo), l.optional(e.Hi), l.optional(e.Step))
	case *syntax.CallExpr:
		return l.call(e)
	case *syntax.UnaryExpr:
		switch e.Op {
		case syntax.NOT:
			return l.op("not", l.cond(e.X))
		case syntax.MINUS:
			return l.op("negate", l.expr(e.X))
		case syntax.TILDE:
			return l.op("~", l.expr(e.X))
		case syntax.PLUS:
			return l.expr(e.X)
		}
	case *syntax.BinaryExpr:
		return l.binary(e)
	}
	l.Refuse(l.line, "this kind of expression; call a method or a built-in by its name, with plain arguments")
	return nil
}

func (l *lowerer) tuple(items ...*Expr) *Expr {
	if len(items) < 2 || len(items) > longestTuple {
		return l.op("to_tuple", l.op("list", items...))
	}
	return l.op("tuple", items...)
}

func (l *lowerer) optional(e syntax.Expr) *Expr {
	if e == nil || Builtin(e) == "None" {
		return l.op("omitted")
	}
	return l.expr(e)
}

func (l *lowerer) name(id *syntax.Ident) *Expr {
	switch {
	case l.standIns[id] != nil:
		return l.use(l.standIns[id])
	case among("True False None WIN LOSE DRAW", Builtin(id)):
		return l.constant(id.Name)
	case Builtin(id) != "":
		return l.builtinValue(id)
	case l.topDef(NameOf(id)) != nil:
		return &Expr{Op: "function", Func: l.instance(l.topDef(NameOf(id))), Line: l.line}
	}
	return l.use(l.read(NameOf(id)))
}

// cond lowers an expression of which only the truth counts.
func (l *lowerer) cond(e syntax.Expr) *Expr {
	if b, ok := Bare(e).(*syntax.BinaryExpr); ok && (b.Op == syntax.AND || b.Op == syntax.OR) {
		return l.op(b.Op.String(), l.cond(b.X), l.cond(b.Y))
	}
	if c, ok := Bare(e).(*syntax.Comprehension); ok && !c.Curly && l.Pure(c) {
		return l.search(c, true, func(*Expr) *Expr { return l.constant("True") })
	}
	if n := Constant(e); n != nil && n.Sign() != 0 {
		return l.constant("True")
	}
	return l.truth(l.expr(e))
}

func (l *lowerer) truth(e *Expr) *Expr {
	if e.Op == "constant" && e.Text == "True" {
		return e
	}
	return l.block(func() *Expr { return l.op("truth", l.spill(e)) })
}

func (l *lowerer) binary(e *syntax.BinaryExpr) *Expr {
	format, isText := stringOf(Bare(e.X))
	switch op := e.Op.String(); {
	case e.Op == syntax.IN:
		return l.member(e.X, e.Y)
	case e.Op == syntax.NOT_IN:
		return l.op("not", l.member(e.X, e.Y))
	case e.Op == syntax.EQL && Builtin(e.Y) == "None":
		return l.op("is_none", l.expr(e.X))
	case e.Op == syntax.NEQ && Builtin(e.Y) == "None":
		return l.op("not", l.op("is_none", l.expr(e.X)))
	case e.Op == syntax.SLASH:
		l.Refuse(l.line, "/ gives a float; write //, or choose Python")
	case e.Op == syntax.PERCENT && isText:
		return l.percent(format, e.Y)
	case e.Op == syntax.PERCENT && grows(e.X) && l.Pure(e):
		return l.block(func() *Expr { return l.modular(e.X, l.borrow("modulus", l.expr(e.Y))) })
	default:
		return l.op(op, l.expr(e.X), l.expr(e.Y))
	}
	return nil
}

func (l *lowerer) member(x, xs syntax.Expr) *Expr {
	items, written := itemsOf(xs)
	call, _ := Bare(xs).(*syntax.CallExpr)
	switch {
	case !l.Pure(x) || !l.Pure(xs):
		return l.block(func() *Expr {
			item := l.hold("item", l.expr(x))
			return l.op("contains", l.expr(xs), item())
		})
	case written && len(items) > 0 && len(items) <= longestTuple && NameOf(x) != nil:
		matches := each(items, func(item syntax.Expr) *Expr { return l.binary(&syntax.BinaryExpr{X: x, Op: syntax.EQL, Y: item}) })
		return l.chain("or", matches)
	case BuiltinCalled(call) == "range" && len(call.Args) <= 2 && spreadOf(call.Args[0]) == nil:
		return l.block(func() *Expr {
			item, ends := l.borrow("item", l.expr(x)), append([]*Expr{l.number(0)}, each(call.Args, l.expr)...)
			return l.op("and", l.op("<=", ends[len(ends)-2], item()), l.op("<", item(), ends[len(ends)-1]))
		})
	}
	return l.op("contains", l.expr(xs), l.expr(x))
}

// chain joins one or more values by an operation, from the left.
func (l *lowerer) chain(op string, values []*Expr) *Expr {
	result := values[0]
	for _, value := range values[1:] {
		result = l.op(op, result, value)
	}
	return result
}

// grows reports whether e is a product, a power or a long sum, or adds one.
func grows(e syntax.Expr) bool {
	switch e := Bare(e).(type) {
	case *syntax.BinaryExpr:
		return Constant(e) == nil && (e.Op == syntax.STAR || e.Op == syntax.LTLT ||
			(e.Op == syntax.PLUS || e.Op == syntax.MINUS) && (grows(e.X) || grows(e.Y)))
	case *syntax.UnaryExpr:
		return e.Op == syntax.MINUS && grows(e.X)
	case *syntax.CallExpr:
		name := BuiltinCalled(e)
		plain := len(positional(e)) == len(e.Args) && len(e.Args) > 0 && spreadOf(e.Args[0]) == nil
		return plain && (name == "pow" && len(e.Args) == 2 || among("sum factorial", name) && len(e.Args) == 1)
	}
	return false
}

// modular lowers e % m, where e grows, so that no step on the way passes m by much.
func (l *lowerer) modular(expr syntax.Expr, m func() *Expr) *Expr {
	part := func(e syntax.Expr) *Expr {
		if grows(e) {
			return l.modular(e, m)
		}
		return l.expr(e)
	}
	switch e := Bare(expr).(type) {
	case *syntax.UnaryExpr:
		return l.op("sub_mod", l.number(0), part(e.X), m())
	case *syntax.BinaryExpr:
		if e.Op == syntax.LTLT {
			return l.op("mul_mod", part(e.X), l.op("pow_mod", l.number(2), l.expr(e.Y), m()), m())
		}
		op := map[syntax.Token]string{syntax.STAR: "mul_mod", syntax.PLUS: "add_mod", syntax.MINUS: "sub_mod"}[e.Op]
		return l.op(op, part(e.X), part(e.Y), m())
	}
	switch call := Bare(expr).(*syntax.CallExpr); BuiltinCalled(call) {
	case "pow":
		return l.op("pow_mod", part(call.Args[0]), l.expr(call.Args[1]), m())
	case "factorial":
		return l.op("factorial_mod", l.expr(call.Args[0]), m())
	default:
		return l.block(func() *Expr {
			total := l.set(temporary("total"), l.number(0))
			add := func(item *Expr) { l.set(total, l.op("add_mod", l.use(total), l.spill(item), m())) }
			if c, ok := Bare(call.Args[0]).(*syntax.Comprehension); ok && !c.Curly {
				l.clauses(c, c.Clauses, func() { add(part(c.Body)) })
			} else {
				l.loop(call.Args[0], anyLoops, true, add)
			}
			return l.use(total)
		})
	}
}

var (
	percentField = regexp.MustCompile(`%.?`)
	braceField   = regexp.MustCompile(`\{\{|\}\}|\{[^{}]*\}`)
)

// interpolate joins the text of a format with what field gives for each match of a pattern.
func (l *lowerer) interpolate(format string, fields *regexp.Regexp, field func(text string) *Expr) *Expr {
	var pieces []*Expr
	matches := fields.FindAllString(format, -1)
	for i, text := range fields.Split(format, -1) {
		if text != "" || len(matches) == 0 {
			pieces = append(pieces, l.text(text))
		}
		if i < len(matches) {
			pieces = append(pieces, field(matches[i]))
		}
	}
	return l.chain("+", pieces)
}

func (l *lowerer) percent(format string, operand syntax.Expr) *Expr {
	wanted := len(slices.DeleteFunc(percentField.FindAllString(format, -1), func(s string) bool { return s == "%%" }))
	return l.block(func() *Expr {
		var values []*Expr
		show := "str"
		if tuple, ok := Bare(operand).(*syntax.TupleExpr); ok {
			values = each(tuple.List, l.expr)
		} else if wanted == 1 {
			values, show = []*Expr{l.expr(operand)}, "formatted" // which takes no tuple for a value
		} else {
			values = l.unpack(l.expr(operand), wanted)
		}
		if len(values) != wanted {
			l.Refuse(l.line, "the format takes %d values", wanted)
		}
		return l.interpolate(format, percentField, func(field string) (value *Expr) {
			if field == "%%" {
				return l.text("%")
			}
			value, values = values[0], values[1:]
			if base := map[string]int{"%x": 16, "%o": 8}[field]; base != 0 {
				return l.op("in_base", value, l.number(base))
			} else if !among("%d %i %s", field) {
				l.Refuse(l.line, "%s in a format; write %%d or %%s", field)
			}
			return l.op(show, value)
		})
	})
}

func (l *lowerer) format(format string, call *syntax.CallExpr) *Expr {
	return l.block(func() *Expr {
		values, next := map[string]func() *Expr{}, 0
		for i, arg := range call.Args {
			key := strconv.Itoa(i)
			name, value := Keyword(arg)
			if name != nil {
				key = name.Name
			}
			values[key] = l.borrow("value", l.expr(value))
		}
		return l.interpolate(format, braceField, func(field string) *Expr {
			key := field[1 : len(field)-1]
			if field == "{{" || field == "}}" {
				return l.text(field[:1])
			} else if key == "" {
				key, next = strconv.Itoa(next), next+1
			}
			if values[key] == nil {
				l.Refuse(l.line, "%s in a format; write {}", field)
			}
			return l.op("str", values[key]())
		})
	})
}

// part returns one of the items into which a value is unpacked.
func (l *lowerer) part(whole *Expr, i, count int) *Expr {
	e := l.op("index", whole, l.number(i))
	e.Unpacks = count
	return e
}

// unpack returns the first items of a value.
func (l *lowerer) unpack(e *Expr, count int) (items []*Expr) {
	whole := l.borrow("items", e)
	for i := range count {
		items = append(items, l.part(whole(), i, count))
	}
	return items
}

package typed

import (
	"math/big"
	"slices"
	"strings"

	"go.starlark.net/syntax"
)

var zero, one = big.NewInt(0), big.NewInt(1)

// mostInstances stops the copying of functions, which can double with each level of calls.
const mostInstances = 400

// topDef returns the def of a name that is one function all through the program, or nil.
func (l *lowerer) topDef(name Name) *syntax.DefStmt {
	if def := l.defOf(name); def != nil && slices.Contains(l.Tree.Stmts, syntax.Stmt(def)) {
		return def
	}
	return nil
}

// instance returns a top-level function for one place that names it.
func (l *lowerer) instance(def *syntax.DefStmt) *Func {
	cached := len(l.values[NameOf(def.Name)]) > 1
	if f := l.instances[def]; f != nil && (cached || l.open[def] || len(l.program.Funcs) > mostInstances) {
		return f
	}
	f := &Func{Cached: cached, returns: cached}
	l.instances[def], l.open[def] = f, true
	l.define(f, def)
	l.open[def] = false
	return f
}

func (l *lowerer) define(f *Func, def *syntax.DefStmt) {
	line := l.line
	f.Name, f.Remarks, f.result, f.line = def.Name.Name, l.Remarks(def), &cell{}, Line(def)
	l.body(f, def.Params, map[Name]*Var{}, func() { l.stmts(def.Body) })
	l.program.Funcs, l.line = append(l.program.Funcs, f), line
}

func (l *lowerer) def(def *syntax.DefStmt) {
	for _, param := range def.Params {
		if name, value := Keyword(param); name != nil && !isLiteral(value) {
			l.set(l.bind(l.defaultOf(def, param)), l.expr(value))
		}
	}
	if l.topDef(NameOf(def.Name)) == nil {
		l.assign(def.Name, l.closure(def.Name.Name, def, func() { l.stmts(def.Body) }))
	}
}

func isLiteral(e syntax.Expr) bool {
	_, isString := stringOf(e)
	items, _ := Bare(e).(*syntax.TupleExpr)
	return isString || Constant(e) != nil || Builtin(e) != "" || items != nil && len(items.List) == 0
}

// defaultOf returns the variable that keeps the default value of a parameter.
func (l *lowerer) defaultOf(def *syntax.DefStmt, param syntax.Expr) Name {
	key := l.defaults[param]
	if key == nil {
		key = &syntax.Ident{Name: "default_" + paramName(param).Name, Binding: NameOf(def.Name).Binding}
		l.defaults[param], l.captured[key] = key, true
	}
	return key
}

func (l *lowerer) closure(name string, function syntax.Node, body func()) *Expr {
	f := &Func{Name: name, result: &cell{}, line: l.line}
	l.fn.closes = true
	l.body(f, paramsOf(function), l.locals, body)
	return &Expr{Op: "closure", Func: f, Line: f.line}
}

// builtinValue returns a built-in as a function, for max, min and gcd of two values and for the rest of one.
func (l *lowerer) builtinValue(id *syntax.Ident) *Expr {
	params := []*Var{temporary("x")}
	if among("max min gcd lcm", id.Name) {
		params = append(params, temporary("y"))
	}
	closes := l.fn.closes
	e := l.closure(id.Name, id, func() {
		args := each(params, func(v *Var) syntax.Expr { return l.standIn(v.Name, l.use(v)) })
		l.result(&syntax.CallExpr{Fn: id, Args: args})
	})
	e.Func.Params, l.fn.closes = params, closes
	return e
}

func (l *lowerer) call(call *syntax.CallExpr) *Expr {
	return l.block(func() *Expr {
		switch fn := Bare(call.Fn).(type) {
		case *syntax.DotExpr:
			return l.method(fn, call)
		case *syntax.LambdaExpr:
			if len(fn.Params) == 1 && len(call.Args) == 1 && NameOf(fn.Params[0]) != nil {
				l.assign(fn.Params[0], l.expr(call.Args[0]))
				return l.expr(fn.Body)
			}
		}
		if Builtin(call.Fn) != "" {
			return l.builtin(Builtin(call.Fn), call)
		}
		var args []*Expr
		if def := l.defOf(NameOf(call.Fn)); def != nil {
			args = l.pass(call, def)
		} else {
			args = each(call.Args, l.expr)
		}
		return l.op("call", append([]*Expr{l.expr(call.Fn)}, args...)...)
	})
}

// pass returns a value for each parameter of a def.
func (l *lowerer) pass(call *syntax.CallExpr, def *syntax.DefStmt) (values []*Expr) {
	given, named := positional(call), map[string]*Expr{}
	places := slices.IndexFunc(def.Params, func(p syntax.Expr) bool { _, ok := p.(*syntax.UnaryExpr); return ok })
	var rest *Expr
	if places >= 0 {
		if hasSpread(given[:min(places, len(given))]) {
			l.Refuse(l.line, "a * argument that fills named parameters and a * parameter")
		}
		given, rest = given[:min(places, len(given))], l.op("to_tuple", l.pack(given[min(places, len(given)):]))
	} else {
		places = len(def.Params) - len(call.Args) + len(given)
		if hasSpread(given) && slices.ContainsFunc(def.Params[:max(places, 0)], hasDefault) {
			l.Refuse(l.line, "a * argument for a function with default values")
		}
	}
	byPlace := l.spreadOut(given, places)
	for _, arg := range call.Args {
		if name, value := Keyword(arg); name != nil {
			named[name.Name] = l.expr(value)
		}
	}
	for i, param := range def.Params {
		switch name := paramName(param); {
		case name == nil:
		case spreadOf(param) != nil:
			values = append(values, rest)
		case i < len(byPlace):
			values = append(values, byPlace[i])
		case named[name.Name] != nil:
			values = append(values, named[name.Name])
		default:
			values = append(values, l.fallback(def, param))
		}
	}
	return values
}

func hasDefault(param syntax.Expr) bool {
	name, _ := Keyword(param)
	return name != nil
}

// fallback returns the default value of a parameter.
func (l *lowerer) fallback(def *syntax.DefStmt, param syntax.Expr) *Expr {
	name, value := Keyword(param)
	if name == nil {
		l.Refuse(l.line, "%s gets no value for %s", def.Name.Name, paramName(param).Name)
	} else if isLiteral(value) {
		return l.expr(value)
	}
	return l.use(l.read(l.defaultOf(def, param)))
}

// spreadOut lowers arguments, of which one may be *xs and then makes up their count.
func (l *lowerer) spreadOut(args []syntax.Expr, count int) (values []*Expr) {
	for _, arg := range args {
		if all := spreadOf(arg); all != nil {
			values = append(values, l.unpack(l.expr(all), count-len(args)+1)...)
		} else {
			values = append(values, l.expr(arg))
		}
	}
	return values
}

// pack returns arguments as one list. A * argument comes last in Starlark.
func (l *lowerer) pack(args []syntax.Expr) *Expr {
	if !hasSpread(args) {
		return l.op("list", each(args, l.expr)...)
	}
	last := len(args) - 1
	if last == 0 {
		return l.expr(spreadOf(args[0]))
	}
	return l.op("+", l.pack(args[:last]), l.op("to_list", l.expr(spreadOf(args[last]))))
}

// arguments returns what a call of a built-in passes for each parameter. One with = after it may be left out.
func (l *lowerer) arguments(call *syntax.CallExpr, params string) (args []syntax.Expr) {
	names, given := strings.Fields(strings.ReplaceAll(params, "=", "")), 0
	if hasSpread(call.Args) {
		required := len(names) - strings.Count(params, "=")
		if required < len(names) || len(positional(call)) < len(call.Args) {
			l.Refuse(l.line, "a * argument of %s; write its arguments out", BuiltinCalled(call))
		}
		return each(l.spreadOut(call.Args, required), func(e *Expr) syntax.Expr { return l.standIn("value", e) })
	}
	for i, param := range strings.Fields(params) {
		arg := Argument(call, strings.Join(names, " "), names[i])
		if arg != nil {
			given++
		} else if !strings.HasSuffix(param, "=") {
			given = -len(names)
		}
		args = append(args, arg)
	}
	if given != len(call.Args) {
		l.Refuse(l.line, "%s takes the arguments %s", BuiltinCalled(call), strings.Join(names, ", "))
	}
	return args
}

// methodOps are the methods whose operation has another name.
var methodOps = map[string]string{
	"index": "index_of", "get": "lookup", "union": "union_of", "replace": "replace_all", "split": "split_at",
}

func (l *lowerer) method(fn *syntax.DotExpr, call *syntax.CallExpr) *Expr {
	name := fn.Name.Name
	if format, ok := stringOf(Bare(fn.X)); ok && name == "format" {
		return l.format(format, call)
	}
	if op, ok := methodOps[name]; ok {
		name = op
	}
	if signatures()[name] == nil || len(positional(call)) < len(call.Args) {
		l.Refuse(l.line, "the method %s, or its named arguments", fn.Name.Name)
	}
	args := append([]*Expr{l.expr(fn.X)}, each(call.Args, l.expr)...)
	if len(args) == 2 && among("lookup setdefault", name) {
		args = append(args, l.constant("None"))
	}
	if len(args) == 2 && args[0].Op == "variable" {
		args[1] = l.spill(args[1])
	}
	e := l.spill(l.op(name, args...))
	if among(changingMethods, fn.Name.Name) {
		e.changer, e.effect = fn, true
	}
	return e
}

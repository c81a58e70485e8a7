package typed

import (
	"slices"

	"go.starlark.net/syntax"
)

// plainBuiltins are those that are one operation on their arguments, by that operation and their parameters.
var plainBuiltins = map[string][2]string{
	"abs": {"abs", "x"}, "chr": {"chr", "i"}, "ord": {"ord", "s"}, "str": {"str", "x"}, "type": {"type_name", "x"},
	"int": {"to_int", "x base="}, "reversed": {"reversed", "x"}, "range": {"range", "start stop= step="},
	"len": {"len", "x"}, "sum": {"sum", "xs"}, "xor": {"xor_of", "xs"}, "mex": {"mex", "xs"}, "count": {"count", "xs x"},
	"isqrt": {"isqrt", "n"}, "popcount": {"popcount", "n"}, "is_prime": {"is_prime", "n"}, "divisors": {"divisors", "n"},
	"comb": {"comb", "n k"}, "factorial": {"factorial", "n"}, "cache": {"cache", "f"},
	"replace": {"replace", "xs i v"}, "without": {"without", "xs i"}, "permutations": {"permutations", "xs r="},
	"flip": {"flip", "board cells"}, "connected": {"connected", "cells containing"},
}

func (l *lowerer) builtin(name string, call *syntax.CallExpr) *Expr {
	if yieldsTuples(call) {
		return l.collect(call)
	}
	if folded := l.folding(name, call); folded != nil {
		return folded
	}
	if plain, ok := plainBuiltins[name]; ok {
		args := slices.DeleteFunc(l.arguments(call, plain[1]), func(arg syntax.Expr) bool { return arg == nil })
		return l.applied(plain[0], each(args, l.expr)...)
	}
	switch name {
	case "wins", "outcome", "grundy":
		return l.query(name, call)
	case "print":
		return l.print(call)
	case "fail":
		return l.op("fail")
	case "bool":
		return l.cond(l.arguments(call, "x")[0])
	case "list", "tuple", "set", "dict":
		return l.container(name, l.arguments(call, "x=")[0])
	case "sorted":
		return l.sorted(l.arguments(call, "iterable key= reverse="))
	case "max", "min", "gcd", "lcm":
		return l.variadic(name, call)
	case "split":
		return l.op("split", l.states(call.Args))
	case "zip":
		return l.op("transposed", l.pack(call.Args))
	case "product":
		lists := l.pack(positional(call))
		if times := Argument(call, "", "repeat"); times != nil {
			lists = l.op("*", lists, l.expr(times))
			lists.Text = "repeat" // which must not be negative
		}
		return l.op("product", lists)
	case "pow":
		args := l.arguments(call, "b e mod=")
		if args[2] == nil {
			return l.op("pow", l.expr(args[0]), l.expr(args[1]))
		}
		return l.op("pow_mod", each(args, l.expr)...)
	case "digits":
		args := l.arguments(call, "n base=")
		return l.op(name, l.expr(args[0]), l.otherwise(args[1], l.expr, l.number(10)))
	case "subsets":
		args := l.arguments(call, "xs min= max=")
		return l.op(name, l.expr(args[0]), l.otherwise(args[1], l.expr, l.number(0)), l.optional(args[2]))
	case "neighbours":
		args := l.arguments(call, "n edges directed=")
		return l.op(name, l.expr(args[0]), l.expr(args[1]), l.otherwise(args[2], l.cond, l.constant("False")))
	}
	l.Refuse(l.line, "the built-in %s; leave it out, or choose Python", name)
	return nil
}

// applied is op, with the statements that a lone argument needs put before it.
func (l *lowerer) applied(op string, args ...*Expr) *Expr {
	if len(args) == 1 {
		args[0] = l.spill(args[0])
	}
	return l.op(op, args...)
}

func (l *lowerer) otherwise(e syntax.Expr, lower func(syntax.Expr) *Expr, fallback *Expr) *Expr {
	if e == nil {
		return fallback
	}
	return lower(e)
}

// folding lowers a built-in that goes through a list as a loop, or returns nil.
func (l *lowerer) folding(name string, call *syntax.CallExpr) *Expr {
	if name == "sum" && len(call.Args) == 2 {
		args := l.arguments(call, "xs start")
		return l.fold(args[0], "+", l.expr(args[1]))
	}
	if len(call.Args) != 1 || hasSpread(call.Args) || hasDefault(call.Args[0]) {
		return nil
	}
	switch list := call.Args[0]; {
	case name == "any":
		return l.search(list, true, l.truth)
	case name == "all":
		return l.search(list, false, func(item *Expr) *Expr { return l.op("not", l.spill(l.truth(item))) })
	case !worthFusing(list):
	case name == "sum":
		return l.fold(list, "+=", l.number(0))
	case name == "xor":
		return l.fold(list, "^", l.number(0))
	case name == "max" || name == "min":
		return l.extreme(list, name)
	case name == "len" && l.Pure(list) && BuiltinCalled(list) == "":
		return l.length(list)
	}
	return nil
}

func (l *lowerer) container(name string, from syntax.Expr) *Expr {
	switch {
	case from == nil && name == "dict":
		return l.op("dict")
	case from == nil:
		return l.op("to_"+name, l.op("list"))
	case name == "set" && worthFusing(from):
		made := l.set(temporary("made"), l.op("to_set", l.op("list")))
		l.feed(from, func(item *Expr) { l.do(l.op("add", l.use(made), l.spill(item))) })
		return l.use(made)
	}
	return l.applied("to_"+name, l.expr(from))
}

// keyed returns a list, and the list of what a function gives for its items.
func (l *lowerer) keyed(list *Expr, key syntax.Expr) []*Expr {
	items := l.hold("items", l.op("sequence", l.spill(list)))
	keys := l.set(temporary("keys"), l.op("list"))
	l.over(items(), func(item *Expr) {
		value := l.expr(&syntax.CallExpr{Fn: key, Args: []syntax.Expr{l.standIn("item", item)}})
		l.do(l.op("append", l.use(keys), l.spill(value)))
	})
	return []*Expr{items(), l.use(keys)}
}

func (l *lowerer) sorted(args []syntax.Expr) *Expr {
	op, values := "sorted", []*Expr{l.spill(l.expr(args[0]))}
	if args[1] != nil {
		op, values = "sorted_by", l.keyed(values[0], args[1])
	}
	if args[2] != nil {
		values = append(values, l.cond(args[2]))
	}
	return l.op(op, values...)
}

func (l *lowerer) variadic(name string, call *syntax.CallExpr) *Expr {
	args, key := positional(call), Argument(call, "", "key")
	if len(args) >= 2 && key == nil && !hasSpread(args) {
		return l.chain(name, each(args, l.expr))
	}
	var list *Expr
	if len(args) == 1 && among("max min", name) && !hasSpread(args) {
		list = l.expr(args[0])
	} else {
		list = l.pack(args)
	}
	if key != nil {
		return l.op(name+"_by", l.keyed(list, key)...)
	}
	return l.applied(name+"_of", list)
}

func (l *lowerer) print(call *syntax.CallExpr) *Expr {
	args := positional(call)
	if separator := Argument(call, "", "sep"); separator != nil {
		words := l.set(temporary("words"), l.op("list"))
		add := func(item *Expr) { l.do(l.op("append", l.use(words), l.op("str", item))) }
		for _, arg := range args {
			if all := spreadOf(arg); all != nil {
				l.feed(all, add)
			} else {
				add(l.expr(arg))
			}
		}
		return l.op("print", l.op("join", l.expr(separator), l.use(words)))
	}
	if len(args) == 1 && hasSpread(args) {
		return l.op("print", l.applied("spread", l.expr(spreadOf(args[0]))))
	}
	return l.applied("print", each(args, func(arg syntax.Expr) *Expr {
		if all := spreadOf(arg); all != nil {
			return l.op("spread", l.expr(all))
		}
		return l.expr(arg)
	})...)
}

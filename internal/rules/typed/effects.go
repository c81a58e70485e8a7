package typed

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"
)

// facts are what the text alone says of a file's variables and functions. They err on the side of effects.
type facts struct {
	known     hindsight
	values    map[Name][]syntax.Node // all that is bound to each variable, as eachBinding gives it
	globals   map[string]Name
	builtins  map[string]bool // those that the file mentions
	functions []syntax.Node   // every def and lambda
	impure    map[Name]bool   // the defs that print, or change what they did not make
	anyImpure bool            // some function does, so a call of a variable may
}

const changingMethods = "add append clear discard extend insert pop popitem remove setdefault update"

func findFacts(tree *syntax.File, known hindsight) *facts {
	f := &facts{
		known:  known,
		values: map[Name][]syntax.Node{}, globals: map[string]Name{}, builtins: map[string]bool{}, impure: map[Name]bool{},
	}
	eachBinding(tree, func(name Name, value syntax.Node) {
		f.values[name] = append(f.values[name], value)
		if isGlobal(name) {
			f.globals[name.Name] = name
		}
	})
	syntax.Walk(tree, func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.DefStmt, *syntax.LambdaExpr:
			f.functions = append(f.functions, node)
		}
		f.builtins[Builtin(node)] = true
		return true
	})
	for found, before := map[syntax.Node]bool{}, -1; before < len(found); {
		before = len(found)
		for _, function := range f.functions {
			if found[function] || f.Pure(function) {
				continue
			}
			found[function], f.anyImpure = true, true
			if def, ok := function.(*syntax.DefStmt); ok {
				f.impure[NameOf(def.Name)] = true
			}
		}
	}
	return f
}

// Uses reports whether the file mentions one of these built-ins.
func (f *facts) Uses(builtins string) bool {
	return slices.ContainsFunc(strings.Fields(builtins), func(name string) bool { return f.builtins[name] })
}

// Defines reports whether the top level binds a name.
func (f *facts) Defines(name string) bool { return f.globals[name] != nil }

// Pure reports whether a node prints nothing, and changes only what it has made itself.
func (f *facts) Pure(node syntax.Node) bool {
	pure := true
	f.eachChange(node, func(owner Name) {
		pure = pure && owner != nil && !isGlobal(owner) && contains(node, func(n syntax.Node) bool { return n == owner })
	})
	return pure && !contains(node, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Ident:
			return Builtin(n) == "print" || f.impure[NameOf(n)]
		case *syntax.CallExpr:
			_, isMethod := n.Fn.(*syntax.DotExpr)
			return f.anyImpure && !isMethod && Builtin(n.Fn) == "" && f.defOf(NameOf(n.Fn)) == nil
		}
		return false
	})
}

// Recursive reports whether some function may call itself.
func (f *facts) Recursive() bool {
	return slices.ContainsFunc(f.functions, func(function syntax.Node) bool {
		seen := map[Name]bool{}
		var reaches func(from syntax.Node) bool
		reaches = func(from syntax.Node) bool {
			return from != nil && contains(from, func(n syntax.Node) bool {
				call, ok := n.(*syntax.CallExpr)
				if !ok || NameOf(call.Fn) == nil || seen[NameOf(call.Fn)] {
					return false
				}
				seen[NameOf(call.Fn)] = true
				def := f.defOf(NameOf(call.Fn))
				return def == nil || def == function || reaches(def)
			})
		}
		return reaches(function)
	})
}

// defOf returns the def that a name always stands for, with or without a cache around it; or nil.
func (f *facts) defOf(name Name) *syntax.DefStmt {
	values := f.values[name]
	if len(values) == 2 && BuiltinCalled(values[1]) == "cache" {
		if args := values[1].(*syntax.CallExpr).Args; len(args) == 1 && NameOf(args[0]) == name {
			values = values[:1]
		}
	}
	if len(values) != 1 {
		return nil
	}
	def, _ := values[0].(*syntax.DefStmt)
	return def
}

// mentions returns the top-level names that a node mentions, or that the games which it plays do.
func (f *facts) mentions(node syntax.Node) (names []Name) {
	syntax.Walk(node, func(node syntax.Node) bool {
		if id, ok := node.(*syntax.Ident); ok && isGlobal(NameOf(id)) {
			names = append(names, NameOf(id))
		} else if among("wins outcome grundy", Builtin(node)) {
			names = append(names, f.globals["moves"], f.globals["misere"])
		}
		return true
	})
	return slices.DeleteFunc(names, func(name Name) bool { return name == nil })
}

// eachChange visits the changes in place within a node. The owner is the variable for which the changed list, dict
// or set was made, or nil if it may be any.
func (f *facts) eachChange(node syntax.Node, visit func(owner Name)) {
	change := func(target syntax.Expr) {
		name := NameOf(Bare(target))
		if slices.ContainsFunc(f.values[name], func(value syntax.Node) bool { return !f.fresh(value) }) {
			name = nil
		}
		visit(name)
	}
	var store func(target syntax.Expr)
	store = func(target syntax.Expr) {
		if index, ok := Bare(target).(*syntax.IndexExpr); ok {
			change(index.X)
		}
		items, _ := itemsOf(target)
		for _, item := range items {
			store(item)
		}
	}
	syntax.Walk(node, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.DotExpr:
			if among(changingMethods, node.Name.Name) {
				change(node.X)
			}
		case *syntax.AssignStmt:
			store(node.LHS)
			if among("+= -= &= |= ^=", node.Op.String()) && !f.known.onScalars[node] && !f.scalar(node.RHS) && !f.scalar(node.LHS) {
				change(node.LHS)
			}
		}
		return true
	})
}

// fresh reports whether a value is one that nothing else holds yet, or that cannot change.
func (f *facts) fresh(value syntax.Node) bool {
	switch value := value.(type) {
	case *syntax.ParenExpr:
		return f.fresh(value.X)
	case *syntax.BinaryExpr:
		return value.Op != syntax.OR && value.Op != syntax.AND
	case *syntax.ListExpr, *syntax.DictExpr, *syntax.Comprehension, *syntax.SliceExpr, *syntax.AssignStmt:
		return true
	}
	return among("list dict set sorted reversed", BuiltinCalled(value)) || f.immutable(value)
}

// scalar reports whether a value is plainly a number, a boolean or a string.
func (f *facts) scalar(value syntax.Node) bool {
	switch value := value.(type) {
	case *syntax.Literal, *syntax.UnaryExpr:
		return true
	case *syntax.ParenExpr:
		return f.scalar(value.X)
	case *syntax.CondExpr:
		return f.scalar(value.True) && f.scalar(value.False)
	case *syntax.Ident:
		values := f.values[NameOf(value)]
		if len(values) == 0 {
			return true
		}
		// The first value speaks for the rest where those only add to it, as in total = 0 and total += x.
		f.values[NameOf(value)] = []syntax.Node{nil}
		defer func() { f.values[NameOf(value)] = values }()
		return !slices.ContainsFunc(values, func(v syntax.Node) bool {
			_, updates := v.(*syntax.AssignStmt)
			return !updates && !f.scalar(v)
		})
	case *syntax.BinaryExpr:
		switch value.Op {
		case syntax.PLUS, syntax.MINUS, syntax.PIPE, syntax.AMP, syntax.CIRCUMFLEX:
			return f.scalar(value.X) || f.scalar(value.Y)
		case syntax.STAR, syntax.AND, syntax.OR:
			return f.scalar(value.X) && f.scalar(value.Y)
		}
		return true
	}
	return among("abs all any bool chr comb count factorial gcd int is_prime isqrt lcm len mex ord popcount pow str xor "+
		"read_int read_word read_choice", BuiltinCalled(value))
}

// immutable reports whether a value is data that plainly cannot change.
func (f *facts) immutable(value syntax.Node) bool {
	if e, ok := value.(syntax.Expr); ok {
		if tuple, ok := Bare(e).(*syntax.TupleExpr); ok {
			return !slices.ContainsFunc(tuple.List, func(item syntax.Expr) bool { return !f.immutable(item) })
		}
	}
	called := BuiltinCalled(value)
	return f.scalar(value) || strings.HasPrefix(called, "read_") || called == "neighbours" || called == "range"
}

// changeable reports whether a value may hold a list, a dict or a set.
func (f *facts) changeable(value syntax.Node) bool {
	_, isDef := value.(*syntax.DefStmt)
	return !isDef && BuiltinCalled(value) != "cache" && !f.immutable(value)
}

// IsGlobal reports whether e is the top-level variable of that name.
func (f *facts) IsGlobal(e syntax.Expr, name string) bool {
	return f.Defines(name) && NameOf(e) == f.globals[name]
}

package rules

import (
	"context"
	"maps"
	"math"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/dialect"
)

// constantSteps bounds the work on one constant expression. What takes longer is a list, such as subsets(range(60)),
// and the integers that it is made from are collected all the same.
const constantSteps = 1_000_000

// A collector gathers the integers that some functions can see.
type collector struct {
	tree  *syntax.File // a copy of the file's own
	ctx   context.Context
	meter *builtin.Meter
	scope starlark.StringDict     // the globals over the built-ins
	seen  map[starlark.Value]bool // functions and containers, which may hold themselves
	found map[int64]bool
}

// constants returns game.Spec.Constants. One past 64 bits counts as the largest that fits.
func (f *file) constants(ctx context.Context) ([]int64, error) {
	tree, _, err := starlark.SourceProgramOptions(dialect.Options, f.Name, f.Text, f.Names.Has)
	if err != nil {
		return nil, err
	}
	limits := builtin.Limits{Steps: min(f.limits.Steps, constantSteps), Memory: f.limits.Memory}
	c := collector{
		tree: tree, ctx: ctx, meter: builtin.NewMeter(limits), scope: maps.Clone(f.Names),
		seen: map[starlark.Value]bool{}, found: map[int64]bool{},
	}
	c.meter.Thread.Print = func(*starlark.Thread, string) {}
	maps.Copy(c.scope, f.globals)
	for _, fn := range []*starlark.Function{f.moves, f.flips, f.start} {
		if fn != nil {
			c.value(fn)
		}
	}
	return slices.Sorted(maps.Keys(c.found)), ctx.Err()
}

func (c *collector) value(v starlark.Value) {
	switch v.(type) {
	case *starlark.Function, *starlark.List, *starlark.Dict:
		if c.seen[v] {
			return
		}
		c.seen[v] = true
	}
	switch v := v.(type) {
	case starlark.Int:
		n, fits := v.Int64()
		if !fits || n == math.MinInt64 {
			n = math.MaxInt64
		}
		c.found[max(n, -n)] = true
	case starlark.Float:
		if n, err := starlark.NumberToInt(v); err == nil {
			c.value(n)
		}
	case *starlark.Function:
		c.function(v)
	case *starlark.Dict:
		for _, entry := range v.Items() {
			c.value(entry)
		}
	case *builtin.Split:
		c.value(v.Parts)
	case starlark.Tuple, *starlark.List, *starlark.Set:
		for item := range starlark.Elements(v.(starlark.Iterable)) {
			c.value(item)
		}
	case starlark.Indexable:
		if n := v.Len(); v.Type() == "range" && n > 0 {
			first := v.Index(0).(starlark.Int)
			c.value(starlark.Tuple{first, v.Index(min(1, n-1)).(starlark.Int).Sub(first), v.Index(n - 1)})
		}
	}
}

func (c *collector) function(fn *starlark.Function) {
	for i := range fn.NumFreeVars() {
		_, v := fn.FreeVar(i)
		c.value(v)
	}
	for i := range fn.NumParams() {
		c.value(fn.ParamDefault(i))
	}
	definition := builtin.Definition(c.tree, fn)
	if definition == nil {
		return
	}
	// To evaluate an expression is to resolve it anew, so all are picked out first.
	var closed []syntax.Expr
	for _, stmt := range definition.Body {
		syntax.Walk(stmt, func(node syntax.Node) bool {
			switch node.(type) {
			case *syntax.Ident, *syntax.Literal, *syntax.CallExpr, *syntax.BinaryExpr, *syntax.Comprehension:
				if isClosed(node) {
					closed = append(closed, node.(syntax.Expr))
				}
			}
			return true
		})
	}
	for _, e := range closed {
		c.meter.Reset(c.ctx)
		if v, err := dialect.Eval(c.meter, e, c.scope); err == nil {
			c.value(v)
		}
	}
}

// isClosed reports whether node is an expression that needs no local variable, such as pow(10, 6).
func isClosed(node syntax.Node) bool {
	if keyword, ok := node.(*syntax.BinaryExpr); ok && keyword.Op == syntax.EQ {
		return false
	}
	if id, ok := node.(*syntax.Ident); ok {
		binding, ok := id.Binding.(*resolve.Binding)
		return ok && binding.Scope >= resolve.Global
	}
	inside := map[*syntax.Ident]bool{}
	var needed []*syntax.Ident // where the local variables are first bound
	syntax.Walk(node, func(node syntax.Node) bool {
		if id, ok := node.(*syntax.Ident); ok {
			inside[id] = true
			if binding, ok := id.Binding.(*resolve.Binding); ok && binding.Scope < resolve.Global {
				needed = append(needed, binding.First)
			}
		}
		return true
	})
	return !slices.ContainsFunc(needed, func(first *syntax.Ident) bool { return !inside[first] })
}

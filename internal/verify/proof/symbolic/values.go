package symbolic

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
)

// A value is one of the types below, a *sequence or a span, or one of those of piles.go, blocks.go or loose.go.
type value any

type (
	number   struct{ *logic.Term }
	truth    struct{ *logic.Term }
	constant struct{ starlark.Value } // None, a string, a float or an ending
	native   string                   // a built-in function
	unset    struct{}                 // in a variable that has no value, or none that is known

	either struct {
		test    term
		yes, no value
	}
	dict    struct{ keys, values []value }
	closure struct {
		*resolve.Function
		defaults map[string]value
		outer    *frame
	}
	method struct {
		of   value
		name string
	}
)

var none = constant{starlark.None}

// lift returns the value of something that the top level made, which nothing can change any more.
func (r *reader) lift(v starlark.Value, depth int) value {
	const unitsPerItem, mostDepth = 40, 8
	r.Spend(unitsPerItem)
	if depth > mostDepth {
		return refuse("a value is nested too deep")
	}
	switch v := v.(type) {
	case starlark.Int:
		return number{r.Big(v.BigInt())}
	case starlark.Bool:
		return truth{r.Bool(bool(v))}
	case starlark.NoneType, starlark.String, starlark.Float, builtin.Ending:
		return constant{v}
	case *starlark.Builtin:
		if v.Receiver() == nil {
			return native(v.Name())
		}
	case *starlark.Function:
		if r.definitions[v] == nil {
			r.definitions[v] = builtin.Definition(r.file.Tree, v)
		}
		if definition := r.definitions[v]; definition != nil && v.NumFreeVars() == 0 {
			f := &closure{Function: definition, defaults: map[string]value{}}
			for i := range v.NumParams() {
				if name, _ := v.Param(i); v.ParamDefault(i) != nil {
					f.defaults[name] = r.lift(v.ParamDefault(i), depth+1)
				}
			}
			return f
		}
	case *starlark.Dict:
		d := &dict{}
		for key, item := range v.Entries() {
			d.keys, d.values = append(d.keys, r.lift(key, depth+1)), append(d.values, r.lift(item, depth+1))
		}
		return d
	case starlark.Iterable:
		if kind, ok := map[string]kind{"tuple": tuple, "list": list, "set": set, "range": numbers}[v.Type()]; ok {
			var values []value
			for item := range starlark.Elements(v) {
				values = append(values, r.lift(item, depth+1))
			}
			s := r.sequenceOf(kind, values...)
			s.locks++
			return s
		}
	}
	return refuse("a %s is not understood", v.Type())
}

// merge returns a where a test holds, and b elsewhere. Lists stay apart, since they can change.
func (r *reader) merge(test term, a, b value) value {
	if a == b {
		return a
	}
	switch a := a.(type) {
	case number:
		if b, ok := b.(number); ok {
			return number{r.If(test, a.Term, b.Term)}
		}
	case truth:
		if b, ok := b.(truth); ok {
			return truth{r.Either(test, a.Term, b.Term)}
		}
	}
	return either{test, a, b}
}

// narrow returns what a variable's value is on this path.
func (r *reader) narrow(v value) value {
	const unitsPerValue = 10
	e, ok := v.(either)
	r.Spend(unitsPerValue)
	switch {
	case v == unset{} && r.isLoose():
		return unknown{}
	case v == nil || v == unset{}:
		return refuse("a variable has no value, or is carried round a loop")
	case !ok:
		return v
	case r.holds(e.test):
		return r.narrow(e.yes)
	case r.holds(r.Not(e.test)):
		return r.narrow(e.no)
	}
	return r.fork(e.test, func() value { return r.narrow(e.yes) }, func() value { return r.narrow(e.no) })
}

func (r *reader) number(v value) term {
	return r.with(v, func(v value) value {
		if _, ok := v.(number); !ok {
			return refuse("an integer is wanted")
		}
		return v
	}).(number).Term
}

// textOf returns a string that is a constant.
func textOf(v value) (string, bool) {
	c, _ := v.(constant)
	text, ok := c.Value.(starlark.String)
	return string(text), ok
}

// small returns a constant that may be a count or an index.
func (r *reader) small(v value) int {
	const most = 1 << 20
	if t := r.number(v); t.IsConst() && t.Within(-most, most) {
		return int(t.Const.Int64())
	}
	refuse("a small constant is wanted")
	return 0
}

// test returns where a value counts as true.
func (r *reader) test(v value) term {
	return r.with(v, func(v value) value {
		switch v := v.(type) {
		case truth:
			return v
		case number:
			return truth{r.Not(r.Eq(v.Term, r.False))}
		case constant:
			return truth{r.Bool(bool(v.Truth()))}
		case unknown:
			return truth{r.anyTruth()}
		case *piles, pileCount:
			return truth{r.True}
		case *sequence:
			if v.kind == split {
				return truth{r.True}
			}
		}
		return truth{r.some(v, func(value) term { return r.True })}
	}).(truth).Term
}

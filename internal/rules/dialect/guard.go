package dialect

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
)

// Starlark has no hooks on its operators, so those that compare, or can make something huge in one step, are
// rewritten into calls of guards:
//
//	a == b  →  «==»(a, b)        xs[i:]  →  «weigh»(xs[i:])        xs.extend(ys)  →  «method»(xs.extend)(ys)
//
// No file can spell or hide such a name.
const weighName, methodName = "«weigh»", "«method»"

func guardName(op syntax.Token) string { return "«" + op.String() + "»" }

type guard func(m *builtin.Meter, op syntax.Token, x, y starlark.Value) (starlark.Value, error)

var guardedOperators = map[syntax.Token]guard{
	syntax.EQL: equality, syntax.NEQ: equality, syntax.IN: membership, syntax.NOT_IN: membership,
	syntax.LT: compare, syntax.LE: compare, syntax.GT: compare, syntax.GE: compare,
	syntax.PLUS: join, syntax.PIPE: combine, syntax.AMP: combine, syntax.STAR: multiply, syntax.LTLT: shiftLeft,
}

// guards returns the guards, and metered forms of Starlark's own functions that loop over their arguments.
func guards() starlark.StringDict {
	names := starlark.StringDict{
		weighName: native(weighName, func(m *builtin.Meter, args starlark.Tuple) (starlark.Value, error) {
			return args[0], weigh(m, args...)
		}),
		methodName: native(methodName, func(_ *builtin.Meter, args starlark.Tuple) (starlark.Value, error) {
			return meteredMethod(args[0].(*starlark.Builtin)), nil
		}),
	}
	maps.Copy(names, setGuards())
	for op, guard := range guardedOperators {
		names[guardName(op)] = native(op.String(), func(m *builtin.Meter, args starlark.Tuple) (starlark.Value, error) {
			return guard(m, op, args[0], args[1])
		})
	}
	for name := range strings.FieldsSeq("all any bytes dict enumerate list max min reversed set sorted tuple zip") {
		names[name] = metered(starlark.Universe[name].(*starlark.Builtin), weigh)
	}
	for name := range strings.FieldsSeq("fail print repr str") {
		names[name] = metered(starlark.Universe[name].(*starlark.Builtin), weighText)
	}
	names["range"] = metered(starlark.Universe["range"].(*starlark.Builtin), refuseLongRange)
	return names
}

// refuseLongRange makes it a limit, and no mistake, that a brute force meets range(1 << n) on a large input.
func refuseLongRange(m *builtin.Meter, bounds ...starlark.Value) error {
	for _, bound := range bounds {
		if n, isInt := bound.(starlark.Int); isInt && bitLength(n) > 0 {
			m.Stop(&game.LimitError{What: "a range passes the limit of 64 bits"})
		}
	}
	return m.Err()
}

func native(name string, body func(*builtin.Meter, starlark.Tuple) (starlark.Value, error)) starlark.Value {
	return starlark.NewBuiltin(name, func(
		thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple,
	) (starlark.Value, error) {
		return body(builtin.MeterOf(thread), args)
	})
}

// metered returns fn, made to charge for its arguments first.
func metered(fn *starlark.Builtin, charge func(*builtin.Meter, ...starlark.Value) error) starlark.Value {
	return starlark.NewBuiltin(fn.Name(), func(
		thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
	) (starlark.Value, error) {
		if err := charge(builtin.MeterOf(thread), args...); err != nil {
			return nil, err
		}
		result, err := fn.CallInternal(thread, args, kwargs)
		if err == nil && fn.Receiver() == nil {
			err = checkKeys(result)
		}
		return result, err
	})
}

// copyingMethods take in all the items of their arguments.
var copyingMethods = strings.Fields(
	"extend update union difference intersection symmetric_difference issubset issuperset join replace format")

func meteredMethod(method *starlark.Builtin) starlark.Value {
	text, isText := method.Receiver().(starlark.String)
	switch {
	case isKeyed(method.Receiver()):
		return keyedMethod(method)
	case !slices.Contains(copyingMethods, method.Name()):
		return method
	case !isText:
		return metered(method, weigh)
	}
	// At worst, every byte of the string meets every byte of an argument.
	return metered(method, func(m *builtin.Meter, args ...starlark.Value) error {
		for _, arg := range args {
			if err := m.Charge(len(text) * min(starlark.Len(arg)+1, math.MaxInt32)); err != nil {
				return err
			}
		}
		return weighText(m, args...)
	})
}

// weigh charges for a pass over the items of each value, or over the words of a large integer.
func weigh(m *builtin.Meter, values ...starlark.Value) error {
	const bitsInAStep = 1 << 10
	for _, v := range values {
		size := max(starlark.Len(v), 0)
		if n, ok := v.(starlark.Int); ok {
			size = bitLength(n) / bitsInAStep
		}
		if err := m.Charge(size); err != nil {
			return err
		}
	}
	return nil
}

// weighText charges for writing values out, which visits a shared item each time that it appears.
func weighText(m *builtin.Meter, values ...starlark.Value) error {
	for pending := slices.Clone(values); len(pending) > 0; {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if err := weigh(m, v); err != nil {
			return err
		}
		switch v.(type) {
		case starlark.Tuple, *starlark.List:
			pending = slices.AppendSeq(pending, starlark.Elements(v.(starlark.Iterable)))
		}
	}
	return nil
}

func equality(m *builtin.Meter, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if builtin.MixesBoolWithInt(x, y) {
		return nil, builtin.ErrBoolWithInt
	}
	return compare(m, op, x, y)
}

func compare(_ *builtin.Meter, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	result, err := starlark.Compare(op, x, y)
	return starlark.Bool(result), err
}

func membership(m *builtin.Meter, op syntax.Token, x, xs starlark.Value) (starlark.Value, error) {
	switch xs := xs.(type) {
	case starlark.Tuple, *starlark.List:
		const comparisonsInAStep = 8
		if err := m.Spend(float64(starlark.Len(xs) / comparisonsInAStep)); err != nil {
			return nil, err
		}
	}
	if err := checkKey(x, xs); err != nil {
		return nil, err
	}
	return starlark.Binary(op, x, xs)
}

func join(m *builtin.Meter, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if err := weigh(m, x, y); err != nil {
		return nil, err
	}
	return starlark.Binary(op, x, y)
}

func multiply(m *builtin.Meter, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if _, ok := y.(starlark.Int); !ok {
		x, y = y, x
		if _, ok := y.(starlark.Int); !ok {
			return starlark.Binary(op, y, x)
		}
	}
	var err error
	if n, ok := x.(starlark.Int); ok {
		if bits := bitLength(n) + bitLength(y.(starlark.Int)); bits > 0 {
			err = m.Spend(builtin.ProductSteps(float64(bits)))
		}
	} else if length := starlark.Len(x); length > 0 {
		err = m.Charge(int(min(max(float64(y.(starlark.Int).Float()), 0)*float64(length), math.MaxInt64/2)))
	}
	if err != nil {
		return nil, err
	}
	return starlark.Binary(op, x, y)
}

// bitLength returns the size of n, or 0 where it is too small to count.
func bitLength(n starlark.Int) int {
	if _, small := n.Int64(); small {
		return 0
	}
	return n.BigInt().BitLen()
}

// shiftLeft lifts Starlark's limit of 511 places, since integers are exact at any size.
func shiftLeft(m *builtin.Meter, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	n, isInt := x.(starlark.Int)
	places, hasPlaces := y.(starlark.Int)
	if !isInt || !hasPlaces {
		return starlark.Binary(op, x, y)
	}
	if places.Sign() < 0 {
		return nil, fmt.Errorf("negative shift count: %v", places)
	}
	count := min(float64(places.Float()), math.MaxInt64/2)
	if err := m.Charge(int(count) / 64); err != nil {
		return nil, err
	}
	return n.Lsh(uint(count)), nil
}

// Operate applies an operator of two arguments as a file does.
func Operate(m *builtin.Meter, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if guard := guardedOperators[op]; guard != nil {
		return guard(m, op, x, y)
	}
	return starlark.Binary(op, x, y)
}

package dialect

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/builtin"
)

// These guards mend two silent surprises of sets and dicts. The interpreter makes a new set for s |= t, where the
// language changes s. And True is another key than 1, which Python takes for the same.
//
//	s |= t  →  s |= «in place»(t)        d[k] = v  →  «store»(d)[k] = v        {k: v}  →  «keys»({k: v})
const inPlaceName, storeName, keysName = "«in place»", "«store»", "«keys»"

// keyedMethods of a set or a dict take a key first.
var keyedMethods = strings.Fields("add discard get pop remove setdefault")

func setGuards() starlark.StringDict {
	return starlark.StringDict{
		inPlaceName: native(inPlaceName, func(m *builtin.Meter, args starlark.Tuple) (starlark.Value, error) {
			if set, ok := args[0].(*starlark.Set); ok {
				return inPlace{set}, weigh(m, set)
			}
			return args[0], weigh(m, args[0])
		}),
		storeName: native(storeName, func(_ *builtin.Meter, args starlark.Tuple) (starlark.Value, error) {
			if dict, ok := args[0].(*starlark.Dict); ok {
				return store{dict}, nil
			}
			return args[0], nil
		}),
		keysName: native(keysName, func(_ *builtin.Meter, args starlark.Tuple) (starlark.Value, error) {
			return args[0], checkKeys(args[0])
		}),
	}
}

// An inPlace is the right side of |=, &=, -= or ^=, and changes the set on the left.
type inPlace struct{ set *starlark.Set }

func (p inPlace) String() string        { return p.set.String() }
func (p inPlace) Type() string          { return p.set.Type() }
func (p inPlace) Freeze()               {}
func (p inPlace) Truth() starlark.Bool  { return p.set.Truth() }
func (p inPlace) Hash() (uint32, error) { return p.set.Hash() }

// Binary implements starlark.HasBinary.
func (p inPlace) Binary(op syntax.Token, left starlark.Value, _ starlark.Side) (starlark.Value, error) {
	target, ok := left.(*starlark.Set)
	if !ok {
		return nil, nil
	}
	if err := checkKey(firstItem(p.set), target); err != nil {
		return nil, err
	}
	walked := p.set
	if op == syntax.AMP {
		walked = target
	}
	for _, item := range slices.Collect(walked.Elements()) {
		had, _ := target.Has(item) // the items of a set can be hashed
		given, _ := p.set.Has(item)
		var err error
		switch {
		case op == syntax.PIPE, op == syntax.CIRCUMFLEX && !had:
			err = target.Insert(item)
		case op != syntax.AMP || !given:
			_, err = target.Delete(item)
		}
		if err != nil {
			return nil, err
		}
	}
	return target, nil
}

// A store is a dict that is being assigned to.
type store struct{ *starlark.Dict }

// SetKey implements starlark.HasSetKey.
func (s store) SetKey(key, value starlark.Value) error {
	if err := checkKey(key, s.Dict); err != nil {
		return err
	}
	return s.Dict.SetKey(key, value)
}

// firstItem returns the first item of a collection, or nil.
func firstItem(collection starlark.Value) starlark.Value {
	if items, ok := collection.(starlark.Iterable); ok {
		for first := range starlark.Elements(items) {
			return first
		}
	}
	return nil
}

// checkKey refuses to seek a boolean among integers, or the reverse. The first item speaks for them all.
func checkKey(key, collection starlark.Value) error {
	if first := firstItem(collection); first != nil && builtin.MixesBoolWithInt(key, first) {
		return builtin.ErrBoolWithInt
	}
	return nil
}

func isKeyed(v starlark.Value) bool {
	switch v.(type) {
	case *starlark.Set, *starlark.Dict:
		return true
	}
	return false
}

// checkKeys refuses a set or a dict that has both booleans and integers for keys.
func checkKeys(v starlark.Value) error {
	if !isKeyed(v) {
		return nil
	}
	first := firstItem(v)
	for key := range starlark.Elements(v.(starlark.Iterable)) {
		if builtin.MixesBoolWithInt(key, first) {
			return builtin.ErrBoolWithInt
		}
	}
	return nil
}

// keyedMethod returns a method of a set or a dict, made to check the keys that it is given.
func keyedMethod(method *starlark.Builtin) starlark.Value {
	return metered(method, func(m *builtin.Meter, args ...starlark.Value) error {
		if len(args) > 0 && slices.Contains(keyedMethods, method.Name()) {
			return checkKey(args[0], method.Receiver())
		}
		for _, arg := range args {
			if err := checkKey(firstItem(arg), method.Receiver()); err != nil {
				return err
			}
		}
		return weigh(m, args...)
	})
}

// combine guards the operators that sets share with integers or lists.
func combine(m *builtin.Meter, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if isKeyed(x) && isKeyed(y) {
		if err := checkKey(firstItem(y), x); err != nil {
			return nil, err
		}
	}
	return join(m, op, x, y)
}

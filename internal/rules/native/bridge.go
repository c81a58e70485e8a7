package native

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// interpretedOps are the built-ins and the methods for the operations that the library has only in part, or not at all.
var interpretedOps = func() map[string]string {
	ops := map[string]string{
		"str": "str", "type_name": "type", "to_int": "int", "in_base": "in_base",
		"neighbours": "neighbours", "connected": "connected",
		"index_of": ".index", "replace_all": ".replace", "split_at": ".split",
	}
	for method := range setOf("find rfind rindex strip lstrip rstrip upper lower capitalize removeprefix removesuffix " +
		"isdigit isalpha isalnum isupper islower") {
		ops[method] = "." + method
	}
	return ops
}()

func must[T any](v T, err error) T {
	if err != nil {
		panic(gaveUp{})
	}
	return v
}

func giveUpUnless(ok bool) {
	if !ok {
		panic(gaveUp{})
	}
}

// interpret calls one of the interpretedOps on the tuple at an address, and returns the address of the result.
func (t *thread) interpret(name string, params *shape, place address, result *shape) int64 {
	arguments := t.exported(params, span[int64](place, params.words)).(starlark.Tuple)
	if name != "str" && name != "type" {
		arguments = each(arguments, unviewed)
	}
	if name == "in_base" {
		digits := arguments[0].(starlark.Int).BigInt().Text(must(starlark.AsInt32(arguments[1])))
		return t.boxed(result, starlark.String(digits))
	}
	return t.boxed(result, t.call(name, arguments))
}

func (t *thread) call(name string, arguments starlark.Tuple) starlark.Value {
	giveUpUnless(!slices.ContainsFunc(arguments, hasView))
	fn := t.names[name]
	if method, ok := strings.CutPrefix(name, "."); ok {
		receiver, ok := arguments[0].(starlark.HasAttrs)
		giveUpUnless(ok)
		fn, arguments = must(receiver.Attr(method)), arguments[1:]
	} else if fn == nil {
		fn = starlark.Universe[name]
	}
	giveUpUnless(fn != nil)
	before := t.meter.Used()
	result := must(starlark.Call(t.meter.Thread, fn, arguments, nil))
	*t.Fuel() -= ticksPerUnit * (builtin.UnitsPerStep + t.meter.Used() - before)
	return result
}

// print prints the tuple at an address, with the items of those that are spread.
func (t *thread) print(params *shape, spread []bool, place address) int64 {
	var arguments starlark.Tuple
	for i, v := range t.exported(params, span[int64](place, params.words)).(starlark.Tuple) {
		if spread[i] {
			arguments = slices.AppendSeq(arguments, starlark.Elements(unviewed(v).(starlark.Iterable)))
		} else {
			arguments = append(arguments, v)
		}
	}
	t.call("print", arguments)
	return 0
}

// read returns the address of the next field of the case.
func (t *thread) read(s *shape) int64 {
	v := t.unread[0]
	t.unread = t.unread[1:]
	return t.boxed(s, v)
}

// A view has the items of a range or the like, and is not shown as one.
type view struct{ starlark.Tuple }

func unviewed(v starlark.Value) starlark.Value {
	if v, ok := v.(view); ok {
		return v.Tuple
	}
	return v
}

func hasView(v starlark.Value) bool {
	switch v := v.(type) {
	case view:
		return true
	case *starlark.Dict:
		return slices.ContainsFunc(v.Items(), func(entry starlark.Tuple) bool { return hasView(entry[1]) })
	case starlark.Tuple:
		return slices.ContainsFunc(v, hasView)
	case *starlark.List:
		return slices.ContainsFunc(slices.Collect(v.Elements()), hasView)
	}
	return false
}

// exported returns a value as the interpreter has it.
func (t *thread) exported(s *shape, words []int64) starlark.Value {
	*t.Fuel() -= ticksPerUnit
	switch s.kind {
	case typed.Int:
		return starlark.MakeInt64(words[0])
	case typed.Bool:
		return starlark.Bool(words[0] != 0)
	case typed.Ending:
		return builtin.Ending(words[0])
	case typed.Str:
		return starlark.String(span[byte](address(words[0]), words[1]))
	case typed.Tuple:
		items := make(starlark.Tuple, len(s.parts))
		for i, part := range s.parts {
			items[i], words = t.exported(part, words), words[part.words:]
		}
		return items
	case typed.List, typed.Set, typed.Dict:
		return t.exportedItems(s, at[list](address(words[0])))
	case typed.Any:
		if kind := typed.Kind(words[0]); kind == typed.Str {
			return t.exported(strShape, span[int64](address(words[1]), strShape.words))
		} else if kind != typed.Unknown {
			return t.exported(&shape{kind: kind, parts: []*shape{anyShape}}, words[1:])
		}
		return starlark.None
	}
	panic(gaveUp{})
}

func (t *thread) exportedItems(s *shape, head *list) starlark.Value {
	t.nesting++
	defer func() { t.nesting-- }()
	giveUpUnless(t.nesting < builtin.MaxNesting) // a list may hold itself
	item, items := s.item(), make(starlark.Tuple, 0, head.count)
	words := span[int64](head.data, int(head.count)*item.words)
	for ; len(words) > 0; words = words[item.words:] {
		if s.is(typed.List) || words[0] >= 0 { // an entry that is gone has no hash
			items = append(items, t.exported(item, words))
		}
	}
	if s.is(typed.List) {
		return [...]starlark.Value{listForm: starlark.NewList(items), tupleForm: items, viewForm: view{items}}[head.flags&formBits]
	}
	entries := each(items, func(entry starlark.Value) starlark.Value {
		if s.is(typed.Set) {
			return entry.(starlark.Tuple)[1]
		}
		return entry.(starlark.Tuple)[1:]
	})
	return t.call(map[bool]string{true: "set", false: "dict"}[s.is(typed.Set)], starlark.Tuple{starlark.Tuple(entries)})
}

// boxed lays a value of the interpreter in the arena.
func (t *thread) boxed(s *shape, v starlark.Value) int64 {
	place := t.allocate(8 * int64(s.words))
	t.lay(s, v, span[int64](place, s.words))
	return int64(place)
}

func (t *thread) lay(s *shape, v starlark.Value, words []int64) {
	*t.Fuel() -= ticksPerUnit
	if s.is(typed.Any) {
		t.layAny(v, words)
		return
	}
	switch v := v.(type) {
	case starlark.Int:
		n, fits := v.Int64()
		giveUpUnless(fits && s.is(typed.Int))
		words[0] = n
	case starlark.Bool:
		giveUpUnless(s.is(typed.Bool))
		words[0] = oneIf(bool(v))
	case starlark.String:
		giveUpUnless(s.is(typed.Str))
		start := t.allocate(int64(len(v)))
		words[0], words[1] = int64(start), int64(copy(span[byte](start, len(v)), v))
	case starlark.Tuple:
		if s.is(typed.Tuple) {
			giveUpUnless(len(v) == len(s.parts))
			for i, part := range s.parts {
				t.lay(part, v[i], words)
				words = words[part.words:]
			}
			return
		}
		words[0] = t.layItems(s, v, tupleForm)
	case *starlark.List:
		words[0] = t.layItems(s, v, listForm)
	case *builtin.Blocks:
		t.lay(s, v.List(), words)
		giveUpUnless(t.meter.Err() == nil)
	default:
		panic(gaveUp{})
	}
}

func (t *thread) layAny(v starlark.Value, words []int64) {
	s := map[string]*shape{"int": intShape, "bool": boolShape, "string": strShape}[v.Type()]
	switch {
	case v == starlark.None:
		words[0], words[1] = 0, 0
	case s == strShape:
		words[0], words[1] = int64(s.kind), t.boxed(s, v)
	default:
		if s == nil {
			s = newShape(typed.List, anyShape)
		}
		words[0] = int64(s.kind)
		t.lay(s, v, words[1:])
	}
}

func (t *thread) layItems(s *shape, items starlark.Indexable, form int64) int64 {
	giveUpUnless(s.is(typed.List))
	item := s.item()
	made := t.newList(item.words, items.Len(), form)
	words := span[int64](at[list](made).data, items.Len()*item.words)
	for i := range items.Len() {
		t.lay(item, items.Index(i), words[i*item.words:])
	}
	return int64(made)
}

func (t *thread) newList(words, items int, form int64) address {
	made := t.allocate(bytesOf[list]() + 8*int64(words*items))
	*at[list](made) = list{data: made + address(bytesOf[list]()), count: count(items), room: count(items), flags: form}
	return made
}

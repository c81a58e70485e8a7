package closure

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/dialect"
)

const (
	bridgeTicks = 100 // for a call of the interpreter
	copyTicks   = 4   // for a value that crosses
)

// operations holds the interpreter's function for each text that slow has been given.
var operations sync.Map

func operation(body string) starlark.Value {
	if fn, ok := operations.Load(body); ok {
		return fn.(starlark.Value)
	}
	file, err := dialect.Parse("", []byte("def operation(x, y = None, z = None, w = None): "+body), nil)
	if err != nil {
		panic(err)
	}
	program, err := file.Program()
	if err != nil {
		panic(err)
	}
	globals, err := program.Init(new(starlark.Thread), file.Names)
	if err != nil {
		panic(err)
	}
	globals.Freeze()
	operations.Store(body, globals["operation"])
	return globals["operation"]
}

// slow has the interpreter work out an expression of the operands x, y, z and w.
func (m *Machine) slow(expression string, operands ...value) value {
	b := bridge{Machine: m}
	return b.in(b.call(operation("return "+expression), operands, nil))
}

// slowChange has the interpreter run statements that may change x in place.
func (m *Machine) slowChange(statements string, operands ...value) value {
	b := bridge{Machine: m}
	result := b.call(operation(statements), operands, nil)
	if x := operands[0]; x.guard() != nil && m.mayChange(x.guard()) {
		b.fill(x, b.out(x))
	}
	return b.in(result)
}

// slowCall has the interpreter call one of its own functions.
func (m *Machine) slowCall(fn starlark.Value, args []value, named keywords) value {
	b := bridge{Machine: m}
	return b.in(b.call(fn, args, named))
}

func (m *Machine) toHost(v value) starlark.Value   { return (&bridge{Machine: m}).out(v) }
func (m *Machine) fromHost(v starlark.Value) value { return (&bridge{Machine: m}).in(v) }

// A bridge copies values to the interpreter and back. A container that returns is the same one that left.
type bridge struct {
	*Machine
	copies    map[value]starlark.Value
	originals map[starlark.Value]value
}

func (b *bridge) call(fn starlark.Value, args []value, named keywords) starlark.Value {
	var kwargs []starlark.Tuple
	for _, k := range named {
		kwargs = append(kwargs, starlark.Tuple{starlark.String(k.name), b.out(k.value)})
	}
	thread := b.host.Thread
	before := thread.Steps
	result, err := starlark.Call(thread, fn, b.outAll(args), kwargs)
	steps := min(thread.Steps-before, uint64(b.budget.Left())/builtin.UnitsPerStep+1, 1<<55)
	b.fuel -= bridgeTicks + int64(steps)*builtin.UnitsPerStep*ticksPerUnit
	switch limit, _ := errors.AsType[*game.LimitError](b.host.Err()); {
	case limit != nil && limit.Flag == "--steps":
		b.exhaust()
	case b.host.Err() != nil:
		b.fail(b.host.Err())
	case err != nil:
		b.fail(errors.New(err.Error())) // without the line within the operation
	}
	return result
}

func (b *bridge) pair(original value, copied starlark.Value) {
	if b.copies == nil {
		b.copies, b.originals = map[value]starlark.Value{}, map[starlark.Value]value{}
	}
	b.copies[original], b.originals[copied] = copied, original
}

func (b *bridge) outAll(items []value) starlark.Tuple {
	b.spend(copyTicks * len(items))
	copied := make(starlark.Tuple, len(items))
	for i, item := range items {
		copied[i] = b.out(item)
	}
	return copied
}

func (b *bridge) out(v value) starlark.Value {
	switch v.kind() {
	case kindInt:
		return starlark.MakeInt64(v.n)
	case kindBool:
		return starlark.Bool(v.truth())
	case kindNone:
		return starlark.None
	case kindEnding:
		return builtin.Ending(v.size())
	case kindBig:
		return starlark.MakeBigInt(v.big())
	case kindText:
		b.spend(v.size() >> 4)
		return starlark.String(strings.Clone(v.text()))
	case kindLetters:
		return b.call(operation("return x.elems()"), []value{v.as(kindText)}, nil)
	case kindTuple:
		return b.outAll(v.tuple())
	case kindSplit:
		return &builtin.Split{Parts: b.outAll(v.tuple())}
	case kindRange:
		return b.call(starlark.Universe["range"], v.tuple(), nil)
	case kindForeign:
		return v.foreign()
	case kindFunction, kindCached, kindBuiltin:
		return callback{b.Machine, v}
	}
	if copied, ok := b.copies[v]; ok {
		return copied
	}
	copied := b.outContainer(v)
	if g := v.guard(); g.frozen {
		copied.Freeze()
	} else if g.loops > 0 {
		copied.Iterate() // which locks it
	}
	return copied
}

// outContainer ignores the errors of a fresh container, whose keys all hash.
func (b *bridge) outContainer(v value) starlark.Iterable {
	b.spend(copyTicks * (8 + v.length()))
	switch v.kind() {
	case kindList:
		copied := starlark.NewList(make([]starlark.Value, 0, v.length()))
		b.pair(v, copied)
		for _, item := range v.list().items {
			_ = copied.Append(b.out(item))
		}
		return copied
	case kindSet:
		copied := new(starlark.Set)
		b.pair(v, copied)
		for e := range v.dict().all {
			b.spend(hashTicks)
			_ = copied.Insert(b.out(e.key))
		}
		return copied
	}
	copied := new(starlark.Dict)
	b.pair(v, copied)
	for e := range v.dict().all {
		b.spend(hashTicks)
		_ = copied.SetKey(b.out(e.key), b.out(e.value))
	}
	return copied
}

func (b *bridge) inAll(items starlark.Tuple) []value {
	b.spend(copyTicks / 2 * len(items))
	copied := b.newItems(len(items))
	for i, item := range items {
		copied[i] = b.in(item)
	}
	return copied
}

func (b *bridge) in(v starlark.Value) value {
	var container value
	switch v := v.(type) {
	case starlark.Int:
		if n, fits := v.Int64(); fits {
			return integer(n)
		}
		return fromBig(v.BigInt())
	case starlark.Bool:
		return boolean(bool(v))
	case starlark.NoneType:
		return none
	case builtin.Ending:
		return small(kindEnding, int(v))
	case starlark.String:
		return text(string(v))
	case starlark.Tuple:
		return tuple(b.inAll(v))
	case *builtin.Split:
		return tuple(b.inAll(v.Parts)).as(kindSplit)
	case *starlark.Function:
		return b.adopt(v)
	case callback:
		return v.fn
	case *starlark.List:
		container = b.newList(nil)
	case *starlark.Set:
		container = b.newDict(kindSet)
	case *starlark.Dict:
		container = b.newDict(kindDict)
	default:
		return boxed(kindForeign, new(v))
	}
	if original, ok := b.originals[v]; ok {
		return original
	}
	if len(b.originals) > 0 || holdsContainer(v) {
		b.pair(container, v)
	}
	b.fill(container, v)
	return container
}

// holdsContainer reports whether a container may hold itself.
func holdsContainer(v starlark.Value) bool {
	for item := range starlark.Elements(v.(starlark.Iterable)) {
		if _, isInt := item.(starlark.Int); !isInt {
			return true
		}
	}
	return v.Type() == "dict"
}

// fill gives a container the contents of the interpreter's.
func (b *bridge) fill(container value, from starlark.Value) {
	switch from := from.(type) {
	case *starlark.List:
		items := b.newItems(from.Len())
		for i := range items {
			items[i] = b.in(from.Index(i))
		}
		container.list().items = items
	case *starlark.Set:
		container.dict().clear()
		for item := range from.Elements() {
			b.put(container.dict(), b.in(item), none)
		}
	case *starlark.Dict:
		container.dict().clear()
		for key, item := range from.Entries() {
			b.put(container.dict(), b.in(key), b.in(item))
		}
	}
}

// A callback shows a compiled function to the interpreter.
type callback struct {
	m  *Machine
	fn value
}

func (c callback) Name() string {
	switch c.fn.kind() {
	case kindCached:
		return callback{c.m, c.fn.cached().fn}.Name()
	case kindBuiltin:
		return c.fn.builtin().name
	}
	return c.fn.function().Name
}

func (c callback) String() string {
	if c.fn.is(kindBuiltin) {
		return fmt.Sprintf("<built-in function %s>", c.Name())
	}
	return fmt.Sprintf("<function %s>", c.Name())
}

func (c callback) Type() string {
	if c.fn.is(kindBuiltin) {
		return "builtin_function_or_method"
	}
	return "function"
}

func (callback) Freeze()               {}
func (callback) Truth() starlark.Bool  { return true }
func (callback) Hash() (uint32, error) { return 0, nil }

// CallInternal serves the key of a sort, which is the only use that the interpreter's built-ins have for a function.
func (c callback) CallInternal(_ *starlark.Thread, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	return c.m.toHost(c.m.call(c.fn, c.m.fromHost(args).tuple(), nil)), nil
}

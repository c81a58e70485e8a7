package native

import (
	"math"
	"reflect"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/ir"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// How far a loop goes.
const (
	mayStop = iota
	toTheEnd
	shared // among threads
)

func ending(e game.Ending) value { return endingShape.of(ir.Int(int(e))) }

// constants are the names that the library need not define. The first of them are those of a file too.
var constants = map[string]value{
	"True": truth(ir.Int(1)), "False": truth(ir.Int(0)), "None": anyShape.zero(),
	"PLAY": ending(game.PlayOn), "WIN": ending(game.EndWin), "LOSE": ending(game.EndLose), "DRAW": ending(game.EndDraw),

	"omitted": nothing, "machine": number(0),
	"VOID": number(typed.Void), "INT": number(typed.Int), "BOOL": number(typed.Bool), "STR": number(typed.Str),
	"ENDING": number(typed.Ending), "TUPLE": number(typed.Tuple), "LIST": number(typed.List), "DICT": number(typed.Dict),
	"SPLIT": number(typed.Split), "FUNCTION": number(typed.Function), "ANY": number(typed.Any),
	"LIST_FORM": number(listForm), "TUPLE_FORM": number(tupleForm), "VIEW_FORM": number(viewForm),
	"FORM": number(formBits), "FROZEN": number(frozen), "LOCKED": number(locked),
	"LIST_BYTES": number(bytesOf[list]()), "DICT_BYTES": number(bytesOf[dict]()),
	"SIEVE_SIZE": number(builtin.SieveSize), "FIRST_OPEN": number(firstOpen), "MAY_STOP": number(mayStop), "SHARED": number(shared),
	"SMALL_CELLS": number(int(smallCells)),
}

func known(b bool) value { return truth(ir.Bool(b)) }

func isList(s *shape) bool { return s.is(typed.List, typed.Any) }

func binary(op ir.Op) func([]value) value {
	return func(a []value) value { return integer(ir.Binary(op, a[0].word(), a[1].word())) }
}

func unary(op ir.Op) func([]value) value {
	return func(a []value) value { return integer(ir.Unary(op, a[0].word())) }
}

// wrapped is arithmetic modulo 2^64.
func wrapped(op ir.Op) func([]value) value {
	return func(a []value) value {
		if exact := ir.Checked(op, a[0].word(), a[1].word(), 1); exact.Fault == 0 {
			return integer(exact)
		}
		return integer(wrapping(op, a[0].word(), a[1].word()))
	}
}

// intrinsics write no statement. Most take an example of a shape, and do not look at its words.
var intrinsics = map[string]func(a []value) value{
	"subroutine":  func([]value) value { return nothing },
	"rare":        func(a []value) value { return a[0] },
	"is_constant": func(a []value) value { return known(a[0].word().Op == ir.Const) },

	"kind":        func(a []value) value { return number(a[0].kind) },
	"size":        func(a []value) value { return number(a[0].shape.words) },
	"points":      func(a []value) value { return known(a[0].points()) },
	"holds_lists": func(a []value) value { return known(a[0].has(isList)) },
	"alike":       func(a []value) value { return known(a[0].name == a[1].name) },
	"item":        func(a []value) value { return a[0].item().zero() },
	"set_of":      func(a []value) value { return newShape(typed.Set, a[0].shape).zero() },
	"dict_of":     func(a []value) value { return newShape(typed.Dict, a[0].shape, a[1].shape).zero() },

	"like":    func(a []value) value { return a[0].of(tuple(a[1:]...).words...) },
	"word":    func(a []value) value { return integer(a[0].words[a[1].word().Value]) },
	"words":   func(a []value) value { return tuple(each(a[0].words, integer)...) },
	"list_at": func(a []value) value { return newShape(typed.List, a[0].shape).of(a[1].word()) },
	"array":   func(a []value) value { return newShape(arrayKind, a[0].shape).of(a[1].word()) },
	"bytes":   func(a []value) value { return narrowArray(1).of(a[0].word()) },
	"int32s":  func(a []value) value { return narrowArray(4).of(a[0].word()) },
	"int64s":  func(a []value) value { return narrowArray(8).of(a[0].word()) },
	"fields": func(a []value) value {
		places := make([]value, len(a[0].parts))
		for i := range places {
			places[i] = number(i)
		}
		return tuple(places...)
	},
	"every": func(a []value) value {
		all := ir.Int(1)
		for _, word := range a[0].words {
			all = all.And(word)
		}
		return truth(all)
	},

	"least": binary(ir.Min), "most": binary(ir.Max), "below": binary(ir.Below),
	"ones": unary(ir.Ones), "zeros": unary(ir.Zeros), "rough_root": unary(ir.Sqrt),
	"wrapping_sum": wrapped(ir.Add), "wrapping_difference": wrapped(ir.Sub), "wrapping_product": wrapped(ir.Mul),
	"bit":          func(a []value) value { return integer(wrapping(ir.Shl, ir.Int(1), a[0].word())) },
	"high_product": func(a []value) value { return integer(wrapping(ir.High, a[0].word(), a[1].word())) },
	"on_the_way":   func(a []value) value { return itemOfRange(a[1].word(), a[2].word(), a[3].word()).on(a[0].word()) },
	"natural": func(a []value) value {
		return integer(a[0].word().Within(0, math.MaxInt64>>(63-a[1].word().Value)))
	},

	"odd_composites": func([]value) value { return narrowArray(1).of(ir.Int(int64(addressOf(builtin.OddComposites())))) },
	"bits_of":        func(a []value) value { return narrowArray(8).of(displaced(a[0].word(), arenaFields["bits"].Offset)) },

	"cell_bytes": func(a []value) value { return number(a[0].table.cellBytes) },
	"key_offset": func(a []value) value { return number(a[0].table.keyOffset()) },
	"fits_box":   func(a []value) value { return known(a[0].fitsBox()) },
	"cells":      func(a []value) value { return narrowArray(a[0].table.cellBytes).of(a[1].word()) },
	"numbers":    func(a []value) value { return known(a[0].table.numbers) },
	"litters":    func(a []value) value { return known(a[0].table.litters) },
	"repeats":    func(a []value) value { return known(a[0].table.repeats) },
	"state_of":   func(a []value) value { return a[0].table.key.zero() },
	"result_of":  func(a []value) value { return a[0].table.result.zero() },
}

func (x *expansion) intrinsic(name string, args []value) (value, bool) {
	switch {
	case intrinsics[name] != nil:
		return intrinsics[name](args), true
	case name == "len" && args[0].is(typed.Tuple):
		return number(len(args[0].parts)), true
	case name == "unordered":
		return known(x.unordered && isIntSet(args[0].shape)), true
	case name == "may_be_misere":
		return known(x.outline.Defines("misere")), true
	case name == "invoke":
		return x.invoke(args[0].table, args[1]), true
	case name == "freeze":
		x.freeze(args[0], args[1])
	case name == "check":
		x.check(args[0].word().Differs(ir.Int(0)))
	case name == "hope":
		x.hope(hope(args[0].word().Value), args[1].word())
	case name == "emit":
		x.emitTo(args[0])
	default:
		return nothing, false
	}
	return nothing, true
}

// locate returns where a field lies: in the arena for a list or a dict, and otherwise in the memory of the thread.
func locate(owner value, name string) (f field, place *ir.Expr, inArena bool) {
	switch f := threadFields[name]; {
	case owner.points():
		return arenaFields[name], displaced(owner.word(), arenaFields[name].Offset), true
	case owner.table != nil:
		return f, displaced(ir.Int(owner.table.place), f.Offset), false
	default:
		return f, displaced(owner.word(), f.Offset), false
	}
}

func (f field) area(inArena bool) ir.Area {
	if inArena {
		return headArea + ir.Area(f.Offset/8)
	}
	return threadArea
}

func (b *builder) read(owner value, name string) value {
	f, place, inArena := locate(owner, name)
	if inArena && b.heads[owner.word().Var][name].shape != nil {
		return b.heads[owner.word().Var][name]
	}
	switch f.Type.Kind() {
	case reflect.Struct:
		return integer(place)
	case reflect.Array:
		items := make([]value, f.Type.Len())
		for i := range items {
			items[i] = b.load(ir.Load, intShape, displaced(place, 8*i))
		}
		return tuple(items...)
	}
	op := map[bool]ir.Op{true: ir.Peek, false: ir.Load}[inArena]
	return integer(b.loadFrom(f.area(inArena), op, intShape, place).word().Within(f.low, f.high))
}

func (b *builder) write(owner value, name string, e *ir.Expr) {
	f, place, inArena := locate(owner, name)
	b.storeIn(f.area(inArena), map[bool]ir.Verb{true: ir.Poke, false: ir.Store}[inArena], place, integer(e))
}

// arrayOf returns the items of a list, a dict or a string.
func (b *builder) arrayOf(xs value) value {
	switch xs.kind {
	case arrayKind:
		return xs
	case typed.Str:
		return narrowArray(1).of(xs.word())
	}
	return newShape(arrayKind, xs.item()).of(b.read(xs, "data").word())
}

// placeOf returns the address of an item of an array.
func (b *builder) placeOf(items value, i *ir.Expr) *ir.Expr {
	bytes, start := items.width, items.word()
	if bytes == 0 {
		bytes = 8 * items.item().words
	}
	if i.Op == ir.Const || bytes == 0 {
		return displaced(b.atom(start), i.Value*int64(bytes))
	}
	offset := int64(0)
	if i.Op == ir.Add && i.Args[1].Op == ir.Const && i.Args[1].Value == int64(int16(i.Args[1].Value)) {
		i, offset = i.Args[0], i.Args[1].Value*int64(bytes)
	}
	if step := bytes / 8; step > 1 {
		i, bytes = b.temp(wrapping(ir.Mul, i, ir.Int(step))), 8
	}
	return displaced(wrapping(ir.Add, b.atom(start), wrapping(ir.Mul, b.atom(i), ir.Int(bytes))), offset)
}

func (b *builder) index(xs value, i *ir.Expr) value {
	if xs.is(typed.Tuple) {
		if i.Op != ir.Const || i.Value >= int64(len(xs.parts)) {
			panic(defect("a tuple of another length"))
		}
		return xs.items()[i.Value]
	}
	items := b.arrayOf(xs)
	if items.width == 0 {
		return b.load(ir.Peek, items.item(), b.placeOf(items, i))
	}
	e := ir.Memory(map[int]ir.Op{1: ir.LoadRaw, 4: ir.Load}[items.width], b.placeOf(items, i), items.width)
	e.Op, e.Area = ir.Peek, itemArea
	return integer(b.temp(e))
}

func (b *builder) put(xs value, i *ir.Expr, v value) {
	items := b.arrayOf(xs)
	if mustBeAlike(items.item(), v.shape); items.width == 0 {
		b.store(ir.Poke, b.placeOf(items, i), v)
		return
	}
	b.emit(&ir.Stmt{Verb: ir.Poke, Args: []*ir.Expr{b.placeOf(items, i), v.word()}, Width: items.width, Area: itemArea})
}

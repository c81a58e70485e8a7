package native

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/rules/ir"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// A shape says how the values of a type lie in words. A tuple is the words of its items, a string an address and a
// length, an Any a kind and a word, and a function a number and the variables around it. The rest are one word.
type shape struct {
	kind     typed.Kind
	parts    []*shape
	name     string // the same for shapes that are alike
	words    int
	pointers []int // the words that may hold an address

	width int    // of the items of an array, if they are narrower than a word
	table *table // that the value stands for
}

// These kinds are known only to the library.
const (
	arrayKind = typed.Any + 1 + iota // the address of items, with no count
	tableKind
)

var (
	voidShape, anyShape, strShape    = newShape(typed.Void), newShape(typed.Any), newShape(typed.Str)
	intShape, boolShape, endingShape = newShape(typed.Int), newShape(typed.Bool), newShape(typed.Ending)
)

func newShape(kind typed.Kind, parts ...*shape) *shape {
	names := each(parts, func(part *shape) string { return part.name })
	s := &shape{kind: kind, parts: parts, words: 1, name: string('a'+rune(kind)) + "(" + strings.Join(names, "") + ")"}
	switch kind {
	case typed.Void, tableKind:
		s.words = 0
	case typed.Str:
		s.words, s.pointers = 2, []int{0}
	case typed.Any, typed.Function:
		s.words, s.pointers = 2, []int{1}
	case typed.List, typed.Set, typed.Dict, typed.Split:
		s.pointers = []int{0}
	case typed.Tuple:
		s.words = 0
		for _, part := range parts {
			for _, i := range part.pointers {
				s.pointers = append(s.pointers, s.words+i)
			}
			s.words += part.words
		}
	}
	return s
}

func shapeOf(t typed.Type) *shape {
	if t.Kind == typed.Unknown {
		return anyShape
	}
	return newShape(t.Kind, each(t.Parts(), shapeOf)...)
}

func narrowArray(width int) *shape {
	s := newShape(arrayKind, intShape)
	if width < 8 {
		s.width, s.name = width, fmt.Sprint(s.name, width)
	}
	return s
}

func (s *shape) is(kinds ...typed.Kind) bool { return slices.Contains(kinds, s.kind) }
func (s *shape) scalar() bool                { return s.is(typed.Int, typed.Bool, typed.Ending) }
func (s *shape) points() bool                { return len(s.pointers) > 0 }

// has reports whether s or a part of it passes a test.
func (s *shape) has(test func(*shape) bool) bool {
	return test(s) || slices.ContainsFunc(s.parts, func(part *shape) bool { return part.has(test) })
}

// item returns the shape of what a list or an array holds, or of an entry of a set or a dict.
func (s *shape) item() *shape {
	switch s.kind {
	case typed.Set:
		return newShape(typed.Tuple, intShape, s.parts[0], newShape(typed.Tuple))
	case typed.Dict:
		return newShape(typed.Tuple, intShape, s.parts[0], s.parts[1])
	}
	return s.parts[0]
}

// A value is what an expression comes to. Its words have no effects, and hold until a variable among them changes.
type value struct {
	*shape
	words []*ir.Expr
}

var nothing = value{shape: voidShape}

func integer(e *ir.Expr) value { return value{intShape, []*ir.Expr{e}} }
func truth(e *ir.Expr) value   { return value{boolShape, []*ir.Expr{e}} }

func number[T ~int | ~int8 | ~int64](n T) value { return integer(ir.Int(int64(n))) }

// of returns the value that has those words.
func (s *shape) of(words ...*ir.Expr) value {
	switch {
	case len(words) != s.words:
		panic(defect(fmt.Sprintf("%d words for %s", len(words), s.name)))
	case s.is(typed.Bool):
		return value{s, []*ir.Expr{words[0].Within(0, 1)}}
	case s.is(typed.Tuple):
		return tuple(each(value{s, words}.items(), func(item value) value { return item.shape.of(item.words...) })...)
	case s.is(typed.Str):
		return value{s, []*ir.Expr{words[0].Within(0, mostAddress), words[1].Within(0, mostCount)}}
	}
	return value{s, words}
}

// blank is where an empty string lies that has not been made. The library may read a word past the end of a string.
var blank = make([]byte, 8)

// zero returns a value that stands in for none. Its lists must not be touched.
func (s *shape) zero() value {
	switch s.kind {
	case typed.Tuple:
		return tuple(each(s.parts, (*shape).zero)...)
	case typed.Str:
		return s.of(ir.Int(int64(addressOf(blank))), ir.Int(0))
	}
	return value{s, slices.Repeat([]*ir.Expr{ir.Int(0)}, s.words)}
}

func tuple(items ...value) value {
	v := value{shape: newShape(typed.Tuple, each(items, func(item value) *shape { return item.shape })...)}
	for _, item := range items {
		v.words = append(v.words, item.words...)
	}
	return v
}

// items returns those of a tuple.
func (v value) items() (items []value) {
	rest := v.words
	for _, part := range v.parts {
		items, rest = append(items, value{part, rest[:part.words]}), rest[part.words:]
	}
	return items
}

func (v value) word() *ir.Expr { return v.words[0] }

// wrapping returns an operation about whose result nothing is known.
func wrapping(op ir.Op, args ...*ir.Expr) *ir.Expr {
	return &ir.Expr{Op: op, Args: args, Low: math.MinInt64, High: math.MaxInt64}
}

func each[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

package compile

import (
	"regexp"
	"strings"
	"unicode"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// A string is a sequence whose items are its bytes, so it has all the views of a tuple, and a letter takes one word.
// A longer or an empty constant is a name until its letters are wanted: the address of its encoding in a state.
// So a state that says "alice" or "bob" stays small. Most methods are in library.star.

// mostSpelled is the length of the longest constant whose letters are known one by one.
const mostSpelled = 32

var stringType = &typ{kind: kindString, elem: intType}

func text(bytes form) *sequence { return &sequence{kind: kindString, form: bytes} }

func (c *stager) letter(code value) value { return text(fixed{c.pin(code)}) }

func isString(v value) bool {
	s, isSequence := v.(*sequence)
	name, isScalar := v.(scalar)
	return isSequence && s.kind == kindString || isScalar && name.kind == kindName
}

func (c *stager) constantString(s string) value {
	if len(s) == 1 {
		return text(bytesOf(s))
	}
	return c.name(s)
}

// name returns a word that equal strings share.
func (c *stager) name(s string) scalar {
	if _, ok := c.names[s]; !ok {
		words := []int64{builtin.Escape, builtin.Header(builtin.TagString, len(s))}
		for _, b := range []byte(s) {
			words = append(words, int64(b))
		}
		c.names[s] = c.pool(words)
	}
	return scalar{kindName, ir.Int(c.names[s])}
}

// spelled returns a name as a sequence, and any other value as it is.
func (c *stager) spelled(v value) value {
	name, ok := v.(scalar)
	if !ok || name.kind != kindName {
		return v
	}
	if s, known := c.knownString(v); known && len(s) <= mostSpelled {
		return text(bytesOf(s))
	}
	n := ir.Binary(ir.Div, c.load(name.word, one), ir.Int(builtin.Header(0, 1))).Within(0, maxItems)
	return text(array{address: c.let(word(name.word, ir.Int(2))), n: c.let(n), elem: intType})
}

// knownString returns the string that v is, if it is a constant name.
func (c *stager) knownString(v value) (string, bool) {
	name, ok := v.(scalar)
	if !ok || name.kind != kindName || name.word.Op != ir.Const {
		return "", false
	}
	words := c.data[(name.word.Value-c.dataAt)/wordBytes:]
	_, size := builtin.ReadHeader(words[1])
	return string(builtin.DecodeItems(words[:2+size])[0].(starlark.String)), true
}

func bytesOf(s string) fixed {
	bytes := make(fixed, len(s))
	for i := range bytes {
		bytes[i] = integer(ir.Int(int(s[i])))
	}
	return bytes
}

// bytes returns those of v, which must be a string.
func (c *stager) bytes(v value) form {
	if !isString(v) {
		c.mistake()
	}
	return c.asSequence(v).form
}

func (c *stager) stringMethod(s value, name string, args arguments) value {
	switch name {
	case "elems":
		c.bind(args, 0)
		return &sequence{kind: kindElems, form: mapped{c.bytes(s), func(_ *ir.Expr, code value) value {
			return c.letter(code)
		}}}
	case "join":
		return text(c.joinStrings(c.bytes(s), c.settled(c.only(args, ""))))
	}
	return c.libraryMethod("string", s, name, args)
}

func (c *stager) joinStrings(separator, parts form) form {
	t := c.itemType(parts)
	areLetters := t != nil && t.kind == kindString && len(t.fields) == 1
	if areLetters && isSized(parts) && separator.length(c).Is(0) {
		return c.part(parts, 0)
	}
	return c.copyToArray(&lazy{produce: func(_ bool, yield func(value)) {
		count := c.newRegister(zero)
		c.each(parts, func(part value) {
			c.when(zero.Less(count.next()), func() { c.each(separator, yield) })
			c.each(c.bytes(part), yield)
		})
	}}, intType)
}

// hasSubstring stages the operator in.
func (c *stager) hasSubstring(node syntax.Node, s, part value) *ir.Expr {
	if few, ok := c.bytes(part).(fixed); ok && len(few) == 1 {
		return c.contains(c.bytes(s), few[0])
	}
	return zero.AtMost(c.asInt(c.callLibrary(node, "string.find", s, part)))
}

var placeholder = regexp.MustCompile("%[ds]")

// format stages the operator % on a string.
func (c *stager) format(pattern, operand value) value {
	s, known := c.knownString(pattern)
	pieces := placeholder.Split(s, -1)
	if !known || strings.Count(s, "%") != len(pieces)-1 {
		c.unsupported("this format")
	}
	var args form = fixed{operand}
	if t, ok := operand.(*sequence); ok && t.kind == kindTuple {
		args = t.form
	}
	var bytes form = bytesOf(pieces[0])
	verbs := placeholder.FindAllString(s, -1)
	for i, arg := range c.exactly(args, len(verbs)) {
		if verbs[i] == "%d" {
			arg = integer(c.asInt(arg))
		}
		bytes = concatenate(concatenate(bytes, c.written(arg)), bytesOf(pieces[i+1]))
	}
	return text(bytes)
}

func (c *stager) callStr(args arguments) value { return text(c.written(c.only(args, ""))) }

// written returns the bytes that str makes of v.
func (c *stager) written(v value) form {
	if isString(v) {
		return c.bytes(v)
	} else if !isInt(v) {
		c.unsupported("a string made of a value of this type")
	}
	n := c.let(c.asInt(v))
	sign := c.newView(n.Less(zero), func(*ir.Expr) value { return integer(ir.Int(int('-'))) })
	return concatenate(sign, mapped{c.digits(c.absolute(n), ir.Int(10)), func(_ *ir.Expr, digit value) value {
		return integer(c.asInt(digit).Plus(ir.Int(int('0'))))
	}})
}

// parsed stages int of a string, in a base of at most 10.
func (c *stager) parsed(bytes form, base *ir.Expr) *ir.Expr {
	c.require(one.Less(base).And(base.AtMost(ir.Int(10))), Mistake)
	digit := func(code value) *ir.Expr { return c.below(c.asInt(code).Minus(ir.Int(int('0'))), base) }
	if few, ok := bytes.(fixed); ok && len(few) == 1 {
		return digit(few[0])
	}
	n := c.let(bytes.length(c))
	c.require(zero.Less(n), Mistake)
	negative := c.let(c.asInt(bytes.at(c, zero)).Equals(ir.Int(int('-'))))
	c.require(negative.Less(n), Mistake)
	digits := c.stretch(bytes, negative, n.Minus(negative).Within(0, n.High))
	size := c.fold(digits, zero, func(size *ir.Expr, code value) *ir.Expr {
		return c.arithmetic(ir.Add, c.arithmetic(ir.Mul, size, base), digit(code))
	})
	return c.let(ir.Choose(negative, zero.Minus(size), size))
}

// ascii leaves any other letter to the interpreter, which knows Unicode.
func (c *stager) ascii(code value) *ir.Expr {
	return c.below(c.asInt(code), ir.Int(int(unicode.MaxASCII)+1))
}

func (c *stager) callOrd(args arguments) value {
	return integer(c.ascii(c.exactly(c.bytes(c.only(args, "")), 1)[0]))
}

func (c *stager) callChr(args arguments) value { return c.letter(integer(c.ascii(c.only(args, "")))) }

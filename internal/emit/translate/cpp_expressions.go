package translate

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dabiao/dabiao/internal/rules/typed"
)

// A code is an expression of C++.
type code struct {
	text  string
	level int  // how loosely it binds
	plain bool // it is a C++ int, on which arithmetic would not be checked
}

// Levels of binding. Those of bits are set apart, so that they always get brackets.
const (
	primaryLevel = iota
	unaryLevel
	productLevel
	sumLevel
	bitsLevel
	compareLevel
	andLevel
	orLevel
	choiceLevel
)

var cppOperators = map[string]struct {
	symbol string
	level  int
}{
	"*": {"*", productLevel}, "//": {"/", productLevel}, "%": {"%", productLevel},
	"+": {"+", sumLevel}, "+=": {"+", sumLevel}, "-": {"-", sumLevel}, "-=": {"-", sumLevel},
	"<<": {"<<", bitsLevel}, ">>": {">>", bitsLevel}, "&": {"&", bitsLevel}, "^": {"^", bitsLevel},
	"|": {"|", bitsLevel}, "|=": {"|", bitsLevel}, "&=": {"&", bitsLevel}, "^=": {"^", bitsLevel},
	"==": {"==", compareLevel}, "!=": {"!=", compareLevel}, "<": {"<", compareLevel}, "<=": {"<=", compareLevel},
	">": {">", compareLevel}, ">=": {">=", compareLevel},
	"and": {"&&", andLevel}, "or": {"||", orLevel},
}

// cppHelpers are the operations whose helper has another name, since the library has theirs or programs often do.
var cppHelpers = map[string]string{
	"cache": "cached", "count": "count_of", "add": "add_item", "find": "find_text", "values": "values_of",
	"items": "items_of", "isdigit": "isdigit_text", "isalpha": "isalpha_text", "isalnum": "isalnum_text",
	"isupper": "isupper_text", "islower": "islower_text",
}

func primary(text string) code { return code{text: text} }

func call(name string, args ...code) code {
	return primary(name + "(" + commas(each(args, func(arg code) string { return arg.text })) + ")")
}

// within returns the text for a place that takes at most that level.
func (c code) within(level int) string {
	if c.level > level {
		return "(" + c.text + ")"
	}
	return c.text
}

func (c code) exact() code {
	if c.plain {
		return call("Int", c)
	}
	return c
}

func subscript(base, key code) code {
	if strings.HasPrefix(key.text, "[") { // [[ would begin an attribute
		key.text = "(" + key.text + ")"
	}
	return primary(base.within(primaryLevel) + "[" + key.text + "]")
}

func infix(op string, x, y code) code {
	if x.plain && y.plain {
		x = x.exact()
	}
	o := cppOperators[op]
	left, right := o.level, o.level-1
	switch o.level {
	case bitsLevel:
		left, right = unaryLevel, unaryLevel
	case compareLevel:
		left, right = sumLevel, sumLevel
	case orLevel:
		right = compareLevel
		if x.level == andLevel {
			left = compareLevel
		}
	}
	return code{text: x.within(left) + " " + o.symbol + " " + y.within(right), level: o.level}
}

func cppNumber(n *big.Int) code {
	switch size := new(big.Int).Abs(n); {
	case !size.IsInt64():
		return primary(fmt.Sprintf(`to_int("%v"_s)`, n))
	case size.Int64() > math.MaxInt32:
		return primary(fmt.Sprintf("Int(%v)", n))
	case n.Sign() < 0:
		return code{n.String(), unaryLevel, true}
	}
	return code{n.String(), primaryLevel, true}
}

// cppString escapes all that could end a literal, or begin a trigraph.
func cppString(s string) code {
	var text strings.Builder
	for i, r := range s {
		switch _, size := utf8.DecodeRuneInString(s[i:]); {
		case r == '"' || r == '\\' || r == '?' && strings.HasSuffix(s[:i], "?"):
			text.WriteString(`\` + string(r))
		case r == '\n':
			text.WriteString(`\n`)
		case r != utf8.RuneError && unicode.IsPrint(r):
			text.WriteRune(r)
		default:
			for _, b := range []byte(s[i : i+size]) {
				fmt.Fprintf(&text, `\%03o`, b)
			}
		}
	}
	return primary(`"` + text.String() + `"_s`)
}

// expr returns e in the type that its user takes.
func (w *cppWriter) expr(e *typed.Expr) code { return w.typedAs(e, e.As) }

func (w *cppWriter) typedAs(e *typed.Expr, to typed.Type) code {
	switch parts := to.Parts(); {
	case e.Op == "tuple" && to.Kind == typed.List:
		items := each(e.Args, func(arg *typed.Expr) string { return w.typedAs(arg, parts[0]).text })
		return primary("to_tuple(" + cppType(to) + "{" + commas(items) + "})")
	case e.Op == "tuple" && to.Kind == typed.Tuple && len(parts) == len(e.Args):
		var items []code
		for i, arg := range e.Args {
			items = append(items, w.typedAs(arg, parts[i]))
		}
		return call("tuple_of", items...)
	}
	return w.convert(w.convert(w.operation(e), e.Made, e.Type, e.Line), e.Type, to, e.Line)
}

func (w *cppWriter) convert(c code, from, to typed.Type, line int) code {
	switch {
	case typed.Equal(from, to):
		return c
	case from.Kind == typed.Void:
		return w.convert(primary("("+c.text+", Any())"), typed.Type{Kind: typed.Any}, to, line)
	case !typed.Convertible(from, to):
		w.Refuse(line, "a %v stands where a %v is needed", from, to)
	case cppType(to) == "Any" && len(from.Parts()) == 0:
		return call("Any", c)
	}
	return call("as<"+cppType(to)+">", c.exact())
}

func (w *cppWriter) operation(e *typed.Expr) code {
	if _, ok := cppOperators[e.Op]; ok {
		return w.operator(e)
	}
	arg := func(i int) code { return w.expr(e.Args[i]) }
	switch e.Op {
	case "number":
		return cppNumber(e.Number)
	case "string":
		return cppString(e.Text)
	case "constant":
		return primary(strings.NewReplacer("True", "true", "False", "false", "None", "Any()").Replace(e.Text))
	case "omitted":
		return primary("{}")
	case "variable":
		return primary(w.varNames[e.Var])
	case "function":
		return call(cppType(e.Type), primary(w.funcNames[e.Func]))
	case "closure":
		params, body := w.signature(e.Func)
		return call(cppType(e.Type), primary(fmt.Sprintf("[&](%s) -> %s %s", params, cppType(e.Func.Result()), braces(body))))
	case "block":
		return primary(fmt.Sprintf("[&]() -> %s %s()", cppType(e.Type), braces(w.block(e.Body))))
	case "call":
		if e.Args[0].Op == "function" {
			return call(w.funcNames[e.Args[0].Func], each(e.Args[1:], w.expr)...)
		}
		return call(arg(0).within(primaryLevel), each(e.Args[1:], w.expr)...)
	case "list", "dict":
		return w.display(e)
	case "tuple":
		return w.typedAs(e, e.Type)
	case "item":
		return call(fmt.Sprintf("get<%v>", e.Number), arg(0))
	case "index":
		return subscript(arg(0), arg(1))
	case "store":
		return w.store(e)
	case "sequence":
		return arg(0)
	case "if":
		yes, no := arg(1), arg(2)
		text := arg(0).within(orLevel) + " ? " + yes.within(orLevel) + " : " + no.text
		return code{text, choiceLevel, yes.plain && no.plain}
	case "not":
		if inner := e.Args[0]; inner.Op == "truth" {
			return w.truth(inner.Args[0].As, w.expr(inner.Args[0]), false)
		}
		return code{text: "!" + arg(0).within(unaryLevel), level: unaryLevel}
	case "truth":
		return w.truth(e.Args[0].As, arg(0), true)
	case "negate", "~":
		return code{text: strings.Replace(e.Op, "negate", "-", 1) + arg(0).exact().within(primaryLevel), level: unaryLevel}
	case "forget", "trim":
		return call(w.tableName(e.Func) + "." + e.Op)
	}
	if join := map[string]string{"max_of": "max", "min_of": "min"}[e.Op]; join != "" && w.members(e.Args[0]) != nil {
		items := w.members(e.Args[0])
		for _, item := range items[1:] {
			items[0] = call(join, items[0], item)
		}
		return items[0]
	}
	if among(lazyOps, e.Op) {
		return call("listed", w.helper(e))
	}
	return w.helper(e)
}

// members returns the items of a variable that holds a Tuple and is used as a list, which then need not be made.
func (w *cppWriter) members(e *typed.Expr) (items []code) {
	if e.Op == "variable" && e.Type.Kind == typed.Tuple {
		for i, t := range e.Type.Parts() {
			items = append(items, w.convert(call(fmt.Sprintf("get<%d>", i), w.operation(e)), t, e.As.Parts()[0], e.Line))
		}
	}
	return items
}

// helper calls the function of the runtime that has the name of the operation.
func (w *cppWriter) helper(e *typed.Expr) code {
	name, args := e.Op, each(e.Args, w.expr)
	if other, ok := cppHelpers[name]; ok {
		name = other
	}
	for len(args) > 2 && args[len(args)-1].text == "{}" {
		args = args[:len(args)-1]
	}
	switch {
	case among("read_rows read_parents", name):
		name += "<" + commas(each(e.Made.Parts()[0].Parts(), cppType)) + ">"
	case among("move offer wins outcome grundy", name):
		name, args[0] = "game."+name, args[0].exact()
	case name == "is_none" && cppType(e.Args[0].As) != "Any":
		return code{text: "(void(" + args[0].text + "), false)"}
	case name == "to_int" && among("bool Int", cppType(e.Args[0].As)):
		name = "Int"
	case among("lookup pop", name) && len(args) == 3, among("max min abs pow type_name", name) && args[0].plain && args[len(args)-1].plain:
		args[len(args)-1] = args[len(args)-1].exact()
	}
	if among("print str type_name cache", e.Op) {
		w.checkShown(e)
	}
	return call(name, args...)
}

// checkShown refuses what the runtime cannot print or remember.
func (w *cppWriter) checkShown(e *typed.Expr) {
	for _, arg := range e.Args {
		types := []typed.Type{arg.As}
		if e.Op == "cache" {
			types = arg.As.Parts()
			if last := len(types) - 1; arg.As.Kind == typed.Function && types[last].Kind != typed.Void {
				types = types[:last]
			}
		}
		if slices.ContainsFunc(types, func(t typed.Type) bool {
			return t.Holds(typed.Void, typed.Set, typed.Dict, typed.Split, typed.Function)
		}) {
			w.Refuse(e.Line, "%s of a set, a dict, a split or a function without a result", e.Op)
		}
	}
}

func (w *cppWriter) display(e *typed.Expr) code {
	items := each(e.Args, func(arg *typed.Expr) string { return w.expr(arg).text })
	if len(items) == 0 {
		return call(cppType(e.Type))
	}
	if e.Op == "dict" {
		items = each(slices.Collect(slices.Chunk(items, 2)), func(pair []string) string { return "{" + commas(pair) + "}" })
	}
	return primary(cppType(e.Type) + "{" + commas(items) + "}")
}

func (w *cppWriter) store(e *typed.Expr) code {
	base, key := w.expr(e.Args[0]), w.expr(e.Args[1])
	target := subscript(base, key).text
	text := w.assignment(target, e.Args[2])
	if e.Args[0].As.Kind == typed.Dict && strings.HasPrefix(text, target+" = ") {
		return call(base.within(primaryLevel)+".put", key, w.expr(e.Args[2]))
	}
	return primary(text)
}

// truth tells whether a value counts as true, or with wanted false whether it does not.
func (w *cppWriter) truth(t typed.Type, value code, wanted bool) code {
	switch t.Kind {
	case typed.Bool:
	case typed.Int:
		return infix(map[bool]string{true: "!=", false: "=="}[wanted], value, cppNumber(new(big.Int)))
	case typed.Str, typed.List, typed.Set, typed.Dict:
		return infix(map[bool]string{true: ">", false: "=="}[wanted], call("len", value), primary("0"))
	case typed.Any, typed.Unknown:
		value = call("truth", value)
	default:
		value = primary("(void(" + value.text + "), true)")
	}
	if wanted {
		return value
	}
	return code{text: "!" + value.within(unaryLevel), level: unaryLevel}
}

func (w *cppWriter) operator(e *typed.Expr) code {
	switch operands := e.Args[0].As; {
	case among("and or", e.Op) && operands.Kind != typed.Bool:
		outer := len(w.visible)
		first := w.name(&typed.Var{Name: "first"})
		body := fmt.Sprintf("%s %s = %s;\nreturn %s ? %[2]s : %[5]s;\n", cppType(e.Type), first, w.expr(e.Args[0]).text,
			w.truth(operands, primary(first), e.Op == "or").text, w.expr(e.Args[1]).text)
		w.visible = w.visible[:outer]
		return primary(fmt.Sprintf("[&]() -> %s %s()", cppType(e.Type), braces(body)))
	case changesInPlace(e):
		return primary(fmt.Sprintf("(%s(%s) %s %s)", cppType(e.Type), w.expr(e.Args[0]).text, e.Op, w.expr(e.Args[1]).text))
	case cppOperators[e.Op].level != compareLevel:
	case operands.Holds(typed.Split, typed.Function):
		w.Refuse(e.Line, "a comparison of splits or functions")
	case operands.Kind == typed.Int && !w.wide:
		return infix(e.Op, w.compared(e.Args[0]), w.compared(e.Args[1]))
	}
	return infix(e.Op, w.expr(e.Args[0]), w.expr(e.Args[1]))
}

// compared returns an integer that is only compared, so that a power or a product may pass 64 bits.
func (w *cppWriter) compared(e *typed.Expr) code {
	huge := func(factor *typed.Expr) code {
		if c := w.compared(factor); among("* pow", factor.Op) && c != w.expr(factor) {
			return c
		}
		return call("Huge", w.expr(factor))
	}
	// No limit of a judge is so near the end of 64 bits that a factor this small passes it.
	small := func(arg *typed.Expr) bool { return arg.Op == "number" && arg.Number.BitLen() <= 2 }
	switch {
	case e.Type.Kind != typed.Int:
	case e.Op == "pow":
		return call("pow", huge(e.Args[0]), w.expr(e.Args[1]))
	case e.Op == "*" && !slices.ContainsFunc(e.Args, small):
		return infix("*", huge(e.Args[0]), w.compared(e.Args[1]))
	}
	return w.expr(e)
}

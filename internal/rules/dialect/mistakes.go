package dialect

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
)

// A hint rewords an error for someone who knows Python. Its text may refer to groups of its pattern, as $1.
type hint struct {
	pattern *regexp.Regexp
	text    string
}

func newHint(pattern, text string) hint { return hint{regexp.MustCompile(pattern), text} }

// advice returns the text of the first hint whose pattern is in subject, or "".
func advice(hints []hint, subject string) string {
	for _, h := range hints {
		if match := h.pattern.FindStringSubmatchIndex(subject); match != nil {
			return string(h.pattern.ExpandString(nil, h.text, subject, match))
		}
	}
	return ""
}

// syntaxHints are matched against the parser's message and, after a newline, the line without strings and comments.
var syntaxHints = []hint{
	newHint(`unexpected input character '([，：；（）【】“”‘’。＝])'`,
		"$1 is full-width punctuation; type it with the English keyboard"),
	newHint(`^got indent|unindent does not match`,
		"the indentation does not match; use the same spaces for each line of a block"),
	newHint(`^(unexpected input character '[^@].*|unexpected \w+ in string)`, "syntax error: $1"),
	newHint(`\n.*\b(import|from)\b`, "Starlark has no import; gcd, isqrt, subsets, product and others are built in"),
	newHint(`\n.*\byield\b`, "Starlark has no yield; write out = [], then out.append(…) for each, then return out"),
	newHint(`\n.*[\w)\]]\s*\*\*`, "Starlark has no **; write pow(a, b)"),
	newHint(`\n.*\bis\s+not\b`, "Starlark has no is; write != in place of is not"),
	newHint(`\n.*\bis\b`, "Starlark has no is; write =="),
	newHint(`does not associate`, "Starlark cannot chain comparisons; write 1 <= x and x <= 3 for 1 <= x <= 3"),
	newHint(`\n.*\b[fF]""`, `Starlark has no f-strings; write "%d" % x or "{}".format(x)`),
	newHint(`^got for, want '[,)]'`,
		"Starlark has no generator expressions; write a list, as in sum([x for x in xs])"),
	newHint(`^got ('[,}]'|for), want ':'`, "Starlark has no {…} for sets; write set([1, 2]), or set([x for x in xs])"),
	newHint(`\n.*\b(global|nonlocal)\b`, "Starlark has no $1; return the value, or keep it in a list"),
	newHint(`\n.*\bassert\b`, `Starlark has no assert; write if not …: fail("why")`),
	newHint(`\n.*\b(raise|try|except)\b`, `Starlark has no $1; fail("why") stops with a message`),
	newHint(`\n.*\bdel\b`, "Starlark has no del; write xs.pop(i), or without(xs, i)"),
	newHint(`\n.*\bclass\b`, "Starlark has no class; keep a state in a tuple"),
	newHint(`\n\s*@`, "Starlark has no decorators; leave it out, since dabiao remembers every position itself"),
	newHint(`^got '\*'`,
		"Starlark has no * within a list, a tuple or an assignment; write tuple(xs) + (y,), or slices"),
	newHint(`\n.*:=`, "Starlark has no :=; assign on a line of its own"),
	newHint(`\n\s*def .*(->|\w\s*:.*:)`, "Starlark has no type annotations; leave them out"),
	newHint(`\n.*(&&|\|\|)`, "Starlark has no $1; write and, or"),
	newHint(`^got '='(?s:.*)\n.*[^=!<>]=[^=].*[^=!<>]=[^=].*[^:\s]\s*$`,
		"Starlark cannot chain assignments; write a, b = 0, 0"),
}

// nameHints are matched against a name that is not defined.
var nameHints = []hint{
	newHint(`^bin$`, "Starlark has no bin; write digits(n, 2) for the bits, or popcount(n) to count the ones"),
	newHint(`^divmod$`, "Starlark has no divmod; write a // b, a % b"),
	newHint(`^(map|filter)$`, "Starlark has no $1; write [f(x) for x in xs if …]"),
	newHint(`^(math|itertools|functools)$`, "Starlark has no $1; gcd, isqrt, subsets, product and others are built in"),
	newHint(`^sqrt$`, "Starlark has no sqrt; write isqrt(n)"),
	newHint(`^combinations$`, "Starlark has no combinations; write subsets(xs, min = k, max = k)"),
	newHint(`^frozenset$`, "Starlark has no frozenset; write tuple(sorted(set(xs)))"),
	newHint(`^(true|false)$`, "$1 is not defined; write True or False"),
}

// runHints are matched against the message of an error at run time.
var runHints = []hint{
	newHint(`has no \.sort `, "Starlark has no .sort(); write xs = sorted(xs)"),
	newHint(`has no \.reverse `, "Starlark has no .reverse(); write xs = xs[::-1]"),
	newHint(`has no \.copy `, "Starlark has no .copy(); write list(xs)"),
	newHint(`(list|tuple) has no \.count `, "a $1 has no .count() in Starlark; write len([y for y in xs if y == x])"),
	newHint(`tuple has no \.(index|append|pop|remove|insert|extend) `,
		"a tuple has no .$1(); write list(xs) for one that has"),
	newHint(`has no \.bit_length `, "Starlark has no .bit_length(); write len(digits(n, 2)), for n above 0"),
	newHint(`has no \.bit_count `, "Starlark has no .bit_count(); write popcount(n)"),
	newHint(`^unknown (binary|unary) op: .*\bbool\b`,
		"Starlark does no arithmetic on booleans; write int(…) around each, as in int(x > 0)"),
	newHint(`^(bool [<>]=? int|int [<>]=? bool) not implemented`,
		"this compares a boolean with an integer; write int(…) around the boolean"),
	newHint(`^range: .*got float`, "range takes integers, and this is a float; write 1000 for 1e3, and // for /"),
	newHint(`^(.*got float, want int)`, "$1; write 1000 for 1e3, and // for /"),
	newHint(`string value is not iterable|got string, want (iterable|a list)|string.*is not iterable`,
		"Starlark cannot loop over a string; write s.elems(), or digits(n) for the digits of a number"),
	newHint(`^unknown binary op: (list \+ tuple|tuple \+ list)`, "cannot add $1; write list(…) or tuple(…) around one"),
	newHint(`^unknown binary op: .*\brange\b`, "a range is no list; write list(range(…))"),
	newHint(`^tuple value does not support item assignment`,
		"a tuple cannot be changed; write replace(xs, i, v), or list(xs)"),
	newHint(`\bfrozen\b`, "what the top level made cannot be changed in play; leave out any cache, since dabiao "+
		"remembers every position itself, or work on a copy"),
	newHint(`^load not implemented`, "a rule file cannot load another; put everything in this one"),
}

// literals matches the strings and comments of a line.
var literals = regexp.MustCompile(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|#.*`)

// explainSource words an error of the parser or the resolver.
func (f *File) explainSource(err error) error {
	if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		message := list[0].Msg
		if rest, ok := strings.CutPrefix(message, "undefined: "); ok {
			name, suggestion, _ := strings.Cut(rest, " ")
			suggestion = cmp.Or(suggestion, f.suggest(name))
			message = cmp.Or(advice(nameHints, name), strings.TrimSpace(name+" is not defined "+suggestion))
		}
		return f.Errorf(int(list[0].Pos.Line), "%s", message)
	}
	e, ok := errors.AsType[syntax.Error](err)
	if !ok {
		return fmt.Errorf("%s: %w", f.Name, err)
	}
	lines, line := strings.Split(f.Text, "\n"), int(e.Pos.Line)
	if line > 1 && e.Pos.Col == 1 && strings.HasPrefix(e.Msg, "got newline") {
		line-- // the parser has already stepped over it
	}
	code := literals.ReplaceAllStringFunc(lines[min(max(line, 1), len(lines))-1], func(literal string) string {
		if literal[0] == '#' {
			return ""
		}
		return `""`
	})
	return f.Errorf(line, "%s", cmp.Or(advice(syntaxHints, e.Msg+"\n"+code), "syntax error: "+e.Msg))
}

// suggest returns a remark on the built-in that name may be a slip for, or "".
func (f *File) suggest(name string) string {
	for _, known := range slices.Concat(f.Names.Keys(), starlark.Universe.Keys()) {
		if len(known) > 3 && Resembles(name, strings.ToLower(known)) {
			return "(did you mean " + known + "?)"
		}
	}
	return ""
}

// ExplainRun words the failure of a run. It happened within call, and on line unless Starlark knows better.
func (f *File) ExplainRun(meter *builtin.Meter, err error, line int, call string) error {
	if e, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range slices.Backward(e.CallStack) {
			if frame.Pos.Line > 0 {
				line = int(frame.Pos.Line)
				break
			}
		}
	}
	if limit, ok := errors.AsType[*game.LimitError](meter.Err()); ok {
		return f.PlaceLimit(limit, line, call)
	} else if meter.Err() != nil {
		return meter.Err()
	} else if err.Error() == "Starlark stack overflow" {
		return f.PlaceLimit(&game.LimitError{What: "calls nest past the most that Starlark allows"}, line, call)
	}
	return f.Errorf(line, "%s%s", cmp.Or(advice(runHints, err.Error()), err.Error()), within(call))
}

// PlaceLimit says where a limit was reached.
func (f *File) PlaceLimit(limit *game.LimitError, line int, call string) error {
	return &game.LimitError{What: f.Errorf(line, "%s%s", limit.What, within(call)).Error(), Flag: limit.Flag}
}

func within(call string) string {
	if call == "" {
		return ""
	}
	return " (in " + call + ")"
}

// checkMethods refuses the methods that no Starlark value has, without waiting for a run to reach them.
func (f *File) checkMethods() (err error) {
	syntax.Walk(f.Tree, func(node syntax.Node) bool {
		if dot, ok := node.(*syntax.DotExpr); ok && err == nil {
			if text := advice(runHints, "has no ."+dot.Name.Name+" "); text != "" {
				err = f.Errorf(int(dot.Dot.Line), "%s", text)
			}
		}
		return err == nil
	})
	return err
}

// checkCarets refuses a power that was copied from a problem's statement, such as 2 * 10^9 or 2^31 - 1.
// It would be taken for XOR, and a law would then be proved within limits that nobody meant.
func (f *File) checkCarets() (err error) {
	syntax.Walk(f.Tree, func(node syntax.Node) bool {
		if e, ok := node.(*syntax.BinaryExpr); ok && err == nil && e.Op == syntax.CIRCUMFLEX {
			base, exponent := edgeLiteral(e.X, true), edgeLiteral(e.Y, false)
			if isConstant(e) && (base == "10" || base == "2" && len(exponent) == 2) {
				err = f.Errorf(int(e.OpPos.Line), "^ is XOR, and no power; write pow(%s, %s)", base, exponent)
			}
		}
		return err == nil
	})
	return err
}

// edgeLiteral returns the text of the literal with which an expression starts or ends, or "".
func edgeLiteral(e syntax.Expr, last bool) string {
	switch e := e.(type) {
	case *syntax.Literal:
		return e.Raw
	case *syntax.BinaryExpr:
		if last {
			return edgeLiteral(e.Y, last)
		}
		return edgeLiteral(e.X, last)
	}
	return ""
}

func isConstant(e syntax.Expr) bool {
	if binary, ok := e.(*syntax.BinaryExpr); ok {
		return isConstant(binary.X) && isConstant(binary.Y)
	}
	_, ok := e.(*syntax.Literal)
	return ok
}

// Resembles reports whether name is reserved but for letter case, a prefix such as is_, and one slip of the keys.
func Resembles(name, reserved string) bool {
	name = strings.Trim(strings.ToLower(name), "_")
	for _, prefix := range []string{"is_", "get_"} {
		name = strings.TrimPrefix(name, prefix)
	}
	a, b := []rune(name), []rune(reserved)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return swapped || len(a) <= 1 && len(b) <= 1
}

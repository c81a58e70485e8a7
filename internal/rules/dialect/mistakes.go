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

// literals matches the strings and comments of a line.
var literals = regexp.MustCompile(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|#.*`)

// oversized matches Starlark's errors for a number that is right, but past what it can count to. A brute force meets
// those on large inputs.
var oversized = regexp.MustCompile(`^range: .* out of range|repeat count .* too large|excessive repeat`)

// explainSource words an error of the parser or the resolver.
func (f *File) explainSource(err error) error {
	if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		message := list[0].Msg
		if rest, ok := strings.CutPrefix(message, "undefined: "); ok {
			name, suggestion, _ := strings.Cut(rest, " ")
			suggestion = cmp.Or(suggestion, f.suggest(name))
			message = cmp.Or(f.advice(nameHints, name), strings.TrimSpace(name+" is not defined "+suggestion))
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
	return f.Errorf(line, "%s", cmp.Or(f.advice(syntaxHints, e.Msg+"\n"+code), "syntax error: "+e.Msg))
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
	} else if oversized.MatchString(err.Error()) {
		return f.PlaceLimit(&game.LimitError{What: "a range or a repeat is too large to run"}, line, call)
	}
	return f.Errorf(line, "%s%s", cmp.Or(f.advice(runHints, err.Error()), err.Error()), within(call))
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

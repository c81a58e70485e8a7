package translate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

var pythonLibrary = sync.OnceValue(func() *library {
	return newLibrary("#", "False None True as assert async await class del except finally from global import is "+
		"nonlocal raise try with yield __debug__", "python.txt")
})

// A pythonWriter prints the syntax tree, and spells out where Python differs from Starlark.
type pythonWriter struct {
	*typed.Outline
	plainSets bool // nothing sees the order of a set, so Python's own will do
}

func python(o *typed.Outline) string {
	w := &pythonWriter{Outline: o, plainSets: !setOrderShows(o.Tree)}
	body := w.block(o.Setup)
	if o.HasCases() {
		body += w.cases()
	}
	start := "main()"
	if o.Recursive() || w.plays() {
		start = "run_deep(main)"
	}
	code := "def main():\n" + indent(strings.Trim(body, "\n")) + "\n\n" + start
	var flags []string
	if strings.ContainsFunc(code, func(r rune) bool { return r > unicode.MaxASCII }) {
		flags = append(flags, "utf8")
	}
	return join(pythonLibrary().link(strings.ReplaceAll(code, "\n\n\n", "\n\n"), flags...))
}

func (w *pythonWriter) plays() bool { return w.Uses("wins outcome grundy") }

func (w *pythonWriter) cases() string {
	number, count := "_", "read_int()"
	if w.Number != nil {
		number = w.expr(w.Number)
	} else if w.Defines("_") {
		number = "case"
	}
	if w.Count != nil {
		count = w.expr(w.Count)
	}
	numbers := "range(1, " + count + " + 1)"
	if cases := w.Spec().Cases; cases.Layout == problem.Terminated {
		numbers = "cases_until(" + pythonString(cases.Until) + ")"
	} else if w.Number == nil {
		numbers = "range(" + count + ")"
	}
	var body string
	for _, stmt := range w.Setup {
		if call, target := assignedCall(stmt); typed.BuiltinCalled(call) == "cache" && !w.Steady(target.Name) {
			body += w.expr(target) + ".forget()\n"
		}
		if def, ok := stmt.(*syntax.DefStmt); ok && w.isMoves(def.Name) && !(w.Steady("moves") && w.Steady("misere")) {
			body += "game.forget()\n"
		}
	}
	return fmt.Sprintf("for %s in %s:\n%s", number, numbers, suite(body+w.block(w.Case)))
}

// assignedCall takes a statement such as x = f(…) apart.
func assignedCall(stmt syntax.Node) (call *syntax.CallExpr, target *syntax.Ident) {
	if assign, ok := stmt.(*syntax.AssignStmt); ok {
		if target, ok = assign.LHS.(*syntax.Ident); ok {
			call, _ = assign.RHS.(*syntax.CallExpr)
		}
	}
	return call, target
}

func suite(body string) string {
	if body == "" {
		body = "pass\n"
	}
	return indent(strings.TrimLeft(body, "\n"))
}

func (w *pythonWriter) block(stmts []syntax.Stmt) string {
	return strings.Join(each(stmts, w.stmt), "")
}

func (w *pythonWriter) stmt(stmt syntax.Stmt) string {
	if r := w.Reader(stmt); r != nil {
		args := each(r.Sizes, w.expr)
		if r.Columns != "" {
			args = append(args, strconv.Quote(r.Columns))
		}
		return fmt.Sprintf("%s = %s(%s)\n", w.expr(r.Target), r.Func, commas(args))
	}
	switch s := stmt.(type) {
	case *syntax.AssignStmt:
		if s.Op == syntax.PIPE_EQ && (w.isDict(s.LHS) || w.isDict(s.RHS)) {
			return fmt.Sprintf("%s.update(%s)\n", w.expr(s.LHS), w.expr(s.RHS))
		}
		text := fmt.Sprintf("%s %s %s\n", w.expr(s.LHS), s.Op, w.expr(s.RHS))
		if typed.Cached(s) == nil {
			text += w.newGame(s.LHS)
		}
		return text
	case *syntax.BranchStmt:
		return s.Token.String() + "\n"
	case *syntax.DefStmt:
		return fmt.Sprintf("\n%sdef %s(%s):\n%s\n%s", emit.Comment("#", w.Remarks(s)), w.expr(s.Name),
			commas(each(s.Params, w.param)), suite(w.block(s.Body)), w.newGame(s.Name))
	case *syntax.ExprStmt:
		if _, isDoc := typed.Docstring(s); isDoc {
			return ""
		}
		return w.expr(s.X) + "\n"
	case *syntax.ForStmt:
		return fmt.Sprintf("for %s in %s:\n%s", w.expr(s.Vars), w.items(s.X, false), suite(w.block(s.Body)))
	case *syntax.WhileStmt:
		return fmt.Sprintf("while %s:\n%s", w.expr(s.Cond), suite(w.block(s.Body)))
	case *syntax.IfStmt:
		text := fmt.Sprintf("if %s:\n%s", w.expr(s.Cond), suite(w.block(s.True)))
		if len(s.False) == 0 {
			return text
		} else if _, chained := s.False[0].(*syntax.IfStmt); chained && len(s.False) == 1 {
			return text + "el" + w.stmt(s.False[0])
		}
		return text + "else:\n" + suite(w.block(s.False))
	case *syntax.ReturnStmt:
		return strings.TrimSpace("return "+w.expr(s.Result)) + "\n"
	}
	w.Refuse(typed.Line(stmt), "this kind of statement")
	return ""
}

func (w *pythonWriter) isMoves(e syntax.Expr) bool { return w.plays() && w.IsGlobal(e, "moves") }

// newGame returns the statement that follows the binding of a name: for moves, the one that sets up the search.
func (w *pythonWriter) newGame(bound syntax.Expr) string {
	if !w.isMoves(bound) {
		return ""
	}
	args := own("moves")
	if w.Defines("misere") {
		args += ", lambda: " + own("misere")
	}
	return fmt.Sprintf("game = %s(%s)\n", searchClass(w.Outline), args)
}

func (w *pythonWriter) param(e syntax.Expr) string {
	if name, value := typed.Keyword(e); name != nil {
		return own(name.Name) + "=" + w.expr(value)
	}
	return w.expr(e)
}

func (w *pythonWriter) list(items []syntax.Expr) string { return commas(each(items, w.expr)) }

func (w *pythonWriter) expr(expr syntax.Expr) string {
	switch e := expr.(type) {
	case *syntax.Ident:
		if typed.Builtin(e) != "" {
			return w.builtin(e)
		}
		return own(e.Name)
	case *syntax.Literal:
		if e.Token == syntax.STRING {
			return pythonString(e.Value.(string))
		} else if e.Token == syntax.BYTES {
			w.Refuse(typed.Line(e), "bytes; write a string")
		}
		return e.Raw
	case *syntax.ParenExpr:
		if tuple, ok := e.X.(*syntax.TupleExpr); ok && len(tuple.List) == 0 {
			return "()"
		}
		return "(" + w.expr(e.X) + ")"
	case *syntax.TupleExpr:
		return w.list(e.List) + map[int]string{0: "()", 1: ","}[len(e.List)]
	case *syntax.ListExpr:
		return "[" + w.list(e.List) + "]"
	case *syntax.DictExpr:
		return "{" + w.list(e.List) + "}"
	case *syntax.DictEntry:
		return w.expr(e.Key) + ": " + w.expr(e.Value)
	case *syntax.Comprehension:
		if e.Curly {
			return "{" + w.generator(e) + "}"
		}
		return "[" + w.generator(e) + "]"
	case *syntax.CondExpr:
		return fmt.Sprintf("%s if %s else %s", w.expr(e.True), w.expr(e.Cond), w.expr(e.False))
	case *syntax.LambdaExpr:
		return strings.TrimSpace("lambda "+commas(each(e.Params, w.param))) + ": " + w.expr(e.Body)
	case *syntax.IndexExpr:
		return w.expr(e.X) + "[" + w.expr(e.Y) + "]"
	case *syntax.SliceExpr:
		return w.expr(e.X) + "[" + w.expr(e.Lo) + ":" + w.expr(e.Hi) + strings.TrimSuffix(":"+w.expr(e.Step), ":") + "]"
	case *syntax.DotExpr:
		return w.expr(e.X) + "." + e.Name.Name
	case *syntax.CallExpr:
		return w.call(e)
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			return "not " + w.expr(e.X)
		}
		return e.Op.String() + w.expr(e.X)
	case *syntax.BinaryExpr:
		return w.binary(e)
	}
	return ""
}

func (w *pythonWriter) binary(e *syntax.BinaryExpr) string {
	op := e.Op.String()
	if typed.Builtin(e.Y) == "None" && slices.Contains([]string{"==", "!="}, op) {
		op = map[string]string{"==": "is", "!=": "is not"}[op]
	}
	if power, ok := e.X.(*syntax.CallExpr); ok && op == "%" && typed.BuiltinCalled(power) == "pow" && len(power.Args) == 2 {
		return fmt.Sprintf("pow(%s, %s)", w.list(power.Args), w.expr(e.Y))
	}
	if w.isDict(e) { // Python has had | for dicts only since 3.9
		return fmt.Sprintf("{**%s, **%s}", w.expr(e.X), w.expr(e.Y))
	}
	return w.expr(e.X) + " " + op + " " + w.expr(e.Y)
}

// isDict reports an expression that makes a dict, or a variable to which one is assigned.
func (w *pythonWriter) isDict(e syntax.Expr) (is bool) {
	switch e := e.(type) {
	case *syntax.BinaryExpr:
		return e.Op == syntax.PIPE && (w.isDict(e.X) || w.isDict(e.Y))
	case *syntax.ParenExpr:
		return w.isDict(e.X)
	case *syntax.Ident:
		syntax.Walk(w.Tree, func(node syntax.Node) bool {
			if assign, ok := node.(*syntax.AssignStmt); ok && makesDict(assign.RHS) {
				target, named := assign.LHS.(*syntax.Ident)
				is = is || named && target.Binding.(*resolve.Binding).First == e.Binding.(*resolve.Binding).First
			}
			return true
		})
	}
	return is || makesDict(e)
}

func makesDict(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Comprehension:
		return e.Curly
	case *syntax.CallExpr:
		return typed.BuiltinCalled(e) == "dict"
	}
	_, isLiteral := e.(*syntax.DictExpr)
	return isLiteral
}

func (w *pythonWriter) generator(c *syntax.Comprehension) string {
	text := w.expr(c.Body)
	for _, clause := range c.Clauses {
		if loop, ok := clause.(*syntax.ForClause); ok {
			text += " for " + w.expr(loop.Vars) + " in " + w.items(loop.X, w.Pure(c))
		} else {
			text += " if " + w.expr(clause.(*syntax.IfClause).Cond)
		}
	}
	return text
}

// pythonString returns a literal. Go's escapes are all Python's too; a coding: in the text is too far down to count.
func pythonString(s string) string { return strconv.Quote(s) }

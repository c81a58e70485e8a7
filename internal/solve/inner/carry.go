package inner

import (
	"fmt"
	"strings"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

// A carrier rewrites the body of moves so that each state that it returns is put in another form. It goes to where
// each state is made, since the compiler streams moves only from the plain ways to list them.
type carrier struct {
	*code.File
	def   *syntax.DefStmt
	state func(text string) string
	// adds says that equal parts of a split cancel in pairs, as they do under normal play.
	adds bool
}

// body returns the statements of moves, each with its indentation.
func (c carrier) body() string {
	texts := map[syntax.Node]string{}
	for _, ret := range code.Returns(c.def) {
		if ret.Result != nil {
			texts[ret.Result] = c.list(ret.Result, texts)
		}
	}
	return c.Block(c.def.Body, code.Replacing(texts))
}

// list returns a list of moves. What has to change elsewhere in the function goes into texts.
func (c carrier) list(e syntax.Expr, texts map[syntax.Node]string) string {
	inside := map[syntax.Node]string{}
	items, listed := code.Listed(e)
	switch bare := code.Bare(e).(type) {
	case *syntax.Ident:
		if code.Builtin(bare) != "" || c.gathered(bare, texts) {
			return c.Of(e)
		}
	case *syntax.Comprehension:
		if !bare.Curly {
			inside[bare.Body] = c.move(bare.Body)
		}
	case *syntax.CondExpr:
		inside[bare.True], inside[bare.False] = c.list(bare.True, texts), c.list(bare.False, texts)
	case *syntax.BinaryExpr:
		if bare.Op == syntax.PLUS || bare.Op == syntax.OR {
			inside[bare.X], inside[bare.Y] = c.list(bare.X, texts), c.list(bare.Y, texts)
		}
	}
	if listed {
		return "[" + strings.Join(mapped(items, c.move), ", ") + "]"
	}
	if len(inside) > 0 {
		return c.Edit(e, code.Replacing(inside))
	}
	return c.each(c.Of(e))
}

func (c carrier) each(list string) string {
	item := code.Fresh("move", c.Text)
	return fmt.Sprintf("[%s for %s in %s]", c.state(item), item, code.Tight(list))
}

// gathered reports whether a variable is only added to and returned. If so, it rewrites what is added.
func (c carrier) gathered(variable *syntax.Ident, texts map[syntax.Node]string) bool {
	var lists, moves []syntax.Expr
	for _, use := range code.Uses(c.def, variable) {
		switch parent := c.Parent(use).(type) {
		case *syntax.ReturnStmt:
		case *syntax.AssignStmt:
			if parent.LHS != use || len(code.Uses(parent.RHS, use)) > 0 {
				return false
			}
			lists = append(lists, parent.RHS)
		case *syntax.DotExpr:
			_, move, appends := code.Appended(c.Parent(c.Parent(parent)))
			if !appends {
				return false
			}
			moves = append(moves, move)
		default:
			return false
		}
	}
	for _, e := range lists {
		texts[e] = c.list(e, texts)
	}
	for _, e := range moves {
		texts[e] = c.move(e)
	}
	return code.Global(variable) == "" && len(lists) > 0
}

func (c carrier) move(e syntax.Expr) string {
	if choice, ok := code.Bare(e).(*syntax.CondExpr); ok {
		return fmt.Sprintf("(%s if %s else %s)", c.move(choice.True), c.Of(choice.Cond), c.move(choice.False))
	}
	name, parts := code.Call(code.Bare(e), "split")
	if name == "" {
		return c.state(c.Of(e))
	}
	return "split(" + strings.Join(mapped(parts, c.part), ", ") + ")"
}

func (c carrier) part(arg syntax.Expr) string {
	parts, starred := code.Unary(arg, syntax.STAR)
	if !starred {
		return c.move(arg)
	}
	once, times, repeated := code.Repeated(parts)
	if repeated && c.adds {
		return "*" + code.Format("(%s * min(%[2]s, 2 - %[2]s %% 2))", c.list(once, nil), c.Of(times))
	}
	if id, ok := code.Bare(parts).(*syntax.Ident); ok {
		return "*" + c.each(id.Name)
	}
	return "*" + code.Tight(c.list(parts, map[syntax.Node]string{}))
}

package compile

import (
	"fmt"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// A builder may look at its list in three ways that need no list:
//
//	while out[-1] * 2 <= n:      its length and its last few items are kept in a tail
//	out[-1] += 1                 in the loop over a table, each item then waits there until the next comes
//	if d not in out:             a list that is only added to like this is a set, as far as its items go
//	    out.append(d)

// longestTail is the most items of a tail.
const longestTail = 4

// needsList reports whether node does more with the list than a tail allows, and notes what it asks of that.
func (b *builder) needsList(node syntax.Node) (needs bool) {
	syntax.Walk(node, func(node syntax.Node) bool {
		switch e := node.(type) {
		case *syntax.Ident:
			needs = needs || b.is(e)
		case *syntax.AssignStmt:
			if item, ok := e.LHS.(*syntax.IndexExpr); ok && b.is(item.X) && fromEnd(item.Y) == 1 {
				b.revises = true
			} else {
				needs = needs || b.isIn(e.LHS)
			}
		case *syntax.LambdaExpr, *syntax.DefStmt:
			needs = needs || b.isIn(e)
		case *syntax.CondExpr:
			needs = needs || b.testNeedsList(e.Cond) || b.needsList(e.True) || b.needsList(e.False)
			return false
		case *syntax.IndexExpr:
			if back := fromEnd(e.Y); b.is(e.X) && back > 0 && back <= longestTail {
				b.looks, b.back = true, max(b.back, back)
				return false
			}
		case *syntax.CallExpr:
			if isCallOf(e, "len") && len(e.Args) == 1 && b.is(e.Args[0]) {
				b.looks = true
				return false
			}
		}
		return true
	})
	return needs
}

// testNeedsList is needsList for a condition, which may ask whether the list is empty.
func (b *builder) testNeedsList(test syntax.Expr) bool {
	switch e := test.(type) {
	case *syntax.Ident:
		b.looks = b.looks || b.is(e)
		return false
	case *syntax.ParenExpr:
		return b.testNeedsList(e.X)
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			return b.testNeedsList(e.X)
		}
	case *syntax.BinaryExpr:
		if e.Op == syntax.AND || e.Op == syntax.OR {
			return b.testNeedsList(e.X) || b.testNeedsList(e.Y)
		}
	}
	return b.needsList(test)
}

// fromEnd returns k for the index -k, and otherwise 0.
func fromEnd(index syntax.Expr) int64 {
	if minus, ok := index.(*syntax.UnaryExpr); ok && minus.Op == syntax.MINUS {
		if literal, ok := minus.X.(*syntax.Literal); ok {
			k, _ := literal.Value.(int64)
			return k
		}
	}
	return 0
}

func isCallOf(call *syntax.CallExpr, builtin string) bool {
	id, ok := call.Fn.(*syntax.Ident)
	return ok && id.Name == builtin && id.Binding.(*resolve.Binding).Scope >= resolve.Predeclared
}

// addsIfNew reports whether s appends an item unless the list has it, and returns any condition before that one.
func (b *builder) addsIfNew(s *syntax.IfStmt) (before syntax.Expr, ok bool) {
	test, _ := s.Cond.(*syntax.BinaryExpr)
	if test != nil && test.Op == syntax.AND {
		before = test.X
		test, _ = test.Y.(*syntax.BinaryExpr)
	}
	if test == nil || test.Op != syntax.NOT_IN || !b.is(test.Y) || len(s.True) != 1 || len(s.False) != 0 {
		return nil, false
	}
	added, how := b.addition(s.True[0])
	return before, how == "append" && !b.isIn(added) && shapeOf(added) == shapeOf(test.X)
}

// shapeOf returns a text that only expressions which are written alike share.
func shapeOf(e syntax.Expr) string {
	var shape strings.Builder
	syntax.Walk(e, func(node syntax.Node) bool {
		switch fmt.Fprintf(&shape, " %T ", node); e := node.(type) {
		case *syntax.Ident:
			shape.WriteString(e.Name)
		case *syntax.Literal:
			shape.WriteString(e.Raw)
		case *syntax.UnaryExpr:
			shape.WriteString(e.Op.String())
		case *syntax.BinaryExpr:
			shape.WriteString(e.Op.String())
		case *syntax.SliceExpr:
			fmt.Fprint(&shape, e.Lo == nil, e.Hi == nil)
		case *syntax.Comprehension:
			fmt.Fprint(&shape, e.Curly)
		}
		return true
	})
	return shape.String()
}

// A tail is what is kept of a list that is being built.
type tail struct {
	count register
	last  []*cell // the newest first
}

func (c *stager) newTail(at *site, items int64) *tail {
	t := &tail{count: c.newRegister(zero)}
	for range items {
		t.last = append(t.last, c.newEmptyCell(at))
	}
	return t
}

func (t *tail) add(c *stager, item value) {
	for i := len(t.last) - 1; i > 0; i-- {
		for j, v := range t.last[i].words {
			c.set(v, ir.Read(t.last[i-1].words[j]))
		}
	}
	if t.count.next(); len(t.last) > 0 {
		c.put(t.last[0], item)
	}
}

// handOnLast yields the last item, if there is one.
func (t *tail) handOnLast(c *stager, yield func(value)) {
	c.when(t.count.peek().Differs(zero), func() { yield(c.get(t.last[0])) })
}

// replaceLast stages out[-1] = item.
func (t *tail) replaceLast(c *stager, item value) {
	c.require(t.count.peek().Differs(zero), Mistake)
	c.put(t.last[0], item)
}

// list returns the list as it is now, for those who read only its tail.
func (t *tail) list(c *stager) value {
	n, saved := t.count.get().Within(0, 1<<mostBits), make([][]*ir.Expr, len(t.last))
	for back, k := range t.last {
		for _, v := range k.words {
			saved[back] = append(saved[back], c.copyOf(ir.Read(v)))
		}
	}
	return &sequence{kindList, &c.frozen, view{n, func(i *ir.Expr) value {
		vars := make([]ir.Var, len(saved[0]))
		for j, w := range saved[0] {
			for back := 1; back < len(saved); back++ {
				w = ir.Choose(i.Equals(n.Minus(ir.Int(back+1))), saved[back][j], w)
			}
			vars[j] = c.copyOf(w).Var
		}
		return c.unpackVars(t.last[0].typ, vars)
	}}}
}

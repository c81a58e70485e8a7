package compile

import (
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// A draft is a new list that only one variable refers to, as in
//
//	q = list(p)
//	q[i] -= 1
//	if i > 0:
//	    q[i - 1] += 1
//	out.append(q)
//
// Nothing else can see its items change. So, outside of loops, each assignment makes it a patched view of what it
// was, and p is never copied.
type draft struct {
	born  int
	setup *ir.Stmt // a block where the list was made, for what an assignment in a branch needs; may be nil
}

func (c *stager) beginDraft(v *variable) {
	s, ok := v.value.(*sequence)
	if !ok || s.kind != kindList || s.class.isMutable() {
		return
	}
	v.draft = &draft{born: c.now()}
	if _, isFixed := s.form.(fixed); !isFixed && isSized(s.form) {
		v.draft.setup = &ir.Stmt{Verb: ir.Block}
		c.emit(v.draft.setup)
	}
}

// drafted returns the variable that e names, if that holds a draft.
func (c *stager) drafted(e syntax.Expr) *variable {
	if id, ok := e.(*syntax.Ident); ok {
		if v := c.scope.frame.variables[bindingOf(id)]; c.inScope(v) && v.draft != nil {
			return v
		}
	}
	return nil
}

// container returns the value of what is to be indexed, a use that leaves a draft one.
func (c *stager) container(e syntax.Expr) value {
	if v := c.drafted(e); v != nil {
		return v.value
	}
	return c.eval(e)
}

// assignItem stages list[key] = item, where container is the value of list.
func (c *stager) assignItem(list syntax.Expr, container, key, item value) {
	if b := c.scope.frame.builder; b != nil && b.is(list) {
		c.scope.frame.variables[b.list].tail.replaceLast(c, item)
		return
	}
	v := c.drafted(list)
	if v == nil {
		c.setItem(container, key, item)
		return
	}
	s := v.value.(*sequence)
	switch {
	case v.scope == c.scope:
		v.value = &sequence{kindList, s.class, c.replaced(s.form, c.asInt(key), item)}
	case v.draft.setup != nil && isInt(item) && len(c.loopsSince(v.draft.born)) == 0:
		i := c.position(c.asInt(key), s.length(c))
		index, word := v.draft.variable(c, i, -1), v.draft.variable(c, c.asInt(item), 0)
		v.value = &sequence{kindList, s.class, patched{s.form, index, integer(word)}}
	default:
		c.setItem(s, key, item)
	}
}

// variable returns what is e in the runs that pass here, and otherwise missing.
func (d *draft) variable(c *stager, e *ir.Expr, missing int64) *ir.Expr {
	v := c.newVar()
	d.setup.Body = append(d.setup.Body, &ir.Stmt{Verb: ir.Set, Var: v, Args: []*ir.Expr{ir.Int(missing)}})
	c.set(v, e)
	return ir.Read(v).Within(min(e.Low, missing), max(e.High, missing))
}

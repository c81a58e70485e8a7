package compile

import "github.com/dabiao/dabiao/internal/rules/ir"

// maxRecursion is how deep compiled calls go. The interpreter takes over beyond, and has the limit that users see.
const maxRecursion = 10_000

// A routine is a function that calls itself, so that it cannot be inlined.
type routine struct {
	*ir.Func
	site       *site
	paramTypes []*typ
	resultType *typ
	born       int
	done       bool // its body has been staged
}

// newRoutine stages fn as a function of its own, for first use with params.
func (c *stager) newRoutine(fn *closure, at *site, params []value) *routine {
	r := &routine{Func: &ir.Func{First: c.lastVar + 1}, site: at, resultType: at.typ, born: c.now()}
	for i, v := range params {
		c.widen(&at.child(i).typ, c.typeOf(v))
		r.paramTypes = append(r.paramTypes, at.child(i).typ)
	}
	result := c.newCell(at)
	r.Results = append([]ir.Var{c.heap, c.fuel}, result.words...)
	r.Body = c.turn(&loop{recursive: true}, func() {
		c.set(c.depth, ir.Read(c.depth).Plus(one))
		c.when(ir.Int(maxRecursion).Less(ir.Read(c.depth)), func() { c.unsupported("calls nested this deeply") })
		c.spend(one)
		values := make([]value, len(params))
		for i := range values {
			param := c.newCell(at.child(i))
			r.Params, values[i] = append(r.Params, param.words...), c.get(param)
		}
		root := newFrame(fn, at, c.scope.frame)
		root.frame.routine = r
		c.inline(root, values, func(v value) { c.put(result, v) })
	}).statements
	r.done = true
	return r
}

func (c *stager) callRoutine(r *routine, params []value) value {
	call := &ir.Stmt{Verb: ir.Call, Func: r.Func, Results: []ir.Var{c.heap, c.fuel}}
	for i, v := range params {
		call.Args = append(call.Args, c.fit(v, r.site.child(i), r.paramTypes[i])...)
	}
	result := make([]ir.Var, r.resultType.width())
	for i := range result {
		result[i] = c.newVar()
	}
	call.Results = append(call.Results, result...)
	if !r.done {
		c.change(r.born, c.mutates) // the rest of its body, still to be seen, may add to a list
		for _, l := range c.loopsSince(r.born) {
			l.allocates = true
		}
	}
	c.emit(call)
	return c.unpackVars(r.resultType, result)
}

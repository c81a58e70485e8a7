package compile

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// A frame holds the variables of one staging of a function, a comprehension or a builder.
type frame struct {
	closure   *closure
	site      *site
	caller    *frame
	variables map[*syntax.Ident]*variable // by where each is first bound

	result  func(value) // takes what the function returns
	end     *label
	routine *routine // if it is staged as a recursive function
	builder *builder // if it is one
}

// A scope is one staging of a suite of statements.
type scope struct {
	frame      *frame
	parent     *scope
	within     *scope // the last that was found to enclose it, which spares a long chain of elifs the walk
	site       *site
	next, done *label // for continue and break
}

func newFrame(fn *closure, at *site, caller *frame) *scope {
	return &scope{site: at,
		frame: &frame{closure: fn, site: at, caller: caller, variables: map[*syntax.Ident]*variable{}}}
}

func (c *stager) siteOf(node any) *site { return c.scope.frame.site.child(node) }

func (c *stager) inFrame(root *scope, body func()) {
	outer, line := c.scope, c.line
	c.scope = root
	body()
	c.scope, c.line = outer, line
}

// inSuite stages body in a scope of its own, which key tells from others.
func (c *stager) inSuite(key any, body func()) {
	inner := *c.scope
	inner.parent, inner.site = c.scope, c.siteOf(suiteKey{key})
	c.inFrame(&inner, func() {
		for _, first := range inner.site.hoisted {
			hoisted := c.newEmptyCell(inner.site.child(first))
			hoisted.assigned = c.newVar()
			c.set(hoisted.assigned, zero)
			inner.frame.variables[first] = &variable{cell: hoisted, scope: c.scope}
		}
		body()
	})
}

type suiteKey struct{ of any }

// A variable is taken to be a name for one value, until it is assigned in a branch or a loop. Then it gets a cell.
type variable struct {
	value    value
	cell     *cell
	tail     *tail // in place of either, for the list of a builder
	site     *site
	scope    *scope
	captured bool   // a function has taken its value
	draft    *draft // while it holds a new list, of which only items have been read
}

// A cell holds values of one type, in words that change.
type cell struct {
	site     *site
	typ      *typ
	words    []ir.Var
	assigned ir.Var // says whether it holds anything yet; 0 if it always does
	born     int
}

func (c *stager) newCell(at *site) *cell {
	k := &cell{site: at, typ: at.typ, born: c.now()}
	for range k.typ.width() {
		k.words = append(k.words, c.newVar())
	}
	return k
}

// newEmptyCell returns a cell that may stay unwritten for some turns of a loop, so ir.Func wants it set before.
func (c *stager) newEmptyCell(at *site) *cell {
	k := c.newCell(at)
	for _, v := range k.words {
		c.set(v, zero)
	}
	return k
}

// fit returns the words of v in the type that a site has noted, and restarts if that type must be wider.
func (c *stager) fit(v value, at *site, t *typ) []*ir.Expr {
	if c.widen(&at.typ, c.typeOf(v)); at.typ != t {
		c.restart()
	}
	return c.pack(v, t)
}

func (c *stager) put(k *cell, v value) {
	words := c.fit(v, k.site, k.typ)
	if len(words) != len(k.words) {
		c.restart()
	}
	c.change(k.born, k.typ.refers())
	for i, w := range words {
		c.set(k.words[i], w)
	}
	if k.assigned != 0 {
		c.set(k.assigned, one)
	}
}

func (c *stager) get(k *cell) value {
	if k.assigned != 0 {
		c.require(ir.Read(k.assigned).Differs(zero), Mistake)
	}
	return c.unpackVars(k.typ, k.words)
}

func (c *stager) unpackVars(t *typ, vars []ir.Var) value {
	if len(vars) != t.width() {
		c.restart() // a list within it has just turned out to be mutable
	}
	words := make([]*ir.Expr, len(vars))
	for i, v := range vars {
		words[i] = c.copyOf(ir.Read(v))
	}
	return c.unpack(t, words)
}

// bindingOf returns where a local variable is first bound, and nil for any other name.
func bindingOf(id *syntax.Ident) *syntax.Ident {
	if binding, ok := id.Binding.(*resolve.Binding); ok && binding.Scope < resolve.Global {
		return binding.First
	}
	return nil
}

// locals returns every use of a local variable within node.
func locals(node syntax.Node) (uses []*syntax.Ident) {
	syntax.Walk(node, func(node syntax.Node) bool {
		if id, ok := node.(*syntax.Ident); ok && bindingOf(id) != nil {
			uses = append(uses, id)
		}
		return true
	})
	return uses
}

func (s *scope) encloses(inner *scope) bool {
	for at := inner; at != nil; at = at.parent {
		if at == s || at.within == s {
			inner.within = s
			return true
		}
	}
	return false
}

// inScope reports whether every run that gets here has passed the place where v was made.
func (c *stager) inScope(v *variable) bool { return v != nil && v.scope.encloses(c.scope) }

func (c *stager) read(id *syntax.Ident) value {
	first := bindingOf(id)
	if first == nil {
		return c.global(id)
	}
	v := c.scope.frame.variables[first]
	switch {
	case !c.inScope(v) && id.Binding.(*resolve.Binding).Scope == resolve.Free:
		c.unsupported("the use of %s in a function that is defined before it", id.Name)
	case !c.inScope(v):
		c.hoist(first, v)
	case v.cell != nil:
		return c.get(v.cell)
	case v.tail != nil:
		return v.tail.list(c)
	}
	v.draft = nil
	return v.value
}

// hoist notes that a variable, last made as old, needs a cell in a suite that reaches to here.
func (c *stager) hoist(first *syntax.Ident, old *variable) {
	home := c.scope
	for home.parent != nil && home.parent.parent != nil && (old == nil || !home.encloses(old.scope)) {
		home = home.parent
	}
	if home.parent == nil || slices.Contains(home.site.hoisted, first) {
		c.mistake()
	}
	home.site.hoisted = append(home.site.hoisted, first)
	c.restart()
}

func (c *stager) global(id *syntax.Ident) value {
	if inLibrary(id.NamePos) {
		return c.constant(starlark.Universe[id.Name], 0)
	}
	if c.globals[id.Name] == nil {
		c.globals[id.Name] = c.constant(c.lookUp(id), 0)
	}
	return c.globals[id.Name]
}

// declare makes the variable first bound at id, as a parameter.
func (c *stager) declare(id *syntax.Ident, v value) *variable {
	return c.declareAt(id, c.siteOf(id), v)
}

func (c *stager) declareAt(id *syntax.Ident, at *site, v value) *variable {
	fresh := &variable{site: at, scope: c.scope}
	if at.varies {
		fresh.cell = c.newCell(at)
		c.put(fresh.cell, v)
	} else {
		fresh.value = c.pin(v)
	}
	c.scope.frame.variables[bindingOf(id)] = fresh
	return fresh
}

// assignName assigns to the variable id. The assignment is told from others by key.
func (c *stager) assignName(id *syntax.Ident, key any, v value) {
	old := c.scope.frame.variables[bindingOf(id)]
	switch {
	case c.inScope(old) && old.captured:
		c.unsupported("a change to %s after a function has used it", id.Name)
	case !c.inScope(old) || old.scope == c.scope:
		c.declareAt(id, c.siteOf(nameKey{key}), v)
	case old.cell != nil:
		c.put(old.cell, v)
	default:
		old.site.varies = true
		c.restart()
	}
}

type nameKey struct{ of any }

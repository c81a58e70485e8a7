package compile

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// A lazy sequence makes its items within the loop that uses them, so that it is never in memory. Where that would
// change the result or repeat much work, its site is noted as eager, and the next pass builds it where it stands.
type lazy struct {
	produce func(final bool, yield func(value))

	site        *site
	born        int
	accesses    int  // how many there had been when it was made
	pure        bool // it runs none of the file's code, and costs no more than reading it from memory would
	repeats     bool // it stands for a set, but may yield an item twice
	unsorted    form // if it stands for these items sorted, but yields them in any order
	connected   bool // it is the result of that built-in
	comprehends bool // it is a comprehension
	costly      bool // it divides or has a while, so a table does better to build it than to make it twice
	forced      bool
	walks       int
}

func (l *lazy) length(c *stager) *ir.Expr      { return l.build(c) }
func (l *lazy) at(c *stager, _ *ir.Expr) value { return l.build(c) }

func (l *lazy) build(c *stager) *ir.Expr {
	l.site.eager = true
	c.restart()
	return nil
}

// An access is a read or a write of a mutable list.
type access struct {
	class      *class
	made, born int // as of the list, and of bornOf
	write      bool
	time       int
	since      int // an access at a later time than this may run after this one, since loops go round
}

// conflicts reports whether b, which may run before a, must not.
func (a access) conflicts(b access) bool {
	mayBeOneList := a.class == b.class && (a.made == b.made || a.made == 0 || b.made == 0)
	return mayBeOneList && (a.write || b.write) && a.time > b.since
}

func (c *stager) access(m mutable, write bool) {
	if c.inRecursion() {
		m.stored(c) // a function cannot change the variables of its caller
	}
	a := access{class: m.class.find(), made: m.made, born: c.bornOf(m), write: write, time: c.now()}
	if loops := c.loopsSince(a.born); len(loops) > 0 {
		a.since = loops[0].born
	} else {
		a.since = a.time
	}
	c.accesses = append(c.accesses, a)
}

// newSequence returns a string, a tuple, a list, a set or a dict that is made at node, and builds it if it must.
// The items of a set or a dict must differ, unless f is lazy and says that they repeat.
func (c *stager) newSequence(node syntax.Node, kind kind, f form) *sequence {
	site := c.siteOf(node)
	s := &sequence{kind: kind, form: f}
	if kind > kindTuple {
		s.class = site.class.find()
		if s.class.pass != c.pass {
			s.class.born, s.class.pass = c.now(), c.pass
		}
	}
	if l, ok := f.(*lazy); ok && l.born == 0 {
		if c.mustBuild(site) {
			if s.form = c.buildRows(l, site); s.form == nil {
				s.form = c.buildNow(l)
			}
		} else {
			l.site, l.born, l.accesses = site, c.now(), len(c.accesses)
			c.lazies = append(c.lazies, l)
		}
	}
	if s.class.isMutable() {
		s.form = c.newMutable(s)
	}
	return s
}

func (c *stager) mustBuild(at *site) bool {
	return at.eager || at.class.isMutable() || c.mutates && c.inRecursion()
}

func (c *stager) buildNow(l *lazy) array {
	a := c.copyToArray(l, c.itemType(l))
	if l.repeats {
		a.n = c.dropRepeats(a)
	}
	return a
}

// buildUnused notes as eager what nothing looked at, since making it may have had an effect.
func (c *stager) buildUnused() {
	if c.stale {
		return
	}
	for _, l := range c.lazies {
		if !l.forced && !l.pure {
			l.site.eager, c.stale = true, true
		}
	}
}

func (c *stager) force(l *lazy, final bool, body func(value)) {
	l.forced = true
	if l.site == nil { // it is being built where it stands
		l.produce(false, c.here(body))
		return
	}
	if !c.probing {
		l.walks++
	}
	if !l.pure && len(c.loopsSince(l.born)) > 0 || l.costly && l.walks > 1 && c.mode == sweeping {
		l.build(c)
	}
	if (l.repeats || l.unsorted != nil) && !final && !c.probing {
		user := new(loop)
		body = c.watched(user, body)
		defer func() {
			if !c.stale && !l.suits(user) {
				l.site.eager, c.stale = true, true
			}
		}()
	}
	others := slices.Clone(c.accesses[l.accesses:])
	first := len(c.accesses)
	defer func() {
		own := slices.DeleteFunc(slices.Clone(c.accesses[first:]), func(a access) bool {
			return slices.Contains(others, a)
		})
		if l.interferes(own, others, final) {
			l.site.eager, c.stale = true, true
		}
	}()
	l.produce(final, c.here(func(item value) {
		before := len(c.accesses)
		defer func() { others = append(others, c.accesses[before:]...) }()
		body(item)
	}))
}

// inAnyOrder returns the items of f for one who will sort them anyway.
func inAnyOrder(f form) form {
	if l, ok := f.(*lazy); ok && l.unsorted != nil {
		l.forced = true
		return l.unsorted
	}
	return f
}

// suits reports whether a loop that only makes moves of the items will not mind their repeats, or their order.
func (l *lazy) suits(user *loop) bool {
	return user.emits && !user.carries && !(l.unsorted != nil && user.exits) && !(l.repeats && user.nests)
}

func isCostly[T syntax.Node](nodes ...T) (costly bool) {
	for _, node := range nodes {
		syntax.Walk(node, func(node syntax.Node) bool {
			operation, _ := node.(*syntax.BinaryExpr)
			_, isWhile := node.(*syntax.WhileStmt)
			costly = costly || isWhile || operation != nil && operation.Op == syntax.PERCENT
			return !costly
		})
	}
	return costly
}

// interferes reports whether it matters that the accesses which make l run among others, and not before them all.
func (l *lazy) interferes(own, others []access, final bool) bool {
	return slices.ContainsFunc(own, func(a access) bool {
		return a.write && !final && a.born < l.born || slices.ContainsFunc(others, a.conflicts)
	})
}

func (c *stager) comprehension(e *syntax.Comprehension) value {
	outer, line := c.scope.frame, c.line
	seen := map[*syntax.Ident]value{}
	for _, id := range outerNames(e) {
		seen[bindingOf(id)] = c.read(id)
	}
	l := &lazy{comprehends: true, costly: isCostly(e), produce: func(_ bool, yield func(value)) {
		c.inFrame(newFrame(outer.closure, outer.site, outer), func() {
			c.line = line
			for first, v := range seen {
				c.scope.frame.variables[first] = &variable{value: v, scope: c.scope}
			}
			c.clauses(e.Clauses, func() { c.flow(e.Body, c.firstOrder(yield)) })
		})
	}}
	if e.Curly {
		return c.newDict(e, l)
	}
	return c.newSequence(e, kindList, l)
}

// firstOrder keeps functions out of a comprehension, where they would all see the last value of its variable.
func (c *stager) firstOrder(yield func(value)) func(value) {
	return func(item value) {
		if _, isFunction := item.(*closure); isFunction {
			c.unsupported("a comprehension of functions")
		}
		yield(item)
	}
}

func (c *stager) clauses(clauses []syntax.Node, body func()) {
	if len(clauses) == 0 {
		body()
		return
	}
	rest := func() { c.clauses(clauses[1:], body) }
	if filter, ok := clauses[0].(*syntax.IfClause); ok {
		c.provided(filter.Cond, rest)
		return
	}
	loop := clauses[0].(*syntax.ForClause)
	c.loopOver(loop.X, func(items form) {
		c.each(items, c.here(func(item value) {
			c.inSuite(loop, func() {
				c.assign(loop.Vars, item)
				rest()
			})
		}))
	})
}

// outerNames returns a use of each local variable that node uses and does not itself bind.
func outerNames(node syntax.Node) []*syntax.Ident {
	inside := map[*syntax.Ident]bool{}
	uses := locals(node)
	for _, id := range uses {
		inside[id] = true
	}
	return slices.DeleteFunc(uses, func(id *syntax.Ident) bool {
		first := bindingOf(id)
		known := inside[first]
		inside[first] = true
		return known
	})
}

package typed

import "slices"

// A place is a statement, within the places of the statements around it.
type place struct {
	outer *place
	block *[]*Stmt
	stmt  *Stmt
	depth int
}

// A declarer finds the narrowest block for each variable of a function.
type declarer struct {
	order  []*Var
	places map[*Var][]*place
	params map[*Var]bool
}

func declare(f *Func) {
	d := &declarer{places: map[*Var][]*place{}, params: map[*Var]bool{}}
	d.function(f, nil)
	for _, v := range d.order {
		if !v.global && !d.params[v] {
			d.settle(v)
		}
	}
}

func (d *declarer) function(f *Func, outer *place) {
	for _, param := range f.Params {
		d.params[param] = true
	}
	d.block(&f.Body, outer)
}

func (d *declarer) note(v *Var, at *place) {
	if v != nil {
		if d.places[v] == nil {
			d.order = append(d.order, v)
		}
		d.places[v] = append(d.places[v], at)
	}
}

func (d *declarer) block(block *[]*Stmt, outer *place) {
	for _, s := range *block {
		at := &place{outer: outer, block: block, stmt: s}
		if outer != nil {
			at.depth = outer.depth + 1
		}
		d.note(s.Var, at)
		if s.Value != nil {
			d.expr(s.Value, at)
		}
		d.block(&s.Body, at)
		d.block(&s.Else, at)
	}
}

func (d *declarer) expr(e *Expr, at *place) {
	d.note(e.Var, at)
	for _, arg := range e.Args {
		d.expr(arg, at)
	}
	d.block(&e.Body, at)
	if e.Op == "closure" {
		d.function(e.Func, at)
	}
}

func (p *place) at(depth int) *place {
	for p.depth > depth {
		p = p.outer
	}
	return p
}

func (d *declarer) settle(v *Var) {
	if v.owner != nil {
		v.owner.Body = slices.Insert(v.owner.Body, 0, &Stmt{Kind: Declare, Var: v, Declares: true})
		return
	}
	places := d.places[v]
	first := places[0]
	for slices.ContainsFunc(places, func(p *place) bool { return p.at(first.depth).block != first.block }) {
		first = first.outer
	}
	s, readsItself := first.stmt, false
	if s.Value != nil {
		Walk([]*Stmt{{Value: s.Value}}, func(*Stmt) {}, func(e *Expr) { readsItself = readsItself || e.Var == v })
	}
	outlives := slices.ContainsFunc(places, func(p *place) bool { return p.at(first.depth).stmt != s })
	if s.Var == v && !readsItself && (s.Kind != For || !outlives) {
		s.Declares = true
		return
	}
	// Its value may pass from one round of a loop to the next.
	for p := first; p.outer != nil && (p.block == &p.outer.stmt.Body || p.block == &p.outer.stmt.Else); p = p.outer {
		if kind := p.outer.stmt.Kind; kind == For || kind == While {
			first = p.outer
		}
	}
	declaration := &Stmt{Kind: Declare, Var: v, Declares: true}
	*first.block = slices.Insert(*first.block, slices.Index(*first.block, first.stmt), declaration)
}

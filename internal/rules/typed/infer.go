package typed

import (
	"math/big"
	"slices"
	"strings"
)

// An inferrer goes over the program again and again, until no type widens.
type inferrer struct {
	lattice
	outline *Outline
	moves   *Func
	result  *cell // of the function or the block in hand
	line    int
}

func infer(o *Outline, p *Program) {
	in := &inferrer{outline: o, moves: p.Moves}
	in.clash = func(a, b Type) { o.Refuse(in.line, "one variable or list holds both a %v and a %v", a, b) }
	for {
		in.changed = false
		for _, f := range append([]*Func{p.Main}, p.Funcs...) {
			in.function(f)
		}
		if in.settled {
			return
		}
		in.settled = !in.changed
	}
}

func (in *inferrer) function(f *Func) {
	if !f.returns {
		in.add(f.result, Type{Kind: Void})
	}
	in.within(f.result, f.Body)
	if !in.settled {
		return
	}
	if f.closes && f.Result().Holds(Function) {
		in.outline.Refuse(f.line, "%s returns a function; pass its values as parameters instead", f.Name)
	}
	for _, param := range f.Params {
		if (f.Cached || f == in.moves) && param.Type().Holds(Set, Dict, Split, Function) {
			in.outline.Refuse(f.line, "%s is a %v, which cannot be part of a state", param.Name, param.Type())
		}
	}
}

func (in *inferrer) within(result *cell, block []*Stmt) {
	outer := in.result
	in.result = result
	in.block(block)
	in.result = outer
}

func (in *inferrer) block(block []*Stmt) {
	for _, s := range block {
		if s.Value != nil {
			in.expr(s.Value)
		}
		switch {
		case s.Kind == Assign:
			in.put(s.Value, s.Var.cell)
		case s.Kind == Return && s.Value != nil:
			in.put(s.Value, in.result)
		case s.Kind == For:
			if t := in.valueOf(s.Value); !listOfT.fits(t) {
				in.outline.Refuse(in.line, "a loop over a %v", t)
			}
			in.flow(s.Value, listOfItem, s.Value.Type)
			in.want(s.Value, in.build(s.Value, listOfItem, false))
			in.add(s.Var.cell, s.Value.cell("item").get())
		}
		in.block(s.Body)
		in.block(s.Else)
	}
}

var listOfT, listOfItem = parsePattern("[T]"), pattern{kind: List, parts: []pattern{{letter: "item"}}}

// cell returns one of the cells that belong to an expression.
func (e *Expr) cell(name string) *cell {
	if e.cells == nil {
		e.cells = map[string]*cell{}
	}
	if e.cells[name] == nil {
		e.cells[name] = &cell{}
	}
	return e.cells[name]
}

// valueOf returns the type of e where its value is used.
func (in *inferrer) valueOf(e *Expr) Type {
	if e.Type.Kind == Void || e.Type.Kind == Unknown && in.settled {
		return anyType
	}
	return e.Type
}

// put notes that the value of e goes into c.
func (in *inferrer) put(e *Expr, c *cell) {
	in.add(c, in.valueOf(e))
	in.want(e, c.get())
}

func (in *inferrer) want(e *Expr, t Type) {
	if in.settled && !Convertible(in.valueOf(e), t) {
		in.outline.Refuse(e.Line, "a %v stands where a %v is needed", e.Type, t)
	}
	e.As = t
}

func (in *inferrer) expr(e *Expr) {
	for _, arg := range e.Args {
		in.expr(arg)
		arg.As = in.valueOf(arg)
	}
	in.line, e.Made = e.Line, Type{}
	e.Type = in.typeOf(e)
	if e.Made.Kind == Unknown {
		e.Made = e.Type
	}
	e.As = e.Type
}

func (in *inferrer) typeOf(e *Expr) Type {
	switch e.Op {
	case "number":
		return Type{Kind: Int}
	case "string":
		return Type{Kind: Str}
	case "constant":
		kind, ok := map[string]Kind{"True": Bool, "False": Bool, "None": Any}[e.Text]
		return Type{Kind: map[bool]Kind{true: kind, false: Ending}[ok]}
	case "variable":
		return e.Var.Type()
	case "block":
		in.within(e.cell("T"), e.Body)
		return e.cell("T").get()
	case "function", "closure":
		if e.Op == "closure" {
			in.function(e.Func)
		}
		return holding(Function, append(cellsOf(e.Func.Params), e.Func.result)...)
	case "call":
		return in.call(e)
	case "cache":
		return e.Args[0].Type
	case "list", "dict":
		names := map[string][]string{"list": {"T"}, "dict": {"K", "V"}}[e.Op]
		for i, arg := range e.Args {
			in.put(arg, e.cell(names[i%len(names)]))
		}
		if e.Op == "dict" {
			return holding(Dict, e.cell("K"), e.cell("V"))
		}
		return holding(List, e.cell("T"))
	case "tuple":
		return Type{Kind: Tuple, items: each(e.Args, in.valueOf)}
	case "read_rows", "read_parents":
		columns := strings.NewReplacer("i", ",int", "w", ",str").Replace(e.Text)[1:]
		return in.apply(e, parseSignature("int -> [("+columns+")]"))
	case "spread":
		return in.apply(e, parseSignature("[T] -> [T]"))
	case "print", "forget", "trim":
		return Type{Kind: Void}
	case "move", "wins", "outcome", "grundy", "offer":
		return in.play(e)
	}
	if t, ok := in.special(e); ok {
		return t
	}
	return in.overloaded(e)
}

// special types the cases that no signature can.
func (in *inferrer) special(e *Expr) (Type, bool) {
	if e.Op == "item" { // its tuple may have widened to a list since the last round
		e.Op = "index"
	}
	switch {
	case e.Op == "index" && e.Args[0].Type.Kind == Tuple && e.Args[1].Op == "number":
		items, i := e.Args[0].Type.items, e.Args[1].Number
		if i.Sign() < 0 {
			i = new(big.Int).Add(i, big.NewInt(int64(len(items))))
		}
		if i.Sign() >= 0 && i.Cmp(big.NewInt(int64(len(items)))) < 0 {
			e.Op, e.Number = "item", i
			return items[i.Int64()], true
		}
	case e.Op == "split" && e.Args[0].Type.Kind == List && e.Args[0].Type.Parts()[0].Kind == Split:
		return e.Args[0].Type.Parts()[0], true
	}
	return Type{}, false
}

func (in *inferrer) call(e *Expr) Type {
	fn, args := e.Args[0].Type, e.Args[1:]
	if fn.Kind == Unknown && !in.settled {
		return fn
	} else if fn.Kind != Function || len(fn.cells) != len(args)+1 {
		in.outline.Refuse(e.Line, "this is not plainly a call of a function with %d parameters", len(args))
	}
	for i, arg := range args {
		in.put(arg, fn.cells[i])
	}
	return fn.cells[len(args)].get()
}

// overloaded chooses a signature. While an argument has no type, it waits unless only one fits.
func (in *inferrer) overloaded(e *Expr) Type {
	types := each(e.Args, in.valueOf)
	fitting := slices.DeleteFunc(slices.Clone(signatures()[e.Op]), func(s signature) bool {
		return !slices.EqualFunc(s.params, types, pattern.fits)
	})
	switch {
	case len(fitting) == 0 && in.settled:
		in.outline.Refuse(e.Line, "%s of (%s)", e.Op, strings.Join(each(types, Type.String), ", "))
	case len(fitting) == 0, len(fitting) > 1 && slices.ContainsFunc(types, func(t Type) bool { return t.Kind == Unknown }):
		return Type{}
	}
	return in.apply(e, fitting[0])
}

func (in *inferrer) apply(e *Expr, s signature) Type {
	for i, param := range s.params {
		in.flow(e, param, in.valueOf(e.Args[i]))
	}
	if e.cells["V"] != nil && e.cells["T"] != nil {
		in.add(e.cells["T"], e.cells["V"].get())
	}
	for i, param := range s.params {
		if param.letter != "_" {
			in.want(e.Args[i], in.build(e, param, false))
		}
	}
	e.Made = in.build(e, s.result, false)
	return in.build(e, s.result, true)
}

// flow widens the letters of a pattern to take a value of type t.
func (in *inferrer) flow(e *Expr, p pattern, t Type) {
	switch {
	case p.letter == "_" || t.Kind == Unknown:
	case p.letter == "A":
		in.add(e.cell("A"), anyType)
		fallthrough
	case p.letter != "":
		in.add(e.cell(p.letter), t)
	}
	for i, part := range p.parts {
		switch {
		case t.Kind == Any:
			in.flow(e, part, t)
		case t.Kind == Tuple && p.kind == Tuple:
			in.flow(e, part, t.items[min(i, len(t.items)-1)])
		case t.Kind == Tuple:
			for _, item := range t.items {
				in.flow(e, part, item)
			}
		case t.cells == nil:
		case p.kind != Tuple && part.letter != "":
			in.merge(t.cells[i], e.cell(part.letter))
		default:
			in.flow(e, part, t.cells[min(i, len(t.cells)-1)].get())
		}
	}
}

// build returns the type that a pattern stands for. If it is to last, its new lists can widen with their use.
func (in *inferrer) build(e *Expr, p pattern, lasting bool) Type {
	if p.letter != "" {
		return e.cell(p.letter).get()
	}
	t := Type{Kind: p.kind}
	for _, part := range p.parts {
		switch built := in.build(e, part, lasting); {
		case p.kind == Tuple:
			t.items = append(t.items, built)
		case part.letter != "":
			t.cells = append(t.cells, e.cell(part.letter))
		case lasting:
			c := e.cell(strings.Repeat("[", part.depth()+1))
			in.add(c, built)
			t.cells = append(t.cells, c)
		default:
			t.cells = append(t.cells, &cell{typ: built})
		}
	}
	return t
}

func (p pattern) depth() int {
	if p.parts == nil {
		return 0
	}
	return 1 + p.parts[0].depth()
}

func cellsOf(vars []*Var) []*cell { return each(vars, func(v *Var) *cell { return v.cell }) }

func each[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

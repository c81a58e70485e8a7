package typed

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
)

// A lowerer turns syntax into a Program without types.
type lowerer struct {
	*Outline
	program    *Program
	all        []*Func // closures too
	captured   map[Name]bool
	globalVars map[Name]*Var
	defaults   map[syntax.Expr]Name      // the values of parameters, worked out where the def stands
	standIns   map[syntax.Expr]*Var      // names that we put into the syntax
	instances  map[*syntax.DefStmt]*Func // the latest of each
	open       map[*syntax.DefStmt]bool  // the defs being lowered
	reads      []*Var
	line       int
	frame
}

// A frame is the state of lowering one function.
type frame struct {
	fn      *Func
	out     []*Stmt
	stretch *stretch
	locals  map[Name]*Var // those that an inner function reads
}

func lower(o *Outline) *Program {
	l := &lowerer{
		Outline: o, program: &Program{Main: &Func{Name: "solve", result: &cell{}}}, captured: o.capturedNames(),
		globalVars: map[Name]*Var{}, defaults: map[syntax.Expr]Name{}, standIns: map[syntax.Expr]*Var{},
		instances: map[*syntax.DefStmt]*Func{}, open: map[*syntax.DefStmt]bool{},
	}
	l.body(l.program.Main, nil, map[Name]*Var{}, func() {
		l.stmts(o.Setup)
		if o.HasCases() {
			l.cases()
		}
	})
	l.mergeVariables()
	return l.program
}

// body lowers the parameters and the statements of a function.
func (l *lowerer) body(f *Func, params []syntax.Expr, locals map[Name]*Var, lower func()) {
	outer := l.frame
	l.frame = frame{fn: f, stretch: newStretch(nil, false), locals: locals}
	l.all = append(l.all, f)
	for _, param := range params {
		if star, ok := param.(*syntax.UnaryExpr); ok && star.Op == syntax.STARSTAR {
			l.Refuse(Line(param), "a ** parameter; name each parameter")
		} else if id := paramName(param); id != nil {
			f.Params = append(f.Params, l.bind(NameOf(id)))
		}
	}
	lower()
	if f.returns && !leaves(l.out) {
		l.emit(&Stmt{Kind: Return})
	}
	f.Body, l.frame = l.out, outer
	l.fillReturns(f, f.Body)
}

// fillReturns gives None to each bare return of a function that has a result.
func (l *lowerer) fillReturns(f *Func, block []*Stmt) {
	for _, s := range block {
		if s.Kind == Return && s.Value == nil && f.returns {
			s.Value = l.constant("None")
			if f == l.program.Moves {
				s.Value = l.constant("PLAY")
			}
		}
		l.fillReturns(f, s.Body)
		l.fillReturns(f, s.Else)
	}
}

// leaves reports whether a block never runs past its end.
func leaves(block []*Stmt) bool {
	var breaks func(block []*Stmt) bool
	breaks = func(block []*Stmt) bool {
		return slices.ContainsFunc(block, func(s *Stmt) bool {
			return s.Kind == Break || s.Kind == If && (breaks(s.Body) || breaks(s.Else))
		})
	}
	return slices.ContainsFunc(block, func(s *Stmt) bool {
		return s.Kind == Return || s.Kind == Do && s.Value.Op == "fail" || s.Kind == If && leaves(s.Body) && leaves(s.Else) ||
			s.Kind == While && s.Value.Text == "True" && !breaks(s.Body)
	})
}

func (l *lowerer) cases() {
	loop := &Stmt{Kind: For, Var: temporary("test")}
	switch cases := l.Spec().Cases; {
	case cases.Layout == problem.Terminated:
		l.set(loop.Var, l.number(0))
		loop.Kind, loop.Value = While, l.op("not", l.op("input_ends", l.text(cases.Until)))
	case l.Count != nil:
		loop.Value = l.op("range", l.number(1), l.op("+", l.expr(l.Count), l.number(1)))
	default:
		loop.Value = l.op("range", l.number(1), l.op("+", l.op("read_int"), l.number(1)))
	}
	number := loop.Var
	l.program.Cases, l.program.Number = loop, number
	loop.Body = l.repeated(func() {
		if loop.Kind == While {
			loop.Var = nil
			l.update(number, "+=", l.number(1))
		}
		if l.Number != nil {
			l.assign(l.Number, l.use(number))
		}
		l.stmts(l.Case)
	})
	for _, f := range slices.Backward(l.program.Funcs) {
		if f.Cached || f == l.program.Moves {
			steady := l.Steady(f.Name) && (f.Cached || l.Steady("misere"))
			reset := &Expr{Op: map[bool]string{true: "trim", false: "forget"}[steady], Func: f}
			loop.Body = slices.Insert(loop.Body, 0, &Stmt{Value: reset})
		}
	}
	for _, stmt := range l.Setup {
		if call, target := topCall(stmt); BuiltinCalled(call) == "cache" && target != nil &&
			l.topDef(NameOf(target)) == nil && !l.Steady(target.Name) {
			l.Refuse(Line(stmt), "this cache outlives a case; move it below read_cases")
		}
	}
	l.emit(loop)
}

func (l *lowerer) emit(s *Stmt) { l.out = append(l.out, s) }

func (l *lowerer) do(e *Expr) { l.emit(&Stmt{Value: l.spill(e)}) }

func (l *lowerer) set(v *Var, e *Expr) *Var {
	l.emit(&Stmt{Kind: Assign, Var: v, Value: l.spill(e)})
	return v
}

func (l *lowerer) update(v *Var, op string, e *Expr) { l.set(v, l.op(op, l.use(v), l.spill(e))) }

func (l *lowerer) yield(e *Expr) { l.emit(&Stmt{Kind: Return, Value: l.spill(e)}) }

func (l *lowerer) when(cond *Expr, then func()) { l.branches(l.spill(cond), then, func() {}) }

// nested returns the statements that lower emits.
func (l *lowerer) nested(lower func()) (block []*Stmt) {
	block, l.out = l.out, nil
	lower()
	block, l.out = l.out, block
	return block
}

// spill emits the statements of a block that has one way out, and returns its result.
func (l *lowerer) spill(e *Expr) *Expr {
	var returns func(block []*Stmt) bool
	returns = func(block []*Stmt) bool {
		return slices.ContainsFunc(block, func(s *Stmt) bool { return s.Kind == Return || returns(s.Body) || returns(s.Else) })
	}
	if last := len(e.Body) - 1; e.Op == "block" && !returns(e.Body[:last]) {
		l.out = append(l.out, e.Body[:last]...)
		return e.Body[last].Value
	}
	return e
}

// hold works out a value now, and returns a way to read it any number of times.
func (l *lowerer) hold(name string, e *Expr) func() *Expr {
	if e = l.spill(e); e.Op == "number" || e.Op == "variable" && e.Var.Origin == nil {
		return func() *Expr { return &Expr{Op: e.Op, Number: e.Number, Var: e.Var, Line: e.Line} }
	}
	v := l.set(temporary(name), e)
	return func() *Expr { return l.use(v) }
}

// borrow is hold for a stretch in which the file assigns nothing.
func (l *lowerer) borrow(name string, e *Expr) func() *Expr {
	if e.Op == "variable" {
		return func() *Expr { return l.use(e.Var) }
	}
	return l.hold(name, e)
}

func (l *lowerer) stmts(block []syntax.Stmt) {
	for _, stmt := range block {
		l.line = Line(stmt)
		l.stmt(stmt)
	}
}

func (l *lowerer) stmt(stmt syntax.Stmt) {
	if r := l.Reader(stmt); r != nil {
		read := l.op(r.Func, each(r.Sizes, l.expr)...)
		read.Text = r.Columns
		l.assign(r.Target, read)
		return
	}
	switch s := stmt.(type) {
	case *syntax.AssignStmt:
		l.assignment(s)
	case *syntax.BranchStmt:
		if s.Token != syntax.PASS {
			l.emit(&Stmt{Kind: map[syntax.Token]StmtKind{syntax.BREAK: Break, syntax.CONTINUE: Continue}[s.Token]})
		}
	case *syntax.DefStmt:
		l.def(s)
	case *syntax.ExprStmt:
		if _, isDoc := Docstring(s); !isDoc {
			l.do(l.expr(s.X))
		}
	case *syntax.ForStmt:
		l.loop(s.X, ownLoop, l.Pure(s), func(item *Expr) {
			l.assign(s.Vars, item)
			l.stmts(s.Body)
		})
	case *syntax.WhileStmt:
		loop := &Stmt{Kind: While}
		loop.Body = l.repeated(func() {
			loop.Value = l.cond(s.Cond)
			l.stmts(s.Body)
		})
		l.emit(loop)
	case *syntax.IfStmt:
		l.branches(l.spill(l.cond(s.Cond)), func() { l.stmts(s.True) }, func() { l.stmts(s.False) })
	case *syntax.ReturnStmt:
		l.result(s.Result)
	default:
		l.Refuse(l.line, "this kind of statement")
	}
}

func (l *lowerer) result(e syntax.Expr) {
	if e == nil {
		l.emit(&Stmt{Kind: Return})
		return
	}
	l.fn.returns = true
	if l.fn == l.program.Moves {
		l.offer(e)
	} else if value := l.expr(e); value.Op == "block" {
		l.out = append(l.out, value.Body...)
	} else {
		l.yield(value)
	}
}

func (l *lowerer) assignment(s *syntax.AssignStmt) {
	name := NameOf(s.LHS)
	switch index, isIndex := Bare(s.LHS).(*syntax.IndexExpr); {
	case l.topDef(Cached(s)) != nil:
	case isGlobal(name) && len(l.values[name]) == 1 && Constant(s.RHS) != nil && l.captured[name]:
		l.shared(name).Value = l.expr(s.RHS).Number
		l.shared(name).cell.typ = Type{Kind: Int}
	case s.Op == syntax.EQ:
		l.assign(s.LHS, l.expr(s.RHS))
	default:
		target := s.LHS
		if isIndex && !l.Pure(index) {
			target = &syntax.IndexExpr{X: l.standIn("row", l.expr(index.X)), Y: l.standIn("at", l.expr(index.Y))}
		}
		op := s.Op - syntax.PLUS_EQ + syntax.PLUS
		value := l.expr(&syntax.BinaryExpr{X: target, OpPos: s.OpPos, Op: op, Y: s.RHS})
		if value = l.spill(value); among("+ - & | ^", value.Op) {
			value.Op, value.changer = value.Op+"=", s
		}
		l.assign(target, value)
	}
}

// standIn works out a value now, and returns syntax that stands for it.
func (l *lowerer) standIn(name string, e *Expr) syntax.Expr {
	id := &syntax.Ident{Name: name}
	if e = l.spill(e); e.Op == "variable" {
		l.standIns[id] = e.Var
	} else {
		l.standIns[id] = l.set(temporary(name), e)
	}
	return id
}

func (l *lowerer) assign(target syntax.Expr, value *Expr) {
	name := NameOf(Bare(target))
	built := name != nil && value.Op == "block" && !value.mayRead(name, l.captured[name])
	value = l.spill(value)
	switch {
	case built && value.Op == "variable" && value.Var.Origin == nil && among("made total", value.Var.Name):
		value.Var.merged = l.bind(name) // it is built in its own variable
		return
	case name != nil:
		l.set(l.bind(name), value)
		return
	}
	if index, ok := Bare(target).(*syntax.IndexExpr); ok {
		if value.effect || !l.Pure(index) { // the value comes first
			value = l.hold("value", value)()
		}
		store := l.spill(l.op("store", l.expr(index.X), l.expr(index.Y), value))
		store.changer = index
		l.do(store)
		return
	}
	targets, _ := itemsOf(target)
	if value.Op != "tuple" || len(value.Args) != len(targets) {
		whole := l.borrow("items", value)
		if value.Op == "variable" && value.Var.Origin != nil && contains(target, func(n syntax.Node) bool {
			id, ok := n.(*syntax.Ident)
			return ok && NameOf(id) == value.Var.Origin
		}) {
			whole = l.hold("items", value)
		}
		for i, target := range targets {
			if id, ok := target.(*syntax.Ident); !ok || id.Name != "_" || l.isRead(id) {
				l.assign(target, l.part(whole(), i, len(targets)))
			}
		}
		return
	}
	values := slices.Clone(value.Args)
	for i, item := range values {
		// An item must be worked out before an earlier target changes what it reads.
		if slices.ContainsFunc(targets[:i], func(t syntax.Expr) bool { return NameOf(t) == nil || item.mayRead(NameOf(t), l.captured[NameOf(t)]) }) ||
			slices.ContainsFunc(values, func(e *Expr) bool { return e.effect }) {
			values[i] = l.hold("next", item)()
		}
	}
	for i, target := range targets {
		l.assign(target, values[i])
	}
}

// isRead reports whether a variable is mentioned more often than it is bound.
func (l *lowerer) isRead(id *syntax.Ident) bool {
	mentions := 0
	return contains(l.Tree, func(node syntax.Node) bool {
		if other, ok := node.(*syntax.Ident); ok && NameOf(other) == NameOf(id) {
			mentions++
		}
		return mentions > len(l.values[NameOf(id)])
	})
}

func (e *Expr) mayRead(name Name, captured bool) (reads bool) {
	Walk([]*Stmt{{Value: e}}, func(*Stmt) {}, func(e *Expr) {
		reads = reads || captured && among("call wins outcome grundy", e.Op) || e.Var != nil && e.Var.Origin == name
	})
	return reads
}

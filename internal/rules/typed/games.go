package typed

import "go.starlark.net/syntax"

// movesDef returns the def of moves.
func (l *lowerer) movesDef() *syntax.DefStmt {
	def := l.topDef(l.globals["moves"])
	if def == nil || hasSpread(def.Params) || len(def.Params) == 0 {
		l.Refuse(l.line, "a game needs one def moves(…) at the top level, with a name for each parameter")
	}
	return def
}

// query lowers a call of wins, outcome or grundy.
func (l *lowerer) query(name string, call *syntax.CallExpr) *Expr {
	def := l.movesDef()
	if l.program.Moves == nil {
		l.program.Moves = &Func{returns: true}
		l.define(l.program.Moves, def)
	}
	if name == "grundy" && l.Defines("misere") {
		l.Refuse(l.line, "grundy in a file that sets misere")
	}
	values := l.spreadOut(call.Args, len(def.Params))
	if len(values) == 0 {
		l.Refuse(l.line, "%s of no state", name)
	}
	state := values[0]
	if len(values) > 1 {
		state = l.op("tuple", values...)
	}
	args := []*Expr{l.completed(l.spill(state))}
	if l.Defines("misere") {
		args = append(args, l.truth(l.use(l.read(l.globals["misere"]))))
	}
	return l.op(name, args...)
}

// completed adds the default values that a state leaves out.
func (l *lowerer) completed(state *Expr) *Expr {
	def := l.defOf(l.globals["moves"])
	if def == nil || len(def.Params) == 1 {
		return state
	}
	if state.Op == "to_tuple" && state.Args[0].Op == "list" { // too short or too long to be a Tuple elsewhere
		state = state.Args[0]
	} else if state.Op != "tuple" && state.Op != "list" {
		return state
	}
	state.Op = "tuple"
	for _, param := range def.Params[min(len(state.Args), len(def.Params)):] {
		state.Args = append(state.Args, l.fallback(def, param))
	}
	return state
}

// states returns the arguments of split as one list.
func (l *lowerer) states(args []syntax.Expr) *Expr {
	if hasSpread(args) {
		return l.pack(args)
	}
	return l.op("list", each(args, func(arg syntax.Expr) *Expr { return l.completed(l.expr(arg)) })...)
}

// offer lowers a return from moves. Each move goes to the search as soon as it is made, and the first that wins
// ends the function.
func (l *lowerer) offer(result syntax.Expr) {
	_, written := itemsOf(result)
	sum, _ := Bare(result).(*syntax.BinaryExpr)
	choice, _ := Bare(result).(*syntax.CondExpr)
	switch pure := !l.impure[l.globals["moves"]]; {
	case choice != nil:
		l.branches(l.cond(choice.Cond), func() { l.offer(choice.True) }, func() { l.offer(choice.False) })
	case pure && (written || worthFusing(result) && !mentionsEnding(result) || sum != nil && sum.Op == syntax.PLUS):
		l.loop(result, anyLoops, true, func(item *Expr) {
			l.when(l.op("move", l.completed(l.spill(item))), func() { l.yield(l.constant("WIN")) })
		})
		l.yield(l.constant("PLAY"))
	case sum != nil && sum.Op == syntax.OR:
		first := l.standIn("options", l.expr(sum.X))
		l.branches(l.cond(first), func() { l.offer(first) }, func() { l.offer(sum.Y) })
	default:
		l.yield(l.applied("offer", l.expr(result)))
	}
}

// mentionsEnding reports whether a list that is joined by or may give way to WIN, LOSE or DRAW.
func mentionsEnding(e syntax.Expr) bool {
	either, ok := Bare(e).(*syntax.BinaryExpr)
	if !ok || either.Op != syntax.OR {
		return false
	}
	_, written := itemsOf(either.Y)
	return !written && !worthFusing(either.Y)
}

// State returns the type of a state of the game: that of the one parameter of moves, or a tuple of them all.
func (p *Program) State() Type { return stateOf(p.Moves) }

func stateOf(moves *Func) Type {
	if len(moves.Params) == 1 {
		return moves.Params[0].Type()
	}
	return Type{Kind: Tuple, items: each(moves.Params, (*Var).Type)}
}

// play types an operation of the game.
func (in *inferrer) play(e *Expr) Type {
	arg := e.Args[0]
	switch t := in.valueOf(arg); {
	case e.Op != "offer":
		in.want(arg, in.enter(t))
	case t.Kind == Any:
		in.enter(t)
	case t.Kind >= Tuple && t.Kind <= Dict:
		in.flow(e, listOfT, t)
		in.want(arg, holding(List, &cell{typ: in.enter(e.cell("T").get())}))
	case t.Kind != Ending && in.settled:
		in.outline.Refuse(e.Line, "moves returns a %v", t)
	}
	return Type{Kind: map[string]Kind{"move": Bool, "wins": Bool, "outcome": Ending, "offer": Ending, "grundy": Int}[e.Op]}
}

// enter widens the parameters of moves to take a state or a split, and returns the type in which the search takes it.
func (in *inferrer) enter(t Type) Type {
	if t.Kind == Split {
		return holding(Split, &cell{typ: in.enter(t.Parts()[0])})
	}
	for i, param := range in.moves.Params {
		switch {
		case len(in.moves.Params) == 1, t.Kind == Any:
			in.add(param.cell, t)
		case t.Kind == List:
			in.add(param.cell, t.Parts()[0])
		case t.Kind == Tuple && i < len(t.items):
			in.add(param.cell, t.items[i])
		}
	}
	if t.Kind == List && len(in.moves.Params) > 1 && in.settled && hasDefault(in.lastParam()) {
		in.outline.Refuse(in.line, "a state that may leave out a default value of moves; write it out as a tuple")
	}
	return stateOf(in.moves)
}

func (in *inferrer) lastParam() syntax.Expr {
	params := in.outline.defOf(in.outline.globals["moves"]).Params
	return params[len(params)-1]
}

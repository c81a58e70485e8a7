package symbolic

import (
	"math/big"
	"slices"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/dialect"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
)

// A program is the top level of a problem file. Only its questions matter, so it is read loosely (loose.go).
type program struct {
	top    *frame
	inputs []term // the integers that were read one by one
	ask    func(state []value)
}

// Questions reads a problem file on every input within its limits, and calls its function of that name on each state
// that it asks about. There is a fault wherever that may fail.
func Questions(p *logic.Pool, file *dialect.File, promise string) []Fault {
	r := newReader(p, File{File: file})
	return r.runProgram(func(state []value) {
		f, ok := r.global(promise).(*closure)
		if !ok {
			refuse("the promise is no function")
		} else if len(state) == 1 && len(f.Params) > 1 {
			r.with(state[0], func(v value) value { return r.run(f, arguments{list: r.values(v)}) })
		} else {
			r.run(f, arguments{list: state})
		}
	})
}

// Sums is Questions with a fault unless each is about a list of games: as PileMoves would read it, no move depends on
// more than one item, or changes another but to drop it once it has no moves, and there is no move from no items.
func Sums(p *logic.Pool, file *dialect.File) []Fault {
	r := newReader(p, File{File: file})
	return r.runProgram(func(state []value) {
		vast := new(big.Int).Lsh(big.NewInt(1), 80)
		own, pile := *r, r.Var(new(big.Int).Neg(vast), vast)
		own.loops, own.faults = nil, nil
		own.piles = own.newPiles([]term{pile})
		own.piles.count = r.lengthOf(state[0])
		reading := own.pileMoves()
		r.faults, r.clock = append(r.faults, reading.Faults...), own.clock
		for _, m := range reading.Moves {
			r.fault(r.And(reading.Drops, r.Substitute(r.Exists(m.Vars, m.Guard), []term{pile}, []term{reading.Other})),
				"a move drops another pile")
		}
		if !own.piles.wasCounted {
			moves := r.call(r.global("moves"), arguments{list: []value{r.sequenceOf(tuple)}})
			r.fault(r.test(moves), "there is a move from no piles")
		} else if own.piles.fallsApart || slices.ContainsFunc(reading.Moves, func(m Move) bool { return !m.IsWhole() }) {
			refuse("a move changes the count of piles")
		} else {
			r.fault(r.Or(reading.Drops, r.Lt(own.piles.count, r.True)), "the count of piles may change, or be 0")
		}
	})
}

func (r *reader) runProgram(ask func(state []value)) []Fault {
	r.program = &program{top: r.frame, ask: ask}
	r.do(r.True, func() {
		for _, stmt := range r.file.Tree.Stmts {
			r.frame.path = r.path // what the input has promised so far
			r.statement(stmt)
		}
	})
	return r.faults
}

func isQuestion(name native) bool { return name == "wins" || name == "outcome" || name == "grundy" }

// question asks about each part of a split, which must be written in the question itself for a law to stand for it.
func (r *reader) question(name native, e *syntax.CallExpr, args arguments) value {
	if len(args.list) == 0 || len(args.named) > 0 {
		return refuse("a question is not understood")
	}
	if len(args.list) == 1 && r.kindOf(args.list[0]) == split && callsSplit(e.Args[0]) {
		r.eachOnce(r.contents(args.list[0].(*sequence)), func(it item) { r.program.ask([]value{r.frozen(it.value)}) })
	} else {
		r.program.ask(mapped(args.list, r.frozen))
	}
	ending := func(e game.Ending) value { return constant{builtin.Ending(e)} }
	switch name {
	case "wins":
		return truth{r.anyTruth()}
	case "grundy":
		return r.anyNatural()
	}
	return either{r.anyTruth(), ending(game.EndWin), either{r.anyTruth(), ending(game.EndLose), ending(game.EndDraw)}}
}

func callsSplit(e syntax.Expr) bool {
	call, ok := e.(*syntax.CallExpr)
	if !ok {
		return false
	}
	id, ok := call.Fn.(*syntax.Ident)
	return ok && id.Name == "split" && isBuiltin(id)
}

// frozen turns lists into tuples, as they arrive at moves.
func (r *reader) frozen(v value) value {
	return r.with(v, func(v value) value {
		s, ok := v.(*sequence)
		if !ok || s.kind > list {
			return v
		}
		items := r.contents(s)
		for i := range items {
			items[i].value = r.frozen(items[i].value)
		}
		result := r.newSequence(tuple, items)
		result.extent = s.extent
		return result
	})
}

package symbolic

import (
	"math"
	"math/big"
	"strings"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/dialect"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
)

// A program is the top level of a problem file. Only its questions matter, so it need not be read exactly: what
// is not known is a new variable, and no condition ever quantifies over one.
type program struct {
	top *frame
	ask func(state []value)
}

// Questions reads a problem file on every input within its limits. Beside the faults of the reading, there is one
// wherever the file asks about a state of its game for which the function of that name is not true.
func Questions(p *logic.Pool, file *dialect.File, promise string) []Fault {
	r := newReader(p, File{File: file})
	var keep func(state []value)
	keep = func(state []value) {
		f := r.global(promise).(*closure)
		if len(state) > 1 {
			r.fault(r.Not(r.test(r.run(f, arguments{list: state}))), "a question may lie outside the limits")
			return
		}
		r.with(state[0], func(v value) value {
			if r.kindOf(v) == split {
				r.eachOnce(r.contents(v.(*sequence)), func(it item) { keep([]value{it.value}) })
			} else if len(f.Params) == 1 {
				r.fault(r.Not(r.test(r.run(f, arguments{list: []value{v}}))), "a question may lie outside the limits")
			} else if items := r.values(v); len(items) > 1 {
				keep(items)
			} else {
				refuse("a state is too short")
			}
			return none
		})
	}
	return r.runProgram(keep)
}

// Sums is Questions with a fault wherever the file asks about a game in which, as PileMoves would read it,
// a move depends on more than one item of a list or changes another, or there is a move from no items.
func Sums(p *logic.Pool, file *dialect.File) []Fault {
	r := newReader(p, File{File: file})
	return r.runProgram(func([]value) {
		moves, vast := r.global("moves"), new(big.Int).Lsh(big.NewInt(1), 80)
		r.fault(r.test(r.call(moves, arguments{list: []value{r.sequenceOf(tuple)}})), "there is a move from no piles")
		own := *r
		own.loops, own.faults = nil, nil
		reading := own.pileMoves([]term{r.Var(new(big.Int).Neg(vast), vast)})
		r.faults, r.clock = append(r.faults, reading.Faults...), own.clock
		r.fault(reading.Drops, "a move drops another pile")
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

// isLoose reports whether the reader is in a problem file, and not within its moves.
func (r *reader) isLoose() bool { return r.program != nil && r.piles == nil }

func (r *reader) anyTruth() term { return r.Eq(r.Var(r.False.Const, r.True.Const), r.True) }

func (r *reader) anyNatural() value {
	return number{r.Var(r.False.Const, big.NewInt(math.MaxInt64))}
}

// anyOf returns some value that an item stands for.
func (r *reader) anyOf(it item) value {
	if n, ok := it.value.(number); ok {
		return number{r.Var(n.Lo, n.Hi)}
	}
	return refuse("an item of a long list is not understood")
}

// programBuiltin returns nil for a built-in that rule files have too.
func (r *reader) programBuiltin(name string, args arguments) value {
	switch name {
	case "read_cases":
		return r.anyNatural()
	case "read_int":
		limits := args.bind("min", "max", "total")
		n, within := r.input(limits[0], limits[1])
		r.assume(within)
		return number{n}
	case "read_ints":
		limits := args.bind("count", "min", "max", "sorted", "distinct")
		n, within := r.input(limits[1], limits[2])
		return r.newSequence(tuple, []item{{[]term{n}, within, number{n}, anyCount}})
	case "read_rows":
		return r.rows(args.list[min(1, len(args.list)):])
	case "require":
		r.assume(r.test(args.bind("condition")[0]))
		return none
	case "limit_total":
		return none
	case "len":
		if len(args.list) == 1 && !isOrdered(r.items(args.list[0])) {
			return r.anyNatural()
		}
	case "wins", "outcome", "grundy":
		return r.question(name, args)
	}
	if strings.HasPrefix(name, "read_") {
		return unset{}
	}
	return nil
}

// assume narrows the path of the top level, on which alone a file can promise something of its input.
func (r *reader) assume(condition term) {
	if r.frame != r.program.top || r.path != r.frame.path {
		refuse("a promise is not at the top level")
	}
	r.path = r.And(r.path, condition)
	r.frame.path = r.path
}

// input returns a variable for an integer of the input, and where that is within its limits.
func (r *reader) input(least, most value) (n, within term) {
	limit := func(v value) term {
		if c, ok := v.(constant); ok && c.Type() == "float" {
			if whole, ok := dialect.ParseInteger(c.String()); ok {
				return r.Big(whole.BigInt())
			}
		}
		return r.number(v)
	}
	lo, hi := limit(least), limit(most)
	n = r.Var(lo.Lo, hi.Hi)
	return n, r.Between(lo, n, hi)
}

func (r *reader) rows(columns []value) value {
	row := item{guard: r.True, standing: anyCount}
	for _, column := range columns {
		limits := r.values(column)
		if len(limits) != 2 {
			return refuse("a column is not understood")
		}
		n, within := r.input(limits[0], limits[1])
		row.vars, row.guard = append(row.vars, n), r.And(row.guard, within)
	}
	row.value = r.sequenceOf(tuple, numbersOf(row.vars)...)
	return r.newSequence(tuple, []item{row})
}

func (r *reader) question(name string, args arguments) value {
	if len(args.list) == 0 || len(args.named) > 0 {
		return refuse("a question is not understood")
	}
	r.program.ask(args.list)
	ending := func(e game.Ending) value { return constant{builtin.Ending(e)} }
	switch name {
	case "wins":
		return truth{r.anyTruth()}
	case "grundy":
		return r.anyNatural()
	}
	return either{r.anyTruth(), ending(game.EndWin), either{r.anyTruth(), ending(game.EndLose), ending(game.EndDraw)}}
}

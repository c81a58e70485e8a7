package symbolic

import (
	"strings"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/rules/dialect"
)

// readInput returns what a reader or a promise of a problem file gives, or nil for any other built-in.
func (r *reader) readInput(name string, args arguments) value {
	switch name {
	case "read_cases":
		return r.anyNatural()
	case "read_int":
		limits := args.bind("min", "max", "total")
		n := r.integer(limits[0], limits[1])
		r.assume(n.guard)
		r.program.inputs = append(r.program.inputs, n.vars...)
		return n.value
	case "require":
		r.assume(r.test(args.bind("condition")[0]))
		return none
	}
	if !strings.HasPrefix(name, "read_") {
		return nil
	}
	return r.roughly(func() value { return r.readList(name, args) })
}

func (r *reader) readList(name string, args arguments) value {
	switch name {
	case "read_ints":
		given := args.bind("count", "min", "max", "sorted", "distinct")
		s := r.manyOf(tuple, given[0], r.integer(given[1], given[2]))
		s.sorted, s.distinct = given[3] == truth{r.True}, given[4] == truth{r.True}
		return s
	case "read_matrix":
		given := args.bind("rows", "cols", "min", "max", "distinct")
		return r.manyOf(tuple, given[0], r.several(r.manyOf(tuple, given[1], r.integer(given[2], given[3]))))
	case "read_word":
		given := args.bind("letters", "length", "total")
		return r.manyOf(word, given[1], r.letter(given[0]))
	case "read_words":
		given := args.bind("count", "letters", "length", "distinct")
		return r.manyOf(tuple, given[0], r.several(r.manyOf(word, given[2], r.letter(given[1]))))
	case "read_rows":
		if len(args.list) > 0 {
			return r.manyOf(tuple, args.list[0], r.row(args.list[1:]))
		}
	}
	return unknown{}
}

// assume narrows the path of the top level, on which alone a file can promise something of its input.
func (r *reader) assume(condition term) {
	if r.frame != r.program.top || r.path != r.frame.path {
		refuse("a promise is not at the top level")
	}
	r.path = r.And(r.path, condition)
	r.frame.path = r.path
}

// manyOf returns a list of the input. Its length is a number, or the least and the most.
func (r *reader) manyOf(k kind, length value, it item) *sequence {
	s := r.newSequence(k, []item{it})
	if r.kindOf(length) <= list {
		s.extent = &extent{length: r.anyWithin(r.column(length).value.(number).Term)}
	} else {
		s.extent = &extent{length: r.limit(length)}
	}
	return s
}

// limit takes a whole float for an integer, as the readers do.
func (r *reader) limit(v value) term {
	if c, ok := v.(constant); ok && c.Type() == "float" {
		if whole, ok := dialect.ParseInteger(c.String()); ok {
			return r.Big(whole.BigInt())
		}
	}
	return r.number(v)
}

// integer returns an item for every integer of the input within some limits.
func (r *reader) integer(least, most value) item {
	lo, hi := r.limit(least), r.limit(most)
	n := r.Var(lo.Lo, hi.Hi)
	return item{[]term{n}, r.Between(lo, n, hi), number{n}, anyCount}
}

func (r *reader) column(limits value) item {
	if _, isLetters := textOf(limits); isLetters {
		return r.letter(limits)
	}
	ends := r.values(limits)
	if len(ends) != 2 {
		refuse("a column is not understood")
	}
	return r.integer(ends[0], ends[1])
}

func (r *reader) row(columns []value) item {
	row := item{guard: r.True, standing: anyCount}
	var cells []value
	for _, column := range columns {
		cell := r.column(column)
		row.vars, row.guard, cells = append(row.vars, cell.vars...), r.And(row.guard, cell.guard), append(cells, cell.value)
	}
	row.value = r.sequenceOf(tuple, cells...)
	return row
}

// letter returns an item for any letter of a short alphabet.
func (r *reader) letter(letters value) item {
	const mostLetters = 4
	text, _ := textOf(letters)
	if text == "" || len(text) > mostLetters || len(text) > 2 && strings.Contains(text[1:len(text)-1], "-") {
		return r.several(unknown{})
	}
	var letter value
	for _, c := range text {
		letter = r.oneOf(letter, constant{starlark.String(c)})
	}
	return r.several(letter)
}

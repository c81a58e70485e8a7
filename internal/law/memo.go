package law

// A Memo says how a Func of one or two parameters keeps its results.
type Memo uint8

// The ways.
const (
	Afresh Memo = iota // it keeps none
	Cached             // each result is kept once it is asked for

	// Filled keeps a table, made from 0 upward, row by row, so the function may call itself with any arguments that come
	// earlier and are no greater, at no cost in stack. It is 0 where an argument is negative.
	Filled
)

// mostKeys is the most parameters of a function that keeps its results.
const mostKeys = 2

// A key is the row and the column of a result. A function of one parameter has only row 0.
type key [mostKeys]int64

// results are what one function has kept.
type results[T any] struct {
	cache   map[key]T
	rows    [][]T
	filling bool
}

// recall is machine.run for a function that keeps its results.
func (c compiler[T]) recall(m *machine[T], f *function[T], start int) T {
	var at key
	for i := range f.params {
		x, fits := c.clamp(m.slots[start+i].integer)
		if at[mostKeys-f.params+i] = x; !fits {
			m.fail(exhausted)
		}
	}
	m.top = start
	if len(m.kept) < len(c.funcs) {
		m.kept = make([]results[T], len(c.funcs))
	}
	kept := &m.kept[f.number]
	if f.memo == Cached {
		return c.cached(m, f, kept, at)
	}
	held := func() bool { return at[0] < int64(len(kept.rows)) && at[1] < int64(len(kept.rows[at[0]])) }
	switch {
	case min(at[0], at[1]) < 0:
		return c.of(0)
	case held():
	case kept.filling || max(at[0], at[1]) > m.steps/(min(at[0], at[1])+1):
		m.fail(exhausted)
	default:
		c.fill(m, f, kept, at)
	}
	if m.fault != sound {
		return c.of(0)
	}
	return kept.rows[at[0]][at[1]]
}

func (c compiler[T]) cached(m *machine[T], f *function[T], kept *results[T], at key) T {
	const mostCached = 1 << 20 // then it starts again, lest many positions use up the memory
	result, known := kept.cache[at]
	if known {
		return result
	}
	if result = c.workOut(m, f, at); m.fault == sound {
		if kept.cache == nil || len(kept.cache) == mostCached {
			kept.cache = map[key]T{}
		}
		kept.cache[at] = result
	}
	return result
}

// fill makes a table reach as far as at.
func (c compiler[T]) fill(m *machine[T], f *function[T], kept *results[T], at key) {
	kept.filling = true
	defer func() { kept.filling = false }()
	for row := range at[0] + 1 {
		if row == int64(len(kept.rows)) {
			kept.rows = append(kept.rows, nil)
		}
		for column := int64(len(kept.rows[row])); column <= at[1]; column++ {
			result := c.workOut(m, f, key{row, column})
			if m.fault != sound {
				return
			}
			kept.rows[row] = append(kept.rows[row], result)
		}
	}
}

// workOut runs a function for a result to keep, and pays for the memory of that.
func (c compiler[T]) workOut(m *machine[T], f *function[T], at key) T {
	start := m.push(f.frame)
	for i := range f.params {
		m.slots[start+i].integer = c.of(at[mostKeys-f.params+i])
	}
	result := m.run(f, start, c.of(0))
	m.spend(int64(c.words(result)))
	return result
}

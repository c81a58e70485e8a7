package law

import "github.com/dabiao/dabiao/internal/problem/game"

// Arguments returns a function that works out the Value of l at a position, and appends to a list the arguments of
// each call of the Func of that name, whose own body is not run. It reports false where the law gives no value.
// The function serves one goroutine at a time.
func Arguments(l *Law, name string) (func(list []int64, p game.Position) ([]int64, bool), error) {
	if err := l.Check(); err != nil {
		return nil, err
	}
	r := runner[int64]{program: &program[int64]{domain: narrow, shape: l.Shape}}
	c := newCompiler(l, narrow, &r.frame)
	var seen []int64
	count := len(l.Func(name).Params)
	c.funcs[name].body = func(m *machine[int64]) int64 {
		for _, argument := range m.slots[m.base : m.base+count] {
			seen = append(seen, argument.integer)
		}
		return 0
	}
	names, types := Variables(l.Shape)
	for i, variable := range names {
		c, _ = c.bind(variable, types[i])
	}
	r.value = c.integer(l.Value)
	return func(list []int64, p game.Position) ([]int64, bool) {
		seen = list
		_, ok := r.evaluate(p)
		return seen, ok
	}, nil
}

package draft

import (
	"fmt"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
)

// Counts adds a law of counts, which needs no guards, as a function of its numbers. It returns the call of that, and
// the statements that make its tables empty. Those must run before the call, and again if its modulus changes.
// With sieve, least factors are looked up.
func (p *Printer) Counts(l *law.Law, sieve bool) (call string, tables []string, err error) {
	if l, err = l.Elementary(law.Pow, law.PowMod); err != nil {
		return "", nil, err
	}
	names := map[string]string{}
	for _, f := range l.Funcs {
		names[f.Name] = p.Fresh(f.Name)
	}
	var spell func(n *law.Node) *law.Node
	spell = func(n *law.Node) *law.Node {
		switch n = n.MapArgs(spell); {
		case n.Op == law.Call:
			return law.Called(names[n.Name], n.Args...)
		case n.Op == law.Pow || n.Op == law.PowMod:
			return law.Called(p.Builtin("pow"), n.Args...)
		case n.Op == law.LeastFactor && sieve:
			return law.Called(p.Builtin("sieved_least_factor"), n.Args...)
		}
		return n
	}
	l = l.Map(spell)
	for _, f := range l.Funcs {
		tables = append(tables, p.addKeeping(names[f.Name], f)...)
	}
	answer := p.Fresh("answer")
	p.AddVerbatim(&law.Func{Name: answer, Params: l.Shape.Names, Body: l.Value})
	return answer + "(" + strings.Join(l.Shape.Names, ", ") + ")", tables, nil
}

// The functions that keep a table, by their count of parameters. They take their own name, that of the table,
// and that of the function that gives one result.
var filling = map[int]string{
	1: `def %[1]s(n):
    while len(%[2]s) <= n:
        %[2]s.append(%[3]s(len(%[2]s)))
    return %[2]s[n] if n >= 0 else 0`,
	2: `def %[1]s(n, k):
    if n < 0 or k < 0:
        return 0
    if n >= len(%[2]s) or k >= len(%[2]s[n]):
        for row in range(n + 1):
            if row == len(%[2]s):
                %[2]s.append([])
            for column in range(len(%[2]s[row]), k + 1):
                value = %[3]s(row, column)
                %[2]s[row].append(value)
    return %[2]s[n][k]`,
}

// addKeeping adds a function under a name, with what keeps its results. It returns the statement that starts that.
func (p *Printer) addKeeping(name string, f *law.Func) (table []string) {
	own := f.With(f.Body)
	if own.Name = name; f.Memo == law.Filled {
		own.Name = p.Fresh("next_" + name)
	}
	switch p.AddVerbatim(own); f.Memo {
	case law.Cached:
		p.Add(fmt.Sprintf("%s = cache(%[1]s)", name))
	case law.Filled:
		kept := p.Fresh(strings.ToUpper(name))
		p.Add(fmt.Sprintf(filling[len(f.Params)], name, kept, own.Name))
		return []string{kept + " = []"}
	}
	return nil
}

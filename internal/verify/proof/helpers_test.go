package proof

import (
	"errors"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules"
	"github.com/dabiao/dabiao/internal/rules/dialect"
	"github.com/dabiao/dabiao/internal/work"
)

// A sample is a game with a law, both as text.
type sample struct{ name, rules, law string }

func samplesIn(t *testing.T, path string) (samples []sample) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range strings.Split(string(text), "\n== ")[1:] {
		name, rest, _ := strings.Cut(section, "\n")
		rules, law, _ := strings.Cut(rest, "\n--\n")
		samples = append(samples, sample{name, rules, strings.TrimSpace(law)})
	}
	return samples
}

func (s sample) load(t *testing.T) (game.Game, error) {
	return rules.Load(t.Context(), "game.star", []byte(s.rules), rules.Options{Interpret: true, Steps: 1 << 18})
}

// prove returns a nil game where the text is none.
func (s sample) prove(t *testing.T, units int64) (game.Game, *law.Law, error) {
	g, err := s.load(t)
	if err != nil {
		return nil, nil, err
	}
	l := parseLaw(g.Spec().Shape, s.law)
	_, err = Prove(work.New(t.Context(), units), g, l)
	if errors.Is(err, errMisread) {
		t.Errorf("%s\n%s\n%v", s.rules, s.law, err)
	}
	return g, l, err
}

// parseLaw reads lines such as "lose = n % 3 == 0" and "f(x) = x // 2". Those after "states = a, b" are of states.
func parseLaw(shape game.Shape, text string) *law.Law {
	whole := &law.Law{Shape: shape}
	l := whole
	for line := range strings.Lines(text) {
		name, source, _ := strings.Cut(strings.TrimSpace(line), " = ")
		if name == "states" {
			l = &law.Law{Shape: game.Shape{Names: strings.Split(source, ", ")}}
			whole.States = l
		} else if root := map[string]**law.Node{"value": &l.Value, "lose": &l.Lose, "draw": &l.Draw}[name]; root != nil {
			*root = parseNode(source)
		} else {
			name, params, _ := strings.Cut(strings.TrimSuffix(name, ")"), "(")
			l.Funcs = append(l.Funcs, &law.Func{Name: name, Params: strings.Split(params, ", "), Body: parseNode(source)})
		}
	}
	return whole
}

func parseNode(source string) *law.Node {
	e, err := dialect.Options.ParseExpr("law", source, 0)
	if err != nil {
		return law.Variable("malformed")
	}
	return nodeOf(e)
}

func nodeOf(e syntax.Expr) *law.Node {
	table := func(e syntax.Expr) (items []int64) {
		syntax.Walk(e, func(node syntax.Node) bool {
			tuple, ok := node.(*syntax.TupleExpr)
			for i := 0; ok && i < len(tuple.List); i++ {
				items = append(items, law.Simplify(nodeOf(tuple.List[i])).Int)
			}
			return !ok
		})
		return items
	}
	switch e := e.(type) {
	case *syntax.Literal:
		return law.Int(e.Value.(int64))
	case *syntax.Ident:
		return law.Variable(e.Name)
	case *syntax.ParenExpr:
		return nodeOf(e.X)
	case *syntax.CondExpr:
		return law.Apply(law.If, nodeOf(e.Cond), nodeOf(e.True), nodeOf(e.False))
	case *syntax.IndexExpr:
		if id, ok := e.X.(*syntax.Ident); ok {
			return law.Apply(law.Item, nodeOf(id), nodeOf(e.Y))
		}
		return law.Tabled(law.Lookup, nodeOf(e.Y), table(e.X))
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			return law.Apply(law.Not, nodeOf(e.X))
		}
		return law.Apply(law.Sub, law.Int(0), nodeOf(e.X))
	case *syntax.Comprehension:
		loop := e.Clauses[0].(*syntax.ForClause)
		name, list := loop.Vars.(*syntax.Ident).Name, nodeOf(loop.X)
		if len(e.Clauses) > 1 {
			list = law.Bind(law.Filter, name, list, nodeOf(e.Clauses[1].(*syntax.IfClause).Cond))
		}
		return law.Bind(law.Map, name, list, nodeOf(e.Body))
	case *syntax.CallExpr:
		call := law.Called(e.Fn.(*syntax.Ident).Name)
		if call.Op.UnmarshalText([]byte(call.Name)) == nil {
			call.Name = ""
		}
		for _, arg := range e.Args {
			call.Args = append(call.Args, nodeOf(arg))
		}
		return call
	case *syntax.BinaryExpr:
		if e.Op == syntax.IN {
			return law.Tabled(law.In, nodeOf(e.X), slices.Sorted(slices.Values(table(e.Y))))
		}
		return binaryOf(e.Op.String(), nodeOf(e.X), nodeOf(e.Y))
	}
	return law.Variable("malformed")
}

func binaryOf(symbol string, a, b *law.Node) *law.Node {
	if _, gives := a.Op.Signature(); symbol == "!=" && gives == law.Truth {
		return law.Apply(law.Differ, a, b)
	} else if symbol == ">" || symbol == ">=" {
		return binaryOf("<"+symbol[1:], b, a)
	}
	op := law.Const
	for op.Symbol() != symbol {
		op++
	}
	return law.Apply(op, a, b)
}

var token = regexp.MustCompile(`\b\d+\b|[a-zA-Z_]+|//|[<>=!+*-]=|[-+*%<>^]`)

var alike = [][]string{
	{"+", "-", "*", "//", "%", "^"}, {"<", "<=", ">", ">=", "==", "!="}, {"+=", "-=", "*="}, {"and", "or"}, {"min", "max"},
	{"True", "False"}, {"WIN", "LOSE", "DRAW"}, {"break", "continue"}, {"any", "all"}, {"ctz", "lowbit", "popcount", "bit_length"},
	{"a", "b", "k"}, {"i", "j", "x", "y"}, {"n", "t"}, {"sorted", "set", "reversed"},
}

// mutants returns each text that differs in one token from some place on.
func mutants(text string, from int) (all []string) {
	for _, at := range token.FindAllStringIndex(text[from:], -1) {
		before, word, after := text[:from+at[0]], text[from+at[0]:from+at[1]], text[from+at[1]:]
		var others []string
		if n, err := strconv.Atoi(word); err == nil {
			others = []string{strconv.Itoa(n + 1), strconv.Itoa(n + 2), strconv.Itoa(max(n-1, 0)), strconv.Itoa(2 * n)}
		} else if class := slices.IndexFunc(alike, func(class []string) bool { return slices.Contains(class, word) }); class >= 0 {
			others = alike[class]
		}
		for _, other := range slices.Compact(slices.Sorted(slices.Values(others))) {
			if other != word {
				all = append(all, before+other+after)
			}
		}
	}
	return all
}

// mutantsOf changes the law, or the rules after the line that gives the limits.
func mutantsOf(s sample) (all []sample) {
	for _, rules := range mutants(s.rules, strings.Index(s.rules, "\n")) {
		all = append(all, sample{s.name, rules, s.law})
	}
	for _, l := range mutants(s.law, 0) {
		all = append(all, sample{s.name, s.rules, l})
	}
	return all
}

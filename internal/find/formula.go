package find

import (
	"fmt"
	"iter"
	"math/bits"
	"reflect"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// A Formula computes the values of a Source from the variables of its shape.
type Formula struct {
	Body  *law.Node // a condition where the source holds truths, and otherwise an integer
	Funcs []*law.Func
	Steps []story.Step // how it was found

	// Period is set where the formula says that the values of one number repeat from Preperiod on.
	Period, Preperiod int64

	// States is the size of the largest automaton over digits that the formula runs.
	States int

	generated int // the count of table entries that follow from a short rule, and so cost nothing
}

// Cost measures the length of a formula, in nodes.
func (f Formula) Cost() int {
	cost := -f.generated
	(&law.Law{Value: f.Body, Funcs: f.Funcs}).Walk(func(n *law.Node) { cost += nodeCost(n) })
	return cost
}

func nodeCost(n *law.Node) int {
	switch n.Op {
	case law.Lookup:
		width := bits.Len64(uint64(slices.Max(n.Table) - slices.Min(n.Table)))
		// A short table reads worse than its bits suggest, so its first entries count for more.
		return 1 + min(len(n.Table), obviousCost)/2 + len(n.Table)*width/bitsPerNode
	case law.Isqrt, law.BitLen, law.Popcount, law.Lowbit, law.LeastFactor, law.Primes, law.PrimeCount,
		law.DigitSum, law.Differ:
		return 3 // a reader stumbles on these where a plain list or case would do
	}
	return 1 + len(n.Table)
}

// Law returns the formula as the Lose of a law if it is a condition, and as its Value if not.
func (f Formula) Law(shape game.Shape, truth bool) *law.Law {
	if truth {
		return &law.Law{Shape: shape, Funcs: f.Funcs, Lose: f.Body}
	}
	return &law.Law{Shape: shape, Funcs: f.Funcs, Value: f.Body}
}

func (f Formula) simplified() Formula {
	simple := (&law.Law{Value: withLowbits(f.Body), Funcs: f.Funcs}).Simplified()
	f.Body, f.Funcs = simple.Value, simple.Funcs
	return f
}

// Equal reports whether two formulas are written alike.
func (f Formula) Equal(other Formula) bool {
	return law.Equal(f.Body, other.Body) && slices.EqualFunc(f.Funcs, other.Funcs, sameFunc)
}

func sameFunc(a, b *law.Func) bool {
	return a.Name == b.Name && slices.Equal(a.Params, b.Params) && law.Equal(a.Body, b.Body)
}

// Include makes part's functions and new steps those of f too, and returns part's body for use in f's,
// with the given variables replaced. Functions are renamed where their names are taken.
func (f *Formula) Include(part Formula, variables map[string]*law.Node) *law.Node {
	names := map[string]string{}
	taken := func(name string) bool {
		return slices.ContainsFunc(f.Funcs, func(other *law.Func) bool { return other.Name == name })
	}
	if len(part.Funcs) == 1 && slices.ContainsFunc(f.Funcs, func(fn *law.Func) bool { return sameFunc(fn, part.Funcs[0]) }) {
		part.Funcs = nil // two features may share one function
	}
	from := len(f.Funcs)
	for _, fn := range part.Funcs {
		name := fn.Name
		for i := 2; taken(name); i++ {
			name = fmt.Sprint(fn.Name, i)
		}
		names[fn.Name] = name
		f.Funcs = append(slices.Clip(f.Funcs), &law.Func{Name: name, Params: fn.Params, Body: fn.Body})
	}
	for _, fn := range f.Funcs[from:] {
		fn.Body = renameCalls(fn.Body, names)
	}
	for _, step := range part.Steps {
		if !slices.ContainsFunc(f.Steps, func(told story.Step) bool { return reflect.DeepEqual(told, step) }) {
			f.Steps = append(slices.Clip(f.Steps), step)
		}
	}
	f.generated, f.States = f.generated+part.generated, max(f.States, part.States)
	return law.Substitute(renameCalls(part.Body, names), variables)
}

// Function is Include for a part that is applied to arguments. A long part becomes a function of that name.
func (f *Formula) Function(name string, params []string, part Formula) PartValue {
	const longestInline = 3
	bound := func(args []*law.Node) map[string]*law.Node {
		variables := map[string]*law.Node{}
		for i, param := range params {
			variables[param] = args[i]
		}
		return variables
	}
	same := slices.IndexFunc(f.Funcs, func(fn *law.Func) bool {
		return len(part.Funcs) == 0 && len(fn.Params) == len(params) &&
			law.Equal(fn.Body, law.Substitute(part.Body, bound(Variables(fn.Params))))
	})
	if same >= 0 {
		part.Body = law.Called(f.Funcs[same].Name, Variables(params)...)
	} else if part.Body.Size() > longestInline {
		defined := &law.Func{Name: name, Params: params, Body: part.Body}
		part.Body, part.Funcs = law.Called(name, Variables(params)...), append([]*law.Func{defined}, part.Funcs...)
	}
	body := f.Include(part, nil)
	return func(args ...*law.Node) *law.Node { return law.Substitute(body, bound(args)) }
}

// PartValue is Function for the Grundy value of a part. Where that is a power of two, it names the exponent instead.
func (f *Formula) PartValue(params []string, part Formula) PartValue {
	if part.Body.Op != law.Pow2 {
		return f.Function("g", params, part)
	}
	part.Body = part.Body.Args[0]
	class := f.Function("class", params, part)
	return func(args ...*law.Node) *law.Node { return law.Apply(law.Pow2, class(args...)) }
}

func renameCalls(n *law.Node, names map[string]string) *law.Node {
	n = n.MapArgs(func(arg *law.Node) *law.Node { return renameCalls(arg, names) })
	if name, renamed := names[n.Name]; renamed && n.Op == law.Call {
		return law.Called(name, n.Args...)
	}
	return n
}

// Fits reports whether f gives every value of s.
func (s *Source) Fits(f Formula) bool {
	for range s.Misfits(f) {
		return false
	}
	return true
}

// Misfits yields the samples that f gets wrong, with their places.
func (s *Source) Misfits(f Formula) iter.Seq2[int, Sample] {
	value := evaluator(f, s.Shape, s.Truth)
	return func(yield func(int, Sample) bool) {
		for i, sample := range s.All() {
			if got, ok := value(sample.Position); (!ok || got != sample.Value) && !yield(i, sample) {
				return
			}
		}
	}
}

// evaluator returns f as a function, which gives 0 or 1 for a condition.
func evaluator(f Formula, shape game.Shape, truth bool) func(game.Position) (int64, bool) {
	if truth {
		f.Body = asNumber(f.Body)
	}
	compiled, err := law.Compile(f.Law(shape, false))
	if err != nil {
		panic(fmt.Sprintf("a finder built the malformed formula %s: %v", f.Body, err))
	}
	return compiled.Value
}

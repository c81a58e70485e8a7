package amd64

import (
	"cmp"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// allocatable are the registers that hold variables. Of the others, rax, rcx and rdx serve within one step.
var allocatable = [...]register{3, 6, 7, 8, 9, 10, 11, 12, 13, 14}

// turnsOfALoop is a guess, by which a use within a loop outweighs one outside.
const turnsOfALoop = 8

// rareness is the same for a use within a rare branch.
const rareness = 64

// A lifetime is the stretch in which a variable may be needed. Step i reads at time 2i, and writes at 2i+1.
type lifetime struct {
	v          ir.Var
	start, end int
	weight     float64
	partners   []ir.Var // sharing a register with one of these saves a move
}

func (l *lifetime) overlaps(m *lifetime) bool { return l.start <= m.end && m.start <= l.end }

// allocate returns the home of each variable that is not yet housed, and the size of the frame.
func allocate(f *flatFunc, housed map[ir.Var]operand) (homes map[ir.Var]operand, slots int) {
	lifetimes := slices.DeleteFunc(lifetimesOf(f), func(l *lifetime) bool { return housed[l.v].inMemory })
	// A short life is cheap to house, since it keeps few others out.
	worth := func(l *lifetime) float64 { return l.weight / math.Sqrt(float64(l.end-l.start+1)) }
	slices.SortStableFunc(lifetimes, func(a, b *lifetime) int { return cmp.Compare(worth(b), worth(a)) })
	homes, slots = map[ir.Var]operand{}, variableSlots
	tenants := map[register][]*lifetime{}
	for _, l := range lifetimes {
		var choices []register
		for _, partner := range l.partners {
			if home, ok := homes[partner]; ok && !home.inMemory {
				choices = append(choices, home.register)
			}
		}
		choices = append(choices, allocatable[:]...)
		free := slices.IndexFunc(choices, func(r register) bool { return !slices.ContainsFunc(tenants[r], l.overlaps) })
		if free < 0 || l.weight <= 0 {
			homes[l.v], slots = slot(slots), slots+1
			continue
		}
		homes[l.v], tenants[choices[free]] = choices[free].operand(), append(tenants[choices[free]], l)
	}
	return homes, slots
}

func lifetimesOf(f *flatFunc) (lifetimes []*lifetime) {
	loops, weights := loopsOf(f)
	of := map[ir.Var]*lifetime{}
	use := func(v ir.Var, time int) {
		if v == 0 {
			return
		}
		if of[v] == nil {
			of[v] = &lifetime{v: v, start: time}
			lifetimes = append(lifetimes, of[v])
		}
		of[v].end, of[v].weight = time, of[v].weight+weights[time/2]
	}
	var calls []int
	for i, s := range f.steps {
		if s.op == opCall {
			calls = append(calls, i)
		}
		for j, arg := range s.args {
			// Most instructions overwrite their first argument, so the others must not share with the result.
			if j > 0 && s.result != 0 {
				use(arg.Var, 2*i+1)
			} else {
				use(arg.Var, 2*i)
			}
		}
		if use(s.result, 2*i+1); s.result != 0 && len(s.args) > 0 && s.args[0].Var != 0 {
			result, first := of[s.result], of[s.args[0].Var]
			result.partners, first.partners = append(result.partners, first.v), append(first.partners, result.v)
		}
	}
	for _, l := range lifetimes {
		l.spanLoops(loops)
		for first, _ := slices.BinarySearch(calls, l.start/2+1); first < len(calls) && 2*calls[first] < l.end; first++ {
			l.weight -= weights[calls[first]] // a register must be saved there
		}
	}
	return lifetimes
}

// spanLoops stretches l over each loop that it is only partly within, since it must then outlast every turn.
func (l *lifetime) spanLoops(loops []lifetime) {
	for _, loop := range loops {
		if inside := loop.start < l.start && l.end < loop.end; l.overlaps(&loop) && !inside {
			l.start, l.end = min(l.start, loop.start), max(l.end, loop.end)
		}
	}
}

// loopsOf returns the times of the loops, the inner before the outer, and how often each step may run.
func loopsOf(f *flatFunc) (loops []lifetime, weights []float64) {
	at := map[int]int{}
	for i, s := range f.steps {
		if s.op == opLabel || s.op == opTop {
			at[s.label] = i
		}
	}
	weights = slices.Repeat([]float64{1}, len(f.steps))
	for i, s := range f.steps {
		weights[i] /= math.Pow(rareness, float64(s.rarity))
	}
	for _, labels := range f.loops {
		first, last := at[labels[0]], at[labels[1]]
		loops = append(loops, lifetime{start: 2 * first, end: 2 * last})
		for i := first; i < last; i++ {
			weights[i] *= turnsOfALoop
		}
	}
	return loops, weights
}

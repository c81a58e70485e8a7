package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

const (
	// mostRowStates bounds a machine that reads a row. Rows of some 14 coins cannot vouch for a larger one.
	mostRowStates = 40
	// shortestEnding is the fewest further coins by which the starts of rows are told apart.
	shortestEnding = 2
)

// A RowMachine reads the coins of a row one by one, in one of a few states.
type RowMachine struct {
	Formula         // for the state in which it ends
	Values  []int64 // of the rows that end in each state; Missing where none is asked about
}

// RowMachines returns the machines, reading from the left or from the right, that give the value of every row of up
// to some length. Two starts of a row lead to one state if no short ending tells them apart.
func RowMachines(length int, value func(game.Position) int64) (found []RowMachine) {
	for _, fromRight := range []bool{false, true} {
		// A row is numbered by a 1 and then its coins, in the order of reading.
		values := slices.Repeat([]int64{Missing}, 2<<length)
		for number := 2; number < len(values); number++ {
			values[number] = value(numberedRow(number, fromRight))
		}
		for ending := shortestEnding; ending < length-shortestEnding; ending++ {
			if next, outputs, ok := learnMachine(values, ending); ok {
				found = append(found, newRowMachine(next, outputs, fromRight))
				break
			}
		}
	}
	slices.SortStableFunc(found, func(a, b RowMachine) int { return len(a.Values) - len(b.Values) })
	return found
}

func numberedRow(number int, fromRight bool) (p game.Position) {
	for ; number > 1; number /= 2 {
		p.Items, p.Cols = append(p.Items, int64(number%2)), p.Cols+1
	}
	if !fromRight {
		slices.Reverse(p.Items)
	}
	return p
}

// learnMachine returns the state after each state and coin, and each state's value, if those fit every row.
func learnMachine(values []int64, ending int) (next, outputs []int64, ok bool) {
	starts, states := []int{1}, map[uint64]int64{}
	for i := 0; i < len(starts); i++ {
		outputs = append(outputs, values[starts[i]])
		for _, start := range []int{2 * starts[i], 2*starts[i] + 1} {
			if (start+1)<<ending > len(values) || len(starts) > mostRowStates {
				return nil, nil, false
			}
			var future []int64
			for more := range ending + 1 {
				future = append(future, values[start<<more:(start+1)<<more]...)
			}
			state, known := states[hashOf(future)]
			if !known {
				state, starts = int64(len(starts)), append(starts, start)
				states[hashOf(future)] = state
			}
			next = append(next, state)
		}
	}
	ends := make([]int64, len(values))
	for number := 2; number < len(values); number++ {
		ends[number] = next[2*ends[number/2]+int64(number%2)]
		if values[number] != Missing && values[number] != outputs[ends[number]] {
			return nil, nil, false
		}
	}
	return next, outputs, true
}

func newRowMachine(next, outputs []int64, fromRight bool) RowMachine {
	state, coin, coins := law.Variable("state"), law.Variable("coin"), boardVar
	said := story.Say("read from the left, the coins drive a machine of %s states", len(outputs))
	if fromRight {
		coins = law.Apply(law.Reverse, coins)
		said = story.Say("read from the right, the coins drive a machine of %s states", len(outputs))
	}
	step := law.Tabled(law.Lookup, law.Apply(law.Add, linear(2, state, 0), coin), next)
	return RowMachine{Formula{
		Body:  law.Folded(state.Name, law.Int(0), coin.Name, coins, step),
		Steps: []story.Step{story.Tell(story.Say("Machine"), said)},
	}, outputs}
}

// EndsIn returns the condition that the machine ends in a state of some value.
func (m RowMachine) EndsIn(value int64) *law.Node {
	var states []int64
	for state, output := range m.Values {
		if output == value {
			states = append(states, int64(state))
		}
	}
	return among(m.Body, states)
}

// Value returns the value of the state in which the machine ends.
func (m RowMachine) Value() *law.Node { return law.Tabled(law.Lookup, m.Body, fillHoles(m.Values)) }

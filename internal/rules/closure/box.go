package closure

const (
	// A translated program keeps its states in an array if they are at most so many integers, and fill at least
	// one cell in so many of the box around them. Otherwise it hashes them.
	mostDimensions, leastFill = 12, 64
	// Any table of fewer states is quick.
	fewStates = 256
)

// A box is the range of each word in the states of a memory.
type box struct {
	low, high []int64
	uneven    bool // the states are lists or words, or differ in their form
}

// measureLookup counts a lookup of a state, in which a list was turned into a tuple if converted.
func (m *Machine) measureLookup(known *memory, state []int64, converted bool) {
	m.usage.Lookups++
	if m.options.Measure && known.box.cells(state, converted) > leastFill*float64(max(known.entries, fewStates)) {
		m.usage.Hashed++
	}
}

// cells widens the box to hold a state, and returns its volume.
func (b *box) cells(state []int64, converted bool) float64 {
	if b.low == nil {
		b.low, b.high = append([]int64{}, state...), append([]int64{}, state...)
	}
	b.uneven = b.uneven || converted || len(state) != len(b.low) || len(state) > mostDimensions
	if b.uneven {
		return 1 << 62
	}
	volume := 1.0
	for i, word := range state {
		b.low[i], b.high[i] = min(b.low[i], word), max(b.high[i], word)
		if b.high[i] >= 0 { // a header stands for a boolean at most
			volume *= float64(b.high[i]) - float64(b.low[i]) + 1
		}
	}
	return volume
}

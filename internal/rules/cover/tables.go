package cover

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
)

// An entry is one of the different values of a constant table, with the indexes at which it stands.
type entry struct {
	value   starlark.Value
	indexes []int
}

// entriesOf returns the different values of a table. With many it is a function, and no list of cases, so none.
func entriesOf(table starlark.Indexable) (entries []entry) {
	for i := range table.Len() {
		value := table.Index(i)
		at := slices.IndexFunc(entries, func(e entry) bool {
			same, _ := starlark.Equal(e.value, value)
			return same
		})
		if at < 0 && len(entries) == mostMembers {
			return nil
		} else if at < 0 {
			at, entries = len(entries), append(entries, entry{value: value})
		}
		entries[at].indexes = append(entries[at].indexes, i)
	}
	return entries
}

// seeIndex notes how near an index comes to each value of a constant table, and returns the steps that this took.
func (r *Recorder) seeIndex(s *site, table starlark.Indexable, index starlark.Value) uint64 {
	i, err := starlark.AsInt32(index)
	if err != nil {
		return 0
	} else if i < 0 {
		i += table.Len()
	}
	if s.length != table.Len() {
		s.length, s.entries = table.Len(), entriesOf(table)
	}
	for _, e := range s.entries {
		gap := math.Inf(1)
		after, _ := slices.BinarySearch(e.indexes, i)
		for _, near := range e.indexes[max(after-1, 0):min(after+1, len(e.indexes))] {
			if other := float64(i - near); math.Abs(other) < math.Abs(gap) {
				gap = other
			}
		}
		r.visitFor(s, e.value).note(gap)
	}
	return uint64(len(s.entries))
}

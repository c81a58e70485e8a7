//go:build slow

package verify

import (
	"slices"
	"testing"
)

func TestManyPlantedChangesAreFound(t *testing.T) { plantChanges(t, len(hosts), 200) }

// In these, a way once seemed out of reach: the largest board, or the smallest number, happened to come nearest.
func TestPlantedChangesThatSeemOutOfReachAreFound(t *testing.T) {
	for _, seed := range []int{283, 353, 1448} {
		plantChanges(t, seed, 1)
	}
}

func TestTheHostsOwnLawsAreChecked(t *testing.T) {
	for i, h := range hosts {
		if slices.IndexFunc(hosts, func(other host) bool { return other.name == h.name }) < i {
			continue
		}
		report := h.check(t, gameOf(t, h.head+"\n    return "+h.moves), 0)
		if report.Grade != Checked || report.Local != (h.name != startHost.name) {
			t.Errorf("%s: got %+v", h.name, report)
		}
	}
}

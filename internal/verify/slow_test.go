//go:build slow

package verify

import (
	"slices"
	"testing"
)

func TestManyPlantedChangesAreFound(t *testing.T) { plantChanges(t, len(hosts), 200) }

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

package program

import (
	"cmp"
	"slices"
	"sort"

	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/verify"
)

const (
	// lengthPerDepth is how long a law may be for each step along its least tested axis. Graphs of up to 7 vertices
	// are thousands of cases, but they fall into few kinds, and a long formula can fit those by accident.
	lengthPerDepth = 2
	// plainLaw is the longest that needs no more depth than any law does.
	plainLaw = 12
	// richAnswer is the bits of an answer that no formula gets right by accident, such as a large count.
	richAnswer = 8
)

// A depth is how far along an axis a law was tested well: the cases from there on would alone rule out chance.
type depth struct {
	inputs.Axis
	value int64
}

// depths returns those of a law whose answers say little each, and nil for any other.
func depths(axes []inputs.Axis, unseen []draft.Sample, oneSided bool) (all []depth) {
	if information(unseen) >= richAnswer*float64(len(unseen)) {
		return nil
	}
	for _, axis := range axes {
		farthest := slices.SortedFunc(slices.Values(unseen), func(a, b draft.Sample) int {
			return cmp.Compare(axis.Of(b.Case), axis.Of(a.Case))
		})
		enough := sort.Search(len(farthest)-1, func(last int) bool {
			return information(farthest[:last+1]) >= fewestBits || oneSided && last >= fewestBits
		})
		all = append(all, depth{axis, axis.Of(farthest[enough].Case)})
	}
	return all
}

// Deepened returns the last word on a draft of that length, given the report of a check by one step of the rules,
// which may be empty. A long law is withheld unless one of the two went deep along each axis.
func (r Report) Deepened(length int, stepped Report) Report {
	if r.Grade == verify.None {
		return r
	}
	for i, d := range r.depths {
		if i < len(stepped.depths) {
			d.value = max(d.value, stepped.depths[i].value)
		}
		if length > plainLaw && d.value < min(int64(length)/lengthPerDepth, d.Limit) {
			return withheld(story.Say("it is long, and it was tested well only as far as %s = %s", d.Name, d.value))
		}
	}
	if stepped.reach != "" {
		r.Evidence = append(r.Evidence, story.Say("It also held against the rules, one step deep, out to %s.", stepped.reach))
	}
	return r
}

package find

import (
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

// mostPairedPiles keeps a loop over every two piles within a judge's time.
const mostPairedPiles = 3000

// findPairTerms finds Grundy values of piles that disturb each other only two at a time: the XOR of a value for each
// pile, and of a correction for each two. The positions of one pile give the first, and those of two the second.
func findPairTerms(budget *work.Budget, src *Source, effort int) []Formula {
	if src.Truth || src.Shape.Count > mostPairedPiles {
		return nil
	}
	var terms [2][]Sample // of one pile, and of two
	larger := 0
	for _, sample := range src.All() {
		switch sum, known := src.sumOfTerms(sample.Items); {
		case !known || len(sample.Items) == 0:
		case len(sample.Items) == 1:
			terms[0] = append(terms[0], sample)
		case len(sample.Items) == 2:
			x, _ := src.At(game.At(sample.Items[0]))
			y, _ := src.At(game.At(sample.Items[1]))
			terms[1] = append(terms[1], Sample{sample.Position, sum ^ x ^ y})
		case sum != sample.Value:
			return nil
		default:
			larger++
		}
	}
	if larger < len(terms[1]) {
		return nil
	}
	said := story.Say("each pile has a value, and each two piles a correction to it; a position's value is the XOR of all")
	f := Formula{Steps: []story.Step{story.Tell(story.Say("Parts"), said)}}
	var values []PartValue
	for i, view := range []View{eachPile(src.Shape), eachPair(src.Shape)} {
		term, ok := shortest(budget, src.derive(view.Part, false, terms[i]), effort)
		if !ok {
			return nil
		}
		term.Steps = nil
		values = append(values, f.Function([]string{"g", "correction"}[i], view.Part.Names, term))
	}
	earlier := law.Variable("j")
	withEarlier := each(earlier, upTo(indexVar), values[1](pile(earlier), pile(indexVar)))
	f.Body = overIndexes(length(pilesVar), law.Apply(law.BitXor, values[0](pile(indexVar)), law.Apply(law.XorOf, withEarlier)))
	return []Formula{f}
}

// sumOfTerms returns the value that some piles would have by that rule, if the source holds all the terms.
func (s *Source) sumOfTerms(piles []int64) (sum int64, known bool) {
	for i, y := range piles {
		alone, known := s.At(game.At(y))
		if !known {
			return 0, false
		}
		if len(piles)%2 == 1 { // it stands once alone, and once in its correction with each other pile
			sum ^= alone
		}
		for _, x := range piles[:i] {
			both, known := s.At(game.At(x, y))
			if !known {
				return 0, false
			}
			sum ^= both
		}
	}
	return sum, true
}

package proof

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/verify/proof/bdd"
	"github.com/dabiao/dabiao/internal/verify/proof/words"
)

// An account is what a reader needs to know of one or more certificates.
type account struct {
	ranks, cases     []string
	values, decisive bool
	draws            bool
	lemmas           map[words.Lemma]bool
}

func (s *system) account(c certificate) account {
	a := account{values: s.ofValues(), decisive: c.decisive, lemmas: s.Lemmas}
	a.draws = !a.values && s.And(c.domain, c.values[drawn]) != bdd.False
	var names []string
	for _, r := range c.ranks {
		names = append(names, r.name)
	}
	if len(names) > 1 {
		a.ranks = []string{"(" + strings.Join(names, ", ") + ")"}
	} else {
		a.ranks = names
	}
	return a
}

func (a *account) join(b account) {
	union := func(a, b []string) []string { return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b)))) }
	a.ranks, a.cases = union(a.ranks, b.ranks), union(a.cases, b.cases)
	a.values, a.decisive, a.draws = b.values, a.decisive || b.decisive, a.draws || b.draws
	if a.lemmas == nil {
		a.lemmas = map[words.Lemma]bool{}
	}
	maps.Copy(a.lemmas, b.lemmas)
}

// tell is the evidence for a claim about the whole game.
func (a account) tell(c claim) []story.Phrase {
	return slices.Concat([]story.Phrase{story.Say("for %s, by induction:", c.ranges())}, a.induction(c.prover), a.method())
}

// tellSum is the evidence for a claim about each part of a sum, given why it is one.
func (a account) tellSum(c claim, why story.Phrase) []story.Phrase {
	return slices.Concat([]story.Phrase{why, story.Say("For each, with %s, by induction:", c.ranges())}, a.induction(c.prover), a.method())
}

func (c claim) ranges() string {
	var ranges []string
	for i, name := range c.shape.Names {
		ranges = append(ranges, fmt.Sprintf("%s ≤ %s ≤ %s", power(c.shape.Min[i]), name, power(c.shape.Max[i])))
	}
	return strings.Join(ranges, ", ")
}

// power writes a round number as a statement does.
func power(n int64) string {
	const fewestZeros = 4
	text := fmt.Sprint(n)
	lead := strings.TrimRight(text, "0")
	switch zeros := len(text) - len(lead); {
	case zeros < fewestZeros || len(lead) > 1:
		return text
	case lead == "1":
		return fmt.Sprintf("10^%d", zeros)
	default:
		return fmt.Sprintf("%s×10^%d", lead, zeros)
	}
}

func (a account) induction(p *prover) (lines []story.Phrase) {
	switch ranks := strings.Join(a.ranks, " | "); {
	case a.ranks == nil:
	case a.decisive:
		lines = append(lines, story.Say("  a won game ends, since each move from a loss or to one lowers %s", ranks))
	default:
		lines = append(lines, story.Say("  play ends, since each move lowers %s", ranks))
	}
	switch {
	case a.values:
		lines = append(lines, story.Say("  no move keeps the Grundy value, and each smaller value has a move to it"))
	case p.spec.Misere:
		lines = append(lines, story.Say("  a loss has moves, all to wins, and a win has a move to a loss or none at all"))
	default:
		lines = append(lines, story.Say("  every move from a loss leads to a win, and every win has a move to a loss"))
	}
	if a.draws {
		lines = append(lines, story.Say("  a draw has a move to a draw, and none to a loss"))
	}
	if !p.spec.NoEndings {
		lines = append(lines, story.Say("  where the rules declare a result, that stands instead"))
	}
	if p.spec.HasStart {
		lines = append(lines, story.Say("  that holds for a law of all states of play, which agrees with this one at the start"))
	}
	return lines
}

func (a account) method() []story.Phrase {
	lines := []story.Phrase{story.Say("Decision diagrams over the digits settled each step for all positions at once.")}
	if a.cases != nil {
		lines = []story.Phrase{story.Say("Decision diagrams over the digits settled each step, for each %s in turn.", strings.Join(a.cases, ", "))}
	}
	for lemma, said := range []story.Phrase{
		words.GoldenShift: story.Say("It trusts that floor(nφ) - 1 is n - 1 with its Fibonacci digits moved up a place."),
		words.Divisors:    story.Say("It trusts that a divisor of n has no more factors 2 than n, and only those if n has no other."),
		words.SmallPrimes: story.Say("It trusts that below 49, a number above 1 with no factor 2, 3 or 5 is prime."),
	} {
		if a.lemmas[words.Lemma(lemma)] {
			lines = append(lines, said)
		}
	}
	return lines
}

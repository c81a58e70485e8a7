package guess

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/aim"
	"github.com/dabiao/dabiao/internal/problem/game"
)

// At returns the law's answer at an index: a number, a word of the table, or win, lose or draw. It fails, saying why,
// where the table gives no ground for an answer.
func (r *Result) At(index []int64) (string, error) {
	if err := r.search.covers(index); err != nil {
		return "", err
	}
	answer, err := r.search.best.at(index)
	if code, notCode := strconv.ParseInt(answer, 10, 64); notCode == nil && r.Table.Words[code] != "" {
		return r.Table.Words[code], nil
	}
	return answer, err
}

func (c *candidate) at(index []int64) (string, error) {
	if c.evaluator == nil {
		var err error
		if c.evaluator, err = law.Compile(c.law); err != nil {
			return "", err
		}
	}
	if !c.law.Plain {
		if outcome := c.evaluator.Outcome(game.At(index...)); outcome != game.Unknown {
			return outcome.String(), nil
		}
		return "", errors.New("the law takes too many steps there")
	}
	if value := c.evaluator.Fraction(game.At(index...)); value != nil {
		return value.RatString(), nil
	}
	if c.law.Modulus != 0 {
		return "", errors.New("the law takes too many steps there, or divides by a multiple of the modulus")
	}
	if c.slow {
		return "", errors.New("the law takes too many steps there, or its value has too many digits")
	}
	return "", errors.New("the value has too many digits; --mod gives its remainder")
}

// Printable returns the law in a form whose every step is an integer, as source code needs.
func (r *Result) Printable() (*law.Law, error) {
	const compared = 200
	plain, err := r.Law.Elementary()
	if err != nil {
		return nil, err
	}
	printed, count := &candidate{law: plain}, 0
	for index := range r.search.from(0) {
		want, _ := r.search.best.at(index)
		if got, _ := printed.at(index); got != want {
			return nil, errors.New("the law works with fractions, so --emit needs a prime --mod")
		}
		if count++; count == compared {
			break
		}
	}
	return r.Law, nil
}

// covers refuses an index of a kind that the table never shows.
func (s *search) covers(index []int64) error {
	if s.strides == nil {
		s.survey()
	}
	for k, x := range index {
		name, low := s.shape.Names[k], s.shape.Min[k]
		switch {
		case x < low:
			return fmt.Errorf("the table begins at %s = %d", name, low)
		case x > s.shape.Max[k]:
			return fmt.Errorf("laws are made for indexes up to %d", s.shape.Max[k])
		case uint64(x-low)%uint64(s.strides[k]) != 0:
			return fmt.Errorf("the table has %s only in steps of %d from %d", name, s.strides[k], low)
		}
	}
	if len(index) == 2 && s.side != 0 && side(index) == -s.side {
		own, _ := s.best.at(index)
		if mirror, _ := s.best.at([]int64{index[1], index[0]}); own != mirror {
			return errors.New("the table is a triangle, and that index lies on its other side")
		}
	}
	return nil
}

func side(index []int64) int { return slices.Compare(index[:1], index[1:]) }

// survey notes which kinds of index the table shows.
func (s *search) survey() {
	for k := range s.shape.Names {
		s.strides = append(s.strides, s.stride(k))
	}
	if len(s.shape.Names) != 2 || s.mirrored {
		return
	}
	var met [3]bool
	for i := range s.table.Values {
		met[side(s.table.Index(i))+1] = true
	}
	for i, sign := range []int{-1, 0, 1} {
		if sign != 0 && met[i] && !met[2-i] {
			s.side = sign
		}
	}
}

// probes returns indexes that are worth a look, beyond the table and ever farther.
func (s *search) probes() (indexes [][]int64) {
	const perScale, scales, factor = 150, 4, 8
	guide := s.best.law
	if guide.Plain {
		guide = nil // a value of 0 means nothing special
	}
	aimer, highs := aim.New(&game.Spec{Shape: s.shape}, guide, 0), make([]int64, len(s.shape.Names))
	for k := range highs {
		_, highs[k] = s.table.Range(k)
	}
	bound := min(max(slices.Max(highs), 8), MaxIndex/2) * 2
	for range scales {
		for range perScale {
			index := aimer.Next(aim.Bound{Item: bound}).Items
			if s.reach(index) > s.reach(highs) && s.covers(index) == nil {
				indexes = append(indexes, index)
			}
		}
		if s.best.slow { // each value takes all those before it
			break
		}
		bound = min(bound, MaxIndex/factor) * factor
	}
	slices.SortFunc(indexes, func(a, b []int64) int {
		return slices.Compare([]int64{slices.Max(a), slices.Min(a)}, []int64{slices.Max(b), slices.Min(b)})
	})
	return slices.CompactFunc(indexes, slices.Equal)
}

// A Test is an index whose value would test the law, with what the law says of it.
type Test struct {
	Index     []int64 `json:"index"`
	Predicted string  `json:"predicted"`
}

// Tests returns a few indexes to print next: one where another law that fits would differ, if there is one, and
// some with unlike answers.
func (r *Result) Tests() []Test {
	const most = 4
	var telling, plain []Test
	probes := r.search.probes()
	for i, index := range probes {
		answer, err := r.At(index)
		if err != nil || len(answer) > 40 || telling != nil && slices.Equal(index, telling[0].Index) {
			continue
		}
		differs := func(rival *candidate) bool {
			other, err := rival.at(index)
			return err == nil && other != answer
		}
		unlike := !slices.ContainsFunc(plain, func(t Test) bool { return t.Predicted == answer })
		if telling == nil && slices.ContainsFunc(r.search.rivals, differs) {
			telling = []Test{{index, answer}}
		} else if unlike && (!r.Law.Plain || i >= len(plain)*len(probes)/(4*most)) {
			plain = append(plain, Test{index, answer})
		}
	}
	tests := append(telling, plain...)
	return tests[:min(len(tests), most)]
}

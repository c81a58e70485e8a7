package problem

import (
	"errors"
	"iter"

	"github.com/dabiao/dabiao/internal/work"
)

// A wholeAnswerer is a Problem that does better on the cases of an input together than on each alone.
type wholeAnswerer interface {
	Answers(b *work.Budget, cases iter.Seq[Case]) iter.Seq2[Answer, error]
}

// Answers answers the cases of one input in order, and ends with the first error.
func Answers(b *work.Budget, p Problem, cases iter.Seq[Case]) iter.Seq2[Answer, error] {
	if whole, ok := p.(wholeAnswerer); ok {
		return whole.Answers(b, cases)
	}
	return Each(b, p, cases)
}

// An eachAnswerer is a Problem that can answer several cases at once.
type eachAnswerer interface {
	Each(b *work.Budget, cases iter.Seq[Case]) iter.Seq2[Answer, error]
}

// Each is Answers for cases that each stand alone. It may ask for a case before it has answered the earlier ones.
func Each(b *work.Budget, p Problem, cases iter.Seq[Case]) iter.Seq2[Answer, error] {
	if several, ok := p.(eachAnswerer); ok {
		return several.Each(b, cases)
	}
	return func(yield func(Answer, error) bool) {
		for c := range cases {
			if answer, err := p.Answer(b, c); !yield(answer, err) || err != nil {
				return
			}
		}
	}
}

// IsInvalid reports whether an error of Build only says that the case is not valid.
func IsInvalid(err error) bool {
	_, invalid := errors.AsType[*Invalid](err)
	return invalid
}

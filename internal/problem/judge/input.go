package judge

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/textfile"
	"github.com/dabiao/dabiao/internal/work"
)

// mostCases bounds an input whose readers state no limit. All its cases are held in memory.
const mostCases = 10_000_000

// An Input is the judge's input for a problem.
type Input struct {
	Cases []problem.Case
	Lines []int // where each begins, from 1
}

// ReadInput reads judge input, and checks it against every limit and promise of p.
// An error in the text begins with "line N: ", and names the line of the rules that it breaks.
func ReadInput(b *work.Budget, r io.Reader, p problem.Problem) (Input, error) {
	text, err := textfile.Read(r, MaxInputBytes)
	if err != nil {
		return Input{}, err
	}
	in := newInputReader(b, text, p)
	if err := in.readAll(); err != nil {
		return Input{}, fmt.Errorf("line %d: %w", in.line, err)
	}
	return in.Input, nil
}

// ParseCase reads one case as it is typed on a command line: with no count of cases, and no words that end them.
func ParseCase(b *work.Budget, args []string, p problem.Problem) (problem.Case, error) {
	in := newInputReader(b, strings.Join(args, " "), p)
	c, err := p.Build(b, func(field int, t problem.Type) (problem.Value, error) {
		if in.spec.Cases.Layout == problem.CountInField && field == in.spec.Cases.Count {
			return t.Max, nil
		}
		return in.field(field, t)
	})
	if err == nil && in.more() {
		err = fmt.Errorf("%s follows the case; the arguments are one case, with no count before it", quote(in.next()))
	}
	return c, err
}

type inputReader struct {
	*words
	Input
	budget  *work.Budget
	problem problem.Problem
	spec    *problem.Spec
	shared  []problem.Value
	begins  []int   // by field: the line on which it last began
	sums    []int64 // of spec.Totals so far
}

func newInputReader(b *work.Budget, text string, p problem.Problem) *inputReader {
	spec := p.Spec()
	return &inputReader{
		words: newWords(text), budget: b, problem: p, spec: spec,
		begins: make([]int, len(spec.Fields)), sums: make([]int64, len(spec.Totals)),
	}
}

func (in *inputReader) readAll() error {
	layout := in.spec.Cases
	if layout.Layout == problem.Single {
		return in.readCounted(1)
	}
	if err := in.readShared(); err != nil {
		return err
	}
	most := int64(mostCases)
	if layout.Max > 0 {
		most = min(most, layout.Max)
	}
	switch {
	case layout.Layout == problem.Terminated:
		return in.readUntil(strings.Fields(layout.Until), most)
	case layout.Layout == problem.CountInField:
		count := problem.Clamp(in.shared[layout.Count])
		if count > most {
			return fmt.Errorf("there are %d cases, and the limit is %d", count, most)
		}
		return in.readCounted(count)
	case !in.more():
		return fmt.Errorf("%w before the number of cases", errEnded)
	}
	count, err := integerWithin(in.next(), 0, most)
	if err != nil {
		return fmt.Errorf("the number of cases, which read_cases reads first, %w", err)
	}
	return in.readCounted(count)
}

var errSharedRead = errors.New("the fields before the cases are read")

// readShared reads the fields that stand before all cases.
func (in *inputReader) readShared() error {
	_, err := in.build(func(field int, t problem.Type) (problem.Value, error) {
		if field == in.spec.Cases.Shared {
			return nil, errSharedRead
		}
		v, err := in.field(field, t)
		in.shared = append(in.shared, v)
		return v, err
	})
	if errors.Is(err, errSharedRead) {
		return nil
	}
	return err
}

func (in *inputReader) readCounted(count int64) error {
	single := in.spec.Cases.Layout == problem.Single
	for i := range count {
		if !in.more() && i > 0 && len(in.shared) < len(in.spec.Fields) {
			return fmt.Errorf("%w after %d of its %d cases", errEnded, i, count)
		}
		if err := in.readCase(); err != nil {
			return err
		}
	}
	switch {
	case in.more() && single:
		return fmt.Errorf("%s follows all that the rules read; if the input has several cases, call read_cases",
			quote(in.next()))
	case in.more():
		return fmt.Errorf("%s follows the last case: the count of cases is %d", quote(in.next()), count)
	}
	return nil
}

func (in *inputReader) readUntil(until []string, most int64) error {
	for !in.skip(until) {
		switch {
		case !in.more():
			return fmt.Errorf("%w without the %q that read_cases waits for", errEnded, in.spec.Cases.Until)
		case int64(len(in.Cases)) == most:
			in.next()
			return fmt.Errorf("there are more cases than the limit of %d", most)
		}
		if err := in.readCase(); err != nil {
			return err
		}
	}
	if in.more() {
		return fmt.Errorf("%s follows the %q that ends the input", quote(in.next()), in.spec.Cases.Until)
	}
	return nil
}

// skip takes the words that end the cases, if they come next. No words stand for the end of the text.
func (w *words) skip(until []string) bool {
	ahead := *w
	if slices.ContainsFunc(until, func(word string) bool { return ahead.next() != word }) {
		return false
	}
	*w = ahead
	return len(until) > 0 || !w.more()
}

func (in *inputReader) readCase() error {
	line := in.nextLine
	c, err := in.build(func(field int, t problem.Type) (problem.Value, error) {
		if field < len(in.shared) {
			return in.shared[field], nil
		}
		return in.field(field, t)
	})
	if c.Number = len(in.Cases) + 1; err == nil {
		err = in.addShares(c)
	}
	if err != nil && in.spec.Cases.Layout != problem.Single {
		return fmt.Errorf("case %d: %w", c.Number, err)
	}
	in.Cases, in.Lines = append(in.Cases, c), append(in.Lines, line)
	return err
}

// build is Build, which also goes back to the line of a field that breaks its type or a promise.
func (in *inputReader) build(choose problem.Chooser) (problem.Case, error) {
	var misread error
	c, err := in.problem.Build(in.budget, func(field int, t problem.Type) (v problem.Value, _ error) {
		v, misread = choose(field, t)
		return v, misread
	})
	if invalid, ok := errors.AsType[*problem.Invalid](err); ok && misread == nil && invalid.Field < len(in.begins) {
		in.line = max(in.begins[invalid.Field], 1)
	}
	return c, err
}

func (in *inputReader) addShares(c problem.Case) error {
	for i, share := range c.Shares {
		if in.sums[i] += min(share.Amount, math.MaxInt64-max(in.sums[i], 0)); in.sums[i] > share.Max {
			total := in.spec.Totals[i]
			return &problem.Invalid{Line: total.Line, Promise: true, Reason: fmt.Sprintf(
				"the total of %s over the cases so far is %d, and must be at most %d", total.Text, in.sums[i], share.Max)}
		}
	}
	return nil
}

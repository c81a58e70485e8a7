package task

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/solve/solution"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

// forSample is what the brute force gets for one sample. Statements often add a case that only a law can reach.
const forSample = 2 * work.Second

// A Sample is an input of the judge's, with its output.
type Sample struct{ Name, Input, Output string }

type sample struct {
	Sample
	cases    []problem.Case
	answered []draft.Sample // the cases whose part of the output is known
	byBrute  bool           // the brute force has given all of it
}

// AddSample has the brute force give a sample's output, as far as it reaches. Later laws must give all of it.
func (t *Task) AddSample(ctx context.Context, given Sample) error {
	input, err := judge.ReadInput(work.New(ctx, work.Unlimited), strings.NewReader(given.Input), t.File)
	if err != nil {
		return fmt.Errorf("%s: %w", given.Name, err)
	}
	s, run := sample{Sample: given, cases: input.Cases}, t.newSitting(input.Cases)
	if err := run.run(ctx, t.Problem(), forSample); err != nil {
		return fmt.Errorf("%s: %w", given.Name, err)
	}
	parts := s.parts(run.All)
	for i, part := range parts {
		s.answered = append(s.answered, draft.Sample{Case: s.cases[i], Answer: part})
	}
	if difference := s.difference(run.All, parts); difference != "" {
		return fmt.Errorf("%s: the brute force disagrees with the sample: %s", given.Name, difference)
	}
	s.byBrute = run.Complete()
	t.samples, t.result = append(t.samples, s), nil
	return nil
}

// Samples returns those that were added.
func (t *Task) Samples() (given []Sample) {
	for _, s := range t.samples {
		given = append(given, s.Sample)
	}
	return given
}

// parts splits the output by case. A known reply gets as many words as it has. What is left goes to the one unknown
// case, or one word to each of several. It gives nil where the words do not come out even.
func (s *sample) parts(replies []Reply) (parts []problem.Answer) {
	words, unknown := strings.Fields(s.Output), 0
	left := len(words)
	for _, reply := range replies {
		if left -= len(reply.Words()); !reply.Known {
			unknown++
		}
	}
	if left < unknown || unknown == 0 && left > 0 || unknown > 1 && left != unknown {
		return nil
	}
	for _, reply := range replies {
		count := len(reply.Words())
		if !reply.Known {
			count = left / unknown
		}
		parts, words = append(parts, problem.Answer{strings.Join(words[:count], " ")}), words[count:]
	}
	return parts
}

// difference says where replies differ from the output, as far as that can be told, or gives "".
func (s *sample) difference(replies []Reply, parts []problem.Answer) string {
	var got problem.Answer
	for i, reply := range replies {
		if parts != nil && reply.Known && reply.String() != parts[i].String() {
			return fmt.Sprintf("for case %d it prints %.80q, and the sample has %.80q", i+1, reply.String(), parts[i])
		} else if parts == nil && !reply.Known {
			return ""
		}
		got = append(got, reply.Answer...)
	}
	if parts == nil {
		return fmt.Sprintf("it prints %.80q, and the sample has %.80q", got, problem.Answer{s.Output})
	}
	return ""
}

// holdAgainstSamples returns the result, or one with no law if its program does not give some sample's output.
func (t *Task) holdAgainstSamples(ctx context.Context, result *solution.Result) (*solution.Result, error) {
	if result.Source == "" || len(t.samples) == 0 {
		return result, nil
	}
	program, err := t.File.Rewritten(result.Source)
	if err != nil {
		return nil, err
	}
	for _, s := range t.samples {
		if result.Law == nil && s.byBrute {
			continue
		}
		run := t.newSitting(s.cases)
		if err := run.runLaw(ctx, program); err != nil {
			return nil, err
		}
		switch difference := s.difference(run.All, s.parts(run.All)); {
		case difference != "" && result.Law == nil:
			return nil, fmt.Errorf("%s: the brute force disagrees with the sample: %s", s.Name, difference)
		case difference != "":
			return &solution.Result{Grade: verify.None, Steps: result.Steps, Evidence: []story.Phrase{
				story.Say("%s refutes the law that was found: %s", s.Name, strings.Join(result.Law, "; ")).With(story.Laws),
			}}, nil
		case !run.Complete():
			result.Evidence = append(slices.Clip(result.Evidence), story.Say("%s was too large to try", s.Name))
		}
	}
	return result, nil
}

package brute

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// The climb ends at a size where even 2^n has wrapped around, or when it has spent so much.
	highestRung, forClimb = 70, 500 * work.Millisecond

	// Batches end after so many of the smallest cases, or when they have spent so much.
	mostBatched, forBatches = 4096, 500 * work.Millisecond
)

// Start returns the problem that has the readers of p and the answers of a command.
// It fails, with the input, if the command does not give one steady answer to the smallest case.
func Start(ctx context.Context, p problem.Problem, command []string, options Options) (*Program, error) {
	program := &Program{p, &record{
		command: command, options: options, answers: map[string]problem.Answer{}, noted: map[string]bool{},
	}}
	b, source := work.New(ctx, work.Unlimited), inputs.New(p, 0)
	var err error
	if program.axes, err = source.Axes(b); err != nil {
		return nil, err
	}
	for _, step := range []func(*work.Budget, *inputs.Source) error{program.begin, program.climb, program.batch} {
		if err := step(b, source); err != nil {
			return nil, err
		}
	}
	return program, nil
}

// smallest returns that many of the smallest cases, with their texts.
func (p *Program) smallest(b *work.Budget, source *inputs.Source, count int) (cases []problem.Case, texts []judge.Text, _ error) {
	for c, err := range source.List(b, inputs.Size{Length: mostBatched, Magnitude: mostBatched}) {
		var text judge.Text
		if err == nil {
			text, err = judge.NewText(b, p.Problem, c)
		}
		if errors.Is(err, judge.ErrUnwritable) {
			continue
		} else if err != nil {
			return cases, texts, err
		}
		if cases, texts = append(cases, c), append(texts, text); len(cases) == count {
			break
		}
	}
	return cases, texts, nil
}

// begin runs the smallest case twice.
func (p *Program) begin(b *work.Budget, source *inputs.Source) error {
	cases, texts, err := p.smallest(b.Share(10*work.Second), source, 1)
	if len(cases) == 0 {
		return cmp.Or(b.Err(), unlessOutOfReach(err), inputs.ErrNoCase)
	}
	input, began := judge.Join(texts...), time.Now()
	answer, err := p.run(b, input)
	p.startup = time.Since(began)
	if err == nil {
		err = p.checkSteady(b.Context(), input, answer)
	}
	if err == nil && p.width.overflows(answer, p.options.Modulus) {
		err = fmt.Errorf("the brute force prints %.60q on the input %.200q, which is no remainder of --mod", answer, input)
	}
	p.answers[cases[0].Key()] = answer
	return err
}

// climb runs ever larger cases, to learn where the outputs wrap around before any law is fitted to them.
func (p *Program) climb(b *work.Budget, source *inputs.Source) error {
	b = b.Share(forClimb + int64(highestRung*p.startup/unit))
	var climbed []problem.Case
	var answers []problem.Answer
	var err error
	for rung := int64(1); rung <= highestRung && err == nil; rung++ {
		var c problem.Case
		var answer problem.Answer
		if c, err = source.Draw(b, inputs.Size{Length: rung, Magnitude: rung, Full: true}); err == nil {
			answer, err = p.Answer(b, c)
		}
		if err == nil {
			climbed, answers = append(climbed, c), append(answers, answer)
		}
	}
	switch bits := ceiling(answers); {
	case bits == 0 || p.options.Modulus != 0 || p.width.bits != 0:
	case bits == 32 || bits == 64:
		p.width.bits = bits
	default:
		p.options.Note(fmt.Sprintf("the outputs of the brute force stop growing below 2^%d; if they are remainders, give --mod", bits))
	}
	// Outputs may have wrapped around before that showed.
	for i, c := range climbed {
		if text, err := judge.NewText(work.New(b.Context(), work.Unlimited), p.Problem, c); err == nil {
			_, _ = p.keep(c, judge.Join(text), answers[i], nil) // or it is set aside
		}
	}
	return unlessOutOfReach(err)
}

// batch answers the smallest cases many to an input, where the judge's layout allows it and each output is one line.
func (p *Program) batch(b *work.Budget, source *inputs.Source) error {
	if p.Spec().Cases.Layout == problem.Single {
		return nil
	}
	cases, texts, err := p.smallest(b.Share(forBatches), source, mostBatched)
	if err = unlessOutOfReach(err); err != nil {
		return err
	}
	b = b.Share(forBatches + int64(highestRung*p.startup/unit))
	for size := 2; len(cases) > 0; size *= 2 {
		var batch judge.Batch
		for _, text := range texts[:min(size, len(texts))] {
			if !batch.Add(text) {
				break
			}
		}
		n, input := len(batch.Texts), judge.Join(batch.Texts...)
		lines, err := p.run(b, input)
		if _, failed := errors.AsType[*failure](err); failed || err == nil && len(lines) != n {
			return nil // such cases are still run alone
		} else if err != nil {
			return unlessOutOfReach(err)
		}
		// The last case is the one that the others could have spoilt.
		alone, err := p.Answer(b, cases[n-1])
		if err != nil {
			return unlessOutOfReach(err)
		} else if last := lines[n-1:]; last.String() != alone.String() {
			return fmt.Errorf("the output of the brute force varies: for the last case of the input %.200q it prints %.60q, "+
				"and for that case alone %.60q; leave out the number of the case, and clear what the last one left",
				input, last, alone)
		}
		for i, c := range cases[:n] {
			_, _ = p.keep(c, judge.Join(texts[i]), slices.Clip(lines[i:i+1]), nil) // or it is set aside
		}
		cases, texts, size = cases[n:], texts[n:], min(size, mostBatched)
	}
	return nil
}

// unlessOutOfReach returns err, unless it only says that a case was too large.
func unlessOutOfReach(err error) error {
	if _, limited := errors.AsType[*game.LimitError](err); limited ||
		errors.Is(err, work.ErrSpent) || errors.Is(err, inputs.ErrNoCase) {
		return nil
	}
	return err
}

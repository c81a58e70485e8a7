package cli

import (
	"context"
	"fmt"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/task"
	"github.com/dabiao/dabiao/internal/work"
)

func (a *app) askProblem(ctx context.Context, file *script.File, typed []string, f *askFlags) error {
	cases, err := a.readCases(work.New(ctx, work.Unlimited), file, typed)
	if err != nil {
		return err
	}
	t, err := a.newTask(ctx, file, &f.problem, &f.search)
	if err != nil {
		return err
	}
	ask := t.Ask
	if f.onlySearch {
		ask = t.Search
	}
	replies, err := ask(ctx, cases)
	if err != nil {
		return err
	}
	if err := a.writeText(f.out, replies.String()); err != nil {
		return err
	}
	return a.explainOpen(replies)
}

func (a *app) readCases(b *work.Budget, file *script.File, typed []string) ([]problem.Case, error) {
	if len(typed) > 0 {
		c, err := judge.ParseCase(b, typed, file)
		return []problem.Case{c}, err
	}
	a.promptForInput()
	input, err := judge.ReadInput(b, a.stdin, file)
	if err != nil {
		return nil, fmt.Errorf("standard input: %w", err)
	}
	return input.Cases, nil
}

// explainOpen says why some replies are unknown, if any is, and returns the exit status.
func (a *app) explainOpen(replies *task.Replies) error {
	switch {
	case replies.Complete():
		return nil
	case replies.Limit != nil:
		a.note("some output is unknown: " + replies.Limit.Error())
	default:
		a.note("some output is unknown: its case was not finished in time; --time allows longer")
	}
	return exitOpen
}

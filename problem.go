package dabiao

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/rules"
	"github.com/dabiao/dabiao/internal/rules/locate"
	"github.com/dabiao/dabiao/internal/task"
	"github.com/dabiao/dabiao/internal/work"
)

// A Problem is a problem file: a brute force that reads a judge's input and prints its output.
// It looks for its law when that is first needed, and keeps it.
type Problem struct{ task task.Task }

// ErrUnknown is what Problem.Ask returns where neither the brute force nor a law reaches some case.
var ErrUnknown = errors.New("the output for some case is unknown")

// LoadProblem returns the problem file or the bundled problem of that name. The params are as for Load.
// The budget is the most for finding a law, and again for answering one input; 0 means twenty seconds.
func LoadProblem(ctx context.Context, name string, params map[string]string, budget time.Duration) (*Problem, error) {
	opened, err := locate.Open(ctx, name, rules.Options{Set: params})
	if err != nil {
		return nil, err
	} else if opened.File == nil {
		return nil, fmt.Errorf("%s is a game, and no problem file", name)
	}
	return &Problem{task.Task{File: opened.File, Time: budget}}, nil
}

// Ask returns the judge's output for an input, which must keep the limits. With ErrUnknown it still returns the
// output, in which each case that is out of reach has the line "unknown".
func (p *Problem) Ask(ctx context.Context, input string) (string, error) {
	read, err := judge.ReadInput(work.New(ctx, work.Unlimited), strings.NewReader(input), p.task.File)
	if err != nil {
		return "", err
	}
	replies, err := p.task.Ask(ctx, read.Cases)
	if err != nil {
		return "", err
	} else if !replies.Complete() {
		return replies.String(), ErrUnknown
	}
	return replies.String(), nil
}

// Emit returns a program in "cpp" or "python" that is fast enough for the judge, or ErrNoLaw.
// Its first comment gives the law, its evidence and its cost.
func (p *Problem) Emit(ctx context.Context, language string) (string, error) {
	result, err := p.task.Solution(ctx)
	if err != nil {
		return "", err
	} else if !task.IsSolved(result) {
		return "", ErrNoLaw
	}
	return p.task.Program(result, emit.Lang(language))
}

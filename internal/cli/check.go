package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/dabiao/dabiao/internal/rules/locate"
	"github.com/dabiao/dabiao/internal/rules/native"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/show/terminal"
	"github.com/dabiao/dabiao/internal/stress"
	"github.com/dabiao/dabiao/internal/stress/process"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/task"
	"github.com/dabiao/dabiao/internal/verify"
)

// sourceFlags go with the commands that make test cases.
type sourceFlags struct {
	game    gameFlags
	search  searchFlags
	wording judgeFlags
	problem problemFlags
}

func (f *sourceFlags) addTo(cmd *cobra.Command) {
	f.wording.addTo(cmd)
	f.search.addTo(cmd)
	f.game.addTo(cmd)
}

// A caseSource is the cases of a game or a problem file, with what is known of its law.
type caseSource struct {
	*stress.Source
	grade   verify.Grade
	samples []task.Sample
}

// status returns the exit status of a command that has used the cases.
func (s caseSource) status() error {
	if s.grade == verify.None && s.FallsShort() {
		return exitOpen
	}
	return nil
}

func (a *app) caseSource(ctx context.Context, opened locate.Rules, f *sourceFlags) (source caseSource, _ error) {
	search, seed := f.search, f.search.seed
	search.seed = 0 // the seed chooses the cases, and one law serves all seeds
	if g := opened.Game; g != nil {
		result, err := a.findLaw(ctx, g, search)
		if err == nil {
			source.grade = result.Grade
			source.Source, err = stress.GameSource(
				ctx, g, f.wording.apply(g.Spec()).Judge, result.Law, seed, table.Options{Memory: int64(f.game.memory)})
		}
		return source, err
	}
	t, err := a.newTask(ctx, opened.File, &f.problem, &search)
	if err != nil {
		return source, err
	}
	result, err := t.Solution(ctx)
	if err != nil {
		return source, err
	}
	options := stress.Options{Fits: task.IsSolved(result), Seed: seed}
	if law, err := t.Law(ctx); err != nil {
		return source, err
	} else if law != nil {
		options.Law = native.New(law, t.Jobs)
	}
	source.grade, source.samples = result.Grade, t.Samples()
	source.Source, err = stress.NewSource(ctx, native.New(t.File, t.Jobs), options)
	return source, err
}

type checkFlags struct {
	sourceFlags
	timeout duration
	save    output
	out     output
}

// judgeTime is the time limit that most judges set.
const judgeTime = 2 * time.Second

func (a *app) checkCommand() *cobra.Command {
	f := checkFlags{timeout: duration(judgeTime)}
	cmd := &cobra.Command{
		Use:   "check RULES -- COMMAND...",
		Short: "Run your solution against the rules, and find a small case where it fails",
		Long: `Run a solution on every small case, then on larger ones of every answer, up to the limits.

COMMAND reads judge input and prints the answers; it is run with no shell. White space and letter case are passed
over. On a wrong answer, a crash or a time-out, the smallest failing case found is printed, and the exit status is 1.
With no law, only cases that a search reaches are tried, and a pass has exit status 3.`,
		Example: `  dabiao check wythoff -- ./a.out
  dabiao check mygame.star --win Alice --lose Bob -- python3 solution.py`,
		Args: func(cmd *cobra.Command, args []string) error {
			if cmd.ArgsLenAtDash() != 1 || len(args) < 2 {
				return errors.New("check needs a game, then --, then your solution, as in: check wythoff -- ./a.out")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return a.check(cmd.Context(), args[0], args[1:], &f) },
	}
	cmd.Flags().Var(&f.timeout, "timeout", "the most that the solution may take on one input")
	cmd.Flags().StringVar(&f.save.path, "save", "", "write the failing input to this `file`")
	f.problem.addSamplesTo(cmd)
	f.out.addTo(cmd)
	f.addTo(cmd)
	return cmd
}

func (a *app) check(ctx context.Context, name string, command []string, f *checkFlags) error {
	opened, err := a.load(ctx, name, &f.game)
	inputs := append(f.problem.inputs(locate.File(name)), command...)
	if err = cmp.Or(err, findProgram(command[0]), checkOutputs(inputs, f.out, f.save)); err != nil {
		return err
	}
	source, err := a.caseSource(ctx, opened, &f.sourceFlags)
	if err != nil {
		return err
	}
	report, err := a.runSolution(ctx, source, command, time.Duration(f.timeout))
	if err != nil {
		return err
	}
	steps := source.Steps(report, source.grade, time.Duration(f.timeout))
	if err := a.writeSteps(f.out, steps); err != nil {
		return err
	}
	switch {
	case report.Failure != nil && f.save.path != "":
		return cmp.Or(a.writeText(f.save, report.Failure.Input), error(exitFailedCase))
	case report.Failure != nil:
		return exitFailedCase
	}
	return source.status()
}

// findProgram refuses, before any work is done, a command that cannot be run.
func findProgram(name string) error {
	_, err := exec.LookPath(name)
	if err == nil || errors.Is(err, exec.ErrDot) {
		return nil
	}
	if info, statErr := os.Stat(name); statErr != nil || info.IsDir() {
		return fmt.Errorf("cannot run %s: there is no such program, and no shell splits the command", name)
	}
	if _, err := exec.LookPath("./" + name); err == nil && filepath.Base(name) == name {
		return fmt.Errorf("cannot run %s: write ./%[1]s for a program in this folder", name)
	}
	return fmt.Errorf("cannot run %s: compile it, or put its interpreter first, as in -- python3 %[1]s", name)
}

func (a *app) runSolution(
	ctx context.Context, source caseSource, command []string, limit time.Duration,
) (stress.Report, error) {
	// The solution has a process group of its own, which neither Ctrl-C nor a closed terminal reaches.
	a.mustFinish.Store(true)
	ctx, restore := signal.NotifyContext(ctx, process.Hangup)
	defer restore()

	var percent atomic.Int64
	defer terminal.ShowProgress(a.stderr, story.Say("Running the solution").In(a.locale), func() float64 {
		return float64(percent.Load()) / 100
	})()
	solution := func(ctx context.Context, input []byte) (process.Result, error) {
		return process.Run(ctx, command, input, limit)
	}
	for _, sample := range source.samples {
		failure, err := source.CheckSample(ctx, solution, sample.Name, sample.Input, sample.Output)
		if failure != nil || err != nil {
			return stress.Report{Failure: failure}, err
		}
	}
	return source.Check(ctx, solution, func(part float64) { percent.Store(int64(100 * part)) })
}

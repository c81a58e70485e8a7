package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/show/terminal"
	"github.com/dabiao/dabiao/internal/solve"
	"github.com/dabiao/dabiao/internal/solve/lawcache"
	"github.com/dabiao/dabiao/internal/solve/solution"
)

// searchFlags go with every command that needs a law.
type searchFlags struct {
	time duration
	jobs count
	seed uint64
	cmd  *cobra.Command
}

func (f *searchFlags) addTo(cmd *cobra.Command) {
	f.addLimitsTo(cmd, "the most to spend on finding a law")
	cmd.Flags().Uint64Var(&f.seed, "seed", 0, "the `number` that chooses the random positions")
}

func (f *searchFlags) addLimitsTo(cmd *cobra.Command, timeHelp string) {
	f.cmd, f.time = cmd, duration(solve.DefaultTime)
	cmd.Flags().Var(&f.time, "time", timeHelp)
	cmd.Flag("time").DefValue += fmt.Sprintf(", or %v for a problem file", solution.DefaultTime)
	cmd.Flags().Var(&f.jobs, "jobs", jobsHelp)
}

func (f *searchFlags) effort() lawcache.Effort {
	effort := lawcache.Effort{Time: time.Duration(f.time), Settings: fmt.Sprintln(f.seed)}
	for _, name := range []string{"jobs", "interpret", "steps", "memory"} {
		effort.Settings += fmt.Sprintln(f.cmd.Flag(name).Value)
	}
	return effort
}

// findLaw is searchLaw, unless an earlier run has the answer.
func (a *app) findLaw(ctx context.Context, g game.Game, f searchFlags) (*solve.Result, error) {
	if result, ok := lawcache.For(g.Spec().Digest).Get(f.effort()); ok {
		return result, nil
	}
	return a.searchLaw(ctx, g, f)
}

// searchLaw looks for the law of g, and remembers the result for later runs.
func (a *app) searchLaw(ctx context.Context, g game.Game, f searchFlags) (*solve.Result, error) {
	stop := a.showClock(story.Say("Looking for a law"), f.time)
	options := solve.Options{Time: time.Duration(f.time), Jobs: f.jobs.jobs(), Seed: f.seed}
	options.Memory = int64(*f.cmd.Flag("memory").Value.(*byteSize))
	result, err := solve.Solve(ctx, g, options)
	stop()
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	lawcache.For(g.Spec().Digest).Put(f.effort(), result)
	return result, nil
}

// showClock shows how much of a budget of time is gone, until stop is called.
func (a *app) showClock(label story.Phrase, budget duration) (stop func()) {
	began := time.Now()
	return terminal.ShowProgress(a.stderr, label.In(a.locale), func() float64 {
		return float64(time.Since(began)) / float64(budget)
	})
}

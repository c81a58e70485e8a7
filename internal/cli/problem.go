package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/rules/locate"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/solution"
	"github.com/dabiao/dabiao/internal/stress/brute"
	"github.com/dabiao/dabiao/internal/stress/process"
	"github.com/dabiao/dabiao/internal/task"
	"github.com/dabiao/dabiao/internal/textfile"
)

// The flags that suit only one kind of file.
var (
	gameOnly = []string{
		"win", "lose", "draw", "single", "grundy", "move", "function", "picture", "checkpoint",
		viewLosing, viewBasis, viewSimple, viewClasses, viewSummary,
	}
	problemOnly = []string{"search", "sample", "mod"}
)

// refuseFlags fails if one of those flags was given.
func refuseFlags(cmd *cobra.Command, flags []string, why string) error {
	if i := slices.IndexFunc(flags, cmd.Flags().Changed); i >= 0 {
		return fmt.Errorf("--%s is %s", flags[i], why)
	}
	return nil
}

// problemFlags say more about a problem file.
type problemFlags struct {
	samples []string
	modulus count
	brute   []string // the words after --
}

func (f *problemFlags) addSamplesTo(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.samples, "sample", nil,
		"a judge's input, `NAME.in`, for which a problem file and its law must give NAME.out or NAME.ans")
}

// addBruteTo lets a command take a brute force after --, which its Args and RunE then never see.
func (f *problemFlags) addBruteTo(cmd *cobra.Command) {
	cmd.Flags().Var(&f.modulus, "mod", "the outputs of the brute force after -- are modulo this")
	accept, run := cmd.Args, cmd.RunE
	own := func(args []string) []string {
		if dash := cmd.ArgsLenAtDash(); dash > 0 {
			f.brute = args[dash:]
			return args[:dash]
		}
		return args
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error { return accept(cmd, own(args)) }
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		// A brute force has a process group of its own, which a closed terminal does not reach.
		ctx, restore := signal.NotifyContext(cmd.Context(), process.Hangup)
		defer restore()
		cmd.SetContext(ctx)
		return run(cmd, own(args))
	}
}

// suits refuses a brute force for a game.
func (f *problemFlags) suits(opened locate.Rules) error {
	if opened.Game != nil && len(f.brute) > 0 {
		return errors.New("a program after -- goes with a problem file that holds only its readers")
	}
	return nil
}

// inputs lists the files that the flags name, with the rules, so that no output replaces one.
func (f *problemFlags) inputs(rules string) []string {
	paths := slices.Concat([]string{rules}, f.brute, f.samples)
	for _, sample := range f.samples {
		paths = append(paths, outputsOf(sample)...)
	}
	return paths
}

// newTask gathers what the command line says about a problem file.
func (a *app) newTask(ctx context.Context, file *script.File, f *problemFlags, search *searchFlags) (*task.Task, error) {
	if !search.cmd.Flags().Changed("time") {
		search.time = duration(solution.DefaultTime)
	}
	t := &task.Task{
		File: file, Modulus: int64(f.modulus), Time: time.Duration(search.time), Seed: search.seed, Jobs: search.jobs.jobs(),
		Cache: true, Settings: search.effort().Settings,
		Searching: func() func() { return a.showClock(story.Say("Looking for a law"), search.time) },
	}
	if err := a.addBrute(ctx, t, f.brute); err != nil {
		return nil, err
	}
	for _, path := range f.samples {
		sample, err := readSample(path)
		if err == nil {
			err = t.AddSample(ctx, sample)
		}
		if err != nil {
			return nil, err
		}
	}
	return t, nil
}

func (a *app) addBrute(ctx context.Context, t *task.Task, command []string) (err error) {
	switch {
	case len(command) == 0 && t.Modulus > 0:
		return errors.New("--mod is for a brute force after --; a problem file takes its own remainders")
	case len(command) == 0 && !brute.HoldsOnlyReaders(t.File):
		return nil
	case len(command) == 0:
		return fmt.Errorf("%s prints nothing: print the answer there, or give your own program, as in -- ./brute", t.File.Name)
	case !brute.HoldsOnlyReaders(t.File):
		return fmt.Errorf("%s prints answers itself; with a program after --, it holds only the readers", t.File.Name)
	}
	if err := findProgram(command[0]); err != nil {
		return err
	}
	a.mustFinish.Store(true) // Ctrl-C must leave nothing of the program running
	t.Brute, err = brute.Start(ctx, t.File, command, brute.Options{Modulus: t.Modulus, Note: a.note})
	return err
}

// outputsOf returns where a sample's output may be.
func outputsOf(input string) []string {
	name := strings.TrimSuffix(input, filepath.Ext(input))
	return []string{name + ".out", name + ".ans"}
}

func readSample(path string) (sample task.Sample, err error) {
	if sample.Input, err = readText(path); err != nil {
		return sample, err
	}
	sample.Name = path
	outputs := outputsOf(path)
	for _, output := range outputs {
		if sample.Output, err = readText(output); !errors.Is(err, fs.ErrNotExist) {
			return sample, err
		}
	}
	return sample, fmt.Errorf("--sample %s: its output must be in %s or %s", path, outputs[0], outputs[1])
}

func readText(path string) (text string, err error) {
	file, err := os.Open(path)
	if err == nil {
		text, err = textfile.Read(file, judge.MaxInputBytes)
		err = cmp.Or(err, file.Close())
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

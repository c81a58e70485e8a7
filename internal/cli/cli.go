// Package cli is the command line, and the only package that prints.
//
// Main (cli.go) runs a command and turns its error into an exit status. Each command has a file of its name.
// They share the flags that name a game (flags.go, values.go), the search for its law (search.go), and the way
// results are written (output.go), in the user's language (locale.go).
// What they do with a problem file is in problem*.go, on top of package task.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/render"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/show/terminal"
)

// An exitStatus is an error that ends the command with that status. All that there was to say has been said.
type exitStatus int

// The exit statuses, beside 0.
const (
	exitFailedCase  exitStatus = 1
	exitBadInput    exitStatus = 2
	exitOpen        exitStatus = 3 // no law, an unknown answer, or a limit reached
	exitInterrupted exitStatus = 130
)

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// interruptGrace is how long a command has to notice Ctrl-C. One that waits for its input never does.
const interruptGrace = 200 * time.Millisecond

// An app is one run of the command line.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	locale         story.Locale

	// mustFinish is set by a command that has something to save or to stop after Ctrl-C, however long that takes.
	mustFinish atomic.Bool
}

// Main runs the command line and returns its exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr, locale: localeOf(args)}
	ctx, restoreSignals := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer restoreSignals()

	finished := make(chan error, 1)
	go func() { finished <- a.run(ctx, args) }()
	select {
	case err := <-finished:
		return int(a.report(err))
	case <-ctx.Done():
	}

	restoreSignals() // so that a second Ctrl-C ends even a command that must finish
	grace := time.After(interruptGrace)
	if a.mustFinish.Load() {
		grace = nil
	}
	select {
	case err := <-finished:
		a.report(err)
	case <-grace:
	}
	return int(exitInterrupted)
}

func (a *app) run(ctx context.Context, args []string) error {
	root := a.rootCommand()
	root.SetArgs(shieldNegatives(root, args))
	return root.ExecuteContext(ctx)
}

func (a *app) rootCommand() *cobra.Command {
	var locale string
	root := &cobra.Command{
		Use:   "dabiao",
		Short: "Find the law behind a brute force or a game, and print a solution",
		Long: `dabiao tabulates a brute force or a two-player game, finds its law, checks it,
and prints a solution for a judge.

RULES is a problem file, a rule file, the name of a bundled example, octal:0.77 or subtract:1,3,4.`,
		Example: `  dabiao solve colouring               see a bundled game solved
  dabiao new mygame                    write mygame.star, to edit
  dabiao solve mygame.star             find its law
  dabiao emit mygame.star -o main.cpp  get a program to submit`,
		Version:           buildName(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(*cobra.Command, []string) error { return checkLocale(locale) },
	}
	root.PersistentFlags().StringVar(&locale, "locale", "", "speak this `language`, en or zh (default: the system's)")
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(
		a.solveCommand(),
		a.tableCommand(),
		a.askCommand(),
		a.emitCommand(),
		a.guessCommand(),
		a.checkCommand(),
		a.casesCommand(),
		a.newCommand(),
		a.examplesCommand(),
	)
	for _, cmd := range root.Commands() {
		cmd.Flags().SortFlags = false // help lists a command's own flags before the shared ones
	}
	a.translateHelp(root)
	return root
}

// report tells the user what went wrong, and returns the exit status that goes with it.
func (a *app) report(err error) exitStatus {
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return status
	}
	if errors.Is(err, context.Canceled) {
		return exitInterrupted
	}
	a.note(err.Error())
	if _, ok := errors.AsType[*game.LimitError](err); ok {
		return exitOpen
	}
	return exitBadInput
}

// note writes a line that is no part of the result.
func (a *app) note(text string) {
	fmt.Fprintln(a.stderr, "dabiao:", a.translate(text))
}

// style returns the look of text that is written to w.
func (a *app) style(w io.Writer) render.Style {
	return render.Style{Locale: a.locale, Colour: terminal.Colours(w), Width: terminal.Width(w)}
}

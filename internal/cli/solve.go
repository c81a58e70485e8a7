package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/locate"
	"github.com/dabiao/dabiao/internal/show/report"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve"
)

type solveFlags struct {
	game        gameFlags
	search      searchFlags
	json        bool
	out, report output
}

func (a *app) solveCommand() *cobra.Command {
	var f solveFlags
	cmd := &cobra.Command{
		Use:   "solve RULES",
		Short: "Find the law of who wins, check it, and show the way there",
		Long: `Tabulate a game, find the law of who wins, check it, and show the way there.

The evidence is "proved" where a table or a theorem covers every position within the limits, and "checked" where the
law held on positions that the fit never saw. With no law it is "none", and the exit status is 3.`,
		Example: `  dabiao solve colouring
  dabiao solve bash --set k=5 --report bash.html
  dabiao solve octal:0.77 --json`,
		Args: onlyRules,
		RunE: func(cmd *cobra.Command, args []string) error { return a.solve(cmd.Context(), args[0], &f) },
	}
	cmd.Flags().BoolVar(&f.json, "json", false, "print one JSON object, for scripts")
	cmd.Flags().StringVar(&f.report.path, "report", "", "also write a page to read and play in, to this HTML `file`")
	f.out.addTo(cmd)
	f.search.addTo(cmd)
	f.game.addTo(cmd)
	return cmd
}

func (a *app) solve(ctx context.Context, name string, f *solveFlags) error {
	g, err := a.load(ctx, name, &f.game)
	if err = cmp.Or(err, checkOutputs(locate.File(name), f.out, f.report)); err != nil {
		return err
	}
	result, err := a.searchLaw(ctx, g, f.search)
	if err != nil {
		return err
	}
	err = a.write(f.out, func(w io.Writer) error {
		if f.json {
			return writeJSON(w, newLawJSON(result))
		}
		style := a.style(w)
		return printText(style.Steps(append(style.Account(result), nextStep(name, f, result))))(w)
	})
	if err == nil && f.report.path != "" {
		err = a.writeReport(ctx, g, result, f.report)
	}
	if err == nil && result.Law == nil {
		return exitOpen
	}
	return err
}

func (a *app) writeReport(ctx context.Context, g game.Game, result *solve.Result, file output) error {
	var page strings.Builder
	if err := report.Write(ctx, &page, g, result, a.locale); err != nil {
		return err
	}
	return a.writeText(file, page.String())
}

// nextStep suggests the command to run next.
func nextStep(name string, f *solveFlags, result *solve.Result) story.Step {
	const moreTime = 6
	rules := shellWord(name)
	for _, setting := range f.game.set {
		rules += " --set " + shellWord(setting)
	}
	command := fmt.Sprintf("dabiao emit %s -o main.cpp", rules)
	if result.Law == nil {
		command = fmt.Sprintf("dabiao solve %s --time %v", rules, moreTime*time.Duration(f.search.time))
	}
	return story.Tell(story.Say("Next"), story.Say("%s", command))
}

// shellWord quotes a word that needs it, in the one way that every common shell reads.
func shellWord(word string) string {
	if strings.ContainsAny(word, " ()[]&;*'") {
		return `"` + word + `"`
	}
	return word
}

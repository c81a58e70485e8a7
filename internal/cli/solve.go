package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dabiao/dabiao/internal/rules/locate"
	"github.com/dabiao/dabiao/internal/show/report"
	"github.com/dabiao/dabiao/internal/show/story"
)

type solveFlags struct {
	game        gameFlags
	search      searchFlags
	problem     problemFlags
	json        bool
	out, report output
}

func (a *app) solveCommand() *cobra.Command {
	var f solveFlags
	cmd := &cobra.Command{
		Use:   "solve RULES [-- BRUTE...]",
		Short: "Find the law, check it, and show the way there",
		Long: `Tabulate a game or a problem, find its law, check it, and show the way there.

The evidence is "proved" where a table or a theorem covers every position within the limits, and "checked" where the
law held on positions that the fit never saw. With no law it is "none", and the exit status is 3.

BRUTE is your own brute force, in any language; the problem file then holds only its readers.`,
		Example: `  dabiao solve mygame.star --sample 1.in
  dabiao solve readers.star --mod 1e9+7 -- ./brute
  dabiao solve bash --set k=5 --report bash.html
  dabiao solve octal:0.77 --json`,
		Args: onlyRules,
		RunE: func(cmd *cobra.Command, args []string) error { return a.solve(cmd.Context(), args[0], &f) },
	}
	cmd.Flags().BoolVar(&f.json, "json", false, "print one JSON object, for scripts")
	cmd.Flags().StringVar(&f.report.path, "report", "", "also write a page to read and play in, to this HTML `file`")
	f.problem.addSamplesTo(cmd)
	f.problem.addBruteTo(cmd)
	f.out.addTo(cmd)
	f.search.addTo(cmd)
	f.game.addTo(cmd)
	return cmd
}

func (a *app) solve(ctx context.Context, name string, f *solveFlags) error {
	opened, err := a.load(ctx, name, &f.game)
	inputs := f.problem.inputs(locate.File(name))
	if err = cmp.Or(err, f.problem.suits(opened), checkOutputs(inputs, f.out, f.report)); err != nil {
		return err
	} else if opened.File != nil {
		return a.solveProblem(ctx, name, opened.File, f)
	}
	g := opened.Game
	result, err := a.searchLaw(ctx, g, f.search)
	if err != nil {
		return err
	}
	if result.Law != nil && result.Law.Value != nil {
		a.warnOfTurns(g.Spec())
	}
	err = a.write(f.out, func(w io.Writer) error {
		if f.json {
			return writeJSON(w, newLawJSON(result))
		}
		style := a.style(w)
		return printText(style.Steps(append(style.Account(result), nextStep(name, f, result.Law != nil))))(w)
	})
	if err == nil && f.report.path != "" {
		err = a.writeWhole(f.report, func(w io.Writer) error { return report.Write(ctx, w, g, result, a.locale) })
	}
	if err == nil && result.Law == nil {
		return exitOpen
	}
	return err
}

// nextStep suggests the command to run next.
func nextStep(name string, f *solveFlags, solved bool) story.Step {
	const moreTime = 6
	rules := shellWord(name)
	for _, setting := range f.game.set {
		rules += " --set " + shellWord(setting)
	}
	for _, sample := range f.problem.samples {
		rules += " --sample " + shellWord(sample)
	}
	if f.problem.modulus > 0 {
		rules += " --mod " + f.problem.modulus.String()
	}
	command := fmt.Sprintf("dabiao emit %s -o main.cpp", rules)
	if !solved {
		command = fmt.Sprintf("dabiao solve %s --time %v", rules, moreTime*time.Duration(f.search.time))
	}
	if len(f.problem.brute) > 0 {
		command += " --"
	}
	for _, word := range f.problem.brute {
		command += " " + shellWord(word)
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

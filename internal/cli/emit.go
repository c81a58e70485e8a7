package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/rules/locate"
	"github.com/dabiao/dabiao/internal/show/render"
	"github.com/dabiao/dabiao/internal/solve"
	"github.com/dabiao/dabiao/internal/verify"
)

type emitFlags struct {
	game    gameFlags
	search  searchFlags
	wording judgeFlags
	lang    *choice
	problem problemFlags
	out     output

	function, onlySearch, unchecked bool
}

const (
	conjectureNote = "this program is a conjecture: nothing refuted it, but it has not passed the checks"
	uncheckedHint  = "--unchecked prints the best formula that nothing refuted"
)

func (a *app) emitCommand() *cobra.Command {
	f := emitFlags{lang: oneOf(string(emit.CPP), string(emit.Python), string(emit.Go))}
	cmd := &cobra.Command{
		Use:   "emit RULES [-- BRUTE...]",
		Short: "Print a solution to submit, in C++, Python or Go",
		Long: `Print one source file that reads judge input and answers it by the law.

A problem file becomes C++ or Python: its law, or its own search if that fits a judge's 2 s and 256 MB.
For a rule file, judge input is the number of cases, then the cases; --function prints the law alone, to call from
your own main. With no law nothing is printed, and the exit status is 3.`,
		Example: `  dabiao emit mygame.star --sample 1.in -o main.cpp
  dabiao emit wythoff --lang python --single --win 1 --lose 0
  dabiao emit kayles --function`,
		Args: onlyRules,
		RunE: func(cmd *cobra.Command, args []string) error {
			byExtension := map[string]emit.Lang{".py": emit.Python, ".go": emit.Go}
			if lang, ok := byExtension[strings.ToLower(filepath.Ext(f.out.path))]; ok && !cmd.Flags().Changed("lang") {
				f.lang.chosen = string(lang)
			}
			return a.emit(cmd.Context(), args[0], &f)
		},
	}
	cmd.Flags().Var(f.lang, "lang", "the language, unless -o names a .py or .go file")
	cmd.Flags().BoolVar(&f.function, "function", false, "leave out the reading and printing")
	cmd.Flags().BoolVar(&f.onlySearch, "search", false, "print the problem file's own search, whatever its cost")
	cmd.Flags().BoolVar(&f.unchecked, "unchecked", false, "with no law, print the best formula that nothing refuted")
	f.problem.addSamplesTo(cmd)
	f.problem.addBruteTo(cmd)
	f.out.addTo(cmd)
	f.wording.addTo(cmd)
	f.search.addTo(cmd)
	f.game.addTo(cmd)
	return cmd
}

func (a *app) emit(ctx context.Context, name string, f *emitFlags) error {
	opened, err := a.load(ctx, name, &f.game)
	if err = cmp.Or(err, f.problem.suits(opened), f.out.check(f.problem.inputs(locate.File(name))...)); err != nil {
		return err
	} else if opened.File != nil {
		return a.emitProblem(ctx, opened.File, f)
	}
	g := opened.Game
	result, err := a.findLaw(ctx, g, f.search)
	if err != nil {
		return err
	}
	if result.Law == nil && result.Conjecture != nil && f.unchecked {
		a.note(conjectureNote)
		result = &solve.Result{Law: result.Conjecture, Grade: verify.Conjecture, Evidence: result.Lacking}
	} else if result.Law == nil {
		a.note(fmt.Sprintf("no law found in %v; dabiao solve shows what was seen, and --time allows longer",
			&f.search.time))
		if result.Conjecture != nil {
			a.note(uncheckedHint)
		}
		return exitOpen
	}
	if f.function && result.Law.Value != nil {
		a.warnOfTurns(g.Spec())
	}
	source, err := render.Solution(f.wording.apply(g.Spec()), result, emit.Lang(f.lang.chosen), f.function)
	if err != nil {
		return err
	}
	return a.writeText(f.out, source)
}

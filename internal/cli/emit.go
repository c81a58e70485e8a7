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
)

type emitFlags struct {
	game     gameFlags
	search   searchFlags
	wording  judgeFlags
	lang     *choice
	function bool
	out      output
}

func (a *app) emitCommand() *cobra.Command {
	f := emitFlags{lang: oneOf(string(emit.CPP), string(emit.Python), string(emit.Go))}
	cmd := &cobra.Command{
		Use:   "emit RULES",
		Short: "Print a solution to submit, in C++, Python or Go",
		Long: `Print one source file that reads judge input and answers it by the game's law.

Judge input is the number of cases, then the cases. For a judge whose input has another form, --function prints the
law alone, to call from your own main. With no law nothing is printed, and the exit status is 3.`,
		Example: `  dabiao emit colouring -o main.cpp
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
	f.out.addTo(cmd)
	f.wording.addTo(cmd)
	f.search.addTo(cmd)
	f.game.addTo(cmd)
	return cmd
}

func (a *app) emit(ctx context.Context, name string, f *emitFlags) error {
	g, err := a.load(ctx, name, &f.game)
	if err = cmp.Or(err, f.out.check(locate.File(name))); err != nil {
		return err
	}
	result, err := a.findLaw(ctx, g, f.search)
	if err != nil {
		return err
	}
	if result.Law == nil {
		a.note(fmt.Sprintf("no law found in %v; dabiao solve shows what was seen, and --time allows longer",
			&f.search.time))
		return exitOpen
	}
	source, err := render.Solution(f.wording.apply(g.Spec()), result, emit.Lang(f.lang.chosen), f.function)
	if err != nil {
		return err
	}
	return a.writeText(f.out, source)
}

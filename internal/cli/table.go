package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/locate"
	"github.com/dabiao/dabiao/internal/show/picture"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/show/terminal"
	"github.com/dabiao/dabiao/internal/table"
)

// The views of a table, each chosen by the flag of its name.
const (
	viewAll     = ""
	viewLosing  = "losing"
	viewBasis   = "basis"
	viewSimple  = "simple"
	viewClasses = "classes"
	viewSummary = "summary"
)

var views = []struct{ name, help string }{
	{viewLosing, "list the losing positions"},
	{viewBasis, "list losing boards number 1, 2, 4, 8, ..., if the losing boards are closed under XOR"},
	{viewSimple, "list the losing boards with exactly two T"},
	{viewClasses, "show the board, with one label on cells that share a simple board"},
	{viewSummary, "count the positions, the losing ones and their Grundy values, on one line"},
}

type tableFlags struct {
	game                     gameFlags
	size, view               string
	format                   *choice
	problem                  problemFlags
	search                   searchFlags
	out, picture, checkpoint output
}

func (a *app) tableCommand() *cobra.Command {
	f := tableFlags{format: oneOf(formatText, formatCSV, formatJSON, formatBFile)}
	cmd := &cobra.Command{
		Use:   "table RULES --size SIZE [-- BRUTE...]",
		Short: "Tabulate every position up to a size",
		Long: `Tabulate every position up to a size, exactly.

For a problem file, SIZE is the most for every length and number of the input. For a game it depends on the shape:
  numbers  100, or 100x20 with one for each: from its min up to that
  piles    4x10: one to four piles, each of at most 10
  row      16: every board of that length
  grid     4x4: every board of that size`,
		Example: `  dabiao table kayles --size 120
  dabiao table wythoff --size 500 --picture wythoff.png
  dabiao table colouring --size 2x3 --losing`,
		Args: onlyRules,
		RunE: func(cmd *cobra.Command, args []string) error {
			for _, view := range views {
				if chosen, _ := cmd.Flags().GetBool(view.name); chosen && f.view != viewAll {
					return fmt.Errorf("choose one of --%s and --%s", f.view, view.name)
				} else if chosen {
					f.view = view.name
				}
			}
			return a.table(cmd.Context(), args[0], &f)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.size, "size", "", "the `SIZE` up to which to tabulate")
	for _, view := range views {
		flags.Bool(view.name, false, view.help)
	}
	flags.Var(f.format, "format", "how to write the result")
	flags.StringVar(&f.picture.path, "picture", "", "draw the table in this `file`, .png or .svg")
	flags.StringVar(&f.checkpoint.path, "checkpoint", "", "save the work in this `file`, and resume from it")
	f.search.addLimitsTo(cmd, "the most to spend on the table of a problem file")
	f.problem.addBruteTo(cmd)
	f.out.addTo(cmd)
	f.game.addTo(cmd)
	return cmd
}

const jobsHelp = "the threads to use, on which no result depends (default: one a core)"

func (a *app) table(ctx context.Context, name string, f *tableFlags) error {
	opened, err := a.load(ctx, name, &f.game)
	inputs := f.problem.inputs(locate.File(name))
	err = cmp.Or(err, f.problem.suits(opened), checkOutputs(inputs, f.out, f.checkpoint, f.picture))
	switch {
	case err != nil:
		return err
	case f.size == "":
		return errors.New("table needs --size; see dabiao table --help")
	case opened.File != nil:
		return a.tableProblem(ctx, opened.File, f)
	}
	return a.tableGame(ctx, opened.Game, f)
}

func (a *app) tableGame(ctx context.Context, g game.Game, f *tableFlags) error {
	spec := g.Spec()
	size, err := table.ParseSize(f.size, spec.Shape)
	if err = cmp.Or(err, f.check(spec.Shape)); err != nil {
		return err
	}
	t, err := a.fill(ctx, g, size, f)
	if err != nil {
		return err
	}
	if f.picture.path != "" {
		if warning, needed := picture.Warning(spec, t); needed && f.view != viewClasses {
			a.note(warning.In(a.locale))
		}
		if err := a.draw(f.picture, picture.Wide.Of(spec, t)); err != nil {
			return err
		}
		if f.view == viewAll && f.format.chosen == formatText && f.out.path == "" {
			return nil // a table that needs a picture would flood the screen
		}
	}
	if f.view == viewAll && t.Summary().Grundy {
		a.warnOfTurns(spec)
	}
	if f.view == viewAll && f.format.chosen == formatBFile && hasGaps(t) {
		a.note(gapsNote)
	}
	print, err := a.viewOf(spec, t, f.view, f.format.chosen)
	if err != nil {
		a.note(err.Error())
		return exitOpen
	}
	return a.write(f.out, print)
}

// check refuses flags that do not suit the game, before any work is done.
func (f *tableFlags) check(shape game.Shape) error {
	ofBoards := f.view == viewBasis || f.view == viewSimple || f.view == viewClasses
	switch {
	case f.search.cmd.Flags().Changed("time"):
		return errors.New("--time is for the table of a problem file; that of a game runs to its end")
	case ofBoards && !shape.IsBoard():
		return fmt.Errorf("--%s is for games on a row() or a grid()", f.view)
	case f.format.chosen == formatBFile && (len(shape.Names) != 1 || f.view == viewSummary):
		return errors.New("--format bfile is for the values or the losing positions of a game of one number")
	case f.picture.path == "":
		return nil
	case !hasExtension(f.picture.path, ".png") && !hasExtension(f.picture.path, ".svg"):
		return fmt.Errorf("--picture %s: the name must end in .png or .svg", f.picture.path)
	}
	return picture.Suits(shape)
}

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

func (a *app) fill(ctx context.Context, g game.Game, size table.Size, f *tableFlags) (*table.Table, error) {
	var done, total atomic.Int64
	stop := terminal.ShowProgress(a.stderr, story.Say("Tabulating").In(a.locale), func() float64 {
		return float64(done.Load()) / float64(max(1, total.Load()))
	})
	defer stop()
	a.mustFinish.Store(f.checkpoint.path != "")
	defer a.mustFinish.Store(false)
	return table.Fill(ctx, g, size, table.Options{
		OutcomesOnly: f.view == viewLosing && f.picture.path == "",
		Jobs:         f.search.jobs.jobs(),
		Checkpoint:   f.checkpoint.path,
		Memory:       int64(f.game.memory),
		Progress: func(doneNow, totalNow int64) {
			done.Store(doneNow)
			total.Store(totalNow)
		},
	})
}

func (a *app) draw(file output, p picture.Picture) error {
	if hasExtension(file.path, ".png") {
		return a.write(file, func(w io.Writer) error {
			leftOut, err := p.WritePNG(w)
			if len(leftOut) > 0 {
				a.note(fmt.Sprintf("the font of a PNG cannot write %q, so that is left out; an SVG picture keeps it", leftOut))
			}
			return err
		})
	}
	return a.write(file, func(w io.Writer) error { return p.WriteSVG(w, a.locale) })
}

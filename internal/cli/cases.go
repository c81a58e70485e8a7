package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/stress"
)

// All the tests are held in memory before any is written. Real problems have a tenth of these.
const mostFiles, mostCasesInFile = 200, 10_000

type casesFlags struct {
	sourceFlags
	dir          string
	files, cases count
	force        bool
}

func (a *app) casesCommand() *cobra.Command {
	f := casesFlags{files: 10, cases: 20}
	cmd := &cobra.Command{
		Use:   "cases RULES --dir FOLDER",
		Short: "Write a problem setter's test files",
		Long: `Write 01.in, 01.out and so on: small positions first, then larger ones, and last the limits themselves.

About half of the cases lose, and many of the others are one step from losing. The same seed gives the same files.
With no law, the cases reach only as far as a search does, and the exit status is 3.`,
		Example: `  dabiao cases wythoff --dir tests
  dabiao cases colouring --dir tests --files 20 --cases 50 --seed 7 --force`,
		Args: onlyRules,
		RunE: func(cmd *cobra.Command, args []string) error { return a.cases(cmd.Context(), args[0], &f) },
	}
	cmd.Flags().StringVar(&f.dir, "dir", "", "the `folder` for the files, which is made if need be")
	cmd.Flags().Var(&f.files, "files", "how many tests to write")
	cmd.Flags().Var(&f.cases, "cases", "the most cases in one test")
	cmd.Flags().BoolVar(&f.force, "force", false, "replace files that are already there")
	f.addTo(cmd)
	return cmd
}

// path returns the name of test i, from 0, without its extension.
func (f *casesFlags) path(i int) string {
	return filepath.Join(f.dir, fmt.Sprintf("%0*d", max(2, len(f.files.String())), i+1))
}

// check refuses, before any work is done, tests that could not all be written.
func (f *casesFlags) check() error {
	switch info, err := os.Stat(f.dir); {
	case f.dir == "":
		return errors.New("cases needs a folder to write to, as in --dir tests")
	case err == nil && !info.IsDir():
		return fmt.Errorf("--dir %s: that is a file, not a folder", f.dir)
	case f.files > mostFiles || f.cases > mostCasesInFile:
		return fmt.Errorf("the limits are %d files, and %d cases in each", mostFiles, mostCasesInFile)
	}
	for i := range int(f.files) {
		for _, path := range []string{f.path(i) + ".in", f.path(i) + ".out"} {
			if _, err := os.Lstat(path); err == nil && !f.force {
				return fmt.Errorf("%s is already there, so nothing was written; --force replaces it", path)
			}
		}
	}
	return nil
}

func (a *app) cases(ctx context.Context, name string, f *casesFlags) error {
	opened, err := a.load(ctx, name, &f.game)
	if err = cmp.Or(err, f.check()); err != nil {
		return err
	}
	g := opened.Game
	if g == nil {
		return errors.New("this command does not take a problem file")
	}
	source, found, err := a.caseSource(ctx, g, &f.sourceFlags)
	if err != nil {
		return err
	}
	spec := f.wording.apply(g.Spec())
	if spec.Judge.Single {
		f.cases = 1
	}
	files, err := source.Files(ctx, int(f.files), int(f.cases), f.search.seed)
	if err != nil {
		return err
	}
	if err := a.writeTests(files, spec, f); err != nil {
		return err
	}
	if _, err := os.Lstat(f.path(len(files)) + ".in"); err == nil {
		a.note(f.path(len(files)) + ".in, and any later test, is from an earlier run and was left as it is")
	}
	if err := a.writeSteps(output{}, stress.FileSteps(files, f.path, found.Grade)); err != nil || found.Law != nil {
		return err
	}
	return exitOpen
}

func (a *app) writeTests(files []stress.File, spec *game.Spec, f *casesFlags) error {
	a.mustFinish.Store(true) // an input must not be left beside an older test's answers
	// The law may have taken a while, so look again for files in the way.
	if err := cmp.Or(f.check(), os.MkdirAll(f.dir, 0o777)); err != nil {
		return err
	}
	for i, file := range files {
		err := a.write(output{f.path(i) + ".in"}, func(w io.Writer) error { return file.WriteInput(w, spec) })
		if err != nil {
			return err
		}
		err = a.write(output{f.path(i) + ".out"}, func(w io.Writer) error {
			out := bufio.NewWriter(w)
			return cmp.Or(file.WriteAnswers(out, spec.Judge), out.Flush())
		})
		if err != nil {
			return err
		}
	}
	return nil
}

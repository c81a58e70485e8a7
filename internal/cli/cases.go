package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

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
		Long: `Write 01.in, 01.out and so on: small cases first, then larger ones, and last the limits themselves.

The answers take turns, and many cases are one step from another answer.
The same seed gives the same files on one kind of processor.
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
	source, err := a.caseSource(ctx, opened, &f.sourceFlags)
	if err != nil {
		return err
	}
	files, err := source.Files(ctx, int(f.files), int(f.cases), f.search.seed)
	if err != nil {
		return err
	}
	if err := a.writeTests(files, f); err != nil {
		return err
	}
	if _, err := os.Lstat(f.path(len(files)) + ".in"); err == nil {
		a.note(f.path(len(files)) + ".in, and any later test, is from an earlier run and was left as it is")
	}
	return cmp.Or(a.writeSteps(output{}, source.FileSteps(files, f.path, source.grade)), source.status())
}

func (a *app) writeTests(files []stress.File, f *casesFlags) error {
	a.mustFinish.Store(true) // an input must not be left beside an older test's answers
	// The law may have taken a while, so look again for files in the way.
	if err := cmp.Or(f.check(), os.MkdirAll(f.dir, 0o777)); err != nil {
		return err
	}
	for i, file := range files {
		if err := a.writeText(output{f.path(i) + ".in"}, file.Input()); err != nil {
			return err
		}
		if err := a.writeText(output{f.path(i) + ".out"}, file.Output()); err != nil {
			return err
		}
	}
	return nil
}

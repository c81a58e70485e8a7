package cli

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/dabiao/dabiao/internal/rules/locate"
	"github.com/dabiao/dabiao/internal/show/story"
)

// templates has a problem file, and a rule file for each shape, and a folder of the same in Chinese.
//
//go:embed templates
var templates embed.FS

func (a *app) newCommand() *cobra.Command {
	shape := oneOf("problem", "numbers", "piles", "row", "grid")
	cmd := &cobra.Command{
		Use:   "new NAME",
		Short: "Write a commented problem file, NAME.star, to start from",
		Long: `Write NAME.star: a small problem file that runs, with comments on how to make it yours.

With --shape it is a rule file, for a game whose position is:
  numbers  a few integers, always as many
  piles    a list of integers
  row      a row of coins or cells, each in one of two states
  grid     a rectangle of them`,
		Example: `  dabiao new stones
  dabiao new coins --shape row`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return errors.New("new needs one name, as in: dabiao new stones")
			}
			return nil
		},
		RunE: func(_ *cobra.Command, args []string) error { return a.newFile(args[0], shape.chosen) },
	}
	cmd.Flags().Var(shape, "shape", "a problem file, or the form of a position in a rule file")
	return cmd
}

func (a *app) newFile(path, shape string) error {
	if !hasExtension(path, locate.Extension) {
		path += locate.Extension
	}
	folder := "templates/"
	if a.locale != story.English {
		folder += a.locale.String() + "/"
	}
	template, err := templates.ReadFile(folder + shape + locate.Extension)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s is there already, and was left as it is; choose another name", path)
	} else if err != nil {
		return err
	}
	_, err = file.Write(template)
	if err = cmp.Or(err, file.Close()); err != nil {
		return err
	}
	a.note(fmt.Sprintf("wrote %s; edit it, then run: dabiao solve %[1]s", path))
	return nil
}

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dabiao/dabiao/internal/show/story"
)

// An output is the -o flag: the file that takes a command's result in place of standard output.
type output struct{ path string }

func (o *output) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&o.path, "output", "o", "", "write the result to this `file`, in UTF-8")
}

// check refuses, before any work is done, an output that could not be written or would replace one of the inputs.
func (o *output) check(inputs ...string) error {
	if o.path == "" {
		return nil
	}
	if folder, err := os.Stat(filepath.Dir(o.path)); err != nil || !folder.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s", o.path, filepath.Dir(o.path))
	}
	target, err := os.Stat(o.path)
	if err != nil {
		return nil // a new file
	}
	if target.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder", o.path)
	}
	for _, input := range inputs {
		if source, err := os.Stat(input); err == nil && os.SameFile(source, target) {
			return fmt.Errorf("cannot write %s: this command needs it", o.path)
		}
	}
	return nil
}

// checkOutputs is check for a command that writes several files.
func checkOutputs(inputs []string, outputs ...output) error {
	taken := map[string]bool{}
	for _, o := range outputs {
		if err := o.check(inputs...); err != nil {
			return err
		}
		if path, err := filepath.Abs(o.path); o.path != "" && err == nil {
			if taken[path] {
				return fmt.Errorf("cannot write two results to %s", o.path)
			}
			taken[path] = true
		}
	}
	return nil
}

// A printer writes a result.
type printer func(w io.Writer) error

func printText(text string) printer {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}

// write hands print the place for the result. Call it only once there is a result: it replaces the file.
func (a *app) write(o output, print printer) error {
	if o.path == "" {
		return print(a.stdout)
	}
	file, err := os.Create(o.path)
	if err == nil {
		err = cmp.Or(print(file), file.Close())
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", o.path, failure.Err)
	}
	return err
}

// writeText is write for a result that is ready as text.
func (a *app) writeText(o output, text string) error { return a.write(o, printText(text)) }

// writeWhole is write for a printer that may fail, and must then leave the file as it was.
func (a *app) writeWhole(o output, print printer) error {
	var text strings.Builder
	if err := print(&text); err != nil {
		return err
	}
	return a.writeText(o, text.String())
}

// writeSteps is write for a result that is a story.
func (a *app) writeSteps(o output, steps []story.Step) error {
	return a.write(o, func(w io.Writer) error { return printText(a.style(w).Steps(steps))(w) })
}

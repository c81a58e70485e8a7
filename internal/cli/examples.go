package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dabiao/dabiao/examples"
	"github.com/dabiao/dabiao/internal/show/story"
)

func (a *app) examplesCommand() *cobra.Command {
	var out output
	cmd := &cobra.Command{
		Use:   "examples [NAME]",
		Short: "List the bundled problems and games, or print the file of one",
		Example: `  dabiao examples
  dabiao examples wythoff -o mygame.star`,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: exampleNames(),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := out.check(); err != nil {
				return err
			}
			if len(args) == 0 {
				return a.writeText(out, listExamples(a.locale))
			}
			source, ok := examples.Source(args[0])
			if !ok {
				return fmt.Errorf("there is no example %s; dabiao examples lists them", args[0])
			}
			return a.writeText(out, string(source))
		},
	}
	out.addTo(cmd)
	return cmd
}

func exampleNames() []string { return slices.Concat(examples.Problems(), examples.Names()) }

// listExamples gives each name with its file's first line, which is the docstring.
func listExamples(locale story.Locale) string {
	margin := 0
	for _, name := range exampleNames() {
		margin = max(margin, len(name))
	}
	var list strings.Builder
	for _, name := range exampleNames() {
		source, _ := examples.Source(name)
		doc, _, _ := strings.Cut(string(source), "\n")
		fmt.Fprintf(&list, "%-*s  %s\n", margin, name, story.Descriptions.Translate(strings.Trim(doc, `"`), locale))
	}
	return list.String()
}

package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/show/terminal"
)

// localeOf reads --locale ahead of the other flags, since their errors and the help need it.
func localeOf(args []string) story.Locale {
	name := terminal.Language()
	if end := slices.Index(args, "--"); end >= 0 {
		args = args[:end]
	}
	for i, arg := range args {
		if value, ok := strings.CutPrefix(arg, "--locale="); ok && value != "" {
			name = value
		} else if arg == "--locale" && i+1 < len(args) {
			name = args[i+1]
		}
	}
	locale, _ := story.ParseLocale(name)
	return locale
}

func checkLocale(flag string) error {
	if _, known := story.ParseLocale(flag); !known && flag != "" {
		return fmt.Errorf("--locale %s: write en or zh", flag)
	}
	return nil
}

// translate returns a message in the user's language, line by line.
func (a *app) translate(message string) string {
	lines := strings.Split(message, "\n")
	for i, line := range lines {
		lines[i] = story.Messages.Translate(line, a.locale)
	}
	return strings.Join(lines, "\n")
}

var (
	// wrappedLine matches a break within a paragraph of help.
	wrappedLine = regexp.MustCompile(`(\S)\n(\S)`)
	// helpLine splits an indented line of help into a command or a flag, and the words about it.
	helpLine = regexp.MustCompile(`^( +\S.*?  +)?(\S.*)$`)
)

// translateHelp makes the help of every command come in the user's language.
func (a *app) translateHelp(root *cobra.Command) {
	if a.locale == story.English {
		return
	}
	inEnglish := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		var help, translated strings.Builder
		cmd.SetOut(&help)
		inEnglish(cmd, args)
		for line := range strings.SplitSeq(wrappedLine.ReplaceAllString(strings.TrimSpace(help.String()), "$1 $2"), "\n") {
			if parts := helpLine.FindStringSubmatch(line); parts == nil {
				translated.WriteString(line + "\n")
			} else if parts[1] == "" {
				translated.WriteString(a.style(a.stdout).Paragraph(a.translate(line)))
			} else {
				translated.WriteString(parts[1] + a.translate(parts[2]) + "\n")
			}
		}
		_ = a.writeText(output{}, translated.String()) // cobra has no way to report that help was not written
	})
}

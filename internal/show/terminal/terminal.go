// Package terminal asks the operating system about the person at the keyboard: whether output reaches a screen,
// how wide it is, whether it takes colour, and which language they read. It also draws progress there (progress.go).
package terminal

import (
	"os"

	"golang.org/x/term"
)

// Is reports whether stream, a reader or a writer, is a terminal.
func Is(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Width returns the columns of the terminal behind stream, or 0 where there is none.
func Width(stream any) int {
	file, ok := stream.(*os.File)
	if !ok {
		return 0
	}
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil {
		return 0
	}
	return width
}

// Colours reports whether stream is a terminal that shows colour, to a user who has not set NO_COLOR.
func Colours(stream any) bool {
	return Is(stream) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableEscapes(stream.(*os.File))
}

// Language returns the name of the user's language, such as "zh_CN.UTF-8" or "en-US", or "" where none is set.
func Language() string {
	for _, variable := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		if name := os.Getenv(variable); name != "" {
			return name
		}
	}
	return systemLanguage()
}

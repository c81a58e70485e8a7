//go:build !windows

package terminal

import "os"

func enableEscapes(*os.File) bool { return true }

// systemLanguage has nothing to add: here the environment names the language.
func systemLanguage() string { return "" }

// Package examples holds the problem files and rule files that come with dabiao.
// Any command takes one of their names in place of a file.
package examples

import (
	"embed"
	"slices"
	"strings"
)

const extension = ".star"

//go:embed *.star problems/*.star
var files embed.FS

// Names returns the names of the rule files, in alphabetical order.
func Names() []string { return namesIn(".") }

// Problems returns the names of the problem files, in alphabetical order.
func Problems() []string { return namesIn("problems") }

func namesIn(folder string) (names []string) {
	entries, _ := files.ReadDir(folder) // an embedded folder cannot fail to be read
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), extension); ok {
			names = append(names, name)
		}
	}
	return names
}

// Source returns the file of the example with that name.
func Source(name string) ([]byte, bool) {
	if slices.Contains(Problems(), name) {
		name = "problems/" + name
	} else if !slices.Contains(Names(), name) {
		return nil, false
	}
	source, err := files.ReadFile(name + extension)
	return source, err == nil
}

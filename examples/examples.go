// Package examples holds the rule files that come with dabiao. Any command takes one of their names in place of a file.
package examples

import (
	"embed"
	"strings"
)

const extension = ".star"

//go:embed *.star
var files embed.FS

// Names returns the names of the examples, in alphabetical order.
func Names() []string {
	entries, _ := files.ReadDir(".") // an embedded folder cannot fail to be read
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), extension)
	}
	return names
}

// Source returns the rule file of the example with that name.
func Source(name string) ([]byte, bool) {
	source, err := files.ReadFile(name + extension)
	return source, err == nil
}

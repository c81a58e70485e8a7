// Package emittest builds and runs emitted programs in tests.
package emittest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/emit"
)

// cppFlags make an overflow or an index out of range stop the program, with no library beyond the usual.
var cppFlags = []string{
	"-std=c++14", "-fsanitize=undefined", "-fsanitize-undefined-trap-on-error", "-D_GLIBCXX_ASSERTIONS",
}

// Run builds a program and returns what it prints for some input. Where the language is not installed it skips
// the test, or under CI=true fails it.
func Run(t testing.TB, lang emit.Lang, source, input string) string {
	t.Helper()
	tool := map[emit.Lang]string{emit.CPP: "g++", emit.Python: "python3", emit.Go: "go"}[lang]
	if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skipf("%s is not installed", tool)
	}
	folder := t.TempDir()
	file, program := filepath.Join(folder, "main."+string(lang)), filepath.Join(folder, "main.exe")
	if err := os.WriteFile(file, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	switch lang {
	case emit.Python:
		return command(t, input, tool, file)
	case emit.Go:
		return command(t, input, tool, "run", file)
	}
	command(t, "", tool, append([]string{file, "-o", program}, cppFlags...)...)
	return command(t, input, program)
}

func command(t testing.TB, input, name string, args ...string) string {
	t.Helper()
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &complaints
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.3000s", name, err, &complaints)
	}
	return strings.ReplaceAll(string(output), "\r\n", "\n")
}

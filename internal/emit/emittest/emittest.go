// Package emittest builds and runs emitted programs in tests.
package emittest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/slow"
)

// A Judge is one way to run programs of a language.
type Judge struct {
	Name     string
	Lang     emit.Lang
	command  []string // compiles a source file, or for Python runs it
	optional bool     // CI too may lack it
}

// cpp makes an overflow or an index out of range stop the program, with no library beyond the usual.
var cpp = []string{
	"g++", "-std=c++14", "-fsanitize=undefined", "-fsanitize-undefined-trap-on-error", "-D_GLIBCXX_ASSERTIONS",
}

var (
	usual = []Judge{
		{Name: "cpp", Lang: emit.CPP, command: cpp},
		{Name: "python", Lang: emit.Python, command: []string{"python3"}},
		{Name: "go", Lang: emit.Go, command: []string{"go", "build"}},
	}
	old = []Judge{
		{Name: "cpp-m32", Lang: emit.CPP, command: append(slices.Clip(cpp), "-m32")},
		{Name: "pypy", Lang: emit.Python, command: []string{"pypy3"}},
		{Name: "python3.6", Lang: emit.Python, command: []string{"python3.6"}, optional: true},
	}
)

// Judges returns the usual judge of each language, and under the build tag slow the older ones that are still about.
func Judges() []Judge {
	if slow.Enabled {
		return slices.Concat(usual, old)
	}
	return usual
}

// Usual returns the usual judge of a language.
func Usual(lang emit.Lang) Judge {
	return usual[slices.IndexFunc(usual, func(j Judge) bool { return j.Lang == lang })]
}

var installed sync.Map // the names of the judges that have been found

// need skips the test where the judge is not installed, or under CI=true fails it.
func (j Judge) need(t testing.TB) {
	t.Helper()
	if _, known := installed.Load(j.Name); known {
		return
	}
	probe := []string{j.command[0], "--version"}
	if j.Lang == emit.Go {
		probe[1] = "version"
	} else if slices.Contains(j.command, "-m32") {
		probe = append(slices.Clip(j.command), "-E", "-x", "c++", "-include", "cstdint", "-")
	}
	if _, err := (Program{t, probe}).Run(""); err != nil && os.Getenv("CI") == "true" && !j.optional {
		t.Fatal(err)
	} else if err != nil {
		t.Skipf("%s is not installed", j.Name)
	}
	installed.Store(j.Name, true)
}

// A Program is ready to run.
type Program struct {
	t       testing.TB
	command []string
}

// Build makes a program of source, or ends the test.
func Build(t testing.TB, j Judge, source string) Program {
	t.Helper()
	j.need(t)
	folder := t.TempDir()
	file, program := filepath.Join(folder, "main."+string(j.Lang)), filepath.Join(folder, "main.exe")
	if err := os.WriteFile(file, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	if j.Lang == emit.Python {
		return Program{t, append(slices.Clip(j.command), file)}
	}
	if _, err := (Program{t, append(slices.Clip(j.command), "-o", program, file)}).Run(""); err != nil {
		t.Fatal(err)
	}
	return Program{t, []string{program}}
}

// Run returns what the program prints for some input. It fails where the program does.
func (p Program) Run(input string) (string, error) {
	var complaints strings.Builder
	cmd := exec.CommandContext(p.t.Context(), p.command[0], p.command[1:]...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &complaints
	output, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%.3000s", p.command[0], err, &complaints)
	}
	return strings.ReplaceAll(string(output), "\r\n", "\n"), err
}

// RunOn builds a program and returns what it prints for some input, or ends the test.
func RunOn(t testing.TB, j Judge, source, input string) string {
	t.Helper()
	output, err := Build(t, j, source).Run(input)
	if err != nil {
		t.Fatal(err)
	}
	return output
}

// Run is RunOn the usual judge.
func Run(t testing.TB, lang emit.Lang, source, input string) string {
	t.Helper()
	return RunOn(t, Usual(lang), source, input)
}

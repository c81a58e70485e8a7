package cli

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/slow"
)

var update = flag.Bool("update", false, "where the manual shows another output than a command gives, rewrite it")

var (
	// fenced matches a block of the manual, with what follows its opening fence.
	fenced = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$")

	// command matches a command in a console block, and the lines of output below it.
	command = regexp.MustCompile(`(?m)^\$ (.*)\n((?:(?:[^$\n].*)?\n)*)`)

	// How much work was done depends on the machine. So of a step that reports it, only the label and the grade
	// are compared, and in other prose a large count stands for any.
	effort = regexp.MustCompile(`(?m)^(Tabulated|打表|Passed|Answers|Cost|开销|Evidence +[a-z]+|依据 +\p{Han}+).*(\n +.*)*`)
	tally  = regexp.MustCompile(`(\pL) \d{3,} (\pL)`)
)

// elision stands in the manual for output that is left out.
const elision = "[...]"

// TestManual runs the commands in each page's console blocks, in order and in a folder of the page's own.
// A block whose fence ends in file=NAME is written there first.
func TestManual(t *testing.T) {
	for _, tool := range []string{"sh", "g++", "python3"} {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") == "true" {
			t.Fatal(err)
		} else if err != nil || testing.Short() {
			t.Skipf("needs %s, and no -short", tool)
		}
	}
	readmes, _ := filepath.Glob("../../README*.md")
	pages, _ := filepath.Glob("../../docs/*.md")
	if !slow.Enabled { // these run the same commands as their originals
		pages = slices.DeleteFunc(pages, func(page string) bool { return strings.HasSuffix(page, ".zh-CN.md") })
	}
	for _, page := range append(readmes, pages...) {
		t.Run(filepath.Base(page), func(t *testing.T) { runPage(t, page) })
	}
}

func runPage(t *testing.T, path string) {
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	rewritten := fenced.ReplaceAllStringFunc(string(page), func(block string) string {
		parts := fenced.FindStringSubmatch(block)
		if _, name, ok := strings.Cut(parts[1], " file="); ok {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(parts[2]), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if parts[1] != "console" {
			return block
		}
		return command.ReplaceAllStringFunc(block, func(shown string) string { return runShown(t, folder, shown) })
	})
	if *update && rewritten != string(page) {
		if err := os.WriteFile(path, []byte(rewritten), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// runShown runs a command of the manual, and returns it with the output that should stand below it.
func runShown(t *testing.T, folder, shown string) string {
	parts := command.FindStringSubmatch(shown)
	// On a loaded machine the default time may not be enough, so each search for a law gets longer.
	const patient = `dabiao() { case $1 in solve|ask|emit|check|cases) c=$1; shift; set -- $c --time 3m "$@";; esac
		command dabiao "$@"; }; `
	cmd := exec.CommandContext(t.Context(), "sh", "-c", patient+parts[1])
	cmd.Dir = folder
	cmd.Env = append(os.Environ(), "LC_ALL=C", "XDG_CACHE_HOME="+folder, "HOME="+folder, "LocalAppData="+folder)
	got, err := cmd.CombinedOutput()
	showsFailure := parts[2] != "" && cmd.ProcessState.ExitCode() == int(exitFailedCase)
	if err != nil && !showsFailure {
		t.Errorf("%s: %v", parts[1], err)
	}
	if sameOutput(string(got), parts[2]) {
		return shown
	}
	if !*update {
		t.Errorf("%s\nprints\n%s\nbut the manual shows\n%s\n(-update rewrites it)", parts[1], got, parts[2])
	}
	return fmt.Sprintf("$ %s\n%s", parts[1], got)
}

func sameOutput(got, shown string) bool {
	normal := func(text string) string {
		text = tally.ReplaceAllString(effort.ReplaceAllString(text, "$1"), "$1 many $2")
		return strings.Join(strings.Fields(text), " ")
	}
	var pieces []string
	for piece := range strings.SplitSeq(normal(shown), elision) {
		pieces = append(pieces, regexp.QuoteMeta(strings.TrimSpace(piece)))
	}
	return regexp.MustCompile("^" + strings.Join(pieces, ".*") + "$").MatchString(normal(got))
}

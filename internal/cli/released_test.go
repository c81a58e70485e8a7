package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// These tests pin what scripts and saved work of the first release rely on. They may gain rows, and never lose one.

func TestReleasedFlagsAreStillTaken(t *testing.T) {
	const (
		output  = " -o a.txt --output a.txt --locale zh"
		rules   = " --set k=4 --interpret --steps 2e8 --memory 1.25GB --memory 512mb --memory 2GiB"
		search  = " --time 1m30s --jobs 2 --seed 7" + rules
		wording = " --win Alice --lose Bob --draw Tie --single"
	)
	for _, line := range []string{
		"solve --json --report a.html" + search + output,
		"table --size 4x4 --losing --basis --simple --classes --summary --picture a.png --checkpoint saved --jobs 2" +
			" --format text --format csv --format json --format bfile" + rules + output,
		"ask --grundy --move" + wording + search + output,
		"emit --lang cpp --lang python --lang go --function" + wording + search + output,
		"guess --at 1e18 --at 3,5 --lists-losing --read-as column-2 --start 1 --swap --mod 1000000007 --json" +
			" --emit cpp --emit python --emit go --time 5s" + output,
		"check --timeout 2s --save a.in" + wording + search + output,
		"cases --dir tests --files 3 --cases 5 --force" + wording + search,
		"new --shape numbers --shape piles --shape row --shape grid",
		"examples" + output,
	} {
		cmd, flags, err := new(app).rootCommand().Find(strings.Fields(line))
		if err == nil {
			err = cmd.ParseFlags(flags)
		}
		if err != nil {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestReleasedJSONFieldsKeepTheirTypes(t *testing.T) {
	const (
		ofLaw    = ".law:string .evidence:string .grounds[]:string .period:float64 .preperiod:float64"
		periodic = "0 1 2 0 1 2 0 1 2 0 1 2 0 1 2"
	)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for _, c := range []struct{ line, input, want string }{
		{"solve subtract:1,3,4 --json --time 3m", "", ofLaw},
		{"guess --json --at 20 --time 3m", periodic, ofLaw + " .layout:string .reading[]:string .fitted:float64" +
			" .held_back:float64 .next[].index[]:float64 .next[].predicted:string .answers[]:string"},
		{"table nim --size 1x1 --format json", "", "[].position[]:float64 [].outcome:string [].grundy:float64"},
		{"table ruler --size 1 --format json", "", "[].position:string [].outcome:string [].grundy:float64"},
	} {
		var object any
		if err := json.Unmarshal([]byte(outputOf(t, c.input, strings.Fields(c.line)...)), &object); err != nil {
			t.Fatalf("%s: %v", c.line, err)
		}
		got := jsonLeaves("", object)
		for want := range strings.FieldsSeq(c.want) {
			if !slices.Contains(got, want) {
				t.Errorf("%s has no %s among %v", c.line, want, got)
			}
		}
	}
}

// jsonLeaves returns the path and the type of each plain value within v.
func jsonLeaves(path string, v any) (leaves []string) {
	switch v := v.(type) {
	case map[string]any:
		for name, field := range v {
			leaves = append(leaves, jsonLeaves(path+"."+name, field)...)
		}
	case []any:
		for _, item := range v {
			leaves = append(leaves, jsonLeaves(path+"[]", item)...)
		}
	default:
		leaves = []string{fmt.Sprintf("%s:%T", path, v)}
	}
	return leaves
}

// Each row of checkpoints.tsv names a checkpoint, the arguments of the table that wrote it, and a larger size.
// A checkpoint holds a digest of its rules, so this also pins the text of the bundled games.
func TestReleasedCheckpointsResume(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(filepath.Join("testdata", "released"))); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	rows, err := os.ReadFile("checkpoints.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for row := range strings.Lines(string(rows)) {
		cells := strings.Split(strings.TrimSpace(row), "\t")
		for _, line := range []string{cells[1], cells[1] + " --size " + cells[2]} {
			args := strings.Fields("table --format csv " + line)
			resumed := outputOf(t, "", append(args, "--checkpoint", cells[0]+".checkpoint")...)
			if fresh := outputOf(t, "", args...); resumed != fresh {
				t.Errorf("%s: resuming gives\n%s\nwant\n%s", line, resumed, fresh)
			}
		}
	}
}

// outputOf runs a command that must succeed.
func outputOf(t *testing.T, input string, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := Main(args, strings.NewReader(input), &stdout, &stderr); status != 0 {
		t.Fatalf("%v: status %d: %s", args, status, &stderr)
	}
	return stdout.String()
}

package lawcache

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/solve"
	"github.com/dabiao/dabiao/internal/verify"
)

var (
	found = &solve.Result{Law: &law.Law{Value: law.Int(12345)}, Grade: verify.Checked}
	none  = &solve.Result{Grade: verify.None}

	short, long = Effort{Time: time.Second}, Effort{Time: time.Minute}
)

func useFolder(t *testing.T, folder string) {
	for _, variable := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(variable, folder)
	}
}

func TestWhatIsReused(t *testing.T) {
	useFolder(t, t.TempDir())
	expect := func(when, digest string, effort Effort, want verify.Grade) {
		t.Helper()
		var got verify.Grade
		if result, ok := For(digest).Get(effort); ok {
			got = result.Grade
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", when, got, want)
		}
	}
	expect("at first", "rules", short, "")

	For("rules").Put(short, none)
	expect("after a failure", "rules", short, verify.None)
	expect("with more time", "rules", long, "")
	expect("with another seed", "rules", Effort{Time: short.Time, Settings: "seed=2"}, "")

	For("rules").Put(short, found)
	For("rules").Put(long, none)
	expect("after a law, then a failure", "rules", long, verify.Checked)
	expect("for other rules", "other", short, "")

	For("").Put(short, found)
	expect("for rules with no digest", "", short, "")
}

func TestDamageIsAMiss(t *testing.T) {
	useFolder(t, t.TempDir())
	entry := For("rules")
	entry.Put(short, found)
	whole, err := os.ReadFile(entry.path)
	if err != nil {
		t.Fatal(err)
	}
	otherLaw := bytes.Replace(whole, []byte(":12345"), []byte(":12346"), 1)
	for _, damaged := range [][]byte{nil, whole[:len(whole)/2], otherLaw} {
		if err := os.WriteFile(entry.path, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, ok := entry.Get(short); ok {
			t.Errorf("took %q", damaged)
		}
	}
}

func TestUnwritableFolderIsAMiss(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	useFolder(t, file)
	For("rules").Put(short, found)
	if _, ok := For("rules").Get(short); ok {
		t.Error("found an entry inside a file")
	}
}

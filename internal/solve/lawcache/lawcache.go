// Package lawcache remembers the results of searches for a law, in files that may be deleted at any time.
//
// The cache only ever saves time. A file that is missing, damaged or cannot be written is as good as no file.
package lawcache

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/natefinch/atomic"

	"github.com/dabiao/dabiao/internal/solve"
)

// An Entry is the place of one game or problem in the cache. The zero Entry remembers nothing.
type Entry[Result any] struct {
	path   string
	hasLaw func(*Result) bool
}

// An Effort is how hard a search tried.
type Effort struct {
	Time     time.Duration
	Settings string // whatever else could decide whether it found a law
}

type record[Result any] struct {
	Effort Effort
	Result *Result
}

// For returns the entry of a game.
func For(digest string) Entry[solve.Result] {
	return Of(digest, func(result *solve.Result) bool { return result.Law != nil })
}

// Of returns the entry of the rules with that digest, for this very executable: two builds may well have one
// version number, and find different laws.
func Of[Result any](digest string, hasLaw func(*Result) bool) Entry[Result] {
	folder, noFolder := os.UserCacheDir()
	executable, _ := os.Executable()
	build, noBuild := os.Stat(cmp.Or(executable, os.Args[0])) // a browser knows only the latter
	if digest == "" || noFolder != nil || noBuild != nil {
		return Entry[Result]{}
	}
	key := sha256.Sum256(fmt.Appendln(nil, digest, executable, build.Size(), build.ModTime().UnixNano()))
	return Entry[Result]{filepath.Join(folder, "dabiao", fmt.Sprintf("%x.law", key[:16])), hasLaw}
}

// Get returns a law found earlier, or the account of a search that tried as hard as this one would, and found none.
func (e Entry[Result]) Get(effort Effort) (*Result, bool) {
	earlier, ok := e.read()
	if !ok {
		return nil, false
	}
	asHard := earlier.Effort.Time >= effort.Time && earlier.Effort.Settings == effort.Settings
	return earlier.Result, e.hasLaw(earlier.Result) || asHard
}

// Put remembers a result, unless it has no law and the entry says as much already, or more.
func (e Entry[Result]) Put(effort Effort, result *Result) {
	if _, known := e.Get(effort); e.path == "" || known && !e.hasLaw(result) {
		return
	}
	body, err := json.Marshal(record[Result]{effort, result})
	if err != nil || os.MkdirAll(filepath.Dir(e.path), 0o700) != nil {
		return
	}
	// Another process may be reading or writing the same entry, so it appears whole or not at all.
	// If it does not, the search is only made again.
	_ = atomic.WriteFile(e.path, bytes.NewReader(fmt.Appendf(nil, "%s\n%s", checksum(body), body)))
}

func (e Entry[Result]) read() (r record[Result], ok bool) {
	file, err := os.ReadFile(e.path)
	sum, body, _ := bytes.Cut(file, []byte("\n"))
	ok = err == nil && string(sum) == checksum(body) && json.Unmarshal(body, &r) == nil && r.Result != nil
	return r, ok
}

// checksum guards against the damage that matters most: a changed digit, which leaves a well-formed, false law.
func checksum(body []byte) string { return fmt.Sprintf("%x", sha256.Sum256(body)) }

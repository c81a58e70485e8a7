package script

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"maps"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/table"
)

// A memory is what a function has worked out, for given values of all that it reads beside its parameters.
type memory struct {
	key     [sha256.Size]byte
	entries int64

	results           map[string]starlark.Value // of a cached function
	rules             *movesGame
	outcomes, numbers *table.Search // of moves
}

// memories are those that a file keeps between cases, the most recently used last.
type memories struct {
	kept  []*memory
	reads map[syntax.Position][]string // the top-level names in each function
}

const (
	// mostMemories allows for a parameter or two that take turns among a few values each.
	mostMemories = 64
	// entryBytes is the share of the memory limit that allows one entry to be kept for later cases.
	entryBytes = 512
)

// recall returns the memory of fn, and seals what fn reads for the rest of the case.
func (r *run) recall(fn starlark.Value, also ...string) *memory {
	globals := r.globals()
	digest := fingerprint{run: r, globals: globals, hash: sha256.New(), seen: map[starlark.Value]bool{}}
	digest.value(fn)
	digest.names(also)
	key := [sha256.Size]byte(digest.hash.Sum(nil))

	kept := r.memories.kept
	found := &memory{key: key}
	if at := slices.IndexFunc(kept, func(m *memory) bool { return m.key == key }); at >= 0 {
		found = kept[at]
		kept = slices.Delete(kept, at, at+1)
	}
	var entries int64
	for i, m := range slices.Backward(kept) {
		if entries += m.entries; entries > r.options.Memory/entryBytes || len(kept)-i == mostMemories {
			kept = slices.Delete(kept, 0, i+1)
			break
		}
	}
	r.memories.kept = append(kept, found)
	return found
}

// globals returns the values of the top level as they stand.
func (r *run) globals() starlark.StringDict {
	thread := r.meter.Thread
	return thread.DebugFrame(thread.CallStackDepth() - 1).Callable().(*starlark.Function).Globals()
}

// A fingerprint digests all that a function's results can depend on, and freezes it.
type fingerprint struct {
	*run
	globals starlark.StringDict
	hash    hash.Hash
	seen    map[starlark.Value]bool // functions and containers, which may hold themselves
}

func (f fingerprint) names(names []string) {
	for _, name := range names {
		f.sealed[name] = true
		if v := f.globals[name]; v != nil {
			v.Freeze()
			f.value(v)
		}
		f.hash.Write([]byte{';'})
	}
}

func (f fingerprint) value(v starlark.Value) {
	switch v.(type) {
	case *starlark.Function, *starlark.List, *starlark.Dict:
		if f.seen[v] {
			return
		}
		f.seen[v] = true
		defer delete(f.seen, v)
	}
	f.meter.Thread.Steps++
	switch v := v.(type) {
	case *cached:
		f.value(v.Callable)
	case *starlark.Function:
		f.function(v)
	case *starlark.Dict:
		for _, entry := range v.Items() {
			f.value(entry)
		}
	case starlark.Tuple, *starlark.List, *starlark.Set:
		f.hash.Write([]byte(v.Type()))
		for item := range starlark.Elements(v.(starlark.Iterable)) {
			f.value(item)
		}
	case *starlark.Builtin:
		f.value(starlark.String(v.Name()))
		f.value(v.Receiver())
	case nil:
	default:
		f.hash.Write([]byte(v.String()))
	}
	f.hash.Write([]byte{')'})
}

func (f fingerprint) function(fn *starlark.Function) {
	at := fn.Position()
	fmt.Fprint(f.hash, at.Line, at.Col)
	for i := range fn.NumFreeVars() {
		_, v := fn.FreeVar(i)
		f.value(v)
	}
	for i := range fn.NumParams() {
		f.value(fn.ParamDefault(i))
	}
	if f.memories.reads == nil {
		f.memories.reads = map[syntax.Position][]string{}
	}
	names, known := f.memories.reads[at]
	if !known {
		reads := nameSet{}
		for _, stmt := range builtin.Definition(f.Tree, fn).Body {
			maps.Copy(reads, effectsOf(stmt).reads)
		}
		names = slices.Sorted(maps.Keys(reads))
		f.memories.reads[at] = names
	}
	f.names(names)
}

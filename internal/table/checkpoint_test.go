package table

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// The file is copied in the middle of work, as a kill would leave it, even while states are in play.
func TestResumingFromAnyMomentGivesTheSameTable(t *testing.T) {
	rounds := uint64(33)
	if testing.Short() {
		rounds = 11
	}
	for seed := range rounds {
		r, path := rand.New(rand.NewPCG(seed, 2)), filepath.Join(t.TempDir(), "table")
		kind := graphKinds[int(seed)%len(graphKinds)]
		kind.misere = kind.misere && !kind.splits
		g := randomGraph(r, 3000, kind)
		g.spec.Digest = "rules"
		table, _ := newTable(g, Options{Checkpoint: path}).grownTo(Size{1999})
		f, looks := newFiller(t.Context(), table, nil), 2+r.IntN(2)
		table.search.watch = func() error {
			if looks--; looks == 0 {
				return errors.Join(table.save(), context.Canceled)
			}
			return nil
		}
		if f.fillInOrder(); !errors.Is(table.search.err, context.Canceled) {
			t.Fatalf("seed %d was not stopped: %v", seed, table.search.err)
		}
		for _, last := range []int64{1999, 2999, 500} {
			checkSame(t, seed, mustFill(t, g, Options{Checkpoint: path}, last), mustFill(t, g, Options{}, last))
		}
		if work := mustFill(t, g, Options{Checkpoint: path}, 2999).search.Work(); work > 3000 {
			t.Errorf("seed %d: a finished table took %d steps", seed, work)
		}
	}
}

func TestCancellingSaves(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	g, path := mustParse(t, "octal:0.6"), filepath.Join(t.TempDir(), "table")
	_, err := Fill(ctx, g, Size{9000}, Options{Checkpoint: path, Progress: func(done, _ int64) {
		if done > 6000 {
			cancel()
		}
	}})
	resumed, whole := mustFill(t, g, Options{Checkpoint: path}, 9000), mustFill(t, g, Options{}, 9000)
	if checkSame(t, "resumed", resumed, whole); err == nil || resumed.search.Work() > whole.search.Work()*2/3 {
		t.Errorf("after %v, resuming took %d steps of %d", err, resumed.search.Work(), whole.search.Work())
	}
}

func TestBadCheckpointIsRefusedAndKept(t *testing.T) {
	g, path := mustParse(t, "octal:0.77"), filepath.Join(t.TempDir(), "table")
	mustFill(t, mustParse(t, "octal:0.07"), Options{Checkpoint: path}, 50)
	other, _ := os.ReadFile(path)
	mustFill(t, g, Options{Checkpoint: path + "2"}, 50)
	good, _ := os.ReadFile(path + "2")
	cases := map[string]string{
		string(other): "other rules",
		"my notes\n":  "not a checkpoint",
		strings.Replace(string(good), "checkpoint 1", "checkpoint 2", 1): "format 2",
	}
	for i := range good {
		flipped := bytes.Clone(good)
		flipped[i] ^= 0x40
		cases[string(flipped)], cases[string(good[:i])] = "damaged", "damaged"
	}
	for content, want := range cases {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := Fill(t.Context(), g, Size{60}, Options{Checkpoint: path})
		if kept, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || string(kept) != content {
			t.Fatalf("%q: got %v; want %q, and the file as it was", content, err, want)
		}
	}
}

func TestOutcomesTakeOneBit(t *testing.T) {
	if testing.Short() {
		t.Skip("it has no threads, and is slow under the race detector")
	}
	for _, misere := range []bool{false, true} {
		g := &toy{spec: numbers(1, 0), moves: func(s game.State, move func(...game.State) bool) game.Ending {
			if s[0] == 7 && s[1] == 7 {
				return game.EndDraw
			}
			if s[0] > 0 && move(game.State{s[0] / 2, s[1]}) && s[1] > 2 {
				move(game.State{s[0], s[1] - 3})
			}
			return game.PlayOn
		}}
		g.spec.Misere, g.spec.Digest = misere, "rules"
		options := Options{OutcomesOnly: true, Memory: 200_000} // for 300,000 cells
		if misere {
			options.Checkpoint = filepath.Join(t.TempDir(), "table")
			mustFill(t, g, options, 2000, 99)
		}
		table := mustExtend(t, mustFill(t, g, options, 2000, 99), 3000, 99)
		if checkSame(t, misere, table, mustFill(t, g, Options{OutcomesOnly: true}, 3000, 99)); table.store.width != 0 {
			t.Errorf("cells have %d bytes", table.store.width)
		}
	}
}

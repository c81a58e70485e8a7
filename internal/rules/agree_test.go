package rules

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A pair is one rule file, loaded both ways.
type pair struct {
	compiled, interpreted game.Game
	text                  string
	notes                 []string // those of the compiled game
}

func loadPair(t testing.TB, text string) *pair {
	t.Helper()
	p := &pair{text: text}
	p.compiled = load(t, text, Options{Note: func(note string) { p.notes = append(p.notes, note) }})
	p.interpreted = load(t, text, Options{Interpret: true, Steps: DefaultSteps / 20})
	return p
}

func load(t testing.TB, text string, options Options) game.Game {
	t.Helper()
	g, err := Load(t.Context(), "test.star", []byte(text), options)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return g
}

// listMoves returns each move from s once, in order, as text; and the states that they reach.
func listMoves(t testing.TB, g game.Game, s game.State) (moves []string, reached []game.State, err error) {
	seen := map[string]bool{}
	ending, err := g.Moves(t.Context(), s, func(parts []game.State) bool {
		var words []string
		for _, part := range parts {
			words, reached = append(words, g.Format(part)), append(reached, slices.Clone(part))
		}
		if move := strings.Join(words, " + "); !seen[move] {
			moves, seen[move] = append(moves, move), true
		}
		return true
	})
	if ending != game.PlayOn {
		moves = append(moves, fmt.Sprint("ending ", ending))
	}
	return moves, reached, err
}

// play holds the two games against each other along a random line of play from position.
// It returns how many states it compared.
func (p *pair) play(t *testing.T, position game.Position, random *rand.Rand) (compared int) {
	t.Helper()
	agree := func(what string, got, want any, gotErr, wantErr error) bool {
		t.Helper()
		if _, limited := errors.AsType[*game.LimitError](wantErr); limited {
			return false
		}
		if fmt.Sprint(gotErr) != fmt.Sprint(wantErr) || wantErr == nil && fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("%s:\ncompiled    %q, %v\ninterpreted %q, %v\n%s",
				what, fmt.Sprint(got), gotErr, fmt.Sprint(want), wantErr, p.text)
		}
		return wantErr == nil
	}
	gotValid, gotErr := p.compiled.Valid(position)
	wantValid, wantErr := p.interpreted.Valid(position)
	agree("valid at "+position.String(), gotValid, wantValid, gotErr, wantErr)
	gotStates, gotErr := p.compiled.Start(position)
	states, wantErr := p.interpreted.Start(position)
	ok := agree("start at "+position.String(), gotStates, states, gotErr, wantErr)
	for ok && len(states) > 0 && compared < 4 {
		s := states[random.IntN(len(states))]
		got, _, gotErr := listMoves(t, p.compiled, s)
		want, reached, wantErr := listMoves(t, p.interpreted, s)
		if ok = agree("moves from "+p.compiled.Format(s), got, want, gotErr, wantErr); ok {
			states, compared = reached, compared+1
		}
	}
	return compared
}

func randomPosition(shape game.Shape, random *rand.Rand) game.Position {
	var p game.Position
	count, span := len(shape.Names), int64(13)
	switch shape.Kind {
	case game.Piles:
		count = 1 + random.IntN(5)
	case game.Row:
		p.Cols = 1 + random.IntN(9)
		count = p.Cols
	case game.Grid:
		p.Cols = 1 + random.IntN(3)
		count = p.Cols * (1 + random.IntN(3))
	}
	for i := range count {
		if low, _ := shape.Range(i); shape.IsBoard() {
			p.Items = append(p.Items, random.Int64N(2))
		} else {
			p.Items = append(p.Items, low+random.Int64N(span))
		}
	}
	return p
}

// eachFile runs a subtest for the text of each file that matches pattern.
func eachFile(t *testing.T, pattern string, test func(t *testing.T, text string)) {
	names, err := filepath.Glob(pattern)
	if err != nil || len(names) == 0 {
		t.Fatalf("no file matches %s: %v", pattern, err)
	}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(name), func(t *testing.T) { test(t, string(text)) })
	}
}

func compilesAndAgrees(t *testing.T, text string) {
	p, random, compared := loadPair(t, text), rand.New(rand.NewPCG(1, 2)), 0
	for range 25 {
		compared += p.play(t, randomPosition(p.compiled.Spec().Shape, random), random)
	}
	if compared < 10 {
		t.Errorf("only %d states were free of errors\n%s", compared, text)
	}
	if len(p.notes) > 0 {
		t.Errorf("not compiled: %q\n%s", p.notes, text)
	}
}

func TestGamesCompileAndAgree(t *testing.T) { eachFile(t, "testdata/*.star", compilesAndAgrees) }

func TestIdiomsCompileAndAgree(t *testing.T) {
	for _, text := range readCases(t, "testdata/idioms.txt", "position = piles(ordered = True)\ndef moves(p):") {
		t.Run("", func(t *testing.T) { compilesAndAgrees(t, text) })
	}
}

package keyed

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/dabiao/dabiao/internal/guess/printed"
)

func guess(t *testing.T, rows int, row func(i int) string) *Result {
	t.Helper()
	var text strings.Builder
	for i := range rows {
		fmt.Fprintln(&text, row(i))
	}
	tables, err := printed.Read(strings.NewReader(text.String()), printed.Options{})
	if err != nil || !tables[0].Keyed() {
		t.Fatalf("got %v, or another layout", err)
	}
	result, err := Guess(t.Context(), tables[0], time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func expect(t *testing.T, result *Result, answers map[string]string) {
	t.Helper()
	if result.Law == nil {
		t.Fatal(result.Evidence)
	}
	for key, want := range answers {
		got, err := result.At(t.Context(), key)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%v at %s: got %s, want %s", result.Law, key, got, want)
		}
	}
}

func TestLists(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	result := guess(t, 400, func(i int) string {
		items, xor := make([]int, 1+i%5), 0
		for k := range items {
			items[k] = 1 + random.IntN(7)
			xor ^= items[k]
		}
		return fmt.Sprint(items, " ", []string{"Second", "First"}[min(xor, 1)])
	})
	expect(t, result, map[string]string{"100,200,172": "lose", "1 2 3 4 5 6 7 1000": "win", "0,1": "must be from 1"})
}

func TestWords(t *testing.T) {
	result := guess(t, 254, func(i int) string {
		word := fmt.Sprintf("%b", i+2)[1:]
		return fmt.Sprint(word, ": ", min(strings.Count(word, "0"), strings.Count(word, "1")))
	})
	expect(t, result, map[string]string{"00000111111111111110000000": "12", "012": "must be one of"})
}

func TestFewRowsGiveNoLaw(t *testing.T) {
	result := guess(t, 14, func(i int) string {
		word := fmt.Sprintf("%b", i+2)[1:]
		return fmt.Sprint(word, " ", strings.Count(word, "1")%2)
	})
	if result.Law != nil {
		t.Errorf("got %v", result.Law)
	}
}

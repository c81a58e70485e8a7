package table

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/game"
)

// known returns the rows of a file of published values, without its comments and its header.
func known(t *testing.T, name string) (rows [][]string) {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name + ".tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if !strings.HasPrefix(line, "#") {
			rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
		}
	}
	return rows[1:]
}

func number(word string) int {
	n, err := strconv.Atoi(word)
	if err != nil {
		panic(err)
	}
	return n
}

func checkMatrix(t *testing.T, name string, value func(row, col int) game.Value) {
	t.Helper()
	for r, row := range known(t, name) {
		for c, want := range row[1:] {
			if got := value(r, c); got.String() != want {
				t.Fatalf("%s (%d, %d) is %v; want %s", name, r, c, got, want)
			}
		}
	}
}

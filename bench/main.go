// Bench times dabiao against the C++ that a contestant would write, on the files listed in cases/cases.tsv.
//
// Run it from the root of the repository, with g++ installed:
//
//	go run ./bench [-runs N] [WORD…]
//
// Words choose the cases whose lines hold one of them. It prints the table of docs/speed.md, and fails if two
// results differ. memory_unix.go and memory_other.go read the peak memory of a process.
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const folder = "bench/cases"

// enoughSeconds is the time on one case after which no further run begins.
const enoughSeconds = 5

const heading = `| file | size | C++ | one thread | all threads | times as fast, one | all | memory of C++ | of dabiao |
|---|---|--:|--:|--:|--:|--:|--:|--:|`

// A race is one line of cases.tsv.
type race struct{ file, baseline, size string }

// A result is what a whole process printed, and what it took.
type result struct {
	output  string
	seconds float64 // on the clock
	bytes   int64   // at its peak; 0 where the system does not tell
}

func main() {
	runs := flag.Int("runs", 3, "the most times to run each side; the best time counts")
	flag.Parse()
	log.SetFlags(0)
	if err := compare(max(*runs, 1), flag.Args()); err != nil {
		log.Fatal("bench: ", err)
	}
}

func compare(runs int, words []string) error {
	races, err := readRaces(words)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "dabiao-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	dabiao, baseline := filepath.Join(scratch, "dabiao.exe"), filepath.Join(scratch, "baseline.exe")
	if _, err := run("", "go", "build", "-o", dabiao, "./cmd/dabiao"); err != nil {
		return err
	}
	fmt.Println(heading)
	for _, r := range races {
		if _, err := run("", "g++", "-O2", "-std=c++17", "-o", baseline, filepath.Join(folder, r.baseline)); err != nil {
			return err
		}
		best, err := r.measure(baseline, dabiao, runs)
		if err != nil {
			return err
		}
		theirs, one, all := best[0], best[1], best[2]
		fmt.Printf("| %s | %s | %.2f s | %.2f s | %.2f s | %.1f | %.1f | %s | %s |\n",
			strings.TrimSuffix(r.file, ".star"), r.size, theirs.seconds, one.seconds, all.seconds,
			theirs.seconds/one.seconds, theirs.seconds/all.seconds, megabytes(theirs.bytes), megabytes(all.bytes))
	}
	return nil
}

func megabytes(bytes int64) string {
	if bytes == 0 {
		return "?"
	}
	return fmt.Sprintf("%d MB", bytes>>20)
}

func readRaces(words []string) (races []race, err error) {
	data, err := os.ReadFile(filepath.Join(folder, "cases.tsv"))
	if err != nil {
		return nil, fmt.Errorf("%w; run this from the root of the repository", err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		fields := strings.Fields(line)
		if len(fields) != 3 {
			return nil, fmt.Errorf("cases.tsv: %q needs a file, a baseline and a size", line)
		}
		isIn := func(word string) bool { return strings.Contains(line, word) }
		if len(words) == 0 || slices.ContainsFunc(words, isIn) {
			races = append(races, race{fields[0], fields[1], fields[2]})
		}
	}
	if races == nil {
		return nil, fmt.Errorf("no line of cases.tsv holds any of %q", words)
	}
	return races, nil
}

// arguments returns those of dabiao: a table for a game, and a search for a problem, whose input is the size.
func (r race) arguments() ([]string, error) {
	file, text := r.file, []byte(nil)
	if strings.HasSuffix(file, ".star") {
		var err error
		file = filepath.Join(folder, file)
		if text, err = os.ReadFile(file); err != nil {
			return nil, err
		}
	}
	if strings.Contains(string(text), "read_int(") {
		return []string{"ask", file, "--search"}, nil
	}
	return []string{"table", file, "--size", r.size, "--summary"}, nil
}

// measure runs the C++, dabiao on one thread and dabiao on all, in turn. It returns the least time and the most
// memory of each.
func (r race) measure(baseline, dabiao string, runs int) (best [3]result, err error) {
	args, err := r.arguments()
	if err != nil {
		return best, err
	}
	theirs, ours := append([]string{baseline}, strings.Split(r.size, "x")...), append([]string{dabiao}, args...)
	sides := [][]string{theirs, slices.Concat(ours, []string{"--jobs", "1"}), ours}
	for i := range best {
		best[i].seconds = math.Inf(1)
	}
	for turn, started := 0, time.Now(); turn < runs && time.Since(started).Seconds() < enoughSeconds; turn++ {
		for i, command := range sides {
			got, err := run(r.size, command...)
			if err != nil {
				return best, err
			}
			best[i] = result{got.output, min(best[i].seconds, got.seconds), max(best[i].bytes, got.bytes)}
			if want := best[0].output; got.output != want {
				return best, fmt.Errorf("%s: dabiao printed %q, and the baseline %q", r.file, got.output, want)
			}
		}
	}
	return best, nil
}

func run(input string, words ...string) (result, error) {
	var complaints strings.Builder
	command := exec.Command(words[0], words[1:]...)
	command.Stdin, command.Stderr = strings.NewReader(input), &complaints
	started := time.Now()
	printed, err := command.Output()
	if err != nil {
		return result{}, fmt.Errorf("%v: %w\n%s", command, err, &complaints)
	}
	return result{strings.TrimSpace(string(printed)), time.Since(started).Seconds(), peakBytes(command.ProcessState)}, nil
}

// Bench times dabiao against the C++ that a contestant would write, on the games listed in cases/cases.tsv.
//
// Run it from the root of the repository, with g++ installed:
//
//	go run ./bench [-runs N] [WORD…]
//
// Words choose the cases whose lines hold one of them. It prints a Markdown table, and fails if two results differ.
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

// A race is one line of cases.tsv.
type race struct{ rules, baseline, size, target string }

func main() {
	runs := flag.Int("runs", 3, "how many times to run each side; the best time counts")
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
	if _, _, err := run("go", "build", "-o", dabiao, "./cmd/dabiao"); err != nil {
		return err
	}
	fmt.Println("| rules | size | C++ | dabiao | times as fast | target |\n|---|---|--:|--:|--:|--:|")
	for _, r := range races {
		if _, _, err := run("g++", "-O2", "-std=c++17", "-o", baseline, filepath.Join(folder, r.baseline)); err != nil {
			return err
		}
		theirs, ours, err := r.measure(baseline, dabiao, runs)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %s | %.2f s | %.2f s | %.1f | %s |\n",
			strings.TrimSuffix(r.rules, ".star"), r.size, theirs, ours, theirs/ours, r.target)
	}
	return nil
}

func readRaces(words []string) (races []race, err error) {
	data, err := os.ReadFile(filepath.Join(folder, "cases.tsv"))
	if err != nil {
		return nil, fmt.Errorf("%w; run this from the root of the repository", err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		fields := strings.Fields(line)
		if len(fields) != 4 {
			return nil, fmt.Errorf("cases.tsv: %q needs rules, a baseline, a size and a target", line)
		}
		isIn := func(word string) bool { return strings.Contains(line, word) }
		if len(words) == 0 || slices.ContainsFunc(words, isIn) {
			races = append(races, race{fields[0], fields[1], fields[2], fields[3]})
		}
	}
	if races == nil {
		return nil, fmt.Errorf("no line of cases.tsv holds any of %q", words)
	}
	return races, nil
}

// measure runs the two sides in turn, and returns the best seconds of each.
func (r race) measure(baseline, dabiao string, runs int) (theirs, ours float64, err error) {
	rules := r.rules
	if strings.HasSuffix(rules, ".star") {
		rules = filepath.Join(folder, rules)
	}
	theirs, ours = math.Inf(1), math.Inf(1)
	for range runs {
		want, theirTime, err := run(baseline, strings.Split(r.size, "x")...)
		if err != nil {
			return 0, 0, err
		}
		got, ourTime, err := run(dabiao, "table", rules, "--size", r.size, "--summary")
		if err != nil {
			return 0, 0, err
		}
		if got != want {
			return 0, 0, fmt.Errorf("%s: dabiao printed %q, and the baseline %q", r.rules, got, want)
		}
		theirs, ours = min(theirs, theirTime), min(ours, ourTime)
	}
	return theirs, ours, nil
}

// run returns what a whole process printed, and its seconds on the clock.
func run(program string, args ...string) (output string, seconds float64, err error) {
	var complaints strings.Builder
	command := exec.Command(program, args...)
	command.Stderr = &complaints
	started := time.Now()
	printed, err := command.Output()
	if err != nil {
		return "", 0, fmt.Errorf("%v: %w\n%s", command, err, &complaints)
	}
	return strings.TrimSpace(string(printed)), time.Since(started).Seconds(), nil
}

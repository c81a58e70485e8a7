package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The test binary is also the program under test, when its first argument is "act".
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "act" {
		os.Exit(m.Run())
	}
	switch os.Args[2] {
	case "echo":
		_, _ = io.Copy(os.Stdout, os.Stdin)
	case "crash":
		fmt.Fprint(os.Stderr, strings.Repeat("noise ", 10000), "last words")
		os.Exit(3)
	case "flood":
		for {
			fmt.Print(strings.Repeat("win\n", 1000))
		}
	case "hang":
		time.Sleep(time.Minute)
	case "beat": // shows that it lives by growing a file
		for began := time.Now(); time.Since(began) < time.Minute; time.Sleep(time.Millisecond) {
			if file, err := os.OpenFile(os.Args[3], os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
				fmt.Fprint(file, ".")
				file.Close()
			}
		}
	case "abandon": // leaves a child that holds its output open
		child := exec.Command(os.Args[0], "act", "beat", os.Args[3])
		child.Stdout = os.Stdout
		for err := child.Start(); err == nil && sizeOf(os.Args[3]) == 0; {
			time.Sleep(time.Millisecond)
		}
	}
}

func sizeOf(path string) int {
	data, _ := os.ReadFile(path)
	return len(data)
}

func act(args ...string) []string { return append([]string{os.Args[0], "act"}, args...) }

func TestEndings(t *testing.T) {
	for _, test := range []struct {
		role           string
		limit          time.Duration
		want           Ending
		output, errors string
	}{
		{"echo", time.Minute, Finished, "1 2\n", ""},
		{"crash", time.Minute, Crashed, "", "last words"},
		{"flood", time.Minute, Flooded, "win\n", ""},
		{"hang", 50 * time.Millisecond, TimedOut, "", ""},
	} {
		got, err := Run(t.Context(), act(test.role), []byte("1 2\n"), test.limit)
		if err != nil || got.Ending != test.want || !strings.HasPrefix(string(got.Output), test.output) ||
			!strings.Contains(string(got.Errors), test.errors) || len(got.Errors) > keptErrors {
			t.Errorf(
				"%s: ending %d, output %.20q, errors %.20q, %v",
				test.role,
				got.Ending,
				got.Output,
				got.Errors,
				err,
			)
		}
	}
}

func TestLeavesNoChildBehind(t *testing.T) {
	pulse := filepath.Join(t.TempDir(), "pulse")
	if got, err := Run(t.Context(), act("abandon", pulse), nil, time.Minute); err != nil || got.Ending != Finished {
		t.Fatal(got, err)
	}
	before := sizeOf(pulse)
	time.Sleep(200 * time.Millisecond)
	if after := sizeOf(pulse); before == 0 || after > before+1 {
		t.Errorf("the child beat %d times, then %d more", before, after-before)
	}
}

func TestStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := Run(ctx, act("hang"), nil, time.Hour); !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
}

func TestMissingProgram(t *testing.T) {
	_, err := Run(t.Context(), []string{"no-such-solution"}, nil, time.Minute)
	if !errors.Is(err, exec.ErrNotFound) || !strings.HasPrefix(err.Error(), "cannot run no-such-solution: ") {
		t.Error(err)
	}
}

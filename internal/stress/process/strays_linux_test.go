package process

import (
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestEndsAChildThatLeftItsGroup(t *testing.T) {
	const leave = `setsid sh -c 'sleep 60 & echo $! > "$0"; wait' "$0" & until [ -s "$0" ]; do sleep 0.01; done; cat "$0"`
	got, err := Run(t.Context(), []string{"sh", "-c", leave, filepath.Join(t.TempDir(), "pid")}, nil, time.Minute)
	pid, _ := strconv.Atoi(strings.TrimSpace(string(got.Output)))
	if err != nil || pid <= 0 {
		t.Fatal(got, err)
	}
	if err := syscall.Kill(pid, 0); err != syscall.ESRCH {
		t.Errorf("process %d is still there: %v", pid, err)
	}
}

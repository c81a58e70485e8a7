package process

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// A process that leaves its group still comes to this one when its parent ends, as it would otherwise come to init.
var adoptOrphans = sync.OnceFunc(func() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) })

// started holds the programs that are being waited for. Any other child outside this process's group is a stray.
var started = struct {
	sync.Mutex
	pids map[int]bool
}{pids: map[int]bool{}}

func start(cmd *exec.Cmd) error {
	adoptOrphans()
	started.Lock()
	defer started.Unlock()
	err := cmd.Start()
	if err == nil {
		started.pids[cmd.Process.Pid] = true
	}
	return err
}

// endStrays kills what a program that has been waited for left behind, generation by generation.
func endStrays(cmd *exec.Cmd) {
	started.Lock()
	defer started.Unlock()
	delete(started.pids, cmd.Process.Pid)
	for found := true; found; {
		found = false
		for _, pid := range children() {
			if group, err := unix.Getpgid(pid); err != nil || group == unix.Getpgrp() || started.pids[pid] {
				continue
			}
			if unix.Kill(pid, unix.SIGKILL) == nil {
				_, _ = unix.Wait4(pid, nil, 0, nil)
				found = true
			}
		}
	}
}

func children() (pids []int) {
	threads, _ := filepath.Glob("/proc/self/task/*/children")
	for _, thread := range threads {
		list, _ := os.ReadFile(thread) // a thread may have ended
		for word := range strings.FieldsSeq(string(list)) {
			if pid, err := strconv.Atoi(word); err == nil {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

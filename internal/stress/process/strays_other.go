//go:build !linux

package process

import "os/exec"

func start(cmd *exec.Cmd) error { return cmd.Start() }

// endStrays does nothing: no process leaves a job object, and other systems cannot tell whose orphan a process is.
func endStrays(*exec.Cmd) {}

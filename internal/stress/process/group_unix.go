//go:build unix

package process

import (
	"os/exec"
	"syscall"
)

// startGroup starts cmd in a process group of its own. Calling stop kills all that is left of the group.
func startGroup(cmd *exec.Cmd) (stop func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return func() {
		// Both fail, harmlessly, where all have ended. The second is for a program that left its own group.
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Process.Kill()
	}, start(cmd)
}

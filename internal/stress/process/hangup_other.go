//go:build !js

package process

import "syscall"

// Hangup is the signal of a closed terminal.
const Hangup = syscall.SIGHUP

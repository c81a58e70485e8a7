// Package process runs someone's program on one input, within limits, and leaves nothing of it running.
//
// The program and all that it starts are kept together, in a process group on Unix (group_unix.go) and in a job
// object on Windows (group_windows.go). Linux also finds those that leave the group (strays_linux.go).
package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

const (
	// MaxOutput holds a long number for each of a million queries. More is a flood.
	MaxOutput = 32 << 20

	// keptErrors is the end of standard error that is kept: enough for a stack trace.
	keptErrors = 2 << 10

	// drainTime bounds the wait for output that a process which left the group still holds open.
	drainTime = 2 * time.Second
)

// An Ending is the way that a run came to an end.
type Ending int8

// The endings.
const (
	Finished Ending = iota
	Crashed         // by a signal, or with an exit status other than 0
	TimedOut
	Flooded
)

// A Result is what one run did.
type Result struct {
	Ending         Ending
	Status         string // of a crash, as in "exit status 1"
	Output, Errors []byte
	Time           time.Duration // that the processor gave it
}

// Run runs command, with no shell. It fails only if the program cannot be started, or ctx ends.
func Run(ctx context.Context, command []string, input []byte, limit time.Duration) (Result, error) {
	// A judge gives its input as a file, which a fast reader may map into memory.
	stdin, err := os.CreateTemp("", "dabiao-*.in")
	if err != nil {
		return Result{}, err
	}
	defer os.Remove(stdin.Name())
	defer stdin.Close()
	if _, err := stdin.WriteAt(input, 0); err != nil {
		return Result{}, err
	}
	if _, err := stdin.Seek(0, io.SeekStart); err != nil {
		return Result{}, err
	}
	cmd := exec.Command(command[0], command[1:]...)
	if errors.Is(cmd.Err, exec.ErrDot) {
		cmd.Err = nil // on Windows, a.exe is how people name a program in this folder
	}
	cmd.Stdin = stdin
	return watch(ctx, cmd, limit)
}

func watch(ctx context.Context, cmd *exec.Cmd, limit time.Duration) (Result, error) {
	output, errs := &capture{flooded: make(chan struct{})}, &tail{}
	pipes, err := connect(cmd, output, errs)
	if err != nil {
		return Result{}, err
	}
	stop, err := startGroup(cmd)
	if err != nil {
		pipes.drain()
		return Result{}, fmt.Errorf("cannot run %s: %w", cmd.Args[0], cause(err))
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // ProcessState tells all
		close(exited)
	}()
	var result Result
	select {
	case <-exited:
	case <-output.flooded:
	case <-ctx.Done():
	case <-time.After(limit):
		result.Ending = TimedOut
	}
	stop()
	<-exited
	endStrays(cmd)
	pipes.drain()
	result.Output, result.Errors = output.data, errs.data
	result.Time = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	if len(output.data) > MaxOutput {
		result.Ending = Flooded
	} else if result.Ending == Finished && !cmd.ProcessState.Success() {
		result.Ending, result.Status = Crashed, cmd.ProcessState.String()
	}
	return result, ctx.Err()
}

// cause drops from an error of os/exec the name that the caller has already given.
func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}

// pipes carry a program's output. Those of os/exec would make Wait wait for the program's children too.
type pipes struct {
	readers, writers []*os.File
	copying          sync.WaitGroup
}

func connect(cmd *exec.Cmd, output, errs io.Writer) (*pipes, error) {
	p := &pipes{}
	for _, to := range []io.Writer{output, errs} {
		reader, writer, err := os.Pipe()
		if err != nil {
			p.drain()
			return nil, err
		}
		p.readers, p.writers = append(p.readers, reader), append(p.writers, writer)
		p.copying.Go(func() { _, _ = io.Copy(to, reader) }) // an error only ends the output
	}
	cmd.Stdout, cmd.Stderr = p.writers[0], p.writers[1]
	return p, nil
}

// drain takes what is left in the pipes, and closes them.
func (p *pipes) drain() {
	closeAll := func(files []*os.File) {
		for _, file := range files {
			file.Close()
		}
	}
	closeAll(p.writers)
	giveUp := time.AfterFunc(drainTime, func() { closeAll(p.readers) })
	p.copying.Wait()
	giveUp.Stop()
	closeAll(p.readers)
}

// A capture keeps output until it floods.
type capture struct {
	data    []byte
	flooded chan struct{}
}

func (c *capture) Write(data []byte) (int, error) {
	if c.data = append(c.data, data...); len(c.data) > MaxOutput {
		close(c.flooded)
		return 0, io.ErrShortWrite
	}
	return len(data), nil
}

// A tail keeps the end of what is written to it.
type tail struct{ data []byte }

func (t *tail) Write(data []byte) (int, error) {
	t.data = append(t.data, data...)
	t.data = t.data[max(0, len(t.data)-keptErrors):]
	return len(data), nil
}

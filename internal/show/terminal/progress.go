package terminal

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
)

const (
	quietStart  = 500 * time.Millisecond // work that ends sooner shows nothing
	redrawEvery = 100 * time.Millisecond
	barCells    = 20 // short enough that a label and the bar fit 60 columns
)

// ShowProgress draws a bar on w until stop is called, which wipes it. It draws nothing unless w is a terminal.
// From another goroutine, it asks done what share of the work is finished.
func ShowProgress(w io.Writer, label string, done func() float64) (stop func()) {
	if !Is(w) {
		return func() {}
	}
	stopped := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() { drawProgress(w, label, done, stopped) })
	return sync.OnceFunc(func() {
		close(stopped)
		drawing.Wait()
	})
}

func drawProgress(w io.Writer, label string, done func() float64, stopped <-chan struct{}) {
	began := time.Now()
	line := ""
	for wait := quietStart; ; wait = redrawEvery {
		select {
		case <-time.After(wait):
			line = progressLine(label, done(), time.Since(began))
			fmt.Fprint(w, "\r", line)
		case <-stopped:
			if line != "" {
				// No character is wider in columns than it is long in bytes.
				fmt.Fprint(w, "\r", strings.Repeat(" ", len(line)), "\r")
			}
			return
		}
	}
}

func progressLine(label string, share float64, elapsed time.Duration) string {
	share = min(max(share, 0), 1)
	bar := strings.Repeat("#", int(share*barCells))
	return fmt.Sprintf("%s [%-*s] %3.0f%% %4.0f s", label, barCells, bar, 100*share, elapsed.Seconds())
}

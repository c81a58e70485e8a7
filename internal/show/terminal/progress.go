package terminal

import (
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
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
	const steps = 1000
	bar := progressbar.NewOptions(steps+1, // a bar that is full would stop drawing
		progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(label), progressbar.OptionSetWidth(barCells),
		progressbar.OptionSetTheme(progressbar.ThemeASCII), progressbar.OptionSetPredictTime(false))
	for wait := quietStart; ; wait = redrawEvery {
		// A bar that cannot be drawn is no reason to stop the work.
		select {
		case <-time.After(wait):
			_ = bar.Set(int(min(max(done(), 0), 1) * steps))
		case <-stopped:
			_ = bar.Clear()
			return
		}
	}
}

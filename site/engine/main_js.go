// Engine is the dabiao command for a browser. The page runs it in a worker, on files in memory (site/src/engine).
package main

import (
	"os"
	"syscall/js"

	"github.com/dabiao/dabiao/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdin, stream(1), stream(2))) }

// A stream writes to a file descriptor at once. A write to os.Stderr would wait until every goroutine is idle.
type stream int

func (s stream) Write(text []byte) (int, error) {
	bytes := js.Global().Get("Uint8Array").New(len(text))
	js.CopyBytesToJS(bytes, text)
	return js.Global().Get("fs").Call("writeSync", int(s), bytes).Int(), nil
}

// Package quiet silences the standard logger, which dabiao does not use.
//
// Under a cap on address space, Starlark logs a line about its integers while it is initialised. Go initialises
// the packages that are ready in the order of their paths, so this one, which needs only package log, comes first.
package quiet

import (
	"io"
	"log"
)

func init() { log.SetOutput(io.Discard) }

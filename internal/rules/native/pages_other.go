//go:build !unix && !windows

package native

import "errors"

// No machine code runs on these systems, so nothing asks for pages.

func reservePages(int64) ([]byte, error) { return nil, errors.ErrUnsupported }
func commitPages([]byte) error           { return errors.ErrUnsupported }
func releasePages([]byte)                {}

//go:build !amd64

package amd64

// enter is never called, since New fails on other processors.
func enter(uintptr, *int64) (status int64) { return gaveUp }

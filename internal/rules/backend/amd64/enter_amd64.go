package amd64

// enter calls code, with the address of memory in the base register.
//
//go:noescape
func enter(code uintptr, memory *int64) (status int64)

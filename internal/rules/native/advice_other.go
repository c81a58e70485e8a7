//go:build !linux

package native

// These only give advice, which other systems do without.

func adviseLargePages([]byte) {}
func discardPages([]byte)     {}

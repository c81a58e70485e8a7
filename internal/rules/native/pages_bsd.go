//go:build unix && !linux

package native

func adviseLargePages([]byte) {}

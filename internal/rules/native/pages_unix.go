//go:build unix

package native

import "golang.org/x/sys/unix"

func reservePages(bytes int64) ([]byte, error) {
	return unix.Mmap(-1, 0, int(bytes), unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
}

func commitPages(pages []byte) error {
	adviseLargePages(pages)
	return unix.Mprotect(pages, unix.PROT_READ|unix.PROT_WRITE)
}

func releasePages(pages []byte) { _ = unix.Munmap(pages) } // it fails only for what is not mapped

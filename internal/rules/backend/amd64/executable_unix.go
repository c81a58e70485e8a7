//go:build unix

package amd64

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// makeExecutable copies code to memory that can be run, and not written.
func makeExecutable(code []byte) (address uintptr, release func(), err error) {
	pages, err := unix.Mmap(-1, 0, len(code), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return 0, nil, err
	}
	release = func() { _ = unix.Munmap(pages) } // it fails only for what is not mapped
	copy(pages, code)
	if err := unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC); err != nil {
		release()
		return 0, nil, err
	}
	return uintptr(unsafe.Pointer(&pages[0])), release, nil
}

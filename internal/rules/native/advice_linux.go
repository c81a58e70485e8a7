package native

import "golang.org/x/sys/unix"

// adviseLargePages spares a large table most misses of the processor's cache of addresses. The system may decline.
func adviseLargePages(pages []byte) {
	if len(pages) > commitStep {
		_ = unix.Madvise(pages, unix.MADV_HUGEPAGE)
	}
}

// discardPages lets the system take back pages that will not be read again.
func discardPages(pages []byte) { _ = unix.Madvise(pages, unix.MADV_DONTNEED) }

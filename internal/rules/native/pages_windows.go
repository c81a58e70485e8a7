package native

import "golang.org/x/sys/windows"

func reservePages(bytes int64) ([]byte, error) {
	start, err := windows.VirtualAlloc(0, uintptr(bytes), windows.MEM_RESERVE, windows.PAGE_NOACCESS)
	if err != nil {
		return nil, err
	}
	return span[byte](address(start), bytes), nil
}

func commitPages(pages []byte) error {
	adviseLargePages(pages)
	_, err := windows.VirtualAlloc(uintptr(addressOf(pages)), uintptr(len(pages)), windows.MEM_COMMIT, windows.PAGE_READWRITE)
	return err
}

func releasePages(pages []byte) {
	_ = windows.VirtualFree(uintptr(addressOf(pages)), 0, windows.MEM_RELEASE) // it fails only for a wrong address
}

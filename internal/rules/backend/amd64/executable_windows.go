package amd64

import "golang.org/x/sys/windows"

// makeExecutable copies code to memory that can be run, and not written.
func makeExecutable(code []byte) (address uintptr, release func(), err error) {
	size := uintptr(len(code))
	address, err = windows.VirtualAlloc(0, size, windows.MEM_COMMIT|windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return 0, nil, err
	}
	release = func() { _ = windows.VirtualFree(address, 0, windows.MEM_RELEASE) } // it fails only for a wrong address
	if err = windows.WriteProcessMemory(windows.CurrentProcess(), address, &code[0], size, nil); err == nil {
		err = windows.VirtualProtect(address, size, windows.PAGE_EXECUTE_READ, new(uint32))
	}
	if err == nil {
		err = flush(address, size)
	}
	if err != nil {
		release()
		return 0, nil, err
	}
	return address, release, nil
}

var flushInstructionCache = windows.NewLazySystemDLL("kernel32.dll").NewProc("FlushInstructionCache")

// flush is what Windows asks of a program that has written code, before it runs it.
func flush(address, size uintptr) error {
	if done, _, err := flushInstructionCache.Call(uintptr(windows.CurrentProcess()), address, size); done == 0 {
		return err
	}
	return nil
}

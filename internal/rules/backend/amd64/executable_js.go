package amd64

// makeExecutable has nothing to be denied: New fails before it in a browser, which runs package wasm's code itself.
func makeExecutable([]byte) (address uintptr, release func(), err error) { return 0, func() {}, nil }

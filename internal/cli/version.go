package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set by the linker in a release. Other builds go by what the go command recorded.
var release string

// buildName names the version, the compiler and the platform.
func buildName() string {
	version := release
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		version = info.Main.Version
	}
	return fmt.Sprintf("%s (%s, %s/%s)", version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

//go:build !amd64

package vector

func assemblyKernels() []kernel { return nil }

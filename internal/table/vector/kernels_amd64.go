package vector

import "golang.org/x/sys/cpu"

func assemblyKernels() (usable []kernel) {
	if cpu.X86.HasAVX2 {
		usable = append(usable, kernel{"avx2", 16, hasXorAVX2})
	}
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW {
		usable = append(usable, kernel{"avx512", 32, hasXorAVX512})
	}
	return usable
}

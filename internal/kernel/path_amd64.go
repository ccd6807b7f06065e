package kernel

import "golang.org/x/sys/cpu"

func vectorPaths() []path {
	switch {
	case !cpu.X86.HasAVX2 || !cpu.X86.HasFMA || !cpu.X86.HasBMI1:
		return nil
	case !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512DQ:
		return []path{avx2Path()}
	}
	return []path{avx2Path(), avx512Path()}
}

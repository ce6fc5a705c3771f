package fxc

import "strings"

// Flags of D3DCompile, from d3dcompiler.h.
const (
	skipOptimisation = 1 << 2
	// IEEEStrictness has FXC fold fewer expressions.
	IEEEStrictness = 1 << 13
)

// Flags returns the flags that an HLSL source needs to be compiled correctly.
//
// FXC's optimiser can remove the barrier between a read of workgroup memory and the next write, which
// causes a data race. So kernels with barriers are optimised only by the GPU's driver.
func Flags(hlsl string) uint32 {
	if strings.Contains(hlsl, "MemoryBarrierWithGroupSync") {
		return skipOptimisation
	}
	return 0
}

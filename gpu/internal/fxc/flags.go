package fxc

import "strings"

// Flags of D3DCompile, from d3dcompiler.h.
const (
	skipOptimisation = 1 << 2
	// IEEEStrictness has FXC fold fewer expressions.
	IEEEStrictness = 1 << 13
)

// Flags returns those that some HLSL needs to be compiled correctly.
//
// FXC's optimiser can remove the barrier between a read of workgroup memory and the next write, which
// makes a race. So kernels with barriers are left for the driver to optimise.
func Flags(hlsl string) uint32 {
	if strings.Contains(hlsl, "MemoryBarrierWithGroupSync") {
		return skipOptimisation
	}
	return 0
}

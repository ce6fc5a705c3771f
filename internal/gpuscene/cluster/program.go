package gpucluster

import "github.com/scarp3d/scarp/wgsl"

// PoolProgram returns the constants of wgsl/gpuscene/cluster/pool.wgsl.
func PoolProgram() wgsl.Program {
	return wgsl.Program{Constants: map[string]any{"POOL_WIDTH_BITS": widthBits, "CLUSTER_COLOR_STEPS": float64(colorSteps)}}
}

// Program returns those that a shader needs in order to read the nodes and the table too.
func Program() wgsl.Program {
	return PoolProgram().With(wgsl.Program{Constants: map[string]any{
		"LEVELS_PER_OCTAVE": float64(LevelsPerOctave), "ADDRESS_BITS": addressBits,
		"NODE_SIZE_MASK": nodeSizeMask, "NODE_IS_GROUP": nodeIsGroup, "NODE_IS_CLUSTER": nodeIsCluster,
		"NODE_IS_FINEST": nodeIsFinest, "NODE_IS_TOP": nodeIsTop, "NODE_INDEX_SHIFT": nodeIndexShift,
		"OBJECT_ROWS": objectRows, "NOT_PLACED": notPlaced, "PLACED_WHOLE": placedWhole,
	}})
}

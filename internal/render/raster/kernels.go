package raster

import (
	"runtime"

	"github.com/scarp3d/scarp/internal/gpuutil/kernelsize"
	"github.com/scarp3d/scarp/internal/render/hiz"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/wgsl"
)

type kernel struct {
	module, name string
	cutouts      bool // it sorts out the triangles with alpha
}

var (
	cullAndBin        = kernel{module: "render/raster/cull_and_bin", name: "cull_and_bin"}
	rasteriseInTeams  = kernel{module: "render/raster/cull_and_bin", name: "rasterise_in_teams"}
	rasteriseCutouts  = kernel{module: "render/raster/rasterise_cutouts", name: "rasterise_cutouts"}
	discardFirstPhase = kernel{module: "render/raster/discard_first_phase", name: "discard_first_phase"}
	mergeDepth        = kernel{module: "render/raster/merge_depth", name: "merge_depth"}
)

// discardingWorkgroups is few, since discard_first_phase seldom has work.
const discardingWorkgroups = 64

func (k kernel) Shader() pass.Shader {
	program, testsAlpha := constants(), k == rasteriseCutouts
	program.Constants["CUTOUTS"], program.Constants["CUTOUT_KERNEL"] = k.cutouts, testsAlpha
	return pass.Shader{Module: k.module, Kernel: k.name, Program: program, ReadsScene: testsAlpha}
}

// constants returns what the modules of wgsl/render/raster share with this package.
func constants() wgsl.Program {
	return hiz.Program().With(wgsl.Program{Constants: map[string]any{
		"FIRST_PHASE": int(FirstPhase), "SECOND_PHASE": int(SecondPhase), "VISIBILITY_PHASE": int(VisibilityPhase),
		"BINNING_THREADS": kernelsize.Workgroup, "BINNED_DRAWS": binnedDraws, "DISCARDING_WORKGROUPS": discardingWorkgroups,
		"SUBPIXELS": subpixels(), "MAX_WIDE": maxWide, "MAX_EXTRA_JOBS": maxExtraJobs,
	}})
}

// subpixels returns the steps to a pixel of the grid that the hardware snaps vertices to.
// Desktop GPUs have 8 bits. A browser may be on a phone, where Vulkan promises only 4.
func subpixels() float64 {
	if runtime.GOOS == "js" {
		return 16
	}
	return 256
}

package gpumaterial

import (
	"github.com/scarp3d/scarp/internal/codec/plane"
	"github.com/scarp3d/scarp/material"
)

// IsPlainCutout reports whether a material is cut out by one sample at a mesh's UVs, so that cutout_covers_uv
// in wgsl/gpuscene/material/cutout.wgsl can test it. On a mesh without UVs its maps are projected even so.
func IsPlainCutout(m *material.Material) bool {
	hasParallax := effectiveParallax(m).Mode != material.ParallaxOff && (m.Function != nil || hasHeights(m.Textures))
	return m.Alpha.Mode == material.AlphaCutout && !m.Mapping.Projected() && !m.Hex.Enabled && m.Top == nil && m.Surface == nil && !hasParallax
}

// coverageCutoffs is the cutoffs whose coverage is stored.
var coverageCutoffs = [3]float32{0.25, 0.5, 0.75}

// coverageOf returns a plane that is 1 where an opacity reaches a cutoff, and otherwise 0. Its mips are the shares of texels that are kept.
func coverageOf(opacity plane.Plane, cutoff float32) plane.Plane {
	coverage := plane.New(opacity.Width, opacity.Height)
	for i, alpha := range opacity.Values {
		if alpha >= cutoff {
			coverage.Values[i] = 1
		}
	}
	return coverage
}

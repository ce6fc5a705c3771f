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

// coverageOf returns three planes, which are 1 where an opacity is at least 0.25, 0.5 and 0.75, and otherwise 0.
// Their mips are the shares of texels that those cutoffs keep.
func coverageOf(opacity plane.Plane) []plane.Plane {
	planes := make([]plane.Plane, 3)
	for i := range planes {
		planes[i] = plane.New(opacity.Width, opacity.Height)
		for texel, alpha := range opacity.Values {
			if alpha >= float32(i+1)/4 {
				planes[i].Values[texel] = 1
			}
		}
	}
	return planes
}

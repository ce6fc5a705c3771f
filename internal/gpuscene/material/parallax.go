package gpumaterial

import (
	"slices"

	"github.com/scarp3d/scarp/material"
)

// parallaxModes numbers the modes for the shaders, from the least accurate to the most. The shaders rely on that order.
// Each gets a constant by its name, such as PARALLAX_OFFSET_LIMITED.
var parallaxModes = []material.ParallaxMode{
	material.ParallaxOff, material.ParallaxOffsetLimited, material.ParallaxOffset,
	material.ParallaxSteep, material.ParallaxOcclusion, material.ParallaxRelief, material.ParallaxExact,
}

func parallaxNumber(mode material.ParallaxMode) int { return slices.Index(parallaxModes, mode) }

// marches reports whether a mode searches along the ray, and so finds a hit that depth and shadows can use.
func marches(mode material.ParallaxMode) bool {
	return parallaxNumber(mode) >= parallaxNumber(material.ParallaxSteep)
}

// effectiveParallax returns the settings that the shaders use for a material.
func effectiveParallax(m *material.Material) material.Parallax {
	const (
		// A cube map or a function has no maximum mipmap, so the exact mode falls back to relief mapping with these steps.
		fallbackSteps, fallbackSearchSteps = 256, 8
		// The exact mode's own search takes no steps, but its self-shadow takes at least this setting.
		minExactSteps = 24
	)
	p := m.Parallax
	switch {
	case p.Mode == material.ParallaxOff || m.Relief == 0:
		return material.Parallax{Mode: material.ParallaxOff}
	case p.Mode == material.ParallaxExact && hasObjectSpaceHeights(m):
		p.Mode, p.Steps, p.SearchSteps = material.ParallaxRelief, fallbackSteps, fallbackSearchSteps
	case p.Mode == material.ParallaxExact:
		p.Steps = max(p.Steps, minExactSteps)
	}
	return p
}

// needsAllParallaxModes reports whether a material needs more than parallax occlusion mapping of a height map, with a fixed number of steps.
func needsAllParallaxModes(m *material.Material) bool {
	p := effectiveParallax(m)
	return p.Mode != material.ParallaxOff && (p.Mode != material.ParallaxOcclusion || p.ShallowSteps > p.Steps || hasObjectSpaceHeights(m))
}

package bake

import (
	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/scenehash"
	"github.com/scarp3d/scarp/internal/storedbake"
)

// Changes returns which of "geometry", "materials" and "light" have changed in a valid scene since its lightmap
// was baked. The camera, the exposure, haze, fog and the order of the objects do not count.
func Changes(scene *scarp.Scene) (changed []string) {
	if scene.Lightmap == nil {
		return nil
	}
	baked, current := (*storedbake.Opaque)(scene.Lightmap).Unwrap().Scene, scenehash.Of(scene)
	if baked.Geometry != current.Geometry {
		changed = append(changed, "geometry")
	}
	if baked.Materials != current.Materials {
		changed = append(changed, "materials")
	}
	if baked.Light != current.Light {
		changed = append(changed, "light")
	}
	return changed
}

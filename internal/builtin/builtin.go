// Package builtin makes the built-in models: two trees, a bush, a tuft of grass and a boulder.
//
// Each is one mesh in metres, with its origin on the ground and a little of it below, for slopes. Foliage is separate quads (cards)
// with cut-out pictures of twigs. Their normals are bent outwards, so that a crown is lit as one body (Sousa 2007, GPU Gems 3, 16).
// Colours are linear. Constants were tuned by eye unless a comment gives another reason, and seeds are arbitrary.
package builtin

import (
	"sync"

	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// Model is a built-in model.
type Model struct {
	Name    string
	Density float64 // copies on a square metre, for a natural cover
	// Make returns the same mesh and materials at every call, so they must not be changed.
	Make func() (*mesh.Mesh, []material.Material)
	// MaterialNames has a name for each material.
	MaterialNames []string
}

var tuft = sync.OnceValues(grass)

// Models lists them all. The tuft has two names, since grass is also a built-in material.
var Models = []Model{
	{"conifer", 0.02, sync.OnceValues(conifer), []string{"bark", "leaves"}},
	{"broadleaf", 0.01, sync.OnceValues(broadleaf), []string{"bark", "leaves"}},
	{"bush", 0.02, sync.OnceValues(bush), []string{"bark", "leaves"}},
	{"grass", 6, tuft, []string{"leaves"}},
	{"tuft", 6, tuft, []string{"leaves"}},
	{"boulder", 0.003, sync.OnceValues(boulder), []string{"rock"}},
}

// Find returns the model with a name, or nil.
func Find(name string) *Model {
	for i := range Models {
		if Models[i].Name == name {
			return &Models[i]
		}
	}
	return nil
}

// The materials of a woody plant.
const (
	barkSlot = iota
	leafSlot
)

// solid returns an opaque material without relief. The sway of a plant's materials must be equal, or its leaves would leave its twigs.
func solid(maps *material.Set, sway float64) material.Material {
	m := material.New(maps)
	m.Relief, m.Variation, m.Roughness, m.Sway = 0, 0, 0.9, sway
	return m
}

func foliage(maps *material.Set, sway, translucency float64) material.Material {
	m := solid(maps, sway)
	m.Alpha.Mode, m.Cull, m.Translucency = material.AlphaCutout, material.CullNone, translucency
	m.Roughness = 1 // bent normals would give cards that are seen edge on a grey sheen
	return m
}

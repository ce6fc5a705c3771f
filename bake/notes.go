package bake

import (
	"fmt"

	"github.com/scarp3d/scarp/bake/internal/atlas"
	"github.com/scarp3d/scarp/bake/internal/surface"
	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/internal/vec"
)

// notes is what a bake tells its user.
type notes []string

func (n *notes) addf(format string, args ...any) { *n = append(*n, fmt.Sprintf(format, args...)) }

func notesOn(layout *atlas.Layout, traced *surface.Surface) []string {
	var n notes
	n.addRejectedUVs(layout)
	n.addPrecisionWarning(layout, traced.Origin)
	if traced.Objects != nil {
		n.addDetail("objects", traced.Objects, layout.TexelSize, layout.ObjectWarp())
	}
	if traced.Terrain != nil {
		n.addDetail("terrain", traced.Terrain, layout.Terrain.TexelSize, layout.Terrain.Warp)
	}
	return n
}

// addRejectedUVs notes each shape whose second UV set could not all be used, by the first object that has it.
func (n *notes) addRejectedUVs(layout *atlas.Layout) {
	noted := map[*atlas.Shape]bool{}
	for i := range layout.Objects {
		shape := layout.Objects[i].Shape
		faces := len(shape.Mesh.Faces)
		if rejected := faces - shape.Charts.Authored; shape.Mesh.HasUV2 && rejected > 0 && !noted[shape] {
			noted[shape] = true
			n.addf("object %d: the second UV set overlaps or has no area on %d of %d faces, which were unwrapped anew", i, rejected, faces)
		}
	}
}

// addPrecisionWarning warns of objects that lie too far from the origin of the rays, which are traced in single precision.
func (n *notes) addPrecisionWarning(layout *atlas.Layout, origin vec.V3) {
	fromOrigin, reach := recentre.From([3]float64{origin.X, origin.Y, origin.Z}), 0.0
	for _, object := range layout.Objects {
		if m := object.Mesh; len(m.Faces) > 0 {
			vertex := recentre.Widen(m.Vertices[m.Faces[0].Corners[0]].Position)
			reach = max(reach, recentre.Reach(fromOrigin.Mul(object.Transform).Apply(vertex)))
		}
	}
	if step := recentre.Step(reach); reach >= recentre.Remote && step > layout.TexelSize*surface.ObjectTolerance {
		n.addf("warning: objects lie %.0f km from the scene's middle, where rays round to %.2g m and the light is blotchy; bake each site as a scene of its own", reach/1000, step)
	}
}

// addDetail notes how fine the texels and the triangles of the terrain or the objects are. The warp may be nil.
func (n *notes) addDetail(name string, stats *surface.Stats, texelSize float64, warp *atlas.Warp) {
	n.addf("%s: %d texels of %.3g m, on %d triangles", name, stats.Texels, texelSize, stats.Triangles)
	if warp != nil {
		n.addf("the ground's texels crowd to %.3g m around the objects, from %.3g m", warp.FinestTexel(), warp.CoarsestTexel())
	}
	if stats.BudgetScale > 1 {
		n.addf("to keep to %d triangles, the relief of the %s was traced %.3g times as coarsely", stats.Budget, name, stats.BudgetScale)
	}
}

package gpumesh

import (
	"math"

	"github.com/scarp3d/scarp/internal/cluster"
	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// frame is what an instance's record needs to know of its mesh. A mesh's pieces and clusters have the same measures as the whole.
type frame struct {
	slots     []int   // the value of Face.Material for each material slot
	diagonal  float64 // of the bounding box
	uvDensity float64 // the mean UV units per unit of length; 0 without UVs

	// pivot is the point of the mesh that the stored positions are measured from. It is zero unless the mesh lies so far
	// from its origin that single precision would round the tessellated vertices to a coarse grid.
	pivot [3]float64
	// filePivot is the same point in the coordinates of the mesh's file, which materials use as object space.
	filePivot [3]float64
}

// newFrame returns a frame without slots. The areas may have any common factor.
func newFrame(source *mesh.Mesh, box recentre.Box, area, uvArea float64) frame {
	f := frame{diagonal: vec.Of(box.Hi).Sub(vec.Of(box.Lo)).Len(), pivot: pivotOf(box)}
	f.filePivot = recentre.To(source.Origin).Apply(f.pivot)
	if source.HasUV {
		f.uvDensity = math.Sqrt(max(uvArea, 1e-12) / max(area, 1e-30))
	}
	return f
}

func frameOf(source *mesh.Mesh, h *cluster.Hierarchy) frame {
	return newFrame(source, boxOf(h), float64(h.Area), float64(h.UVArea))
}

func boxOf(h *cluster.Hierarchy) recentre.Box {
	return recentre.Box{Lo: recentre.Widen(h.Min), Hi: recentre.Widen(h.Max)}
}

func pivotOf(box recentre.Box) (pivot [3]float64) {
	if box.Far() {
		pivot = box.Origin()
	}
	return pivot
}

// Pivot returns the point that a mesh's positions are measured from on the GPU.
func Pivot(h *cluster.Hierarchy) [3]float64 { return pivotOf(boxOf(h)) }

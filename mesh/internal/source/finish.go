package source

import (
	"fmt"
	"math"
	"sync/atomic"

	"github.com/scarp3d/scarp/internal/diskcache"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
	"github.com/scarp3d/scarp/mesh/internal/blocks"
)

// GuessCrease returns the crease angle, in degrees, for a mesh whose format is used for sculpted, scanned and machined shapes
// alike. The angle is just under 90, which smooths tight folds but leaves the edges of a box hard.
//
// A non-planar quad samples a curved surface. A mesh made mostly of those, such as a subdivision cage, is therefore smoothed
// however sharply it bends.
func GuessCrease(m *mesh.Mesh) float64 {
	const underRightAngle, smooth = 80, 180
	flat := math.Cos(vec.Radians(1))
	warped := 0
	for i := range m.Faces {
		f := &m.Faces[i]
		if f.Sides != 4 {
			continue
		}
		origin := attribute.Widen(m.Vertices[f.Corners[0]].Position)
		to := func(k int) vec.V3 { return attribute.Widen(m.Vertices[f.Corners[k]].Position).Sub(origin) }
		if a, b := to(1).Cross(to(2)), to(2).Cross(to(3)); math.Abs(a.Dot(b)) < flat*a.Len()*b.Len() {
			warped++
		}
	}
	if 2*warped > len(m.Faces) {
		return smooth
	}
	return underRightAngle
}

// Finish makes a parsed mesh ready to draw. Missing normals come from the smoothing groups if there
// are any, and otherwise from the crease angle.
func (f *File) Finish(m *mesh.Mesh, crease float64, groups []uint32) error {
	var missing atomic.Bool
	blocks.Each(len(m.Vertices), func(start, end int) {
		for i := start; i < end; i++ {
			v := &m.Vertices[i]
			// Exporters write zero or NaN for the directions of degenerate faces, so those count as absent.
			v.Normal = attribute.Unit(v.Normal)
			if v.Normal != [3]float32{} {
				v.Tangent = attribute.UnitTangent(v.Tangent)
				continue
			}
			v.Tangent = [4]float32{}
			if !missing.Load() {
				missing.Store(true)
			}
		}
	})
	if err := m.Validate(); err != nil {
		return err
	}
	rule := fmt.Sprintf("a crease angle of %v degrees", crease)
	switch {
	case groups != nil:
		rule = "smoothing groups"
		m.GenerateGroupNormals(groups)
	case len(m.Faces) >= minCachedFaces && diskcache.Enabled():
		generateNormalsCached(m, crease)
	default:
		m.GenerateNormals(crease)
	}
	if missing.Load() {
		f.Notef("normals generated from %s", rule)
	}
	m.GenerateTangents()
	return nil
}

// NotePrecision warns of a mesh whose float32 positions are so far from its origin that they show steps.
func (f *File) NotePrecision(m *mesh.Mesh) {
	const visibleStep = 1e-4 // As a fraction of the mesh's size: a tenth of a pixel when the mesh fills a small window.
	lo, hi := mesh.NewModel(m).Bounds()
	var size, far float64
	for k := range lo {
		size, far = max(size, hi[k]-lo[k]), max(far, -lo[k], hi[k])
	}
	if step := float64(math.Nextafter32(float32(far), math.MaxFloat32)) - far; size > 0 && step > visibleStep*size {
		f.Notef("the mesh lies %.3g units from its origin, where positions round to %.2g units", far, step)
	}
}

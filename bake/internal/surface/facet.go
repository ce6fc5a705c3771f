package surface

import (
	"math"

	"github.com/scarp3d/scarp/bake/internal/atlas"
	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/internal/trace"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// facet is a triangle that the tessellator emitted, with its position in the atlas.
type facet struct {
	vertices   [3]*tess.Vertex // counter-clockwise, seen from its front
	corners    [3]point        // within its rectangle: in texels, or with a warp in linear coordinates
	unit       float64         // metres to a unit of its corners
	warp       *atlas.Warp     // or nil
	origin     [2]int          // of its rectangle
	backOffset [2]int          // from there to the rectangle of its back
	flags      uint32          // of a trace.Triangle
	chart      uint32
	alpha      alphaMode
}

// alphaMode is how a material uses its alpha. The zero value is opaque.
type alphaMode struct {
	cutout, blend bool
	cutoff        float32
}

// coverage returns the fraction of rays that an alpha stops.
func (m alphaMode) coverage(alpha float32) float32 {
	switch {
	case m.blend:
		return alpha
	case m.cutout && alpha < m.cutoff:
		return 0
	}
	return 1
}

// terrainFacet takes a triangle whose positions are measured from an origin in the world.
func terrainFacet(t *atlas.Terrain, origin vec.V3, vertices [3]*tess.Vertex) facet {
	f := facet{
		vertices: vertices, unit: t.TexelSize, warp: t.Warp, origin: [2]int{int(t.Origin[0]), int(t.Origin[1])},
		flags: trace.Terrain, chart: atlas.TerrainChart,
	}
	if t.Warp != nil {
		f.unit = t.Warp.Unit
	}
	for i, v := range vertices {
		base := vec.Of(v.Position).Sub(vec.Of(v.Data)).Add(origin) // a terrain vertex's data is its displacement
		for k, x := range [2]float64{base.X, base.Z} {
			f.corners[i][k] = x*float64(t.Scale[k]) + float64(t.Offset[k])
		}
	}
	return f
}

// objectFacet takes a triangle that is wound as its face was modelled.
func objectFacet(layout *atlas.Layout, o *atlas.Object, vertices [3]*tess.Vertex) facet {
	face := o.FaceOfRoot(vertices[0].Root)
	m := o.Material(face)
	f := facet{vertices: vertices, unit: o.TexelSize, warp: o.Warp, chart: uint32(o.Chart(face))}
	f.alpha = alphaMode{m.Alpha.Mode == material.AlphaCutout, m.Alpha.Mode == material.AlphaBlend, float32(m.Alpha.Cutoff)}
	if f.alpha.cutout || f.alpha.blend {
		f.flags |= trace.HasAlpha
	}

	clockwise := (m.FrontFace == material.Clockwise) != (m.Cull == material.CullFront) // seen from the side that is drawn
	if clockwise != (o.Transform.Determinant() < 0) {
		f.vertices[1], f.vertices[2] = vertices[2], vertices[1]
	}
	front, back := o.Origins[0], o.Origins[1]
	if o.Sides == 2 && clockwise == normalsFollowWinding(o.Shape.Mesh, face) {
		front, back = back, front
	}
	f.origin = front
	if m.Cull == material.CullNone {
		f.flags, f.backOffset = f.flags|trace.TwoSided, [2]int{back[0] - front[0], back[1] - front[1]}
		if o.IsSolid() {
			f.flags |= trace.Solid
		}
	}

	// The renderer finds the same coordinates, in baked_mesh_texel of wgsl/gpuscene/lightmap/lookup.wgsl.
	for i, v := range f.vertices {
		s, t := float64(v.Data[0]), float64(v.Data[1]) // a mesh vertex's coordinates in its face
		weights := [4]float64{1 - s - t, s, t}
		if face < o.Shape.Quads {
			weights = [4]float64{(1 - s) * (1 - t), s * (1 - t), s * t, (1 - s) * t}
		}
		for k, corner := range layout.Faces[o.FirstFace+face] {
			f.corners[i][0] += weights[k] * float64(corner[0]) / storedbake.StepsPerTexel
			f.corners[i][1] += weights[k] * float64(corner[1]) / storedbake.StepsPerTexel
		}
	}
	return f
}

// normalsFollowWinding reports whether a face's vertex normals point to the side from which it is counter-clockwise.
func normalsFollowWinding(m *mesh.Mesh, index int) bool {
	face := m.Faces[index]
	var normal vec.V3
	for _, corner := range face.Corners[:face.Sides] {
		normal = normal.Add(vec.Of(m.Vertices[corner].Normal))
	}
	at := func(k int) vec.V3 { return vec.Of(m.Vertices[face.Corners[k]].Position) }
	return at(2).Sub(at(0)).Cross(at(face.Sides-1).Sub(at(1))).Dot(normal) >= 0
}

func (f *facet) edges() (ab, ac vec.V3) {
	a := vec.Of(f.vertices[0].Position)
	return vec.Of(f.vertices[1].Position).Sub(a), vec.Of(f.vertices[2].Position).Sub(a)
}

func (f *facet) triangle() trace.Triangle {
	ab, ac := f.edges()
	t := trace.Triangle{
		A: f.vertices[0].Position, AB: ab.Float32(), AC: ac.Float32(), Flags: f.flags, Chart: f.chart,
		AtlasOrigin: trace.PackXY(f.origin[0], f.origin[1]), BackOffset: trace.PackXY(f.backOffset[0], f.backOffset[1]),
	}
	if f.warp != nil {
		t.Flags |= trace.Warped
	}
	steps := func(x float64) int { return int(min(max(math.Round(x*storedbake.StepsPerTexel), 0), math.MaxUint16)) }
	for i, corner := range f.corners {
		t.AtlasCorners[i] = trace.PackXY(steps(corner[0]), steps(corner[1]))
	}
	return t
}

// back returns the other side of a two-sided facet.
func (f facet) back() facet {
	f.vertices[1], f.vertices[2], f.corners[1], f.corners[2] = f.vertices[2], f.vertices[1], f.corners[2], f.corners[1]
	f.origin = [2]int{f.origin[0] + f.backOffset[0], f.origin[1] + f.backOffset[1]}
	return f
}

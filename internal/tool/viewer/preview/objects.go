package preview

import (
	"math"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// maxFaces is about how many faces of objects a preview has. Meshes are simplified to fit, and if that is not enough the last objects are left out.
const maxFaces = 200_000

func (t *triangles) addObjects(objects []*scarp.Object) {
	total := 0
	for _, object := range objects {
		total += len(object.Mesh.Faces)
	}
	kept, albedos, left := map[*mesh.Mesh][]mesh.Face{}, map[*material.Material]vec.V3{}, 2*maxFaces
	for _, object := range objects {
		faces, known := kept[object.Mesh]
		if !known {
			faces = simplified(object.Mesh, maxFaces/float64(total))
			kept[object.Mesh] = faces
		}
		left -= len(faces)
		if left < 0 {
			return
		}
		t.addObject(object, faces, albedos)
	}
}

// simplified returns about some share of a mesh's faces, by vertex clustering (Rossignac and Borrel 1993):
// the vertices in each cell of a grid move to the first of them, and the faces that collapse are dropped.
func simplified(m *mesh.Mesh, share float64) (faces []mesh.Face) {
	const (
		minFaces     = 100 // fewer are kept as they are
		facesPerCell = 4   // roughly, of a surface in a cube, for each cell of a side of that cube
	)
	if share >= 1 || len(m.Faces) < minFaces {
		return m.Faces
	}
	box := vec.EmptyBox()
	for i := 0; i < len(m.Vertices); i += len(m.Vertices)/1000 + 1 { // a sample suffices for the size of a cell
		box = box.Including(vec.Of(m.Vertices[i].Position))
	}
	perMetre := math.Sqrt(max(share*float64(len(m.Faces)), minFaces)/facesPerCell) * math.Sqrt(3) / max(box.Diagonal(), 1e-30)
	firstIn, moved := map[uint64]uint32{}, make([]uint32, len(m.Vertices))
	for i := range m.Vertices {
		at := vec.Of(m.Vertices[i].Position).Sub(box.Min).Scale(perMetre)
		cell := uint64(int64(at.X)<<42 + int64(at.Y)<<21 + int64(at.Z))
		first, taken := firstIn[cell]
		if !taken {
			first, firstIn[cell] = uint32(i), uint32(i)
		}
		moved[i] = first
	}
	for _, face := range m.Faces {
		for i := 2; i < face.Sides; i++ {
			a, b, c := moved[face.Corners[0]], moved[face.Corners[i-1]], moved[face.Corners[i]]
			if a != b && b != c && c != a {
				faces = append(faces, mesh.Face{Corners: [4]uint32{a, b, c}, Sides: 3, Material: face.Material})
			}
		}
	}
	return faces
}

var defaultMaterial = material.New(nil)

// addObject adds some faces of an object's mesh, but no blended ones. Albedos caches the materials' mean colours.
func (t *triangles) addObject(object *scarp.Object, faces []mesh.Face, albedos map[*material.Material]vec.V3) {
	axis := func(i int) vec.V3 { return vec.Of([3]float64(object.Transform[4*i:])) }
	// Normals are transformed by the cofactors, which turn them inside out in a mirror.
	handedness := math.Copysign(1, object.Transform.Determinant())
	x, y, z := axis(1).Cross(axis(2)), axis(2).Cross(axis(0)), axis(0).Cross(axis(1))
	for _, face := range faces {
		m := &defaultMaterial
		if last := len(object.Materials) - 1; last >= 0 {
			m = &object.Materials[min(uint(face.Material), uint(last))]
		}
		if m.Alpha.Mode == material.AlphaBlend {
			continue
		}
		albedo, known := albedos[m]
		if !known {
			albedo = meanAlbedo(m)
			albedos[m] = albedo
		}
		first := uint32(len(t.vertices))
		for _, corner := range face.Corners[:face.Sides] {
			v, color := &object.Mesh.Vertices[corner], albedo
			p, n := vec.Of(v.Position), vec.Of(v.Normal).Scale(handedness)
			n = x.Scale(n.X).Add(y.Scale(n.Y)).Add(z.Scale(n.Z))
			if object.Mesh.HasColor {
				color = times(color, vec.Of([3]float32(v.Color[:3])))
			}
			if object.Color != nil {
				color = times(color, vec.Of(*object.Color))
			}
			position := vec.Of(object.Transform.Apply([3]float64{p.X, p.Y, p.Z})).Sub(t.origin)
			t.vertices = append(t.vertices, vertex{position.Float32(), n.Scale(1 / (n.Len() + 1e-30)).Float32(), color.Float32(), 1})
		}
		reversed := (handedness < 0) != (m.FrontFace == material.Clockwise) != (m.Cull == material.CullFront)
		for i := first + 2; i < first+uint32(face.Sides); i++ {
			if !reversed || m.Cull == material.CullNone {
				t.indices = append(t.indices, first, i-1, i)
			}
			if reversed || m.Cull == material.CullNone {
				t.indices = append(t.indices, first, i, i-1)
			}
		}
	}
}

package ply

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
	"github.com/scarp3d/scarp/mesh/internal/source"
)

// faceList holds polygons until the whole file is read, since vertices may come after them.
type faceList struct {
	polygons []polygon
	corners  []uint32
	uvs      [][2]float32 // By corner, if the faces have any.
	colours  [][4]float32 // By polygon, likewise.
}

type polygon struct {
	sides, material int32
	hasUV           bool
}

func readFaces(b *body, e *element, textures int) (*faceList, error) {
	indices := e.find(true, "vertex_indices", "vertex_index")
	if indices < 0 {
		return nil, errors.New(`element "face" lacks the list vertex_indices`)
	}
	uvs, texture, colour := e.find(true, "texcoord"), e.find(false, "texnumber"), colourReader(e)
	l := &faceList{}
	triangles := 0
	return l, b.each(e, func(r record) error {
		o := polygon{sides: int32(len(r[indices])), material: int32(min(textures, 1) - 1)}
		for _, index := range r[indices] {
			if !isIndex(index, math.MaxUint32) {
				return fmt.Errorf("vertex index %v is out of range", index)
			}
			l.corners = append(l.corners, uint32(index))
		}
		if uvs >= 0 {
			o.hasUV = len(r[uvs]) > 0
			if o.hasUV && len(r[uvs]) != 2*len(r[indices]) {
				return fmt.Errorf("%d texture coordinates for %d corners", len(r[uvs]), o.sides)
			}
			for k := range r[indices] {
				var uv [2]float32
				if o.hasUV {
					uv = attribute.FlipV(r[uvs][2*k], r[uvs][2*k+1])
				}
				l.uvs = append(l.uvs, uv)
			}
		}
		if texture >= 0 {
			o.material = -1
			if isIndex(r[texture][0], textures) {
				o.material = int32(r[texture][0])
			}
		}
		if colour != nil {
			l.colours = append(l.colours, colour(r))
		}
		l.polygons = append(l.polygons, o)
		triangles += max(len(r[indices])-2, 0)
		return source.CheckCount("triangles", triangles, source.MaxTriangles)
	})
}

// addTo adds the faces to a builder. If faces carry UVs or colours, it rebuilds the vertices with those.
func (l *faceList) addTo(d *source.Builder, f *source.File) error {
	m := &d.Mesh
	if m.HasColor && l.colours != nil {
		f.Notef("face colours skipped in favour of vertex colours")
		l.colours = nil
	}
	m.HasColor = m.HasColor || l.colours != nil
	stored := *d
	rebuild := l.uvs != nil || l.colours != nil
	if rebuild {
		m.Vertices = nil
		*d = source.Builder{Mesh: *m, Float32Source: d.Float32Source, Deduplicated: true}
	}
	type corner struct {
		vertex   mesh.Vertex
		position [3]float64
	}
	rebuilt := map[corner]uint32{}
	m.Faces = slices.Grow(m.Faces, len(l.polygons))
	start := 0
	for i, o := range l.polygons {
		corners := l.corners[start : start+int(o.sides)]
		for k, c := range corners {
			if int(c) >= len(stored.Mesh.Vertices) {
				return fmt.Errorf("face %d: vertex index %d is out of range (%d vertices)", i, c, len(stored.Mesh.Vertices))
			}
			if !rebuild {
				continue
			}
			v := stored.Mesh.Vertices[c]
			if o.hasUV {
				v.UV, m.HasUV = l.uvs[start+k], true
			}
			if l.colours != nil {
				v.Color = l.colours[i]
			}
			key := corner{v, stored.Position(c)}
			index, ok := rebuilt[key]
			if !ok {
				index = d.AddVertex(v, key.position)
				rebuilt[key] = index
			}
			corners[k] = index
		}
		start += len(corners)
		if len(corners) < 3 {
			f.Notef("faces with fewer than 3 corners skipped")
		} else if err := d.AddPolygon(corners, int(o.material)); err != nil {
			return fmt.Errorf("face %d: %w", i, err)
		}
	}
	return nil
}

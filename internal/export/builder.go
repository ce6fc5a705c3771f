package export

import (
	"cmp"
	"errors"
	"slices"

	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/mesh"
)

// Builder joins pieces into the meshes of one model. The zero value is empty.
type Builder struct {
	Notes []string

	welder
	wardrobe
	terrain []uint32 // the faces of this mesh that are the terrain's
	model   mesh.Model
}

// Add takes in a piece's triangles, facing outward, except those with two corners in one place.
func (b *Builder) Add(piece Piece) {
	welded := make([]uint32, len(piece.Points)) // the vertex of each point, plus one
	for _, triangle := range outward(piece) {
		first := &piece.Points[triangle[0]]
		look := b.lookOf(first, piece.Materials)
		var corners [3]corner
		for k, i := range triangle {
			corners[k] = cornerOf(&piece.Points[i], look)
		}
		if look.normals == flatNormals {
			b.addFlat(corners, look)
		} else {
			var vertices [3]uint32
			for k, i := range triangle {
				if welded[i] == 0 {
					welded[i] = b.vertex(corners[k], look) + 1
				}
				vertices[k] = welded[i] - 1
			}
			b.addFace(vertices, look)
		}
		if first.Flags&OnTerrain != 0 {
			b.terrain = append(b.terrain, uint32(len(b.mesh.Faces)-1))
		}
	}
}

// outward lists the triangles in order of position. The GPU's own order differs from run to run.
func outward(piece Piece) [][3]uint32 {
	at := func(i uint32) *[3]float32 { return &piece.Points[i].Position }
	triangles := make([][3]uint32, 0, len(piece.Indices)/3)
	for t := range slices.Chunk(piece.Indices, 3) {
		switch {
		case *at(t[0]) == *at(t[1]) || *at(t[1]) == *at(t[2]) || *at(t[2]) == *at(t[0]):
		case piece.Points[t[0]].Flags&Flipped != 0:
			triangles = append(triangles, [3]uint32{t[0], t[2], t[1]})
		default:
			triangles = append(triangles, [3]uint32(t))
		}
	}
	slices.SortFunc(triangles, func(a, b [3]uint32) int {
		for k := range a {
			if order := slices.Compare(at(a[k])[:], at(b[k])[:]); order != 0 {
				return order
			}
		}
		return cmp.Compare(piece.Points[a[0]].Root, piece.Points[b[0]].Root)
	})
	return triangles
}

func cornerOf(p *Point, look look) corner {
	c := corner{position: p.Position, normal: p.Normal, color: p.Color}
	if look.mapped {
		c.uv = p.UV
	}
	return c
}

// EndMesh makes a mesh of what was added since the last one. Those pieces were measured from an origin in the world.
func (b *Builder) EndMesh(origin [3]float64) {
	if len(b.mesh.Faces) > 0 {
		m := b.finish()
		if origin != [3]float64{} {
			m.Origin, m.WeldLimit = origin, recentre.WeldLimit
		}
		b.model.Instances = append(b.model.Instances, mesh.Instance{Mesh: len(b.model.Meshes), Transform: recentre.To(origin)})
		b.model.Meshes = append(b.model.Meshes, m)
	}
	b.welder, b.terrain = welder{}, nil
	clear(b.looks)
}

// Triangles returns how many the meshes that have ended hold.
func (b *Builder) Triangles() int { return b.model.Triangles() }

// Model returns the meshes that have ended. The builder is then spent.
func (b *Builder) Model() (*mesh.Model, error) {
	model := b.model
	if len(model.Meshes) == 0 {
		return nil, errors.New("the scene has no triangle with any area")
	}
	if slices.ContainsFunc(b.materials, func(m mesh.Material) bool { return m.NormalMap != nil }) {
		for _, m := range model.Meshes {
			m.GenerateTangents()
		}
	}
	model.Materials, model.Notes = b.materials, b.Notes
	return &model, nil
}

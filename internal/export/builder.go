package export

import (
	"cmp"
	"errors"
	"slices"

	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/mesh"
)

// modelBuilder joins pieces into the meshes of one model. The zero value is empty.
type modelBuilder struct {
	Notes []string

	welder       welder   // of the current mesh
	terrainFaces []uint32 // the faces of the current mesh that are the terrain's
	materials    materialConverter
	model        mesh.Model // the finished meshes
}

// Add adds a piece's triangles to the current mesh.
func (b *modelBuilder) Add(piece meshPiece) {
	welded := make([]uint32, len(piece.Points)) // the vertex of each point plus 1, or 0 if it has none yet
	for _, triangle := range sortedTriangles(piece) {
		first := &piece.Points[triangle[0]]
		format := b.materials.convert(first, piece.Materials)
		var corners [3]corner
		for k, i := range triangle {
			corners[k] = cornerOf(&piece.Points[i], format)
		}
		if format.normals == flatNormals {
			b.welder.addFlat(corners, format)
		} else {
			var vertices [3]uint32
			for k, i := range triangle {
				if welded[i] == 0 {
					welded[i] = b.welder.vertex(corners[k], format) + 1
				}
				vertices[k] = welded[i] - 1
			}
			b.welder.addFace(vertices, format)
		}
		if first.Flags&pointOnTerrain != 0 {
			b.terrainFaces = append(b.terrainFaces, uint32(len(b.welder.mesh.Faces)-1))
		}
	}
}

// sortedTriangles returns a piece's triangles wound to face outward, without those that have two corners at one position.
// It sorts them by position, since the GPU's order differs from run to run.
func sortedTriangles(piece meshPiece) [][3]uint32 {
	at := func(i uint32) *[3]float32 { return &piece.Points[i].Position }
	triangles := make([][3]uint32, 0, len(piece.Indices)/3)
	for t := range slices.Chunk(piece.Indices, 3) {
		switch {
		case *at(t[0]) == *at(t[1]) || *at(t[1]) == *at(t[2]) || *at(t[2]) == *at(t[0]):
		case piece.Points[t[0]].Flags&pointFlipped != 0:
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

func cornerOf(p *point, format vertexFormat) corner {
	c := corner{position: p.Position, normal: p.Normal, color: p.Color}
	if format.mapped {
		c.uv = p.UV
	}
	return c
}

// EndMesh finishes the current mesh, whose positions are measured from an origin in the world, and starts another.
func (b *modelBuilder) EndMesh(origin [3]float64) {
	if len(b.welder.mesh.Faces) > 0 {
		m := b.welder.finish()
		if origin != [3]float64{} {
			m.Origin, m.WeldLimit = origin, recentre.WeldLimit
		}
		b.model.Instances = append(b.model.Instances, mesh.Instance{Mesh: len(b.model.Meshes), Transform: recentre.To(origin)})
		b.model.Meshes = append(b.model.Meshes, m)
	}
	b.welder, b.terrainFaces = welder{}, nil
}

// EndInstancedMesh finishes the current mesh, and gives it some instances in place of one.
func (b *modelBuilder) EndInstancedMesh(instances []mesh.Instance) {
	index := len(b.model.Meshes)
	b.EndMesh([3]float64{})
	if len(b.model.Meshes) == index {
		return
	}
	b.model.Instances = b.model.Instances[:len(b.model.Instances)-1]
	for _, instance := range instances {
		instance.Mesh = index
		b.model.Instances = append(b.model.Instances, instance)
	}
}

// Triangles returns the number of triangles in the finished meshes.
func (b *modelBuilder) Triangles() (count int) {
	for _, m := range b.model.Meshes {
		count += len(m.Faces)
	}
	return count
}

// Model returns the finished meshes. The builder must not be used afterwards.
func (b *modelBuilder) Model() (*mesh.Model, error) {
	model := b.model
	if len(model.Meshes) == 0 {
		return nil, errors.New("the scene has no triangle with any area")
	}
	if slices.ContainsFunc(b.materials.converted, func(m mesh.Material) bool { return m.NormalMap != nil }) {
		for _, m := range model.Meshes {
			m.GenerateTangents()
		}
	}
	model.Materials, model.Notes = b.materials.converted, b.Notes
	return &model, nil
}

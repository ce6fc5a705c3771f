package gpumesh

import "github.com/scarp3d/scarp/mesh"

// Canonical returns a mesh as its roots count it: welded, with normals, without faces that fold, and with its
// quads first. Each vertex's place is the first vertex at its position. Stored lightmaps depend on this order.
func Canonical(source *mesh.Mesh) (m *mesh.Mesh, places []uint32, err error) {
	t, err := newTopology(source)
	if err != nil {
		return nil, nil, err
	}
	return &mesh.Mesh{Vertices: t.vertices, Faces: t.faces, HasUV2: source.HasUV2}, t.place, nil
}

// FaceCounts returns the faces of a mesh of the last update, and how many of them are quads, which are two roots each.
func (s *Meshes) FaceCounts(m *mesh.Mesh) (faces, quads int) {
	return s.geometries[m].faces, s.geometries[m].quads
}

package gpumesh

import "github.com/scarp3d/scarp/mesh"

// Canonical returns a mesh in the form that root patches are numbered by: welded, with normals, without degenerate faces or
// concave quads, and with its quads first. Stored lightmaps depend on this order.
// For each vertex, welded is the first vertex at the same position.
func Canonical(source *mesh.Mesh) (m *mesh.Mesh, welded []uint32, err error) {
	t, err := newTopology(source)
	if err != nil {
		return nil, nil, err
	}
	return &mesh.Mesh{Vertices: t.vertices, Faces: t.faces, HasUV2: source.HasUV2}, t.welded, nil
}

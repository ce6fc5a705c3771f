package source

import (
	"slices"

	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/polygon"
)

// Draft is the one mesh of an OBJ, PLY or STL file while it is read. It remembers distant positions in double
// precision, because only the whole file tells whether they need a local origin.
type Draft struct {
	Mesh mesh.Mesh
	// Groups holds each face's smoothing group, if the file has any.
	Groups []uint32
	// Single says that the file stores positions as float32, so that it has no precision to keep.
	Single bool
	// Distinct says that the reader adds no vertex twice. Those that rounding makes equal are then merged too.
	Distinct bool

	exact    [][3]float64 // By vertex. It is nil until one is not near the origin.
	rounded  bool         // Single precision has changed such a position.
	polygons []outline    // Those that were split into triangles while exact was kept.
}

// outline is a polygon of more than four corners, and the first of the triangles that it became.
type outline struct {
	firstFace int
	corners   []uint32
}

// Kept returns as much of a position as a draft keeps: all of it, or near the origin what single precision holds.
func Kept(p [3]float64) [3]float64 {
	if recentre.Reach(p) < recentre.Near {
		return recentre.Widen(narrow(p))
	}
	return p
}

func narrow(p [3]float64) [3]float32 { return [3]float32{float32(p[0]), float32(p[1]), float32(p[2])} }

// AddVertex appends a vertex at a position, and returns its index.
func (d *Draft) AddVertex(v mesh.Vertex, position [3]float64) uint32 {
	v.Position = narrow(position)
	if !d.Single && (d.exact != nil || recentre.Reach(position) >= recentre.Near) {
		for _, earlier := range d.Mesh.Vertices[len(d.exact):] {
			d.exact = append(d.exact, recentre.Widen(earlier.Position))
		}
		position = Kept(position)
		d.exact, d.rounded = append(d.exact, position), d.rounded || position != recentre.Widen(v.Position)
	}
	d.Mesh.Vertices = append(d.Mesh.Vertices, v)
	return uint32(len(d.Mesh.Vertices) - 1)
}

// Position returns what is kept of a vertex's position.
func (d *Draft) Position(vertex uint32) [3]float64 {
	if d.exact == nil {
		return recentre.Widen(d.Mesh.Vertices[vertex].Position)
	}
	return d.exact[vertex]
}

// AddPolygon is [polygon.Add] for the draft's mesh.
func (d *Draft) AddPolygon(corners []uint32, material int) error {
	if len(corners) > 4 && d.exact != nil {
		d.polygons = append(d.polygons, outline{len(d.Mesh.Faces), slices.Clone(corners)})
	}
	return polygon.Add(&d.Mesh, corners, material)
}

// splitPolygonsAgain replaces the triangles that were chosen from rounded positions.
func (d *Draft) splitPolygonsAgain() {
	var scratch mesh.Mesh
	var corners []uint32
	for _, p := range d.polygons {
		scratch.Vertices, scratch.Faces, corners = scratch.Vertices[:0], scratch.Faces[:0], corners[:0]
		for i, corner := range p.corners {
			scratch.Vertices = append(scratch.Vertices, mesh.Vertex{Position: recentre.Offset(d.exact[corner], d.exact[p.corners[0]])})
			corners = append(corners, uint32(i))
		}
		_ = polygon.Add(&scratch, corners, -1) // It has accepted this many corners before.
		for i, triangle := range scratch.Faces {
			for k, corner := range triangle.Corners[:3] {
				d.Mesh.Faces[p.firstFace+i].Corners[k] = p.corners[corner]
			}
		}
	}
}

// mergeEqualVertices keeps the first of each set of equal vertices.
func (d *Draft) mergeEqualVertices() {
	m := &d.Mesh
	indices, moved, kept := map[mesh.Vertex]uint32{}, make([]uint32, len(m.Vertices)), m.Vertices[:0]
	for i, v := range m.Vertices {
		index, known := indices[v]
		if !known {
			index, kept = uint32(len(kept)), append(kept, v)
			indices[v] = index
		}
		moved[i] = index
	}
	m.Vertices = kept
	for i := range m.Faces {
		f := &m.Faces[i]
		for k, corner := range f.Corners[:f.Sides] {
			f.Corners[k] = moved[corner]
		}
	}
}

// Model returns a draft as a model that is ready to draw. Near the origin that is its one mesh. In survey coordinates
// it is a mesh for each site, measured from a local origin, which the mesh's instance moves back into place.
func (f *File) Model(d *Draft, crease func(*mesh.Mesh) float64) (*mesh.Model, error) {
	sites := d.sites()
	if sites == nil {
		if d.Distinct && d.rounded {
			d.mergeEqualVertices()
		}
		if err := f.Finish(&d.Mesh, crease(&d.Mesh), d.Groups); err != nil {
			return nil, err
		}
		if d.exact == nil || d.rounded {
			f.NotePrecision(&d.Mesh)
		}
		return mesh.NewModel(&d.Mesh), nil
	}
	model := &mesh.Model{}
	for i, s := range sites {
		if err := f.Finish(s.mesh, crease(s.mesh), s.groups); err != nil {
			return nil, err
		}
		if reach := recentre.BoxOf(s.mesh).Reach(); recentre.Step(reach) > millimetre {
			f.Notef("connected faces reach %.0f units from their middle, where positions round to %.2g units", reach, recentre.Step(reach))
		}
		model.Meshes = append(model.Meshes, s.mesh)
		model.Instances = append(model.Instances, mesh.Instance{Mesh: i, Transform: recentre.To(s.mesh.Origin)})
	}
	return model, nil
}

const millimetre = 1e-3

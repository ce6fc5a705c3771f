package source

import (
	"slices"

	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/polygon"
)

// Builder accumulates the single mesh of an OBJ, PLY or STL file. It keeps positions far from the origin in double precision,
// because only the whole file shows whether they need a local origin. [File.Model] finishes it.
type Builder struct {
	Mesh mesh.Mesh
	// Groups holds each face's smoothing group, if the file has any.
	Groups []uint32
	// Float32Source is true if the file stores positions as float32, so that there is no extra precision to keep.
	Float32Source bool
	// Deduplicated is true if the reader adds no vertex twice. Vertices that rounding makes equal are then merged too.
	Deduplicated bool

	exact    [][3]float64   // Each vertex's position. It is nil until some vertex is far from the origin.
	rounded  bool           // Rounding to float32 has changed one of those positions.
	polygons []largePolygon // The polygons that were triangulated while exact was in use.
}

// largePolygon is a polygon of more than four corners, with the index of the first triangle that it became.
type largePolygon struct {
	firstFace int
	corners   []uint32
}

// RetainedPosition returns a position as a Builder stores it: rounded to float32 near the origin, and unchanged elsewhere.
func RetainedPosition(p [3]float64) [3]float64 {
	if recentre.Reach(p) < recentre.Near {
		return recentre.Widen(narrow(p))
	}
	return p
}

func narrow(p [3]float64) [3]float32 { return [3]float32{float32(p[0]), float32(p[1]), float32(p[2])} }

// AddVertex appends a vertex at a position, and returns its index.
func (d *Builder) AddVertex(v mesh.Vertex, position [3]float64) uint32 {
	v.Position = narrow(position)
	if !d.Float32Source && (d.exact != nil || recentre.Reach(position) >= recentre.Near) {
		for _, earlier := range d.Mesh.Vertices[len(d.exact):] {
			d.exact = append(d.exact, recentre.Widen(earlier.Position))
		}
		position = RetainedPosition(position)
		d.exact, d.rounded = append(d.exact, position), d.rounded || position != recentre.Widen(v.Position)
	}
	d.Mesh.Vertices = append(d.Mesh.Vertices, v)
	return uint32(len(d.Mesh.Vertices) - 1)
}

// Position returns a vertex's position, as [RetainedPosition] gives it.
func (d *Builder) Position(vertex uint32) [3]float64 {
	if d.exact == nil {
		return recentre.Widen(d.Mesh.Vertices[vertex].Position)
	}
	return d.exact[vertex]
}

// AddPolygon is [polygon.Add] for the builder's mesh.
func (d *Builder) AddPolygon(corners []uint32, material int) error {
	if len(corners) > 4 && d.exact != nil {
		d.polygons = append(d.polygons, largePolygon{len(d.Mesh.Faces), slices.Clone(corners)})
	}
	return polygon.Add(&d.Mesh, corners, material)
}

// retriangulate triangulates the large polygons again from exact positions, since rounding may have distorted them.
func (d *Builder) retriangulate() {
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
func (d *Builder) mergeEqualVertices() {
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

// Model turns a builder into a model that is ready to draw. Near the origin, that is one mesh. In survey coordinates it is one
// mesh for each site, with positions relative to a local origin and an instance that translates it back. crease gives the angle
// for generated normals.
func (f *File) Model(d *Builder, crease func(*mesh.Mesh) float64) (*mesh.Model, error) {
	sites := d.sites()
	if sites == nil {
		if d.Deduplicated && d.rounded {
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

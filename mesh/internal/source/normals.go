package source

import (
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"
	"unsafe"

	"github.com/scarp3d/scarp/internal/diskcache"
	"github.com/scarp3d/scarp/internal/memory"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/blocks"
)

// minCachedFaces is the size from which generating normals takes long enough, about a third of a second, to be cached on disk.
const minCachedFaces = 1_000_000

// normalsVersion must rise whenever the form of an entry changes, or the result of [mesh.Mesh.GenerateNormals].
const normalsVersion = 1

// normalsEntry is all that GenerateNormals changes in a mesh. On disk it is a normalsHeader, and then these as they lie in memory.
type normalsEntry struct {
	normals [][3]float32  // Of the vertices that the mesh had.
	welded  []weldedPoint // Those of them that moved.
	added   []mesh.Vertex
	corners []changedCorner // Those that use the added vertices.
}

type normalsHeader struct{ welded, added, corners, checksum uint32 }

type weldedPoint struct {
	vertex   uint32
	position [3]float32
}

type changedCorner struct{ face, corner, vertex uint32 }

// generateNormalsCached is [mesh.Mesh.GenerateNormals], from the cache on disk if that has the result.
func generateNormalsCached(m *mesh.Mesh, crease float64) {
	key := diskcache.Key(fmt.Sprint("normals ", normalsVersion, crease, m.WeldLimit), memory.Bytes(m.Vertices), memory.Bytes(m.Faces))
	var e normalsEntry
	found := false
	diskcache.Load(key, func(r io.ReaderAt, size int64) { found = e.read(io.NewSectionReader(r, 0, size), m) })
	if found {
		e.apply(m)
		return
	}
	e = recordNormals(m, crease)
	diskcache.Store(key, e.write)
}

// recordNormals generates a mesh's normals, and returns what that changed.
func recordNormals(m *mesh.Mesh, crease float64) normalsEntry {
	e := normalsEntry{normals: memory.Large[[3]float32](len(m.Vertices))}
	positions := e.normals // Each is replaced by its normal once it has been compared.
	for i := range positions {
		positions[i] = m.Vertices[i].Position
	}
	m.GenerateNormals(crease)
	for i, before := range positions {
		v := &m.Vertices[i]
		for k := range before {
			if math.Float32bits(before[k]) != math.Float32bits(v.Position[k]) {
				e.welded = append(e.welded, weldedPoint{uint32(i), v.Position})
				break
			}
		}
		e.normals[i] = v.Normal
	}
	e.added = m.Vertices[len(positions):]
	for i := 0; i < len(m.Faces) && len(e.added) > 0; i++ {
		for k, vertex := range m.Faces[i].Corners[:m.Faces[i].Sides] {
			if int(vertex) >= len(positions) {
				e.corners = append(e.corners, changedCorner{uint32(i), uint32(k), vertex})
			}
		}
	}
	return e
}

func (e *normalsEntry) apply(m *mesh.Mesh) {
	blocks.Each(len(e.normals), func(start, end int) {
		for i := start; i < end; i++ {
			m.Vertices[i].Normal = e.normals[i]
		}
	})
	for _, p := range e.welded {
		m.Vertices[p.vertex].Position = p.position
	}
	m.Vertices = append(m.Vertices, e.added...)
	for _, c := range e.corners {
		m.Faces[c.face].Corners[c.corner] = c.vertex
	}
}

func (e *normalsEntry) sections() [][]byte {
	return [][]byte{memory.Bytes(e.normals), memory.Bytes(e.welded), memory.Bytes(e.added), memory.Bytes(e.corners)}
}

func (e *normalsEntry) checksum() (sum uint32) {
	for _, section := range e.sections() {
		sum = crc32.Update(sum, crc32.IEEETable, section)
	}
	return sum
}

func (e *normalsEntry) write(w io.Writer) error {
	header := []normalsHeader{{uint32(len(e.welded)), uint32(len(e.added)), uint32(len(e.corners)), e.checksum()}}
	for _, section := range slices.Insert(e.sections(), 0, memory.Bytes(header)) {
		if _, err := w.Write(section); err != nil {
			return err
		}
	}
	return nil
}

// read reports whether an entry is whole and fits a mesh. It checks the counts before it takes any memory.
func (e *normalsEntry) read(r *io.SectionReader, m *mesh.Mesh) bool {
	header := make([]normalsHeader, 1)
	_, err := io.ReadFull(r, memory.Bytes(header))
	h := header[0]
	size := int64(unsafe.Sizeof(h)) + int64(len(m.Vertices))*int64(unsafe.Sizeof(e.normals[0])) + int64(h.welded)*int64(unsafe.Sizeof(e.welded[0])) +
		int64(h.added)*int64(unsafe.Sizeof(e.added[0])) + int64(h.corners)*int64(unsafe.Sizeof(e.corners[0]))
	if err != nil || size != r.Size() {
		return false
	}
	*e = normalsEntry{memory.Large[[3]float32](len(m.Vertices)), make([]weldedPoint, h.welded), make([]mesh.Vertex, h.added), make([]changedCorner, h.corners)}
	for _, section := range e.sections() {
		if _, err := io.ReadFull(r, section); err != nil {
			return false
		}
	}
	sound := e.checksum() == h.checksum
	for _, p := range e.welded {
		sound = sound && int(p.vertex) < len(m.Vertices)
	}
	for _, c := range e.corners {
		sound = sound && int(c.face) < len(m.Faces) && int(c.corner) < m.Faces[c.face].Sides && int(c.vertex) < len(m.Vertices)+len(e.added)
	}
	return sound
}

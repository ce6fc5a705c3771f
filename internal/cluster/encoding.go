package cluster

import (
	"hash/crc32"
	"io"
	"unsafe"

	"github.com/scarp3d/scarp/internal/memory"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/mesh"
)

// version must rise whenever the encoding changes, or the hierarchy that a mesh gets. It is part of the [Key].
const version = 2

const magic = 0x4c435053 // "SPCL"

// An encoding is a header, the materials as int64, the moved points, the clusters, a groupRecord for each group, and a CRC-32 of those.
// Then, for each group, come its corners and triangles, whose CRC-32 its record has. All are as they lie in memory, and have no padding.
// The vertices are the mesh's, and are left out.
type header struct {
	magic, version                               uint32
	vertices, materials, moved, clusters, groups uint32
	measures                                     Measures
}

type groupRecord struct {
	bounds                       Sphere
	error, distance              float32
	level                        int32
	clusters, corners, triangles uint32
	checksum                     uint32
}

func checksum(sections ...[]byte) (sum uint32) {
	for _, section := range sections {
		sum = crc32.Update(sum, crc32.IEEETable, section)
	}
	return sum
}

// Encode writes a hierarchy without its vertices, in about 25 bytes for each of the mesh's triangles. It makes many small writes.
func Encode(w io.Writer, h *Hierarchy) error {
	head := []header{{magic, version, uint32(len(h.Vertices)), uint32(len(h.Materials)), uint32(len(h.Moved)), uint32(len(h.Clusters)), uint32(len(h.Groups)), h.Measures}}
	materials, records := make([]int64, len(h.Materials)), make([]groupRecord, len(h.Groups))
	for i, material := range h.Materials {
		materials[i] = int64(material)
	}
	var pages [][]byte
	for i, g := range h.Groups {
		pages = append(pages, memory.Bytes(g.Corners), memory.Bytes(g.Triangles))
		records[i] = groupRecord{g.Bounds, g.Error, g.Distance, g.Level, uint32(g.Clusters), uint32(len(g.Corners)), uint32(len(g.Triangles)), checksum(pages[2*i:]...)}
	}
	sections := [][]byte{memory.Bytes(head), memory.Bytes(materials), memory.Bytes(h.Moved), memory.Bytes(h.Clusters), memory.Bytes(records)}
	sections = append(sections, memory.Bytes([]uint32{checksum(sections...)}))
	for _, section := range append(sections, pages...) {
		if _, err := w.Write(section); err != nil {
			return err
		}
	}
	return nil
}

// decode reads what [Encode] wrote for a mesh with these vertices. It returns nil if that is damaged or inconsistent,
// and takes memory only in proportion to the size.
func decode(r io.ReaderAt, size int64, vertices []mesh.Vertex) *Hierarchy {
	head := make([]header, 1)
	at, ok := readAll(r, 0, memory.Bytes(head))
	c := head[0]
	tables := 8*int64(c.materials) + 12*int64(c.moved) + int64(unsafe.Sizeof(Cluster{}))*int64(c.clusters) + int64(unsafe.Sizeof(groupRecord{}))*int64(c.groups)
	if !ok || c.magic != magic || c.version != version || int(c.vertices) != len(vertices) || tables > size {
		return nil
	}
	h := &Hierarchy{Vertices: vertices, Moved: make([][3]float32, c.moved), Clusters: make([]Cluster, c.clusters), Measures: c.measures}
	materials, records, sum := make([]int64, c.materials), make([]groupRecord, c.groups), []uint32{0}
	sections := [][]byte{memory.Bytes(head), memory.Bytes(materials), memory.Bytes(h.Moved), memory.Bytes(h.Clusters), memory.Bytes(records), memory.Bytes(sum)}
	at, ok = readAll(r, at, sections[1:]...)
	if !ok || sum[0] != checksum(sections[:len(sections)-1]...) {
		return nil
	}
	for _, material := range materials {
		h.Materials = append(h.Materials, int(material))
	}
	h.Groups = make([]Group, len(records))
	starts := make([]int64, len(records))
	var clusters, corners, triangles int64
	for i, g := range records {
		if g.clusters > MaxGroupClusters || g.triangles > maxGroupTriangles || g.corners > 3*g.triangles {
			return nil
		}
		h.Groups[i] = Group{Bounds: g.bounds, Error: g.error, Distance: g.distance, Level: g.level, FirstCluster: int32(clusters), Clusters: int32(g.clusters)}
		starts[i], clusters, corners, triangles = at, clusters+int64(g.clusters), corners+int64(g.corners), triangles+int64(g.triangles)
		at += int64(g.corners)*int64(unsafe.Sizeof(Corner{})) + int64(g.triangles)*int64(unsafe.Sizeof(Triangle{}))
	}
	if at != size || clusters != int64(c.clusters) || !h.hasSoundGraph() {
		return nil
	}
	allCorners, allTriangles := memory.Large[Corner](int(corners)), memory.Large[Triangle](int(triangles))
	for i, g := range records {
		h.Groups[i].Corners, allCorners = allCorners[:g.corners:g.corners], allCorners[g.corners:]
		h.Groups[i].Triangles, allTriangles = allTriangles[:g.triangles:g.triangles], allTriangles[g.triangles:]
	}
	sound := make([]bool, len(records))
	parallel.For(len(records), func(i int) {
		g := &h.Groups[i]
		_, ok := readAll(r, starts[i], memory.Bytes(g.Corners), memory.Bytes(g.Triangles))
		sound[i] = ok && checksum(memory.Bytes(g.Corners), memory.Bytes(g.Triangles)) == records[i].checksum && h.hasSoundPage(g)
	})
	for _, ok := range sound {
		if !ok {
			return nil
		}
	}
	return h
}

// readAll fills sections from consecutive bytes, and returns where those end.
func readAll(r io.ReaderAt, at int64, sections ...[]byte) (end int64, ok bool) {
	for _, section := range sections {
		if n, _ := r.ReadAt(section, at); n < len(section) {
			return at, false
		}
		at += int64(len(section))
	}
	return at, true
}

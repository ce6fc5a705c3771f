package gpucluster

import (
	"math"

	"github.com/scarp3d/scarp/internal/cluster"
	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// texel is one element of the pool, or of the table.
type texel = [4]uint32

const texelBytes = 16

// colorSteps is the code of a colour of 1. A channel is stored as its square root in ten bits, and so reaches 4.
const colorSteps = 511

// pageTexels returns the size of a group's page: two faces to a texel, and then two texels to a vertex.
// A face gives its vertices by their distance from itself, so a page can lie anywhere. wgsl/gpuscene/cluster/pool.wgsl decodes both.
func pageTexels(g *cluster.Group) int { return (len(g.Triangles)+1)/2 + 2*len(g.Corners) }

func (m *Mesh) encodePage(group int, page []texel) {
	h, g := m.Hierarchy, &m.Hierarchy.Groups[group]
	firstVertex := (len(g.Triangles) + 1) / 2
	for i, c := range h.ClustersOf(g) {
		tag := uint32(int(g.FirstCluster)+i) * 13 % 32
		for k := int(c.FirstTriangle); k < int(c.FirstTriangle+c.Triangles); k++ {
			t, to := g.Triangles[k], page[k/2][2*(k%2):]
			offset := func(corner int) uint32 { return uint32(firstVertex - k/2 + 2*int(t.Corners[corner])) }
			to[0], to[1] = offset(0)|offset(1)<<16, offset(2)|uint32(t.Slot)<<14|tag<<27
		}
	}
	for i, c := range g.Corners {
		encodeVertex(page[firstVertex+2*i:], &h.Vertices[c.Vertex], m.local(h.Position(c.Point)), m.hasColor)
	}
}

// local measures a position from the mesh's pivot.
func (m *Mesh) local(p [3]float32) [3]float32 { return recentre.Offset(recentre.Widen(p), m.pivot) }

func encodeVertex(to []texel, v *mesh.Vertex, position [3]float32, hasColor bool) {
	direction := func(d [3]float32) uint32 {
		if d == [3]float32{} {
			d[0] = 1
		}
		return gpumesh.PackDirection(vec.Of(d))
	}
	color := [4]float32{1, 1, 1, 1}
	if hasColor {
		color = v.Color
	}
	var rgb uint32
	for k, value := range color[:3] {
		rgb |= min(uint32(math.Sqrt(float64(min(max(value, 0), 5)))*colorSteps+0.5), 1023) << (10 * k)
	}
	tangent := direction([3]float32(v.Tangent[:3]))
	tangent = tangent>>4&0xfff | tangent>>20<<12 | uint32(min(max(color[3], 0), 1)*127+0.5)<<24
	if v.Tangent[3] < 0 {
		tangent |= 1 << 31
	}
	to[0] = floats(position, 0)
	to[0][3] = direction(v.Normal)
	to[1] = texel{math.Float32bits(v.UV[0]), math.Float32bits(v.UV[1]), tangent, rgb}
}

func floats(xyz [3]float32, w float32) texel {
	return texel{math.Float32bits(xyz[0]), math.Float32bits(xyz[1]), math.Float32bits(xyz[2]), math.Float32bits(w)}
}

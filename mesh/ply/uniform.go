package ply

import (
	"encoding/binary"
	"math"
	"slices"
	"sync/atomic"

	"github.com/scarp3d/scarp/internal/memory"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/blocks"
)

// Scanners write binary records that all have one size, which can be read in parallel. The readers here report whether they could.
// If not they have consumed nothing, and the general reader takes over and names any fault.

// readUniformVertices reads vertices that have no lists, and whose positions are float32.
func readUniformVertices(b *body, e *element, m *mesh.Mesh, position [3]int, attributes func(*mesh.Vertex, record)) bool {
	offsets, stride := make([]int, len(e.properties)), 0
	for i, p := range e.properties {
		offsets[i], stride = stride, stride+p.value.size
	}
	data, bigEndian := b.lines.Rest, b.order == binary.BigEndian
	if slices.ContainsFunc(e.properties, property.isList) || len(data)/stride < e.count {
		return false
	}
	const spareShare = 16 // Room for the copies that creases need, so that adding those does not copy the rest.
	vertices := memory.Large[mesh.Vertex](e.count + e.count/spareShare)[:e.count]
	var failed atomic.Bool
	blocks.Each(e.count, func(start, end int) {
		values, r := make([]float64, len(offsets)), make(record, len(offsets))
		for k := range r {
			r[k] = values[k : k+1]
		}
		for i := start; i < end; i++ {
			for k := range e.properties {
				values[k] = e.properties[k].value.decode(data[i*stride+offsets[k]:], bigEndian)
			}
			x, y, z := values[position[0]], values[position[1]], values[position[2]]
			if !(math.Abs(x+y+z) <= math.MaxFloat64) {
				failed.Store(true)
			}
			p := &vertices[i].Position
			p[0], p[1], p[2] = float32(x), float32(y), float32(z)
			attributes(&vertices[i], r)
		}
	})
	if !failed.Load() {
		m.Vertices, b.lines.Rest = vertices, data[e.count*stride:]
	}
	return !failed.Load()
}

// readUniformFaces reads triangles that follow their vertices, and are each only a count of one byte and indices of four.
func readUniformFaces(b *body, e *element, m *mesh.Mesh, textures int) bool {
	const sides, stride = 3, 1 + 3*4
	data, bigEndian := b.lines.Rest, b.order == binary.BigEndian
	if b.order == nil || len(e.properties) != 1 || e.find(true, "vertex_indices", "vertex_index") < 0 || len(data)/stride < e.count || data[0] != sides {
		return false
	}
	if p := e.properties[0]; p.count.size != 1 || p.value.size != 4 || p.value.kind == float {
		return false
	}
	faces := memory.Large[mesh.Face](e.count)
	var failed atomic.Bool
	blocks.Each(e.count, func(start, end int) {
		for i := start; i < end; i++ {
			r, f := data[i*stride:][:stride], &faces[i]
			x, y, z := uint32At(r[1:], bigEndian), uint32At(r[5:], bigEndian), uint32At(r[9:], bigEndian)
			if r[0] != sides || int(max(x, y, z)) >= len(m.Vertices) {
				failed.Store(true)
				return
			}
			f.Corners[0], f.Corners[1], f.Corners[2], f.Sides, f.Material = x, y, z, sides, min(textures, 1)-1
		}
	})
	if !failed.Load() {
		m.Faces, b.lines.Rest = faces, data[e.count*stride:]
	}
	return !failed.Load()
}

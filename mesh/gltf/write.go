package gltf

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	schema "github.com/qmuntal/gltf"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
	"github.com/scarp3d/scarp/mesh/internal/export"
	"github.com/scarp3d/scarp/mesh/internal/polygon"
)

// maxBinary leaves 256 MiB for JSON below the 4 GiB that a GLB header can count.
const maxBinary = math.MaxUint32 - 256<<20

// Write writes a model as one self-contained GLB file. Each instance gets a node, unless its mesh has 64 or more, or any with a colour.
// Those are written with EXT_mesh_gpu_instancing, in single precision, and read back in another order.
//
// Quads become triangles. Height maps are left out, since glTF has none. An instance that shears
// or flattens, which a node cannot, gets a transformed copy of its mesh. Survey coordinates are in the
// nodes' translations, which are written in double precision.
func Write(to io.Writer, m *mesh.Model) error {
	if err := export.Check(m); err != nil {
		return err
	}
	w := writer{doc: schema.NewDocument(), textures: map[textureKey]int{}}
	w.doc.Asset.Generator, w.doc.Scenes[0].Name = "Scarp", ""
	for i := range m.Materials {
		if err := w.addMaterial(&m.Materials[i]); err != nil {
			return fmt.Errorf("material %d: %w", i, err)
		}
	}
	for _, img := range w.images.List {
		view := w.addView(schema.TargetNone, len(img.Data), func(b []byte) []byte { return append(b, img.Data...) })
		w.doc.Images = append(w.doc.Images, &schema.Image{MimeType: img.MIME, BufferView: view})
	}
	w.addInstances(m)
	if w.size > maxBinary {
		return fmt.Errorf("%d bytes is more than a GLB file can hold", w.size)
	}
	bin := make([]byte, 0, w.size)
	for i, fill := range w.fills {
		bin = fill(bin[:w.doc.BufferViews[i].ByteOffset])
	}
	w.doc.Buffers = []*schema.Buffer{{ByteLength: len(bin), Data: bin}}
	// The encoder drops some write errors, and a bufio.Writer keeps the first for Flush.
	out := bufio.NewWriterSize(to, export.BufferSize)
	if err := schema.NewEncoder(out).Encode(w.doc); err != nil {
		return err
	}
	return out.Flush()
}

// writer lays the binary chunk out before filling it, so that it is allocated once.
type writer struct {
	doc      *schema.Document
	size     int
	fills    []func([]byte) []byte // For each buffer view, the function that appends its bytes.
	images   export.Images
	textures map[textureKey]int
	textured []bool // For each material, whether it has any map.
}

func (w *writer) addView(target schema.Target, size int, fill func([]byte) []byte) *int {
	const alignment = 4
	offset := (w.size + alignment - 1) / alignment * alignment
	w.size, w.fills = offset+size, append(w.fills, fill)
	w.doc.BufferViews = append(w.doc.BufferViews, &schema.BufferView{ByteOffset: offset, ByteLength: size, Target: target})
	return new(len(w.doc.BufferViews) - 1)
}

func (w *writer) addAccessor(a *schema.Accessor) int {
	w.doc.Accessors = append(w.doc.Accessors, a)
	return len(w.doc.Accessors) - 1
}

// addMesh writes a primitive for each material, all over the same vertices.
func (w *writer) addMesh(m *mesh.Mesh) *int {
	indices := map[int][]uint32{}
	for _, f := range m.Faces {
		triangles, n := polygon.Triangles(m.Vertices, f)
		list := indices[f.Material]
		for _, t := range triangles[:n] {
			list = append(list, t[:]...)
		}
		indices[f.Material] = list
	}
	materials := slices.Sorted(maps.Keys(indices))
	// glTF requires UVs on any primitive whose material has a map.
	textured := slices.ContainsFunc(materials, func(i int) bool { return i >= 0 && w.textured[i] })
	attributes := w.addAttributes(m, m.HasUV || textured)
	j := &schema.Mesh{Name: m.Name}
	for _, material := range materials {
		p := &schema.Primitive{Attributes: attributes, Indices: new(w.addIndices(indices[material]))}
		if material >= 0 {
			p.Material = &material
		}
		j.Primitives = append(j.Primitives, p)
	}
	w.doc.Meshes = append(w.doc.Meshes, j)
	return new(len(w.doc.Meshes) - 1)
}

func (w *writer) addIndices(indices []uint32) int {
	view := w.addView(schema.TargetElementArrayBuffer, 4*len(indices), func(b []byte) []byte {
		for _, i := range indices {
			b = le.AppendUint32(b, i)
		}
		return b
	})
	return w.addAccessor(&schema.Accessor{BufferView: view, ComponentType: schema.ComponentUint, Type: schema.AccessorScalar, Count: len(indices)})
}

func (w *writer) addAttributes(m *mesh.Mesh, withUV bool) map[string]int {
	attributes := map[string]int{}
	add := func(name string, kind schema.AccessorType, value func(*mesh.Vertex) [4]float32) {
		width := kind.Components()
		view := w.addView(schema.TargetArrayBuffer, 4*width*len(m.Vertices), func(b []byte) []byte {
			for i := range m.Vertices {
				element := value(&m.Vertices[i])
				b = export.AppendFloats(b, element[:width]...)
			}
			return b
		})
		attributes[name] = w.addAccessor(&schema.Accessor{BufferView: view, Type: kind, Count: len(m.Vertices)})
	}
	add(schema.POSITION, schema.AccessorVec3, func(v *mesh.Vertex) [4]float32 { return pad(v.Position) })
	position := w.doc.Accessors[attributes[schema.POSITION]]
	position.Min, position.Max = extent(m.Vertices)

	// glTF allows only unit directions, so a vertex that has none gets an arbitrary one.
	if export.HasNormals(m) {
		add(schema.NORMAL, schema.AccessorVec3, func(v *mesh.Vertex) [4]float32 {
			return pad(cmp.Or(attribute.Unit(v.Normal), [3]float32{0, 1, 0}))
		})
		if m.HasUV && slices.ContainsFunc(m.Vertices, func(v mesh.Vertex) bool { return v.Tangent != [4]float32{} }) {
			add(schema.TANGENT, schema.AccessorVec4, func(v *mesh.Vertex) [4]float32 {
				return cmp.Or(attribute.UnitTangent(v.Tangent), [4]float32{1, 0, 0, 1})
			})
		}
	}
	if withUV || m.HasUV2 { // sets are numbered from 0 with no gap
		add(schema.TEXCOORD_0, schema.AccessorVec2, func(v *mesh.Vertex) [4]float32 { return [4]float32{v.UV[0], v.UV[1]} })
	}
	if m.HasUV2 {
		add(schema.TEXCOORD_1, schema.AccessorVec2, func(v *mesh.Vertex) [4]float32 { return [4]float32{v.UV2[0], v.UV2[1]} })
	}
	if m.HasColor {
		add(schema.COLOR_0, schema.AccessorVec4, func(v *mesh.Vertex) (c [4]float32) {
			for k := range c {
				c[k] = attribute.Saturate(v.Color[k])
			}
			return c
		})
	}
	return attributes
}

func pad(p [3]float32) [4]float32 { return [4]float32{p[0], p[1], p[2]} }

// extent returns the bounds of all vertices. An accessor's min and max must include unused ones.
func extent(vertices []mesh.Vertex) (lo, hi []float64) {
	inf := math.Inf(1)
	lo, hi = []float64{inf, inf, inf}, []float64{-inf, -inf, -inf}
	for i := range vertices {
		for k, x := range vertices[i].Position {
			lo[k], hi[k] = min(lo[k], float64(x)), max(hi[k], float64(x))
		}
	}
	return lo, hi
}

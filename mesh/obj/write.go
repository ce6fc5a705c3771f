package obj

import (
	"bufio"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/scarp3d/scarp/internal/flatten"
	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
	"github.com/scarp3d/scarp/mesh/internal/export"
)

// Write writes every instance as an object, with its UVs, normals and vertex colours but no
// materials. Quads stay quads, and numbers read back exactly.
// A model in survey coordinates is written in those, with the digits that its millimetres need.
func Write(w io.Writer, m *mesh.Model) error {
	if err := export.CheckFlattened(m); err != nil {
		return err
	}
	return writeGeometry(w, m, "", nil)
}

// writer writes objects one after another. OBJ's indices run through the whole file.
type writer struct {
	out       *bufio.Writer
	materials []string  // Their names, or nil to write none.
	material  int       // The current material.
	written   reference // The number of each attribute written so far.
}

func writeGeometry(to io.Writer, m *mesh.Model, library string, materials []string) error {
	w := writer{out: bufio.NewWriterSize(to, export.BufferSize), materials: materials, material: -1}
	w.end(w.begin("# Written by Scarp"))
	if library != "" {
		w.end(w.begin("mtllib " + library))
	}
	far := export.IsFar(m)
	for _, in := range m.Instances {
		var exact [][3]float64
		if far {
			exact = export.Positions(m.Meshes[in.Mesh], in.Transform)
		}
		w.object(flatten.Instance(m.Meshes[in.Mesh], in), exact)
	}
	return w.out.Flush()
}

func (w *writer) begin(start string) []byte { return append(w.out.AvailableBuffer(), start...) }

// end writes a line. A bufio.Writer keeps its first error for Flush.
func (w *writer) end(line []byte) { _, _ = w.out.Write(append(line, '\n')) }

// object writes a placed mesh. Exact positions, if not nil, replace those of its vertices.
func (w *writer) object(m *mesh.Mesh, exact [][3]float64) {
	w.end(w.begin("o " + oneWord(m.Name, "mesh")))
	positions := w.positions(m, exact)
	hasNormals := export.HasNormals(m)
	before := w.written
	if m.HasUV {
		for i := range m.Vertices {
			uv := m.Vertices[i].UV
			// 1-v needs more bits than v has.
			w.end(strconv.AppendFloat(append(appendFloats(w.begin("vt"), uv[0]), ' '), 1-float64(uv[1]), 'g', -1, 64))
		}
		w.written.uv += uint32(len(m.Vertices))
	}
	if hasNormals {
		for i := range m.Vertices {
			w.end(appendFloats(w.begin("vn"), m.Vertices[i].Normal[:]...))
		}
		w.written.normal += uint32(len(m.Vertices))
	}
	for _, f := range m.Faces {
		w.useMaterial(f.Material)
		line := w.begin("f")
		for _, c := range f.Corners[:f.Sides] {
			line = appendIndex(append(line, ' '), positions[c])
			if m.HasUV || hasNormals {
				line = append(line, '/')
			}
			if m.HasUV {
				line = appendIndex(line, before.uv+c+1)
			}
			if hasNormals {
				line = appendIndex(append(line, '/'), before.normal+c+1)
			}
		}
		w.end(line)
	}
}

// positions writes each distinct position and colour once, so that other programs see faces joined
// across seams. It returns each vertex's index in the file.
func (w *writer) positions(m *mesh.Mesh, exact [][3]float64) []uint32 {
	// Ten digits carry a float32 through the sRGB curve and back.
	const colourDigits = 10
	type point struct {
		position [3]float64
		colour   [3]float32
	}
	seen := make(map[point]uint32, len(m.Vertices))
	indices := make([]uint32, len(m.Vertices))
	for i := range m.Vertices {
		p := point{position: recentre.Widen(m.Vertices[i].Position)}
		if exact != nil {
			p.position = exact[i]
		}
		if m.HasColor {
			p.colour = [3]float32(m.Vertices[i].Color[:3])
		}
		indices[i] = seen[p]
		if indices[i] != 0 {
			continue
		}
		w.written.position++
		indices[i], seen[p] = w.written.position, w.written.position
		line := w.begin("v")
		if exact != nil {
			line = export.AppendDecimals(line, p.position)
		} else {
			line = appendFloats(line, m.Vertices[i].Position[:]...)
		}
		if m.HasColor {
			for _, c := range p.colour {
				line = strconv.AppendFloat(append(line, ' '), attribute.ToSRGB(c), 'g', colourDigits, 64)
			}
		}
		w.end(line)
	}
	return indices
}

func (w *writer) useMaterial(i int) {
	if w.materials == nil || i == w.material {
		return
	}
	w.material = i
	name := noMaterial
	if i >= 0 {
		name = w.materials[i]
	}
	w.end(w.begin("usemtl " + name))
}

func appendFloats(line []byte, values ...float32) []byte {
	for _, x := range values {
		start := len(line) + 1
		line = strconv.AppendFloat(append(line, ' '), float64(x), 'g', -1, 32)
		// Readers parse to double precision and then narrow, which misrounds a few shortest forms.
		if back, _ := strconv.ParseFloat(string(line[start:]), 64); float32(back) != x {
			line = strconv.AppendFloat(line[:start], float64(x), 'g', -1, 64)
		}
	}
	return line
}

func appendIndex(line []byte, i uint32) []byte { return strconv.AppendUint(line, uint64(i), 10) }

// oneWord replaces the characters at which other readers would cut a name short. An empty name becomes otherwise.
func oneWord(name, otherwise string) string {
	if name == "" {
		return otherwise
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune(`#"\:`, r) {
			return '_'
		}
		return r
	}, name)
}

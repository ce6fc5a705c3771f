package obj

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
	"github.com/scarp3d/scarp/mesh/internal/source"
	"github.com/scarp3d/scarp/mesh/internal/text"
)

// reference is a face's corner as the file gives it. Indices count from 1, and 0 is absent.
type reference struct{ position, uv, normal uint32 }

// vertexPool holds the file's separate lists of positions, UVs and normals, and makes a vertex for each combination that faces
// use.
type vertexPool struct {
	positions [][3]float64
	uvs       [][2]float32
	normals   [][3]float32
	colours   [][4]float64 // For each position, as written. A position has no colour if its red is NaN or it is past the end.

	refs   []reference          // The combination that each vertex was made from.
	first  []uint32             // For each position, the index of its first vertex plus one. Most have no other.
	others map[reference]uint32 // The vertices that are not first at their position.
}

func (p *vertexPool) addPosition(line []byte) error {
	values := [7]float64{6: math.NaN()} // X, Y and Z, then a curve's weight, or RGB, or RGBA.
	n, err := text.Floats(line, values[:], 3)
	if err != nil {
		return err
	}
	if n == 5 {
		return errors.New("5 numbers are neither a position nor a position and a colour")
	}
	position, err := text.Position(values[:])
	if err != nil {
		return err
	}
	if n >= 6 {
		for len(p.colours) < len(p.positions) {
			p.colours = append(p.colours, [4]float64{math.NaN()})
		}
		p.colours = append(p.colours, [4]float64(values[3:]))
	}
	p.positions, p.first = append(p.positions, position), append(p.first, 0)
	return source.CheckCount("vertices", len(p.positions), source.MaxVertices)
}

func (p *vertexPool) addUV(line []byte) error {
	var values [3]float64
	_, err := text.Floats(line, values[:], 1)
	p.uvs = append(p.uvs, attribute.FlipV(values[0], values[1]))
	return err
}

func (p *vertexPool) addNormal(line []byte) error {
	var values [3]float64
	_, err := text.Floats(line, values[:], 3)
	p.normals = append(p.normals, [3]float32{float32(values[0]), float32(values[1]), float32(values[2])})
	return err
}

// parseReference reads v, v/vt, v//vn or v/vt/vn.
func (p *vertexPool) parseReference(word []byte) (ref reference, err error) {
	position, rest, _ := bytes.Cut(word, []byte("/"))
	uv, normal, _ := bytes.Cut(rest, []byte("/"))
	ref.position, err = parseIndex("vertex", position, len(p.positions))
	if err == nil && len(uv) > 0 {
		ref.uv, err = parseIndex("UV", uv, len(p.uvs))
	}
	if err == nil && len(normal) > 0 {
		ref.normal, err = parseIndex("normal", normal, len(p.normals))
	}
	return ref, err
}

// parseIndex reads an index into a list of count things. A negative one counts from the end.
func parseIndex(thing string, word []byte, count int) (uint32, error) {
	written, err := strconv.Atoi(string(word))
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a %s index", word, thing)
	}
	i := written
	if i < 0 {
		i += count + 1
	}
	if i < 1 || i > count {
		return 0, fmt.Errorf("%s index %d is out of range (%d so far)", thing, written, count)
	}
	return uint32(i), nil
}

// vertex returns the index of the vertex for a corner, adding it if it is new. applyColours sets its colour later.
func (p *vertexPool) vertex(d *source.Builder, ref reference) uint32 {
	m := &d.Mesh
	index := uint32(len(m.Vertices))
	switch first := &p.first[ref.position-1]; {
	case *first == 0:
		*first = index + 1
	case p.refs[*first-1] == ref:
		return *first - 1
	default:
		if other, ok := p.others[ref]; ok {
			return other
		}
		if p.others == nil {
			p.others = map[reference]uint32{}
		}
		p.others[ref] = index
	}
	v := mesh.Vertex{Color: attribute.White}
	if ref.uv != 0 {
		v.UV, m.HasUV = p.uvs[ref.uv-1], true
	}
	if ref.normal != 0 {
		v.Normal = p.normals[ref.normal-1]
	}
	p.refs = append(p.refs, ref)
	return d.AddVertex(v, p.positions[ref.position-1])
}

// applyColours sets the vertex colours. It runs last, because only the whole file shows whether they run to 1 or to 255.
func (p *vertexPool) applyColours(m *mesh.Mesh, f *source.File) {
	white := 1.0
	if p.coloursAreBytes() {
		white = math.MaxUint8
		f.Notef("vertex colours taken to run from 0 to 255")
	}
	for i, ref := range p.refs {
		if int(ref.position) > len(p.colours) || math.IsNaN(p.colours[ref.position-1][0]) {
			continue
		}
		written, c := p.colours[ref.position-1], &m.Vertices[i].Color
		for k := range 3 {
			c[k] = attribute.FromSRGB(written[k] / white)
		}
		if !math.IsNaN(written[3]) {
			c[3] = float32(written[3] / white)
		}
		m.HasColor = true
	}
}

func (p *vertexPool) coloursAreBytes() bool {
	overOne := false
	for _, c := range p.colours {
		for _, x := range c[:3] {
			if x > math.Floor(x) {
				return false
			}
			overOne = overOne || x > 1
		}
	}
	return overOne
}

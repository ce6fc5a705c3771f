// Package ply reads Stanford PLY files, ASCII or binary in either byte order, and writes binary ones.
//
// It knows the properties that Blender, MeshLab and scanners write: normals, sRGB colours on
// vertices or faces, UVs on vertices or corners, and images named in TextureFile comments.
package ply

import (
	"errors"
	"fmt"
	"io/fs"
	"math"

	"github.com/scarp3d/scarp/internal/fileformat/meshformat"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
	"github.com/scarp3d/scarp/mesh/internal/source"
	"github.com/scarp3d/scarp/mesh/internal/text"
)

func init() {
	meshformat.Register(meshformat.Format{
		Name: "PLY", Extensions: []string{".ply"}, Read: Read, WriteExtension: ".ply", Write: Write, WeldOnExport: true,
	})
}

// Read returns the model in a PLY file.
func Read(fsys fs.FS, name string) (*mesh.Model, error) { return source.Load(fsys, name, parse) }

func parse(f *source.File) (*mesh.Model, error) {
	h, lines, err := open(f)
	if err != nil {
		return nil, err
	}
	d := &source.Builder{Mesh: mesh.Mesh{Name: f.Stem()}}
	b := &body{order: h.order, lines: lines}
	var faces *faceList
	for i := range h.elements {
		switch e := &h.elements[i]; {
		case e.count == 0:
		case e.name == "vertex" && d.Mesh.Vertices == nil:
			err = readVertices(b, e, d)
		case e.name == "face" && faces == nil:
			faces = &faceList{}
			if !readUniformFaces(b, e, &d.Mesh, len(h.textures)) {
				faces, err = readFaces(b, e, len(h.textures))
			}
		default:
			f.Notef("%d of element %.40q skipped", e.count, e.name)
			err = b.each(e, func(record) error { return nil })
		}
		if err != nil {
			return nil, err
		}
	}
	if err := b.checkEnd(); err != nil {
		return nil, err
	}
	if faces == nil {
		return nil, errors.New("no faces: point clouds and triangle strips are not supported")
	}
	if err := faces.addTo(d, f); err != nil {
		return nil, err
	}
	var materials []mesh.Material
	for _, name := range h.textures {
		material := mesh.DefaultMaterial()
		material.Name, material.AlbedoMap = name, f.TextureFile(f.Name, name)
		materials = append(materials, material)
	}
	model, err := f.Model(d, source.GuessCrease)
	if err != nil {
		return nil, err
	}
	model.Materials = materials
	return model, nil
}

// open reads the header, and the body only if the counts are within the limits and fit the file.
func open(f *source.File) (*header, *text.Lines, error) {
	head, err := f.Head(maxHeader)
	if err != nil {
		return nil, nil, err
	}
	lines := text.NewLines(head)
	h, err := parseHeader(lines)
	if err != nil && len(head) < f.Size && len(lines.Rest) == 0 {
		err = fmt.Errorf("the header is over the limit of %d bytes", maxHeader)
	}
	if err != nil {
		return nil, nil, err
	}
	for _, e := range h.elements {
		if limit, ok := map[string]int{"vertex": source.MaxVertices, "face": source.MaxTriangles}[e.name]; ok {
			if err := source.CheckCount(e.name+" elements", e.count, limit); err != nil {
				return nil, nil, err
			}
		}
	}
	start := len(head) - len(lines.Rest)
	if err := h.checkFits(f.Size - start); err != nil {
		return nil, nil, err
	}
	data, err := f.All()
	lines.Rest = data[start:]
	return h, lines, err
}

func readVertices(b *body, e *element, d *source.Builder) error {
	position := e.findAll([]string{"x", "y", "z"})
	if position == nil {
		return fmt.Errorf("element %q lacks x, y or z", e.name)
	}
	normal := e.findAll([]string{"nx", "ny", "nz"}, []string{"normal_x", "normal_y", "normal_z"})
	uv := e.findAll([]string{"s", "t"}, []string{"u", "v"}, []string{"texture_u", "texture_v"}, []string{"texture_s", "texture_t"})
	colour := colourReader(e)
	d.Float32Source = b.order != nil
	for _, index := range position {
		d.Float32Source = d.Float32Source && e.properties[index].value == scalar{float, 4}
	}
	d.Mesh.HasUV, d.Mesh.HasColor = uv != nil, colour != nil
	attributes := func(v *mesh.Vertex, r record) {
		v.Color = attribute.White
		for k, index := range normal {
			v.Normal[k] = float32(r[index][0])
		}
		if uv != nil {
			v.UV = attribute.FlipV(r[uv[0]][0], r[uv[1]][0])
		}
		if colour != nil {
			v.Color = colour(r)
		}
	}
	if d.Float32Source && readUniformVertices(b, e, &d.Mesh, [3]int(position), attributes) {
		return nil
	}
	d.Mesh.Vertices = make([]mesh.Vertex, 0, e.count)
	return b.each(e, func(r record) error {
		p, err := text.Position([]float64{r[position[0]][0], r[position[1]][0], r[position[2]][0]})
		var v mesh.Vertex
		attributes(&v, r)
		d.AddVertex(v, p)
		return err
	})
}

// colourReader returns a function from a record to its linear colour, or nil if the element has none.
func colourReader(e *element) func(record) [4]float32 {
	rgb := e.findAll([]string{"red", "green", "blue"}, []string{"diffuse_red", "diffuse_green", "diffuse_blue"}, []string{"r", "g", "b"})
	if rgb == nil {
		return nil
	}
	alpha := e.find(false, "alpha", "diffuse_alpha", "a")
	var ofByte [256]float32
	for i := range ofByte {
		ofByte[i] = attribute.FromSRGB(float64(i) / math.MaxUint8)
	}
	return func(r record) [4]float32 {
		c := attribute.White
		for k, index := range rgb {
			if x, kind := r[index][0], e.properties[index].value; kind == (scalar{unsigned, 1}) && isIndex(x, len(ofByte)) {
				c[k] = ofByte[int(x)]
			} else {
				c[k] = attribute.FromSRGB(x / kind.maxIntensity())
			}
		}
		if alpha >= 0 {
			c[3] = float32(r[alpha][0] / e.properties[alpha].value.maxIntensity())
		}
		return c
	}
}

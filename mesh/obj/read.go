// Package obj reads and writes Wavefront OBJ files and their MTL material libraries.
//
// A whole file makes one mesh, or in survey coordinates one for each site.
// Quads stay quads, and larger polygons are split into triangles.
// A library or image that is missing leaves a note on the model and is not an error.
package obj

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/internal/fileformat/meshformat"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/source"
	"github.com/scarp3d/scarp/mesh/internal/text"
)

func init() {
	meshformat.Register(meshformat.Format{
		Name: "OBJ", Extensions: []string{".obj"}, Read: Read, WriteExtension: ".obj", Write: Write, WriteWithMaterials: WriteWithMaterials,
	})
}

// noMaterial is how Blender names the absence of a material.
const noMaterial = "(null)"

// Read returns the model in an OBJ file, with the materials that its faces use.
func Read(fsys fs.FS, name string) (*mesh.Model, error) { return source.Load(fsys, name, parse) }

type parser struct {
	file      *source.File
	builder   source.Builder
	vertices  vertexPool
	corners   []uint32 // Of the face being read.
	triangles int

	libraries []string
	material  string         // The current material.
	used      []string       // Names of materials, in the order of first use.
	indices   map[string]int // From a material's name to its index in used.

	group     uint32   // The current smoothing group.
	groups    []uint32 // By face.
	hasGroups bool
}

func parse(f *source.File) (*mesh.Model, error) {
	if f.Size > len("1 ")*source.MaxTriangles {
		if err := f.Stream(func(r io.Reader) error { return checkTriangles(r, source.MaxTriangles) }); err != nil {
			return nil, err
		}
	}
	data, err := f.All()
	if err != nil {
		return nil, err
	}
	p := parser{file: f, builder: source.Builder{Mesh: mesh.Mesh{Name: f.Stem()}}, indices: map[string]int{}}
	if err := eachStatement(data, p.statement); err != nil {
		return nil, err
	}
	p.vertices.applyColours(&p.builder.Mesh, f)
	if p.hasGroups {
		p.builder.Groups = p.groups
	}
	model, err := f.Model(&p.builder, source.GuessCrease)
	if err != nil {
		return nil, err
	}
	model.Materials, err = readMaterials(f, p.libraries, p.used)
	return model, err
}

func (p *parser) statement(keyword, rest []byte) error {
	switch string(keyword) {
	case "v":
		return p.vertices.addPosition(rest)
	case "vt":
		return p.vertices.addUV(rest)
	case "vn":
		return p.vertices.addNormal(rest)
	case "f":
		return p.face(rest)
	case "s":
		return p.smoothingGroup(rest)
	case "usemtl":
		p.material = nameIn(rest)
	case "mtllib":
		p.libraries = append(p.libraries, libraryNames(nameIn(rest))...)
	case "o", "g":
	default:
		p.file.Notef("%.20q statements skipped", keyword)
	}
	return nil
}

func (p *parser) face(line []byte) error {
	p.corners = p.corners[:0]
	var first reference
	for word, rest := text.Word(line); len(word) > 0 && word[0] != '#'; word, rest = text.Word(rest) {
		ref, err := p.vertices.parseReference(word)
		if err != nil {
			return err
		}
		if len(p.corners) == 0 {
			first = ref
		} else if (ref.uv == 0) != (first.uv == 0) || (ref.normal == 0) != (first.normal == 0) {
			return fmt.Errorf("corner %.40q has another form than the face's first", word)
		}
		p.corners = append(p.corners, p.vertices.vertex(&p.builder, ref))
	}
	if err := p.builder.AddPolygon(p.corners, p.materialIndex()); err != nil {
		return err
	}
	for len(p.groups) < len(p.builder.Mesh.Faces) {
		p.groups = append(p.groups, p.group)
	}
	p.triangles += len(p.corners) - 2
	return source.CheckCount("triangles", p.triangles, source.MaxTriangles)
}

func (p *parser) materialIndex() int {
	if p.material == "" || p.material == noMaterial {
		return -1
	}
	i, ok := p.indices[p.material]
	if !ok {
		i = len(p.used)
		p.indices[p.material] = i
		p.used = append(p.used, p.material)
	}
	return i
}

func (p *parser) smoothingGroup(line []byte) error {
	p.hasGroups = true
	switch word, _ := text.Word(line); strings.ToLower(string(word)) {
	case "off", "null", "":
		p.group = 0
	case "on":
		p.group = 1
	default:
		// Groups written as bit flags can overflow into the sign.
		group, err := strconv.ParseInt(string(word), 10, 64)
		if err != nil {
			return fmt.Errorf("%.40q is not a smoothing group", word)
		}
		p.group = uint32(group)
	}
	return nil
}

// eachStatement visits the statements of an OBJ or MTL file, with continued lines joined.
func eachStatement(data []byte, visit func(keyword, rest []byte) error) error {
	if bytes.IndexByte(bytes.TrimRight(data, "\x00"), 0) >= 0 {
		return errors.New("not ASCII or UTF-8 text: it has zero bytes")
	}
	lines := text.NewLines(data)
	for line := lines.Next(); line != nil; line = lines.Next() {
		if line[0] == '#' {
			continue
		}
		if line[len(line)-1] == '\\' {
			line = bytes.Clone(line)
			for line[len(line)-1] == '\\' {
				line[len(line)-1] = ' '
				line = append(line, lines.Next()...)
			}
		}
		if err := visit(text.Word(line)); err != nil {
			return lines.Wrap(err)
		}
	}
	return nil
}

// nameIn returns the name that fills the rest of a line. A # starts a comment only as a word of
// its own, because 3ds Max has names like "Material #25".
func nameIn(line []byte) string {
	for word, rest := text.Word(line); len(word) > 0; word, rest = text.Word(rest) {
		if string(word) == "#" {
			line = line[:bytes.LastIndexByte(line[:len(line)-len(rest)], '#')]
			break
		}
	}
	return strings.Trim(string(line), " \t\"")
}

// libraryNames splits a list of files whose names may hold spaces, by their extension.
func libraryNames(list string) []string {
	var names []string
	line, start := []byte(list), 0
	for word, rest := text.Word(line); len(word) > 0; word, rest = text.Word(rest) {
		if len(rest) == 0 || bytes.HasSuffix(bytes.ToLower(bytes.TrimRight(word, `"`)), []byte(".mtl")) {
			end := len(line) - len(rest)
			names = append(names, nameIn(line[start:end]))
			start = end
		}
	}
	return names
}

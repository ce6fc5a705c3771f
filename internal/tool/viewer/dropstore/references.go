package dropstore

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/tool/viewer/document"
	"github.com/scarp3d/scarp/mesh/obj"
)

// reference is a file or a folder that a scene or a model names.
type reference struct {
	path     string
	owner    string // the path that the scene itself names: this one, or that of the model that names it
	required bool   // false for a material library or an image, which a model can be shown without
}

// references lists the paths that a scene names, and those that its models name. A load cannot tell them all,
// since it stops at the first that is missing.
func (s *Store) references(uses []string) (list []reference) {
	for _, p := range uses {
		list = append(list, reference{p, p, true})
		if s.models[p] == nil && exists(p) {
			s.models[p] = outlineOf(p)
		}
		if o := s.models[p]; o != nil {
			list = append(append(list, o.files...), o.materialFiles(p)...)
		}
	}
	return list
}

// missing returns the references whose files do not exist, each once.
func missing(references []reference) (list []reference) {
	seen := map[string]bool{}
	for _, r := range references {
		if !seen[r.path] && !exists(r.path) {
			list = append(list, r)
		}
		seen[r.path] = true
	}
	return list
}

func anyRequired(references []reference) bool {
	return slices.ContainsFunc(references, func(r reference) bool { return r.required })
}

// missingFilesMessage tells the user which files to add to an input.
func missingFilesMessage(input string, absent []reference) string {
	var names []string
	for _, r := range absent {
		names = append(names, strings.TrimPrefix(r.path, path.Dir(input)+"/"))
	}
	advice := "Drop them on the page, or their folder."
	if len(names) == 1 {
		advice = "Drop it on the page, or its folder."
	}
	if slices.ContainsFunc(names, func(name string) bool { return document.Extension(name) == ".mtl" }) {
		advice += " An MTL file may need images too."
	}
	known := strings.NewReplacer(upFolder, "../", rootFolder, "/")
	return fmt.Sprintf("%s needs %s. %s", path.Base(input), known.Replace(AsDropped(joinNames(names))), advice)
}

// outline is the part of a model that tells which files it names. It is much quicker to read than the geometry.
type outline struct {
	files []reference // of a glTF file
	obj   []byte      // an OBJ file with its libraries, and one triangle for each material
}

// outlineOf returns an empty outline for a file that is not OBJ or glTF, and for a damaged one, which loading will report.
func outlineOf(model string) *outline {
	o := new(outline)
	if !slices.Contains([]string{".obj", ".gltf", ".glb"}, document.Extension(model)) {
		return o
	}
	file, err := os.Open(model)
	if err != nil {
		return o
	}
	defer func() { _ = file.Close() }() // only read from
	if document.Extension(model) == ".obj" {
		o.obj = materialStatements(file)
	} else {
		o.files = gltfReferences(model, bufio.NewReader(file))
	}
	return o
}

func gltfReferences(model string, r *bufio.Reader) (list []reference) {
	const headers = 20 // of a GLB file and its first chunk, whose length is at byte 12
	var text io.Reader = r
	if head, _ := r.Peek(headers); len(head) == headers && bytes.HasPrefix(head, []byte("glTF")) {
		text = io.LimitReader(r, int64(binary.LittleEndian.Uint32(head[12:])))
		_, _ = r.Discard(headers) // Peek has buffered them
	} else if bytes.HasPrefix(head, []byte(byteOrderMark)) {
		_, _ = r.Discard(len(byteOrderMark)) // Peek has buffered it
	}
	var doc struct{ Buffers, Images []struct{ URI string } }
	data, err := io.ReadAll(text)
	if err != nil || json.Unmarshal(data, &doc) != nil {
		return nil
	}
	for i, item := range slices.Concat(doc.Buffers, doc.Images) {
		if strings.HasPrefix(item.URI, "data:") {
			continue
		}
		name, _ := url.PathUnescape(item.URI) // or the empty name
		name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
		if name != "." && fs.ValidPath(name) && !strings.Contains(name, ":") {
			list = append(list, reference{path.Join(path.Dir(model), name), model, i < len(doc.Buffers)})
		}
	}
	return list
}

const byteOrderMark = "\ufeff"

// materialStatements reduces an OBJ file to its distinct mtllib and usemtl lines, each followed by a triangle.
func materialStatements(r io.Reader) []byte {
	const triangle = "f 1 2 3\n"
	text, seen := []byte("v 0 0 0\nv 1 0 0\nv 0 1 0\n"+triangle), map[string]bool{}
	lines := bufio.NewScanner(r)
	const readSize, maxLine = 1 << 20, 1 << 26 // bytes
	lines.Buffer(make([]byte, readSize), maxLine)
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) { // lines may also end in a lone CR
		if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
			return end + 1, data[:end], nil
		}
		return bufio.ScanLines(data, atEOF)
	})
	for lines.Scan() {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte(byteOrderMark)))
		if (bytes.HasPrefix(line, []byte("mtllib")) || bytes.HasPrefix(line, []byte("usemtl"))) && !seen[string(line)] {
			seen[string(line)] = true
			text = fmt.Appendf(text, "%s\n%s", bytes.TrimSuffix(line, []byte(`\`)), triangle)
		}
	}
	return text
}

// materialFiles runs the OBJ reader on the outline, and returns the libraries and the images that the reader looks for.
func (o *outline) materialFiles(model string) (list []reference) {
	if o.obj == nil {
		return nil
	}
	p := &recordingFS{FS: os.DirFS(path.Dir(model)), name: path.Base(model), text: o.obj}
	_, _ = obj.Read(p, p.name) // only what it asks for matters
	for _, name := range p.asked {
		list = append(list, reference{path.Join(path.Dir(model), name), model, false})
	}
	return list
}

// recordingFS is a model's folder with an outline in place of the model. It records the names that are asked for, and opens no images.
type recordingFS struct {
	fs.FS
	name   string
	text   []byte
	asked  []string
	missed bool // the last name was not found, so the reader will try the same base name beside the library
}

func (p *recordingFS) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(p.FS, name)
	last := len(p.asked) - 1
	switch secondTry := p.missed && path.Base(name) == path.Base(p.asked[last]); {
	case name == p.name && err == nil:
		return sizedInfo{info, int64(len(p.text))}, nil
	case !secondTry:
		p.asked, p.missed = append(p.asked, name), err != nil
	case err == nil:
		p.asked[last], p.missed = name, false
	default:
		p.missed = false
	}
	return info, err
}

func (p *recordingFS) Open(name string) (fs.File, error) {
	if name != p.name && document.Extension(name) != ".mtl" {
		return nil, fs.ErrPermission
	}
	file, err := p.FS.Open(name)
	if err == nil && name == p.name {
		file = replacedFile{file, bytes.NewReader(p.text)}
	}
	return file, err
}

type sizedInfo struct {
	fs.FileInfo
	size int64
}

func (r sizedInfo) Size() int64 { return r.size }

type replacedFile struct {
	fs.File
	text io.Reader
}

func (r replacedFile) Read(p []byte) (int, error) { return r.text.Read(p) }

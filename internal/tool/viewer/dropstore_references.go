package viewer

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

	"github.com/scarp3d/scarp/mesh/obj"
)

// reference is a file or a folder that a scene or a model names.
type reference struct {
	path     string
	user     string // the path in the scene that it belongs to: its own, or its model's
	required bool   // or else it is a material library or an image, which a model can do without
}

// references lists the paths that a scene names, and those that its models do. A load would stop at the first that is missing.
func (s *DropStore) references(uses []string) (list []reference) {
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

// missing returns the references that lead nowhere, each once.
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

// askFor tells the user which files to add to an input.
func askFor(input string, lacking []reference) string {
	var names []string
	for _, r := range lacking {
		names = append(names, strings.TrimPrefix(r.path, path.Dir(input)+"/"))
	}
	advice := "Drop them on the page, or their folder."
	if len(names) == 1 {
		advice = "Drop it on the page, or its folder."
	}
	if slices.ContainsFunc(names, func(name string) bool { return extension(name) == ".mtl" }) {
		advice += " An MTL file may need images too."
	}
	known := strings.NewReplacer(upFolder, "../", rootFolder, "/")
	return fmt.Sprintf("%s needs %s. %s", path.Base(input), known.Replace(AsDropped(listOf(names))), advice)
}

// outline is as much of a model as tells which files it names, without the time that its geometry takes.
type outline struct {
	files []reference // of a glTF file
	obj   []byte      // an OBJ file with its libraries, and one triangle for each material
}

// outlineOf gives an empty outline for any other file, and for a damaged one, which loading will report.
func outlineOf(model string) *outline {
	o := new(outline)
	if !slices.Contains([]string{".obj", ".gltf", ".glb"}, extension(model)) {
		return o
	}
	file, err := os.Open(model)
	if err != nil {
		return o
	}
	defer func() { _ = file.Close() }() // only read from
	if extension(model) == ".obj" {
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
		_, _ = r.Discard(headers) // it has them
	} else if bytes.HasPrefix(head, []byte(byteOrderMark)) {
		_, _ = r.Discard(len(byteOrderMark)) // likewise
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
		if name = path.Clean(strings.ReplaceAll(name, `\`, "/")); name != "." && fs.ValidPath(name) && !strings.Contains(name, ":") {
			list = append(list, reference{path.Join(path.Dir(model), name), model, i < len(doc.Buffers)})
		}
	}
	return list
}

const byteOrderMark = "\ufeff"

func materialStatements(r io.Reader) []byte {
	const triangle = "f 1 2 3\n"
	text, seen := []byte("v 0 0 0\nv 1 0 0\nv 0 1 0\n"+triangle), map[string]bool{}
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 1<<20), 1<<26)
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

// materialFiles has the OBJ reader follow the outline, and returns the libraries and the images that it looks for.
func (o *outline) materialFiles(model string) (list []reference) {
	if o.obj == nil {
		return nil
	}
	p := &probe{FS: os.DirFS(path.Dir(model)), name: path.Base(model), text: o.obj}
	_, _ = obj.Read(p, p.name) // only what it asks for matters
	for _, name := range p.asked {
		list = append(list, reference{path.Join(path.Dir(model), name), model, false})
	}
	return list
}

// probe is a model's folder with an outline in place of the model. It notes what is asked for, and gives out no images.
type probe struct {
	fs.FS
	name   string
	text   []byte
	asked  []string
	missed bool // the last that was asked for, for which the reader now tries a file of the same name beside the library
}

func (p *probe) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(p.FS, name)
	last := len(p.asked) - 1
	switch secondTry := p.missed && path.Base(name) == path.Base(p.asked[last]); {
	case name == p.name && err == nil:
		return resized{info, int64(len(p.text))}, nil
	case !secondTry:
		p.asked, p.missed = append(p.asked, name), err != nil
	case err == nil:
		p.asked[last], p.missed = name, false
	default:
		p.missed = false
	}
	return info, err
}

func (p *probe) Open(name string) (fs.File, error) {
	if name != p.name && extension(name) != ".mtl" {
		return nil, fs.ErrPermission
	}
	file, err := p.FS.Open(name)
	if err == nil && name == p.name {
		file = replaced{file, bytes.NewReader(p.text)}
	}
	return file, err
}

type resized struct {
	fs.FileInfo
	size int64
}

func (r resized) Size() int64 { return r.size }

type replaced struct {
	fs.File
	text io.Reader
}

func (r replaced) Read(p []byte) (int, error) { return r.text.Read(p) }

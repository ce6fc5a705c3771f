package scrub

import (
	"bytes"
	"encoding/base64"
	"io/fs"
	"maps"
	"math"
	"os"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scarp3d/scarp/mesh/meshfile"
)

type memoryFolder struct{ fstest.MapFS }

func (m memoryFolder) Add(name string, data []byte) (string, error) {
	m.MapFS[name] = &fstest.MapFile{Data: data}
	return name, nil
}

func memoryFolderOf(files map[string]any) memoryFolder {
	m := memoryFolder{fstest.MapFS{}}
	for name, content := range files {
		must(m.Add(name, join(content)))
	}
	return m
}

// allButReplaced draws all materials but one.
var allButReplaced = Use{Drawn: func(name string) bool { return name != "replaced" }, Named: func(string) bool { return false }}

// copyModel checks a copy's file names, secrets and notices. [Model] itself checks that the copy draws the same.
func copyModel(t *testing.T, name string, from memoryFolder, want string) memoryFolder {
	t.Helper()
	once, twice := memoryFolderOf(nil), memoryFolderOf(nil)
	if _, err := Model(from, name, allButReplaced, once); err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	if got := strings.Join(slices.Sorted(maps.Keys(once.MapFS)), ","); got != want {
		t.Errorf("%s: the copy has %s, want %s", name, got, want)
	}
	for file, content := range once.MapFS {
		if bytes.Contains(content.Data, []byte(secret)) || file == name && !bytes.Contains(content.Data, []byte(notice)) {
			t.Errorf("%s becomes %q", file, content.Data)
		}
	}
	must(Model(once, name, allButReplaced, twice))
	if !reflect.DeepEqual(once, twice) {
		t.Errorf("%s changes when it is copied again", name)
	}
	return once
}

var textureWithSecret = pngWith("tEXt", "Author\x00"+secret)

func TestOBJ(t *testing.T) {
	obj := "\ufeff# from C:\\Users\\SECRET\\a.max\n# Copyright " + notice + "\n# SECRET\nmtllib C:\\SECRET\\my lib.mtl gone-SECRET.mtl spare.mtl # SECRET\n" + `o SECRET
v 500000.001 0 0 # SECRET
v 500001 0 0 #SECRET
v 500000 \
  1 0
vt 0 0
g SECRET
s 1 SECRET
usemtl SECRET
usemtl Material #25 # SECRET
f 1/1 2/1 3/1
usemtl replaced
f 3/1 2/1 1/1
usemtl C:\SECRET\skin.png
f 1/1 2/1 3/1
usemtl (null)
f 1/1 2/1 3/1
l 1 2 SECRET
`
	mtl := `# Blender MTL File: 'SECRET.blend'
# SPDX-License-Identifier: MIT
newmtl SECRET
map_Kd SECRET.png
newmtl Material #25
Kd 1 0.5 0 # SECRET
Ka 0.5 0.5 0.5
illum 3
refl gone-SECRET.png
map_Ks SECRET.png
map_Kd SECRET.png
map_Kd -s 2 2 /home/SECRET/2 skins.png -clamp on
map_Ns maps\rough.png
newmtl replaced
map_Kd SECRET.png
newmtl C:\SECRET\skin.png
d 0.5
`
	for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
		copied := copyModel(t, "a.obj", memoryFolderOf(map[string]any{
			"a.obj": strings.ReplaceAll(obj, "\n", lineEnd), "my lib.mtl": strings.ReplaceAll(mtl, "\n", lineEnd), "spare.mtl": "newmtl other",
			"2 skins.png": textureWithSecret, "maps/rough.png": textureWithSecret, "SECRET.png": textureWithSecret,
		}), "2 skins.png,a.obj,maps/rough.png,my lib.mtl")
		if text := string(copied.MapFS["my lib.mtl"].Data); !strings.Contains(text, "# SPDX-License-Identifier: MIT\n") || !strings.Contains(text, "newmtl replaced\n") {
			t.Errorf("the library is %s", text)
		}
	}
}

func floats(values ...float32) (data []byte) {
	for _, v := range values {
		data = le.AppendUint32(data, math.Float32bits(v))
	}
	return data
}

func TestPLYAndSTL(t *testing.T) {
	header := func(format string) string {
		return "ply\r\nformat " + format + " 1.0\r\ncomment SECRET\r\nobj_info (c) " + notice + "\r\n" + `comment TextureFile /home/SECRET/skin.png
comment TextureFile /home/SECRET/unused.png
element vertex 3
property float x
property float y
property list uchar uchar SECRET
property float z
element SECRET 1
property uchar a
element face 1
property list uchar int vertex_indices
end_header
`
	}
	facet := join(floats(0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0), "SE")
	for _, c := range []struct {
		name, want string
		content    any
	}{
		{"a.ply", "a.ply,skin.png", header("ascii") + "0 0 2 7 7 0\n1 0 0 0\n0 1 1 7 0\n7\n3 0 1 2\n"},
		{"a.ply", "a.ply,skin.png", join(header("binary_little_endian"), floats(0, 0), "\x06SECRET", floats(0, 1, 0), "\x00", floats(0, 0, 1), "\x00", floats(0), "a\x03", 0, 1, 2)},
		{"a.stl", "a.stl", join(join("solid SECRET\x00(c) "+notice, make([]byte, 80))[:80], 1, facet, "CRET SECRET")},
		{"a.STL", "a.STL", "solid (c) " + notice + " C:\\SECRET.prt\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0 # SECRET\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid SECRET\n"},
	} {
		copyModel(t, c.name, memoryFolderOf(map[string]any{c.name: c.content, "skin.png": textureWithSecret, "unused.png": textureWithSecret}), c.want)
	}
}

func TestGLTF(t *testing.T) {
	buffer := join(floats(0, 0, 0), "SECRET..", floats(1, 0, 0), "SECRET..", floats(0, 1, 0), "SECRET..", floats(0, 0, 1, 0, 0, 1), "SECRET..", textureWithSecret)
	document := func(uri string) []byte {
		return padded(join(`{"asset": {"version": "2.0", "generator": "SECRET", "copyright": "`+notice+`",
	"extras": {"note": "SECRET", "license": "CC-BY-4.0", "author": "Jo"}},
"extras": "SECRET", "extensionsUsed": ["SECRET_x", "KHR_texture_transform"], "extensions": {"SECRET_x": {}},
"scene": 1, "scenes": [{"name": "SECRET", "nodes": [0]}, {"nodes": [1]}], "cameras": [{"name": "SECRET"}], "animations": [{"name": "SECRET"}],
"nodes": [{"mesh": 0}, {"name": "SECRET", "children": [2, 3], "translation": [500000.001, 0, 0]}, {"camera": 0}, {"mesh": 1, "extras": {"a": "SECRET"}}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}, {"name": "SECRET", "primitives": [
	{"attributes": {"POSITION": 0}, "material": 0, "mode": 0},
	{"attributes": {"POSITION": 0, "_SECRET": 1, "TEXCOORD_0": 1, "TEXCOORD_2": 2}, "material": 2, "targets": [{"POSITION": 1}]},
	{"attributes": {"POSITION": 0, "TEXCOORD_1": 2}, "material": 1}]}],
"materials": [{"name": "SECRET"}, {"name": "replaced", "emissiveTexture": {"index": 0, "texCoord": 1}}, {"extras": "SECRET",
	"pbrMetallicRoughness": {"metallicFactor": 0, "baseColorTexture": {"index": 1, "extensions": {"KHR_texture_transform": {"texCoord": 2, "scale": [2, 2]}}}},
	"normalTexture": {"index": 2, "texCoord": 2, "scale": 0}, "occlusionTexture": {"index": 0}, "emissiveTexture": {"index": 3, "texCoord": 2}}],
"textures": [{"source": 0}, {"source": 1, "sampler": 0, "name": "SECRET"}, {"source": 2}, {"source": 3}], "samplers": [{"wrapS": 33071, "name": "SECRET"}],
"images": [{"uri": "SECRET.png"}, {"bufferView": 2, "name": "SECRET"}, {"uri": "maps/my%20skin.png"}, {"uri": "/home/SECRET.png"}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "name": "SECRET"},
	{"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 3, "type": "VEC2"}, {"bufferView": 1, "componentType": 5126, "count": 3, "type": "VEC2"}],
"bufferViews": [{"buffer": 0, "byteLength": 60, "byteStride": 20}, {"buffer": 0, "byteOffset": 60, "byteLength": 24},
	{"buffer": 0, "byteOffset": 92, "byteLength": `, strconv.Itoa(len(textureWithSecret)), `}],
"buffers": [{`+uri+`"byteLength": `, strconv.Itoa(len(buffer)), `}]}`), ' ')
	}
	chunks := join(len(document("")), "JSON", document(""), len(padded(buffer, 0)), "BIN\x00", padded(buffer, 0), 8, "XTRASECRET..")
	for _, c := range []struct {
		name, want string
		content    []byte
	}{
		{"a.gltf", "a.bin,a.gltf,maps/my skin.png", document(`"uri": "a.bin",`)},
		{"a.gltf", "a.gltf,maps/my skin.png", document(`"uri": "data:application/octet-stream;base64,` + base64.StdEncoding.EncodeToString(buffer) + `",`)},
		{"a.glb", "a.glb,maps/my skin.png", join("glTF", 2, 12+len(chunks), chunks)},
	} {
		copied := copyModel(t, c.name, memoryFolderOf(map[string]any{c.name: c.content, "a.bin": buffer, "SECRET.png": textureWithSecret, "maps/my skin.png": textureWithSecret}), c.want)
		model := must(meshfile.Read(copied, c.name))
		if text := string(copied.MapFS[c.name].Data); !strings.Contains(text, `author: Jo\nlicense: CC-BY-4.0`) || strings.Contains(text, "extras") ||
			!bytes.Equal(model.Materials[0].AlbedoMap.Encoded, plainPNG) {
			t.Errorf("%s becomes %q", c.name, text)
		}
	}
}

// The readers' own fixtures come from other programs.
func TestStoredModelsCanBeCopied(t *testing.T) {
	copied := 0
	for _, dir := range []string{"../../../mesh", "../../../testdata"} {
		must(0, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
			files := os.DirFS(path.Join(dir, path.Dir(name)))
			if _, unread := meshfile.Read(files, path.Base(name)); unread == nil {
				if _, err := Model(files, path.Base(name), allButReplaced, memoryFolderOf(nil)); err != nil {
					t.Errorf("%s: %v", name, err)
				}
				copied++
			}
			return err
		}))
	}
	if copied == 0 {
		t.Error("there are no models")
	}
}

// FuzzModel requires that whatever can be read is copied or refused, without a panic.
func FuzzModel(f *testing.F) {
	f.Add("a.obj", []byte("mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n"), []byte("newmtl m\nKd 1\nmap_Kd -s 2 a.png\n"))
	f.Add("a.ply", []byte("ply\nformat ascii 1.0\ncomment TextureFile a.png\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"+
		"element face 1\nproperty list uchar int vertex_index\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n"), []byte{})
	f.Add("a.gltf", []byte(`{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],`+
		`"materials":[{"normalTexture":{"index":0}}],"textures":[{"source":0}],"images":[{"uri":"a.png"}],"buffers":[{"uri":"a.mtl","byteLength":36}],`+
		`"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],"bufferViews":[{"byteLength":36}]}`), floats(0, 0, 0, 1, 0, 0, 0, 1, 0))
	f.Fuzz(func(_ *testing.T, name string, model, side []byte) {
		_, _ = Model(memoryFolderOf(map[string]any{name: model, "a.mtl": side, "a.png": plainPNG}), name, allButReplaced, memoryFolderOf(nil))
	})
}

package gltf_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image/color"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/gltf"
	"github.com/scarp3d/scarp/mesh/internal/meshtest"
)

var reader = meshtest.Reader(gltf.Read)

// fixture is a unit square with spare accessors, for tests to edit.
const fixture = `{
"asset": {"version": "2.0"},
"scenes": [{"nodes": [0]}],
"nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
"accessors": [
  {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
  {"bufferView": 1, "componentType": 5121, "type": "SCALAR", "count": 6},
  {"bufferView": 1, "byteOffset": 6, "componentType": 5121, "type": "SCALAR", "count": 4},
  {"bufferView": 2, "componentType": 5122, "type": "VEC3", "count": 4},
  {"bufferView": 2, "byteOffset": 8, "componentType": 5120, "normalized": true, "type": "VEC3", "count": 4},
  {"bufferView": 2, "byteOffset": 12, "componentType": 5123, "normalized": true, "type": "VEC2", "count": 4},
  {"bufferView": 2, "byteOffset": 16, "componentType": 5121, "normalized": true, "type": "VEC3", "count": 4},
  {"componentType": 5126, "type": "VEC3", "count": 4, "sparse": {"count": 2,
    "indices": {"bufferView": 1, "byteOffset": 1, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 24}}},
  {"bufferView": 2, "byteOffset": 20, "componentType": 5120, "normalized": true, "type": "VEC4", "count": 4}],
"bufferViews": [
  {"buffer": 0, "byteLength": 48},
  {"buffer": 0, "byteOffset": 48, "byteLength": 12},
  {"buffer": 0, "byteOffset": 60, "byteLength": 96, "byteStride": 24}],
"buffers": [{"byteLength": 156, "uri": "my%20data.bin"}],
"materials": [{}, {
  "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.5, 0.5, 1], "metallicFactor": 0, "baseColorTexture": {"index": 0,
    "extensions": {"KHR_texture_transform": {"offset": [0.5, 0], "rotation": 0.3, "texCoord": 1}}}},
  "normalTexture": {"index": 1, "texCoord": 1, "scale": 2}, "occlusionTexture": {"index": 0},
  "emissiveFactor": [1, 0.5, 0], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}},
  "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true}],
"textures": [{"source": 0, "sampler": 0}, {"source": 1}],
"samplers": [{"wrapS": 33071, "wrapT": 33648}],
"images": [{"uri": "red.png"}, {"uri": "absent.png"}]
}`

var red = color.NRGBA{255, 0, 0, 255}

func buffer(t testing.TB) string {
	values := []any{[]float32{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}, []uint8{0, 1, 2, 0, 2, 3, 0, 1, 3, 2, 0, 0}}
	for _, p := range [][2]int16{{0, 0}, {300, 0}, {300, -200}, {0, -200}} {
		values = append(values, []int16{p[0], p[1], 0, 0}, []int8{0, 0, -128, 0}, []uint16{65535, 13107}, []uint8{255, 51, 0, 0}, []int8{0, 0, 90, 90})
	}
	var data []byte
	for _, v := range values {
		var err error
		data, err = binary.Append(data, binary.LittleEndian, v)
		if err != nil {
			t.Fatal(err)
		}
	}
	return string(data)
}

// edited returns the fixture's files after applying edits, which are pairs of old and new text.
func edited(t testing.TB, edits ...string) []string {
	t.Helper()
	file := fixture
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(file, edits[i]) {
			t.Fatalf("the fixture lacks %s", edits[i])
		}
		file = strings.Replace(file, edits[i], edits[i+1], 1)
	}
	return []string{"m/a.gltf", file, "m/my data.bin", buffer(t), "m/red.png", meshtest.PNG(t, red), "my data.bin", buffer(t)}
}

func glb(t testing.TB) string {
	text := strings.Replace(fixture, `, "uri": "my%20data.bin"`, "", 1)
	text += strings.Repeat(" ", -len(text)&3)
	number := func(n int) string { return string(binary.LittleEndian.AppendUint32(nil, uint32(n))) }
	chunks := number(len(text)) + "JSON" + text + number(len(buffer(t))) + "BIN\x00" + buffer(t)
	return "glTF" + number(2) + number(12+len(chunks)) + chunks
}

func TestWaysToStoreASquare(t *testing.T) {
	for name, files := range map[string][]string{
		"external": edited(t),
		"Windows":  edited(t, "{", "\ufeff{", "my%20data.bin", `.\\my data.bin`),
		"data URI": edited(t, "my%20data.bin", "data:application/gltf-buffer;base64,"+base64.StdEncoding.EncodeToString([]byte(buffer(t)))),
		"GLB":      {"a.glb", glb(t)},
		"strip":    edited(t, `"indices": 1`, `"indices": 2, "mode": 5`),
		"fan":      edited(t, `"indices": 1`, `"mode": 6`),
		"no scene": edited(t, `"scenes": [{"nodes": [0]}],`, ""),
		"lines":    edited(t, `"indices": 1}`, `"indices": 1}, {"attributes": {"POSITION": 0}, "mode": 1}`),
	} {
		t.Run(name, func(t *testing.T) {
			m := reader.Read(t, files...)
			if area, _ := meshtest.Measure(m); area != 1 || m.Triangles() != 2 || meshtest.OpenEdges(m.Meshes[0]) != 4 {
				t.Fatalf("area %v in %+v", area, m.Meshes[0])
			}
			for _, v := range m.Meshes[0].Vertices {
				meshtest.Near(t, "normal", v.Normal[:], 0, 0, 0, 1)
				meshtest.Near(t, "colour", v.Color[:], 0, 1, 1, 1, 1)
			}
		})
	}
}

func TestInterleavedAndQuantised(t *testing.T) {
	m := reader.Read(t, edited(t,
		`"POSITION": 0`, `"POSITION": 3, "NORMAL": 4, "TEXCOORD_0": 5, "COLOR_0": 6`,
		`"scenes"`, `"extensionsRequired": ["KHR_mesh_quantization"], "scenes"`)...).Meshes[0]
	v := meshtest.Corner(m, 0, 2)
	meshtest.Near(t, "position", v.Position[:], 0, 300, -200, 0)
	meshtest.Near(t, "normal", v.Normal[:], 0, 0, 0, -1)
	meshtest.Near(t, "UV", v.UV[:], 1e-7, 1, 0.2)
	meshtest.Near(t, "colour", v.Color[:], 1e-7, 1, 0.2, 0, 1)
	if !m.HasUV || !m.HasColor {
		t.Error("attributes are not flagged")
	}
}

func TestSparse(t *testing.T) {
	for base, last := range map[string]float32{"": 0, `"bufferView":0,`: 1} {
		m := reader.Read(t, edited(t, `"POSITION": 0`, `"POSITION": 7`, `{"componentType": 5126`, "{"+base+`"componentType": 5126`)...).Meshes[0]
		meshtest.Near(t, "first replaced", meshtest.Corner(m, 0, 1).Position[:], 0, 1, 1, 0)
		meshtest.Near(t, "second replaced", meshtest.Corner(m, 0, 2).Position[:], 0, 0, 1, 0)
		meshtest.Near(t, "kept", meshtest.Corner(m, 1, 2).Position[:], 0, 0, last, 0)
	}
}

func TestMissingNormalsAreFlat(t *testing.T) {
	files := edited(t)
	files[3] = files[3][:44] + "\x00\x00\x00\x3e" + files[3][48:] // Lifts the last corner by 1/8.
	if hard := meshtest.HardPoints(reader.Read(t, files...).Meshes[0]); hard != 2 {
		t.Errorf("%d hard points, want both ends of the fold", hard)
	}
}

func TestHierarchyAndInstancing(t *testing.T) {
	m := reader.Read(t, edited(t, `[{"mesh": 0}]`, `[
		{"matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 0,0,7,1], "children": [1, 2]},
		{"mesh": 0, "translation": [1, 0, 0], "rotation": [0, 0.70710678, 0, 0.70710678], "scale": [-3, 1, 1]},
		{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0, "ROTATION": 8, "SCALE": 3}}}},
		{"mesh": 0}]`)...)
	if len(m.Meshes) != 1 || len(m.Instances) != 5 {
		t.Fatalf("%d meshes and %d instances", len(m.Meshes), len(m.Instances))
	}
	child, instanced := m.Instances[0].Transform.Apply([3]float64{1, 1, 0}), m.Instances[3].Transform.Apply([3]float64{1, 1, 0})
	meshtest.Near(t, "child's corner", child[:], 1e-9, 2, 2, 13)
	meshtest.Near(t, "instance's corner", instanced[:], 1e-9, 402, 602, 7)
}

func TestMaterials(t *testing.T) {
	model := reader.Read(t, edited(t, `"indices": 1}`,
		`"indices": 1, "material": 0}, {"attributes": {"POSITION": 0, "TEXCOORD_1": 5}, "indices": 1, "material": 1}`)...)
	if len(model.Meshes) != 1 || model.Meshes[0].Faces[1].Material != 0 || model.Meshes[0].Faces[2].Material != 1 {
		t.Fatalf("primitives became %+v", model.Meshes)
	}
	plain, m := model.Materials[0], model.Materials[1]
	meshtest.Near(t, "defaults", []float64{plain.Metallic, plain.Roughness, plain.BaseColor[0], plain.AlphaCutoff}, 0, 1, 1, 1, 0.5)
	meshtest.Near(t, "factors", []float64{m.Metallic, m.BaseColor[0], m.NormalScale, m.Emission[1], m.AlphaCutoff}, 0, 0, 0.5, 2, 2, 0.25)
	meshtest.Near(t, "second UV set", meshtest.Corner(model.Meshes[0], 2, 0).UV[:], 1e-7, 1, 0.2)
	a := m.AlbedoMap
	if meshtest.Pixel(t, a) != red || a.MIME != "image/png" || a.Offset != [2]float64{0.5, 0} || a.Scale != [2]float64{1, 1} ||
		a.Rotation != 0.3 || a.WrapU != mesh.WrapClamp || a.WrapV != mesh.WrapMirror || m.AlphaMode != mesh.AlphaMask || !m.DoubleSided {
		t.Errorf("got %+v with %+v", m, a)
	}
	meshtest.WantNote(t, model, `"absent.png" skipped`)
	meshtest.WantNote(t, model, "occlusion map skipped")
}

func TestRefusals(t *testing.T) {
	var chain strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&chain, `{"children": [%d]},`, i+1)
	}
	const instanced = `{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 7}}}},`
	for cause, edits := range map[string][]string{
		`"KHR_draco_mesh_compression" is not`: {`"scenes"`, `"extensionsRequired": ["KHR_draco_mesh_compression"], "scenes"`},
		`version "1.0"`:                       {`"2.0"`, `"1.0"`},
		"node 0 is in a cycle":                {`{"mesh": 0}`, `{"children": [1]}, {"mesh": 0, "children": [0]}`},
		"1001 levels of nodes":                {`{"mesh": 0}`, chain.String() + `{"mesh": 0}`},
		"1000001 nodes is over the limit":     {`{"mesh": 0}`, strings.Repeat("{},", 1_000_000) + "{}"},
		"node 0 does not exist":               {`{"mesh": 0}`, "null"},
		"mesh 3 does not exist":               {`"mesh": 0`, `"mesh": 3`},
		"material 5 does not exist":           {`"indices": 1`, `"indices": 1, "material": 5`},
		"index 3 is out of range":             {`"count": 4`, `"count": 3`},
		"5 elements do not fit":               {`"count": 4`, `"count": 5`},
		"triangles is over the limit":         {`"count": 6`, `"count": 3000000000`},
		"whole triangles":                     {`"count": 6`, `"count": 5`},
		"where other attributes have":         {`"POSITION": 0`, `"POSITION": 3, "NORMAL": 0`, `"count": 4`, `"count": 3`},
		"unknown component type 5130":         {"5126", "5130"},
		"unknown mode 9":                      {`"indices": 1`, `"mode": 9`},
		"not unsigned":                        {"5121", "5120"},
		"out of order":                        {`"POSITION": 0`, `"POSITION": 7`, `"byteOffset": 1,`, `"byteOffset": 2,`},
		"has no buffer view":                  {`"POSITION": 0`, `"POSITION": 7`, `4, "sparse"`, `100000000, "sparse"`},
		"outside its buffer":                  {`"byteLength": 48`, `"byteLength": 480`},
		"has 156 of 4000000000 bytes":         {"156", "4000000000"},
		`"none.bin": file does not exist`:     {"my%20data", "none"},
		"inside the model's folder":           {"my%20data", "../my%20data"},
		"no faces":                            {`"indices": 1`, `"mode": 0`},
		"over the limit of 100": { // Triangles that share their data.
			`"count": 4},`, `"count": 4}, {"componentType": 5121, "type": "SCALAR", "count": 60000},`,
			`"indices": 1}`, `"indices": 1}` + strings.Repeat(`, {"attributes": {"POSITION": 0}, "indices": 1}`, 110),
		},
		"1310720000000 triangles in all instances": {
			`4, "sparse"`, `65536, "sparse"`, `"count": 6}`, `"count": 60000000}`, `{"mesh": 0}`, instanced + "{}",
		},
		"instances is over the limit": {
			`4, "sparse"`, `65536, "sparse"`, `{"mesh": 0}`, `{"children": [1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16]},` + strings.Repeat(instanced, 16) + "{}",
		},
	} {
		reader.WantError(t, cause, edited(t, edits...)...)
	}
	files := edited(t)
	files[3] = string(binary.LittleEndian.AppendUint32(nil, math.Float32bits(float32(math.NaN())))) + files[3][4:]
	reader.WantError(t, "position [NaN", files...)
	for whole, length := glb(t), 1; length < len(whole); length++ {
		reader.WantError(t, "truncated", "a.glb", whole[:length])
	}
}

func TestOnlyFilesThatGaveSomethingAreListed(t *testing.T) {
	files := append(edited(t, `"indices": 1}`, `"indices": 1, "material": 1}`), "m/absent.png", "a diary, and no image")
	if got := reader.Read(t, files...).Files; !slices.Equal(got, []string{"m/a.gltf", "m/my data.bin", "m/red.png"}) {
		t.Errorf("got %q", got)
	}
}

// FuzzAccessors mutates the numbers and the buffer of a document that uses every accessor. Mutating its text would rarely get past
// the parser.
func FuzzAccessors(f *testing.F) {
	files := edited(f, `"POSITION": 0}, "indices": 1}`, `"POSITION": 7, "NORMAL": 4, "TANGENT": 8, "TEXCOORD_1": 5, "COLOR_0": 6}, "indices": 1, "mode": 4,
		"material": 1}, {"attributes": {"POSITION": 3, "TEXCOORD_0": 5}, "indices": 2, "mode": 5}`,
		`"mesh": 0`, `"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0, "ROTATION": 8, "SCALE": 3}}}`)
	number := regexp.MustCompile(`: \d+`)
	f.Add(files[3], []byte{9, 1, 20, 255}, uint8(0), int64(0))
	f.Add(files[3], []byte{}, uint8(21), int64(math.MaxInt64))
	f.Fuzz(func(t *testing.T, buffer string, nudges []byte, wild uint8, to int64) {
		changes := map[byte]int64{} // By a number's place in the document.
		for pair := range slices.Chunk(nudges, 2) {
			changes[pair[0]] = int64(int8(pair[len(pair)-1]))
		}
		place := byte(0)
		text := number.ReplaceAllStringFunc(files[1], func(found string) string {
			value, _ := strconv.ParseInt(found[2:], 10, 64)
			place++
			if place == wild {
				value = to
			}
			return fmt.Sprint(": ", value+changes[place])
		})
		reader.WantErrorOrValid(t, files[0], text, files[2], buffer, files[4], files[5])
	})
}

func FuzzRead(f *testing.F) {
	f.Add(glb(f))
	f.Add(edited(f, `"POSITION": 0}`, `"POSITION": 7, "NORMAL": 4, "TANGENT": 8, "TEXCOORD_1": 5, "COLOR_0": 6}, "material": 1`)[1])
	f.Add(edited(f, `"mesh": 0`, `"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"ROTATION": 8}}}`)[1])
	files := edited(f)
	f.Fuzz(func(t *testing.T, file string) {
		reader.WantErrorOrValid(t, append([]string{files[0], file}, files[2:]...)...)
	})
}

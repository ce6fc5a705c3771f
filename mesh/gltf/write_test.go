package gltf_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image/color"
	"image/jpeg"
	"math/rand/v2"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/gltfcheck"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/gltf"
	"github.com/scarp3d/scarp/mesh/internal/meshtest"
)

// export writes a model, has the Khronos validator check the file, and reads it back.
func export(t *testing.T, m *mesh.Model) (back *mesh.Model, file []byte) {
	t.Helper()
	var out bytes.Buffer
	if err := gltf.Write(&out, m); err != nil {
		t.Fatal(err)
	}
	gltfcheck.Validate(t, out.Bytes())
	return reader.Read(t, "a.glb", out.String()), out.Bytes()
}

func TestWriteKeepsMaterials(t *testing.T) {
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, meshtest.Image(red), nil); err != nil {
		t.Fatal(err)
	}
	encoded := &mesh.Texture{Encoded: photo.Bytes(), MIME: "image/jpeg", Offset: [2]float64{0.1, 0.2}, Scale: [2]float64{3, 4}, Rotation: 0.5, WrapV: mesh.WrapMirror}
	blue := color.NRGBA{128, 128, 255, 255}
	want := mesh.Material{
		Name: "wall", BaseColor: [4]float64{0.1, 0.2, 0.3, 0.4}, Metallic: 0.25, Roughness: 0, Emission: [3]float64{8, 4, 0},
		NormalScale: 0.5, OcclusionStrength: 0.75, DoubleSided: true, AlphaMode: mesh.AlphaMask, AlphaCutoff: 0.125,
	}
	textured := want
	textured.AlbedoMap, textured.OcclusionMap, textured.EmissionMap, textured.MetallicRoughnessMap = encoded, encoded, encoded, encoded
	textured.NormalMap = &mesh.Texture{Image: meshtest.Image(blue)}
	m := mesh.NewModel(mesh.Box(1))
	m.Materials = []mesh.Material{textured, mesh.DefaultMaterial()}
	m.Meshes[0].Faces[1].Material, m.Meshes[0].Faces[4].Material = 0, 1

	back, file := export(t, m)
	if n := bytes.Count(file, photo.Bytes()); n != 1 {
		t.Errorf("the JPEG is in the file %d times", n)
	}
	got := back.Materials[0]
	for _, texture := range []*mesh.Texture{got.AlbedoMap, got.OcclusionMap, got.EmissionMap, got.MetallicRoughnessMap} {
		texture.Image = nil
		if fmt.Sprint(texture) != fmt.Sprint(encoded) {
			t.Errorf("texture is %+v", texture)
		}
	}
	if meshtest.Pixel(t, got.NormalMap) != blue || got.NormalMap.Scale != [2]float64{1, 1} {
		t.Errorf("normal map is %+v", got.NormalMap)
	}
	got.AlbedoMap, got.OcclusionMap, got.EmissionMap, got.MetallicRoughnessMap, got.NormalMap = nil, nil, nil, nil, nil
	if got != want || back.Materials[1] != mesh.DefaultMaterial() {
		t.Errorf("materials are %+v and %+v", got, back.Materials[1])
	}
	for i, f := range back.Meshes[0].Faces {
		side := map[[3]float32]int{{-1, 0, 0}: 1, {0, 0, 1}: 2}[meshtest.Corner(back.Meshes[0], i, 0).Normal]
		if f.Material != side-1 {
			t.Errorf("face %d has material %d, want %d", i, f.Material, side-1)
		}
	}
}

func TestWriteKeepsTransforms(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	r := random.NormFloat64
	m := mesh.NewModel(mesh.Box(1))
	for range 50 {
		turn := mesh.Rotate([3]float64{r(), r(), r()}, 360*r())
		m.Instances = append(m.Instances, mesh.Instance{Transform: mesh.Translate(r(), r(), r()).Mul(turn).Mul(mesh.Scale(1e4*r(), r(), r()))})
	}
	back, _ := export(t, m)
	if len(back.Meshes) != 1 {
		t.Errorf("instances became %d meshes", len(back.Meshes))
	}
	for i, in := range m.Instances {
		meshtest.Near(t, "transform", back.Instances[i].Transform[:], 1e-9, in.Transform[:]...)
	}
}

func TestWriteCorrectsValuesThatGLTFForbids(t *testing.T) {
	rough := mesh.Box(1)
	rough.HasUV, rough.HasColor, rough.Faces[0].Material = false, true, 0
	rough.Vertices[0].Normal, rough.Vertices[1].Normal, rough.Vertices[2].Color = [3]float32{}, [3]float32{3, 0, 0}, [4]float32{2, -1, 0, 1}
	rough.Vertices = append(rough.Vertices, mesh.Vertex{Position: [3]float32{9, 9, 9}})
	m := mesh.NewModel(rough, &mesh.Mesh{}, mesh.Sphere(1), mesh.Plane(1))
	m.Instances[2].Transform = mesh.Scale(-2, 1, 1).Mul(mesh.Rotate([3]float64{0, 0, 1}, 30))
	m.Instances[3].Transform = mesh.Scale(1, 0, 1)
	m.Materials = []mesh.Material{{BaseColor: [4]float64{2, 2, 2, 2}, Roughness: 3, AlbedoMap: &mesh.Texture{Image: meshtest.Image(red)}}}

	back, _ := export(t, m)
	area, volume := meshtest.Measure(m)
	backArea, backVolume := meshtest.Measure(back)
	meshtest.Near(t, "area and volume", []float64{backArea, backVolume}, 1e-5, area, volume)
}

// redWebP returns a lossless WebP file of one red pixel.
func redWebP() string {
	// After a header of zeros for 1 x 1 come three flags, then five prefix codes of one symbol each.
	const header, flags, codeBits, oneSymbol = 32, 3, 11, 0b101
	var codes uint64
	for i, symbol := range []uint64{0, 255, 0, 255, 0} { // Green, red, blue, alpha and distance.
		codes |= (symbol<<3 | oneSymbol) << (flags + codeBits*i)
	}
	stream := binary.LittleEndian.AppendUint64(append([]byte{0x2f}, make([]byte, header/8)...), codes)
	return "RIFF\x1a\x00\x00\x00WEBPVP8L\x0d\x00\x00\x00" + string(stream) + "\x00"
}

func TestWebPIsReadAndWrittenAsPNG(t *testing.T) {
	files := edited(t,
		`{"POSITION": 0}`, `{"POSITION": 0, "TEXCOORD_1": 5}, "material": 1`,
		`"source": 0`, `"extensions": {"EXT_texture_webp": {"source": 0}}`, "red.png", "red.webp")
	back, _ := export(t, reader.Read(t, append(files, "m/red.webp", redWebP())...))
	if albedo := back.Materials[0].AlbedoMap; meshtest.Pixel(t, albedo) != red || albedo.MIME != "image/png" {
		t.Errorf("got %+v", albedo)
	}
}

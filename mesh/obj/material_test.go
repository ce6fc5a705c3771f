package obj_test

import (
	"bytes"
	"image/color"
	"io"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/meshtest"
	"github.com/scarp3d/scarp/mesh/obj"
)

var (
	brick   = color.NRGBA{200, 60, 40, 255}
	grey    = color.NRGBA{90, 90, 90, 255}
	normals = color.NRGBA{140, 120, 250, 255}
)

// withLibrary returns a triangle with one material of the given statements, and images to name.
func withLibrary(t testing.TB, statements string) []string {
	return []string{
		"model/a.obj", triangle + "mtllib none.mtl lib\\my library.mtl\nusemtl Material #1 # used\nf 1 2 3",
		"model/lib/my library.mtl", "\ufeffnewmtl Material #1\r\n" + statements,
		"model/lib/maps/old brické.png", meshtest.PNG(t, brick),
		"model/lib/grey.png", meshtest.PNG(t, grey),
		"model/lib/normals.png", meshtest.PNG(t, normals),
		"model/lib/broken.png", meshtest.PNG(t, grey)[:40],
		"outside.png", meshtest.PNG(t, grey),
	}
}

const everything = `Kd 0.5 0.25 1
Ke 2
Ns 250
d 0.75
map_Kd -s 2 4 -blendu on maps\old brické.png -o 0.5 0.25 -clamp on
map_Bump normals.png -bm 1.5
disp -mm -0.1 0.3 grey.png
map_Pm grey.png
`

func checkEverything(t *testing.T, m mesh.Material) {
	t.Helper()
	meshtest.Near(t, "colour", m.BaseColor[:], 0, 0.5, 0.25, 1, 0.75)
	meshtest.Near(t, "emission", m.Emission[:], 0, 2, 2, 2)
	meshtest.Near(t, "factors", []float64{m.Roughness, m.Metallic, m.NormalScale, m.DisplacementBase, m.DisplacementGain}, 0, 0.5, 1, 1.5, -0.1, 0.3)
	if meshtest.Pixel(t, m.AlbedoMap) != brick || meshtest.Pixel(t, m.NormalMap) != normals || meshtest.Pixel(t, m.HeightMap) != grey {
		t.Error("the maps are mixed up")
	}
	if got := meshtest.Pixel(t, m.MetallicRoughnessMap); got.G != 255 || got.B != grey.B {
		t.Errorf("metallic-roughness pixel is %v", got)
	}
	// OBJ's v = 0 is v = 1 here, and must land 0.25 above the bottom of the image.
	a := m.AlbedoMap
	meshtest.Near(t, "placement", []float64{a.Scale[0], a.Scale[1], a.Offset[0], a.Offset[1] + a.Scale[1]}, 0, 2, 4, 0.5, 0.75)
	if a.WrapU != mesh.WrapClamp || m.AlphaMode != mesh.AlphaBlend {
		t.Errorf("wrap %v, alpha mode %v", a.WrapU, m.AlphaMode)
	}
}

func TestMaterial(t *testing.T) {
	model := reader.Read(t, withLibrary(t, everything)...)
	checkEverything(t, model.Materials[0])
	meshtest.WantNote(t, model, `"none.mtl" skipped`)
	meshtest.WantNote(t, model, "used as a normal map")
}

func TestMapRoles(t *testing.T) {
	read := func(statements string) mesh.Material {
		return reader.Read(t, withLibrary(t, statements)...).Materials[0]
	}
	if m := read("bump grey.png"); m.NormalMap != nil || meshtest.Pixel(t, m.HeightMap) != grey || m.DisplacementGain != 0 {
		t.Errorf("a grey bump map gives %+v", m)
	}
	if m := read("disp -imfchan g normals.png"); meshtest.Pixel(t, m.HeightMap).R != normals.G {
		t.Error("-imfchan is ignored")
	}
	if m := read("map_Kd normals.png\nmap_d grey.png"); m.AlphaMode != mesh.AlphaMask || meshtest.Pixel(t, m.AlbedoMap) != (color.NRGBA{140, 120, 250, 90}) {
		t.Errorf("an opacity map gives %+v", m)
	}
	if m := read("Kd 0 0 0\nTr 0.25\nmap_Kd C:\\Users\\me\\grey.png"); meshtest.Pixel(t, m.AlbedoMap) != grey || m.BaseColor != [4]float64{1, 1, 1, 0.75} {
		t.Errorf("a 3ds Max material gives %+v", m)
	}
}

func TestUnusableImagesAreNotes(t *testing.T) {
	for name, note := range map[string]string{
		"absent.png":        "does not exist",
		"broken.png":        "broken.png\" skipped",
		"../../outside.png": "inside the model's folder",
		"/outside.png":      "inside the model's folder",
	} {
		model := reader.Read(t, withLibrary(t, "map_Kd "+name)...)
		meshtest.WantNote(t, model, note)
		if model.Materials[0].AlbedoMap != nil {
			t.Errorf("%s was read", name)
		}
	}
	// The header of a BMP image 30,000 pixels square.
	huge := "BM\x00\x00\x00\x00\x00\x00\x00\x00\x36\x00\x00\x00\x28\x00\x00\x00\x30\x75\x00\x00\x30\x75\x00\x00\x01\x00\x18\x00" + strings.Repeat("\x00", 24)
	meshtest.WantNote(t, reader.Read(t, append(withLibrary(t, "map_Kd huge.bmp"), "model/lib/huge.bmp", huge)...), "30000x30000 is over the limit")
}

func TestBrokenLibrary(t *testing.T) {
	reader.WantError(t, `my library.mtl": line 2: "red" is not a number`, withLibrary(t, "Kd red")...)
	reader.WantError(t, "option -s", withLibrary(t, "map_Kd -s grey.png")...)
}

type memoryFile struct {
	bytes.Buffer
	closed func(contents string)
}

func (f *memoryFile) Close() error {
	f.closed(f.String())
	return nil
}

func TestWriteWithMaterials(t *testing.T) {
	model := reader.Read(t, withLibrary(t, everything)...)
	twin := mesh.DefaultMaterial()
	twin.Name = model.Materials[0].Name
	model.Materials = append(model.Materials, twin)
	m := model.Meshes[0]
	m.Faces = append(m.Faces, m.Faces[0], m.Faces[0])
	m.Faces[1].Material, m.Faces[2].Material = -1, 1

	var file bytes.Buffer
	var beside []string
	err := obj.WriteWithMaterials(&file, model, "out/my rock.obj", func(name string) (io.WriteCloser, error) {
		return &memoryFile{closed: func(contents string) { beside = append(beside, name, contents) }}, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	back := reader.Read(t, append([]string{"my rock.obj", file.String()}, beside...)...)
	checkEverything(t, back.Materials[0])
	if f := back.Meshes[0].Faces; f[0].Material != 0 || f[1].Material != -1 || f[2].Material != 1 || back.Materials[1].AlbedoMap != nil {
		t.Errorf("faces are %v", f)
	}
}

func FuzzLibrary(f *testing.F) {
	f.Add(everything)
	f.Add("map_d -imfchan m grey.png\nmap_Pr -t 1 2 3 grey.png\nnorm broken.png\nKd spectral a.rfl\nd -halo 1")
	f.Add("Tr 1\nKa 0.5 0.5 0.5\nillum 3\nmap_Ns grey.png\nrefl -type sphere grey.png")
	files := withLibrary(f, "")
	f.Fuzz(func(t *testing.T, statements string) {
		reader.WantErrorOrValid(t, append(files[:len(files):len(files)], files[2], files[3]+statements)...)
		reader.WantErrorOrValid(t, append(files[:len(files):len(files)], files[2], "# Blender\n"+files[3]+statements)...)
	})
}

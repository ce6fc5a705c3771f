package material_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scarp3d/scarp/internal/testutil/realdata"
	"github.com/scarp3d/scarp/material"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// imageFile encodes an image of rows, as its name says. Phase runs from 0 at the top to 2π at the bottom.
func imageFile(t *testing.T, name string, width int, row func(phase float64) color.NRGBA) *fstest.MapFile {
	t.Helper()
	const height = 32
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetNRGBA(i%width, i/width, row(2*math.Pi*float64(i/width)/height))
	}
	var out bytes.Buffer
	if strings.HasSuffix(strings.ToLower(name), ".jpg") {
		check(t, jpeg.Encode(&out, img, nil))
	} else {
		check(t, png.Encode(&out, img))
	}
	return &fstest.MapFile{Data: out.Bytes()}
}

// filesNamed makes images that can be identified by their width, which is their index in the list plus one.
func filesNamed(t *testing.T, names ...string) fstest.MapFS {
	t.Helper()
	files := fstest.MapFS{}
	for i, name := range names {
		files[name] = imageFile(t, name, i+1, func(float64) color.NRGBA { return color.NRGBA{128, 128, 255, 255} })
	}
	return files
}

func folderAndZip(t *testing.T, files fstest.MapFS) []string {
	t.Helper()
	folder, archive := filepath.Join(t.TempDir(), "set"), filepath.Join(t.TempDir(), "set.zip")
	var zipped bytes.Buffer
	w := zip.NewWriter(&zipped)
	check(t, errors.Join(os.CopyFS(folder, files), w.AddFS(files), w.Close(), os.WriteFile(archive, zipped.Bytes(), 0o600)))
	return []string{folder, archive}
}

func TestRolesComeFromNames(t *testing.T) {
	for name, c := range map[string]struct {
		files []string
		want  map[string]int // role to place in files
	}{
		"Poly Haven": {
			[]string{
				"textures/metal_plate_diff_1k.jpg", "textures/metal_plate_nor_gl_1k.png", "textures/metal_plate_nor_dx_1k.png", "textures/metal_plate_disp_1k.png",
				"textures/metal_plate_ao_1k.jpg", "textures/metal_plate_rough_1k.jpg", "textures/metal_plate_metal_1k.jpg", "metal_plate_1k.blend",
			},
			map[string]int{"albedo": 0, "normal": 1, "height": 3, "occlusion": 4, "roughness": 5, "metallic": 6},
		},
		"ambientCG": {
			[]string{
				"Rock020_1K-JPG_Color.jpg", "Rock020_1K-JPG_NormalGL.jpg", "Rock020_1K-JPG_NormalDX.jpg", "Rock020_1K-JPG_Displacement.JPG",
				"Rock020_1K-JPG_AmbientOcclusion.jpg", "Rock020_1K-JPG_Roughness.jpg", "Rock020.png", "__MACOSX/._Rock020_1K-JPG_Color.jpg",
			},
			map[string]int{"albedo": 0, "normal": 1, "height": 3, "occlusion": 4, "roughness": 5},
		},
		"packed":              {[]string{"a_arm_1k.jpg"}, map[string]int{"occlusion": 0, "roughness": 0, "metallic": 0}},
		"packed and separate": {[]string{"a_arm.png", "a_rough.png", "a_ao.png"}, map[string]int{"occlusion": 2, "roughness": 1, "metallic": 0}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, path := range folderAndZip(t, filesNamed(t, c.files...)) {
				set, err := material.Open(path)
				check(t, err)
				for role, img := range imagesOf(set) {
					place, wanted := c.want[role]
					if wanted != (img != nil) || (wanted && (img.Bounds().Dx() != place+1 || set.Files[role] != c.files[place])) {
						t.Errorf("%s: the %s map is %q, or not that file's image", filepath.Base(path), role, set.Files[role])
					}
				}
				if set.DirectX {
					t.Error("it is taken for DirectX")
				}
			}
		})
	}
}

func imagesOf(s *material.Set) map[string]image.Image {
	return map[string]image.Image{"albedo": s.Albedo, "normal": s.Normal, "height": s.Height, "occlusion": s.Occlusion, "roughness": s.Roughness, "metallic": s.Metallic}
}

func TestNormalConvention(t *testing.T) {
	// Heights of sin(phase) rise down the image where cos(phase) > 0, so the normal leans up it: high green in OpenGL.
	const openGL, directX = 1, -1
	for _, c := range []struct {
		name        string
		green       float64
		wantDirectX bool
	}{
		{"a_normal.png", openGL, false}, {"a_normal.png", directX, true},
		{"a_nor_dx.png", openGL, true}, {"A_NormalDX.jpg", directX, true}, {"a_nor_gl.png", directX, false},
	} {
		set, err := material.Read(fstest.MapFS{
			"a_height.png": imageFile(t, ".png", 8, func(phase float64) color.NRGBA {
				v := uint8(128 + 100*math.Sin(phase))
				return color.NRGBA{v, v, v, 255}
			}),
			c.name: imageFile(t, c.name, 16, func(phase float64) color.NRGBA {
				return color.NRGBA{128, uint8(128 + c.green*60*math.Cos(phase)), 240, 255}
			}),
		})
		check(t, err)
		if set.DirectX != c.wantDirectX {
			t.Errorf("%+v: DirectX is %t", c, set.DirectX)
		}
	}
}

func TestBadSetGetsOneLine(t *testing.T) {
	refused := func(path, mention string) {
		t.Helper()
		if _, err := material.Open(path); err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), mention) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want one line with the path and %q", err, mention)
		}
	}
	cut := func(name string) fstest.MapFS {
		files := filesNamed(t, name, "a_color.png")
		files[name].Data = files[name].Data[:len(files[name].Data)-20]
		return files
	}
	for mention, files := range map[string]fstest.MapFS{
		"both a_color.png and b_diff.jpg":    filesNamed(t, "a_color.png", "b_diff.jpg"),
		"no image is named":                  filesNamed(t, "holiday.jpg"),
		"a_disp.png: the image is truncated": cut("a_disp.png"),
		"a_disp.jpg: the image is truncated": cut("a_disp.jpg"),
		"a_disp.tga: not a PNG, JPEG":        {"a_disp.tga": {Data: []byte("and so on")}},
		"a_disp.exr: the OpenEXR file is":    {"a_disp.exr": {Data: []byte("v/1\x01\x02\x00\x00\x00 and so on")}},
		"a_disp.tif: the image is truncated": {"a_disp.tif": {Data: []byte("II*\x00")}},
		"are UDIM tiles":                     filesNamed(t, "a_color.1001.png", "a_color.1002.png"),
		"both a/color.png and b/color.png":   filesNamed(t, "a/color.png", "b/color.png"),
		"both R1_Color.png and R2_Color.png": filesNamed(t, "R1_Color.png", "R2_Color.png"),
		"a_disp.png: 16385x32 is over":       {"a_disp.png": imageFile(t, ".png", 16385, func(float64) color.NRGBA { return color.NRGBA{} })},
	} {
		for _, path := range folderAndZip(t, files) {
			refused(path, mention)
		}
	}
	folder := folderAndZip(t, filesNamed(t, "a_color.png"))[0]
	refused(filepath.Join(folder, "a_color.png"), "a folder or a zip")
	refused(filepath.Join(folder, "missing"), "missing")
}

func TestRealSets(t *testing.T) {
	data, err := os.ReadFile(realdata.Path(t, "expected.json"))
	check(t, err)
	var entries map[string]json.RawMessage
	check(t, json.Unmarshal(data, &entries))
	separate := []string{"albedo", "height", "normal", "occlusion", "roughness"}
	packed := slices.Insert(slices.Clone(separate), 2, "metallic")
	for name, roles := range map[string][]string{"Grass001": separate, "Rock020": separate, "Snow008A": separate, "gray_rocks": packed, "red_bricks_04": packed} {
		t.Run(name, func(t *testing.T) {
			set, err := material.Open(realdata.Path(t, "materials/"+name))
			check(t, err)
			if !slices.Equal(slices.Sorted(maps.Keys(set.Files)), roles) {
				t.Fatalf("it has %v, want %v", set.Files, roles)
			}
			for role, file := range set.Files {
				var want struct {
					Width, Height int
					Convention    string `json:"normal_convention"`
				}
				check(t, json.Unmarshal(entries["materials/"+name+"/"+file], &want))
				if size := imagesOf(set)[role].Bounds().Size(); size != image.Pt(want.Width, want.Height) {
					t.Errorf("%s is %v, want %+v", file, size, want)
				}
				if got := map[bool]string{false: "OpenGL", true: "DirectX"}[set.DirectX]; role == "normal" && got != want.Convention {
					t.Errorf("%s is taken for %s, want %s", file, got, want.Convention)
				}
			}
		})
	}
}

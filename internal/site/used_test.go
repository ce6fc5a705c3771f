package site

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scarp3d/scarp/scenefile"
	"golang.org/x/image/tiff"
)

// TestNothingPrivateIsCopied puts a diary wherever a reader looks and takes nothing.
func TestNothingPrivateIsCopied(t *testing.T) {
	const diary = "dear diary"
	var picture, scan bytes.Buffer
	img := image.NewGray(image.Rect(0, 0, 2, 2))
	err := errors.Join(png.Encode(&picture, img), tiff.Encode(&scan, img, nil))
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"outside.png":         picture.String() + diary,
		"m/a.obj":             "mtllib a.mtl\nmtllib diary.txt\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
		"m/a.mtl":             "newmtl m\nmap_Kd skin.png\nmap_Ke diary.txt\nnorm ../outside.png\ndisp link.png\n",
		"m/skin.png":          picture.String(),
		"m/diary.txt":         diary,
		"tiles/a.asc":         "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 2\n3 4\n",
		"tiles/a.prj":         "EPSG:32633",
		"tiles/0.tif":         scan.String() + diary,
		"set/scan.png":        picture.String() + diary,
		"set/metal_color.png": picture.String(), "set/metal_spec.png": picture.String() + diary, "set/metal.png": picture.String() + diary,
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	from, to := t.TempDir(), t.TempDir()
	if err := errors.Join(err, os.CopyFS(from, files), os.Symlink("../outside.png", filepath.Join(from, "m", "link.png"))); err != nil {
		t.Fatal(err)
	}
	used := []string{filepath.Join(from, "tiles"), filepath.Join(from, "m", "a.obj"), filepath.Join(from, "set")}
	document, err := scenefile.Open(used[0], []string{"objects.0.source=" + used[1], "material.source=" + used[2]})
	if err == nil {
		err = copyScene(t.Context(), document, used, filepath.Join(to, "a.toml"))
	}
	if err != nil {
		t.Fatal(err)
	}
	sizes, err := sizesIn(to)
	for name := range sizes {
		if data, _ := os.ReadFile(filepath.Join(to, name)); strings.Contains(string(data), diary) {
			t.Errorf("%s was copied", name)
		}
	}
	for _, name := range []string{"files/tiles/a.asc", "files/tiles/a.prj", "files/set/metal_color.png", "files-2/a.obj", "files-2/a.mtl", "files-2/skin.png"} {
		if err != nil || sizes[name] == 0 {
			t.Errorf("%s is not among %v: %v", name, sizes, err)
		}
	}
}

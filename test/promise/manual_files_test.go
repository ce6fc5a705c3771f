package promise

import (
	"archive/zip"
	"bytes"
	"image"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/cogtest"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/meshfile"
)

// standInFiles returns small files under the names that the manual uses. If a page names another file, add it here.
var standInFiles = sync.OnceValue(func() map[string][]byte {
	files := map[string][]byte{}
	add := func(names string, data []byte) {
		for name := range strings.FieldsSeq(names) {
			files[name] = data
		}
	}
	hills := func(x, y float64) float64 { return 120 + 100*math.Sin(x*math.Pi/32)*math.Cos(y*math.Pi/64) }
	grey := image.NewGray(image.Rect(0, 0, 32, 32))
	for i := range grey.Pix {
		grey.Pix[i] = uint8(hills(float64(i%32*2), float64(i/32*4)))
	}
	picture := encoded(func(w io.Writer) error { return png.Encode(w, grey) })
	add("alps.png moss.png", picture)
	add("dem.tif alps.tif", cogtest.File(256, 256, 30, func(x, y float64) float32 { return float32(hills(x, y)) }))
	add("N42E001.hgt.zip", zipped(bytes.Repeat([]byte{3, 0, 3, 9, 3, 20}, 1201*1201/3+1)[:2*1201*1201], "N42E001.hgt"))

	maps := []string{"rock_color.png", "rock_height.png", "rock_nor_gl.png"}
	add("Rock020_1K-JPG.zip textures/red_bricks_04.zip", zipped(picture, maps...))
	for _, name := range maps {
		add("gray_rocks/"+name+" textures/rocks/"+name, picture)
	}

	box := mesh.NewModel(mesh.Box(0.1))
	for _, name := range []string{"spot.obj", "model.glb", "models/arch.glb"} {
		add(name, encoded(func(w io.Writer) error { return meshfile.Write(w, name, box, nil) }))
	}
	add("valley.toml", []byte(`version = 1
terrain.source = "alps.png"
cameras.pass.eye = [0, 900, 900]
cameras.lake.eye = [900, 900, 0]
cameras.summit.eye = [0, 900, -900]
`))
	return files
})

func encoded(write func(io.Writer) error) []byte {
	var file bytes.Buffer
	check(write(&file))
	return file.Bytes()
}

func zipped(data []byte, names ...string) []byte {
	return encoded(func(w io.Writer) error {
		archive := zip.NewWriter(w)
		for _, name := range names {
			must(must(archive.Create(name)).Write(data))
		}
		return archive.Close()
	})
}

// filesInBlocks lists the files that a page shows in one code block and uses in another.
// Each name maps to a string that identifies the block with the file's text.
var filesInBlocks = map[string]string{"arch.toml": "models/arch.glb", "mossy.wgsl": "textures.moss,", "canyon.toml": "[cameras.rim]"}

// workDirFor returns a new folder with the files that a page's commands and code expect.
func workDirFor(t *testing.T, p page) string {
	dir := t.TempDir()
	for name, data := range standInFiles() {
		writeFile(filepath.Join(dir, name), data)
	}
	check(os.CopyFS(filepath.Join(dir, "examples", "scenes"), os.DirFS(inRepo("examples", "scenes"))))
	for name, mark := range filesInBlocks {
		for _, b := range p.blocks {
			if strings.Contains(b.text, mark) {
				writeFile(filepath.Join(dir, name), []byte(b.text))
			}
		}
	}
	return dir
}

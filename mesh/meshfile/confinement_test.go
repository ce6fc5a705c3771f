package meshfile_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/mesh/internal/meshtest"
	"github.com/scarp3d/scarp/mesh/meshfile"
)

// TestAModelReadsNothingOutsideItsFolder refers to a file in every way that leads out, from every place that takes a name.
func TestAModelReadsNothingOutsideItsFolder(t *testing.T) {
	const gltf = `{"asset": {"version": "2.0"}, "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
		"materials": [{"emissiveTexture": {"index": 0}}], "textures": [{"source": 0}], "images": [{"uri": %s}],
		"accessors": [{"componentType": 5126, "type": "VEC3", "count": 3%s}],
		"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": %[1]s}]}`
	dir := t.TempDir()
	folder := filepath.Join(dir, "model")
	err := os.CopyFS(dir, meshtest.Files("x.png", meshtest.PNG(t, brick), "x.mtl", "newmtl m", "x.bin", strings.Repeat("\x00", 36), "model/in/.keep", ""))
	for _, extension := range []string{".png", ".mtl", ".bin"} {
		err = errors.Join(err, os.Symlink("../x"+extension, filepath.Join(folder, "link"+extension)))
	}
	err = errors.Join(err, os.Symlink(dir, filepath.Join(folder, "up")))
	root, errRoot := os.OpenRoot(folder)
	if err := errors.Join(err, errRoot); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = root.Close() }()

	for _, way := range []string{"../x", `..\x`, "in/../../x", "%2e%2e/x", "..%2Fx", dir + "/x", "file://" + dir + "/x", `C:\x`, `\\host\x`, "link", "up/x"} {
		for place, files := range map[string][]string{
			"mtllib":      {"a.obj", strings.Replace(plainOBJ, "a.mtl", way+".mtl", 1)},
			"map_Kd":      {"a.obj", plainOBJ, "a.mtl", "newmtl m\nmap_Kd " + way + ".png"},
			"TextureFile": {"a.ply", strings.Replace(meshLabPLY, "mur été", way, 1)},
			"image":       {"a.gltf", fmt.Sprintf(gltf, strconv.Quote(way+".png"), "")},
			"buffer":      {"a.gltf", fmt.Sprintf(gltf, strconv.Quote(way+".bin"), `, "bufferView": 0`)},
		} {
			var own []string
			for pair := range slices.Chunk(files, 2) {
				own = append(own, pair[0])
				if root.WriteFile(pair[0], []byte(pair[1]), 0o600) != nil {
					t.Fatal("the file cannot be written")
				}
			}
			model, err := meshfile.Read(root.FS(), files[0])
			said := fmt.Sprint(err)
			if err == nil {
				said = strings.Join(model.Notes, "\n")
			}
			slices.Sort(own)
			if (err != nil) != (place == "buffer") || err == nil && !slices.Equal(model.Files, own) {
				t.Errorf("%s %s: got %+v and %v", place, way, model, err)
			}
			literal := strings.Contains(way, "%") && files[0] != "a.gltf" // Only glTF has URIs.
			if !literal && !strings.Contains(said, "the model's folder") {
				t.Errorf("%s %s: the cause is not in %q", place, way, said)
			}
		}
	}
}

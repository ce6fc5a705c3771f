package main

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/gltf"
)

// fails checks that a command prints one line that names a cause, and leaves the folder as it was.
func (w *workspace) fails(line, cause string, wantStatus int) {
	w.Helper()
	const earlier = "an earlier result"
	w.write("out.png", []byte(earlier))
	w.write("out.glb", []byte(earlier))
	before := len(must(os.ReadDir(w.dir)))
	stdout, stderr, status := w.try(line)
	if status != wantStatus || stdout != "" || strings.Count(stderr, "\n") != 1 || !strings.HasPrefix(stderr, "scarp: ") || !strings.Contains(stderr, cause) {
		w.Errorf("%s: status %d, standard output %q, standard error %q; want %d and one line with %q", line, status, stdout, stderr, wantStatus, cause)
	}
	if string(w.read("out.png")) != earlier || string(w.read("out.glb")) != earlier || len(must(os.ReadDir(w.dir))) != before {
		w.Errorf("%s: files were changed", line)
	}
}

func TestBadInputFailsInOneLine(t *testing.T) {
	w := newWorkspace(t)
	var glb bytes.Buffer
	if err := gltf.Write(&glb, mesh.NewModel(mesh.Box(1))); err != nil {
		t.Fatal(err)
	}
	const corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
	for name, data := range map[string][]byte{
		"gone.png": nil, "gone.obj": nil, "gone.zip": nil,
		"cut.png":   w.read("hills.png")[:100],
		"cut.glb":   glb.Bytes()[:glb.Len()-40],
		"cut.obj":   []byte(corners + "f 1 2 3\nf 1 2"),
		"nan.obj":   []byte(corners + "v nan 0 0\nf 1 2 4\n"),
		"index.obj": []byte(corners + "f 1 2 9\n"),
	} {
		if data != nil {
			w.write(name, data)
		}
		for _, command := range []string{"render -o out.png ", "export -o out.glb ", "inspect --json "} {
			w.fails(command+name, name, 1)
		}
	}
	w.write("bad.wgsl", []byte("fn displacement(position: vec3f, normal: vec3f, uv: vec2f) -> f32 {\n    return missing;\n}\n"))
	w.fails("render shape:box --set material.function=bad.wgsl -o out.png", "bad.wgsl:2", 1)
	w.fails("export "+smallTerrain+"--tolerance 9 -o gone/out.obj", "gone/out.obj", 1)
}

func TestWrongUsageFailsInOneLine(t *testing.T) {
	w := newWorkspace(t)
	for line, cause := range map[string]string{
		"render -o out.png --set tesselation.mode=edge":      "the nearest is tessellation.mode",
		"export -o out.glb --set tessellation.mode=fast":     "fast",
		"render -o out.png --set material.mapping=uv":        "no UVs",
		"render -o out.png --view pretty":                    "pretty",
		"render -o out.png --size 0x9":                       "0x9",
		"render -o out.gif":                                  "out.gif",
		"render -o out.png hills.png rock":                   "at most 1",
		"render -o out.png shape:cone":                       "shape:cone",
		"export":                                             "-o",
		"export -o out.png":                                  "out.png",
		"export -o out.glb --tolerance 0":                    "--tolerance",
		"export -o out.glb --tolerance NaN":                  "--tolerance",
		"export -o out.glb --solid shape:box":                "shape:box",
		"export -o out.glb rock --eye 1,1,1 --target 1,1,1 ": "camera.target",
		"paint": "paint",
	} {
		w.fails(line, cause, 2)
	}
}

func TestNoAdapterFailsInOneLine(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Vulkan's drivers can be hidden")
	}
	w := newWorkspace(t)
	missing := filepath.Join(w.dir, "missing.json")
	w.env = []string{"VK_ICD_FILENAMES=" + missing, "VK_DRIVER_FILES=" + missing}
	for _, line := range []string{"render " + smallTerrain + "-o out.png", "export " + smallTerrain + "-o out.glb", "inspect"} {
		w.fails(line, "adapter", 1)
	}
}

package scenefile

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// crowd is a glTF file of one triangle, at zero, in 65,536 instances.
const crowd = `{"asset": {"version": "2.0"}, "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}}],
"accessors": [{"componentType": 5126, "type": "VEC3", "count": 3}, {"componentType": 5126, "type": "VEC3", "count": 65536}]}`

func TestLimits(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "crowd.gltf"), []byte(crowd))
	var parameters strings.Builder
	for i := range maxKeys {
		fmt.Fprintf(&parameters, "p%d = 1\n", i)
	}
	if _, _, err := findKeyPositions([]byte(strings.Repeat("[[objects]]\nsource = 'a'\n", maxKeys))); err != nil {
		t.Errorf("a long list: %v", err)
	}
	for want, text := range map[string]string{
		"it is over the limit of 20000 keys":                               "[material.parameters]\n" + parameters.String(),
		"a.toml: the file is over the limit of 8 MB":                       strings.Repeat("#", maxText),
		"a.toml:2: a key, with the tables around it, is over the limit":    strings.Repeat("a.", 100_000) + "a = 1",
		"a.toml:3: a key, with the tables around it, is over the limit":    "\n" + strings.Repeat("a = {", 2000) + strings.Repeat("}", 2000),
		"a.toml:32: objects.15: with it the scene has 1048576 instances, ": strings.Repeat("[[objects]]\nsource = 'crowd.gltf'\n", 1000),
	} {
		if _, _, err := Load(writeFile(t, filepath.Join(dir, "a.toml"), []byte("version = 1\n"+text)), nil); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %.200v, want %q", err, want)
		}
	}
}

func BenchmarkObjects(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		text := []byte("version = 1\n[materials.red]\ncolor = [1, 0, 0]\n")
		for i := range count {
			text = fmt.Appendf(text, "[[objects]]\nname = 'box %d'\nsource = 'shape:box'\nposition = [%d, 0, 0]\nmaterial = {name = 'red', roughness = 0.5}\n", i, 3*i)
		}
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			for b.Loop() {
				d := newDocument()
				if err := d.parse("a.toml", text); err != nil {
					b.Fatal(err)
				}
				if _, _, err := d.Scene(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/cluster"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/gltf"
	"github.com/scarp3d/scarp/scenefile"
)

func TestSitePublishesScatterColoursAndHierarchies(t *testing.T) {
	w := newSiteWorkspace(t)
	w.env = append(w.env, "SCARP_CACHE=off")
	const side = 225 // vertices, for just over 100,000 triangles
	var sheet, crate bytes.Buffer
	for i := range side * side {
		fmt.Fprintln(&sheet, "v", i%side, 0, i/side)
		if i%side > 0 && i >= side {
			fmt.Fprintln(&sheet, "f", -1, -1-side, -2-side, -2)
		}
	}
	model := mesh.NewModel(mesh.Box(1))
	model.Instances[0].Color = &[3]float64{1, 0.5, 0}
	must(0, gltf.Write(&crate, model))
	w.writeAll(map[string]string{"sheet.obj": sheet.String(), "crate.glb": crate.String(), "mask.png": string(w.read("hills.png"))})

	_, stderr, status := w.try(`site hills.png -o site --set terrain.style=atlas --set objects.0.source=sheet.obj
		--set scatter.0.source=crate.glb --set scatter.0.mask=mask.png`)
	if status != 0 || !strings.Contains(stderr, "levels of detail") {
		t.Fatalf("status %d: %s", status, stderr)
	}
	scene, _, err := scenefile.Load(filepath.Join(w.dir, "site", "scene", "hills.toml"), nil)
	if err != nil || scene.Scatter[0].Mask == nil || scene.Scatter[0].Mesh.Vertices[0].Color != [4]float32{1, 0.5, 0, 1} {
		t.Fatalf("the published scatter differs, or there is the error %v", err)
	}
	name := "clusters/" + cluster.Key(scene.Objects[0].Mesh)
	if files := w.filesIn("site/scene"); !slices.Contains(files, name) || !bytes.Contains(w.read("site/site.json"), []byte(name)) {
		t.Fatalf("%s is not among %q, or not in the manifest", name, files)
	}
	cluster.SetPublished(func(key string) []byte { return w.read("site/scene/clusters/" + key) })
	defer cluster.SetPublished(nil)
	built := false
	if err := scarp.Prepare(t.Context(), scene, func(float64) { built = true }); err != nil || built {
		t.Errorf("the hierarchy is built again: %t; the error is %v", built, err)
	}
}

package main

import (
	"bytes"
	"os"
	"testing"

	"github.com/scarp3d/scarp/mesh/meshfile"
)

func TestExportWritesEveryFormat(t *testing.T) {
	w, triangles := newWorkspace(t), map[int]bool{}
	for name, textured := range map[string]bool{"a.glb": true, "rock/a.obj": true, "a.PLY": false, "a.stl": false} {
		if stdout := w.run("export shape:box --set material.source=rock --tolerance 0.005 -o " + name); stdout != "" {
			t.Errorf("%s: standard output has %q", name, stdout)
		}
		model := must(meshfile.Read(os.DirFS(w.dir), name))
		triangles[model.Triangles()] = true
		if got := len(model.Materials) > 0 && model.Materials[0].AlbedoMap != nil; got != textured || model.Triangles() < 100 {
			t.Errorf("%s: textured %v, %d triangles, notes %q", name, got, model.Triangles(), model.Notes)
		}
	}
	if len(triangles) != 1 {
		t.Errorf("the formats disagree on the number of triangles: %v", triangles)
	}
}

func TestExportedSolidIsOnePieceByIndex(t *testing.T) {
	w := newWorkspace(t)
	w.run("export " + smallTerrain + "--tolerance 2 --solid -o a.ply")
	m := must(meshfile.Read(os.DirFS(w.dir), "a.ply")).Meshes[0]
	if euler := len(m.Vertices) - len(m.Faces)/2; euler != 2 || !m.HasColor {
		t.Errorf("Euler characteristic %d, want a sphere's 2; colours %v", euler, m.HasColor)
	}
	w.run("export " + smallTerrain + "--tolerance 2 --solid -o b.ply")
	if !bytes.Equal(w.read("a.ply"), w.read("b.ply")) {
		t.Error("two runs wrote different files")
	}
}

func TestExportSizeSetsTheDetail(t *testing.T) {
	w := newWorkspace(t)
	w.run("export " + smallTerrain + "--size 32x32 -o small.stl")
	w.run("export " + smallTerrain + "--size 256x256 -o large.stl")
	if small, large := len(w.read("small.stl")), len(w.read("large.stl")); large < 3*small {
		t.Errorf("%d bytes for the small picture and %d for the large", small, large)
	}
}

package main

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/mesh/meshfile"
)

// surveyCorners are the eastings, northings and heights of a quad of 10 cm.
var surveyCorners = []string{
	"v 500000.623 5000000.623 100.001", "v 500000.723 5000000.623 100.002", "v 500000.723 5000000.723 100.003", "v 500000.623 5000000.723 100.002",
}

func newSurveyWorkspace(t *testing.T) *workspace {
	w := newWorkspace(t)
	w.write("utm.obj", []byte(strings.Join(surveyCorners, "\n")+"\nf 1 2 3 4\n"))
	return w
}

// checkMinCorner compares the minimum corner of a file's bounds, moved by an offset, with a point.
func (w *workspace) checkMinCorner(name string, offset, want [3]float64) {
	w.Helper()
	lo, _ := must(meshfile.Read(os.DirFS(w.dir), name)).Bounds()
	for k := range lo {
		if math.Abs(lo[k]+offset[k]-want[k]) > 1e-5 {
			w.Fatalf("%s starts at %.5f with the offset %v, want %.5f", name, lo, offset, want)
		}
	}
}

func TestExportKeepsSurveyCoordinates(t *testing.T) {
	w := newSurveyWorkspace(t)
	for _, name := range []string{"out.obj", "out.ply", "out.glb", "out.stl"} {
		_, stderr, status := w.try("export utm.obj --tolerance 0.01 -o " + name)
		var offset [3]float64
		_, printed, recentred := strings.Cut(stderr, "the offset ")
		if _, err := fmt.Sscanf(printed, "%f, %f, %f", &offset[0], &offset[1], &offset[2]); status != 0 || recentred != (name == "out.stl") || recentred && err != nil {
			t.Fatalf("%s: status %d: %s", name, status, stderr)
		}
		w.checkMinCorner(name, offset, [3]float64{500000.623, 5000000.623, 100.001})
	}
	lines := strings.Split(string(w.read("out.obj")), "\n")
	for _, corner := range surveyCorners {
		if !slices.Contains(lines, corner) {
			t.Errorf("out.obj lacks the line %q", corner)
		}
	}
}

func TestSceneTransformsASurveyAboutTheFilesOrigin(t *testing.T) {
	w := newSurveyWorkspace(t)
	w.write("scene.toml", []byte("version = 1\n[[objects]]\nsource = \"utm.obj\"\nup = \"z\"\nscale = 2\nrotation = [0, 180, 0]\nposition = [1, 2, 3]\n"))
	w.run("export scene.toml --tolerance 0.01 -o out.ply")
	w.checkMinCorner("out.ply", [3]float64{}, [3]float64{1 - 2*500000.723, 2 + 2*100.001, 3 + 2*5000000.623})
}

func TestBakeOfASurveyIsFresh(t *testing.T) {
	w := newSurveyWorkspace(t)
	w.run("bake utm.obj --resolution 8 --samples 1 -o baked")
	if report := w.run("inspect baked/scene.toml"); strings.Contains(report, "stale") {
		t.Error(report)
	}
}

func TestInspectShowsASurveysMillimetres(t *testing.T) {
	if report := newSurveyWorkspace(t).run("inspect utm.obj"); !strings.Contains(report, " 500000.623, 5000000.623, 100.001\n") {
		t.Error(report)
	}
}

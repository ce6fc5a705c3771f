package meshfile_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/gltfcheck"
	"github.com/scarp3d/scarp/internal/testutil/realdata"
	"github.com/scarp3d/scarp/internal/testutil/slow"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/meshtest"
	"github.com/scarp3d/scarp/mesh/meshfile"
)

func readData(t *testing.T, name string) *mesh.Model {
	t.Helper()
	m, err := meshfile.Read(os.DirFS(realdata.Path(t, "meshes")), name)
	if err != nil {
		t.Fatal(err)
	}
	meshtest.CheckDrawable(t, m)
	return m
}

type expectation struct {
	Kind       string
	Triangles  int
	Lo         []float64      `json:"bounds_min"`
	Hi         []float64      `json:"bounds_max"`
	Faces      map[string]int `json:"faces_by_corner_count"`
	HasUV      bool           `json:"has_uv"`
	Attributes []string
}

func (want expectation) check(t *testing.T, m *mesh.Model) {
	t.Helper()
	if m.Triangles() != want.Triangles {
		t.Errorf("%d triangles, want %d", m.Triangles(), want.Triangles)
	}
	lo, hi := m.Bounds()
	meshtest.Near(t, "bounds", append(lo[:], hi[:]...), 2e-6, slices.Concat(want.Lo, want.Hi)...)
}

func TestRealMeshes(t *testing.T) {
	slow.SkipIfShort(t)
	file, err := os.ReadFile(realdata.Path(t, "expected.json"))
	if err != nil {
		t.Fatal(err)
	}
	var expected map[string]expectation
	if err := json.Unmarshal(file, &expected); err != nil {
		t.Fatal(err)
	}
	found := false
	for path, want := range expected {
		if want.Kind != "mesh" {
			continue
		}
		found = true
		name := strings.TrimPrefix(path, "meshes/")
		t.Run(name, func(t *testing.T) {
			m := readData(t, name)
			want.check(t, m)
			quads, hasUV := 0, false
			for _, part := range m.Meshes {
				quads, hasUV = quads+part.Triangles()-len(part.Faces), hasUV || part.HasUV
			}
			if quads != want.Faces["4"] || hasUV != (want.HasUV || slices.Contains(want.Attributes, "TEXCOORD_0")) {
				t.Errorf("%d quads, UVs %v; want %+v", quads, hasUV, want)
			}
			glb := write(t, "a.glb", m)
			gltfcheck.Validate(t, []byte(glb))
			want.check(t, reader.Read(t, "a.glb", glb))
		})
	}
	if !found {
		t.Error("expected.json lists no mesh")
	}
}

func TestRealMeshesAreClosed(t *testing.T) {
	for name, smooth := range map[string]bool{
		"Box.glb": false, "featuretype.STL": false, "featuretype.ply": false,
		"spot/spot_control_mesh.obj": true, "spot/spot_quadrangulated.obj": true, "spot/spot_triangulated.obj": true,
	} {
		m := readData(t, name).Meshes[0]
		if open, hard := meshtest.OpenEdges(m), meshtest.HardPoints(m); open != 0 || (hard == 0) != smooth {
			t.Errorf("%s has %d open edges and %d hard points", name, open, hard)
		}
	}
}

func TestTangentsMatchThoseSupplied(t *testing.T) {
	m := readData(t, "NormalTangentMirrorTest.glb").Meshes[0]
	supplied := &mesh.Mesh{Vertices: slices.Clone(m.Vertices), Faces: slices.Clone(m.Faces)}
	for i := range m.Vertices {
		m.Vertices[i].Tangent = [4]float32{}
	}
	m.GenerateTangents()
	for i, f := range m.Faces {
		for k := range f.Sides {
			meshtest.Near(t, "tangent", meshtest.Corner(m, i, k).Tangent[:], 0.01, meshtest.Corner(supplied, i, k).Tangent[:]...)
		}
	}
}

func TestRealMaterials(t *testing.T) {
	if m := readData(t, "cube_bump/cube.obj").Materials[0]; m.AlbedoMap == nil || m.NormalMap == nil || m.HeightMap != nil {
		t.Errorf("cube_bump has %+v", m)
	}
	meshtest.WantNote(t, readData(t, "mtl_options/texture-options-issue-85.obj"), `"diffuse.jpg" skipped`)
}

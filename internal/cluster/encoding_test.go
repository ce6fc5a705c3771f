package cluster

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/scarp3d/scarp/mesh"
)

func encoded(t *testing.T, h *Hierarchy) []byte {
	var data bytes.Buffer
	if err := Encode(&data, h); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestDamagedEncodingsAreRejected(t *testing.T) {
	h, random := mustBuild(t, grid(9, rock)), rand.New(rand.NewPCG(7, 7))
	whole := encoded(t, h)
	accepts := func(data []byte) bool { return decode(bytes.NewReader(data), int64(len(data)), h.Vertices) != nil }
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 1 << random.IntN(8)
		if accepts(flipped) || accepts(whole[:i]) {
			t.Fatalf("a flipped bit or an end at byte %d of %d was accepted", i, len(whole))
		}
	}
	if !accepts(whole) || accepts(append(whole, 0)) || decode(bytes.NewReader(whole), int64(len(whole)), h.Vertices[1:]) != nil {
		t.Error("only the whole encoding, for as many vertices, should be accepted")
	}
}

func TestInconsistentEncodingsAreRejected(t *testing.T) {
	source := mustBuild(t, shapes()["sphere"])
	data, nan := encoded(t, source), float32(math.NaN())
	for name, spoil := range map[string]func(h *Hierarchy, g *Group, c *Cluster){
		"vertex":         func(h *Hierarchy, g *Group, _ *Cluster) { g.Corners[3].Vertex = uint32(len(h.Vertices)) },
		"point":          func(h *Hierarchy, g *Group, _ *Cluster) { g.Corners[3].Point = uint32(len(h.Vertices) + len(h.Moved)) },
		"finest point":   func(h *Hierarchy, _ *Group, _ *Cluster) { h.Groups[0].Corners[3].Point = uint32(len(h.Vertices)) },
		"corner":         func(_ *Hierarchy, g *Group, _ *Cluster) { g.Triangles[5].Corners[2] = uint16(len(g.Corners)) },
		"slot":           func(_ *Hierarchy, g *Group, _ *Cluster) { g.Triangles[5].Slot = 1 },
		"triangles":      func(_ *Hierarchy, g *Group, _ *Cluster) { g.Triangles = g.Triangles[1:] },
		"clusters":       func(_ *Hierarchy, g *Group, _ *Cluster) { g.Clusters-- },
		"level":          func(_ *Hierarchy, g *Group, _ *Cluster) { g.Level++ },
		"error":          func(h *Hierarchy, g *Group, _ *Cluster) { g.Error = h.Groups[0].Error / 2 },
		"distance":       func(_ *Hierarchy, g *Group, _ *Cluster) { g.Distance = nan },
		"sphere":         func(_ *Hierarchy, _ *Group, c *Cluster) { c.Bounds.Radius = -1 },
		"source":         func(h *Hierarchy, _ *Group, c *Cluster) { c.Source = int32(len(h.Groups)) },
		"no source":      func(_ *Hierarchy, _ *Group, c *Cluster) { c.Source = NoSource },
		"first triangle": func(_ *Hierarchy, _ *Group, c *Cluster) { c.FirstTriangle++ },
		"moved":          func(h *Hierarchy, _ *Group, _ *Cluster) { h.Moved[0][1] = nan },
		"no last group": func(h *Hierarchy, _ *Group, _ *Cluster) {
			h.Groups, h.Clusters = h.Groups[:len(h.Groups)-1], h.Clusters[:len(h.Clusters)-1]
		},
	} {
		h := decode(bytes.NewReader(data), int64(len(data)), source.Vertices)
		spoil(h, &h.Groups[3], &h.ClustersOf(&h.Groups[3])[0])
		if spoilt := encoded(t, h); decode(bytes.NewReader(spoilt), int64(len(spoilt)), source.Vertices) != nil {
			t.Errorf("%s: it was accepted", name)
		}
	}
}

func TestTheKeyFollowsTheContent(t *testing.T) {
	keys := map[string]bool{}
	for i, change := range []func(m *mesh.Mesh){
		func(*mesh.Mesh) {},
		func(m *mesh.Mesh) { m.Vertices[5].Color[3] = 0 },
		func(m *mesh.Mesh) { m.Faces[5].Material = 4 },
		func(m *mesh.Mesh) { m.Faces = m.Faces[:5] },
		func(m *mesh.Mesh) { m.HasUV = false },
		func(m *mesh.Mesh) { m.WeldLimit = 1e-9 },
	} {
		m, twin := mesh.Box(1), mesh.Box(1)
		change(m)
		change(twin)
		twin.Name = "twin"
		key := Key(m)
		if keys[key] || key != Key(twin) || !filepath.IsLocal(key) {
			t.Errorf("change %d gives the keys %s and %s", i, key, Key(twin))
		}
		keys[key] = true
	}
}

// open returns the encoded hierarchy of a new copy of a mesh that is large enough to be stored, and whether it had to be built.
func open(t *testing.T) (data []byte, built bool) {
	m := mesh.Box(1)
	m.Faces = append(m.Faces, slices.Repeat([]mesh.Face{{Sides: 4}}, MinStoredTriangles/2)...) // degenerate, so quick to build
	h, err := Of(t.Context(), m, func(float64) { built = true })
	if err != nil {
		t.Fatal(err)
	}
	return encoded(t, h), built
}

func TestTheCacheIsUsedAndMended(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("SCARP_CACHE", folder)
	mustBuild(t, mesh.Box(1)) // too small to be stored
	want, _ := open(t)
	entries, _ := filepath.Glob(filepath.Join(folder, "*", "*"))
	if len(entries) != 1 {
		t.Fatalf("the cache has %v", entries)
	}
	for name, content := range map[string][]byte{"whole": want, "empty": nil, "cut short": want[:len(want)-1], "zeroed": make([]byte, len(want))} {
		if err := os.WriteFile(entries[0], content, 0o600); err != nil {
			t.Fatal(err)
		}
		first, built := open(t)
		second, builtAgain := open(t)
		if built != (name != "whole") || builtAgain || !bytes.Equal(first, want) || !bytes.Equal(second, want) {
			t.Errorf("%s: it was built: %v, and then %v", name, built, builtAgain)
		}
	}
	t.Setenv("SCARP_CACHE", entries[0]) // a file, in which no folder can be made
	if got, built := open(t); !built || !bytes.Equal(got, want) {
		t.Error("an unwritable cache changes the result")
	}
}

func TestAPublishedHierarchyIsUsedIfItIsWhole(t *testing.T) {
	t.Setenv("SCARP_CACHE", "off")
	defer SetPublished(nil)
	want, _ := open(t)
	for name, content := range map[string][]byte{"whole": want, "missing": nil, "cut short": want[:len(want)/2]} {
		SetPublished(func(string) []byte { return content })
		if got, built := open(t); built != (name != "whole") || !bytes.Equal(got, want) {
			t.Errorf("%s: it was built: %v", name, built)
		}
	}
}

// Package render_test tests the renderer as a whole, through package scarp: each test draws or exports a scene and
// measures the result.
//
// Each file has the tests of one subject. The shared helpers are in:
//
//   - fixtures*_test.go, which build scenes, terrains, materials and cameras;
//   - measure_test.go, which reads and compares pictures;
//   - *_oracle_test.go, reference surfaces that share no code with the renderer;
//   - internals_test.go, which reads what the public API does not expose.
package render_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/testutil/realdata"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/meshfile"
	"github.com/scarp3d/scarp/sky"
	"github.com/scarp3d/scarp/terrain"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func v3(x, y, z float64) scarp.Vec3 { return scarp.Vec3{X: x, Y: y, Z: z} }

func vecOf(p [3]float32) scarp.Vec3 { return v3(float64(p[0]), float64(p[1]), float64(p[2])) }

// newRenderer returns a renderer on the shared device, and releases it when the test ends.
func newRenderer(t testing.TB) *scarp.Renderer {
	r := must(scarp.NewRenderer(gputest.Device(t)))
	t.Cleanup(r.Release)
	t.Cleanup(releaseSpareTessellator)
	return r
}

// smallTarget returns a 96x54 texture to draw into.
func smallTarget(t *testing.T) *gpu.Texture {
	return gputest.Scope(t).Texture(gpu.TextureSpec{Label: "target", Width: 96, Height: 54, Format: gpu.RGBA8, Usage: gpu.Attachment})
}

// liveView draws frames as a window does, so that each can reuse the results of the previous one.
type liveView struct {
	*scarp.Renderer
	target *gpu.Texture
}

func newLiveView(t *testing.T) liveView {
	return liveView{newRenderer(t), gputest.Scope(t).Texture(gpu.TextureSpec{Label: "screen", Width: 203, Height: 117, Format: gpu.RGBA8, Usage: gpu.Attachment})}
}

// draw draws a frame, and returns its RGBA bytes and its statistics.
func (s liveView) draw(t *testing.T, scene *scarp.Scene, view scarp.View) ([]byte, scarp.Stats) {
	t.Helper()
	if err := s.Draw(s.target, scene, view); err != nil {
		t.Fatal(err)
	}
	return must(s.target.Read()), must(s.Stats())
}

// sceneOf returns a scene of a terrain with the given layers, or with one plain material if there are none.
func sceneOf(ground *terrain.Terrain, layers ...terrain.Layer) *scarp.Scene {
	ground.Layers = layers
	if len(layers) == 0 {
		ground.Layers = []terrain.Layer{{Material: material.New(nil)}}
	}
	return must(scarp.NewScene(ground))
}

// objectScene returns a scene of objects with no terrain. Its camera frames them.
func objectScene(objects ...*scarp.Object) *scarp.Scene { return must(scarp.NewScene(nil, objects...)) }

func objectOf(m *mesh.Mesh, materials ...material.Material) *scarp.Object {
	return &scarp.Object{Mesh: m, Transform: mesh.Identity(), Materials: materials}
}

func objectAt(m *mesh.Mesh, transform mesh.Transform, materials ...material.Material) *scarp.Object {
	return &scarp.Object{Mesh: m, Transform: transform, Materials: materials}
}

// realObjects reads a model from the real data, and skips the test if the file is missing.
func realObjects(t testing.TB, name string) []*scarp.Object {
	path := realdata.Path(t, "meshes/"+name)
	return scarp.ObjectsOf(must(meshfile.Read(os.DirFS(filepath.Dir(path)), filepath.Base(path))))
}

// octahedron returns a very coarse closed mesh with smooth normals.
func octahedron() *mesh.Mesh {
	m := &mesh.Mesh{}
	for _, p := range [][3]float32{{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}, {0, 1, 0}, {0, -1, 0}} {
		m.Vertices = append(m.Vertices, mesh.Vertex{Position: p, Normal: p})
	}
	for k := range uint32(4) {
		m.Faces = append(m.Faces, mesh.Face{Corners: [4]uint32{k, (k + 1) % 4, 4}, Sides: 3}, mesh.Face{Corners: [4]uint32{(k + 1) % 4, k, 5}, Sides: 3})
	}
	return m
}

// unlitScene returns a scene with no sun or sky light, seen from above, in which only emission shows.
func unlitScene(objects ...*scarp.Object) *scarp.Scene {
	scene := objectScene(objects...)
	scene.Sky.Model, scene.Sky.Intensity, scene.Sky.SunIntensity = sky.Uniform, 0, 0
	scene.Camera = lookingDown(0, 0)
	return scene
}

// addHiddenObject adds an object with a material far below the scene. The shaders then include that material's
// features whatever the test does to the other materials, so they are compiled only once.
func addHiddenObject(scene *scarp.Scene, m material.Material) {
	scene.Objects = append(scene.Objects, &scarp.Object{Mesh: scene.Objects[0].Mesh, Transform: mesh.Translate(0, -1000, 0), Materials: []material.Material{m}})
}

// allFeaturesScene returns a scene of one object, whose shaders include the features of allFeaturesMaterial.
func allFeaturesScene(object *scarp.Object) *scarp.Scene {
	scene := objectScene(object)
	addHiddenObject(scene, allFeaturesMaterial())
	return scene
}

// featureRichScene returns a renderer, and a function that builds a small scene with most features on, so that their
// settings have an effect. All the scenes share their grid, maps and mesh, which are therefore uploaded once.
func featureRichScene(t *testing.T) (fresh func() *scarp.Scene, r *scarp.Renderer) {
	grid := terrainOf(17, 17, 1, func(x, z float64) float64 { return math.Sin(x/2) * math.Cos(z/3) }).Grid
	box, stones := mesh.Box(2), cobbles(4, 0.2)
	return func() *scarp.Scene {
		s := sceneOf(terrain.New(grid, 1, 1), terrain.Layer{Material: stones}, terrain.Layer{Material: stones, Slope: [2]float64{10, 60}, Noise: terrain.Noise{Cover: 0.5}})
		s.Terrain.Overlay.Water, s.Terrain.Overlay.Contours.Interval = terrain.Water{Shown: true, Level: -0.6}, 0.5
		s.Terrain.Overlay.Tint = terrain.Tint{Stops: []terrain.Stop{{Height: -1}, {Height: 1, Color: [3]float64{1, 1, 1}}}, Fade: 0.5}
		s.Objects = []*scarp.Object{{Mesh: box, Transform: mesh.Translate(0, 1, 0), Materials: []material.Material{stones}}}
		s.Lights = []scarp.Light{scarp.NewLight(scarp.SpotLight, v3(2, 5, 3))}
		s.Camera, s.Sky.Fog.Density = scarp.Camera{Eye: v3(3, 4, 6), Target: v3(0, 1, 0), FOV: 60}, 0.01
		s.Tessellation.Budget, s.Shadows.Resolution, s.Shadows.Cascades = 3000, 32, 2
		return s
	}, newRenderer(t)
}

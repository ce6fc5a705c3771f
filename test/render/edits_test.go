package render_test

import (
	"flag"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/wgsl"
)

const (
	// slats cuts holes that depend on a parameter, which can change in place.
	slats = `fn surface(at: SurfacePoint) -> Surface {
    var s = at.mapped;
    s.alpha = step(0.5, fract(at.local.y / parameters.period));
    return s;
}`
	editWidth, editHeight = 96, 64
)

// editedScene is a scene, and the parts of it that edits change.
type editedScene struct {
	*scarp.Scene
	ball, fence, spare *scarp.Object
	spot               *scarp.Light // always the last of the lights
	width              int
}

// coarseRing returns a torus of 60 quads. A software adapter's time follows the faces, of which mesh.Torus has thousands.
func coarseRing(major, minor float64) *mesh.Mesh {
	const columns, rows = 10, 6
	m := &mesh.Mesh{HasUV: true}
	for row := range uint32(rows + 1) {
		for column := range uint32(columns + 1) {
			around, across := 2*math.Pi*float64(column%columns)/columns, 2*math.Pi*float64(row%rows)/rows
			out := v3(math.Cos(around), 0, math.Sin(around))
			normal := out.Scale(math.Cos(across)).Add(v3(0, math.Sin(across), 0))
			m.Vertices = append(m.Vertices, mesh.Vertex{
				Position: out.Scale(major).Add(normal.Scale(minor)).Float32(), Normal: normal.Float32(), UV: [2]float32{float32(column) / columns, float32(row) / rows},
			})
			if at := row*(columns+1) + column; row < rows && column < columns {
				m.Faces = append(m.Faces, mesh.Face{Corners: [4]uint32{at, at + columns + 1, at + columns + 2, at + 1}, Sides: 4})
			}
		}
	}
	return m
}

// newEditedScene has a terrain of two layers, a displaced ball with a dimple, a box that may be cut out, and a spot light.
// Few edits need another shader, which keeps the test quick.
func newEditedScene(cutOut bool) *editedScene {
	ground := terrainOf(33, 33, 1, func(x, z float64) float64 { return 1.5 * math.Sin(x/4) * math.Cos(z/5) })
	upper := cobbles(9, 1)
	upper.Color = [3]float64{1, 0.4, 0.3}
	s := &editedScene{
		Scene: sceneOf(ground, terrain.Layer{Material: cobbles(6, 0.3)}, terrain.Layer{Material: upper, Altitude: [2]float64{0.5, 100}}),
		ball:  &scarp.Object{Mesh: coarseRing(1.2, 1.1), Transform: mesh.Translate(-3, 4, 0), Materials: []material.Material{cobbles(4, 0.4)}},
		fence: &scarp.Object{Mesh: mesh.Box(4), Transform: mesh.Translate(4, 4, 0), Materials: []material.Material{material.New(nil)}},
		spare: &scarp.Object{Mesh: coarseRing(2, 0.8), Transform: mesh.Translate(0, 3, 5)},
		width: editWidth,
	}
	if m := &s.fence.Materials[0]; cutOut {
		m.Alpha.Mode = material.AlphaCutout
		m.Surface = &material.SurfaceFunction{File: wgsl.File{Path: "slats", Text: slats}, Parameters: map[string][]float64{"period": {2}}}
	}
	s.Objects = []*scarp.Object{s.ball, s.fence}
	s.Lights = []scarp.Light{scarp.NewLight(scarp.SpotLight, v3(-8, 12, 6))}
	s.spot = &s.Lights[0]
	s.Camera = scarp.Camera{Eye: v3(1, 14, 17), Target: v3(0, 1, 0), FOV: 45}
	s.Sun.Elevation, s.Tessellation.Budget, s.Shadows.Resolution, s.Shadows.Cascades = 35, 60_000, 128, 3
	return s
}

// toggle sets a value to a, or to b if it is a already.
func toggle[T comparable](value *T, a, b T) {
	if *value == a {
		a = b
	}
	*value = a
}

// toggleLight adds a light ahead of the others, which renumbers them, or removes it.
func (s *editedScene) toggleLight(l scarp.Light) {
	if i := slices.Index(s.Lights, l); i >= 0 {
		s.Lights = slices.Delete(s.Lights, i, i+1)
	} else {
		s.Lights = slices.Insert(s.Lights, 0, l)
	}
	s.spot = &s.Lights[len(s.Lights)-1]
}

// sceneEdits each change the picture, and most do so in place. The camera moves too far for a live frame to keep a cascade.
var sceneEdits = []struct {
	name  string
	apply func(s *editedScene)
}{
	{"camera", func(s *editedScene) { toggle(&s.Camera.Eye, v3(9, 12, 15), v3(1, 14, 17)) }},
	{"projection", func(s *editedScene) { s.Camera.Orthographic = !s.Camera.Orthographic }},
	{"size", func(s *editedScene) { toggle(&s.width, 80, editWidth) }},
	{"sun", func(s *editedScene) { s.Sun.Azimuth = math.Mod(s.Sun.Azimuth+70, 360) }},
	{"sun's shadows", func(s *editedScene) { s.Sun.Shadows = !s.Sun.Shadows }},
	{"sky", func(s *editedScene) { toggle(&s.Sky.Turbidity, 6, 2) }},
	{"shadow resolution", func(s *editedScene) { toggle(&s.Shadows.Resolution, 48, 128) }},
	{"ambient occlusion", func(s *editedScene) { toggle(&s.Occlusion.Strength, 0, 2) }},
	{"error", func(s *editedScene) { toggle(&s.Tessellation.ErrorPx, 3, 0.5) }},
	{"budget", func(s *editedScene) { toggle(&s.Tessellation.Budget, 1500, 60_000) }},
	{"spot's place", func(s *editedScene) { toggle(&s.spot.Position, v3(7, 12, 6), v3(-8, 12, 6)) }},
	{"spot's range", func(s *editedScene) { toggle(&s.spot.Range, 9, 60) }},
	{"point light", func(s *editedScene) { s.toggleLight(scarp.NewLight(scarp.PointLight, v3(0, 8, 3))) }},
	{"light without shadows", func(s *editedScene) {
		l := scarp.NewLight(scarp.PointLight, v3(2, 6, 8))
		l.Shadows = false
		s.toggleLight(l)
	}},
	{"object's place", func(s *editedScene) { toggle(&s.ball.Transform, mesh.Translate(-5, 5, 3), mesh.Translate(-3, 4, 0)) }},
	{"object's mesh", func(s *editedScene) { s.ball.Mesh, s.spare.Mesh = s.spare.Mesh, s.ball.Mesh }},
	{"object added or removed", func(s *editedScene) {
		if s.Objects[0] == s.spare {
			s.Objects = s.Objects[1:]
		} else {
			s.Objects = slices.Insert(s.Objects, 0, s.spare)
		}
	}},
	{"object's relief", func(s *editedScene) { toggle(&s.ball.Materials[0].Relief, 1.5, 0.4) }},
	{"object's texture", func(s *editedScene) {
		old := s.ball.Materials[0].Textures.Height
		s.ball.Materials[0].Textures = &material.Set{Height: heightImage(64, func(u, v float64) float64 {
			grey, _, _, _ := old.At(int(v*float64(old.Bounds().Dx())), int(u*float64(old.Bounds().Dy()))).RGBA()
			return 1 - float64(grey)/65535
		})}
	}},
	{"cut-out's parameter, or the box's colour", func(s *editedScene) {
		if m := &s.fence.Materials[0]; m.Surface != nil {
			toggle(&m.Surface.Parameters["period"][0], 4, 2)
		} else {
			toggle(&m.Color[1], 0.1, 1)
		}
	}},
	{"heights", func(s *editedScene) {
		height := 3 - s.Terrain.Grid.At(16, 20)
		must(0, s.Terrain.Grid.Edit(image.Rect(13, 18, 19, 24), slices.Repeat([]float32{height}, 36)))
	}},
	{"exaggeration", func(s *editedScene) { toggle(&s.Terrain.Exaggeration, 1.6, 1) }},
	{"layer's rule", func(s *editedScene) { toggle(&s.Terrain.Layers[1].Altitude[0], -0.5, 0.5) }},
	{"layer's relief", func(s *editedScene) { toggle(&s.Terrain.Layers[0].Material.Relief, 1.2, 0.3) }},
	{"splat map", func(s *editedScene) { toggle(&s.Terrain.Overlay.Splats[0], secondLayerSplat, nil) }},
	{"sea", func(s *editedScene) { s.Terrain.Overlay.Sea = !s.Terrain.Overlay.Sea }},
	{"water", func(s *editedScene) {
		s.Terrain.Overlay.Water = terrain.Water{Shown: !s.Terrain.Overlay.Water.Shown, Level: -0.3, Color: [3]float64{0, 0.1, 0.3}, Clarity: 1}
	}},
}

var secondLayerSplat = solid(0, 255, 0)

// otherUses are what else a program may do with a renderer between two frames.
var otherUses = []struct {
	name string
	do   func(t *testing.T, r *scarp.Renderer, s *editedScene)
}{
	{"nothing", func(*testing.T, *scarp.Renderer, *editedScene) {}},
	{"a pick", func(_ *testing.T, r *scarp.Renderer, s *editedScene) {
		must(r.Pick(s.Scene, s.width, editHeight, 40, 40))
	}},
	{"an export", func(_ *testing.T, r *scarp.Renderer, s *editedScene) {
		must(r.Export(s.Scene, scarp.ExportOptions{Width: 32, Height: 32}))
	}},
	{"a data view", func(_ *testing.T, r *scarp.Renderer, s *editedScene) {
		must(liveFloats(r, s.Scene, scarp.Albedo, s.width, editHeight))
	}},
	{"frames without shadows, until their memory is freed", func(_ *testing.T, r *scarp.Renderer, s *editedScene) {
		plain := *s.Scene
		plain.Sun.Shadows, plain.Lights = false, nil
		for range 3 {
			must(liveFloats(r, &plain, scarp.Shaded, s.width, editHeight))
		}
	}},
	{"a frame that fails", func(t *testing.T, r *scarp.Renderer, s *editedScene) {
		// A target that cannot be drawn on is refused only once every pass has been recorded.
		target := gputest.Scope(t).Texture(gpu.TextureSpec{Label: "no attachment", Width: s.width, Height: editHeight, Format: gpu.RGBA8})
		if r.Draw(target, s.Scene, scarp.Shaded) == nil {
			t.Fatal("the frame did not fail")
		}
	}},
}

// A renderer that has seen a history of edits must draw what a fresh one does. Each edit is made twice, in a random order,
// and must itself change the picture, or a stale result would go unseen. Other uses of the renderer follow further edits,
// since they could hide a stale result by replacing it.
func TestEditedSceneMatchesAFreshRenderer(t *testing.T) {
	for seed, c := range []struct{ cutOut, live bool }{{false, true}, {true, false}} {
		t.Run(fmt.Sprintf("cut-out %t, live %t", c.cutOut, c.live), func(t *testing.T) {
			random := rand.New(rand.NewPCG(*editSeed, uint64(seed)))
			s, r := newEditedScene(c.cutOut), newRenderer(t)
			draw := func(r *scarp.Renderer) *scarp.Floats {
				if c.live {
					return must(liveFloats(r, s.Scene, scarp.Shaded, s.width, editHeight))
				}
				return must(r.Floats(s.Scene, scarp.Shaded, s.width, editHeight))
			}
			previous, changes := draw(r), make([]int, len(sceneEdits))
			for _, step := range random.Perm(2*len(sceneEdits) + 2*len(otherUses)) {
				i, between := step/2, otherUses[0]
				if i >= len(sceneEdits) {
					i, between = random.IntN(len(sceneEdits)), otherUses[i-len(sceneEdits)]
				}
				edit := sceneEdits[i]
				edit.apply(s)
				between.do(t, r, s)
				fresh := must(scarp.NewRenderer(gputest.Device(t)))
				want := draw(fresh)
				fresh.Release()
				if wrong := differingPixels(draw(r), want); wrong > maxTiedPixels {
					t.Errorf("after the edit %q and %s, %d pixels differ from a fresh renderer's", edit.name, between.name, wrong)
				}
				changes[i], previous = max(changes[i], differingPixels(previous, want)), want
			}
			for i, changed := range changes {
				if changed <= 4*maxTiedPixels {
					t.Errorf("the edit %q changes only %d pixels", sceneEdits[i].name, changed)
				}
			}
		})
	}
}

// maxTiedPixels allows for pixels that two triangles cover at one depth, since the order of triangles varies from run to run.
const maxTiedPixels = 3

var editSeed = flag.Uint64("edits.seed", 1, "the seed of TestEditedSceneMatchesAFreshRenderer")

// differingPixels ignores one step of the sky visibility's 8 bits. An edited terrain keeps the range of heights
// that its overview was quantised to, so it can round differently from a fresh one.
func differingPixels(a, b *scarp.Floats) (count int) {
	const tolerance = 1.0 / 200
	if a.Width != b.Width {
		return len(b.Pixels)
	}
	for i := range a.Pixels {
		for c, want := range b.Pixels[i] {
			if !(math.Abs(float64(a.Pixels[i][c]-want)) <= tolerance*float64(want)) {
				count++
				break
			}
		}
	}
	return count
}

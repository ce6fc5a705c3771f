package web

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
	"github.com/scarp3d/scarp/wgsl"
)

// ball is a unit sphere that one source of heights displaces evenly, to a known radius.
type ball struct {
	name   string
	centre scarp.Vec3
	radius float64
}

const ballTolerance = 0.06 // metres; each ball is displaced by 0.2 or more

func newBalls() (balls []ball, objects []*scarp.Object) {
	grey := func(height float64) image.Image {
		img := image.NewGray16(image.Rect(0, 0, 1, 1))
		img.SetGray16(0, 0, color.Gray16{Y: uint16(height * 0xffff)})
		return img
	}
	sphere := mesh.Sphere(1)
	add := func(name string, height float64, m material.Material) {
		m.Relief = 1
		centre := scarp.Vec3{X: float64(len(balls)%3*3 - 3), Y: 8, Z: float64(len(balls)/3*3 - 3)}
		balls = append(balls, ball{name, centre, 1 + height - m.Midlevel})
		objects = append(objects, &scarp.Object{Mesh: sphere, Transform: mesh.Translate(centre.X, centre.Y, centre.Z), Materials: []material.Material{m}})
	}
	add("UVs", 0.9, material.New(&material.Set{Height: grey(0.9)}))
	projected := material.New(&material.Set{Height: grey(0.7), Normal: newSet(true).Normal})
	projected.Mapping, projected.Cull = material.MappingTriplanar, material.CullNone
	add("triplanar", 0.7, projected)
	face := grey(0.3)
	add("cube map", 0.3, material.New(&material.Set{HeightCube: [6]image.Image{face, face, face, face, face, face}}))
	for i := range gpumaterial.MaxFunctions {
		height := 0.1 + 0.8*float64(i%2)
		m := material.New(nil)
		m.Function = &wgsl.File{Path: "even.wgsl", Text: fmt.Sprintf("fn displacement(p: vec3f, n: vec3f, uv: vec2f) -> f32 { return %.1f; }", height)}
		add(fmt.Sprint("function ", i), height, m)
	}
	return balls, objects
}

// ballAt returns the name of the ball that a point lies on, or nothing.
func ballAt(balls []ball, p scarp.Vec3) string {
	for _, b := range balls {
		if math.Abs(p.Sub(b.centre).Len()-b.radius) < ballTolerance {
			return b.name
		}
	}
	return ""
}

// Every scene holds every source of heights, since each new program takes long to compile.
func TestEveryMeshVariantDraws(t *testing.T) {
	host := gputest.Device(t)
	device := gpu.BorrowDevice(host.WGPU())
	defer device.Close()
	renderer, err := scarp.NewRenderer(device)
	must(t, err)
	defer renderer.Release()

	scene := newScene(t)
	balls, objects := newBalls()
	scene.Objects, scene.Camera = objects, scarp.Camera{Eye: scarp.Vec3{Y: 21}, FOV: 40, Near: 0.1}
	scene.Tessellation.Budget, scene.Tessellation.ErrorPx = 800_000, 0.25 // room for factor 5, which the terrain needs
	// Each change adds to those before it.
	for _, variant := range []struct {
		name   string
		change func()
		export bool
	}{
		{"PN with terrain", func() { scene.Tessellation.Smoothing = tess.PN }, true},
		{"uniform mode", func() { scene.Tessellation.Mode, scene.Tessellation.Factor = tess.ModeUniform, 5 }, false},
	} {
		t.Run(variant.name, func(t *testing.T) {
			variant.change()
			wantBalls(t, scene, balls, drawnPoints(t, device, renderer, scene))
			if variant.export {
				wantBalls(t, scene, balls, exportedPoints(t, renderer, scene))
			}
			must(t, host.Wait()) // mistakes on a borrowed device are reported to its host
		})
	}
}

// drawnPoints draws over empty textures, and finds what each pixel sees from its depth. The camera looks straight down.
func drawnPoints(t *testing.T, device *gpu.Device, renderer *scarp.Renderer, scene *scarp.Scene) (points []scarp.Vec3) {
	t.Helper()
	const size = 2 * side
	scope := device.NewScope()
	defer scope.Release()
	target := scope.Texture(gpu.TextureSpec{Label: "colour", Width: size, Height: size, Format: gpu.RGBA8, Usage: gpu.Attachment})
	depth := scope.Texture(gpu.TextureSpec{Label: "depth", Width: size, Height: size, Format: gpu.Depth32F, Usage: gpu.Attachment})
	must(t, scope.Err())
	must(t, renderer.DrawOver(target, depth, scene, scarp.Shaded))
	data, err := depth.Read()
	must(t, err)
	depths := make([]float32, size*size)
	copy(gpu.Bytes(depths), data)
	pixel := 2 * math.Tan(scene.Camera.FOV*math.Pi/360) / size
	for i, d := range depths {
		if ray := (scarp.Vec3{X: (float64(i%size-size/2) + 0.5) * pixel, Y: -1, Z: (float64(i/size-size/2) + 0.5) * pixel}); d != 0 {
			points = append(points, scene.Camera.Eye.Add(ray.Scale(scene.Camera.Near/float64(d))))
		}
	}
	return points
}

func exportedPoints(t *testing.T, renderer *scarp.Renderer, scene *scarp.Scene) (points []scarp.Vec3) {
	t.Helper()
	model, err := renderer.Export(scene, scarp.ExportOptions{Width: side, Height: side})
	must(t, err)
	for _, v := range model.Meshes[0].Vertices {
		points = append(points, scarp.Vec3{X: float64(v.Position[0]), Y: float64(v.Position[1]), Z: float64(v.Position[2])})
	}
	return points
}

// wantBalls checks that every point lies on a ball or on the ground, and that none of those is missing.
func wantBalls(t *testing.T, scene *scarp.Scene, balls []ball, points []scarp.Vec3) {
	t.Helper()
	seen, want := map[string]bool{}, len(balls)
	if scene.Terrain != nil {
		want++
	}
	for _, p := range points {
		name := ballAt(balls, p)
		if scene.Terrain != nil && math.Abs(p.Y-scene.Terrain.HeightAt(p.X, p.Z)) < groundTolerance {
			name = "ground"
		}
		if name == "" {
			t.Fatalf("%v lies on nothing", p)
		}
		seen[name] = true
	}
	if len(seen) != want {
		t.Errorf("only %v show", seen)
	}
}

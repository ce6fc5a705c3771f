package render_test

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
	"github.com/scarp3d/scarp/wgsl"
)

// hostWall is a host program's shader. It draws a magenta wall that faces the camera and fills the picture's left half.
const hostWall = `
@vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(select(0.0, -9.0, i == 2u), select(9.0, -9.0, i == 0u), DEPTH, 1.0);
}
@fragment fn fragment() -> @location(0) vec4f { return vec4f(1.0, 0.0, 1.0, 1.0); }
`

func TestHostAndSceneHideEachOtherInEitherOrder(t *testing.T) {
	const width, height, near, wallAhead = 64, 48, 0.05, 4.0
	stones := cobbles(2, 0.4)
	stones.Displace = false // so any relief in the depth buffer comes from parallax
	scene := sceneOf(flatTerrain(17, 2), terrain.Layer{Material: stones})
	scene.Camera = scarp.Camera{Eye: v3(0, 1.5, 4), Target: v3(0, 0.5, 0), FOV: 50, Near: near}
	scene.Tessellation.Budget = 100_000
	renderer, scope := newRenderer(t), gputest.Scope(t)
	wall := scope.Pipeline(gpu.PipelineSpec{
		Shader: wgsl.Program{
			Imports: []string{"wall"}, Files: map[string]wgsl.File{"wall": {Text: hostWall}}, Constants: map[string]any{"DEPTH": near / wallAhead},
		}.Compile(scope),
		Vertex: "vertex", Fragment: "fragment", Colors: []gpu.Format{gpu.RGBA8}, Depth: true,
	})
	draw := func(hostFirst bool) (colors []byte, depths []float32) {
		color := scope.Texture(gpu.TextureSpec{Label: "colour", Width: width, Height: height, Format: gpu.RGBA8, Usage: gpu.Attachment})
		depth := scope.Texture(gpu.TextureSpec{Label: "depth", Width: width, Height: height, Format: gpu.Depth32F, Usage: gpu.Attachment})
		for _, host := range []bool{hostFirst, !hostFirst} {
			if host {
				c := scope.Device().Begin()
				c.Fail(scope.Err())
				c.Render(gpu.PassSpec{Colors: []gpu.Target{color}, Depth: depth, Keep: true}, func(p gpu.Pass) { p.Use(wall); p.Draw(3) })
				scope.Fail(c.Submit())
			} else {
				scope.Fail(renderer.DrawOver(color, depth, scene, scarp.Shaded))
			}
		}
		if err := scope.Err(); err != nil {
			t.Fatal(err)
		}
		depths = make([]float32, width*height)
		copy(gpu.Bytes(depths), must(depth.Read()))
		return must(color.Read()), depths
	}
	colors, depths := draw(true)
	if otherColors, otherDepths := draw(false); !bytes.Equal(colors, otherColors) || !bytes.Equal(gpu.Bytes(depths), gpu.Bytes(otherDepths)) {
		t.Error("the order of drawing changes the picture")
	}

	forward := scene.Camera.Target.Sub(scene.Camera.Eye).Unit()
	seen := map[string]int{}
	for i, p := range must(renderer.Floats(scene, scarp.PositionRelative, width, height)).Pixels {
		what, ahead := "ground", vecOf(p).Dot(forward)
		switch {
		case isSky(p):
			what, ahead = "sky", math.Inf(1)
		case math.Abs(float64(p[1])+1.5) > 0.05:
			what = "relief"
		}
		walled := i%width < width/2 && ahead > wallAhead
		if walled {
			what, ahead = "wall before "+what, wallAhead
		} else if i%width < width/2 {
			what += " before wall"
		}
		seen[what]++
		pixel := colors[4*i:][:4]
		if bytes.Equal(pixel, []byte{255, 0, 255, 255}) != walled || pixel[3] != 255 || math.Abs(float64(depths[i])-near/ahead) > 1e-4*near/ahead {
			t.Fatalf("pixel %d,%d is %v at depth %g, want %s at %g", i%width, i/width, pixel, depths[i], what, near/ahead)
		}
	}
	for _, what := range []string{"sky", "relief", "wall before sky", "wall before relief", "relief before wall"} {
		if seen[what] < 50 {
			t.Errorf("only %d pixels show %s", seen[what], what)
		}
	}
}

func TestDrawOverRefusesUnfitDepth(t *testing.T) {
	renderer, scope := newRenderer(t), gputest.Scope(t)
	color := scope.Texture(gpu.TextureSpec{Label: "colour", Width: 4, Height: 4, Format: gpu.RGBA8, Usage: gpu.Attachment})
	small := scope.Texture(gpu.TextureSpec{Label: "depth", Width: 4, Height: 3, Format: gpu.Depth32F, Usage: gpu.Attachment})
	for depth, mention := range map[*gpu.Texture]string{nil: "Depth32F", color: "Depth32F", small: "4x3"} {
		if err := renderer.DrawOver(color, depth, sceneOf(flatTerrain(3, 1)), scarp.Shaded); err == nil || !strings.Contains(err.Error(), mention) {
			t.Errorf("got %v, want an error that mentions %s", err, mention)
		}
	}
}

func TestClipMatricesTakeRaysToTheirPixels(t *testing.T) {
	const width, height = 300, 200
	camera := scarp.Camera{Eye: v3(5000, 20, -3), Target: v3(5003, 18, -10), FOV: 63, Near: 0.25}
	alone := tess.Perspective([3]float64{3, -2, -7}, [3]float64{0, 2, 0}, camera.FOV, camera.Near, width, height)
	if want := pixelAngle(camera, height); math.Abs(alone.PixelAngle-want) > 1e-12 {
		t.Errorf("the pixel angle is %g, want %g", alone.PixelAngle, want)
	}
	for name, m := range map[string][16]float32{"ClipFromEye": camera.ClipFromEye(width, height), "tess.Perspective": alone.Clip} {
		for _, pixel := range [][2]float64{{0, 0}, {299, 17}, {120, 199}} {
			p := rayThrough(camera, width, height, pixel[0], pixel[1]).Scale(40)
			row := func(i int) float64 { return p.Dot(vecOf([3]float32{m[i], m[4+i], m[8+i]})) + float64(m[12+i]) }
			x, y := (1+row(0)/row(3))*width/2-0.5, (1-row(1)/row(3))*height/2-0.5
			ahead := p.Dot(v3(3, -2, -7).Unit())
			if !(math.Hypot(x-pixel[0], y-pixel[1]) < 1e-3 && math.Abs(row(2)/row(3)*ahead/camera.Near-1) < 1e-5) {
				t.Errorf("%s takes the ray of %v to %g,%g at depth %g", name, pixel, x, y, row(2)/row(3))
			}
		}
	}
}

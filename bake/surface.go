package bake

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/internal/trace"
	"github.com/scarp3d/scarp/internal/vec"
)

// maxTriangles is what fits in a storage buffer.
const maxTriangles = 2_000_000

// surface is the scene as it is traced.
type surface struct {
	origin    vec.V3 // that positions are measured from
	triangles []triangle
	texels    []texel
	glows     []glow   // with emission alone
	texelAt   []uint32 // for each place in the atlas
}

// makeSurface tessellates the terrain and the objects apart, since their texels can differ a thousandfold.
func (b *baker) makeSurface() (err error) {
	b.texelAt = slices.Repeat([]uint32{noTexel}, b.width*b.height)

	b.origin = b.middle()
	b.noteSpread()
	whole := stage{"finding the surface", 0.03, 0.15}
	if len(b.faces) > 0 {
		err = b.add(b.objectsFrame(), whole.part(0, 2))
	}
	if err == nil && b.scene.Terrain != nil {
		err = b.add(b.terrainFrame(), whole.part(1, 2))
	}
	if err == nil && len(b.texels) == 0 {
		err = errors.New("the scene has no surface to bake")
	}
	return err
}

// add finds the triangles and texels of what a frame shows.
func (b *baker) add(f *gpuscene.Request, s stage) error {
	if err := b.report(s, 0); err != nil {
		return err
	}
	name, texel, isGround := "terrain", b.groundTexel, b.focus.of == storedbake.WarpTerrain
	if f.Terrain == nil {
		name, texel, isGround = "objects", b.objectTexel, b.focus.of >= storedbake.WarpFirstObject
	}
	// One scene on the GPU that had held both the terrain and the objects would compile shaders for the two together.
	scene, err := gpuscene.New(b.device)
	if err != nil {
		return err
	}
	defer scene.Release()
	scope := b.device.NewScope()
	defer scope.Release()
	emitted, err := scene.NewTessellator(scope).Read(f, f.TessView())
	if err != nil {
		return err
	}
	samples := b.rasterize(emitted, func(at vec.V3) float64 { return toleranceAt(f, at) * emitted.BudgetScale })
	if err := context.Cause(b.ctx); err != nil {
		return err
	}
	if len(b.triangles) > maxTriangles {
		return fmt.Errorf("the scene has %d triangles, and %d is the most that can be baked", len(b.triangles), maxTriangles)
	}
	if count := len(b.texels) + len(samples); count > maxTexels {
		return fmt.Errorf("the scene has %d texels, and %d is the most: lower the resolution", count, maxTexels)
	}
	b.notef("%s: %d texels of %.3g m, on %d triangles", name, len(samples), texel, len(emitted.Indices)/3)
	if isGround {
		b.notef("the ground's texels crowd to %.3g m around the objects, from %.3g m", b.focus.finest(), b.focus.unit/float64(b.focus.lens.Scale[0]))
	}
	if emitted.BudgetScale > 1 {
		b.notef("to keep to %d triangles, the relief of the %s was traced %.3g times as coarsely", f.Tessellation.Budget, name, emitted.BudgetScale)
	}
	return b.survey(scene, samples, s)
}

// survey asks the surface function about some samples, and makes texels of them.
func (b *baker) survey(scene *gpuscene.Scene, samples []sample, s stage) error {
	scope := b.device.NewScope()
	defer scope.Release()
	survey, err := trace.NewSurfaceSampler(scope, scene, b.origin)
	if err != nil {
		return err
	}
	for first := 0; first < len(samples); first += trace.MaxQueries {
		batch := samples[first:min(first+trace.MaxQueries, len(samples))]
		probes := make([]trace.SurfaceQuery, len(batch))
		for i := range batch {
			probes[i] = batch[i].SurfaceQuery
		}
		findings, err := survey.Sample(probes)
		if err != nil {
			return err
		}
		for i := range batch {
			b.texels, b.glows = append(b.texels, batch[i].texel(&findings[i])), append(b.glows, batch[i].glow(&findings[i]))
		}
		if err := b.report(s, float64(first+len(batch))/float64(len(samples))); err != nil {
			return err
		}
	}
	return nil
}

func (s *sample) texel(found *trace.SurfaceSample) texel {
	plane := widen(s.plane)
	normal := widen(found.Normal)
	if normal.Dot(plane) < 0 {
		normal = normal.Scale(-1)
	}
	normal = normal.Scale(1 - float64(s.relief)).Add(widen(s.facing).Scale(float64(s.relief / s.area)))
	if !(normal.Dot(plane) > 0.1) {
		normal = plane
	}
	position := widen(s.Position)
	const precision = 2e-6 // of a float32, with room for the rounding in a ray's test
	position = position.Add(plane.Scale(float64(s.lift) + precision*position.Len()))
	return texel{position.Float32(), s.area, packDirection(normal.Unit()), packDirection(plane), s.place, s.chart}
}

func (s *sample) glow(found *trace.SurfaceSample) (g glow) {
	const brightest = 1e9
	within := func(x, most float32) float32 { // a user's function can return anything
		if !(x > 0) {
			return 0
		}
		return min(x, most)
	}
	for k := range 3 {
		g.Source[k] = within(found.Emission[k], brightest)
		g.Paint |= uint32(255*math.Sqrt(float64(within(found.Reflectance[k], 1)))+0.5) << (8 * k)
	}
	g.Paint |= uint32(255*s.alpha.coverage(within(found.Alpha, 1))+0.5) << 24
	return g
}

func widen(p [3]float32) vec.V3 { return vec.V3{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])} }

func packDirection(d vec.V3) uint32 {
	snorm := func(x float64) uint32 { return uint32(uint8(int8(math.Round(x * 127)))) }
	return snorm(d.X) | snorm(d.Y)<<8 | snorm(d.Z)<<16
}

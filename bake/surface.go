package bake

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/render"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

const (
	// The triangles that are traced stay this many texels from the true surface, within a budget.
	objectTolerance, groundTolerance = 1.0 / 3, 1.0 / 6
	triangleBudget                   = 500_000
	// maxTriangles is what fits in a storage buffer.
	maxTriangles = 2_000_000
)

// surface is the scene as it is traced.
type surface struct {
	origin    vec.V3 // that positions are measured from
	triangles []triangle
	texels    []texel
	glows     []glow   // with emission alone
	texelAt   []uint32 // for each place in the atlas
}

// makeSurface tessellates the terrain and the objects apart, since their texels can differ a thousandfold.
func (b *baker) makeSurface() error {
	renderer, err := render.New(b.device)
	if err != nil {
		return err
	}
	defer renderer.Release()
	b.texelAt = slices.Repeat([]uint32{noTexel}, b.width*b.height)

	b.origin = b.middle()
	objects, ground := b.frame(b.objectTexel*objectTolerance), b.frame(b.groundTexel*groundTolerance)
	objects.Terrain, ground.Objects = nil, nil
	whole := stage{"finding the surface", 0.03, 0.15}
	if len(b.faces) > 0 {
		err = b.add(renderer, objects, "objects", b.objectTexel, whole.part(0, 2))
	}
	if err == nil && ground.Terrain != nil {
		err = b.add(renderer, ground, "terrain", b.groundTexel, whole.part(1, 2))
	}
	if err == nil && len(b.texels) == 0 {
		err = errors.New("the scene has no surface to bake")
	}
	return err
}

// middle returns a point among the objects, where positions need the most precision.
func (b *baker) middle() (sum vec.V3) {
	if len(b.scene.Objects) == 0 {
		low, high := b.scene.Terrain.Altitudes()
		return vec.V3{Y: (low + high) / 2}
	}
	for _, object := range b.scene.Objects {
		var p vec.V3
		if m := object.Mesh; len(m.Faces) > 0 {
			p = widen(m.Vertices[m.Faces[0].Corners[0]].Position)
		}
		at := object.Transform.Apply([3]float64{p.X, p.Y, p.Z})
		sum = sum.Add(vec.V3{X: at[0], Y: at[1], Z: at[2]})
	}
	return sum.Scale(1 / float64(len(b.scene.Objects)))
}

// frame returns the scene at a level of detail that no camera has a say in.
func (b *baker) frame(tolerance float64) *render.Frame {
	f := b.seen
	f.Eye, f.DetailEye, f.Tolerance = b.origin, b.origin, tolerance
	f.Tessellation, f.Culling = tess.DefaultSettings(), tess.Culling{}
	f.Tessellation.Smoothing, f.Tessellation.Budget = b.scene.Tessellation.Smoothing, triangleBudget
	return &f
}

// add finds the triangles and texels of what a frame shows.
func (b *baker) add(renderer *render.Renderer, f *render.Frame, name string, texel float64, s stage) error {
	if err := b.report(s, 0); err != nil {
		return err
	}
	if f.Terrain == nil {
		last := b.objects[len(b.objects)-1]
		roots := last.firstRoot + len(last.mesh.Faces) + last.quads
		if roots > maxTriangles {
			return fmt.Errorf("the objects have %d triangles, and %d is the most that can be baked", roots, maxTriangles)
		}
		f.Tessellation.Budget = min(roots+triangleBudget, maxTriangles)
	}
	emitted, err := renderer.Tessellate(f, f.TessView())
	if err != nil {
		return err
	}
	if emitted.Scale > 1 {
		b.notef("to keep to %d triangles, the relief of the %s was traced to within %.3g m", f.Tessellation.Budget, name, f.Tolerance*emitted.Scale)
	}
	samples := b.rasterize(emitted, f.Tolerance*emitted.Scale)
	if len(b.triangles) > maxTriangles {
		return fmt.Errorf("the scene has %d triangles, and %d is the most that can be baked", len(b.triangles), maxTriangles)
	}
	if count := len(b.texels) + len(samples); count > maxTexels {
		return fmt.Errorf("the scene has %d texels, and %d is the most: lower the resolution", count, maxTexels)
	}
	b.notef("%s: %d texels of %.3g m, on %d triangles", name, len(samples), texel, len(emitted.Indices)/3)
	return b.survey(renderer, samples, s)
}

// survey asks the surface function about some samples, and makes texels of them.
func (b *baker) survey(renderer *render.Renderer, samples []sample, s stage) error {
	scope := b.device.NewScope()
	defer scope.Release()
	survey, err := renderer.NewSurvey(scope, b.origin)
	if err != nil {
		return err
	}
	for first := 0; first < len(samples); first += render.SurveyBatch {
		batch := samples[first:min(first+render.SurveyBatch, len(samples))]
		probes := make([]render.Probe, len(batch))
		for i := range batch {
			probes[i] = batch[i].Probe
		}
		findings, err := survey.Run(probes)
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

func (s *sample) texel(found *render.Finding) texel {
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

func (s *sample) glow(found *render.Finding) (g glow) {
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

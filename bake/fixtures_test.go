package bake_test

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/bake"
	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/sky"
	"github.com/scarp3d/scarp/terrain"
)

var (
	xAxis, yAxis, zAxis = [3]float64{1, 0, 0}, [3]float64{0, 1, 0}, [3]float64{0, 0, 1}
	square, cube        = mesh.Plane(1), mesh.Box(1)
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// grey returns a material that reflects exactly its albedo. It is smooth, so no specular light counts as diffuse.
func grey(albedo float64) material.Material {
	m := material.New(nil)
	m.Color, m.Roughness, m.Variation = [3]float64{albedo, albedo, albedo}, 0, 0
	return m
}

func emissive(radiance float64) material.Material {
	m := grey(0)
	m.Emission = [3]float64{radiance, radiance, radiance}
	return m
}

// newObject applies the transforms in order.
func newObject(shape *mesh.Mesh, m material.Material, steps ...mesh.Transform) *scarp.Object {
	t := mesh.Identity()
	for _, step := range steps {
		t = step.Mul(t)
	}
	return &scarp.Object{Mesh: shape, Transform: t, Materials: []material.Material{m}}
}

func scaled(size float64) mesh.Transform { return mesh.Scale(size, size, size) }

// underUniformSky returns a scene with no sun, under a sky of one radiance.
func underUniformSky(radiance float64, t *terrain.Terrain, objects ...*scarp.Object) *scarp.Scene {
	scene := must(scarp.NewScene(t, objects...))
	scene.Sky = sky.DefaultSettings()
	scene.Sky.Model, scene.Sky.Intensity, scene.Sky.SunIntensity = sky.Uniform, radiance, 0
	return scene
}

// bakeScene sets a scene's lightmap. The options are the defaults, except for the resolution and any changes.
func bakeScene(t *testing.T, scene *scarp.Scene, resolution int, changes ...func(*bake.Options)) bakeResult {
	t.Helper()
	options := bake.DefaultOptions()
	options.Resolution = resolution
	for _, change := range changes {
		change(&options)
	}
	l, notes, err := bake.Bake(t.Context(), gputest.Device(t), scene, options)
	if err != nil {
		t.Fatal(err)
	}
	scene.Lightmap = l
	return bakeResult{(*storedbake.Opaque)(l).Unwrap(), notes}
}

// bakeResult reads a bake on the CPU, independently of the renderer's shader.
type bakeResult struct {
	*storedbake.Bake
	notes []string
}

func fromHalf(h uint16) float64 {
	exponent, fraction := int(h>>10&31), float64(h&1023)/1024
	if exponent > 0 {
		fraction++
	}
	return math.Ldexp(fraction, max(exponent, 1)-15) * float64(1-2*int(h>>15))
}

func (r bakeResult) bilinear(layer [][4]uint16, x, y float64) (out [3]float64) {
	for _, v := range []float64{math.Floor(y - 0.5), math.Floor(y + 0.5)} {
		for _, u := range []float64{math.Floor(x - 0.5), math.Floor(x + 0.5)} {
			texel := layer[min(int(v), r.Height-1)*r.Width+min(int(u), r.Width-1)]
			for k := range out {
				out[k] += (1 - math.Abs(u+0.5-x)) * (1 - math.Abs(v+0.5-y)) * fromHalf(texel[k])
			}
		}
	}
	return out
}

// atlasPosition returns where a point of an object's quad lies in the atlas, in texels.
func (r bakeResult) atlasPosition(object, face int, s, t float64) (x, y float64) {
	o := r.Objects[object]
	for k, weight := range []float64{(1 - s) * (1 - t), s * (1 - t), s * t, (1 - s) * t} {
		corner := r.Faces[int(o.First)+face][k]
		x, y = x+weight*float64(corner[0])/storedbake.StepsPerTexel, y+weight*float64(corner[1])/storedbake.StepsPerTexel
	}
	return r.inAtlas(2+object, o.Front, x, y)
}

// onFace returns the green light at a point of an object's quad.
func (r bakeResult) onFace(object, face int, s, t float64) float64 {
	x, y := r.atlasPosition(object, face, s, t)
	return r.bilinear(r.Radiance, x, y)[1]
}

// onFloor returns the green light at a point of the first object, a level square of some size about the origin.
func (r bakeResult) onFloor(size, x, z float64) float64 {
	return r.onFace(0, 0, z/size+0.5, x/size+0.5)
}

func (r bakeResult) onTerrain(x, z float64) float64 {
	g := r.Terrain
	x, y := r.inAtlas(1, g.Origin, x*float64(g.Scale[0])+float64(g.Offset[0]), z*float64(g.Scale[1])+float64(g.Offset[1]))
	return r.bilinear(r.Radiance, x, y)[1]
}

// inAtlas converts coordinates in the rectangle of the terrain (owner 1) or of an object (2 and up) to texels, as docs/baking.md describes.
func (r bakeResult) inAtlas(owner int, origin [2]uint16, u, v float64) (x, y float64) {
	at, l := [2]float64{u, v}, r.Warp
	for k, p := range at {
		if int(r.WarpTarget) == owner {
			p = float64(l.Offset[k]) + float64(l.Scale[k])*p + float64(l.Amplitude[k])*math.Atan(float64(l.Sharpness[k])*(p-float64(l.Centre[k])))
		}
		at[k] = float64(origin[k]) + p
	}
	return at[0], at[1]
}

// worst keeps the greatest relative error of many values.
type worstError struct{ error, got, want float64 }

func (w *worstError) add(got, want float64) {
	if e := math.Abs(got/want - 1); e >= w.error || math.IsNaN(e) {
		*w = worstError{e, got, want}
	}
}

func (w *worstError) check(t *testing.T, what string, tolerance float64) {
	t.Helper()
	t.Logf("%s: off by %.2f%% at worst", what, 100*w.error)
	if w.want == 0 || !(w.error <= tolerance) {
		t.Errorf("%s: got %.4g where %.4g is right", what, w.got, w.want)
	}
}

// formFactor returns the form factor from a point that faces up to a polygon above it, by Lambert's formula.
func formFactor(from scarp.Vec3, polygon ...scarp.Vec3) (sum float64) {
	for i, corner := range polygon {
		a, b := corner.Sub(from).Unit(), polygon[(i+1)%len(polygon)].Sub(from).Unit()
		sum += math.Acos(a.Dot(b)) * a.Cross(b).Unit().Y
	}
	return math.Abs(sum) / (2 * math.Pi)
}

// cornersOf returns the corners, in the world, of an object whose mesh is the square.
func cornersOf(o *scarp.Object) (corners []scarp.Vec3) {
	for _, v := range square.Vertices {
		p := o.Transform.Apply([3]float64{float64(v.Position[0]), 0, float64(v.Position[2])})
		corners = append(corners, scarp.Vec3{X: p[0], Y: p[1], Z: p[2]})
	}
	return corners
}

// overGrid visits 9x9 points from low to high along two axes.
func overGrid(low, high float64, visit func(a, b float64)) {
	for i := range 81 {
		visit(low+(high-low)*float64(i%9)/8, low+(high-low)*float64(i/9)/8)
	}
}

// ceiling is a square that faces down.
func ceiling(m material.Material, size, height float64) *scarp.Object {
	return newObject(square, m, scaled(size), mesh.Rotate(xAxis, 180), mesh.Translate(0, height, 0))
}

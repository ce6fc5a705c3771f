package render_test

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

var (
	sweepFirst   = flag.Int("pinholes.first", 0, "the seed of the first camera of TestPinholes")
	sweepCameras = flag.Int("pinholes.cameras", 4, "its cameras for each scene")
	sweepHeight  = flag.Int("pinholes.height", 72, "the height of its pictures in pixels")
)

// sweptScene is a scene, and how to take its picture for a seed.
type sweptScene struct {
	scene *scarp.Scene
	aim   func(random *rand.Rand)
	// blocks reports whether a ray from the eye surely meets the true surface, even if that is drawn some radians off.
	blocks func(ray scarp.Vec3, slack float64) bool
}

func sweptSphere(m material.Material, smoothing tess.Smoothing) sweptScene {
	scene := showing(objectOf(mesh.Sphere(1), m))
	scene.Tessellation.Smoothing = smoothing
	const sag = 0.01 // of the sphere's flat faces
	worn := &scene.Objects[0].Materials[0]
	return sweptScene{scene, func(random *rand.Rand) {
		direction := func() scarp.Vec3 { return v3(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Unit() }
		worn.Relief = 0.01 * math.Pow(30, random.Float64())
		worn.Mapping = []material.Mapping{material.MappingUV, material.MappingTriplanar}[random.IntN(2)]
		distance := 1 + worn.Relief + 0.05*math.Pow(200, random.Float64())
		scene.Camera = scarp.Camera{Eye: direction().Scale(distance), Target: direction().Scale(random.Float64()), FOV: min(130/distance, 70)}
		if random.IntN(4) == 0 { // head-on, so that the seam and the equator run through the centres of pixels
			scene.Camera.Eye, scene.Camera.Target = []scarp.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}}[random.IntN(4)].Scale(distance), scarp.Vec3{}
		}
	}, func(ray scarp.Vec3, _ float64) bool {
		eye := scene.Camera.Eye
		return eye.Dot(ray) < 0 && eye.Cross(ray).Len() < 1-worn.Relief/2-sag-0.02
	}}
}

func sweptTerrain(ground *terrain.Terrain, layers ...terrain.Layer) sweptScene {
	scene := sceneOf(ground, layers...)
	width, depth := ground.Extent()
	return sweptScene{scene, func(random *rand.Rand) {
		scene.Camera = randomCamera(random, ground)
		scene.Camera.Eye.Y += 2                            // clear of the relief
		if eye := &scene.Camera.Eye; random.IntN(4) == 0 { // along a column of samples, which patches' edges follow
			eye.X = 320*math.Round((eye.X+width/2)/320) - width/2
			eye.Y = max(eye.Y, ground.HeightAt(eye.X, eye.Z)+20)
			scene.Camera.Target = eye.Add(v3(0, -random.Float64(), 1))
		}
	}, func(ray scarp.Vec3, slack float64) bool {
		for travel := 1.0; travel < width+depth; travel *= 1.02 {
			at, margin := scene.Camera.Eye.Add(ray.Scale(travel)), slack*travel+0.5
			if math.Abs(at.X) > width/2-margin || math.Abs(at.Z) > depth/2-margin {
				break
			}
			under := func(dx, dz float64) bool { return at.Y+margin < ground.HeightAt(at.X+dx, at.Z+dz) }
			if under(0, 0) && under(margin, 0) && under(-margin, 0) && under(0, margin) && under(0, -margin) {
				return true
			}
		}
		return false
	}}
}

// march turns parallax on or off.
func (s sweptScene) march(on bool) {
	mode := map[bool]material.ParallaxMode{true: material.New(nil).Parallax.Mode, false: material.ParallaxOff}[on]
	for _, object := range s.scene.Objects {
		object.Materials[0].Parallax.Mode = mode
	}
	if ground := s.scene.Terrain; ground != nil {
		for i := range ground.Layers {
			ground.Layers[i].Material.Parallax.Mode = mode
		}
	}
}

// lonePixelsOf returns the pixels that show the sky, or something far behind, where all four neighbours show a nearer surface.
func lonePixelsOf(picture *scarp.Floats) (lone [][2]int) {
	width, distances := picture.Width, make([]float32, len(picture.Pixels))
	for i, p := range picture.Pixels {
		if distances[i] = p[0]*p[0] + p[1]*p[1] + p[2]*p[2]; isSky(p) {
			distances[i] = float32(math.Inf(1))
		}
	}
	for i := width; i < len(distances)-width; i++ {
		if x := i % width; x > 0 && x < width-1 && distances[i] > 1.21*max(distances[i-1], distances[i+1], distances[i-width], distances[i+width]) {
			lone = append(lone, [2]int{x, i / width})
		}
	}
	return lone
}

// pinholes describes the lone pixels of the last frame that are faults. The rest are true gaps, as between two stones on an outline,
// and it returns those that show the sky. A frame is exact if it was drawn to an error bound, with all its pages.
func (s sweptScene) pinholes(r *scarp.Renderer, picture *scarp.Floats, exact bool) (faults []string, skyGaps [][2]int) {
	lone := lonePixelsOf(picture)
	if lone == nil {
		return nil, nil
	}
	vertices, indices, err := emittedBy(r)
	must(0, err)
	camera := s.scene.Camera
	slack := 3 * max(must(r.Stats()).ErrorPxAchieved, 1) * pixelAngle(camera, picture.Height)
	for _, p := range lone {
		shown, nearest, farthest := vecOf(picture.At(p[0], p[1])).Len(), math.Inf(1), 0.0
		for _, nudge := range [5][2]float64{{}, {-0.02, -0.02}, {0.02, -0.02}, {-0.02, 0.02}, {0.02, 0.02}} {
			hit := firstHit(vertices, indices, rayThrough(camera, picture.Width, picture.Height, float64(p[0])+nudge[0], float64(p[1])+nudge[1]))
			nearest, farthest = min(nearest, hit), max(farthest, hit)
		}
		switch sky := math.IsNaN(shown); {
		case farthest < 1.01*nearest && (sky || farthest*(1.05+4*slack) < shown): // parallax goes on by up to that much
			faults = append(faults, fmt.Sprintf("%v shows %.4g m past triangles at %.4g", p, shown, nearest))
		case sky && exact && s.blocks(rayThrough(camera, picture.Width, picture.Height, float64(p[0]), float64(p[1])), slack):
			faults = append(faults, fmt.Sprintf("%v shows the sky through the true surface, with triangles from %.4g to %.4g m", p, nearest, farthest))
		case sky:
			skyGaps = append(skyGaps, p)
		}
	}
	return faults, skyGaps
}

// pixelsToOtherSky returns how far a pixel is from the nearest other pixel of sky, along the farther axis.
func pixelsToOtherSky(picture *scarp.Floats, from [2]int) int {
	nearest := max(picture.Width, picture.Height)
	for i, p := range picture.Pixels {
		dx, dy := i%picture.Width-from[0], i/picture.Width-from[1]
		if isSky(p) && (dx != 0 || dy != 0) {
			nearest = min(nearest, max(dx, -dx, dy, -dy))
		}
	}
	return nearest
}

// cracks returns the edges of the last frame that are in view and have no triangle on one side. Single triangles must not be culled.
// A crack is found this way even where no pixel's centre happens to fall in it.
func (s sweptScene) cracks(r *scarp.Renderer, width, height int) (open []edge) {
	vertices, indices, err := emittedBy(r)
	must(0, err)
	camera := s.scene.Camera
	ahead := camera.Target.Sub(camera.Eye).Unit()
	right := ahead.Cross(v3(0, 1, 0)).Unit()
	up, reach := right.Cross(ahead), pixelAngle(camera, height)/2
	counts := make([]bool, len(vertices))
	for _, index := range indices {
		p := vecOf(vertices[index].Position)
		depth := p.Dot(ahead)
		counts[index] = depth > 0.1 && math.Abs(p.Dot(right)) < reach*float64(width)*depth && math.Abs(p.Dot(up)) < reach*float64(height)*depth
		if ground := s.scene.Terrain; ground != nil {
			east, south := ground.Extent()
			p = p.Add(camera.Eye)
			counts[index] = counts[index] && math.Abs(p.X) < east/2-1 && math.Abs(p.Z) < south/2-1
		}
	}
	unpaired := map[edge]int{}
	for i, from := range indices {
		to := indices[i/3*3+(i+1)%3]
		e := edge{vertices[from].Position, vertices[to].Position}
		if back := (edge{e[1], e[0]}); !counts[from] || !counts[to] || e == back {
			continue
		} else if unpaired[back] == 0 {
			unpaired[e]++
		} else if unpaired[back]--; unpaired[back] == 0 {
			delete(unpaired, back)
		}
	}
	return slices.Collect(maps.Keys(unpaired))
}

func TestPinholes(t *testing.T) {
	for name, build := range map[string]func() sweptScene{
		"stones":  func() sweptScene { return sweptSphere(material.Stones(), tess.Flat) },
		"cobbles": func() sweptScene { return sweptSphere(cobbles(1, 1), tess.PN) },
		"rocks":   func() sweptScene { return sweptSphere(grayRocks(t), tess.Flat) },
		"bare":    func() sweptScene { return sweptTerrain(pagedOf(cragRaster())) },
		"streamed": func() sweptScene {
			ground := pagedOf(cragRaster())
			return sweptTerrain(ground, twoMaterials(ground)...)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, r := build(), newRenderer(t)
			width, height := *sweepHeight*16/9|1, *sweepHeight|1 // odd, so that a pixel lies on the camera's axis
			pictures, gaps := 0, map[int]int{}
			for seed := *sweepFirst; seed < *sweepFirst+*sweepCameras; seed++ {
				random := rand.New(rand.NewPCG(uint64(seed), 13))
				s.aim(random)
				settings := &s.scene.Tessellation
				settings.ErrorPx = []float64{1, 1, 0.5, 4}[random.IntN(4)]
				settings.Budget = min(max(100_000, []int{4, 4, 0}[random.IntN(3)]*width*height), tess.DefaultSettings().Budget)
				settings.Mode = []tess.Mode{tess.ModeError, tess.ModeError, tess.ModeError, tess.ModeEdge, tess.ModeDistance}[random.IntN(5)]
				s.march(settings.Mode != tess.ModeDistance) // which bounds no error, so a hit may lie at any depth behind its triangle
				s.scene.Culling = tess.Culling{Frustum: true}
				must(livePositions(r, s.scene, width, height))
				if open := s.cracks(r, width, height); open != nil {
					t.Errorf("camera %d, %s mode: %d open edges, such as %v; %+v", seed, settings.Mode, len(open), open[0], must(r.Stats()))
				}
				s.scene.Culling = tess.DefaultCulling()
				for _, s.scene.Render.Rasteriser = range []scarp.Rasteriser{scarp.ComputeRasteriser, scarp.HardwareRasteriser} {
					for _, moving := range []bool{true, false} {
						var picture *scarp.Floats
						if moving {
							picture = must(livePositions(r, s.scene, width, height))
						} else {
							picture = must(r.Floats(s.scene, scarp.PositionRelative, width, height))
						}
						exact := s.scene.Terrain == nil || (settings.Mode != tess.ModeDistance && !moving)
						faults, skyGaps := s.pinholes(r, picture, exact)
						if pictures++; faults != nil {
							t.Errorf("camera %d, %s mode, %s, moving %t: %d pinholes: %s", seed, settings.Mode, s.scene.Render.Rasteriser, moving, len(faults), faults[0])
						}
						for _, p := range skyGaps {
							gaps[pixelsToOtherSky(picture, p)]++
						}
					}
				}
			}
			t.Logf("%d pictures of %dx%d; lone pixels of sky in true gaps, by their distance from other sky: %v", pictures, width, height, gaps)
		})
	}
}

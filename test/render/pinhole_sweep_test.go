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
	sweepCameras = flag.Int("pinholes.cameras", 4, "the number of cameras for each scene of TestPinholes")
	sweepHeight  = flag.Int("pinholes.height", 72, "the height of TestPinholes's pictures in pixels")
)

// sweepScene is a scene that TestPinholes draws from many random cameras. `make sweep` runs it with 1,000 a scene.
type sweepScene struct {
	scene *scarp.Scene
	// randomise chooses the camera, and any other setting that varies with the seed.
	randomise func(random *rand.Rand)
	// surelyHits reports whether a ray from the eye hits the true surface, even if that is drawn slack radians off.
	surelyHits func(ray scarp.Vec3, slack float64) bool
}

func sphereSweep(m material.Material, smoothing tess.Smoothing) sweepScene {
	scene := objectScene(objectOf(mesh.Sphere(1), m))
	scene.Tessellation.Smoothing = smoothing
	const sag = 0.01 // how far the mesh's flat faces lie inside the unit sphere
	mat := &scene.Objects[0].Materials[0]
	return sweepScene{scene, func(random *rand.Rand) {
		direction := func() scarp.Vec3 { return v3(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Unit() }
		mat.Relief = 0.01 * math.Pow(30, random.Float64())
		mat.Mapping = []material.Mapping{material.MappingUV, material.MappingTriplanar}[random.IntN(2)]
		distance := 1 + mat.Relief + 0.05*math.Pow(200, random.Float64())
		scene.Camera = scarp.Camera{Eye: direction().Scale(distance), Target: direction().Scale(random.Float64()), FOV: min(130/distance, 70)}
		if random.IntN(4) == 0 { // head-on, so that the seam and the equator run through the centres of pixels
			scene.Camera.Eye, scene.Camera.Target = []scarp.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}}[random.IntN(4)].Scale(distance), scarp.Vec3{}
		}
	}, func(ray scarp.Vec3, _ float64) bool {
		eye := scene.Camera.Eye
		return eye.Dot(ray) < 0 && eye.Cross(ray).Len() < 1-mat.Relief/2-sag-0.02
	}}
}

func terrainSweep(ground *terrain.Terrain, layers ...terrain.Layer) sweepScene {
	scene := sceneOf(ground, layers...)
	width, depth := ground.Extent()
	return sweepScene{scene, func(random *rand.Rand) {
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

// setParallax turns parallax on or off in all the scene's materials.
func (s sweepScene) setParallax(on bool) {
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

// isolatedFarPixels returns the pixels that show the sky, or a point over 10% farther away than all four neighbours do.
func isolatedFarPixels(picture *scarp.Floats) (lone [][2]int) {
	width, distances := picture.Width, make([]float32, len(picture.Pixels))
	for i, p := range picture.Pixels {
		distances[i] = p[0]*p[0] + p[1]*p[1] + p[2]*p[2]
		if isSky(p) {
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

// pinholes sorts the last frame's isolated far pixels into faults and real gaps, such as one between two stones on a
// silhouette. It returns a description of each fault, and the real gaps that show the sky.
// exact says that the frame was drawn to an error bound, with all its pages loaded.
func (s sweepScene) pinholes(r *scarp.Renderer, picture *scarp.Floats, exact bool) (faults []string, skyGaps [][2]int) {
	lone := isolatedFarPixels(picture)
	if lone == nil {
		return nil, nil
	}
	vertices, indices, err := lastTriangles(r)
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
		case farthest < 1.01*nearest && (sky || farthest*(1.05+4*slack) < shown): // parallax can move a hit that far behind its triangle
			faults = append(faults, fmt.Sprintf("%v shows %.4g m past triangles at %.4g", p, shown, nearest))
		case sky && exact && s.surelyHits(rayThrough(camera, picture.Width, picture.Height, float64(p[0]), float64(p[1])), slack):
			faults = append(faults, fmt.Sprintf("%v shows the sky through the true surface, with triangles from %.4g to %.4g m", p, nearest, farthest))
		case sky:
			skyGaps = append(skyGaps, p)
		}
	}
	return faults, skyGaps
}

// pixelsToOtherSky returns the Chebyshev distance from a pixel to the nearest other sky pixel.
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

// cracks returns the last frame's edges that are in view and lack a triangle on one side. The frame must be drawn
// without per-triangle culling. This finds a crack even if no pixel's centre falls in it.
func (s sweepScene) cracks(r *scarp.Renderer, width, height int) (open []edge) {
	vertices, indices, err := lastTriangles(r)
	must(0, err)
	camera := s.scene.Camera
	forward := camera.Target.Sub(camera.Eye).Unit()
	right := forward.Cross(v3(0, 1, 0)).Unit()
	up, halfPixel := right.Cross(forward), pixelAngle(camera, height)/2
	checked := make([]bool, len(vertices))
	for _, index := range indices {
		p := vecOf(vertices[index].Position)
		depth := p.Dot(forward)
		checked[index] = depth > 0.1 && math.Abs(p.Dot(right)) < halfPixel*float64(width)*depth && math.Abs(p.Dot(up)) < halfPixel*float64(height)*depth
		if ground := s.scene.Terrain; ground != nil {
			east, south := ground.Extent()
			p = p.Add(camera.Eye)
			checked[index] = checked[index] && math.Abs(p.X) < east/2-1 && math.Abs(p.Z) < south/2-1
		}
	}
	unpaired := map[edge]int{}
	for i, from := range indices {
		to := indices[i/3*3+(i+1)%3]
		e := edge{vertices[from].Position, vertices[to].Position}
		back := edge{e[1], e[0]}
		if !checked[from] || !checked[to] || e == back {
			continue
		}
		switch unpaired[back] {
		case 0:
			unpaired[e]++
		case 1:
			delete(unpaired, back)
		default:
			unpaired[back]--
		}
	}
	return slices.Collect(maps.Keys(unpaired))
}

func TestPinholes(t *testing.T) {
	for name, build := range map[string]func(*testing.T) sweepScene{
		"stones":  func(*testing.T) sweepScene { return sphereSweep(material.Stones(), tess.Flat) },
		"cobbles": func(*testing.T) sweepScene { return sphereSweep(cobbles(1, 1), tess.PN) },
		"rocks":   func(t *testing.T) sweepScene { return sphereSweep(grayRocks(t), tess.Flat) },
		"bare":    func(*testing.T) sweepScene { return terrainSweep(pagedOf(ridgeRaster())) },
		"streamed": func(*testing.T) sweepScene {
			ground := pagedOf(ridgeRaster())
			return terrainSweep(ground, twoLayers(ground)...)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, r := build(t), newRenderer(t)
			width, height := *sweepHeight*16/9|1, *sweepHeight|1 // odd, so that a pixel lies on the camera's axis
			pictures, gaps := 0, map[int]int{}
			for seed := *sweepFirst; seed < *sweepFirst+*sweepCameras; seed++ {
				random := rand.New(rand.NewPCG(uint64(seed), 13))
				s.randomise(random)
				settings := &s.scene.Tessellation
				settings.ErrorPx = []float64{1, 1, 0.5, 4}[random.IntN(4)]
				settings.Budget = min(max(100_000, []int{4, 4, 0}[random.IntN(3)]*width*height), tess.DefaultSettings().Budget)
				settings.Mode = []tess.Mode{tess.ModeError, tess.ModeError, tess.ModeError, tess.ModeEdge, tess.ModeDistance}[random.IntN(5)]
				s.setParallax(settings.Mode != tess.ModeDistance) // distance mode has no error bound, so a hit may lie at any depth behind its triangle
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
						pictures++
						if faults != nil {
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

//go:build linux && (amd64 || arm64)

package main

import (
	"cmp"
	"image"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/scarp3d/scarp/bench/internal/gl"
	"github.com/scarp3d/scarp/internal/tool/bench"
	"github.com/scarp3d/scarp/internal/tool/bench/workload"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func bumps() material.Material {
	heights := image.NewGray(image.Rect(0, 0, 32, 32))
	for i := range heights.Pix { // asymmetric, so that a mirrored projection is wrong
		u, v := 2*math.Pi*float64(i%32)/32, 2*math.Pi*float64(i/32)/32
		heights.Pix[i] = uint8(128 + 70*math.Sin(u+1) + 50*math.Sin(u+v+2))
	}
	m := material.New(&material.Set{Height: heights})
	m.TileSize, m.Relief = 1.5, 0.3
	return m
}

// hills is neither square nor a power of two.
func hills(m material.Material, from, to workload.Pose) bench.Flight {
	ground := must(terrain.FromFunc(43, 30, 4, func(x, z float64) float64 { return 900 + 7*math.Sin(x/9)*math.Cos(z/7) + x/5 }))
	return must(workload.TerrainFlight(ground, m, from, to))
}

func hillsFromTheAir() bench.Flight {
	return hills(material.New(nil), workload.Pose{X: -20, Y: 940, Z: 50, Bearing: 20, Dip: 35}, workload.Pose{X: 0, Y: 935, Z: 40, Bearing: 50, Dip: 35})
}

func hillsOnFoot(dip float64) bench.Flight {
	pose := workload.Pose{X: 1, Y: 902.5, Z: 2, Bearing: 70, Dip: dip}
	return hills(bumps(), pose, pose)
}

// tori is a few coarse tori, one of them cut by the picture's edge.
func tori() bench.Flight {
	torus := &mesh.Mesh{}
	for i := range uint32(8 * 5) {
		around, through := 2*math.Pi*float64(i/5)/8, 2*math.Pi*float64(i%5)/5
		radius := 0.45 + 0.2*math.Cos(through)
		torus.Vertices = append(torus.Vertices, mesh.Vertex{Position: [3]float32{float32(radius * math.Cos(around)), float32(0.2 * math.Sin(through)), float32(radius * math.Sin(around))}})
		next := i/5*5 + (i+1)%5
		torus.Faces = append(torus.Faces, mesh.Face{Sides: 4, Corners: [4]uint32{i, next, (next + 5) % 40, (i + 5) % 40}})
	}
	m := bumps()
	m.Relief = 0.08
	f := must(workload.InstancesFlight(torus, m, 5))
	pose := workload.Pose{X: 1.3, Y: 1.5, Z: -1, Bearing: 180, Dip: 55}
	f.Camera = workload.LinearPath(pose, pose)
	return f
}

func newSearch(t *testing.T, f bench.Flight, goalPx float64) *search {
	runtime.LockOSThread()
	context, err := gl.Open(true)
	if err != nil {
		t.Fatal(err)
	}
	s := &search{harness: newHarness(must(bench.NewTrial(f, bench.Options{Width: 80, Height: 45, Frames: 1})), true), goal: bench.Entry{ErrorPx: goalPx}}
	t.Cleanup(func() {
		if err := s.failure(); err != nil {
			t.Error(err)
		}
		context.Close()
		runtime.UnlockOSThread()
	})
	return s
}

// The oracle shares no code with the shaders, so an error that tends to 0 shows that both have the same surface.
func TestBaselinesConvergeOnTheTrueSurface(t *testing.T) {
	for name, c := range map[string]struct {
		flight       bench.Flight
		coarse, fine float64 // for the static mesh
	}{"air": {hillsFromTheAir(), 4, 0.25}, "foot": {hillsOnFoot(15), 0, 0}, "mesh": {tori(), 1, 10}} {
		t.Run(name, func(t *testing.T) {
			s := newSearch(t, c.flight, 0.1)
			setting, _ := s.hardwareChoices()
			setting.Mips, setting.Odd = true, true
			converges := func(coarseSize, fineSize float64) bench.Entry {
				setting.Size = coarseSize
				coarse := s.measure(setting, 1)
				setting.Size = fineSize
				fine := s.measure(setting, 1)
				if fine.ErrorPx > 0.15 || coarse.ErrorPx < 4*fine.ErrorPx || coarse.Triangles >= fine.Triangles || fine.Covered < 0.15 {
					t.Errorf("coarse %+v\nfine %+v", coarse, fine)
				}
				return fine
			}
			hardware := converges(16, 1)
			if c.fine > 0 {
				s.build = newStatic
				if static := converges(c.coarse, c.fine); math.Abs(static.Covered-hardware.Covered) > 0.01 {
					t.Errorf("the static mesh covers %v, and hardware tessellation %v", static.Covered, hardware.Covered)
				}
			}
		})
	}
}

func TestPatchesOfTwoSizesLeaveNoCracks(t *testing.T) {
	s := newSearch(t, hillsOnFoot(45), 1)
	pixels := make([]image.Point, s.Width*s.Height)
	for i := range pixels {
		pixels[i] = image.Pt(i%s.Width, i/s.Width)
	}
	for _, size := range []float64{2.3, 3.1, 4.3, 5.9} {
		d := newHardwareTerrain(s.harness, bench.Setting{Size: size, Patch: 8, Cap: 0.25, CubicPx: 1, FadePx: 1, Bare: 2})
		s.withFrames(d, s.SampledCameras, func(frames []frame) {
			sides := map[float32]bool{}
			for patch := range slices.Chunk(frames[0].attributes, patchAttributes) {
				sides[patch[0][2]] = true
			}
			s.bind(d, positions)
			s.draw(d, &frames[0], gl.PrimitivesGenerated, s.counter)
			if hole := slices.Index(s.gather(pixels), [4]float32{}); hole >= 0 || len(sides) < 2 {
				t.Errorf("at %v px, with %d sizes of patch, the first hole is at pixel %d", size, len(sides), hole)
			}
		})
	}
}

func TestTimedFramesCoverWhatSampledFramesDo(t *testing.T) {
	for name, flight := range map[string]bench.Flight{"terrain": hillsFromTheAir(), "mesh": tori()} {
		t.Run(name, func(t *testing.T) {
			s := newSearch(t, flight, 1)
			setting, _ := s.hardwareChoices()
			for _, d := range []drawer{s.build(s.harness, setting), newStatic(s.harness, bench.Setting{Size: 2})} {
				samples, _ := s.sample(d)
				s.bind(d, words)
				s.clear(gl.Color)
				s.time(d, 1)
				drawn := slices.DeleteFunc(s.gather(s.Pixels[0]), func(pixel [4]float32) bool { return pixel[0] != 1 })
				if s.output != words || len(drawn) != len(samples) || len(drawn) == 0 {
					t.Errorf("%T: %d pixels were drawn in the timed frame, and %d in the sampled one", d, len(drawn), len(samples))
				}
			}
		})
	}
}

func TestSearchStopsAtTheCoarsestSettingThatReaches(t *testing.T) {
	s := newSearch(t, hillsFromTheAir(), 0.5)
	e := s.hardware()
	fastest := slices.MinFunc(e.Tried, func(a, b bench.Attempt) int { return cmp.Compare(a.MS, b.MS) })
	if !e.Reached || e.ErrorPx > 0.5 || e.Setting != fastest.Setting {
		t.Errorf("hardware: %+v", e)
	}
	patches := map[int]bool{}
	for _, attempt := range e.Tried {
		patches[attempt.Setting.Patch] = true
		attempt.Setting.Size *= 2
		if s.meetsGoal(attempt.Setting) {
			t.Errorf("%v reaches the goal too", attempt.Setting)
		}
	}
	if len(patches) != 4 {
		t.Errorf("the sizes of patch that reached the goal are %v", patches)
	}

	e = s.static()
	settings := staticSettings(s.harness)
	if coarser := s.measure(settings[slices.Index(settings, e.Setting)-1], 1); !e.Reached || e.ErrorPx > 0.5 || coarser.ErrorPx <= 0.5 {
		t.Errorf("static: %+v\nand one step coarser: %+v", e, coarser)
	}
	s.goal.ErrorPx = 1e-4
	e = s.static()
	if e.Reached || e.Setting != settings[len(settings)-1] || e.ErrorPx <= 1e-4 {
		t.Errorf("with a goal out of reach: %+v", e)
	}
}

func TestEverySpacingOfAMeshGetsItsOwnSize(t *testing.T) {
	// At this error the smallest even factor, 2, is enough at any size, and the smallest odd one is not.
	e := newSearch(t, tori(), 1.1).hardware()
	if len(e.Tried) != 4 || e.Tried[0].Setting.Size != coarsestPx || e.Tried[1].Setting.Size > coarsestPx/8 || !e.Tried[1].Setting.Odd {
		t.Errorf("%+v", e.Tried)
	}
}

func TestDrawingNothingReachesNoGoal(t *testing.T) {
	up := workload.Pose{Y: 950, Dip: -60}
	s := newSearch(t, hills(material.New(nil), up, up), 1)
	s.goal.Covered = 0.5
	if e := s.static(); e.Reached || e.Triangles != 0 {
		t.Errorf("%+v", e)
	}
}

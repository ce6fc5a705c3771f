package bench

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/vec"
)

// Error is measured on a seeded sample of the pixels of a few frames.
const (
	sampledFrames = 4
	sampledPixels = 6000 // in each frame
	errorQuantile = 0.99
)

// Trial is a flight at some size, with the sampled pixels and the oracle by which every contestant's error is measured.
type Trial struct {
	Flight
	Options
	Relief         *Relief
	SampledCameras []scarp.Camera  // the frames on which error, coverage and triangles are measured
	Pixels         [][]image.Point // the sampled pixels of each of those frames, from the top left

	oracle oracle
}

// NewTrial returns the trial of a flight that is not shaded.
func NewTrial(f Flight, o Options) (t *Trial, err error) {
	t = &Trial{Flight: f, Options: o}
	t.SampledCameras = t.Cameras(min(sampledFrames, o.Frames))
	random := rand.New(rand.NewPCG(8, 1))
	for range t.SampledCameras {
		pixels := make([]image.Point, min(sampledPixels, o.Width*o.Height/4+1))
		for i := range pixels {
			pixels[i] = image.Pt(random.IntN(o.Width), random.IntN(o.Height))
		}
		t.Pixels = append(t.Pixels, pixels)
	}
	if ground := f.Scene.Terrain; ground != nil {
		t.Relief, err = newRelief(ground.Layers[0].Material)
		t.oracle = terrainOracle{ground, t.Relief}
		return t, err
	}
	t.Relief, err = newRelief(f.Scene.Objects[0].Materials[0])
	if f.Distance != nil {
		t.oracle = exactOracle(f.Distance)
	} else if err == nil {
		t.oracle = newMeshOracle(f.Scene.Objects, t.Relief, min(cloudPoints, 20*o.Width*o.Height))
	}
	return t, err
}

// exactOracle is the oracle of a flight that knows its own surface.
type exactOracle func(vec.V3) float64

func (o exactOracle) distance(p vec.V3, _ float64) float64 { return o(p) }

// Cameras returns some cameras, evenly spaced along the part of the path that Scarp flies.
// Given the number of frames, they are the cameras of those frames.
func (t *Trial) Cameras(n int) []scarp.Camera {
	cameras := make([]scarp.Camera, n)
	for i := range cameras {
		cameras[i] = t.Camera(t.pathTime((float64(i) + 0.5) * float64(t.Frames) / float64(n)))
	}
	return cameras
}

// PixelAngle returns the size of a pixel one metre ahead of a camera.
func (t *Trial) PixelAngle(c scarp.Camera) float64 {
	return 2 * math.Tan(vec.Radians(c.FOV)/2) / float64(t.Height)
}

// Sample is a drawn point, and the size in metres of a pixel at its distance.
type Sample struct {
	point vec.V3
	pixel float64
}

// Sample returns the sample of a point that is given relative to a camera's eye.
func (t *Trial) Sample(c scarp.Camera, fromEye vec.V3) Sample {
	return Sample{c.Eye.Add(fromEye), fromEye.Len() * t.PixelAngle(c)}
}

// Covered returns the fraction of the sampled pixels that show a surface.
func (t *Trial) Covered(samples []Sample) float64 {
	return float64(len(samples)) / float64(len(t.Pixels)*len(t.Pixels[0]))
}

func (t *Trial) errorOf(s Sample, goodEnough float64) float64 {
	return t.oracle.distance(s.point, goodEnough*s.pixel) / s.pixel
}

func rank(quantile float64, count int) int { return max(int(math.Ceil(quantile*float64(count)))-1, 0) }

func percentile(values []float64, quantile float64) float64 {
	return slices.Sorted(slices.Values(values))[rank(quantile, len(values))]
}

// Error returns the 99th percentile of the samples' errors in pixels, or 0 for no samples.
func (t *Trial) Error(samples []Sample) float64 {
	if len(samples) == 0 {
		return 0
	}
	// Only the worst samples need a full search. Searches stop early under a floor, in pixels, which is lowered until
	// the percentile is above it.
	errors, searched := slices.Repeat([]float64{math.Inf(1)}, len(samples)), make([]bool, len(samples))
	for floor := 1024.0; ; floor /= math.Sqrt2 {
		parallel.For(len(samples), func(i int) {
			if errors[i] > floor && !searched[i] {
				errors[i] = t.errorOf(samples[i], floor)
				searched[i] = errors[i] > floor
			}
		})
		if answer := percentile(errors, errorQuantile); answer > floor || floor < 1e-3 {
			return answer
		}
	}
}

// Within reports whether [Trial.Error] is at most a limit, in far less time.
func (t *Trial) Within(samples []Sample, limit float64) bool {
	allowed := int64(len(samples) - 1 - rank(errorQuantile, len(samples)))
	var over atomic.Int64
	parallel.For(len(samples), func(i int) {
		if over.Load() <= allowed && t.errorOf(samples[i], limit) > limit {
			over.Add(1)
		}
	})
	return over.Load() <= allowed
}

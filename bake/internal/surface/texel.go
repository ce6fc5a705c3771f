package surface

import (
	"context"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/trace"
	"github.com/scarp3d/scarp/internal/trace/progress"
	"github.com/scarp3d/scarp/internal/vec"
)

// addTexels evaluates a scene's materials at some samples, and appends a texel for each.
func (s *Surface) addTexels(ctx context.Context, scope *gpu.Scope, scene *gpuscene.Scene, samples []sample, stage progress.Stage) error {
	sampler, err := trace.NewSurfaceSampler(scope, scene, s.Origin)
	if err != nil {
		return err
	}
	for first := 0; first < len(samples); first += trace.MaxQueries {
		batch := samples[first:min(first+trace.MaxQueries, len(samples))]
		queries := make([]trace.SurfaceQuery, len(batch))
		for i := range batch {
			queries[i] = batch[i].SurfaceQuery
		}
		materials, err := sampler.Sample(queries)
		if err != nil {
			return err
		}
		for i := range batch {
			s.Texels, s.Radiosity = append(s.Texels, batch[i].texel(&materials[i])), append(s.Radiosity, batch[i].radiosity(&materials[i]))
		}
		if err := stage.Report(ctx, float64(first+len(batch))/float64(len(samples))); err != nil {
			return err
		}
	}
	return nil
}

func (s *sample) texel(m *trace.SurfaceSample) trace.Texel {
	const (
		minCosine = 0.1  // between a usable smooth normal and the triangle's
		rounding  = 2e-6 // the relative precision of a float32, with a margin for the arithmetic of a ray's intersection test
	)
	geometric, normal := vec.Of(s.geometricNormal), vec.Of(m.Normal)
	if normal.Dot(geometric) < 0 {
		normal = normal.Scale(-1)
	}
	normal = normal.Scale(1 - float64(s.reliefWeight)).Add(vec.Of(s.areaNormal).Scale(float64(s.reliefWeight / s.area)))
	if !(normal.Dot(geometric) > minCosine) {
		normal = geometric
	}
	position := vec.Of(s.Position)
	position = position.Add(geometric.Scale(float64(s.rayOffset) + rounding*position.Len()))
	return trace.Texel{
		Position: position.Float32(), Area: s.area, AtlasXY: s.atlasXY, Chart: s.chart,
		Normal: trace.PackDirection(normal.Unit()), GeometricNormal: trace.PackDirection(geometric),
	}
}

// radiosity clamps the material's values, since a user's WGSL can return anything.
func (s *sample) radiosity(m *trace.SurfaceSample) trace.Radiosity {
	const maxEmission = 1e9
	clamp := func(x, limit float32) float32 {
		if !(x > 0) { // or NaN
			return 0
		}
		return min(x, limit)
	}
	var emission, reflectance [3]float32
	for k := range 3 {
		emission[k], reflectance[k] = clamp(m.Emission[k], maxEmission), clamp(m.Reflectance[k], 1)
	}
	return trace.NewRadiosity(emission, reflectance, s.alpha.coverage(clamp(m.Alpha, 1)))
}

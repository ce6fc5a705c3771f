// Package surface turns a scene into the triangles and texels that the ray tracer works on.
//
// [Build] tessellates the scene to suit the size of its texels (detail.go), finds each emitted triangle's coordinates
// in the atlas (facet.go), rasterises the triangles there to choose a point of the surface for each texel (rasterize.go),
// and has the GPU evaluate the materials at those points (texel.go).
package surface

import (
	"context"
	"fmt"
	"slices"

	"github.com/scarp3d/scarp/bake/internal/atlas"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/trace"
	"github.com/scarp3d/scarp/internal/trace/progress"
	"github.com/scarp3d/scarp/internal/vec"
)

// Surface is a scene's geometry for tracing, and figures on how it was made.
type Surface struct {
	trace.Geometry
	Objects, Terrain *Stats // each is nil if the scene has no such surface
}

// Stats describes the tessellation of the terrain, or of all objects together.
type Stats struct {
	Texels, Triangles int
	Budget            int     // of triangles
	BudgetScale       float64 // the factor by which the budget raised the error: 1 if it was not reached
}

// Build makes the surface of a request's terrain and objects, for their layout. Of the request's detail, it uses only the smoothing.
func Build(ctx context.Context, device *gpu.Device, contents *gpuscene.Request, layout *atlas.Layout, stage progress.Stage) (*Surface, error) {
	s := &Surface{Geometry: trace.Geometry{
		Origin: originOf(contents, layout),
		Width:  layout.Width, Height: layout.Height, Cells: slices.Repeat([]uint32{trace.NoTexel}, layout.Width*layout.Height),
	}}
	if layout.Warp != nil {
		s.Warp = layout.Warp.Curve
	}
	// The objects and the terrain are tessellated apart, since their texels can differ in size a thousandfold.
	var err error
	if len(layout.Faces) > 0 {
		s.Objects, err = s.add(ctx, device, objectsRequest(contents, layout, s.Origin), layout, stage.Part(0, 2))
	}
	if err == nil && contents.Terrain != nil {
		s.Terrain, err = s.add(ctx, device, terrainRequest(contents, layout, s.Origin), layout, stage.Part(1, 2))
	}
	if err != nil {
		return nil, err
	}
	if len(s.Texels) == 0 {
		return nil, atlas.ErrNoSurface
	}
	return s, nil
}

// add tessellates a request's contents, and appends their triangles and texels.
func (s *Surface) add(ctx context.Context, device *gpu.Device, r *gpuscene.Request, layout *atlas.Layout, stage progress.Stage) (*Stats, error) {
	if err := stage.Report(ctx, 0); err != nil {
		return nil, err
	}
	// Each request gets a new GPU scene. One that had held both the objects and the terrain would compile shaders for the two together.
	scene, err := gpuscene.New(device)
	if err != nil {
		return nil, err
	}
	defer scene.Release()
	scope := device.NewScope()
	defer scope.Release()
	emitted, err := scene.NewTessellator(scope).Read(r, r.TessView())
	if err != nil {
		return nil, err
	}
	samples := rasterize(ctx, &s.Geometry, layout, emitted, func(p vec.V3) float64 { return toleranceAt(r, p) * emitted.BudgetScale })
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	if len(s.Triangles) > trace.MaxTriangles {
		return nil, fmt.Errorf("the scene has %d triangles, and %d is the most that can be baked", len(s.Triangles), trace.MaxTriangles)
	}
	if count := len(s.Texels) + len(samples); count > trace.MaxTexels {
		return nil, fmt.Errorf("the scene has %d texels, and %d is the most: lower the resolution", count, trace.MaxTexels)
	}
	if err := s.addTexels(ctx, scope, scene, samples, stage); err != nil {
		return nil, err
	}
	return &Stats{Texels: len(samples), Triangles: len(emitted.Indices) / 3, Budget: r.Tessellation.Budget, BudgetScale: emitted.BudgetScale}, nil
}
